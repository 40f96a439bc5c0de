// Obstacles that move are measured one by one, and are no part of the field. Each is a box with rounded edges,
// turned about the vertical in 3D: a ball has no sides, and a wall no thickness but its rounding.

// From the middle of one, the shortest way.
Vec offsetFromMoving(int index, Position position) {
    Position anchor = Position(0U);
    for (int axis = 0; axis < DIM; ++axis) anchor[axis] = Word(constants.movingAnchors[index][axis]);
    precise Vec offset = offsetBetween(anchor, position) - vecOf(constants.movingBeyond[index]);
    return offset;
}

Vec turnedBy(Vec u, Real cosine, Real sine) {
    precise Vec turned = u;
    turned[0] = u[0] * cosine - u[DIM - 1] * sine;
    turned[DIM - 1] = u[0] * sine + u[DIM - 1] * cosine;
    return turned;
}

// How far a position is outside one, which is negative inside; `outward` is the way out, at any length.
Real clearanceOfMoving(int index, Position position, OUT(Vec) outward) {
    Real cosine = Real(constants.movingTurns[index][0]);
    Real sine = Real(constants.movingTurns[index][1]);
    precise Real backward = 0.0F - sine;
    Vec offset = turnedBy(offsetFromMoving(index, position), cosine, backward);
    precise Vec excess = Vec(0.0F);
    Vec outside = Vec(0.0F);
    Real shallowest = Real(-FARTHEST);
    for (int axis = 0; axis < DIM; ++axis) {
        excess[axis] = abs(offset[axis]) - constants.movingHalves[index][axis];
        outside[axis] = max(excess[axis], Real(0.0F));
        shallowest = max(shallowest, excess[axis]);
    }
    Mask isInBox = isZero(outside);
    precise Vec way = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) {
        Real part = choose(isInBox, toReal(oneIf(excess[axis] == shallowest)), outside[axis]);
        way[axis] = choose(offset[axis] < Real(0.0F), 0.0F - part, part);
    }
    outward = turnedBy(way, cosine, sine);
    precise Real clearance = choose(isInBox, shallowest, lengthOf(outside)) - constants.movingHalves[index][3];
    return clearance;
}
