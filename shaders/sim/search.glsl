// Visits a boid's candidates in the sorted flock. The bins of a row are contiguous, so each row is one
// span, cut to the chord that the boid's reach makes across it. Three rows are walked as one loop, which
// keeps threads with different spans in step. None of this needs to be exact, only generous; it is
// `precise` so that any fused operation in a kernel's machine code shows a fault.

layout(binding = BIN_STARTS_UNIT) uniform usamplerBuffer binStarts;

const float ROW_SLACK = 0.008;

// A row or a layer of the grid.
struct Line {
    int index;         // -1 past a wall
    float squaredGap;  // from the boid, in reaches
};

Line lineBeside(Vec place, IVec at, int axis, int offset) {
    int size = constants.gridSize[axis];
    int next = at[axis] + offset;
    precise float within = place[axis] - float(at[axis]);
    precise float gap = offset == 0 ? 0.0 : max((offset < 0 ? within : 1.0 - within) - ROW_SLACK, 0.0) / constants.reachInBins[axis];
    precise float squaredGap = gap * gap;
    int beyond = constants.gridWraps[axis] == 0 ? -1 : next < 0 ? size - 1 : 0;
    return Line(next >= 0 && next < size ? next : beyond, squaredGap);
}

// `limits` are the columns of the three cells that the reach can touch; `seam` moves the span round.
ivec2 spanIn(Line row, Line layer, float across, ivec2 limits, int seam) {
    int columns = constants.gridSize[0];
    precise float room = 1.0 - row.squaredGap - layer.squaredGap;
    precise float chord = sqrt(max(room, 0.0)) * constants.reachInBins[0] + COLUMN_SLACK;
    precise vec2 reached = vec2(across - chord, across + chord + 1.0);
    ivec2 ends = clamp(ivec2(floor(reached)), limits.x, limits.y);
    ends = clamp(ends + seam, 0, columns) + (layer.index * constants.gridSize[1] + row.index) * columns;
    if (room < 0.0 || row.index < 0 || layer.index < 0) ends = ivec2(0);
    return ivec2(texelFetch(binStarts, ends.x).x, texelFetch(binStarts, ends.y).x);
}

// Three spans end to end: where each ends in the walk, and what to add to reach its slots.
struct Spans {
    ivec3 ends;
    ivec3 shifts;
};

Spans joined(ivec2 a, ivec2 b, ivec2 c) {
    int first = a.y - a.x;
    int second = first + b.y - b.x;
    return Spans(ivec3(first, second, second + c.y - c.x), ivec3(a.x, b.x - first, c.x - second));
}

int slotIn(Spans spans, int i) {
    return i + (i < spans.ends.x ? spans.shifts.x : i < spans.ends.y ? spans.shifts.y : spans.shifts.z);
}

Pair pairWith(Vec unitsPerQuantum, Boid boid, int slot, int otherSlot) {
    return pairOf(unitsPerQuantum, boid.position, boidAt(otherSlot), otherSlot != slot);
}

Sums gatherNeighbors(Boid boid, int slot) {
    Senses senses = sensesOf(boid);
    Sums sums = noSums();
    Vec unitsPerQuantum = vecOf(constants.unitsPerQuantum);
    Vec place = placeInGrid(boid.position);
    IVec at = binAt(place);

    int columns = constants.gridSize[0];
    int columnsEach = constants.gridSize.w;
    ivec2 limits = (at.x & -columnsEach) + ivec2(-1, 2) * columnsEach;
    int seam = limits.x < 0 ? columns : limits.y > columns ? -columns : 0;
    // Beside a wrapped world's seam, the rows are walked again for what lies beyond it.
    int sides = constants.gridWraps[0] != 0 && seam != 0 ? 2 : 1;
    const int LAYERS = DIM == 2 ? 1 : 3;

    // The slots searched in the boid's own row, where any coincident boid must be.
    ivec2 ownRow = ivec2(0);
    // One walk is three rows of one layer, on one side of the seam. The test is at the bottom, or llvmpipe would
    // run the body once more with every lane off.
    int walk = 0;
    do {
        int side = DIM == 2 ? walk : int(walk >= LAYERS);
        Line layer = DIM == 2 ? Line(0, 0.0) : lineBeside(place, at, DIM - 1, walk - LAYERS * side - 1);
        Spans spans = joined(spanIn(lineBeside(place, at, 1, -1), layer, place.x, limits, side * seam),
                             spanIn(lineBeside(place, at, 1, 0), layer, place.x, limits, side * seam),
                             spanIn(lineBeside(place, at, 1, 1), layer, place.x, limits, side * seam));
        if (walk == LAYERS / 2) ownRow = spans.ends.xy + spans.shifts.y;
        // Two at a time, so that their fetches and roots overlap. The boid itself stands in for an odd one.
        for (int i = 0; i < spans.ends.z; i += 2) {
            Pair first = pairWith(unitsPerQuantum, boid, slot, slotIn(spans, i));
            Pair second = pairWith(unitsPerQuantum, boid, slot, i + 1 == spans.ends.z ? slot : slotIn(spans, i + 1));
            gather(sums, senses, first);
            gather(sums, senses, second);
        }
        ++walk;
    } while (walk < sides * LAYERS);

    if (sums.contacts.coincident > 0) {
        for (int other = ownRow.x; other < ownRow.y; ++other) {
            partCoincident(sums.contacts, senses.ranges, boid.tag, pairWith(unitsPerQuantum, boid, slot, other));
        }
    }
    return sums;
}
