"""What a chart holds. Systems are kept as columns, since there may be a million of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gmtravel.charts.geometry import TOUCHING, Geometry, closest_approach, distance
from gmtravel.charts.places import Exposure, FuelSource, LegHazard, Position, World, Zone
from gmtravel.charts.sectors import Sector
from gmtravel.common.quantities import Unit

# The bits of `Systems.flags`.
FUEL_BITS: Mapping[FuelSource, int] = {"gas-giant": 1, "water": 2, "refined": 4, "unrefined": 8}
ZONE_BITS: Mapping[Zone, int] = {"amber": 16, "red": 32}
ANOMALY_BIT = 64  # on the chart, but no place to stop
SECRET_BIT = 128

SECRET_PROBLEM = " (secret)"  # ends a problem that would give a secret away
NAME_BREAK = "\x1f"  # between a system's other names


class Systems(NamedTuple):
    """One entry in each column for each system, whose number is its index.

    The numeric columns are `array`s or `memoryview`s, so that numpy can wrap them without a copy.
    """

    # Doubles, in the chart's unit, and NaN where a system has no position. On a hex chart,
    # `geometry.hex_centre` gives them and z is 0.
    x: Sequence[float]
    y: Sequence[float]
    z: Sequence[float]
    flags: bytes
    stars: bytes  # the ASCII letter of each spectral class, or a space

    def position(self, number: int) -> Position | None:
        x = self.x[number]
        return (x, self.y[number], self.z[number]) if x == x else None

    def positions(self, numbers: Iterable[int]) -> list[Position]:
        """Give the systems' positions, leaving out any system that has none."""
        return [at for number in numbers if (at := self.position(number))]

    def is_secret(self, number: int) -> bool:
        return bool(self.flags[number] & SECRET_BIT)

    def star(self, number: int) -> str:
        return chr(self.stars[number]).strip()


class Details(NamedTuple):
    """The columns that only a reader of the chart needs, and no search for a route."""

    names: Sequence[str]
    other_names: Sequence[str]  # a star's catalogue numbers
    spectra: Sequence[str]
    uwps: Sequence[str]
    tags: Sequence[str]  # with spaces between, as a sector's remarks are
    worlds: Sequence[Sequence[World]]
    notes: Sequence[str]
    secret_notes: Sequence[str]
    bases: Sequence[str]  # a letter for each
    allegiances: Sequence[str]
    pbgs: Sequence[str]


class Lane(NamedTuple):
    start: int
    end: int
    length: float  # as stated, or else from the geometry
    kind: str = "charted"
    one_way: bool = False
    perils: tuple[tuple[str, int | None], ...] = ()  # each hazard's kind, and any figure for it
    secret: bool = False
    secret_perils: tuple[tuple[str, int | None], ...] = ()  # those of `perils` that are secret
    secret_itself: bool = False  # and not only because a system at one end is

    def hazards(self) -> Iterator[LegHazard]:
        secrets = list(self.secret_perils)
        for kind, modifier in self.perils:
            if secret := (kind, modifier) in secrets:
                secrets.remove((kind, modifier))
            yield LegHazard(kind, "intermediate", modifier, secret)


class Hazard(NamedTuple):
    kind: str
    at: Position
    radius: float
    name: str = ""
    modifier: int | None = None
    secret: bool = False

    def covers(self, geometry: Geometry, at: Position) -> bool:
        return distance(geometry, self.at, at) <= self.radius + TOUCHING


def hazards_on_line(
    geometry: Geometry, hazards: Iterable[Hazard], a: Position, b: Position
) -> Iterator[LegHazard]:
    """Give the hazards that a straight leg from `a` to `b` picks up."""
    for hazard in hazards:
        exposures: list[Exposure] = []
        if hazard.covers(geometry, a):
            exposures.append("departure")
        if hazard.covers(geometry, b):
            exposures.append("destination")
        if not exposures and hazard.covers(geometry, closest_approach(a, b, hazard.at)):
            exposures.append("intermediate")
        for exposure in exposures:
            yield LegHazard(hazard.kind, exposure, hazard.modifier, hazard.secret)


class Source(NamedTuple):
    """A file, and the run of systems that came from it."""

    title: str
    first: int
    size: int
    by_hex: bool = False  # a sector file, whose worlds are told apart by hex and not by name
    collection: str = ""  # the index that listed it
    credit: str = ""
    written: bool = False  # it is YAML
    titled: bool = True  # or else its title is only the name of its file


class Index(NamedTuple):
    """Lookup tables that make searches quick. They are built from the columns."""

    folded: bytes  # a line for each system, holding each of its names between `NAME_BREAK`s
    repeated: bytes  # 1 for a system that shares its name with another
    by_x: Sequence[int]  # the systems that have a position, from left to right


class Contents(NamedTuple):
    unit: Unit
    geometry: Geometry
    systems: Systems
    details: Details
    lookup: Index
    sources: Sequence[Source]
    sectors: Sequence[Sector]
    lanes: Sequence[Lane] = ()
    hazards: Sequence[Hazard] = ()
    problems: Sequence[str] = ()  # each line or file that could not be read
    has_secrets: bool = False

    def with_secrecy(self) -> "Contents":
        """Return the contents with `has_secrets` worked out, which means reading all of them."""
        worlds = (world for each in filter(None, self.details.worlds) for world in each)
        has_secrets = (
            any(flags & SECRET_BIT for flags in set(self.systems.flags))
            or any(self.details.secret_notes)
            or any(world.secret for world in worlds)
            or any(lane.secret or lane.secret_perils for lane in self.lanes)
            or any(hazard.secret for hazard in self.hazards)
            or any(problem.endswith(SECRET_PROBLEM) for problem in self.problems)
        )
        return self._replace(has_secrets=has_secrets)

    def within(self, at: Position, radius: float) -> list[tuple[float, int]]:
        """The distance and number of each system within `radius` of a point, nearest first."""
        x, y, z = self.systems[:3]
        by_x = self.lookup.by_x
        reach = radius + TOUCHING
        left = bisect_left(by_x, at[0] - reach, key=x.__getitem__)
        right = bisect_right(by_x, at[0] + reach, key=x.__getitem__)
        low, high = at[1] - reach, at[1] + reach
        found = [
            (distance(self.geometry, at, (x[number], y[number], z[number])), number)
            for number in by_x[left:right]
            if low <= y[number] <= high and abs(z[number] - at[2]) <= reach
        ]
        return sorted(pair for pair in found if pair[0] <= reach)

    def system_at(self, at: Position) -> int | None:
        """Find the system at a position. If several share it, return the first."""
        return min((number for _, number in self.within(at, 1e-7)), default=None)
