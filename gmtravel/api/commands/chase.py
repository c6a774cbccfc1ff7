"""Who gets there first: a pursuer, or the news."""

import math
from collections.abc import Callable, Iterator
from typing import Annotated

from gmtravel import results
from gmtravel.api.clock import all_calls
from gmtravel.api.command import command
from gmtravel.api.itinerary import time_until_departure, warn_if_behind
from gmtravel.api.options import ABOARD, RULING
from gmtravel.api.session import Session
from gmtravel.campaign.ship import Settings
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput, Barred, located
from gmtravel.common.options import Argument, Option
from gmtravel.travel.bars import route_bars
from gmtravel.travel.context import Context
from gmtravel.travel.intercept import Interception, Pursuit
from gmtravel.travel.leaving_port import warn_of_refuelling
from gmtravel.travel.legs import is_charted
from gmtravel.travel.plans import each_way
from gmtravel.travel.routes import refuse_if_lost

HELP_PANEL = "Other ships"
_NEAREST = 10
_WIDENINGS = 40


@command('intercept "Second Wind" --ship Fang --adf 2', *ABOARD, *RULING, "depart", voyage=True)
def intercept(
    session: Session,
    quarry: Annotated[str, Argument("The ship to catch.", "SHIP", repeat=True, joined=" ")],
) -> results.Intercept:
    """Find where this ship can catch another.

    The answer is the first stop on the other ship's route that this one reaches in time.
    """
    file, drive, ship = session.ship_file(quarry), session.drive, session.ship
    if file is session.file:
        raise BadInput(f"{ship.name} cannot intercept itself. Name the pursuer with --ship.")
    refuse_if_lost(drive, session.ctx)
    if not session.voyage.depart:
        warn_if_behind(session, file)
    stay = time_until_departure(session)
    ctx = session.ctx.later(stay)
    if ship.voyage and ship.voyage.under_way:
        ctx, stay = ctx.aboard(ctx.ship._replace(place=ship.voyage.stops[0].place)), 0
    pursuit = Pursuit(drive, session.routing, all_calls(session, file, ctx.ship.clock), stay)
    if not (asked := pursuit.first(ctx)):
        refusal = f"{ship.name} cannot reach any of the stops of {file.sheet.name} in time."
        raise Barred(refusal, *pursuit.reasons)

    def barred(other: Context[Settings], found: Interception) -> list[str]:
        return list(dict.fromkeys(route_bars(drive, other, found.plan.route))) if found.plan else []

    def meeting(found: Interception) -> results.Meeting:
        lead = found.call.arrived - found.arrives  # -inf if the quarry has always been there
        return results.Meeting(
            location=found.call.place.name,
            lead_hours=round(lead, 9) if lead > -math.inf else None,
            chance=found.plan.chance if found.plan else 1,
            arrival=ctx.calendar.date(found.arrives),
        )

    ctx.bars.enforce(barred(ctx, asked))
    options = []
    if asked.plan:
        warn_of_refuelling(drive, ctx, asked.plan.route)
        for way, flags, other in each_way(drive, ctx, asked.plan.route.legs, ship.settings):
            if found := pursuit.first(other):
                option = results.WayToIntercept(
                    **vars(meeting(found)),
                    name=way.name,
                    flags=flags,
                    barred=" ".join(barred(other, found)) or None,
                    _asked=other.settings == ctx.settings,
                )
                options.append(option)
    orders = session.as_words(session.options.only([*session.orders, "depart"]).typed)
    verb = "jump" if ship.party else "dispatch"
    return results.Intercept(
        **vars(meeting(asked)),
        quarry=file.sheet.name,
        pursuer=ship.name,
        options=options,
        _calendar=ctx.calendar,
        _stays=asked.call.left == math.inf,
        _under_way=bool(ship.voyage and ship.voyage.under_way),
        _command=[verb, asked.call.place.name, *orders] if asked.plan else [],
    )


@command("news Prenglar Timeon", *ABOARD)
def news(
    session: Session,
    start: Annotated[str, Argument("The place where it happened.", "FROM")],
    end: Annotated[str, Argument("Default: the nearest systems, and every ship.", "TO")] = "",
    on: Annotated[str, Option("When it happened. Default: now.", "DATE")] = "",
) -> results.News:
    """Say when news of an event reaches other places."""
    from gmtravel.travel.news import NewsRules, carrier

    calendar, origin = session.calendar, session.find(start)
    with located("--on"):
        sent = calendar.clock_at(on) if on else session.ship.clock
    rule, hours_to = carrier(session.book.of(NewsRules), session.drive, session.ctx, origin)

    def heard(name: str, place: Place, clock: float) -> results.Heard:
        return results.Heard(
            name=name, place=place.name, hours=clock - sent, date=calendar.date(clock)
        )

    found = results.News(
        from_=origin.name,
        sent=calendar.date(sent),
        rule=rule,
        origin=session.book.origin(rule) if rule else "ours",
        _calendar=calendar,
    )
    if end:
        goal = session.find(end)
        if (hours := hours_to(goal)) == math.inf:
            raise Barred(f"No news travels from {origin.name} to {goal.name}.")
        return found.with_fields(
            {"to": goal.name, "hours": hours, "date": calendar.date(sent + hours)}
        )
    near = (
        heard(p.name, p, sent + h)
        for p in _nearest(session, origin)
        if (h := hours_to(p)) < math.inf
    )
    ships = [heard(*each) for each in _catching_up(session, sent, hours_to)]
    return found.with_fields({"systems": sorted(near, key=lambda each: each.hours), "ships": ships})


def _nearest(session: Session, origin: Place) -> list[Place]:
    chart = session.chart
    lanes = chart.lanes_from(chart.number(origin))
    places = dict.fromkeys(chart.place(lane.end) for lane in lanes)
    for doublings in range(_WIDENINGS if chart.position(origin) else 0):
        near = chart.near(origin, 2.0**doublings)
        if len(near) >= min(_NEAREST, len(chart) - 1):
            places |= dict.fromkeys(place for place, _ in near)
            break
    return list(places)[:_NEAREST]


def _catching_up(
    session: Session, sent: float, hours_to: Callable[[Place], float]
) -> Iterator[tuple[str, Place, float]]:
    """Find when each ship hears: at its first stop that the news reaches before it leaves."""
    for file in session.ship_files if session.file else ():
        for call in all_calls(session, file, sent):
            if call.left >= sent and is_charted(call.place):
                there = sent + hours_to(call.place)
                if there <= call.left and there < math.inf:
                    yield file.sheet.name, call.place, max(there, call.arrived)
                    break
