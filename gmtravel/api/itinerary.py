"""From the places that were typed to the routes between them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, NamedTuple

from gmtravel.api.request import Request
from gmtravel.campaign.sheets import ShipFile
from gmtravel.campaign.ship import NOWHERE, Settings, Ship
from gmtravel.charts.places import Leg, Route
from gmtravel.common.errors import Ambiguous, BadInput, located
from gmtravel.common.options import Argument, Option, Options, Time, When, parameters_of
from gmtravel.common.quantities import as_distance
from gmtravel.common.records import Counting
from gmtravel.common.wording import listed, typed
from gmtravel.systems import STOP_AT_JUMP
from gmtravel.travel import routes
from gmtravel.travel.new_orders import Deadline
from gmtravel.travel.routes import Routing
from gmtravel.travel.tracks import calls_ahead

Places = Annotated[
    tuple[str, ...], Argument("Where to; or from and to; or a distance.", "[FROM] TO", repeat=True)
]
PlacesOrInHand = Annotated[
    tuple[str, ...],
    Argument(
        "Where to; from and to; a distance; or else the voyage in hand.", "[FROM] TO", repeat=True
    ),
]
Legs = Annotated[Counting | None, Option("Fly only so many legs.", "N")]
StopAfter = Annotated[Time | None, Option("Halt in mid-leg, after this long.", "TIME")]
StopAtJump = Annotated[
    bool, Option("Halt at the moment of the jump, to play the scene.", flag=STOP_AT_JUMP)
]


Depart = Annotated[When, Option("Set out on this date, or after this long.", "WHEN")]
ArriveBy = Annotated[When, Option("Fly the plan with the best chance of being in time.", "WHEN")]


class Itinerary(NamedTuple):
    routes: Sequence[Route]
    wait: float  # until it departs
    allowed: float | None  # the hours from then until its deadline


def itinerary(
    request: Request, words: Sequence[str], depart: str, arrive_by: str, others: int = 0
) -> Itinerary:
    wait = time_until(request, depart)
    if not (due := deadline(request, arrive_by, request.typed)):
        return Itinerary(routes_for(request, words, others, wait=wait), wait, None)
    from gmtravel.travel.deadlines import DeadlineSearch

    allowed = due.clock - request.ship.clock - wait
    if others:
        raise BadInput("--arrive-by picks one route, so it cannot go with --alternatives.")
    search = DeadlineSearch(request.drive, request.ctx.later(wait), due.fixed)
    route = search.best(lambda n, hours_of: routes_for(request, words, n, hours_of, wait), allowed)
    return Itinerary([route], wait, allowed)


def new_orders(request: Request) -> Options:
    return {name: value for name, value in request.orders.items() if name in request.typed}


def deadline(request: Request, arrive_by: str, orders: Options) -> Deadline | None:
    if not arrive_by:
        return None
    with located("--arrive-by"):
        return Deadline(request.calendar.moment(arrive_by, request.ship.clock), orders)


def time_until(request: Request, depart: str) -> float:
    """From mid-leg, the next route starts when this leg ends."""
    ship = request.ship
    free = ship.clock
    if ship.voyage and ship.voyage.under_way:
        free = calls_ahead(*request.under_orders(ship)[:2])[1].arrived
    with located("--depart"):
        roll = request.roll_time if request.command.kind == "plays" else None
        leaves = (
            request.calendar.moment(depart, ship.clock, day_end=False, roll=roll)
            if depart
            else free
        )
        if leaves < free - 1e-3:
            raise BadInput(f"the ship cannot leave before {request.calendar.date(free)}.")
    return max(leaves, free) - ship.clock


def routes_for(
    request: Request,
    words: Sequence[str],
    others: int = 0,
    hours_of: Callable[[Leg], float] | None = None,
    wait: float = 0,
) -> list[Route]:
    """The best route for what was typed, then up to `others` more."""
    drive, ctx, ship = request.drive, request.ctx.later(wait), request.ship
    places = places_meant(request, words)
    if len(places) == 2 and request.chart.means_here(places[0]):
        places = places[1:]
    if len(places) == 1 and not as_distance(places[0]):
        warn_if_uncharted(request)
    if len(places) > 2:
        quoted = typed(" ".join(places[-2:]))
        raise BadInput(f"Give FROM and TO at most. Quote a name with spaces: {quoted}.")
    if len(places) == 1 or request.command.kind == "plays":
        routes.refuse_if_lost(drive, ctx)
    # From mid-leg, the next route starts where this leg ends.
    start = ship.voyage.stops[0].place if ship.voyage and ship.voyage.under_way else ship.place
    if distance := as_distance(places[0]) if len(places) == 1 else None:
        idle = [each.flag for name, each in parameters_of(Routing).items() if name in request.typed]
        if idle := idle + ["--alternatives"] * bool(others and not hours_of):
            request.warnings.append(
                f"A bare distance has no route, so {listed(idle)} does nothing."
            )
        return [routes.bare_route(drive, ctx, start, distance)]
    if len(places) == 2:
        start = request.find(places[0])
    elif start == NOWHERE:
        raise BadInput("The ship is at no place on this chart, so give both FROM and TO.")
    end = request.find(places[-1])
    routing = request.routing._replace(by="time") if hours_of else request.routing
    found = routes.plot_routes(drive, ctx, start, end, routing, others, hours_of)
    if (
        "by" not in request.given
        and not hours_of
        and (safer := routes.sounder(drive, ctx, found[0], routing))
    ):
        request.warnings.append(
            "The quickest route (--by time) has next to no chance, so this is the safest."
        )
        return [safer, *(each for each in found if each != safer)][: others + 1]
    return found


def places_meant(request: Request, words: Sequence[str]) -> tuple[str, ...]:
    """`White Light` without its quotes is one place, unless its words are two places.

    `from Prenglar to White Light` is understood too.
    """
    whole = " ".join(words)
    if len(words) == 1 or as_distance(whole):
        return (whole,)
    if len(words) == 2 and all(_is_place(request, word) for word in words):
        return tuple(words)
    if _is_place(request, whole):
        return (whole,)
    spoken = re.fullmatch(r"(?i)(?:(?:from )?(.+?) )?to (.+)", whole)
    return tuple(filter(None, spoken.groups()) if spoken else words)


def _is_place(request: Request, name: str) -> bool:
    chart = request.chart  # whose own mistakes are no answer
    try:
        chart.find(name)
    except BadInput as error:
        return isinstance(error, Ambiguous) or chart.means_here(name)
    return True


def warn_if_behind(request: Request, other: ShipFile) -> None:
    ship, ahead = request.ship, request.fleet.outline(other)
    if (behind := ahead.clock - ship.clock) > 0:
        request.warnings.append(
            f"{ship.name} leaves on its own date, {request.calendar.span(behind)} "
            f"before {ahead.name}'s. --depart sets a later one."
        )


def warn_if_uncharted(request: Request) -> None:
    if request.file and not request.options.chart:
        request.warnings += uncharted(request, request.seen(request.real_ship))


def uncharted(request: Request, ship: Ship[Settings]) -> Iterator[str]:
    """A chart may have been edited since the ship went to a place, or set out for one."""
    ahead = [stop.place for stop in ship.voyage.stops] if ship.voyage else []
    for place in (ship.place, *ahead):
        if place.key and request.own_chart.number(place) is None:
            where = "is at" if place is ship.place else "is bound for"
            fix = "`set place`" if place is ship.place else "`continue --abandon`"
            yield (
                f"{ship.name} {where} {place.name}, which is no longer on the chart. "
                f"Put it back there, or use {fix}."
            )
