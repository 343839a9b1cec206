"""Reads a TrueType file, and no more of it than is asked for. All lengths are in font units."""

from bisect import bisect_left
from functools import cache, cached_property
from pathlib import Path
from struct import iter_unpack, unpack_from
from typing import NamedTuple

from bookbuilder.browser.standins.refusal import refuse

GLYPH_HEADER = 10  # bytes: how many contours there are, and the box round them


class Box(NamedTuple):
    left: int
    bottom: int
    right: int
    top: int


def word(data: bytes, at: int) -> int:
    return data[at] << 8 | data[at + 1]


def words(data: bytes, at: int, count: int) -> tuple[int, ...]:
    return unpack_from(f">{count}H", data, at)


def signed(data: bytes, at: int) -> int:
    return unpack_from(">h", data, at)[0]


class TrueType:
    def __init__(self, data: bytes) -> None:
        if data[:4] not in (b"\0\1\0\0", b"true"):
            refuse("read a font that is not TrueType")
        directory = iter_unpack(">4s4xLL", data[12 : 12 + 16 * word(data, 4)])
        self.tables = {tag.decode(): data[at : at + size] for tag, at, size in directory}
        self.units_per_em = word(self.tables["head"], 18)
        self.glyph_count = word(self.tables["maxp"], 4)

    @cached_property
    def names(self) -> dict[tuple[int, ...], bytes]:
        """Keyed by platform, encoding, language and kind of name."""
        table = self.tables["name"]
        strings = table[word(table, 4) :]
        records = iter_unpack(">6H", table[6 : 6 + 12 * word(table, 2)])
        return {tuple(key): strings[at : at + size] for *key, size, at in records if size}

    def name(self, kind: int) -> str:
        windows, mac = self.names.get((3, 1, 0x409, kind)), self.names.get((1, 0, 0, kind), b"")
        return windows.decode("utf-16-be") if windows else mac.decode("latin-1")

    def glyph_for(self, character: int) -> int:
        """Glyph 0 means that the font lacks the character."""
        ends, runs = self._character_runs
        index = bisect_left(ends, character)
        if index == len(ends) or character < runs[index][0]:
            return 0
        start, glyphs = runs[index]
        return glyphs[character - start] & 0xFFFF

    @cached_property
    def _character_runs(self) -> tuple[list[int], list[tuple[int, range | list[int]]]]:
        """Where each run of characters ends, and for each its start and its glyphs."""
        table = self.tables["cmap"]
        records = iter_unpack(">HHL", table[4 : 4 + 8 * word(table, 2)])
        maps = {word(table, at): table[at:] for platform, _, at in records if platform in (0, 3)}
        runs: list[tuple[int, range | list[int]]] = []
        if groups := maps.get(12) or maps.get(13):
            (count,) = unpack_from(">L", groups, 12)
            for start, end, glyph in iter_unpack(">3L", groups[16 : 16 + 12 * count]):
                size = end - start + 1
                runs.append((start, range(glyph, glyph + size) if 12 in maps else [glyph] * size))
        else:
            table = maps[4]
            size = word(table, 6)
            for at in range(14, 14 + size, 2):
                end, start = word(table, at), word(table, at + size + 2)
                shift, jump = word(table, at + 2 * size + 2), word(table, at + 3 * size + 2)
                if jump and start != 0xFFFF:
                    listed = words(table, at + 3 * size + 2 + jump, end - start + 1)
                    runs.append((start, [glyph + shift if glyph else 0 for glyph in listed]))
                else:
                    runs.append((start, range(start + shift, end + shift + 1)))
        return [start + len(glyphs) - 1 for start, glyphs in runs], runs

    def advance(self, glyph: int) -> int:
        listed = word(self.tables["hhea"], 34)  # later glyphs are as wide as the last one listed
        return word(self.tables["hmtx"], 4 * min(glyph, listed - 1))

    def left_bearing(self, glyph: int) -> int:
        listed = word(self.tables["hhea"], 34)
        return signed(
            self.tables["hmtx"], 4 * glyph + 2 if glyph < listed else 2 * (listed + glyph)
        )

    def box(self, glyph: int) -> Box:
        """Round the glyph's ink, once it is moved to its left bearing."""
        if not (data := self.glyph_data(glyph)):
            return Box(0, 0, 0, 0)
        left, bottom, right, top = unpack_from(">4h", data, 2)
        bearing = self.left_bearing(glyph)
        return Box(bearing, bottom, bearing + right - left, top)

    def glyph_data(self, glyph: int) -> bytes:
        if word(self.tables["head"], 50):
            start, end = unpack_from(">2L", self.tables["loca"], 4 * glyph)
        else:
            start, end = (2 * half for half in words(self.tables["loca"], 2 * glyph, 2))
        return self.tables["glyf"][start:end]


@cache
def read_font(path: str) -> TrueType:
    if not (data := Path(path).read_bytes()):  # left empty to save readers the download
        refuse(f"set text in the font {Path(path).stem}")
    return TrueType(data)
