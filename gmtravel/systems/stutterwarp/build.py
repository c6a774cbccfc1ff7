"""What follows from a ship's sheet: its drive's size, its fuel, and the state of its upkeep."""

import math

from gmtravel.campaign.ship import Ship
from gmtravel.systems.stutterwarp.rules import StutterRules
from gmtravel.systems.stutterwarp.settings import StutterSettings

DAY = 24
_MOST_DOUBLINGS = 60  # by then the universe is over, and the arithmetic soon would be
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
    """The age of each set in store, the freshest first."""
    grown = ship.settings.crystals_grown_on_days
    return sorted(max(0, ship.clock / DAY - day) / rules.overhaul.days for day in grown)


def slowing(rules: StutterRules, ship: StutterShip) -> int:
    """What the time under way is multiplied by."""
    settings = ship.settings
    doublings = settings.safety + missed_overhauls(rules, ship) + math.floor(settings.crystal_age)
    return 1 << min(doublings, _MOST_DOUBLINGS)
