#pragma once

#include "app/editor/editor.h"

namespace murmur {

/// Says so when density makes the window slow, and offers to sample crowds.
class SamplingOffer {
public:
    explicit SamplingOffer(Editor& editor) : editor_(editor) {}

    /// Call once a frame, outside any other window.
    void show(double meanNeighbors, double millisecondsPerStep);

private:
    void answer(bool samples);

    Editor& editor_;
    std::weak_ptr<Source> declinedFor_;
    bool isShown_ = false;
    bool hasPaused_ = false;
};

}  // namespace murmur
