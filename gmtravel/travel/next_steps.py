"""What waits aboard a ship, and how its voyage can go on."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.ship import S, Ship
from gmtravel.campaign.voyage import Choice, Voyage
from gmtravel.common.options import Options, parameters_of, read_options
from gmtravel.travel.drive import Drive


class NextSteps(NamedTuple):
    perils: Sequence[tuple[str, str]] = ()  # who faces a roll now, and what roll
    choices: Sequence[Choice] = ()
    needs: Sequence[str] = ()  # commands that must come first
    can_continue: bool = False
    kept: Sequence[str] = ()  # the options that `continue` keeps after going astray, as typed
    blocked: Sequence[Condition] = ()
    held: Sequence[str] = ()  # why the next leg is barred


def next_steps(drive: Drive[S], ship: Ship[S]) -> NextSteps:
    voyage = ship.voyage
    steps = NextSteps(
        [(p.name, c.peril) for p, c in ship.ailments() if p and c.peril and c.biting(ship.now)]
    )
    if voyage and voyage.choices:
        return steps._replace(choices=voyage.choices)
    if not (voyage and voyage.under_way) and (needs := list(drive.first_needs(ship))):
        return steps._replace(needs=needs)
    dry = ship.fuel == 0 and ship.place.key and not ship.lost
    if dry and (not voyage or voyage.astray):  # on a route, it refuels by itself
        steps = steps._replace(needs=["refuel"])
    if not voyage:
        return steps
    options = parameters_of(drive.settings)
    own = voyage.astray and voyage.drive == drive.name
    orders = read_options(options, standing_orders(drive, voyage) if own else {})
    stopped = () if voyage.under_way else ship.known().conditions
    return steps._replace(
        can_continue=True,
        kept=[word for name, value in orders.items() for word in options[name].words(value)],
        blocked=[each for each in stopped if each.bars and each.end is None],
    )


def standing_orders(drive: Drive[S], voyage: Voyage) -> Options:
    """The options that still hold. After going astray, those meant for that one try do not."""
    if not voyage.astray:
        return voyage.orders
    spent = {name for name, each in parameters_of(drive.settings).items() if each.option.once}
    return {name: raw for name, raw in voyage.orders.items() if name not in {*spent, "mod", "via"}}
