"""Dice at the table: typed in, asked for, kept from before, or rolled. Every one is recorded."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar

from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import match_person, slug, suggestion
from gmtravel.common.options import spoken
from gmtravel.dice.checks import GRADES, Check, Grade, Modifier, Verdict, wanted
from gmtravel.dice.dice import Throw, Throwable
from gmtravel.dice.formula import Formula, Names
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.dice.tables import Table

Given = int | Grade
_SPELLINGS = {"yes": "1", "no": "0", "00": "100", "pass": "success", "fail": "failure"}


class TypedRolls:
    """The values of --roll. They are checked at the first roll, when the crew is settled."""

    def __init__(
        self,
        given: Mapping[str, Sequence[Given]],
        roll_specs: Sequence[RollSpec],
        people: Sequence[str],
    ) -> None:
        self.given = given
        self.roll_specs = roll_specs
        self.people = people

    @cached_property
    def queues(self) -> dict[str, deque[Given]]:
        queues: dict[str, deque[Given]] = {}
        for label, values in self.given.items():
            with located(f"--roll {label}={','.join(map(str, values))}"):
                spec = find_spec(label, self.roll_specs, self.people)
                for value in values:
                    if spec.dice and isinstance(value, int):
                        possible(value, spec.dice)
                queues.setdefault(spec.label, deque()).extend(values)
        return queues

    def unused(self, players: bool) -> list[str]:
        """List the typed rolls that were not needed. Players are not told about secret rolls."""
        secret = {spec.label.partition(":")[0] for spec in self.roll_specs if spec.secret}
        return [
            f"{label}={','.join(map(str, values))}"
            for label, values in self.queues.items()
            if values and not (players and label.partition(":")[0] in secret)
        ]


def find_spec(label: str, roll_specs: Sequence[RollSpec], people: Sequence[str]) -> RollSpec:
    """Find the roll that a label means, matching any name in it to someone aboard."""
    head, colon, name = label.strip().partition(":")
    by_label = {slug(spec.label): spec for spec in roll_specs}
    if spec := by_label.get(slug(head) + colon):
        return spec.of(match_person(name.strip(), people)) if colon else spec
    labels = [spec.label + ("NAME" if spec.label.endswith(":") else "") for spec in roll_specs]
    raise BadInput(f"no roll here has the label '{label}'.{suggestion(head + colon, labels)}")


def rolls_given(typed: object) -> dict[str, tuple[Given, ...]]:
    """Read typed rolls from words such as `risk=42,7`, or a mapping such as `{"risk": [42, 7]}`."""
    if isinstance(typed, Mapping):
        typed = [f"{label}={spoken(values)}" for label, values in typed.items()]
    given: dict[str, tuple[Given, ...]] = {}
    for word in map(str, typed if isinstance(typed, list | tuple) else [typed]):
        label, equals, values = word.rpartition("=")
        if not equals:
            raise BadInput(f"'{word}' should be a label and a value, such as risk=42.")
        given[label] = (*given.get(label, ()), *map(parse_given, values.split(",")))
    return given


def parse_given(text: str) -> Given:
    """Read a total or a check's outcome. `00` is 100, as on percentile dice, and `yes` is 1."""
    word = slug(text.removesuffix("%"))
    word = _SPELLINGS.get(word, word)
    for grade in GRADES:
        if word == grade:
            return grade
    if not re.fullmatch(r"[-+]?\d{1,9}", word):
        raise BadInput(f"'{text}' is neither a total nor an outcome.{suggestion(text, GRADES)}")
    return int(word)


def possible(value: int, dice: Throwable) -> int:
    if refusal := dice.refusal(value):
        raise BadInput(f"{value} cannot come up: {refusal}.")
    return value


T = TypeVar("T")
Source = Literal["rolled", "typed", "asked"]
# An asker takes the roll, its instructions and a reader of answers. None lets the program roll.
Asker = Callable[[RollSpec, str, Callable[[str], Given]], Given | None]


class Roll(NamedTuple):
    """One roll, with all that it takes to explain it later."""

    label: str
    dice: str
    value: Given
    source: Source
    faces: Sequence[int] = ()
    about: str = ""
    rule: str = ""
    secret: bool = False
    formula: str = ""  # on the last dice of one that adds to them
    total: float | None = None
    target: int | None = None
    under: bool = False
    bonus: int = 0
    modifiers: Sequence[Modifier] = ()
    result: str = ""  # a check's outcome, or a table's row
    margin: int | None = None
    botched: bool = False
    note: str = ""
    beat: bool = False


# A hold of passengers makes tens of thousands of rolls, so a record is built from a ready tuple.
_roll: Callable[[tuple[Any, ...]], Roll] = partial(tuple.__new__, Roll)
_THROWN = Roll._fields.index("formula")
_UNJUDGED = tuple(Roll._field_defaults[name] for name in Roll._fields[_THROWN:])
_name = lru_cache(maxsize=256)(str)
_Shown = tuple[Given, Source, Sequence[int], bool]  # the last is whether it was botched


def known_rolls(rolls: Iterable[Roll], players: bool) -> list[Roll]:
    return [roll for roll in rolls if not (players and roll.secret)]


