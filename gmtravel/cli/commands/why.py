"""`why`: the dice and the rules behind one entry."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from gmtravel.campaign.entries import Entry
from gmtravel.cli.command import command
from gmtravel.cli.commands.log import page_of
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold
from gmtravel.common.options import Argument, Option
from gmtravel.common.records import Counting, read_as
from gmtravel.common.report import Block, Line, Report
from gmtravel.common.wording import typed
from gmtravel.common.yaml_files import Document
from gmtravel.dice.live import Roll, known_rolls
from gmtravel.render.explaining import explained, origin_in_words

_MOST_ROLLS = 200
_SEARCHED = 100  # entries, for one with a label


@command("why risk")
def why(
    desk: Desk,
    which: Annotated[str, Argument("An entry's number, or a label; else the last.", "N")] = "",
    label: Annotated[str, Option("Only rolls whose label has this in it.", "TEXT")] = "",
) -> Report:
    """Explain an entry: every die, modifier and table row, and where each rule comes from.

    With a label and no number, it explains the last entry that has such a roll.
    """
    if which[:1].isalpha():
        which, label = "", which
    number, entry = _entry_meant(desk, which, label)
    page = page_of(desk, number, entry)
    rolls = _rolls(desk, entry, label)
    used = {*(() if label else entry.rule_keys), *(roll.rule for _, roll in rolls)}
    origins = {key: origin for key, origin in entry.origins.items() if key in used}
    blocks = [
        Line(f"Entry {number}: {page.title}", "title"),
        Line(f"Typed: {typed(*entry.words)}", "quiet", "referee"),
        Line(),
        *_dice(rolls, label, desk.players),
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


def _entry_meant(desk: Desk, which: str, label: str) -> tuple[int, Entry]:
    known, journal = desk.known_entries, desk.journal
    if not known or not journal:
        raise Barred("Nothing is logged, so there is nothing to explain.")
    number = read_as(Counting, Document("", which), "N") if which else len(known)
    if number > len(known):
        raise BadInput(f"There is no entry {number}: the log has {len(known)}.")
    if label and not which:
        for earlier in range(number, max(0, number - _SEARCHED), -1):
            if _rolls(desk, entry := journal.entry(known[earlier - 1]), label):
                return earlier, entry
    return number, journal.entry(known[number - 1])


def _rolls(desk: Desk, entry: Entry, label: str) -> list[tuple[str, Roll]]:
    """Each with the name by which `reroll` knows it."""
    rolls = known_rolls(entry.rolls, desk.players)
    rolls = [roll for roll in rolls if fold(label) in fold(roll.label)]
    in_all = Counter(roll.label for roll in rolls)
    so_far = Counter[str]()
    named = []
    for roll in rolls:
        so_far[roll.label] += 1
        recurs = in_all[roll.label] > 1 and not desk.players
        named.append((f"{roll.label}#{so_far[roll.label]}" if recurs else roll.label, roll))
    return named


def _dice(rolls: Sequence[tuple[str, Roll]], label: str, players: bool) -> Iterator[Block]:
    for name, roll in rolls[:_MOST_ROLLS]:
        yield from explained(roll, name)
    if not rolls:
        yield Line("There are no such dice to show." if label else "There are no dice to show.")
        if players:
            yield Line("Saves, and other rolls that could give a secret away, may be kept back.")
    elif len(rolls) > _MOST_ROLLS:
        yield Line(f"{len(rolls) - _MOST_ROLLS:,} more: pick some with --label.", "quiet")


def _rules(desk: Desk, origins: dict[str, str]) -> Iterator[Block]:
    for key, origin in origins.items():
        ours = desk.book.rule(*key.split(".", 1)).ours
        said = f"{key} is {origin_in_words(origin)}."
        yield Line(f"{said} Ours in it: {ours}" if ours else said, "quiet")
