"""Legs as a drive flies them: in its own unit, cut into hops, and placed on the chart."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

from gmtravel.campaign.voyage import Stage
from gmtravel.charts.chart import UNCHARTED
from gmtravel.charts.places import Leg, Offset, Place
from gmtravel.common import limits
from gmtravel.common.quantities import Distance, Unit, convert
from gmtravel.travel.drive import Drive
from gmtravel.travel.trip import Passage, Trip

Run = tuple[Leg, int]  # so many like legs in a row


def length(leg: Leg) -> Distance:
    return Distance(leg.distance, leg.unit)


def in_unit(leg: Leg, unit: Unit) -> Leg:
    if leg.unit == unit:
        return leg
    return leg._replace(distance=convert(leg.distance, leg.unit, unit), unit=unit)


def hops(drive: Drive[Any], trip: Trip[Any], leg: Leg) -> list[Run]:
    """Whole hops, then what is left over."""
    hop = drive.hop_length(trip)
    if not hop or leg.distance <= hop:
        return [(leg, 1)]
    whole = math.floor(round(leg.distance / hop, 9))
    rest = round(leg.distance - whole * hop, 9)
    return [
        (leg._replace(distance=hop), whole),
        *([(leg._replace(distance=rest), 1)] if rest > 0 else []),
    ]


def all_hops(drive: Drive[Any], trip: Trip[Any], legs: Iterable[Leg]) -> list[Run]:
    runs = [run for leg in legs for run in hops(drive, trip, leg)]
    alike = Counter[Leg]()
    for leg, count in runs:
        alike[drive.counted(leg)] += count
    rolls = sum(drive.estimate(trip, leg).rolls * count for leg, count in alike.items())
    limits.within(rolls, limits.NAVIGATION_ROLLS, "navigation rolls in one voyage")
    return runs


def first_hop(drive: Drive[Any], trip: Trip[Any], origin: Place, stage: Stage) -> tuple[Stage, ...]:
    """A stage as its first hop and the rest, or whole if it is no longer than a hop."""
    hop = hops(drive, trip, stage.leg)[0][0]
    if (left := round(stage.leg.distance - hop.distance, 9)) <= 0:
        return (stage,)
    place = place_reached(trip, origin, stage, Passage(None, 0, reached=Offset(hop.distance)))
    return Stage(place, hop), stage._replace(leg=stage.leg._replace(distance=left))


def distance_left(leg: Leg, reached: Offset | None) -> float:
    if reached is None:
        return leg.distance
    return round(math.hypot(leg.distance - reached.along, reached.across, reached.up), 9)


def is_charted(place: Place) -> bool:
    return bool(place.key or place.at)


def place_reached(trip: Trip[Any], origin: Place, stage: Stage, passage: Passage) -> Place:
    leg, reached = stage.leg, passage.reached
    if passage.arrives:
        return stage.place
    if reached is None or leg.unit == "au":
        return origin
    if not (is_charted(origin) and is_charted(stage.place)) or not trip.chart().position(origin):
        left = Distance(distance_left(leg, reached), leg.unit)
        goal = stage.place.name if is_charted(stage.place) else "its goal"
        return UNCHARTED if passage.lost else Place(f"deep space, {left} from {goal}")
    # The players' chart names a point only by what they know to be near it.
    chart = trip.chart() if passage.snap else trip.chart().known()
    offset = Offset(*(convert(part, leg.unit, chart.unit) for part in reached))
    ends = (origin, stage.place)
    start, end = (Place("", at=trip.chart().position(place)) for place in ends)
    place = chart.offset(start, end, offset, whole_hexes=passage.whole_hexes)
    point = chart.position(place)
    if not passage.snap:
        return chart.place_at(point) if point else place
    near = chart.near(Place("", at=point), convert(passage.snap, leg.unit, chart.unit))
    others = (system for system, _ in near if system.key not in (origin.key, stage.place.key))
    return next(others, UNCHARTED._replace(at=point))
