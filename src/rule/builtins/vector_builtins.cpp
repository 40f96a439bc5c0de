// GLSL's functions on whole vectors and matrices, and its comparisons of vectors.
#include "rule/builtins/builtins.h"

namespace murmur::rule {
namespace {

Terms operator*(Terms vector, const Term& factor) {
    for (Term& component : vector) component = component * factor;
    return vector;
}

Terms operator-(Terms a, const Terms& b) {
    for (std::size_t axis = 0; axis < a.size(); ++axis) a[axis] = a[axis] - b[axis];
    return a;
}

Terms chooseVector(const Term& wanted, Terms a, const Terms& b) {
    for (std::size_t axis = 0; axis < a.size(); ++axis) a[axis] = choose(wanted, a[axis], b[axis]);
    return a;
}

/// These operations take three components. `folded` stands for the last two of a vec4.
Term ofComponents(Op op, Terms vector, Term (*folded)(const Term&, const Term&)) {
    if (vector.size() == 4) vector[2] = folded(vector[2], vector[3]);
    vector.resize(3, 0.0);
    return Term::apply(op, {vector[0], vector[1], vector[2]});
}

Term hypotenuse(const Term& a, const Term& b) {
    return Term::apply(Op::Length, {a, b, 0.0});
}

Term lengthOf(const Terms& vector) {
    return vector.size() == 1 ? abs(vector[0]) : ofComponents(Op::Length, vector, hypotenuse);
}

/// Scales a vector to about unit length, so that its direction is accurate however long or short it was.
struct Scaled {
    Term scale;
    Terms vector;
    Term inverseLength;

    explicit Scaled(const Terms& given)
        : scale(ofComponents(Op::ScaleFor, given,
                             [](const Term& a, const Term& b) { return max(abs(a), abs(b)); })),
          vector(given * scale),
          // InverseLength needs the largest component to be at least 1, which the hypotenuse keeps.
          inverseLength(ofComponents(Op::InverseLength, vector, hypotenuse)) {}
};

Terms normalized(Invocation& x) {
    if (x[0].size() == 1) return {sign(x[0][0])};
    const Scaled scaled(x[0]);
    return scaled.vector * scaled.inverseLength;
}

Terms crossProduct(Invocation& x) {
    Terms result;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t next = (axis + 1) % 3;
        const std::size_t last = (axis + 2) % 3;
        result.push_back(x[0][next] * x[1][last] - x[0][last] * x[1][next]);
    }
    return result;
}

Terms refracted(Invocation& x) {
    const Term ratio = x[2][0];
    const Term cosine = dot(x[1], x[0]);
    const Term squared = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    return chooseVector(squared < 0.0, Terms(x[0].size(), 0.0),
                        x[0] * ratio - x[1] * (ratio * cosine + sqrt(squared)));
}

Terms transposed(Invocation& x) {
    const std::size_t columns = x.firstType->count;
    const std::size_t rows = x[0].size() / columns;
    Terms result;
    for (std::size_t i = 0; i < x[0].size(); ++i) result.push_back(x[0][i % columns * rows + i / columns]);
    return result;
}

Term determinantOf(const Terms& matrix, std::size_t side);

Term cofactorOf(const Terms& matrix, std::size_t side, std::size_t column, std::size_t row) {
    Terms rest;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        if (i / side != column && i % side != row) rest.push_back(matrix[i]);
    }
    const Term minor = determinantOf(rest, side - 1);
    return (column + row) % 2 == 0 ? minor : -minor;
}

Term determinantOf(const Terms& matrix, std::size_t side) {
    if (side == 1) return matrix[0];
    Term sum = 0.0;
    for (std::size_t row = 0; row < side; ++row) sum = sum + matrix[row] * cofactorOf(matrix, side, 0, row);
    return sum;
}

Terms inverted(Invocation& x) {
    const std::size_t side = x.firstType->count;
    const Term determinant = determinantOf(x[0], side);
    Terms result;
    for (std::size_t i = 0; i < x[0].size(); ++i)
        result.push_back(
            Term::apply(Op::DivideComponent, {cofactorOf(x[0], side, i % side, i / side), determinant}));
    return result;
}

