"""Things that happen to a ship as time passes, or as it departs, jumps and arrives.

Port fees, supplies, bills, contracts and encounters are all triggers. A `Flight` calls each of its
ship's triggers in turn, both in play and in the forecast that `plot` makes.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from heapq import merge
from itertools import repeat, takewhile, tee
from operator import itemgetter
from typing import TYPE_CHECKING, Literal, NamedTuple

from gmtravel.campaign.events import Event
from gmtravel.campaign.reminders import Reminder
from gmtravel.campaign.ship import S, Settings, Ship
from gmtravel.charts.places import Leg, Place
from gmtravel.common import limits
from gmtravel.common.names import fold
from gmtravel.common.wording import counted
from gmtravel.dice.live import LiveRolls
from gmtravel.travel.accounts import credit, stay_of
from gmtravel.travel.context import Context, Happened
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import ContractMissed, Encountered, Purpose, ReminderDue, SuppliesRanOut

if TYPE_CHECKING:
    from gmtravel.rulebook.encounter_rules import EncounterRule

Moment = Literal["departure", "jump", "arrival"]
_Due = tuple[float, Reminder]
_PORTS = ("A", "B", "C", "D", "E")  # the classes of starport that have any services
_MOST_TIMES = 100_000  # that items fall due, or encounters are rolled, in one command


class Trigger:
    """The base class, which does nothing. Lasting state belongs on the `Ship`, never here.

    Halting a voyage must change nothing, so the result must not depend on how time is cut up.
    """

    def next_scene(self, ctx: Context[S], until: float) -> float:
        """Give the time of this trigger's next scene, or `until` if there is none before that."""
        return until

    def time_passed(self, ctx: Context[S], before: Ship[S], rolls: LiveRolls) -> Happened[S]:
        """React to the time since `before`. The ship was in port, or under way, for all of it."""
        return ctx.ship, []

    def at(self, moment: Moment, ctx: Context[S], leg: Leg, rolls: LiveRolls) -> Happened[S]:
        """React to a moment of a leg. On arrival, the ship is already at its new place."""
        return ctx.ship, []


class PortCharges(Trigger):
    """Charges for berthing and for each leg, and collects the passengers' fares."""

    def __init__(self, drive: Drive[Settings]) -> None:
        self.drive = drive

    def time_passed(self, ctx: Context[S], before: Ship[S], rolls: LiveRolls) -> Happened[S]:
        in_port = before.place.key and not (before.voyage and before.voyage.under_way)
        if in_port and self.drive.prices(ctx).berthing:
            return ctx.ship._replace(stay=stay_of(before)), []
        return ctx.ship, []

    def at(self, moment: Moment, ctx: Context[S], leg: Leg, rolls: LiveRolls) -> Happened[S]:
        if moment == "departure":
            return self._berthing(ctx)
        ship, currency = ctx.ship, self.drive.prices(ctx).currency
        told: list[Event] = []
        if moment == "jump":
            for text, cost in self.drive.leg_costs(ctx.flying(leg), leg):
                ship, paid = credit(ship, -cost, text, "toll", currency)
                told += paid
        elif (booked := ship.booking) and ship.place.is_at(booked.goal):
            text = f"Fares of {counted(booked.passengers, 'passenger')}"
            ship, told = credit(ship._replace(booking=None), booked.amount, text, "fares", currency)
        return ship, told

    def _berthing(self, ctx: Context[S]) -> Happened[S]:
        """Charge a ship that leaves a port, unless it only stayed to skim fuel or turn round."""
        stay, prices = stay_of(ctx.ship), self.drive.prices(ctx)
        ship, fees = ctx.ship._replace(stay=None), prices.berthing
        hours = ship.clock - stay.since - stay.away
        needed = ship.voyage.needs_hours if ship.voyage else 0
        used_port = stay.owes or hours > needed + 1e-6
        if not (fees and used_port) or ship.lost or ctx.chart().starport(ship.place) not in _PORTS:
            return ship, []
        days = math.ceil(round(hours / ctx.calendar.day_hours, 6))
        fee = fees.fee + fees.each_further_day * max(0, days - fees.days)
        return credit(ship, -fee, f"Berthing at {ship.place.name}", "berthing", prices.currency)


