"""Between jumps: time passes, and the tank is filled."""

from typing import Any

from gmtravel.common.errors import Barred
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import number
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.context import Act, Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.onward import way_on
from gmtravel.travel.passing import pass_time, passing_lines


def spend(drive: Drive[Any], ctx: Context[Any], hours: float, rolls: Rolls, report: Report) -> Act:
    """Something is done that takes time. A ship that is coasting, or laying over, uses it too."""
    ship = ctx.ship
    if ship.voyage:
        ship = ship._replace(voyage=ship.voyage._replace(wait=max(0, ship.voyage.wait - hours)))
    elapsed = pass_time(drive, ship, hours, rolls)
    ship, known = elapsed.ship, elapsed.ship.known()
    facts = {"hours": hours, "date": ctx.calendar.date(ship.clock), "elapsed_hours": ship.clock}
    blocks = [*elapsed.events, *passing_lines(elapsed.passed)]
    after = Report(blocks, {**facts, "location": known.whereabouts}, {"location": ship.whereabouts})
    return Act(report.then(after), ship, advice=list(way_on(drive, ship)))


def advance(drive: Drive[Any], ctx: Context[Any], hours: float, rolls: Rolls) -> Act:
    calendar = ctx.calendar
    said = f"{calendar.span(hours)} later, it is {calendar.date(ctx.ship.clock + hours)}."
    return spend(drive, ctx, hours, rolls, Report([Line(said, "title")]))


def refuel(drive: Drive[Any], ctx: Context[Any], amount: float | None) -> Act:
    ship = ctx.ship
    unit = drive.fuel_name(ctx)
    if ship.tank is None or ship.fuel is None:
        said = f"{ship.name} has no `tank` on its sheet, so its fuel is not counted."
        return Act(Report([Line(said)], {"added": 0, "fuel": None}))
    room = ship.tank - ship.fuel
    if not room:
        return Act(Report([Line("The tank is full already.")], {"added": 0, "fuel": ship.fuel}))
    if amount and amount > room + 1e-9:
        raise Barred(f"The tank has room for only {number(room)} {unit}.")
    if ship.voyage and ship.voyage.under_way:
        ctx.bars.enforce(["The ship is under way, so it cannot refuel. `continue` first."])
    added = amount or room
    price = drive.fuel_cost(ctx, added)
    fuel = round(ship.fuel + added, 9)
    paid = f" for {number(price[0])} {price[1]}" if price else ""
    said = (
        f"Took on {number(added)} {unit}{paid}. The tank has {number(fuel)} of {number(ship.tank)}."
    )
    facts = {"added": added, "fuel": fuel, "cost": price[0] if price else None}
    lines = [Line(said, "title")]
    if ship.place.at and not ship.place.key:
        nowhere = "No system is here, so where it came from is the referee's call."
        lines.append(Line(nowhere, "warn", "referee" if ship.lost else "all"))
    return Act(Report(lines, facts), ship._replace(fuel=fuel))
