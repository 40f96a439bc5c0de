// The pair loop, where a step spends most of its time. A GPU runs threads in lockstep, so work that only some pairs
// need would be paid for by all. The loop therefore only marks those pairs in a word of bits, and returns to them.
#include "search/findings.glsl"
#include "search/spans.glsl"

layout(binding = SAMPLE_INFO_UNIT) uniform usamplerBuffer sampleInfos;

const int NEAREST_ROOM = NEAREST > 0 ? NEAREST : 1;
const int MARKS_IN_WORD = 32;
const int MAX_PLAIN_PAIRS = (DIM == 2 ? 9 : 27) * LARGEST_PLAIN_CROWD;

// Separation is put off until the marks, unless the whole of gather() is. In a crowd most pairs may be close.
const bool DEFERS_SEPARATION = !DEFERS_GATHER && !HAS_ALWAYS(FEATURE_CROWDS);
// With one grid a boid meets itself exactly once, and taking that pair back costs less than checking every pair.
const bool MEETS_ITSELF = DEFERS_SEPARATION && !WALKS_FAR;

struct Searcher {
    Boid boid;
    int slot;
    Senses senses;
    Vec unitsPerQuantum;
    int tiers;

    int pairs;                    // how many it has been offered
    float nearest[NEAREST_ROOM];  // the smallest squared distances, in order
    Sums sums;
};

bool isOverwhelmed(Searcher searcher) {
    return !HAS(FEATURE_CROWDS) && searcher.pairs > MAX_PLAIN_PAIRS;
}

uint sampleInfoAt(Searcher searcher, int slot) {
    return searcher.tiers > 1 ? texelFetch(sampleInfos, slot).x : 0U;
}

Pair pairWith(Searcher searcher, Grid grid, int slot, Boid other, bool counts) {
    Pair pair = pairOf(searcher.unitsPerQuantum, searcher.boid.position, other, counts && (MEETS_ITSELF || slot != searcher.slot));
    if (HAS(FEATURE_CROWDS)) weigh(pair, grid, sampleInfoAt(searcher, slot));
    return pair;
}

// Returns the pair at step i of the walk along the spans. One that is past the end of its span is put out of range.
Pair pairIn(Searcher searcher, Grid grid, Spans spans, int i, int slot, bool isInSpan) {
    Boid other = boidAt(slot);
    Pair pair = pairWith(searcher, grid, slot, other, isInItsRow(grid, spans, i, other.position));
    if (!isInSpan) pair.squaredDistance = FARTHEST;
    return pair;
}

// A chain of min and max keeps the k smallest squared distances, in whatever order they come.
void keepIfNear(inout Searcher searcher, Pair pair) {
    Sums unused = noSums();
    float squared = gather(unused, searcher.senses, pair) ? pair.squaredDistance : FARTHEST;
    for (int place = 0; place < NEAREST; ++place) {
        float farther = max(searcher.nearest[place], squared);
        searcher.nearest[place] = min(searcher.nearest[place], squared);
        squared = farther;
    }
}

bool isVisible(Searcher searcher, Pair pair) {
    return NEAREST == 0 || isAmongNearest(pair, searcher.senses.ranges, searcher.nearest[NEAREST_ROOM - 1]);
}

// These two each keep a part of what gather() adds, and the compiler drops the work behind the other part.
void gatherAllButSeparation(inout Searcher searcher, Pair pair) {
    Contacts before = searcher.sums.contacts;
    gather(searcher.sums, searcher.senses, pair);
    before.seen = searcher.sums.contacts.seen;
    searcher.sums.contacts = before;
}

void gatherSeparation(inout Searcher searcher, Pair pair) {
    Sums all = searcher.sums;
    gather(all, searcher.senses, pair);
    all.contacts.seen = searcher.sums.contacts.seen;
    searcher.sums.contacts = all.contacts;
}

// Does the part of a pair's work that is not put off, and shifts in a bit that says whether to return to it.
void glance(inout Searcher searcher, Pair pair, bool findsNearest, inout uint marks) {
    Ranges ranges = searcher.senses.ranges;
    bool isMarked = false;
    if (findsNearest) {
        keepIfNear(searcher, pair);
    } else if (DEFERS_GATHER) {
        isMarked = pair.counts && pair.squaredDistance < widestSquared(ranges) && isVisible(searcher, pair);
    } else if (DEFERS_SEPARATION) {
        gatherAllButSeparation(searcher, pair);
        isMarked = isFlockmate(pair, ranges) && pair.squaredDistance < ranges.nearSquared;
    } else {
        gather(searcher.sums, searcher.senses, pair);
    }
    marks = marks + marks + uint(isMarked);
}

// The lowest bit of `marks` is for step `last` of the walk.
void returnToMarked(inout Searcher searcher, Grid grid, Spans spans, int last, uint marks) {
    do {
        int i = last - findLSB(marks);
        int slot = i + pickFor(spans, i, spans.shifts);
        Pair pair = pairWith(searcher, grid, slot, boidAt(slot), true);
        pair.counts = true;
        pair.isClose = DEFERS_SEPARATION;
        if (DEFERS_GATHER) {
            gather(searcher.sums, searcher.senses, pair);
        } else {
            gatherSeparation(searcher, pair);
        }
        marks &= marks - 1U;
    } while (marks != 0U);
}

// Loops test at the bottom, or llvmpipe would run the body once more with every lane off.
void visitSpans(inout Searcher searcher, Grid grid, Spans spans, bool findsNearest) {
    searcher.pairs += spans.ends.z;
    if (spans.ends.z == 0 || isOverwhelmed(searcher)) return;
    bool hasMarks = !findsNearest && (DEFERS_GATHER || DEFERS_SEPARATION);
    int ownStep = stepOfSlot(spans, searcher.slot);
    int i = 0;
    do {
        int stop = hasMarks ? min(i + MARKS_IN_WORD, spans.ends.z) : spans.ends.z;
        uint marks = 0U;
        do {
            int slot = i + pickFor(spans, i, spans.shifts);
            int left = pickFor(spans, i, spans.ends) - i;
            Pair first = pairIn(searcher, grid, spans, i, slot, true);
            Pair second = pairIn(searcher, grid, spans, i, slot + 1, left > 1);
            Pair third = pairIn(searcher, grid, spans, i, slot + 2, left > 2);
            Pair fourth = pairIn(searcher, grid, spans, i, slot + 3, left > 3);
            glance(searcher, first, findsNearest, marks);
            if (PAIRS_IN_GROUP > 1) {
                glance(searcher, second, findsNearest, marks);
                glance(searcher, third, findsNearest, marks);
                glance(searcher, fourth, findsNearest, marks);
            }
            i += PAIRS_IN_GROUP;
        } while (i < stop);
        if (MEETS_ITSELF && uint(i - 1 - ownStep) < uint(MARKS_IN_WORD)) marks &= ~(1U << uint(i - 1 - ownStep));
        if (marks != 0U) returnToMarked(searcher, grid, spans, i - 1, marks);
    } while (hasMarks && i < spans.ends.z);
}

void takeBackOwnPair(inout Searcher searcher) {
    Pair pair = pairOf(Vec(0.0), searcher.boid.position, searcher.boid, true);
    pair.offset = Vec(0.0);
    pair.squaredDistance = 0.0;
    pair.weight = -1;
    pair.isWeighed = true;
    gatherAllButSeparation(searcher, pair);
}
