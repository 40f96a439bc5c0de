// Which cell a boid is in, and who is seen in a crowded one.

// In columns, rows and layers. Boids in a soft edge's margin count as being at the edge.
Vec placeInGrid(Position position) {
    precise Vec place = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) {
        Real fraction = min(max(fractionOfBox(position[axis]), Real(0.0F)), Real(JUST_UNDER_ONE));
        place[axis] = fraction * toReal(Int(constants.gridSize[axis]));
    }
    return place;
}

IVec cellAt(Vec place) {
    IVec cell = toInt(place);
    for (int axis = 0; axis < DIM; ++axis) cell[axis] = min(cell[axis], Int(constants.gridSize[axis] - 1));
    return cell;
}

// Shifted right by columnShift, a bin is the cell that counts crowds.
Int binOf(Position position) {
    IVec cell = cellAt(placeInGrid(position));
    Int bin = cell[DIM - 1];
    for (int axis = DIM - 2; axis >= 0; --axis) bin = bin * constants.gridSize[axis] + cell[axis];
    return bin;
}

// Boids left out of one cell's sample stay together, so neighbouring threads read the same memory.
Int hiddenBinOf(Int bin) {
    return constants.gridCells + asInt((asWord(bin) >> uint(constants.columnShift)) & uint(HIDDEN_BINS - 1));
}

// Whether others see this boid, when its cell holds `crowd`.
Mask isSampled(Word tag, Int crowd) {
    precise Real place = randomFraction(idOf(tag), DRAW_SAMPLE) * toReal(crowd);
    return crowd <= Int(constants.crowdLimit) || place < toReal(Int(constants.crowdLimit));
}
