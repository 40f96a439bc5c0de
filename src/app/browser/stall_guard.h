#pragma once

#include "app/editor/stepper.h"

namespace murmur {

/// Pauses a flock before a step that would take the page's one thread for seconds. A slider or a half-typed
/// number can ask for that, and a reload would bring the same scene back. It also pauses a flock whose steps
/// have grown that slow, as they do when its boids bunch up.
class StallGuard {
public:
    StallGuard(Editor& editor, const Stepper& stepper) : editor_(editor), stepper_(stepper) {}

    /// Call this before each frame's steps. The flock goes on once it is lighter, or a GPU has taken it over.
    void advance();

private:
    Editor& editor_;
    const Stepper& stepper_;
    bool hadStalled_ = false;
    bool wasHeavy_ = false;
    bool hasPaused_ = false;
    bool hasExplained_ = false;
};

}  // namespace murmur
