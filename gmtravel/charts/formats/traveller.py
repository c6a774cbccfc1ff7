"""Traveller sector files: T5 tab, T5 column, legacy SEC and lists, cut into the same cells."""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from gmtravel.charts.formats.world_list import is_listed_world, listed_worlds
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
# In a line that is otherwise legacy SEC: a zone, a gas giant or a name that is out of place.
_STRAY_IN_REMARKS = re.compile(r"\s[AR]\s+\S|\s(?:Amber|Red)\b")
_STRAY_AFTER_PBG = re.compile(r"\s(?:[AR]|Amber|Red)(?:\s\s|\s?$|\t| [OBAFGKM][0-9])")
_LIKE_A_NAME = re.compile(r"\b[A-Z][a-z]{2}")
_PLACEHOLDER = re.compile(r"[A-P]-[0-9]{1,2}")
_LIKE_A_WORLD = re.compile(r"[A-Z?][0-9A-Z?]{6}-[0-9A-Z?]|[0-9]{3}\s+[A-Z?][A-F]*[0-9?]{2}")


class Rows(NamedTuple):
    """The lines that look like worlds. One that could not be cut up has no hex or UWP."""

    numbers: list[int]
    cells: list[Sequence[str]]  # in the order of `_HEADINGS`, and not yet trimmed
    cut_short: bool  # the file seems to end in the middle of the last
    doubts: Mapping[int, str] = {}  # by line, a field that could mean two things


def world_rows(text: str, file: str) -> Rows | None:
    """None if nothing marks the text as a sector: neither a header nor a world."""
    plain = with_newlines(text).replace("\xa0", " ")
    lines = plain.split("\n", _MOST_LINES)
    doubts: dict[int, str] = {}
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
        found, doubts = _without_header(lines)
        numbers = list(found)
        cells = list(found.values())
        whole = cells
        if not any(row[0] for row in cells):
            return None
    if len(lines) > _MOST_LINES:
        raise BadInput(f"{file} is past the limit of {_MOST_LINES:,} lines for one sector.")
    return Rows(numbers, cells, numbers[-1:] == [len(lines)] and _ends_early(whole), doubts)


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

    quoting = separator != "\t" or '"' in header  # between tabs, a quote is just a character

    def cut(line: str) -> Sequence[str]:
        if not quoting or '"' not in line:
            return line[:_LONGEST_LINE].split(separator) + padding
        return next(csv.reader([line[:_LONGEST_LINE]], delimiter=separator)) + padding

    return cut


def _without_header(lines: Sequence[str]) -> tuple[dict[int, Sequence[str]], dict[int, str]]:
    """The cells of each line that looks like a world, and any doubts about them."""
    rows: dict[int, Sequence[str]] = {}
    listed: dict[int, str] = {}
    hex_column = slice(0)
    for number, whole in enumerate(lines, 1):
        line = whole[:_LONGEST_LINE].rstrip()
        if line.lstrip()[:1] in "#$@":
            continue
        if world := _HEX_THEN_UWP.search(line):
            hex_column = slice(*world.span(1))
        in_hex_column = len(digits := line[hex_column]) == 4 and digits.isdigit()
        if world and (cells := _legacy(line, world)):
            rows[number] = cells
        elif line[0].isspace() and not in_hex_column and not _is_indented_world(line, lines, rows):
            continue  # an orbit, under its system
        elif in_hex_column or _LIKE_A_WORLD.search(line) or is_listed_world(line):
            rows[number] = ("",) * len(_HEADINGS)
            if world:  # its name may run into its hex
                listed[number] = f"{line[: world.start()]} {line[world.start() :]}"
            else:
                listed[number] = line
    doubts = {}
    for number, found in listed_worlds({n: t for n, t in listed.items() if is_listed_world(t)}):
        rows[number] = (found.hex, _legacy_name(found.name), *found[2:-1], "")
        if found.doubt:
            doubts[number] = found.doubt
    return rows, doubts


def _is_indented_world(line: str, lines: Sequence[str], earlier: Mapping[int, object]) -> bool:
    first = lines[next(iter(earlier)) - 1] if earlier else line
    return is_listed_world(line) and first[0].isspace()


def _legacy(line: str, world: re.Match[str]) -> Sequence[str] | None:
    """The cells of a line that keeps to the order of legacy SEC."""
    if not (found := _AFTER_UWP.match(line, world.end())):
        return None
    remarks, zone, pbg, stars = found.groups("")
    name = _legacy_name(line[: world.start()])
    strays = _STRAY_IN_REMARKS.search(remarks) or _STRAY_AFTER_PBG.search(line, found.end(3))
    if strays or zone == "G" or (not world.start() and _LIKE_A_NAME.search(line)):
        return None
    return world[1], name, world[2], remarks, zone, pbg, stars, ""


def _legacy_name(text: str) -> str:
    name = text.strip().rstrip(".+")
    return "" if _PLACEHOLDER.fullmatch(name) else name


def _ends_early(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the last row stops short of a cell that every other row reaches."""
    reached = [max((at for at, cell in enumerate(row) if cell.strip()), default=0) for row in rows]
    return len(rows) > 2 and reached[-1] < min(reached[:-1])
