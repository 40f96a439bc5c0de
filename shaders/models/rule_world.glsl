// What a user's rule reads of the world, and the sums that it adds to.

// Returns a boid's position in world units.
Vec placeOf(Boid boid) {
    precise Vec place = vecOf(constants.worldOrigin);
    for (int axis = 0; axis < DIM; ++axis)
        place[axis] = place[axis] + fractionOfBox(boid.position[axis]) * constants.worldSize[axis];
    return place;
}

// Returns the slope at a point in world units. The point wraps in a wrapped world, and is clamped in any other.
Vec slopeNear(Real x, Real y, Real z) {
    Position position = Position(0U);
    for (int axis = 0; axis < DIM; ++axis) {
        Real units = differenceOf(axis == 0 ? x : axis == 1 ? y : z, Real(constants.worldOrigin[axis]));
        Real boxes = productOf(units, Real(constants.boxesPerUnit[axis]));
        Real inside = min(max(boxes, Real(HAS(FEATURE_SOFT) ? -1.0F : 0.0F)), Real(HAS(FEATURE_SOFT) ? 2.0F : 1.0F));
        Real fraction = HAS(FEATURE_WRAP) ? differenceOf(boxes, floorOf(boxes)) : inside;
        position[axis] = coordinateAt(toInt(productOf(fraction, Real(TWO_TO_THE_29))));
    }
    return slopeAt(position);
}

// An amount is clamped to this, and truncated to a multiple of its inverse, so sums are exact in any order.
#define LARGEST_AMOUNT 1048576.0F
#define FRACTION_BITS 20U
#define WIDE_LOW_BITS 30U
#define WIDE_HIGH_UNIT 1024.0F

// A plain sum keeps integer and fractional parts apart, and holds 2,046 amounts. A wide sum is one 62-bit number.
struct RuleSum {
    Int high;
    Int low;
};

RuleSum noRuleSum() {
    RuleSum sum;
    sum.high = Int(0);
    sum.low = Int(0);
    return sum;
}

void addPlainly(INOUT(RuleSum) plain, Real amount, Mask seen) {
    Real held = within(amount, LARGEST_AMOUNT);
    Int whole = toInt(held);
    precise Real fraction = (held - toReal(whole)) * LARGEST_AMOUNT;
    plain.high = plain.high + choose(seen, whole, Int(0));
    plain.low = plain.low + choose(seen, toInt(fraction), Int(0));
}

void addToWide(INOUT(RuleSum) wide, Int high, Int low) {
    Int both = wide.low + low;
    wide.high = asInt(asWord(wide.high) + asWord(high + (both >> WIDE_LOW_BITS)));
    wide.low = asInt(asWord(both) & ((1U << WIDE_LOW_BITS) - 1U));
}

void addToWide(INOUT(RuleSum) wide, RuleSum plain) {
    Int wholes = plain.high + (plain.low >> FRACTION_BITS);
    Word low = asWord(wholes) << FRACTION_BITS | (asWord(plain.low) & ((1U << FRACTION_BITS) - 1U));
    addToWide(wide, wholes >> (WIDE_LOW_BITS - FRACTION_BITS), asInt(low & ((1U << WIDE_LOW_BITS) - 1U)));
}

// The weight is a power of two.
void addWeighed(INOUT(RuleSum) wide, Real amount, Mask seen, Int weight) {
    precise Real held = choose(seen, within(amount, LARGEST_AMOUNT), Real(0.0F)) * toReal(weight);
    precise Real inHighUnits = held * (1.0F / WIDE_HIGH_UNIT);
    Int high = toInt(inHighUnits);
    precise Real rest = (held - toReal(high) * WIDE_HIGH_UNIT) * LARGEST_AMOUNT;
    addToWide(wide, high, toInt(rest));
}

Real valueOf(RuleSum wide) {
    // Both words must have the same sign, or rounding would lose a small negative sum.
    Int borrowed = oneIf(wide.high < Int(0) && wide.low > Int(0));
    Int low = wide.low - asInt(asWord(borrowed) << WIDE_LOW_BITS);
    precise Real value = toReal(wide.high + borrowed) * WIDE_HIGH_UNIT + toReal(low) * (1.0F / LARGEST_AMOUNT);
    return value;
}

Ranges rangesOfRule(Boid boid) {
    return rangesOf(boid, Real(0.0F), fromBits(uniformWord(speciesOf(boid.tag), RULE_REACH)));
}

Mask isInReach(IN(Pair) pair, IN(Ranges) ranges) {
    return isFlockmate(pair, ranges) && pair.squaredDistance < ranges.farSquared;
}
