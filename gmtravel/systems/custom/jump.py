"""One jump by a written drive: its checks, its tables, and what their rows do to the ship."""

import math
import re
from collections.abc import Iterator
from copy import copy
from functools import cache, lru_cache, partial
from typing import NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Person
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.geometry import hex_centre, nearest_hex
from gmtravel.charts.places import Leg, Offset, Place
from gmtravel.common.names import slug
from gmtravel.common.quantities import convert
from gmtravel.common.records import field_name
from gmtravel.common.wording import number, sentence
from gmtravel.dice.checks import Verdict
from gmtravel.dice.dice import Dice
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.custom import events
from gmtravel.systems.custom.model import Known, Model, NamedCheck, RollTable, part_of
from gmtravel.systems.custom.sheet import PERSON, LocatedFormula, Row
from gmtravel.travel.context import ARRIVED, SKIM, Aftermath, Context, Outcome, Step
from gmtravel.travel.events import FellIll
from gmtravel.travel.legs import CLOCK, is_charted, strayed, thrown_to

OFF_COURSE, NO_JUMP, DESTROYED = "off-course", "no-jump", "destroyed"
PREPARATION = RollSpec("preparation", "Time to prepare")
DURATION = RollSpec("duration", "Time under way")
DELAY = RollSpec("delay", "Delay")
SCATTER = RollSpec("scatter", "How far off course")
BEARING = RollSpec("bearing", "Which way off course (on hexes, clockwise from 1 at the top)")
LANDING = RollSpec("landing", "Which system, counting from the nearest")
LASTS = RollSpec("lasts", "How long the condition lasts")
_HEX_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))  # clockwise from the top
_HEX_ROWS = Dice(1, len(_HEX_STEPS))
_MOST_LANDINGS = 1_000  # a die has no more sides


def is_local(leg: Leg) -> bool:
    return leg.bare and leg.unit == "au"


class Stray(NamedTuple):
    """Where a row sends the ship, in the drive's unit."""

    reached: Offset
    share: float = 1  # of the time under way that is flown
    hexes: tuple[int, int] | None = None  # on hexes: along which row, from 1, and how many
    from_goal: bool = False


