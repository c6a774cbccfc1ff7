"""From a drive's sheet to its model, with every mistake reported together, by file and line."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from itertools import chain

from gmtravel.campaign.calendars import calendar_named
from gmtravel.campaign.ship import Settings
from gmtravel.common import limits
from gmtravel.common.errors import BadInput, Mistakes, located
from gmtravel.common.names import slug
from gmtravel.common.records import field_name, read
from gmtravel.common.wording import sentence
from gmtravel.common.yaml_files import Document
from gmtravel.dice.dice import Dice
from gmtravel.dice.formula import formula
from gmtravel.dice.rolls import RollSpec
from gmtravel.dice.tables import RowMistake, Table, check_results, plain_dice
from gmtravel.systems.custom import options
from gmtravel.systems.custom.model import (
    CHECK_PARTS,
    MOVES,
    Compiled,
    LocatedFormula,
    NamedCheck,
    RollTable,
    Row,
)
from gmtravel.systems.custom.sheet import CheckSheet, DriveSheet, RowSheet, TableSheet
from gmtravel.travel.context import ARRIVED, Way

Path = tuple[str | int, ...]
_ANY_TOTAL = (-math.inf, math.inf)


def compile_drive(document: Document) -> Compiled:
    return _Compiler(document).compiled()


class _Compiler:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.sheet = read(DriveSheet, document)
        self.mistakes = Mistakes()
        self.every_sum: list[LocatedFormula] = []
        self.option_names = [field_name(name) for name in self.sheet.options]

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        with self.mistakes.gathered():
            try:
                yield
            except BadInput:
                with located(self.document.where(*path)):
                    raise

    def sum(
        self, text: str, path: Path, names: Collection[str], *, dice: bool = False
    ) -> LocatedFormula:
        with self.at(*path):
            parsed = formula(text).knowing(names)
            if parsed.terms and not dice:
                raise BadInput(f"'{text}' has dice in it, and none can be rolled here.")
            self.every_sum.append(LocatedFormula(parsed, self.document.where(*path)))
            return self.every_sum[-1]
        return LocatedFormula(formula("0"), "")  # so that the rest can be checked too

    def compiled(self) -> Compiled:
        sheet, fixed = self.sheet, self.option_names
        with self.at("calendar"):
            calendar_named(sheet.calendar)
        settings, usual = self.options()
        sums = {
            key: self.sum(getattr(sheet, key) or "0", (key,), fixed)
            for key in ("range", "unless", "recharge")
        }
        names = [*fixed, "distance", "on_lane"]
        let = self.lets(names)
        bars = tuple(
            (self.sum(bar.when, ("bars", n, "when"), names), bar.because)
            for n, bar in enumerate(sheet.bars)
        )
        sums |= {key: self.sum(getattr(sheet, key), (key,), names) for key in ("fuel", "cost")}
        sums["prepare"] = self.sum(sheet.prepare, ("prepare",), names, dice=True)
        checks = tuple(self.checks(names))
        sums["travel"] = self.sum(sheet.travel, ("travel",), names, dice=True)
        sums["aboard"] = self.sum(sheet.aboard, ("aboard",), [*names, "travel"])
        outcomes = self.outcomes(checks, names)
        tables = {
            name: self.table(name, each, ("tables", name), names)
            for name, each in sheet.tables.items()
        }
        self.refuse_loops()
        ways = tuple(self.ways(settings))
        crew = {field_name(name): each.crew for name, each in sheet.options.items() if each.crew}
        for skill in sheet.skills:
            with self.at("skills", skill):
                check_results([skill], [*chain(*crew.values())], "skill in an option's `crew`")
        self.mistakes.raise_any()
        return Compiled(
            sheet,
            settings,
            crew,
            usual,
            let,
            sums,
            bars,
            checks,
            outcomes,
            tables={name: table for name, table in tables.items() if table},
            ways=ways,
            every_sum=tuple(self.every_sum),
        )

    def options(self) -> tuple[type[Settings], dict[str, float]]:
        fields, usual = {}, {}
        for written, option in self.sheet.options.items():
            with self.at("options", written):
                name = options.option_name(written)
                is_range = name == field_name(self.sheet.range)
                unit = option.unit or (self.sheet.unit if is_range else None)
                rounds = bool(self.sheet.rounds_up)
                kind, default, usual[name] = options.option_field(option, unit, rounds)
                fields[name] = (kind, default)
        return options.settings_of(fields), usual

    def lets(self, names: list[str]) -> dict[str, LocatedFormula]:
        """Each may use those before it, so `names` grows as they are read."""
        let = {}
        for written, text in self.sheet.let.items():
            with self.at("let", written):
                if (name := options.usable_name(written)) in (*names, "travel"):
                    raise BadInput(f"the name '{written}' is taken. Choose another.")
                let[name] = self.sum(text, ("let", written), names)
                names.append(name)
        return let

    def checks(self, names: list[str]) -> Iterator[NamedCheck]:
        """Each check may use the results of those before it, so `names` grows as they are read."""
        last = next(reversed(self.sheet.checks), None)
        for written, check in self.sheet.checks.items():
            with self.at("checks", written):
                yield self.named(written, check, names, steers=written == last or bool(check.fails))
            names += [f"{field_name(written)}.{part}" for part in CHECK_PARTS]

    def named(
        self, written: str, check: CheckSheet, names: list[str], *, steers: bool
    ) -> NamedCheck:
        path = ("checks", written)
        name = options.usable_name(written)
        dice = Dice(1, 1)
        with self.at(*path, "dice"):
            dice = plain_dice(check.dice)
            dice.chances()
        if check.retry is not None and check.fails:
            raise BadInput("a check that is retried until it succeeds never `fails`.")
        about, roller = sentence(written), sentence(check.by)
        spec = RollSpec(slug(written), about, roller=roller, navigation=steers, dice=dice)
        target = self.sum(check.target, (*path, "target"), names)
        add = {why: self.sum(text, (*path, "add", why), names) for why, text in check.add.items()}
        retry = fails = None
        if check.retry is not None:
            retry = self.sum(check.retry, (*path, "retry"), names, dice=True)
        if check.fails:
            own = [*names, *(f"{name}.{part}" for part in CHECK_PARTS)]
            fails = self.row(check.fails, (*path, "fails"), own)
        uses = tuple(
            used for each in (*add.values(), target) for used in sorted(each.formula.names)
        )
        return NamedCheck(name, spec, dice, target, add, check.under, retry, fails, uses, known={})

    def outcomes(self, checks: tuple[NamedCheck, ...], names: list[str]) -> RollTable | None:
        table = self.sheet.outcomes
        if table and not (table.roll or table.dice) and checks:
            table = table.with_values({"roll": f"{checks[-1].name}.margin"})
        if not table and checks and not checks[-1].fails and not checks[-1].retry:
            with self.at("checks"):
                raise BadInput(
                    "nothing comes of the last check. Give it `fails`, or add `outcomes`."
                )
        return self.table("outcome", table, ("outcomes",), names) if table else None

    def table(self, name: str, sheet: TableSheet, path: Path, names: list[str]) -> RollTable | None:
        rows = {
            span: self.row(row, (*path, "rows", span), names) for span, row in sheet.rows.items()
        }
        before = len(self.mistakes.reasons)
        with self.at(*path):
            if bool(sheet.roll) == bool(sheet.dice):
                raise BadInput("a table needs one `roll`, such as 2D6.")
            key = "roll" if sheet.roll else "dice"
            roll = self.sum(sheet.roll or sheet.dice, (*path, key), names, dice=True)
        if len(self.mistakes.reasons) > before:
            return None
        with self.at(*path):
            open_ended = bool(roll.formula.names)
            totals = _ANY_TOTAL if open_ended else [*map(math.floor, roll.formula.chances())]
            reach = (min(totals), max(totals))
        if len(self.mistakes.reasons) == before:
            try:
                table = Table(roll.formula.dice or Dice(1, 1), rows, reach)
                return RollTable(
                    RollSpec(name, sentence(name), dice=roll.formula.dice), roll, table
                )
            except RowMistake as error:
                with self.at(*path, "rows", error.row):
                    raise
        return None

    def row(self, sheet: RowSheet, path: Path, names: list[str]) -> Row:
        given = {
            key: getattr(sheet, key) for key in ("delay", "lasts", *MOVES) if getattr(sheet, key)
        }
        with self.at(*path):
            if len(moves := [key for key in MOVES if key in given]) > 1:
                raise BadInput(f"a row can have `{moves[0]}` or `{moves[1]}`, but not both.")
            if (moves or sheet.lost) and (sheet.arrives or sheet.outcome == ARRIVED):
                raise BadInput("a ship that goes astray cannot also arrive.")
        for key in ("damage", "strand", "afflict"):
            with self.at(*path, key):
                if slug(getattr(sheet, key)) in ("yes", "no", "true", "false"):
                    raise BadInput(f"`{key}` takes the name of a condition, such as fouled sails.")
        with self.at(*path, "roll"):
            check_results(filter(None, [sheet.roll]), self.sheet.tables, "table")
        changes = {}
        for written, text in sheet.change.items():
            with self.at(*path, "change", written):
                check_results([field_name(written)], self.option_names, "option")
            changes[field_name(written)] = self.sum(text, (*path, "change", written), names)
        sums = {key: self.sum(text, (*path, key), names, dice=True) for key, text in given.items()}
        return Row(sheet, sums, changes)

    def refuse_loops(self) -> None:
        roll_specs = {
            name: {row.roll for row in table.rows.values()} - {""}
            for name, table in self.sheet.tables.items()
        }
        with self.at("tables"):
            limits.within(len(roll_specs), limits.NESTING, "tables in a drive")
        try:
            TopologicalSorter(roll_specs).prepare()
        except CycleError as error:
            loop = error.args[1][::-1]
            with self.at("tables", loop[0]):
                raise BadInput(
                    f"these tables could call each other for ever: {', '.join(loop)}."
                ) from None

    def ways(self, settings: type[Settings]) -> Iterator[Way]:
        for name in self.sheet.ways:
            with self.mistakes.gathered():
                written = next(key for key in self.document.data if slug(key) == "ways")
                yield Way(name, options.way_changes(settings, self.document.part(written, name)))
