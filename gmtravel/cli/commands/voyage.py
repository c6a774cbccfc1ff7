"""Plotting a voyage, its odds, and flying it."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from gmtravel.charts.places import Place
from gmtravel.cli.command import ABOARD, ROLLING, RULING, command
from gmtravel.cli.desk import Desk
from gmtravel.cli.itinerary import journeys, places_meant, routing_of
from gmtravel.cli.prompts import progress_bar
from gmtravel.common.errors import Barred, located
from gmtravel.common.options import Argument, Option
from gmtravel.common.records import Counting
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import typed
from gmtravel.travel import routes
from gmtravel.travel.context import Act, Halts
from gmtravel.travel.onward import standing_orders
from gmtravel.travel.routes import Alternatives

Places = Annotated[
    tuple[str, ...], Argument("Where to; or from and to; or a distance.", "[FROM] TO", repeat=True)
]
_PLOT_ONLY = ("places", "alternatives", "campaign", "ship", "json", "players")
Legs = Annotated[Counting | None, Option("Fly only so many legs.", "N")]
StopAfter = Annotated[str, Option("Halt in mid-leg, after this long.", "TIME")]
StopAtVoid = Annotated[bool, Option("Halt at the moment of the jump, to play the scene.")]
Samples = Annotated[
    Annotated[int, Field(ge=1, le=1_000_000)] | None, Option("Tries, where odds are sampled.", "N")
]


@command('plot Prenglar "White Light" --adf 2', *ABOARD, *RULING, voyage=True)
def plot(desk: Desk, places: Places, alternatives: Alternatives = 0) -> Act:
    """The route, its dates and odds, and the ways to fly it side by side."""
    from gmtravel.travel import plotting

    places = places_meant(desk, places)
    found = journeys(desk, places, alternatives)
    report = plotting.plot(desk.drive, desk.ctx, found, desk.ship.settings)
    return Act(report, advice=list(_how_to_fly(desk, places, found[0].start)))


def _how_to_fly(desk: Desk, places: Sequence[str], start: Place) -> Iterator[Line]:
    """The `jump` that flies this plot. The options that name the campaign are added later."""
    here = start.is_at(desk.ship.place)
    if desk.file and here and len(places) == 2:
        places = places[1:]
    elif desk.file and not here:
        yield Line(f"The ship is not at {start.name}. Once it is:")
    given, known = desk.request.typed, desk.request.parameters
    options = [
        word for name in given if name not in _PLOT_ONLY for word in known[name].words(given[name])
    ]
    yield Line(typed("jump", *places, *options), "command")


@command("odds 8ly --adf 3 --skill 2", *ABOARD, *RULING, *ROLLING, "dry_run", voyage=True)
def odds(
    desk: Desk,
    places: Places,
    legs: Legs = None,
    samples: Samples = None,
    stop_after: StopAfter = "",
    stop_at_void: StopAtVoid = False,
) -> Report:
    """The chance of each outcome over a whole route, and how long it may take.

    It takes all that `jump` takes, but the odds are those before any dice, and past any halt.
    """
    from gmtravel.travel.forecasting import forecast
    from gmtravel.travel.odds import Forecast

    if desk.options.roll or _hours(desk, stop_after) < math.inf or stop_at_void:
        desk.warnings.append("These odds take no account of --roll, or of a halt.")
    journey = routes.first_legs(desk.drive, desk.ctx, journeys(desk, places)[0], legs)
    with progress_bar("Sampling") as watch:
        how = Forecast(desk.drive, desk.ctx, desk.options.seed or 0, samples, watch)
        return forecast(desk.drive, desk.ctx, journey, how)


@command('jump "White Light" --dry-run', *ABOARD, *RULING, *ROLLING, kind="plays", voyage=True)
def jump(
    desk: Desk,
    places: Places,
    legs: Legs = None,
    stop_after: StopAfter = "",
    stop_at_void: StopAtVoid = False,
) -> Act:
    """Fly the route, with every roll that the rules attach to it.

    It stops when a leg goes astray or a decision waits. `continue` goes on from there.
    """
    return _set_out(desk, places, Halts(legs, _hours(desk, stop_after), stop_at_void))


@command("misjump Prenglar Cassidine", *ABOARD, *RULING, *ROLLING, kind="plays", voyage=True)
def misjump(
    desk: Desk,
    places: Places,
    legs: Legs = None,
    stop_after: StopAfter = "",
    stop_at_void: StopAtVoid = False,
) -> Act:
    """The same jump, gone wrong by your word: its first leg misjumps, or fails its check."""
    desk.misjump_rolls = desk.drive.misjump_rolls
    halts = Halts(legs, _hours(desk, stop_after), stop_at_void)
    return _set_out(desk, places, halts, must_misjump=True)


def _set_out(desk: Desk, places: Sequence[str], halts: Halts, *, must_misjump: bool = False) -> Act:
    from gmtravel.travel import voyages

    voyages.refuse_if_under_way(desk.ctx)
    journey = journeys(desk, places)[0]
    if desk.file and not journey.start.is_at(desk.ship.place):
        here = desk.ship.known().whereabouts
        desk.bars.enforce([f"The ship is at {here}, not {journey.start.name}. Leave FROM out."])
    ctx = desk.ctx._replace(must_misjump=must_misjump)
    return voyages.set_out(desk.drive, ctx, journey, desk.orders, desk.rolls, halts)


@command("continue --choose press-on", *ABOARD, *RULING, *ROLLING, kind="plays", voyage=True)
def continue_(
    desk: Desk,
    choose: Annotated[str, Option("Answer the decision that waits.", "WORD")] = "",
    abandon: Annotated[bool, Option("Give the voyage up.")] = False,
    legs: Legs = None,
    stop_after: StopAfter = "",
    stop_at_void: StopAtVoid = False,
) -> Act:
    """Go on with an unfinished voyage. After going astray, it is plotted afresh."""
    from gmtravel.travel import voyages

    if not (voyage := desk.ship.voyage):
        raise Barred("There is no voyage to go on with. `jump` begins one.")
    if voyage.drive == desk.drive.name:
        typed_now = {name: raw for name, raw in desk.orders.items() if name in desk.request.typed}
        desk.orders = {**desk.orders, **standing_orders(desk.drive, voyage), **typed_now}
    if abandon:
        return voyages.abandon(desk.drive, desk.ctx, desk.rolls)
    halts = Halts(legs, _hours(desk, stop_after), stop_at_void)
    return voyages.go_on(
        desk.drive, desk.ctx, routing_of(desk), desk.orders, choose, desk.rolls, halts
    )


def _hours(desk: Desk, stop_after: str) -> float:
    with located("--stop-after"):
        return desk.calendar.hours_in(stop_after) if stop_after else math.inf
