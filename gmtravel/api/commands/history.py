"""Taking entries back, restoring them, and changing an old roll."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Literal

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.loader import Loader
from gmtravel.api.options import ROLLING
from gmtravel.api.saving import append
from gmtravel.api.session import Session
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.journal import Journal
from gmtravel.campaign.ledger import Act, Revision
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold, match_person, suggestion
from gmtravel.common.options import Argument, Option
from gmtravel.common.records import Counting
from gmtravel.common.wording import counted
from gmtravel.dice.live import known_rolls
from gmtravel.render.story import title_of

HELP_PANEL = "The record"


@command("undo 2", kind="writes")
def undo(
    session: Session,
    count: Annotated[Counting, Argument("How many entries to take back.", "N")] = 1,
) -> results.Undone:
    """Take back the last command that was saved.

    The journal keeps it, so `redo` can restore it.
    """
    acts = _journal(session, "undo").ledger.last_acts(count)
    if session.players and count > 1:  # even a refusal would say how many secret entries there are
        raise Barred(
            "With --players, undo one entry at a time, because some may be the referee's secrets."
        )
    if 0 < len(acts) < count:
        raise Barred(f"Only {counted(len(acts), 'entry', 'entries')} can be taken back.")
    return _turn(session, "undo", acts)


@command("redo", kind="writes")
def redo(session: Session) -> results.Undone:
    """Restore what `undo` took back, with the same dice."""
    undone = _journal(session, "redo").ledger.undone
    return _turn(session, "redo", undone[-1] if undone else [])


def _journal(session: Session, verb: str) -> Journal:
    if not session.journal:
        raise Barred(
            f"There is no campaign here, so nothing was saved and there is nothing to {verb}."
        )
    return session.journal


def _turn(session: Session, action: Literal["undo", "redo"], acts: Sequence[Act]) -> results.Undone:
    if not acts:
        raise Barred(f"There is nothing to {action}.")
    entries = session.entries(act.new[0] if isinstance(act, Revision) else act for act in acts)
    titles = [_title(session, *pair) for pair in zip(acts, entries, strict=True)]
    was_reroll = action == "undo" and isinstance(acts[-1], Revision) and acts[-1].replays
    now = ""
    if not session.common.dry_run:
        append(session, action, {"count": len(acts)} if action == "undo" and acts[1:] else {})
        now = _where_now(session)
    return results.Undone(
        action=action, entry=titles[0], entries=titles, _was_reroll=was_reroll, _now=now
    )


def _where_now(session: Session) -> str:
    """Say where the current ship is, after the journal has changed."""
    with suppress(BadInput):  # a mistake in a sheet must not stop `undo`
        after = Loader(session.common, session.host)
        ship = after.seen(after.fleet.outline(after.ship_file()))
        date = after.need_campaign().calendar.date(ship.clock)
        return f"Now: {ship.name}, {ship.whereabouts}, {date}."
    return ""


def _title(session: Session, act: Act, entry: Entry) -> str:
    if session.players and (entry.secret or entry.ship not in session.fleet.party):
        return "an entry of the referee's"
    if isinstance(act, Revision) and not act.replays:
        return "the striking out of a note" if entry.struck else "a change to a note"
    return title_of(session.seen_events(entry.events), session.calendar)


def entry_numbered(session: Session, number: int) -> int:
    """Find an entry's offset in the journal from its number in the reader's log."""
    if number > len(known := session.known_entries):
        said = f"There is no entry {number}: the log has {len(known)}."
        if session.players:
            said += " The players' entries have their own numbers: see `log --players`."
        raise BadInput(said)
    return known[number - 1]


@command("reroll risk=10", *ROLLING, "override", gives=results.Played)
def reroll(
    session: Session,
    label: Annotated[str, Argument("The roll and its new value, such as risk=10.", "LABEL")],
    entry: Annotated[
        Counting | None, Option("The entry's number in the log. Default: the last.", "N")
    ] = None,
    dry_run: Annotated[bool, Option("Save nothing.")] = False,
) -> results.Result:
    """Change one roll, and keep all the other dice.

    With no value, the roll is rolled again. If it came up several times, the last is changed;
    risk#2 means the second. Change more rolls at once with --roll. Later entries are played again
    with their own dice. If one of them is no longer possible, nothing changes.
    """
    from gmtravel.api.retcon import retcon

    journal = _journal(session, "reroll")
    if not session.known_entries:
        raise Barred("There is nothing to reroll.")
    offset = entry_numbered(session, entry or len(session.known_entries))
    if session.players and offset != session.known_entries[-1]:
        raise Barred("Only the referee can change an older entry. Leave out --players.")
    if session.players and offset != journal.ledger.in_force[-1]:
        raise Barred("The last entry is the referee's, so it cannot be rerolled with --players.")
    (old,) = journal.entries([offset], with_rolls=True)
    label, values = _with_value(label)
    label = _as_named_then(session, old, label)
    called = f"Entry {entry}" if entry else "The last entry"
    again = _roll_meant(old, label, session.players, called)
    meant = old.rolls[again].label
    alike = sum(roll.label == meant for roll in known_rolls(old.rolls, session.players))
    if alike > 1 and not _is_numbered(label):
        session.warnings.append(f"That is the last of {alike} such rolls. {meant}#1 is the first.")
    changes, others = {again: values}, dict(session.common.roll)
    for numbered in list(filter(_is_numbered, others)):
        index = _roll_meant(old, _as_named_then(session, old, numbered), session.players, called)
        if changes.get(index):
            raise BadInput(f"{numbered} is given two values. Give it one.")
        changes[index] = list(map(str, others.pop(numbered)))
    rolls = _by_label(old, changes, label)
    typed = others | {name: [*given, *others.get(name, ())] for name, given in rolls.items()}
    return retcon(session, journal.ledger.in_force.index(offset), changes, typed, dry_run)


def _is_numbered(label: str) -> bool:
    return bool(re.search(r"#\d+$", label))


def _by_label(old: Entry, changes: dict[int, list[str]], label: str) -> dict[str, list[str]]:
    """Put the new values in the order of their rolls. Only the roll `label` may have no value."""
    rolls: dict[str, list[str]] = {}
    for index in sorted(changes):
        if "/" in (changed := old.rolls[index].label).partition(":")[0]:
            raise Barred(
                f"A dispatched ship rolled {changed}, so it cannot be rerolled. Use `undo`, or "
                "change the result with `set`."
            )
        if not changes[index] and any(old.rolls[i].label == changed for i in changes if i > index):
            raise BadInput(f"Give {label} a value too, or reroll it in a command of its own.")
        for value in changes[index]:
            rolls.setdefault(changed, []).append(value)
    return rolls


def _as_named_then(session: Session, entry: Entry, label: str) -> str:
    """Turn `save:Pol` into `save:Pell`, if that was the person's name when the entry was played."""
    head, colon, name = label.partition(":")
    name, mark, which = name.partition("#")
    for sheet in (file.sheet for file in session.ship_files if colon):
        for person in sheet.crew:
            if fold(person.name) == fold(name):
                then = entry.names.get(f"{sheet.key}/{person.key}", person.key)
                if any(roll.label.endswith(f":{then}") for roll in entry.rolls):
                    return f"{head}:{then}{mark}{which}"
    return label


