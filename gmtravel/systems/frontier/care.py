"""Treating the Void-sick."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gmtravel.campaign.conditions import Condition, in_words
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Person
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold, match
from gmtravel.common.wording import listed
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import events, roll_specs
from gmtravel.systems.frontier.rules import Cure, FrontierRules
from gmtravel.systems.frontier.settings import VoidContext, VoidSettings, VoidShip
from gmtravel.systems.frontier.sickness import Onset
from gmtravel.travel.bars import unfit
from gmtravel.travel.context import Act
from gmtravel.travel.drive import Care, nothing_to_treat, treatable
from gmtravel.travel.events import FellIll


class Offer(NamedTuple):
    """A symptom, with the name and the rule of a treatment for it."""

    ill: Condition
    word: str
    care: Cure

    @property
    def is_needless(self) -> bool:
        return self.care.only_prevents_death and not self.ill.peril


class VoidCare(Care[VoidSettings]):
    boons = ("star-spinners",)  # everyone has them, and they pass in minutes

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
        offer = self._meant(ctx, person, how)
        ill, word, care = offer
        ship, onset = ctx.ship, Onset(self.rules, ctx.ship, rolls)
        ctx.bars.enforce(self._bars(ship, person, offer))
        if care.leaves:
            return self._readied(ship, person, offer)
        worked, how_so = _talk(onset, person, care) if care.check else (True, events.CareAssured())
        given = events.CareGiven(
            person=person.name,
            care=word,
            condition=ill.name,
            treated=worked,
            becomes="" if care.only_prevents_death else care.becomes,
            only_safe=care.only_prevents_death,
            needless=offer.is_needless,
        )
        if given.needless:
            return Act([given], secret=ill.secret)
        if not worked:
            return Act([given, how_so], ship)
        after = [ill._replace(peril="")] if given.only_safe else []
        if given.becomes:
            duration = roll_specs.DURATION.of(person.name)
            turn = ship.now + (onset.hours(care.after, duration) if care.after else 0)
            after = [ill._replace(end=turn, parting="")] if turn > ship.now else []
            after += onset.stages(person, care.becomes, turn)
        others = [each for each in person.conditions if ill.name not in (each.name, each.stage_of)]
        cases = [FellIll(person=person.name, conditions=tuple(after))] if given.becomes else []
        ship = ship.with_people(person._replace(conditions=(*others, *after)))
        return Act([given, how_so, *cases], ship, secret=ill.secret)

    def _bars(self, ship: VoidShip, person: Person, offer: Offer) -> Iterator[str]:
        ill, word, care = offer
        needs = f"For {ill.title}, {in_words(word)} needs"
        if care.skill and not any(each.skills[care.skill] > 0 for each in ship.skilled(care.skill)):
            yield unfit(ship, care.skill) or f"{needs} someone aboard with {care.skill} skill."
        if care.needs and all(each.name != care.needs for each in person.conditions):
            cures = self.rules.symptoms[ill.name].care.items()
            first = (in_words(word) for word, cure in cures if cure.leaves == care.needs)
            yield f"{needs} {listed(first, 'or') or care.needs} first."

    def _readied(self, ship: VoidShip, person: Person, offer: Offer) -> Act:
        ill, word, care = offer
        cures = self.rules.symptoms[ill.name].care.items()
        then = listed((word for word, cure in cures if cure.needs == care.leaves), "or")
        state = Condition(care.leaves, ship.now, ill.end, stage_of=ill.name, secret=ill.secret)
        others = [each for each in person.conditions if each.name != state.name]
        readied = events.Readied(
            person=person.name, care=word, condition=ill.name, state=state.name, then=then
        )
        ship = ship.with_people(person._replace(conditions=(*others, state)))
        return Act([readied], ship, secret=ill.secret)

    def _meant(self, ctx: VoidContext, person: Person, how: str) -> Offer:
        """Find the named treatment, or the first available one for the worst symptom."""
        symptoms, wanted = self.rules.symptoms, fold(how)
        ills = treatable(ctx, person)
        if not ills:
            raise nothing_to_treat(person)
        offered = [
            Offer(ill, word, care)
            for ill in sorted(ills, key=lambda each: (not each.peril, not each.disables))
            if ill.name in symptoms
            for word, care in symptoms[ill.name].care.items()
        ]

        def drawbacks(offer: Offer) -> tuple[bool, bool]:
            return offer.is_needless, any(self._bars(ctx.ship, person, offer))

        exact = [each for each in offered if wanted in (fold(each.word), fold(each.ill.name))]
        if meant := exact or [each for each in offered if fold(each.word).startswith(wanted)]:
            return min(meant, key=drawbacks)
        has = f"{person.name} is ill ({listed(dict.fromkeys(ill.title for ill in ills))})"
        if not offered:
            raise Barred(f"{has}, which only time helps. Use `advance` to let time pass.")
        known = {fold(word) for symptom in symptoms.values() for word in symptom.care}
        refusal = Barred if wanted in known else BadInput
        helps = listed(dict.fromkeys(in_words(each.word) for each in offered), "or")
        raise refusal(f"{has}, which '{how}' does not help. Try {helps}.")


def _talk(onset: Onset, patient: Person, care: Cure) -> tuple[bool, Event]:
    ship, score = onset.ship, str(care.check)
    able = [each for each in ship.crew if each is not patient and each.can_work(ship.now)]
    talker = max(able or [patient], key=lambda each: ship.scores(each).get(score, 0))
    check = onset.score_check(talker, score, care.modifier)
    verdict = onset.rolls.check(roll_specs.CARE.of(patient.name).by(talker.name), check)
    return bool(verdict), events.TalkedTo(
        talker=talker.name,
        score=score,
        modifier=care.modifier,
        target=check.target,
        thrown=verdict.thrown,
    )
