"""Beginning a voyage, going on with one, and giving one up."""

from collections.abc import Mapping
from typing import Any

from gmtravel.campaign.voyage import Voyage
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import match
from gmtravel.common.options import Raw
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import listed
from gmtravel.dice.live import LiveRolls
from gmtravel.travel.bars import bars
from gmtravel.travel.context import Act, Context, Halts
from gmtravel.travel.drive import Drive
from gmtravel.travel.flight import Flight
from gmtravel.travel.legs import is_charted
from gmtravel.travel.routes import (
    Journey,
    Routing,
    find_journeys,
    first_legs,
    refuse_if_lost,
    waypoints_left,
)
from gmtravel.travel.telling import told

Orders = Mapping[str, Raw]


def set_out(
    drive: Drive[Any],
    ctx: Context[Any],
    journey: Journey,
    orders: Orders,
    rolls: LiveRolls,
    halts: Halts,
) -> Act:
    ctx.bars.enforce(bars(drive, ctx, first_legs(drive, ctx, journey, halts.legs).stages))
    ship = ctx.ship._replace(place=journey.start, lost=False)
    voyage = Voyage(drive.name, journey.stages, dict(orders))
    act = _flown(drive, ctx.aboard(ship), voyage, rolls, halts)
    return act._replace(used=[(a, stage.place) for a, stage in journey.steps if stage.leg.lane])


def refuse_if_under_way(ctx: Context[Any]) -> None:
    if (voyage := ctx.ship.voyage) and voyage.launched:
        raise Barred(
            f"The ship is in mid-leg, bound for {voyage.goal.name}. `continue` goes on, and "
            "`continue --abandon` gives that voyage up."
        )


def go_on(
    drive: Drive[Any],
    ctx: Context[Any],
    routing: Routing,
    orders: Orders,
    choice: str,
    rolls: LiveRolls,
    halts: Halts,
) -> Act:
    voyage = ctx.ship.voyage
    assert voyage
    if voyage.drive != drive.name:
        raise Barred(f"That voyage was begun with the {voyage.drive} drive: `continue --abandon`.")
    words = [each.word for each in voyage.choices]
    if choice and not words:
        raise BadInput("No decision is waiting, so there is nothing to --choose.")
    if words and not choice:
        costs = (f"--choose {word}: {cost}" for word, cost in voyage.choices)
        raise Barred(f"The players must choose: {listed(words, 'or')}.", *costs)
    if voyage.landing and voyage.landing.unknown:
        raise Barred(
            "The players do not know yet how this jump ends, so there is no dry run of it."
        )
    if voyage.astray:
        refuse_if_lost(drive, ctx)
        return set_out(drive, ctx, _afresh(drive, ctx, voyage, routing), orders, rolls, halts)
    if words:
        progress = voyage.progress._replace(choice=match(choice, words, "choice"))
        voyage = voyage._replace(progress=progress)
    return _flown(drive, ctx, voyage._replace(orders=dict(orders)), rolls, halts)


def abandon(drive: Drive[Any], ctx: Context[Any], rolls: LiveRolls) -> Act:
    """A step that has been rolled cannot be taken back, so it runs to its end first."""
    voyage, ship = ctx.ship.voyage, ctx.ship
    assert voyage
    act = Act(Report(facts={"hours": 0}), ship)
    if voyage.landing and not voyage.landing.unknown:
        act = _flown(drive, ctx._replace(kept=False), voyage, rolls, Halts(on_landing=True))
    ship = (act.ship or ship)._replace(voyage=None)
    line = Line(f"The voyage to {voyage.goal.name} is given up.", "title")
    facts = {"outcome": "abandoned", "finished": True, "location": ship.known().whereabouts}
    report = Report([line]).then(act.report).then(Report((), facts, {"location": ship.whereabouts}))
    return act._replace(report=report, ship=ship, advice=())


def _afresh(drive: Drive[Any], ctx: Context[Any], voyage: Voyage, routing: Routing) -> Journey:
    here = ctx.ship.place
    if is_charted(here) and is_charted(voyage.goal) and voyage.stages[0].leg.unit != "au":
        routing = routing._replace(via=routing.via or waypoints_left(voyage.stages))
        return find_journeys(drive, ctx, here, voyage.goal, routing)[0]
    if voyage.astray == "moved" and is_charted(voyage.goal) and voyage.stages[0].leg.unit != "au":
        raise Barred(
            f"Nobody knows how far the ship ({here.name}) is from {voyage.goal.name}. Put it on "
            "the chart with `set place`, or `jump` a distance."
        )
    return Journey(here, voyage.stages)


def _flown(
    drive: Drive[Any], ctx: Context[Any], voyage: Voyage, rolls: LiveRolls, halts: Halts
) -> Act:
    flight = Flight(drive, ctx, voyage, rolls, halts)
    flight.fly()
    return told(flight)
