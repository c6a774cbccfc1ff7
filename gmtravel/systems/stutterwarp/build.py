"""Figures worked out from a ship's sheet: drive size, fuel, upkeep and the crew's tasks."""

import math
from functools import lru_cache, partial

from gmtravel.campaign.ship import Ship
from gmtravel.dice.checks import Check, Grade, Modifier, total, working
from gmtravel.dice.dice import Dice, Throw
from gmtravel.systems.stutterwarp.rules import Ladder, StutterRules
from gmtravel.systems.stutterwarp.settings import StutterSettings

DAY = 24
_MOST_DOUBLINGS = 60  # more would risk overflowing the arithmetic
StutterShip = Ship[StutterSettings]


def drive_tons(rules: StutterRules, ship: StutterSettings) -> float:
    return max(rules.design.least_tons, round(rules.design.share * ship.tons, 9))


def size_code(ship: StutterSettings) -> int:
    if ship.size:
        return ship.size
    if ship.tons < 1000:
        return max(1, int(ship.tons // 100))
    return min(19, 9 + int(ship.tons // 1000))


def fuel_to_raise(rules: StutterRules, ship: StutterSettings) -> float:
    return rules.fuel.to_raise * drive_tons(rules, ship)


def fuel_under_way(rules: StutterRules, ship: StutterSettings, hours: float) -> float:
    return rules.fuel.per_day * drive_tons(rules, ship) * hours / DAY


def days_since_overhaul(ship: StutterShip) -> float:
    return max(0, ship.clock / DAY - ship.settings.overhauled_on_day)


def missed_overhauls(rules: StutterRules, ship: StutterShip) -> int:
    counted = math.floor(round(days_since_overhaul(ship) / rules.overhaul.days, 9))
    return ship.settings.missed_overhauls + counted


def crystal_years(rules: StutterRules, ship: StutterShip) -> list[float]:
    """Return the age in years of each stored set of crystals, the freshest first."""
    grown = ship.settings.crystals_grown_on_days
    return sorted(max(0, ship.clock / DAY - day) / rules.overhaul.days for day in grown)


def slowing(rules: StutterRules, ship: StutterShip) -> int:
    """Return the flight time's multiplier for safety, missed overhauls and old crystals."""
    settings = ship.settings
    doublings = settings.safety + missed_overhauls(rules, ship) + math.floor(settings.crystal_age)
    return 1 << min(doublings, _MOST_DOUBLINGS)


TWO_DICE = Dice(2, 6)
_TYPED_SHORT = 2  # a typed `success` is this far short of spectacular


def task(rules: StutterRules, ship: StutterShip, difficulty: str, *dms: tuple[str, float]) -> Check:
    missed = rules.crew.missed_overhaul * missed_overhauls(rules, ship)
    return _task(rules.ladder, difficulty, working(*dms, ("missed overhauls", missed)))


@lru_cache(maxsize=256)
def _task(ladder: Ladder, difficulty: str, dms: tuple[Modifier, ...]) -> Check:
    return Check(
        TWO_DICE,
        getattr(ladder, difficulty),
        bonus=int(total(dms)),
        working=dms,
        grade=partial(_grade, ladder),
        typed_margin=max(0, ladder.spectacular - _TYPED_SHORT),
    )


def _grade(ladder: Ladder, check: Check, throw: Throw) -> Grade:
    margin = check.margin(throw)
    if margin >= 0:
        return "critical-success" if margin >= ladder.spectacular else "success"
    disaster = -margin >= ladder.disaster if ladder.disaster else throw.value == 2
    return "critical-failure" if disaster else "failure"


def shifts(rules: StutterRules, ship: StutterShip) -> tuple[tuple[int, ...], ...]:
    """Return the engineers' skills in each shift, from the settings or else from the crew."""
    if ship.settings.engineers:
        return ship.settings.engineers
    if "stutterwarp" not in ship.crew.by_skill:
        return (rules.stock_crew.engineers,)
    by_shift: dict[int, list[int]] = {}
    for person in ship.skilled("stutterwarp"):
        by_shift.setdefault(person.scores.get("shift", 1), []).append(person.skills["stutterwarp"])
    return tuple(tuple(by_shift[number]) for number in sorted(by_shift)) or ((0,),)


def working_skills(rules: StutterRules, ship: StutterShip) -> list[int]:
    """Give each shift's skill. There is room for one engineer to each whole ton of drive."""
    room = math.floor(drive_tons(rules, ship.settings))
    return [sum(sorted(shift, reverse=True)[:room]) for shift in shifts(rules, ship)]
