"""The journal as a log: passages in order of date, and ports of call.

A passage is one ship's note, act or whole voyage, whichever entries hold its events. The journal is
read once for an outline, and again as each passage is worded, so that a long one is never held.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from gmtravel import results
from gmtravel.api.session import Session
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.events import Event, seen_by
from gmtravel.campaign.house_changes import RulesChanged
from gmtravel.charts.places import Place
from gmtravel.common.blocks import Block, Line
from gmtravel.common.errors import BadInput
from gmtravel.dice.live import Roll, known_rolls
from gmtravel.render.story import is_housekeeping, scene_text, sentences, story, titled
from gmtravel.render.voyage_story import as_one_voyage
from gmtravel.travel import events
from gmtravel.travel.legs import is_charted
from gmtravel.travel.tracks import Call

_SETTING_OUT = ("jump", "misjump", "dispatch")
_FLYING = (events.Departed, events.Moved, events.VoyageStopped)


class Wanted(NamedTuple):
    since: float = -math.inf
    until: float = math.inf
    ship: str = ""
    at: Place | None = None
    who: str = ""
    chapter: int | None = None


class Outline:
    """Where to find a passage, or an entry."""

    __slots__ = ("chapter", "date", "kind", "offsets", "ship", "wanted")

    def __init__(self, ship: str, kind: str, chapter: int = 0, date: float = 0) -> None:
        self.ship, self.kind, self.chapter, self.date = ship, kind, chapter, date
        self.offsets: tuple[int, ...] = ()
        self.wanted = False

    def extend(self, offset: int, chapter: int, date: float, wanted: bool) -> "Outline":
        self.offsets += (offset,)
        self.chapter, self.date, self.wanted = chapter, date, self.wanted or wanted
        return self

    def order(self) -> tuple[int, bool, float]:
        return self.chapter, self.kind != "chapter", self.date


def chapters(session: Session) -> list[results.Chapter]:
    marked = {*session.journal.ledger.chapters} if session.journal else set()
    found = {at: n for n, at in enumerate(session.known_entries, 1) if at in marked}
    return [
        results.Chapter(
            number=number, title=event.text, entry=found[at], date=session.calendar.date(each.ended)
        )
        for number, (at, each) in enumerate(zip(found, session.entries(found), strict=True), 1)
        for event in each.events
        if isinstance(event, events.Noted)
    ]


def names_known(session: Session) -> dict[str, str]:
    """Of ships, by their keys; with those that have been removed."""
    files = session.campaign.ship_files if session.campaign else ()
    known = (f for f in files if not session.players or f.sheet.key in session.fleet.party)
    return {file.sheet.key: file.sheet.name for file in known}


class Logbook:
    def __init__(self, session: Session, wanted: Wanted, skip: int = 0) -> None:
        """It begins after the first `skip` entries that the reader knows."""
        self.session, self.wanted = session, wanted
        self.names, self.chapters = names_known(session), chapters(session)
        known = session.known_entries
        self._numbers = dict(zip(known[skip:], range(skip + 1, len(known) + 1), strict=True))
        self.entries: list[Outline] = []
        self.passages: list[Outline] = []
        self._calls: list[tuple[str, Call, bool]] = []
        self._last_call: dict[str, int] = {}
        self._voyages: dict[str, Outline] = {}  # those that are not over
        self._places = dict(self._starts()) if wanted.at else {}
        if session.journal:
            self._read(skip)
        self.passages = sorted((each for each in self.passages if each.wanted), key=Outline.order)

    def _starts(self) -> Iterator[tuple[str, Place | None]]:
        for file in self.session.ship_files:
            with suppress(BadInput):
                yield file.sheet.key, self.session.fleet.starting_place(file)

    def _read(self, skip: int) -> None:
        assert self.session.journal
        ledger = self.session.journal.ledger
        start = ledger.in_force.index(self.session.known_entries[skip - 1]) + 1 if skip else 0
        flown = {offset for key in self.names for offset in ledger.alongside.get(key, ())}
        offsets = [at for at in ledger.in_force[start:] if at in self._numbers or at in flown]
        if skip:
            self._resume(ledger.in_force[:start], flown.intersection(offsets))
        begun = {each.entry for each in self.chapters}
        chapter = sum(number <= skip for number in begun)
        for offset, entry in zip(offsets, self.session.entries(offsets), strict=True):
            begins = self._numbers.get(offset) in begun
            chapter += begins
            seen = _seen(self.session, entry, self.names)
            if any(isinstance(each, RulesChanged) for each in seen):
                wanted = self._suits("", entry.began, chapter - begins, ())
                rules = Outline(entry.ship, "rules")
                self.passages.append(rules.extend(offset, chapter - begins, entry.began, wanted))
            listed = False
            for ship in dict.fromkeys(each.ship for each in seen if not each.explains):
                its = [each for each in seen if each.ship == ship]
                if ship == entry.ship:
                    kind = "chapter" if begins else entry.command_for(self.session.players)
                    listed = self._own_part(offset, entry, its, kind, chapter)
                elif passage := self._other_part(offset, entry, its, chapter):
                    self.entries += [passage] * (passage.wanted and not listed)

    def _resume(self, earlier: list[int], flown: set[int]) -> None:
        """Pick up the voyages of dispatched ships that were under way where the log begins."""
        assert self.session.journal
        for ship, alongside in self.session.journal.ledger.alongside.items():
            if ship not in self.names or flown.isdisjoint(alongside):
                continue
            its = {*alongside, *self.session.journal.ledger.by_ship.get(ship, ())}
            back = [offset for offset in reversed(earlier) if offset in its]
            found: list[int] = []
            for offset, entry in zip(back, self.session.entries(back), strict=True):
                seen = [e for e in _seen(self.session, entry, self.names) if e.ship == ship]
                end = _stopped(seen)
                if any(isinstance(e, events.Dispatched) for e in seen) or (end and _is_over(end)):
                    break
                found += [offset] * bool(end or (seen and entry.ship != ship))
            if found:
                self._voyage(ship, None).offsets = tuple(reversed(found))

    def _own_part(self, at: int, entry: Entry, its: list[Event], kind: str, chapter: int) -> bool:
        wanted = self._follow(entry, its, entry.ended, chapter)
        if entry.command in _SETTING_OUT:
            self._voyages.pop(entry.ship, None)
        alone = Outline(entry.ship, kind).extend(at, chapter, entry.ended, wanted)
        self.entries += [alone] * wanted
        if stopped := _stopped(its):
            self._voyage(entry.ship, stopped).extend(at, chapter, stopped.at or 0, wanted)
        else:
            self.passages.append(alone)
        return wanted

    def _other_part(self, at: int, entry: Entry, its: list[Event], chapter: int) -> Outline | None:
        """What a ship did while another was played. Gives its voyage, if that is now over."""
        ship, stopped = its[0].ship, _stopped(its)
        dates = [each.at or 0 for each in its if isinstance(each, _FLYING)]
        if not dates and all(isinstance(e, events.Recovered) and not e.parting for e in its):
            return None
        date = max(dates, default=its[0].at or 0)
        wanted = self._follow(entry, its, date, chapter)
        if not dates and ship not in self._voyages:
            self.passages.append(Outline(ship, "meanwhile").extend(at, chapter, date, wanted))
            return None
        voyage = self._voyage(ship, stopped)
        voyage.extend(at, chapter, date if dates else voyage.date, wanted)
        return voyage if stopped else None

    def _voyage(self, ship: str, stopped: events.VoyageStopped | None) -> Outline:
        if not (voyage := self._voyages.get(ship)):
            self.passages.append(voyage := Outline(ship, "voyage"))
        self._voyages[ship] = voyage
        if stopped and _is_over(stopped):
            del self._voyages[ship]
        return voyage

    def _follow(self, entry: Entry, its: list[Event], date: float, chapter: int) -> bool:
        """Note a ship's calls, and say whether these events of its are wanted."""
        ship, at = its[0].ship, self.wanted.at
        suits = self._suits(ship, None, chapter, its)
        places = [self._places.get(ship)]
        moves = (each for each in its if isinstance(each, events.Moved))
        flew = entry.command in _SETTING_OUT or any(isinstance(e, events.Departed) for e in its)
        # Format 1 began a voyage's trail with where the ship already was.
        origin = (
            next(moves, None) if entry.migrated and (flew or entry.command == "continue") else None
        )
        arrived = False
        for event in its:
            if isinstance(event, events.LegEnded):
                arrived = event.arrived
            elif event is origin:
                self._leave(ship, event.at or 0)
            elif isinstance(event, events.Departed) and not event.resumed:
                places.append(event.origin)
                self._places[ship] = None
                self._leave(ship, event.at or 0)
            elif isinstance(event, events.Moved):
                places.append(event.place)
                self._places[ship] = event.place
                meant = arrived or bool(event.place.key)  # to be adrift is no call
                self._arrive(ship, Call(event.place, event.at or 0), suits and meant)
        there = not at or any(place and place.is_at(at) for place in places)
        return suits and there and self.wanted.since <= date <= self.wanted.until

    def _leave(self, ship: str, date: float) -> None:
        if (index := self._last_call.pop(ship, None)) is not None:
            _, call, suits = self._calls[index]
            self._calls[index] = ship, call._replace(left=date), suits

    def _arrive(self, ship: str, call: Call, suits: bool) -> None:
        index = self._last_call.get(ship)
        if index is None or not self._calls[index][1].place.is_at(call.place):
            self._leave(ship, call.arrived)
            if is_charted(call.place):
                self._last_call[ship] = len(self._calls)
                self._calls.append((ship, call, suits))

    def _suits(self, ship: str, date: float | None, chapter: int, its: Sequence[Event]) -> bool:
        wanted = self.wanted
        return (
            (wanted.ship in ("", ship) and (bool(ship) or not wanted.at))
            and wanted.chapter in (None, chapter)
            and (date is None or wanted.since <= date <= wanted.until)
            and (not wanted.who or any(_mentions(each, wanted.who) for each in its))
        )

    def calls(self) -> list[results.PortOfCall]:
        wanted, date = self.wanted, self.session.calendar.date
        return [
            results.PortOfCall(
                ship=self.names[ship],
                place=call.place.name,
                arrived=date(call.arrived),
                left=date(call.left) if call.left < math.inf else None,
            )
            for ship, call, suits in sorted(self._calls, key=lambda each: each[1].arrived)
            if suits and call.arrived <= wanted.until and wanted.since <= call.left
            if not wanted.at or call.place.is_at(wanted.at)
        ]

    def worded_entries(self, outlines: Sequence[Outline]) -> Iterator[results.LogEntry]:
        """A voyage that ended in an entry which is not listed is given as one of its own."""
        for outline, entries in self._loaded(outlines):
            number = self._numbers.get(outline.offsets[-1])
            if outline.kind == "voyage":
                told = self._passage(outline, entries)
                shared = {k: getattr(told, k) for k in results.LogEntry.kinds if k in told}
                yield results.LogEntry(**shared, number=number, rolls=told._rolls)
            else:
                yield log_entry(self.session, number, entries[0], self.names)

    def worded_passages(self, outlines: Sequence[Outline]) -> Iterator[results.Passage]:
        return (self._passage(*each) for each in self._loaded(outlines))

    def _loaded(self, outlines: Sequence[Outline]) -> Iterator[tuple[Outline, list[Entry]]]:
        offsets = (offset for each in outlines for offset in each.offsets)
        entries = self.session.entries(offsets, with_rolls=True)
        return ((each, list(islice(entries, len(each.offsets)))) for each in outlines)

    def _passage(self, outline: Outline, entries: list[Entry]) -> results.Passage:
        session, calendar, ship = self.session, self.session.calendar, outline.ship
        who, played = self.wanted.who, [each for each in entries if each.ship == ship]
        its = [
            event
            for entry in entries
            for event in entry.events
            if event.ship == ship and isinstance(event, RulesChanged) == (outline.kind == "rules")
            if not (who and isinstance(event, events.FellIll) and not _mentions(event, who))
        ]

        def as_told(seen: list[Event]) -> list[Event]:
            if outline.kind == "voyage":
                return as_one_voyage(seen, timed=len(played) == len(entries))
            return [each for each in seen if not isinstance(each, events.Halted)]

        def words(seen: list[Event]) -> list[Block]:
            if outline.kind == "rules":
                return [
                    Line(text) for e in seen if isinstance(e, RulesChanged) for text in e.changes
                ]
            return story(as_told(seen), calendar)

        told = as_told(seen := session.seen_events(its))
        title, rest = _marked(session, its, words)
        stopped, noted = _stopped(told), [e.text for e in told if isinstance(e, events.Noted)]
        hours = stopped.hours if stopped else sum(each.ended - each.began for each in played)
        rules = outline.kind == "rules"
        return results.Passage(
            numbers=[]
            if rules
            else [self._numbers[n] for n in outline.offsets if n in self._numbers],
            ship=self.names[ship],
            began=calendar.date(outline.date - hours * (not rules)),
            date=calendar.date(outline.date),
            kind=outline.kind,
            hours=round(hours * (not rules), 9),
            text=noted[0] if outline.kind == "chapter" else title,
            details=list(sentences(rest)),
            scenes=[
                results.Scene(
                    kind=e.scene, text=scene_text(e, calendar), date=calendar.date(e.at or 0)
                )
                for e in told
                if e.scene
            ],
            housekeeping=not rules and is_housekeeping(seen),
            _secret=not rules and any(each.secret for each in played),
            _story=rest,
            _rolls=[] if rules else [roll for e in entries for roll in self._rolls(e, ship)],
        )

    def _rolls(self, entry: Entry, ship: str) -> Iterator[Roll]:
        """A dispatched ship's have its name before their labels."""
        for roll in known_rolls(entry.rolls, self.session.players):
            owner = roll.label.partition(":")[0].rpartition("/")[0]
            if owner == ("" if entry.ship == ship else self.names[ship]):
                yield roll


