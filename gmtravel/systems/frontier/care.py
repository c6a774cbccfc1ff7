"""Treating the Void-sick."""

from collections.abc import Iterable

from gmtravel.campaign.conditions import Condition, known_conditions
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Person
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold, match
from gmtravel.common.wording import listed
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import events, roll_specs
from gmtravel.systems.frontier.navigation import VoidContext
from gmtravel.systems.frontier.rules import Cure, FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.systems.frontier.sickness import Onset, score_check
from gmtravel.travel.bars import unfit
from gmtravel.travel.context import Act
from gmtravel.travel.drive import Care
from gmtravel.travel.events import FellIll


class VoidCare(Care[VoidSettings]):
    def __init__(self, rules: FrontierRules) -> None:
        self.rules = rules

    def cures(self, person: Person) -> Iterable[str]:
        symptoms = (self.rules.symptoms.get(each.name) for each in person.conditions)
        return [word for symptom in symptoms if symptom for word in symptom.care]

    def fall_due(self, person: Person, condition: Condition, rolls: Rolls) -> tuple[Person, Event]:
        symptom = self.rules.symptoms.get(condition.name)
        percent = symptom.death_percent if symptom and not self.rules.gentle else 0
        died = bool(percent) and rolls.happens(roll_specs.DEATH.of(person.name), percent)
        event = events.DeathRolled(person=person.name, condition=condition.name, died=died)
        return person._replace(dead=True, conditions=()) if died else person, event

    def afflict(self, ctx: VoidContext, person: Person, name: str, rolls: Rolls) -> list[Condition]:
        symptom = match(name, self.rules.symptoms, "symptom")
        return list(Onset(self.rules, ctx.ship, rolls).stages(person, symptom, ctx.ship.now))

    def treat(self, ctx: VoidContext, person: Person, how: str, rolls: Rolls) -> Act:
        ill, word, care = _care_meant(self.rules, ctx, person, how)
        ship, onset = ctx.ship, Onset(self.rules, ctx.ship, rolls)
        if care.skill and not any(each.skills[care.skill] > 0 for each in ship.skilled(care.skill)):
            nobody = f"For {ill.name}, {word} needs someone aboard with {care.skill} skill."
            ctx.bars.enforce([unfit(ship, care.skill) or nobody])
        given = events.CareGiven(
            person=person.name,
            care=word,
            condition=ill.name,
            treated=not care.check or _talked_down(onset, person, care),
            becomes="" if care.only_prevents_death else care.becomes,
            only_safe=care.only_prevents_death,
        )
        if not given.treated:
            return Act([given], ship)
        after = [ill._replace(peril="")] if given.only_safe else []
        if given.becomes:
            duration = roll_specs.DURATION.of(person.name)
            turn = ship.now + (onset.hours(care.after, duration) if care.after else 0)
            after = [ill._replace(end=turn, parting="")] if turn > ship.now else []
            after += onset.stages(person, care.becomes, turn)
        others = [each for each in person.conditions if ill.name not in (each.name, each.stage_of)]
        cases = [FellIll(person=person.name, conditions=tuple(after))] if after else []
        ship = ship.with_people(person._replace(conditions=(*others, *after)))
        return Act([given, *cases], ship, secret=ill.secret)


def _care_meant(
    rules: FrontierRules, ctx: VoidContext, person: Person, how: str
) -> tuple[Condition, str, Cure]:
    """The condition in hand that this care helps. The most dangerous is seen to first."""
    now = ctx.ship.now
    ills = [c for c in known_conditions(person.conditions, ctx.players) if c.begun(now)]
    offered = [
        (ill, word, care)
        for ill in sorted(ills, key=lambda each: not each.peril)
        if ill.name in rules.symptoms
        for word, care in rules.symptoms[ill.name].care.items()
    ]
    for ill, word, care in offered:
        if fold(how) and fold(word).startswith(fold(how)):
            return ill, word, care
    if not ills:
        raise Barred(f"{person.name} needs no treatment.")
    has = f"{person.name} is ill ({listed(dict.fromkeys(ill.name for ill in ills))})"
    if not offered:
        raise Barred(f"{has}, which only time helps. `set` can overrule that.")
    known = {fold(word) for symptom in rules.symptoms.values() for word in symptom.care}
    refusal = Barred if fold(how) in known else BadInput
    helps = listed(dict.fromkeys(word for _, word, _ in offered), "or")
    useless = f", which '{how}' does not help" if how else ""
    raise refusal(f"{has}{useless}. Try {helps}.")


def _talked_down(onset: Onset, patient: Person, care: Cure) -> bool:
    ship, score = onset.ship, str(care.check)
    others = [p for p in ship.living if p is not patient and p.can_work(ship.now)] or [patient]
    talker = max(others, key=lambda each: ship.scores(each).get(score, 0))
    check = score_check(onset, talker, score, care.modifier)
    return bool(onset.rolls.check(roll_specs.CARE.of(patient.name).by(talker.name), check))
