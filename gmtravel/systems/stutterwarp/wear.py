"""The state of a stutterwarp: what is due, what is in store, and what is wrong."""

from collections.abc import Iterator

from gmtravel.common.report import Grid, Report, Row
from gmtravel.common.wording import counted, listed, number
from gmtravel.systems.stutterwarp import build
from gmtravel.systems.stutterwarp.rules import StutterRules
from gmtravel.systems.stutterwarp.settings import StutterSettings
from gmtravel.systems.stutterwarp.stalls import SENSORS_DOWN, StutterTrip


def faults(rules: StutterRules, ship: StutterSettings) -> Iterator[str]:
    if ship.tech_level < rules.design.tech_level:
        yield f"There is no stutterwarp below TL {rules.design.tech_level}."
    if ship.needs_overhaul:
        yield "A direct hit needs `stutterwarp overhaul`, or a new drive."
    if ship.needs_service:
        yield "The drive needs a service: `stutterwarp service`."
    if ship.sensors_down:
        yield SENSORS_DOWN


def status(rules: StutterRules, trip: StutterTrip) -> Report:
    ship, span, cycle = trip.ship, trip.calendar.span, rules.overhaul.days
    missed = build.missed_overhauls(rules, ship)
    years = build.crystal_years(rules, ship)
    due = (cycle - build.days_since_overhaul(ship) % cycle) * build.DAY
    overhaul = f"{missed} missed; the next is due" if missed else "due"
    ages = listed(span(age * cycle * build.DAY) for age in years)
    crystals = f"{counted(len(years), 'set')} in store, aged {ages}" if years else "none in store"
    rows = [
        Row(("Overhaul", f"{overhaul} in {span(due)}"), "warn" if missed else "plain"),
        Row(("Crystals", crystals)),
    ]
    if (slowing := build.slowing(rules, ship)) > 1:
        rows.append(Row(("Cycle time", f"× {slowing:,}"), "warn"))
    if ship.settings.hits > 0:
        rows.append(Row(("Hits", number(ship.settings.hits)), "warn"))
    rows += [Row(("Fault", fault), "bad") for fault in faults(rules, ship.settings)]
    facts = {
        "missed_overhauls": missed,
        "overhaul_due_hours": due,
        "crystal_years": years,
        "needs_service": ship.settings.needs_service,
    }
    return Report([Grid(("", ""), rows)], facts)
