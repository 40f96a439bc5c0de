// Whole-flock totals. Each boid's share is an integer, so a reduction in any order gives the same sum.

struct Shares {
    Int channel[TOTAL_CHANNELS];
};

Real totalOf(int channel) {
    Word low = totalWord(channel, 0);
    precise Real high = toReal(asInt(totalWord(channel, 1))) * 4294967296.0F + toReal(asInt(low >> 8U)) * 256.0F;
    precise Real total = high + toReal(asInt(low & 0xFFU));
    return total;
}

Vec totalsOf(int channel) {
    Vec totals = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) totals[axis] = totalOf(channel + axis);
    return totals;
}

// TALLY_UNIT across the box.
IVec coarsePlace(Position position) {
    precise Vec place = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) place[axis] = shareOfBox(position[axis]) * TALLY_UNIT;
    return toInt(place);
}

// Round wrapped edges this is the circular mean.
Position flockCenter() {
    Position middle = Position(0U);
    for (int axis = 0; axis < DIM; ++axis) {
        precise Real level = totalOf(TOTAL_PLACE + axis) * reciprocal(toReal(Int(constants.count))) * 128.0F;
        if (HAS(FEATURE_WRAP)) {
            level = turnsOf(totalOf(TOTAL_PLACE + axis), totalOf(TOTAL_PLACE_SINE + axis)) * 536870912.0F;
        }
        middle[axis] = coordinateAt(toInt(level));
    }
    return middle;
}

void addVector(INOUT(Shares) shares, int channel, IVec value) {
    for (int axis = 0; axis < DIM; ++axis) shares.channel[channel + axis] = shares.channel[channel + axis] + value[axis];
}

void addCount(INOUT(Shares) shares, int channel, Int value) {
    shares.channel[channel] = shares.channel[channel] + value;
}

// No share is above 2^23, so 64 boids' fit in an Int.
void tallyFlight(INOUT(Shares) shares, Boid boid) {
    Mask flying = boid.rest == Int(0);
    precise Real sharesPerSpeed = TALLY_UNIT * reciprocal(Real(constants.speedCeiling));
    addCount(shares, TOTAL_FLYING, oneIf(flying));
    addVector(shares, TOTAL_FLYING_PLACE, choose(flying, coarsePlace(boid.position), IVec(0)));
    addVector(shares, TOTAL_FLYING_VELOCITY, shareIf(flying, boid.velocity, sharesPerSpeed));
}

void tallySurvey(INOUT(Shares) shares, Boid boid, Int neighbors, Int crowd) {
    precise Real speed = lengthOf(boid.velocity) * TALLY_UNIT * reciprocal(Real(constants.speedCeiling));
    addVector(shares, TOTAL_HEADING, shareIf(Mask(true), unit(boid.velocity), Real(TALLY_UNIT)));
    addCount(shares, TOTAL_SPEED, nearestInt(speed));
    addCount(shares, TOTAL_PERCHED, oneIf(boid.rest > Int(0)));
    addCount(shares, TOTAL_CROWDED, oneIf(crowd > Int(constants.crowdLimit)));
    addCount(shares, TOTAL_NEIGHBORS, neighbors);
    if (!HAS(FEATURE_WRAP)) {
        addVector(shares, TOTAL_PLACE, coarsePlace(boid.position));
        return;
    }
    for (int axis = 0; axis < DIM; ++axis) {
        precise Real cosine = cosineOf(shareOfBox(boid.position[axis])) * TALLY_UNIT;
        precise Real sine = sineOf(shareOfBox(boid.position[axis])) * TALLY_UNIT;
        addCount(shares, TOTAL_PLACE + axis, toInt(cosine));
        addCount(shares, TOTAL_PLACE_SINE + axis, toInt(sine));
    }
}

// `middle` is flockCenter(), after the survey.
void tallySpin(INOUT(Shares) shares, Boid boid, Position middle) {
    Vec spin = crossOf(unit(offsetBetween(middle, boid.position)), unit(boid.velocity));
    addVector(shares, TOTAL_SPIN, shareIf(Mask(true), spin, Real(TALLY_UNIT)));
}
