// Whole-flock totals. Each boid's term is an integer, so a reduction in any order gives the same sum.

struct Terms {
    Int channel[TOTAL_CHANNELS];
};

Real totalOf(int channel) {
    Word low = totalWord(channel, 0);
    precise Real high = toReal(asInt(totalWord(channel, 1))) * TWO_TO_THE_32 + toReal(asInt(low >> 8U)) * 256.0F;
    precise Real total = high + toReal(asInt(low & 0xFFU));
    return total;
}

Vec totalsOf(int channel) {
    Vec totals = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) totals[axis] = totalOf(channel + axis);
    return totals;
}

// Returns a position on a scale that runs from 0 to TALLY_UNIT across the box.
IVec coarsePlace(Position position) {
    precise Vec place = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) place[axis] = fractionOfBox(position[axis]) * TALLY_UNIT;
    return toInt(place);
}

// Returns the mean position, which in a wrapped world is the circular mean.
Position flockCenter(int count) {
    Position middle = Position(0U);
    for (int axis = 0; axis < DIM; ++axis) {
        precise Real level = totalOf(TOTAL_PLACE + axis) * reciprocal(toReal(Int(count))) * (TWO_TO_THE_29 * PER_TALLY_UNIT);
        if (HAS(FEATURE_WRAP)) {
            level = turnsOf(totalOf(TOTAL_PLACE + axis), totalOf(TOTAL_PLACE_SINE + axis)) * TWO_TO_THE_29;
        }
        middle[axis] = coordinateAt(toInt(level));
    }
    return middle;
}

void addVector(INOUT(Terms) terms, int channel, IVec value) {
    for (int axis = 0; axis < DIM; ++axis) terms.channel[channel + axis] = terms.channel[channel + axis] + value[axis];
}

void addCount(INOUT(Terms) terms, int channel, Int value) {
    terms.channel[channel] = terms.channel[channel] + value;
}

// No term exceeds 2^23, so the terms of 64 boids fit in an Int.
void tallyFlight(INOUT(Terms) terms, Boid boid) {
    Mask flying = constants.talliedTag != 0U ? boid.tag == Word(constants.talliedTag) : boid.rest == Int(0);
    precise Real termPerSpeed = TALLY_UNIT * reciprocal(Real(constants.speedCeiling));
    addCount(terms, TOTAL_FLYING, oneIf(flying));
    addVector(terms, TOTAL_FLYING_PLACE, choose(flying, coarsePlace(boid.position), IVec(0)));
    addVector(terms, TOTAL_FLYING_VELOCITY, termIf(flying, boid.velocity, termPerSpeed));
}

// `neighbors` is from neighborsWord().
void tallySurvey(INOUT(Terms) terms, Boid boid, Int neighbors) {
    Mask sampled = neighbors > Int(NEIGHBORS_SAMPLED - 1);
    precise Real speed = lengthOf(boid.velocity) * TALLY_UNIT * reciprocal(Real(constants.speedCeiling));
    addVector(terms, TOTAL_HEADING, termIf(Mask(true), unit(boid.velocity), Real(TALLY_UNIT)));
    precise Real fineSpeed = (speed - toReal(nearestInt(speed))) * TALLY_UNIT;
    addCount(terms, TOTAL_SPEED, nearestInt(speed));
    addCount(terms, TOTAL_FINE_SPEED, toInt(fineSpeed));
    for (int species = 0; species < TOTAL_CHANNELS - TOTAL_OF_SPECIES; ++species) {
        addCount(terms, TOTAL_OF_SPECIES + species, oneIf(speciesOf(boid.tag) == Int(species)));
    }
    addCount(terms, TOTAL_PERCHED, oneIf(boid.rest > Int(0)));
    addCount(terms, TOTAL_CROWDED, oneIf(sampled));
    addCount(terms, TOTAL_NEIGHBORS, neighbors - oneIf(sampled) * NEIGHBORS_SAMPLED);
    if (!HAS(FEATURE_WRAP)) {
        addVector(terms, TOTAL_PLACE, coarsePlace(boid.position));
        return;
    }
    for (int axis = 0; axis < DIM; ++axis) {
        precise Real cosine = cosineOf(fractionOfBox(boid.position[axis])) * TALLY_UNIT;
        precise Real sine = sineOf(fractionOfBox(boid.position[axis])) * TALLY_UNIT;
        addCount(terms, TOTAL_PLACE + axis, toInt(cosine));
        addCount(terms, TOTAL_PLACE_SINE + axis, toInt(sine));
    }
}

// `middle` is flockCenter(), so the survey pass must have run first.
void tallySpin(INOUT(Terms) terms, Boid boid, Position middle) {
    Vec spin = crossOf(unit(offsetBetween(middle, boid.position)), unit(boid.velocity));
    addVector(terms, TOTAL_SPIN, termIf(Mask(true), spin, Real(TALLY_UNIT)));
}
