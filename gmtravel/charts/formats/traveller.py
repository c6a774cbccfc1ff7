"""Traveller sector files: T5 tab, T5 column, legacy SEC and home-made lists.

Each is first cut into the same cells. Those then give a world's place, fuel and zone.
"""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from gmtravel.charts.codes import from_legacy, fuel_flags
from gmtravel.charts.columns import Columns, capped
from gmtravel.charts.contents import ANOMALY_BIT, ZONE_BITS
from gmtravel.charts.formats.world_list import (
    LOOSE_UWP,
    TRADE_CODES,
    is_listed_world,
    listed_worlds,
)
from gmtravel.charts.sectors import COLUMNS, ROWS, Sector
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
    "bases": ("bases", "base", "b"),
    "allegiance": ("allegiance", "alleg", "al", "a"),
    "sector": ("sector",),
}
_LONGEST_LINE = 1000
_MOST_LINES = 50_000  # a sector has only 1,280 hexes
_HEADER_WITHIN_LINES = 500

UWP = r"[A-Za-z?][0-9A-Za-z?]{6}-[0-9A-Za-z?]"
_UWP_HEADING = re.compile(r"[Uu][WwPp][Pp]\b")
_HEX_THEN_UWP = re.compile(rf"([0-9]{{4}})\s+({UWP})(?!\S)")
# A lone letter just after the UWP is a base, and one just before the PBG is a zone.
_AFTER_UWP = re.compile(
    r"(?:\s{1,2}(\S)(?=\s))?(.*?)\s(?:([A-Za-z-])\s{0,3})?([0-9X?][0-9A-FX?]{2})(?![0-9])"
    r"\s*(?:(?![OBAFGKM][0-9]\s?[IVD])(\S+))?(.*)"
)
# In a line that is otherwise legacy SEC: a zone, a gas giant or a name that is out of place.
_STRAY_IN_REMARKS = re.compile(r"\s[AR]\s+\S|\s(?:Amber|Red|AZ|RZ)\b|^\s{1,2}NS[A-Z]*\b")
_STRAY_AFTER_PBG = re.compile(r"\s(?:[AR]Z?|Amber|Red)(?:\s\s|\s?$|\t| [OBAFGKM][0-9])")
_LIKE_A_NAME = re.compile(r"\b[A-Z][a-z]{2}")
_PLACEHOLDER = re.compile(r"[A-P]-[0-9]{1,2}")
_LIKE_A_WORLD = re.compile(r"[A-Z?][0-9A-Z?]{6}-[0-9A-Z?]|[0-9]{3}\s+[A-Z?][A-F]*[0-9?]{2}")


Cutter = Callable[[str], Sequence[str]]  # it cuts a line into cells


class Rows(NamedTuple):
    """The lines that look like worlds. One that could not be cut up has no hex or UWP."""

    cells: Mapping[int, Sequence[str]] = {}  # by line; in the order of `_HEADINGS`, and untrimmed
    cut_short: bool = False  # the file seems to end in the middle of the last
    doubts: Mapping[int, str] = {}  # by line, a field that could mean two things


def world_rows(text: str, file: str) -> Rows | None:
    """Find a sector's rows of worlds. Return None if the text has no header and no world."""
    lines = with_newlines(text).replace("\xa0", " ").split("\n", _MOST_LINES)
    rows = _under_header(lines) or _without_header(lines)
    if rows and len(lines) > _MOST_LINES:
        raise BadInput(f"{file} is past the limit of {_MOST_LINES:,} lines for one sector.")
    return rows


def _under_header(lines: Sequence[str]) -> Rows | None:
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
            return _table(lines, index, cut, places)
    return None


def _table(lines: Sequence[str], header: int, cut: Cutter, places: Sequence[int]) -> Rows:
    """`places` says where each of our cells is in the file's own order."""
    rows = {
        number: cut(line)
        for number, line in enumerate(lines[header + 1 :], header + 2)
        if line.lstrip(' \t,;|-"')[:1] not in "#" and line != lines[header]
    }
    in_order = itemgetter(*places)
    return Rows({number: in_order(row) for number, row in rows.items()}, _ends_early(rows, lines))


