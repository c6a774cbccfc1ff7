"""Scheduled things: reminders, bills and contracts.

Some are written in `campaign.yaml`, and the rest come from `note`, `pay` and `earn`.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from gmtravel.campaign.calendars import Calendar, Roller
from gmtravel.campaign.events import Audience
from gmtravel.campaign.fleet import Fleet
from gmtravel.campaign.ledger import Key
from gmtravel.campaign.sheets import ReminderSheet
from gmtravel.campaign.state import decoded, revealed_key
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput, located
from gmtravel.common.quantities import Duration

_FIELD = "reminder "
CHANGED = "changed "  # before that field: its new dates, from `note --amend` or `note --done`
_MINUTE = 1 / 60


class Reminder(NamedTuple):
    """One scheduled item. With an `amount` it is a payment, and with `at` and `due` a contract."""

    text: str
    due: float | None  # the first time
    secret: bool = False
    every: Duration | None = None
    since: float = 0  # when it was scheduled, from which `every` counts if there is no `due`
    at: Place | None = None
    amount: float = 0  # positive if the ship is paid
    whole_day: bool = False  # `due` was typed as a day, and is the end of that day
    done: bool = False
    ship: str = ""  # these two are filled in when it is read, and are not saved
    key: str = ""

    @property
    def audience(self) -> Audience:
        return "referee" if self.secret else "all"

    def applies_to(self, ship: str) -> bool:
        """Say whether it concerns a ship. A plain reminder comes whichever ship is played."""
        return ship == self.ship or not (self.amount or self.at)

    def times(self, calendar: Calendar, after: float) -> Iterator[float]:
        """Give each time that it falls due after a moment, in order."""
        if not (every := self.every):
            if self.due is not None and round(self.due, 9) > after:
                yield round(self.due, 9)
            return
        start = self.since if self.due is None else self.due
        day = start - _MINUTE if self.whole_day else start  # months count from the day as typed

        def time(number: int) -> float:
            return round(start + calendar.hours_in(every.times(number), day), 9)

        first, last = int(self.due is None), 2
        while time(last) <= after:
            last *= 2
        yield from map(time, count(bisect_right(range(last), after, first, key=time)))


def scheduled(
    text: str,
    due: str,
    every: Duration | None,
    at: Place | None,
    calendar: Calendar,
    now: float,
    roll: Roller | None = None,
) -> Reminder:
    """Make a scheduled item from what the referee wrote, and refuse one that makes no sense."""
    if every and at:
        raise BadInput("An item cannot both repeat and wait for a place. Use `every` or `at`.")
    if every and calendar.hours_in(every, now) < _MINUTE:
        raise BadInput("The time between repeats must be at least 1 minute. Try 7d.")
    when = calendar.moment(due, now, roll=roll) if due else None
    whole_day = bool(due) and calendar.names_a_day(due)
    return Reminder(text, when, every=every, since=now * bool(every), at=at, whole_day=whole_day)


def reminder_key(ship: str, number: int) -> Key:
    return ship, "", f"{_FIELD}{number}"


def change_key(item: Reminder) -> Key:
    return item.ship, "", CHANGED + item.key


def is_reminder(field: str) -> bool:
    return field.startswith(_FIELD)


def entry_index(item: Reminder) -> int | None:
    """Give the place, among the journal's entries in force, of the entry that made an item."""
    return int(item.key.removeprefix(_FIELD)) - 1 if is_reminder(item.key) else None


def reminders(fleet: Fleet) -> list[Reminder]:
    """List the items that have not been ended. Those of a secret ship are secret."""
    items = []
    for index, sheet in enumerate(fleet.campaign.sheet.reminders):
        with located(fleet.campaign.document.where("reminders", index)):
            items.append(_written(sheet, fleet))
    for (ship, _, field), value in fleet.values.items():
        if is_reminder(field) and value:
            item: Reminder = decoded(Reminder, field, value)._replace(ship=ship, key=field)
            if changed := fleet.values.get(change_key(item)):
                new = decoded(Reminder, field, changed)
                item = new._replace(text=item.text, secret=item.secret, ship=ship, key=field)
            items.append(item)
    return [each._replace(secret=_is_secret(each, fleet)) for each in items if not each.done]


def _is_secret(item: Reminder, fleet: Fleet) -> bool:
    revealed = revealed_key(item.key.removeprefix(_FIELD)) in fleet.values
    return (item.secret or item.ship not in ("", *fleet.party)) and not revealed


def _written(sheet: ReminderSheet, fleet: Fleet) -> Reminder:
    """Read an item of campaign.yaml. Its lengths of time count from the campaign's start."""
    if not (sheet.due or sheet.every or sheet.at):
        raise BadInput("say when this happens, with `due`, `every` or `at`.")
    if min(sheet.pay, sheet.earn) < 0 or (sheet.pay and sheet.earn):
        raise BadInput("give either `pay` or `earn`, with an amount above 0.")
    amount, ship = sheet.earn - sheet.pay, ""
    if amount and sheet.secret:
        raise BadInput("a payment cannot be secret, because the players can see their funds.")
    if sheet.ship:
        files = fleet.campaign.ship_files  # the ship may since have been renamed or removed
        named = (each for each in files if sheet.ship in (each.sheet.name, each.sheet.key))
        ship = (next(named, None) or fleet.campaign.ship_file(sheet.ship)).sheet.key
    elif amount or sheet.at:
        ship = fleet.file_for_players("").sheet.key
    place = fleet.find(sheet.at) if sheet.at else None
    item = scheduled(sheet.text, sheet.due, sheet.every, place, fleet.campaign.calendar, 0)
    key = f"written {sheet.text} at {place.key}" if place else ""
    return item._replace(secret=sheet.secret, amount=amount, ship=ship, key=key)
