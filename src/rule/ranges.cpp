// Clamping and flushing make an add or a multiply five instructions on a GPU. This works out how large and
// how small each float can be, to find where they change nothing. The CPU keeps them all, and so checks this.
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "rule/stages.h"

namespace murmur::rule {
namespace {

/// These leave room for the rounding of the results and of the bounds themselves.
constexpr double kSafelySmall = 8.0 * FLT_MIN;
constexpr double kSafelyLarge = FLT_MAX / 8;
constexpr double kSlack = 1.001;

/// Bounds a float's magnitude. Unless it is 0, it is at least `least`, and its lowest bit is worth at least
/// `grain`.
struct Range {
    double least = 2.0 * FLT_MIN;
    double most = FLT_MAX;
    double grain = 0;
    bool mayBeZero = true;

    /// Returns the range after kept().
    [[nodiscard]] Range kept() const {
        const double smallest = std::clamp<double>(least, 2.0 * FLT_MIN, FLT_MAX);
        return {smallest, std::min<double>(most, FLT_MAX),
                std::max(std::min(grain, smallest), smallest * 0x1p-24), mayBeZero || least < kSafelySmall};
    }
};

Range either(const Range& a, const Range& b) {
    return {std::min(a.least, b.least), std::max(a.most, b.most), std::min(a.grain, b.grain),
            a.mayBeZero || b.mayBeZero};
}

Range rangeOfSum(const Range& a, const Range& b) {
    Range sum{std::min(a.grain, b.grain), (a.most + b.most) * kSlack, std::min(a.grain, b.grain)};
    // A term can cancel only against one that is about as large.
    for (const Range& term : {a, b})
        sum.least = std::max(sum.least, term.mayBeZero ? 0 : term.least * 0x1p-26);
    return sum;
}

Range rangeOfStep(const Step& step, const std::vector<Step>& steps, const std::vector<Range>& ranges) {
    const Range& a = ranges[step.operands[0]];
    const Range& b = ranges[step.operands[1]];
    const Range& c = ranges[step.operands[2]];
    switch (step.op) {
        case Op::Constant: {
            const double size = step.type == Scalar::Real ? std::abs(numberIn(step.type, step.index)) : 0;
            return size == 0 ? Range{FLT_MAX, 0, FLT_MAX} : Range{size, size, 0, false};
        }
        case Op::Add:
        case Op::Subtract:
            return rangeOfSum(a, b);
        case Op::Multiply: {
            const Step& factor = steps[step.operands[1]];
            if (factor.op == Op::ScaleFor && std::ranges::count(factor.operands, step.operands[0]) > 0)
                return {a.least * b.least, 4, a.grain * b.least};
            return {a.least * b.least / kSlack, a.most * b.most * kSlack, a.grain * b.grain,
                    a.mayBeZero || b.mayBeZero};
        }
        case Op::Divide:
        case Op::DivideComponent:
            return {a.least / std::max(b.most, 1e-300) / kSlack, a.most / b.least * kSlack};
        case Op::Negate:
        case Op::Abs:
        case Op::Keep:
            return a;
        case Op::Min:
        case Op::Max:
            return either(a, b);
        case Op::Choose:
            return either(b, c);
        case Op::Floor:
            return {1, a.most * kSlack + 1, 1};
        case Op::Root:
            return {std::sqrt(a.least) / kSlack, std::sqrt(a.most) * kSlack};
        case Op::Length:
            return {either(either(a, b), c).least / kSlack, 2 * either(either(a, b), c).most};
        case Op::ScaleFor:
            return {0.5 / std::max(either(either(a, b), c).most, 1.0), 0x1p126, 0, false};
        case Op::InverseLength:
            return {0.1, 8, 0, false};
        case Op::Sine:
        case Op::Cosine:
        case Op::Angle:
            return {0, 4};
        case Op::Logarithm:
            return {0, 100};
        case Op::ToReal:
            return {1, 0x1p31, 1};
        case Op::Uniform:
        case Op::UniformAt:
            return {kSmallestTameUniform, kLargestTameUniform};
        case Op::Random:
        case Op::PairRandom:
            return {0x1p-24, 1, 0x1p-24, false};
        // A world's sides are from 0.01 to 1e7, with up to 2^32 positions along each.
        case Op::WorldSize:
        case Op::SpeedCap:
        case Op::Offset:
        case Op::Distance:
            return {1e-12, 1e8};
        case Op::CellsPerUnit:
            return {0.9e-7, 1e7, 0, false};
        case Op::WorldOrigin:
            return {0, 2e7};
        case Op::Position:
            return {1e-20, 1e8};
        case Op::Velocity:
        case Op::OtherVelocity:
            return {0.9e-12, 1e7};
        // The lean kernel leaves a sum that needs another scale to the other one.
        case Op::Sum:
            return {0x1p-32, 0x1p23, 0x1p-32};
        default:
            return {};
    }
}

/// Returns, for each step, whether an infinity or a denormal would serve all of its users as well.
std::vector<bool> haveTolerantUsers(const std::vector<Step>& steps, const std::vector<Range>& ranges) {
    std::vector<bool> isTolerated(steps.size(), true);
    for (std::size_t place = steps.size(); place-- > 0;) {
        const Step& user = steps[place];
        for (std::size_t i = 0; i < user.arity; ++i) {
            const Range& other = ranges[user.operands[i == 0 ? 1 : 0]];
            const bool isOrdinary =
                !other.mayBeZero && other.least > kSafelySmall && other.most < kSafelyLarge;
            const bool passesItOn = (user.op == Op::Choose || user.op == Op::Negate) && isTolerated[place];
            // The lean kernel also gives up on an infinite amount, and a denormal one adds nothing.
            if (user.op != Op::AddReal && !passesItOn && !(user.op == Op::Less && isOrdinary))
                isTolerated[user.operands[i]] = false;
        }
    }
    return isTolerated;
}

}  // namespace

void dropNeedlessGuards(Listing& listing) {
    std::vector<Range> ranges(listing.steps.size());
    for (std::size_t place = 0; place < ranges.size(); ++place) {
        Step& step = listing.steps[place];
        const Range range = rangeOfStep(step, listing.steps, ranges);
        if (range.most < kSafelyLarge)
            step.guard = range.least > kSafelySmall ? Guard::Neither : Guard::UnderflowOnly;
        ranges[place] = range.kept();
    }
    const std::vector<bool> isTolerated = haveTolerantUsers(listing.steps, ranges);
    for (std::size_t place = 0; place < ranges.size(); ++place) {
        Step& step = listing.steps[place];
        if (isTolerated[place]) step.guard = Guard::Neither;
        // Keep is also there to clear the sign of a zero.
        if (step.op == Op::Keep) step.guard = Guard::Both;
    }
}

}  // namespace murmur::rule
