"""A leg, through the Void or within a system: its time, its fuel and where it ends."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import cast, get_args

from gmtravel.campaign.ship import changes
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Exposure, Leg, LegHazard, Offset
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import match, slug
from gmtravel.common.quantities import KM_IN_AN_AU
from gmtravel.dice.checks import REFEREE, Check, Modifier, total, working
from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import roll_specs
from gmtravel.systems.frontier.events import MISJUMP, NO_JUMP, Thrusted
from gmtravel.systems.frontier.rules import TURNS_AN_HOUR, FrontierRules
from gmtravel.systems.frontier.settings import VoidContext, VoidSettings
from gmtravel.travel.context import ARRIVED, Outcome, Step

_HEX_KM = 10_000
_TYPED_HAZARD = r"([^:=]+):([^:=]+)(?:=\s*([-+]?\d{1,4}))?"


def is_local(leg: Leg) -> bool:
    return leg.unit == "au"


def pace_of(rules: FrontierRules, ship: VoidSettings) -> int:
    return max(ship.pace, rules.express.pace if ship.service == "express" else 1)


def age_in_years(ctx: VoidContext, hours_on: float = 0) -> float:
    since = max(0, ctx.ship.clock + hours_on - ctx.settings.age_given_at)
    year_hours = ctx.calendar.year_days * ctx.calendar.day_hours
    return round(ctx.settings.age + since / year_hours, 9)


def points_for(rules: FrontierRules, peril: LegHazard) -> int | None:
    if peril.modifier is not None:
        return peril.modifier
    return rules.hazards.get(slug(peril.kind), {}).get(peril.exposure)


def typed_hazard(rules: FrontierRules, text: str) -> LegHazard:
    with located(f"--hazard {text}"):
        if not (found := re.fullmatch(_TYPED_HAZARD, text.strip().replace("−", "-"))):
            raise BadInput("give its kind and where it lies, such as solar-flare:departure.")
        exposure = cast(Exposure, match(found[2], get_args(Exposure), "part of a leg called"))
        if found[3]:
            return LegHazard(slug(found[1]), exposure, int(found[3]))
        peril = LegHazard(match(found[1], rules.hazards, "hazard"), exposure)
        if points_for(rules, peril) is None:
            raise BadInput(f"the table has no figure there. Give one: {peril.kind}:{exposure}=-20.")
        return peril


def astrogators(rules: FrontierRules, ctx: VoidContext) -> tuple[Sequence[int], str]:
    """Give the levels of those who plot, and the name of the best if they are of the crew."""
    if ctx.settings.skill:
        return ctx.settings.skill, ""
    crew = [each for each in ctx.ship.skilled("astrogation") if each.skills["astrogation"] > 0]
    if not crew:
        level = ctx.ship.best("astrogation", None, rules.hired_astrogator)[0]
        return [level or rules.hired_astrogator], ""
    return [each.skills["astrogation"] for each in crew], crew[0].name


def is_new_route(ctx: VoidContext, leg: Leg) -> bool:
    return ctx.settings.uncharted if leg.bare else leg.lane is None


@lru_cache(maxsize=256)
def percent_check(rules: FrontierRules, *modifiers: Modifier) -> Check:
    """Build a D100 check from the modifiers, rounded down and kept within the allowed range."""
    chance = math.floor(round(total(modifiers), 9))
    held = min(max(chance, 0), rules.most_chance)
    limit = working((f"the limit of {held}", held - chance))
    return Check(D100, held, under=True, working=(*modifiers, *limit))


class Jump:
    """How one leg through the Void is flown, and the hours that each part of it takes."""

    def __init__(self, rules: FrontierRules, ctx: VoidContext, leg: Leg) -> None:
        self.rules = rules
        self.ctx = ctx
        self.leg = leg
        ship = ctx.settings
        levels, self.astrogator = astrogators(rules, ctx)
        self.level = sum(levels) / len(levels)
        # Two or more astrogators keep the plot going day and night.
        self.shifts = len(levels) > 1 or ship.service == "express"
        self.full_plot = rules.full_plot_hours(leg.distance)
        # With fewer hours of plotting than this, a jump has no chance.
        self.least_plot = rules.plot_scale * rules.least_plot_hours_per_ly * leg.distance
        self.void_seconds = rules.void_seconds_per_ly * leg.distance
        self.fuel = ship.engines * (2 * rules.jump_speed if ship.ion else 1)
        self.pace = pace_of(rules, ship)
        self.brake = ship.brake or self.pace
        smoked_at = ship.hours
        if ship.escape and ctx.progress.first:
            self.pace = min(rules.most_pace, ship.adf) if ship.can_hurry else 1
            self.brake = max(self.pace, self.brake)
            smoked_at = self._earliest_plot()
        self._work_out_hours(smoked_at)

    def _earliest_plot(self) -> float:
        """Give the fewest plotting hours with any chance, or more if they cause no delay."""
        run_up = self.rules.plot_scale * self.rules.run_up_hours / self.pace
        least = max(run_up if self.shifts else run_up / 2, self.least_plot)
        for hours in (least, *(self.full_plot * tenth / 10 for tenth in range(1, 10))):
            if least <= hours < self.full_plot and self._risk_check(hours).target > 0:
                return hours
        return self.full_plot

    def _work_out_hours(self, smoked_at: float | None) -> None:
        """`smoked_at` is the hours of plot at which the ship jumps regardless, if there are any."""
        rules, run_up, memo = self.rules, self.rules.run_up_hours, self.ctx.progress.memo
        full_plot = self.full_plot / rules.plot_scale  # in the article's hours of plot
        share = 1 if self.shifts else 0.5  # of each day that is spent plotting
        expanded = max(run_up, 2 * full_plot)
        steady = expanded if rules.timing == "expanded" else 2 * full_plot
        if smoked_at is None:
            self.accelerating = steady / self.pace
            plotted = min(full_plot, share * expanded / self.pace)
            early = full_plot
        else:
            plotted = early = smoked_at / rules.plot_scale
            self.accelerating = max(run_up / self.pace, plotted / share)
        self.before_launch = 2 * early if rules.timing == "knight-hawks" else 0
        # New orders that found the ship still slow have left the jump's earliest hour in the memo.
        not_before = float(memo[0]) if memo else 0
        if not_before > self.before_launch + self.accelerating:
            self.accelerating = not_before - self.before_launch
            plotted = max(plotted, min(full_plot, share * self.accelerating))
        self.plotted = plotted * rules.plot_scale
        self.too_little_plot = self.plotted < self.least_plot - 1e-9
        self.to_void = self.before_launch + self.accelerating
        self.braking = steady / self.brake
        self.hours = self.to_void + self.braking
        # The steady ADF that reaches jump speed at the moment of the jump.
        self.thrust = min(self.pace, run_up / self.accelerating) if self.accelerating else self.pace

    def _check(self, *modifiers: Modifier) -> Check:
        """Build a navigation check, adding the hazards and the referee's modifier."""
        typed = (typed_hazard(self.rules, text) for text in self.ctx.settings.hazard)
        hazards = (
            (f"{peril.kind} ({peril.exposure})", points_for(self.rules, peril) or 0)
            for peril in (*self.leg.perils, *typed)
        )
        return percent_check(self.rules, *modifiers, *working(*hazards, (REFEREE, self.ctx.mod)))

    def _risk_check(self, plotted: float) -> Check:
        tenths = math.floor(round(10 * plotted / self.full_plot, 9))
        return self._check(
            Modifier(f"level {self.level:.3g}", self.rules.risk.per_level * self.level),
            Modifier(f"{tenths} tenths of the plot", self.rules.risk.per_tenth * tenths),
        )

    def _chart_check(self) -> Check:
        rule = self.rules.new_route
        return self._check(
            Modifier("base", rule.base),
            Modifier(f"level {self.level:.3g}", rule.per_level * self.level),
            Modifier(f"{self.leg.distance:.3g} ly", rule.per_ly * self.leg.distance),
        )

    def fly(self, rolls: Rolls) -> Step:
        ship, outcome = self.ctx.settings, self._outcome(rolls)
        if outcome == NO_JUMP:
            wear = changes(VoidSettings, worn=True, wear_noticed=True)
        else:
            wear = changes(
                VoidSettings,
                circuit_jumps=ship.circuit_jumps + 1,
                circuit="gone" if ship.circuit == "rigged" else ship.circuit,
                jumps_since_overhaul=ship.jumps_since_overhaul + bool(ship.jumps_between_overhauls),
            )
        step = Step(outcome, self.hours, self.fuel, changes=wear)
        if outcome != MISJUMP:
            return step
        rule = self.rules.misjump
        length = self.leg.distance * rolls.amount(roll_specs.LENGTH, rule.tenths) / 10
        swing = math.radians(rolls.amount(roll_specs.BEARING, rule.degrees))
        reached = Offset(length * math.cos(swing), length * math.sin(swing))
        return step._replace(reached=reached, snap=rule.within or 1e-9, lost=True)

    def _outcome(self, rolls: Rolls) -> Outcome:
        if self.ctx.must_misjump:
            return MISJUMP
        if self.ctx.settings.circuit_is_worn:
            result = rolls.table(roll_specs.CIRCUIT, self.rules.worn_circuit)
            if result != ARRIVED:
                return NO_JUMP if result == NO_JUMP else MISJUMP
        if self.too_little_plot:
            return MISJUMP
        checks = []
        if self.plotted < self.full_plot - 1e-9:
            checks.append((roll_specs.RISK, self._risk_check(self.plotted)))
        if is_new_route(self.ctx, self.leg):
            checks.append((roll_specs.CHART, self._chart_check()))
        made = [bool(rolls.check(spec.by(self.astrogator), check)) for spec, check in checks]
        return ARRIVED if all(made) else MISJUMP

    def breakdown_percent(self, age: float, overdue: int) -> int:
        """Give the chance of a breakdown. `overdue` is 1 for the first jump past an overhaul."""
        rules = self.rules
        percent = math.floor(age / rules.breakdown_years)
        if overdue > 0:
            percent += rules.overhaul.overdue + rules.overhaul.further * (overdue - 1)
        if rules.ship_stress:
            hours_at = {self.pace: self.accelerating}
            hours_at[self.brake] = hours_at.get(self.brake, 0) + self.braking
            for factor, hours in hours_at.items():
                percent += (factor - 1) * math.ceil(round(hours / rules.day_hours, 9))
        return min(100, percent)


