"""A ship as it is now: its sheet, with all that has happened to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import ClassVar, Generic, NamedTuple, ParamSpec, Self, TypeVar

from gmtravel.campaign.conditions import Condition, known_conditions, present_scores
from gmtravel.campaign.people import Crew, Person
from gmtravel.campaign.voyage import Landing, Voyage
from gmtravel.charts.places import Place
from gmtravel.common.errors import Ambiguous, BadInput
from gmtravel.common.names import fold, match_person
from gmtravel.common.options import About, Dated, Option, Options, Secret, parameters_of
from gmtravel.common.records import WrittenRecord

NOWHERE = Place("nowhere in particular")
LOST = Place("lost in space")


class Settings(WrittenRecord):
    """All that a drive knows of a ship: its build, its wear, and how it is to be flown.

    The defaults are the stock ship. Any field can be written on the sheet or changed with `set`,
    and one that is marked `Option` can be typed for a single voyage.
    """

    aliases: ClassVar[Mapping[str, str]] = {}  # other words that `set` takes for a field
    ages: ClassVar[Mapping[str, str]] = {}  # each field that ages: the one for when it was given

    @classmethod
    @cache
    def secret_fields(cls) -> frozenset[str]:
        fields = cls.model_fields.items()
        return frozenset(name for name, field in fields if Secret in map(type, field.metadata))

    @classmethod
    @cache
    def dated_fields(cls) -> frozenset[str]:
        fields = cls.model_fields.items()
        return frozenset(name for name, field in fields if Dated in map(type, field.metadata))

    @classmethod
    @cache
    def people_fields(cls) -> tuple[str, ...]:
        """List the settings that name people aboard."""
        return tuple(name for name, p in parameters_of(cls).items() if p.option.metavar == "WHO")

    @classmethod
    def about(cls, name: str) -> str:
        marks = cls.model_fields[name].metadata
        return next((mark.help for mark in marks if isinstance(mark, Option | About)), "")

    def known(self) -> Self:
        secrets, fields = self.secret_fields(), type(self).model_fields
        return self.with_values({name: fields[name].default for name in secrets})


S = TypeVar("S", bound=Settings)
S_co = TypeVar("S_co", bound=Settings, covariant=True)
Fields = ParamSpec("Fields")


def changes(kind: Callable[Fields, Settings], *_: Fields.args, **values: Fields.kwargs) -> Options:
    """New values for some settings. mypy checks each name and type against `kind`."""
    return values


class Stay(NamedTuple):
    """A ship's time in one system, for which the port may charge when it leaves."""

    place: str  # the system's key
    since: float
    owes: bool = False  # it has used the port, however short its stay
    away: float = 0  # the hours that it spent skimming fuel


class Booking(NamedTuple):
    """The fares that passengers will pay when they reach their destination."""

    goal: Place
    amount: float
    passengers: int


