"""`note`: write a line in the log, a reminder or a chapter's title, or correct one."""

from collections.abc import Iterator
from typing import Annotated

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.commands.history import entry_numbered
from gmtravel.api.options import ROLLING
from gmtravel.api.saving import append
from gmtravel.api.session import TIME, Session
from gmtravel.campaign.entries import Stored, stored_event
from gmtravel.campaign.reminders import Reminder, is_reminder
from gmtravel.campaign.state import as_stored
from gmtravel.common.errors import BadInput, located
from gmtravel.common.options import Argument, Option, When
from gmtravel.common.records import Counting
from gmtravel.render.story import title_of
from gmtravel.travel.context import Act
from gmtravel.travel.events import Noted, ReminderDue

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
    due: Annotated[When, Option("Remind you on this date, or after this long.", "WHEN")] = "",
    chapter: Annotated[str, Option("Begin a chapter with this title.", "TITLE")] = "",
    amend: Annotated[
        Counting | None, Option("Change the note with this number in the log.", "N")
    ] = None,
    strike: Annotated[
        Counting | None, Option("Delete the note with this number in the log.", "N")
    ] = None,
) -> Act | results.Amended:
    """Write a note, a reminder or a chapter title in the log."""
    text = text.strip()
    if number := amend or strike:
        more = amend or text or secret is not None
        if due or chapter or {"ship", "roll"} & {*session.options.typed} or (strike and more):
            raise BadInput(
                "--amend takes only new text or --secret, and --strike takes only the note's "
                "number."
            )
        if strike or text or secret is not None:
            return _amended(session, number, None if strike else text, secret)
    elif chapter and (text or due):
        raise BadInput(
            "--chapter takes only a title. If the title has spaces, put quotes round it."
        )
    if not (text := text or chapter.strip()):
        raise BadInput('The note is empty. Give its text, for example: note "They pay the fine."')
    secret = bool(secret)
    ship, reminder = session.ship, None
    if due:
        with located("--due"):
            when = session.calendar.moment(due, ship.clock, roll=session.roll_time)
            reminder = Reminder(text, when, secret)
            if reminder.due <= ship.clock:
                raise BadInput(f"it is {session.calendar.date(ship.clock)} already.")
    noted = Noted(
        text=text,
        due=reminder and reminder.due,
        chapter=bool(chapter),
        audience="referee" if secret else "all",
    )
    return Act([noted], ship, secret=secret, reminder=reminder)


def _amended(
    session: Session, number: int, words: str | None, secret: bool | None
) -> results.Amended:
    """Give a note new words, or a new secrecy. If the words are None, it is struck out."""
    journal, offset = session.need_campaign().journal, entry_numbered(session, number)
    (entry,), (old,) = session.entries([offset]), journal.stored([offset])
    if entry.command != "note" or entry.struck:
        what = "struck out" if entry.struck else f"`{entry.command_for(session.players)}`"
        raise BadInput(
            f"Entry {number} is {what}, and only a note can be changed. `log` shows the numbers."
        )
    if secret is False and entry.ship not in session.fleet.party:
        raise BadInput(
            f"Note {number} was written aboard a secret ship, so the players cannot see it. "
            "Write it again with `note`, aboard their ship."
        )
    audience = "referee" if entry.secret else "all"
    of_format_1 = Noted(text="", at=entry.ended, ship=entry.ship).with_fields(
        {"audience": audience}
    )
    noted = next((each for each in entry.events if isinstance(each, Noted)), of_format_1)
    text = "" if words is None else words or noted.text or title_of(entry.events, session.calendar)
    hidden = entry.secret if secret is None else secret
    amended = {"text": text, "audience": "referee" if hidden else "all"}
    new: Stored = old | {"number": journal.ledger.in_force.index(offset) + 1, "migrated": False}
    new["secret"] = hidden
    new["effects"] = [
        [*each[:4], as_stored(Reminder(text, each[4]["due"], hidden))]
        if is_reminder(each[2])
        else each
        for each in old["effects"]
        if text or not is_reminder(each[2])
    ]
    new["events"] = [stored_event(each) for each in entry.events if each.explains]
    if text:
        inputs = {} if entry.migrated else old["inputs"]
        inputs = {k: v for k, v in inputs.items() if k != "secret"} | (
            {"secret": True} if hidden else {}
        )
        new["inputs"] = inputs | {"chapter" if noted.chapter else "text": text}
        new["events"].insert(0, stored_event(noted.with_fields(amended)))
    else:
        new |= {"inputs": {}, "struck": True, "secret": True, "chapter": False}
    if not session.common.dry_run:
        later = _reminded(session, new["number"], noted, amended) if noted.due is not None else ()
        append(session, "amend", {"entries": [new, *later]})
    return results.Amended(number=number, text=text or None, _secret=secret)


def _reminded(session: Session, after: int, noted: Noted, changes: Stored) -> Iterator[Stored]:
    """Make the same changes in the later entries in which a note fell due."""

    def is_it(event: Stored) -> bool:
        return event["kind"] == ReminderDue.kind and (event["text"], event["at"]) == was

    journal, was = session.need_campaign().journal, (noted.text, noted.due)
    for number, entry in enumerate(journal.stored(journal.ledger.in_force[after:]), after + 1):
        if any(map(is_it, events := entry.get("events", ()))):
            amended = [
                e | changes if is_it(e) else e for e in events if changes["text"] or not is_it(e)
            ]
            yield entry | {"number": number, "events": amended}
