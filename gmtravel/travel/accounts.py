"""The ship's account: paying and being paid, and the fuel, fares and fees that a voyage brings."""

import math
from collections.abc import Sequence

from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import Booking, S, Settings, Ship, Stay
from gmtravel.charts.places import Leg, Route
from gmtravel.common.errors import BadInput
from gmtravel.common.money import exact
from gmtravel.common.names import match
from gmtravel.common.quantities import convert
from gmtravel.common.wording import counted, number
from gmtravel.dice.live import LiveRolls
from gmtravel.routing.query import SOURCES
from gmtravel.travel.context import Act, Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import Overdrawn, Paid, Purpose
from gmtravel.travel.legs import all_hops
from gmtravel.travel.triggers import Happened, Moment, Trigger

PORTS = ("A", "B", "C", "D", "E")  # the classes of starport that have any services


def credit(
    ship: Ship[S],
    amount: float,
    text: str,
    purpose: Purpose,
    currency: str,
    at: float | None = None,
) -> tuple[Ship[S], list[Event]]:
    """Add an amount to the ship's funds, if it has an account. A negative amount is a payment."""
    if ship.funds is None or not (amount := exact(amount)):
        return ship, []
    funds = exact(ship.funds + amount)
    told: list[Event] = [
        Paid(text=text, amount=amount, balance=funds, purpose=purpose, currency=currency, at=at)
    ]
    if funds < 0 <= ship.funds:
        told.append(Overdrawn(balance=funds, currency=currency, at=at))
    return ship._replace(funds=funds), told


def charged(drive: Drive[S], ctx: Context[S], act: Act, cost: float, text: str) -> Act:
    """Give an act of play with its cost paid at once."""
    if not act.ship:
        return act
    currency = drive.prices(ctx).currency
    ship, told = credit(act.ship, -cost, text, "upkeep", currency, ctx.ship.clock)
    return act._replace(ship=ship, events=[*act.events, *told])


def fuel_cost(drive: Drive[S], ctx: Context[S], amount: float, source: str) -> float | None:
    """Give the cost of some fuel, or None if the game has no price for it."""
    prices = drive.prices(ctx).fuel
    price = prices.get(source, prices.get("any"))
    return None if price is None else exact(amount * price)


def pay_for_fuel(
    drive: Drive[S], ctx: Context[S], amount: float, source: str, hours: float = 0
) -> tuple[Ship[S], list[Event]]:
    """Charge for fuel. `hours` is the time that any skimming took, away from the port."""
    ship, prices = ctx.ship, drive.prices(ctx)
    if ship.funds is None:
        return ship, []
    if prices.berthing and ship.tank:
        stay = stay_of(ship)
        skimmed = source in SOURCES["wilderness"]
        stay = stay._replace(away=stay.away + hours) if skimmed else stay._replace(owes=True)
        ship = ship._replace(stay=stay)
    text = f"Fuel, {number(amount)} {drive.fuel_name(ctx)}".strip()
    cost = fuel_cost(drive, ctx, amount, source) or 0
    return credit(ship, -cost, text, "fuel", prices.currency, ship.clock)


def stay_of(ship: Ship[S]) -> Stay:
    """Give the ship's stay at its present place, which begins now if none has begun."""
    here = ship.stay and ship.stay.place == ship.place.key
    return ship.stay if ship.stay and here else Stay(ship.place.key, ship.clock)


def booking(
    drive: Drive[S], ctx: Context[S], route: Route, counts: Sequence[int], classes: Sequence[str]
) -> Booking | None:
    """Work out the fares for groups of passengers, which are paid at the route's end."""
    fares = drive.prices(ctx).fares if counts else None
    if classes and (not counts or len(classes) not in (1, len(counts))):
        raise BadInput("--class goes with --passengers. Give one class, or one for each group.")
    if classes and not fares:
        raise BadInput(f"The {drive.title} has no fares. Leave out --class, and use `earn`.")
    if not fares or route.legs[0].unit == "au":
        return None
    if fares.per == "jump":
        units: float = sum(count for _, count in all_hops(drive, ctx, route.legs))
    else:
        units = sum(convert(leg.distance, leg.unit, fares.per) for leg in route.legs)
    names = [match(each, fares.by_class, "class") for each in classes] or [fares.usual]
    groups = zip(counts, names if names[1:] else names * len(counts), strict=True)
    total = sum(count * fares.by_class[name] * units for count, name in groups)
    return Booking(route.stops[-1].place, exact(total), sum(counts))


class PortCharges(Trigger):
    """Charges for berthing and for each leg, and collects the passengers' fares."""

    def __init__(self, drive: Drive[Settings]) -> None:
        self.drive = drive

    def time_passed(
        self, ctx: Context[Settings], before: Ship[Settings], rolls: LiveRolls
    ) -> Happened | None:
        in_port = before.place.key and not (before.voyage and before.voyage.under_way)
        if in_port and self.drive.prices(ctx).berthing:
            return Happened(ctx.ship._replace(stay=stay_of(before)))
        return None

    def at(
        self, moment: Moment, ctx: Context[Settings], leg: Leg, rolls: LiveRolls
    ) -> Happened | None:
        ship, currency = ctx.ship, self.drive.prices(ctx).currency
        if moment == "departure":
            return self._berthing(ctx)
        if moment == "jump":
            told: list[Event] = []
            for text, cost in self.drive.leg_costs(ctx.flying(leg), leg):
                ship, paid = credit(ship, -cost, text, "toll", currency)
                told += paid
            return Happened(ship, told)
        if (booked := ship.booking) and ship.place.is_at(booked.goal):
            text = f"Fares of {counted(booked.passengers, 'passenger')}"
            ship = ship._replace(booking=None)
            return Happened(*credit(ship, booked.amount, text, "fares", currency))
        return None

    def _berthing(self, ctx: Context[Settings]) -> Happened:
        """Charge a ship that leaves a port, unless it only stayed to skim fuel or turn round."""
        stay, prices = stay_of(ctx.ship), self.drive.prices(ctx)
        ship, fees = ctx.ship._replace(stay=None), prices.berthing
        hours = ship.clock - stay.since - stay.away
        needed = ship.voyage.needs_hours if ship.voyage else 0
        if not fees or not (stay.owes or hours > needed + 1e-6):
            return Happened(ship)
        if ship.lost or ctx.chart().starport(ship.place) not in PORTS:
            return Happened(ship)
        days = math.ceil(round(hours / ctx.calendar.day_hours, 6))
        fee = fees.fee + fees.each_further_day * max(0, days - fees.days)
        text = f"Berthing at {ship.place.name}"
        return Happened(*credit(ship, -fee, text, "berthing", prices.currency))
