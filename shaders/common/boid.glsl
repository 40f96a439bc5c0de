// A boid, and where it is.

// GLSL has no empty arrays. A word that is not used costs nothing.
#define STATE_ROOM (STATE_WORDS > 0 ? STATE_WORDS : 1)

struct Boid {
    Position position;
    Vec velocity;  // world units a step
    Word tag;                // its index and its species
    Int rest;                // steps left on its perch
    Word state[STATE_ROOM];  // the model's own; zeros in a new boid
};

// A boid keeps its id for life, while its index can change when another is removed.
Word idOf(Word tag) {
    Word index = tag & INDEX_MASK;
    return HAS(FEATURE_IDS) ? fetchId(asInt(index)) : index;
}

// The position of the species bit, read off a float's exponent.
Int speciesOf(Word tag) {
    return asInt(bitsOf(toReal(asInt(tag >> INDEX_BITS))) >> 23U) - 127;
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
Real fractionOfBox(Word coordinate) {
    precise Real fraction = toReal(levelOf(coordinate)) * TWO_TO_THE_MINUS_29;
    return fraction;
}

// The direction of `wanted`, or else of the boid's own motion, or else any.
Vec headingOr(Vec wanted, Boid boid) {
    Vec own = choose(isZero(boid.velocity), randomDirection(idOf(boid.tag), DRAW_DIRECTION), boid.velocity);
    return unit(choose(isZero(wanted), own, wanted));
}

// The unit vector `heading`, turned by adding `urge`. It is left as it is if they cancel.
Vec swayed(Vec heading, Vec urge) {
    if (!HAS(FEATURE_FOOD) && !HAS(FEATURE_SPECIES)) return heading;
    precise Vec sum = heading + urge;
    return choose(isZero(urge) || dotOf(sum, sum) < Real(CANCELLED_SQUARE), heading, unit(sum));
}

// `speed`, made this boid's own by up to the fraction `variation` either way.
Real ownSpeed(Boid boid, Real speed, Real variation) {
    if (!HAS(FEATURE_VARIATION)) return speed;
    precise Real own = speed * (1.0F + variation * lifelongSigned(idOf(boid.tag)));
    return own;
}

Vec offsetToFood(Boid boid) {
    return offsetToTarget(boid.position, constants.foodAnchor, constants.foodBeyond);
}