class Supplies(Trigger):
    """Counts life support down by the time that passes aboard, and refills it in port."""

    def next_scene(self, ctx: Context[S], until: float) -> float:
        ship = ctx.ship
        share = ship.voyage.landing.aboard if ship.voyage and ship.voyage.landing else 1
        if not ship.supplies_left or not share or _can_restock(ctx, ship):
            return until
        # A little late rather than early, or rounding could leave the clock just short for ever.
        return min(until, round(ship.clock + ship.supplies_left / share + 4e-10, 9))

    def time_passed(self, ctx: Context[S], before: Ship[S], rolls: LiveRolls) -> Happened[S]:
        ship, had = ctx.ship, before.supplies_left
        if _can_restock(ctx, before):
            return ship._replace(supplies_used=0), []
        lived = ship.now - before.now
        ship = ship._replace(supplies_used=round(ship.supplies_used + lived, 9))
        if not had or ship.supplies_left:
            return ship, []
        when = before.clock + min(1, had / lived) * (ship.clock - before.clock)
        return ship, [SuppliesRanOut(at=round(when, 6))]

    def at(self, moment: Moment, ctx: Context[S], leg: Leg, rolls: LiveRolls) -> Happened[S]:
        if moment != "jump" and _can_restock(ctx, ctx.ship._replace(voyage=None)):
            return ctx.ship._replace(supplies_used=0), []
        return ctx.ship, []


def _can_restock(ctx: Context[S], ship: Ship[S]) -> bool:
    """Say whether a ship is resting in a system that has people or a starport."""
    if ship.lost or not ship.place.key or (ship.voyage and ship.voyage.under_way):
        return False
    if not (system := ctx.chart().system(ship.place)):
        return False
    known = (world for world in system.worlds if not world.secret)
    has_people = system.uwp[4:5] not in ("", "0", "?", "X")
    has_people |= any(world.population or world.people for world in known)
    return has_people or system.uwp[:1] in _PORTS


class Schedule(Trigger):
    """Makes a ship's reminders, bills and contracts happen when they fall due."""

    def __init__(self, items: Sequence[Reminder], ctx: Context[Settings], currency: str) -> None:
        self.items, self.currency = items, currency
        self._coming = _in_order(items, ctx)

    def _until(self, clock: float) -> Iterator[_Due]:
        """Look ahead at all that falls due up to a time, without using any of it up."""
        self._coming, ahead = tee(self._coming)
        return takewhile(lambda due: due[0] <= clock, ahead)

    def next_scene(self, ctx: Context[S], until: float) -> float:
        funds = ctx.ship.funds
        for clock, item in self._until(until):
            if item.at or not item.amount:
                return clock
            if funds is not None:
                if round(funds + item.amount, 2) < 0 <= funds:
                    return clock
                funds = round(funds + item.amount, 2)
        return until

    def time_passed(self, ctx: Context[S], before: Ship[S], rolls: LiveRolls) -> Happened[S]:
        ship, told = ctx.ship, list[Event]()
        for clock, item in list(self._until(ship.clock)):
            next(self._coming)
            if not item.at:
                ship, events = self._carry_out(ship, item, clock)
                told += events
            elif item.key not in ship.contracts_met and not _arrives_now(ship, item, clock):
                missed = ContractMissed(
                    text=item.text,
                    place=item.at.name,
                    item=item.key,
                    whole_day=item.whole_day,
                    fee=max(0, item.amount),
                    currency=self.currency,
                    at=clock,
                    audience=item.audience,
                )
                told.append(missed)
        return ship, told

    def at(self, moment: Moment, ctx: Context[S], leg: Leg, rolls: LiveRolls) -> Happened[S]:
        ship, told = ctx.ship, list[Event]()
        if moment != "arrival" or leg.unit == "au":
            return ship, told
        for item in self.items:
            is_here = item.at and item.at.is_at(ship.place)
            in_time = item.due is None or ship.clock <= item.due + 1e-9
            if is_here and in_time and item.key not in ship.contracts_met:
                ship = ship._replace(contracts_met=(*ship.contracts_met, item.key))
                ship, events = self._carry_out(ship, item, ship.clock)
                told += events
        return ship, told

    def _carry_out(self, ship: Ship[S], item: Reminder, clock: float) -> Happened[S]:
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


