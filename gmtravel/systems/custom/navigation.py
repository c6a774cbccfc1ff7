"""One jump by a written drive: its checks in order, then its tables."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Leg, Offset
from gmtravel.dice.checks import REFEREE, Check, Result, Verdict, total, working
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.custom.model import MOVES, Compiled, NamedCheck, RollTable, Row
from gmtravel.travel.context import ARRIVED, Context
from gmtravel.travel.legs import CLOCK, strayed

_MOST_KNOWN = 1_000
OFF_COURSE, NO_JUMP = "off-course", "no-jump"
PREPARATION = RollSpec("preparation", "Time to prepare")
DURATION = RollSpec("duration", "Time under way")
DELAY = RollSpec("delay", "Delay")
SCATTER = RollSpec("scatter", "How far astray")
BEARING = RollSpec("bearing", "Which way astray", dice=CLOCK)
LASTS = RollSpec("lasts", "How long it lasts")


class Known(dict[str, float]):
    """The names that a formula can use. A check's result is read only if a formula asks for it."""

    def __init__(self, model: Compiled, ctx: Context[Settings], leg: Leg | None = None) -> None:
        super().__init__(vars(ctx.settings))
        self.verdicts: dict[str, tuple[Verdict, Check]] = {}
        self.rollers: dict[str, str] = {}
        for option, skills in model.crew_skills.items():
            typed = getattr(ctx.settings, option)
            self[option], self.rollers[option] = ctx.ship.best(
                skill_used(ctx.ship, skills), typed, int(model.usual[option])
            )
        if leg:
            self["distance"] = model.counted(leg.distance)
            self["on_lane"] = leg.lane is not None
            for name, each in model.let.items():
                self[name] = each.value(self)

    def __missing__(self, name: str) -> float:
        named, _, part = name.partition(".")
        if named not in self.verdicts:  # an earlier check failed, so this one was never made
            return 0
        verdict, check = self.verdicts[named]
        return verdict.ask(lambda result: part_of(result, check, part))


def skill_used(ship: Ship[Settings], skills: tuple[str, ...]) -> str:
    """The first that someone can work at; or else the first that anyone has."""
    aboard = [skill for skill in skills if skill in ship.crew.by_skill]
    return next(filter(ship.skilled, aboard), (aboard or skills)[0])


def part_of(result: Result, check: Check, part: str) -> int:
    if part == "total":
        return check.target + (-result.margin if check.under else result.margin)
    return result.margin if part == "margin" else result.passed


def check_for(named: NamedCheck, names: Known, mod: int) -> Check:
    values = (mod, *map(names.__getitem__, named.uses))
    if values not in named.known:
        if len(named.known) >= _MOST_KNOWN:
            named.known.clear()
        named.known[values] = _check(named, names, mod)
    return named.known[values]


def _check(named: NamedCheck, names: Known, mod: int) -> Check:
    added = ((why, math.floor(each.value(names))) for why, each in named.add.items())
    terms = working(*added, (REFEREE, mod))
    target = math.floor(named.target.value(names))
    if named.under:
        return Check(
            named.dice,
            target + int(total(terms)),
            under=True,
            working=working(("the target", target)) + terms,
        )
    return Check(named.dice, target, bonus=int(total(terms)), working=terms)


class Ending(NamedTuple):
    outcome: str
    arrives: bool
    delay: float
    reached: Offset | None
    share: float  # of the time under way that is flown