class Jump:
    """`fly` makes the rolls that steer the ship, and `effects` then makes the rest."""

    def __init__(self, model: Model, ctx: Context[Settings], leg: Leg, rolls: Rolls) -> None:
        self.model, self.ctx, self.leg, self.rolls = model, ctx, leg, rolls
        self.names = Known(model, ctx, leg)
        self.rows: list[Row] = []  # those that have come up, in order
        self.delay = 0.0  # the hours that they add
        self.stray: Stray | None = None
        self._retry_hours = 0.0

    def _spec(self, spec: RollSpec, *, secret: bool = False) -> RollSpec:
        return _under_rule(spec, self.model.key, secret)

    def _amount(self, written: LocatedFormula, spec: RollSpec, *, secret: bool = False) -> float:
        spec = self._spec(spec, secret=secret)
        return max(0, written.worked(lambda formula: self.rolls.amount(spec, formula, self.names)))

    # Navigation.

    def fly(self) -> Step:
        sheet, space, names = self.model.sheet, self.model.space, self.names
        prepare = self._amount(sheet.prepare, PREPARATION)
        run_out = space.hours(space.run_out, names)
        self.follow(self._first_row())
        outcome, arrives, self.stray = self._ending()
        travel = aboard = 0.0
        if arrives or (self.stray and self.stray.share):
            travel = self._amount(sheet.travel, DURATION) * (self.stray.share if self.stray else 1)
            names["travel"] = travel
            aboard = min(travel, sheet.aboard.mean(names))
        run_in = space.hours(space.run_in, names) if arrives else 0
        waiting = prepare + run_out + self._retry_hours + self.delay + run_in
        lead = run_out + (0 if sheet.prepare.formula.terms else prepare)
        reached = None
        if self.stray:
            reached = Offset(
                *(convert(far, sheet.unit, self.leg.unit) for far in self.stray.reached)
            )
        return Step(
            _outcome(outcome),
            waiting + travel,
            sheet.fuel.mean(names) if arrives or self.stray else 0,
            reached=reached,
            there=arrives,
            aboard_hours=None if aboard == travel else waiting - lead + aboard,
            whole_hexes=bool(sheet.rounds_up),
            lost=not arrives and any(row.lost for row in self.rows),
            final=any(row.destroy for row in self.rows),
            changes=self.changes(),
            detail=self,
        )

    def _first_row(self) -> Row | None:
        """Make the checks in order, and give the row that comes of them."""
        failure = None
        for named in self.model.checks:
            verdict = self._made(named)
            if named.sheet.fails and not verdict:
                failure = named.sheet.fails
                break
        forced = self.model.misjump_row if self.ctx.must_misjump else None
        table = self.model.outcomes
        return forced or failure or (table and self._row_of(table))

    def follow(self, row: Row | None) -> None:
        """Add a row to `rows`, and each row that it leads to."""
        caller: Row | None = None  # the row that asked for the latest roll, unless it was the first
        repeats = 0
        while row:
            for name, each in row.let.items():
                roll = partial(self.rolls.roll, self._spec(_let_spec(name)), names=self.names)
                self.names[name] = each.worked(roll)
            self.rows.append(row)
            if not row.again:
                caller, repeats, row = row, 0, self._row_after(row)
                continue
            if row.delay:  # now, before the next roll replaces the margin
                self.delay += self._amount(row.delay, DELAY)
            repeats += 1
            if repeats > row.again:
                row = row.then
            else:
                row = self._row_after(caller) if caller else self._first_row()

    def _row_after(self, row: Row) -> Row | None:
        """Make the roll or the check that a row asks for, if any."""
        if named := self.model.called.get(row.check):
            return named.sheet.passes if self._made(named) else named.sheet.fails
        return self._row_of(self.model.tables[row.roll]) if row.roll else None

    def _made(self, named: NamedCheck) -> Verdict:
        sheet, rollers = named.sheet, self.names.rollers
        check = sheet.as_check(self.names, self.ctx.mod if named.takes_mod else 0)
        spec = self._spec(named.spec)
        if people := [rollers[name] for name in sheet.uses if name in rollers]:
            spec = spec.by(next(filter(None, people), ""))
        if sheet.retry:
            cost = self._spec(_time_spec(named.spec)), sheet.retry.formula
            verdict, _, spent = self.rolls.until(spec, check, cost, self.names)
            self._retry_hours += max(0, spent)
        else:
            verdict = self.rolls.check(spec, check)
        self.names.verdicts[named.name] = verdict, check
        return verdict

    def _row_of(self, table: RollTable) -> Row:
        formula, rows, spec = table.roll.formula, table.rows, self._spec(table.spec)
        if formula.dice:
            return self.rolls.table(spec, rows)
        named, _, part = formula.text.lower().partition(".")
        if formula.names == {formula.text.lower()} and part and named in self.names.verdicts:
            # The odds then branch on the row, and not on every total that the check could have.
            verdict, check = self.names.verdicts[named]
            index = verdict.ask(lambda result: rows.row(part_of(result, check, part)))
        else:
            index = rows.row(table.roll.worked(partial(self.rolls.roll, spec, names=self.names)))
        self.rolls.annotate(f"On the {spec.label} table, that is the row {rows.spans[index].text}.")
        return rows.results[index]

    def _ending(self) -> tuple[str, bool, Stray | None]:
        """Give the outcome, whether the ship arrives, and where it strays. A later row wins."""
        outcome: str = ARRIVED
        arrives, stray = True, None
        for row in self.rows:
            if row.delay and not row.again:
                self.delay += self._amount(row.delay, DELAY)
            if row.strays:
                outcome, arrives = OFF_COURSE, False
                stray = self._stray(row) or stray or Stray(Offset(0))
            if row.destroy:
                return row.outcome or DESTROYED, False, None
            if row.outcome:
                outcome, arrives = row.outcome, row.outcome == ARRIVED
            if row.arrives is not None:
                arrives = row.arrives
        if arrives:
            return outcome, True, None
        return NO_JUMP if outcome == ARRIVED else outcome, False, stray

    def _stray(self, row: Row) -> Stray | None:
        if not (move := row.scatter or row.thrown or row.short):
            return None
        unit = self.model.sheet.unit
        whole = convert(self.leg.distance, self.leg.unit, unit)
        amount = self._amount(move, SCATTER, secret=row.lost)
        if row.short:
            share = min(1, amount / 100)
            return Stray(Offset(whole * share), share)
        along, bearing = whole if row.scatter else 0, self._spec(BEARING, secret=row.lost)
        if not self._on_hexes():
            return Stray(strayed(along, amount, self.rolls.amount(bearing, CLOCK)))
        line = round(self.rolls.aside(bearing, _HEX_ROWS))
        hexes = line, round(convert(amount, unit, "pc"))
        return Stray(strayed(along, amount, 2 * line), hexes=hexes, from_goal=bool(row.scatter))

    def _on_hexes(self) -> bool:
        ctx = self.ctx
        in_a_hex = is_local(self.leg) and ctx.in_campaign and is_charted(ctx.ship.place)
        charted = in_a_hex or not self.leg.bare
        return bool(self.model.sheet.rounds_up) and charted and ctx.chart().geometry == "hex"

    def changes(self) -> dict[str, float]:
        """Return the options that the rows change, each kept within its `least` and `most`."""
        changed = {}
        for row in self.rows:
            for name, each in row.change.items():
                least, most = self.model.bounds[name]
                held = min(max(each.value(self.names), least), most)
                changed[name] = self.names[name] = type(self.model.usual[name])(held)
        return changed

    # The aftermath.

    def effects(self, ship: Ship[Settings], lands_at: float) -> Aftermath[Settings]:
        """Apply the rows to the ship and its crew."""
        every_event: list[Event] = []
        sick: list[FellIll] = []
        for row in self.rows:
            told: list[Event] = []
            end = lands_at + self._amount(row.lasts, LASTS) if row.lasts else None
            if row.say:
                told.append(events.Said(row=self._filled(row.say)))
            if row.damage:
                ship = ship.suffering(Condition(row.damage, ship.now, end))
                told.append(events.Damaged(condition=row.damage))
            if row.strand:
                note = "" if end else f"After the repair, type `set ship no {row.strand}`."
                ship = ship.suffering(Condition(row.strand, ship.now, end, note=note, bars=True))
                told.append(events.Stranded(condition=row.strand))
            if row.afflict:
                ill = (Condition(row.afflict, ship.now if end is None else lands_at, end),)
                people = (person for person in ship.living if not self._saves(person, row))
                sick += [FellIll(person=person.name, conditions=ill) for person in people]
            if row.destroy:
                dead = (person._replace(dead=True, conditions=()) for person in ship.crew)
                gone = Condition(DESTROYED, ship.now, note="lost with all hands", bars=True)
                ship, sick = ship.with_people(*dead).suffering(gone), []
                told.append(events.Destroyed())
            if row.secret:
                told.append(events.Said(row=self._filled(row.secret), audience="referee"))
            if row.scene:
                first, *rest = told or [events.Scene()]
                told = [first.with_fields({"scene": row.outcome or "mishap"}), *rest]
            every_event += told
        return Aftermath(ship, every_event, sick)

    def _saves(self, person: Person, row: Row) -> bool:
        if not row.save:
            return False
        names, scores = copy(self.names), self.ctx.ship.scores(person)
        for name, score in self.model.sheet.scores.items():
            names[PERSON + field_name(name)] = scores.get(name, score.default)
        spec = self._spec(_save_spec(row)).of(person.name)
        return bool(self.rolls.check(spec, row.save.as_check(names)))

    def _filled(self, text: str) -> str:
        """Replace each `let` name in braces with its value. Other braces are left alone."""

        def value(found: re.Match[str]) -> str:
            name = field_name(found[1])
            return number(self.names[name]) if name in self.model.let else found[0]

        return re.sub(r"\{([\w-]+)\}", value, text)

    def place_strayed_to(self, ctx: Context[Settings]) -> Place | None:
        """Find where an off-course ship ends. None if its offset is enough, or it has no chart."""
        stray, origin, place = self.stray, ctx.ship.place, None
        local = is_local(self.leg)
        if not stray or not is_charted(origin) or not (local or is_charted(ctx.ends_at)):
            return None
        chart = ctx.chart()
        if stray.hexes and (centre := chart.position(ctx.bound_for if stray.from_goal else origin)):
            (q, r), (line, count) = nearest_hex(centre), stray.hexes
            dq, dr = _HEX_STEPS[line - 1]
            place = chart.place_at(hex_centre(q + count * dq, r + count * dr))
        elif local:
            place = thrown_to(ctx, stray.reached, self.model.sheet.unit)
        for row in self.rows:
            if row.lands:
                place = self._landing(ctx, place or ctx.ends_at, row) or place
        return place

    def _landing(self, ctx: Context[Settings], centre: Place, row: Row) -> Place | None:
        """Choose the system where an off-course ship lands, other than the leg's two ends."""
        chart, ends, radius = ctx.chart(), (ctx.ship.place, ctx.bound_for), math.inf
        if row.within:
            far = self._amount(row.within, SCATTER, secret=row.lost)
            radius = convert(far, self.model.sheet.unit, chart.unit)
        near = chart.near(Place("", at=chart.position(centre)), radius)
        systems = [place for place, _ in near if not any(map(place.is_at, ends))][:_MOST_LANDINGS]
        if len(systems) > 1 and row.lands == "random":
            rolled = self.rolls.roll(self._spec(LANDING, secret=row.lost), Dice(1, len(systems)))
            return systems[rolled - 1]
        return next(iter(systems), None)


