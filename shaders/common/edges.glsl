// A single straight move, which wraps around or bounces off the world's edges, and stops at the ground.

struct Move {
    Position position;
    Vec inward;  // on each axis, the sign that the velocity must take, or 0
    Mask landed;
};

// Converts a distance to levels. It is clamped to the world's size, so one reflection brings a boid back inside.
Int levelsIn(Real distance, int axis) {
    precise Real boxes = distance * constants.boxesPerUnit[axis];
    precise Real levels = min(max(boxes, Real(-1.0F)), Real(1.0F)) * TWO_TO_THE_29;
    return nearestInt(levels);
}

// The result is an out parameter to avoid a hang in glslang, which some drivers build on. It propagates `precise` for
// ever through a returned struct whose member feeds the same call again.
void moveBy(Position from, Vec distance, OUT(Move) move) {
    move.position = from;
    move.inward = Vec(0.0F);
    move.landed = Mask(false);
    for (int axis = 0; axis < DIM; ++axis) {
        if (HAS(FEATURE_WRAP)) {
            precise Real boxes = distance[axis] * constants.boxesPerUnit[axis];
            precise Real halfQuanta = (boxes - toReal(toInt(boxes))) * TWO_TO_THE_31;
            move.position[axis] = from[axis] + (asWord(nearestInt(halfQuanta)) << 1U);
        } else {
            Int low = Int(HAS(FEATURE_SOFT) ? -WALLED_BOX : 0);
            Int high = Int(WALLED_BOX) - low;
            Int level = asInt(from[axis]) + levelsIn(distance[axis], axis);
            Int past = level - min(max(level, low), high);
            move.position[axis] = asWord(level - past - past);
            move.inward[axis] = toReal(oneIf(past < Int(0)) - oneIf(past > Int(0)));
        }
    }
    if (HAS(FEATURE_GROUND) || HAS(FEATURE_PERCH)) {
        Int ground = groundAt(move.position);
        Int aimedAt = levelOf(from[1]) + levelsIn(distance[1], 1);
        move.landed = min(aimedAt, levelOf(move.position[1])) < ground;
        move.position[1] = choose(move.landed, coordinateAt(ground), move.position[1]);
        move.inward[1] = choose(move.landed, Real(1.0F), move.inward[1]);
    }
}

Vec pointInward(Vec u, Vec inward) {
    precise Vec turned = u;
    for (int axis = 0; axis < DIM; ++axis) {
        turned[axis] = choose(inward[axis] == Real(0.0F), u[axis], abs(u[axis]) * inward[axis]);
    }
    return turned;
}

Vec softEdgePush(Position position) {
    precise Vec push = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) {
        Int level = asInt(position[axis]);
        push[axis] = toReal(oneIf(level < Int(0)) - oneIf(level > Int(WALLED_BOX))) * tuned(world_edge_push);
    }
    return push;
}
