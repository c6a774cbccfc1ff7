"""Fuel: where it comes from, how good it is, and how long it takes to load."""

import math
from collections.abc import Iterator
from functools import cache, partial
from typing import Literal

from gmtravel.campaign.events import for_both
from gmtravel.campaign.ship import S, Ship
from gmtravel.campaign.voyage import Voyage
from gmtravel.charts.chart import Chart
from gmtravel.charts.contents import FUEL_BITS
from gmtravel.charts.places import Filling, FuelSource, Leg, Place, Route, Stop
from gmtravel.common.errors import Barred
from gmtravel.common.quantities import Distance, convert
from gmtravel.common.wording import listed, number
from gmtravel.dice.rolls import Rolls
from gmtravel.routing.query import SOURCES, FuelRules, Refuelling, Tank
from gmtravel.routing.refuelling import Aboard
from gmtravel.travel import accounts
from gmtravel.travel.context import SKIM, Act, Context, Fuelling
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import Refuelled, Surveyed
from gmtravel.travel.legs import is_charted, layover
from gmtravel.travel.times import Times, mean, mixed
from gmtravel.travel.upkeep import spend

Source = Literal[Refuelling, FuelSource]
_ANY_FUEL = sum(FUEL_BITS.values())
_HAS_FUEL = bytes(bool(flags & _ANY_FUEL) for flags in range(256))


def _stop_times(
    rules: Fuelling, source: FuelSource, filling: Filling, rolls: Rolls | None = None
) -> Times:
    """Give the possible lengths of a stop: the longer of the layover and the refuelling.

    With `rolls`, the dice are rolled and there is one length.
    """
    dirty = filling.dirty + filling.amount * (source != "refined")
    refining = dirty / rules.refines if rules.refines else 0
    names, skims = {**rules.names, "amount": filling.amount}, {0.0: 1.0}
    if source in SOURCES["wilderness"] and rolls:
        skims = {rolls.amount(SKIM._replace(rule=rules.rule), rules.skim, names): 1}
    elif source in SOURCES["wilderness"]:
        skims = rules.skim.chances(names)
    least = filling.least_hours
    return mixed({max(least, max(0, hours) + refining): chance} for hours, chance in skims.items())


def stop_hours(
    rules: Fuelling, source: FuelSource, filling: Filling, rolls: Rolls | None = None
) -> float:
    """Give the hours of a stop with refuelling. Without `rolls`, give their mean."""
    return round(mean(_stop_times(rules, source, filling, rolls)), 9)


def times_in_port(drive: Drive[S], ctx: Context[S], stop: Stop) -> Times:
    """For the odds: each length that a stop on a route may have, with its chance."""
    if not (stop.filling and stop.refuel and (rules := drive.fuelling(ctx))):
        return {layover(drive, ctx, stop): 1}
    least = layover(drive, ctx, stop._replace(layover_hours=stop.filling.least_hours))
    return _stop_times(rules, stop.refuel, stop.filling._replace(least_hours=least))


def times_to_refuel(
    drive: Drive[S], ctx: Context[S], route: Route, rolls: Rolls | None = None
) -> Times:
    """Give each delay that refuelling may cause before the first leg. With `rolls`, roll one."""
    if not (route.filling and route.refuel and (rules := drive.fuelling(ctx))):
        return {0: 1}
    times = _stop_times(rules, route.refuel, route.filling, rolls)
    return {hours - route.filling.least_hours: chance for hours, chance in times.items()}


def tank_of(
    drive: Drive[S], ctx: Context[S], parsecs: float | None, where: Refuelling
) -> Tank | None:
    """Give the router's tank: the one that --tank gives in `parsecs`, or the ship's own."""
    ship, own, scale = ctx.ship, drive.fuelling(ctx), 1.0
    if parsecs:
        tank = Tank(parsecs, parsecs, where)
        scale = (
            drive.estimate(ctx, Leg(convert(1, "pc", drive.unit), drive.unit)).fuel if own else 1
        )
    elif ship.tank and ship.fuel is not None:
        unit = drive.fuel_name(ctx) or "units"
        tank = Tank(ship.tank, ship.fuel, where, is_dirty(drive, ctx), unit=unit)
    else:
        return None
    if not own:
        return tank
    rules = FuelRules(cache(partial(stop_hours, own)), bool(own.refines), scale)
    return tank._replace(rules=rules, largest=own.hull / scale if scale else math.inf)


def is_dirty(drive: Drive[S], ctx: Context[S]) -> bool:
    return bool(ctx.ship.unrefined and ctx.ship.fuel and drive.fuelling(ctx))


