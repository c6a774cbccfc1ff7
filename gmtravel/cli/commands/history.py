"""Taking an entry back, restoring it, and changing one of its rolls."""

import re
from contextlib import suppress
from typing import Annotated

from gmtravel.campaign.entries import Action, Entry
from gmtravel.campaign.journal import Journal
from gmtravel.cli.command import ROLLING, command
from gmtravel.cli.desk import Desk, Replay
from gmtravel.cli.playing import carry_out
from gmtravel.cli.request import make_request, name_command
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold, match_person, suggestion
from gmtravel.common.options import Argument, Option
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import counted
from gmtravel.dice.live import known_rolls


@command("undo", kind="writes")
def undo(desk: Desk) -> Report:
    """Take back the last entry. The journal keeps it, so `redo` can restore it."""
    journal = _journal(desk, "undo")
    return _turn(desk, journal, "undo", journal.ledger.in_force, "Took back")


@command("redo", kind="writes")
def redo(desk: Desk) -> Report:
    """Restore the entry that was last taken back, with the same dice."""
    journal = _journal(desk, "redo")
    return _turn(desk, journal, "redo", journal.ledger.undone, "Restored")


def _journal(desk: Desk, verb: str) -> Journal:
    if not desk.journal:
        raise Barred(f"With no campaign nothing is saved, so there is nothing to {verb}.")
    return desk.journal


def _turn(desk: Desk, journal: Journal, action: Action, offsets: list[int], verb: str) -> Report:
    if not offsets:
        raise Barred(f"There is nothing to {action}.")
    told = next(journal.headlines(offsets[-1:], desk.players), None)
    theirs = any(offsets[-1] in journal.ledger.by_ship.get(key, ()) for key in desk.fleet.party)
    title = told.title if told and (theirs or not desk.players) else "an entry of the referee's"
    lines = [Line(f"{verb}: {title}", "title")]
    if action == "undo" and offsets[-1] in journal.ledger.replaced:
        lines.append(Line("That was a reroll, so the entry stands as it was before it."))
    if not desk.options.dry_run:
        journal.append(action)
    return Report(lines, {"action": action, "entry": title})


@command("reroll risk=10", *ROLLING, "override")
def reroll(
    desk: Desk,
    label: Annotated[
        str, Argument("The roll, and perhaps its value; risk#2 is the second.", "LABEL")
    ],
    dry_run: Annotated[bool, Option("Save nothing.")] = False,
) -> Report:
    """Change one roll of the last entry, and keep the other dice.

    A label that came up several times means the last of them.
    """
    journal = _journal(desk, "reroll")
    campaign = desk.need_campaign()
    if not desk.known_entries:
        raise Barred("There is nothing to reroll.")
    if desk.known_entries[-1] != journal.ledger.in_force[-1]:
        raise Barred("The last entry is the referee's, so it cannot be rerolled with --players.")
    entry = journal.entry(journal.ledger.in_force[-1])
    label, values = _with_value(label)
    again = _roll_meant(entry, label, desk.players)
    meant = entry.rolls[again].label
    alike = sum(roll.label == meant for roll in known_rolls(entry.rolls, desk.players))
    if alike > 1 and not re.search(r"#\d+$", label):
        desk.warnings.append(f"That is the last of {alike} such rolls. {meant}#1 is the first.")
    if entry.sheets != campaign.digest:
        raise Barred("The sheets or the rules have changed since then. `undo`, and play it again.")
    ship = next(file.sheet.name for file in campaign.ship_files if file.sheet.key == entry.ship)
    request = make_request(
        name_command(entry.words), {}, {"campaign": str(campaign.folder), "ship": ship}
    )
    request = request._replace(common=request.common._replace(drive=""), warnings=())
    now = desk.options._replace(
        roll=(*(f"{meant}={value}" for value in values), *desk.options.roll)
    )
    common = request.common._replace(
        **{name: getattr(now, name) for name in (*ROLLING, "players", "json")},
        dry_run=dry_run,
        override=now.override or request.common.override,
    )
    where = {name: raw for name, raw in desk.request.typed.items() if name == "campaign"}
    typed = {name: raw for name, raw in request.typed.items() if name not in ("campaign", "ship")}
    request = request._replace(common=common, typed=typed | where)
    inner = Desk(request, Replay(entry, again, journal.ledger.lines), in_shell=desk.in_shell)
    inner.warnings = desk.warnings
    return carry_out(inner)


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
