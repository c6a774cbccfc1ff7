"""Systems as the readers collect them, column by column, and their merging into one chart."""

import math
import re
from array import array
from collections import Counter
from collections.abc import MutableSequence, Sequence
from itertools import islice
from typing import Any, NamedTuple, Self

from gmtravel.charts.contents import NAME_BREAK, Contents, Details, Index, Lane, Source, Systems
from gmtravel.charts.geometry import Geometry, distance
from gmtravel.charts.places import Position, World
from gmtravel.charts.sectors import Sector
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold
from gmtravel.common.quantities import Unit, convert

# `sdM4` and `dK5` are an M and a K, but `DA2` is a white dwarf and `BD` a brown one.
_CLASS = re.compile(r"\W*(?:e?sd|[dgc](?=[A-Z]))?([OBAFGKMobafgkm])(?![A-HJ-UW-Z])")
_FOLDED_TOGETHER = 64  # names: one call for many is quick, until an accent slows them all
_MOST_PROBLEMS = 2000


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


class StarList(NamedTuple):
    """The systems of a survey: a sector file or a catalogue."""

    file: str
    title: str
    unit: Unit
    columns: Columns
    problems: Sequence[str] = ()
    sector: Sector | None = None
    routes: Sequence[tuple[Position, Position]] = ()  # either end may be in another sector
    collection: str = ""


class Draft:
    """A chart that is being merged. It starts with the surveys, and YAML is laid over those."""

    def __init__(self, surveys: Sequence[StarList] = (), problems: Sequence[str] = ()) -> None:
        _check_alike(surveys)
        self.unit: Unit = surveys[0].unit if surveys else "pc"
        self.columns = Columns.of()
        self.sources: list[Source] = []
        self.sectors = [survey.sector for survey in surveys if survey.sector]
        self.problems = list(problems)
        for survey in surveys:
            self._add(survey)
        self.lanes = self._drawn_lanes([route for survey in surveys for route in survey.routes])

    def packed(self) -> Contents:
        """Give the chart's contents as they are so far."""
        contents = pack(self.columns, self.unit, self.sources, self.sectors)
        return contents._replace(lanes=self.lanes, problems=list(dict.fromkeys(self.problems)))

    def _add(self, survey: StarList) -> None:
        columns = survey.columns
        first, size = len(self.columns.names), len(columns.names)
        limits.within(first + size, limits.SYSTEMS, "systems")
        if survey.unit != self.unit:
            x, y, z = ([convert(at, survey.unit, self.unit) for at in axis] for axis in columns[:3])
            columns = columns._replace(x=x, y=y, z=z)
        self.columns.extend(columns)
        by_hex = bool(survey.sector)
        self.sources.append(Source(survey.title, first, size, by_hex, survey.collection))
        self.problems += survey.problems

    def _drawn_lanes(self, routes: Sequence[tuple[Position, Position]]) -> list[Lane]:
        """Find the routes that have a world at each end. Two sectors may list the same route."""
        spots = zip(self.columns.x, self.columns.y, strict=True) if routes else ()
        ends = {end[:2] for route in routes for end in route}
        numbers = {spot: number for number, spot in enumerate(spots) if spot in ends}
        lanes: dict[frozenset[int], Lane] = {}
        for a, b in routes:
            start, end = numbers.get(a[:2]), numbers.get(b[:2])
            if start is not None and end is not None and start != end:
                lanes.setdefault(frozenset((start, end)), Lane(start, end, distance("hex", a, b)))
        return list(lanes.values())


def _check_alike(surveys: Sequence[StarList]) -> None:
    covered: dict[tuple[int, int], StarList] = {}
    for survey in surveys:
        if bool(survey.sector) != bool(surveys[0].sector):
            both = f"{surveys[0].file} and {survey.file}"
            raise BadInput(f"{both} cannot be one chart: only one of them is drawn on hexes.")
        if sector := survey.sector:
            other = covered.setdefault((sector.x, sector.y), survey)
            if other is not survey:
                clash = f"are both the sector at X {sector.x}, Y {sector.y}"
                raise BadInput(f"{other.file} and {survey.file} {clash}. Use one of them.")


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


def capped(problems: Sequence[str], file: str) -> Sequence[str]:
    """Shorten a file's list of problems, and say how many were left out."""
    if len(problems) <= _MOST_PROBLEMS:
        return problems
    rest = f"{file}: {len(problems) - _MOST_PROBLEMS:,} more lines are left out."
    return [*problems[:_MOST_PROBLEMS], rest]
