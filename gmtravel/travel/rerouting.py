"""Plotting the rest of a voyage again, under new routing options or a deadline."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from gmtravel.campaign.ship import S
from gmtravel.campaign.voyage import Voyage
from gmtravel.charts.places import Place, Route
from gmtravel.common.errors import Barred
from gmtravel.routing.query import SOURCES
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.fuel import on_leaving, with_layover
from gmtravel.travel.legs import is_charted
from gmtravel.travel.routes import Routing, plot_routes, waypoints_left
from gmtravel.travel.tracks import calls_ahead


class Deadline(NamedTuple):
    clock: float
    fixed: Collection[str]  # the settings that hold for every leg


def rerouted(
    drive: Drive[S],
    ctx: Context[S],
    voyage: Voyage,
    routing: Routing,
    deadline: Deadline | None = None,
) -> Voyage:
    """Plot the rest of a voyage again: from this stop, or from the next if it is in mid-leg."""
    flying = voyage.stops[:1] if voyage.launched else ()
    start = flying[0].place if flying else ctx.ship.place
    if len(flying) == len(voyage.stops) or not (is_charted(start) and is_charted(voyage.goal)):
        late = "the route's options"
        if deadline:
            late = "--arrive-by. `plot` shows the ways to fly this leg"
        raise Barred(f"This is the last leg, so it is too late for {late}.")
    routing = routing._replace(via=routing.via or waypoints_left(voyage.stops[len(flying) :]))
    if routing.layover:
        layover = ctx.calendar.hours_in(routing.layover, ctx.ship.clock)
        flying = tuple(with_layover(drive, ctx, stop, layover) for stop in flying)
        voyage = voyage if flying else _staying(voyage, ctx.ship.clock, layover)
    planned = flying[0].refuel if flying else voyage.refuel
    if planned and planned not in SOURCES[routing.refuel]:
        ctx.warn(
            f"The ship still takes on {planned} fuel at {start.name}, as planned. --refuel "
            "applies after that."
        )
    leaving = ctx.aboard(on_leaving(drive, ctx, voyage))._replace(refuels_first=False)
    if deadline:
        leaving = leaving.later(hours_until_leaving(drive, ctx, voyage._replace(stops=flying)))
    onward = route_on(drive, leaving, start, voyage.goal, routing, deadline).stops
    return voyage._replace(stops=(*flying, *onward))


def _staying(voyage: Voyage, now: float, layover: float) -> Voyage:
    """Give a new layover to a ship that is waiting at a stop. The time already spent counts."""
    if voyage.arrived is None and voyage.progress.first:
        return voyage  # it has yet to set out
    arrived = now if voyage.arrived is None else voyage.arrived
    leaves = arrived + max(layover, voyage.needs_hours)
    return voyage._replace(wait=max(0, round(leaves - now, 9)))


def hours_until_leaving(drive: Drive[S], ctx: Context[S], voyage: Voyage) -> float:
    """Give the hours until the ship leaves this stop, or the next stop if it is in mid-leg."""
    if not voyage.launched:
        return voyage.wait
    going = ctx.aboard(ctx.ship._replace(voyage=voyage._replace(choices=())))
    return calls_ahead(drive, going)[1].arrived + voyage.stops[0].layover_hours - ctx.ship.clock


def route_on(
    drive: Drive[S],
    ctx: Context[S],
    start: Place,
    goal: Place,
    routing: Routing,
    deadline: Deadline | None,
) -> Route:
    """Plot the route onward, to meet any deadline. `ctx` has the ship as it leaves."""
    if not deadline:
        return plot_routes(drive, ctx, start, goal, routing)[0]
    from gmtravel.travel.deadlines import DeadlineSearch

    router = partial(plot_routes, drive, ctx, start, goal, routing)
    return DeadlineSearch(drive, ctx, deadline.fixed).best(router, deadline.clock - ctx.ship.clock)
