"""Treating the Void-sick."""

from collections.abc import Iterable

from gmtravel.campaign.conditions import Condition, in_words, known_conditions
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Person
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold, match
from gmtravel.common.wording import listed, typed
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import events, roll_specs
from gmtravel.systems.frontier.navigation import VoidContext
from gmtravel.systems.frontier.rules import Cure, FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.systems.frontier.sickness import Onset, VoidShip, score_check
from gmtravel.travel.bars import unfit
from gmtravel.travel.context import Act
from gmtravel.travel.drive import Care
from gmtravel.travel.events import FellIll

Offer = tuple[Condition, str, Cure]  # a symptom, and the name and rule of a treatment for it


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
        ill, word, care = _care_meant(self.rules, ctx, person, how)
        ship, onset = ctx.ship, Onset(self.rules, ctx.ship, rolls)
        ctx.bars.enforce(_bars(self.rules, ship, person, (ill, word, care)))
        if care.leaves:
            return _readied(self.rules, ship, person, (ill, word, care))
        worked, how_so = _talk(onset, person, care) if care.check else (True, events.CareAssured())
        given = events.CareGiven(
            person=person.name,
            care=word,
            condition=ill.name,
            treated=worked,
            becomes="" if care.only_prevents_death else care.becomes,
            only_safe=care.only_prevents_death,
        )
        if not worked:
            return Act([given, how_so], ship)
        after = [ill._replace(peril="")] if given.only_safe else []
        if given.becomes:
            duration = roll_specs.DURATION.of(person.name)
            turn = ship.now + (onset.hours(care.after, duration) if care.after else 0)
            after = [ill._replace(end=turn, parting="")] if turn > ship.now else []
            after += onset.stages(person, care.becomes, turn)
        others = [each for each in person.conditions if ill.name not in (each.name, each.stage_of)]
        cases = [FellIll(person=person.name, conditions=tuple(after))] if after else []
        ship = ship.with_people(person._replace(conditions=(*others, *after)))
        return Act([given, how_so, *cases], ship, secret=ill.secret)


def _bars(rules: FrontierRules, ship: VoidShip, person: Person, offer: Offer) -> list[str]:
    ill, word, care = offer
    reasons, needs = [], f"For {ill.title}, {in_words(word)} needs"
    if care.skill and not any(each.skills[care.skill] > 0 for each in ship.skilled(care.skill)):
        nobody = f"{needs} someone aboard with {care.skill} skill."
        reasons.append(unfit(ship, care.skill) or nobody)
    if care.needs and all(each.name != care.needs for each in person.conditions):
        cures = rules.symptoms[ill.name].care.items()
        first = listed((in_words(word) for word, cure in cures if cure.leaves == care.needs), "or")
        reasons.append(f"{needs} {first or care.needs} first.")
    return reasons


def _readied(rules: FrontierRules, ship: VoidShip, person: Person, offer: Offer) -> Act:
    ill, word, care = offer
    cures = rules.symptoms[ill.name].care.items()
    then = listed((word for word, cure in cures if cure.needs == care.leaves), "or")
    state = Condition(care.leaves, ship.now, ill.end, stage_of=ill.name, secret=ill.secret)
    others = [each for each in person.conditions if each.name != state.name]
    readied = events.Readied(
        person=person.name, care=word, condition=ill.name, state=state.name, then=then
    )
    ship = ship.with_people(person._replace(conditions=(*others, state)))
    return Act([readied], ship, secret=ill.secret)


def _care_meant(rules: FrontierRules, ctx: VoidContext, person: Person, how: str) -> Offer:
    """Find the named treatment, or the first available one for the worst symptom."""
    now = ctx.ship.now
    ills = [c for c in known_conditions(person.conditions, ctx.players) if c.begun(now)]
    offered = [
        (ill, word, care)
        for ill in sorted(ills, key=lambda each: (not each.peril, not each.disables))
        if ill.name in rules.symptoms
        for word, care in rules.symptoms[ill.name].care.items()
    ]
    wanted = fold(how)
    meant = [offer for offer in offered if wanted in (fold(offer[1]), fold(offer[0].name))] or [
        offer for offer in offered if fold(offer[1]).startswith(wanted)
    ]
    if meant:

        def drawbacks(offer: Offer) -> tuple[bool, bool]:
            needless = offer[2].only_prevents_death and not offer[0].peril
            return needless, bool(_bars(rules, ctx.ship, person, offer))

        return min(meant, key=drawbacks)
    if not ills:
        raise Barred(f"{person.name} needs no treatment.")
    has = f"{person.name} is ill ({listed(dict.fromkeys(ill.title for ill in ills))})"
    if not offered and all(ill.is_set_score for ill in ills):
        heal = typed("set", person.name, "well")
        raise Barred(f"{person.name} has only a score that you set. Use `{heal}` to restore it.")
    if not offered:
        raise Barred(f"{has}, which only time helps. Use `advance` to let time pass.")
    known = {fold(word) for symptom in rules.symptoms.values() for word in symptom.care}
    refusal = Barred if wanted in known else BadInput
    helps = listed(dict.fromkeys(in_words(word) for _, word, _ in offered), "or")
    raise refusal(f"{has}, which '{how}' does not help. Try {helps}.")


def _talk(onset: Onset, patient: Person, care: Cure) -> tuple[bool, Event]:
    ship, score = onset.ship, str(care.check)
    able = [each for each in ship.crew if each is not patient and each.can_work(ship.now)]
    talker = max(able or [patient], key=lambda each: ship.scores(each).get(score, 0))
    check = score_check(onset, talker, score, care.modifier)
    verdict = onset.rolls.check(roll_specs.CARE.of(patient.name).by(talker.name), check)
    return bool(verdict), events.TalkedTo(
        talker=talker.name,
        score=score,
        modifier=care.modifier,
        target=check.target,
        thrown=verdict.thrown,
    )
