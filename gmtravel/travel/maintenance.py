"""A drive's routine upkeep: the `service` command, and the same work on a voyage with --maintain.

On a voyage, the work is done when the ship is about to leave a stop. The time that it has already
spent there counts toward the work. Play, plans and odds all use the functions here.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import S, Settings, Ship
from gmtravel.charts.places import Place
from gmtravel.common.errors import Barred
from gmtravel.common.wording import listed
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.accounts import credit
from gmtravel.travel.context import Act, Context, Upkeep
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import Serviced
from gmtravel.travel.times import Times, added, coarse, mean, mixed
from gmtravel.travel.upkeep import spend

_MOST_DATES = 200  # on which the odds ask whether upkeep is due


class Due(NamedTuple):
    """A job that is due as the ship leaves a place, and any reasons why it cannot be done there."""

    job: Upkeep
    place: Place
    barred: Sequence[str]
    stayed: float  # the hours that the ship is there anyway


def _bars(ctx: Context[S], job: Upkeep, place: Place) -> Iterator[str]:
    ship = ctx.ship
    yield from job.bars
    if ship.crew and not any(person.can_work(ship.now) for person in ship.crew):
        yield "Nobody aboard is alive and able to work."
    if job.ports and (ship.lost or not place.key or ctx.chart().starport(place) not in job.ports):
        ports = listed(job.ports, "or")
        yield f"The {job.name} needs a starport of class {ports}, and there is none here."


def due_at(drive: Drive[S], ctx: Context[S], place: Place, stayed: float = 0) -> list[Due]:
    jobs = (job for job in drive.upkeep(ctx) if job.due)
    return [Due(job, place, [*_bars(ctx, job, place)], stayed) for job in jobs]


def jobs_at(drive: Drive[S], ctx: Context[S], place: Place) -> list[Upkeep]:
    """List the jobs that the ship will do by itself before it leaves a place."""
    return [due.job for due in due_at(drive, ctx, place) if not due.barred] if ctx.maintain else []


def _delays(jobs: Sequence[Upkeep], stayed: float) -> Times:
    """Give each delay that some jobs may cause to a ship that has `stayed` for some hours."""
    times = reduce(added, (job.times(None) for job in jobs), {0.0: 1.0})
    return mixed({max(0, hours - stayed): chance} for hours, chance in times.items())


def all_delays(due: Sequence[Due]) -> Times:
    """Give each total delay that the upkeep along a route may cause."""
    delays = (_delays([each.job], each.stayed) for each in due if not each.barred)
    return reduce(added, delays, {0.0: 1.0})


def _finished(ctx: Context[S], jobs: Sequence[Upkeep]) -> Context[S]:
    for job in jobs:
        ctx = ctx.with_settings(job.changes(ctx.ship.clock))
    return ctx


def as_planned(
    drive: Drive[S], ctx: Context[S], place: Place, stayed: float
) -> tuple[Context[S], float]:
    """Give the ship after any upkeep at a place, and the mean delay that the work causes."""
    if not (jobs := jobs_at(drive, ctx, place)):
        return ctx, 0
    delay = round(mean(_delays(jobs, stayed)), 9)
    return _finished(ctx.later(delay), jobs), delay


def each_result(
    drive: Drive[S], ctx: Context[S], place: Place, arrivals: Times, stays: Times
) -> dict[Settings, Times]:
    """For the odds: the times at which a ship may leave a place, by its settings after upkeep."""
    leaving: dict[Settings, Times] = defaultdict(lambda: defaultdict(float))
    stays = coarse(stays)
    arrivals = coarse(arrivals, _MOST_DATES // len(stays))
    for stayed, share in stays.items():
        for arrived, chance in arrivals.items():
            then = ctx.later(arrived + stayed)
            jobs = jobs_at(drive, then, place)
            for delay, part in coarse(_delays(jobs, stayed)).items():
                settings = _finished(then.later(delay), jobs).settings
                leaving[settings][arrived + stayed + delay] += share * chance * part
    return leaving


def work(
    drive: Drive[S], ctx: Context[S], jobs: Sequence[Upkeep], stayed: float, rolls: Rolls | None
) -> tuple[Ship[S], float, list[Event]]:
    """Do and pay for some jobs. Give the ship, the hours still to pass, and the events."""
    ship, hours, told = ctx.ship, 0.0, list[Event]()
    for job in jobs:
        if job.stand_in and ctx.in_campaign:
            ctx.warn(job.stand_in)
        taken = mean(job.times(rolls))
        hours += taken
        where = ship.place.name if ship.place.key and not ship.lost else ""
        told.append(Serviced(job=job.name, hours=taken, by=job.by, where=where, at=ship.clock))
        currency = drive.prices(ctx).currency
        ship, paid = credit(ship, -job.cost, job.name.capitalize(), "upkeep", currency, ship.clock)
        told += paid
        if ship.funds is not None and not job.cost:
            said = f"The {job.name} has no price, so nothing was charged."
            if drive.prices(ctx).berthing and not ship.price:
                said += " Give the price of the whole ship, such as `set price 36MCr`."
            ctx.warn(said)
    delay = max(0, round(hours - stayed, 9))
    return ship._replace(settings=_finished(ctx.later(delay), jobs).settings), delay, told


def service(drive: Drive[S], ctx: Context[S], rolls: Rolls) -> Act:
    """Do the jobs that are due, or every routine job if none is due."""
    if not (jobs := [job for job in drive.upkeep(ctx) if job.routine]):
        raise Barred(
            f"The rules give this ship's {drive.title} no routine upkeep, so there is nothing to "
            "do. To let time pass for other work, use `advance 1d`."
        )
    jobs = [job for job in jobs if job.due] or jobs
    if ctx.ship.voyage and ctx.ship.voyage.under_way:
        fix = "Use `continue --legs 1` to finish the leg first."
        ctx.bars.enforce([f"The ship is under way. {fix}"])
    ctx.bars.enforce(reason for job in jobs for reason in _bars(ctx, job, ctx.ship.place))
    if act := drive.own_service(ctx, rolls):
        return act
    ship, hours, told = work(drive, ctx, jobs, 0, rolls)
    return spend(ctx.aboard(ship), hours, told)._replace(rule_keys=[job.rule for job in jobs])
