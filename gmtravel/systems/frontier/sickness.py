"""Void Transit Syndrome: what one transit does to everyone aboard, and to the machinery."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from gmtravel.campaign.conditions import Change, Condition
from gmtravel.campaign.people import Person, Precaution
from gmtravel.campaign.ship import Ship
from gmtravel.common import limits
from gmtravel.common.report import Line
from gmtravel.common.wording import counted, listed
from gmtravel.dice.checks import Check, Grade, working
from gmtravel.dice.dice import D100, Throw
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.frontier import roll_specs
from gmtravel.systems.frontier.rules import FrontierRules, Lasting, Symptom
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.travel.context import Sickness
from gmtravel.travel.sickness import sickened


class Onset(NamedTuple):
    """The moment at which symptoms start."""

    rules: FrontierRules
    ship: Ship[VoidSettings]
    rolls: Rolls
    transit_seconds: float = 0

    def hours(self, lasting: Lasting, spec: RollSpec) -> float:
        seconds = {"transit": self.transit_seconds, "turn": self.rules.turn_seconds, "minute": 60}
        seconds |= {"hour": 3600, "day": 3600 * self.rules.day_hours}
        return max(0, self.rolls.amount(spec, lasting.amount)) * seconds[lasting.unit] / 3600

    def changes(self, symptom: Symptom, spec: RollSpec) -> tuple[Change, ...]:
        return tuple(
            Change(effect.scores, how, self.rolls.amount(spec, amount))
            for effect in symptom.effects
            for how, amount in effect.amounts.items()
            if amount
        )

    def sickness(self, person: Person, name: str) -> Sickness:
        symptom, prompt = self.rules.symptoms[name], ""
        conditions = tuple(self.stages(person, name, self.ship.now))
        if symptom.prompts:
            prompt = self.rolls.table(roll_specs.PROMPT.of(person.name), symptom.prompts)
        if symptom.doubt_check:
            doubts = self._score_check(person, symptom.doubt_check, roll_specs.DOUBT)
            prompt += " They doubt it." if doubts else " They believe it."
        narration = symptom.line.replace("{name}", person.name)
        return Sickness(person.name, conditions, narration, prompt.strip())

    def stages(self, person: Person, name: str, start: float, of: str = "") -> Iterator[Condition]:
        rules, symptom = self.rules, self.rules.symptoms[name]
        effect, duration = (
            spec.of(person.name)._replace(secret=symptom.secret)
            for spec in (roll_specs.EFFECT, roll_specs.DURATION)
        )
        changes = self.changes(symptom, effect)
        end = start + self.hours(symptom.lasts, duration) if symptom.lasts else None
        deadly = symptom.death_percent and not rules.gentle and not self.ship.settings.sick_bay
        notes = (symptom.note, symptom.race_notes.get(person.race, ""))
        yield Condition(
            name,
            start,
            end,
            changes,
            ", ".join(filter(None, notes)),
            delay=self.hours(symptom.onset, duration) if symptom.onset else 0,
            peril=f"a {symptom.death_percent}% death roll" if deadly else "",
            stage_of=of,
            parting=symptom.untreated,
            secret=symptom.secret,
        )
        save = None if rules.gentle else symptom.suicide_save
        if save and not self._score_check(person, save, roll_specs.SUICIDE):
            yield Condition("suicidal", start, end, note="must not be left alone", stage_of=name)
        if symptom.then and end is not None:
            yield from self.stages(person, symptom.then, end, of or name)

    def _score_check(self, person: Person, score: str, spec: RollSpec) -> bool:
        return bool(self.rolls.check(spec.of(person.name), score_check(self, person, score)))


def score_check(onset: Onset, person: Person, score: str, modifier: int = 0) -> Check:
    """A score that is not on the sheet counts as a passenger's."""
    value = onset.ship.scores(person).get(score, onset.rules.passenger_score)
    terms = working((score, value), ("the symptom", modifier))
    return Check(D100, value + modifier, under=True, working=terms)


def death_roll(
    rules: FrontierRules, person: Person, condition: Condition, rolls: Rolls
) -> tuple[Person, Line]:
    symptom = rules.symptoms.get(condition.name)
    percent = symptom.death_percent if symptom and not rules.gentle else 0
    if percent and rolls.happens(roll_specs.DEATH.of(person.name), percent):
        dead = person._replace(dead=True, conditions=())
        return dead, Line(f"{person.name} dies of the {condition.name}.", "bad")
    return person, Line(f"{person.name} comes through the worst of the {condition.name}.", "good")


PROGRAM = " program"


class Malfunction(NamedTuple):
    kind: str
    programs: tuple[str, ...] = ()
    robots: int = 0

    @property
    def line(self) -> Line:
        if self.programs:
            return Line(f"Damaged programs: {listed(dict.fromkeys(self.programs))}.", "warn")
        if self.robots:
            return Line(
                f"Malfunction in {counted(self.robots, 'robot')}, by the usual rules.", "warn"
            )
        return Line("Something minor aboard misbehaves: the referee's pick.", "warn")

    def conditions(self, now: float) -> list[Condition]:
        note = "damaged: see `frontier repair`"
        return [Condition(name + PROGRAM, now, note=note) for name in dict.fromkeys(self.programs)]

    @property
    def facts(self) -> dict[str, Any]:
        return {**self._asdict(), "programs": list(self.programs)}


