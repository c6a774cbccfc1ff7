"""Beginning a voyage, going on with one, and giving one up."""

from gmtravel.campaign.ship import S
from gmtravel.campaign.state import as_stored
from gmtravel.campaign.voyage import Voyage
from gmtravel.charts.places import Route
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import match
from gmtravel.common.options import Options
from gmtravel.common.wording import listed
from gmtravel.dice.live import LiveRolls
from gmtravel.travel.bars import bars
from gmtravel.travel.context import Act, Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import Abandoned, TimeSpent
from gmtravel.travel.flight import Flight, Halts
from gmtravel.travel.legs import is_charted
from gmtravel.travel.routes import (
    Routing,
    first_legs,
    plot_routes,
    refuse_if_lost,
    waypoints_left,
)


def set_out(
    drive: Drive[S],
    ctx: Context[S],
    route: Route,
    orders: Options,
    rolls: LiveRolls,
    halts: Halts,
) -> Act:
    ctx.bars.enforce(bars(drive, ctx, first_legs(drive, ctx, route, halts.legs).stops))
    ship = ctx.ship._replace(place=route.start, lost=False)
    voyage = Voyage(drive.name, route.stops, _stored(orders))
    act = Flight(drive, ctx.aboard(ship), voyage, rolls, halts).fly()
    return act._replace(used=[(a, stop.place) for a, stop in route.steps if stop.leg.lane])


def refuse_if_under_way(ctx: Context[S]) -> None:
    if (voyage := ctx.ship.voyage) and voyage.launched:
        raise Barred(
            f"The ship is in mid-leg, bound for {voyage.goal.name}. `continue` goes on, and "
            "`continue --abandon` gives that voyage up."
        )


def go_on(
    drive: Drive[S],
    ctx: Context[S],
    routing: Routing,
    orders: Options,
    choice: str,
    rolls: LiveRolls,
    halts: Halts,
) -> Act:
    voyage = ctx.ship.voyage
    assert voyage
    if voyage.drive != drive.name:
        raise Barred(f"That voyage was begun with the {voyage.drive} drive: `continue --abandon`.")
    words = [each.word for each in voyage.choices]
    if choice and not words:
        raise BadInput("No decision is waiting, so there is nothing to --choose.")
    if words and not choice:
        costs = (f"--choose {word}: {cost}" for word, cost in voyage.choices)
        raise Barred(f"The players must choose: {listed(words, 'or')}.", *costs)
    if voyage.landing and voyage.landing.unknown:
        raise Barred(
            "The players do not know yet how this jump ends, so there is no dry run of it."
        )
    if voyage.astray:
        refuse_if_lost(drive, ctx)
        return set_out(drive, ctx, _afresh(drive, ctx, voyage, routing), orders, rolls, halts)
    if words:
        progress = voyage.progress._replace(choice=match(choice, words, "choice"))
        voyage = voyage._replace(progress=progress)
    return Flight(drive, ctx, voyage._replace(orders=_stored(orders)), rolls, halts).fly()


def abandon(drive: Drive[S], ctx: Context[S], rolls: LiveRolls) -> Act:
    """A step that has been rolled cannot be taken back, so it runs to its end first."""
    voyage, ship = ctx.ship.voyage, ctx.ship
    assert voyage
    act = Act([TimeSpent(hours=0)], ship)
    if voyage.landing and not voyage.landing.unknown:
        ctx = ctx._replace(in_campaign=False)
        act = Flight(drive, ctx, voyage, rolls, Halts(on_landing=True)).fly()
    given_up = Abandoned(goal=voyage.goal.name, at=ship.clock)
    return act._replace(
        events=[given_up, *act.events], ship=(act.ship or ship)._replace(voyage=None)
    )


def _stored(orders: Options) -> dict[str, object]:
    return {name: as_stored(value) for name, value in orders.items()}


def _afresh(drive: Drive[S], ctx: Context[S], voyage: Voyage, routing: Routing) -> Route:
    here = ctx.ship.place
    if is_charted(here) and is_charted(voyage.goal) and voyage.stops[0].leg.unit != "au":
        routing = routing._replace(via=routing.via or waypoints_left(voyage.stops))
        return plot_routes(drive, ctx, here, voyage.goal, routing)[0]
    if voyage.astray == "moved" and is_charted(voyage.goal) and voyage.stops[0].leg.unit != "au":
        raise Barred(
            f"Nobody knows how far the ship ({here.name}) is from {voyage.goal.name}. Put it on "
            "the chart with `set place`, or `jump` a distance."
        )
    return Route(here, voyage.stops)
