"""Flying a voyage, or sending a ship off to fly one by itself."""

import math
from collections.abc import Sequence
from typing import Annotated

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.itinerary import (
    Places,
    PlacesOrInHand,
    deadline,
    itinerary,
    warn_if_behind,
    warn_if_uncharted,
)
from gmtravel.api.options import ABOARD, ROLLING, RULING, VoyageOptions, voyage_options_except
from gmtravel.api.session import Session
from gmtravel.campaign.people import Crew
from gmtravel.campaign.ship import without_options
from gmtravel.campaign.voyage import Voyage
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.options import Option
from gmtravel.common.wording import typed
from gmtravel.travel import voyages
from gmtravel.travel.context import Act, Halts
from gmtravel.travel.events import Dispatched, Reordered
from gmtravel.travel.passengers import guests_for
from gmtravel.travel.routes import first_legs
from gmtravel.travel.tracks import calls_ahead

HELP_PANEL = "Travel"
_FLYING = (*ABOARD, *RULING, *ROLLING, "halt")


_SETTING_OUT = (*_FLYING, *VoyageOptions._fields)
_ONLY_AT_THE_START = ("depart", "passengers", "race")


@command(
    'jump "White Light" --dry-run', *_SETTING_OUT, kind="plays", voyage=True, gives=results.Flown
)
def jump(session: Session, places: Places) -> Act:
    """Fly the route, with every roll that the rules attach to it.

    It stops for a scene, a leg that goes astray or a decision. `continue` goes on from there.
    """
    return _set_out(session, places, _halts(session))


@command(
    "misjump Prenglar Cassidine", *_SETTING_OUT, kind="plays", voyage=True, gives=results.Flown
)
def misjump(session: Session, places: PlacesOrInHand = ()) -> Act:
    """The same jump, gone wrong by your word: its first leg misjumps, or fails its check.

    With no place, it is `continue`, and the next roll goes wrong.
    """
    session.must_misjump = True
    if places:
        return _set_out(session, places, _halts(session))
    if not (voyage := session.ship.voyage):
        raise BadInput("Say where to: there is no voyage in hand.")
    if any(getattr(session.voyage, name) for name in _ONLY_AT_THE_START):
        raise BadInput("Say where to. Only a new voyage takes --depart or --passengers.")
    if voyage.landing and voyage.landing.outcome:
        raise Barred(
            "This leg's dice are rolled already. `reroll` changes them; or `continue --legs 1` "
            "ends the leg, and the next can go wrong."
        )
    return _go_on(session, voyage)


@command('dispatch "White Light" --ship Fang --brake 2', *_SETTING_OUT, kind="plays", voyage=True)
def dispatch(session: Session, places: Places) -> Act:
    """Send a ship on its way. No time passes now: it flies whenever another ship's time does.

    It has its own dice, does not halt for its own scenes, and stops if it goes astray.
    """
    if not session.file:
        raise BadInput("Only a campaign's ship can be dispatched. `jump` flies a stock one.")
    options, given = session.voyage, session.options.only(session.built_in).typed
    if options.stop_after or options.at_jump or given.get("ask") or given.get("halt"):
        session.warnings.append("A dispatched ship neither halts nor asks, so that option is idle.")
    act = _set_out(session, places, Halts(options.legs), cut=True)
    assert act.ship and act.ship.voyage
    voyage = act.ship.voyage._replace(
        seed=session.rolls.seed or 1, override=session.common.override
    )
    ship = act.ship._replace(voyage=voyage)
    calls = calls_ahead(session.drive, session.ctx.aboard(ship))
    if not options.depart:
        warn_if_behind(session, session.ship_file())
    sent = Dispatched(
        ship_name=ship.name, goal=voyage.goal.name, leaves=calls[0].left, arrives=calls[-1].arrived
    )
    return act._replace(events=[sent], ship=ship, halts=None)


