"""Figures worked out from a ship's sheet: drive size, fuel, wear, faults and the crew's tasks."""

import math
from collections.abc import Iterator

from gmtravel.dice.checks import Check, total, working
from gmtravel.dice.dice import Dice
from gmtravel.systems.stutterwarp.rules import StutterRules
from gmtravel.systems.stutterwarp.settings import StutterSettings
from gmtravel.travel.context import Context, Job

StutterContext = Context[StutterSettings]
DAY = 24
TWO_DICE = Dice(2, 6)
SENSORS_DOWN = "The sensors need a repair before the ship goes on. Type `stutterwarp sensors`."
_DIRECT_HIT = "The drive took a direct hit. It needs `stutterwarp overhaul`, or must be replaced."
_POOR_SENSORS = "Unsafe: without excellent passive sensors, the ship cannot avoid collisions."
_MOST_DOUBLINGS = 60  # more would risk overflowing the arithmetic
_TYPED_SHORT = 2  # a typed `success` is this far short of spectacular


class Build:
    """One ship's stutterwarp and its crew, on the ship's present date."""

    def __init__(self, rules: StutterRules, ctx: StutterContext) -> None:
        self.rules = rules
        self.ctx = ctx
        self.settings = ship = ctx.settings
        self.drive_tons = max(rules.design.least_tons, round(rules.design.share * ship.tons, 9))
        self.days_since_overhaul = max(0, ctx.ship.clock / DAY - ship.overhauled_on_day)
        years_missed = math.floor(round(self.days_since_overhaul / rules.overhaul.days, 9))
        self.missed_overhauls = ship.missed_overhauls + years_missed
        doublings = ship.safety + self.missed_overhauls + math.floor(ship.crystal_age)
        self.slowing = 1 << min(doublings, _MOST_DOUBLINGS)  # multiplies the flight time

    def size_code(self) -> int:
        ship = self.settings
        if ship.size:
            return ship.size
        if ship.tons < 1000:
            return max(1, int(ship.tons // 100))
        return min(19, 9 + int(ship.tons // 1000))

    def fuel_to_raise(self) -> float:
        return self.rules.fuel.to_raise * self.drive_tons

    def fuel_under_way(self, hours: float) -> float:
        return self.rules.fuel.per_day * self.drive_tons * hours / DAY

    def crystal_years(self) -> list[float]:
        """Return the age in years of each stored set of crystals, the freshest first."""
        today, grown = self.ctx.ship.clock / DAY, self.settings.crystals_grown_on_days
        return sorted(max(0, today - day) / self.rules.overhaul.days for day in grown)

    def faults(self) -> Iterator[str]:
        if self.settings.tech_level < self.rules.design.tech_level:
            yield f"There is no stutterwarp below TL {self.rules.design.tech_level}."
        if self.settings.needs_overhaul:
            yield _DIRECT_HIT
        if self.settings.needs_service:
            yield "The drive needs a service. Type `service` or `stutterwarp service`."
        if self.settings.sensors_down:
            yield SENSORS_DOWN

    def dangers(self) -> Iterator[str]:
        yield from _deadly(self.settings)
        if not self.settings.good_sensors:
            yield _POOR_SENSORS

    def refuse_if_deadly(self) -> None:
        """Refuse a trip that would destroy the ship. `plot` only names the danger."""
        self.ctx.bars.enforce(_deadly(self.settings))
        if not self.settings.good_sensors:
            self.ctx.warn(_POOR_SENSORS)

    def task(self, difficulty: str, *dms: tuple[str, float]) -> Check:
        ladder = self.rules.ladder
        missed = self.rules.crew.missed_overhaul * self.missed_overhauls
        terms = working(*dms, ("missed overhauls", missed))
        return Check(
            TWO_DICE,
            getattr(ladder, difficulty),
            bonus=int(total(terms)),
            working=terms,
            grade=ladder.grade,
            typed_margin=max(0, ladder.spectacular - _TYPED_SHORT),
        )

    def pilot(self) -> tuple[int, str]:
        return self.ctx.ship.best("piloting", self.settings.pilot, self.rules.stock_crew.pilot)

    def pilots_job(self) -> Job:
        typed = self.settings.pilot is not None
        return Job("piloting", "--pilot", typed, self.rules.stock_crew.pilot)

    def engineers_job(self) -> Job:
        typed = bool(self.settings.engineers)
        return Job("stutterwarp", "--engineers", typed, self.rules.stock_crew.engineers)

    def shifts(self) -> tuple[tuple[int, ...], ...]:
        """Return the engineers' skills in each shift, from the settings or else from the crew."""
        if self.settings.engineers:
            return self.settings.engineers
        if "stutterwarp" not in self.ctx.ship.crew.by_skill:
            return (self.rules.stock_crew.engineers,)
        by_shift: dict[int, list[int]] = {}
        for each in self.ctx.ship.skilled("stutterwarp"):
            by_shift.setdefault(each.scores.get("shift", 1), []).append(each.skills["stutterwarp"])
        return tuple(tuple(by_shift[number]) for number in sorted(by_shift)) or ((0,),)

    def best_engineer(self) -> int:
        return max(map(max, self.shifts()))


def _deadly(ship: StutterSettings) -> Iterator[str]:
    if ship.atmosphere:
        yield "Deadly: an atmosphere would merge with the air in every cabin, suit and bottle."
    if ship.black_globe:
        yield "Deadly: a raised black globe would vaporise the ship in seconds."
    if ship.jump_drive:
        yield "Deadly: the one ship that tried this with a jump drive aboard was never seen again."
