// The shared code that runs after a model's respond(): swerving, wind, a shape, the move, perching and soft edges.

Vec windAt(Position position) {
    precise Vec wind = vecOf(constants.windVelocity);
    if (!HAS(FEATURE_CURL)) return wind;
    for (int wave = 0; wave < constants.windWaves; ++wave) {
        Word phase = Word(constants.windPhases[wave][3]);
        for (int axis = 0; axis < DIM; ++axis) phase = phase + position[axis] * constants.windPhases[wave][axis];
        precise Real turns = toReal(asInt(phase)) * TWO_TO_THE_MINUS_32;
        wind = wind + vecOf(constants.windAmplitudes[wave]) * sineOf(turns);
    }
    return wind;
}

// Returns an upward turn when the ground is near or the path ahead runs into it.
Vec pullUp(Position position, Vec heading) {
    Real reach = tuned(avoid_distance);
    precise Vec ahead = heading * reach;
    precise Vec level = ahead - along(1) * ahead[1];
    Move onward;
    moveBy(position, level, onward);
    Int ground = max(groundAt(position), groundAt(onward.position));
    precise Real above = toReal(levelOf(position[1]) - ground) * TWO_TO_THE_MINUS_29 * reciprocal(Real(constants.boxesPerUnit[1]));
    // The boid starts to climb when the point ahead is less than a quarter of the reach above the ground.
    precise Real urgency = 0.25F - (above + ahead[1]) * reciprocal(reach);
    precise Vec lift = along(1) * (choose(reach > Real(0.0F), min(max(urgency, Real(0.0F)), Real(1.0F)), Real(0.0F)) * tuned(avoid_turn));
    return lift;
}

Vec pointerUrge(Position position) {
    Vec offset = offsetToTarget(position, constants.pointerAnchor, constants.pointerBeyond);
    precise Real nearness = 1.0F - lengthOf(offset) * reciprocal(tuned(pointer_radius));
    precise Vec turn = unit(offset) * (max(nearness, Real(0.0F)) * tuned(pointer_weight));
    return turn;
}

// Turns the velocity away from obstacles and the ground, and with the pointer. Speed is kept, which suits every model.
Vec swerved(Boid boid, FieldCell here) {
    bool avoidsGround = HAS(FEATURE_GROUND) && !HAS(FEATURE_PERCH);
    bool followsPointer = HAS(FEATURE_POINTER) && !HAS(FEATURE_FLIGHT);
    if (!avoidsGround && !HAS(FEATURE_OBSTACLES) && !followsPointer) return boid.velocity;
    Vec heading = unit(boid.velocity);
    precise Vec swerve = Vec(0.0F);
    if (avoidsGround) swerve = swerve + pullUp(boid.position, heading);
    if (HAS(FEATURE_OBSTACLES)) swerve = swerve + dodgeObstacles(boid, here, heading);
    if (followsPointer) swerve = swerve + pointerUrge(boid.position);
    if (!mayMatter(!isZero(swerve))) return boid.velocity;
    precise Vec aim = heading + swerve;
    precise Vec turned = unit(aim) * lengthOf(boid.velocity);
    return choose(isZero(swerve) || isZero(aim), boid.velocity, turned);
}

Boid perch(Boid boid, Mask wasResting, Mask landed) {
    Real rate = tuned(world_rate);
    precise Real steps = (constants.perchSeconds + constants.perchVariation * randomFraction(idOf(boid.tag), DRAW_REST)) * rate;
    precise Vec takeoff = along(1) * (constants.takeoffSpeed * reciprocal(rate));
    boid.rest = choose(wasResting, boid.rest - 1, choose(landed, max(nearestInt(steps), Int(1)), Int(0)));
    boid.velocity = choose(wasResting || landed, choose(boid.rest == Int(0), takeoff, Vec(0.0F)), boid.velocity);
    return boid;
}

// Moves a boid that has already responded. `before` is the velocity that it had before it responded.
Boid moved(Boid boid, Vec before) {
    if (HAS(FEATURE_MOVING_OBSTACLES)) sweepByMovingWalls(boid);
    FieldCell here;
    here.clearance = Real(0.0F);
    here.detail = Word(0U);
    if (HAS(FEATURE_OBSTACLES)) here = obstacleAt(boid.position);
    boid.velocity = swerved(boid, here);

    precise Vec distance = HAS(FEATURE_OLD_VELOCITY) ? before : boid.velocity;
    Vec wind = Vec(0.0F);
    if (HAS(FEATURE_WIND)) {
        wind = windAt(boid.position);
        distance = distance + wind;
    }
    if (HAS(FEATURE_SHAPE)) distance = moveInShape(boid, before, wind);
    Mask resting = boid.rest > Int(0);
    if (HAS(FEATURE_PERCH)) distance = choose(resting, Vec(0.0F), distance);

    Mask landed = Mask(false);
    if (HAS(FEATURE_OBSTACLES)) {
        landed = moveAmongObstacles(boid, here, distance);
    } else {
        Move move;
        moveBy(boid.position, distance, move);
        boid.position = move.position;
        boid.velocity = pointInward(boid.velocity, move.inward);
        landed = move.landed;
    }
    if (HAS(FEATURE_SOFT)) {
        precise Vec pushed = boid.velocity + softEdgePush(boid.position);
        boid.velocity = pushed;
    }
    if (HAS(FEATURE_PERCH)) {
        boid = perch(boid, resting, landed);
    } else {
        boid.rest = Int(0);
    }
    for (int axis = 0; axis < DIM; ++axis) {
        boid.velocity[axis] = choose(abs(boid.velocity[axis]) < Real(SMALLEST_SPEED), Real(0.0F), boid.velocity[axis]);
    }
    return boid;
}
