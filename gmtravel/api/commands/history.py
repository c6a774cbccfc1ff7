"""Taking an entry back, restoring it, and changing one of its rolls."""

import re
from contextlib import suppress
from typing import Annotated, Literal

from gmtravel import results
from gmtravel.api.command import ROLLING, command
from gmtravel.api.inputs import first_look, make_request
from gmtravel.api.play import carry_out
from gmtravel.api.request import Replay, Request
from gmtravel.api.saving import append
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.journal import Journal
from gmtravel.campaign.migration import WORDS, inputs_from_words
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold, match_person, suggestion
from gmtravel.common.options import Argument, Option
from gmtravel.common.wording import counted
from gmtravel.dice.live import known_rolls
from gmtravel.render.story import title_of


@command("undo", kind="writes")
def undo(request: Request) -> results.Undone:
    """Take back the last entry. The journal keeps it, so `redo` can restore it."""
    journal = _journal(request, "undo")
    return _turn(request, journal, "undo", journal.ledger.in_force)


@command("redo", kind="writes")
def redo(request: Request) -> results.Undone:
    """Restore the entry that was last taken back, with the same dice."""
    journal = _journal(request, "redo")
    return _turn(request, journal, "redo", journal.ledger.undone)


def _journal(request: Request, verb: str) -> Journal:
    if not request.journal:
        raise Barred(f"With no campaign nothing is saved, so there is nothing to {verb}.")
    return request.journal


def _turn(
    request: Request, journal: Journal, action: Literal["undo", "redo"], offsets: list[int]
) -> results.Undone:
    if not offsets:
        raise Barred(f"There is nothing to {action}.")
    (entry,) = request.entries(offsets[-1:])
    title = title_of(request.seen_events(entry.events), request.calendar)
    if request.players and (entry.secret or entry.ship not in request.fleet.party):
        title = "an entry of the referee's"
    was_reroll = action == "undo" and offsets[-1] in journal.ledger.replaced
    if not request.options.dry_run:
        append(request, action)
    return results.Undone(action=action, entry=title, _was_reroll=was_reroll)


@command("reroll risk=10", *ROLLING, "override")
def reroll(
    request: Request,
    label: Annotated[
        str, Argument("The roll, and perhaps its value; risk#2 is the second.", "LABEL")
    ],
    dry_run: Annotated[bool, Option("Save nothing.")] = False,
) -> results.Result:
    """Change one roll of the last entry, and keep the other dice.

    A label that came up several times means the last of them.
    """
    journal = _journal(request, "reroll")
    campaign = request.need_campaign()
    if not request.known_entries:
        raise Barred("There is nothing to reroll.")
    if request.known_entries[-1] != journal.ledger.in_force[-1]:
        raise Barred("The last entry is the referee's, so it cannot be rerolled with --players.")
    (entry,) = journal.entries(journal.ledger.in_force[-1:], with_rolls=True)
    label, values = _with_value(label)
    again = _roll_meant(entry, label, request.players)
    meant = entry.rolls[again].label
    alike = sum(roll.label == meant for roll in known_rolls(entry.rolls, request.players))
    if alike > 1 and not re.search(r"#\d+$", label):
        request.warnings.append(f"That is the last of {alike} such rolls. {meant}#1 is the first.")
    if "/" in meant.partition(":")[0]:
        raise Barred(f"{meant} is a dispatched ship's own roll. `undo`, or `set` what came of it.")
    if entry.sheets != campaign.digest:
        raise Barred("The sheets or the rules have changed since then. `undo`, and play it again.")
    ship = next(file.sheet.name for file in campaign.ship_files if file.sheet.key == entry.ship)
    now = request.options
    where = {"campaign": campaign.folder, "ship": ship, "drive": None, "players": now.players}
    inputs = dict(entry.inputs)
    if isinstance(words := inputs.pop(WORDS, None), list):
        look = first_look(
            entry.command, {"campaign": campaign.folder, "ship": ship}, {}, request.host
        )
        inputs = inputs_from_words(words[len(entry.command.split()) :], look.parameters.values())
    arguments = inputs.pop("", ())
    assert isinstance(arguments, list | tuple)
    rolls = {**now.roll, **({meant: [*values, *now.roll.get(meant, ())]} if values else {})}
    anew = {"roll": rolls, "ask": now.ask or None, "seed": now.seed, "dry_run": dry_run}
    replayed = make_request(entry.command, arguments, {**inputs, **where, **anew}, {}, request.host)
    replayed.bars.override = now.override or replayed.bars.override
    replayed.replay = Replay(entry, again, journal.ledger.lines)
    return carry_out(replayed)


def _with_value(typed: str) -> tuple[str, list[str]]:
    """`risk=10` is short for `risk --roll risk=10`."""
    found = re.fullmatch(r"(.*[^:])=([\w-]+)", typed)
    return (found[1], [found[2]]) if found else (typed, [])


def _roll_meant(entry: Entry, typed: str, players: bool) -> int:
    label, mark, which = typed.rpartition("#")
    if not mark or any(
        fold(roll.label) == fold(typed) and "#" in roll.label for roll in entry.rolls
    ):
        label, which = typed, ""
    known = known_rolls(entry.rolls, players)
    whole = fold(_in_full(entry._replace(rolls=known), label))
    found = [
        index
        for index, roll in enumerate(entry.rolls)
        if fold(roll.label) == whole and not (players and roll.secret)
    ]
    if not found:
        labels = dict.fromkeys(roll.label for roll in known)
        raise BadInput(f"The last entry has no roll '{label}'.{suggestion(label, labels)}")
    if which and which not in map(str, range(1, len(found) + 1)):
        raise BadInput(f"{label} came up {counted(len(found), 'time')}, so there is no {typed}.")
    return found[int(which or 0) - 1]


def _in_full(entry: Entry, label: str) -> str:
    """`save:okoro` as `save:Ines Okoro`. A label that fits nobody, or several, is left as it is."""
    head, _, name = label.partition(":")
    parts = (roll.label.partition(":") for roll in entry.rolls)
    people = dict.fromkeys(
        person for kind, _, person in parts if person and fold(kind) == fold(head)
    )
    with suppress(BadInput):
        return f"{head}:{match_person(name, people)}"
    return label
