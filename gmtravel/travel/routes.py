"""Plotting a route for a ship, by asking its drive and the router."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from gmtravel.campaign.ship import S
from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Leg, Place, Route, Stop, Traits, Zone
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.options import FixedTime, Option, length_in
from gmtravel.common.quantities import Distance, convert
from gmtravel.common.records import AnyCase, Positive
from gmtravel.common.wording import typed
from gmtravel.routing import traits
from gmtravel.routing.query import Costs, Measure, NoLanes, Query, Refuelling
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.fuel import can_refuel, is_dirty, tank_of
from gmtravel.travel.leaving_port import (
    as_it_leaves,
    fuel_to_leave,
    is_short,
    refuelled,
    refuelled_if_short,
)
from gmtravel.travel.legs import hops, in_unit, is_charted

_MOST_COMPARED = 40  # legs. Past that, another search would keep the table waiting
_ZONES: tuple[Zone, ...] = ("red", "amber")
_HOPELESS = 0.03
Words = tuple[str, ...]


class Routing(NamedTuple):
    by: Annotated[
        Measure,
        AnyCase,
        Option("Pick the route by time, jumps, distance or safety.", "WHAT", common=True),
    ] = "time"
    via: Annotated[
        Words, Option("Stop at this place on the way.", "PLACE", repeat=True, common=True)
    ] = ()
    avoid: Annotated[
        Words, Option("Keep away from this place or hazard.", "PLACE", repeat=True, common=True)
    ] = ()
    avoid_zone: Annotated[
        Literal["", "amber", "red"],
        AnyCase,
        Option("Avoid red zones (red), or amber and red (amber).", "ZONE"),
    ] = ""
    avoid_tag: Annotated[
        Words, Option("Avoid systems with this tag, base or allegiance.", "TAG", repeat=True)
    ] = ()
    layover: Annotated[
        FixedTime | None, Option("Stay this long at each stop, such as 7d.", "TIME")
    ] = None
    tank: Annotated[
        Positive | None,
        length_in("pc"),
        Option("Start with a full tank that lasts this many parsecs.", "PARSECS"),
    ] = None
    refuel: Annotated[
        Refuelling,
        AnyCase,
        Option("Where to refuel: gas-giant, wilderness, port, refined or any.", "WHERE"),
    ] = "any"
    deep_space: Annotated[bool, Option("Allow stops in empty hexes.")] = False
    lanes_only: Annotated[bool, Option("Keep to the routes drawn on the chart.")] = False
    maintain: Annotated[bool, Option("Do the drive's upkeep at any stop where it is due.")] = False


REROUTING = {*Routing._fields} - {"maintain"}  # the options that can change a route


Alternatives = Annotated[int, Field(ge=0, le=20), Option("Also show the next best routes.", "N")]


def refuse_if_lost(drive: Drive[S], ctx: Context[S]) -> None:
    """Refuse a lost ship. This comes before any search, whose errors would give its place away."""
    if not ctx.ship.lost:
        return
    reason = (
        f"The ship is lost, so no course can be plotted. Use `{drive.finding or 'set lost no'}` "
        "first."
    )
    if ctx.players:
        raise Barred(reason)  # even an override would show them where it is
    if drive.finding:
        ctx.bars.enforce([reason])


def first_legs(drive: Drive[S], ctx: Context[S], route: Route, most: int | None) -> Route:
    """Cut a route down to the number of jumps that --legs gives."""
    if most is None:
        return route
    stops = []
    for stop in route.stops:
        count = sum(count for _, count in hops(drive, ctx, stop.leg))
        if count >= most:
            flown = min(stop.leg.distance, most * (drive.hop_length(ctx) or stop.leg.distance))
            stops.append(stop._replace(leg=stop.leg._replace(distance=flown), layover_hours=0))
            break
        stops.append(stop)
        most -= count
    return route._replace(stops=tuple(stops))


def as_found(drive: Drive[S], ctx: Context[S], origin: Place, stop: Stop) -> Leg:
    """Add to a leg what the drive needs to know about its two ends and the fuel aboard."""
    reach, leg = drive.reach(ctx), stop.leg

    def seen(place: Place, names: tuple[str, ...]) -> Traits:
        if not (names and place.key and (ctx.in_campaign or not leg.bare)):
            return ()
        return traits.reader(chart := ctx.chart(), names)(chart.number(place))

    return leg._replace(
        origin=seen(origin, reach.origin_traits),
        goal=() if leg.bare else seen(stop.place, reach.goal_traits),
        unrefined=leg.unrefined if ctx.ship.fuel is None else is_dirty(drive, ctx),
    )


def bare_route(drive: Drive[S], ctx: Context[S], start: Place, distance: Distance) -> Route:
    """Make a route from a distance alone. A trip within a system leaves the ship in that system."""
    local = drive.local and distance.unit == "au"
    unit = distance.unit if local else drive.unit
    leg = Leg(distance.to(unit), unit, bare=True)
    goal = start if distance.unit == "au" else Place(f"{distance} away")
    if distance.unit == "au" and (reason := drive.why_not_local(ctx)):
        ctx.bars.enforce([reason])
    if distance.unit == "au" and not local:
        ctx.warn(f"The {drive.title} has no rule for normal space, so {distance} is a jump.")
    return Route(start, (Stop(goal, as_found(drive, ctx, start, Stop(goal, leg))),))


def plot_routes(
    drive: Drive[S],
    ctx: Context[S],
    start: Place,
    end: Place,
    routing: Routing,
    others: int = 0,
    hours_of: Callable[[Leg], float] | None = None,
    stay: float = 0,
) -> list[Route]:
    """Plot the best route, and up to `others` more. `hours_of` can replace the time of a leg.

    With `hours_of`, the best is the quickest. `stay` is how long the ship is in port anyway.
    """
    if not is_charted(start):
        raise Barred(
            f"The ship is off the chart ({start.name}), so no route starts there. Say where it is "
            "with `set place`, or give a distance."
        )
    whole = ctx.known_chart()
    query = _query(drive, ctx, start, end, routing)._replace(alternatives=others)
    if hours_of:
        costs = query.costs._replace(hours=hours_of)
        query = query._replace(by="time", costs=costs, red_zone_hours=0)
    if all(map(start.is_at, (*query.via, end))):
        raise BadInput(
            f"The ship would start and end at {end.name}. Name another place. For a trip within "
            "the system, give a distance such as 1au or 400000km."
        )
    if routing.refuel != "any" and not query.tank:
        ctx.warn(
            "--refuel has no effect, because the ship's fuel is not counted. Use --tank, or "
            "`set tank 40`."
        )
    for tag in routing.avoid_tag:
        if not whole.marked(tag):
            ctx.warn(
                f"--avoid-tag {tag} changes nothing: no system has that tag, base or allegiance."
            )
    chart, known = _as_known(ctx, whole, query)
    routes: list[Route] = []
    try:
        routes = _from_port(drive, ctx, chart, known, stay)
    except Barred as refusal:
        advice = [drive.off_lane_advice] if isinstance(refusal, NoLanes) else []
        short = query.tank and query.tank.aboard < query.tank.capacity
        if short and can_refuel(ctx) and not fuel_to_leave(ctx, start, routing.refuel):
            advice.append("`refuel` fills the tank.")
        ctx.bars.enforce([" ".join(filter(None, (*refusal.reasons, *advice)))])
        route = _regardless(chart, known)
        stops = (s._replace(leg=as_found(drive, ctx, a, s)) for a, s in route.steps)
        route = route._replace(stops=tuple(stops))
        routes = [refuelled_if_short(drive, ctx, route, routing.refuel, stay)]
    finally:
        if routes and routes[0].refuel and not routing.tank:
            full = as_it_leaves(drive, ctx, routes[0])
            query = query._replace(tank=tank_of(drive, full, None, routing.refuel))
        if chart is not whole and (hint := _secret_way(whole, chart, query, routes[:1])):
            ctx.warn(hint)
    routes = [_as_flown(drive, query, route) for route in routes]
    true = ctx.chart()
    return routes if chart is true else [_with_true_perils(true, each) for each in routes]


def _from_port(
    drive: Drive[S], ctx: Context[S], chart: Chart, query: Query, stay: float
) -> list[Route]:
    """Find routes. The ship refuels first if it must, or if a better first leg needs the fuel."""
    from gmtravel.routing.router import find_routes

    tank = query.tank
    if not tank or not (source := fuel_to_leave(ctx, query.start, tank.refuelling)):
        return find_routes(chart, query)
    if not tank.unit:  # it is the one that --tank gives, which starts full
        found = find_routes(chart, query)
        return [refuelled_if_short(drive, ctx, each, tank.refuelling, stay) for each in found]
    port = refuelled(drive, ctx, Route(query.start, ()), source, stay)
    full = tank_of(drive, as_it_leaves(drive, ctx, port), None, tank.refuelling)
    found = find_routes(chart, query._replace(tank=full))
    filled = [port._replace(stops=each.stops) for each in found]
    if not (found and (as_it_is := find_routes(chart, query._replace(explain=False)))):
        return filled
    better = _measured(query, filled[0]) < _measured(query, as_it_is[0]) - 1e-9
    return filled if better and is_short(drive, ctx, filled[0]) else as_it_is


def _measured(query: Query, route: Route) -> float:
    """Measure a route by what --by asks for. Less is better."""
    match query.by:
        case "jumps":
            return len(route.stops)
        case "distance":
            return sum(leg.distance for leg in route.legs)
        case "safety":
            return 1 - math.prod(1 - query.costs.risk(leg) for leg in route.legs)
    stays = (_hours_at(query, stop) for stop in route.stops[:-1])
    return route.wait + sum(map(query.costs.hours, route.legs)) + sum(stays)


def _hours_at(query: Query, stop: Stop) -> float:
    return max(query.layover_hours, query.costs.turnaround(stop.leg.goal), stop.layover_hours)


def _as_known(ctx: Context[S], chart: Chart, query: Query) -> tuple[Chart, Query]:
    """Give the crew's chart, plus any secret place or lane that the referee has named.

    Also give the query for that chart, which avoids no place that is not on it.
    """
    if ctx.ship.party and chart.has_secrets:
        named = (query.start, *query.via, query.end)
        lanes = list(zip(named, query.via, strict=False))
        for place in filter(chart.is_secret, named):
            onward = (lane for lane in chart.lanes if chart.number(place) in lane[:2])
            lanes += [(chart.place(lane.start), chart.place(lane.end)) for lane in onward]
        chart = chart.revealing(named, lanes).known()
    avoid = tuple(place for place in query.avoid if not place.key or chart.system(place))
    return chart, query._replace(avoid=avoid)


def ways_round(
    drive: Drive[S], ctx: Context[S], route: Route, routing: Routing
) -> Iterator[tuple[Zone, Route | None]]:
    """For each kind of travel zone that a route stops in, give the best route that avoids it."""
    chosen = route.stops[:-1] if len(route.stops) <= _MOST_COMPARED else ()
    whole, goal = ctx.known_chart(), route.stops[-1].place
    zones = {whole.zone(stop.place) for stop in chosen if not stop.waypoint}
    stay = route.filling.least_hours if route.filling else 0
    for zone in filter(zones.__contains__, _ZONES):
        query = _query(drive, ctx, route.start, goal, routing._replace(avoid_zone=zone))
        chart, known = _as_known(ctx, whole, query._replace(explain=False))
        found = _from_port(drive, ctx, chart, known, stay)
        yield zone, _as_flown(drive, query, found[0]) if found else None


def _secret_way(whole: Chart, known: Chart, query: Query, taken: Sequence[Route]) -> str:
    """Tell the referee if a better route uses a place or lane that the crew do not know."""
    from gmtravel.routing.router import find_routes

    try:
        best = find_routes(whole, query._replace(alternatives=0))[0]
    except Barred:
        return ""
    needed: list[Place] = []
    for here, stop in best.steps:
        lane = whole.lane_between(here, stop.place) if stop.leg.lane else None
        if stop.place.key and known.number(stop.place) is None:
            needed.append(stop.place)
        elif lane and lane.secret and not (whole.is_secret(here) or whole.is_secret(stop.place)):
            needed += [stop.place] if here is best.start else [here, stop.place]
    same = taken and [s.leg[:3] for s in taken[0].stops] == [s.leg[:3] for s in best.stops]
    if same or not needed:
        return ""
    places = (stop.place for stop in best.stops)
    via = [place for place in places if place in needed or any(map(place.is_at, query.via))]
    length = Distance(sum(stop.leg.distance for stop in best.stops), whole.unit)
    flags = typed(*(word for place in via for word in ("--via", place.name)))
    return f"There is a secret route of {length} that the crew do not know. Add {flags} to take it."


def _as_flown(drive: Drive[S], query: Query, route: Route) -> Route:
    stops, waypoints = [], list(query.via)
    for number, stop in enumerate(route.stops, 1):
        waypoint = bool(waypoints) and waypoints[0].is_at(stop.place) and bool(waypoints.pop(0))
        layover = _hours_at(query, stop) if number < len(route.stops) else 0
        leg = in_unit(stop.leg, drive.unit)
        stops.append(stop._replace(leg=leg, layover_hours=layover, waypoint=waypoint))
    return route._replace(stops=tuple(stops))


def _with_true_perils(chart: Chart, route: Route) -> Route:
    """Add the secret hazards to a route that was plotted from the crew's chart."""
    stops = []
    for origin, stop in route.steps:
        lane = chart.lane_between(origin, stop.place) if stop.leg.lane else None
        perils = chart.leg(origin, stop.place, lane).perils
        stops.append(stop._replace(leg=stop.leg._replace(perils=perils)))
    return route._replace(stops=tuple(stops))


