"""Void Transit Syndrome: what one transit does to everyone aboard, and to the machinery."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple, get_args

from gmtravel.campaign.conditions import Change, Condition, How
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Person, Precaution
from gmtravel.common import limits
from gmtravel.common.wording import counted
from gmtravel.dice.checks import Check, Grade, working
from gmtravel.dice.dice import D100, Throw
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.frontier import events, roll_specs
from gmtravel.systems.frontier.events import Malfunction, Save, Saves
from gmtravel.systems.frontier.rules import FrontierRules, Lasting, Symptom
from gmtravel.systems.frontier.settings import VoidShip
from gmtravel.travel.events import FellIll
from gmtravel.travel.upkeep import sickened

PROGRAM = " program"  # ends the name of the condition of a damaged program


class Onset(NamedTuple):
    """Rolls the effects and duration of symptoms that start aboard one ship."""

    rules: FrontierRules
    ship: VoidShip
    rolls: Rolls
    transit_seconds: float = 0

    def hours(self, lasting: Lasting, spec: RollSpec) -> float:
        unit = self.rules.unit_hours(lasting.unit, self.transit_seconds)
        return max(0, self.rolls.amount(spec, lasting.amount)) * unit

    def changes(self, symptom: Symptom, spec: RollSpec) -> tuple[Change, ...]:
        return tuple(
            Change(effect.scores, how, self.rolls.amount(spec, amount))
            for effect in symptom.effects
            for how in get_args(How)
            if (amount := getattr(effect, how.replace("-", "_")))
        )

    def sickness(self, person: Person, name: str) -> FellIll:
        symptom, prompt = self.rules.symptoms[name], ""
        conditions = tuple(self.stages(person, name, self.ship.now))
        if symptom.prompts:
            prompt = self.rolls.table(roll_specs.PROMPT.of(person.name), symptom.prompts)
        if symptom.doubt_check:
            check = self.score_check(person, symptom.doubt_check)
            doubts = self.rolls.check(roll_specs.DOUBT.of(person.name), check)
            prompt += " They doubt it." if doubts else " They believe it."
        narration = symptom.line.replace("{name}", person.name)
        return FellIll(
            person=person.name,
            conditions=conditions,
            narration=narration,
            prompt=prompt.strip(),
            scene=name if symptom.is_scene(named=not person.group) else "",
        )

    def stages(self, person: Person, name: str, start: float, of: str = "") -> Iterator[Condition]:
        rules, symptom = self.rules, self.rules.symptoms[name]
        effect = roll_specs.EFFECT.of(person.name)._replace(secret=symptom.secret)
        duration = roll_specs.DURATION.of(person.name)._replace(secret=symptom.secret)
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
            disables=symptom.disables,
            secret=symptom.secret,
        )
        if symptom.suicide_save and not rules.gentle:
            check = self.score_check(person, symptom.suicide_save)
            if not self.rolls.check(roll_specs.SUICIDE.of(person.name), check):
                note = "must not be left alone"
                yield Condition("suicidal", start, end, note=note, stage_of=name)
        if symptom.then and end is not None:
            yield from self.stages(person, symptom.then, end, of or name)

    def score_check(self, person: Person, score: str, modifier: int = 0) -> Check:
        """A score that is not on the sheet counts as a passenger's."""
        value = self.ship.scores(person).get(score, self.rules.passenger_score)
        terms = working((score, value), ("the symptom", modifier))
        return Check(D100, value + modifier, under=True, working=terms)


def malfunction(rules: FrontierRules, rolls: Rolls) -> Malfunction | None:
    if not rolls.happens(roll_specs.MACHINERY, rules.machinery_percent):
        return None
    kind = rolls.table(roll_specs.MALFUNCTION, rules.malfunction)
    if kind == "robot":
        return Malfunction(kind, robots=rolls.roll(roll_specs.ROBOTS, rules.robots))
    if kind != "computer":
        return Malfunction(kind)
    count = rolls.roll(roll_specs.PROGRAMS, rules.programs)
    limits.within(count, limits.DICE, "dice in one term")
    hit: dict[str, None] = {}
    for _ in range(limits.DICE):  # re-rolls are limited, because a house table may be short
        if len(hit) >= min(count, len({*rules.program.results})):
            break
        hit[rolls.table(roll_specs.PROGRAM, rules.program)] = None
    return Malfunction(kind, tuple(hit))


def damaged_programs(ship: VoidShip) -> list[str]:
    return [c.name.removesuffix(PROGRAM) for c in ship.conditions if c.name.endswith(PROGRAM)]


