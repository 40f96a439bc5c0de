// The head of the buffer of moves. Its first words are copied to the uniform block when the step ends.
const int COUNT_WORD = 0;
const int SHIFT_WORD = 1;
const int NEXT_ID_WORD = 2;
const int REFUSALS_WORD = 3;
const int GROUPS_WORD = CENSUS_WORDS;  // the indirect dispatch that has a thread for each boid
const int GAPS_WORD = CENSUS_WORDS + 3;
const int MOVERS_WORD = CENSUS_WORDS + 4;

// Entry k pairs the k-th slot that a death has left empty with the k-th boid that needs a slot.
const int GAP = 0;
const int SOURCE = 1;         // the slot of a boid that is past the flock's new end, or of a newborn's parent
const int NEWBORN_INDEX = 2;  // plus 1, or 0 for any other boid

int moveAt(uint entry, int part) {
    return FIRST_MOVE + int(entry) * WORDS_OF_MOVE + part;
}
