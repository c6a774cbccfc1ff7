"""Passages and entries of the log in words, from the events that their reader may know of."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtravel import results
from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.events import Event
from gmtravel.campaign.house_changes import RulesChanged
from gmtravel.common.blocks import Block, Line
from gmtravel.dice.live import Roll
from gmtravel.render.story import is_housekeeping, scene_text, sentences, story, titled
from gmtravel.render.voyage_story import as_one_voyage
from gmtravel.travel.events import Halted, Noted, VoyageStopped


class Happened(NamedTuple):
    """What the reader may know of one passage."""

    kind: str
    ship: str  # by its name
    ended: float
    numbers: Sequence[int]
    seen: Sequence[Event]
    public: Sequence[Event] | None = None  # what the players know, if the reader knows more
    rolls: Sequence[Roll] = ()
    hours: float = 0  # for which the ship was played
    played_throughout: bool = True  # it never flew by itself
    secret: bool = False


def passage(happened: Happened, calendar: Calendar) -> results.Passage:
    """Word a passage. In the referee's copy, the lines that the players lack are marked."""
    told = _as_told(happened, happened.seen)
    title, rest = titled(_words(happened, told, calendar))
    details = tuple(sentences(rest))
    if happened.public is not None:
        public = set(sentences(_words(happened, _as_told(happened, happened.public), calendar)))
        rest = [_marked(block, public) for block in rest]
    if happened.kind == "chapter":
        title = next(each.text for each in told if isinstance(each, Noted))
    hours = next((each.hours for each in told if isinstance(each, VoyageStopped)), happened.hours)
    return results.Passage(
        numbers=happened.numbers,
        ship=happened.ship,
        began=calendar.date(happened.ended - hours),
        date=calendar.date(happened.ended),
        kind=happened.kind,
        hours=round(hours, 9),
        text=title,
        details=details,
        scenes=tuple(_scene(each, calendar) for each in told if each.scene),
        housekeeping=happened.kind != "rules" and is_housekeeping(happened.seen),
        _secret=happened.secret,
        _story=tuple(rest),
        _rolls=tuple(happened.rolls),
    )


def log_entry(entry: Entry, number: int | None, ship: str, calendar: Calendar) -> results.LogEntry:
    """Word an entry that has only what the reader may know of it."""
    title, rest = titled(story(entry.events, calendar))
    worded = results.LogEntry(
        number=number,
        ship=ship,
        began=calendar.date(entry.began),
        date=calendar.date(entry.ended),
        kind=entry.command,
        hours=round(entry.ended - entry.began, 9),
        text="A note, since struck out." if entry.struck else title,
        details=(*sentences(rest), *_changes(entry.events)),
        rolls=tuple(entry.rolls),
    )
    return worded.with_fields({"secret": True}) if entry.secret else worded


def _as_told(happened: Happened, seen: Sequence[Event]) -> list[Event]:
    if happened.kind == "voyage":
        return as_one_voyage(seen, timed=happened.played_throughout)
    return [each for each in seen if not isinstance(each, Halted)]


def _words(happened: Happened, told: Sequence[Event], calendar: Calendar) -> Sequence[Block]:
    if happened.kind == "rules":
        return [Line(text) for text in _changes(told)]
    return story(told, calendar)


def _changes(seen: Sequence[Event]) -> list[str]:
    return [text for each in seen if isinstance(each, RulesChanged) for text in each.changes]


def _marked(block: Block, public: set[str]) -> Block:
    if isinstance(block, Line):
        return block._replace(secret=block.text.strip() not in public)
    return block


def _scene(event: Event, calendar: Calendar) -> results.Scene:
    date = calendar.date(event.at or 0)
    return results.Scene(kind=event.scene, text=scene_text(event, calendar), date=date)
