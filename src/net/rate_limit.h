#pragma once

#include <algorithm>

#include "base/stopwatch.h"

namespace murmur::net {

/// A token bucket: `burst` at once, and `perSecond` in the long run.
class RateLimit {
public:
    RateLimit(double perSecond, double burst) : perSecond_(perSecond), burst_(burst), tokens_(burst) {}

    bool tryTake(double cost = 1) {
        tokens_ = std::min(burst_, tokens_ + perSecond_ * watch_.lapSeconds());
        if (tokens_ < cost) return false;
        tokens_ -= cost;
        return true;
    }
    [[nodiscard]] bool isFull() const { return tokens_ + perSecond_ * watch_.seconds() >= burst_; }
    void refund(double cost = 1) { tokens_ += cost; }

private:
    double perSecond_;
    double burst_;
    double tokens_;
    Stopwatch watch_;
};

}  // namespace murmur::net
