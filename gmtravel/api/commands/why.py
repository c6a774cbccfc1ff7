"""`why`: the dice and the rules behind one entry."""

from collections.abc import Collection, Iterator
from typing import Annotated

from gmtravel import results
from gmtravel.api.catalog import command_named
from gmtravel.api.command import command
from gmtravel.api.commands.history import entry_numbered
from gmtravel.api.logbook import known_entry, names_known
from gmtravel.api.session import Session
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.migration import WORDS
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold
from gmtravel.common.options import Argument, Option, Options, Parameter
from gmtravel.common.records import Counting, read_as
from gmtravel.common.yaml_files import Document
from gmtravel.dice.live import Roll, known_rolls
from gmtravel.render.event_text import all_of
from gmtravel.render.story import workings
from gmtravel.travel.events import OldWorking, Overridden

HELP_PANEL = "The record"
_SEARCHED = 100  # entries, for one with a label


@command("why risk")
def why(
    session: Session,
    which: Annotated[str, Argument("An entry's number, or a roll. Default: the last.", "N")] = "",
    label: Annotated[str, Option("Only rolls whose label has this in it.", "TEXT")] = "",
    entry: Annotated[Counting | None, Option("The entry's number in the log.", "N")] = None,
) -> results.Explanation:
    """Explain the dice and the rules behind a result.

    It shows every die, modifier and table row, and where each rule comes from. With a roll's
    label, it explains the last entry that has such a roll.
    """
    if which[:1].isalpha():
        which, label = "", which
    if which and entry:
        raise BadInput("Give the entry's number only once.")
    return _explained(session, which or str(entry or ""), label)


def _explained(session: Session, which: str, label: str) -> results.Explanation:
    number, entry = _entry_meant(session, which, label)
    rolls, seen = _rolls(session, entry, label), session.seen_events(entry.events)
    used = {*(() if label else entry.rule_keys), *(roll.rule for roll in rolls)}
    origins = {key: origin for key, origin in entry.origins.items() if key in used}
    overridden = [each.reason for each in all_of(Overridden, seen)]
    overridden += [why for each in all_of(OldWorking, seen) for why in each.overridden]
    book, own = session.book, [each for each in seen if each.ship == entry.ship]
    found = results.Explanation(
        **vars(known_entry(session, number, entry, names_known(session))),
        origins=origins,
        overridden=overridden,
        working=list(dict.fromkeys(workings(own, session.calendar))),
        _label=label,
        _asked_for=rolls,
        _ours={key: book.explained(book.rule(*key.split(".", 1))).ours for key in origins},
    )
    secrets = {
        "words": list(_words(entry)),
        "standing": list(_as_words(entry.standing or {}, ())),
        "inputs": dict(entry.inputs),
        "seed": entry.seed,
        "effects": entry.effects,
    }
    return found if session.players else found.with_fields(secrets)


def _words(entry: Entry) -> Iterator[str]:
    """The entry's command, as it could be typed."""
    if isinstance(words := entry.inputs.get(WORDS), list):
        yield from words
        return
    yield from entry.command.split()
    own = command_named(entry.command).own
    yield from _as_words(entry.inputs, {name for name in own if own[name].is_argument})
    if entry.players:
        yield "--players"


def _as_words(options: Options, arguments: Collection[str]) -> Iterator[str]:
    for name, value in sorted(options.items(), key=lambda item: item[0] not in arguments):
        kind = Argument if name in arguments else Option
        mark = kind("", repeat=isinstance(value, list | dict))
        yield from Parameter(name.rstrip("_"), object, mark, None).words(value)


def _entry_meant(session: Session, which: str, label: str) -> tuple[int, Entry]:
    if not (known := session.known_entries):
        raise Barred("Nothing is logged, so there is nothing to explain.")
    number = read_as(Counting, Document("", which), "N") if which else len(known)
    if label and not which:
        latest = session.entries(reversed(known[-_SEARCHED:]), with_rolls=True)
        for back, entry in enumerate(latest):
            if _rolls(session, entry, label):
                return number - back, entry
    return number, next(session.entries([entry_numbered(session, number)], with_rolls=True))


def _rolls(session: Session, entry: Entry, label: str) -> list[Roll]:
    rolls = known_rolls(entry.rolls, session.players)
    return [roll for roll in rolls if fold(label) in fold(roll.label)]
