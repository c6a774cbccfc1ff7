"""What `note`, `pay` and `earn` share: scheduling an item, and changing or ending one."""

from typing import Annotated

from gmtravel.api.session import Session
from gmtravel.api.triggers import log_number
from gmtravel.campaign.reminders import Reminder, change_key, scheduled
from gmtravel.common.errors import BadInput, Barred, located
from gmtravel.common.options import FixedTime, Option, When
from gmtravel.common.quantities import Duration
from gmtravel.common.wording import typed
from gmtravel.travel.context import Act
from gmtravel.travel.events import Noted

Due = Annotated[When, Option("Do it on this date, or after a time such as 3d.", "WHEN")]
Every = Annotated[FixedTime | None, Option("Repeat it at this interval, such as 7d.", "TIME")]
At = Annotated[str, Option("Do it on arriving here. --due is then a deadline.", "PLACE")]


def item_from(session: Session, text: str, due: str, every: Duration | None, at: str) -> Reminder:
    """Make an item from the options --due, --every and --at."""
    now, calendar = session.ship.clock, session.calendar
    with located("--at"):
        place = session.find(at) if at else None
        if place and not place.key:
            raise BadInput(f"{place.name} is not a system, so a ship cannot arrive there.")
    with located("--every" if every else "--due"):
        item = scheduled(text, due, every, place, calendar, now, session.roll_time)
        if item.due is not None and item.due <= now:
            raise BadInput(f"that is not in the future: it is {calendar.date(now)} already.")
    return item


def schedule(session: Session, item: Reminder) -> Act:
    """Make the act that schedules an item for the current ship."""
    if item.at and not item.secret and session.true_chart.known().number(item.at) is None:
        raise BadInput(
            f"{item.at.name} is secret, and the players could read this. Use `reveal` on that "
            "place first, or write a `note` with --secret."
        )
    return Act([_noted(session, item)], session.ship, secret=item.secret, reminder=item)


def end_item(session: Session, number: int) -> Act:
    item = _numbered(session, number)
    ended = _noted(session, item).with_fields({"change": "ended"})
    changes = {change_key(item): item._replace(done=True)}
    return Act([ended], session.ship, secret=item.secret, changes=changes)


def move_item(session: Session, number: int, due: str, every: Duration | None, at: str) -> Act:
    """Change when or where an item happens, from now on. Whatever is not typed stays as it was."""
    old = _numbered(session, number)
    given = item_from(session, old.text, due, every, at)
    if (old.at and every) or (old.every and at):
        raise BadInput("An item cannot both repeat and wait for a place. Write a new one.")
    new = old._replace(every=every or old.every, at=given.at or old.at)
    if due or every:
        new = new._replace(due=given.due, since=given.since, whole_day=given.whole_day)
    moved = schedule(session, new).events[0].with_fields({"change": "moved"})
    return Act([moved], session.ship, secret=old.secret, changes={change_key(old): new})


def _numbered(session: Session, number: int) -> Reminder:
    """Find the item that an entry of the reader's log scheduled."""
    session.need_campaign()
    item = next((each for each in session.reminders if log_number(session, each) == number), None)
    if not item:
        raise BadInput(
            f"Entry {number} is not a reminder, bill or contract that is still open. "
            "`status` shows the numbers of those that are."
        )
    if any(item.key in ship.contracts_met for ship in session.all_ships()):
        raise Barred(f"Entry {number} is already done, because the ship arrived there.")
    if not item.applies_to(session.ship.key):
        files = session.need_campaign().ship_files
        owner = next(file.sheet.name for file in files if file.sheet.key == item.ship)
        raise BadInput(f"Entry {number} belongs to {owner}. Add {typed('--ship', owner)}.")
    if item.amount and not (item.every or item.at) and (item.due or 0) <= session.ship.clock:
        raise Barred(f"Entry {number} has already been paid. Use `pay` or `earn` for another.")
    return item


def _noted(session: Session, item: Reminder) -> Noted:
    first = next(item.times(session.calendar, session.ship.clock), item.due)
    return Noted(
        text=item.text,
        due=first,
        whole_day=item.whole_day,
        every=item.every,
        place=item.at.name if item.at else "",
        amount=item.amount,
        currency=session.drive.prices(session.ctx).currency if item.amount else "",
        audience=item.audience,
        item=item.key,
    )
