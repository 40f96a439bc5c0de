// A falcon's attack: it climbs above a target, and dives on it by proportional navigation. The target is the
// quarry that the host has picked, or the pointer while that attracts.

#define NAVIGATION_GAIN 3.0F
// In 1/s: how quickly a hunter takes up the velocity that it wants.
#define HUNTER_EAGERNESS 1.5F
// The sine of its steepest climb.
#define STEEPEST_CLIMB 0.6F
// Each hunter has a moment of its own in a round to begin its stoop, as a fraction of the round.
#define STOOP_MOMENT 0.6F
#define STOOP_MOMENT_SPREAD 0.05F
#define STOOP_WINDOW 0.1F

struct Target {
    Vec offset;
    Vec velocity;  // in metres a second
    Mask exists;
};

bool pointerCalls() {
    return HAS(FEATURE_POINTER) && anyLane(tuned(pointer_weight) > Real(0.0F));
}

Target targetOf(Boid boid, IN(Foes) foes) {
    Target target;
    if (pointerCalls()) {
        target.offset = offsetToTarget(boid.position, constants.pointerAnchor, constants.pointerBeyond);
        target.velocity = Vec(0.0F);
        target.exists = foes.chases != Word(0U);
        return target;
    }
    Position place = Position(0U);
    for (int axis = 0; axis < DIM; ++axis) {
        precise Real level = totalOf(TOTAL_FLYING_PLACE + axis) * (TWO_TO_THE_29 * PER_TALLY_UNIT);
        place[axis] = coordinateAt(toInt(level));
    }
    precise Vec perStep = totalsOf(TOTAL_FLYING_VELOCITY) * Real(constants.speedCeiling * PER_TALLY_UNIT);
    target.offset = offsetBetween(boid.position, place);
    target.velocity = metresPerSecond(perStep);
    target.exists = totalOf(TOTAL_FLYING) > Real(0.0F) && (foes.chases & constants.quarryTag) != Word(0U);
    return target;
}

// `height` is how far it likes to be above its target.
Mask stoopsNow(Boid boid, IN(Target) target, Mask wasStooping, Real height) {
    precise Vec relative = target.velocity - metresPerSecond(boid.velocity);
    precise Real near = 0.5F * height;
    Mask isNear = lengthOf(target.offset) < near;
    Mask hasPassed = isNear && dotOf(target.offset, relative) > Real(0.0F);
    if (pointerCalls()) return target.exists && ((wasStooping && !hasPassed) || lengthOf(target.offset) > height);

    precise Real moment = STOOP_MOMENT + STOOP_MOMENT_SPREAD * lifelongSigned(idOf(boid.tag));
    precise Real since = constants.huntPhase - moment;
    Mask begins = since < Real(STOOP_WINDOW) && !isNear;
    return target.exists && since >= Real(0.0F) && ((wasStooping && !hasPassed) || begins);
}

// Toward a point above the target and behind it.
Vec climbing(Boid boid, IN(Target) target, Real height, Real speed) {
    precise Vec perch = target.offset + (along(1) - unit(target.velocity) * 0.5F) * height;
    precise Vec way = unit(perch);
    way[1] = min(way[1], Real(STEEPEST_CLIMB));
    precise Vec steering = (way * speed + target.velocity * 0.5F - metresPerSecond(boid.velocity)) * HUNTER_EAGERNESS;
    return steering;
}

// It turns as fast as its line of sight does, times the gain; and toward that line while it still faces away.
Vec stooping(Boid boid, IN(Target) target, Real speed) {
    Vec velocity = metresPerSecond(boid.velocity);
    precise Vec relative = target.velocity - velocity;
    precise Vec swing = crossOf(target.offset, relative) * reciprocal(max(dotOf(target.offset, target.offset), Real(1.0F)));
    precise Vec wanted = unit(target.offset) * speed + target.velocity * 0.5F;
    precise Vec steering = crossOf(swing, velocity) * NAVIGATION_GAIN + (wanted - velocity) * HUNTER_EAGERNESS;
    return steering;
}
