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
    party_clock,
    warn_if_behind,
    warn_if_uncharted,
)
from gmtravel.api.options import (
    ABOARD,
    ONLY_AT_THE_START,
    ROLLING,
    RULING,
    VoyageOptions,
    voyage_options_except,
)
from gmtravel.api.session import Session
from gmtravel.campaign.people import Crew
from gmtravel.campaign.ship import without_options
from gmtravel.campaign.voyage import Voyage
from gmtravel.charts.places import Route
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.money import in_currency
from gmtravel.common.options import Option
from gmtravel.common.wording import typed
from gmtravel.travel import voyages
from gmtravel.travel.accounts import booking
from gmtravel.travel.context import Act, Halts
from gmtravel.travel.events import Dispatched, Reordered
from gmtravel.travel.passengers import guests_for
from gmtravel.travel.routes import first_legs
from gmtravel.travel.tracks import calls_ahead

HELP_PANEL = "Travel"
_FLYING = (*ABOARD, *RULING, *ROLLING, "halt")


_SETTING_OUT = (*_FLYING, *VoyageOptions._fields)


@command(
    'jump "White Light" --dry-run', *_SETTING_OUT, kind="plays", voyage=True, gives=results.Flown
)
def jump(session: Session, places: Places) -> Act:
    """Fly to a place, and roll all the dice.

    Time stops for a scene, a misjump or a decision. Use `continue` to go on from there.
    """
    return _set_out(session, places, _halts(session))


@command(
    "misjump Prenglar Cassidine", *_SETTING_OUT, kind="plays", voyage=True, gives=results.Flown
)
def misjump(session: Session, places: PlacesOrInHand = ()) -> Act:
    """Fly a jump that goes wrong, by the referee's ruling.

    The first leg misjumps, or fails its check. With no destination, the voyage in progress
    continues and its next roll goes wrong. To choose where the ship comes out, let the misjump
    end, and then use `set place`.
    """
    session.must_misjump = True
    if places:
        return _set_out(session, places, _halts(session))
    if not (voyage := session.ship.voyage):
        raise BadInput(
            "No voyage is in progress. Name a destination, or a distance such as `misjump 2pc`."
        )
    if session.voyage.need_a_new_trip:
        raise BadInput("--depart and --passengers are for a new voyage, so name a destination.")
    if voyage.landing and voyage.landing.outcome:
        raise Barred(
            "The dice for this leg are already rolled. Change them with `reroll`, or finish "
            "the leg with `continue --legs 1` and then use `misjump`."
        )
    return _go_on(session, voyage)


@command('dispatch "White Light" --ship Fang --brake 2', *_SETTING_OUT, kind="plays", voyage=True)
def dispatch(session: Session, places: Places) -> Act:
    """Send another ship off to fly by itself.

    No time passes now. The ship flies whenever time passes for the ship that you play. It rolls its
    own dice, does not stop for scenes, and stops if it misjumps.
    """
    if not session.file:
        raise BadInput("Only a campaign's ship can be dispatched. Use `jump` to fly a stock ship.")
    options, given = session.voyage, session.options.only(session.built_in).typed
    if options.stop_after or options.at_jump or given.get("ask") or given.get("halt"):
        session.warnings.append(
            "A dispatched ship does not stop for scenes or ask for rolls, so that option was "
            "ignored."
        )
    act = _set_out(session, places, Halts(options.legs), cut=True)
    assert act.ship and act.ship.voyage
    seed, override = session.rolls.seed or 1, session.common.override
    voyage = act.ship.voyage._replace(seed=seed, override=override)
    ship = act.ship._replace(voyage=voyage)
    calls = calls_ahead(session.drive, session.ctx.aboard(ship))
    if not options.depart:
        warn_if_behind(session, session.ship_file())
    sent = Dispatched(
        at=max(ship.clock, min(calls[0].left, party_clock(session))),
        ship_name=ship.name,
        goal=voyage.goal.name,
        leaves=calls[0].left,
        arrives=calls[-1].arrived,
        by_way_of=tuple(stop.place.name for stop in voyage.stops[:-1]),
    )
    return act._replace(events=[sent], ship=ship, halts=None)


