"""Within a system: thrust, turn over and brake, with no Void."""

import math
from typing import NamedTuple

from gmtravel.charts.places import Leg
from gmtravel.common.quantities import KM_IN_AN_AU
from gmtravel.systems.frontier.navigation import TURNS_AN_HOUR, pace_of
from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings

_HEX_KM = 10_000
VOID_ONLY = ("hours", "escape", "uncharted", "hazard", "sedate", "freeze")


class Crossing(NamedTuple):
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
