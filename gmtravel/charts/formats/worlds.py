"""What the cells of a sector file mean: where each world is, its fuel and its zone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmtravel.charts.contents import ANOMALY_BIT, FUEL_BITS, ZONE_BITS
from gmtravel.charts.drafts import Columns
from gmtravel.charts.formats.traveller import UWP, Rows
from gmtravel.charts.formats.world_list import LOOSE_UWP
from gmtravel.charts.sectors import COLUMNS, ROWS, Sector
from gmtravel.charts.survey import capped
from gmtravel.common.errors import BadInput

_UWP = re.compile(f"{UWP}|{LOOSE_UWP}")
_HEXES = {
    f"{column:02}{row:02}": (column, row)
    for column in range(1, COLUMNS + 1)
    for row in range(1, ROWS + 1)
}
_NO_NAME = ("-", ".", "?")
_ZONES = dict.fromkeys("AU", ZONE_BITS["amber"]) | dict.fromkeys("RF", ZONE_BITS["red"])
_ZONES |= {zone.upper(): bit for zone, bit in ZONE_BITS.items()}
_PORTS = dict.fromkeys("AB", FUEL_BITS["refined"]) | dict.fromkeys("CD", FUEL_BITS["unrefined"])
_SOME = frozenset("123456789ABCDEF")  # a figure above 0; X and ? are unknown
_BREATHABLE = frozenset("23456789DEF")  # under any other atmosphere, the seas are not water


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
    lines: dict[str, int] = {}
    by_hex: dict[str, Sequence[str]] = {}
    problems = [f"{file}, line {line}: {doubt}." for line, doubt in rows.doubts.items()]
    for line, cells in zip(rows.numbers, rows.cells, strict=True):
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
        lines[digits], by_hex[digits] = line, cells
    sound = list(by_hex.values())
    if rows.cut_short:
        problems.append(f"{file}, line {rows.numbers[-1]}: the file seems to be cut short here.")
    cut = [list(map(str.strip, column)) for column in zip(*sound, strict=True)]
    _, names, uwps, remarks, zones, pbgs, stars, sectors = cut or [[]] * 8
    if problems and not sound:
        raise BadInput(*problems[:5])
    if problems and len({row[-1].strip() for row in rows.cells if _UWP.match(row[2])} - {""}) > 1:
        raise BadInput(f"{file} holds more than one sector. Save each in a file of its own.")
    uwps = [uwp.upper() if uwp[8:].strip("-") else f"{uwp[:7]}-?" for uwp in uwps]
    columns = Columns.of(
        names=list(map(_name, names, lines)),
        flags=list(map(_flags, uwps, remarks, zones, pbgs)),
        uwps=uwps,
        tags=["" if text == "-" else text for text in remarks],
        spectra=["" if text == "-" else text for text in stars],
    )
    return Worlds(list(lines), columns, "".join(sectors[:1]), capped(problems, file))


def _complaint(digits: str, uwp: str) -> str:
    if not digits and not uwp:
        return "it needs a hex and then a UWP, as in 0101 A788899-C"
    if digits.zfill(4) not in _HEXES:
        return f"'{digits[:20]}' is not a hex from 0101 to {COLUMNS}{ROWS}"
    return f"'{uwp[:20]}' is not a UWP such as A788899-C"


def _name(text: str, digits: str) -> str:
    """Some files fill in the name of a nameless world with a dot, or with its hex."""
    return "" if text in _NO_NAME or text == digits else " ".join(text.split())


def _flags(uwp: str, remarks: str, zone: str, pbg: str) -> int:
    flags = _PORTS.get(uwp[0], 0) | _ZONES.get(zone.upper(), 0)
    if pbg[-1:] in _SOME:
        flags |= FUEL_BITS["gas-giant"]
    if uwp[3] in _SOME and uwp[2] in _BREATHABLE:
        flags |= FUEL_BITS["water"]
    return flags | ANOMALY_BIT if "{" in remarks and "{anomaly}" in remarks.lower() else flags
