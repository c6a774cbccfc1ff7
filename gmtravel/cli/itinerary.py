"""From the places that were typed to the journeys between them."""

import re
from collections.abc import Sequence

from gmtravel.campaign.ship import NOWHERE
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import Ambiguous, BadInput
from gmtravel.common.options import parameters_of, read_options
from gmtravel.common.quantities import as_distance
from gmtravel.common.wording import listed, typed
from gmtravel.travel import routes
from gmtravel.travel.routes import Journey, Routing


def journeys(desk: Desk, words: Sequence[str], others: int = 0) -> list[Journey]:
    """The best route for what was typed, then up to `others` more."""
    drive, ctx, ship = desk.drive, desk.ctx, desk.ship
    places = places_meant(desk, words)
    if len(places) > 2:
        quoted = typed(" ".join(places[-2:]))
        raise BadInput(f"Give FROM and TO at most. Quote a name with spaces: {quoted}.")
    if len(places) == 1 or desk.request.command.kind == "plays":
        routes.refuse_if_lost(drive, ctx)
    # From mid-leg, the next route starts where this leg ends.
    start = ship.voyage.stages[0].place if ship.voyage and ship.voyage.under_way else ship.place
    if distance := as_distance(places[0]) if len(places) == 1 else None:
        routing = parameters_of(Routing)
        idle = [each.flag for name, each in routing.items() if name in desk.request.typed]
        if idle := idle + ["--alternatives"] * bool(others):
            desk.warnings.append(f"A bare distance has no route, so {listed(idle)} does nothing.")
        return [routes.bare_journey(drive, start, distance)]
    if len(places) == 2:
        start = desk.chart.find(places[0])
    elif start == NOWHERE:
        raise BadInput("The ship is at no place on this chart, so give both FROM and TO.")
    end = desk.chart.find(places[-1])
    return routes.find_journeys(drive, ctx, start, end, routing_of(desk), others)


def routing_of(desk: Desk) -> Routing:
    return Routing(**read_options(parameters_of(Routing), desk.orders))


def places_meant(desk: Desk, words: Sequence[str]) -> tuple[str, ...]:
    """`White Light` without its quotes is one place, unless its words are two places.

    `from Prenglar to White Light` is understood too.
    """
    whole = " ".join(words)
    if len(words) == 1 or as_distance(whole):
        return (whole,)
    if len(words) == 2 and all(_is_place(desk, word) for word in words):
        return tuple(words)
    if _is_place(desk, whole):
        return (whole,)
    spoken = re.fullmatch(r"(?i)(?:(?:from )?(.+?) )?to (.+)", whole)
    return tuple(filter(None, spoken.groups()) if spoken else words)


def _is_place(desk: Desk, name: str) -> bool:
    chart = desk.chart  # whose own mistakes are no answer
    try:
        chart.find(name)
    except BadInput as error:
        return isinstance(error, Ambiguous)
    return True
