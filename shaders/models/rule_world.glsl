// What a user's rule reads of the world, and how it puts a boid somewhere else in it.

// Returns one coordinate of a position in world units.
Real placeOf(Word coordinate, int axis) {
    precise Real place = constants.worldOrigin[axis] + fractionOfBox(coordinate) * constants.worldSize[axis];
    return place;
}

// This is the inverse. A place outside the world wraps in a wrapped world, and is clamped in any other.
Word coordinateNear(Real place, int axis) {
    Real boxes = kept(roundedProduct(kept(roundedDifference(place, Real(constants.worldOrigin[axis]))), Real(constants.boxesPerUnit[axis])));
    Real inside = min(max(boxes, Real(HAS(FEATURE_SOFT) ? -1.0F : 0.0F)), Real(HAS(FEATURE_SOFT) ? 2.0F : 1.0F));
    Real wrapped = roundedDifference(boxes, floorOf(boxes));
    return coordinateAt(toInt(roundedProduct(HAS(FEATURE_WRAP) ? wrapped : inside, Real(TWO_TO_THE_29))));
}

Position positionNear(Real x, Real y, Real z) {
    Position position = Position(0U);
    for (int axis = 0; axis < DIM; ++axis) position[axis] = coordinateNear(axis == 0 ? x : axis == 1 ? y : z, axis);
    return position;
}

// A position is finer than a float, so a coordinate that the rule has left as it was keeps its bits.
Word movedTo(Word coordinate, Real place, int axis) {
    Word changed = coordinateNear(place, axis);
    Mask isSame = place == placeOf(coordinate, axis);
    return choose(isSame, coordinate, changed);
}

Word withSpecies(Word tag, Int species) {
    return (tag & INDEX_MASK) | Word(1U << INDEX_BITS) << asWord(min(max(species, Int(0)), Int(constants.lastSpecies)));
}

// Returns the distance from the middle of a cell of the field to the nearest obstacle. The cell may be one past an edge.
Real distanceInCell(IVec cell) {
    Int index = Int(0);
    for (int axis = DIM - 1; axis >= 0; --axis) {
        Int last = Int(constants.fieldSize[axis] - 1);
        Int inside = min(max(cell[axis], Int(0)), last);
        Int wrapped = choose(cell[axis] == inside, inside, last - inside);
        index = index * constants.fieldSize[axis] + (HAS(FEATURE_WRAP) ? wrapped : inside);
    }
    // The field stores the clearance of a cell's farthest corner.
    precise Real distance = fromBits(fetchField(index, 0)) + 2.02F * constants.fieldSkin;
    return distance;
}

// Returns the signed distance to the nearest still obstacle, by a plane through the position's cell.
Real distanceInField(Position position, OUT(Vec) outward) {
    IVec cell = IVec(0);
    precise Vec fromMiddle = Vec(0.0F);
    precise Vec cellsPerUnit = vecOf(constants.fieldCellsPerBox) * vecOf(constants.boxesPerUnit);
    for (int axis = 0; axis < DIM; ++axis) {
        precise Real place = (fractionOfBox(position[axis]) + constants.fieldMargin) * constants.fieldCellsPerBox[axis];
        cell[axis] = min(toInt(place), Int(constants.fieldSize[axis] - 1));
        fromMiddle[axis] = (place - toReal(cell[axis]) - 0.5F) * reciprocal(cellsPerUnit[axis]);
    }
    Real middle = distanceInCell(cell);
    precise Vec gradient = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) {
        IVec beside = toInt(along(axis));
        precise Real ahead = (distanceInCell(cell + beside) - middle) * cellsPerUnit[axis];
        precise Real behind = (middle - distanceInCell(cell - beside)) * cellsPerUnit[axis];
        // Midway between two walls the slopes differ, and the steeper one is of the nearer wall.
        precise Real mean = 0.5F * (ahead + behind);
        Mask isCrease = abs(roundedDifference(ahead, behind)) > Real(0.25F);
        gradient[axis] = choose(isCrease, choose(abs(ahead) > abs(behind), ahead, behind), mean);
    }
    outward = unit(gradient);
    precise Real distance = middle + dotOf(outward, fromMiddle);
    return distance;
}

// With no obstacle, the result is farther than any world is wide.
Vec offsetToWall(Position position) {
    Real nearest = Real(1e9F);
    Vec outward = along(1);
    if (HAS(FEATURE_FIELD)) nearest = distanceInField(position, outward);
    for (int index = 0; HAS(FEATURE_MOVING_OBSTACLES) && index < constants.movingObstacles; ++index) {
        Vec way = Vec(0.0F);
        Real clearance = clearanceOfMoving(index, offsetFromMoving(index, position), way);
        Vec direction = unit(way);
        outward = choose(clearance < nearest, direction, outward);
        nearest = min(clearance, nearest);
    }
    precise Vec offset = outward * negativeOf(nearest);
    return offset;
}

// The reach is the first of the uniform words.
Ranges rangesOfRule(Boid boid, Real closeSquared) {
    Ranges ranges = rangesOf(boid, Real(0.0F), fromBits(uniformWord(boid.tag, 0)));
    ranges.nearSquared = min(closeSquared, ranges.farSquared);
    return ranges;
}

Mask isInReach(IN(Pair) pair, IN(Ranges) ranges) {
    return isFlockmate(pair, ranges) && pair.squaredDistance < ranges.farSquared;
}