def malfunction(rules: FrontierRules, rolls: Rolls) -> Malfunction | None:
    if not rolls.happens(roll_specs.MACHINERY, rules.machinery_percent):
        return None
    kind = rolls.table(roll_specs.MALFUNCTION, rules.malfunction)
    if kind == "robot":
        return Malfunction(kind, robots=rolls.roll(roll_specs.ROBOTS, rules.robots))
    if kind == "computer":
        count = rolls.roll(roll_specs.PROGRAMS, rules.programs)
        limits.within(count, limits.DICE, "dice in one term")
        return Malfunction(
            kind, tuple(rolls.table(roll_specs.PROGRAM, rules.program) for _ in range(count))
        )
    return Malfunction(kind)


VoidShip = Ship[VoidSettings]


class Crossing(NamedTuple):
    """How one person came through."""

    person: Person
    target: int | None  # None in a freeze field
    symptom: str | None = None
    secret: bool = False


class Transit(NamedTuple):
    ship: VoidShip  # with its damaged programs, but not yet its sick
    crossings: Sequence[Crossing]
    sick: Sequence[Sickness]
    spinners: Condition | None
    machinery: Malfunction | None
    events: Sequence[Line]

    @property
    def spinning(self) -> VoidShip:
        """The ship, with star spinners laid on all who were not frozen."""
        awake = (each.person.name for each in self.crossings if each.target is not None)
        return sickened(
            self.ship, [Sickness(name, (self.spinners,)) for name in awake if self.spinners]
        )

    def facts(self, players: bool) -> dict[str, Any]:
        crew = [
            {
                "name": person.name,
                "race": person.race,
                "target": target,
                "saved": not symptom,
                "symptom": symptom,
            }
            for person, target, true_symptom, secret in self.crossings
            for symptom in [None if players and secret else true_symptom]
        ]
        summary = dict(Counter(filter(None, (each["symptom"] for each in crew))))
        return {
            "crew": crew,
            "summary": summary,
            "machinery": self.machinery and self.machinery.facts,
        }


def _save_grade(fails_from: int, check: Check, throw: Throw) -> Grade:
    return "success" if throw.value <= min(check.target, fails_from - 1) else "failure"


def save_check(rules: FrontierRules, ship: VoidShip, person: Person, sedated: bool) -> Check:
    scores, save = ship.scores(person), rules.save
    return _save(scores["INT"], scores["STA"], save.sedated * sedated, save.always_fails)


@lru_cache(maxsize=1024)
def _save(intuition: int, stamina: int, sedation: int, fails_from: int) -> Check:
    terms = working(("Intuition", intuition), ("Stamina", stamina), ("sedated", sedation))
    return Check(
        D100,
        intuition + stamina + sedation,
        True,
        working=terms,
        grade=partial(_save_grade, fails_from),
    )


def precaution_bars(ship: VoidShip) -> Iterator[str]:
    ship.named(ship.settings.sedate)
    wanted = len(ship.named(ship.settings.freeze))
    fields = ship.settings.freeze_fields
    if fields is not None and wanted > fields:
        yield f"--freeze names {wanted}, but the ship has {counted(fields, 'freeze field')}."


def precautions(ship: VoidShip) -> tuple[dict[str, Precaution], list[str]]:
    """Who takes which precaution; and who would have had a freeze field, were there enough."""
    typed: dict[str, Precaution] = dict.fromkeys(ship.named(ship.settings.sedate), "sedate")
    typed |= dict.fromkeys(ship.named(ship.settings.freeze), "freeze")
    taken = {
        p.name: p.precaution for p in ship.living if p.precaution != "none" and p.name not in typed
    }
    without = []
    if (fields := ship.settings.freeze_fields) is not None:
        spare = max(0, fields - list(typed.values()).count("freeze"))
        without = [name for name, precaution in taken.items() if precaution == "freeze"][spare:]
    return {**taken, **dict.fromkeys(without, "none"), **typed}, without


def transit(rules: FrontierRules, ship: VoidShip, rolls: Rolls, seconds: float = 0) -> Transit:
    onset = Onset(rules, ship, rolls, seconds)
    (taken, without) = precautions(ship)
    crossings, sick = [], []
    for person in ship.living:
        if taken.get(person.name) == "freeze":
            crossings.append(Crossing(person, None))
            continue
        check = save_check(rules, ship, person, taken.get(person.name) == "sedate")
        if rolls.check(roll_specs.SAVE.of(person.name), check):
            crossings.append(Crossing(person, check.target))
            continue
        column = rules.columns[person.rolls_as or person.race]
        symptom = rolls.table(roll_specs.SYMPTOM.of(person.name), column)
        if not (secret := rules.symptoms[symptom].secret):
            rolls.disclose(2)
        crossings.append(Crossing(person, check.target, symptom, secret))
        sick.append(onset.sickness(person, symptom))
    spinners = _spinners(onset) if any(each.target is not None for each in crossings) else None
    events = []
    if without:
        events.append(Line(f"No freeze field is left for {listed(without, most=6)}.", "warn"))
    if fault := malfunction(rules, rolls):
        fresh = fault.conditions(ship.now)
        ship = ship.rid_of(*(each.name for each in fresh)).suffering(*fresh)
        events.append(fault.line)
    return Transit(ship, crossings, sick, spinners, fault, events)


def _spinners(onset: Onset) -> Condition:
    rule, now = onset.rules.star_spinners, onset.ship.now
    hours = onset.hours(rule.lasts, roll_specs.SPINNERS) if rule.lasts else 0
    return Condition("star-spinners", now, now + hours, onset.changes(rule, roll_specs.SPINNERS))
