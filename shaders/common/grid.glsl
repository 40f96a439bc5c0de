// Finds the bin that a boid is in.

// Returns a position in columns, rows and layers. Boids in a soft edge's margin count as being at the edge.
Vec placeIn(IN(Grid) grid, Position position) {
    precise Vec place = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) {
        // The product never rounds up to the grid's size.
        Real level = min(max(toReal(levelOf(position[axis])), Real(0.0F)), Real(JUST_UNDER_ONE * TWO_TO_THE_29));
        place[axis] = level * grid.binsPerLevel[axis];
    }
    return place;
}

// Only the grids for crowds and for flock.nearest are ever folded.
bool isFolded(IN(Grid) grid) {
    return HAS(FEATURE_CROWDS | FEATURE_NEAREST) && grid.rowMask >= 0;
}

// Returns what to subtract from a column of the grid to get its column in the folded table.
Int foldOf(IN(Grid) grid, Int column) {
    if (!isFolded(grid)) return Int(0);
    precise Real folds = (toReal(column) + 0.5F) * grid.perTableColumn;
    return toInt(folds) * grid.tableColumns;
}

Int firstBinOfRow(IN(Grid) grid, Int row, Int layer) {
    Int tableRow = DIM == 2 ? row : row + layer * grid.layerStride;
    if (HAS(FEATURE_CROWDS | FEATURE_NEAREST)) tableRow = asInt(asWord(tableRow) & uint(grid.rowMask));
    return tableRow * grid.tableColumns + grid.firstBin;
}

Int binIn(IN(Grid) grid, Position position) {
    IVec at = toInt(placeIn(grid, position));
    return firstBinOfRow(grid, at[1], at[DIM - 1]) + at[0] - foldOf(grid, at[0]);
}

Int speciesGroupOf(Word tag) {
    if (!HAS(FEATURE_SPECIES)) return Int(0);
    return asInt((Word(search.groupsOfSpecies) >> (asWord(speciesOf(tag)) << 2U)) & 0xFU);
}

Int tierOf(Word sampleInfo) {
    return asInt((sampleInfo >> TIER_BIT) & uint(MAX_TIERS - 1));
}

// Returns an index into search.grids.
Int gridOf(Word tag, Word sampleInfo) {
    return HAS(FEATURE_CROWDS) ? tierOf(sampleInfo) * search.speciesGroups + speciesGroupOf(tag) : speciesGroupOf(tag);
}
