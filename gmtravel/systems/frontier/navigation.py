"""The rolls that decide where a jump through the Void ends."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from gmtravel.charts.places import Leg, Offset
from gmtravel.dice.checks import REFEREE, Check, Modifier, total, working
from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.frontier import calls
from gmtravel.systems.frontier.hazards import hazard_modifiers
from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.systems.frontier.timing import Flying, full_plot_hours, phases, run_up_hours
from gmtravel.travel.trip import ARRIVED, Trip

VoidTrip = Trip[VoidSettings]


class Astrogators(NamedTuple):
    levels: tuple[int, ...]
    name: str = ""  # of the best, if they are of the crew
    hired: bool = False

    @property
    def level(self) -> float:
        return sum(self.levels) / len(self.levels)


def astrogators(rules: FrontierRules, trip: VoidTrip) -> Astrogators:
    if trip.settings.skill:
        return Astrogators(trip.settings.skill)
    crew = [each for each in trip.ship.skilled("astrogation") if each.skills["astrogation"] > 0]
    if not crew:
        return Astrogators((rules.hired_astrogator,), hired=True)
    return Astrogators(tuple(each.skills["astrogation"] for each in crew), crew[0].name)


def is_new_route(trip: VoidTrip, leg: Leg) -> bool:
    return trip.settings.uncharted if leg.bare else leg.lane is None


def can_hurry(ship: VoidSettings) -> bool:
    willing = ship.service in ("private", "express") or (
        ship.service == "military" and ship.emergency
    )
    return willing and not ship.ion and not ship.hull_damage


def how_flown(rules: FrontierRules, trip: VoidTrip, leg: Leg) -> Flying:
    ship = trip.settings
    shifts = len(astrogators(rules, trip).levels) > 1
    flying = Flying(ship.pace, ship.brake or ship.pace, shifts, ship.hours)
    if ship.escape and trip.progress.first:
        pace = min(rules.most_pace, ship.adf) if can_hurry(ship) else 1
        flying = Flying(pace, max(pace, flying.brake), shifts)
        return flying._replace(smoked_at=_least_plot(rules, trip, leg, flying))
    return flying


def _least_plot(rules: FrontierRules, trip: VoidTrip, leg: Leg, flying: Flying) -> float:
    """The fewest hours that give any chance, or as many as the run-up allows for nothing."""
    full_plot = full_plot_hours(rules, leg.distance)
    free = run_up_hours(rules) / flying.pace / (1 if flying.shifts else 2)
    least = max(free, rules.least_plot_hours_per_ly * leg.distance)
    for hours in (least, *(full_plot * tenth / 10 for tenth in range(1, 10))):
        if least <= hours < full_plot and _risk_check(rules, trip, leg, hours).target > 0:
            return hours
    return full_plot


def percent_check(rules: FrontierRules, *modifiers: Modifier) -> Check:
    """Add it all up, round down, and hold it between nothing and the best chance allowed."""
    chance = math.floor(round(total(modifiers), 9))
    held = min(max(chance, 0), rules.most_chance)
    limit = working((f"the limit of {held}", held - chance))
    return Check(D100, held, under=True, working=(*modifiers, *limit))


def _common_modifiers(rules: FrontierRules, trip: VoidTrip, leg: Leg) -> tuple[Modifier, ...]:
    return (*hazard_modifiers(rules, trip.settings, leg), *working((REFEREE, trip.mod)))


def _risk_check(rules: FrontierRules, trip: VoidTrip, leg: Leg, plotted: float) -> Check:
    level = astrogators(rules, trip).level
    tenths = math.floor(round(10 * plotted / full_plot_hours(rules, leg.distance), 9))
    return percent_check(
        rules,
        Modifier(f"level {level:.3g}", rules.risk.per_level * level),
        Modifier(f"{tenths} tenths of the plot", rules.risk.per_tenth * tenths),
        *_common_modifiers(rules, trip, leg),
    )


def _chart_check(rules: FrontierRules, trip: VoidTrip, leg: Leg) -> Check:
    level, rule = astrogators(rules, trip).level, rules.new_route
    return percent_check(
        rules,
        Modifier("base", rule.base),
        Modifier(f"level {level:.3g}", rule.per_level * level),
        Modifier(f"{leg.distance:.3g} ly", rule.per_ly * leg.distance),
        *_common_modifiers(rules, trip, leg),
    )


def checks_owed(
    rules: FrontierRules, trip: VoidTrip, leg: Leg, plotted: float
) -> Iterator[tuple[Call, Check]]:
    name = astrogators(rules, trip).name
    if plotted < full_plot_hours(rules, leg.distance) - 1e-9:
        yield calls.RISK.by(name), _risk_check(rules, trip, leg, plotted)
    if is_new_route(trip, leg):
        yield calls.CHART.by(name), _chart_check(rules, trip, leg)


def too_little_plot(rules: FrontierRules, leg: Leg, plotted: float) -> bool:
    return plotted < rules.least_plot_hours_per_ly * leg.distance - 1e-9


def outcome_of(rules: FrontierRules, trip: VoidTrip, leg: Leg, rolls: Rolls) -> str:
    if trip.doomed:
        return "misjump"
    worn = trip.settings.circuit_is_worn
    if worn and (outcome := rolls.table(calls.CIRCUIT, rules.worn_circuit)) != ARRIVED:
        return outcome
    plotted = phases(rules, leg.distance, how_flown(rules, trip, leg)).plotted
    if too_little_plot(rules, leg, plotted):
        return "misjump"
    made = [bool(rolls.check(*owed)) for owed in checks_owed(rules, trip, leg, plotted)]
    return ARRIVED if all(made) else "misjump"


def misjump_offset(rules: FrontierRules, leg: Leg, rolls: Rolls) -> Offset:
    length = leg.distance * rolls.amount(calls.LENGTH, rules.misjump.tenths) / 10
    swing = math.radians(rolls.amount(calls.BEARING, rules.misjump.degrees))
    return Offset(length * math.cos(swing), length * math.sin(swing))
