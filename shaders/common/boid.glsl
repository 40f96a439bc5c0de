// The Boid struct, and helpers for its identity, position and heading.

// GLSL has no empty arrays, so there is always at least one state word. An unused word costs nothing.
#define STATE_ROOM (STATE_WORDS > 0 ? STATE_WORDS : 1)

struct Boid {
    Position position;
    Vec velocity;  // world units per step
    Word tag;                // its index and its species
    Int rest;                // steps left on its perch
    Word state[STATE_ROOM];  // defined by the model; zero in a new boid
};

// A boid keeps its id for life, while its index can change when another is removed.
Word idOf(Word tag) {
    Word index = tag & INDEX_MASK;
    return HAS(FEATURE_IDS) ? fetchId(asInt(index)) : index;
}

// Returns the position of the tag's species bit, which it reads from a float's exponent.
Int speciesOf(Word tag) {
    return asInt(bitsOf(toReal(asInt(tag >> INDEX_BITS))) >> 23U) - 127;
}

// Returns the shortest offset, which may cross a wrapped edge.
Vec offsetBetween(Position from, Position to) {
    precise Vec offset = toReal(asInt(to - from)) * vecOf(constants.unitsPerQuantum);
    return offset;
}

// Returns the straight offset to a target, which never crosses a wrapped edge.
Vec offsetToTarget(Position from, uvec4 anchor, vec4 beyond) {
    precise Vec offset = vecOf(beyond);
    for (int axis = 0; axis < DIM; ++axis) {
        Word target = Word(anchor[axis]);
        // Across a wrapped world the difference needs 33 bits, so both coordinates drop their lowest bit.
        Int quanta = HAS(FEATURE_WRAP) ? asInt((target >> 1U) - (from[axis] >> 1U)) : asInt(target - from[axis]);
        Real quantaEach = Real(HAS(FEATURE_WRAP) ? 2.0F : 1.0F);
        offset[axis] = offset[axis] + toReal(quanta) * quantaEach * constants.unitsPerQuantum[axis];
    }
    return offset;
}

// Converts a coordinate to a level, which runs from 0 to WALLED_BOX across the box for every kind of edge.
Int levelOf(Word coordinate) {
    return asInt(HAS(FEATURE_WRAP) ? coordinate >> 3U : coordinate);
}

Word coordinateAt(Int level) {
    return HAS(FEATURE_WRAP) ? asWord(level) << 3U : asWord(level);
}

// Returns 0 at the low face of the box and 1 at the high face.
Real fractionOfBox(Word coordinate) {
    precise Real fraction = toReal(levelOf(coordinate)) * TWO_TO_THE_MINUS_29;
    return fraction;
}

// Returns the direction of `wanted`. If that is zero it uses the boid's velocity, and failing that a random direction.
Vec headingOr(Vec wanted, Boid boid) {
    Vec own = choose(isZero(boid.velocity), randomDirection(idOf(boid.tag), DRAW_DIRECTION), boid.velocity);
    return unit(choose(isZero(wanted), own, wanted));
}

// Turns the unit vector `heading` by adding `urge` to it. The heading is unchanged if the two cancel.
Vec swayed(Vec heading, Vec urge) {
    if (!HAS(FEATURE_FOOD) && !HAS(FEATURE_SPECIES)) return heading;
    precise Vec sum = heading + urge;
    return choose(isZero(urge) || dotOf(sum, sum) < Real(CANCELLED_SQUARE), heading, unit(sum));
}

// Varies `speed` by up to the fraction `variation` either way. A boid keeps the same factor for life.
Real ownSpeed(Boid boid, Real speed, Real variation) {
    if (!HAS(FEATURE_VARIATION)) return speed;
    precise Real own = speed * (1.0F + variation * lifelongSigned(idOf(boid.tag)));
    return own;
}

Vec offsetToFood(Boid boid) {
    return offsetToTarget(boid.position, constants.foodAnchor, constants.foodBeyond);
}
