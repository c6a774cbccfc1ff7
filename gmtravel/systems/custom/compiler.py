"""Compile a drive's sheet into a model, and report all its mistakes by file and line."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from typing import Any

from pydantic import create_model

from gmtravel.campaign.calendars import calendar_named
from gmtravel.campaign.ship import Settings
from gmtravel.common import limits
from gmtravel.common.errors import BadInput, Mistakes, located
from gmtravel.common.names import slug
from gmtravel.common.records import WrittenRecord, field_name
from gmtravel.common.wording import sentence
from gmtravel.common.yaml_files import Document
from gmtravel.dice.dice import Dice
from gmtravel.dice.formula import formula
from gmtravel.dice.rolls import RollSpec
from gmtravel.dice.tables import RowMistake, Table, check_results, plain_dice
from gmtravel.routing import traits
from gmtravel.routing.query import SOURCES
from gmtravel.systems.custom import model, options
from gmtravel.systems.custom import sheet as sheets
from gmtravel.systems.custom.model import MOVES, LocatedFormula, NamedCheck, RollTable, Row
from gmtravel.systems.custom.navigation import FROM, TO, UNREFINED
from gmtravel.systems.custom.sheet import CheckSheet, DateSheet, RowSheet, TableSheet
from gmtravel.travel.context import ARRIVED, Berthing, Fares, Prices, Way

Path = tuple[str | int, ...]
_ANY_TOTAL = (-math.inf, math.inf)
_NO_THRUST = sheets.NormalSpaceSheet.model_construct(acceleration="0")
_OF_A_LEG = ("outcome", "delay", *MOVES, "lands", "lost", "again")
_ENDINGS = ("outcome", "arrives", *MOVES, "lands", "lost", "destroy", "roll", "check")


def compile_drive(document: Document, *, tried_out: bool = False) -> model.Compiled:
    compiler = _Compiler(document)
    compiled = compiler.compiled()
    if tried_out:
        from gmtravel.systems.custom.dry_run import try_out

        try_out(compiled, compiler.mistakes)
    compiler.mistakes.raise_any()
    return compiled


class _Compiler:
    """Compiles one drive. A wrong part gets a placeholder, so the rest can still be checked."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.mistakes = Mistakes()
        self.sheet = sheet = sheets.read_sheet(document, self.mistakes)
        self.every_sum: dict[Path, LocatedFormula] = {}
        self.rows: list[Row] = []
        self.option_names = [field_name(name) for name in sheet.options]
        self.choices = {
            field_name(n): each.choices for n, each in sheet.options.items() if each.choices
        }
        self.called = {row.check for row in sheet.rows} & {*map(slug, sheet.checks)}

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
            parsed = formula(text)
            ends = [end for end in (FROM, TO) if end + "zone.red" in names]
            tags = (n for n in parsed.names if any(n.startswith(end + traits.TAG) for end in ends))
            parsed.knowing([*names, *tags])
            if parsed.terms and not dice:
                raise BadInput(
                    f"'{text}' has dice, which are not allowed here. Use a fixed number."
                )
            self.every_sum[path] = LocatedFormula(parsed, self.document.where(*path))
            return self.every_sum[path]
        return LocatedFormula(formula("1"), "")

    def compiled(self) -> model.Compiled:
        sheet = self.sheet
        with self.at("calendar"):
            calendar_named(sheet.calendar)
        settings, usual = self.options()
        crew = {field_name(name): each.crew for name, each in sheet.options.items() if each.crew}
        fixed = [*self.option_names]  # the names that do not depend on the leg
        for name, words in self.choices.items():
            fixed += (f"{name}.{field_name(word)}" for word in words)
        fixed += (f"{field_name(name)}.{part}" for name in sheet.dates for part in model.DATE_PARTS)
        fixed += (f"{name}.{field_name(score)}" for name in crew for score in sheet.scores)
        at_goal = [*fixed, *(TO + name for name in traits.NAMES)]
        at_origin = (FROM + name for name in traits.NAMES)
        names = [*at_goal, *at_origin, UNREFINED, "distance", "on_lane"]
        let = self.lets(names)
        space = sheet.normal_space or _NO_THRUST
        refuelling = sheet.refuelling or sheets.RefuellingSheet()
        sums = {
            **self.sums(sheet, (), fixed, "range", "unless"),
            **self.sums(sheet, (), at_goal, "recharge"),
            **self.sums(sheet, (), names, "fuel", "cost"),
            **self.sums(sheet, (), names, "prepare", dice=True),
            **self.sums(space, ("normal_space",), fixed, "acceleration"),
            **self.sums(space, ("normal_space",), names, *model.RUNS),
            **self.sums(refuelling, ("refuelling",), fixed, "refines", "hull"),
            **self.sums(refuelling, ("refuelling",), [*fixed, "amount"], "skim", dice=True),
        }
        bars = tuple(
            (self.sum(bar.when, ("bars", n, "when"), names), bar.because)
            for n, bar in enumerate(sheet.bars)
        )
        checks = tuple(self.checks(names, called=False))
        sums |= self.sums(sheet, (), names, "travel", dice=True)
        sums |= self.sums(sheet, (), [*names, "travel"], "aboard")
        called = {named.spec.label: named for named in self.checks(names, called=True)}
        outcomes = self.outcomes(checks, names)
        tables = {
            name: self.table(name, each, ("tables", name), names)
            for name, each in sheet.tables.items()
        }
        dates = {field_name(n): self.dated(n, each, names) for n, each in sheet.dates.items()}
        fuel_prices = self.fuel_prices(fixed)
        self.refuse_loops()
        for skill in sheet.skills:
            with self.at("skills", skill):
                check_results([skill], [*chain(*crew.values())], "skill in an option's `crew`")
        return model.Compiled(
            sheet,
            settings,
            crew,
            usual,
            let,
            self.choices,
            dates,
            sums,
            self.prices(),
            fuel_prices,
            bars,
            checks,
            called,
            outcomes,
            tables={name: table for name, table in tables.items() if table},
            ways=tuple(self.ways(settings)),
            every_sum=tuple(self.every_sum.values()),
            rows=tuple(self.rows),
            leg_names=self.names_on_a_leg(but="dates"),
            jump_names=self.names_on_a_leg(but="normal_space"),
            scores_used={option: self.scores_used(option) for option in crew},
        )

    def prices(self) -> Prices:
        prices, written = Prices(self.sheet.currency), self.sheet.prices
        if written and (fares := written.fares):
            usual = fares.usual or next(iter(fares.classes))
            with self.at("prices", "fares", "usual"):
                check_results([usual], fares.classes, "class")
            prices = prices._replace(fares=Fares(fares.classes, usual, fares.per))
        if written and written.berthing:
            prices = prices._replace(berthing=Berthing(**dict(written.berthing)))
        return prices

    def fuel_prices(self, names: list[str]) -> dict[str, LocatedFormula]:
        prices = {}
        for source, text in self.sheet.prices.fuel.items() if self.sheet.prices else ():
            with self.at("prices", "fuel", source):
                check_results([source], SOURCES["any"], "source of fuel")
            prices[source] = self.sum(text, ("prices", "fuel", source), names)
        return prices

    def scores_used(self, option: str) -> list[tuple[str, str]]:
        used = {name for each in self.every_sum.values() for name in each.formula.names}
        names = ((f"{option}.{field_name(score)}", score) for score in self.sheet.scores)
        return [(name, score) for name, score in names if name in used]

    def names_on_a_leg(self, but: str) -> frozenset[str]:
        """Return the names that a leg's formulas use, ignoring `dates` and the section `but`."""
        sheet = self.sheet
        first = [
            check.fails for name, check in sheet.checks.items() if slug(name) not in self.called
        ]
        first += sheet.outcomes.rows.values() if sheet.outcomes else ()
        reached = {row.roll or row.check for each in first for row in self.rows_from(each)}
        unreached = self.callable.keys() - reached
        return frozenset(
            name
            for (key, *rest), each in self.every_sum.items()
            if key not in ("dates", but)
            and not (key in ("tables", "checks") and slug(str(rest[0])) in unreached)
            for name in each.formula.names
        )

    def sums(
        self,
        part: WrittenRecord,
        path: Path,
        names: Collection[str],
        *keys: str,
        dice: bool = False,
    ) -> dict[str, LocatedFormula]:
        return {k: self.sum(getattr(part, k) or "0", (*path, k), names, dice=dice) for k in keys}

    def options(self) -> tuple[type[Settings], dict[str, float]]:
        fields: dict[str, Any] = {}
        usual = dict.fromkeys(self.option_names, 1.0)
        for written, option in self.sheet.options.items():
            with self.at("options", written):
                name = options.option_name(written)
                is_range = name == field_name(self.sheet.range)
                unit = option.unit or (self.sheet.unit if is_range else None)
                rounds = bool(self.sheet.rounds_up)
                kind, default, usual[name] = options.option_field(option, unit, rounds)
                fields[name] = (kind, default)
        for written, date in self.sheet.dates.items():
            with self.at("dates", written):
                if (name := options.option_name(written)) in fields:
                    raise options.taken(written)
                fields[name] = options.date_field(date.about or sentence(written))
        if self.sheet.normal_space:
            with self.at("options", "in_system"):
                if fields.setdefault("in_system", options.IN_SYSTEM) != options.IN_SYSTEM:
                    raise options.taken("in-system")
        return create_model("WrittenSettings", __base__=Settings, **fields), usual

    def dated(self, written: str, sheet: DateSheet, names: list[str]) -> model.Dated:
        path = ("dates", written, "missed")
        with self.at(*path):
            if sheet.missed and not sheet.every:
                raise BadInput("`missed` needs a number of days, such as `every: 28`.")
            for row in self.rows_from(sheet.missed):
                for key in filter(partial(getattr, row), _OF_A_LEG):
                    raise BadInput(
                        f"a missed date is not part of a jump, so its rows cannot have `{key}`. "
                        f"Remove `{key}`."
                    )
        missed = self.row(sheet.missed, path, names) if sheet.missed else None
        service = sheet.service
        cost = self.sum(
            service.cost if service else "0",
            ("dates", written, "service", "cost"),
            [*self.option_names, "price"],
        )
        return model.Dated(sheet.about or sentence(written), sheet.every, missed, service, cost)

    def lets(self, names: list[str]) -> dict[str, LocatedFormula]:
        """Compile the `let` formulas, and add each name to `names` for later ones to use."""
        let = {}
        for written, text in self.sheet.let.items():
            with self.at("let", written):
                if (name := options.usable_name(written)) in (*names, "travel"):
                    raise options.taken(written)
                let[name] = self.sum(text, ("let", written), names)
                names.append(name)
        return let

    def checks(self, names: list[str], *, called: bool) -> Iterator[NamedCheck]:
        """Compile the checks, and add each one's results to `names` for later ones to use."""
        checks = {n: c for n, c in self.sheet.checks.items() if (slug(n) in self.called) == called}
        last = next(reversed(checks), None)
        for written, check in checks.items():
            with self.at("checks", written, "passes"):
                if check.passes and not called:
                    raise BadInput(
                        "`passes` works only on a check that a table's row asks for. Remove it, "
                        f"or add `check: {slug(written)}` to a row."
                    )
            with self.at("checks", written):
                steers = not called and (written == last or bool(check.fails))
                yield self.named(written, check, ("checks", written), names, steers=steers)
            names += [f"{field_name(written)}.{part}" for part in model.CHECK_PARTS]

    def named(
        self, written: str, check: CheckSheet, path: Path, names: list[str], *, steers: bool
    ) -> NamedCheck:
        name = options.usable_name(written)
        dice = Dice(1, 1)
        with self.at(*path, "dice"):
            dice = plain_dice(check.dice)
            dice.chances()
        if check.retry is not None and check.fails:
            raise BadInput(
                "a check with `retry` is rolled until it succeeds, so it never `fails`. "
                "Remove `retry` or `fails`."
            )
        about, roller = sentence(written), sentence(check.by)
        spec = RollSpec(slug(written), about, roller=roller, navigation=steers, dice=dice)
        target = self.sum(check.target, (*path, "target"), names)
        add = {why: self.sum(text, (*path, "add", why), names) for why, text in check.add.items()}
        retry = None
        if check.retry is not None:
            retry = self.sum(check.retry, (*path, "retry"), names, dice=True)
        own = [*names, *(f"{name}.{part}" for part in model.CHECK_PARTS)]
        fails = self.row(check.fails, (*path, "fails"), own) if check.fails else None
        passes = self.row(check.passes, (*path, "passes"), own) if check.passes else None
        sums = (*add.values(), target)
        uses = tuple(used for each in sums for used in sorted(each.formula.names))
        return NamedCheck(
            name, spec, dice, target, add, check.under, retry, fails, passes, uses, {}
        )

    def outcomes(self, checks: tuple[NamedCheck, ...], names: list[str]) -> RollTable | None:
        table = self.sheet.outcomes
        if table and not (table.roll or table.dice) and checks:
            table = table.with_values({"roll": f"{checks[-1].name}.margin"})
        if not table and checks and not checks[-1].fails and not checks[-1].retry:
            with self.at("checks"):
                raise BadInput(
                    "the drive does not say what happens if its last check fails. "
                    "Add `fails: misjump` to that check, or add an `outcomes` table."
                )
        return self.table("outcome", table, ("outcomes",), names) if table else None

    def table(self, name: str, sheet: TableSheet, path: Path, names: list[str]) -> RollTable | None:
        rows = {
            span: self.row(row, (*path, "rows", span), names) for span, row in sheet.rows.items()
        }
        before = len(self.mistakes.reasons)
        with self.at(*path):
            if bool(sheet.roll) == bool(sheet.dice):
                raise BadInput("a table needs exactly one line for its dice, such as `roll: 2D6`.")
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
                spec = RollSpec(name, sentence(name), dice=roll.formula.dice)
                return RollTable(spec, roll, table)
            except RowMistake as error:
                with self.at(*path, "rows", error.row):
                    raise
        return None

    def row(self, sheet: RowSheet, path: Path, names: list[str]) -> Row:
        keys = ("delay", "lasts", "within", *MOVES)
        given = {key: text for key in keys if (text := getattr(sheet, key))}
        with self.at(*path):
            if len(moves := [key for key in MOVES if key in given]) > 1:
                raise BadInput(f"a row can have `{moves[0]}` or `{moves[1]}`, but not both.")
            astray = sheet.strays or sheet.lost or sheet.destroy
            if astray and (sheet.arrives or sheet.outcome == ARRIVED):
                raise BadInput(
                    "this row says that the ship arrives, but also that it is off course, lost "
                    "or destroyed. Remove one of the two."
                )
            if sheet.roll and sheet.check:
                raise BadInput("a row can have `roll` or `check`, but not both.")
            if sheet.lands == "random" and not sheet.within:
                raise BadInput("`lands: random` needs a maximum distance, such as `within: 6`.")
            if sheet.within and not sheet.lands:
                raise BadInput("`within` needs `lands`. Add `lands: nearest` or `lands: random`.")
        for key in ("damage", "strand", "afflict"):
            with self.at(*path, key):
                if slug(getattr(sheet, key)) in ("yes", "no", "true", "false"):
                    raise BadInput(f"`{key}` takes the name of a condition, such as fouled sails.")
        with self.at(*path, "roll"):
            check_results(filter(None, [sheet.roll]), self.sheet.tables, "table")
        with self.at(*path, "check"):
            check_results(filter(None, [sheet.check]), [*map(slug, self.sheet.checks)], "check")
        changes, let = {}, {}
        for written, text in sheet.let.items():
            with self.at(*path, "let", written):
                lets = [*map(field_name, self.sheet.let)]
                check_results([field_name(written)], lets, "name in the drive's `let`")
            let[field_name(written)] = self.sum(text, (*path, "let", written), names, dice=True)
        for written, text in sheet.change.items():
            with self.at(*path, "change", written):
                check_results([field_name(written)], self.option_names, "option")
                if field_name(written) in self.choices:
                    raise BadInput(
                        "a row cannot change an option that has `choices`. "
                        "Remove this change, or make the option a number."
                    )
            changes[field_name(written)] = self.sum(text, (*path, "change", written), names)
        sums = {key: self.sum(text, (*path, key), names, dice=True) for key, text in given.items()}
        save, then = self.save(sheet, path, names), self.then(sheet, path, names)
        self.rows.append(Row(sheet, sums, changes, let, save, then))
        return self.rows[-1]

    def save(self, sheet: RowSheet, path: Path, names: list[str]) -> NamedCheck | None:
        if not sheet.save:
            return None
        with self.at(*path, "save"):
            if not sheet.afflict:
                raise BadInput("`save` needs a condition to avoid, such as `afflict: nausea`.")
        scores = (model.PERSON + field_name(score) for score in self.sheet.scores)
        check = CheckSheet.model_construct(**dict(sheet.save))
        named = self.named("save", check, (*path, "save"), [*names, *scores], steers=False)
        about = f"Save against {sheet.afflict}"
        return named._replace(spec=RollSpec("save:", about, roller="player"))

    def then(self, sheet: RowSheet, path: Path, names: list[str]) -> Row | None:
        """Check a row that rolls again, and compile the row that follows its last repeat."""
        for key in _ENDINGS if sheet.again else ():
            with self.at(*path, key):
                if key in sheet.model_fields_set:
                    raise BadInput(
                        f"a row with `again` cannot have `{key}`, because the next roll decides "
                        f"what happens. Remove `{key}`, or move it into the row's `then`."
                    )
        with self.at(*path, "then"):
            if sheet.again and not sheet.then:
                raise BadInput(
                    "the row does not say what happens after its last repeat. "
                    "Add `then: misjump` or `then: arrived`."
                )
            if sheet.then and not sheet.again:
                raise BadInput("`then` needs a number of repeats, such as `again: 3`.")
            if sheet.then and sheet.then.again:
                raise BadInput("`then` follows the last repeat, so it cannot have `again`.")
        return self.row(sheet.then, (*path, "then"), names) if sheet.then else None

    @cached_property
    def callable(self) -> dict[str, list[RowSheet]]:
        """Map each table or check that a row can ask for to its own rows."""
        rows = {name: [*table.rows.values()] for name, table in self.sheet.tables.items()}
        for name, check in self.sheet.checks.items():
            if slug(name) in self.called:
                rows.setdefault(slug(name), []).extend(filter(None, (check.fails, check.passes)))
        return {
            name: [each for row in own for each in row.with_later_rows()]
            for name, own in rows.items()
        }

    def rows_from(self, first: RowSheet | None) -> list[RowSheet]:
        """Return a row and every row that it could lead to."""
        rows, unseen = [*first.with_later_rows()] if first else [], dict(self.callable)
        for row in rows:
            rows += unseen.pop(row.roll or row.check, [])
        return rows

    def refuse_loops(self) -> None:
        calls = {
            name: {row.roll or row.check for row in rows} - {""}
            for name, rows in self.callable.items()
        }
        with self.at("tables"):
            limits.within(len(calls), limits.NESTING, "tables in a drive")
        try:
            TopologicalSorter(calls).prepare()
        except CycleError as error:
            loop = error.args[1][::-1]
            reason = f"these tables or checks could lead to each other for ever: {', '.join(loop)}."
            reason += " Remove the `roll` or `check` that leads back to the first."
            with self.at("checks" if loop[0] in self.called else "tables", loop[0]):
                raise BadInput(reason) from None

    def ways(self, settings: type[Settings]) -> Iterator[Way]:
        for name in self.sheet.ways:
            # A way with the wrong structure has been reported already.
            with self.mistakes.gathered(), suppress(KeyError, AttributeError):
                written = next((key for key in self.document.data if slug(key) == "ways"), "")
                yield Way(name, options.way_changes(settings, self.document.part(written, name)))
