// The arithmetic of a user's rule. Each function is defined for all arguments, and never returns NaN, infinity or a
// denormal. They use only + - * and the functions of rule_rounding.glsl, which every backend rounds identically.

#define LARGEST_REAL 3.40282347e38F
// Twice the smallest normal float, so that it cannot matter whether a driver flushes before or after it rounds.
#define SMALLEST_REAL 2.35098870e-38F
// A float that is too large for an int becomes this, or its negative.
#define LARGEST_WHOLE 2147483647
// From here up, floats have no fraction.
#define FIRST_WITHOUT_FRACTION 8388608.0F
// The logarithm of 2, split in two. The head has so few bits that its multiples are exact.
#define LOG_TWO_HEAD 0.693359375F
#define LOG_TWO_TAIL -2.12194440e-4F
#define HALF_TURN 3.14159265F

// Clamps a value to [-most, most] by its bits, which is faster. As signed integers the bits order the positive floats,
// and as unsigned integers the negative ones.
Real within(Real value, float most) {
    Word belowTop = asWord(min(asInt(bitsOf(value)), asInt(bitsOf(Real(most)))));
    return fromBits(min(belowTop, bitsOf(Real(-most))));
}

Real kept(Real value) {
    // A call among the arguments of choose() would be a branch, and a rule has hundreds of these.
    Real clamped = within(value, LARGEST_REAL);
    return choose(abs(value) < Real(SMALLEST_REAL), Real(0.0F), clamped);
}

// These five may overflow or underflow, so their results go through kept().
Real roundedSum(Real a, Real b) {
    precise Real sum = a + b;
    return sum;
}

Real roundedDifference(Real a, Real b) {
    precise Real difference = a - b;
    return difference;
}

Real roundedProduct(Real a, Real b) {
    precise Real product = a * b;
    return product;
}

Real quotientOrZero(Real a, Real b) {
    Real quotient = roundedQuotient(a, b);
    return choose(b == Real(0.0F), Real(0.0F), quotient);
}

// Divides one component of a vector by a float. The components share one inverse, which must not become denormal.
Real componentOver(Real a, Real b) {
    Real shrink = choose(abs(b) > Real(1e30F), Real(0.00390625F), Real(1.0F));
    precise Real divisor = b * shrink;
    Real inverse = roundedInverse(divisor);
    precise Real quotient = a * shrink * choose(b == Real(0.0F), Real(0.0F), inverse);
    return quotient;
}

Real productOf(Real a, Real b) {
    return kept(roundedProduct(a, b));
}

Real rootOf(Real value) {
    return choose(value > Real(0.0F), roundedRoot(value), Real(0.0F));
}

Real negativeOf(Real value) {
    precise Real negative = 0.0F - value;
    return negative;
}

Real negatedIf(Mask wanted, Real value) {
    return choose(wanted, negativeOf(value), value);
}

Real floorOf(Real value) {
    Real whole = toReal(toInt(within(value, FIRST_WITHOUT_FRACTION)));
    precise Real lower = whole - 1.0F;
    return choose(abs(value) < Real(FIRST_WITHOUT_FRACTION), choose(whole > value, lower, whole), value);
}

Int roundedToWhole(Real value) {
    precise Real nudged = value + choose(value < Real(0.0F), Real(-0.5F), Real(0.5F));
    return toInt(nudged);
}

// `power` must be from -126 to 127.
Real twoToThe(Int power) {
    return fromBits(asWord(power + 127) << 23U);
}

// Returns the exponent. A float equals its significand times 2^(binade - 23).
Int binadeOf(Real value) {
    return asInt((bitsOf(value) >> 23U) & 0xFFU) - 127;
}

Word significandOf(Real value) {
    return (bitsOf(value) & 0x7FFFFFU) | 0x800000U;
}

// ---- Vectors. The third component of a vec2 is 0.

Int binadeOfVector(Real x, Real y, Real z) {
    return min(max(binadeOf(max(max(abs(x), abs(y)), abs(z))), Int(-126)), Int(126));
}

// Returns a power of two that brings a vector near length 1, where its squares can neither overflow nor underflow.
Real scaleFor(Real x, Real y, Real z) {
    return twoToThe(Int(0) - binadeOfVector(x, y, z));
}

