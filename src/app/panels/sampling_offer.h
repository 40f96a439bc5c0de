#pragma once

#include "app/studio.h"

namespace murmur {

/// Says so when density makes the window slow, and offers to sample crowds.
class SamplingOffer {
public:
    explicit SamplingOffer(Studio& studio) : studio_(studio) {}

    /// Call once a frame, outside any other window.
    void show(double meanNeighbors);

private:
    void answer(bool samples);

    Studio& studio_;
    std::weak_ptr<Source> declinedFor_;
    bool isShown_ = false;
    bool hasPaused_ = false;
};

}  // namespace murmur
