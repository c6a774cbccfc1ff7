"""The ship's account: paying and being paid, and the fuel and fares that a voyage brings."""

from collections.abc import Sequence

from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import Booking, S, Ship, Stay
from gmtravel.charts.places import Route
from gmtravel.common.errors import BadInput
from gmtravel.common.money import exact
from gmtravel.common.names import match
from gmtravel.common.quantities import convert
from gmtravel.common.wording import number
from gmtravel.routing.query import SOURCES
from gmtravel.travel.context import Act, Context, Happened
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import Overdrawn, Paid, Purpose
from gmtravel.travel.legs import all_hops


def credit(
    ship: Ship[S],
    amount: float,
    text: str,
    purpose: Purpose,
    currency: str,
    at: float | None = None,
) -> Happened[S]:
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
    drive: Drive[S],
    ctx: Context[S],
    amount: float,
    source: str,
    hours: float = 0,
    cost: float | None = None,
) -> Happened[S]:
    """Charge for fuel, at the game's price unless a `cost` is given.

    `hours` is the time that any skimming took, away from the port.
    """
    ship, prices = ctx.ship, drive.prices(ctx)
    if ship.funds is None:
        return ship, []
    if prices.berthing and ship.tank:
        stay = stay_of(ship)
        skimmed = source in SOURCES["wilderness"]
        stay = stay._replace(away=stay.away + hours) if skimmed else stay._replace(owes=True)
        ship = ship._replace(stay=stay)
    text = f"Fuel, {number(amount)} {drive.fuel_name(ctx)}".strip()
    if cost is None:
        cost = fuel_cost(drive, ctx, amount, source) or 0
    return credit(ship, -cost, text, "fuel", prices.currency, ship.clock)


def stay_of(ship: Ship[S]) -> Stay:
    """Give the ship's stay at its present place, which begins now if none has begun."""
    here = ship.place.key
    return ship.stay if ship.stay and ship.stay.place == here else Stay(here, ship.clock)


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
