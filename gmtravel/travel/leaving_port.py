"""Fuel at the two ends of a route: filling the tank to leave, and having enough to go on."""

from gmtravel.campaign.ship import S
from gmtravel.charts.places import Filling, FuelSource, Leg, Place, Route
from gmtravel.common.quantities import convert
from gmtravel.common.wording import number
from gmtravel.routing.query import SOURCES, Refuelling
from gmtravel.routing.refuelling import suffices
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.fuel import (
    filled_in_port,
    fuel_at,
    is_dirty,
    times_to_refuel,
)
from gmtravel.travel.legs import is_charted, leg_fuel
from gmtravel.travel.times import mean

_KINDS = {
    "refined": "refined fuel",
    "unrefined": "unrefined fuel",
    "gas-giant": "fuel from a gas giant",
    "water": "fuel from water",
}


def refuelled(
    drive: Drive[S], ctx: Context[S], route: Route, source: FuelSource, stay: float
) -> Route:
    """Start a route by filling the tank. The ship would `stay` in port for some hours anyway."""
    tank, fuel = ctx.ship.tank or 0, ctx.ship.fuel or 0
    filling = Filling(tank - fuel, fuel * is_dirty(drive, ctx), stay)
    route = route._replace(refuel=source, filling=filling)
    return route._replace(wait=round(mean(times_to_refuel(drive, ctx, route)), 9))


def as_it_leaves(drive: Drive[S], ctx: Context[S], route: Route) -> Context[S]:
    """Give the ship at the start of the first leg, after any refuelling."""
    return ctx.aboard(filled_in_port(drive, ctx, route.refuel or "")[0]).later(route.wait)


def is_short(drive: Drive[S], ctx: Context[S], route: Route) -> bool:
    """Say whether the first leg needs more fuel than the ship has."""
    fuel = ctx.ship.fuel
    return fuel is not None and not suffices(fuel, leg_fuel(drive, ctx, route.stops[0].leg))


def refuelled_if_short(
    drive: Drive[S], ctx: Context[S], route: Route, where: Refuelling, stay: float
) -> Route:
    """Refuel first, if that is needed, on a route that was not plotted for the ship's own tank."""
    source = fuel_to_leave(ctx, route.start, where) if is_short(drive, ctx, route) else None
    if not source:
        return route
    route, (first, *rest) = refuelled(drive, ctx, route, source, stay), route.stops
    leg = first.leg._replace(unrefined=is_dirty(drive, as_it_leaves(drive, ctx, route)))
    return route._replace(stops=(first._replace(leg=leg), *rest))


def fuel_to_leave(ctx: Context[S], start: Place, where: Refuelling) -> FuelSource | None:
    """Choose the fuel that the ship could take on before it leaves, if its tank has room."""
    ship = ctx.ship
    if ship.lost or not ctx.refuels_first or not start.key:
        return None
    if not ship.tank or ship.fuel is None or suffices(ship.fuel, ship.tank):
        return None
    return next((each for each in fuel_at(ctx.chart(), start) if each in SOURCES[where]), None)


def warn_of_refuelling(drive: Drive[S], ctx: Context[S], route: Route) -> None:
    if route.refuel and route.filling:
        amount = f"{number(route.filling.amount)} {drive.fuel_name(ctx) or 'units'}"
        kind = f" of {_KINDS[route.refuel]}" if drive.fuelling(ctx) else ""
        delay = f" This adds about {ctx.calendar.span(route.wait)}." if route.wait else ""
        ctx.warn(f"The ship refuels at {route.start.name} first, with {amount}{kind}.{delay}")


def warn_if_stranded(drive: Drive[S], ctx: Context[S], goal: Place, left: float) -> None:
    """Warn if a goal has no fuel, and the fuel that is `left` would reach no other system."""
    chart = ctx.known_chart()
    if not is_charted(goal) or fuel_at(chart, goal):
        return
    others = (length for _, length in chart.nearest_first(goal))
    nearest = convert(next(filter(None, others), 1), chart.unit, drive.unit)
    needed = leg_fuel(drive, ctx, Leg(min(nearest, drive.reach(ctx).range), drive.unit))
    if not suffices(left, needed):
        ctx.warn(
            f"The ship would be stranded at {goal.name}, which has no fuel. It would arrive with "
            f"{number(left)} {drive.fuel_name(ctx) or 'units'}, and it needs {number(needed)} "
            "to leave."
        )
