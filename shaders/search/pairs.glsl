// The pair loop, where a step spends most of its time. A GPU runs threads in lockstep, so work that only some pairs
// need would be paid for by all. The loop therefore only marks those pairs in a word of bits, and returns to them.
#include "search/findings.glsl"
#include "search/spans.glsl"

layout(binding = SAMPLE_INFO_UNIT) uniform usamplerBuffer sampleInfos;

const int NEAREST_ROOM = NEAREST > 0 ? NEAREST : 1;
const int MARKS_IN_WORD = 32;
const int MAX_PLAIN_PAIRS = (DIM == 2 ? 9 : 27) * LARGEST_PLAIN_CROWD;

// Separation is put off until the marks, unless the whole of gather() is. In a crowd most pairs may be close.
const bool DEFERS_SEPARATION = HAS_SEPARATION && !DEFERS_GATHER && !HAS_ALWAYS(FEATURE_CROWDS);
const bool HAS_MARKS = DEFERS_GATHER || DEFERS_SEPARATION;
// With one grid a boid meets itself exactly once, and undoing that pair costs less than checking every pair. A
// rule's sums cannot be undone.
const bool MEETS_ITSELF = !WALKS_FAR && (DEFERS_GATHER || (DEFERS_SEPARATION && IS_USERS_RULE == 0));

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

// Returns the pair with a slot of the span that has step i of the walk.
Pair pairIn(Searcher searcher, Grid grid, Spans spans, int i, int slot) {
    Boid other = boidAt(slot);
    return pairWith(searcher, grid, slot, other, isInItsRow(grid, spans, i, other.position));
}

// Returns the k-th pair of the group that starts at step i. One past the end of its span is put out of range.
Pair pairOfGroup(Searcher searcher, Grid grid, Spans spans, int i, int k) {
    int slot = i + pickFor(spans, i, spans.shifts) + k;
    Pair pair = pairIn(searcher, grid, spans, i, slot);
    // All else that decides whether a marked pair counts can wait.
    if (DEFERS_GATHER) pair.counts = MEETS_ITSELF || slot != searcher.slot;
    bool isPast = k > 0 && k >= pickFor(spans, i, spans.ends) - i;
    // A rule has two ranges to test, and this is cheaper than a test of `counts` with each.
    if (IS_USERS_RULE == 1 && !DEFERS_GATHER) {
        isPast = isPast || !pair.counts;
        pair.counts = true;
    }
    if (isPast) pair.squaredDistance = FARTHEST;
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

#if IS_USERS_RULE
void gatherAllButSeparation(inout Searcher searcher, Pair pair) {
    gatherFromAny(searcher.sums, searcher.senses, pair);
}

void gatherSeparation(inout Searcher searcher, Pair pair) {
    pair.counts = true;
    gatherFromClose(searcher.sums, searcher.senses, pair);
}
#else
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
#endif

// Does the part of a pair's work that is not put off, and shifts in a bit that says whether to return to it.
void glance(inout Searcher searcher, Spans spans, Pair pair, inout uint marks) {
    if (DEFERS_SEPARATION) gatherAllButSeparation(searcher, pair);
    if (!HAS_MARKS) gather(searcher.sums, searcher.senses, pair);
    Ranges ranges = searcher.senses.ranges;
    bool isMarked = DEFERS_GATHER ? pair.counts && pair.squaredDistance <= spans.squaredRadius
                                  : isFlockmate(pair, ranges) && pair.squaredDistance < ranges.nearSquared;
    marks = marks + marks + uint(isMarked);
}

void finish(inout Searcher searcher, Pair pair, bool findsNearest) {
    if (DEFERS_SEPARATION) {
        pair.isClose = true;
        gatherSeparation(searcher, pair);
    } else if (NEAREST > 0 && findsNearest) {
        keepIfNear(searcher, pair);
    } else {
        if (NEAREST > 0) pair.counts = pair.counts && isAmongNearest(pair, searcher.senses.ranges, searcher.nearest[NEAREST_ROOM - 1]);
        gather(searcher.sums, searcher.senses, pair);
    }
}

// The lowest bit of `marks` is for step `last` of the walk.
void finishMarked(inout Searcher searcher, Grid grid, Spans spans, int last, inout uint marks, bool findsNearest) {
    do {
        int i = last - findLSB(marks);
        finish(searcher, pairIn(searcher, grid, spans, i, i + pickFor(spans, i, spans.shifts)), findsNearest);
        marks &= marks - 1U;
    } while (marks != 0U);
}

// Loops test at the bottom where they can, or llvmpipe would run the body once more with every lane off.
void visitSpans(inout Searcher searcher, Grid grid, Spans spans, bool findsNearest) {
    searcher.pairs += spans.ends.z;
    if (spans.ends.z == 0 || isOverwhelmed(searcher)) return;
    int ownStep = stepOfSlot(spans, searcher.slot);
    int i = 0;
    // If this were declared inside the loop, Mesa 22.3's llvmpipe would lose the marks of a thread that ends early.
    uint marks = 0U;
    do {
        int stop = HAS_MARKS ? min(i + MARKS_IN_WORD, spans.ends.z) : spans.ends.z;
        do {
            Pair first = pairOfGroup(searcher, grid, spans, i, 0);
            Pair second = pairOfGroup(searcher, grid, spans, i, 1);
            Pair third = pairOfGroup(searcher, grid, spans, i, 2);
            Pair fourth = pairOfGroup(searcher, grid, spans, i, 3);
            glance(searcher, spans, first, marks);
            if (PAIRS_IN_GROUP > 1) {
                glance(searcher, spans, second, marks);
                glance(searcher, spans, third, marks);
                glance(searcher, spans, fourth, marks);
            }
            i += PAIRS_IN_GROUP;
        } while (i < stop);

        uint ownBit = uint(i - 1 - ownStep);
        if (MEETS_ITSELF && ownBit < uint(MARKS_IN_WORD)) marks &= ~(1U << ownBit);
        if (HAS_MARKS && marks != 0U) finishMarked(searcher, grid, spans, i - 1, marks, findsNearest);
    } while (HAS_MARKS && i < spans.ends.z);
}

// Subtracts what the pair loop will add when the boid meets itself.
void cancelOwnPair(inout Searcher searcher) {
    Pair pair = pairOf(searcher.unitsPerQuantum, searcher.boid.position, searcher.boid, true);
    pair.offset = Vec(0.0);
    pair.squaredDistance = 0.0;
    pair.weight = -1;
    pair.isWeighed = true;
    gatherAllButSeparation(searcher, pair);
}