def sounder(
    drive: Drive[S], ctx: Context[S], route: Route, routing: Routing, stay: float
) -> Route | None:
    """Give the safest route, if this route has a nearly hopeless leg and the safest has none."""
    from gmtravel.travel.leg_odds import flawless_chance

    def hopeless(route: Route) -> bool:
        leg = hops(drive, ctx, max(route.legs, key=lambda leg: leg.distance))[0][0]
        few_rolls = drive.estimate(ctx, leg).rolls <= 2
        return few_rolls and flawless_chance(drive, ctx, leg)[0] < _HOPELESS

    if not hopeless(route):
        return None
    quiet = ctx.quiet()
    goal, carefully = route.stops[-1].place, routing._replace(by="safety")
    with suppress(Barred):
        safest = plot_routes(drive, quiet, route.start, goal, carefully, stay=stay)[0]
        return None if hopeless(safest) else safest
    return None


def waypoints_left(stops: Sequence[Stop]) -> Words:
    return tuple(stop.place.key or stop.place.name for stop in stops[:-1] if stop.waypoint)


def _regardless(chart: Chart, query: Query) -> Route:
    """Give the route for --override: the best with unlimited fuel, or else a straight line."""
    from gmtravel.routing.router import find_routes

    try:
        return find_routes(chart, query._replace(tank=None, alternatives=0))[0]
    except Barred:
        pairs = pairwise((query.start, *query.via, query.end))
        stops = (Stop(b, chart.leg(a, b, chart.lane_between(a, b))) for a, b in pairs)
        return Route(query.start, tuple(stops))


