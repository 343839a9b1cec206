"""In place of Pillow's `Image` and `PngImagePlugin`: enough to put a picture inside an SVG."""

import zlib
from struct import pack
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from bookbuilder.browser.standins.refusal import refuse, refusing_all

DEED = "read or write picture files"
SIGNATURE = b"\x89PNG\r\n\x1a\n"
RGBA, FROM_ROW_ABOVE = 6, 2  # PNG's numbers for a kind of pixel and a kind of row

__getattr__ = refusing_all(DEED)


class Image:
    def __init__(self, pixels: NDArray[np.uint8]) -> None:
        if pixels.dtype != np.uint8 or pixels.shape[2:] != (4,):
            refuse(DEED)
        self.pixels = pixels

    def save(self, file: BinaryIO, format: str = "", pnginfo: object = None) -> None:
        if format != "png" or not hasattr(file, "write"):
            refuse(DEED)
        height, width, _ = self.pixels.shape
        # An enlarged picture repeats its rows, and their differences pack to almost nothing.
        rows = np.diff(self.pixels.reshape(height, -1), axis=0, prepend=np.uint8(0))
        body = zlib.compress(np.insert(rows, 0, FROM_ROW_ABOVE, axis=1).tobytes())
        header = pack(">2L2B3x", width, height, 8, RGBA)
        file.write(SIGNATURE + _chunk(b"IHDR" + header) + _chunk(b"IDAT" + body) + _chunk(b"IEND"))

    def __getattr__(self, name: str) -> object:
        return refusing_all(DEED)(name)


fromarray = Image


class PngInfo:
    def add_text(self, key: str, value: str) -> None:
        """A colour map signs the picture of itself, and nobody reads that."""


def _chunk(tagged: bytes) -> bytes:
    return pack(">L", len(tagged) - 4) + tagged + pack(">L", zlib.crc32(tagged))
