"""Making reminders, bills and contracts happen when they fall due."""

from collections import deque
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import repeat
from operator import itemgetter

from gmtravel.campaign.events import Event
from gmtravel.campaign.reminders import Reminder
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Leg
from gmtravel.common import limits
from gmtravel.dice.live import LiveRolls
from gmtravel.travel.accounts import credit
from gmtravel.travel.context import Context
from gmtravel.travel.events import ContractMissed, Purpose, ReminderDue
from gmtravel.travel.triggers import Happened, Moment, Trigger

_MOST_TIMES = 100_000
_Due = tuple[float, Reminder]


class Schedule(Trigger):
    """The scheduled items that apply to one ship, from its present time onwards."""

    def __init__(self, items: Sequence[Reminder], ctx: Context[Settings], currency: str) -> None:
        self.items, self.currency = items, currency
        times = (zip(each.times(ctx.calendar, ctx.ship.clock), repeat(each)) for each in items)
        self._later: Iterator[_Due] = merge(*times, key=itemgetter(0))
        self._next: deque[_Due] = deque()  # those that have been taken from `_later`
        self._count = 0

    def _until(self, clock: float) -> Iterator[_Due]:
        """Look ahead at all that falls due up to a time."""
        yield from (each for each in tuple(self._next) if each[0] <= clock)
        while not self._next or self._next[-1][0] <= clock:
            if not (due := next(self._later, None)):
                return
            self._count += 1
            limits.within(self._count, _MOST_TIMES, "reminders and payments in one command")
            self._next.append(due)
            if due[0] <= clock:
                yield due

    def next_scene(self, ctx: Context[Settings], until: float) -> float:
        funds = ctx.ship.funds
        for clock, item in self._until(until):
            if item.at or not item.amount:
                return clock
            if funds is not None:
                if round(funds + item.amount, 2) < 0 <= funds:
                    return clock
                funds = round(funds + item.amount, 2)
        return until

    def time_passed(
        self, ctx: Context[Settings], before: Ship[Settings], rolls: LiveRolls
    ) -> Happened | None:
        ship, told = ctx.ship, list[Event]()
        for clock, item in list(self._until(ship.clock)):
            self._next.popleft()
            if not item.at:
                ship, events = self._carry_out(ship, item, clock)
                told += events
            elif item.key not in ship.contracts_met and not _arrives_now(ship, item, clock):
                missed = ContractMissed(text=item.text, place=item.at.name, item=item.key, at=clock)
                told.append(missed.with_fields({"audience": item.audience}))
        return Happened(ship, told)

    def at(
        self, moment: Moment, ctx: Context[Settings], leg: Leg, rolls: LiveRolls
    ) -> Happened | None:
        if moment != "arrival" or leg.unit == "au":
            return None
        ship, told = ctx.ship, list[Event]()
        for item in self.items:
            in_time = item.due is None or ship.clock <= item.due + 1e-9
            if (
                item.at
                and item.at.is_at(ship.place)
                and in_time
                and item.key not in ship.contracts_met
            ):
                ship = ship._replace(contracts_met=(*ship.contracts_met, item.key))
                ship, events = self._carry_out(ship, item, ship.clock)
                told += events
        return Happened(ship, told)

    def _carry_out(
        self, ship: Ship[Settings], item: Reminder, clock: float
    ) -> tuple[Ship[Settings], list[Event]]:
        """Make a payment, or give a reminder. A ship with no account is only told of a contract."""
        if item.amount and not (item.at and ship.funds is None):
            purpose: Purpose = "contract" if item.at else "bill"
            return credit(ship, item.amount, item.text, purpose, self.currency, clock)
        due = ReminderDue(
            text=item.text,
            at=clock,
            audience=item.audience,
            item=item.key,
            place=item.at.name if item.at else "",
            in_time=bool(item.at and item.due is not None),
            whole_day=item.whole_day and not item.at,
        )
        return ship, [due]


def _arrives_now(ship: Ship[Settings], item: Reminder, due: float) -> bool:
    """Say whether the ship is about to arrive at the very moment of a contract's deadline."""
    voyage = ship.voyage
    if not (voyage and voyage.landing and item.at) or ship.clock + voyage.wait > due + 1e-9:
        return False
    return voyage.landing.place.is_at(item.at)