Real hypotenuseOf(Real x, Real y, Real z) {
    Real scale = scaleFor(x, y, z);
    precise Real squared = (x * scale) * (x * scale) + (y * scale) * (y * scale) + (z * scale) * (z * scale);
    return productOf(rootOf(squared), twoToThe(binadeOfVector(x, y, z)));
}

// The vector must be scaled by scaleFor(). The result is accurate to 3e-7, and is finite for a zero vector. The first
// step is the same as in inverseRoot().
Real inverseLengthOf(Real x, Real y, Real z) {
    precise Real squared = x * x + y * y + z * z;
    Real guess = fromBits(Word(0x5F1FFFF9U) - (bitsOf(max(squared, Real(1.0F))) >> 1U));
    precise Real close = guess * 0.703952253F * (2.38924456F - squared * guess * guess);
    precise Real closer = close * (1.5F - 0.5F * squared * close * close);
    precise Real closest = closer + closer * (0.5F - 0.5F * squared * closer * closer);
    return closest;
}

// ---- Integers

Int largestWithSign(Mask negative) {
    return choose(negative, Int(-LARGEST_WHOLE), Int(LARGEST_WHOLE));
}

Int wholeOf(Real value) {
    Int whole = toInt(within(value, 2147483520.0F));
    return choose(abs(value) < Real(2147483648.0F), whole, largestWithSign(value < Real(0.0F)));
}

// Ints saturate in files from before rules version 3.
Int saturatedSum(Int a, Int b) {
    Int room = Int(LARGEST_WHOLE);
    return a + min(max(b, Int(0) - room - min(a, Int(0))), room - max(a, Int(0)));
}

Int saturatedProduct(Int a, Int b) {
    Int wrapped = asInt(asWord(a) * asWord(b));
    precise Real rough = toReal(a) * toReal(b);
    precise Real lost = rough - toReal(wrapped);
    return choose(abs(lost) < Real(1e9F), max(wrapped, Int(-LARGEST_WHOLE)), largestWithSign(rough < Real(0.0F)));
}

// Returns 0 for a divisor of 0. It divides half of the dividend, which fits in an Int, and then finds the last bit.
// Both guesses are slightly low, so that the remainder stays positive.
Word unsignedQuotient(Word a, Word b) {
    Int dividend = asInt(a >> 1U);
    Int divisor = asInt(min(max(b, Word(1U)), Word(0x7FFFFFFFU)));
    Real inverse = roundedQuotient(Real(0.999999F), toReal(divisor));
    precise Real first = toReal(dividend) * inverse;
    precise Real second = toReal(dividend - toInt(first) * divisor) * inverse;
    Int quotient = toInt(first) + toInt(second);
    quotient = quotient + choose(dividend - quotient * divisor < divisor, Int(0), Int(1));
    Word even = choose(asInt(b) < Int(0), Word(0U), asWord(quotient) << 1U);
    return choose(b == Word(0U), Word(0U), even + choose(a - even * b < b, Word(0U), Word(1U)));
}

// Rounds toward zero. With `sign` as 0 or all ones, (x ^ sign) - sign is x or its negative.
Int signedQuotient(Int a, Int b) {
    Word signOfA = asWord(a >> 31U);
    Word signOfB = asWord(b >> 31U);
    Word size = unsignedQuotient((asWord(a) ^ signOfA) - signOfA, (asWord(b) ^ signOfB) - signOfB);
    return asInt((size ^ signOfA ^ signOfB) - (signOfA ^ signOfB));
}

Int shiftedWithSign(Int value, Word count) {
    Word signs = asWord(value >> 31U);
    return asInt(((asWord(value) ^ signs) >> count) ^ signs);
}

// ---- mod, which is exact however large the quotient

// Returns a number that is congruent to a * b, and within `modulus` of 0.
Int productModulo(Int a, Int b, Int modulus, Real inverse) {
    precise Real many = toReal(a) * toReal(b) * inverse;
    Int rest = asInt(asWord(a) * asWord(b) - asWord(toInt(many)) * asWord(modulus));
    precise Real few = toReal(rest) * inverse;
    return rest - roundedToWhole(few) * modulus;
}

Int squaredModulo(Int power, Word doubles, Int modulus, Real inverse) {
    return productModulo(power, asInt(asWord(power) << (doubles & 1U)), modulus, inverse);
}

