"""Between jumps: time passes, and the tank is filled."""

from typing import Any

from gmtravel.common.errors import Barred
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import number
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.drive import Drive
from gmtravel.travel.onward import way_on
from gmtravel.travel.passing import pass_time, passing_lines
from gmtravel.travel.trip import Deed, Trip


def spend(drive: Drive[Any], trip: Trip[Any], hours: float, rolls: Rolls, report: Report) -> Deed:
    """Something is done that takes time. A ship that is coasting, or laying over, uses it too."""
    ship = trip.ship
    if ship.voyage:
        ship = ship._replace(voyage=ship.voyage._replace(wait=max(0, ship.voyage.wait - hours)))
    elapsed = pass_time(drive, ship, hours, rolls)
    ship, known = elapsed.ship, elapsed.ship.known()
    facts = {"hours": hours, "date": trip.calendar.date(ship.clock), "elapsed_hours": ship.clock}
    blocks = [*elapsed.events, *passing_lines(elapsed.passed)]
    after = Report(blocks, {**facts, "location": known.whereabouts}, {"location": ship.whereabouts})
    return Deed(report.then(after), ship, advice=list(way_on(drive, ship)))


def advance(drive: Drive[Any], trip: Trip[Any], hours: float, rolls: Rolls) -> Deed:
    calendar = trip.calendar
    said = f"{calendar.span(hours)} later, it is {calendar.date(trip.ship.clock + hours)}."
    return spend(drive, trip, hours, rolls, Report([Line(said, "title")]))


def refuel(drive: Drive[Any], trip: Trip[Any], amount: float | None) -> Deed:
    ship = trip.ship
    unit = drive.fuel_name(trip)
    if ship.tank is None or ship.fuel is None:
        said = f"{ship.name} has no `tank` on its sheet, so its fuel is not counted."
        return Deed(Report([Line(said)], {"added": 0, "fuel": None}))
    room = ship.tank - ship.fuel
    if not room:
        return Deed(Report([Line("The tank is full already.")], {"added": 0, "fuel": ship.fuel}))
    if amount and amount > room + 1e-9:
        raise Barred(f"The tank has room for only {number(room)} {unit}.")
    if ship.voyage and ship.voyage.under_way:
        trip.bars.enforce(["The ship is under way, so it cannot refuel. `continue` first."])
    added = amount or room
    price = drive.fuel_cost(trip, added)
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
    return Deed(Report(lines, facts), ship._replace(fuel=fuel))