def _with_value(typed: str) -> tuple[str, list[str]]:
    """`risk=10` is short for `risk --roll risk=10`."""
    found = re.fullmatch(r"(.*[^:])=([\w-]+)", typed)
    return (found[1], [found[2]]) if found else (typed, [])


def _roll_meant(entry: Entry, typed: str, players: bool, called: str) -> int:
    label, mark, which = typed.rpartition("#")
    if not mark or any("#" in r.label and fold(r.label) == fold(typed) for r in entry.rolls):
        label, which = typed, ""
    labels = dict.fromkeys(roll.label for roll in known_rolls(entry.rolls, players))
    whole = fold(_in_full(label, labels))
    found = [
        index
        for index, roll in enumerate(entry.rolls)
        if fold(roll.label) == whole and not (players and roll.secret)
    ]
    if not found:
        raise BadInput(f"{called} has no roll '{label}'.{suggestion(label, labels)}")
    if which and which not in map(str, range(1, len(found) + 1)):
        raise BadInput(f"{label} came up {counted(len(found), 'time')}, so there is no {typed}.")
    return found[int(which or 0) - 1]


def _in_full(label: str, labels: Iterable[str]) -> str:
    """Complete the name in a label: `save:okoro` becomes `save:Ines Okoro`, if only she fits."""
    head, _, name = label.partition(":")
    parts = (each.partition(":") for each in labels)
    people = dict.fromkeys(who for kind, _, who in parts if who and fold(kind) == fold(head))
    with suppress(BadInput):
        return f"{head}:{match_person(name, people)}"
    return label
