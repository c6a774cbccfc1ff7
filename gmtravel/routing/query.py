"""What the router is asked: the drive's abilities, and the referee's wishes."""

import math
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from gmtravel.charts.contents import Hazard
from gmtravel.charts.geometry import TOUCHING
from gmtravel.charts.places import Filling, FuelSource, Leg, Place, Traits, Zone
from gmtravel.common.errors import Barred
from gmtravel.common.quantities import Unit, convert

Measure = Literal["time", "jumps", "distance", "safety"]
Refuelling = Literal["gas-giant", "wilderness", "port", "refined", "any"]
# The best fuel comes first.
SOURCES: Mapping[Refuelling, tuple[FuelSource, ...]] = {
    "gas-giant": ("gas-giant",),
    "wilderness": ("gas-giant", "water"),
    "port": ("refined", "unrefined"),
    "refined": ("refined",),
    "any": ("refined", "unrefined", "gas-giant", "water"),
}


class Reach(NamedTuple):
    """Which legs a drive can fly. Lengths are in the chart's unit."""

    range: float  # the longest leg; may be infinite
    # `only` keeps to lanes, `too` takes them where they exist, `never` goes by geometry alone.
    lanes: Literal["only", "too", "never"] = "too"
    lane_kinds: frozenset[str] | None = None  # the kinds of lane that it can use, if not all
    end_tag: str = ""  # off a lane, both ends of a leg need this tag: a gate, a jump point
    first_leg_free: bool = False  # the first leg may leave the lanes, whatever `lanes` says
    rounded: float = 0  # off a lane, a leg is the nearest whole number of these, and at least one
    grain: float = 0  # if set, hours and risk change only where a length passes a multiple of it
    by_star: bool = False  # costs depend on the star that a leg leaves, so fill in `Leg.star`
    origin_traits: tuple[str, ...] = ()  # likewise, the names of those for `Leg.origin`
    goal_traits: tuple[str, ...] = ()

    @property
    def longest(self) -> float:
        """The range, with an allowance for rounding."""
        return self.range + TOUCHING


class Costs(NamedTuple):
    """What a leg costs the drive. A longer leg never costs less than a similar shorter one.

    No peril lowers a cost, except that one with a figure above 0 may lower the risk.
    Nor does unrefined fuel.
    `hours` and `fuel` take microseconds; `risk` may take a millisecond.
    """

    hours: Callable[[Leg], float]
    risk: Callable[[Leg], float]  # the chance that the leg goes wrong
    fuel: Callable[[Leg], float]
    turnaround: Callable[[Traits], float] = lambda at: 0  # the least hours at a stop

    def fuelled_by_the_parsec(self) -> "Costs":
        """Return these costs with fuel counted in parsecs, as `--tank` counts it."""
        return self._replace(fuel=lambda leg: convert(leg.distance, leg.unit, "pc"))


class FuelRules(NamedTuple):
    """The refuelling rules of a drive whose fuel has a quality and takes time to load."""

    stop_hours: Callable[[FuelSource, Filling], float]  # on average; never less for more fuel
    purifies: bool = False
    scale: float = 1  # the drive's own units of fuel in one of the tank's
    dregs: float = 1  # less unrefined fuel than this does not spoil what is added to it


class Tank(NamedTuple):
    """The fuel tank, in the unit of `Costs.fuel`. The ship does not refuel where it starts."""

    capacity: float
    aboard: float
    refuelling: Refuelling = "any"
    unrefined: bool = False
    rules: FuelRules | None = None
    unit: str = ""  # for advice. With none, it is counted in parsecs
    largest: float = math.inf  # that would fit in the hull


class Query(NamedTuple):
    start: Place
    end: Place
    reach: Reach
    costs: Costs
    by: Measure = "time"
    via: tuple[Place, ...] = ()
    avoid: tuple[Place, ...] = ()
    avoid_hazards: tuple[Hazard, ...] = ()
    avoid_zone: Zone = ""
    avoid_tags: frozenset[str] = frozenset()
    layover_hours: float = 0
    tank: Tank | None = None
    deep_space: bool = False
    alternatives: int = 0  # how many next-best routes to find as well
    explain: bool = True  # if there is no route; which takes longer than the search
    range_unit: Unit | None = None  # for advice on the range, if not the chart's own
    red_zone_hours: float = 0  # a stop in a red zone must save at least this long


class NoLanes(Barred):
    """The drive keeps to lanes, and none that it can use join the places."""
