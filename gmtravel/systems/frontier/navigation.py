"""A leg, through the Void or within a system: its time, its fuel and where it ends."""

import math
import re
from functools import lru_cache
from typing import NamedTuple, cast, get_args

from gmtravel.charts.places import Exposure, Leg, LegHazard, Offset
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import match, slug
from gmtravel.common.quantities import KM_IN_AN_AU
from gmtravel.dice.checks import REFEREE, Check, Modifier, total, working
from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import roll_specs
from gmtravel.systems.frontier.events import MISJUMP, NO_JUMP
from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.travel.context import ARRIVED, Context, Outcome

TURNS_AN_HOUR = 6
_HEX_KM = 10_000
VoidContext = Context[VoidSettings]


class Astrogators(NamedTuple):
    levels: tuple[int, ...]
    name: str = ""  # of the best, if they are of the crew

    @property
    def level(self) -> float:
        return sum(self.levels) / len(self.levels)


class Flying(NamedTuple):
    """How one leg is flown, and the hours that each part of it takes."""

    pace: int
    brake: int
    crew: Astrogators
    shifts: bool  # two or more astrogators keep the plot going day and night
    before_launch: float
    accelerating: float
    braking: float
    plotted: float
    thrust: float  # the steady ADF that reaches jump speed at the moment of the jump

    @property
    def to_void(self) -> float:
        return self.before_launch + self.accelerating

    @property
    def whole(self) -> float:
        return self.to_void + self.braking


def run_up_hours(rules: FrontierRules) -> float:
    """Give the hours that a ship needs to reach jump speed at ADF 1."""
    return rules.jump_speed / TURNS_AN_HOUR


def full_plot_hours(rules: FrontierRules, light_years: float) -> float:
    return plot_scale(rules) * rules.plot_hours_per_ly * light_years


def least_plot_hours(rules: FrontierRules, light_years: float) -> float:
    """Give the fewest hours of plotting that give a jump any chance."""
    return plot_scale(rules) * rules.least_plot_hours_per_ly * light_years


def plot_scale(rules: FrontierRules) -> int:
    """Knight Hawks takes twice the hours over a plot, for the same chances."""
    return 2 if rules.timing == "knight-hawks" else 1


def pace_of(rules: FrontierRules, ship: VoidSettings) -> int:
    return max(ship.pace, rules.express.pace if ship.service == "express" else 1)


def fuel_burned(rules: FrontierRules, ship: VoidSettings) -> float:
    return ship.engines * (2 * rules.jump_speed if ship.ion else 1)


def fuel_price(rules: FrontierRules, ship: VoidSettings) -> float:
    return rules.ion_fuel if ship.ion else rules.atomic_fuel


def age_in_years(ctx: VoidContext, hours_on: float = 0) -> float:
    since = max(0, ctx.ship.clock + hours_on - ctx.settings.age_given_at)
    year_hours = ctx.calendar.year_days * ctx.calendar.day_hours
    return round(ctx.settings.age + since / year_hours, 9)


def breakdown_percent(rules: FrontierRules, age: float, flying: Flying, overdue: int) -> int:
    """Give a jump's chance of a breakdown. `overdue` is 1 for the first jump past an overhaul."""
    percent = math.floor(age / rules.breakdown_years)
    if overdue > 0:
        percent += rules.overhaul.overdue + rules.overhaul.further * (overdue - 1)
    if rules.ship_stress:
        hours_at = {flying.pace: flying.accelerating}
        hours_at[flying.brake] = hours_at.get(flying.brake, 0) + flying.braking
        for factor, hours in hours_at.items():
            percent += (factor - 1) * math.ceil(round(hours / rules.day_hours, 9))
    return min(100, percent)


_TYPED = r"([^:=]+):([^:=]+)(?:=\s*([-+]?\d{1,4}))?"


def points_for(rules: FrontierRules, peril: LegHazard) -> int | None:
    if peril.modifier is not None:
        return peril.modifier
    return rules.hazards.get(slug(peril.kind), {}).get(peril.exposure)


