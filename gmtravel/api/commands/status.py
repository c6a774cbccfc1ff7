"""The `status` command."""

from contextlib import suppress
from itertools import islice
from operator import itemgetter

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.itinerary import warn_if_uncharted
from gmtravel.api.options import ABOARD, Full
from gmtravel.api.session import Session
from gmtravel.api.triggers import coming_up
from gmtravel.common.blocks import Grid
from gmtravel.common.errors import BadInput
from gmtravel.render.logs.passages import in_one_line
from gmtravel.travel.bars import bars

HELP_PANEL = "Between jumps"
_RECENT = 3
_SEARCHED = 300  # how many entries to search for this ship's latest


@command("status", *ABOARD)
def status(session: Session, full: Full = False) -> results.Status:
    """Show the date, place, fuel and health, and what to do next."""
    standing = status_of(session)
    if not session.file:
        return standing
    with suppress(BadInput):  # the commands that need the chart or a setting report its mistakes
        drive, ctx = session.drive, session.ctx
        reasons = [*bars(drive, ctx, ()), *drive.faults(ctx)]
        standing = standing.with_fields({"_grounded": next(iter(reasons), "")})
        if session.need_campaign().has_small_chart:
            warn_if_uncharted(session)
            standing = standing.with_fields({"_neighbour": _neighbour(session)})
    latest = session.entries(reversed(session.known_entries[-_SEARCHED:]))
    own = (each for each in latest if each.ship == session.ship.key and not each.struck)
    rows = []
    for entry in reversed(list(islice(own, _RECENT))):
        date, title = in_one_line(entry, session.seen_events(entry.events), session.calendar)
        rows.append((date, f"{title} (secret)" if entry.secret else title))
    rows.sort(key=itemgetter(0))
    dates = [session.calendar.date(date) for date, _ in rows]
    return standing.with_fields({"recent": [title for _, title in rows], "_recent_dates": dates})


def _neighbour(session: Session) -> str:
    """Name the system at the end of the shortest lane from the ship, if there is a lane."""
    chart = session.chart
    lanes = chart.lanes_from(chart.number(session.ctx.ship.place))
    return chart.place(min(lanes, key=lambda lane: lane.length).end).name if lanes else ""


def status_of(session: Session) -> results.Status:
    drive, ctx = session.drive, session.ctx
    ship, own, boons = ctx.ship, drive.status(ctx), drive.care.boons
    return results.Status(
        ship=ship.name,
        drive=drive.name,
        location=ship.whereabouts,
        lost=ship.lost,
        date=ctx.calendar.date(ship.clock),
        elapsed_hours=ship.clock,
        aboard_hours=ship.now,
        fuel=ship.fuel,
        tank=ship.tank,
        bound_for=ship.voyage.goal.name if ship.voyage else None,
        conditions=[results.Ailment.of(each, ship.now) for each in ship.conditions],
        crew=results.CrewMember.all(ship),
        reminders=list(coming_up(session, ship)),
        funds=ship.funds,
        supplies=ship.supplies_left,
        _currency="" if ship.funds is None else drive.prices(ctx).currency,
        _ship=ship,
        _calendar=ctx.calendar,
        _title=drive.title,
        _fuel_unit=drive.fuel_name(ctx),
        _wear=[row for block in own.blocks if isinstance(block, Grid) for row in block.rows],
        _ill=len({p.name for p, c in ship.present_ailments() if p and c.name not in boons}),
        _boons=boons,
        _next=session.steps_after(session.ship),
    ).with_fields(own.facts)