def _set_out(session: Session, places: Sequence[str], halts: Halts, *, cut: bool = False) -> Act:
    """Start a voyage. With `cut`, it ends after the number of legs that --legs gives."""
    drive, ctx = session.drive, session.ctx
    voyages.refuse_if_under_way(ctx)
    (route,), wait, _ = itinerary(session, places)
    if session.file and not route.start.is_at(session.ship.place):
        here = session.ship.known().whereabouts
        session.bars.enforce([f"The ship is at {here}, not {route.start.name}. Leave FROM out."])
    route = first_legs(drive, ctx, route, halts.legs if cut else None)
    act = voyages.set_out(drive, ctx, route, session.orders, halts, session.rolls, wait)
    act = _asking(act, bool(session.options.typed.get("ask")) and not cut)
    return _carrying(session, act, route)


def _asking(act: Act, ask: bool) -> Act:
    assert act.ship and act.ship.voyage
    return act._replace(ship=act.ship._replace(voyage=act.ship.voyage._replace(ask=ask)))


def _carrying(session: Session, act: Act, route: Route) -> Act:
    """Put the passengers of --passengers aboard, and book their fares."""
    assert act.ship
    options, old = session.voyage, act.ship.booking
    booked = booking(session.drive, session.ctx, route, options.passengers, options.fare_class)
    if old and not any(stop.place.is_at(old.goal) for stop in route.stops):
        session.warnings.append(
            f"The passengers booked for {old.goal.name}. They will leave at the end of this "
            "voyage without paying their fares."
        )
    if not (guests := guests_for(session.drive, options.passengers, options.race)):
        return act
    if any(each.guest for each in act.ship.crew):
        raise Barred(
            "The last voyage's passengers are still aboard. Leave --passengers out to carry them "
            "on, or land them in a system with `continue --abandon`."
        )
    if taken := {each.name for each in guests} & {each.name for each in act.ship.crew}:
        raise Barred(
            f"Someone called {min(taken)} is already aboard. Rename them with `crew rename`."
        )
    crew = Crew((*act.ship.crew, *guests))
    session.rolls.expect(each.name for each in crew)
    booked = None if act.ship.funds is None else booked
    return act._replace(ship=act.ship._replace(crew=crew, booking=booked))


@command(
    "continue --escape",
    *_FLYING,
    *voyage_options_except(*ONLY_AT_THE_START),
    kind="plays",
    voyage=True,
    gives=results.Flown,
    gives_with={"abandon": results.Waited},
)
def continue_(
    session: Session,
    choose: Annotated[str, Option("Give the players' answer to a decision.", "WORD")] = "",
    abandon: Annotated[bool, Option("Give up the voyage.")] = False,
) -> Act:
    """Go on with the voyage in progress.

    You can give new orders. If it is too late to change this leg, they apply to the next leg. After
    a misjump, a new route is plotted. To take on passengers, start a new trip with `jump`.
    """
    ship = session.ship
    if not (voyage := ship.voyage):
        raise Barred("No voyage is in progress. Use `jump` with a destination to start one.")
    if not abandon:
        return _go_on(session, voyage, choose)
    if session.orders.typed or choose or any(session.voyage._replace(encounters=False)):
        raise BadInput("--abandon ends the voyage, so it cannot be used with other orders.")
    if booked := ship.booking:
        fares = in_currency(booked.amount, session.drive.prices(session.ctx).currency)
        session.warnings.append(
            f"Passengers who leave before {booked.goal.name} do not pay their fares of {fares}."
        )
    return voyages.abandon(session.context(ship, session.drive, {}))


def _go_on(session: Session, voyage: Voyage, choose: str = "") -> Act:
    ship, new, halts = session.ship, session.orders.typed, _halts(session)
    if voyage.drive != session.drive.name:
        raise Barred(
            f"This voyage was begun with the {voyage.drive} drive, so it cannot go on. Use "
            "`continue --abandon`."
        )
    warn_if_uncharted(session)
    was = session.under_orders(ship).ctx
    drive, ctx, orders = ordered = session.under_orders(ship, session.orders)
    due = deadline(session, orders)
    act = voyages.go_on(
        drive, was, ctx, ordered.routing, orders, new, choose, halts, due, session.rolls
    )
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
