"""Turning the places that were typed into routes."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, NamedTuple

from gmtravel.api.session import Session
from gmtravel.campaign.sheets import ShipFile
from gmtravel.campaign.ship import NOWHERE, Settings, Ship
from gmtravel.charts.places import Leg, Place, Route
from gmtravel.common.errors import Ambiguous, BadInput, located
from gmtravel.common.names import fold
from gmtravel.common.options import Argument, Options
from gmtravel.common.quantities import as_distance
from gmtravel.common.wording import listed, typed
from gmtravel.travel import routes
from gmtravel.travel.context import Context
from gmtravel.travel.leaving_port import refuelled_if_short
from gmtravel.travel.rerouting import Deadline
from gmtravel.travel.tracks import calls_ahead

_MINUTE = 1 / 60
Places = Annotated[
    tuple[str, ...],
    Argument("A destination, a start and an end, or a distance.", "[FROM] TO", repeat=True),
]
PlacesOrInHand = Annotated[
    tuple[str, ...],
    Argument(
        "A destination, a start and an end, or a distance. Default: the voyage in progress.",
        "[FROM] TO",
        repeat=True,
    ),
]


class Itinerary(NamedTuple):
    routes: Sequence[Route]
    wait: float  # until it departs
    allowed: float | None  # the hours from then until its deadline


def itinerary(session: Session, words: Sequence[str], others: int = 0) -> Itinerary:
    """Plot the best route to the places that were typed, and up to `others` more."""
    wait, ctx = time_until_departure(session), session.ctx
    counted = any(job.due is not None for job in session.drive.upkeep(ctx))
    if ctx.maintain and "maintain" in session.options.typed and not counted:
        ctx.warn("--maintain has no effect, because this ship does not count when upkeep is due.")
    if not (due := deadline(session, session.options.typed)):
        return Itinerary(routes_for(session, words, others, wait=wait), wait, None)
    from gmtravel.travel.deadlines import DeadlineSearch

    allowed = due.clock - session.ship.clock - wait
    if others:
        raise BadInput("--arrive-by chooses one route, so it cannot be used with --alternatives.")
    search = DeadlineSearch(session.drive, session.ctx.later(wait), due.fixed)
    route = search.best(lambda n, hours_of: routes_for(session, words, n, hours_of, wait), allowed)
    return Itinerary([route], wait, allowed)


def deadline(session: Session, orders: Options) -> Deadline | None:
    if not (arrive_by := session.voyage.arrive_by):
        return None
    with located("--arrive-by"):
        return Deadline(session.calendar.moment(arrive_by, session.ship.clock), orders)


def time_until_departure(session: Session) -> float:
    """Give the hours until a new voyage starts. In mid-leg, that is when the leg ends."""
    ship, depart = session.ship, session.voyage.depart
    free = ship.clock
    if ship.voyage and ship.voyage.under_way:
        free = calls_ahead(*session.under_orders(ship)[:2])[1].arrived
    with located("--depart"):
        roll = session.roll_time if session.command.kind == "plays" else None
        if fold(depart) == "now":
            leaves = max(free, party_clock(session))
            if free > party_clock(session) + _MINUTE:
                date = session.calendar.date(free)
                session.warnings.append(f"{ship.name} cannot leave until {date}, so it goes then.")
        elif depart:
            leaves = session.calendar.moment(depart, ship.clock, day_end=False, roll=roll)
        else:
            leaves = free
        if leaves < free - 1e-3:
            raise BadInput(f"the ship cannot leave before {session.calendar.date(free)}.")
    return max(leaves, free) - ship.clock


def party_clock(session: Session) -> float:
    """Give the latest date that any ship of the players has reached."""
    files = session.fleet.party.values() if session.file else ()
    clocks = (session.fleet.outline(file).clock for file in files if not file.sheet.removed)
    return max(clocks, default=session.ship.clock)


def departing(session: Session, start: Place, wait: float) -> Context[Settings]:
    """Give the ship after a `wait`. A forecast that starts somewhere else assumes a full tank."""
    ctx = session.ctx.later(wait)
    ship = ctx.ship
    if start.is_at(_next_start(ship)) or session.command.kind == "plays" or not ship.tank:
        return ctx
    return ctx.aboard(ship._replace(fuel=ship.tank, unrefined=False))


def _next_start(ship: Ship[Settings]) -> Place:
    """Say where the next route starts. From mid-leg, that is where this leg ends."""
    return ship.voyage.stops[0].place if ship.voyage and ship.voyage.under_way else ship.place


def routes_for(
    session: Session,
    words: Sequence[str],
    others: int = 0,
    hours_of: Callable[[Leg], float] | None = None,
    wait: float = 0,
) -> list[Route]:
    """Plot the best route for the typed places, and up to `others` more."""
    drive, ctx, ship = session.drive, session.ctx.later(wait), session.ship
    places = places_meant(session, words)
    if len(places) == 2 and session.chart.means_here(places[0]):
        places = places[1:]
    if len(places) == 1 and not as_distance(places[0]):
        warn_if_uncharted(session)
    if len(places) > 2:
        quoted = typed(" ".join(places[-2:]))
        raise BadInput(
            f"Name at most two places. If a name has spaces, put quotes round it: {quoted}."
        )
    if len(places) == 1 or session.command.kind == "plays":
        routes.refuse_if_lost(drive, ctx)
    start = _next_start(ship)
    stay = 0 if ship.voyage and ship.voyage.under_way else wait
    if distance := as_distance(places[0]) if len(places) == 1 else None:
        route = routes.bare_route(drive, ctx, start, distance)
        route = refuelled_if_short(drive, ctx, route, session.routing.refuel, stay)
        unused = routes.REROUTING.intersection(session.options.typed)
        if route.refuel:
            unused.discard("refuel")
        idle = [each.flag for name, each in session.panels["Route"].items() if name in unused]
        if others and not hours_of:
            idle.append("--alternatives")
        if idle:
            session.warnings.append(
                f"A distance alone has no route, so {listed(idle)} has no effect."
            )
        return [route]
    if len(places) == 2:
        start = session.find(places[0])
        ctx = departing(session, start, wait)
    elif start == NOWHERE:
        raise BadInput("The ship is not on this chart. Name both the start and the destination.")
    end = session.find(places[-1])
    found = routes.plot_routes(drive, ctx, start, end, session.routing, others, hours_of, stay)
    free_to_choose = session.options.source("by") == "default" and not hours_of
    if free_to_choose and (safer := routes.sounder(drive, ctx, found[0], session.routing, stay)):
        session.warnings.append(
            "The quickest route has almost no chance, so this is the safest one. Add --by time "
            "for the quickest."
        )
        return [safer, *(each for each in found if each != safer)][: others + 1]
    return found


def places_meant(session: Session, words: Sequence[str]) -> tuple[str, ...]:
    """Group the typed words into places.

    `White Light` without quotes is one place, unless each word is a place. `from Prenglar to White
    Light` is understood too.
    """
    whole = " ".join(words)
    if len(words) == 1 or as_distance(whole):
        return (whole,)
    if len(words) == 2 and all(_is_place(session, word) for word in words):
        return tuple(words)
    if _is_place(session, whole):
        return (whole,)
    spoken = re.fullmatch(r"(?i)(?:(?:from )?(.+?) )?to (.+)", whole)
    return tuple(filter(None, spoken.groups()) if spoken else words)


def _is_place(session: Session, name: str) -> bool:
    chart = session.chart  # whose own mistakes are no answer
    try:
        chart.find(name)
    except BadInput as error:
        return isinstance(error, Ambiguous) or chart.means_here(name)
    return True


def warn_if_behind(session: Session, other: ShipFile) -> None:
    ship, ahead = session.ship, session.fleet.outline(other)
    if (behind := ahead.clock - ship.clock) >= _MINUTE:  # a sheet's date has no seconds
        when = "now" if ahead.clock == party_clock(session) else session.calendar.date(ahead.clock)
        session.warnings.append(
            f"{ship.name} leaves on its own date, which is {session.calendar.span(behind)} "
            f"before {ahead.name}'s date. With {typed('--depart', when)}, it waits until then."
        )


def warn_if_uncharted(session: Session) -> None:
    if session.file and not session.common.chart:
        session.warnings += uncharted(session, session.seen(session.real_ship))


def uncharted(session: Session, ship: Ship[Settings]) -> Iterator[str]:
    """Warn of each place on a ship's voyage that has since been removed from the chart."""
    ahead = [stop.place for stop in ship.voyage.stops] if ship.voyage else []
    for place in (ship.place, *ahead):
        if place.key and session.own_chart.number(place) is None:
            where = "is at" if place is ship.place else "is bound for"
            fix = "`set place`" if place is ship.place else "`continue --abandon`"
            yield (
                f"{ship.name} {where} {place.name}, which is no longer on the chart. "
                f"Put it back there, or use {fix}."
            )
