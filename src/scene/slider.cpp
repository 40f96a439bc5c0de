#include "scene/slider.h"

#include <cmath>

#include "rule/rule.h"

namespace murmur {

Slider::Slider(const Parameter& parameter, double opened)
    : range_(parameter.slider),
      isWhole_(parameter.kind == Kind::Integer ||
               (parameter.uniform != nullptr && parameter.uniform->type != rule::Scalar::Real)) {
    const double stretched = parameter.isUniform() || isWhole_ || opened <= range_.high ? opened : 2 * opened;
    range_.low = std::min(range_.low, opened);
    range_.high = std::min(std::max(range_.high, stretched), parameter.allowed.high);
    if (range_.low > 0 && range_.high / range_.low > 50) base_ = 0;
    if (isWhole_ && range_.high > 100 && range_.low >= -1) base_ = range_.low - 1;
}

double Slider::valueAt(double fraction) const {
    const double value = base_
                             ? *base_ + (range_.low - *base_) *
                                            std::pow((range_.high - *base_) / (range_.low - *base_), fraction)
                             : std::lerp(range_.low, range_.high, fraction);
    return std::clamp(isWhole_ ? std::round(value) : value, range_.low, range_.high);
}

double Slider::roundValueAt(double fraction) const {
    const double value = valueAt(fraction);
    const double scale = base_ ? 2 * std::abs(value) : range_.high - range_.low;
    if (scale == 0 || fraction <= 0 || fraction >= 1) return value;
    const double decimals = 2 - std::floor(std::log10(scale));
    // Powers of ten above 1 are exact, and their inverses are not.
    const double power = std::pow(10, std::abs(decimals));
    const double rounded =
        decimals > 0 ? std::round(value * power) / power : std::round(value / power) * power;
    return std::clamp(rounded, range_.low, range_.high);
}

double Slider::fractionOf(double value) const {
    if (range_.low == range_.high) return 0;
    value = std::clamp(value, range_.low, range_.high);
    if (!base_) return (value - range_.low) / (range_.high - range_.low);
    return std::log((value - *base_) / (range_.low - *base_)) /
           std::log((range_.high - *base_) / (range_.low - *base_));
}

}  // namespace murmur
