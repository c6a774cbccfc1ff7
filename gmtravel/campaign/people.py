"""The people aboard, and what a game needs to know about them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import count, islice
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import Field

from gmtravel.campaign.conditions import Condition, known_conditions, lasting
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold, match, nearest
from gmtravel.common.records import AnyCase, Commas, Name, WrittenRecord

T = TypeVar("T")
Precaution = Literal["none", "sedate", "freeze"]
Score = Annotated[int, Field(ge=0, le=1000)]
Level = Annotated[int, Field(ge=-10, le=1000)]
GUEST = "Passenger"


class Person(NamedTuple):
    name: str
    key: str  # what the journal calls them, which a change of name leaves alone
    race: str = ""
    scores: Mapping[str, int] = {}
    skills: Mapping[str, int] = {}
    role: str = ""
    rolls_as: str = ""
    precaution: Precaution = "none"
    conditions: tuple[Condition, ...] = ()
    dead: bool = False
    posts: tuple[str, ...] = ()  # the skills whose jobs are theirs, even if another is better
    group: str = ""  # the name of the sheet's line, if they are one of a number
    home: str = ""  # the key of the ship whose sheet they are on, if not this one
    guest: bool = False  # on no sheet, and aboard for one voyage

    @property
    def line(self) -> str:
        """Give the key of this person's line on the ship's sheet."""
        return self.key.rpartition(" ")[0] if self.group else self.key

    @property
    def line_name(self) -> str:
        """Give the name on that line: the group's, or else the person's own."""
        return self.group or self.name

    def times(self, count: int | None) -> list["Person"]:
        """Make a group of `count` copies of this person, or just this person with no count."""
        if not count:
            return [self]
        numbers = range(1, count + 1)
        rest = self._replace(group=self.name)[2:]
        return [Person(f"{self.name} {n}", f"{self.key} {n}", *rest) for n in numbers]

    def rescheduled(self, hours: float) -> "Person":
        """Give this person with the times of their conditions moved later by `hours`."""
        moved = (
            each._replace(
                start=each.start + hours, end=None if each.end is None else each.end + hours
            )
            for each in self.conditions
        )
        return self._replace(conditions=tuple(moved))

    def recovered(self, now: float) -> "Person":
        return self._replace(conditions=lasting(self.conditions, now))

    def known(self) -> "Person":
        return self._replace(conditions=known_conditions(self.conditions, players=True))

    def as_of(self, now: float) -> "Person":
        """Give this person without the later stages of any illness."""
        return self._replace(conditions=tuple(c for c in self.conditions if c.begun(now)))

    def can_work(self, now: float) -> bool:
        ill = self.conditions and any(c.disables and c.biting(now) for c in self.conditions)
        return not (self.dead or ill)


class Crew(tuple[Person, ...]):
    """The odds ask who is best at a skill thousands of times, so a crew works that out once."""

    @cached_property
    def living(self) -> Sequence[Person]:
        return [person for person in self if not person.dead]

    @cached_property
    def lines(self) -> Mapping[str, Sequence[Person]]:
        """Give the people by name, with each group's members under the group's name."""
        lines: dict[str, list[Person]] = {}
        for person in self:
            lines.setdefault(person.line_name, []).append(person)
        return lines

    @cached_property
    def by_skill(self) -> Mapping[str, Sequence[Person]]:
        """Give the people who have each skill: first the holder of its post, then the best."""
        able: dict[str, list[Person]] = {}
        for person in self:
            for skill in person.skills:
                able.setdefault(skill, []).append(person)
        for skill, people in able.items():
            people.sort(key=lambda person: (skill not in person.posts, -person.skills[skill]))
        return able


class PersonSheet(WrittenRecord):
    name: Name
    count: Annotated[int, Field(ge=1, le=limits.PEOPLE)] | None = None  # of a group
    race: str = ""
    role: str = ""
    scores: dict[str, Score] = Field(default_factory=dict)
    skills: dict[str, Level] = Field(default_factory=dict)
    rolls_as: str = ""  # for a race with no column of its own in the game's tables
    precaution: Annotated[Precaution, AnyCase] = "none"
    posts: Annotated[tuple[str, ...], Commas] = ()
    notes: str = ""
    formerly: str = ""
    removed: bool = False

    @property
    def key(self) -> str:
        return self.formerly or self.name


def without_tech_level(text: str) -> str:
    """GURPS writes a tech level after a skill, as in Navigation/TL11."""
    return re.sub(r"(?i) ?/ ?TL ?\d*\^?", "", text) if "/" in text else text


def _spelling(word: str) -> str:
    return fold(without_tech_level(word)).replace("(", "").replace(")", "")


@dataclass(eq=False, repr=False)
class CrewSpec:
    """A game's scores and skills, each with its other spellings; and its races, if they matter."""

    scores: Mapping[str, tuple[str, ...]]
    skills: Mapping[str, tuple[str, ...]]
    _: KW_ONLY
    required: tuple[str, ...] = ()
    average: int = 0
    races: tuple[str, ...] = ()

    @cached_property
    def _spellings(self) -> dict[str, str]:
        traits = {**self.scores, **self.skills}
        return {_spelling(w): name for name, others in traits.items() for w in (name, *others)}

    @cached_property
    def _specialities(self) -> set[str]:
        return {_spelling(word) for words in self.skills.values() for word in words if "(" in word}

    def trait(self, word: str) -> str | None:
        """The score or skill that a word means."""
        return self._spellings.get(_spelling(word))

    def refuse_typo(self, word: str) -> None:
        """Refuse a word that looks like a misspelling of one of this game's scores or skills."""
        if len(word) > 4 and (close := nearest(word, self._spellings, likeness=0.84)):
            raise BadInput(f"'{word}' is no score or skill here. Did you mean {close}?")

    def traits(self, written: Mapping[str, int]) -> dict[str, int]:
        for word in written:
            if not self.trait(word):
                self.refuse_typo(word)
        return self.merged(written.items())

    def merged(self, written: Iterable[tuple[str, T]]) -> dict[str, T]:
        """Keep one value for each trait. A speciality, such as Engineer (J-drive), wins."""
        plain: dict[str, T] = {}
        special: dict[str, T] = {}
        seen: set[str] = set()
        for word, value in written:
            name = self.trait(word) or word
            values = special if _spelling(word) in self._specialities else plain
            if values.setdefault(name, value) != value:
                if values is plain or _spelling(word) in seen:
                    raise BadInput(f"{name} is given twice, with different values.")
                special[name] = max(special[name], value, key=lambda level: int(str(level)))
            seen.add(_spelling(word))
        return plain | special

    def person(self, sheet: PersonSheet) -> Person:
        traits = self.traits({**sheet.scores, **sheet.skills})
        skills = {name: traits.pop(name) for name in {*self.skills, *sheet.skills} & {*traits}}
        for score in self.required:
            if not traits.get(score):
                name = f"{self.scores[score][0]} ({score})"
                raise BadInput(f"{sheet.name} needs a score of at least 1 for {name}.")
        race, rolls_as = self._race(sheet)
        skills = dict(sorted(skills.items()))
        posts = tuple(self.trait(word) or word for word in sheet.posts)
        for post in {*posts} - {*skills}:
            raise BadInput(f"{sheet.name} cannot hold the post of {post} without that skill.")
        person = Person(sheet.name, sheet.key, race, traits, skills, sheet.role, rolls_as)
        return person._replace(precaution=sheet.precaution, posts=posts)

    def people(self, sheet: PersonSheet) -> list[Person]:
        return self.person(sheet).times(sheet.count)

    def completed(self, sheet: PersonSheet) -> PersonSheet:
        """Fill in an average for each missing score that the rules need, and a default race."""
        scores = self.traits(sheet.scores)
        scores |= {score: self.average for score in self.required if score not in scores}
        return sheet.with_values({"scores": scores, "race": sheet.race or "".join(self.races[:1])})

    def guests(self, groups: Iterable[tuple[int, str]]) -> Iterator[Person]:
        """Make average passengers from pairs of a count and a race."""
        scores, numbers = dict.fromkeys(self.scores if self.average else (), self.average), count(1)
        for size, typed in groups:
            race = match(typed or self.races[0], self.races, "race") if self.races else typed
            for name in (f"{GUEST} {number}" for number in islice(numbers, size)):
                yield Person(name, name, race, scores, group=f"{GUEST}s", guest=True)

    def _race(self, sheet: PersonSheet) -> tuple[str, str]:
        if not self.races:
            return sheet.race, sheet.rolls_as
        if sheet.rolls_as:
            return sheet.race, match(sheet.rolls_as, self.races, "race")
        if not sheet.race:
            raise BadInput(f"{sheet.name} needs a race: {', '.join(self.races)}.")
        try:
            return match(sheet.race, self.races, "race"), ""
        except BadInput as error:
            raise BadInput(f"{error} Another race needs `rolls as`, naming one of these.") from None