class Ship(NamedTuple, Generic[S_co]):
    name: str
    key: str  # what the journal calls it, which a change of name leaves alone
    drive: str
    settings: S_co
    crew: Crew = Crew()
    # The journal holds each of the other fields under its own name, and in this order.
    unrefined: bool = False  # the tank holds some unrefined fuel
    place: Place = NOWHERE
    lost: bool = False  # `place` is true, but nobody aboard knows it
    clock: float = 0  # hours since the campaign's start
    unlived: float = 0  # hours that have passed outside but not aboard
    tank: float | None = None  # None: fuel is not counted
    fuel: float | None = None
    conditions: tuple[Condition, ...] = ()
    voyage: Voyage | None = None
    party: bool = False  # it is the players'. Any other ship of a campaign is secret
    funds: float | None = None  # None: money is not counted
    price: float | None = None  # of the ship, on which the cost of maintenance depends
    supplies: float | None = None  # the hours that life support lasts; None: it is not counted
    supplies_used: float = 0
    stay: Stay | None = None
    booking: Booking | None = None
    contracts_met: tuple[str, ...] = ()  # the keys of the scheduled items that waited for a place
    hours_flown: float = 0  # counted only while an encounter rule has `every`

    @property
    def now(self) -> float:
        """The ship's own clock, by which conditions wear off."""
        return self.clock - self.unlived

    @property
    def supplies_left(self) -> float | None:
        if self.supplies is None:
            return None
        return max(0, round(self.supplies - self.supplies_used, 6))

    @property
    def living(self) -> Sequence[Person]:
        return self.crew.living

    @property
    def whereabouts(self) -> str:
        if self.voyage and self.voyage.under_way and (goal := self.voyage.stops[0].place.name):
            return f"under way to {goal}"
        return self.place.name

    def refitted(
        self, kind: Callable[Fields, Settings], *_: Fields.args, **values: Fields.kwargs
    ) -> "Ship[S_co]":
        """Give this ship with new settings. mypy checks each name and type against `kind`."""
        return self.with_settings(values)

    def with_settings(self, values: Options) -> "Ship[S_co]":
        return self._replace(settings=self.settings.with_values(values)) if values else self

    def aged_from_now(self, *names: str) -> "Ship[S_co]":
        """Record today as the date from which the named settings start to age."""
        ages = self.settings.ages
        return self.with_settings({ages[name]: self.clock for name in names if name in ages})

    def suffering(self, *conditions: Condition) -> "Ship[S_co]":
        return self._replace(conditions=(*self.conditions, *conditions))

    def has(self, condition: str) -> bool:
        return any(each.name == condition for each in self.conditions)

    def rid_of(self, *names: str) -> "Ship[S_co]":
        return self._replace(conditions=tuple(c for c in self.conditions if c.name not in names))

    def person(self, typed: str) -> Person:
        by_name = {person.name: person for person in self.crew}
        return by_name[match_person(typed, by_name)]

    def named(self, typed: Sequence[str]) -> list[str]:
        """Give the names that an option such as `--sedate` means. `all` is everyone."""
        whole = {fold(person.name) for person in self.crew if "," in person.name} if typed else ()
        typed = [
            part for word in typed for part in ([word] if fold(word) in whole else word.split(","))
        ]
        if any(fold(word) == "all" for word in typed):
            return [person.name for person in self.living]
        return list(dict.fromkeys(each.name for word in typed for each in self.people(word)))

    def lacks(self, typed: str, on_sheet: Iterable[str], if_ambiguous: bool) -> bool:
        """Say whether a name fits nobody aboard, or fits someone on the sheet who has left."""
        with suppress(BadInput):
            meant = match_person(typed, {"all", *self.crew.lines, *on_sheet})
            return meant not in ("all", *self.crew.lines)
        try:
            self.named([typed])
        except BadInput as mistake:
            return if_ambiguous if isinstance(mistake, Ambiguous) else True
        return False

    def people(self, typed: str) -> list[Person]:
        """Find one person, or every member of a group, by a typed name."""
        lines = self.crew.lines
        if fold(typed) in (fold(each.name) for each in self.crew if each.group):
            return [self.person(typed)]
        try:
            return list(lines[match_person(typed, lines)])
        except BadInput:  # a voyage's orders may name someone who has since been renamed
            former = {p.line: lines[p.line_name] for p in self.crew if p.key != p.name}
            with suppress(BadInput):
                return list(former[match_person(typed, former)])
            raise

    def with_people(self, *changed: Person) -> "Ship[S_co]":
        by_name = {person.name: person for person in changed}
        return self._replace(crew=Crew(by_name.get(person.name, person) for person in self.crew))

    def scores(self, person: Person) -> Mapping[str, int]:
        return present_scores(person.scores, person.conditions, self.now)

    def skilled(self, skill: str) -> Sequence[Person]:
        """List the people who have a skill and can work, first choice first."""
        return [each for each in self.crew.by_skill.get(skill, ()) if each.can_work(self.now)]

    def doer_of(self, job: str) -> str:
        """Name someone fit to work whose role or skill suits a job such as `pilot`, if any does."""
        able = [each for each in self.crew if not each.group and each.can_work(self.now)]
        by_role = (each for each in able if fold(each.role) == fold(job))
        by_skill = (p for p in able if any(fold(s).startswith(fold(job)) for s in p.skills))
        return next((each.name for each in chain(by_role, by_skill)), "")

    def either(self, *skills: str) -> str:
        """Pick the first skill that someone fit to work has, or else that anyone has."""
        return min(skills, key=lambda s: (not self.skilled(s), s not in self.crew.by_skill))

    def best(self, skill: str, typed: int | None, unskilled: int = 0) -> tuple[int, str]:
        """Give the skill level to roll with and who has it. A typed level has no name."""
        if typed is not None:
            return typed, ""
        if able := self.skilled(skill):
            return able[0].skills[skill], able[0].name
        # Whoever fills in for the unfit is no better, or losing a poor hand would raise the odds.
        return min([unskilled, *(p.skills[skill] for p in self.crew.by_skill.get(skill, ()))]), ""

    def ailments(self) -> Iterator[tuple[Person | None, Condition]]:
        """Every condition aboard, with who has it; the ship's own come with None."""
        yield from ((None, condition) for condition in self.conditions)
        yield from ((person, each) for person in self.crew for each in person.conditions)

    def present_ailments(self) -> Iterator[tuple[Person | None, Condition]]:
        """Give the ailments that have begun, leaving out the later stages of an illness."""
        return (pair for pair in self.ailments() if pair[1].begun(self.now))

    def known(self) -> "Ship[S_co]":
        """Give the ship as the players know it, without its secrets."""
        voyage = self.voyage
        if voyage and voyage.landing:
            voyage = voyage._replace(
                landing=Landing(None, LOST if self.lost else self.place, unknown=True), wait=0
            )
        if voyage and voyage.seed:
            voyage = voyage._replace(seed=0)
        if voyage and self.lost:
            voyage = voyage._replace(
                stops=tuple(s._replace(leg=s.leg._replace(distance=0)) for s in voyage.stops)
            )
        return self._replace(
            settings=self.settings.known(),
            crew=Crew(person.known() for person in self.crew),
            place=LOST if self.lost else self.place,
            conditions=known_conditions(self.conditions, players=True),
            voyage=voyage,
        )


def without_options(after: Ship[S], given: Ship[S], own: Ship[S]) -> Ship[S]:
    """Keep the settings that a rule changed, and drop those that only came from options."""
    if given.settings is own.settings:
        return after
    was = vars(given.settings)
    changed = {name: value for name, value in vars(after.settings).items() if value != was[name]}
    return after._replace(settings=own.settings.with_values(changed))
