"""Tasks, and the crew's DM for keeping the drive in tune."""

import math
from functools import lru_cache, partial

from gmtravel.dice.checks import Check, Grade, Modifier, total, working
from gmtravel.dice.dice import Dice, Throw
from gmtravel.systems.stutterwarp.build import StutterShip, drive_tons, missed_overhauls, size_code
from gmtravel.systems.stutterwarp.rules import Ladder, StutterRules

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


def shifts(ship: StutterShip) -> tuple[tuple[int, ...], ...]:
    """As the settings give them; or else the crew's engineers, by the shift on their sheets."""
    if ship.settings.engineers:
        return ship.settings.engineers
    by_shift: dict[int, list[int]] = {}
    for person in ship.skilled("stutterwarp"):
        by_shift.setdefault(person.scores.get("shift", 1), []).append(person.skills["stutterwarp"])
    return tuple(tuple(by_shift[number]) for number in sorted(by_shift)) or ((0,),)


def working_skill(rules: StutterRules, ship: StutterShip, shift: tuple[int, ...]) -> int:
    """There is room for one engineer to each whole ton of drive."""
    return sum(sorted(shift, reverse=True)[: math.floor(drive_tons(rules, ship.settings))])


def weakest_skill(rules: StutterRules, ship: StutterShip) -> int:
    return min(working_skill(rules, ship, shift) for shift in shifts(ship))


def maintenance(
    rules: StutterRules, ship: StutterShip, difficulty: str, skill: int, *dms: tuple[str, float]
) -> Check:
    size = size_code(ship.settings)
    crew = (f"skill {skill} on size {size}", skill // (2 * size))
    safety = ("playing safe", rules.crew.safety * ship.settings.safety)
    unskilled = ("no skill", rules.crew.unskilled)
    return task(rules, ship, difficulty, crew if skill > 0 else unskilled, safety, *dms)