class Jump:
    def __init__(
        self, model: Compiled, key: str, ctx: Context[Settings], leg: Leg, rolls: Rolls
    ) -> None:
        self.model, self.key, self.ctx, self.leg, self.rolls = model, key, ctx, leg, rolls
        self.names = Known(model, ctx, leg)
        self.retry_hours = 0.0

    def spec(self, spec: RollSpec, *, secret: bool = False) -> RollSpec:
        return _under_rule(spec, self.key, secret)

    def rows(self) -> Iterator[Row]:
        """Make the checks, and give each row that comes of them."""
        failure = self._checks()
        table = self.model.outcomes
        row = failure or (table and (self._misjump_row(table) or self._row_of(table)))
        while row:
            yield row
            row = self._row_of(self.model.tables[row.sheet.roll]) if row.sheet.roll else None

    def _checks(self) -> Row | None:
        for named in self.model.checks:
            last = named is self.model.checks[-1]
            check = check_for(named, self.names, self.ctx.mod if last else 0)
            roller = next(filter(None, map(self.names.rollers.get, named.uses)), "")
            spec = self.spec(named.spec).by(roller)
            if named.retry:
                cost = self.spec(time_spec(named)), named.retry.formula
                verdict, _, spent = self.rolls.until(spec, check, cost, self.names)
                self.retry_hours += max(0, spent)
            else:
                verdict = self.rolls.check(spec, check)
            self.names.verdicts[named.name] = verdict, check
            if named.fails and not verdict:
                return named.fails
        return None

    def _misjump_row(self, table: RollTable) -> Row | None:
        return misjump_row(table) if self.ctx.must_misjump else None

    def _row_of(self, table: RollTable) -> Row:
        formula, rows = table.roll.formula, table.rows
        rolls = self.rolls
        spec = self.spec(table.spec)
        named, _, part = formula.text.lower().partition(".")
        if formula.dice:
            return rolls.table(spec, rows)
        if formula.names == {formula.text.lower()} and part and named in self.names.verdicts:
            # The odds then branch on the row, and not on every total that the check could have.
            verdict, check = self.names.verdicts[named]
            index = verdict.ask(lambda result: rows.row(part_of(result, check, part)))
        else:
            rolled = table.roll.worked(lambda formula: rolls.roll(spec, formula, self.names))
            index = rows.row(rolled)
        rolls.annotate(f"On the {spec.label} table, that is the row {rows.spans[index].text}.")
        return rows.results[index]

    def ending(self, rows: list[Row]) -> Ending:
        """Delays add up. For all else, a later row has the last word."""
        outcome: str = ARRIVED
        arrives, delay, reached, share = True, 0.0, None, 1.0
        for row in rows:
            if "delay" in row.sums:
                delay += row.sums["delay"].amount(self.rolls, self.spec(DELAY), self.names)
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
        amount = row.sums[how].amount(self.rolls, self.spec(SCATTER, secret=secret), self.names)
        if how == "short":
            return Offset(whole * min(1, amount / 100)), min(1, amount / 100)
        clock = self.rolls.amount(self.spec(BEARING, secret=secret), CLOCK)
        return strayed(whole if how == "scatter" else 0, amount, clock), 1


@lru_cache(maxsize=256)
def _under_rule(spec: RollSpec, rule: str, secret: bool) -> RollSpec:
    return spec._replace(rule=rule, secret=secret)


def outcomes_of(model: Compiled) -> Iterator[str]:
    """Those that its rows name, then those that they imply."""
    rows = model.rows
    yield ARRIVED
    yield from (row.sheet.outcome for row in rows if row.sheet.outcome)
    if any(row.sums.keys() & MOVES and not row.sheet.outcome for row in rows):
        yield OFF_COURSE
    if any(row.sheet.arrives is False for row in rows):
        yield NO_JUMP


def roll_specs_of(model: Compiled) -> Iterator[RollSpec]:
    yield from (named.spec for named in model.checks)
    yield from (time_spec(named) for named in model.checks if named.retry)
    yield from (table.spec for table in model.every_table if table.roll.formula.terms)
    yield from (PREPARATION, DURATION, DELAY, SCATTER, BEARING, LASTS)


def time_spec(named: NamedCheck) -> RollSpec:
    return RollSpec(f"{named.spec.label}.time", f"{named.spec.about}: the time that a try takes")


def misjump_row(table: RollTable | None) -> Row | None:
    rows = table.rows.results if table else ()
    return next((row for row in rows if row.sheet.outcome == "misjump"), None)