def _by_dashes(ruler: str) -> Cutter | None:
    """Split rows at the header's dashes. An extra empty cell stands for any absent column."""
    starts = [run.start() for run in re.finditer("-+", ruler[:_LONGEST_LINE])]
    if len(starts) < 2 or ruler.strip("- \t") or "\t" in ruler.strip():
        return None
    return itemgetter(*map(slice, starts, [*starts[1:], None]), slice(0))


def _by_separator(header: str) -> Cutter:
    """Split rows at tabs, or at the separator that a spreadsheet used instead."""
    separator = max("\t,;|", key=header.count)
    padding = [""] * (header.count(separator, 0, _LONGEST_LINE) + 1)

    quoting = separator != "\t" or '"' in header  # between tabs, a quote is just a character

    def cut(line: str) -> Sequence[str]:
        if not quoting or '"' not in line:
            return line[:_LONGEST_LINE].split(separator) + padding
        return next(csv.reader([line[:_LONGEST_LINE]], delimiter=separator)) + padding

    return cut


def _without_header(lines: Sequence[str]) -> Rows | None:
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
            # A name may run into its hex.
            listed[number] = f"{line[: world.start()]} {line[world.start() :]}" if world else line
    worlds = listed_worlds(listed)
    for number, each in worlds.items():
        details = each.remarks, each.zone, each.pbg, each.stars, each.bases, each.allegiance
        rows[number] = each.hex, _legacy_name(each.name), each.uwp, *details, ""
    if not any(row[0] for row in rows.values()):
        return None
    doubts = {number: world.doubt for number, world in worlds.items() if world.doubt}
    return Rows(rows, _ends_early(rows, lines), doubts)


def _is_indented_world(line: str, lines: Sequence[str], earlier: Mapping[int, object]) -> bool:
    first = lines[next(iter(earlier)) - 1] if earlier else line
    return is_listed_world(line) and first[0].isspace()


def _legacy(line: str, world: re.Match[str]) -> Sequence[str] | None:
    """The cells of a line that keeps to the order of legacy SEC."""
    if not (found := _AFTER_UWP.match(line, world.end())):
        return None
    base, remarks, zone, pbg, allegiance, stars = found.groups("")
    name = _legacy_name(line[: world.start()])
    before_pbg = f"{remarks} G" if zone == "G" else remarks  # `A G` is a zone and a gas giant
    strays = _STRAY_IN_REMARKS.search(before_pbg) or _STRAY_AFTER_PBG.search(line, found.end(4))
    lacks_name = not world.start() or TRADE_CODES.fullmatch(name)
    if strays or (lacks_name and _LIKE_A_NAME.search(line)):
        return None
    bases = from_legacy(base, allegiance, remarks)
    return world[1], name, world[2], remarks, zone, pbg, stars, bases, allegiance, ""


def _legacy_name(text: str) -> str:
    name = text.strip().rstrip(".+")
    return "" if _PLACEHOLDER.fullmatch(name) else name


def _ends_early(rows: Mapping[int, Sequence[str]], lines: Sequence[str]) -> bool:
    """Whether the file ends in a row that stops short of a cell that every other row reaches."""
    if len(lines) not in rows or len(rows) <= 2:
        return False
    *others, last = (
        max((at for at, cell in enumerate(row) if cell.strip()), default=0) for row in rows.values()
    )
    return last < min(others)


_UWP = re.compile(f"{UWP}|{LOOSE_UWP}")
_HEXES = {
    f"{column:02}{row:02}": (column, row)
    for column in range(1, COLUMNS + 1)
    for row in range(1, ROWS + 1)
}
_NO_NAME = ("-", ".", "?")
_ZONES = dict.fromkeys("AU", ZONE_BITS["amber"]) | dict.fromkeys("RF", ZONE_BITS["red"])
_ZONES |= {zone.upper(): bit for zone, bit in ZONE_BITS.items()}
_ZONES |= {"AZ": ZONE_BITS["amber"], "RZ": ZONE_BITS["red"]}


