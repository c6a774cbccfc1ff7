"""`note`: write a line in the log, a reminder or a chapter's title, or correct one."""

from collections.abc import Iterator
from typing import Annotated

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.commands.history import entry_numbered
from gmtravel.api.options import ROLLING
from gmtravel.api.saving import append
from gmtravel.api.scheduling import At, Due, Every, end_item, item_from, move_item, schedule
from gmtravel.api.session import TIME, Session
from gmtravel.campaign.entries import Stored, stored_event
from gmtravel.campaign.reminders import Reminder, is_reminder, reminder_key
from gmtravel.campaign.state import as_stored, decoded, revealed_key
from gmtravel.common.errors import BadInput, located
from gmtravel.common.options import Argument, Option
from gmtravel.common.records import Counting
from gmtravel.render.story import title_of
from gmtravel.travel.context import Act
from gmtravel.travel.events import ContractMissed, Noted, ReminderDue

HELP_PANEL = "The record"


@command(
    'note "The customs officer takes a bribe."',
    "ship",
    *ROLLING,
    kind="plays",
    roll_specs=[TIME],
    gives=results.Played,
    gives_with={"amend": results.Amended, "strike": results.Amended},
)
def note(
    session: Session,
    text: Annotated[str, Argument("What to write.", "TEXT", repeat=True, joined=" ")] = "",
    secret: Annotated[bool | None, Option("Keep it out of the players' log.")] = None,
    due: Due = "",
    every: Every = None,
    at: At = "",
    on: Annotated[str, Option("File the note under this earlier date.", "DATE")] = "",
    chapter: Annotated[str, Option("Begin a chapter with this title.", "TITLE")] = "",
    done: Annotated[Counting | None, Option("End reminder, bill or contract N.", "N")] = None,
    amend: Annotated[
        Counting | None, Option("Change the text or the date of entry N.", "N")
    ] = None,
    strike: Annotated[Counting | None, Option("Delete note N from the log.", "N")] = None,
) -> Act | results.Amended:
    """Write a note, a reminder or a chapter title in the log.

    With --due, --every or --at it is a reminder, which stops time. `log` and `status` show the
    numbers for --done, --amend and --strike.
    """
    text, timed = text.strip(), bool(due or every or at)
    worded = bool(text) or secret is not None
    if sum(map(bool, (done, amend, strike, chapter))) > 1:
        raise BadInput("Use only one of --done, --amend, --strike and --chapter.")
    if on and (timed or done or strike or chapter):
        raise BadInput("--on dates a plain note. Give it only the text, --secret or --amend.")
    if (done or strike) and (worded or timed):
        raise BadInput("--done and --strike take only the note's number.")
    if done:
        return end_item(session, done)
    if amend and (worded or bool(on)) == timed:
        raise BadInput(
            "Give --amend either new text, --secret or --on, or a new --due, --every or --at."
        )
    if amend and timed:
        return move_item(session, amend, due, every, at)
    if number := amend or strike:
        if {"ship", "roll"} & {*session.options.typed}:
            raise BadInput("A note is found by its number, so leave out --ship and --roll.")
        return _amended(session, number, None if strike else text, secret, on)
    if chapter and (text or timed):
        raise BadInput(
            "--chapter takes only a title. If the title has spaces, put quotes round it."
        )
    if not (text := text or chapter.strip()):
        raise BadInput('The note is empty. Give its text, for example: note "They pay the fine."')
    if timed:
        item = item_from(session, text, due, every, at)
        return schedule(session, item._replace(secret=bool(secret)))
    noted = Noted(text=text, chapter=bool(chapter), audience="referee" if secret else "all")
    if on:
        noted = noted.with_fields({"at": _earlier_date(session, on, session.ship.clock)})
    return Act([noted], session.ship, secret=bool(secret))


def _earlier_date(session: Session, typed: str, now: float) -> float:
    """Date a note that is written `now`. With no hour, it goes as late in the day as it can."""
    calendar = session.calendar
    with located("--on"):
        start, end = calendar.clock_at(typed), calendar.clock_at(typed, day_end=True)
        # A retcon may have moved the ship's clock back, and must not fail because of a note.
        if start > now + 1 / 60 and not session.replay:
            raise BadInput(
                f"{typed} is too late, because this note is written on {calendar.date(now)}. "
                "For a reminder, use --due instead."
            )
    if end < 0:
        session.warnings.append(f"That is before the campaign began, on {calendar.date(0)}.")
    if start < end - 1 / 60 < now and not session.replay:
        session.warnings.append(
            "With no hour, the note is filed at the end of that day. To put it earlier, `undo` "
            f'and add the hour, as in --on "{typed} 00:00".'
        )
    return min(now, max(start, end - 1 / 60))


