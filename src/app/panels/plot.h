#pragma once

#include <array>
#include <cmath>

namespace murmur {

/// Plots a statistic over time.
class Plot {
public:
    /// A plot of the whole span keeps ever fewer of its samples as it fills.
    enum class Span { Latest, Whole };

    Plot() = default;
    explicit Plot(Span span) : span_(span) {}

    void add(double value);
    /// The vertical axis runs from 0 to 1 for a fraction, and otherwise takes in 0 and all the values.
    void show(const char* name, bool isFraction) const;

private:
    static constexpr int kSamples = 240;

    Span span_ = Span::Latest;
    std::array<float, kSamples> values_{};
    int samples_ = 0;
    int offered_ = 0;
    int stride_ = 1;
    double latest_ = NAN;
};

}  // namespace murmur