def log_entry(
    session: Session, number: int | None, entry: Entry, names: dict[str, str]
) -> results.LogEntry:
    calendar = session.calendar
    known = [event for event in entry.events if event.ship in names or not session.players]
    title, rest = _marked(session, known, lambda seen: story(seen, calendar))
    changes = [e.changes for e in session.seen_events(known) if isinstance(e, RulesChanged)]
    return results.LogEntry(
        number=number,
        ship=names.get(entry.ship, entry.ship),
        began=calendar.date(entry.began),
        date=calendar.date(entry.ended),
        kind=entry.command_for(session.players),
        hours=round(entry.ended - entry.began, 9),
        text="A note, since struck out." if entry.struck else title,
        details=[*sentences(rest), *(text for each in changes for text in each)],
        rolls=known_rolls(entry.rolls, session.players),
    ).with_fields({"secret": True} if entry.secret else {})


def _marked(
    session: Session, happened: Sequence[Event], words: Callable[[list[Event]], list[Block]]
) -> tuple[str, list[Block]]:
    """A title and the rest, in which the lines that the players lack are marked for the referee."""
    title, rest = titled(words(session.seen_events(happened)))
    if session.players or all(event.audience == "all" for event in happened):
        return title, rest
    public = {*sentences(words(seen_by(happened, players=True)))}
    return title, [
        each._replace(secret=each.text.strip() not in public) if isinstance(each, Line) else each
        for each in rest
    ]


def _seen(session: Session, entry: Entry, names: dict[str, str]) -> list[Event]:
    hidden = entry.ship if entry.secret and session.players else None
    return [e for e in session.seen_events(entry.events) if e.ship in names and e.ship != hidden]


def _stopped(its: Iterable[Event]) -> events.VoyageStopped | None:
    return next((each for each in its if isinstance(each, events.VoyageStopped)), None)


def _is_over(stopped: events.VoyageStopped) -> bool:
    """Going astray ends a story too."""
    return not stopped.goal or stopped.interrupted


def _mentions(event: Event, name: str) -> bool:
    """A note may use any one word of a name."""
    if isinstance(event, events.OldStory):
        texts, names = list(sentences(event.blocks)), [name]
    else:
        values = (value for key, value in vars(event).items() if key not in Event.kinds)
        flat = (each for v in values for each in (v if isinstance(v, tuple) else [v]))
        texts = [each for each in flat if isinstance(each, str)]
        words = name.split() if isinstance(event, events.Noted | events.ReminderDue) else []
        names = [name, *(word for word in words if len(word) > 2)]
    pattern = rf"(?i)(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)"
    return any(re.search(pattern, text) for text in texts)
