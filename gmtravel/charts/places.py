"""The small records that the rest of the program knows a chart by."""

from typing import Literal, NamedTuple

from gmtravel.common.quantities import Unit

# In the chart's unit, x right, y up, z out of the page. A hex is at its centre.
Position = tuple[float, float, float]
Zone = Literal["", "amber", "red"]
FuelSource = Literal["gas-giant", "water", "refined", "unrefined"]
Traits = tuple[tuple[str, int], ...]  # of one end of a leg: see `routing.traits`
Exposure = Literal["departure", "intermediate", "destination"]


class Place(NamedTuple):
    """Anywhere that a ship can be.

    A system has a `key`, which finds it again even after more charts are added. A point in
    empty space has only a position. Somewhere off the chart has neither.
    """

    name: str
    key: str = ""
    at: Position | None = None
    unit: Unit | None = None  # of `at`, since adding a file can change a chart's own

    def is_at(self, other: "Place") -> bool:
        """Say whether two places are the same. Names are ignored, because they can change."""
        if self.key or self.at:
            return (self.key, self.at) == (other.key, other.at)
        return self == other


class World(NamedTuple):
    name: str
    population: str = ""
    secret: bool = False
    people: tuple[str, ...] = ()
    trade: tuple[str, ...] = ()
    gravity: float | None = None  # in g
    day_hours: float | None = None
    notes: str = ""


class System(NamedTuple):
    place: Place
    position: Position | None
    worlds: tuple[World, ...] = ()
    star: str = ""  # spectral class, as the chart gives it: `G2 V`
    fuel: frozenset[FuelSource] = frozenset()
    zone: Zone = ""
    tags: frozenset[str] = frozenset()
    uwp: str = ""
    notes: str = ""
    secret_notes: str = ""
    secret: bool = False
    bases: str = ""  # a letter for each, as in `codes.BASES`
    allegiance: str = ""
    pbg: str = ""  # Traveller's digits for the population multiplier, belts and gas giants
    remarks: str = ""  # the tags, as they were written


class LegHazard(NamedTuple):
    """A hazard as one leg meets it. `modifier` is the referee's own figure, if any."""

    kind: str
    exposure: Exposure
    modifier: int | None = None
    secret: bool = False


class Leg(NamedTuple):
    """All that a drive needs to know of one jump. It names no places, so like legs are equal."""

    distance: float
    unit: Unit
    lane: str | None = None  # the kind of lane that it follows
    perils: tuple[LegHazard, ...] = ()
    star: str = ""  # the letter of the spectral class at its start, if the drive asks for it
    bare: bool = False  # typed as a distance, with no chart behind it
    origin: Traits = ()
    goal: Traits = ()
    unrefined: bool = False  # the fuel that it is flown on, if the drive minds
    way: tuple[tuple[str, bool | int | float | None], ...] = ()  # settings for this leg alone


class Filling(NamedTuple):
    """The values needed to roll how long a refuelling stop takes."""

    amount: float
    dirty: float  # unrefined fuel that is aboard already
    least_hours: float  # the stop would last this long anyway


class Stop(NamedTuple):
    """A leg of a route, and the place where it ends."""

    place: Place
    leg: Leg
    refuel: FuelSource | None = None  # how the tank is filled here, before the next leg
    layover_hours: float = 0  # on average, if refuelling may make it longer
    waypoint: bool = False  # it was asked for, so a voyage that is plotted afresh still calls there
    filling: Filling | None = None


class Route(NamedTuple):
    start: Place
    stops: tuple[Stop, ...]
    refuel: FuelSource | None = None  # how the tank is filled before the first leg
    filling: Filling | None = None
    wait: float = 0  # the hours that this adds, on average

    @property
    def legs(self) -> list[Leg]:
        return [stop.leg for stop in self.stops]

    @property
    def steps(self) -> list[tuple[Place, Stop]]:
        """Each stop, with the place before it."""
        origins = (self.start, *(stop.place for stop in self.stops))
        return list(zip(origins, self.stops, strict=False))


class Offset(NamedTuple):
    """A point measured from a leg's start: toward its end, to the right of that line, and up."""

    along: float
    across: float = 0.0
    up: float = 0.0