class LiveRolls(Rolls):
    def __init__(
        self,
        seed: int,
        typed: TypedRolls | None = None,
        ask: Asker | None = None,
        kept: Sequence[Roll] = (),
        again: Collection[int] = (),
    ) -> None:
        """`kept` is the dice of an earlier try, which come up again wherever they still fit.

        Those at the indexes `again` are made anew, and so is any other label that is typed.
        """
        self.seed = seed
        self.memory = {}
        self.record: list[Roll] = []
        self.typed = typed or TypedRolls({}, (), ())
        self._ask = ask
        self._kept: dict[tuple[str, str], deque[tuple[Roll, bool]]] = {}
        for index, roll in enumerate(kept):
            queue = self._kept.setdefault((roll.label, roll.dice), deque())
            queue.append((roll, index in again))
        self._anew = {kept[index].label for index in again}
        self._streams: dict[str, Random] = {}
        self._hushed = False
        self.occasion = ""  # what a prompt says the roll is for, such as the current leg

    def expect(self, people: Iterable[str]) -> None:
        self.typed.people = list(people)

    def annotate(self, note: str) -> None:
        self.record[-1:] = [roll._replace(note=note) for roll in self.record[-1:]]

    def disclose(self, count: int) -> None:
        self.record[-count:] = [roll._replace(secret=False) for roll in self.record[-count:]]

    @contextmanager
    def hushed(self, hush: bool) -> Iterator[None]:
        """Keep rolls secret for a while, because their modifiers are."""
        self._hushed = hush
        yield
        self._hushed = False

    def check(self, spec: RollSpec, check: Check) -> Verdict:
        value, source, faces, botched = self._show(spec, check.dice, check)
        if isinstance(value, int):
            result = check.result(Throw(value, faces, botched))
        else:
            result = check.typed(value)
        label, about, rule, _, secret, _, _ = spec
        secret = secret or self._hushed
        thrown = (label, _name(check.dice), value, source, faces, about, rule, secret)
        judged = (check.target, check.under, check.bonus, check.working, *result, botched)
        self.record.append(_roll((*thrown, "", None, *judged, "", check.beat)))
        return Verdict(result, value if isinstance(value, int) else None)

    def _throw(self, spec: RollSpec, dice: Throwable) -> int:
        value, source, faces, _ = self._show(spec, dice, None)
        assert isinstance(value, int)
        label, about, rule, _, secret, _, _ = spec
        thrown = (label, _name(dice), value, source, faces, about, rule, secret or self._hushed)
        self.record.append(_roll(thrown + _UNJUDGED))
        return value

    def table(self, spec: RollSpec, table: Table[T], modifier: int = 0) -> T:
        row = table.row(self._throw(spec, table.dice) + modifier)
        result = table.results[row]
        said = f"row {table.spans[row].text}" + (f": {result}" if isinstance(result, str) else "")
        self.record[-1] = self.record[-1]._replace(result=said, bonus=modifier)
        return result

    def _work_out(self, spec: RollSpec, formula: Formula, names: Names) -> float:
        record, before = self.record, len(self.record)
        total = formula.value(names, partial(self._throw, spec))
        if len(record) > before and not formula.dice:
            last = record[-1]
            record[-1] = _roll((*last[:_THROWN], formula.text, total, *_UNJUDGED[2:]))
        return total

    def _show(self, spec: RollSpec, dice: Throwable, check: Check | None) -> _Shown:
        typed = self.typed.queues.get(spec.label)
        kept = self._kept and self._kept.get((spec.label, str(dice)))
        old, is_anew = kept.popleft() if kept else (None, False)
        if old and not is_anew and (not typed or spec.label in self._anew):
            return old.value, old.source, old.faces, old.botched
        if typed:
            with located(f"--roll {spec.label}"):
                given = _fitting(typed.popleft(), dice, check)
            if is_anew and old and old.botched and old.value == given:  # so it is the same botch
                return given, "typed", old.faces, True
            return given, "typed", (), False
        if self._ask and spec.roller:
            # A secret modifier would show in the target, so then the prompt gives only the dice.
            needs = _instructions(dice, None if self._hushed else check)
            needs += f" ({self.occasion})" if self.occasion else ""
            answer = self._ask(spec, needs, lambda text: _fitting(parse_given(text), dice, check))
            if answer is not None:
                return answer, "asked", (), False
        value, faces, botched = dice.throw(self._stream(spec.label))
        return value, "rolled", faces, botched

    def reseed(self, spec: RollSpec, seed: str) -> None:
        """Make the next rolls of one kind depend only on this seed, and not on earlier rolls."""
        self._streams[spec.label.partition(":")[0]] = Random(f"{seed} {spec.label}")

    def _stream(self, label: str) -> Random:
        """Each kind of roll has its own stream, so a secret roll never shifts a public one."""
        kind = label.partition(":")[0]
        if kind not in self._streams:
            self._streams[kind] = Random(f"{self.seed} {kind}")
        return self._streams[kind]


def _instructions(dice: Throwable, check: Check | None) -> str:
    """Tell a player what to roll, what to type and what they need."""
    verb = getattr(dice, "verb", "Roll")
    roll = f"{verb} {dice} and type the {'dice' if verb == 'Roll' else 'number'} alone"
    if not check:
        return roll
    target = wanted(check.true_target(), check.under, check.beat)
    if not check.bonus:
        return f"{roll}. You need {target}"
    change = "add" if check.bonus > 0 else "subtract"
    return f"{roll}. I will {change} {abs(check.bonus)}; you need {target}"


def _fitting(given: Given, dice: Throwable, check: Check | None) -> Given:
    if isinstance(given, int):
        return possible(given, dice)
    if not check:
        raise BadInput(f"this roll is not a check, so give the total of {dice}, not '{given}'.")
    return given
