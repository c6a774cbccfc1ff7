"""How things stand."""

from contextlib import suppress
from itertools import islice

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.itinerary import warn_if_uncharted
from gmtravel.api.options import ABOARD, Full
from gmtravel.api.session import Session
from gmtravel.common.blocks import Grid
from gmtravel.common.errors import BadInput
from gmtravel.render.story import title_of

HELP_PANEL = "Between jumps"
_RECENT = 3
_SEARCHED = 300  # entries, for those of this ship


@command("status", *ABOARD)
def status(session: Session, full: Full = False) -> results.Status:
    """Date, place, fuel, wear, who is ill, what falls due, and how to go on."""
    standing = status_of(session)
    if not session.file:
        return standing
    with suppress(BadInput):  # the chart's own mistakes are for the commands that need it
        if session.need_campaign().has_small_chart:
            warn_if_uncharted(session)
    latest = session.entries(reversed(session.known_entries[-_SEARCHED:]))
    entries = list(
        islice(
            (each for each in latest if each.ship == session.ship.key and not each.struck), _RECENT
        )
    )[::-1]
    recent = [
        title_of(session.seen_events(each.events), session.calendar) + " (secret)" * each.secret
        for each in entries
    ]
    dates = [session.calendar.date(each.ended) for each in entries]
    return standing.with_fields({"recent": recent, "_recent_dates": dates})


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
        reminders=[
            results.Due(
                text=text, date=ctx.calendar.date(due), hours=due - ship.clock, secret=secret
            )
            for text, due, secret in session.reminders
            if round(due, 9) > ship.clock and not (secret and session.players)
        ],
        _ship=ship,
        _calendar=ctx.calendar,
        _title=drive.title,
        _fuel_unit=drive.fuel_name(ctx),
        _wear=[row for block in own.blocks if isinstance(block, Grid) for row in block.rows],
        _ill=len({p.name for p, c in ship.present_ailments() if p and c.name not in boons}),
        _next=session.steps_after(session.ship),
    ).with_fields(own.facts)
