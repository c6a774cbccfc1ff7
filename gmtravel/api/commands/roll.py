"""`roll`: any dice, or any table."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.options import ROLLING
from gmtravel.api.session import Session
from gmtravel.common.errors import BadInput, located
from gmtravel.common.options import Argument, Option
from gmtravel.dice.dice import COMPARISONS, Dice
from gmtravel.dice.formula import Chain, Constant, Formula, Term, formula
from gmtravel.dice.rolls import RollSpec
from gmtravel.dice.tables import Table, row_chances, text_table
from gmtravel.travel import times

HELP_PANEL = "Tools"
ROLL = RollSpec("roll", "The roll", roller="Whoever is rolling")
_BARS = 21


@command(
    "roll 3d6+2 --odds",
    *ROLLING,
    "rule",
    roll_specs=[ROLL],
    gives=results.DiceRoll,
    gives_with={"odds": results.DiceOdds},
)
def roll(
    session: Session,
    what: Annotated[str, Argument("Dice, or a table's name.", "DICE", repeat=True, joined=" ")],
    odds: Annotated[bool, Option("Show the chance of each result instead.")] = False,
) -> results.DiceRoll | results.DiceOdds:
    """Roll any dice or table. Nothing is saved.

    For example: 2D+3, d%, 4d6kh3, 3d8!, (1d6)d6 or frontier.malfunction. To count successes, write
    8d10cs>=8.
    """
    meant, key = _meant(session, what)
    if isinstance(meant, Formula):
        if warning := _total_or_successes(meant):
            session.warnings.append(warning)
        if odds:
            return _odds(meant.chances(), str(meant))
        return results.DiceRoll(total=session.rolls.amount(ROLL, meant), _dice=str(meant))
    if odds:
        return _table_odds(meant, key)
    result = session.rolls.table(ROLL, meant)
    total = int(session.rolls.record[-1].value)
    return results.DiceRoll(total=total, result=result, table=key, _dice=str(meant.dice))


def _total_or_successes(dice: Formula) -> str:
    """Explain a comparison that could be meant for the total, or for each die."""
    match dice.tree:
        case Chain(Term(fixed=Dice() as pool), [(symbol, Constant(target))]):
            is_plain_pool = pool.number > 1 and not (pool.success or pool.digits)
            if symbol in COMPARISONS and is_plain_pool and target <= pool.sides:
                counting = f"{pool.number}d{pool.sides}cs{symbol}{target}"
                return (
                    f"This compares the total of the dice with {target}: 1 is yes and 0 is no. "
                    f'To count the dice that succeed, use `roll "{counting}"`.'
                )
    return ""


def _meant(session: Session, text: str) -> tuple[Formula | Table[str], str]:
    """Read text as dice, or else as the name of a rule. Give the rule's key too."""
    try:
        if not (dice := formula(text)).names:
            return dice, ""
    except BadInput:
        if not (text[:2].isalpha() and "(" not in text):
            raise
    rule, value = session.known_book.look_up(text)
    with located(rule.key):
        if isinstance(value, str):
            return formula(value).knowing(()), rule.key
        if isinstance(value, dict) and all(key[:1].isdigit() for key in value):
            value = {"dice": "D100", "rows": value}  # a race's column of symptoms
        return text_table(value), rule.key


def _table_odds(table: Table[str], key: str) -> results.DiceOdds:
    rows, chances = [], defaultdict[str, float](float)
    for row, chance in row_chances(table):
        rows.append((table.spans[row].text, chance, table.results[row]))
        chances[table.results[row]] += chance
    odds = _odds({throw.value: chance for throw, chance in table.dice.chances()}, str(table.dice))
    return odds.with_fields({"results": chances, "table": key, "_rows": rows})


def _odds(chances: Mapping[float, float], dice: str) -> results.DiceOdds:
    return results.DiceOdds(
        mean=float(f"{times.mean(dict(chances)):.13g}"),
        distribution={f"{total:.15g}": chance for total, chance in chances.items()},
        _dice=dice,
        _bands=times.histogram(dict(chances), _BARS),
    )
