"""From where the players want to go to the legs that take them there."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from gmtravel.campaign.ship import LOST
from gmtravel.campaign.voyage import Stage
from gmtravel.charts.places import Leg, Place, Route
from gmtravel.charts.routing.query import Measure, NoLanes, Query, Refuelling
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.measures import length_in
from gmtravel.common.options import Option
from gmtravel.common.quantities import Distance
from gmtravel.common.records import AnyCase, Positive
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import hops, in_unit, is_charted
from gmtravel.travel.trip import Trip

Words = tuple[str, ...]


class Routing(NamedTuple):
    by: Annotated[
        Measure, AnyCase, Option("What to make least: time, jumps, distance or safety.", "WHAT")
    ] = "time"
    via: Annotated[Words, Option("Call here on the way, in order.", "PLACE", repeat=True)] = ()
    avoid: Annotated[Words, Option("Never stop here.", "PLACE", repeat=True)] = ()
    avoid_zone: Annotated[
        Literal["", "amber", "red"],
        AnyCase,
        Option("red, or amber (which avoids red too).", "ZONE"),
    ] = ""
    avoid_tag: Annotated[Words, Option("Never stop where this tag is.", "TAG", repeat=True)] = ()
    layover: Annotated[str, Option("Time at each stop, such as 7d.", "TIME")] = ""
    tank: Annotated[
        Positive | None,
        length_in("pc"),
        Option("Fuel for this many parsecs, full at the start.", "PARSECS"),
    ] = None
    refuel: Annotated[
        Refuelling, AnyCase, Option("Where to refuel: gas-giant, wilderness, port or any.", "WHERE")
    ] = "any"
    deep_space: Annotated[bool, Option("Allow stops in empty hexes.")] = False
    lanes_only: Annotated[bool, Option("Keep to the routes drawn on the chart.")] = False


Alternatives = Annotated[int, Field(ge=0, le=20), Option("Also show the next best routes.", "N")]


class Journey(NamedTuple):
    start: Place
    stages: tuple[Stage, ...]

    @property
    def legs(self) -> list[Leg]:
        return [stage.leg for stage in self.stages]


def refuse_if_lost(drive: Drive[Any], trip: Trip[Any]) -> None:
    """Said before any route is sought, since a route's errors would betray the ship's place."""
    if not trip.ship.lost:
        return
    reason = (
        f"The ship is lost, so no course can be plotted. Try `{drive.finding or 'set lost no'}`."
    )
    if trip.players and trip.ship.place != LOST:
        raise Barred(reason)  # even a dry run, or an override, would show them where it is
    if drive.finding or trip.players:
        trip.bars.enforce([reason])


def first_legs(drive: Drive[Any], trip: Trip[Any], journey: Journey, most: int | None) -> Journey:
    """As much of a journey as `--legs` flies. Each hop counts as a leg."""
    if most is None:
        return journey
    stages = []
    for stage in journey.stages:
        count = sum(count for _, count in hops(drive, trip, stage.leg))
        if count >= most:
            flown = min(stage.leg.distance, most * (drive.hop_length(trip) or stage.leg.distance))
            stages.append(stage._replace(leg=stage.leg._replace(distance=flown), layover_hours=0))
            break
        stages.append(stage)
        most -= count
    return journey._replace(stages=tuple(stages))


def bare_journey(drive: Drive[Any], start: Place, distance: Distance) -> Journey:
    """A distance with no chart behind it. One within a system leaves the ship in that system."""
    local = drive.local and distance.unit == "au"
    unit = distance.unit if local else drive.unit
    leg = Leg(distance.to(unit), unit, bare=True)
    goal = start if distance.unit == "au" else Place(f"{distance} away")
    return Journey(start, (Stage(goal, leg),))


def find_journeys(
    drive: Drive[Any], trip: Trip[Any], start: Place, end: Place, routing: Routing, others: int = 0
) -> list[Journey]:
    """The best route, then up to `others` more."""
    from gmtravel.charts.routing.router import find_routes
    from gmtravel.travel.querying import query_for, regardless

    if not is_charted(start):
        raise Barred(
            f"The ship is off the chart ({start.name}), so no route starts there. Say where it is "
            "with `set place`, or give a distance."
        )
    chart = trip.known_chart()
    query = query_for(drive, trip, chart, start, end, routing)._replace(alternatives=others)
    if start.is_at(end) and not query.via:
        raise BadInput(f"The route would start and end at {end.name}. Name somewhere else.")
    try:
        routes = find_routes(chart, query)
    except Barred as refusal:
        advice = [drive.off_lane_advice] if isinstance(refusal, NoLanes) else []
        if query.tank and query.tank.aboard < query.tank.capacity:
            advice.append("`refuel` fills the tank.")
        trip.bars.enforce([" ".join(filter(None, (*refusal.reasons, *advice)))])
        routes = [regardless(chart, query)]
    return [_journey(drive, query, route) for route in routes]


def _journey(drive: Drive[Any], query: Query, route: Route) -> Journey:
    stages, waypoints = [], list(query.via)
    for number, stop in enumerate(route.stops, 1):
        waypoint = bool(waypoints) and waypoints[0].is_at(stop.place) and bool(waypoints.pop(0))
        layover = query.layover_hours if number < len(route.stops) else 0
        leg = in_unit(stop.leg, drive.unit)
        stages.append(Stage(stop.place, leg, layover, stop.refuel or "", waypoint))
    return Journey(route.start, tuple(stages))


def with_true_perils(trip: Trip[Any], journey: Journey) -> Journey:
    """A route plotted from the players' chart, with the hazards that they do not know of."""
    if not trip.players or journey.stages[0].leg.bare or trip.chart() is trip.known_chart():
        return journey
    chart, origins = trip.chart(), (journey.start, *(stage.place for stage in journey.stages))
    stages = []
    for origin, stage in zip(origins, journey.stages, strict=False):
        lane = chart.lane_between(origin, stage.place) if stage.leg.lane else None
        perils = chart.leg(origin, stage.place, lane).perils
        stages.append(stage._replace(leg=stage.leg._replace(perils=perils)))
    return journey._replace(stages=tuple(stages))


def waypoints_left(stages: Sequence[Stage]) -> Words:
    return tuple(stage.place.key or stage.place.name for stage in stages[:-1] if stage.waypoint)
