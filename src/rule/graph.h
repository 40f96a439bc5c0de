#pragma once

#include <map>
#include <optional>

#include "rule/listing.h"
#include "rule/mistake.h"

namespace murmur::rule {

/// A single number, as its place in a Graph.
using Node = std::uint32_t;
/// A value of any type.
using Numbers = std::vector<Node>;

/// The operations of one function, as they are lowered. It folds constants, and never holds an operation
/// twice.
///
/// A sum of gather has no value, only a list of the amounts that were added to it. Nothing else may be done
/// with it.
class Graph {
public:
    /// What new nodes and errors are put down to.
    Offset place = 0;

    Node constant(Scalar type, std::uint32_t bits);
    Node real(float value);
    Node whole(std::int32_t value);
    Node flag(bool value) { return constant(Scalar::Mask, value ? 1 : 0); }
    Node read(Op op, std::size_t index = 0, const Numbers& operands = {});
    /// A pure operation. Where it has a Whole twin, that is taken for ints.
    Node apply(Op op, const Numbers& operands);
    Node choose(Node wanted, Node a, Node b);
    Node negative(Node value) { return apply(Op::Subtract, {constant(typeOf(value), 0), value}); }
    Node equal(Node a, Node b);
    Node convert(Node value, Scalar type);

    Node sum(std::size_t index);
    /// Which sum this is, if it is one.
    [[nodiscard]] std::optional<std::uint32_t> sumOf(Node node) const;
    [[nodiscard]] Numbers amountsIn(Node sum) const;

    [[nodiscard]] Scalar typeOf(Node node) const { return steps_[node].type; }
    [[nodiscard]] std::optional<std::uint32_t> bitsOf(Node node) const;
    [[nodiscard]] bool isFalse(Node node) const { return bitsOf(node) == 0U; }
    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

private:
    Node intern(Op op, Scalar type, std::uint32_t index, const Numbers& operands);
    std::optional<Node> simplified(Op op, const Numbers& operands);
    std::optional<Node> simplifiedLogic(Op op, Node a, Node b);
    Node addToSum(Node sum, Node amount);
    Node chooseSum(Node wanted, Node a, Node b);
    [[noreturn]] void refuseUseOfSum() const;

    std::vector<Step> steps_;
    std::map<std::tuple<Op, Scalar, std::uint32_t, std::array<Node, 3>>, Node> known_;
};

}  // namespace murmur::rule
