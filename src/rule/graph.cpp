#include "rule/graph.h"

#include <algorithm>
#include <bit>

namespace murmur::rule {
namespace {

constexpr std::size_t kMaxNodes = 100'000;
constexpr auto kBitsOfOne = std::bit_cast<std::uint32_t>(1.0F);

Op intVariantOf(Op op) {
    switch (op) {
        case Op::Add:
            return Op::WholeAdd;
        case Op::Subtract:
            return Op::WholeSubtract;
        case Op::Multiply:
            return Op::WholeMultiply;
        case Op::Divide:
            return Op::WholeDivide;
        case Op::Less:
            return Op::WholeLess;
        case Op::Equal:
            return Op::WholeEqual;
        default:
            return op;
    }
}

}  // namespace

Node Graph::intern(Op op, Scalar type, std::uint32_t index, const Numbers& operands) {
    Step step{op, type, static_cast<std::uint8_t>(operands.size()), index, {}, place};
    std::ranges::copy(operands, step.operands.begin());
    const auto [entry, isNew] = known_.try_emplace({op, type, index, step.operands}, steps_.size());
    if (isNew) steps_.push_back(step);
    if (steps_.size() > kMaxNodes)
        throw Mistake(place,
                      "the rule is too large once its loops are unrolled; use fewer iterations or calls");
    return entry->second;
}

Node Graph::constant(Scalar type, std::uint32_t bits) {
    return intern(Op::Constant, type, bits, {});
}

Node Graph::real(float value) {
    return constant(Scalar::Real, std::bit_cast<std::uint32_t>(value));
}

Node Graph::whole(std::int32_t value) {
    return constant(Scalar::Int, static_cast<std::uint32_t>(value));
}

std::optional<std::uint32_t> Graph::bitsOf(Node node) const {
    if (steps_[node].op != Op::Constant) return std::nullopt;
    return steps_[node].index;
}

Node Graph::read(Op op, std::size_t index, const Numbers& operands) {
    if (std::ranges::any_of(operands, [&](Node node) { return sumOf(node).has_value(); })) refuseUseOfSum();
    return intern(op, infoOf(op).result, static_cast<std::uint32_t>(index), operands);
}

Node Graph::apply(Op op, const Numbers& operands) {
    if (op == Op::Add && sumOf(operands[0])) return addToSum(operands[0], operands[1]);
    if (op == Op::Add && sumOf(operands[1])) return addToSum(operands[1], operands[0]);
    if (op == Op::Subtract && sumOf(operands[0])) return addToSum(operands[0], negative(operands[1]));
    if (std::ranges::any_of(operands, [&](Node node) { return sumOf(node).has_value(); })) refuseUseOfSum();

    if (typeOf(operands[0]) == Scalar::Int) op = intVariantOf(op);
    if (std::ranges::all_of(operands, [&](Node node) { return bitsOf(node).has_value(); })) {
        std::array<std::uint32_t, 3> bits{};
        std::ranges::transform(operands, bits.begin(), [&](Node node) { return steps_[node].index; });
        return constant(infoOf(op).result, compute(op, bits));
    }
    if (const std::optional<Node> simpler = simplified(op, operands)) return *simpler;
    return intern(op, infoOf(op).result, 0, operands);
}

/// Applies algebraic identities. They hold for every value, because none is NaN or infinite.
std::optional<Node> Graph::simplified(Op op, const Numbers& operands) {
    const Node a = operands.front();
    const Node b = operands.back();
    const bool adds = op == Op::Add || op == Op::WholeAdd;
    if ((adds || op == Op::Subtract || op == Op::WholeSubtract) && bitsOf(b) == 0U) return a;
    if (adds && bitsOf(a) == 0U) return b;
    if (op == Op::Subtract && bitsOf(a) == 0U) return apply(Op::Negate, {b});
    if ((op == Op::Multiply || op == Op::Divide) && (bitsOf(b) == kBitsOfOne || bitsOf(a) == 0U)) return a;
    if (op == Op::Multiply && (bitsOf(a) == kBitsOfOne || bitsOf(b) == 0U)) return b;
    if (op == Op::Not && steps_[a].op == Op::Not) return steps_[a].operands[0];
    if (op == Op::And || op == Op::Or) return simplifiedLogic(op, a, b);
    return std::nullopt;
}

std::optional<Node> Graph::simplifiedLogic(Op op, Node a, Node b) {
    const std::uint32_t decisive = op == Op::Or ? 1 : 0;
    if (bitsOf(a)) return bitsOf(a) == decisive ? a : b;
    if (bitsOf(b)) return bitsOf(b) == decisive ? b : a;
    if (a == b) return a;
    if (steps_[b].op == Op::Not && steps_[b].operands[0] == a) return constant(Scalar::Mask, decisive);
    return std::nullopt;
}

Node Graph::choose(Node wanted, Node a, Node b) {
    if (bitsOf(wanted)) return isFalse(wanted) ? b : a;
    if (steps_[wanted].op == Op::Not) return choose(steps_[wanted].operands[0], b, a);
    const auto isSameChoice = [&](Node node) {
        const Step& step = steps_[node];
        return (step.op == Op::Choose || step.op == Op::WholeChoose) && step.operands[0] == wanted;
    };
    if (isSameChoice(a)) a = steps_[a].operands[1];
    if (isSameChoice(b)) b = steps_[b].operands[2];
    if (a == b) return a;
    if (sumOf(a) || sumOf(b)) return chooseSum(wanted, a, b);
    if (typeOf(a) == Scalar::Mask) {
        const Node unwanted = apply(Op::Not, {wanted});
        return apply(Op::Or, {apply(Op::And, {wanted, a}), apply(Op::And, {unwanted, b})});
    }
    return intern(typeOf(a) == Scalar::Int ? Op::WholeChoose : Op::Choose, typeOf(a), 0, {wanted, a, b});
}

Node Graph::equal(Node a, Node b) {
    if (typeOf(a) == Scalar::Mask) return choose(a, b, apply(Op::Not, {b}));
    return apply(Op::Equal, {a, b});
}

Node Graph::convert(Node value, Scalar type) {
    const Scalar from = typeOf(value);
    if (from == type) return value;
    if (type == Scalar::Mask) return apply(Op::Not, {equal(value, constant(from, 0))});
    if (from != Scalar::Mask) return apply(type == Scalar::Int ? Op::ToWhole : Op::ToReal, {value});
    const Node one = type == Scalar::Int ? whole(1) : real(1);
    return choose(value, one, constant(type, 0));
}

Node Graph::sum(std::size_t index) {
    return intern(Op::SumStart, Scalar::Real, static_cast<std::uint32_t>(index), {});
}

std::optional<std::uint32_t> Graph::sumOf(Node node) const {
    const Step& step = steps_[node];
    if (step.op != Op::SumStart && step.op != Op::SumPlus) return std::nullopt;
    return step.index;
}

Numbers Graph::amountsIn(Node sum) const {
    Numbers amounts;
    for (; steps_[sum].op == Op::SumPlus; sum = steps_[sum].operands[0])
        amounts.push_back(steps_[sum].operands[1]);
    return amounts;
}

Node Graph::addToSum(Node sum, Node amount) {
    if (sumOf(amount)) refuseUseOfSum();
    if (bitsOf(amount) == 0U) return sum;
    return intern(Op::SumPlus, Scalar::Real, steps_[sum].index, {sum, amount});
}

/// Keeps the amounts that both sums share, and turns each later amount into a choice between itself and 0.
Node Graph::chooseSum(Node wanted, Node a, Node b) {
    if (sumOf(a) != sumOf(b)) refuseUseOfSum();
    const Node zero = real(0);
    Numbers amounts;
    while (a != b) {
        const bool isOfFirst = a > b;
        Node& later = isOfFirst ? a : b;
        const Node amount = steps_[later].operands[1];
        amounts.push_back(isOfFirst ? choose(wanted, amount, zero) : choose(wanted, zero, amount));
        later = steps_[later].operands[0];
    }
    for (const Node amount : amounts) a = addToSum(a, amount);
    return a;
}

void Graph::refuseUseOfSum() const {
    throw Mistake(
        place,
        "gather may only add to a sum or subtract from it, with += or -=, because neighbours come in "
        "any order; read the sum in respond");
}

}  // namespace murmur::rule
