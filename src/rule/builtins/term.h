#pragma once

#include <algorithm>

#include "rule/graph.h"

namespace murmur::rule {

/// Wraps a node so that the built-in functions can be written as formulas. Each operator adds to the graph.
class Term {
public:
    Term(Graph& graph, Node node) : graph_(&graph), node_(node) {}
    /// A plain number takes the type of the term that it is combined with.
    Term(double number) : number_(number) {}  // NOLINT(google-explicit-constructor)

    /// A plain number has none of these three.
    [[nodiscard]] Graph& graph() const { return *graph_; }
    [[nodiscard]] Node node() const { return node_; }
    [[nodiscard]] Scalar type() const { return graph_->typeOf(node_); }
    [[nodiscard]] Term as(Scalar wanted) const { return {*graph_, graph_->convert(node_, wanted)}; }

    /// At least one operand must be a node.
    static Term apply(Op op, std::initializer_list<Term> operands) {
        const Term& model = *std::ranges::find_if(operands, &Term::graph_);
        Numbers nodes;
        for (const Term& operand : operands) nodes.push_back(operand.nodeIn(model.graph(), model.type()));
        return {model.graph(), model.graph().apply(op, nodes)};
    }

    /// Two plain numbers are floats.
    friend Term choose(const Term& wanted, const Term& a, const Term& b) {
        Graph& graph = wanted.graph();
        const Scalar type = a.graph_ != nullptr ? a.type() : b.graph_ != nullptr ? b.type() : Scalar::Real;
        const Node first = a.nodeIn(graph, type);
        return {graph, graph.choose(wanted.node_, first, b.nodeIn(graph, type))};
    }
    friend Term equal(const Term& a, const Term& b) {
        return {a.graph(), a.graph().equal(a.node_, b.nodeIn(a.graph(), a.type()))};
    }

    friend Term operator+(const Term& a, const Term& b) { return apply(Op::Add, {a, b}); }
    friend Term operator-(const Term& a, const Term& b) { return apply(Op::Subtract, {a, b}); }
    friend Term operator*(const Term& a, const Term& b) { return apply(Op::Multiply, {a, b}); }
    friend Term operator/(const Term& a, const Term& b) { return apply(Op::Divide, {a, b}); }
    friend Term operator&(const Term& a, const Term& b) { return apply(Op::BitAnd, {a, b}); }
    friend Term operator|(const Term& a, const Term& b) { return apply(Op::BitOr, {a, b}); }
    friend Term operator^(const Term& a, const Term& b) { return apply(Op::BitXor, {a, b}); }
    friend Term operator<<(const Term& a, const Term& b) { return apply(Op::ShiftLeft, {a, b}); }
    friend Term operator>>(const Term& a, const Term& b) { return apply(Op::ShiftRight, {a, b}); }
    friend Term operator<(const Term& a, const Term& b) { return apply(Op::Less, {a, b}); }
    friend Term operator>(const Term& a, const Term& b) { return b < a; }
    friend Term operator&&(const Term& a, const Term& b) { return apply(Op::And, {a, b}); }
    friend Term operator||(const Term& a, const Term& b) { return apply(Op::Or, {a, b}); }
    Term operator!() const { return apply(Op::Not, {*this}); }
    Term operator-() const { return 0.0 - *this; }
    Term operator~() const { return *this ^ -1.0; }

private:
    Node nodeIn(Graph& graph, Scalar type) const {
        if (graph_ != nullptr) return node_;
        return graph.constant(type, type == Scalar::Real
                                        ? realBitsOf(number_)
                                        : static_cast<std::uint32_t>(static_cast<std::int64_t>(number_)));
    }

    Graph* graph_ = nullptr;
    Node node_ = 0;
    double number_ = 0;
};

using Terms = std::vector<Term>;

inline Terms termsOf(Graph& graph, const Numbers& numbers) {
    Terms terms;
    for (const Node number : numbers) terms.emplace_back(graph, number);
    return terms;
}

inline Numbers numbersOf(const Terms& terms) {
    Numbers numbers;
    for (const Term& term : terms) numbers.push_back(term.node());
    return numbers;
}

/// Of the operands of these, the first must be a node.
inline Term min(const Term& a, const Term& b) {
    return a.type() == Scalar::Real ? Term::apply(Op::Min, {a, b}) : choose(a < b, a, b);
}
inline Term max(const Term& a, const Term& b) {
    return a.type() == Scalar::Real ? Term::apply(Op::Max, {a, b}) : choose(a < b, b, a);
}
inline Term clamp(const Term& x, const Term& low, const Term& high) {
    return min(max(x, low), high);
}
inline Term abs(const Term& x) {
    return x.type() == Scalar::Real ? Term::apply(Op::Abs, {x}) : max(x, -x);
}
inline Term sign(const Term& x) {
    return (x > 0.0).as(x.type()) - (x < 0.0).as(x.type());
}
inline Term floor(const Term& x) {
    return Term::apply(Op::Floor, {x});
}
inline Term sqrt(const Term& x) {
    return Term::apply(Op::Root, {x});
}
inline Term exp(const Term& x) {
    return Term::apply(Op::Exponential, {x});
}
inline Term log(const Term& x) {
    return Term::apply(Op::Logarithm, {x});
}
inline Term sin(const Term& x) {
    return Term::apply(Op::Sine, {x});
}
inline Term cos(const Term& x) {
    return Term::apply(Op::Cosine, {x});
}
inline Term atan(const Term& y, const Term& x) {
    return Term::apply(Op::Angle, {y, x});
}
/// Keep clears the sign of a zero, on which drivers differ.
inline Term bitsOf(const Term& x) {
    return Term::apply(Op::BitsOf, {Term::apply(Op::Keep, {x})});
}
/// The bits must be those of a float that a rule can hold.
inline Term fromBits(const Term& bits) {
    return Term::apply(Op::FromBits, {bits});
}

}  // namespace murmur::rule
