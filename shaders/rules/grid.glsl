// Which bin a boid is in, and who is seen in a crowded cell. docs/architecture.md has a picture.

// In columns, rows and layers. Boids in a soft edge's margin count as being at the edge.
Vec placeInGrid(Position position) {
    precise Vec place = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) {
        Real fraction = min(max(fractionOfBox(position[axis]), Real(0.0F)), Real(JUST_UNDER_ONE));
        place[axis] = fraction * toReal(Int(constants.gridSize[axis]));
    }
    return place;
}

// The column, row and layer of its bin.
IVec binAt(Vec place) {
    IVec at = toInt(place);
    for (int axis = 0; axis < DIM; ++axis) at[axis] = min(at[axis], Int(constants.gridSize[axis] - 1));
    return at;
}

// Shifted right by columnShift, a bin is the cell that counts crowds.
Int binOf(Position position) {
    IVec at = binAt(placeInGrid(position));
    Int bin = at[DIM - 1];
    for (int axis = DIM - 2; axis >= 0; --axis) bin = bin * constants.gridSize[axis] + at[axis];
    return bin;
}

// Boids left out of one cell's sample stay together, so neighbouring threads read the same memory.
Int hiddenBinOf(Int bin) {
    return constants.gridBins + asInt((asWord(bin) >> uint(constants.columnShift)) & uint(HIDDEN_BINS - 1));
}

// Whether others see this boid, when its cell holds `crowd`.
Mask isSampled(Word tag, Int crowd) {
    precise Real place = randomFraction(idOf(tag), DRAW_SAMPLE) * toReal(crowd);
    return crowd <= Int(constants.crowdLimit) || place < toReal(Int(constants.crowdLimit));
}
