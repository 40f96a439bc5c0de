// The sums and totals of a user's rule. Each amount is rounded to a multiple of 2^-32 and added as an integer, so that
// order cannot matter. That suits amounts from about 2^-16 to 2^12. A sum also notes its largest amount, and if that
// is outside this range, the boid gathers once more with the amounts scaled by a power of two.

#define LARGEST_AMOUNT 4096.0F
#define DIGIT_BITS 22U
#define DIGIT_MASK 0x3FFFFFU
#define DIGIT_BASE 4194304.0F
// Adding a bias rounds a float to a multiple of 2^-10 or 2^-32, and leaves that multiple in the low bits of the result.
#define HIGH_BIAS 12288.0F
#define BOTH_BIASES 12288.0029296875F
#define HIGH_BIAS_BITS 0x46400000U
#define LOW_BIAS_BITS 0x3B400000U

// Two signed digits, with room for 511 amounts or more before they must carry.
struct Digits {
    Word high;
    Word low;
    Real largest;
};

struct RuleSum {
    Digits digits;
    Int top;
    Int shift;  // the amounts are multiplied by two to this power
};

Digits noDigits() {
    Digits digits;
    digits.high = Word(0U);
    digits.low = Word(0U);
    digits.largest = Real(0.0F);
    return digits;
}

RuleSum noRuleSum(Int shift) {
    RuleSum sum;
    sum.digits = noDigits();
    sum.top = Int(0);
    sum.shift = shift;
    return sum;
}

// removeBias() must follow, which may be once for many amounts.
void addWithBias(INOUT(Digits) digits, Real amount) {
    precise Real rounded = amount + HIGH_BIAS;
    precise Real rest = amount - (rounded - BOTH_BIASES);
    digits.high = digits.high + bitsOf(rounded);
    digits.low = digits.low + bitsOf(rest);
    digits.largest = max(digits.largest, abs(amount));
}

void removeBias(INOUT(Digits) digits, uint amounts) {
    digits.high = digits.high - amounts * HIGH_BIAS_BITS;
    digits.low = digits.low - amounts * LOW_BIAS_BITS;
}

// This takes any amount, at the sum's scale. The weight is a power of two.
void addScaled(INOUT(Digits) digits, Real amount, Int shift, Int weight) {
    Real scaled = kept(roundedProduct(roundedProduct(amount, twoToThe(shift)), toReal(weight)));
    addWithBias(digits, within(scaled, LARGEST_AMOUNT));
    removeBias(digits, 1U);
    digits.largest = max(digits.largest, abs(scaled));
}

void carry(INOUT(RuleSum) sum) {
    Word high = sum.digits.high + asWord(asInt(sum.digits.low) >> DIGIT_BITS);
    sum.top = sum.top + (asInt(high) >> DIGIT_BITS);
    sum.digits.high = high & DIGIT_MASK;
    sum.digits.low = sum.digits.low & DIGIT_MASK;
}

// Returns the shift that brings the largest amount just under LARGEST_AMOUNT.
Int shiftFor(Real largest) {
    return min(Int(11) - binadeOf(largest), Int(126));
}

Real valueOfDigits(Real high, Real low) {
    precise Real value = (high * DIGIT_BASE + low) * TWO_TO_THE_MINUS_32;
    return value;
}

Real unscaled(Real value, Int shift) {
    return productOf(value, twoToThe(Int(0) - shift));
}

// Returns the value of a sum that has never carried, and is not scaled.
Real plainValueOf(Digits digits) {
    Int high = asInt(digits.high + asWord(asInt(digits.low) >> DIGIT_BITS));
    return valueOfDigits(toReal(high), toReal(asInt(digits.low & DIGIT_MASK)));
}

// The sum must have just carried. Its value is the same as plainValueOf() would give.
Real valueOf(RuleSum sum) {
    precise Real high = toReal(sum.top) * DIGIT_BASE + toReal(asInt(sum.digits.high));
    return unscaled(valueOfDigits(high, toReal(asInt(sum.digits.low))), sum.shift);
}

