"""`screen`: the lines above and below the players' map. None of them wraps."""

from rich.cells import cell_len, set_cell_size

from gmtravel import results
from gmtravel.common.blocks import Line, Tone
from gmtravel.common.wording import inert, listed, number


def heading(status: results.Status, columns: int) -> Line:
    return _clipped(f"{status.date}  {status.ship}, {status.location}", "title", columns)


def beneath_map(status: results.Status, log: results.Log, columns: int, most: int) -> list[Line]:
    """Give the lines under the map: fuel, health, and up to `most` recent events."""
    ship, facts = status._ship, []
    if status.tank and status.fuel is not None:
        facts.append(f"Fuel {number(status.fuel)} of {number(status.tank)} {status._fuel_unit}.")
    if ship.living:
        health = f"{status._ill:,} ill" if status._ill else "all well"
        facts.append(f"Crew {len(ship.living):,}, {health}.")
    if status.bound_for:
        facts.append(f"Bound for {status.bound_for}.")
    lines: list[tuple[str, Tone]] = [(" ".join(facts), "plain")]
    ailing = (
        f"{who.name if who else 'the ship'} ({each.label})" for who, each in ship.present_ailments()
    )
    if ill := listed(dict.fromkeys(ailing), most=4):
        lines.append((f"Conditions: {ill}.", "warn"))
    lines += [(f"Due {each.date}: {each.text}", "warn") for each in status.reminders[:1]]
    for each in [each for each in log.passages if not each.housekeeping][-most:]:
        whose = f"{each.ship}: " * (each.ship != status.ship)
        lines.append((f"{each.date}  {whose}{each.text}", "quiet"))
    return [_clipped(text, tone, columns) for text, tone in lines]


def _clipped(text: str, tone: Tone, columns: int) -> Line:
    text = inert(" ".join(text.expandtabs(1).splitlines()))
    fits = cell_len(text) <= columns
    return Line(text if fits else set_cell_size(text, max(0, columns - 3)) + "...", tone)
