#pragma once

#include <imgui.h>

#include "app/editor/editor.h"
#include "app/editor/inspector.h"
#include "app/editor/viewport.h"

namespace murmur {

/// Shows what the selected boid sees, and the forces that steer it.
class Selection {
public:
    Selection(Editor& editor, Viewport& viewport)
        : editor_(editor), viewport_(viewport), inspector_(editor.simulation()) {}

    /// Selects the boid nearest to `pixel`, or nothing if no boid is close.
    void pick(glm::dvec2 pixel);
    void clear() { inspector_.clear(); }
    /// Draws the boid's markers over the flock, and shows its information card.
    void show();

private:
    /// Moves the card to the other side when the boid comes near it.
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