def _in_order(items: Sequence[Reminder], ctx: Context[Settings]) -> Iterator[_Due]:
    """Give each time at which an item falls due, from the ship's present time onwards."""
    times = (zip(each.times(ctx.calendar, ctx.ship.clock), repeat(each)) for each in items)
    for count, due in enumerate(merge(*times, key=itemgetter(0)), 1):
        limits.within(count, _MOST_TIMES, "reminders and payments in one command")
        yield due


def _arrives_now(ship: Ship[S], item: Reminder, due: float) -> bool:
    """Say whether the ship is about to arrive at the very moment of a contract's deadline."""
    voyage = ship.voyage
    if not (voyage and voyage.landing and item.at) or ship.clock + voyage.wait > due + 1e-9:
        return False
    return voyage.landing.place.is_at(item.at)


class Watch(NamedTuple):
    """An encounter rule, as it applies to this campaign's calendar and chart."""

    rule: "EncounterRule"
    every_hours: float  # 0 for a rule that has `when`
    systems: Collection[int] | None  # by their numbers on the chart; None is anywhere


class Encounters(Trigger):
    """Rolls encounters as a ship departs, jumps, arrives or spends time under way."""

    def __init__(self, watches: Sequence[Watch]) -> None:
        self.watches = watches
        self._timed = {index: each for index, each in enumerate(watches) if each.every_hours}
        self._count = 0

    def next_scene(self, ctx: Context[S], until: float) -> float:
        ship = ctx.ship
        if ship.voyage and ship.voyage.under_way and not ctx.players:
            for watch in self._timed.values():
                turn = _turns(ship.hours_flown, watch) + 1
                until = min(until, _clock_at(turn * watch.every_hours, ship))
        return until

    def time_passed(self, ctx: Context[S], before: Ship[S], rolls: LiveRolls) -> Happened[S]:
        ship = ctx.ship
        if not (self._timed and ship.voyage and ship.voyage.under_way):
            return ship, []
        flown = round(before.hours_flown + ship.clock - before.clock, 9)
        due: list[tuple[float, int]] = []
        for index, watch in self._timed.items():
            if _applies(watch, ctx, ship.place, ship.voyage.stops[0].place):
                turns = range(_turns(before.hours_flown, watch) + 1, _turns(flown, watch) + 1)
                self._count += len(turns)
                limits.within(self._count, _MOST_TIMES, "encounter rolls in one command")
                due += ((_clock_at(turn * watch.every_hours, before), index) for turn in turns)
        met = [each for at, index in sorted(due) for each in self._roll(index, at, ctx, rolls)]
        return ship._replace(hours_flown=flown), met

    def at(self, moment: Moment, ctx: Context[S], leg: Leg, rolls: LiveRolls) -> Happened[S]:
        place, met = ctx.ship.place, list[Event]()
        in_empty_space = place.at and not place.key and not leg.bare
        if leg.unit == "au" or (moment == "arrival" and in_empty_space):
            return ctx.ship, met
        for index, watch in enumerate(self.watches):
            if watch.rule.written.when == moment and _applies(watch, ctx, place):
                met += self._roll(index, ctx.ship.clock, ctx, rolls)
        return ctx.ship, met

    def _roll(self, index: int, clock: float, ctx: Context[S], rolls: LiveRolls) -> Iterator[Event]:
        rule, ship = self.watches[index].rule, ctx.ship
        chance, row = rule.roll_specs
        # The dice depend on the moment, not on earlier rolls, so halting does not change them.
        seed = (ship.voyage and ship.voyage.seed) or rolls.seed
        for spec in (chance, row):
            rolls.reseed(spec, f"{seed} {index} {clock:.5f} {ship.place.key}")
        if rule.written.chance == 100 or rolls.happens(chance, rule.written.chance):
            text = rolls.table(row, rule.table)
            if fold(text) not in ("nothing", ""):
                yield Encountered(text=text.strip(), table=row.label, ship_name=ship.name, at=clock)


def _applies(watch: Watch, ctx: Context[S], *places: Place) -> bool:
    systems = watch.systems
    return systems is None or any(ctx.chart().number(place) in systems for place in places)


def _turns(hours_flown: float, watch: Watch) -> int:
    """Count how many times a rule with `every` has fallen due, allowing for float noise."""
    return math.floor((hours_flown + 1e-7) / watch.every_hours)


def _clock_at(hours_flown: float, ship: Ship[S]) -> float:
    """Give the time at which a ship that stays under way will have flown for this long."""
    return round(ship.clock + hours_flown - ship.hours_flown, 9)
