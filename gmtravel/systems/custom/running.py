"""One jump by a written drive: its checks in order, then its tables."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gmtravel.campaign.ship import Settings
from gmtravel.charts.places import Leg, Offset
from gmtravel.dice.checks import REFEREE, Check, Result, Verdict, total, working
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.custom.model import MOVES, Compiled, RollTable, Row, Step
from gmtravel.travel.straying import CLOCK, strayed
from gmtravel.travel.trip import ARRIVED, Trip

_MOST_KNOWN = 1_000
OFF_COURSE, NO_JUMP = "off-course", "no-jump"
PREPARATION = Call("preparation", "Time to prepare")
DURATION = Call("duration", "Time under way")
DELAY = Call("delay", "Delay")
SCATTER = Call("scatter", "How far astray")
BEARING = Call("bearing", "Which way astray", dice=CLOCK)
LASTS = Call("lasts", "How long it lasts")


class Known(dict[str, float]):
    """The names that a formula can use. A check's result is read only if a formula asks for it."""

    def __init__(self, model: Compiled, trip: Trip[Settings], leg: Leg | None = None) -> None:
        super().__init__(vars(trip.settings))
        self.verdicts: dict[str, tuple[Verdict, Check]] = {}
        self.rollers: dict[str, str] = {}
        for option, skill in model.crew_skills.items():
            typed = getattr(trip.settings, option)
            self[option], self.rollers[option] = trip.ship.best(
                skill, typed, int(model.usual[option])
            )
        if leg:
            self["distance"] = model.counted(leg.distance)
            self["on_lane"] = leg.lane is not None
            for name, each in model.let.items():
                self[name] = each.value(self)

    def __missing__(self, name: str) -> float:
        step, _, part = name.partition(".")
        if step not in self.verdicts:  # an earlier check failed, so this one was never made
            return 0
        verdict, check = self.verdicts[step]
        return verdict.ask(lambda result: part_of(result, check, part))


def part_of(result: Result, check: Check, part: str) -> int:
    if part == "total":
        return check.target + (-result.margin if check.under else result.margin)
    return result.margin if part == "margin" else result.passed


def check_for(step: Step, names: Known, mod: int) -> Check:
    values = (mod, *map(names.__getitem__, step.uses))
    if values not in step.known:
        if len(step.known) >= _MOST_KNOWN:
            step.known.clear()
        step.known[values] = _check(step, names, mod)
    return step.known[values]


def _check(step: Step, names: Known, mod: int) -> Check:
    added = ((why, math.floor(each.value(names))) for why, each in step.add.items())
    terms = working(*added, (REFEREE, mod))
    target = math.floor(step.target.value(names))
    if step.under:
        return Check(
            step.dice,
            target + int(total(terms)),
            under=True,
            working=working(("the target", target)) + terms,
        )
    return Check(step.dice, target, bonus=int(total(terms)), working=terms)


class Ending(NamedTuple):
    outcome: str
    arrives: bool
    delay: float
    reached: Offset | None
    share: float  # of the time under way that is flown


