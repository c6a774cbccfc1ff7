"""The money and the contracts of a plotted trip."""

from collections.abc import Iterator, Sequence

from gmtravel import results
from gmtravel.api.session import Ordered, Session
from gmtravel.api.triggers import items_of, triggers_for
from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.campaign.voyage import Voyage
from gmtravel.common.money import exact
from gmtravel.travel.accounts import fuel_cost
from gmtravel.travel.events import Paid, SuppliesRanOut
from gmtravel.travel.plans import Plan


def budget_fields(
    session: Session, ordered: Ordered, plan: Plan, start: Voyage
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
        from gmtravel.travel.budget import PlannedFlight

        triggers = triggers_for(session, ordered._replace(ctx=ctx), played=False, rolling=False)
        flight = PlannedFlight(drive, ctx, plan, start, triggers)
        after, happened = flight.fly(), flight.events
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
    money = results.Budget(
        spent=exact(-sum(each.amount for each in payments if each.amount < 0)),
        earned=exact(sum(each.amount for each in payments if each.amount > 0)),
        funds_after=None if ship.funds is None else after.funds,
        fuel_value=exact(sum(filter(None, burned))),
        currency=prices.currency,
        items_=_items(session, payments),
    )
    return {"money": money, "deadlines": list(_contracts(session, ship, after))}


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
