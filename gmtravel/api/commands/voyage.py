"""Flying a voyage, or sending a ship off to fly one by itself."""

import math
from collections.abc import Sequence
from typing import Annotated

from gmtravel.api.command import ABOARD, ROLLING, RULING, command
from gmtravel.api.itinerary import (
    ArriveBy,
    Depart,
    Legs,
    Places,
    PlacesOrInHand,
    StopAfter,
    StopAtJump,
    deadline,
    itinerary,
    new_orders,
    warn_if_behind,
    warn_if_uncharted,
)
from gmtravel.api.request import Request, routing_in
from gmtravel.campaign.people import Crew
from gmtravel.campaign.ship import without_options
from gmtravel.campaign.voyage import Voyage
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.options import Option
from gmtravel.common.quantities import Duration
from gmtravel.common.wording import typed
from gmtravel.travel import voyages
from gmtravel.travel.context import Act, Halts
from gmtravel.travel.events import Dispatched, Reordered
from gmtravel.travel.passengers import Passengers, Races, guests_for
from gmtravel.travel.routes import first_legs
from gmtravel.travel.tracks import calls_ahead

_FLYING = (*ABOARD, *RULING, *ROLLING, "halt")


@command('jump "White Light" --dry-run', *_FLYING, kind="plays", voyage=True)
def jump(
    request: Request,
    places: Places,
    arrive_by: ArriveBy = "",
    depart: Depart = "",
    passengers: Passengers = (),
    race: Races = (),
    legs: Legs = None,
    stop_after: StopAfter = None,
    at_jump: StopAtJump = False,
) -> Act:
    """Fly the route, with every roll that the rules attach to it.

    It stops for a scene, a leg that goes astray or a decision. `continue` goes on from there.
    """
    act = _set_out(request, places, depart, arrive_by, _halts(request, legs, stop_after, at_jump))
    return _carrying(request, act, passengers, race)


@command("misjump Prenglar Cassidine", *_FLYING, kind="plays", voyage=True)
def misjump(
    request: Request,
    places: PlacesOrInHand = (),
    arrive_by: ArriveBy = "",
    depart: Depart = "",
    passengers: Passengers = (),
    race: Races = (),
    legs: Legs = None,
    stop_after: StopAfter = None,
    at_jump: StopAtJump = False,
) -> Act:
    """The same jump, gone wrong by your word: its first leg misjumps, or fails its check.

    With no place, it is `continue`, and the next roll goes wrong.
    """
    request.must_misjump = True
    halts = _halts(request, legs, stop_after, at_jump)
    if places:
        act = _set_out(request, places, depart, arrive_by, halts)
    elif not (voyage := request.ship.voyage):
        raise BadInput("Say where to: there is no voyage in hand.")
    elif depart or passengers or race:
        raise BadInput("Say where to. Only a new voyage takes --depart or --passengers.")
    elif voyage.landing and voyage.landing.outcome:
        raise Barred(
            "This leg's dice are rolled already. `reroll` changes them; or `continue --legs 1` "
            "ends the leg, and the next can go wrong."
        )
    else:
        act = _go_on(request, voyage, "", arrive_by, halts)
    return _carrying(request, act, passengers, race)


@command('dispatch "White Light" --ship Fang --brake 2', *_FLYING, kind="plays", voyage=True)
def dispatch(
    request: Request,
    places: Places,
    arrive_by: ArriveBy = "",
    depart: Depart = "",
    passengers: Passengers = (),
    race: Races = (),
    legs: Legs = None,
    stop_after: StopAfter = None,
    at_jump: StopAtJump = False,
) -> Act:
    """Send a ship on its way. No time passes now: it flies whenever another ship's time does.

    It has its own dice, does not halt for its own scenes, and stops if it goes astray.
    """
    if not request.file:
        raise BadInput("Only a campaign's ship can be dispatched. `jump` flies a stock one.")
    if stop_after or at_jump or request.typed.get("ask") or request.typed.get("halt"):
        request.warnings.append("A dispatched ship neither halts nor asks, so that option is idle.")
    act = _set_out(request, places, depart, arrive_by, Halts(legs), cut=True)
    act = _carrying(request, act, passengers, race)
    assert act.ship and act.ship.voyage
    voyage = act.ship.voyage._replace(
        seed=request.rolls.seed or 1, override=request.options.override
    )
    ship = act.ship._replace(voyage=voyage)
    calls = calls_ahead(request.drive, request.ctx.aboard(ship))
    if not depart:
        warn_if_behind(request, request.ship_file())
    sent = Dispatched(
        ship_name=ship.name, goal=voyage.goal.name, leaves=calls[0].left, arrives=calls[-1].arrived
    )
    return act._replace(events=[sent], ship=ship, halts=None)


