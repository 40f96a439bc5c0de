// The layout of the buffer in which the step records a rule's acts, for later passes to carry out.
//
//   largest   the bits of the step's largest deposit, for each field
//   counts    with DEPOSITS_ALIKE, how many deposits each cell gets. `largest` then has the amounts, and no record does.
//   marks     three sets of bits: the dead by index, parents in order of id, and the dead in order of id
//   records   columns by slot: for each change to a cell, its index plus 1 and the amounts; then a child's tag and state
//
// The preamble defines what the rule does: TAKES, CELL_CHANGES, CHANGED_FIELDS, EATS, DIES and HATCHES.
#include "sim/dialect.glsl"

const int DEAD = 0;
const int PARENTS = 1;
const int DEAD_BY_RANK = 2;

const int AMOUNTS_EACH = (CHANGED_FIELDS & 1) + (CHANGED_FIELDS >> 1 & 1) + (CHANGED_FIELDS >> 2 & 1) + (CHANGED_FIELDS >> 3);
const int CHILD_COLUMN = DEPOSITS_ALIKE != 0 ? 0 : CELL_CHANGES * (1 + AMOUNTS_EACH);

bool isChanged(int field) {
    return (CHANGED_FIELDS >> field & 1) != 0;
}

int firstMark() {
    return FIRST_COUNT + DEPOSITS_ALIKE * constants.cellStride;
}

int wordsOfMarks(int boids) {
    return (boids >> 5) + 1;
}

// Returns where a boid's bit is, counted in words from the first of the marks.
int wordOfMark(int marks, int number) {
    return marks * wordsOfMarks(boidCount) + (number >> 5);
}

uint bitOfMark(int number) {
    return 1U << uint(number & 31);
}

int rankById(int index) {
    return firstIdRank == 0 ? index : int(fetchId(firstIdRank + index));
}

int recordAt(int column, int slot) {
    return firstMark() + 3 * wordsOfMarks(constants.capacity) + column * constants.capacity + slot;
}
