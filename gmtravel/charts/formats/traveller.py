"""Traveller sector files: T5 tab, T5 column and legacy SEC, each cut into the same cells."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from gmtravel.common.errors import BadInput
from gmtravel.common.files import with_newlines
from gmtravel.common.names import fold

# What a world's line is cut into, and the headings that each cell goes by.
_HEADINGS = {
    "hex": ("hex", "hexnbr", "location"),
    "name": ("name", "worldname", "world"),
    "uwp": ("uwp", "upp"),
    "remarks": ("remarks", "comments", "tradecodes", "codes", "codes&comments"),
    "zone": ("zone", "z", "travelzone"),
    "pbg": ("pbg",),
    "stars": ("stars", "stellar", "stellardata"),
    "sector": ("sector",),
}
_LONGEST_LINE = 1000
_MOST_LINES = 50_000  # a sector has only 1,280 hexes
_HEADER_WITHIN_LINES = 500

UWP = r"[A-Za-z?][0-9A-Za-z?]{6}-[0-9A-Za-z?]"
_UWP_HEADING = re.compile(r"(?i)\bu[wp]p\b")
_HEX_THEN_UWP = re.compile(rf"([0-9]{{4}})\s+({UWP})(?!\S)")
# A lone letter just after the UWP is a base, and one just before the PBG is a zone.
_AFTER_UWP = re.compile(
    r"(?:\s{1,2}\S(?=\s))?(.*?)\s(?:([A-Za-z-])\s{0,3})?([0-9X?][0-9A-FX?]{2})(?![0-9])"
    r"\s*(?:(?![OBAFGKM][0-9]\s?[IVD])\S+)?(.*)"
)
_WITHOUT_PBG = re.compile(r"(?:\s{1,2}\S(?=\s|$))?(.*?)(?:\s\s([A-Z]))?")
_LIKE_A_WORLD = re.compile(r"[A-Z?][0-9A-Z?]{6}-[0-9A-Z?]|[0-9]{3}\s+[A-Z?][A-F]*[0-9?]{2}")


class Rows(NamedTuple):
    """The lines that look like worlds. One that could not be cut up has no hex or UWP."""

    numbers: list[int]
    cells: list[Sequence[str]]  # in the order of `_HEADINGS`, and not yet trimmed
    cut_short: bool  # the file seems to end in the middle of the last


def world_rows(text: str, file: str) -> Rows | None:
    """None if nothing marks the text as a sector: neither a header nor a world."""
    plain = with_newlines(text).replace("\xa0", " ")
    lines = plain.split("\n", _MOST_LINES)
    if table := _table(lines):
        start, cut, pick = table
        numbers = [
            number
            for number, line in enumerate(lines[start:], start + 1)
            if line.lstrip(' \t,;|-"')[:1] not in "#" and line not in lines[start - 1 : start]
        ]
        whole = [cut(lines[number - 1]) for number in numbers]
        cells = list(map(pick, whole))
    else:
        found = dict(_legacy(lines))
        numbers = list(found)
        cells = list(found.values())
        whole = cells
        if not any(row[0] for row in cells):
            return None
    if len(lines) > _MOST_LINES:
        raise BadInput(f"{file} is past the limit of {_MOST_LINES:,} lines for one sector.")
    return Rows(numbers, cells, numbers[-1:] == [len(lines)] and _ends_early(whole))


class _Table(NamedTuple):
    start: int  # how many lines come before the worlds, the header last
    cut: Callable[[str], Sequence[str]]
    pick: Callable[[Sequence[str]], Sequence[str]]


def _table(lines: Sequence[str]) -> _Table | None:
    for index, line in enumerate(lines[:_HEADER_WITHIN_LINES]):
        if line.startswith("#") or not _UWP_HEADING.search(line[:_LONGEST_LINE]):
            continue
        below = next(filter(str.strip, lines[index + 1 : index + _HEADER_WITHIN_LINES]), "")
        cut = _by_dashes(below) or _by_separator(line)
        headings = [fold(heading) for heading in cut(line)]
        places = [
            next((headings.index(word) for word in words if word in headings), -1)
            for words in _HEADINGS.values()
        ]
        if places[0] >= 0 and places[2] >= 0:
            return _Table(index + 1, cut, itemgetter(*places))
    return None


def _by_dashes(ruler: str) -> Callable[[str], Sequence[str]] | None:
    """Each way of cutting ends a row with an empty cell, which stands for any absent column."""
    starts = [run.start() for run in re.finditer("-+", ruler[:_LONGEST_LINE])]
    if len(starts) < 2 or ruler.strip("- \t") or "\t" in ruler.strip():
        return None
    return itemgetter(*map(slice, starts, [*starts[1:], None]), slice(0))


def _by_separator(header: str) -> Callable[[str], Sequence[str]]:
    """Tabs, or whatever a spreadsheet has put in their place."""
    separator = max("\t,;|", key=header.count)
    padding = [""] * (header.count(separator, 0, _LONGEST_LINE) + 1)

    def cut(line: str) -> Sequence[str]:
        if '"' not in line:
            return line[:_LONGEST_LINE].split(separator) + padding
        return next(csv.reader([line[:_LONGEST_LINE]], delimiter=separator)) + padding

    return cut


def _legacy(lines: Sequence[str]) -> Iterator[tuple[int, Sequence[str]]]:
    hex_column = slice(0)
    for number, whole in enumerate(lines, 1):
        line = whole[:_LONGEST_LINE].rstrip()
        if line.lstrip()[:1] in "#$@":
            continue
        if world := _HEX_THEN_UWP.search(line):
            hex_column = slice(*world.span(1))
            name = line[: world.start()]
            rest = _after_uwp(line, world.end())
            yield number, (world[1], name, world[2], *rest, "")
        elif _LIKE_A_WORLD.search(line) or re.fullmatch("[0-9]{4}", line[hex_column]):
            yield number, ("",) * len(_HEADINGS)


def _after_uwp(line: str, start: int) -> Sequence[str]:
    """Remarks, zone, PBG and stars."""
    if found := _AFTER_UWP.match(line, start):
        return found.groups("")
    found = _WITHOUT_PBG.fullmatch(line, start)
    return (*(found.groups("") if found else ("", "")), "", "")


def _ends_early(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the last row stops short of a cell that every other row reaches."""
    reached = [max((at for at, cell in enumerate(row) if cell.strip()), default=0) for row in rows]
    return len(rows) > 2 and reached[-1] < min(reached[:-1])
