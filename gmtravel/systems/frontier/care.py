"""Treating the Void-sick."""

from gmtravel.campaign.conditions import Condition, known_conditions
from gmtravel.campaign.people import Person
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import listed
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import roll_specs
from gmtravel.systems.frontier.navigation import VoidContext
from gmtravel.systems.frontier.rules import Care, FrontierRules
from gmtravel.systems.frontier.sickness import Onset, score_check
from gmtravel.travel.context import Act, Sickness
from gmtravel.travel.sickness import sick_list


def treat(rules: FrontierRules, ctx: VoidContext, person: Person, how: str, rolls: Rolls) -> Act:
    ill, word, care = _care_meant(rules, ctx, person, how)
    ship = ctx.ship
    onset = Onset(rules, ctx.ship, rolls)
    if care.skill and not any(each.skills[care.skill] > 0 for each in ship.skilled(care.skill)):
        ctx.bars.enforce([f"For {ill.name}, {word} needs someone aboard with {care.skill} skill."])
    if care.check and not _talked_down(onset, person, care):
        line = Line(f"{person.name} will not be reasoned with yet.", "bad")
        return Act(Report([line], {"treated": False}), ship)
    others = [each for each in person.conditions if ill.name not in (each.name, each.stage_of)]
    if care.only_prevents_death:
        after = [ill._replace(peril="")]
        said = f"is in no danger from the {ill.name}"
    elif care.becomes:
        turn = ship.now + (
            onset.hours(care.after, roll_specs.DURATION.of(person.name)) if care.after else 0
        )
        after = [ill._replace(end=turn, parting="")] if turn > ship.now else []
        after += onset.stages(person, care.becomes, turn)
        said = f"goes from {ill.name} to {care.becomes}"
    else:
        after = []
        said = f"is over the {ill.name}"
    line = Line(f"With {word}, {person.name} {said}.", "good")
    cases = [Sickness(person.name, tuple(after))] if after else []
    table = sick_list(cases, ctx.calendar, ship.now)
    ship = ship.with_people(person._replace(conditions=(*others, *after)))
    return Act(Report([line, Line(), *table], {"treated": True}), ship, secret=ill.secret)


def _care_meant(
    rules: FrontierRules, ctx: VoidContext, person: Person, how: str
) -> tuple[Condition, str, Care]:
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


def _talked_down(onset: Onset, patient: Person, care: Care) -> bool:
    ship, score = onset.ship, str(care.check)
    others = [each for each in ship.living if each is not patient] or [patient]
    talker = max(others, key=lambda each: ship.scores(each).get(score, 0))
    check = score_check(onset, talker, score, care.modifier)
    return bool(onset.rolls.check(roll_specs.CARE.of(patient.name).by(talker.name), check))
