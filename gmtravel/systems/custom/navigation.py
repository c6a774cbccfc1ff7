"""One jump by a written drive: its checks in order, then its tables."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple, Self

from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Leg, Offset, Traits
from gmtravel.common.names import slug
from gmtravel.common.quantities import convert
from gmtravel.common.records import field_name
from gmtravel.common.wording import sentence
from gmtravel.dice.checks import REFEREE, Check, Graded, Verdict, total, working
from gmtravel.dice.dice import Dice
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.custom.model import MOVES, Compiled, NamedCheck, RollTable, Row
from gmtravel.travel.context import ARRIVED, SKIM, Context
from gmtravel.travel.legs import CLOCK, is_charted, strayed

_MOST_KNOWN = 1_000
FROM, TO, UNREFINED = "from.", "to.", "fuel.unrefined"
OFF_COURSE, NO_JUMP, DESTROYED = "off-course", "no-jump", "destroyed"
HEX_ROWS = Dice(1, 6)  # clockwise from the top
PREPARATION = RollSpec("preparation", "Time to prepare")
DURATION = RollSpec("duration", "Time under way")
DELAY = RollSpec("delay", "Delay")
SCATTER = RollSpec("scatter", "How far off course")
BEARING = RollSpec("bearing", "Which way off course")
LANDING = RollSpec("landing", "Which system, counting from the nearest")
LASTS = RollSpec("lasts", "How long the condition lasts")


class Known(dict[str, float]):
    """The names that a formula can use. A check's result is read only if a formula asks for it."""

    def __init__(self, model: Compiled, ctx: Context[Settings], leg: Leg | None = None) -> None:
        super().__init__(vars(ctx.settings))
        self.verdicts: dict[str, tuple[Verdict, Check]] = {}
        self.rollers: dict[str, str] = {}
        for option, numbers in model.choices.items():
            word = getattr(ctx.settings, option)
            self[option], self[f"{option}.{field_name(word)}"] = numbers[word], 1
        for name, dated in model.dates.items():
            if (done := date_of(ctx, name)) is not None:
                days = max(0, ctx.ship.clock - done) / ctx.calendar.day_hours
                self[f"{name}.days"] = math.floor(round(days, 9))
                self[f"{name}.missed"] = dated.periods_missed(days)
        for option, skills in model.crew_skills.items():
            typed = getattr(ctx.settings, option)
            skill = skill_used(ctx.ship, skills)
            usual = int(model.usual[option])
            self[option], self.rollers[option] = ctx.ship.best(skill, typed, usual)
            scores = ctx.ship.scores(ctx.ship.skilled(skill)[0]) if self.rollers[option] else {}
            for name, score in model.scores_used.get(option, ()):
                self[name] = scores.get(score, model.sheet.scores[score].default)
        if leg:
            self["distance"] = model.counted(convert(leg.distance, leg.unit, model.sheet.unit))
            self["on_lane"], self[UNREFINED] = leg.lane is not None, leg.unrefined
            self.at(FROM, leg.origin).at(TO, leg.goal)
            for name, each in model.let.items():
                self[name] = each.value(self)

    def at(self, end: str, traits: Traits) -> Self:
        for name, value in traits:
            self[end + name] = value
        return self

    def __missing__(self, name: str) -> float:
        named, _, part = name.partition(".")
        if named not in self.verdicts:  # a trait that is lacking, or a check that was never made
            return 0
        verdict, check = self.verdicts[named]
        return verdict.ask(lambda result: part_of(result, check, part))


def is_local(leg: Leg) -> bool:
    return leg.bare and leg.unit == "au"


def date_of(ctx: Context[Settings], name: str) -> float | None:
    written = getattr(ctx.settings, name)
    return _clock_at(ctx.calendar, written) if written else None


_clock_at = lru_cache(maxsize=32)(Calendar.clock_at)


def skill_used(ship: Ship[Settings], skills: tuple[str, ...]) -> str:
    """Choose the first skill that a working crew member has, or else that anyone aboard has."""
    aboard = [skill for skill in skills if skill in ship.crew.by_skill]
    return next(filter(ship.skilled, aboard), (aboard or skills)[0])


