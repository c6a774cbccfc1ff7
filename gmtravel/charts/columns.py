"""Systems as the readers collect them, column by column, and their packing into a chart."""

import math
import re
from array import array
from collections import Counter
from collections.abc import MutableSequence, Sequence
from itertools import islice
from typing import Any, NamedTuple, Self

from gmtravel.charts.contents import NAME_BREAK, Contents, Details, Index, Source, Systems
from gmtravel.charts.geometry import Geometry
from gmtravel.charts.places import Position, World
from gmtravel.charts.sectors import Sector
from gmtravel.common.names import fold
from gmtravel.common.quantities import Unit

# `sdM4` and `dK5` are an M and a K, but `DA2` is a white dwarf and `BD` a brown one.
_CLASS = re.compile(r"\W*(?:e?sd|[dgc](?=[A-Z]))?([OBAFGKMobafgkm])(?![A-HJ-UW-Z])")
_FOLDED_TOGETHER = 64  # names: one call for many is quick, until an accent slows them all


class Columns(NamedTuple):
    """`Systems` and `Details` while they can still grow and change."""

    x: MutableSequence[float]  # arrays, which take a quarter of the memory of lists
    y: MutableSequence[float]
    z: MutableSequence[float]
    flags: list[int]
    names: list[str]
    other_names: list[str]
    spectra: list[str]
    uwps: list[str]
    tags: list[str]
    worlds: list[Sequence[World]]
    notes: list[str]
    secret_notes: list[str]
    bases: list[str]
    allegiances: list[str]
    pbgs: list[str]

    @classmethod
    def of(cls, **given: Sequence[Any]) -> Self:
        """Some columns, by name; the rest are filled with blanks."""
        count = len(given.get("names", ()))
        blanks = {"x": math.nan, "y": math.nan, "z": 0.0, "flags": 0, "worlds": ()}
        columns = (given.get(key) or [blanks.get(key, "")] * count for key in cls._fields)
        axes: list[Any] = [array("d", column) for column in islice(columns, 3)]
        return cls(*axes, *map(list, columns))

    def extend(self, more: "Columns") -> None:
        for key in self._fields:
            getattr(self, key).extend(getattr(more, key))


def pack(
    columns: Columns, unit: Unit, sources: Sequence[Source], sectors: Sequence[Sector]
) -> Contents:
    """Pack these systems into a chart's contents, with no lanes or hazards yet."""
    letters = {spectrum: star_letter(spectrum) or " " for spectrum in set(columns.spectra)}
    stars = "".join(map(letters.__getitem__, columns.spectra)).encode()
    x, y, z = (array("d", column) for column in (columns.x, columns.y, columns.z))
    systems = Systems(x, y, z, bytes(columns.flags), stars)
    details = Details(*(getattr(columns, key) for key in Details._fields))
    index = _index(columns)
    geometry: Geometry = "space" if any(z) else "flat" if index.by_x else "lanes"
    return Contents(unit, "hex" if sectors else geometry, systems, details, index, sources, sectors)


def star_letter(spectrum: str) -> str:
    """The class of a system's first star, if it is one of O B A F G K M."""
    found = _CLASS.match(spectrum)
    return found[1].upper() if found else ""


def _index(columns: Columns) -> Index:
    names = _folded(columns.names)
    counts = Counter(names)
    lines = names
    if any(columns.other_names) or any(columns.worlds):
        others = [
            NAME_BREAK.join([other, *(world.name for world in worlds)]) if worlds else other
            for other, worlds in zip(columns.other_names, columns.worlds, strict=True)
        ]
        lines = list(map(NAME_BREAK.join, zip(names, _folded(others), strict=True)))
    folded = NAME_BREAK + f"{NAME_BREAK}\n{NAME_BREAK}".join(lines) + NAME_BREAK
    placed = [number for number, x in enumerate(columns.x) if x == x]
    placed.sort(key=columns.x.__getitem__)
    return Index(folded.encode(), bytes([counts[name] > 1 for name in names]), array("i", placed))


def _folded(names: Sequence[str]) -> list[str]:
    folded: list[str] = []
    for start in range(0, len(names), _FOLDED_TOGETHER):
        folded += fold("\n".join(names[start : start + _FOLDED_TOGETHER])).split("\n")
    return folded


_MOST_PROBLEMS = 2000


class StarList(NamedTuple):
    file: str
    title: str
    unit: Unit
    columns: Columns
    problems: Sequence[str] = ()
    sector: Sector | None = None
    routes: Sequence[tuple[Position, Position]] = ()  # either end may be in another sector
    collection: str = ""


def capped(problems: Sequence[str], file: str) -> Sequence[str]:
    """Shorten a file's list of problems, and say how many were left out."""
    if len(problems) <= _MOST_PROBLEMS:
        return problems
    rest = f"{file}: {len(problems) - _MOST_PROBLEMS:,} more lines are left out."
    return [*problems[:_MOST_PROBLEMS], rest]
