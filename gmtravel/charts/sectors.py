"""Sectors, and the `XXYY` numbers of their hexes."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmtravel.charts.geometry import hex_centre, nearest_hex
from gmtravel.charts.places import Position
from gmtravel.common.errors import BadInput
from gmtravel.common.names import ambiguous, fold

COLUMNS, ROWS = 32, 40
SUBSECTORS = "ABCDEFGHIJKLMNOP"  # four across and four down
_ACROSS, _DOWN = COLUMNS // 4, ROWS // 4  # the hexes of a subsector
OWN_HEXES = 99  # the columns and rows of a referee's own chart: all that `XXYY` can number

_LABEL = re.compile(r"(.*?)[\s,/:]*(?<![0-9])([0-9]{2})([0-9]{2})")
_UNNAMED = re.compile(r"(?i)sector (-?[0-9]{1,15}), ?(-?[0-9]{1,15})")


class Sector(NamedTuple):
    name: str
    x: int
    y: int
    other_names: Sequence[str] = ()  # its abbreviation, and what other peoples call it
    columns: int = COLUMNS  # a referee's own hex chart may be larger
    rows: int = ROWS
    first: int = 1  # the number by which its first column and row are labelled
    subsectors: Sequence[str] = ()  # the names of A to P, if it gives any
    allegiances: Mapping[str, str] = {}  # what each code stands for
    borders: Sequence[str] = ()  # each an allegiance, then the hexes just inside its border

    def centre(self, column: int, row: int) -> Position:
        """Give the centre of a hex. A column or row past the edge is in the next sector."""
        q = COLUMNS * self.x + column - 1
        return hex_centre(q, ROWS * self.y + row - ROWS - q // 2)

    def holds(self, column: int, row: int) -> bool:
        return 1 <= column <= self.columns and 1 <= row <= self.rows


class Subsector(NamedTuple):
    sector: Sector
    number: int  # from 0, for A

    @property
    def letter(self) -> str:
        return SUBSECTORS[self.number]

    @property
    def name(self) -> str:
        return self.sector.subsectors[self.number] if self.sector.subsectors else ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.address})" if self.name else self.address

    @property
    def address(self) -> str:
        return f"{self.sector.name} {self.letter}"

    @property
    def centres(self) -> list[Position]:
        down, across = divmod(self.number, 4)
        return [
            self.sector.centre(across * _ACROSS + column + 1, down * _DOWN + row + 1)
            for column in range(_ACROSS)
            for row in range(_DOWN)
        ]


class Hex(NamedTuple):
    sector: Sector
    column: int
    row: int

    @property
    def digits(self) -> str:
        shift = self.sector.first - 1
        return f"{self.column + shift:02}{self.row + shift:02}"

    @property
    def label(self) -> str:
        return f"{self.sector.name} {self.digits}"

    @property
    def centre(self) -> Position:
        return self.sector.centre(self.column, self.row)

    @property
    def subsector(self) -> Subsector:
        (x, column), (y, row) = divmod(self.column - 1, COLUMNS), divmod(self.row - 1, ROWS)
        sector = self.sector
        if x or y:  # far out on a referee's own chart
            sector = sector._replace(x=sector.x + x, y=sector.y + y)
        return Subsector(sector, row // _DOWN * 4 + column // _ACROSS)


class SectorMap:
    """The sectors of a chart. Space goes on beyond them, in sectors known only by position."""

    def __init__(self, sectors: Sequence[Sector]) -> None:
        self.sectors = sectors
        self._by_position = {(sector.x, sector.y): sector for sector in sectors}

    def hex_at(self, at: Position) -> Hex:
        q, r = nearest_hex(at)
        x, column = divmod(q, COLUMNS)
        y, row = divmod(r + q // 2 + ROWS - 1, ROWS)
        if sector := self._by_position.get((x, y)):
            return Hex(sector, column + 1, row + 1)
        for sector in self.sectors[:1]:  # only a chart's one sector is ever outsize
            spot = column + 1 + COLUMNS * (x - sector.x), row + 1 + ROWS * (y - sector.y)
            if sector.holds(*spot):
                return Hex(sector, *spot)
        return Hex(Sector(f"Sector {x},{y}", x, y), column + 1, row + 1)

    def covers(self, at: Position) -> bool:
        sector = self.hex_at(at).sector
        return (sector.x, sector.y) in self._by_position

    def named(self, text: str, *, prefix: bool = False) -> list[Sector]:
        if spot := _UNNAMED.fullmatch(text):
            x, y = int(spot[1]), int(spot[2])
            return [self._by_position.get((x, y), Sector(f"Sector {x},{y}", x, y))]
        wanted = fold(text)
        return (
            [sector for sector in self.sectors if sector.name == text]
            or [sector for sector in self.sectors if fold(sector.name) == wanted]
            or [sector for sector in self.sectors if wanted in map(fold, sector.other_names)]
            or [s for s in self.sectors if prefix and wanted and fold(s.name).startswith(wanted)]
        )

    def hexes(self, text: str, *, prefix: bool = False) -> list[Hex]:
        """Each hex that `1910` or `Spin 1910` could be, even one past its sector's edge."""
        found = _LABEL.fullmatch(text[:300]) if self.sectors and text[-4:].isdigit() else None
        if not found:
            return []
        sectors = self.named(found[1], prefix=prefix) if found[1] else self.sectors
        column, row = int(found[2]) + 1, int(found[3]) + 1
        return [Hex(sector, column - sector.first, row - sector.first) for sector in sectors]

    def subsectors(self, text: str, near: Position | None = None) -> list[Subsector]:
        """List the subsectors that `C` or `Regina` could mean, those in `near`'s sector first."""
        every = [Subsector(s, number) for s in self.sectors for number in range(len(SUBSECTORS))]
        wanted = fold(text)
        where, _, letter = text.strip().rpartition(" ")
        sectors = self.named(where, prefix=True) if where else self.sectors
        found = [
            each for each in every if wanted and wanted in (fold(each.name), fold(each.label))
        ] or [each for each in every if each.letter == letter.upper() and each.sector in sectors]
        own = [each for each in found if near and each.sector is self.hex_at(near).sector]
        return own or found

    def find(self, text: str, *, prefix: bool = False) -> Hex | None:
        """The hex that was typed, or None if the text is something else."""
        hexes = self.hexes(text, prefix=prefix)
        if not hexes:
            return None
        sector, column, row = hexes[0]
        if not sector.holds(column, row):
            first, last = Hex(sector, 1, 1).digits, Hex(sector, sector.columns, sector.rows).digits
            size = f"columns run from {first[:2]} to {last[:2]}, and rows to {last[2:]}"
            raise BadInput(f"There is no hex {hexes[0].digits}: {size}.")
        if len(hexes) > 1:
            raise ambiguous(text, [found.label for found in hexes])
        return hexes[0]
