// Moving obstacles are not in the distance field, but are measured one by one. Each is a rounded box, which in 3D
// rotates about the vertical. A ball is a box of no size, and a wall's only thickness is its corner radius.

// A set of moving obstacles, with one bit for each.
struct MovingSet {
    Word low;
    Word high;
};

MovingSet movingSetOf(Word low, Word high) {
    MovingSet members;
    members.low = low;
    members.high = high;
    return members;
}

Mask isInSet(MovingSet members, int index) {
    Word bits = index < 32 ? members.low : members.high;
    return ((bits >> uint(index % 32)) & 1U) != Word(0U);
}

void addToSet(INOUT(MovingSet) members, int index, Mask wanted) {
    Word bit = choose(wanted, Word(1U << uint(index % 32)), Word(0U));
    members.low = members.low | (index < 32 ? bit : Word(0U));
    members.high = members.high | (index < 32 ? Word(0U) : bit);
}

// An obstacle that reaches a soft face extends beyond it unchanged, so this clamps a position to such faces.
Position withinFacesOf(int index, Position position) {
    for (int axis = 0; axis < DIM && HAS(FEATURE_SOFT); ++axis) {
        uint faces = constants.movingAnchors[index][3] >> uint(2 * axis);
        Int low = Int((faces & 1U) != 0U ? 0 : -WALLED_BOX);
        Int high = Int((faces & 2U) != 0U ? WALLED_BOX : 2 * WALLED_BOX);
        position[axis] = asWord(min(max(asInt(position[axis]), low), high));
    }
    return position;
}

// Returns the shortest offset from the centre of a moving obstacle.
Vec offsetFromMoving(int index, Position position) {
    Position anchor = Position(0U);
    for (int axis = 0; axis < DIM; ++axis) anchor[axis] = Word(constants.movingAnchors[index][axis]);
    precise Vec offset = offsetBetween(anchor, withinFacesOf(index, position)) - vecOf(constants.movingBeyond[index]);
    return offset;
}

Vec turnedBy(Vec u, Real cosine, Real sine) {
    precise Vec turned = u;
    turned[0] = u[0] * cosine - u[DIM - 1] * sine;
    turned[DIM - 1] = u[0] * sine + u[DIM - 1] * cosine;
    return turned;
}

// Returns the signed distance to an obstacle, which is negative inside. `outward` is the way out, not normalised.
Real clearanceOfMoving(int index, Vec fromMiddle, OUT(Vec) outward) {
    Real cosine = Real(constants.movingTurns[index][0]);
    Real sine = Real(constants.movingTurns[index][1]);
    precise Real backward = 0.0F - sine;
    Vec offset = turnedBy(fromMiddle, cosine, backward);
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

// Returns the moving obstacles that a position is inside, or within constants.fieldSkin of.
MovingSet movingObstaclesAt(Position position) {
    MovingSet found = movingSetOf(Word(constants.wedgedPassThrough), Word(constants.wedgedPassThrough));
    for (int index = 0; index < constants.movingObstacles; ++index) {
        Vec outward = Vec(0.0F);
        addToSet(found, index, clearanceOfMoving(index, offsetFromMoving(index, position), outward) < Real(constants.fieldSkin));
    }
    return found;
}
