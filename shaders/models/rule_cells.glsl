// What a user's rule reads of its cells and pictures, the draws among boids that claim one thing, and the sums of
// deposits. src/scene/cell_layout.h gives the cells' layout.

// Farther than this many cells from the origin, a place is clamped before it is wrapped.
#define FARTHEST_CELL 2097152.0F
// The step's largest deposit is scaled to at least two to this power.
#define DEPOSIT_BINADE 27

Int wholeBelow(Real value) {
    Int whole = toInt(value);
    return whole - oneIf(toReal(whole) > value);
}

Int nearestCell(Int place, int axis) {
    return min(max(place, Int(0)), Int(constants.cellCounts[axis] - 1));
}

// Returns the place along one axis of the cell that holds a point, which is given in cells from the origin.
Int cellAlong(Real point, int axis) {
    Int place = wholeBelow(within(point, FARTHEST_CELL));
    if (!HAS(FEATURE_WRAP)) return nearestCell(place, axis);
    precise Real laps = (toReal(place) + 0.5F) * constants.perCellCount[axis];
    return place - wholeBelow(laps) * constants.cellCounts[axis];
}

// This does the same for a place that is at most one past an edge.
Int cellBeside(Int place, int axis) {
    Int inside = nearestCell(place, axis);
    return HAS(FEATURE_WRAP) ? choose(place == inside, inside, Int(constants.cellCounts[axis] - 1) - inside) : inside;
}

// Divides a cell's index by the count along an axis. The estimate is at most one out.
Int lineOfCell(Int index, int axis) {
    precise Real estimate = toReal(index) * constants.perCellCount[axis];
    Int left = index - toInt(estimate) * constants.cellCounts[axis];
    return toInt(estimate) + oneIf(left > Int(constants.cellCounts[axis] - 1)) - oneIf(left < Int(0));
}

Real fieldOfCell(Int cell, int field) {
    return fromBits(fetchCell(cell + field * constants.cellStride));
}

// No id has the top bit, so a cell shares no draw with a boid.
Real randomOfCell(Int cell, uint purpose) {
    return randomFraction(asWord(cell) | 0x80000000U, purpose);
}

Word texelAt(Int index) {
    return fetchTexel(min(max(index, Int(0)), Int(constants.lastTexel)));
}

// ---- Draws. The table of claims holds the highest ticket for each cell, and then for each boid by index.

// The hash is one to one, so each boid has a ticket of its own. Only an id that cannot exist has 0.
Word ticketOf(Word tag, uint purpose) {
    return randomBits(idOf(tag), purpose) ^ randomBits(Word(0xFFFFFFFFU), purpose);
}

Int claimOnPrey(Int index) {
    return index + constants.cellStride;
}

Mask winsCell(Word tag, Int cell) {
    return fetchClaim(cell) == ticketOf(tag, DRAW_TAKE);
}

Mask winsPrey(Word tag, Int index) {
    return fetchClaim(claimOnPrey(index)) == ticketOf(tag, DRAW_EAT);
}

Mask isEaten(Word tag) {
    return fetchClaim(claimOnPrey(asInt(tag & INDEX_MASK))) != Word(0U);
}

// ---- Deposits are added as integers, so that order cannot matter. Their scale suits the step's largest, by field.

Int shiftOfDeposits(Real largest) {
    return min(Int(DEPOSIT_BINADE) - binadeOf(largest), Int(126));
}

Int termOfDeposit(Real amount, Real largest) {
    return nearestInt(roundedProduct(amount, twoToThe(shiftOfDeposits(largest))));
}

// The sum of a cell's terms is `high` times 2^32, plus `low`.
Real withDeposits(Real field, Int high, Int low, Real largest) {
    precise Real sum = toReal(high) * TWO_TO_THE_32 + toReal(low);
    return kept(roundedSum(field, productOf(sum, twoToThe(Int(0) - shiftOfDeposits(largest)))));
}
