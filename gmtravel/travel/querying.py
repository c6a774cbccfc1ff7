"""A ship's reach, costs and tank, as the router wants them."""

from functools import cache
from typing import Any

from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Leg, Place, Route, Stop
from gmtravel.charts.routing.query import Costs, Query, Tank
from gmtravel.charts.routing.router import find_routes
from gmtravel.common.errors import Barred, located
from gmtravel.common.quantities import convert
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import hops, in_unit
from gmtravel.travel.routes import Routing
from gmtravel.travel.trip import Trip


def regardless(chart: Chart, query: Query) -> Route:
    """Under `--override`: the route that would do with fuel enough, or else straight there."""
    try:
        return find_routes(chart, query._replace(tank=None, alternatives=0))[0]
    except Barred:
        ends = (*query.via, query.end)
        pairs = zip((query.start, *ends), ends, strict=False)
        stops = (Stop(b, chart.leg(a, b, chart.lane_between(a, b))) for a, b in pairs)
        return Route(query.start, tuple(stops))


def query_for(
    drive: Drive[Any], trip: Trip[Any], chart: Chart, start: Place, end: Place, routing: Routing
) -> Query:
    reach = drive.reach(trip)
    lengths = {"range": reach.range, "rounded": reach.rounded, "grain": reach.grain}
    in_chart_unit: dict[str, Any] = {
        name: convert(amount, drive.unit, chart.unit) for name, amount in lengths.items()
    }
    reach = reach._replace(**in_chart_unit)
    if reach.first_leg_free and (number := chart.number(start)) is not None:
        reach = reach._replace(first_leg_free=not chart.lanes_from(number))
    if routing.lanes_only:
        reach = reach._replace(lanes="only")
    with located("--layover"):
        layover = trip.calendar.hours_in(routing.layover) if routing.layover else 0
    costs, tank, ship = _costs(drive, trip), None, trip.ship
    if routing.tank:
        costs = costs.fuelled_by_the_parsec()
        tank = Tank(routing.tank, routing.tank, routing.refuel)
    elif ship.tank and ship.fuel is not None:
        tank = Tank(ship.tank, ship.fuel, routing.refuel)
    return Query(
        start,
        end,
        reach,
        costs,
        routing.by,
        via=tuple(map(chart.find, routing.via)),
        avoid=tuple(map(chart.find, routing.avoid)),
        avoid_zone=routing.avoid_zone,
        avoid_tags=frozenset(routing.avoid_tag),
        layover_hours=max(layover, drive.turnaround_hours(trip)),
        tank=tank,
        deep_space=routing.deep_space,
        range_unit=drive.unit,
    )


def _costs(drive: Drive[Any], trip: Trip[Any]) -> Costs:
    # Any leg may come later in a route, so none is costed as if it were the first.
    trip = trip._replace(progress=trip.progress._replace(first=False))

    @cache
    def hours_and_fuel(leg: Leg) -> tuple[float, float]:
        hours = fuel = 0.0
        for hop, count in hops(drive, trip, in_unit(leg, drive.unit)):
            estimate = drive.estimate(trip, hop)
            hours = hours + count * estimate.hours
            fuel = fuel + count * estimate.fuel
        return hours, fuel

    def risk(leg: Leg) -> float:
        from gmtravel.travel.walking import flawless_chance

        chance = 1.0
        for hop, count in hops(drive, trip, in_unit(leg, drive.unit)):
            chance *= flawless_chance(drive, trip, hop)[0] ** count
        return 1 - chance

    return Costs(lambda leg: hours_and_fuel(leg)[0], risk, lambda leg: hours_and_fuel(leg)[1])
