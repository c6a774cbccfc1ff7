"""Choosing the triggers that apply to a ship, and listing what it has scheduled."""

import math
from collections.abc import Iterator

from gmtravel import results
from gmtravel.api.session import Ordered, Session
from gmtravel.campaign.reminders import Reminder, entry_index
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Leg
from gmtravel.common.options import parameters_of
from gmtravel.travel.context import Act
from gmtravel.travel.passengers import without_guests
from gmtravel.travel.triggers import Encounters, PortCharges, Schedule, Supplies, Trigger


def triggers_for(
    session: Session, ordered: Ordered, *, played: bool, rolling: bool = True
) -> list[Trigger]:
    """List a ship's triggers. Plain reminders come only to the ship that is `played`.

    A forecast is not `rolling`, so it leaves out the triggers that need dice.
    """
    drive, ctx, _ = ordered
    triggers: list[Trigger] = []
    if ctx.ship.funds is not None:
        triggers.append(PortCharges(drive))
    if ctx.ship.supplies is not None:
        triggers.append(Supplies())
    items = [each for each in items_of(session, ctx.ship) if played or each.amount or each.at]
    if items := [each for each in items if session.by_the_truth or not each.secret]:
        triggers.append(Schedule(items, ctx, drive.prices(ctx).currency))
    if rolling and session.by_the_truth:
        triggers += _encounters(session, ordered)
    return triggers


def as_an_arrival(session: Session, act: Act) -> Act:
    """Treat a ship that the referee has put somewhere as arriving, for contracts and fares."""
    assert act.ship
    ship, told = act.ship, list(act.events)
    _, ctx, _ = ordered = session.under_orders(ship)
    for trigger in triggers_for(session, ordered, played=False, rolling=False):
        ship, more = trigger.at("arrival", ctx.aboard(ship), Leg(0, "pc"), session.rolls)
        told += more
    is_over = session.ship.voyage and not ship.voyage
    return act._replace(ship=without_guests(ship) if is_over else ship, events=told)


def _encounters(session: Session, ordered: Ordered) -> list[Trigger]:
    drive, ctx, orders = ordered
    book = session.book_of(orders)
    default = bool(orders.get("encounters")) and "encounters" not in parameters_of(drive.settings)
    if not (default or book.has_encounters):
        return []
    if session.file and not ctx.ship.party:
        if default and session.options.typed.get("encounters") and ctx.ship.key == session.ship.key:
            ctx.warn("Only the players' ships have encounters, so --encounters changes nothing.")
        return []
    from gmtravel.api.encounters import watches

    return [Encounters(watches(session, book, drive, default))]


def items_of(session: Session, ship: Ship[Settings]) -> list[Reminder]:
    """List the scheduled items that can still happen to a ship. A stock ship has none."""
    return [
        each
        for each in (session.reminders if session.file else ())
        if each.applies_to(ship.key) and each.key not in ship.contracts_met
    ]


def coming_up(session: Session, ship: Ship[Settings]) -> Iterator[results.Due]:
    """Give the next time of each of a ship's items that the reader knows, the soonest first."""
    calendar, drive = session.calendar, session.drive_named(ship.drive)
    ctx = session.context(ship, drive, {})
    known = (each for each in items_of(session, ship) if not (each.secret and session.players))
    timed = [(next(each.times(calendar, ship.clock), math.inf), each) for each in known]
    for clock, item in sorted(timed, key=lambda pair: pair[0]):
        dated = clock < math.inf
        if dated or item.due is None:
            yield results.Due(
                text=item.text,
                date=calendar.date(clock) if dated else None,
                hours=clock - ship.clock if dated else None,
                secret=item.secret,
                number=log_number(session, item),
                amount=item.amount or None,
                at=item.at.name if item.at else None,
                every=str(item.every) if item.every else None,
                _when=calendar.as_typed(clock, item.whole_day) if dated else "",
                _currency=drive.prices(ctx).currency if item.amount else "",
            )


def log_number(session: Session, item: Reminder) -> int | None:
    """Give the number, in the reader's log, of the entry that scheduled an item."""
    if (index := entry_index(item)) is None or not session.journal:
        return None
    offset, known = session.journal.ledger.in_force[index], session.known_entries
    return known.index(offset) + 1 if offset in known else None