@lru_cache(maxsize=256)
def _under_rule(spec: RollSpec, rule: str, secret: bool) -> RollSpec:
    return spec._replace(rule=rule, secret=secret)


@cache
def _outcome(name: str) -> Outcome:
    return Outcome(name, disaster=name not in (NO_JUMP, OFF_COURSE))


def outcomes_of(model: Model) -> list[Outcome]:
    """List the drive's outcomes: first those that its rows name, then those they imply."""
    names = [ARRIVED, *(row.outcome for row in model.rows if row.outcome)]
    if any(row.strays and not row.outcome for row in model.rows):
        names.append(OFF_COURSE)
    if any(row.destroy and not row.outcome for row in model.rows):
        names.append(DESTROYED)
    if any(row.arrives is False for row in model.rows):
        names.append(NO_JUMP)
    return [*map(_outcome, dict.fromkeys(names))]


def roll_specs_of(model: Model) -> Iterator[RollSpec]:
    yield from (named.spec for named in model.every_check)
    yield from (_time_spec(named.spec) for named in model.every_check if named.sheet.retry)
    yield from [_save_spec(row) for row in model.rows if row.save][:1]
    yield from map(_let_spec, dict.fromkeys(name for row in model.rows for name in row.let))
    yield from (table.spec for table in model.every_table if table.roll.formula.terms)
    yield from (PREPARATION, DURATION, DELAY, SCATTER, BEARING, LASTS)
    if any(row.lands == "random" for row in model.rows):
        yield LANDING
    if model.sheet.refuelling:
        yield SKIM


def _let_spec(name: str) -> RollSpec:
    return RollSpec(slug(name), sentence(name.replace("_", " ")))


def _time_spec(check: RollSpec) -> RollSpec:
    return RollSpec(f"{check.label}.time", f"{check.about}: the hours that a try takes")


def _save_spec(row: Row) -> RollSpec:
    return RollSpec("save:", f"Save against {row.afflict}", roller="player")
