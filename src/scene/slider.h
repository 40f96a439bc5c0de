#pragma once

#include "scene/parameters.h"

namespace murmur {

/// Maps the useful range of a numeric key onto 0 to 1, for the panel's sliders and for knobs.
class Slider {
public:
    /// The table's range suits the default world, so it is stretched to include `opened`, the initial value.
    Slider(const Parameter& parameter, double opened);
    /// Makes a linear slider for a number that is not a key.
    explicit Slider(Range range) : range_(range) {}

    [[nodiscard]] double valueAt(double fraction) const;
    /// Returns valueAt(), rounded to no more digits than the user can choose by dragging.
    [[nodiscard]] double roundValueAt(double fraction) const;
    /// Returns a fraction from 0 to 1, even for a value beyond the ends.
    [[nodiscard]] double fractionOf(double value) const;

private:
    Range range_;
    bool isWhole_ = false;
    /// If this is set, the slider is logarithmic in the value minus this base.
    std::optional<double> base_;
};

}  // namespace murmur
