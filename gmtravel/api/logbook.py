"""The journal as a log: passages in order of date, and ports of call.

A passage is one ship's note, act or whole voyage, whichever entries hold its events. The journal is
read once for an outline, and again as each passage is worded, so that a long one is never held.
This file chooses what the reader may see, and `render.logs.passages` words it.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gmtravel import results
from gmtravel.api.session import Session
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.events import Event, seen_by
from gmtravel.campaign.house_changes import RulesChanged
from gmtravel.campaign.ledger import Ledger
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput
from gmtravel.dice.live import Roll, known_rolls
from gmtravel.render.logs.passages import Happened, log_entry, passage
from gmtravel.render.story import sentences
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


class _Parted:
    """An entry, with its events and rolls sorted by ship, since it may have moved hundreds."""

    def __init__(self, entry: Entry) -> None:
        self.entry, self.events = entry, _by_ship(entry.events)
        # A dispatched ship's rolls have its name before their labels. The played ship's have none.
        self.rolls: defaultdict[str, list[Roll]] = defaultdict(list)
        for roll in entry.rolls:
            self.rolls[roll.label.partition(":")[0].rpartition("/")[0]].append(roll)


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
            with session.host.progress("Reading the journal") as watch:
                self._read(session.journal.ledger, skip, watch)
        self.passages = sorted((each for each in self.passages if each.wanted), key=Outline.order)

    def _starts(self) -> Iterator[tuple[str, Place | None]]:
        for file in self.session.ship_files:
            with suppress(BadInput):
                yield file.sheet.key, self.session.fleet.starting_place(file)

    def _read(self, ledger: Ledger, skip: int, watch: Callable[[float], None]) -> None:
        start = ledger.in_force.index(self.session.known_entries[skip - 1]) + 1 if skip else 0
        flown = {offset for key in self.names for offset in ledger.alongside.get(key, ())}
        offsets = [at for at in ledger.in_force[start:] if at in self._numbers or at in flown]
        if skip:
            self._resume(ledger, ledger.in_force[:start], flown.intersection(offsets))
        begun = {each.entry for each in self.chapters}
        chapter = sum(number <= skip for number in begun)
        for done, entry in enumerate(self.session.entries(offsets)):
            watch(done / len(offsets))
            offset = offsets[done]
            begins = self._numbers.get(offset) in begun
            seen = self._seen(entry)
            if any(isinstance(each, RulesChanged) for each in seen):
                wanted = self._suits("", entry.began, chapter, ())
                rules = Outline(entry.ship, "rules")
                self.passages.append(rules.extend(offset, chapter, entry.began, wanted))
            chapter += begins
            listed = False
            by_ship = _by_ship(seen)
            for ship in dict.fromkeys([each.ship for each in seen if not each.explains]):
                if ship == entry.ship:
                    kind = "chapter" if begins else entry.command_for(self.session.players)
                    listed = self._own_part(offset, entry, by_ship[ship], kind, chapter)
                elif voyage := self._other_part(offset, entry, by_ship[ship], chapter):
                    self.entries += [voyage] * (voyage.wanted and not listed)

    def _seen(self, entry: Entry) -> list[Event]:
        hidden = entry.ship if entry.secret and self.session.players else None
        seen = self.session.seen_events(entry.events)
        return [each for each in seen if each.ship in self.names and each.ship != hidden]

    def _resume(self, ledger: Ledger, earlier: list[int], flown: set[int]) -> None:
        """Pick up the voyages of dispatched ships that were under way where the log begins."""
        sought = {
            ship: {*alongside, *ledger.by_ship.get(ship, ())}
            for ship, alongside in ledger.alongside.items()
            if ship in self.names and not flown.isdisjoint(alongside)
        }
        found: dict[str, list[int]] = {ship: [] for ship in sought}
        for offset in reversed(earlier):
            if not sought:
                break
            if not (ships := [ship for ship, its in sought.items() if offset in its]):
                continue
            (entry,) = self.session.entries([offset])
            by_ship = _by_ship(self._seen(entry))
            for ship in ships:
                end = _stopped(seen := by_ship[ship])
                if any(isinstance(e, events.Dispatched) for e in seen) or (end and _is_over(end)):
                    del sought[ship]
                elif end or (seen and entry.ship != ship):
                    found[ship].append(offset)
        for ship, offsets in found.items():
            if offsets:
                self._voyage(ship, None).offsets = tuple(reversed(offsets))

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
        origin = _old_origin(entry, its) if entry.migrated else None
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
        for outline, parts in self._loaded(outlines):
            number = self._numbers.get(outline.offsets[-1])
            if outline.kind == "voyage":
                told = passage(self._happened(outline, parts), self.session.calendar)
                shared = {k: getattr(told, k) for k in results.LogEntry.kinds if k in told}
                yield results.LogEntry(**shared, number=number, rolls=told._rolls)
            else:
                yield known_entry(self.session, number, parts[0].entry, self.names)

    def worded_passages(
        self, outlines: Sequence[Outline], *, with_rolls: bool = True
    ) -> Iterator[results.Passage]:
        for outline, parts in self._loaded(outlines, with_rolls):
            yield passage(self._happened(outline, parts), self.session.calendar)

    def _loaded(
        self, outlines: Sequence[Outline], with_rolls: bool = True
    ) -> Iterator[tuple[Outline, list[_Parted]]]:
        """Read each entry once, and keep it only until the last passage that needs it."""
        uses = Counter(offset for each in outlines for offset in each.offsets)
        entries = self.session.entries(list(uses), details=("rolls",) if with_rolls else ())
        kept: dict[int, _Parted] = {}
        for outline in outlines:
            parts = []
            for offset in outline.offsets:
                parts.append(kept.pop(offset) if offset in kept else _Parted(next(entries)))
                uses[offset] -= 1
                if uses[offset]:
                    kept[offset] = parts[-1]
            yield outline, parts

    def _happened(self, outline: Outline, parts: list[_Parted]) -> Happened:
        """Choose what the reader may know of a passage."""
        session, ship, name = self.session, outline.ship, self.names[outline.ship]
        rules = outline.kind == "rules"
        its = [
            e for part in parts for e in part.events[ship] if isinstance(e, RulesChanged) == rules
        ]
        if who := self.wanted.who:
            its = [e for e in its if not isinstance(e, events.FellIll) or _mentions(e, who)]
        seen = session.seen_events(its)
        knows_more = not session.players and any(each.audience != "all" for each in its)
        public = seen_by(its, players=True) if knows_more else None
        if rules:
            return Happened(outline.kind, name, outline.date, (), seen, public)
        played = [part.entry for part in parts if part.entry.ship == ship]
        rolls = [r for part in parts for r in part.rolls["" if part.entry.ship == ship else name]]
        return Happened(
            outline.kind,
            name,
            outline.date,
            [self._numbers[offset] for offset in outline.offsets if offset in self._numbers],
            seen,
            public,
            known_rolls(rolls, session.players),
            hours=sum(each.ended - each.began for each in played),
            played_throughout=len(played) == len(parts),
            secret=any(each.secret for each in played),
        )


def known_entry(
    session: Session, number: int | None, entry: Entry, names: dict[str, str]
) -> results.LogEntry:
    """An entry in words, with only what the reader may know of it."""
    known = [event for event in entry.events if event.ship in names or not session.players]
    entry = entry._replace(
        command=entry.command_for(session.players),
        events=session.seen_events(known),
        rolls=known_rolls(entry.rolls, session.players),
    )
    return log_entry(entry, number, names.get(entry.ship, entry.ship), session.calendar)


def _by_ship(happened: Iterable[Event]) -> defaultdict[str, list[Event]]:
    by_ship = defaultdict(list)
    for event in happened:
        by_ship[event.ship].append(event)
    return by_ship


def _old_origin(entry: Entry, its: list[Event]) -> Event | None:
    """Format 1 began a voyage's trail with where the ship already was."""
    departed = any(isinstance(each, events.Departed) for each in its)
    if departed or entry.command in (*_SETTING_OUT, "continue"):
        return next((each for each in its if isinstance(each, events.Moved)), None)
    return None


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
