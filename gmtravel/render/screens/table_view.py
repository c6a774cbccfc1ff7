"""`screen`: the lines under the players' map."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from gmtravel import results
from gmtravel.common.blocks import Line
from gmtravel.common.wording import inert, listed, number


def beneath_map(status: results.Status, log: results.Log, most: int) -> Iterator[Line]:
    """Give the lines under the map: fuel, health, and up to `most` recent events."""
    ship, facts = status._ship, []
    if status.tank and status.fuel is not None:
        facts.append(f"Fuel {number(status.fuel)} of {number(status.tank)} {status._fuel_unit}.")
    if ship.living:
        health = f"{status._ill:,} ill" if status._ill else "all well"
        facts.append(f"Crew {len(ship.living):,}, {health}.")
    if status.bound_for:
        facts.append(f"Bound for {status.bound_for}.")
    yield Line(" ".join(facts))
    ailing = (
        f"{who.name if who else 'the ship'} ({each.label})" for who, each in ship.present_ailments()
    )
    if ill := listed(dict.fromkeys(ailing), most=4):
        yield Line(f"Conditions: {ill}.", "warn")
    yield from (Line(f"Due {each.date}: {each.text}", "warn") for each in status.reminders[:1])
    for each in [each for each in log.passages if not each.housekeeping][-most:]:
        whose = "" if each.ship == status.ship else f"{each.ship}: "
        yield Line(f"{each.date}  {whose}{each.text}", "quiet")


def clipped(line: Line, columns: int) -> Line:
    """Cut a line so that it does not wrap."""
    text = inert(" ".join(line.text.expandtabs(1).splitlines()))
    if cell_len(text) > columns:
        text = set_cell_size(text, max(0, columns - 3)) + "..."
    return Line(text, line.tone)
