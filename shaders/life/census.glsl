// The buffer of moves, and what the passes of births and deaths work out from the prefix sum of the marks.
#include "sim/act_records.glsl"

// The first words are copied to the uniform block when the step ends.
const int COUNT_WORD = 0;
const int SHIFT_WORD = 1;
const int NEXT_ID_WORD = 2;
const int REFUSALS_WORD = 3;
const int GROUPS_WORD = CENSUS_WORDS;  // the indirect dispatch that has a thread for each boid
const int LENGTH_WORD = CENSUS_WORDS + 3;  // of each of the two lists

// Entry k pairs the k-th slot that a death has left empty with the k-th boid that needs a slot. The sources start with
// the slots of the newborns' parents, in order of birth. Those of the boids that are past the flock's new end follow.
const int GAP = 0;
const int SOURCE = 1;

int moveAt(uint entry, int list) {
    return FIRST_MOVE + int(entry) * WORDS_OF_MOVE + list;
}

layout(binding = ACT_MARK_STARTS_UNIT) uniform usamplerBuffer markStarts;

// Counts the marks of the sets before this one.
int marksBefore(int marks) {
    return int(texelFetch(markStarts, wordOfMark(marks, 0)).x);
}

struct Turnover {
    int deaths;
    int survivors;
    int births;
    uint refused;
};

Turnover turnover() {
    const uint MOST_IDS = 0x7FFFFFFFU;
    int deaths = marksBefore(PARENTS);
    int wanted = HATCHES ? marksBefore(PARENTS + 1) - deaths : 0;
    int room = constants.capacity - (boidCount - deaths);
    int idsLeft = int(MOST_IDS - nextId);
    uint refused = (wanted > room ? REFUSED_FOR_ROOM : 0U) | (wanted > idsLeft ? REFUSED_FOR_IDS : 0U);
    return Turnover(deaths, boidCount - deaths, min(wanted, min(room, idsLeft)), refused);
}
