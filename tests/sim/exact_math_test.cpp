// The rules' own functions against the standard library's, over all the floats that they are meant for.
#include <numbers>

#include "dialect/scalar_rules.h"
#include "support.h"

namespace murmur::test {
namespace {

/// The worst `error(x)` among floats from `low` to `high`, or NaN if any is. The stride is odd, so it meets
/// every kind of mantissa.
template <class Error>
double worstOver(float low, float high, const Error& error) {
    double worst = 0;
    for (auto bits = std::bit_cast<std::uint32_t>(low); bits <= std::bit_cast<std::uint32_t>(high);
         bits += 1009) {
        const double found = std::abs(error(std::bit_cast<float>(bits)));
        if (std::isnan(found)) return found;
        worst = std::max(worst, found);
    }
    return worst;
}

TEST(ExactMath, StaysWithinItsStatedBounds) {
    constexpr double kTurn = 2 * std::numbers::pi;
    const StepInputs step;
    const RuleInputs inputs(step);
    scalar::CommonRules<2> rules{inputs};
    EXPECT_LT(
        worstOver(1e-28F, 1e30F, [&](float x) { return rules.inverseRoot(x) * std::sqrt(double{x}) - 1; }),
        8e-7);
    EXPECT_LT(worstOver(1e-28F, 1e30F,
                        [&](float x) { return rules.roughInverseRoot(x) * std::sqrt(double{x}) - 1; }),
              2e-5);
    EXPECT_LT(worstOver(1e-28F, 1e30F, [&](float x) { return rules.reciprocal(x) * double{x} - 1; }), 2e-7);
    EXPECT_LT(worstOver(1e-9F, 1e3F, [&](float x) { return rules.sineOf(-x) + std::sin(kTurn * x); }), 3e-7);
    EXPECT_LT(worstOver(1e-9F, 1, [&](float x) { return rules.cosineOf(x) - std::cos(kTurn * x); }), 5e-7);
    EXPECT_LT(worstOver(0x1p-24F, 1, [&](float x) { return rules.logarithm(x) - std::log(double{x}); }),
              2e-6);
    const auto errorOfAngle = [&](float turns) {
        const float found = rules.turnsOf(static_cast<float>(std::cos(kTurn * turns)),
                                          static_cast<float>(std::sin(kTurn * turns)));
        return std::remainder(found - turns, 1.0);
    };
    EXPECT_LT(worstOver(1e-4F, 1, errorOfAngle), 1e-6);
}

}  // namespace
}  // namespace murmur::test