class Jump:
    def __init__(
        self, model: Compiled, key: str, trip: Trip[Settings], leg: Leg, rolls: Rolls
    ) -> None:
        self.model, self.key, self.trip, self.leg, self.rolls = model, key, trip, leg, rolls
        self.names = Known(model, trip, leg)
        self.retry_hours = 0.0

    def call(self, call: Call, *, secret: bool = False) -> Call:
        return _under_rule(call, self.key, secret)

    def rows(self) -> Iterator[Row]:
        """Make the checks, and give each row that comes of them."""
        failure = self._checks()
        table = self.model.outcomes
        row = failure or (table and (self._doom(table) or self._row_of(table)))
        while row:
            yield row
            row = self._row_of(self.model.tables[row.sheet.roll]) if row.sheet.roll else None

    def _checks(self) -> Row | None:
        for step in self.model.steps:
            last = step is self.model.steps[-1]
            check = check_for(step, self.names, self.trip.mod if last else 0)
            roller = next(filter(None, map(self.names.rollers.get, step.uses)), "")
            call = self.call(step.call).by(roller)
            if step.retry:
                cost = self.call(time_call(step)), step.retry.formula
                verdict, _, spent = self.rolls.until(call, check, cost, self.names)
                self.retry_hours += max(0, spent)
            else:
                verdict = self.rolls.check(call, check)
            self.names.verdicts[step.name] = verdict, check
            if step.fails and not verdict:
                return step.fails
        return None

    def _doom(self, table: RollTable) -> Row | None:
        return misjump_row(table) if self.trip.doomed else None

    def _row_of(self, table: RollTable) -> Row:
        formula, rows = table.roll.formula, table.rows
        rolls = self.rolls
        call = self.call(table.call)
        step, _, part = formula.text.lower().partition(".")
        if formula.dice:
            return rolls.table(call, rows)
        if formula.names == {formula.text.lower()} and part and step in self.names.verdicts:
            # The odds then branch on the row, and not on every total that the check could have.
            verdict, check = self.names.verdicts[step]
            index = verdict.ask(lambda result: rows.row(part_of(result, check, part)))
        else:
            rolled = table.roll.worked(lambda formula: rolls.roll(call, formula, self.names))
            index = rows.row(rolled)
        rolls.annotate(f"On the {call.label} table, that is the row {rows.spans[index].text}.")
        return rows.results[index]

    def ending(self, rows: list[Row]) -> Ending:
        """Delays add up. For all else, a later row has the last word."""
        outcome, arrives, delay, reached, share = ARRIVED, True, 0.0, None, 1.0
        for row in rows:
            if "delay" in row.sums:
                delay += row.sums["delay"].amount(self.rolls, self.call(DELAY), self.names)
            if moved := self._moved(row):
                outcome, arrives, (reached, share) = OFF_COURSE, False, moved
            if row.sheet.outcome:
                outcome = row.sheet.outcome
                arrives = row.sheet.outcome == ARRIVED
            arrives = arrives if row.sheet.arrives is None else row.sheet.arrives
        if arrives:
            return Ending(outcome, True, delay, None, 1)
        outcome = NO_JUMP if outcome == ARRIVED else outcome
        return Ending(outcome, False, delay, reached, share if reached else 0)

    def _moved(self, row: Row) -> tuple[Offset, float] | None:
        how = next((key for key in MOVES if key in row.sums), None)
        if not how:
            return None
        secret, whole = row.sheet.lost, self.leg.distance
        amount = row.sums[how].amount(self.rolls, self.call(SCATTER, secret=secret), self.names)
        if how == "short":
            return Offset(whole * min(1, amount / 100)), min(1, amount / 100)
        clock = self.rolls.amount(self.call(BEARING, secret=secret), CLOCK)
        return strayed(whole if how == "scatter" else 0, amount, clock), 1


@lru_cache(maxsize=256)
def _under_rule(call: Call, rule: str, secret: bool) -> Call:
    return call._replace(rule=rule, secret=secret)


def outcomes_of(model: Compiled) -> Iterator[str]:
    """Those that its rows name, then those that they imply."""
    rows = model.rows
    yield ARRIVED
    yield from (row.sheet.outcome for row in rows if row.sheet.outcome)
    if any(row.sums.keys() & MOVES and not row.sheet.outcome for row in rows):
        yield OFF_COURSE
    if any(row.sheet.arrives is False for row in rows):
        yield NO_JUMP


def calls_of(model: Compiled) -> Iterator[Call]:
    yield from (step.call for step in model.steps)
    yield from (time_call(step) for step in model.steps if step.retry)
    yield from (table.call for table in model.every_table if table.roll.formula.terms)
    yield from (PREPARATION, DURATION, DELAY, SCATTER, BEARING, LASTS)


def time_call(step: Step) -> Call:
    return Call(f"{step.call.label}.time", f"{step.call.about}: the time that a try takes")


def misjump_row(table: RollTable | None) -> Row | None:
    rows = table.rows.results if table else ()
    return next((row for row in rows if row.sheet.outcome == "misjump"), None)
