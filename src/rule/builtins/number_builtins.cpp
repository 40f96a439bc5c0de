// GLSL's functions on numbers, which work on each component of a vector.
#include <cmath>
#include <numbers>

#include "rule/builtins/builtins.h"

namespace murmur::rule {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

/// Integer powers up to this one become multiplications, which are faster and more accurate.
constexpr int kLargestUnrolledPower = 16;

/// Returns `size`, with the sign of `x`.
Term signedAs(const Term& x, const Term& size) {
    return choose(x < 0.0, -size, size);
}

Term truncated(const Term& x) {
    return signedAs(x, floor(abs(x)));
}

Term mixed(Terms& x) {
    return x[2].type() == Scalar::Mask ? choose(x[2], x[1], x[0]) : x[0] * (1.0 - x[2]) + x[1] * x[2];
}

Term smoothed(Terms& x) {
    const Term t = clamp((x[2] - x[0]) / (x[1] - x[0]), 0.0, 1.0);
    return t * t * (3.0 - (t + t));
}

Term raised(Terms& x) {
    Graph& graph = x[0].graph();
    for (int power = 0; power <= kLargestUnrolledPower; ++power) {
        if (graph.bitsOf(x[1].node()) != realBitsOf(power)) continue;
        Term result(graph, graph.real(1));
        for (Term square = x[0]; power > 0; power /= 2) {
            if (power % 2 == 1) result = result * square;
            square = square * square;
        }
        return result;
    }
    return Term::apply(Op::Power, {x[0], x[1]});
}

/// Two factors reach any power that leaves a float in range.
Term timesTwoToThe(const Term& x, const Term& power) {
    const Term first = clamp(power, -125.0, 127.0);
    const Term second = clamp(power - first, -125.0, 127.0);
    return x * fromBits((first + 127.0) << 23.0) * fromBits((second + 127.0) << 23.0);
}

Term splitExponent(Terms& x) {
    const Term bits = bitsOf(x[0]);
    x[1] = choose(equal(bits, 0.0), 0.0, ((bits >> 23.0) & 0xFF) - 126.0);
    return choose(equal(bits, 0.0), 0.0, fromBits((bits & 0x807FFFFF) | 0x3F000000));
}

// The next two are exact for powers of two.
Term binaryExponential(Terms& x) {
    const Term whole = roundedToEven(x[0]);
    return timesTwoToThe(exp((x[0] - whole) * ln2), whole.as(Scalar::Int));
}

Term binaryLogarithm(Terms& x) {
    constexpr double kBitsOfRootHalf = 0x3F3504F3;
    const Term bits = bitsOf(choose(x[0] > 0.0, x[0], 1.0));
    const Term whole = (bits - kBitsOfRootHalf) >> 23.0;
    return whole.as(Scalar::Real) + log(fromBits(bits - (whole << 23.0))) * (1 / ln2);
}

/// Near a pole, the angle must be reduced more finely than cos() does. As in Cody and Waite, "Software Manual
/// for the Elementary Functions" (1980), a quarter turn is split into parts whose multiples are exact.
Term tangent(Terms& x) {
    const Term quarters = choose(abs(x[0]) < 8192.0, roundedToEven(x[0] * (2 / pi)), 0.0);
    Term rest = x[0];
    for (const double part : {0x1.92p+0, 0x1.fbp-12, 0x1.51p-22, 0x1.0bp-34, 0x1.184698p-44})
        rest = rest - quarters * part;
    const Term isEven = equal(quarters.as(Scalar::Int) & 1.0, 0.0);
    return choose(isEven, sin(rest), -cos(rest)) / choose(isEven, cos(rest), sin(rest));
}

/// This is 0 beyond 1, so that a dot product that rounding has taken past 1 still has its angle.
Term otherLeg(const Term& x) {
    return sqrt((1.0 - x) * (1.0 + x));
}

/// Returns (e^|x| + sign e^-|x|) / 2, which overflows no sooner than it must.
Term hyperbolic(const Term& x, double sign) {
    const Term root = exp(0.5 * abs(x));
    return 0.5 * root * root + 0.5 * sign / (root * root);
}

Term hyperbolicSine(const Term& x) {
    const Term square = x * x;
    const Term series = x * (1.0 + square * (1.0 / 6 + square * (1.0 / 120 + square * (1.0 / 5040))));
    return choose(abs(x) < 0.5, series, signedAs(x, hyperbolic(x, -1)));
}

Term hyperbolicTangent(Terms& x) {
    const Term held = clamp(x[0], -10.0, 10.0);
    return hyperbolicSine(held) / hyperbolic(held, 1);
}

Term inverseHyperbolicSine(Terms& x) {
    const Term logarithm = log(0.5 * abs(x[0]) + 0.5 * Term::apply(Op::Length, {x[0], 1.0, 0.0})) + ln2;
    return choose(abs(x[0]) < 0.05, x[0] * (1.0 - x[0] * x[0] * (1.0 / 6)), signedAs(x[0], logarithm));
}

Term inverseHyperbolicCosine(Terms& x) {
    return choose(x[0] > 1.0, log(0.5 * x[0] + 0.5 * sqrt(x[0] - 1.0) * sqrt(x[0] + 1.0)) + ln2, 0.0);
}

Term inverseHyperbolicTangent(Terms& x) {
    return choose(abs(x[0]) < 0.02, x[0] * (1.0 + x[0] * x[0] * (1.0 / 3)),
                  0.5 * log((1.0 + x[0]) / (1.0 - x[0])));
}

Term never(Terms& x) {
    return {x[0].graph(), x[0].graph().flag(false)};
}

}  // namespace