def void_sight(rules: FrontierRules, ship: VoidShip) -> str:
    return rules.void_sights[ship.settings.circuit_jumps % len(rules.void_sights)]


def _save_grade(fails_from: int, check: Check, throw: Throw) -> Grade:
    return "success" if throw.value <= min(check.target, fails_from - 1) else "failure"


def save_check(rules: FrontierRules, ship: VoidShip, person: Person, sedated: bool) -> Check:
    scores, save = ship.scores(person), rules.save
    return _save(scores["INT"], scores["STA"], save.sedated * sedated, save.always_fails)


@lru_cache(maxsize=1024)
def _save(intuition: int, stamina: int, sedation: int, fails_from: int) -> Check:
    terms = working(("Intuition", intuition), ("Stamina", stamina), ("sedated", sedation))
    grade = partial(_save_grade, fails_from)
    return Check(D100, intuition + stamina + sedation, under=True, working=terms, grade=grade)


def precaution_bars(ship: VoidShip) -> Iterator[str]:
    ship.named(ship.settings.sedate)
    wanted = len(ship.named(ship.settings.freeze))
    fields = ship.settings.freeze_fields
    if fields is not None and wanted > fields:
        yield f"--freeze names {wanted}, but the ship has {counted(fields, 'freeze field')}."


def precautions(ship: VoidShip) -> tuple[dict[str, Precaution], list[str]]:
    """Give each person's precaution, and list those for whom no freeze field is left."""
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


class Transit:
    """Rolls one transit. `ship` gets the damaged programs and star spinners, but not the sick."""

    def __init__(
        self, rules: FrontierRules, ship: VoidShip, rolls: Rolls, seconds: float = 0
    ) -> None:
        self.ship = ship
        self._onset = Onset(rules, ship, rolls, seconds)
        taken, without = precautions(ship)
        self.events: list[Event] = [events.NoFreezeField(people=tuple(without))] if without else []
        self.sick: list[FellIll] = []
        self.saves = [self._roll_save(each, taken.get(each.name)) for each in ship.living]
        self.secretly_ill = {each.person for each in self.sick if each.conditions[0].secret}
        # Only a scene that the players can see counts.
        self.has_scene = any(c.scene and c.person not in self.secretly_ill for c in self.sick)
        if awake := [each.name for each in self.saves if each.target is not None]:
            self._roll_spinners(awake)
        self.machinery = malfunction(rules, rolls)
        if self.machinery:
            damaged = [name + PROGRAM for name in self.machinery.programs]
            note = "damaged: see `frontier repair`"
            conditions = (Condition(name, ship.now, note=note) for name in damaged)
            self.ship = self.ship.rid_of(*damaged).suffering(*conditions)
            self.events.append(events.Malfunctioned(fault=self.machinery))

    def _roll_save(self, person: Person, precaution: Precaution | None) -> Save:
        if precaution == "freeze":
            return Save(person.name, person.race, None)
        rules, rolls = self._onset.rules, self._onset.rolls
        check = save_check(rules, self.ship, person, precaution == "sedate")
        if rolls.check(roll_specs.SAVE.of(person.name), check):
            return Save(person.name, person.race, check.target)
        column = rules.columns[person.rolls_as or person.race]
        symptom = rolls.table(roll_specs.SYMPTOM.of(person.name), column)
        if not rules.symptoms[symptom].secret:
            rolls.disclose(2)
        self.sick.append(self._onset.sickness(person, symptom))
        return Save(person.name, person.race, check.target, False, symptom)

    def _roll_spinners(self, awake: list[str]) -> None:
        rule, now = self._onset.rules.star_spinners, self.ship.now
        end = now + (self._onset.hours(rule.lasts, roll_specs.SPINNERS) if rule.lasts else 0)
        dizzy = Condition("star-spinners", now, end, self._onset.changes(rule, roll_specs.SPINNERS))
        cases = [FellIll(person=name, conditions=(dizzy,)) for name in awake]
        self.ship = sickened(self.ship, cases)
        self.events.append(events.StarSpinners(hours=(dizzy.end or 0) - now, effect=dizzy.effect))

    def as_known(self, players: bool) -> Saves:
        """To the players, someone with a secret symptom has saved."""
        unseen = self.secretly_ill if players else ()
        crew = [Save(*each[:3]) if each.name in unseen else each for each in self.saves]
        summary = Counter(each.symptom for each in crew if each.symptom)
        return Saves(crew=crew, summary=dict(summary), machinery=self.machinery)
