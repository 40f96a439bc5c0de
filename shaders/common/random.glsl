// Randomness is a hash of the seed, the step, a boid's id and a purpose, so order cannot matter.

// The constants are those of Chris Wellons's lowbias32.
Word scramble(Word bits) {
    bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15U)) * 0x846CA68BU;
    return bits ^ (bits >> 16U);
}

Word randomBits(Word id, uint purpose) {
    return scramble(scramble(id + constants.randomKeyLow) ^ (constants.randomKeyHigh + purpose * 0x9E3779B9U));
}

// Returns a number strictly between 0 and 1, from a distribution that is symmetric about a half.
Real fractionOfBits(Word bits) {
    precise Real fraction = toReal(asInt((bits >> 8U) | 1U)) * TWO_TO_THE_MINUS_24;
    return fraction;
}

Real randomFraction(Word id, uint purpose) {
    return fractionOfBits(randomBits(id, purpose));
}

Real randomSigned(Word id, uint purpose) {
    precise Real value = randomFraction(id, purpose) * 2.0F - 1.0F;
    return value;
}

// Returns a number from -1 to 1 that stays the same for a boid at every step.
Real lifelongSigned(Word id) {
    precise Real value = fractionOfBits(scramble(scramble(id) ^ constants.seedKey)) * 2.0F - 1.0F;
    return value;
}

// Returns a uniformly random direction within `halfAngle` turns of the unit vector `middle`.
Vec randomInCone(Word id, uint purpose, Vec middle, Real halfAngle) {
    Vec side = across(middle);
    if (DIM == 2) {
        precise Real angle = halfAngle * randomSigned(id, purpose);
        precise Vec turned = middle * cosineOf(angle) + side * sineOf(angle);
        return turned;
    }
    // The drop 1 - cos is uniform over a cap. Working with it keeps narrow cones accurate.
    precise Real quarter = halfAngle * 0.5F;
    precise Real drop = 2.0F * sineOf(quarter) * sineOf(quarter) * randomFraction(id, purpose);
    precise Real sineSquared = max(drop * (2.0F - drop), Real(0.0F));
    Real around = randomFraction(id, purpose + 1U);
    precise Vec outward = side * cosineOf(around) + crossOf(middle, side) * sineOf(around);
    precise Vec turned = middle * (1.0F - drop) + outward * squareRoot(sineSquared);
    return turned;
}

Vec randomDirection(Word id, uint purpose) {
    return randomInCone(id, purpose, along(0), Real(0.5F));
}

// Returns a vector of independent standard normal components, by the Box-Muller transform.
Vec randomGaussian(Word id, uint purpose) {
    precise Vec result = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) {
        uint first = purpose + 2U * uint(axis);
        precise Real squared = max(-2.0F * logarithm(randomFraction(id, first)), Real(0.0F));
        result[axis] = squareRoot(squared) * sineOf(randomFraction(id, first + 1U));
    }
    return result;
}
