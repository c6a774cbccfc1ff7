"""Any dice, or any table."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated, Any

from gmtravel.cli.command import ROLLING, command
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import BadInput, located
from gmtravel.common.options import Argument, Option
from gmtravel.common.report import Grid, Line, Report, Row, bar
from gmtravel.common.wording import number, percent
from gmtravel.dice.formula import Formula, formula
from gmtravel.dice.live import Roll
from gmtravel.dice.rolls import RollSpec
from gmtravel.dice.tables import Table, row_chances, text_table
from gmtravel.travel import times

ROLL = RollSpec("roll", "The roll", roller="Whoever is rolling")
_BARS = 21
_MOST_FACES = 30


@command("roll 3d6+2 --odds", *ROLLING, "rule", roll_specs=[ROLL])
def roll(
    desk: Desk,
    what: Annotated[tuple[str, ...], Argument("Dice, or a table's name.", "DICE", repeat=True)],
    odds: Annotated[bool, Option("Give the exact chance of each result.")] = False,
) -> Report:
    """Roll any dice expression or named table. Nothing is saved.

    Such as 2D+3, d%, 4d6kh3, 3d8!, (1d6)d6, or frontier.malfunction.
    """
    meant, key = _meant(desk, " ".join(what))
    if isinstance(meant, Table):
        report = _table_odds(meant) if odds else _table_roll(desk, meant)
        return report.then(Report([Line(f"The table is {key}.", "quiet")], {"table": key}))
    if odds:
        return _odds(meant)
    total = desk.rolls.amount(ROLL, meant)
    lines = [Line(f"{meant} = {number(total)}", "title")]
    lines.append(Line("; ".join(map(_faces, desk.rolls.record)), "quiet"))
    return Report(lines, {"total": total})


def _faces(roll: Roll) -> str:
    faces = roll.faces if 0 < len(roll.faces) <= _MOST_FACES else [roll.value]
    return f"{roll.dice}: {', '.join(map(str, faces))}"


def _meant(desk: Desk, text: str) -> tuple[Formula | Table[str], str]:
    """Dice, unless the text has a name in it; and then the rule of that name, with its key."""
    try:
        if not (dice := formula(text)).names:
            return dice, ""
    except BadInput:
        if not (text[:2].isalpha() and "(" not in text):
            raise
    rule, value = desk.known_book.look_up(text)
    with located(rule.key):
        if isinstance(value, str):
            return formula(value).knowing(()), rule.key
        if (
            isinstance(value, dict)
            and "rows" not in value
            and all(key[:1].isdigit() for key in value)
        ):
            value = {"dice": "D100", "rows": value}  # a race's column of symptoms
        return text_table(value), rule.key


def _table_roll(desk: Desk, table: Table[str]) -> Report:
    result = desk.rolls.table(ROLL, table)
    record = desk.rolls.record[-1]
    lines = [Line(result, "title"), Line(f"{record.dice}: {record.value}", "quiet")]
    return Report(lines, {"total": record.value, "result": result})


def _table_odds(table: Table[str]) -> Report:
    rows = []
    results = defaultdict[str, float](float)
    for row, chance in row_chances(table):
        rows.append(Row((table.spans[row].text, percent(chance), table.results[row])))
        results[table.results[row]] += chance
    totals: dict[float, float] = {throw.value: chance for throw, chance in table.dice.chances()}
    facts = {**_facts(totals), "results": results}
    return Report([Grid((f"{table.dice}>", "Chance>", ""), rows)], facts)


def _odds(dice: Formula) -> Report:
    chances = dice.chances()
    bands = times.histogram(chances, _BARS)
    rows = []
    or_more = 1.0
    tallest = max(band.chance for band in bands)
    for low, high, chance in bands:
        totals = number(low) + (f" to {number(high)}" if high > low else "")
        rows.append(Row((totals, percent(chance), percent(or_more), bar(chance / tallest))))
        or_more -= chance
    facts = _facts(chances)
    title = Line(f"{dice}: the mean is {number(facts['mean'])}", "title")
    return Report([title, Line(), Grid(("Total>", "Chance>", "Or more>", ""), rows)], facts)


def _facts(chances: Mapping[float, float]) -> dict[str, Any]:
    distribution = {f"{total:.15g}": chance for total, chance in chances.items()}
    return {"mean": float(f"{times.mean(dict(chances)):.13g}"), "distribution": distribution}
