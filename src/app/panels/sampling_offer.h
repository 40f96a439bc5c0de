#pragma once

#include "app/editor/editor.h"

namespace murmur {

/// Warns when a dense flock makes the window slow, and offers to sample crowds.
class SamplingOffer {
public:
    explicit SamplingOffer(Editor& editor) : editor_(editor) {}

    /// Call this once a frame, outside any other Dear ImGui window.
    void show(double meanNeighbors, double millisecondsPerStep);

private:
    void answer(bool samples);

    Editor& editor_;
    std::weak_ptr<Source> declinedFor_;
    bool isShown_ = false;
    bool hasPaused_ = false;
};

}  // namespace murmur
