"""Flying a voyage."""

import math
from collections.abc import Sequence
from typing import Annotated

from gmtravel.api.command import ABOARD, ROLLING, RULING, command
from gmtravel.api.itinerary import (
    Legs,
    Places,
    StopAfter,
    StopAtJump,
    routes_for,
    warn_if_uncharted,
)
from gmtravel.api.request import Request
from gmtravel.common.errors import Barred
from gmtravel.common.options import Option, read_options
from gmtravel.common.quantities import Duration
from gmtravel.travel import voyages
from gmtravel.travel.context import Act
from gmtravel.travel.flight import Halts
from gmtravel.travel.next_steps import standing_orders

_FLYING = (*ABOARD, *RULING, *ROLLING)


@command('jump "White Light" --dry-run', *_FLYING, kind="plays", voyage=True)
def jump(
    request: Request,
    places: Places,
    legs: Legs = None,
    stop_after: StopAfter = None,
    at_jump: StopAtJump = False,
) -> Act:
    """Fly the route, with every roll that the rules attach to it.

    It stops when a leg goes astray or a decision waits. `continue` goes on from there.
    """
    return _set_out(request, places, _halts(request, legs, stop_after, at_jump))


@command("misjump Prenglar Cassidine", *_FLYING, kind="plays", voyage=True)
def misjump(
    request: Request,
    places: Places,
    legs: Legs = None,
    stop_after: StopAfter = None,
    at_jump: StopAtJump = False,
) -> Act:
    """The same jump, gone wrong by your word: its first leg misjumps, or fails its check."""
    request.forced_rolls = request.drive.misjump_rolls
    return _set_out(request, places, _halts(request, legs, stop_after, at_jump), must_misjump=True)


def _set_out(
    request: Request, places: Sequence[str], halts: Halts, *, must_misjump: bool = False
) -> Act:
    voyages.refuse_if_under_way(request.ctx)
    route = routes_for(request, places)[0]
    if request.file and not route.start.is_at(request.ship.place):
        here = request.ship.known().whereabouts
        request.bars.enforce([f"The ship is at {here}, not {route.start.name}. Leave FROM out."])
    ctx = request.ctx._replace(must_misjump=must_misjump)
    return voyages.set_out(request.drive, ctx, route, request.orders, request.rolls, halts)


@command("continue --choose press-on", *_FLYING, kind="plays", voyage=True)
def continue_(
    request: Request,
    choose: Annotated[str, Option("Answer the decision that waits.", "WORD")] = "",
    abandon: Annotated[bool, Option("Give the voyage up.")] = False,
    legs: Legs = None,
    stop_after: StopAfter = None,
    at_jump: StopAtJump = False,
) -> Act:
    """Go on with an unfinished voyage. After going astray, it is plotted afresh."""
    drive = request.drive
    if not (voyage := request.ship.voyage):
        raise Barred("There is no voyage to go on with. `jump` begins one.")
    if voyage.drive == drive.name:
        kept = read_options(request.parameters, standing_orders(drive, voyage))
        typed = {name: value for name, value in request.orders.items() if name in request.typed}
        request.orders = {**request.orders, **kept, **typed}
    if abandon:
        return voyages.abandon(drive, request.ctx, request.rolls)
    warn_if_uncharted(request)
    halts = _halts(request, legs, stop_after, at_jump)
    return voyages.go_on(
        drive, request.ctx, request.routing, request.orders, choose, request.rolls, halts
    )


def _halts(request: Request, legs: int | None, after: Duration | None, at_jump: bool) -> Halts:
    return Halts(legs, request.calendar.hours_in(after) if after else math.inf, at_jump)
