"""Random directions, for a ship that goes astray."""

import math
from typing import Any

from gmtravel.campaign.entries import Visit
from gmtravel.campaign.ship import Ship
from gmtravel.charts.chart import UNCHARTED
from gmtravel.charts.places import Offset, Place
from gmtravel.common.quantities import Unit, convert
from gmtravel.dice.dice import Dice
from gmtravel.travel.legs import is_charted
from gmtravel.travel.trip import Trip

CLOCK = Dice(1, 12)  # 12 is dead ahead, and 3 is to starboard


def strayed(along: float, distance: float, clock: float, rise: float = 0) -> Offset:
    """So far from a point on the leg. `rise` runs from -1, straight down, to 1, straight up."""
    bearing = clock / CLOCK.sides * math.tau
    level = distance * math.sqrt(1 - rise**2)
    return Offset(along + level * math.cos(bearing), level * math.sin(bearing), distance * rise)


def thrown_to(trip: Trip[Any], offset: Offset, unit: Unit) -> Place:
    """Where a ship ends that is thrown from where it stands, with no leg to measure from."""
    place = trip.ship.place
    if not is_charted(place):
        return UNCHARTED
    chart = trip.chart()
    return chart.offset(place, None, Offset(*(convert(part, unit, chart.unit) for part in offset)))


def displaced(
    trip: Trip[Any], place: Place, *, lost: bool = False
) -> tuple[Ship[Any], list[Visit]]:
    """The ship put somewhere else, and its trail. Any voyage must then be plotted afresh."""
    ship, voyage = trip.ship, trip.ship.voyage
    voyage = voyage.broken_off("moved") if voyage and not voyage.goal.is_at(place) else None
    trail = [Visit(place, ship.clock, "referee" if lost else "all")]
    return ship._replace(place=place, lost=lost, voyage=voyage), trail
