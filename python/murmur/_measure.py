import ctypes
import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as check
from ._arguments import FilePath, Floats
from ._library import Error, MeasureOptions, Notice, library

STRUCTURE = (
    "nearest_distance",
    "groups",
    "largest_group",
    "extent",
    "correlation_length",
    "anisotropy",
    "elongation",
)


@dataclass(frozen=True)
class Measurement:
    """From `measure`. A statistic that the animals do not define is NaN."""

    frames: int
    count: int
    """Of animals."""
    means: dict[str, float]
    """By the names in the command line's JSON. `measurement[name]` gives these too."""
    by_frame: dict[str, Floats]
    """By the names in the command line's CSV, so that it makes a table."""

    def __getitem__(self, name: str) -> float:
        counts: dict[str, float] = {"frames": self.frames, "count": self.count}
        return (counts | self.means)[name]

    def __repr__(self) -> str:
        means = ", ".join(f"{name} {value:.3g}" for name, value in self.means.items())
        return f"<murmur.Measurement of {self.count:,} animals in {self.frames:,} frames: {means}>"


def measure(
    source: FilePath | Sequence[FilePath] | ArrayLike,
    *,
    only: Mapping[str, object] | None = None,
    columns: Mapping[str, object] | str | None = None,
    largest_group: bool = False,
    wrap: Sequence[float] | Literal["none"] | None = None,
    threads: int | None = None,
) -> Measurement:
    """As `murmur measure`: the statistics of real or simulated animals.

    `source` is a CSV or NPY file, a list of CSVs with an animal each, or an array of (frames, animals, 2 or
    3), or with velocities 4 or 6, as `Flock.trajectory` gives. NaN is a gap. `only` chooses a table's rows,
    as in {"kind": "sheep"}, and `columns` says which hold what, as in {"id": "tag", "z": None}. `wrap` is the
    size of a world whose edges wrap; "none" says that it does not, even if animals jump across it.
    """
    options = MeasureOptions(
        size=ctypes.sizeof(MeasureOptions),
        only=_list_of(_choices(only)),
        columns=check.text("columns", _columns(columns)),
        largest_group=bool(largest_group),
        threads=0 if threads is None else check.whole("threads", threads, least=1),
    )
    if isinstance(wrap, str) and wrap == "none":
        options.no_wrap = True
    elif wrap is not None:
        options.wrap = tuple(check.floats("wrap", wrap, (2 if np.size(wrap) < 3 else 3,)))
    handle = ctypes.c_void_p()
    paths = [source] if isinstance(source, str | os.PathLike) else source
    try:
        if isinstance(paths, list | tuple) and all(isinstance(path, str | os.PathLike) for path in paths):
            library.murmur_measure_files(
                _list_of([check.text("source", path) for path in paths]), options, handle
            )
        else:
            numbers = _array_of(source)
            library.murmur_measure_array(numbers.ctypes.data, *numbers.shape, options, handle)
        return _results(handle)
    finally:
        library.murmur_free_measurement(handle)


def _list_of(texts: list[bytes]) -> "ctypes.Array[ctypes.c_char_p]":
    return (ctypes.c_char_p * (len(texts) + 1))(*texts, None)


def _choices(only: Mapping[str, object] | None) -> list[bytes]:
    if not isinstance(only, Mapping | None):
        raise Error(f"only must map columns to values, as in {{'kind': 'sheep'}}, not {only!r}")
    return [
        check.text("only", f"{column}={value}")
        for column, values in (only or {}).items()
        for value in (values if isinstance(values, list | tuple | set | range | np.ndarray) else [values])
    ]


def _columns(columns: Mapping[str, object] | str | None) -> str:
    if isinstance(columns, Mapping):
        return ",".join(f"{role}={'' if name is None else name}" for role, name in columns.items())
    return columns or ""


def _array_of(source: object) -> Floats:
    try:
        numbers = np.asarray(source).astype(np.float64, casting="same_kind")
    except (TypeError, ValueError) as error:
        raise Error(f"source must be a path, or an array of real numbers: {error}") from None
    if numbers.ndim != 3 or max(numbers.shape) > check.MOST_UINT32:
        raise Error(f"the shape is {numbers.shape}, and must be (frames, animals, 2 or 3)")
    if isinstance(source, np.ma.MaskedArray):
        numbers = np.where(source.mask, np.nan, numbers)
    return np.ascontiguousarray(numbers)


def _results(handle: ctypes.c_void_p) -> Measurement:
    index = 0
    while notice := library.murmur_measured_notice(handle, index):
        warnings.warn(notice.decode(errors="replace"), Notice, stacklevel=3)
        index += 1
    frames = library.murmur_measured_frames(handle)
    means, by_frame = {}, {}
    for name in ("count", "polarization", "milling", "mean_speed", *STRUCTURE):
        mean, by_frame[name] = ctypes.c_double(), np.empty(frames)
        library.murmur_measured(handle, name.encode(), mean, by_frame[name].ctypes.data, frames)
        means["mean_count" if name == "count" else name] = mean.value
    return Measurement(frames, library.murmur_measured_animals(handle), means, by_frame)
