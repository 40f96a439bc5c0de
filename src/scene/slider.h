#pragma once

#include "scene/parameters.h"

namespace murmur {

/// The useful values of a number's key, laid out from 0 to 1: for the panel, and for a knob.
class Slider {
public:
    /// The table's range suits the default world, so it stretches to hold the value that the scene opened
    /// with.
    Slider(const Parameter& parameter, double opened);
    /// An even one, for a number that is no key.
    explicit Slider(Range range) : range_(range) {}

    [[nodiscard]] double valueAt(double fraction) const;
    /// With no more digits than a hand can choose.
    [[nodiscard]] double roundValueAt(double fraction) const;
    /// From 0 to 1, also for a value beyond the ends.
    [[nodiscard]] double fractionOf(double value) const;

private:
    Range range_;
    bool isWhole_ = false;
    /// If there is one, equal distances are equal ratios of the value less this.
    std::optional<double> base_;
};

}  // namespace murmur
