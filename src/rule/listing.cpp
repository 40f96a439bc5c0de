#include "rule/listing.h"

#include <algorithm>

#include "base/scalar_lanes.h"

namespace murmur::scalar::folding {
namespace {

#include "rule/arithmetic.inl"

struct Calculator : Arithmetic {
    Word compute(rule::Op op, const Word* operands) {
        switch (op) {
#define READING(...)
#define GATHERING(...)
#define OPERATION(name, Result, A, B, C, cost, expression)         \
    case rule::Op::name: {                                         \
        const auto a = unpacked<A>(operands);                      \
        [[maybe_unused]] const auto b = unpacked<B>(operands + 1); \
        [[maybe_unused]] const auto c = unpacked<C>(operands + 2); \
        return packed(expression);                                 \
    }
#include "rule/operations.inl"
#undef OPERATION
#undef GATHERING
#undef READING
            default:
                return 0;
        }
    }
};

}  // namespace
}  // namespace murmur::scalar::folding

namespace murmur::rule {

const OpInfo& infoOf(Op op) {
    static constexpr std::array kInfo = {
#define OPERATION(name, Result, A, B, C, cost, expression) \
    OpInfo{Scalar::Result, cost, true, false, #expression},
#define READING(name, Result, A, B, C, cost, isOfPair, expression) \
    OpInfo{Scalar::Result, cost, false, isOfPair, #expression},
#define GATHERING(name, Result, cost, expression) OpInfo{Scalar::Result, cost, false, true, #expression},
#include "rule/operations.inl"
#undef GATHERING
#undef READING
#undef OPERATION
        OpInfo{}};
    return kInfo[std::min(static_cast<std::size_t>(op), kInfo.size() - 1)];
}

std::uint32_t compute(Op op, const std::array<std::uint32_t, 3>& operands) {
    return scalar::folding::Calculator().compute(op, operands.data());
}

bool Listing::uses(Op op) const {
    return std::ranges::find(steps, op, &Step::op) != steps.end();
}

bool Listing::hasResult(std::uint32_t index) const {
    return std::ranges::find(results, index, &Step::index) != results.end();
}

std::uint32_t Listings::mostRegistersBesideGather() const {
    std::uint32_t most = 0;
    for (const Listing* listing : allButReach())
        most = std::max(most, listing == &gather ? 0 : listing->registers);
    return most;
}

float Program::reach(std::span<const std::uint32_t> words) const {
    std::vector<std::uint32_t> values;
    for (const Step& step : listings->reach.steps) {
        std::array<std::uint32_t, 3> operands{};
        for (int place = 0; place < step.arity; ++place) operands[place] = values[step.operands[place]];
        if (step.op == Op::Result) return std::bit_cast<float>(operands[0]);
        if (step.op == Op::Constant) {
            values.push_back(step.index);
        } else {
            values.push_back(infoOf(step.op).isPure ? compute(step.op, operands)
                                                    : words[step.index + operands[0]]);
        }
    }
    return 0;
}

}  // namespace murmur::rule
