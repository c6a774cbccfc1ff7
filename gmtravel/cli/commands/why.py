"""`why`: the dice and the rules behind one entry."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from gmtravel.cli.command import command
from gmtravel.cli.commands.log import known_entries, page_of
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold
from gmtravel.common.options import Argument, Option
from gmtravel.common.records import Counting
from gmtravel.common.report import Block, Line, Report
from gmtravel.common.wording import typed
from gmtravel.dice.live import Roll
from gmtravel.render.explaining import explained, origin_in_words

_MOST_ROLLS = 200


@command("why 3")
def why(
    desk: Desk,
    number: Annotated[Counting | None, Argument("Which entry; else the last.", "N")] = None,
    label: Annotated[str, Option("Only rolls whose label has this in it.", "TEXT")] = "",
) -> Report:
    """Explain an entry: every die, modifier and table row, and where each rule comes from."""
    known = known_entries(desk)
    if not known or not desk.journal:
        raise Barred("Nothing is logged, so there is nothing to explain.")
    if (number := number or len(known)) > len(known):
        raise BadInput(f"There is no entry {number}: the log has {len(known)}.")
    entry = desk.journal.entry(known[number - 1])
    page = page_of(desk, number, entry)
    rolls = [roll for roll in entry.rolls if not (desk.players and roll.secret)]
    rolls = [roll for roll in rolls if fold(label) in fold(roll.label)]
    used = {*entry.grounds, *(roll.rule for roll in rolls)}
    origins = {key: origin for key, origin in entry.origins.items() if key in used}
    blocks = [
        Line(f"Entry {number}: {page.title}", "title"),
        Line(f"Typed: {typed(*entry.words)}", "quiet", "referee"),
        Line(),
        *_dice(rolls, label),
        Line(),
        *(Line(text) for text in entry.working if not label),
        Line(),
        *_rules(desk, origins),
        Line(),
        *(Line(f"Overridden: {reason}", "warn") for reason in entry.overridden),
    ]
    facts = {
        **page.facts,
        "origins": origins,
        "overridden": entry.overridden,
        "working": entry.working,
    }
    secrets = {
        "words": entry.words,
        "seed": entry.seed,
        "effects": [e._asdict() for e in entry.effects],
    }
    return Report(blocks, facts, secrets)


def _dice(rolls: Sequence[Roll], label: str) -> Iterator[Block]:
    for roll in rolls[:_MOST_ROLLS]:
        yield from explained(roll)
    if not rolls:
        yield Line("There are no such dice to show." if label else "There are no dice to show.")
    elif len(rolls) > _MOST_ROLLS:
        yield Line(f"{len(rolls) - _MOST_ROLLS:,} more: pick some with --label.", "quiet")


def _rules(desk: Desk, origins: dict[str, str]) -> Iterator[Block]:
    for key, origin in origins.items():
        ours = desk.book.rule(*key.split(".", 1)).ours
        said = f"{key} is {origin_in_words(origin)}."
        yield Line(f"{said} Ours in it: {ours}" if ours else said, "quiet")