def part_of(result: Graded, check: Check, part: str) -> int:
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
        shown = working(("the target", target), *terms)
        return Check(named.dice, target + int(total(terms)), under=True, working=shown)
    return Check(named.dice, target, bonus=int(total(terms)), working=terms)


class Ending(NamedTuple):
    outcome: str
    arrives: bool
    delay: float
    stray: "Stray | None"
    share: float  # of the time under way that is flown


class Stray(NamedTuple):
    """Where a row sends the ship, in the drive's unit."""

    reached: Offset
    share: float = 1
    hexes: tuple[int, int] | None = None  # on hexes: along which row, from 1, and how many
    from_goal: bool = False


class Jump:
    def __init__(
        self, model: Compiled, key: str, ctx: Context[Settings], leg: Leg, rolls: Rolls
    ) -> None:
        self.model, self.key, self.ctx, self.leg, self.rolls = model, key, ctx, leg, rolls
        self.names = Known(model, ctx, leg)
        self.retry_hours = 0.0
        self._repeat_hours = 0.0  # the delays of the rows that rolled again

    def spec(self, spec: RollSpec, *, secret: bool = False) -> RollSpec:
        return _under_rule(spec, self.key, secret)

    def rows(self) -> Iterator[Row]:
        """Make the checks, and give each row that comes of them."""
        return self.rows_from(self._first_row())

    def _first_row(self) -> Row | None:
        failure = self._checks()
        table = self.model.outcomes
        forced = misjump_row(self.model) if self.ctx.must_misjump else None
        return forced or failure or (table and self._row_of(table))

    def rows_from(self, row: Row | None) -> Iterator[Row]:
        caller: Row | None = None  # the row that asked for the latest roll, unless it was the first
        repeats = 0
        while row:
            for name, each in row.let.items():
                roll = partial(self.rolls.roll, self.spec(let_spec(name)), names=self.names)
                self.names[name] = each.worked(roll)
            yield row
            if not row.sheet.again:
                caller, repeats, row = row, 0, self._row_after(row)
                continue
            self._repeat_hours += self._delay(row)  # now, before the next roll replaces the margin
            repeats += 1
            if repeats > row.sheet.again:
                row = row.then
            else:
                row = self._row_after(caller) if caller else self._first_row()

    def _row_after(self, row: Row) -> Row | None:
        """Make the roll or the check that a row asks for, if any."""
        if named := self.model.called.get(row.sheet.check):
            return named.passes if self._made(named, 0) else named.fails
        return self._row_of(self.model.tables[row.sheet.roll]) if row.sheet.roll else None

    def _delay(self, row: Row) -> float:
        delay = row.sums.get("delay")
        return delay.amount(self.rolls, self.spec(DELAY), self.names) if delay else 0

    def _checks(self) -> Row | None:
        for named in self.model.checks:
            verdict = self._made(named, self.ctx.mod if named is self.model.checks[-1] else 0)
            if named.fails and not verdict:
                return named.fails
        return None

    def _made(self, named: NamedCheck, mod: int) -> Verdict:
        check = check_for(named, self.names, mod)
        roller = next(filter(None, map(self.names.rollers.get, named.uses)), "")
        spec = self.spec(named.spec)
        if any(use in self.names.rollers for use in named.uses):
            spec = spec.by(roller)
        if named.retry:
            cost = self.spec(time_spec(named)), named.retry.formula
            verdict, _, spent = self.rolls.until(spec, check, cost, self.names)
            self.retry_hours += max(0, spent)
        else:
            verdict = self.rolls.check(spec, check)
        self.names.verdicts[named.name] = verdict, check
        return verdict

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
        """Combine the rows into one result. Delays add up; otherwise a later row wins."""
        outcome: str = ARRIVED
        arrives, delay, stray = True, self._repeat_hours, None
        for row in rows:
            if not row.sheet.again:
                delay += self._delay(row)
            if row.sheet.strays:
                outcome, arrives = OFF_COURSE, False
                stray = self._stray(row) or stray or Stray(Offset(0))
            if row.sheet.destroy:
                return Ending(row.sheet.outcome or DESTROYED, False, delay, None, 0)
            if row.sheet.outcome:
                outcome = row.sheet.outcome
                arrives = row.sheet.outcome == ARRIVED
            arrives = arrives if row.sheet.arrives is None else row.sheet.arrives
        if arrives:
            return Ending(outcome, True, delay, None, 1)
        outcome = NO_JUMP if outcome == ARRIVED else outcome
        return Ending(outcome, False, delay, stray, stray.share if stray else 0)

    def _stray(self, row: Row) -> Stray | None:
        how = next((key for key in MOVES if key in row.sums), None)
        if not how:
            return None
        secret, leg = row.sheet.lost, self.leg
        whole = convert(leg.distance, leg.unit, self.model.sheet.unit)
        amount = row.sums[how].amount(self.rolls, self.spec(SCATTER, secret=secret), self.names)
        if how == "short":
            return Stray(Offset(whole * min(1, amount / 100)), min(1, amount / 100))
        along, bearing = whole if how == "scatter" else 0, self.spec(BEARING, secret=secret)
        if not self._on_hexes():
            return Stray(strayed(along, amount, self.rolls.amount(bearing, CLOCK)))
        line = round(self.rolls.aside(bearing, HEX_ROWS))
        hexes = line, round(convert(amount, self.model.sheet.unit, "pc"))
        return Stray(strayed(along, amount, 2 * line), 1, hexes, from_goal=how == "scatter")

    def _on_hexes(self) -> bool:
        ctx = self.ctx
        in_a_hex = is_local(self.leg) and ctx.in_campaign and is_charted(ctx.ship.place)
        charted = in_a_hex or not self.leg.bare
        return bool(self.model.sheet.rounds_up) and charted and ctx.chart().geometry == "hex"


