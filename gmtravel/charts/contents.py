"""What a chart holds. Systems are kept as columns, since there may be a million of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmtravel.charts.geometry import Geometry
from gmtravel.charts.places import FuelSource, Position, World, Zone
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


class Hazard(NamedTuple):
    kind: str
    at: Position
    radius: float
    name: str = ""
    modifier: int | None = None
    secret: bool = False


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
    """What makes a search quick. It is worked out from the columns."""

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
