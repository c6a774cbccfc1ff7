"""What a transit does to the ship's machinery."""

from typing import Any, NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.common import limits
from gmtravel.common.report import Line
from gmtravel.common.wording import counted, listed
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import calls
from gmtravel.systems.frontier.rules import FrontierRules

PROGRAM = " program"


class Malfunction(NamedTuple):
    kind: str
    programs: tuple[str, ...] = ()
    robots: int = 0

    @property
    def line(self) -> Line:
        if self.programs:
            return Line(f"Damaged programs: {listed(dict.fromkeys(self.programs))}.", "warn")
        if self.robots:
            return Line(
                f"Malfunction in {counted(self.robots, 'robot')}, by the usual rules.", "warn"
            )
        return Line("Something minor aboard misbehaves: the referee's pick.", "warn")

    def conditions(self, now: float) -> list[Condition]:
        note = "damaged: see `frontier repair`"
        return [Condition(name + PROGRAM, now, note=note) for name in dict.fromkeys(self.programs)]

    @property
    def facts(self) -> dict[str, Any]:
        return {**self._asdict(), "programs": list(self.programs)}


def malfunction(rules: FrontierRules, rolls: Rolls) -> Malfunction | None:
    if not rolls.happens(calls.MACHINERY, rules.machinery_percent):
        return None
    kind = rolls.table(calls.MALFUNCTION, rules.malfunction)
    if kind == "robot":
        return Malfunction(kind, robots=rolls.roll(calls.ROBOTS, rules.robots))
    if kind == "computer":
        count = rolls.roll(calls.PROGRAMS, rules.programs)
        limits.within(count, limits.DICE, "dice in one term")
        return Malfunction(
            kind, tuple(rolls.table(calls.PROGRAM, rules.program) for _ in range(count))
        )
    return Malfunction(kind)