def _query(drive: Drive[S], ctx: Context[S], start: Place, end: Place, routing: Routing) -> Query:
    chart, reach = ctx.known_chart(), drive.reach(ctx)
    reach = reach._replace(
        range=convert(reach.range, drive.unit, chart.unit),
        rounded=convert(reach.rounded, drive.unit, chart.unit),
        grain=convert(reach.grain, drive.unit, chart.unit),
    )
    if reach.first_leg_free and (number := chart.number(start)) is not None:
        reach = reach._replace(first_leg_free=not chart.lanes_from(number))
    if routing.lanes_only:
        reach = reach._replace(lanes="only")
    layover = ctx.calendar.hours_in(routing.layover, ctx.ship.clock) if routing.layover else 0
    costs = _costs(drive, ctx)
    return Query(
        start,
        end,
        reach,
        costs.fuelled_by_the_parsec() if routing.tank else costs,
        routing.by,
        via=tuple(map(ctx.find, routing.via)),
        avoid=tuple(ctx.find(name) for name in routing.avoid if not chart.hazards_called(name)),
        avoid_hazards=tuple(each for name in routing.avoid for each in chart.hazards_called(name)),
        avoid_zone=routing.avoid_zone,
        avoid_tags=frozenset(routing.avoid_tag),
        layover_hours=layover,
        tank=tank_of(drive, ctx, routing.tank, routing.refuel),
        deep_space=routing.deep_space,
        range_unit=drive.unit,
        red_zone_hours=ctx.calendar.day_hours if routing.by == "time" else 0,
    )


def _costs(drive: Drive[S], ctx: Context[S]) -> Costs:
    # Any leg may come later in a route, so none is costed as if it were the first.
    ctx = ctx._replace(progress=ctx.progress._replace(first=False))

    @cache
    def hours_and_fuel(leg: Leg) -> tuple[float, float]:
        hours = fuel = 0.0
        for hop, count in hops(drive, ctx, in_unit(leg, drive.unit)):
            estimate = drive.estimate(ctx, hop)
            hours += count * estimate.hours
            fuel += count * estimate.fuel
        return hours, fuel

    def risk(leg: Leg) -> float:
        from gmtravel.travel.leg_odds import flawless_chance

        chance = 1.0
        for hop, count in hops(drive, ctx, in_unit(leg, drive.unit)):
            chance *= flawless_chance(drive, ctx, hop)[0] ** count
        return 1 - chance

    return Costs(
        lambda leg: hours_and_fuel(leg)[0],
        risk,
        lambda leg: hours_and_fuel(leg)[1],
        cache(partial(drive.turnaround_hours, ctx)),
    )
