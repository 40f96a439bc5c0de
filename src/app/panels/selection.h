#pragma once

#include <imgui.h>

#include "app/editor/inspector.h"
#include "app/studio.h"

namespace murmur {

/// One boid, with what it sees and why it turns.
class Selection {
public:
    explicit Selection(Studio& studio) : studio_(studio), inspector_(studio.simulation()) {}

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

    Studio& studio_;
    Inspector inspector_;
    bool isCardAtLeft_ = false;
    float cardHeight_ = 0;
};

}  // namespace murmur
