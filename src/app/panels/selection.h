#pragma once

#include <imgui.h>

#include "app/editor/editor.h"
#include "app/editor/inspector.h"
#include "app/editor/viewport.h"

namespace murmur {

/// One boid, with what it sees and why it turns.
class Selection {
public:
    Selection(Editor& editor, Viewport& viewport)
        : editor_(editor), viewport_(viewport), inspector_(editor.simulation()) {}

    /// The boid nearest this pixel, or none if all are far.
    void pick(glm::dvec2 pixel);
    void clear() { inspector_.clear(); }
    /// Its marks over the flock, and its card.
    void show();

private:
    /// Sends the card to the other side when the boid comes near it.
    void avoid(ImVec2 boid);
    void drawMarks(const Inspection& inspection);
    void showCard(const Inspection& inspection);

    Editor& editor_;
    Viewport& viewport_;
    Inspector inspector_;
    bool isCardAtLeft_ = false;
    float cardHeight_ = 0;
};

}  // namespace murmur