Term roundedToEven(const Term& x) {
    // From here up, floats have no fraction.
    constexpr double kWhole = 0x1p23;
    return choose(abs(x) < kWhole, signedAs(x, abs(x) + kWhole - kWhole), x);
}

std::vector<Builtin> numberBuiltins() {
    return {
        {"abs", "gg", "if", "(x)", [](Terms& x) { return abs(x[0]); }},
        {"sign", "gg", "if", "(x)", [](Terms& x) { return sign(x[0]); }},
        {"floor", "gg", "f", "(x)", [](Terms& x) { return floor(x[0]); }},
        {"ceil", "gg", "f", "(x)", [](Terms& x) { return -floor(-x[0]); }},
        {"trunc", "gg", "f", "(x)", [](Terms& x) { return truncated(x[0]); }},
        {"round", "gg", "f", "(x)", [](Terms& x) { return roundedToEven(x[0]); }},
        {"roundEven", "gg", "f", "(x)", [](Terms& x) { return roundedToEven(x[0]); }},
        {"fract", "gg", "f", "(x)", [](Terms& x) { return min(x[0] - floor(x[0]), 1 - 0x1p-24); }},
        {"mod", "ggs", "f", "(x, 360.0)",
         [](Terms& x) {
             return Term::apply(Op::Modulo, {x[0], x[1]});
         }},
        {"modf", "gg&g", "f", "(x, whole)", [](Terms& x) { return x[0] - (x[1] = truncated(x[0])); }},
        {"min", "ggs", "iuf", "(x, 1.0)", [](Terms& x) { return min(x[0], x[1]); }},
        {"max", "ggs", "iuf", "(x, 0.0)", [](Terms& x) { return max(x[0], x[1]); }},
        {"clamp", "ggss", "iuf", "(x, 0.0, 1.0)", [](Terms& x) { return clamp(x[0], x[1], x[2]); }},
        {"mix", "gggs", "f", "(a, b, 0.5), with a and b of one type", mixed},
        {"mix", "gggb", "f", "", mixed},
        {"mix", "gggB", "biuf", "", mixed},
        {"step", "gsg", "f", "(0.5, x)", [](Terms& x) { return choose(x[1] < x[0], 0.0, 1.0); }},
        {"smoothstep", "gssg", "f", "(0.0, 1.0, x)", smoothed},
        {"fma", "gggg", "f", "(a, b, c), all of one type", [](Terms& x) { return x[0] * x[1] + x[2]; }},
        {"frexp", "gg&I", "f", "(x, exponent), with an int for the exponent", splitExponent},
        {"ldexp", "ggI", "f", "(x, 3)", [](Terms& x) { return timesTwoToThe(x[0], x[1]); }},
        {"isnan", "Bg", "f", "(x)", never},
        {"isinf", "Bg", "f", "(x)", never},
        {"sqrt", "gg", "f", "(x)", [](Terms& x) { return sqrt(x[0]); }},
        {"inversesqrt", "gg", "f", "(x)", [](Terms& x) { return 1.0 / sqrt(x[0]); }},
        {"pow", "ggg", "f", "(x, 2.0) or pow(v, vec2(2.0))", raised},
        {"exp", "gg", "f", "(x)", [](Terms& x) { return exp(x[0]); }},
        {"log", "gg", "f", "(x)", [](Terms& x) { return log(x[0]); }},
        {"exp2", "gg", "f", "(x)", binaryExponential},
        {"log2", "gg", "f", "(x)", binaryLogarithm},
        {"radians", "gg", "f", "(90.0)", [](Terms& x) { return x[0] * (pi / 180); }},
        {"degrees", "gg", "f", "(PI)", [](Terms& x) { return x[0] * (180 / pi); }},
        {"sin", "gg", "f", "(angle)", [](Terms& x) { return sin(x[0]); }},
        {"cos", "gg", "f", "(angle)", [](Terms& x) { return cos(x[0]); }},
        {"tan", "gg", "f", "(angle)", tangent},
        {"asin", "gg", "f", "(x)", [](Terms& x) { return atan(x[0], otherLeg(x[0])); }},
        {"acos", "gg", "f", "(x)", [](Terms& x) { return atan(otherLeg(x[0]), x[0]); }},
        {"atan", "ggg", "f", "(v.y, v.x)", [](Terms& x) { return atan(x[0], x[1]); }},
        {"atan", "gg", "f", "", [](Terms& x) { return atan(x[0], 1.0); }},
        {"sinh", "gg", "f", "(x)", [](Terms& x) { return hyperbolicSine(x[0]); }},
        {"cosh", "gg", "f", "(x)", [](Terms& x) { return hyperbolic(x[0], 1); }},
        {"tanh", "gg", "f", "(x)", hyperbolicTangent},
        {"asinh", "gg", "f", "(x)", inverseHyperbolicSine},
        {"acosh", "gg", "f", "(x)", inverseHyperbolicCosine},
        {"atanh", "gg", "f", "(x)", inverseHyperbolicTangent},
    };
}

}  // namespace murmur::rule