template <Op Join>
Terms joinedFlags(Invocation& x) {
    Term all = x[0][0];
    for (const Term& flag : x[0]) all = Term::apply(Join, {all, flag});
    return {all};
}

}  // namespace

Term dot(const Terms& a, const Terms& b) {
    Term sum = 0.0;
    for (std::size_t axis = 0; axis < a.size(); ++axis) sum = sum + a[axis] * b[axis];
    return sum;
}

Terms limited(const Terms& vector, const Term& maximum) {
    const Scaled scaled(vector);
    const Term factor = maximum * scaled.inverseLength;
    return chooseVector(abs(factor) * scaled.scale < 1.0, scaled.vector * factor, vector);
}

Terms matrixProduct(const Terms& a, const Terms& b, std::size_t inner) {
    const std::size_t rows = a.size() / inner;
    Terms product;
    for (std::size_t i = 0; i < rows * (b.size() / inner); ++i) {
        Term sum = 0.0;
        for (std::size_t k = 0; k < inner; ++k) sum = sum + a[k * rows + i % rows] * b[i / rows * inner + k];
        product.push_back(sum);
    }
    return product;
}

std::vector<Builtin> vectorBuiltins() {
    constexpr std::string_view kOfTwo = "(a, b), with vectors of one size";
    return {
        {"length", "fg", "f", "(v)", [](Invocation& x) { return Terms{lengthOf(x[0])}; }},
        {"distance", "fgg", "f", kOfTwo, [](Invocation& x) { return Terms{lengthOf(x[0] - x[1])}; }},
        {"dot", "fgg", "f", kOfTwo, [](Invocation& x) { return Terms{dot(x[0], x[1])}; }},
        {"cross", "333", "f", "(a, b) with two vec3, or in 2D, a.x * b.y - a.y * b.x", crossProduct},
        {"normalize", "gg", "f", "(v)", normalized},
        {"reflect", "ggg", "f", "(v, normal)",
         [](Invocation& x) { return x[0] - x[1] * (2.0 * dot(x[1], x[0])); }},
        {"refract", "gggf", "f", "(v, normal, 0.75)", refracted},
        {"faceforward", "gggg", "f", "(normal, v, normal)",
         [](Invocation& x) { return chooseVector(dot(x[2], x[1]) < 0.0, x[0], x[0] * -1.0); }},

        {"matrixCompMult", "mmm", "f", "(a, b), with matrices of one size",
         [](Terms& x) { return x[0] * x[1]; }},
        {"outerProduct", "ogh", "f", "(column, row)",
         [](Invocation& x) { return matrixProduct(x[0], x[1], 1); }},
        {"transpose", "tm", "f", "(matrix)", transposed},
        {"determinant", "fq", "f", "(matrix), with a square one",
         [](Invocation& x) { return Terms{determinantOf(x[0], x.firstType->count)}; }},
        {"inverse", "qq", "f", "(matrix), with a square one", inverted},

        {"lessThan", "Bgg", "iuf", kOfTwo, [](Terms& x) { return x[0] < x[1]; }},
        {"lessThanEqual", "Bgg", "iuf", kOfTwo, [](Terms& x) { return !(x[0] > x[1]); }},
        {"greaterThan", "Bgg", "iuf", kOfTwo, [](Terms& x) { return x[0] > x[1]; }},
        {"greaterThanEqual", "Bgg", "iuf", kOfTwo, [](Terms& x) { return !(x[0] < x[1]); }},
        {"equal", "Bgg", "biuf", kOfTwo, [](Terms& x) { return equal(x[0], x[1]); }},
        {"notEqual", "Bgg", "biuf", kOfTwo, [](Terms& x) { return !equal(x[0], x[1]); }},
        {"any", "bg", "b", "(lessThan(a, b))", joinedFlags<Op::Or>},
        {"all", "bg", "b", "(lessThan(a, b))", joinedFlags<Op::And>},
        {"not", "gg", "b", "(lessThan(a, b))", [](Terms& x) { return !x[0]; }},
    };
}

}  // namespace murmur::rule
