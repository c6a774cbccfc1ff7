"""Passages and entries of the log in words, from the events that their reader may know of."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtravel import results
from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.events import Event
from gmtravel.campaign.house_changes import RulesChanged
from gmtravel.common.blocks import Block, Line, tidied
from gmtravel.common.wording import sentence
from gmtravel.dice.live import Roll
from gmtravel.render.logs.legs import Flight, leg_story
from gmtravel.render.sick_list import long_span
from gmtravel.render.story import (
    in_order,
    is_housekeeping,
    scene_kind,
    scene_text,
    sentences,
    story,
    titled,
)
from gmtravel.travel.events import Departed, Halted, Noted, TimeSpent


class Happened(NamedTuple):
    """What the reader may know of one passage."""

    kind: str
    ship: str  # by its name
    began: float
    ended: float
    numbers: Sequence[int]
    seen: Sequence[Event]
    public: Sequence[Event] | None = None  # what the players know, if the reader knows more
    rolls: Sequence[Roll] = ()
    secret: bool = False
    players: bool = False
    leg: Departed | None = None  # the start of its leg, which an earlier passage may have told
    flew_on: bool = False  # the ship's next leg followed, with nothing in between


def passage(happened: Happened, calendar: Calendar) -> results.Passage:
    """Word a passage. In the referee's copy, the lines that the players lack are marked."""
    title, rest = titled(_words(happened, happened.seen, calendar))
    if happened.public is not None:
        public = set(sentences(_words(happened, happened.public, calendar)))
        rest = [_marked(block, public) for block in rest]
    if happened.kind == "chapter":
        title = next(each.text for each in happened.seen if isinstance(each, Noted))
    scenes = (_scene(e, calendar, happened.players) for e in happened.seen if scene_kind(e))
    return results.Passage(
        numbers=happened.numbers,
        ship=happened.ship,
        began=calendar.date(happened.began),
        date=calendar.date(happened.ended),
        kind=happened.kind,
        hours=round(happened.ended - happened.began, 9),
        text=title,
        details=tuple(sentences(rest)),
        scenes=tuple(each for each in scenes if each.text),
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


def _words(happened: Happened, seen: Sequence[Event], calendar: Calendar) -> Sequence[Block]:
    if happened.kind == "rules":
        return [Line(text) for text in _changes(seen)]
    told = [each for each in seen if not (each.explains or isinstance(each, Halted))]
    if happened.kind == "voyage":
        flight = Flight.of(told, happened.ended, happened.leg)
        return tidied(
            leg_story(flight, happened.ship, happened.flew_on, happened.players, calendar)
        )
    if told and isinstance(told[0], TimeSpent):
        waited = Line(f"{sentence(long_span(told[0].hours, calendar))} passed.")
        return [waited, *in_order(told, calendar, prose=True, players=happened.players)]
    # An action that is nothing but mechanics still needs a title.
    blocks = tidied(in_order(told, calendar, prose=True, players=happened.players))
    return blocks or story(told, calendar)


def _changes(seen: Sequence[Event]) -> list[str]:
    return [text for each in seen if isinstance(each, RulesChanged) for text in each.changes]


def _marked(block: Block, public: set[str]) -> Block:
    if isinstance(block, Line):
        return block._replace(secret=block.text.strip() not in public)
    return block


def _scene(event: Event, calendar: Calendar, players: bool) -> results.Scene:
    text = scene_text(event, calendar, players=players)
    return results.Scene(kind=scene_kind(event), text=text, date=calendar.date(event.at or 0))
