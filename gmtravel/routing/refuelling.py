"""Fuel along a route, and the stops where the tank has to be filled."""

from collections.abc import Sequence

from gmtravel.charts.places import FuelSource
from gmtravel.routing.query import Tank
from gmtravel.routing.scores import NOISE


def suffices(fuel: float, wanted: float) -> bool:
    return fuel >= wanted * (1 - NOISE)


def after_leg(tank: Tank, fuel: float, burn: float, refuels: bool) -> float:
    """What the ship leaves its next stop with. Below 0, it never got there."""
    if not suffices(fuel, burn):
        return -1.0
    return tank.capacity if refuels else max(fuel - burn, 0.0)


def fillings(
    tank: Tank, burns: Sequence[float], offers: Sequence[FuelSource | None]
) -> set[int] | None:
    """The legs after which to refuel, or None if no choice of them will do.

    They are the fewest, then those with the most refined fuel, then the latest.
    """
    # For each leg, the best plan that ends by refuelling after it: fillings, of which not
    # refined, and the leg of the filling before. Leg -1 stands for the fuel aboard at the start.
    plans = {-1: (0, 0, -1)}
    final = len(burns) - 1
    for last in range(-1, final):
        if last not in plans:
            continue
        stops, rough, _ = plans[last]
        fuel = tank.capacity if last >= 0 else tank.aboard
        for leg in range(last + 1, final + 1):
            if (fuel := after_leg(tank, fuel, burns[leg], refuels=False)) < 0:
                break
            if leg == final or offers[leg]:
                cost = stops + 1, rough + (leg < final and offers[leg] != "refined")
                if leg not in plans or cost <= plans[leg][:2]:
                    plans[leg] = *cost, last
    if final not in plans:
        return None
    chosen, leg = set(), final
    while (leg := plans[leg][2]) >= 0:
        chosen.add(leg)
    return chosen
