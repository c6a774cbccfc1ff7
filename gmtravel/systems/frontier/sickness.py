"""Void Transit Syndrome: what one transit does to everyone aboard, and to the machinery."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, get_args

from gmtravel.campaign.conditions import Change, Condition, How
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Person, Precaution
from gmtravel.campaign.ship import Ship
from gmtravel.common import limits
from gmtravel.common.wording import counted
from gmtravel.dice.checks import Check, Grade, working
from gmtravel.dice.dice import D100, Throw
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.frontier import events, roll_specs
from gmtravel.systems.frontier.events import Malfunction, Save, Saves
from gmtravel.systems.frontier.rules import FrontierRules, Lasting, Symptom
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.travel.events import FellIll
from gmtravel.travel.upkeep import sickened


def unit_hours(rules: FrontierRules, unit: str, transit_seconds: float = 0) -> float:
    """Give the hours in one of the units that a symptom's length is counted in."""
    seconds = {"transit": transit_seconds, "turn": rules.turn_seconds, "minute": 60}
    seconds |= {"hour": 3600, "day": 3600 * rules.day_hours}
    return seconds[unit] / 3600


class Onset(NamedTuple):
    """Rolls the effects and duration of symptoms that start aboard one ship."""

    rules: FrontierRules
    ship: Ship[VoidSettings]
    rolls: Rolls
    transit_seconds: float = 0

    def hours(self, lasting: Lasting, spec: RollSpec) -> float:
        unit = unit_hours(self.rules, lasting.unit, self.transit_seconds)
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
            doubts = self._score_check(person, symptom.doubt_check, roll_specs.DOUBT)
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


PROGRAM = " program"


def malfunction(rules: FrontierRules, rolls: Rolls) -> Malfunction | None:
    if not rolls.happens(roll_specs.MACHINERY, rules.machinery_percent):
        return None
    kind = rolls.table(roll_specs.MALFUNCTION, rules.malfunction)
    if kind == "robot":
        return Malfunction(kind, robots=rolls.roll(roll_specs.ROBOTS, rules.robots))
    if kind == "computer":
        count = rolls.roll(roll_specs.PROGRAMS, rules.programs)
        limits.within(count, limits.DICE, "dice in one term")
        return Malfunction(kind, _programs(rules, count, rolls))
    return Malfunction(kind)


def _programs(rules: FrontierRules, count: int, rolls: Rolls) -> tuple[str, ...]:
    """Roll the damaged programs. Re-rolls are limited, because a house table may be short."""
    hit: dict[str, None] = {}
    for _ in range(limits.DICE):
        if len(hit) >= min(count, len({*rules.program.results})):
            break
        hit[rolls.table(roll_specs.PROGRAM, rules.program)] = None
    return tuple(hit)


VoidShip = Ship[VoidSettings]


def damaged_programs(ship: VoidShip) -> list[str]:
    return [c.name.removesuffix(PROGRAM) for c in ship.conditions if c.name.endswith(PROGRAM)]


def void_sight(rules: FrontierRules, ship: VoidShip) -> str:
    return rules.void_sights[ship.settings.circuit_jumps % len(rules.void_sights)]


class Transit(NamedTuple):
    ship: VoidShip  # with its damaged programs and its star spinners, but not yet its sick
    saves: Sequence[Save]
    sick: Sequence[FellIll]
    machinery: Malfunction | None
    events: Sequence[Event]

    @property
    def has_scene(self) -> bool:
        """Say whether there is a scene that the players can see. Secret ones do not count."""
        return any(each.scene and not each.conditions[0].secret for each in self.sick)

    def as_known(self, players: bool) -> Saves:
        """To the players, someone with a secret symptom has saved."""
        unseen = {each.person for each in self.sick if players and each.conditions[0].secret}
        crew = [Save(*each[:3]) if each.name in unseen else each for each in self.saves]
        summary = Counter(each.symptom for each in crew if each.symptom)
        return Saves(crew=crew, summary=dict(summary), machinery=self.machinery)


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


def transit(rules: FrontierRules, ship: VoidShip, rolls: Rolls, seconds: float = 0) -> Transit:
    onset = Onset(rules, ship, rolls, seconds)
    taken, without = precautions(ship)
    saves, sick = [], []
    for person in ship.living:
        if taken.get(person.name) == "freeze":
            saves.append(Save(person.name, person.race, None))
            continue
        check = save_check(rules, ship, person, taken.get(person.name) == "sedate")
        if rolls.check(roll_specs.SAVE.of(person.name), check):
            saves.append(Save(person.name, person.race, check.target))
            continue
        column = rules.columns[person.rolls_as or person.race]
        symptom = rolls.table(roll_specs.SYMPTOM.of(person.name), column)
        if not rules.symptoms[symptom].secret:
            rolls.disclose(2)
        saves.append(Save(person.name, person.race, check.target, False, symptom))
        sick.append(onset.sickness(person, symptom))
    told: list[Event] = [events.NoFreezeField(people=tuple(without))] if without else []
    if awake := [each.name for each in saves if each.target is not None]:
        spinners = _spinners(onset)
        ship = sickened(ship, [FellIll(person=name, conditions=(spinners,)) for name in awake])
        hours = (spinners.end or 0) - spinners.start
        told.append(events.StarSpinners(hours=hours, effect=spinners.effect))
    if fault := malfunction(rules, rolls):
        damaged = [name + PROGRAM for name in fault.programs]
        note = "damaged: see `frontier repair`"
        conditions = (Condition(name, ship.now, note=note) for name in damaged)
        ship = ship.rid_of(*damaged).suffering(*conditions)
        told.append(events.Malfunctioned(fault=fault))
    return Transit(ship, saves, sick, fault, told)


def _spinners(onset: Onset) -> Condition:
    rule, now = onset.rules.star_spinners, onset.ship.now
    hours = onset.hours(rule.lasts, roll_specs.SPINNERS) if rule.lasts else 0
    return Condition("star-spinners", now, now + hours, onset.changes(rule, roll_specs.SPINNERS))
