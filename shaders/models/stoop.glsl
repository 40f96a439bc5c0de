// A falcon's attack: it climbs above a target, and dives on it by proportional navigation. The target is the
// quarry that src/models/starling.cpp has picked, or the pointer while that attracts.

// The fraction of the current quarry's round that has passed, from 0 to 1.
#define HUNT_PHASE constants.modelValues[1]

#define NAVIGATION_GAIN 3.0F
// How quickly a hunter reaches the velocity that it wants, in 1/s.
#define HUNTER_EAGERNESS 1.5F
// The maximum rise per unit of horizontal distance.
#define STEEPEST_CLIMB 0.8F
// Each hunter begins its stoop at a slightly different moment. These are fractions of a round.
#define STOOP_MOMENT 0.6F
#define STOOP_MOMENT_SPREAD 0.05F
#define STOOP_WINDOW 0.1F

struct Target {
    Vec offset;
    Vec velocity;  // in metres per second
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
    target.exists = totalOf(TOTAL_FLYING) > Real(0.0F) && (foes.chases & constants.talliedTag) != Word(0U);
    return target;
}

// Returns whether a hunter dives in this step. `height` is its preferred height above the target.
Mask stoopsNow(Boid boid, IN(Target) target, Mask wasStooping, Real height) {
    precise Vec relative = target.velocity - metresPerSecond(boid.velocity);
    precise Real near = 0.5F * height;
    Mask isNear = lengthOf(target.offset) < near;
    Mask hasPassed = isNear && dotOf(target.offset, relative) > Real(0.0F);
    if (pointerCalls()) return target.exists && ((wasStooping && !hasPassed) || lengthOf(target.offset) > height);

    precise Real moment = STOOP_MOMENT + STOOP_MOMENT_SPREAD * lifelongSigned(idOf(boid.tag));
    precise Real since = HUNT_PHASE - moment;
    Mask begins = since < Real(STOOP_WINDOW) && !isNear;
    return target.exists && since >= Real(0.0F) && ((wasStooping && !hasPassed) || begins);
}

// Returns the acceleration that turns a hunter toward the unit vector `way` and holds its speed, even on a slope.
Vec steeringAlong(Boid boid, Vec way, Real speed) {
    Vec forward = unit(boid.velocity);
    precise Vec change = way - forward;
    precise Vec aside = unit(way - forward * dotOf(way, forward)) * (lengthOf(change) * speed * HUNTER_EAGERNESS);
    precise Real ahead = (speed - lengthOf(metresPerSecond(boid.velocity))) * HUNTER_EAGERNESS + GRAVITY * forward[1];
    precise Vec steering = aside + forward * ahead;
    return steering;
}

// A hunter flies straight on until it is halfway up, which takes it clear of the flock, and then circles the target.
Vec climbing(Boid boid, IN(Target) target, Real height, Real speed) {
    precise Real shortfall = (target.offset[1] + height) * reciprocal(height);
    Vec level = choose(shortfall > Real(0.5F), boid.velocity, target.offset);
    level[1] = Real(0.0F);
    precise Real steepness = 3.0F * shortfall;
    precise Vec way = unit(level) + along(1) * clampedTo(steepness, Real(STEEPEST_CLIMB));
    return steeringAlong(boid, unit(way), speed);
}

// A diving hunter turns as fast as its line of sight does, times the gain. While it still faces away from the target,
// it turns toward that line, and holds back its speed so as to turn tightly.
Vec stooping(Boid boid, IN(Target) target, Real cruise, Real speed) {
    Vec velocity = metresPerSecond(boid.velocity);
    precise Vec relative = target.velocity - velocity;
    precise Vec swing = crossOf(target.offset, relative) * reciprocal(max(dotOf(target.offset, target.offset), Real(1.0F)));
    precise Vec lead = unit(target.offset) * speed + target.velocity;
    precise Real pace = cruise + (speed - cruise) * dotOf(unit(lead), unit(velocity));
    precise Vec steering = crossOf(swing, velocity) * NAVIGATION_GAIN + steeringAlong(boid, unit(lead), max(pace, cruise));
    return steering;
}