def holding(ship: Ship[S], fuel: Aboard) -> Ship[S]:
    amount = max(0.0, round(fuel.amount, 9))
    return ship._replace(fuel=amount, unrefined=fuel.unrefined and amount > 0)


def _topped_up(drive: Drive[S], ctx: Context[S], amount: float, source: FuelSource) -> Ship[S]:
    """Give the ship with its tank filled to `amount`."""
    ship, rules = ctx.ship, drive.fuelling(ctx)
    before = Aboard(ship.fuel or 0, is_dirty(drive, ctx))
    return holding(ship, before.topped_up(amount, source, not rules or bool(rules.refines)))


def with_layover(drive: Drive[S], ctx: Context[S], stop: Stop, hours: float) -> Stop:
    if not (stop.filling and stop.refuel and (rules := drive.fuelling(ctx))):
        return stop._replace(layover_hours=hours)
    filling = stop.filling._replace(least_hours=hours)
    return stop._replace(filling=filling, layover_hours=stop_hours(rules, stop.refuel, filling))


def hours_in_port(
    drive: Drive[S], ctx: Context[S], stop: Stop, rolls: Rolls | None
) -> tuple[float, float]:
    """Give the hours that a ship needs at the stop it has reached, and the hours it will stay."""
    ship, filling = ctx.ship, stop.filling
    needed = drive.turnaround_hours(ctx, stop.leg.goal)
    if not (filling and stop.refuel and (rules := drive.fuelling(ctx))):
        return needed, max(needed, stop.layover_hours)
    loaded = filling._replace(least_hours=0)
    if ship.tank and ship.fuel is not None:
        loaded = Filling(ship.tank - ship.fuel, ship.fuel * ship.unrefined, 0)
    needed = max(needed, stop_hours(rules, stop.refuel, loaded, rolls))
    return needed, max(needed, filling.least_hours)


def filled_in_port(drive: Drive[S], ctx: Context[S], planned: str) -> tuple[Ship[S], str]:
    """Refuel a ship as planned before it leaves a stop. Return it, and the fuel's source."""
    ship, source = ctx.ship, next((each for each in SOURCES["any"] if each == planned), None)
    if not (source and ship.tank and ship.fuel != ship.tank):
        return ship, ""
    return _topped_up(drive, ctx, ship.tank, source), source


def on_leaving(drive: Drive[S], ctx: Context[S], voyage: Voyage) -> Ship[S]:
    """Give the ship with the fuel that it will have when it next leaves a stop."""
    ship, stop = ctx.ship, voyage.stops[0]
    if voyage.launched and not voyage.landing and ship.fuel is not None:
        burn = drive.estimate(ctx.flying(stop.leg), stop.leg).fuel
        ship = holding(ship, Aboard(ship.fuel - burn, ship.unrefined))
    planned = stop.refuel or "" if voyage.launched else voyage.refuel
    return filled_in_port(drive, ctx.aboard(ship), planned)[0]


def refuel(
    drive: Drive[S], ctx: Context[S], amount: float | None, where: Source, rolls: Rolls
) -> Act:
    ship, unit, rules = ctx.ship, drive.fuel_name(ctx), drive.fuelling(ctx)
    if ship.tank is None or ship.fuel is None or not (room := ship.tank - ship.fuel):
        return Act([Refuelled(ship_name=ship.name, fuel=ship.fuel, tank=ship.tank)])
    if amount and amount > room + 1e-9:
        raise Barred(f"The tank has room for only {number(room)} {unit}.")
    if ship.voyage and ship.voyage.under_way:
        ctx.bars.enforce(
            [
                (
                    "The ship is under way, so it cannot refuel. Use `continue` to finish the leg "
                    "first."
                )
            ]
        )
    added, found = amount or room, _source(ctx, where)
    source = found or _wanted(where)[0]
    filling = Filling(added, ship.fuel * ship.unrefined, 0)
    hours = stop_hours(rules, source, filling, rolls) if rules else 0
    cost = accounts.fuel_cost(drive, ctx, added, source)
    currency = "" if cost is None else drive.prices(ctx).currency
    ship = _topped_up(drive, ctx, ship.fuel + added, source)
    ship, paid = accounts.pay_for_fuel(drive, ctx.aboard(ship), added, source, hours)

    def told(players: bool) -> Refuelled:
        place = (ship.known() if players else ship).place
        return Refuelled(
            added=added,
            fuel=ship.fuel,
            tank=ship.tank,
            unit=unit,
            cost=cost,
            currency=currency,
            from_nowhere=bool(place.at and not place.key),
            source=source if rules else "",
            unrefined=ship.unrefined,
            hours=hours,
        )

    if not hours:
        return Act([*for_both(told), *paid], ship)
    return spend(ctx.aboard(ship), hours, [*for_both(told), *paid])


