"""Compile a drive's sheet into a model, and report all its mistakes by file and line."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from graphlib import CycleError, TopologicalSorter
from itertools import chain, product
from typing import Any

from pydantic import create_model

from gmtravel.campaign.calendars import calendar_named
from gmtravel.campaign.ship import Settings
from gmtravel.common import limits
from gmtravel.common.errors import BadInput, Mistakes
from gmtravel.common.names import slug
from gmtravel.common.records import field_name
from gmtravel.common.wording import sentence
from gmtravel.common.yaml_files import Document
from gmtravel.dice.dice import Dice
from gmtravel.dice.formula import Formula, Names, formula
from gmtravel.dice.rolls import RollSpec
from gmtravel.dice.tables import RowMistake, Table, check_results, plain_dice
from gmtravel.routing import traits
from gmtravel.routing.query import SOURCES
from gmtravel.systems.custom import options
from gmtravel.systems.custom import sheet as sheets
from gmtravel.systems.custom.model import Model, NamedCheck, RollTable
from gmtravel.systems.custom.sheet import CHECK_PARTS, FROM, TO, LocatedFormula, Path, Row
from gmtravel.travel.context import ARRIVED, Way

_ANY_TOTAL = (-math.inf, math.inf)
_MOVES = ("scatter", "thrown", "short")
_OF_A_LEG = ("outcome", "delay", *_MOVES, "lands", "lost", "again")
_ENDINGS = ("outcome", "arrives", *_MOVES, "lands", "lost", "destroy", "roll", "check")
_RISKY = ("/", "÷", "^", "**", "sqrt", "(")  # a formula with none of these always has an answer
_MARGINS = range(-24, 25)


def compile_drive(key: str, document: Document, *, tried_out: bool) -> Model:
    compiler = _Compiler(key, document)
    compiler.drive()
    if tried_out:
        compiler.try_out()
    compiler.mistakes.raise_any()
    return compiler.model


class _Compiler:
    """Checks each part of one drive and adds it to the model. It goes on after a mistake."""

    def __init__(self, key: str, document: Document) -> None:
        self.document = document
        self.mistakes = Mistakes()
        self.sheet = sheets.read_sheet(document, self.mistakes)
        self.model = Model(key, self.sheet)
        for path, each in self.model.formulas.items():
            each.where = document.where(*path)
        self.names: list[str] = []  # for a leg's formulas. Each `let` and check adds its own
        self.correct: list[LocatedFormula] = []  # the formulas that have been checked

    def refuse(self, path: Path, *reasons: str) -> None:
        self.mistakes.reasons += (f"{self.document.where(*path)}: {each}" for each in reasons)

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.refuse(path, *error.reasons)

    def formulas(
        self, names: Collection[str], *formulas: LocatedFormula | None, dice: bool = False
    ) -> None:
        """Check that these formulas use only these names, and no dice unless those are allowed."""
        tags = tuple(end + traits.TAG for end in (FROM, TO) if end + "zone.red" in names)
        for each in filter(None, formulas):
            try:
                parsed = each.formula
                parsed.knowing([*names, *(name for name in parsed.names if name.startswith(tags))])
                if parsed.terms and not dice:
                    raise BadInput(
                        f"'{each.text}' has dice, which are not allowed here. Use a fixed number."
                    )
                self.correct.append(each)
            except BadInput as error:
                self.mistakes.reasons.append(f"{each.where}: {error}")
                each.formula = formula("1")  # so that formulas which use it can be tried out

    def drive(self) -> None:
        sheet, model = self.sheet, self.model
        with self.at("calendar"):
            calendar_named(sheet.calendar)
        self.settings()
        fixed = self.fixed_names()
        at_goal = [*fixed, *(TO + name for name in traits.NAMES)]
        at_origin = (FROM + name for name in traits.NAMES)
        self.names = [*at_goal, *at_origin, sheets.UNREFINED, "distance", "on_lane"]
        self.lets()
        self.formulas(fixed, sheet.range, sheet.unless)
        self.formulas(at_goal, sheet.recharge)
        self.formulas(self.names, sheet.fuel, sheet.cost)
        self.formulas(self.names, sheet.prepare, dice=True)
        self.formulas(fixed, model.space.acceleration)
        self.formulas(self.names, model.space.run_out, model.space.run_in)
        if sheet.refuelling:
            self.formulas(fixed, sheet.refuelling.refines, sheet.refuelling.hull)
            self.formulas([*fixed, "amount"], sheet.refuelling.skim, dice=True)
        self.formulas(self.names, *(bar.when for bar in sheet.bars))
        model.checks = list(self.checks(called=False))
        self.formulas(self.names, sheet.travel, dice=True)
        self.formulas([*self.names, "travel"], sheet.aboard)
        model.called = {named.spec.label: named for named in self.checks(called=True)}
        model.outcomes = self.outcomes()
        for name, written in sheet.tables.items():
            if table := self.table(name, written, ("tables", name)):
                model.tables[name] = table
        for name, date in sheet.dates.items():
            self.date(date, ("dates", name))
        for source, price in sheet.prices.fuel.items():
            self.one_of(source, ("prices", "fuel", source), SOURCES["any"], "source of fuel")
            self.formulas(fixed, price)
        self.refuse_loops()
        crew_skills = [*chain(*model.crew_skills.values())]
        for skill in sheet.skills:
            self.one_of(skill, ("skills", skill), crew_skills, "skill in an option's `crew`")
        if (fares := sheet.prices.fares) and fares.usual:
            self.one_of(fares.usual, ("prices", "fares", "usual"), fares.classes, "class")
        self.ways()

    def one_of(self, name: str, path: Path, known: Collection[str], what: str) -> None:
        with self.at(*path):
            check_results([name], known, what)

    def fixed_names(self) -> list[str]:
        """List the names that do not depend on the leg."""
        model, names = self.model, [*self.model.usual]
        for name, words in model.choices.items():
            names += (f"{name}.{field_name(word)}" for word in words)
        for name in model.dates:
            names += (f"{name}.days", f"{name}.missed")
        for name in model.crew_skills:
            names += (f"{name}.{field_name(score)}" for score in self.sheet.scores)
        return names

    def settings(self) -> None:
        sheet, model = self.sheet, self.model
        fields: dict[str, Any] = {}
        for written, option in sheet.options.items():
            with self.at("options", written):
                name = options.option_name(written)
                is_range = sheet.range and name == field_name(sheet.range.text)
                unit = option.unit or (sheet.unit if is_range else None)
                rounds = bool(sheet.rounds_up)
                kind, default, model.usual[name] = options.option_field(option, unit, rounds)
                fields[name] = (kind, default)
        for written in sheet.dates:
            with self.at("dates", written):
                if (name := options.option_name(written)) in fields:
                    raise options.taken(written)
                fields[name] = options.date_field(model.dates[name].about)
        if sheet.normal_space:
            with self.at("options", "in_system"):
                if "in_system" in fields:
                    raise options.taken("in-system")
                fields["in_system"] = options.IN_SYSTEM
        model.settings = create_model("WrittenSettings", __base__=Settings, **fields)

    def date(self, date: sheets.DateSheet, path: Path) -> None:
        missed = (*path, "missed")
        rows = self.sheet.rows_from(date.missed)
        of_a_leg = [key for row in rows for key in _OF_A_LEG if getattr(row, key)]
        if date.missed and not date.every:
            self.refuse(missed, "`missed` needs a number of days, such as `every: 28`.")
        elif of_a_leg:
            self.refuse(
                missed,
                f"a missed date is not part of a jump, so its rows cannot have `{of_a_leg[0]}`. "
                f"Remove `{of_a_leg[0]}`.",
            )
        self.row(date.missed, missed)
        if date.service:
            self.formulas([*self.model.usual, "price"], date.service.cost)

    def lets(self) -> None:
        for written, each in self.sheet.let.items():
            with self.at("let", written):
                if (name := options.usable_name(written)) in (*self.names, "travel"):
                    raise options.taken(written)
                self.formulas(self.names, each)
                self.model.let[name] = each
                self.names.append(name)

    def checks(self, *, called: bool) -> Iterator[NamedCheck]:
        """Compile the checks that rows call for, or else those that every jump makes."""
        sheet = self.sheet
        chosen = [name for name in sheet.checks if (slug(name) in sheet.called) == called]
        for written in chosen:
            check, path = sheet.checks[written], ("checks", written)
            if check.passes and not called:
                self.refuse(
                    (*path, "passes"),
                    "`passes` works only on a check that a table's row asks for. Remove it, "
                    f"or add `check: {slug(written)}` to a row.",
                )
            named = None
            with self.at(*path):
                named = self.check(written, is_last=not called and written == chosen[-1])
            self.names += (f"{field_name(written)}.{part}" for part in CHECK_PARTS)
            if named:
                self.row(check.fails, (*path, "fails"))
                self.row(check.passes, (*path, "passes"))
                yield named

    def check(self, written: str, *, is_last: bool) -> NamedCheck:
        check, path = self.sheet.checks[written], ("checks", written)
        name, label = options.usable_name(written), slug(written)
        dice = self.dice(check, path)
        if check.retry and check.fails:
            raise BadInput(
                "a check with `retry` is rolled until it succeeds, so it never `fails`. "
                "Remove `retry` or `fails`."
            )
        self.formulas(self.names, check.target, *check.add.values())
        self.formulas(self.names, check.retry, dice=True)
        steers = is_last or bool(check.fails and label not in self.sheet.called)
        about, roller = sentence(written), sentence(check.by)
        spec = RollSpec(label, about, roller=roller, navigation=steers, dice=dice)
        return NamedCheck(name, spec, check, takes_mod=is_last)

    def dice(self, check: sheets.SaveSheet, path: Path) -> Dice | None:
        with self.at(*path, "dice"):
            dice = plain_dice(check.dice)
            dice.chances()  # refuses dice that are too many for the odds
            return dice
        return None

    def outcomes(self) -> RollTable | None:
        table, checks = self.sheet.outcomes, self.model.checks
        if table and not (table.roll or table.dice) and checks:
            table = table.with_values({"roll": LocatedFormula(f"{checks[-1].name}.margin")})
        if not table and checks and not (checks[-1].sheet.fails or checks[-1].sheet.retry):
            self.refuse(
                ("checks",),
                "the drive does not say what happens if its last check fails. "
                "Add `fails: misjump` to that check, or add an `outcomes` table.",
            )
        return self.table("outcome", table, ("outcomes",)) if table else None

    def table(self, name: str, table: sheets.TableSheet, path: Path) -> RollTable | None:
        for span, row in table.rows.items():
            self.row(row, (*path, "rows", span))
        roll = table.roll or table.dice
        if not roll or (table.roll and table.dice):
            self.refuse(path, "a table needs exactly one line for its dice, such as `roll: 2D6`.")
            return None
        self.formulas(self.names, roll, dice=True)
        if roll in self.correct:
            dice, open_ended = roll.formula.dice, bool(roll.formula.names)
            try:
                totals = _ANY_TOTAL if open_ended else [*map(math.floor, roll.formula.chances())]
                rows = Table(dice or Dice(1, 1), table.rows, reach=(min(totals), max(totals)))
                return RollTable(RollSpec(name, sentence(name), dice=dice), roll, rows)
            except RowMistake as error:
                self.refuse((*path, "rows", error.row), *error.reasons)
            except BadInput as error:
                self.refuse(path, *error.reasons)
        return None

    def row(self, row: Row | None, path: Path) -> None:
        if not row:
            return
        with self.at(*path):
            _refuse_contradictions(row)
        for key in ("damage", "strand", "afflict"):
            if slug(getattr(row, key)) in ("yes", "no", "true", "false"):
                reason = f"`{key}` takes the name of a condition, such as fouled sails."
                self.refuse((*path, key), reason)
        if row.roll:
            self.one_of(row.roll, (*path, "roll"), self.sheet.tables, "table")
        if row.check:
            self.one_of(row.check, (*path, "check"), [*map(slug, self.sheet.checks)], "check")
        for name, each in row.let.items():
            lets = [*map(field_name, self.sheet.let)]
            self.one_of(name, (*path, "let", name), lets, "name in the drive's `let`")
            self.formulas(self.names, each, dice=True)
        for name, each in row.change.items():
            self.one_of(name, (*path, "change", name), self.model.usual, "option")
            if name in self.model.choices:
                self.refuse(
                    (*path, "change", name),
                    "a row cannot change an option that has `choices`. "
                    "Remove this change, or make the option a number.",
                )
            self.formulas(self.names, each)
        amounts = (row.delay, row.lasts, row.within, row.scatter, row.thrown, row.short)
        self.formulas(self.names, *amounts, dice=True)
        if row.save:
            save = (*path, "save")
            if not row.afflict:
                self.refuse(save, "`save` needs a condition to avoid, such as `afflict: nausea`.")
            scores = (sheets.PERSON + field_name(score) for score in self.sheet.scores)
            self.dice(row.save, save)
            self.formulas([*self.names, *scores], row.save.target, *row.save.add.values())
        self.repeats(row, path)
        self.model.rows.append(row)

    def repeats(self, row: Row, path: Path) -> None:
        """Check a row that rolls again, and the row that follows its last repeat."""
        for key in _ENDINGS:
            if row.again and key in row.model_fields_set:
                self.refuse(
                    (*path, key),
                    f"a row with `again` cannot have `{key}`, because the next roll decides "
                    f"what happens. Remove `{key}`, or move it into the row's `then`.",
                )
        then = (*path, "then")
        if row.again and not row.then:
            self.refuse(
                then,
                "the row does not say what happens after its last repeat. "
                "Add `then: misjump` or `then: arrived`.",
            )
        elif row.then and not row.again:
            self.refuse(then, "`then` needs a number of repeats, such as `again: 3`.")
        elif row.then and row.then.again:
            self.refuse(then, "`then` follows the last repeat, so it cannot have `again`.")
        self.row(row.then, then)

    def refuse_loops(self) -> None:
        calls = {
            name: {row.calls for row in rows if row.calls}
            for name, rows in self.sheet.callable.items()
        }
        with self.at("tables"):
            limits.within(len(calls), limits.NESTING, "tables in a drive")
        try:
            TopologicalSorter(calls).prepare()
        except CycleError as error:
            loop = error.args[1][::-1]
            reason = f"these tables or checks could lead to each other for ever: {', '.join(loop)}."
            reason += " Remove the `roll` or `check` that leads back to the first."
            self.refuse(("checks" if loop[0] in self.sheet.called else "tables", loop[0]), reason)

    def ways(self) -> None:
        for name in self.sheet.ways:
            # A way with the wrong structure has been reported already.
            with self.mistakes.gathered(), suppress(KeyError, AttributeError):
                key = next((key for key in self.document.data if slug(key) == "ways"), "")
                changes = options.way_changes(self.model.settings, self.document.part(key, name))
                self.model.ways.append(Way(name, changes))

    def try_out(self) -> None:
        """Test each formula with the default options, so that none fails in mid-jump."""
        for each in self.correct:
            if any(sign in each.text.lower() for sign in _RISKY):
                with self.mistakes.gathered():
                    for names in _trials(self.model, each):
                        each.worked(partial(Formula.chances, names=names))


def _refuse_contradictions(row: Row) -> None:
    if len(moves := [key for key in _MOVES if getattr(row, key)]) > 1:
        raise BadInput(f"a row can have `{moves[0]}` or `{moves[1]}`, but not both.")
    if (row.strays or row.lost or row.destroy) and (row.arrives or row.outcome == ARRIVED):
        raise BadInput(
            "this row says that the ship arrives, but also that it is off course, lost "
            "or destroyed. Remove one of the two."
        )
    if row.roll and row.check:
        raise BadInput("a row can have `roll` or `check`, but not both.")
    if row.lands == "random" and not row.within:
        raise BadInput("`lands: random` needs a maximum distance, such as `within: 6`.")
    if row.within and not row.lands:
        raise BadInput("`within` needs `lands`. Add `lands: nearest` or `lands: random`.")


def _trials(model: Model, tried: LocatedFormula) -> Iterator[Names]:
    """Yield the values to test a formula with: two distances, and every likely margin."""
    of_checks = any(name.endswith(CHECK_PARTS) and "." in name for name in tried.formula.names)
    defaults = model.settings.model_fields
    chosen = (f"{n}.{field_name(defaults[n].default)}" for n in model.choices if n in defaults)
    stock = {**model.usual, **dict.fromkeys(("on_lane", "travel", "amount", *chosen), 1)}
    for distance, margin in product((1, 2), _MARGINS if of_checks else (0,)):
        names = defaultdict(float, stock, distance=distance)
        for name, each in model.let.items():
            names[name] = _or_one(each, names)
        for named in model.every_check:
            total = _or_one(named.sheet.target, names) + (-margin if named.sheet.under else margin)
            parts = zip(CHECK_PARTS, (margin, total, margin >= 0), strict=True)
            names.update({f"{named.name}.{part}": value for part, value in parts})
        yield names


def _or_one(each: LocatedFormula, names: Names) -> float:
    """Return the formula's value, or 1 if it fails. Its own test reports that failure."""
    with suppress(BadInput):
        return each.value(names)
    return 1
