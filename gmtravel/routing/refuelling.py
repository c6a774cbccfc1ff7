"""Fuel along a route: what is left after a leg, and what filling the tank does to it."""

from typing import NamedTuple

from gmtravel.charts.places import Filling, FuelSource
from gmtravel.routing.query import FuelRules, Tank
from gmtravel.routing.scores import NOISE


class Aboard(NamedTuple):
    """The fuel in the tank. If any of it is unrefined, it all counts as unrefined."""

    amount: float
    unrefined: bool = False

    def after(self, burn: float) -> "Aboard | None":
        """Return the fuel that is left after a leg, or None if it runs out."""
        if not suffices(self.amount, burn):
            return None
        return EMPTY if suffices(burn, self.amount) else Aboard(self.amount - burn, self.unrefined)

    def topped_up(self, amount: float, source: FuelSource, rules: FuelRules | None) -> "Aboard":
        """Return the fuel after refuelling. `amount` is what the tank then holds."""
        if not rules or rules.purifies:
            return Aboard(amount)
        spoiled = self.unrefined and suffices(self.amount, rules.dregs)
        return Aboard(amount, spoiled or source != "refined")

    def serves_for(self, other: "Aboard") -> bool:
        """Say whether this fuel is at least as useful to a ship as the other.

        Less unrefined fuel may be better than more, since it runs low sooner. That is not weighed
        for a ragged amount, because then nearly every route would leave an amount of its own.
        """
        if not suffices(self.amount, other.amount):
            return False
        if not (self.unrefined and other.unrefined):
            return not self.unrefined
        ragged = round(other.amount, 3) != round(other.amount, 9)
        return ragged or suffices(other.amount, self.amount)


EMPTY = Aboard(0.0)


def suffices(fuel: float, wanted: float) -> bool:
    return fuel >= wanted * (1 - NOISE)


def filling(tank: Tank, fuel: Aboard, least_hours: float) -> Filling:
    """Describe a filling of the tank, in the drive's own unit of fuel."""
    scale = tank.rules.scale if tank.rules else 1
    taken, dirty = tank.capacity - fuel.amount, fuel.amount * fuel.unrefined
    return Filling(round(taken * scale, 9), round(dirty * scale, 9), least_hours)


def added_hours(tank: Tank, fuel: Aboard, source: FuelSource, least_hours: float) -> float:
    """How much longer a stop is, on average, for filling the tank."""
    if not tank.rules:
        return 0
    return round(tank.rules.stop_hours(source, filling(tank, fuel, least_hours)) - least_hours, 8)
