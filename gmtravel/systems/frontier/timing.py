"""How long a leg takes, how much of its plot gets done, and what it costs the ship."""

import math
from typing import NamedTuple

from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings

_TURNS_AN_HOUR = 6


class Flying(NamedTuple):
    """How one leg is flown."""

    pace: int
    brake: int
    shifts: bool  # two or more astrogators keep the plot going day and night
    smoked_at: float | None = None  # the hours of plot at which the ship jumps regardless


class Phases(NamedTuple):
    """All in hours."""

    before_launch: float
    accelerating: float
    braking: float
    plotted: float

    @property
    def to_void(self) -> float:
        return self.before_launch + self.accelerating

    @property
    def whole(self) -> float:
        return self.to_void + self.braking


def run_up_hours(rules: FrontierRules) -> float:
    """To jump speed at ADF 1."""
    return rules.jump_speed / _TURNS_AN_HOUR


def full_plot_hours(rules: FrontierRules, light_years: float) -> float:
    return rules.plot_hours_per_ly * light_years


def phases(rules: FrontierRules, light_years: float, flying: Flying) -> Phases:
    full_plot = full_plot_hours(rules, light_years)
    share = 1 if flying.shifts else 0.5  # of each day that is spent plotting
    expanded = max(run_up_hours(rules), 2 * full_plot)
    steady = expanded if rules.timing == "expanded" else 2 * full_plot
    if flying.smoked_at is None:
        accelerating = steady / flying.pace
        plotted = min(full_plot, share * expanded / flying.pace)
        early = full_plot
    else:
        accelerating = max(run_up_hours(rules) / flying.pace, flying.smoked_at / share)
        plotted = early = flying.smoked_at
    before_launch = 2 * early if rules.timing == "knight-hawks" else 0
    return Phases(before_launch, accelerating, steady / flying.brake, plotted)


def steady_thrust(rules: FrontierRules, light_years: float) -> float:
    return min(1, run_up_hours(rules) / (2 * full_plot_hours(rules, light_years)))


def fuel_burned(rules: FrontierRules, ship: VoidSettings) -> float:
    return ship.engines * (2 * rules.jump_speed if ship.ion else 1)


def fuel_price(rules: FrontierRules, ship: VoidSettings) -> float:
    return rules.ion_fuel if ship.ion else rules.atomic_fuel


def breakdown_percent(rules: FrontierRules, ship: VoidSettings, flying: Flying, leg: Phases) -> int:
    percent = math.floor(ship.age / rules.breakdown_years)
    if rules.ship_stress:
        hours_at = {flying.pace: leg.accelerating}
        hours_at[flying.brake] = hours_at.get(flying.brake, 0) + leg.braking
        for factor, hours in hours_at.items():
            percent += (factor - 1) * math.ceil(round(hours / rules.day_hours, 9))
    return min(100, percent)
