"""Rolls in words that could be read to a doubting player."""

from collections.abc import Iterator

from gmtravel.campaign.conditions import in_words
from gmtravel.common.blocks import Line
from gmtravel.common.wording import listed, number, signed
from gmtravel.dice.checks import wanted
from gmtravel.dice.live import Roll

ORIGINS = {
    "printed": "printed in the article",
    "parent": "from the parent game",
    "ours": "our own ruling",
    "house": "a house rule",
}
_SOURCES = {"rolled": "came up", "typed": "was typed in as", "asked": "was rolled at the table as"}
_CHANCES = {"it happens": "it happens", "it does not": "nothing happens"}
_MOST_FACES = 20


def origin_in_words(origin: str) -> str:
    kind, changed, _ = origin.partition(", ")
    return ORIGINS.get(kind, kind) + (", then changed by a house rule" if changed else "")


def explained(roll: Roll, name: str) -> Iterator[Line]:
    _, _, person = roll.label.partition(":")
    about = f"{roll.about}, for {person}" if person else roll.about
    faces = f" ({', '.join(map(str, roll.faces))})" if 1 < len(roll.faces) <= _MOST_FACES else ""
    bonus = ""
    if roll.bonus and isinstance(roll.value, int):
        bonus = f", and {signed(roll.bonus)} makes {roll.value + roll.bonus}"
    yield Line(f"{about} [{name}]{' (secret)' if roll.secret else ''}", "title")
    thrown = f"{roll.dice} {_SOURCES[roll.source]} {roll.value}{faces}{bonus}"
    yield Line(f"  {thrown}. {_result(roll)}".rstrip())
    if roll.modifiers:
        modifiers = listed(f"{signed(amount)} for {why}" for why, amount in roll.modifiers)
        yield Line(f"  That includes {modifiers}.")
    if roll.note:
        yield Line(f"  {roll.note}")


def _result(roll: Roll) -> str:
    if roll.total is not None:
        return f"So {roll.formula} is {number(roll.total)}."
    if roll.target is None:
        row, colon, result = roll.result.rstrip(".").partition(": ")
        if result in _CHANCES:
            return f"That is in the {row}, so {_CHANCES[result]}."
        return f"That gives {row}{colon}{in_words(result)}." if row else ""
    needed = f"It needed {wanted(roll.target, roll.under, roll.beat)}"
    outcome = roll.result.replace("-", " ")
    if not isinstance(roll.value, int):
        return f"{needed}."
    over = roll.value + roll.bonus - roll.target - roll.beat
    if (-over if roll.under else over) != roll.margin:
        return f"{needed}, but by the rule that throw is a {outcome} regardless."
    return f"{needed}: a {outcome}, by {abs(over)}."
