"""What the router is asked: the drive's abilities, and the referee's wishes."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from gmtravel.charts.contents import Hazard
from gmtravel.charts.places import Leg, Place, Zone
from gmtravel.common.errors import Barred
from gmtravel.common.quantities import Unit, convert

Measure = Literal["time", "jumps", "distance", "safety"]
Refuelling = Literal["gas-giant", "wilderness", "port", "any"]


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


class Costs(NamedTuple):
    """What a leg costs the drive. Among legs alike but for length, none falls as length grows.

    No peril lowers a cost, except that one with a figure above 0 may lower the risk.
    `hours` and `fuel` take microseconds; `risk` may take a millisecond.
    """

    hours: Callable[[Leg], float]
    risk: Callable[[Leg], float]  # the chance that the leg goes wrong
    fuel: Callable[[Leg], float]

    def fuelled_by_the_parsec(self) -> "Costs":
        """As `--tank` counts fuel, whatever the drive burns."""
        return self._replace(fuel=lambda leg: convert(leg.distance, leg.unit, "pc"))


class Tank(NamedTuple):
    """In the unit of `Costs.fuel`. The ship does not refuel where it starts."""

    capacity: float
    aboard: float
    refuelling: Refuelling = "any"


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
    range_unit: Unit | None = None  # for advice on the range, if not the chart's own


class NoLanes(Barred):
    """The drive keeps to lanes, and none that it can use join the places."""
