#include "rule/graph.h"

#include <algorithm>
#include <bit>

namespace murmur::rule {
namespace {

constexpr auto kBitsOfOne = std::bit_cast<std::uint32_t>(1.0F);
constexpr std::uint32_t kSignBit = 1U << 31;

struct Variants {
    Op general;
    Op ofInts;
    Op ofUints;
};

constexpr auto kVariants =
    std::to_array<Variants>({{Op::Add, Op::WholeAdd, Op::WholeAdd},
                             {Op::Subtract, Op::WholeSubtract, Op::WholeSubtract},
                             {Op::Multiply, Op::WholeMultiply, Op::WholeMultiply},
                             {Op::Divide, Op::WholeDivide, Op::UnsignedDivide},
                             {Op::DivideComponent, Op::WholeDivide, Op::UnsignedDivide},
                             {Op::ShiftRight, Op::ShiftRight, Op::UnsignedShiftRight},
                             {Op::Less, Op::WholeLess, Op::UnsignedLess},
                             {Op::Equal, Op::WholeEqual, Op::WholeEqual}});

}  // namespace

Node Graph::intern(Op op, Scalar type, std::uint32_t index, const Numbers& operands) {
    Step step{op, type, static_cast<std::uint8_t>(operands.size()), Guard::Both, index, {}, place};
    std::ranges::copy(operands, step.operands.begin());
    const auto [entry, isNew] = known_.try_emplace({op, type, index, step.operands}, size());
    if (isNew) steps_.push_back(step);
    return entry->second;
}

Node Graph::constant(Scalar type, std::uint32_t bits) {
    const bool saturates = edition_ == Edition::Rules2 && type == Scalar::Int && bits == kSignBit;
    return intern(Op::Constant, type, saturates ? kSignBit - 1 : bits, {});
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
    requireReadable(operands);
    return intern(op, infoOf(op).result, static_cast<std::uint32_t>(index), operands);
}

Node Graph::effect(Op op, std::size_t index, const Numbers& operands) {
    requireReadable(operands);
    const Scalar type = op == Op::Result ? typeOf(operands[0]) : infoOf(op).result;
    const Node node = intern(op, type, static_cast<std::uint32_t>(index), operands);
    known_.erase({op, type, steps_[node].index, steps_[node].operands});
    return node;
}

Op Graph::variantOf(Op op, Scalar type) const {
    if (type == Scalar::Int && edition_ == Edition::Rules2 && (op == Op::Add || op == Op::Multiply))
        return op == Op::Add ? Op::SaturatingAdd : Op::SaturatingMultiply;
    const auto variants = std::ranges::find(kVariants, op, &Variants::general);
    if (variants == kVariants.end() || type == Scalar::Real) return op;
    return type == Scalar::Int ? variants->ofInts : variants->ofUints;
}

Node Graph::apply(Op op, const Numbers& operands) {
    if (op == Op::Add && sumOf(operands[0])) return addToSum(operands[0], operands[1]);
    if (op == Op::Add && sumOf(operands[1])) return addToSum(operands[1], operands[0]);
    if (op == Op::Subtract && sumOf(operands[0])) return addToSum(operands[0], negative(operands[1]));
    requireReadable(operands);

    const Scalar given = typeOf(operands[0]);
    if (op == Op::Subtract && given == Scalar::Int && edition_ == Edition::Rules2)
        return apply(Op::Add, {operands[0], apply(Op::WholeSubtract, {whole(0), operands[1]})});
    op = variantOf(op, given);
    const Scalar type = infoOf(op).result == Scalar::Int && given == Scalar::Word ? given : infoOf(op).result;
    if (std::ranges::all_of(operands, [&](Node node) { return bitsOf(node).has_value(); })) {
        std::array<std::uint32_t, 3> bits{};
        std::ranges::transform(operands, bits.begin(), [&](Node node) { return steps_[node].index; });
        return constant(type, compute(op, bits));
    }
    if (const std::optional<Node> simpler = simplified(op, operands)) return *simpler;
    return intern(op, type, 0, operands);
}

/// Applies algebraic identities. They hold for every value, because none is NaN or infinite.
std::optional<Node> Graph::simplified(Op op, const Numbers& operands) {
    const Node a = operands.front();
    const Node b = operands.back();
    const bool adds = op == Op::Add || op == Op::WholeAdd || op == Op::SaturatingAdd;
    if ((adds || op == Op::Subtract || op == Op::WholeSubtract) && bitsOf(b) == 0U) return a;
    if (adds && bitsOf(a) == 0U) return b;
    if (op == Op::Subtract && bitsOf(a) == 0U) return apply(Op::Negate, {b});
    if ((op == Op::Multiply || op == Op::Divide) && (bitsOf(b) == kBitsOfOne || bitsOf(a) == 0U)) return a;
    if (op == Op::Multiply && (bitsOf(a) == kBitsOfOne || bitsOf(b) == 0U)) return b;
    if (op == Op::WholeMultiply && bitsOf(b) == 1U) return a;
    if (op == Op::Equal && steps_[a].op == Op::Length && bitsOf(b) == 0U) return isZeroVector(a);
    if (op == Op::Less && steps_[b].op == Op::Length && bitsOf(a) == 0U)
        return apply(Op::Not, {isZeroVector(b)});
    // These let min(n, 8) bound a loop.
    const auto wholeAt = [&](Node node) {
        return bitsOf(node) ? numberIn(Scalar::Int, steps_[node].index) : NAN;
    };
    if (op == Op::WholeLess && wholeAt(a) >= wholeAt(capOf(b))) return flag(false);
    if (op == Op::WholeLess && wholeAt(capOf(a)) < wholeAt(b)) return flag(true);
    if (op == Op::Not && steps_[a].op == Op::Not) return steps_[a].operands[0];
    if (op == Op::And || op == Op::Or) return simplifiedLogic(op, a, b);
    return std::nullopt;
}

/// Returns the constant in min(x, constant) of ints, or else the node itself.
Node Graph::capOf(Node node) const {
    const Step& choice = steps_[node];
    const Step& test = steps_[choice.operands[0]];
    const bool isMin = choice.op == Op::WholeChoose && test.op == Op::WholeLess &&
                       test.operands[0] == choice.operands[1] && test.operands[1] == choice.operands[2];
    return isMin ? test.operands[bitsOf(test.operands[0]) ? 0 : 1] : node;
}

std::optional<Node> Graph::simplifiedLogic(Op op, Node a, Node b) {
    const std::uint32_t decisive = op == Op::Or ? 1 : 0;
    if (bitsOf(a)) return bitsOf(a) == decisive ? a : b;
    if (bitsOf(b)) return bitsOf(b) == decisive ? b : a;
    if (a == b) return a;
    if (steps_[b].op == Op::Not && steps_[b].operands[0] == a) return constant(Scalar::Mask, decisive);
    return std::nullopt;
}

Node Graph::isZeroVector(Node length) {
    const std::array<Node, 3> components = steps_[length].operands;
    Node all = flag(true);
    for (const Node component : components) all = apply(Op::And, {all, equal(component, real(0))});
    return all;
}

Node Graph::choose(Node wanted, Node a, Node b) {
    requireReadable({wanted});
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
    return intern(typeOf(a) == Scalar::Real ? Op::Choose : Op::WholeChoose, typeOf(a), 0, {wanted, a, b});
}

Node Graph::select(Node index, const Numbers& candidates) {
    // Elements of a uniform array are evenly spaced in memory, so one can be fetched by its index.
    const Step first = steps_[candidates[0]];
    const std::uint32_t stride =
        steps_[candidates[std::min<std::size_t>(1, candidates.size() - 1)]].index - first.index;
    bool areInMemory = candidates.size() > 3 && (first.op == Op::Uniform || first.op == Op::WholeUniform);
    for (std::uint32_t i = 0; areInMemory && i < candidates.size(); ++i)
        areInMemory =
            steps_[candidates[i]].op == first.op && steps_[candidates[i]].index == first.index + i * stride;
    if (areInMemory) {
        const Node distance = apply(Op::Multiply, {index, constant(Scalar::Int, stride)});
        return read(first.op == Op::Uniform ? Op::UniformAt : Op::WholeUniformAt, 0,
                    {apply(Op::Add, {distance, constant(Scalar::Int, first.index)})});
    }
    Node value = candidates[0];
    for (std::uint32_t i = 1; i < candidates.size(); ++i)
        value = choose(equal(index, constant(Scalar::Int, i)), candidates[i], value);
    return value;
}

Node Graph::equal(Node a, Node b) {
    if (typeOf(a) == Scalar::Mask) return choose(a, b, apply(Op::Not, {b}));
    return apply(Op::Equal, {a, b});
}

Node Graph::convert(Node value, Scalar type) {
    const Scalar from = typeOf(value);
    if (from == type) return value;
    requireReadable({value});
    if (type == Scalar::Mask) return apply(Op::Not, {equal(value, constant(from, 0))});
    if (from == Scalar::Mask)
        return choose(value, constant(type, type == Scalar::Real ? kBitsOfOne : 1), constant(type, 0));
    if (from == Scalar::Word || type == Scalar::Word) return convertUnsigned(value, type);
    return apply(type == Scalar::Int ? Op::ToWhole : Op::ToReal, {value});
}

Node Graph::convertUnsigned(Node value, Scalar type) {
    if (type == Scalar::Real) {
        // Both halves are exact, so their sum is rounded once.
        const Node high = apply(Op::ToReal, {apply(Op::ShiftRight, {value, whole(16)})});
        const Node low = apply(Op::ToReal, {apply(Op::BitAnd, {value, whole(0xFFFF)})});
        return apply(Op::Add, {apply(Op::Multiply, {high, real(0x1p16F)}), low});
    }
    if (typeOf(value) == Scalar::Real) {
        const Node isSmall = apply(Op::Less, {value, real(0x1p31F)});
        const Node low =
            choose(isSmall, apply(Op::Max, {value, real(0)}), apply(Op::Subtract, {value, real(0x1p31F)}));
        return apply(Op::BitOr, {choose(isSmall, constant(type, 0), constant(type, kSignBit)),
                                 apply(Op::ToWhole, {low})});
    }
    if (bitsOf(value)) return constant(type, steps_[value].index);
    return steps_[value].op == Op::Retype ? steps_[value].operands[0] : intern(Op::Retype, type, 0, {value});
}

Node Graph::sum(Scalar type, std::size_t index) {
    return intern(Op::SumStart, type, static_cast<std::uint32_t>(index), {});
}

Node Graph::picked(std::size_t index, Node candidate) {
    return intern(Op::Picked, typeOf(candidate), static_cast<std::uint32_t>(index), {candidate});
}

std::optional<std::uint32_t> Graph::sumOf(Node node) const {
    const Step& step = steps_[node];
    if (step.op != Op::SumStart && step.op != Op::SumPlus && step.op != Op::Picked) return std::nullopt;
    return step.index;
}

Numbers Graph::amountsIn(Node sum) const {
    Numbers amounts;
    for (; steps_[sum].op == Op::SumPlus; sum = steps_[sum].operands[0])
        amounts.push_back(steps_[sum].operands[1]);
    return amounts;
}

Node Graph::addToSum(Node sum, Node amount) {
    requireReadable({steps_[sum].op == Op::Picked ? sum : amount});
    if (bitsOf(amount) == 0U) return sum;
    return intern(Op::SumPlus, typeOf(sum), steps_[sum].index, {sum, amount});
}

/// Keeps the amounts that both sums share, and turns each later amount into a choice between itself and 0.
Node Graph::chooseSum(Node wanted, Node a, Node b) {
    if (sumOf(a) != sumOf(b)) requireReadable({a, b});
    if (steps_[a].op == Op::Picked)
        return picked(steps_[a].index, choose(wanted, steps_[a].operands[0], steps_[b].operands[0]));
    const Node zero = constant(typeOf(a), 0);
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

void Graph::requireReadable(const Numbers& operands) const {
    for (const Node node : operands) {
        if (steps_[node].op == Op::Picked)
            throw Mistake(
                place,
                "gather cannot read a picked neighbour, because neighbours come in any order; write "
                "pick(sums.nearest, other, other.distance), and read it in respond");
        if (sumOf(node))
            throw Mistake(
                place,
                "you may only add to a sum or subtract from it here, with += or -=, because boids "
                "come in any order; read the sum in respond, and use pick() for a least or greatest");
    }
}

}  // namespace murmur::rule
