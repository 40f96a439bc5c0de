// A boid, and what passes between a model's functions. Each model defines:
//   Senses sensesOf(Boid)           what it needs to judge a neighbour
//   void gather(Sums, Senses, Pair) one neighbour into integer sums, so that order cannot matter
//   Forces forcesOn(Boid, Sums)     each rule's contribution
//   Vec respond(Boid, Forces)       the new velocity

struct Boid {
    Position position;
    Vec velocity;  // world units a step
    Word tag;
    Int rest;  // steps left on its perch
};

struct Pair {
    Vec offset;
    Real squaredDistance;
    Vec velocity;
    Word tag;
    Mask counts;  // false for the boid itself
};

struct Senses {
    // Copies of constants: llvmpipe would load them again for every pair.
    Vec unitsPerQuantum;
    Real sharesPerSpeed;

    Real nearSquared;
    Real middleSquared;
    Real farSquared;
    Real sharesPerUnit;
    Real nearGain;
    Real farGain;
    Real nearFade;  // the share of a push that is lost for each squared unit of distance
    Vec heading;
    Real cone;
    Word flocks;  // these three are sets of species bits
    Word flees;
    Word chases;
};

struct Sums {
    IVec away;
    IVec heading;
    IVec center;
    IVec threats;
    IVec prey;
    Int seen;
    Int close;
    Int oriented;
    Int coincident;  // neighbours at the very same point, which gatherCoincident() must then visit
};

struct Forces {
    Vec separation;
    Vec alignment;
    Vec cohesion;
    Vec food;
    Vec terrain;
    Vec species;
};

Senses noSenses() {
    Senses senses;
    senses.unitsPerQuantum = vecOf(constants.unitsPerQuantum);
    senses.sharesPerSpeed = Real(constants.sharesPerSpeed);
    senses.nearSquared = senses.middleSquared = senses.farSquared = Real(0.0F);
    senses.sharesPerUnit = senses.nearGain = senses.farGain = senses.nearFade = senses.cone = Real(0.0F);
    senses.heading = Vec(0.0F);
    senses.flocks = senses.flees = senses.chases = Word(0U);
    return senses;
}

Sums noSums() {
    Sums sums;
    sums.away = sums.heading = sums.center = sums.threats = sums.prey = IVec(0);
    sums.seen = sums.close = sums.oriented = sums.coincident = Int(0);
    return sums;
}

Forces noForces() {
    Forces forces;
    forces.separation = forces.alignment = forces.cohesion = Vec(0.0F);
    forces.food = forces.terrain = forces.species = Vec(0.0F);
    return forces;
}

Vec sumOf(Forces forces) {
    precise Vec sum = forces.separation + forces.alignment + forces.cohesion;
    if (HAS(FEATURE_FOOD)) sum = sum + forces.food;
    if (HAS(FEATURE_SLOPE)) sum = sum + forces.terrain;
    if (HAS(FEATURE_SPECIES)) sum = sum + forces.species;
    return sum;
}

Word idOf(Word tag) {
    return tag & ID_MASK;
}

// The position of the species bit, read off a float's exponent.
Int speciesOf(Word tag) {
    return asInt(bitsOf(toReal(asInt(tag >> ID_BITS))) >> 23U) - 127;
}

// The shortest way, round wrapped edges.
Vec offsetBetween(Position from, Position to) {
    precise Vec offset = toReal(asInt(to - from)) * vecOf(constants.unitsPerQuantum);
    return offset;
}

// The straight line to a target, never round the edges.
Vec offsetToTarget(Position from, uvec4 anchor, vec4 beyond) {
    precise Vec offset = vecOf(beyond);
    for (int axis = 0; axis < DIM; ++axis) {
        Word target = Word(anchor[axis]);
        // Across a wrapped world the difference needs 33 bits, so both ends give up their last one.
        Int quanta = HAS(FEATURE_WRAP) ? asInt((target >> 1U) - (from[axis] >> 1U)) : asInt(target - from[axis]);
        Real quantaEach = Real(HAS(FEATURE_WRAP) ? 2.0F : 1.0F);
        offset[axis] = offset[axis] + toReal(quanta) * quantaEach * constants.unitsPerQuantum[axis];
    }
    return offset;
}

// A coordinate on the scale where the box runs from 0 to WALLED_BOX, whatever the edges.
Int levelOf(Word coordinate) {
    return asInt(HAS(FEATURE_WRAP) ? coordinate >> 3U : coordinate);
}

Word coordinateAt(Int level) {
    return HAS(FEATURE_WRAP) ? asWord(level) << 3U : asWord(level);
}

// 0 at the low face of the box and 1 at the high one.
Real shareOfBox(Word coordinate) {
    precise Real share = toReal(levelOf(coordinate)) * 1.86264515e-9F;
    return share;
}

Pair pairOf(Senses senses, Position from, Position to, Vec velocity, Word tag, Mask counts) {
    precise Vec offset = toReal(asInt(to - from)) * senses.unitsPerQuantum;
    Pair pair;
    pair.offset = offset;
    pair.squaredDistance = dotOf(pair.offset, pair.offset);
    pair.velocity = velocity;
    pair.tag = tag;
    pair.counts = counts;
    return pair;
}

// A hair under the square, so that a pair exactly `radius` apart is outside however it was rounded.
Real squaredReach(Real radius) {
    precise Real squared = radius * radius * 0.999996F;
    return squared;
}

// The signed square of the cosine of half the field of view, or less than -1 to see all round.
Real coneOf(Real degrees, Vec heading) {
    precise Real turns = degrees * 1.38888889e-3F;
    precise Real cone = cosineOf(turns) * abs(cosineOf(turns)) - 1e-6F;
    return choose(degrees >= Real(360.0F) || isZero(heading), Real(-2.0F), cone);
}

Mask isInView(Senses senses, Pair pair) {
    Real ahead = dotOf(pair.offset, senses.heading);
    precise Real signedSquare = ahead * abs(ahead);
    precise Real edge = senses.cone * pair.squaredDistance;
    return signedSquare >= edge;
}

// `u * scale` as integers where `wanted`. It rounds toward zero, so no direction is favoured.
IVec shareIf(Mask wanted, Vec u, Real scale) {
    precise Vec scaled = u * choose(wanted, scale, Real(0.0F));
    return toInt(scaled);
}

Int oneIf(Mask wanted) {
    return choose(wanted, Int(1), Int(0));
}

// The direction of `wanted`, or else of the boid's own motion, or else any.
Vec headingOr(Vec wanted, Boid boid) {
    Vec own = choose(isZero(boid.velocity), randomDirection(idOf(boid.tag), DRAW_DIRECTION), boid.velocity);
    return unit(choose(isZero(wanted), own, wanted));
}