// Returns whether an unscaled sum may be off by over 1e-5 of its amounts' magnitudes. Each is off by up to 2^-33.
Mask isTooSmall(Real largest, Real value, Int amounts) {
    precise Real enough = toReal(amounts) * 1.52587891e-5F;
    return largest > Real(0.0F) && max(largest, abs(value)) < enough;
}

Mask needsAnotherScale(Real largest, Real value, Int amounts) {
    Mask isSmall = isTooSmall(largest, value, amounts);
    return isSmall || largest > Real(LARGEST_AMOUNT);
}

// ---- Sums of ints, and picked neighbours

void addWhole(INOUT(Word) sum, Int amount, Mask seen, Int weight) {
    Word weighed = HAS(FEATURE_CROWDS) ? asWord(amount) * asWord(weight) : asWord(amount);
    sum = sum + choose(seen, weighed, Word(0U));
}

// Returns whether a neighbour is the best so far, and if so notes its rank. `bestId` is 1 more than an id, or 0 for none.
Mask outranks(INOUT(Word) bestKey, INOUT(Word) bestId, Mask isOffered, Real key, Int id) {
    Real best = fromBits(bestKey);
    Mask isLower = key < best;
    Mask isTied = key == best && asWord(id) < bestId;
    Mask wins = isOffered && (bestId == Word(0U) || isLower || isTied);
    bestKey = choose(wins, bitsOf(key), bestKey);
    bestId = choose(wins, asWord(id) + 1U, bestId);
    return wins;
}

// ---- Totals. One pass over the flock finds a total's largest amount, and a second adds up its two digits at that scale.

int channelOfTotal(int index) {
    return TOTAL_CHANNELS + 3 * index;
}

Int shiftOfTotal(int index) {
    return shiftFor(fromBits(totalWord(channelOfTotal(index), 0)));
}

Real realTotal(int index) {
    return unscaled(valueOfDigits(totalOf(channelOfTotal(index) + 1), totalOf(channelOfTotal(index) + 2)), shiftOfTotal(index));
}

// An int is split into digits too, so that the channels do not depend on how the flock is shared among threads.
void addWholeTerm(INOUT(Digits) digits, Int amount) {
    digits.high = digits.high + asWord(amount >> DIGIT_BITS);
    digits.low = digits.low + (asWord(amount) & DIGIT_MASK);
}

Int wholeTotal(int index) {
    return asInt((totalWord(channelOfTotal(index) + 1, 0) << DIGIT_BITS) + totalWord(channelOfTotal(index) + 2, 0));
}

// ---- Before rules version 3, an amount was clamped to 2^20, and truncated to a multiple of 2^-20.

#define FIXED_UNIT 1048576.0F
#define FIXED_LOW_BITS 30U

void addFixed(INOUT(Digits) digits, Real amount, Int weight) {
    precise Real held = within(amount, FIXED_UNIT) * toReal(weight);
    precise Real inHighUnits = held * (1.0F / 1024.0F);
    Int high = toInt(inHighUnits);
    precise Real rest = (held - toReal(high) * 1024.0F) * FIXED_UNIT;
    Int both = asInt(digits.low) + toInt(rest);
    digits.high = digits.high + asWord(high + (both >> FIXED_LOW_BITS));
    digits.low = asWord(both) & ((1U << FIXED_LOW_BITS) - 1U);
}

Real fixedValueOf(Digits digits) {
    // Both words must have the same sign, or rounding would lose a small negative sum.
    Word borrowed = asWord(oneIf(asInt(digits.high) < Int(0) && digits.low != Word(0U)));
    Int low = asInt(digits.low - (borrowed << FIXED_LOW_BITS));
    precise Real value = toReal(asInt(digits.high + borrowed)) * 1024.0F + toReal(low) * (1.0F / FIXED_UNIT);
    return value;
}
