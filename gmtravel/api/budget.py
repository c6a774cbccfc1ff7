"""The money and the contracts of a plotted trip."""

from collections.abc import Iterator, Sequence

from gmtravel import results
from gmtravel.api.session import Ordered, Session
from gmtravel.api.triggers import items_of, triggers_for
from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import Booking, Settings, Ship
from gmtravel.campaign.voyage import Voyage
from gmtravel.charts.places import Route
from gmtravel.common.money import exact
from gmtravel.travel.accounts import fuel_cost
from gmtravel.travel.context import Estimate
from gmtravel.travel.events import Paid, SuppliesRanOut
from gmtravel.travel.plans import Costed, Plan
from gmtravel.travel.tracks import calls_ahead


def budget_fields(
    session: Session, ordered: Ordered, plan: Plan, start: Voyage, booked: Booking | None = None
) -> dict[str, object]:
    """Give the `money` and `deadlines` of a plot. `start` is the voyage as the plan begins.

    A ship with no account is given an empty one, so that the costs can still be shown.
    """
    drive, ctx, _ = ordered
    ship, prices = ctx.ship, drive.prices(ctx)
    ctx = ctx.aboard(ship._replace(funds=ship.funds or 0))
    has_costs = any(prices[1:]) or any(drive.leg_costs(ctx, plan.route.legs[0]))
    after, happened = ctx.ship, list[Event]()
    counted = ship.funds is not None or ship.supplies is not None
    if has_costs or counted or any(each.at for each in items_of(session, ship)):
        if ship.voyage and ship.voyage.under_way and not start.launched:
            after, happened = _finish_the_leg(session, after)
            start = start._replace(wait=max(0, start.wait - (after.clock - ship.clock)))
        after = after._replace(place=plan.route.start, booking=booked or after.booking)
        after, more = _fly(session, ordered._replace(ctx=ctx.aboard(after)), plan, start)
        happened += more
    if ran_out := next((each for each in happened if isinstance(each, SuppliesRanOut)), None):
        when = session.calendar.date(ran_out.at or 0)
        session.warnings.append(f"The ship's supplies will run out on the way, on {when}.")
    payments = [each for each in happened if isinstance(each, Paid)]
    burned = (
        fuel_cost(
            drive,
            ctx,
            run.estimate.fuel * run.repeats,
            "unrefined" if run.leg.unrefined else "refined",
        )
        for run in plan.runs
    )
    fuel_value = exact(sum(filter(None, burned)))
    besides_fuel = sum(each.amount for each in payments if each.purpose != "fuel")
    money = results.Budget(
        spent=exact(-sum(each.amount for each in payments if each.amount < 0)),
        earned=exact(sum(each.amount for each in payments if each.amount > 0)),
        funds_after=None if ship.funds is None else after.funds,
        fuel_value=fuel_value,
        profit=exact(besides_fuel - fuel_value),
        currency=prices.currency,
        items_=_items(session, payments),
    )
    return {"money": money, "deadlines": list(_contracts(session, ship, after))}


def _fly(
    session: Session, ordered: Ordered, plan: Plan, start: Voyage
) -> tuple[Ship[Settings], list[Event]]:
    from gmtravel.travel.budget import PlannedFlight

    triggers = triggers_for(session, ordered, played=False, rolling=False)
    flight = PlannedFlight(ordered.drive, ordered.ctx, plan, start, triggers)
    return flight.fly(), flight.events


def _finish_the_leg(session: Session, ship: Ship[Settings]) -> tuple[Ship[Settings], list[Event]]:
    """Fly the rest of the ship's present leg, after which a new trip would begin."""
    assert ship.voyage
    drive, ctx, _ = ordered = session.under_orders(ship)
    stop, hours = ship.voyage.stops[0], calls_ahead(drive, ctx)[1].arrived - ship.clock
    fuel = 0 if ship.voyage.landing else drive.estimate(ctx.flying(stop.leg), stop.leg).fuel
    rest = Costed(0, stop.leg, 1, Estimate(0, hours, fuel), 1)
    after, happened = _fly(session, ordered, Plan(Route(ship.place, (stop,)), [rest]), ship.voyage)
    return after._replace(settings=ship.settings), happened


def _items(session: Session, payments: Sequence[Paid]) -> list[results.Payment]:
    date = session.calendar.date
    return [
        results.Payment(
            date=date(each.at or 0), text=each.text, amount=each.amount, purpose=each.purpose
        )
        for each in payments
    ]


def _contracts(
    session: Session, before: Ship[Settings], after: Ship[Settings]
) -> Iterator[results.Contract]:
    """Give the open contracts that the trip meets, and those whose deadline passes during it."""
    for item in items_of(session, before):
        met = item.key in after.contracts_met
        missed = item.due is not None and before.clock < item.due <= after.clock
        if item.at and (met or missed) and not (item.secret and session.players):
            yield results.Contract(
                text=item.text,
                met=met,
                at=item.at.name,
                date=None if item.due is None else session.calendar.date(item.due),
                secret=item.secret,
                _when=""
                if item.due is None
                else session.calendar.as_typed(item.due, item.whole_day),
            )
