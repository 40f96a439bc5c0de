"""Checks what callers pass, since ctypes would wrap or cut it short in silence."""

import json
import os
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import Error

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
FilePath = str | os.PathLike[str]
Value = bool | int | float | FilePath | Sequence[float] | Sequence[str] | np.generic | NDArray[np.generic]

MOST_UINT32 = 2**32 - 1


def text(name: str, value: object) -> bytes:
    if not isinstance(value, str | bytes | os.PathLike):
        raise Error(f"{name} must be text, not {value!r}")
    try:
        encoded = os.fsencode(value)
    except UnicodeError as error:
        raise Error(f"{name} cannot be encoded: {error}") from None
    if b"\0" in encoded:
        raise Error(f"{name} holds a null character")
    return encoded


def _plain(value: object) -> object:
    if not isinstance(value, np.generic):
        raise TypeError
    return float(value) if isinstance(value, np.floating) else value.item()


def setting(key: str, value: Value) -> bytes:
    """As --set would take it."""
    plain = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
    if isinstance(plain, str | os.PathLike):
        return text(key, plain)
    try:
        # JSON spells numbers, flags and lists as TOML does.
        spelled = json.dumps(plain, ensure_ascii=False, default=_plain)
    except (TypeError, ValueError, RecursionError):
        spelled = "null"
    if spelled == "null":
        raise Error(f"{key} must be a number, a flag, text or a list, not {value!r}")
    holds_text = '"' in spelled
    return text(key, spelled if holds_text else spelled.replace("NaN", "nan").replace("Infinity", "inf"))


def whole(name: str, value: object, least: int = 0, most: int = MOST_UINT32) -> int:
    if isinstance(value, int | float | np.integer | np.floating):
        plain = value.item() if isinstance(value, np.generic) else value
        if least <= plain <= most and plain == int(plain):
            return int(plain)
    raise Error(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")


def reals(name: str, value: ArrayLike) -> Floats:
    if isinstance(value, np.ma.MaskedArray) and np.any(value.mask):
        raise Error(f"{name} has masked values")
    try:
        return np.asarray(value).astype(np.float64, order="C", casting="same_kind")
    except (TypeError, ValueError) as error:
        raise Error(f"{name} must be real numbers: {error}") from None


def floats(name: str, value: ArrayLike, shape: tuple[int, ...]) -> Floats:
    given = reals(name, value)
    if given.shape != shape:
        raise Error(f"{name} must have the shape {shape}, not {given.shape}")
    return given


def each(name: str, value: ArrayLike, count: int) -> Floats:
    """From one number for all boids, or a number for each."""
    given = reals(name, value)
    return np.full(count, given) if given.ndim == 0 else floats(name, given, (count,))


def memory(given: Mapping[str, ArrayLike] | None, names: list[str], count: int) -> list[Floats | None]:
    """An array or None for each of `names`. A vector such as "spin" may be given whole."""
    if not isinstance(given, Mapping | None):
        raise Error(f"memory must map names to numbers, as in {{'energy': 4}}, not {given!r}")
    found: dict[str, Floats] = {}
    for name, value in (given or {}).items():
        label = f"memory[{name!r}]"
        parts = [known for known in names if known.startswith(f"{name}.")]
        if name in names:
            found[name] = each(label, value, count)
        elif parts:
            vectors = reals(label, value)
            vectors = floats(label, vectors, (len(parts),) if vectors.ndim < 2 else (count, len(parts)))
            found |= {part: each(label, vectors[..., axis], count) for axis, part in enumerate(parts)}
        else:
            raise Error(f"the boids have no memory {name!r}; they have {', '.join(names) or 'none'}")
    return [found.get(name) for name in names]


def cells(
    given: Mapping[str, ArrayLike] | None, names: list[str], shape: tuple[int, ...]
) -> list[Floats | None]:
    """An array or None for each of `names`, or nothing if no cells are given."""
    if not isinstance(given, Mapping | None):
        raise Error(f"cells must map names to arrays, as in {{'food': 1}}, not {given!r}")
    found: dict[str, Floats] = {}
    for name, value in (given or {}).items():
        label = f"cells[{name!r}]"
        if name not in names:
            raise Error(f"the cells have no field {name!r}; they have {', '.join(names) or 'none'}")
        numbers = reals(label, value)
        found[name] = np.full(shape, numbers) if numbers.ndim == 0 else floats(label, numbers, shape)
    return [found.get(name) for name in names] if found else []


def number(name: str, value: float) -> float:
    return float(floats(name, value, ()))


def indices(value: ArrayLike, count: int) -> NDArray[np.uint32]:
    """From one index, several, or a mask of all the boids."""
    try:
        given = np.atleast_1d(list(value) if isinstance(value, set | frozenset) else value)
    except ValueError as error:
        raise Error(f"indices must be whole numbers: {error}") from None
    if given.dtype == bool and given.shape == (count,):
        given = np.flatnonzero(given)
    if given.ndim != 1 or (given.size > 0 and given.dtype.kind not in "iu"):
        raise Error(f"indices must be a list of whole numbers, or a mask of the {count} boids")
    strays = given[(given < 0) | (given >= count)]
    if strays.size > 0:
        raise Error(f"there is no boid {strays[0]}; the flock has {count}, numbered from 0")
    return given.astype(np.uint32)
