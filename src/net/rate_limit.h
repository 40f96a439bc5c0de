#pragma once

#include <algorithm>

#include "base/stopwatch.h"

namespace murmur::net {

/// A token bucket that allows `burst` actions at once, and `perSecond` in the long run.
class RateLimit {
public:
    RateLimit(double perSecond, double burst) : perSecond_(perSecond), burst_(burst), tokens_(burst) {}

    bool tryTake() {
        tokens_ = std::min(burst_, tokens_ + perSecond_ * watch_.lapSeconds());
        if (tokens_ < 1) return false;
        tokens_ -= 1;
        return true;
    }
    [[nodiscard]] bool isFull() const { return tokens_ + perSecond_ * watch_.seconds() >= burst_; }
    void refund() { tokens_ += 1; }

private:
    double perSecond_;
    double burst_;
    double tokens_;
    Stopwatch watch_;
};

}  // namespace murmur::net
