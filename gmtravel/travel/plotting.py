"""`plot`: the route, its legs, and what to know before flying it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from gmtravel.campaign.ship import Settings
from gmtravel.campaign.voyage import Stage
from gmtravel.common.report import Block, Grid, Line, Report, Row
from gmtravel.common.wording import counted, listed, number, percent
from gmtravel.travel.bars import bars
from gmtravel.travel.comparing import compare, side_by_side, way_facts
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.plans import Plan, cost, plan_facts
from gmtravel.travel.routes import Journey

_HOPELESS = 0.01
_MOST_ROWS = 40
_STAGES_IN_A_ROW = 10


def plot(
    drive: Drive[Any], ctx: Context[Any], journeys: Sequence[Journey], usual: Settings
) -> Report:
    """`usual` is how the ship flies with no options typed. Each way is shown against that."""
    journey = journeys[0]
    ctx.bars.enforce(bars(drive, ctx, journey.stages))
    plan = cost(drive, ctx, journey)
    ways = list(compare(drive, ctx, plan, usual))
    others = [cost(drive, ctx, other) for other in journeys[1:]]
    blocks = [*_headline(ctx, plan), *_legs(ctx, plan), *side_by_side(drive, ctx, ways)]
    facts = {
        **plan_facts(plan),
        "drive": drive.name,
        "arrival": ctx.calendar.date(ctx.ship.clock + plan.hours),
        "options": [way_facts(way) for way in ways],
        "alternatives": [plan_facts(other) for other in others],
    }
    described = drive.describe(ctx, journey.legs)
    notes = [*described.blocks, *_fuel(drive, ctx, plan), *_perils(journey)]
    if notes:
        blocks += [Line(), *notes]
    blocks += _alternatives(ctx, others)
    return Report(blocks, {**facts, **described.facts}, described.secrets)


def route_title(plan: Plan) -> str:
    start, goal = plan.journey.start, plan.journey.stages[-1]
    ends = "" if goal.leg.bare else f"{start.name} to {goal.place.name}: "
    return f"{ends}{plan.distance} in {counted(plan.jumps, 'jump')}"


def _headline(ctx: Context[Any], plan: Plan) -> Iterator[Line]:
    calendar = ctx.calendar
    yield Line(f"{route_title(plan)}, {calendar.span(plan.hours)}", "title")
    arrival = f"Arrives {calendar.date(ctx.ship.clock + plan.hours)}"
    if plan.chance == 1:
        yield Line(f"{arrival}. No navigation roll can fail.")
    else:
        odds = f"{arrival} if no navigation roll fails: {percent(plan.chance)}."
        yield Line(odds, "bad" if plan.chance < _HOPELESS else "plain")


def _legs(ctx: Context[Any], plan: Plan) -> Iterator[Block]:
    """A row for each stage; or, on a very long route, for each few."""
    stages = plan.journey.stages
    if len(stages) == 1:
        return
    size = 1 if len(stages) <= _MOST_ROWS else _STAGES_IN_A_ROW
    rows, clock = [], ctx.ship.clock
    for row, runs in groupby(plan.runs, lambda run: run.stage // size):
        *passed, last = stages[row * size : (row + 1) * size]
        part = Plan(Journey(last.place, (*passed, last._replace(layover_hours=0))), list(runs))
        clock += part.hours
        if size == 1:
            hops = f"{part.jumps} hops" if part.jumps > 1 else ""
            to = last.place.name
            note = ", ".join(filter(None, (hops, _note(last))))
        else:
            to = ", ".join(map(_with_note, (*passed, last)))
            note = ""
        cells = (str(part.distance), ctx.calendar.span(part.hours), ctx.calendar.date(clock))
        rows.append(Row((to, *cells, percent(part.chance), note)))
        clock += last.layover_hours
    yield Line()
    yield Grid(("To", "Leg>" if size == 1 else "Legs>", "Time>", "Arrives", "Chance>", ""), rows)


def _note(stage: Stage) -> str:
    lane = stage.leg.lane if stage.leg.lane != "charted" else ""
    return ", ".join(filter(None, (lane, stage.refuel and f"refuel: {stage.refuel}")))


def _with_note(stage: Stage) -> str:
    return f"{stage.place.name} ({note})" if (note := _note(stage)) else stage.place.name


def _fuel(drive: Drive[Any], ctx: Context[Any], plan: Plan) -> Iterator[Line]:
    if plan.fuel:
        price = drive.fuel_cost(ctx, plan.fuel)
        aboard = ctx.ship.fuel
        worth = f" ({number(price[0])} {price[1]})" if price else ""
        held = "" if aboard is None else f", with {number(aboard)} aboard"
        yield Line(f"Fuel: {number(plan.fuel)} {drive.fuel_name(ctx)}{worth}{held}.")
    if any(stage.refuel not in ("", "refined") for stage in plan.journey.stages):
        yield Line("Some stops give only unrefined fuel, which the odds do not allow for.", "warn")
    if plan.layover_hours:
        yield Line(f"The stops take {ctx.calendar.span(plan.layover_hours)} of the time.")


def _perils(journey: Journey) -> Iterator[Line]:
    for stage in journey.stages:
        met = [f"{p.kind} ({p.exposure}{', secret' if p.secret else ''})" for p in stage.leg.perils]
        if met:
            yield Line(f"Hazards on the leg to {stage.place.name}: {listed(met)}.", "warn")


def _alternatives(ctx: Context[Any], plans: Sequence[Plan]) -> list[Block]:
    rows = []
    for plan in plans:
        stops = ", ".join(stage.place.name for stage in plan.journey.stages[:-1]) or "direct"
        costs = (str(plan.distance), ctx.calendar.span(plan.hours), percent(plan.chance))
        rows.append(Row((stops, str(plan.jumps), *costs)))
    headings = ("Or by way of", "Jumps>", "Length>", "Time>", "Chance>")
    return [Line(), Grid(headings, rows)] if rows else []
