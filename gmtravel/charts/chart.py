"""A chart in memory. Systems are kept as columns, since there may be a million of them."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from gmtravel.charts.places import FuelSource, Position, Zone
from gmtravel.common.quantities import Unit

# `lanes` is a chart with no positions at all.
Geometry = Literal["flat", "space", "hex", "lanes"]

# The bits of `Systems.flags`.
FUEL_BITS: Mapping[FuelSource, int] = {"gas-giant": 1, "water": 2, "refined": 4, "unrefined": 8}
ZONE_BITS: Mapping[Zone, int] = {"amber": 16, "red": 32}
ANOMALY_BIT = 64  # on the chart, but no place to stop
SECRET_BIT = 128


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


class Lane(NamedTuple):
    start: int
    end: int
    length: float  # as stated, or else from the geometry
    kind: str = "charted"
    one_way: bool = False
    perils: tuple[tuple[str, int | None], ...] = ()  # each hazard's kind, and any figure for it
    secret: bool = False


class Hazard(NamedTuple):
    kind: str
    at: Position
    radius: float
    name: str = ""
    modifier: int | None = None
    secret: bool = False


class Chart:
    name: str
    unit: Unit
    geometry: Geometry
    systems: Systems
    hazards: Sequence[Hazard]
