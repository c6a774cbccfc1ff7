"""Legs as a drive flies them: in its own unit, cut into hops, and ending somewhere on the chart."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

from gmtravel.campaign.entries import Visit
from gmtravel.campaign.ship import Ship
from gmtravel.campaign.voyage import Stage
from gmtravel.charts.chart import UNCHARTED
from gmtravel.charts.places import Leg, Offset, Place
from gmtravel.common import limits
from gmtravel.common.quantities import Distance, Unit, convert
from gmtravel.dice.dice import Dice
from gmtravel.travel.context import Context, Step
from gmtravel.travel.drive import Drive

Run = tuple[Leg, int]  # so many like legs in a row


def length(leg: Leg) -> Distance:
    return Distance(leg.distance, leg.unit)


def in_unit(leg: Leg, unit: Unit) -> Leg:
    if leg.unit == unit:
        return leg
    return leg._replace(distance=convert(leg.distance, leg.unit, unit), unit=unit)


def hops(drive: Drive[Any], ctx: Context[Any], leg: Leg) -> list[Run]:
    """Whole hops, then what is left over."""
    hop = drive.hop_length(ctx)
    if not hop or leg.distance <= hop:
        return [(leg, 1)]
    whole = math.floor(round(leg.distance / hop, 9))
    rest = round(leg.distance - whole * hop, 9)
    return [
        (leg._replace(distance=hop), whole),
        *([(leg._replace(distance=rest), 1)] if rest > 0 else []),
    ]


def all_hops(drive: Drive[Any], ctx: Context[Any], legs: Iterable[Leg]) -> list[Run]:
    runs = [run for leg in legs for run in hops(drive, ctx, leg)]
    alike = Counter[Leg]()
    for leg, count in runs:
        alike[drive.counted(leg)] += count
    rolls = sum(drive.estimate(ctx, leg).rolls * count for leg, count in alike.items())
    limits.within(rolls, limits.NAVIGATION_ROLLS, "navigation rolls in one voyage")
    return runs


def first_hop(
    drive: Drive[Any], ctx: Context[Any], origin: Place, stage: Stage
) -> tuple[Stage, ...]:
    """A stage as its first hop and the rest, or whole if it is no longer than a hop."""
    hop = hops(drive, ctx, stage.leg)[0][0]
    if (left := round(stage.leg.distance - hop.distance, 9)) <= 0:
        return (stage,)
    place = place_reached(ctx, origin, stage, Step(None, 0, reached=Offset(hop.distance)))
    return Stage(place, hop), stage._replace(leg=stage.leg._replace(distance=left))


def distance_left(leg: Leg, reached: Offset | None) -> float:
    if reached is None:
        return leg.distance
    return round(math.hypot(leg.distance - reached.along, reached.across, reached.up), 9)


def is_charted(place: Place) -> bool:
    return bool(place.key or place.at)


def place_reached(ctx: Context[Any], origin: Place, stage: Stage, step: Step) -> Place:
    leg, reached = stage.leg, step.reached
    if step.arrives:
        return stage.place
    if reached is None or leg.unit == "au":
        return origin
    if not (is_charted(origin) and is_charted(stage.place)) or not ctx.chart().position(origin):
        left = Distance(distance_left(leg, reached), leg.unit)
        goal = stage.place.name if is_charted(stage.place) else "its goal"
        return UNCHARTED if step.lost else Place(f"deep space, {left} from {goal}")
    # The players' chart names a point only by what they know to be near it.
    chart = ctx.chart() if step.snap else ctx.chart().known()
    offset = Offset(*(convert(part, leg.unit, chart.unit) for part in reached))
    ends = (origin, stage.place)
    start, end = (Place("", at=ctx.chart().position(place)) for place in ends)
    place = chart.offset(start, end, offset, whole_hexes=step.whole_hexes)
    point = chart.position(place)
    if not step.snap:
        return chart.place_at(point) if point else place
    near = chart.near(Place("", at=point), convert(step.snap, leg.unit, chart.unit))
    others = (system for system, _ in near if system.key not in (origin.key, stage.place.key))
    return next(others, UNCHARTED._replace(at=point))


CLOCK = Dice(1, 12)  # 12 is dead ahead, and 3 is to starboard


def strayed(along: float, distance: float, clock: float, rise: float = 0) -> Offset:
    """So far from a point on the leg. `rise` runs from -1, straight down, to 1, straight up."""
    bearing = clock / CLOCK.sides * math.tau
    level = distance * math.sqrt(1 - rise**2)
    return Offset(along + level * math.cos(bearing), level * math.sin(bearing), distance * rise)


def thrown_to(ctx: Context[Any], offset: Offset, unit: Unit) -> Place:
    """Where a ship ends that is thrown from where it stands, with no leg to measure from."""
    place = ctx.ship.place
    if not is_charted(place):
        return UNCHARTED
    chart = ctx.chart()
    return chart.offset(place, None, Offset(*(convert(part, unit, chart.unit) for part in offset)))


def displaced(
    ctx: Context[Any], place: Place, *, lost: bool = False
) -> tuple[Ship[Any], list[Visit]]:
    """The ship put somewhere else, and its trail. Any voyage must then be plotted afresh."""
    ship, voyage = ctx.ship, ctx.ship.voyage
    voyage = voyage.broken_off("moved") if voyage and not voyage.goal.is_at(place) else None
    trail = [Visit(place, ship.clock, "referee" if lost else "all")]
    return ship._replace(place=place, lost=lost, voyage=voyage), trail
