#pragma once

#include <map>
#include <optional>

#include "rule/listing.h"
#include "rule/mistake.h"

namespace murmur::rule {

/// A Node is one scalar value, identified by its index in a Graph.
using Node = std::uint32_t;
/// A value of any type is a flat list of scalars.
using Numbers = std::vector<Node>;

/// Holds one function's operations during lowering. It folds constants and merges identical operations.
///
/// A sum can be added to but not read, so it is represented as the list of amounts added.
class Graph {
public:
    explicit Graph(Edition edition) : edition_(edition) {}

    /// New nodes and errors are attributed to this offset in the source.
    TextOffset place = 0;

    Node constant(Scalar type, std::uint32_t bits);
    Node real(float value);
    Node whole(std::int32_t value);
    Node flag(bool value) { return constant(Scalar::Mask, value ? 1 : 0); }
    Node read(Op op, std::size_t index = 0, const Numbers& operands = {});
    /// Adds a pure operation. The first operand's type selects its variant, such as WholeAdd for Add.
    Node apply(Op op, const Numbers& operands);
    /// Adds a Result or a GATHERING operation. Unlike other nodes, two that are alike stay apart.
    Node effect(Op op, std::size_t index, const Numbers& operands);
    Node choose(Node wanted, Node a, Node b);
    /// Returns the candidate with that index, which must be in range.
    Node select(Node index, const Numbers& candidates);
    Node negative(Node value) { return apply(Op::Subtract, {constant(typeOf(value), 0), value}); }
    Node equal(Node a, Node b);
    Node convert(Node value, Scalar type);

    /// These make the scalar with that index in Sums or Totals. A picked one holds this pair's candidate.
    Node sum(Scalar type, std::size_t index);
    Node picked(std::size_t index, Node candidate);
    /// Returns the index of the sum or the picked scalar that this node stands for, if it stands for one.
    [[nodiscard]] std::optional<std::uint32_t> sumOf(Node node) const;
    [[nodiscard]] Numbers amountsIn(Node sum) const;

    [[nodiscard]] Scalar typeOf(Node node) const { return steps_[node].type; }
    [[nodiscard]] std::optional<std::uint32_t> bitsOf(Node node) const;
    [[nodiscard]] bool isFalse(Node node) const { return bitsOf(node) == 0U; }
    /// Returns a copy, since adding a node moves the others.
    [[nodiscard]] Step operator[](Node node) const { return steps_[node]; }
    [[nodiscard]] Node size() const { return static_cast<Node>(steps_.size()); }

private:
    Node intern(Op op, Scalar type, std::uint32_t index, const Numbers& operands);
    [[nodiscard]] Op variantOf(Op op, Scalar type) const;
    std::optional<Node> simplified(Op op, const Numbers& operands);
    std::optional<Node> simplifiedLogic(Op op, Node a, Node b);
    [[nodiscard]] Node capOf(Node node) const;
    Node isZeroVector(Node length);
    Node convertUnsigned(Node value, Scalar type);
    Node addToSum(Node sum, Node amount);
    Node chooseSum(Node wanted, Node a, Node b);
    void requireReadable(const Numbers& operands) const;

    Edition edition_;
    std::vector<Step> steps_;
    std::map<std::tuple<Op, Scalar, std::uint32_t, std::array<Node, 3>>, Node> known_;
};

}  // namespace murmur::rule
