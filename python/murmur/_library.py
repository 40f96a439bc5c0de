"""murmur.h, as ctypes has it. Every call releases the interpreter's lock."""

import ctypes
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from importlib.resources import files
from typing import Any


class Error(Exception):
    """Bad input, or work that failed. The flock is as it was before the call."""


class Notice(UserWarning):
    """Something worked, but perhaps not as expected."""


class Options(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("backend", c_char_p),
        ("settings", POINTER(c_char_p)),
        ("threads", c_uint32),
        ("keeps_trails", c_uint32),
    )


class Obstacle(ctypes.Structure):
    _fields_ = (
        ("shape", c_char_p),
        ("center", c_double * 3),
        ("radius", c_double),
        ("size", c_double * 3),
        ("moving", c_uint32),
    )


class Boids(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("count", c_uint32),
        ("positions", c_void_p),
        ("velocities", c_void_p),
        ("species", c_void_p),
        ("memory", POINTER(c_void_p)),
        ("cells", POINTER(c_void_p)),
        ("cell_count", c_size_t),
    )


class MeasureOptions(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("only", POINTER(c_char_p)),
        ("wrap", c_double * 3),
        ("largest_group", c_uint32),
        ("threads", c_uint32),
        ("columns", c_char_p),
        ("no_wrap", c_uint64),
    )


library = ctypes.CDLL(str(files(__package__) / "libmurmur.so"))


def _raise_on_failure(status: int, *_call: object) -> None:
    if status != 0:
        raise Error(library.murmur_last_error().decode(errors="replace"))


_STATUS = object()
_HANDLE = _ARRAY = c_void_p
_FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "last_error": (c_char_p,),
    "next_notice": (c_char_p, _HANDLE),
    "version": (c_char_p,),
    "open": (_STATUS, c_char_p, POINTER(Options), POINTER(_HANDLE)),
    "open_text": (_STATUS, c_char_p, POINTER(Options), POINTER(_HANDLE)),
    "open_rule": (_STATUS, c_char_p, POINTER(Options), POINTER(_HANDLE)),
    "open_bytes": (_STATUS, c_char_p, c_size_t, POINTER(Options), POINTER(_HANDLE)),
    "close": (None, _HANDLE),
    "step": (_STATUS, _HANDLE, c_uint64),
    "step_count": (c_uint64, _HANDLE),
    "count": (c_uint32, _HANDLE),
    "obstacle_count": (c_uint32, _HANDLE),
    "dimensions": (c_int, _HANDLE),
    "backend": (c_char_p, _HANDLE),
    "hash": (_STATUS, _HANDLE, POINTER(c_uint64)),
    "statistic": (_STATUS, _HANDLE, c_char_p, POINTER(c_double)),
    "set": (_STATUS, _HANDLE, c_char_p, c_char_p),
    "get": (_STATUS, _HANDLE, c_char_p, POINTER(c_char_p)),
    "read_doubles": (_STATUS, _HANDLE, _ARRAY, _ARRAY, c_size_t, c_uint32),
    "read_integers": (_STATUS, _HANDLE, _ARRAY, _ARRAY, c_size_t, c_uint32),
    "read_ids": (_STATUS, _HANDLE, _ARRAY, c_size_t, c_uint32),
    "read_colors": (_STATUS, _HANDLE, _ARRAY, c_size_t, c_uint32),
    "memory_type": (c_char_p, _HANDLE, c_uint32),
    "total_name": (c_char_p, _HANDLE, c_uint32),
    "memory_name": (c_char_p, _HANDLE, c_uint32),
    "read_memory": (_STATUS, _HANDLE, c_uint32, _ARRAY, c_size_t, c_uint32),
    "cell_name": (c_char_p, _HANDLE, c_uint32),
    "cells_along": (c_uint32, _HANDLE, c_uint32),
    "read_cells": (_STATUS, _HANDLE, c_uint32, _ARRAY, c_size_t),
    "write": (_STATUS, _HANDLE, POINTER(Boids)),
    "add": (_STATUS, _HANDLE, POINTER(Boids)),
    "spawn": (_STATUS, _HANDLE, _ARRAY, c_double, c_uint32, c_uint32),
    "remove": (_STATUS, _HANDLE, _ARRAY, c_uint32),
    "neighbors": (_STATUS, _HANDLE, _ARRAY, c_double, _ARRAY, c_uint32, POINTER(c_uint32)),
    "add_obstacle": (_STATUS, _HANDLE, POINTER(Obstacle), POINTER(c_uint32)),
    "move_obstacle": (_STATUS, _HANDLE, c_uint32, _ARRAY),
    "remove_obstacle": (_STATUS, _HANDLE, c_uint32),
    "take_snapshot": (_STATUS, _HANDLE, POINTER(_HANDLE)),
    "restore": (_STATUS, _HANDLE, _HANDLE),
    "snapshot_bytes": (_STATUS, _HANDLE, POINTER(_ARRAY), POINTER(c_size_t)),
    "free_snapshot": (None, _HANDLE),
    "save": (_STATUS, _HANDLE, c_char_p),
    "picture": (_STATUS, _HANDLE, c_uint32, c_uint32, _ARRAY, c_size_t),
    "measure_files": (_STATUS, POINTER(c_char_p), POINTER(MeasureOptions), POINTER(_HANDLE)),
    "measure_array": (_STATUS, _ARRAY, *[c_uint32] * 3, POINTER(MeasureOptions), POINTER(_HANDLE)),
    "measured_frames": (c_uint32, _HANDLE),
    "measured_animals": (c_uint32, _HANDLE),
    "measured_notice": (c_char_p, _HANDLE, c_uint32),
    "measured": (_STATUS, _HANDLE, c_char_p, POINTER(c_double), _ARRAY, c_uint32),
    "free_measurement": (None, _HANDLE),
}


def _declare() -> None:
    for name, (result, *arguments) in _FUNCTIONS.items():
        function = getattr(library, f"murmur_{name}")
        function.argtypes = arguments
        function.restype = c_int if result is _STATUS else result
        if result is _STATUS:
            function.errcheck = _raise_on_failure


_declare()