Real moduloOf(Real x, Real y) {
    Int modulus = asInt(significandOf(y));
    Real inverse = roundedInverse(toReal(modulus));
    // Compute 2^shift by repeated squaring.
    Word shift = asWord(max(binadeOf(x) - binadeOf(y), Int(0)));
    Int power = asInt(Word(1U) << (shift >> 4U));
    power = squaredModulo(power, shift >> 3U, modulus, inverse);
    power = squaredModulo(power, shift >> 2U, modulus, inverse);
    power = squaredModulo(power, shift >> 1U, modulus, inverse);
    power = squaredModulo(power, shift, modulus, inverse);
    Int rest = productModulo(asInt(significandOf(x)), power, modulus, inverse);
    Mask signsDiffer = asInt(bitsOf(x) ^ bitsOf(y)) < Int(0) && x != Real(0.0F);
    rest = choose(signsDiffer, Int(0) - rest, rest);
    precise Real fraction = toReal(rest + choose(rest < Int(0), modulus, Int(0))) * (1.0F / FIRST_WITHOUT_FRACTION);

    Real justUnder = fromBits(max(bitsOf(abs(y)), Word(1U)) - 1U);
    Real withinOne = choose(signsDiffer, min(kept(roundedDifference(abs(y), abs(x))), justUnder), abs(x));
    Real size = choose(abs(x) < abs(y), withinOne, productOf(fraction, twoToThe(binadeOf(y))));
    return choose(y == Real(0.0F), Real(0.0F), kept(negatedIf(y < Real(0.0F), size)));
}

// ---- Powers

// Returns e^(head + tail), where the tail is small.
Real exponentialOf(Real head, Real tail) {
    precise Real octaves = (within(head, 95.0F) + within(tail, 1.0F)) * 1.44269504F;
    Int whole = roundedToWhole(octaves);
    precise Real x = within(head, 95.0F) - toReal(whole) * LOG_TWO_HEAD - toReal(whole) * LOG_TWO_TAIL + within(tail, 1.0F);
    precise Real high = 4.16666667e-2F + x * (8.33333333e-3F + x * (1.38888889e-3F + x * 1.98412698e-4F));
    precise Real series = 1.0F + x * (1.0F + x * (0.5F + x * (0.166666667F + x * high)));
    return productOf(productOf(series, twoToThe(whole >> 1U)), twoToThe(whole - (whole >> 1U)));
}

// Keeps the first 12 bits of a value, so that the product of two such heads is exact.
Real headOf(Real value) {
    return fromBits(bitsOf(value) & 0xFFFFF000U);
}

// Computes the logarithm of a positive value to about 30 bits, as head + tail. It adds the exponent's share to the
// series for 2 atanh((m - 1) / (m + 1)), where m is the mantissa.
void longLogarithmOf(Real value, OUT(Real) head, OUT(Real) tail) {
    Int binade = asInt(bitsOf(value) - 0x3F3504F3U) >> 23U;
    precise Real excess = fromBits(bitsOf(value) - (asWord(binade) << 23U)) - 1.0F;
    precise Real above = excess + 2.0F;
    Real inverse = roundedInverse(above);
    precise Real z = excess * inverse;
    Real zHead = headOf(z);
    precise Real zTail = (excess - 2.0F * zHead - zHead * headOf(excess) - zHead * (excess - headOf(excess))) * inverse;
    precise Real zz = z * z;
    precise Real series = z * zz * (0.666666667F + zz * (0.4F + zz * (0.285714286F + zz * 0.2277F)));
    precise Real small = 2.0F * zTail + series + toReal(binade) * LOG_TWO_TAIL;
    precise Real large = toReal(binade) * LOG_TWO_HEAD;
    precise Real whole = large + 2.0F * zHead + small;
    precise Real rest = large - headOf(whole) + 2.0F * zHead + small;
    head = headOf(whole);
    tail = rest;
}

Real logarithmOf(Real value) {
    Real head;
    Real tail;
    longLogarithmOf(choose(value > Real(0.0F), value, Real(1.0F)), head, tail);
    return kept(roundedSum(head, tail));
}

