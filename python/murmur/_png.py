"""Jupyter wants a PNG, and the standard library writes none."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS = 8
_RGB = 2


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


def encode(picture: NDArray[np.uint8]) -> bytes:
    height, width, _ = picture.shape
    header = struct.pack(">IIBBBBB", width, height, _BITS, _RGB, 0, 0, 0)
    unfiltered_rows = b"".join(b"\0" + row.tobytes() for row in picture)
    pixels = zlib.compress(unfiltered_rows)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")