def _set_out(session: Session, places: Sequence[str], halts: Halts, *, cut: bool = False) -> Act:
    """With `cut`, the voyage ends where `--legs` would halt it."""
    drive, ctx = session.drive, session.ctx
    voyages.refuse_if_under_way(ctx)
    (route,), wait, _ = itinerary(session, places)
    if session.file and not route.start.is_at(session.ship.place):
        here = session.ship.known().whereabouts
        session.bars.enforce([f"The ship is at {here}, not {route.start.name}. Leave FROM out."])
    route = first_legs(drive, ctx, route, halts.legs if cut else None)
    act = voyages.set_out(drive, ctx, route, session.orders, halts, wait)
    return _carrying(session, _asking(act, bool(session.options.typed.get("ask")) and not cut))


def _asking(act: Act, ask: bool) -> Act:
    assert act.ship and act.ship.voyage
    return act._replace(ship=act.ship._replace(voyage=act.ship.voyage._replace(ask=ask)))


def _carrying(session: Session, act: Act) -> Act:
    """Put the passengers of --passengers aboard."""
    assert act.ship
    if not (guests := guests_for(session.drive, session.voyage.passengers, session.voyage.race)):
        return act
    if any(each.guest for each in act.ship.crew):
        raise Barred(
            "The last voyage's passengers are still aboard. Leave --passengers out to carry them "
            "on, or land them in a system with `continue --abandon`."
        )
    if taken := {each.name for each in guests} & {each.name for each in act.ship.crew}:
        raise Barred(f"{min(taken)} is aboard already, so no more can be taken on as that.")
    crew = Crew((*act.ship.crew, *guests))
    session.rolls.expect(each.name for each in crew)
    return act._replace(ship=act.ship._replace(crew=crew))


@command(
    "continue --escape",
    *_FLYING,
    *voyage_options_except(*_ONLY_AT_THE_START),
    kind="plays",
    voyage=True,
    gives=results.Flown,
    gives_with={"abandon": results.Waited},
)
def continue_(
    session: Session,
    choose: Annotated[str, Option("Answer the decision that waits.", "WORD")] = "",
    abandon: Annotated[bool, Option("Give the voyage up.")] = False,
) -> Act:
    """Go on with an unfinished voyage, under any new orders.

    Any too late for this leg hold for the next. After going astray, it is plotted afresh.
    """
    ship = session.ship
    if not (voyage := ship.voyage):
        raise Barred("There is no voyage to go on with. `jump` begins one.")
    if not abandon:
        return _go_on(session, voyage, choose)
    if session.orders.typed or choose or any(session.voyage):
        raise BadInput("--abandon ends the voyage, so it takes no other orders.")
    return voyages.abandon(session.context(ship, session.drive, {}))


def _go_on(session: Session, voyage: Voyage, choose: str = "") -> Act:
    ship, new, halts = session.ship, session.orders.typed, _halts(session)
    if voyage.drive != session.drive.name:
        raise Barred(f"That voyage was begun with the {voyage.drive} drive: `continue --abandon`.")
    warn_if_uncharted(session)
    was = session.under_orders(ship).ctx
    drive, ctx, orders = ordered = session.under_orders(ship, session.orders)
    due = deadline(session, orders)
    act = voyages.go_on(drive, was, ctx, ordered.routing, orders, new, choose, halts, due)
    act = _asking(act, bool(session.options.typed.get("ask", voyage.ask)))
    assert act.ship
    flags = typed(*session.as_words([*new, "arrive_by"] if due else new))
    told = [Reordered(flags=flags, at=ship.clock, audience="referee")] if flags else []
    return act._replace(events=told, ship=without_options(act.ship, ctx.ship, ship))


def _halts(session: Session) -> Halts:
    options, hours = session.voyage, math.inf
    if options.stop_after:
        hours = session.calendar.hours_in(options.stop_after, session.ship.clock, session.roll_time)
    return Halts(options.legs, hours, options.at_jump, scenes=session.common.halt)
