"""Rolls typed in ahead, as `--roll LABEL=VALUE[,VALUE...]`."""

import re
from collections import deque
from collections.abc import Sequence
from functools import cached_property

from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import match_person, slug, suggestion
from gmtravel.dice.checks import GRADES, Grade
from gmtravel.dice.dice import Throwable
from gmtravel.dice.rolls import Call

Given = int | Grade
_SPELLINGS = {"yes": "1", "no": "0", "00": "100", "pass": "success", "fail": "failure"}


class TypedRolls:
    """They are read at the first roll, since until then a command may change who is aboard."""

    def __init__(self, words: Sequence[str], calls: Sequence[Call], people: Sequence[str]) -> None:
        self.words = words
        self.calls = calls
        self.people = people

    @cached_property
    def queues(self) -> dict[str, deque[Given]]:
        queues: dict[str, deque[Given]] = {}
        for word in self.words:
            with located(f"--roll {word}"):
                label, equals, values = word.rpartition("=")
                if not equals:
                    raise BadInput("give a label and a value, such as risk=42.")
                call = find_call(label, self.calls, self.people)
                given = [parse_given(value, call.dice) for value in values.split(",")]
                queues.setdefault(call.label, deque()).extend(given)
        return queues

    def unused(self, players: bool) -> list[str]:
        """Those whose roll never came up. Whether a secret one did is itself a secret."""
        secret = {call.label.partition(":")[0] for call in self.calls if players and call.secret}
        left = (
            (label, values)
            for label, values in self.queues.items()
            if values and label.partition(":")[0] not in secret
        )
        return [f"{label}={','.join(map(str, values))}" for label, values in left]


def find_call(label: str, calls: Sequence[Call], people: Sequence[str]) -> Call:
    """The roll that a label means, with any name in it matched to someone aboard."""
    head, colon, name = label.strip().partition(":")
    by_label = {slug(call.label): call for call in calls}
    if call := by_label.get(slug(head) + colon):
        return call.of(match_person(name.strip(), people)) if colon else call
    labels = [call.label + ("NAME" if call.label.endswith(":") else "") for call in calls]
    raise BadInput(f"no roll here has the label '{label}'.{suggestion(head + colon, labels)}")


def parse_given(text: str, dice: Throwable | None) -> Given:
    """A total, or the outcome of a check. `00` is 100, as on percentile dice, and `yes` is 1."""
    word = slug(text.removesuffix("%"))
    word = _SPELLINGS.get(word, word)
    for grade in GRADES:
        if word == grade:
            return grade
    if not re.fullmatch(r"[-+]?\d{1,9}", word):
        raise BadInput(f"'{text}' is neither a total nor an outcome.{suggestion(text, GRADES)}")
    value = int(word)
    return possible(value, dice) if dice else value


def possible(value: int, dice: Throwable) -> int:
    if refusal := dice.refusal(value):
        raise BadInput(f"{value} cannot come up: {refusal}.")
    return value
