import ctypes
import weakref
from collections.abc import Callable
from typing import Any, NoReturn

from ._library import library


def free_with(owner: object, free: Callable[[ctypes.c_void_p], None], handle: ctypes.c_void_p) -> None:
    finalizer: Any = weakref.finalize(owner, free, handle)
    # At exit, a daemon thread may still be using it.
    finalizer.atexit = False


class Snapshot:
    """A flock at one moment, from `Flock.snapshot`. `bytes(snapshot)` is a .flock file."""

    def __init__(self, flock: ctypes.c_void_p) -> None:
        self._handle = ctypes.c_void_p()
        free_with(self, library.murmur_free_snapshot, self._handle)
        library.murmur_take_snapshot(flock, self._handle)

    def __bytes__(self) -> bytes:
        start, size = ctypes.c_void_p(), ctypes.c_size_t()
        library.murmur_snapshot_bytes(self._handle, start, size)
        return ctypes.string_at(start, size.value)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a snapshot belongs to this process; pickle or copy the flock, or bytes(snapshot)")
