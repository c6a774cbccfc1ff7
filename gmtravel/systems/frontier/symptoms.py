"""A symptom of Void Transit Syndrome, rolled out into the conditions that it brings."""

from collections.abc import Iterator
from typing import NamedTuple

from gmtravel.campaign.conditions import Change, Condition
from gmtravel.campaign.people import Person
from gmtravel.campaign.ship import Ship
from gmtravel.common.report import Line
from gmtravel.dice.checks import Check, working
from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.frontier import calls
from gmtravel.systems.frontier.rules import FrontierRules, Lasting, Symptom
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.travel.trip import Sickness


class Onset(NamedTuple):
    """The moment at which symptoms start."""

    rules: FrontierRules
    ship: Ship[VoidSettings]
    rolls: Rolls
    transit_seconds: float = 0

    def hours(self, lasting: Lasting, call: Call) -> float:
        seconds = {"transit": self.transit_seconds, "turn": self.rules.turn_seconds, "minute": 60}
        seconds |= {"hour": 3600, "day": 3600 * self.rules.day_hours}
        return max(0, self.rolls.amount(call, lasting.amount)) * seconds[lasting.unit] / 3600

    def changes(self, symptom: Symptom, call: Call) -> tuple[Change, ...]:
        return tuple(
            Change(effect.scores, how, self.rolls.amount(call, amount))
            for effect in symptom.effects
            for how, amount in effect.amounts.items()
            if amount
        )

    def sickness(self, person: Person, name: str) -> Sickness:
        symptom, prompt = self.rules.symptoms[name], ""
        conditions = tuple(self.stages(person, name, self.ship.now))
        if symptom.prompts:
            prompt = self.rolls.table(calls.PROMPT.of(person.name), symptom.prompts)
        if symptom.doubt_check:
            doubts = self._score_check(person, symptom.doubt_check, calls.DOUBT)
            prompt += " They doubt it." if doubts else " They believe it."
        narration = symptom.line.replace("{name}", person.name)
        return Sickness(person.name, conditions, narration, prompt.strip())

    def stages(self, person: Person, name: str, start: float, of: str = "") -> Iterator[Condition]:
        rules, symptom = self.rules, self.rules.symptoms[name]
        effect, duration = (
            call.of(person.name)._replace(secret=symptom.secret)
            for call in (calls.EFFECT, calls.DURATION)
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
        if save and not self._score_check(person, save, calls.SUICIDE):
            yield Condition("suicidal", start, end, note="must not be left alone", stage_of=name)
        if symptom.then and end is not None:
            yield from self.stages(person, symptom.then, end, of or name)

    def _score_check(self, person: Person, score: str, call: Call) -> bool:
        return bool(self.rolls.check(call.of(person.name), score_check(self, person, score)))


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
    if percent and rolls.happens(calls.DEATH.of(person.name), percent):
        dead = person._replace(dead=True, conditions=())
        return dead, Line(f"{person.name} dies of the {condition.name}.", "bad")
    return person, Line(f"{person.name} comes through the worst of the {condition.name}.", "good")