// A negative base with a fractional exponent gives 0.
Real powerOf(Real base, Real exponent) {
    Real logHead;
    Real logTail;
    longLogarithmOf(choose(base == Real(0.0F), Real(1.0F), abs(base)), logHead, logTail);
    Real times = within(exponent, 4294967296.0F);
    precise Real head = headOf(times) * logHead;
    precise Real tail = (times - headOf(times)) * logHead + times * logTail;
    Mask isNegative = base < Real(0.0F);
    Mask isOdd = (asWord(toInt(within(exponent, 16777216.0F))) & 1U) == Word(1U);
    Mask hasNone = (isNegative && floorOf(exponent) != exponent) || (base == Real(0.0F) && exponent != Real(0.0F));
    return choose(hasNone, Real(0.0F), kept(negatedIf(isNegative && isOdd, exponentialOf(head, tail))));
}

// ---- Angles

// Returns 32 bits of 1 / 2π, starting `place` - 32 bits after its binary point.
Word bitsOfInverseTurn(Int place) {
    Int word = place >> 5U;
    Word first = choose(word < Int(2), choose(word < Int(1), Word(0U), Word(0x28BE60DBU)),
                        choose(word < Int(4), choose(word < Int(3), Word(0x9391054AU), Word(0x7F09D5F4U)),
                               choose(word < Int(5), Word(0x7D4D3770U), Word(0x36D8A566U))));
    Word second = choose(word < Int(2), choose(word < Int(1), Word(0x28BE60DBU), Word(0x9391054AU)),
                         choose(word < Int(4), choose(word < Int(3), Word(0x7F09D5F4U), Word(0x7D4D3770U)),
                                choose(word < Int(5), Word(0x36D8A566U), Word(0x4F10E410U))));
    Word shift = asWord(place) & 31U;
    return first << shift | (second >> 1U) >> (Word(31U) - shift);
}

// Returns the sine of a positive angle plus some quarter turns. As in Payne and Hanek, "Radian Reduction for
// Trigonometric Functions" (1983), it skips the bits of 1 / 2π that give whole turns, so any angle reduces accurately.
Real sineOfQuarters(Real angle, Word quarters) {
    Int place = max(binadeOf(angle) + 9, Int(0));
    precise Real fine = toReal(asInt(significandOf(angle))) * toReal(asInt(bitsOfInverseTurn(place + 32) >> 8U)) * 5.96046448e-8F;
    Word phase = significandOf(angle) * bitsOfInverseTurn(place) + asWord(toInt(fine));
    Mask isSmall = angle < Real(0.75F);
    Word nearest = choose(isSmall, Word(0U), (phase + 0x20000000U) >> 30U);
    precise Real reduced = toReal(asInt(phase - (nearest << 30U))) * (HALF_TURN / 2147483648.0F);
    Real x = choose(isSmall, angle, reduced);
    precise Real xx = x * x;
    precise Real sine = x * (1.0F + xx * (-0.166666667F + xx * (8.33333333e-3F + xx * (-1.98412698e-4F + xx * 2.73e-6F))));
    precise Real cosine = 1.0F + xx * (-0.5F + xx * (4.16666667e-2F + xx * (-1.38888889e-3F + xx * 2.46e-5F)));
    Word quarter = nearest + quarters;
    return kept(negatedIf((quarter & 2U) != Word(0U), choose((quarter & 1U) != Word(0U), cosine, sine)));
}

Real sineOfRadians(Real angle) {
    return sineOfQuarters(abs(angle), choose(angle < Real(0.0F), Word(2U), Word(0U)));
}

Real cosineOfRadians(Real angle) {
    return sineOfQuarters(abs(angle), Word(1U));
}

// Returns the angle of (x, y), from -π to π, or 0 at the origin.
Real angleOf(Real y, Real x) {
    Real ratio = kept(quotientOrZero(min(abs(x), abs(y)), max(abs(x), abs(y))));
    Mask isSteep = ratio > Real(0.414213562F);
    precise Real below = ratio - 1.0F;
    precise Real above = ratio + 1.0F;
    Real t = choose(isSteep, roundedQuotient(below, above), ratio);
    precise Real tt = t * t;
    precise Real high = -0.142857143F + tt * (0.111111111F + tt * (-0.0899F + tt * 0.0615F));
    precise Real eighth = t * (1.0F + tt * (-0.333333333F + tt * (0.2F + tt * high))) + choose(isSteep, Real(HALF_TURN / 4.0F), Real(0.0F));
    precise Real mirrored = HALF_TURN / 2.0F - eighth;
    Real quarter = choose(abs(y) > abs(x), mirrored, eighth);
    precise Real behind = HALF_TURN - quarter;
    return kept(negatedIf(y < Real(0.0F), choose(x < Real(0.0F), behind, quarter)));
}
