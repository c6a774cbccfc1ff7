"""The money and the contracts of a plotted trip."""

from collections.abc import Iterator

from gmtravel import results
from gmtravel.api.session import Ordered, Session
from gmtravel.api.triggers import items_of, triggers_for
from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import Booking, Settings, Ship
from gmtravel.campaign.voyage import Voyage
from gmtravel.common.money import exact
from gmtravel.travel.accounts import fuel_cost
from gmtravel.travel.context import Context, Estimate, Happened
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import Paid, SuppliesRanOut
from gmtravel.travel.plans import Plan
from gmtravel.travel.tracks import calls_ahead


def budget_fields(
    session: Session, ordered: Ordered, plan: Plan, start: Voyage, booked: Booking | None = None
) -> dict[str, object]:
    """Give the `money` and `deadlines` of a plot. `start` is the voyage as the plan begins.

    A ship with no account is given an empty one, so that the costs can still be shown.
    """
    drive, ctx, _ = ordered
    ship, prices, date = ctx.ship, drive.prices(ctx), session.calendar.date
    after, happened = ship._replace(funds=ship.funds or 0), list[Event]()
    has_costs = any(prices[1:]) or any(drive.leg_costs(ctx, plan.route.legs[0]))
    counted, fuel_value = ship.funds is not None or ship.supplies is not None, 0.0
    if has_costs or counted or any(each.at for each in items_of(session, ship)):
        if ship.voyage and ship.voyage.under_way and not start.launched:
            after, happened = _finish_the_leg(session, after, ship.voyage)
            start = start._replace(wait=max(0, start.wait - (after.clock - ship.clock)))
        after = after._replace(place=plan.route.start, booking=booked or after.booking)
        after = after._replace(voyage=start._replace(stops=plan.route.stops))
        jumps = [run.estimate for run in plan.runs for _ in range(run.repeats)]
        fuel_value = _fuel_value(drive, ctx.aboard(after), plan, start)
        after, more = _fly(session, ordered._replace(ctx=ctx.aboard(after)), jumps)
        happened += more
    if ran_out := next((each for each in happened if isinstance(each, SuppliesRanOut)), None):
        ctx.warn(f"The ship's supplies will run out on the way, on {date(ran_out.at or 0)}.")
    payments = [
        results.Payment(date=date(e.at or 0), text=e.text, amount=e.amount, purpose=e.purpose)
        for e in happened
        if isinstance(e, Paid)
    ]
    besides_fuel = sum(each.amount for each in payments if each.purpose != "fuel")
    money = results.Budget(
        spent=exact(-sum(each.amount for each in payments if each.amount < 0)),
        earned=exact(sum(each.amount for each in payments if each.amount > 0)),
        funds_after=None if ship.funds is None else after.funds,
        fuel_value=fuel_value,
        profit=exact(besides_fuel - fuel_value),
        currency=prices.currency,
        items_=payments,
    )
    return {"money": money, "deadlines": list(_contracts(session, ship, after))}


def _fuel_value(drive: Drive[Settings], ctx: Context[Settings], plan: Plan, start: Voyage) -> float:
    """Value the fuel that a trip burns. What is taken on during it counts at what it costs."""
    tank, held, burned = ctx.ship.tank, ctx.ship.fuel or 0, 0.0

    def cost(amount: float, source: str) -> float:
        return fuel_cost(drive, ctx, amount, source) or 0

    worth = cost(held, "unrefined" if ctx.ship.unrefined else "refined")
    refuels = dict(enumerate([start.refuel, *(stop.refuel for stop in plan.route.stops)]))
    for run in plan.runs:
        amount = run.estimate.fuel * run.repeats
        if tank and (source := refuels.pop(run.stop, None)):
            worth, held = worth + cost(tank - held, source), tank
        from_tank = min(amount, held)
        used = worth * from_tank / held if held else 0
        worth, held = worth - used, held - from_tank
        burned += used + cost(amount - from_tank, "unrefined" if run.leg.unrefined else "refined")
    return exact(burned)


def _fly(session: Session, ordered: Ordered, jumps: list[Estimate]) -> Happened[Settings]:
    from gmtravel.travel.flight import PlannedFlight

    triggers = triggers_for(session, ordered, played=False, rolling=False)
    return PlannedFlight(ordered.drive, ordered.ctx, iter(jumps), triggers).fly()


def _finish_the_leg(session: Session, ship: Ship[Settings], voyage: Voyage) -> Happened[Settings]:
    """Fly the rest of the ship's present leg, after which a new trip would begin."""
    drive, ctx, _ = ordered = session.under_orders(ship)
    stop, hours = voyage.stops[0], calls_ahead(drive, ctx)[1].arrived - ship.clock
    fuel = 0 if voyage.landing else drive.estimate(ctx.flying(stop.leg), stop.leg).fuel
    last_leg = ctx.aboard(ctx.ship._replace(voyage=voyage._replace(stops=(stop,))))
    after, happened = _fly(session, ordered._replace(ctx=last_leg), [Estimate(0, hours, fuel)])
    return after._replace(settings=ship.settings), happened


def _contracts(
    session: Session, before: Ship[Settings], after: Ship[Settings]
) -> Iterator[results.Contract]:
    """Give the open contracts that the trip meets, and those whose deadline passes during it."""
    calendar = session.calendar
    for item in items_of(session, before):
        met = item.key in after.contracts_met
        missed = item.due is not None and before.clock < item.due <= after.clock
        if item.at and (met or missed) and not (item.secret and session.players):
            yield results.Contract(
                text=item.text,
                met=met,
                at=item.at.name,
                date=None if item.due is None else calendar.date(item.due),
                secret=item.secret,
                _when="" if item.due is None else calendar.as_typed(item.due, item.whole_day),
            )
