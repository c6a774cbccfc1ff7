"""Working out which commands the referee can type next."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gmtravel.campaign.ship import S
from gmtravel.campaign.voyage import Choice, Voyage
from gmtravel.charts.places import Route
from gmtravel.common.errors import Refusal
from gmtravel.common.options import Options, parameters_of, read_options
from gmtravel.common.quantities import Duration
from gmtravel.travel.bars import route_bars
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.fuel import can_refuel
from gmtravel.travel.routes import Routing
from gmtravel.travel.voyages import afresh


class NextSteps(NamedTuple):
    perils: Sequence[tuple[str, str]] = ()  # who faces a roll now, and what roll
    choices: Sequence[Choice] = ()
    needs: Sequence[str] = ()  # commands that must come first
    go_on: str = ""  # the command that goes on with the voyage, or else gives it up
    replots: bool = False  # `continue` will plot a new route
    kept: Sequence[str] = ()  # the options that `continue` keeps after going astray, as typed
    held: Sequence[str] = ()  # why the next leg is barred
    reveals: Sequence[str] = ()  # for the referee: commands that tell the players of an encounter
    sightings: Sequence[str] = ()  # and commands that show them a secret ship
    until: str = ""  # the date that an `advance` was to reach, if it stopped short


def next_steps(drive: Drive[S], ctx: Context[S], routing: Routing) -> NextSteps:
    """Work out the next commands. `ctx` and `routing` have the orders that the voyage keeps."""
    ship, voyage = ctx.ship, ctx.ship.voyage
    if ship.has("destroyed"):
        return NextSteps()
    steps = NextSteps(
        [(p.name, c.peril) for p, c in ship.ailments() if p and c.peril and c.biting(ship.now)]
    )
    if not (voyage and voyage.under_way) and (needs := list(drive.first_needs(ship))):
        return steps._replace(needs=needs)
    if voyage and voyage.choices:
        return steps._replace(choices=voyage.choices)
    dry = ship.fuel == 0 and ship.place.key and not ship.lost
    if dry and (not voyage or voyage.astray) and not can_refuel(ctx):
        said = f"The tank is empty, and {ship.place.name} has no fuel. If the crew find some:"
        return steps._replace(held=[said], needs=["set fuel full"])
    if not voyage:
        return steps
    options = parameters_of(drive.settings)
    own = voyage.astray and voyage.drive == drive.name
    orders = read_options(options, standing_orders(drive, voyage) if own else {})
    kept = [word for name, value in orders.items() for word in options[name].words(value)]
    steps = steps._replace(go_on="continue", kept=kept, replots=bool(voyage.astray))
    if voyage.under_way:
        return steps
    if ship.lost:
        return steps._replace(
            go_on="", held=["Once the crew know where they are:"], needs=["set lost no"]
        )
    ends = [each.end for each in ship.conditions if each.bars and each.end is not None]
    if (wait := max(ends, default=0) - ship.now) > voyage.wait:
        steps = steps._replace(needs=[f"advance {Duration(math.ceil(wait))}"])
    ready = ctx.quiet().later(max(0, wait, voyage.wait))
    if ship.tank and voyage.refuel:
        ready = ready.aboard(ready.ship._replace(fuel=ship.tank))
    if not (reasons := _why_not(drive, ready, voyage, routing)):
        return steps
    if voyage.astray and not _why_not(drive, ready, voyage, routing._replace(deep_space=True)):
        return steps._replace(go_on="continue --deep-space")
    return steps._replace(held=reasons, go_on="continue --abandon", kept=())


def _why_not(drive: Drive[S], ctx: Context[S], voyage: Voyage, routing: Routing) -> Sequence[str]:
    """Give the reasons why a plain `continue` would be refused."""
    if voyage.drive != drive.name:
        return [f"The voyage was begun with the {voyage.drive} drive."]
    try:
        route = Route(ctx.ship.place, voyage.stops[:1])
        if voyage.astray:
            route = afresh(drive, ctx, voyage, routing, None)
        return list(route_bars(drive, ctx._replace(progress=voyage.progress), route))
    except Refusal as refusal:
        return refusal.reasons


def standing_orders(drive: Drive[S], voyage: Voyage) -> Options:
    """Give the orders that still apply. Those for one attempt are dropped after a misjump."""
    if not voyage.astray:
        return voyage.orders
    spent = {name for name, each in parameters_of(drive.settings).items() if each.option.once}
    return {name: raw for name, raw in voyage.orders.items() if name not in {*spent, "mod", "via"}}
