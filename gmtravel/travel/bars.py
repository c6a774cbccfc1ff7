"""Why a ship may not set out."""

from collections.abc import Iterable, Iterator, Sequence

from gmtravel.campaign.ship import S, Ship
from gmtravel.charts.places import Route, Stop
from gmtravel.common.options import spoken
from gmtravel.common.quantities import Distance
from gmtravel.common.wording import listed, number
from gmtravel.travel.context import Context, Job
from gmtravel.travel.drive import Drive
from gmtravel.travel.fuel import can_refuel
from gmtravel.travel.leaving_port import as_it_leaves
from gmtravel.travel.legs import all_hops, leg_fuel, length
from gmtravel.travel.maintenance import as_planned


def bars(drive: Drive[S], ctx: Context[S], stops: Sequence[Stop]) -> Iterator[str]:
    """Give every reason why the ship may not set out on these legs."""
    ship = ctx.ship
    legs = [stop.leg for stop in stops]
    for condition in ship.conditions:
        if condition.bars and condition.begun(ship.now) and not condition.over(ship.now):
            wait = ctx.calendar.span(condition.end - ship.now) if condition.end else ""
            fix = f"This ends in {wait}. Use `advance` to wait." if wait else condition.note
            yield f"The ship cannot jump ({condition.title}). {fix}".strip()
    longest = Distance(drive.reach(ctx).range, drive.unit)
    for leg, _ in all_hops(drive, ctx, legs):
        if length(leg).to(drive.unit) > longest.amount * (1 + 1e-9):
            beyond = f"A leg of {length(leg)} is beyond the drive's range of {longest}."
            yield f"{beyond} {drive.range_advice(ctx, leg)}".strip()
    for way in dict.fromkeys(leg.way for leg in legs):
        alike = [leg for leg in legs if leg.way == way]
        yield from drive.bars(ctx.flying(alike[0]), alike)
    if ship.crew and not ship.living:
        yield "Everyone aboard is dead."
    else:
        yield from _job_bars(ctx, drive.jobs(ctx))
    yield from _fuel_bars(drive, ctx, stops)


def route_bars(drive: Drive[S], ctx: Context[S], route: Route) -> Iterator[str]:
    """Give every reason why the ship may not fly a route, after any refuelling at its start."""
    leaving, _ = as_planned(drive, as_it_leaves(drive, ctx, route), route.start, 0)
    return bars(drive, leaving, route.stops)


def stand_ins(drive: Drive[S], ctx: Context[S]) -> list[Job]:
    """List the jobs for which nobody aboard has the skill."""
    skills = ctx.ship.crew.by_skill
    return [job for job in drive.jobs(ctx) if not job.typed and job.skill not in skills]


def unfit(ship: Ship[S], skill: str) -> str:
    """Say why a job cannot be done, if everyone with its skill is unable to work."""
    people = ship.crew.by_skill.get(skill, ())
    if not people or ship.skilled(skill):
        return ""
    states = (
        f"{each.name} ({next((c.title for c in each.conditions if c.disables), 'dead')})"
        for each in people
    )
    return f"Nobody with {skill} skill can work: {listed(states, most=4)}."


def staff(ctx: Context[S], job: Job) -> None:
    """Refuse a job outside a voyage if its crew cannot work, and name any stand-in."""
    ctx.bars.enforce(_job_bars(ctx, [job]))
    if ctx.in_campaign and not job.typed and job.skill not in ctx.ship.crew.by_skill:
        level = spoken(job.stand_in)
        ctx.warn(f"Nobody aboard has {job.skill} skill, so level {level} is assumed.")


def _job_bars(ctx: Context[S], jobs: Iterable[Job]) -> Iterator[str]:
    for job in jobs:
        if not job.typed and (reason := unfit(ctx.ship, job.skill)):
            yield f"{reason} If someone else does the job, add {job.flag} N with their level."


def _fuel_bars(drive: Drive[S], ctx: Context[S], stops: Sequence[Stop]) -> Iterator[str]:
    tank, fuel = ctx.ship.tank, ctx.ship.fuel
    if tank is None or fuel is None:
        return
    for stop in stops:
        needed = leg_fuel(drive, ctx, stop.leg)
        if needed > fuel + 1e-9:
            if needed > tank:
                fix = f"The tank holds only {number(tank)}."
            elif can_refuel(ctx):
                fix = "Use `refuel` first."
            else:
                fix = "It cannot refuel here. If the crew find some fuel, use `set fuel full`."
            yield (
                f"The leg to {stop.place.name} needs {number(needed)} {drive.fuel_name(ctx)} of "
                f"fuel, but the ship would have {number(fuel)}. {fix}"
            )
            return
        fuel = tank if stop.refuel else fuel - needed
