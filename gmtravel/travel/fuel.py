"""Fuel: where it comes from, how good it is, and how long it takes to load."""

import math
from collections.abc import Sequence
from functools import cache, partial
from typing import Literal

from gmtravel.campaign.events import for_both
from gmtravel.campaign.ship import S, Ship
from gmtravel.campaign.voyage import Voyage
from gmtravel.charts.chart import Chart
from gmtravel.charts.contents import FUEL_BITS
from gmtravel.charts.places import Filling, FuelSource, Leg, Place, Route, Stop
from gmtravel.common.errors import Barred
from gmtravel.common.money import exact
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
    ship, own = ctx.ship, drive.fuelling(ctx)
    if parsecs:
        tank = Tank(parsecs, parsecs, where)
    elif ship.tank and ship.fuel is not None:
        unit = drive.fuel_name(ctx) or "units"
        tank = Tank(ship.tank, ship.fuel, where, is_dirty(drive, ctx), unit=unit)
    else:
        return None
    if not own:
        return tank
    a_parsec = drive.estimate(ctx, Leg(convert(1, "pc", drive.unit), drive.unit)).fuel
    scale, dregs = (a_parsec, 1.0) if parsecs else (1.0, a_parsec)
    rules = FuelRules(cache(partial(stop_hours, own)), bool(own.refines), scale, dregs)
    return tank._replace(rules=rules, largest=own.hull / scale if scale else math.inf)


def is_dirty(drive: Drive[S], ctx: Context[S]) -> bool:
    return bool(ctx.ship.unrefined and ctx.ship.fuel and drive.fuelling(ctx))


def holding(ship: Ship[S], amount: float) -> Ship[S]:
    amount = max(0.0, round(amount, 9))
    return ship._replace(fuel=amount, unrefined=ship.unrefined and amount > 0)


def _topped_up(drive: Drive[S], ctx: Context[S], amount: float, source: FuelSource) -> Ship[S]:
    """Give the ship with its tank filled to `amount`."""
    tank = tank_of(drive, ctx, None, "any") or Tank(amount, 0)
    after = Aboard(tank.aboard, tank.unrefined).topped_up(amount, source, tank.rules)
    return holding(ctx.ship._replace(unrefined=after.unrefined), amount)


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
        ship = holding(ship, ship.fuel - burn)
    planned = stop.refuel or "" if voyage.launched else voyage.refuel
    return filled_in_port(drive, ctx.aboard(ship), planned)[0]


def refuel(
    drive: Drive[S],
    ctx: Context[S],
    amount: float | None,
    where: Source,
    price: float | None,
    rolls: Rolls,
) -> Act:
    """Take on fuel. A `price` for each unit replaces the game's."""
    ship, unit, rules = ctx.ship, drive.fuel_name(ctx), drive.fuelling(ctx)
    if ship.tank is None or ship.fuel is None or not (room := ship.tank - ship.fuel):
        return Act([Refuelled(ship_name=ship.name, fuel=ship.fuel, tank=ship.tank)])
    if amount and amount > room + 1e-9:
        raise Barred(f"The tank has room for only {number(room)} {unit}.")
    if ship.voyage and ship.voyage.under_way:
        fix = "Use `continue` to finish the leg first."
        ctx.bars.enforce([f"The ship is under way, so it cannot refuel. {fix}"])
    added, source = amount or room, _source(ctx, where)
    filling = Filling(added, ship.fuel * ship.unrefined, 0)
    hours = stop_hours(rules, source, filling, rolls) if rules else 0
    cost = accounts.fuel_cost(drive, ctx, added, source) if price is None else exact(added * price)
    currency = "" if cost is None else drive.prices(ctx).currency
    ship = _topped_up(drive, ctx, ship.fuel + added, source)
    ship, paid = accounts.pay_for_fuel(drive, ctx.aboard(ship), added, source, hours, cost)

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

    events = [*for_both(told), *paid]
    return spend(ctx.aboard(ship), hours, events) if hours else Act(events, ship)


def can_refuel(ctx: Context[S]) -> bool:
    """Say whether `refuel` would work where the ship is, so that it is suggested only then."""
    ship = ctx.ship
    if ship.lost or (ship.voyage and ship.voyage.under_way):
        return False
    return not is_charted(ship.place) or bool(fuel_at(ctx.chart(), ship.place))


def fuel_at(chart: Chart, place: Place) -> Sequence[FuelSource]:
    """List the fuel that a ship can get. A chart that marks none leaves fuel to the referee."""
    if marked := _marked_at(chart, place):
        return marked
    return () if 1 in chart.known().systems.flags.translate(_HAS_FUEL) else SOURCES["any"]


def _marked_at(chart: Chart, place: Place) -> tuple[FuelSource, ...]:
    """List the sources of fuel that the chart marks at a place, the best first."""
    system = chart.system(place)
    return tuple(each for each in SOURCES["any"] if system and each in system.fuel)


def _source(ctx: Context[S], where: Source) -> FuelSource:
    """Choose the best fuel of this kind here. Refuse if there is none."""
    place = ctx.ship.place
    wanted = (where,) if where == "water" or where == "unrefined" else SOURCES[where]
    there = fuel_at(ctx.chart(), place) if is_charted(place) else wanted
    if found := next((each for each in wanted if each in there), None):
        return found
    name = (ctx.ship.known() if ctx.players else ctx.ship).place.name
    reason = f"The chart shows no fuel at {name}."
    if there:
        fix = f"It has {listed(there)}, so use `refuel --from {there[0]}`."
        lacking = "gas giant or water" if where == "wilderness" else f"{where} fuel"
        reason = f"{name} has no {lacking}. {fix}"
    elif not (ctx.ship.lost and ctx.players):
        nearest, distance = _nearest_fuel(ctx.known_chart(), place)
        reason += f" The nearest is at {nearest}, {distance} away." if distance else ""
    ctx.bars.enforce([reason])
    return wanted[0]


def _nearest_fuel(chart: Chart, place: Place) -> tuple[str, Distance | None]:
    """Find the nearest other system that has fuel, and give its name and distance."""
    flags = chart.systems.flags.translate(_HAS_FUEL)
    for other, distance in chart.nearest_first(place) if 1 in flags else ():
        if flags[chart.number(other) or 0]:
            return other.name, Distance(distance, chart.unit)
    return "", None


def survey(drive: Drive[S], ctx: Context[S]) -> list[Surveyed]:
    """Tell what the crew find after a misjump, if the quality of fuel matters to the drive."""
    place = ctx.ship.place
    if not (drive.fuelling(ctx) and is_charted(place)):
        return []

    def told(players: bool) -> Surveyed:
        # A ship that is at a secret system has found it.
        chart = ctx.chart().revealing([place], []).known() if players else ctx.chart()
        system, there = chart.system(place), _marked_at(chart, place)
        name, distance = ("", None) if there else _nearest_fuel(chart, place)
        return Surveyed(
            off_chart=not system and not chart.covers(place),
            system=system.place.name if system else "",
            uwp=system.uwp if system else "",
            zone=system.zone if system else "",
            fuel=there,
            nearest_fuel=name,
            distance=distance,
        )

    return [told(False).with_fields({"audience": "referee"})] if ctx.ship.lost else for_both(told)