class Worlds(NamedTuple):
    """The worlds of a sector whose own position is not settled yet."""

    hexes: Sequence[str]
    columns: Columns
    abbreviation: str
    problems: Sequence[str]

    def placed(self, sector: Sector) -> Columns:
        tops = {column: sector.centre(column, 0) for column in range(1, COLUMNS + 1)}
        spots = [_HEXES[digits] for digits in self.hexes]
        x = [tops[column][0] for column, _ in spots]
        return self.columns._replace(x=x, y=[tops[column][1] - row for column, row in spots])


def read_worlds(rows: Rows, file: str) -> Worlds:
    lines: dict[str, int] = {}  # of the worlds that are kept, by hex
    problems = [f"{file}, line {line}: {doubt}." for line, doubt in rows.doubts.items()]
    for line, cells in rows.cells.items():
        # A spreadsheet takes 0101 for a number, and drops its zero.
        digits = cells[0].strip().zfill(4)
        uwp = cells[2].strip()
        if digits not in _HEXES or not _UWP.fullmatch(uwp):
            complaint = _complaint(cells[0].strip(), uwp)
            problems.append(f"{file}, line {line}: {complaint}, so this world is left out.")
            continue
        if digits in lines:  # Traveller Map keeps the last too
            again = f"hex {digits} is given again on line {line}"
            problems.append(f"{file}, line {lines[digits]}: {again}, so this world is left out.")
        lines[digits] = line
    if rows.cut_short:
        problems.append(f"{file}, line {max(rows.cells)}: the file seems to be cut short here.")
    if problems and not lines:
        raise BadInput(*problems[:5])
    stated = (row[-1].strip() for row in rows.cells.values() if _UWP.match(row[2]))
    if problems and len(set(stated) - {""}) > 1:
        raise BadInput(f"{file} holds more than one sector. Save each in a file of its own.")
    kept = [rows.cells[line] for line in lines.values()]
    cut = zip(*kept, strict=True) if kept else [()] * len(_HEADINGS)
    _, names, uwps, remarks, zones, pbgs, stars, bases, allegiances, sectors = cut
    profiles = [
        uwp.upper() if uwp[8:].strip("-") else f"{uwp[:7]}-?" for uwp in map(str.strip, uwps)
    ]
    tags = list(map(_trimmed, remarks))
    columns = Columns.of(
        names=list(map(_name, names, lines)),
        flags=list(map(_flags, profiles, tags, zones, pbgs)),
        uwps=profiles,
        tags=tags,
        spectra=list(map(_trimmed, stars)),
        bases=list(map(_trimmed, bases)),
        allegiances=list(map(_trimmed, allegiances)),
        pbgs=list(map(_pbg, pbgs)),
    )
    return Worlds(list(lines), columns, "".join(sectors[:1]).strip(), capped(problems, file))


def _trimmed(cell: str) -> str:
    """Trim the cells. A cell that holds only dashes counts as empty."""
    text = cell.strip()
    return text if text.strip("-") else ""


def _pbg(cell: str) -> str:
    """Trim a PBG, and put back any zeros that a spreadsheet dropped from its start."""
    return cell.strip().zfill(3) if cell.strip().isdecimal() else _trimmed(cell)


def _complaint(digits: str, uwp: str) -> str:
    if not digits and not uwp:
        return "it needs a hex and then a UWP, as in 0101 A788899-C"
    if digits.zfill(4) not in _HEXES:
        return f"'{digits[:20]}' is not a hex from 0101 to {COLUMNS}{ROWS}"
    return f"'{uwp[:20]}' is not a UWP such as A788899-C"


def _name(text: str, digits: str) -> str:
    """Clean a world's name. Some files give a nameless world a dot or its hex as a name."""
    name = " ".join(text.split())
    return "" if name in _NO_NAME or name == digits else name


def _flags(uwp: str, remarks: str, zone: str, pbg: str) -> int:
    flags = fuel_flags(uwp, pbg) | _ZONES.get(zone.strip().upper(), 0)
    return flags | ANOMALY_BIT if "{" in remarks and "{anomaly}" in remarks.lower() else flags
