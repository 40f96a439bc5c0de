"""Gathers a run's frames into one array, in which each boid keeps its column."""

import numpy as np

from ._arguments import Floats, Integers
from ._library import Error


class Trajectory:
    def __init__(self, frames: int, count: int, dimensions: int) -> None:
        self._array = _gaps((frames, count, 2 * dimensions))
        self._ids: Integers = np.empty(0, np.int64)  # By column.

    def put(self, frame: int, ids: Integers, motion: Floats) -> None:
        """Boids that have not been seen before get the next columns."""
        known = len(self._ids)
        if np.array_equal(ids[:known], self._ids):
            self._ids = ids
            columns: slice | Integers = slice(len(ids))
        else:
            self._ids = np.concatenate([self._ids, ids[~np.isin(ids, self._ids)]])
            order = np.argsort(self._ids, kind="stable")
            columns = order[np.searchsorted(self._ids, ids, sorter=order)]
        frames, width, numbers = self._array.shape
        if len(self._ids) > width:
            # It grows by half at a time, so a rising count does not copy it for every frame.
            wider = _gaps((frames, max(len(self._ids), width + width // 2), numbers))
            wider[:frame, :known] = self._array[:frame, :known]
            self._array = wider
        self._array[frame, columns] = motion

    def whole(self) -> Floats:
        return np.ascontiguousarray(self._array[:, : len(self._ids)])


def _gaps(shape: tuple[int, int, int]) -> Floats:
    try:
        return np.full(shape, np.nan)
    except (MemoryError, ValueError):
        raise Error(f"{shape[0]:,} frames do not fit in memory; raise `every`") from None