def _amended(
    session: Session, number: int, words: str | None, secret: bool | None, on: str
) -> results.Amended:
    """Change a note's words, secrecy or date. If the words are None, it is struck out."""
    journal, offset = session.need_campaign().journal, entry_numbered(session, number)
    (entry,), (old,) = session.entries([offset]), journal.stored([offset])
    true_number = journal.ledger.in_force.index(offset) + 1  # the players' numbers skip secrets
    if any(isinstance(each, Noted) and each.change for each in entry.events):
        raise BadInput(f"Entry {number} changes an earlier note. Give that note's number instead.")
    if entry.command in ("pay", "earn"):
        raise BadInput(
            f"Entry {number} is a payment, whose text cannot be changed. If it is still to come, "
            f"end it with `note --done {number}` and write another."
        )
    if entry.command != "note" or entry.struck:
        what = "struck out" if entry.struck else f"`{entry.command_for(session.players)}`"
        raise BadInput(
            f"Entry {number} is {what}, and only a note can be changed. `log` shows the numbers."
        )
    if revealed_key(true_number) in session.values:
        raise BadInput(
            f"Note {number} was revealed to the players, so it cannot be changed or struck out. "
            "Write a new note instead."
        )
    if secret is False and entry.ship not in session.fleet.party:
        raise BadInput(
            f"Note {number} was written aboard a secret ship, so the players cannot see it. "
            "Write it again with `note`, aboard their ship."
        )
    of_format_1 = Noted(text="", at=entry.ended, ship=entry.ship)
    noted = next((each for each in entry.events if isinstance(each, Noted)), of_format_1)
    text = "" if words is None else words or noted.text or title_of(entry.events, session.calendar)
    hidden = entry.secret if secret is None else secret
    amended = {"text": text, "audience": "referee" if hidden else "all"}
    if on and (noted.chapter or any(is_reminder(each[2]) for each in old["effects"])):
        raise BadInput(f"--on dates a plain note, and entry {number} is a chapter or a reminder.")
    if on:
        noted = noted.with_fields({"at": _earlier_date(session, on, entry.ended)})
    new: Stored = old | {"number": true_number, "migrated": False, "secret": hidden}
    new["effects"] = [
        [*each[:4], _reworded(each[4], text, hidden)] if is_reminder(each[2]) else each
        for each in old["effects"]
        if text or not is_reminder(each[2])
    ]
    new["events"] = [stored_event(each) for each in entry.events if each.explains]
    if text:
        inputs = {} if entry.migrated else old["inputs"]
        inputs = {name: value for name, value in inputs.items() if name != "secret"}
        inputs |= {"secret": True} if hidden else {}
        inputs |= {"on": on} if on else {}
        new["inputs"] = inputs | {"chapter" if noted.chapter else "text": text}
        new["events"].insert(0, stored_event(noted.with_fields(amended)))
    else:
        new |= {"inputs": {}, "struck": True, "secret": True, "chapter": False}
    if not session.common.dry_run:
        later = _reminded(session, true_number, noted, amended) if old["effects"] else ()
        append(session, "amend", {"entries": [new, *later]})
    date = session.calendar.date(noted.at or 0) if on else ""
    return results.Amended(number=number, text=text or None, _secret=secret, _date=date)


def _reworded(item: Stored, text: str, secret: bool) -> object:
    return as_stored(decoded(Reminder, "a reminder", item)._replace(text=text, secret=secret))


def _reminded(session: Session, after: int, noted: Noted, changes: Stored) -> Iterator[Stored]:
    """Make the same changes in the later entries in which a note fell due."""

    def is_it(event: Stored) -> bool:
        if event["kind"] == Noted.kind:
            return event.get("item") == key
        if event["kind"] not in (ReminderDue.kind, ContractMissed.kind):
            return False
        return event["item"] == key if "item" in event else (event["text"], event["at"]) == was

    journal, was = session.need_campaign().journal, (noted.text, noted.due)
    key, struck = reminder_key("", after)[2], not changes["text"]
    for number, entry in enumerate(journal.stored(journal.ledger.in_force[after:]), after + 1):
        if any(map(is_it, events := entry.get("events", ()))):
            amended = [e | changes if is_it(e) else e for e in events if not (struck and is_it(e))]
            entry = entry | {"number": number, "events": amended}
            if entry["command"] == "note":  # it moved or ended this one, and is as secret as it is
                entry |= {"struck": struck, "secret": struck or changes["audience"] == "referee"}
            yield entry