def _set_out(
    request: Request,
    places: Sequence[str],
    depart: str,
    arrive_by: str,
    halts: Halts,
    *,
    cut: bool = False,
) -> Act:
    """With `cut`, the voyage ends where `--legs` would halt it."""
    drive, ctx = request.drive, request.ctx
    voyages.refuse_if_under_way(ctx)
    (route,), wait, _ = itinerary(request, places, depart, arrive_by)
    if request.file and not route.start.is_at(request.ship.place):
        here = request.ship.known().whereabouts
        request.bars.enforce([f"The ship is at {here}, not {route.start.name}. Leave FROM out."])
    route = first_legs(drive, ctx, route, halts.legs if cut else None)
    act = voyages.set_out(drive, ctx, route, request.orders, halts, wait)
    return _asking(act, bool(request.typed.get("ask")) and not cut)


def _asking(act: Act, ask: bool) -> Act:
    assert act.ship and act.ship.voyage
    return act._replace(ship=act.ship._replace(voyage=act.ship.voyage._replace(ask=ask)))


def _carrying(request: Request, act: Act, counts: Sequence[int], races: Sequence[str]) -> Act:
    assert act.ship
    if not (guests := guests_for(request.drive, counts, races)):
        return act
    if any(each.guest for each in act.ship.crew):
        raise Barred(
            "The last voyage's passengers are still aboard. Leave --passengers out to carry them "
            "on, or land them in a system with `continue --abandon`."
        )
    if taken := {each.name for each in guests} & {each.name for each in act.ship.crew}:
        raise Barred(f"{min(taken)} is aboard already, so no more can be taken on as that.")
    crew = Crew((*act.ship.crew, *guests))
    request.rolls.expect(each.name for each in crew)
    return act._replace(ship=act.ship._replace(crew=crew))


@command("continue --escape", *_FLYING, kind="plays", voyage=True)
def continue_(
    request: Request,
    choose: Annotated[str, Option("Answer the decision that waits.", "WORD")] = "",
    abandon: Annotated[bool, Option("Give the voyage up.")] = False,
    arrive_by: ArriveBy = "",
    legs: Legs = None,
    stop_after: StopAfter = None,
    at_jump: StopAtJump = False,
) -> Act:
    """Go on with an unfinished voyage, under any new orders.

    Any too late for this leg hold for the next. After going astray, it is plotted afresh.
    """
    ship = request.ship
    if not (voyage := ship.voyage):
        raise Barred("There is no voyage to go on with. `jump` begins one.")
    if not abandon:
        halts = _halts(request, legs, stop_after, at_jump)
        return _go_on(request, voyage, choose, arrive_by, halts)
    if new_orders(request) or choose or arrive_by or legs or stop_after or at_jump:
        raise BadInput("--abandon ends the voyage, so it takes no other orders.")
    return voyages.abandon(request.context(ship, request.drive, {}))


def _go_on(request: Request, voyage: Voyage, choose: str, arrive_by: str, halts: Halts) -> Act:
    ship, new = request.ship, new_orders(request)
    if voyage.drive != request.drive.name:
        raise Barred(f"That voyage was begun with the {voyage.drive} drive: `continue --abandon`.")
    warn_if_uncharted(request)
    was = request.under_orders(ship).ctx
    drive, ctx, orders = request.under_orders(ship, new)
    due, orders = deadline(request, arrive_by, orders), {**request.orders, **orders}
    act = voyages.go_on(drive, was, ctx, routing_in(orders), orders, new, choose, halts, due)
    act = _asking(act, bool(request.typed.get("ask", voyage.ask)))
    assert act.ship
    said = {**new, "arrive_by": arrive_by} if arrive_by else new
    flags = typed(*(word for name in said for word in request.parameters[name].words(said[name])))
    told = [Reordered(flags=flags, at=ship.clock, audience="referee")] if said else []
    return act._replace(events=told, ship=without_options(act.ship, ctx.ship, ship))


def _halts(request: Request, legs: int | None, after: Duration | None, at_jump: bool) -> Halts:
    hours = (
        request.calendar.hours_in(after, request.ship.clock, request.roll_time)
        if after
        else math.inf
    )
    return Halts(legs, hours, at_jump, scenes=request.options.halt)
