"""The state of a Void ship: its circuit, its overhaul and its damage."""

from gmtravel.common.report import Grid, Report, Row
from gmtravel.common.wording import counted, number
from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings


def status(rules: FrontierRules, ship: VoidSettings) -> Report:
    estimate = ship.circuit_estimate
    rated = rules.circuit_guarantee if estimate is None else estimate
    circuit = {
        "fitted": f"{number(ship.circuit_jumps)} of about {counted(rated, 'jump')} used",
        "rigged": "jury-rigged, good for one jump",
        "gone": "none",
    }[ship.circuit] + ("; worn out" if ship.circuit_is_worn else "")
    if ship.circuit_life is not None and ship.circuit == "fitted":
        circuit += f" (secretly, its life is {number(ship.circuit_life)})"
    rows = [Row(("Circuit", circuit), "bad" if ship.circuit_is_worn else "plain")]
    due = None
    if ship.jumps_between_overhauls:
        due = ship.jumps_between_overhauls - ship.jumps_since_overhaul
        said = "due; then `set jumps-since-overhaul 0`"
        if due > 0:
            said = f"in {counted(due, 'jump')}"
        rows.append(Row(("Overhaul", said), "plain" if due > 0 else "warn"))
    if ship.freeze_fields is not None:
        rows.append(Row(("Freeze fields", number(ship.freeze_fields))))
    parts = {"hull": ship.hull_damage, "transit field": ship.field_damaged}
    if damaged := [part for part, hurt in parts.items() if hurt]:
        rows.append(Row(("Damage", ", ".join(damaged)), "warn"))
    facts = {"worn": ship.circuit_is_worn, "jumps_to_overhaul": due}
    return Report([Grid(("", ""), rows)], facts)
