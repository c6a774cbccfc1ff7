"""Beginning a voyage, going on with one, and giving one up. The timeline then flies it."""

from collections.abc import Collection

from gmtravel.campaign.ship import S
from gmtravel.campaign.state import as_stored
from gmtravel.campaign.voyage import Voyage
from gmtravel.charts.places import Route
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import match
from gmtravel.common.options import Options
from gmtravel.common.wording import listed
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.bars import route_bars
from gmtravel.travel.context import Act, Context, Halts
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import Abandoned
from gmtravel.travel.fuel import times_to_refuel
from gmtravel.travel.leaving_port import refuelled_if_short, warn_of_refuelling
from gmtravel.travel.legs import is_charted
from gmtravel.travel.new_orders import reordered
from gmtravel.travel.passengers import without_guests
from gmtravel.travel.rerouting import Deadline, rerouted, route_on
from gmtravel.travel.routes import REROUTING, Routing, first_legs, refuse_if_lost, waypoints_left


def set_out(
    drive: Drive[S],
    ctx: Context[S],
    route: Route,
    orders: Options,
    halts: Halts,
    rolls: Rolls,
    wait: float = 0,
) -> Act:
    """Give a ship a new voyage, which departs after `wait` hours."""
    ctx.bars.enforce(route_bars(drive, ctx.later(wait), first_legs(drive, ctx, route, halts.legs)))
    if (old := ctx.ship.voyage) and not old.astray:
        ctx.warn(f"This replaces the unfinished voyage to {old.goal.name}.")
    (delay,) = times_to_refuel(drive, ctx, route, rolls)
    route = route._replace(wait=delay)
    warn_of_refuelling(drive, ctx, route)
    voyage = new_voyage(drive, route, ctx.ship.clock, wait)._replace(orders=_stored(orders))
    ship = ctx.ship._replace(place=route.start, lost=False, voyage=voyage)
    used = [(origin, stop.place) for origin, stop in route.steps if stop.leg.lane]
    return Act((), ship, used=used, halts=halts)


def new_voyage(drive: Drive[S], route: Route, now: float, wait: float) -> Voyage:
    """Give a voyage that departs after `wait` hours, and any refuelling before its first leg."""
    return Voyage(
        drive.name,
        route.stops,
        {},
        wait=wait + route.wait,
        refuel=route.refuel or "",
        needs_hours=route.wait,
        ordered=now,
    )


def refuse_if_under_way(ctx: Context[S]) -> None:
    if (voyage := ctx.ship.voyage) and voyage.launched:
        raise Barred(
            f"{ctx.ship.name} is already on its way to {voyage.goal.name}. Use `continue` to go "
            "on, or `continue --abandon` to give that voyage up."
        )


def go_on(
    drive: Drive[S],
    was: Context[S],
    ctx: Context[S],
    routing: Routing,
    orders: Options,
    typed: Collection[str],
    choice: str,
    halts: Halts,
    deadline: Deadline | None,
    rolls: Rolls,
) -> Act:
    """Continue a voyage. `was` has its old orders, and `typed` names the orders that are new."""
    voyage = ctx.ship.voyage
    assert voyage
    words = [each.word for each in voyage.choices]
    if choice and not words:
        raise BadInput(
            "No decision is waiting, so --choose is not needed. Use `continue` by itself."
        )
    if not choice:
        refuse_if_undecided(voyage)
    if voyage.astray:
        route = afresh(drive, ctx, voyage, routing, deadline)
        return set_out(drive, ctx, route, orders, halts, rolls)
    refuse_if_unknown(voyage)
    voyage = reordered(drive, was, ctx, typed)
    if deadline or {*typed} & REROUTING:
        voyage = rerouted(drive, ctx, voyage, routing, deadline)
    if words:
        progress = voyage.progress._replace(choice=match(choice, words, "choice"))
        voyage = voyage._replace(progress=progress)
    # A dispatched ship is played by hand from now on.
    voyage = voyage._replace(orders=_stored(orders), seed=None, override=False)
    return Act((), ctx.ship._replace(voyage=voyage), halts=halts)


def refuse_if_undecided(voyage: Voyage) -> None:
    if words := [each.word for each in voyage.choices]:
        costs = (f"continue --choose {word}: {cost}" for word, cost in voyage.choices)
        raise Barred(f"The players must choose: {listed(words, 'or')}.", *costs)


def refuse_if_unknown(voyage: Voyage) -> None:
    if voyage.landing and voyage.landing.unknown:
        raise Barred(
            "The players do not know yet how this jump ends, so nothing after it can be "
            "plotted for them. Use `continue` first."
        )


def abandon(ctx: Context[S]) -> Act:
    """Give up a voyage. A jump that is already rolled is flown to its end first."""
    voyage, ship = ctx.ship.voyage, ctx.ship
    assert voyage
    given_up = [Abandoned(goal=voyage.goal.name, at=ship.clock)]
    if voyage.landing and not voyage.landing.unknown:
        return Act(given_up, ship, halts=Halts(on_landing=True))
    if ship.place.key and not ship.lost:
        ship = without_guests(ship)
    return Act(given_up, ship._replace(voyage=None), halts=Halts(after_hours=0, waits=True))


def _stored(orders: Options) -> dict[str, object]:
    return {name: as_stored(value) for name, value in orders.items()}


def afresh(
    drive: Drive[S], ctx: Context[S], voyage: Voyage, routing: Routing, deadline: Deadline | None
) -> Route:
    """Plot a new route to a voyage's goal, after a misjump."""
    refuse_if_lost(drive, ctx)
    here = ctx.ship.place
    by_chart = is_charted(voyage.goal) and voyage.stops[0].leg.unit != "au"
    if by_chart and is_charted(here):
        routing = routing._replace(via=routing.via or waypoints_left(voyage.stops))
        return route_on(drive, ctx, here, voyage.goal, routing, deadline)
    if by_chart and voyage.astray == "moved":
        raise Barred(
            f"Nobody knows how far the ship ({here.name}) is from {voyage.goal.name}. Put it on "
            "the chart with `set place`, or `jump` a distance."
        )
    if deadline:
        raise Barred(
            "The ship is off the chart, so there is no route to choose. Leave out --arrive-by."
        )
    return refuelled_if_short(drive, ctx, Route(here, voyage.stops), routing.refuel, 0)