def typed_hazard(rules: FrontierRules, text: str) -> LegHazard:
    with located(f"--hazard {text}"):
        if not (found := re.fullmatch(_TYPED, text.strip().replace("−", "-"))):
            raise BadInput("give its kind and where it lies, such as solar-flare:departure.")
        exposure = cast(Exposure, match(found[2], get_args(Exposure), "part of a leg called"))
        if found[3]:
            return LegHazard(slug(found[1]), exposure, int(found[3]))
        peril = LegHazard(match(found[1], rules.hazards, "hazard"), exposure)
        if points_for(rules, peril) is None:
            raise BadInput(f"the table has no figure there. Give one: {peril.kind}:{exposure}=-20.")
        return peril


def astrogators(rules: FrontierRules, ctx: VoidContext) -> Astrogators:
    if ctx.settings.skill:
        return Astrogators(ctx.settings.skill)
    crew = [each for each in ctx.ship.skilled("astrogation") if each.skills["astrogation"] > 0]
    if not crew:
        level = ctx.ship.best("astrogation", None, rules.hired_astrogator)[0]
        return Astrogators((level or rules.hired_astrogator,))
    return Astrogators(tuple(each.skills["astrogation"] for each in crew), crew[0].name)


def is_new_route(ctx: VoidContext, leg: Leg) -> bool:
    return ctx.settings.uncharted if leg.bare else leg.lane is None


def can_hurry(ship: VoidSettings) -> bool:
    willing = ship.emergency if ship.service == "military" else ship.service != "corporate"
    return willing and not ship.ion and not ship.hull_damage


def how_flown(rules: FrontierRules, ctx: VoidContext, leg: Leg) -> Flying:
    ship = ctx.settings
    crew = astrogators(rules, ctx)
    shifts = len(crew.levels) > 1 or ship.service == "express"
    pace = pace_of(rules, ship)
    brake = ship.brake or pace
    smoked_at = ship.hours  # the hours of plot at which the ship jumps regardless
    if ship.escape and ctx.progress.first:
        pace = min(rules.most_pace, ship.adf) if can_hurry(ship) else 1
        brake = max(pace, brake)
        smoked_at = _least_plot(rules, ctx, leg, pace, shifts)
    scale = plot_scale(rules)  # the work below is in the article's hours of plot
    run_up = run_up_hours(rules)
    full_plot = full_plot_hours(rules, leg.distance) / scale
    share = 1 if shifts else 0.5  # of each day that is spent plotting
    expanded = max(run_up, 2 * full_plot)
    steady = expanded if rules.timing == "expanded" else 2 * full_plot
    if smoked_at is None:
        accelerating = steady / pace
        plotted = min(full_plot, share * expanded / pace)
        early = full_plot
    else:
        plotted = early = smoked_at / scale
        accelerating = max(run_up / pace, plotted / share)
    before_launch = 2 * early if rules.timing == "knight-hawks" else 0
    # New orders that found the ship still slow have left the earliest hour of the jump in the memo.
    not_before = float(ctx.progress.memo[0]) if ctx.progress.memo else 0
    if not_before > before_launch + accelerating:
        accelerating = not_before - before_launch
        plotted = max(plotted, min(full_plot, share * accelerating))
    braking = steady / brake
    plotted *= scale
    thrust = min(pace, run_up / accelerating) if accelerating else pace
    return Flying(pace, brake, crew, shifts, before_launch, accelerating, braking, plotted, thrust)


def _least_plot(rules: FrontierRules, ctx: VoidContext, leg: Leg, pace: int, shifts: bool) -> float:
    """Give the fewest plotting hours with any chance, or more if they cause no delay."""
    full_plot = full_plot_hours(rules, leg.distance)
    free = plot_scale(rules) * run_up_hours(rules) / pace / (1 if shifts else 2)
    least = max(free, least_plot_hours(rules, leg.distance))
    for hours in (least, *(full_plot * tenth / 10 for tenth in range(1, 10))):
        if least <= hours < full_plot and _risk_check(rules, ctx, leg, hours).target > 0:
            return hours
    return full_plot


