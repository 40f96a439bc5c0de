// Functions built from + - * and conversions, which every driver rounds identically. Division, sqrt, dot and
// trigonometry differ between drivers, so no model may use them. Every float result is assigned to a `precise`
// variable, which forbids fusing and reordering.

// A vector with a smaller squared length counts as zero. This avoids denormals, which some drivers flush.
#define SMALLEST_SQUARE 1e-28F
// Opposite unit vectors cancel only to within rounding error, so a sum with a smaller squared length has cancelled.
#define CANCELLED_SQUARE 1e-10F

Real dotOf(Vec a, Vec b) {
    precise Real sum = a[0] * b[0];
    for (int axis = 1; axis < DIM; ++axis) sum = sum + a[axis] * b[axis];
    return sum;
}

// Accurate to 8e-7. The first step uses Jan Kadlec's constants, and the second is a plain Newton step.
Real inverseRoot(Real value) {
    Real x = max(value, Real(SMALLEST_SQUARE));
    Real guess = fromBits(Word(0x5F1FFFF9U) - (bitsOf(x) >> 1U));
    precise Real close = guess * 0.703952253F * (2.38924456F - x * guess * guess);
    precise Real closer = close * (1.5F - 0.5F * x * close * close);
    return closer;
}

// Accurate to 2e-5, with a shorter chain of operations for the pair loop: one parabola corrects the first guess. At 0
// the result is large but finite.
Real roughInverseRoot(Real x) {
    Real guess = fromBits(Word(0x5F200000U) - (bitsOf(x) >> 1U));
    precise Real miss = x * guess * guess - 1.32769357F;
    precise Real root = guess * 0.663153591F * (miss * miss + 1.40746878F);
    return root;
}

// Accurate to 2e-7. The value must be positive.
Real reciprocal(Real value) {
    Real root = inverseRoot(value);
    precise Real close = root * root;
    precise Real closer = close * (2.0F - value * close);
    return closer;
}

Real squareRoot(Real value) {
    precise Real root = value * inverseRoot(value);
    return root;
}

Real lengthOf(Vec u) {
    return squareRoot(dotOf(u, u));
}

Mask isZero(Vec u) {
    return dotOf(u, u) < Real(SMALLEST_SQUARE);
}

Vec unit(Vec u) {
    Real squared = dotOf(u, u);
    Real scale = inverseRoot(squared);
    precise Vec direction = u * choose(squared < Real(SMALLEST_SQUARE), Real(0.0F), scale);
    return direction;
}

Vec limit(Vec u, Real most) {
    Real squared = dotOf(u, u);
    precise Real mostSquared = most * most;
    precise Real scale = most * inverseRoot(squared);
    precise Vec limited = u * choose(squared > mostSquared, scale, Real(1.0F));
    return limited;
}

Int oneIf(Mask wanted) {
    return choose(wanted, Int(1), Int(0));
}

// Rounds halves away from zero, so that no direction is favoured.
Int nearestInt(Real value) {
    precise Real nudged = value + choose(value < Real(0.0F), Real(-0.5F), Real(0.5F));
    return toInt(nudged);
}

// Angles are in turns, so 1 is a full circle. The sine is accurate to 3e-7, and the cosine to 5e-7.
Real sineOf(Real turns) {
    precise Real part = turns - toReal(nearestInt(turns));
    precise Real mirrored = choose(part < Real(0.0F), Real(-0.5F), Real(0.5F)) - part;
    precise Real x = choose(abs(part) > Real(0.25F), mirrored, part) * RADIANS_PER_TURN;
    precise Real xx = x * x;
    precise Real high = -1.98412698e-4F + xx * (2.75573192e-6F - xx * 2.47e-8F);
    precise Real sine = x * (1.0F + xx * (-0.166666667F + xx * (8.33333333e-3F + xx * high)));
    return sine;
}

Real cosineOf(Real turns) {
    precise Real shifted = 0.25F - turns;
    return sineOf(shifted);
}

// Returns the angle of (x, y), from 0 to 1, accurate to 1e-6. Each iteration adds the sine of the remaining error.
Real turnsOf(Real x, Real y) {
    precise Real squared = x * x + y * y;
    precise Real scale = TURNS_PER_RADIAN * inverseRoot(squared);
    precise Real turns = choose(y < Real(0.0F), Real(0.75F), Real(0.25F));
    for (int pass = 0; pass < 4; ++pass) turns = turns + (y * cosineOf(turns) - x * sineOf(turns)) * scale;
    return turns;
}

// Returns the natural logarithm, accurate to 2e-6 for values from 2^-24 to 1. It adds the exponent's share to the
// series for 2 atanh((m - 1) / (m + 1)), where m is the mantissa.
Real logarithm(Real value) {
    Real exponent = toReal(asInt(bitsOf(value) >> 23U) - 127);
    Real mantissa = fromBits((bitsOf(value) & 0x7FFFFFU) | 0x3F800000U);
    precise Real above = mantissa + 1.0F;
    precise Real z = (mantissa - 1.0F) * reciprocal(above);
    precise Real zz = z * z;
    precise Real series = 2.0F + zz * (0.666666667F + zz * (0.4F + zz * (0.285714286F + zz * 0.2445F)));
    precise Real result = exponent * LOG_OF_TWO + z * series;
    return result;
}

Vec vecOf(vec4 numbers) {
    Vec result = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) result[axis] = Real(numbers[axis]);
    return result;
}

Vec along(int axis) {
    Vec result = Vec(0.0F);
    result[axis] = Real(1.0F);
    return result;
}

// Returns a unit vector perpendicular to the unit vector `u`.
Vec across(Vec u) {
    Vec axis = choose(abs(u[0]) < Real(0.7F), along(0), along(1));
    precise Vec rest = axis - u * dotOf(u, axis);
    return unit(rest);
}

// In 2D the cross product is a scalar, which is returned in the first component.
Vec crossOf(Vec a, Vec b) {
    precise Vec product = Vec(0.0F);
    for (int axis = 0; axis < (DIM == 2 ? 1 : 3); ++axis) {
        int first = DIM == 2 ? 0 : (axis + 1) % DIM;
        int second = (first + 1) % DIM;
        product[axis] = a[first] * b[second] - a[second] * b[first];
    }
    return product;
}
