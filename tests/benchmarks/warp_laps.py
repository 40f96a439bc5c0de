"""Counts how often a warp runs each loop of a step, on an even 2D flock.

It runs as often as its slowest thread. The two searches are modelled on yardstick.cpp and on shaders/search.
"""

import math
from dataclasses import dataclass

import numpy as np
from compare import SIGHT
from numpy.typing import NDArray

SEPARATION = 25.0
WARP = 32
PAIRS_IN_GROUP = 4
MARKS_IN_WORD = 32

Ints = NDArray[np.int64]


def slowest(each: Ints) -> float:
    return float(each.reshape(-1, WARP).max(axis=1).mean())


class Sorted:
    """An even flock in a wrapped square, sorted into bins."""

    def __init__(self, count: int, side: float, columns: int, rows: int) -> None:
        points = np.random.default_rng(1).random((count, 2)) * side
        place = points / side * [columns, rows]
        bins = place[:, 1].astype(int) * columns + place[:, 0].astype(int)
        order = np.argsort(bins, kind="stable")
        self.points, self.place = points[order], place[order]
        self.starts: Ints = np.searchsorted(bins[order], np.arange(columns * rows + 1))


def yardstick_laps(count: int, side: float) -> tuple[int, float]:
    """Returns the number of cells, and the laps of the pair loop over all nine cells."""
    cells = int(side / (SIGHT + 0.5))
    flock = Sorted(count, side, cells, cells)
    counts = np.diff(flock.starts).reshape(cells, cells)
    x, y = flock.place.astype(int).T
    around = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1)]
    return cells**2, sum(slowest(counts[(y + down) % cells, (x + across) % cells]) for across, down in around)


@dataclass
class Laps:
    bins: int
    rounds: float = 0  # of three spans; a boid at the world's seam has two
    words: float = 0  # of marks
    groups: float = 0  # of pairs
    close: float = 0  # marked pairs


def murmur_laps(count: int, side: float) -> Laps:
    # The grid is that of src/search/grid.cpp.
    rows = int(side / SIGHT)
    columns = rows << min(math.floor(math.log2(count / rows**2 / 0.75)), 4)
    flock = Sorted(count, side, columns, rows)
    x, y = flock.place.T
    reach = SIGHT * columns / side
    seam = np.where(x < reach, columns, np.where(columns - x <= reach, -columns, 0))
    own_row, toward = y.astype(int), np.where(y % 1 < 0.5, -1, 1)
    laps = Laps(columns * rows)
    for shift, walks in ((0, np.full(count, True)), (seam, seam != 0)):
        first = np.zeros(count, int)
        marks = np.zeros((count, 16), int)
        for row in (own_row, own_row + toward, own_row - toward):
            gap = np.maximum(abs(y - 0.5 - row) - 0.5, 0) * columns / rows
            chord = np.sqrt(np.maximum(reach**2 - gap**2, 0))
            ends = np.clip([x + shift - chord, x + shift + chord + 1], 0, columns).astype(int)
            begin, end = flock.starts[row % rows * columns + ends] * (walks & (gap <= reach))
            for step in range((end - begin).max()):
                own = np.flatnonzero((begin + step < end) & (begin + step != np.arange(count)))
                offset = (flock.points[begin[own] + step] - flock.points[own] + side / 2) % side - side / 2
                marks[own, (first[own] + step) // MARKS_IN_WORD] += np.hypot(*offset.T) < SEPARATION
            first += -((begin - end) // PAIRS_IN_GROUP) * PAIRS_IN_GROUP
        laps.rounds += slowest(walks)
        laps.words += slowest(-(-first // MARKS_IN_WORD))
        laps.groups += slowest(first // PAIRS_IN_GROUP)
        laps.close += sum(slowest(word) for word in marks.T)
    return laps
