"""`plot`: the route, its legs, and the ways to fly it side by side."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from gmtravel.campaign.ship import Settings
from gmtravel.common.errors import BadInput
from gmtravel.common.options import parameters_of
from gmtravel.common.quantities import Distance
from gmtravel.common.report import Block, Grid, Line, Report, Row
from gmtravel.common.wording import counted, listed, number, percent, typed
from gmtravel.travel.barring import bars
from gmtravel.travel.drive import Drive
from gmtravel.travel.plans import Plan, cost
from gmtravel.travel.routes import Journey
from gmtravel.travel.trip import Trip, Way

_HOPELESS = 0.01


class _Compared(NamedTuple):
    way: Way
    flags: str
    plan: Plan
    barred: Sequence[str]
    asked: bool


def plot(
    drive: Drive[Any], trip: Trip[Any], journeys: Sequence[Journey], usual: Settings
) -> Report:
    """`usual` is how the ship flies with no options typed. Each way is shown against that."""
    journey = journeys[0]
    trip.bars.enforce(bars(drive, trip, journey.stages))
    plan = cost(drive, trip, journey)
    ways = list(_compared(drive, trip, plan, usual))
    others = [cost(drive, trip, other) for other in journeys[1:]]
    blocks = [*_headline(trip, plan), *_legs(trip, plan), *_ways(drive, trip, ways)]
    facts = {
        **_facts(plan),
        "drive": drive.name,
        "arrival": trip.calendar.date(trip.ship.clock + plan.hours),
        "options": [_way_facts(way) for way in ways],
        "alternatives": [_facts(other) for other in others],
    }
    described = drive.describe(trip, journey.legs)
    notes = [*described.blocks, *_fuel(drive, trip, plan), *_perils(journey)]
    blocks += ([Line(), *notes] if notes else []) + _alternatives(trip, others)
    return Report(blocks, {**facts, **described.facts}, described.secrets)


def route_title(plan: Plan) -> str:
    start, goal = plan.journey.start, plan.journey.stages[-1]
    ends = "" if goal.leg.bare else f"{start.name} to {goal.place.name}: "
    return f"{ends}{plan.distance} in {counted(plan.jumps, 'jump')}"


def _headline(trip: Trip[Any], plan: Plan) -> Iterator[Line]:
    calendar = trip.calendar
    yield Line(f"{route_title(plan)}, {calendar.span(plan.hours)}", "title")
    arrival = f"Arrives {calendar.date(trip.ship.clock + plan.hours)}"
    if plan.chance == 1:
        yield Line(f"{arrival}. No navigation roll can fail.")
    else:
        odds = f"{arrival} if no navigation roll fails: {percent(plan.chance)}."
        yield Line(odds, "bad" if plan.chance < _HOPELESS else "plain")


def _legs(trip: Trip[Any], plan: Plan) -> Iterator[Block]:
    stages = plan.journey.stages
    if len(stages) == 1:
        return
    rows, clock = [], trip.ship.clock
    for index, grouped in groupby(plan.runs, lambda run: run.stage):
        stage = stages[index]
        part = Plan(Journey(stage.place, (stage._replace(layover_hours=0),)), list(grouped))
        clock += part.hours
        notes = ([f"{part.jumps} hops"] if part.jumps > 1 else []) + [stage.leg.lane or ""]
        notes = [note for note in notes if note not in ("", "charted")]
        if stage.refuel:
            notes.append(f"refuel: {stage.refuel}")
        cells = (str(part.distance), trip.calendar.span(part.hours), trip.calendar.date(clock))
        rows.append(Row((stage.place.name, *cells, percent(part.chance), ", ".join(notes))))
        clock += stage.layover_hours
    yield Line()
    yield Grid(("To", "Leg>", "Time>", "Arrives", "Chance>", ""), rows)


def _compared(
    drive: Drive[Any], trip: Trip[Any], plan: Plan, usual: Settings
) -> Iterator[_Compared]:
    ways = list(drive.ways(trip, plan.journey.legs))
    if not any(trip.settings.but(**way.changes) == trip.settings for way in ways):
        changed = {name: getattr(trip.settings, name) for way in ways for name in way.changes}
        ways.insert(0, Way("As asked", changed))
    options, seen = parameters_of(drive.settings), set()
    for way in ways:
        other = trip.refitted(**way.changes)
        if other.settings in seen:
            continue
        seen.add(other.settings)
        changed = {name: new for name, new in way.changes.items() if new != getattr(usual, name)}
        flags = typed(*(word for name in changed for word in options[name].words(changed[name])))
        if other.settings == trip.settings:
            yield _Compared(way, flags, plan, (), asked=True)
            continue
        try:
            barred = list(dict.fromkeys(bars(drive, other, plan.journey.stages)))
            yield _Compared(way, flags, cost(drive, other, plan.journey), barred, asked=False)
        except BadInput:
            continue  # past the limit on rolls, so no way to fly at all


def _ways(drive: Drive[Any], trip: Trip[Any], ways: Sequence[_Compared]) -> Iterator[Block]:
    if len(ways) < 2:
        return
    reasons = list(dict.fromkeys(reason for way in ways for reason in way.barred))
    lead, fuel = bool(drive.lead_heading), any(way.plan.fuel for way in ways)
    rows = []
    for way in ways:
        marks = ",".join(str(reasons.index(reason) + 1) for reason in way.barred)
        cells = [f"{'>' if way.asked else ' '} {way.way.name}", way.flags]
        cells += [trip.calendar.span(way.plan.hours)]
        if lead:
            cells.append(trip.calendar.span(way.plan.runs[0].estimate.lead_hours))
        cells += [f"no ({marks})" if marks else percent(way.plan.chance)]
        if fuel:
            cells.append(number(way.plan.fuel))
        rows.append(Row(cells, "title" if way.asked else "quiet" if marks else "plain"))
    headings = [
        "  Way",
        "Option",
        "Time>",
        *([f"{drive.lead_heading}>"] if lead else []),
        "Chance>",
    ]
    yield Line()
    yield Grid(headings + (["Fuel>"] if fuel else []), rows)
    yield from (Line(f"({mark}) {reason}", "warn") for mark, reason in enumerate(reasons, 1))


def _fuel(drive: Drive[Any], trip: Trip[Any], plan: Plan) -> Iterator[Line]:
    if plan.fuel:
        price, aboard = drive.fuel_cost(trip, plan.fuel), trip.ship.fuel
        worth = f" ({number(price[0])} {price[1]})" if price else ""
        held = "" if aboard is None else f", with {number(aboard)} aboard"
        yield Line(f"Fuel: {number(plan.fuel)} {drive.fuel_name(trip)}{worth}{held}.")
    if any(stage.refuel not in ("", "refined") for stage in plan.journey.stages):
        yield Line("Some stops give only unrefined fuel, which the odds do not allow for.", "warn")
    if plan.layover_hours:
        yield Line(f"The stops take {trip.calendar.span(plan.layover_hours)} of the time.")


def _perils(journey: Journey) -> Iterator[Line]:
    for stage in journey.stages:
        met = [f"{p.kind} ({p.exposure}{', secret' if p.secret else ''})" for p in stage.leg.perils]
        if met:
            yield Line(f"Hazards on the leg to {stage.place.name}: {listed(met)}.", "warn")


def _alternatives(trip: Trip[Any], plans: Sequence[Plan]) -> list[Block]:
    rows = []
    for plan in plans:
        stops = ", ".join(stage.place.name for stage in plan.journey.stages[:-1]) or "direct"
        costs = (str(plan.distance), trip.calendar.span(plan.hours), percent(plan.chance))
        rows.append(Row((stops, str(plan.jumps), *costs)))
    headings = ("Or by way of", "Jumps>", "Length>", "Time>", "Chance>")
    return [Line(), Grid(headings, rows)] if rows else []


def _totals(plan: Plan) -> dict[str, Any]:
    names = ("jumps", "chance", "hours", "prep_hours", "travel_hours", "layover_hours", "fuel")
    return {**{name: getattr(plan, name) for name in names}, **plan.drive_facts}


def _facts(plan: Plan) -> dict[str, Any]:
    distance, unit = plan.distance
    return {"distance": distance, "unit": unit, **_totals(plan), "legs": list(_leg_facts(plan))}


def _leg_facts(plan: Plan) -> Iterator[dict[str, Any]]:
    origin = plan.journey.start.name
    for index, runs in groupby(plan.runs, lambda run: run.stage):
        stage = plan.journey.stages[index]
        left = stage.leg.distance
        for run in runs:
            for _ in range(run.repeats):
                left = round(left - run.leg.distance, 6)
                to = f"{Distance(left, run.leg.unit)} short" if left > 0 else stage.place.name
                yield {
                    "from": origin,
                    "to": to,
                    "distance": run.leg.distance,
                    "hours": run.estimate.hours,
                    "chance": run.chance,
                    "fuel": run.estimate.fuel,
                    "lane": run.leg.lane,
                    "refuel": (left <= 0 and stage.refuel) or None,
                    **run.estimate.facts,
                    **run.estimate.totals,
                }
                origin = to


def _way_facts(compared: _Compared) -> dict[str, Any]:
    way, flags, plan, barred, _ = compared
    return {
        "name": way.name,
        "flags": flags,
        "barred": " ".join(barred) or None,
        **_totals(plan),
        **way.facts,
    }