def jumps_along(rules: FrontierRules, ctx: VoidContext, legs: Iterable[Leg]) -> Iterator[Jump]:
    """Give each leg's jump. Only the first is affected by --escape or by new orders."""
    for leg in legs:
        yield Jump(rules, ctx.flying(leg), leg)
        ctx = ctx._replace(progress=Progress(first=False))


class Crossing:
    """A leg within a system: the ship thrusts, turns over and brakes, with no Void."""

    def __init__(self, rules: FrontierRules, ship: VoidSettings, leg: Leg) -> None:
        self.pace = pace_of(rules, ship)
        self.brake = ship.brake or self.pace
        turns_per_hex_of_speed = 1 / self.pace + 1 / self.brake  # to gain it, and to shed it again
        hexes = leg.distance * KM_IN_AN_AU / _HEX_KM
        self.top_speed = math.sqrt(2 * hexes / turns_per_hex_of_speed)  # hexes a turn
        self.hours = self.top_speed * turns_per_hex_of_speed / TURNS_AN_HOUR
        self.fuel = 2 * self.top_speed * ship.engines * ship.ion

    def fly(self) -> Step:
        return Step(ARRIVED, self.hours, self.fuel)

    def event(self) -> Thrusted:
        return Thrusted(pace=self.pace, brake=self.brake, top_speed=round(self.top_speed, 1))