@lru_cache(maxsize=256)
def percent_check(rules: FrontierRules, *modifiers: Modifier) -> Check:
    """Build a D100 check from the modifiers, rounded down and kept within the allowed range."""
    chance = math.floor(round(total(modifiers), 9))
    held = min(max(chance, 0), rules.most_chance)
    limit = working((f"the limit of {held}", held - chance))
    return Check(D100, held, under=True, working=(*modifiers, *limit))


def _common_modifiers(rules: FrontierRules, ctx: VoidContext, leg: Leg) -> tuple[Modifier, ...]:
    perils = (*leg.perils, *(typed_hazard(rules, text) for text in ctx.settings.hazard))
    hazards = ((f"{each.kind} ({each.exposure})", points_for(rules, each) or 0) for each in perils)
    return working(*hazards, (REFEREE, ctx.mod))


def _risk_check(rules: FrontierRules, ctx: VoidContext, leg: Leg, plotted: float) -> Check:
    level = astrogators(rules, ctx).level
    tenths = math.floor(round(10 * plotted / full_plot_hours(rules, leg.distance), 9))
    return percent_check(
        rules,
        Modifier(f"level {level:.3g}", rules.risk.per_level * level),
        Modifier(f"{tenths} tenths of the plot", rules.risk.per_tenth * tenths),
        *_common_modifiers(rules, ctx, leg),
    )


def _chart_check(rules: FrontierRules, ctx: VoidContext, leg: Leg) -> Check:
    level, rule = astrogators(rules, ctx).level, rules.new_route
    return percent_check(
        rules,
        Modifier("base", rule.base),
        Modifier(f"level {level:.3g}", rule.per_level * level),
        Modifier(f"{leg.distance:.3g} ly", rule.per_ly * leg.distance),
        *_common_modifiers(rules, ctx, leg),
    )


def too_little_plot(rules: FrontierRules, leg: Leg, plotted: float) -> bool:
    return plotted < least_plot_hours(rules, leg.distance) - 1e-9


def outcome_of(
    rules: FrontierRules, ctx: VoidContext, leg: Leg, flying: Flying, rolls: Rolls
) -> Outcome:
    if ctx.must_misjump:
        return MISJUMP
    worn = ctx.settings.circuit_is_worn
    if worn and (outcome := rolls.table(roll_specs.CIRCUIT, rules.worn_circuit)) != ARRIVED:
        return NO_JUMP if outcome == NO_JUMP else MISJUMP
    plotted, name = flying.plotted, flying.crew.name
    if too_little_plot(rules, leg, plotted):
        return MISJUMP
    made = []
    if plotted < full_plot_hours(rules, leg.distance) - 1e-9:
        risk = _risk_check(rules, ctx, leg, plotted)
        made.append(bool(rolls.check(roll_specs.RISK.by(name), risk)))
    if is_new_route(ctx, leg):
        made.append(bool(rolls.check(roll_specs.CHART.by(name), _chart_check(rules, ctx, leg))))
    return ARRIVED if all(made) else MISJUMP


def misjump_offset(rules: FrontierRules, leg: Leg, rolls: Rolls) -> Offset:
    length = leg.distance * rolls.amount(roll_specs.LENGTH, rules.misjump.tenths) / 10
    swing = math.radians(rolls.amount(roll_specs.BEARING, rules.misjump.degrees))
    return Offset(length * math.cos(swing), length * math.sin(swing))


class Crossing(NamedTuple):
    """A leg within a system: the ship thrusts, turns over and brakes, with no Void."""

    pace: int
    brake: int
    top_speed: float  # hexes a turn
    hours: float
    fuel: float


def is_local(leg: Leg) -> bool:
    return leg.unit == "au"


def crossing(rules: FrontierRules, ship: VoidSettings, leg: Leg) -> Crossing:
    pace = pace_of(rules, ship)
    brake = ship.brake or pace
    turns_per_hex_of_speed = 1 / pace + 1 / brake  # to gain it, and to shed it again
    top_speed = math.sqrt(2 * leg.distance * KM_IN_AN_AU / _HEX_KM / turns_per_hex_of_speed)
    hours = top_speed * turns_per_hex_of_speed / TURNS_AN_HOUR
    return Crossing(pace, brake, top_speed, hours, 2 * top_speed * ship.engines * ship.ion)
