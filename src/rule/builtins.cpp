#include "rule/builtins.h"

#include <bit>
#include <numbers>

namespace murmur::rule {
namespace {

using Arguments = Builtin::Arguments;

/// Integer powers up to this one become multiplications, which are faster and more accurate.
constexpr int kLargestUnrolledPower = 16;
/// Each n reserves this many random draws. random(n) uses one of them, and gaussian(n) two more.
constexpr std::uint32_t kDrawsEach = 4;

/// Applies a scalar function to each component. A scalar argument is broadcast to match the vectors.
template <Node (*Function)(Graph&, const Numbers&)>
Numbers each(Graph& graph, const Arguments& arguments) {
    std::size_t size = 1;
    for (const Numbers& argument : arguments) size = std::max(size, argument.size());
    Numbers result;
    for (std::size_t axis = 0; axis < size; ++axis) {
        Numbers operands;
        for (const Numbers& argument : arguments) operands.push_back(argument[axis % argument.size()]);
        result.push_back(Function(graph, operands));
    }
    return result;
}

template <Op Operation>
Node applyOp(Graph& graph, const Numbers& x) {
    return graph.apply(Operation, x);
}

Node smaller(Graph& graph, const Numbers& x) {
    if (graph.typeOf(x[0]) == Scalar::Real) return graph.apply(Op::Min, x);
    return graph.choose(graph.apply(Op::Less, x), x[0], x[1]);
}

Node larger(Graph& graph, const Numbers& x) {
    if (graph.typeOf(x[0]) == Scalar::Real) return graph.apply(Op::Max, x);
    return graph.choose(graph.apply(Op::Less, x), x[1], x[0]);
}

Node clamped(Graph& graph, const Numbers& x) {
    return smaller(graph, {larger(graph, {x[0], x[1]}), x[2]});
}

Node magnitude(Graph& graph, const Numbers& x) {
    if (graph.typeOf(x[0]) == Scalar::Real) return graph.apply(Op::Abs, x);
    return larger(graph, {x[0], graph.negative(x[0])});
}

Node signOf(Graph& graph, const Numbers& x) {
    const Scalar type = graph.typeOf(x[0]);
    const Node zero = graph.constant(type, 0);
    return graph.apply(Op::Subtract, {graph.convert(graph.apply(Op::Less, {zero, x[0]}), type),
                                      graph.convert(graph.apply(Op::Less, {x[0], zero}), type)});
}

Node fraction(Graph& graph, const Numbers& x) {
    constexpr float kJustUnderOne = 0.99999994F;
    const Node rest = graph.apply(Op::Subtract, {x[0], graph.apply(Op::Floor, x)});
    return graph.apply(Op::Min, {rest, graph.real(kJustUnderOne)});
}

Node mixed(Graph& graph, const Numbers& x) {
    if (graph.typeOf(x[2]) == Scalar::Mask) return graph.choose(x[2], x[1], x[0]);
    const Node rest = graph.apply(Op::Subtract, {graph.real(1), x[2]});
    return graph.apply(Op::Add,
                       {graph.apply(Op::Multiply, {x[0], rest}), graph.apply(Op::Multiply, {x[1], x[2]})});
}

Node stepped(Graph& graph, const Numbers& x) {
    return graph.choose(graph.apply(Op::Less, {x[1], x[0]}), graph.real(0), graph.real(1));
}

Node smoothed(Graph& graph, const Numbers& x) {
    const Node along = graph.apply(
        Op::Divide, {graph.apply(Op::Subtract, {x[2], x[0]}), graph.apply(Op::Subtract, {x[1], x[0]})});
    const Node t = clamped(graph, {along, graph.real(0), graph.real(1)});
    const Node falling = graph.apply(Op::Subtract, {graph.real(3), graph.apply(Op::Add, {t, t})});
    return graph.apply(Op::Multiply, {graph.apply(Op::Multiply, {t, t}), falling});
}

Node inverseRoot(Graph& graph, const Numbers& x) {
    return graph.apply(Op::Divide, {graph.real(1), graph.apply(Op::Root, x)});
}

Node raised(Graph& graph, const Numbers& x) {
    for (int power = 0; power <= kLargestUnrolledPower; ++power) {
        if (graph.bitsOf(x[1]) != std::bit_cast<std::uint32_t>(static_cast<float>(power))) continue;
        Node result = graph.real(1);
        for (Node square = x[0]; power > 0; power /= 2) {
            if (power % 2 == 1) result = graph.apply(Op::Multiply, {result, square});
            square = graph.apply(Op::Multiply, {square, square});
        }
        return result;
    }
    return graph.apply(Op::Power, x);
}

Node arctangent(Graph& graph, const Numbers& x) {
    return graph.apply(Op::Angle, {x[0], graph.real(1)});
}

Numbers paddedToThree(Graph& graph, Numbers vector) {
    vector.resize(3, graph.real(0));
    return vector;
}

Numbers dotProduct(Graph& graph, const Arguments& x) {
    Node sum = graph.real(0);
    for (const Node product : each<applyOp<Op::Multiply>>(graph, x))
        sum = graph.apply(Op::Add, {sum, product});
    return {sum};
}

Numbers lengthOf(Graph& graph, const Arguments& x) {
    if (x[0].size() == 1) return {magnitude(graph, x[0])};
    return {graph.apply(Op::Length, paddedToThree(graph, x[0]))};
}

Numbers distanceBetween(Graph& graph, const Arguments& x) {
    return lengthOf(graph, {each<applyOp<Op::Subtract>>(graph, x)});
}

/// Scales a vector to about unit length, so that its direction is accurate however long or short it was.
struct Scaled {
    Node scale;
    Numbers vector;
    Node inverseLength;