@lru_cache(maxsize=256)
def _under_rule(spec: RollSpec, rule: str, secret: bool) -> RollSpec:
    return spec._replace(rule=rule, secret=secret)


def outcomes_of(model: Compiled) -> Iterator[str]:
    """Yield the drive's outcomes: first those that its rows name, then those they imply."""
    rows = model.rows
    yield ARRIVED
    yield from (row.sheet.outcome for row in rows if row.sheet.outcome)
    if any(row.sheet.strays and not row.sheet.outcome for row in rows):
        yield OFF_COURSE
    if any(row.sheet.destroy and not row.sheet.outcome for row in rows):
        yield DESTROYED
    if any(row.sheet.arrives is False for row in rows):
        yield NO_JUMP


def roll_specs_of(model: Compiled) -> Iterator[RollSpec]:
    checks = (*model.checks, *model.called.values())
    yield from (named.spec for named in checks)
    yield from (time_spec(named) for named in checks if named.retry)
    yield from [row.save.spec for row in model.rows if row.save][:1]
    yield from map(let_spec, dict.fromkeys(name for row in model.rows for name in row.let))
    yield from (table.spec for table in model.every_table if table.roll.formula.terms)
    yield from (PREPARATION, DURATION, DELAY, SCATTER, BEARING, LASTS)
    yield from [LANDING] * any(row.sheet.lands == "random" for row in model.rows)
    yield from [SKIM] * bool(model.sheet.refuelling)


def let_spec(name: str) -> RollSpec:
    return RollSpec(slug(name), sentence(name.replace("_", " ")))


def time_spec(named: NamedCheck) -> RollSpec:
    return RollSpec(f"{named.spec.label}.time", f"{named.spec.about}: the time that a try takes")


def misjump_row(model: Compiled) -> Row | None:
    """Find the row that `misjump` forces: under `outcomes`, or else under `tables` or a check."""
    rows = [row for table in model.every_table for row in table.rows.results]
    rows += [check.fails for check in (*model.checks, *model.called.values()) if check.fails]
    rows += [row.then for row in model.rows if row.then]
    return next((row for row in rows if row.sheet.outcome == "misjump"), None)
