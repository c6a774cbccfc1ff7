"""Legs as a drive flies them: in its own unit, cut into hops, and ending somewhere on the chart."""

import math
from collections import Counter
from collections.abc import Iterable

from gmtravel.campaign.ship import S, Ship
from gmtravel.charts.chart import UNCHARTED
from gmtravel.charts.places import Leg, Offset, Place, Stop
from gmtravel.common import limits
from gmtravel.common.quantities import Distance, Unit, convert
from gmtravel.dice.dice import Dice
from gmtravel.travel.context import Context, Step
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import Moved

Run = tuple[Leg, int]  # so many like legs in a row


def length(leg: Leg) -> Distance:
    return Distance(leg.distance, leg.unit)


def in_unit(leg: Leg, unit: Unit) -> Leg:
    if leg.unit == unit:
        return leg
    return leg._replace(distance=convert(leg.distance, leg.unit, unit), unit=unit)


def hops(drive: Drive[S], ctx: Context[S], leg: Leg) -> list[Run]:
    """Cut a leg into the longest jumps that the drive can make, and one for the rest."""
    hop = drive.hop_length(ctx.flying(leg))
    if not hop or leg.distance <= hop:
        return [(leg, 1)]
    whole = math.floor(round(leg.distance / hop, 9))
    rest = round(leg.distance - whole * hop, 9)
    runs = [(leg._replace(distance=hop), whole)]
    return [*runs, (leg._replace(distance=rest), 1)] if rest > 0 else runs


def leg_hours(drive: Drive[S], ctx: Context[S], leg: Leg) -> float:
    """Give the hours of a leg on which no navigation roll fails."""
    runs = hops(drive, ctx, leg)
    return sum(drive.estimate(ctx.flying(hop), hop).hours * count for hop, count in runs)


def leg_fuel(drive: Drive[S], ctx: Context[S], leg: Leg) -> float:
    runs = hops(drive, ctx, leg)
    return sum(drive.estimate(ctx.flying(hop), hop).fuel * count for hop, count in runs)


def layover(drive: Drive[S], ctx: Context[S], stop: Stop) -> float:
    """Give the hours at a stop. `ctx` has the ship after the leg, which may need a longer stay."""
    return max(stop.layover_hours, drive.turnaround_hours(ctx, stop.leg.goal))


def all_hops(drive: Drive[S], ctx: Context[S], legs: Iterable[Leg]) -> list[Run]:
    runs = [run for leg in legs for run in hops(drive, ctx, leg)]
    alike = Counter[Leg]()
    for leg, count in runs:
        alike[drive.counted(leg)] += count
    rolls = sum(drive.estimate(ctx.flying(leg), leg).rolls * count for leg, count in alike.items())
    limits.within(rolls, limits.NAVIGATION_ROLLS, "navigation rolls in one voyage")
    return runs


def first_hop(drive: Drive[S], ctx: Context[S], origin: Place, stop: Stop) -> tuple[Stop, ...]:
    """Split a leg into its first jump and the rest. A leg of one jump is left whole."""
    hop = hops(drive, ctx, stop.leg)[0][0]
    if (left := round(stop.leg.distance - hop.distance, 9)) <= 0:
        return (stop,)
    place = place_reached(ctx, origin, stop, Step(None, 0, reached=Offset(hop.distance)))
    return Stop(place, hop), stop._replace(leg=stop.leg._replace(distance=left))


def distance_left(leg: Leg, reached: Offset | None) -> float:
    if reached is None:
        return leg.distance
    return round(math.hypot(leg.distance - reached.along, reached.across, reached.up), 9)


def is_charted(place: Place) -> bool:
    return bool(place.key or place.at)


def distance_on(ctx: Context[S], place: Place, stop: Stop, step: Step, placed: bool) -> float:
    """Give the distance left on a leg. On hexes, or if a rule `placed` the ship, use the chart."""
    by_chart = placed or (step.reached and _ends_in_a_hex(step))
    if by_chart and is_charted(place) and is_charted(stop.place):
        chart = ctx.chart()
        left = chart.distance(place, stop.place) if placed or chart.geometry == "hex" else None
        if left is not None:
            return convert(left, chart.unit, stop.leg.unit)
    return distance_left(stop.leg, step.reached)


def _ends_in_a_hex(step: Step) -> bool:
    return step.whole_hexes or step.outcome == "misjump"


def place_reached(ctx: Context[S], origin: Place, stop: Stop, step: Step) -> Place:
    leg, reached = stop.leg, step.reached
    if step.arrives:
        return stop.place
    if reached is None or leg.unit == "au":
        return origin
    if not (is_charted(origin) and is_charted(stop.place)) or not ctx.chart().position(origin):
        left = Distance(distance_left(leg, reached), leg.unit)
        goal = stop.place.name if is_charted(stop.place) else "its goal"
        return UNCHARTED if step.lost else Place(f"deep space, {left} from {goal}")
    # The players' chart names a point only by what they know to be near it.
    chart = ctx.chart() if step.snap else ctx.chart().known()
    offset = Offset(*(convert(part, leg.unit, chart.unit) for part in reached))
    ends = (origin, stop.place)
    start, end = (Place("", at=ctx.chart().position(place)) for place in ends)
    place = chart.offset(start, end, offset, whole_hexes=_ends_in_a_hex(step))
    point = chart.position(place)
    if not step.snap:
        return chart.place_at(point) if point else place
    near = chart.near(Place("", at=point), convert(step.snap, leg.unit, chart.unit))
    others = (system for system, _ in near if system.key not in (origin.key, stop.place.key))
    return next(others, UNCHARTED._replace(at=point, unit=chart.unit))


CLOCK = Dice(1, 12)  # 12 is dead ahead, and 3 is to starboard


def strayed(along: float, distance: float, clock: float, rise: float = 0) -> Offset:
    """Give a position off to one side of a leg. `rise` runs from -1 (down) to 1 (up)."""
    bearing = clock / CLOCK.sides * math.tau
    level = distance * math.sqrt(1 - rise**2)
    return Offset(along + level * math.cos(bearing), level * math.sin(bearing), distance * rise)


def thrown_to(ctx: Context[S], offset: Offset, unit: Unit) -> Place:
    """Give the place where a ship ends if it is thrown from where it stands."""
    place = ctx.ship.place
    if not is_charted(place):
        return UNCHARTED
    chart = ctx.chart()
    offset = Offset(*(convert(part, unit, chart.unit) for part in offset))
    return chart.offset(place, None, offset, whole_hexes=True)


def displaced(ctx: Context[S], place: Place, *, lost: bool = False) -> tuple[Ship[S], Moved]:
    """Move a ship to another place. Its voyage, if it has one, must then be plotted again."""
    ship, voyage = ctx.ship, ctx.ship.voyage
    voyage = voyage.broken_off("moved") if voyage and not voyage.goal.is_at(place) else None
    moved = Moved(place=place, audience="referee" if lost else "all")
    return ship._replace(place=place, lost=lost, voyage=voyage), moved
