"""The illnesses of people and the damage to ships, and how long they last."""

import math
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from gmtravel.common.wording import counted, number

How = Literal["less", "times", "at-most", "becomes"]

_INSTANT = 1e-9  # hours; sums of floats this close are the same moment


def in_words(key: str) -> str:
    """`mild-depression` as it reads in a sentence. A phrase of the referee's own is left alone."""
    return key.replace("-", " ") if key.islower() and " " not in key else key


class Change(NamedTuple):
    scores: tuple[str, ...]
    how: How
    amount: float

    def applied(self, score: float) -> float:
        match self.how:
            case "less":
                return score - self.amount
            case "times":
                return score * self.amount
            case "at-most":
                return min(score, self.amount)
        return self.amount

    def __str__(self) -> str:
        amount = "2/3" if math.isclose(self.amount, 2 / 3) else number(self.amount)
        verb = {"less": "-", "times": "× ", "at-most": "at most ", "becomes": "becomes "}[self.how]
        return f"{', '.join(self.scores)} {verb}{amount}"


class Condition(NamedTuple):
    """Times are on the ship's own clock, which stands still while no time passes aboard."""

    name: str
    start: float  # later than now, for the next stage of an illness
    end: float | None = None  # None: until it is treated or repaired
    changes: tuple[Change, ...] = ()
    note: str = ""
    delay: float = 0  # hours from the start until the changes apply and any death roll is due
    peril: str = ""  # a roll that is still owed: `a 10% death roll`
    stage_of: str = ""  # the condition that this one follows, and is cured with
    parting: str = ""  # for the referee, if it runs its course
    bars: bool = False  # a ship in this condition cannot jump
    disables: bool = False  # a person in this condition cannot work, once it bites
    stacks: bool = False  # a second bout adds to the first, instead of replacing it
    secret: bool = False
    points: int = 0  # of damage, which adds up
    taken_from: str = ""  # the score that they come off

    @property
    def bites(self) -> float:
        return self.start + self.delay

    @property
    def title(self) -> str:
        return in_words(self.name)

    @property
    def is_set_score(self) -> bool:
        """Say whether this records a score that the referee gave with `set`, such as a wound."""
        return self.name.startswith("reduced ") and bool(self.changes)

    @property
    def label(self) -> str:
        return self.title + (" (secret)" if self.secret else "")

    @property
    def effect(self) -> str:
        damage = counted(self.points, "point") if self.points else ""
        return "; ".join(filter(None, (*map(str, self.changes), damage, self.note)))

    def effect_at(self, now: float) -> str:
        return "no effect yet" if self.delay and now + _INSTANT < self.bites else self.effect

    def begun(self, now: float) -> bool:
        return self.start <= now + _INSTANT

    def biting(self, now: float) -> bool:
        return self.bites <= now + _INSTANT and not self.over(now)

    def over(self, now: float) -> bool:
        return self.end is not None and self.end <= now + _INSTANT


def lasting(conditions: Iterable[Condition], now: float) -> tuple[Condition, ...]:
    return tuple(each for each in conditions if not each.over(now))


def known_conditions(conditions: Iterable[Condition], players: bool) -> tuple[Condition, ...]:
    return tuple(each for each in conditions if not (players and each.secret))


def present_scores(
    scores: Mapping[str, int], conditions: Iterable[Condition], now: float
) -> Mapping[str, int]:
    """Scores under the conditions in force. They round down, and stay at least 1."""
    changes = [change for each in conditions if each.biting(now) for change in each.changes]
    if not changes:
        return scores
    present = dict(scores)
    for change in changes:
        for score in change.scores:
            if score in present:
                present[score] = max(1, math.floor(change.applied(present[score]) + _INSTANT))
    return present