def can_refuel(ctx: Context[S]) -> bool:
    """Say whether `refuel` would work where the ship is, so that it is suggested only then."""
    ship = ctx.ship
    if ship.lost or (ship.voyage and ship.voyage.under_way):
        return False
    return not _chart_decides(ctx) or bool(_sources_at(ctx.chart(), ship.place))


def best_fuel(ctx: Context[S], where: Refuelling) -> FuelSource | None:
    """Give the best fuel of this kind in the ship's system, if there is any."""
    if not (place := ctx.ship.place).key:
        return None
    there = _sources_at(ctx.chart(), place) if _chart_decides(ctx) else SOURCES["any"]
    return next((each for each in there if each in SOURCES[where]), None)


def _chart_decides(ctx: Context[S]) -> bool:
    """Say whether the chart marks fuel anywhere. If it does not, fuel is left to the referee."""
    if not is_charted(place := ctx.ship.place):
        return False
    return _marks_fuel(ctx.chart()) or bool(_sources_at(ctx.chart(), place))


def _marks_fuel(chart: Chart) -> bool:
    return 1 in chart.known().systems.flags.translate(_HAS_FUEL)


def has_no_fuel(chart: Chart, place: Place) -> bool:
    """Say whether a chart that marks fuel shows none at a place."""
    return is_charted(place) and not _sources_at(chart, place) and _marks_fuel(chart)


def _source(ctx: Context[S], where: Source) -> FuelSource | None:
    """Choose the best fuel here. Give None if the chart marks none, or is overridden."""
    place = ctx.ship.place
    if not _chart_decides(ctx):
        return None
    there = _sources_at(ctx.chart(), place)
    if found := next((each for each in there if each in _wanted(where)), None):
        return found
    name = (ctx.ship.known() if ctx.players else ctx.ship).place.name
    if there:
        ctx.bars.enforce(
            [
                (
                    f"{name} has no {where} fuel. It has {listed(there)}, so use `refuel --from "
                    f"{there[0]}`."
                )
            ]
        )
    else:
        hint = "" if ctx.ship.lost and ctx.players else _nearest_words(ctx.known_chart(), place)
        ctx.bars.enforce([f"The chart shows no fuel at {name}. {hint}".strip()])
    return None


def _wanted(where: Source) -> tuple[FuelSource, ...]:
    return (where,) if where == "water" or where == "unrefined" else SOURCES[where]


def _sources_at(chart: Chart, place: Place) -> list[FuelSource]:
    """List a place's sources of fuel, the best first."""
    system = chart.system(place)
    return [each for each in SOURCES["any"] if system and each in system.fuel]


def nearest_fuel(chart: Chart, place: Place) -> tuple[str, Distance] | None:
    """Find the nearest other system that has fuel, and give its name and distance."""
    flags = chart.systems.flags.translate(_HAS_FUEL)
    for radius in (4, 16, 64, math.inf) if 1 in flags and chart.position(place) else ():
        for other, distance in chart.near(place, radius):
            if flags[chart.number(other) or 0]:
                return other.name, Distance(distance, chart.unit)
    return None


def _nearest_words(chart: Chart, place: Place) -> str:
    nearest = nearest_fuel(chart, place)
    return f"The nearest is at {nearest[0]}, {nearest[1]} away." if nearest else ""


def survey(drive: Drive[S], ctx: Context[S]) -> Iterator[Surveyed]:
    """Tell what the crew find after a misjump, if the quality of fuel matters to the drive."""
    place = ctx.ship.place
    if not (drive.fuelling(ctx) and is_charted(place)):
        return

    def told(players: bool) -> Surveyed:
        # A ship that is at a secret system has found it.
        chart = ctx.chart().revealing([place], []).known() if players else ctx.chart()
        system, there = chart.system(place), tuple(_sources_at(chart, place))
        name, distance = (not there and nearest_fuel(chart, place)) or ("", None)
        return Surveyed(
            off_chart=not system and not chart.covers(place),
            system=system.place.name if system else "",
            uwp=system.uwp if system else "",
            zone=system.zone if system else "",
            fuel=there,
            nearest_fuel=name,
            distance=distance,
        )

    yield from (
        [told(False).with_fields({"audience": "referee"})] if ctx.ship.lost else for_both(told)
    )
