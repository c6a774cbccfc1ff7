"""One passage through the Void, for everyone aboard."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.people import Person, Precaution
from gmtravel.campaign.ship import Ship
from gmtravel.common.report import Line
from gmtravel.common.wording import counted, listed
from gmtravel.dice.checks import Check, Grade, working
from gmtravel.dice.dice import D100, Throw
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import calls
from gmtravel.systems.frontier.machinery import Malfunction, malfunction
from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.systems.frontier.symptoms import Onset
from gmtravel.travel.sickness import sickened
from gmtravel.travel.trip import Sickness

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
        if rolls.check(calls.SAVE.of(person.name), check):
            crossings.append(Crossing(person, check.target))
            continue
        column = rules.columns[person.rolls_as or person.race]
        symptom = rolls.table(calls.SYMPTOM.of(person.name), column)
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
    hours = onset.hours(rule.lasts, calls.SPINNERS) if rule.lasts else 0
    return Condition("star-spinners", now, now + hours, onset.changes(rule, calls.SPINNERS))