    Scaled(Graph& graph, const Numbers& given)
        : scale(graph.apply(Op::ScaleFor, paddedToThree(graph, given))),
          vector(each<applyOp<Op::Multiply>>(graph, {given, {scale}})),
          inverseLength(graph.apply(Op::InverseLength, paddedToThree(graph, vector))) {}
};

Numbers normalized(Graph& graph, const Arguments& x) {
    if (x[0].size() == 1) return {signOf(graph, x[0])};
    const Scaled scaled(graph, x[0]);
    return each<applyOp<Op::Multiply>>(graph, {scaled.vector, {scaled.inverseLength}});
}

Numbers crossProduct(Graph& graph, const Arguments& x) {
    Numbers result;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t next = (axis + 1) % 3;
        const std::size_t last = (axis + 2) % 3;
        result.push_back(graph.apply(Op::Subtract, {graph.apply(Op::Multiply, {x[0][next], x[1][last]}),
                                                    graph.apply(Op::Multiply, {x[0][last], x[1][next]})}));
    }
    return result;
}

Numbers limitOf(Graph& graph, const Arguments& x) {
    return limited(graph, x[0], x[1][0]);
}

Numbers slopeOf(Graph& graph, const Arguments& x) {
    const Numbers place = paddedToThree(graph, x[0]);
    Numbers slope(x[0].size(), graph.real(0));
    for (const std::size_t axis : {std::size_t{0}, slope.size() - 1})
        slope[axis] = graph.apply(Op::Keep, {graph.read(Op::Slope, axis, place)});
    return slope;
}

Node drawn(Graph& graph, Node n, std::uint32_t which) {
    const Node whole = graph.convert(n, Scalar::Int);
    const std::optional<std::uint32_t> bits = graph.bitsOf(whole);
    if (!bits || graph.convert(whole, graph.typeOf(n)) != n) {
        throw Mistake(
            graph.place,
            "the number of a draw must be a constant int, such as 0 or 1; it is already different for "
            "each boid and step");
    }
    constexpr std::uint32_t kLargestIndex = 0x7FFFFFFF;
    return graph.read(Op::Random, (*bits * kDrawsEach + which) & kLargestIndex);
}

Numbers uniformDraw(Graph& graph, const Arguments& x) {
    return {drawn(graph, x[0][0], 0)};
}

/// Draws from a normal distribution with the Box-Muller transform.
Numbers normalDraw(Graph& graph, const Arguments& x) {
    const Node logarithm = graph.apply(Op::Logarithm, {drawn(graph, x[0][0], 1)});
    const Node radius = graph.apply(Op::Root, {graph.apply(Op::Multiply, {graph.real(-2), logarithm})});
    const Node angle =
        graph.apply(Op::Multiply, {graph.real(2 * std::numbers::pi_v<float>), drawn(graph, x[0][0], 2)});
    return {graph.apply(Op::Multiply, {radius, graph.apply(Op::Sine, {angle})})};
}

constexpr auto kBuiltins = std::to_array<Builtin>({
    {"abs", "gg", true, "abs(x)", each<magnitude>},
    {"sign", "gg", true, "sign(x)", each<signOf>},
    {"floor", "gg", false, "floor(x)", each<applyOp<Op::Floor>>},
    {"fract", "gg", false, "fract(x)", each<fraction>},
    {"mod", "ggs", false, "mod(x, 360.0)", each<applyOp<Op::Modulo>>},
    {"min", "ggs", true, "min(x, 1.0)", each<smaller>},
    {"max", "ggs", true, "max(x, 0.0)", each<larger>},
    {"clamp", "ggss", true, "clamp(x, 0.0, 1.0)", each<clamped>},
    {"mix", "gggs", false, "mix(a, b, 0.5), with a and b of one type", each<mixed>},
    {"mix", "gggb", false, "", each<mixed>},
    {"step", "gsg", false, "step(0.5, x)", each<stepped>},
    {"smoothstep", "gssg", false, "smoothstep(0.0, 1.0, x)", each<smoothed>},
    {"sqrt", "gg", false, "sqrt(x)", each<applyOp<Op::Root>>},
    {"inversesqrt", "gg", false, "inversesqrt(x)", each<inverseRoot>},
    {"pow", "ggg", false, "pow(x, 2.0) or pow(v, vec2(2.0))", each<raised>},
    {"exp", "gg", false, "exp(x)", each<applyOp<Op::Exponential>>},
    {"log", "gg", false, "log(x)", each<applyOp<Op::Logarithm>>},
    {"sin", "gg", false, "sin(radians)", each<applyOp<Op::Sine>>},
    {"cos", "gg", false, "cos(radians)", each<applyOp<Op::Cosine>>},
    {"atan", "ggg", false, "atan(v.y, v.x)", each<applyOp<Op::Angle>>},
    {"atan", "gg", false, "", each<arctangent>},
    {"length", "fg", false, "length(v)", lengthOf},
    {"distance", "fgg", false, "distance(a, b), with vectors of one size", distanceBetween},
    {"dot", "fgg", false, "dot(a, b), with vectors of one size", dotProduct},
    {"cross", "333", false, "cross(a, b) with two vec3, or in 2D, a.x * b.y - a.y * b.x", crossProduct},
    {"normalize", "gg", false, "normalize(v)", normalized},
    {"limit", "ggf", false, "limit(v, 3.0)", limitOf},
    {"slope", "ww", false, "slope(self.position)", slopeOf},
    {"random", "fn", false, "random(0)", uniformDraw},
    {"gaussian", "fn", false, "gaussian(0)", normalDraw},
});

}  // namespace

std::span<const Builtin> builtins() {
    return kBuiltins;
}

Numbers limited(Graph& graph, const Numbers& vector, Node maximum) {
    const Scaled scaled(graph, vector);
    const Node factor = graph.apply(Op::Multiply, {maximum, scaled.inverseLength});
    const Node part = graph.apply(Op::Multiply, {magnitude(graph, {factor}), scaled.scale});
    const Node isLong = graph.apply(Op::Less, {part, graph.real(1)});
    Numbers result = each<applyOp<Op::Multiply>>(graph, {scaled.vector, {factor}});
    for (std::size_t axis = 0; axis < vector.size(); ++axis)
        result[axis] = graph.choose(isLong, result[axis], vector[axis]);
    return result;
}

}  // namespace murmur::rule
