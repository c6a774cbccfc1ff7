"""The journal as a log: passages in order of date, and ports of call.

A passage is one ship's note, act or leg, whichever entries hold its events. The journal is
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
from gmtravel.campaign.ship import NOWHERE
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import match
from gmtravel.common.wording import counted
from gmtravel.dice.live import Roll, known_rolls
from gmtravel.render.event_text import all_of, first_of, sentences
from gmtravel.render.logs.outline import Outline, Passages, is_flight, pieces
from gmtravel.render.logs.passages import as_one_voyage, date_of, log_entry, passage
from gmtravel.travel import events
from gmtravel.travel.legs import is_charted
from gmtravel.travel.tracks import Call, follow

_SETTING_OUT = ("jump", "misjump", "dispatch")
_FLYING = (events.Departed, events.Moved, events.VoyageStopped)


class Wanted(NamedTuple):
    since: float = -math.inf
    until: float = math.inf
    ship: str = ""
    at: Place | None = None
    who: str = ""
    chapter: int | None = None


class _Parted:
    """An entry, with its events and rolls sorted by ship, since it may have moved hundreds."""

    def __init__(self, entry: Entry) -> None:
        self.entry, self.events = entry, _by_ship(entry.events)
        # A dispatched ship's rolls have its name before their labels. The played ship's have none.
        self.rolls: defaultdict[str, list[Roll]] = defaultdict(list)
        for roll in entry.rolls:
            self.rolls[roll.label.partition(":")[0].rpartition("/")[0]].append(roll)
        self._pieces: dict[str, list[list[Event]]] = {}

    def pieces(self, ship: str) -> list[list[Event]]:
        if ship not in self._pieces:
            self._pieces[ship] = pieces(self.entry, self.events[ship])
        return self._pieces[ship]

    def rolls_of(self, ship: str, name: str) -> list[Roll]:
        return self.rolls["" if self.entry.ship == ship else name]

    def has_rolls(self, ship: str, piece: int) -> bool:
        """An entry's rolls are listed under its last leg."""
        own = self.pieces(ship)
        return piece == next((n for n in reversed(range(len(own))) if is_flight(own[n])), 0)


def chapters(session: Session) -> list[results.Chapter]:
    marked = {*session.journal.ledger.chapters} if session.journal else set()
    found = {at: n for n, at in enumerate(session.known_entries, 1) if at in marked}
    return [
        results.Chapter(
            number=number,
            title=event.text,
            entry=found[at],
            date=session.calendar.date(each.ended),
            _clock=each.ended,
        )
        for number, (at, each) in enumerate(zip(found, session.entries(found), strict=True), 1)
        for event in all_of(events.Noted, each.events)
    ]


def chapter_number(begun: Sequence[results.Chapter], typed: str) -> int:
    """Find the chapter that `--chapter` names, by its number or its title."""
    with located("--chapter"):
        if not begun:
            raise BadInput("there are none yet. `note --chapter TITLE` begins one.")
        titles = {each.title: each.number for each in begun}
        if typed in (str(each.number) for each in begun):
            return int(typed)
        if typed.isdecimal() and typed not in titles:
            raise BadInput(f"the log has {counted(len(begun), 'chapter')}.")
        return titles[match(typed, titles, "chapter")]


def names_known(session: Session) -> dict[str, str]:
    """Of ships, by their keys; with those that have been removed."""
    files = session.campaign.ship_files if session.campaign else ()
    known = (f for f in files if not session.players or f.sheet.key in session.fleet.party)
    return {file.sheet.key: file.sheet.name for file in known}


class Logbook:
    def __init__(
        self, session: Session, begun: list[results.Chapter], wanted: Wanted, skip: int
    ) -> None:
        """It begins after the first `skip` entries that the reader knows."""
        self.session, self.chapters, self.wanted = session, begun, wanted
        self.names = names_known(session)
        known = session.known_entries
        self._numbers = dict(zip(known[skip:], range(skip + 1, len(known) + 1), strict=True))
        self.entries: list[Outline] = []
        self._passages = Passages()
        self._aboard = {
            file.sheet.key
            for file in (session.ship_files if wanted.who else ())
            if any(each.name == wanted.who for each in file.sheet.crew)
        }
        self._calls: list[tuple[str, Call, bool]] = []
        self._last_call: dict[str, int] = {}
        self._voyages: dict[str, Outline] = {}  # those that are not over
        self._stays = defaultdict[str, list[Call]](lambda: [Call(NOWHERE)])  # each ship's, for --at
        for file in session.ship_files if wanted.at else ():
            with suppress(BadInput):
                self._stays[file.sheet.key] = [Call(session.fleet.starting_place(file))]
        if session.journal:
            with session.host.progress("Reading the journal") as watch:
                self._read(session.journal.ledger, skip, watch)
        found = (each for each in self._passages.found if each.wanted)
        chosen = (p for p in found if p.began <= wanted.until and wanted.since <= p.date)
        self.passages = sorted(chosen, key=Outline.order)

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
            if first_of(RulesChanged, seen):
                wanted = self._suits("", chapter, ()) and not self.wanted.at
                rules = Outline(entry.ship, "rules", entry.began)
                rules.extend(offset, (chapter, done), entry.began, wanted)
                self._passages.found.append(rules)
            chapter += begins
            listed, when = False, (chapter, done)
            by_ship, whole = _by_ship(seen), _by_ship(entry.events)
            for ship in dict.fromkeys([each.ship for each in seen if not each.explains]):
                kind = "chapter" if begins else entry.command_for(self.session.players)
                kind = kind if ship == entry.ship else "meanwhile"
                suits = self._add_passages(offset, entry, whole[ship], kind, when)
                if ship == entry.ship:
                    listed = suits and self._is_in_range(date_of(entry))
                    self._own_part(offset, entry, by_ship[ship], when, listed)
                else:
                    voyage = self._other_part(offset, by_ship[ship], when, suits)
                    if voyage and voyage.wanted and not listed:
                        self.entries.append(voyage)

    def _add_passages(
        self, offset: int, entry: Entry, its: list[Event], kind: str, when: tuple[int, int]
    ) -> bool:
        """Add a ship's events to its passages. Say whether any is wanted, whatever its date."""
        any_suits, divided = False, pieces(entry, its)
        for number, piece in enumerate(divided):
            seen = self.session.seen_events(piece)
            if not seen or not (outline := self._passages.of(its[0].ship, kind, entry, seen)):
                continue
            chapter, turn = when
            if outline.kind != "voyage" and divided[1:] and its[0].ship == entry.ship:
                outline.began = outline.date = (seen[0].at or 0) if number else entry.began
            if isinstance(seen[0], events.Dispatched):
                outline.began = outline.date = date_of(entry)
            elif isinstance(note := seen[0], events.SELF_DATED) and (note.at or 0) < entry.began:
                outline.began = outline.date = note.at or 0
                begun = [c.number for c in self.chapters[:chapter] if c._clock <= outline.date]
                if isinstance(note, events.Noted):  # a reveal is news in the chapter that makes it
                    chapter = max(begun, default=0)
                if chapter == max(begun, default=0):
                    self._passages.interrupt(entry.ship, outline.date)
            suits = self._follow(entry, seen, chapter)
            outline.extend(offset, (chapter, turn), outline.date, suits)
            outline.pieces += (number,)
            any_suits = any_suits or suits
        return any_suits

    def _is_in_range(self, date: float) -> bool:
        return self.wanted.since <= date <= self.wanted.until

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
        in_mid_leg, of_this_leg = {*sought}, []
        for offset in reversed(earlier):
            if not sought:
                break
            if not (ships := [ship for ship, its in sought.items() if offset in its]):
                continue
            (entry,) = self.session.entries([offset])
            by_ship, whole = _by_ship(self._seen(entry)), _by_ship(entry.events)
            for ship in ships:
                seen = by_ship[ship]
                end = first_of(events.VoyageStopped, seen)
                if first_of(events.Dispatched, seen) or (end and _is_over(end)):
                    del sought[ship]
                elif end or (seen and entry.ship != ship):
                    found[ship].append(offset)
                    if ship in in_mid_leg and entry.ship != ship:
                        of_this_leg.append((offset, entry._replace(events=()), whole[ship]))
                    if any(isinstance(e, events.Departed) and not e.resumed for e in seen):
                        in_mid_leg.discard(ship)
        for offset, entry, its in reversed(of_this_leg):
            self._add_passages(offset, entry, its, "meanwhile", (0, 0))
        self._calls, self._last_call = [], {}
        for outline in self._passages.found:
            outline.wanted = False
        for ship, offsets in found.items():
            if offsets:
                self._voyage(ship, None).offsets = tuple(reversed(offsets))

    def _own_part(
        self, at: int, entry: Entry, its: list[Event], when: tuple[int, int], wanted: bool
    ) -> None:
        if entry.command in _SETTING_OUT:
            self._voyages.pop(entry.ship, None)
        alone = Outline(entry.ship, "entry").extend(at, when, entry.ended, wanted)
        for last in self._passages.found[-1:]:  # one outline for both saves memory
            if last.kind != "voyage" and (last.offsets, last.order()) == ((at,), alone.order()):
                alone = last
        if wanted:
            self.entries.append(alone)
        if stopped := first_of(events.VoyageStopped, its):
            self._voyage(entry.ship, stopped).extend(at, when, stopped.at or 0, wanted)

    def _other_part(
        self, at: int, its: list[Event], when: tuple[int, int], suits: bool
    ) -> Outline | None:
        """What a ship did while another was played. Gives its voyage, if that is now over."""
        ship, stopped = its[0].ship, first_of(events.VoyageStopped, its)
        dates = [each.at or 0 for each in its if isinstance(each, _FLYING)]
        recovered = all(isinstance(e, events.Recovered) and not e.parting for e in its)
        if not dates and (recovered or ship not in self._voyages):
            return None
        wanted = suits and self._is_in_range(max(dates, default=its[0].at or 0))
        voyage = self._voyage(ship, stopped)
        voyage.extend(at, when, max(dates, default=voyage.date), wanted)
        return voyage if stopped else None

    def _voyage(self, ship: str, stopped: events.VoyageStopped | None) -> Outline:
        voyage = self._voyages.setdefault(ship, Outline(ship, "voyage"))
        if stopped and _is_over(stopped):
            del self._voyages[ship]
        return voyage

    def _follow(self, entry: Entry, its: list[Event], chapter: int) -> bool:
        """Note a ship's calls and its people's moves, and say whether these events are wanted."""
        ship, at = its[0].ship, self.wanted.at
        suits = self._suits(ship, chapter, its)
        origin = _old_origin(entry, its) if entry.migrated else None
        arrived = False
        for event in its:
            if isinstance(event, events.LegEnded):
                arrived = event.arrived
            elif isinstance(event, events.CrewMoved) and self.wanted.who in event.people:
                self._aboard = {key for key, name in self.names.items() if name == event.to}
            elif event is origin or (isinstance(event, events.Departed) and not event.resumed):
                self._leave(ship, event.at or 0)
            elif isinstance(event, events.Moved):
                meant = arrived or bool(event.place.key)  # to be adrift is no call
                self._arrive(ship, Call(event.place, event.at or 0), suits and meant)
        there = not at or any(stay.place.is_at(at) for stay in self._stays_during(entry, its))
        return suits and there

    def _stays_during(self, entry: Entry, its: list[Event]) -> list[Call]:
        """Follow a ship through some events, and give the places where they happened."""
        stays = self._stays[its[0].ship]
        before = [stays[-1]] if stays[-1].left == math.inf else []  # none, if it is under way
        reached = follow(stays, its)
        if isinstance(its[0], events.SELF_DATED) and (date := its[0].at or 0) < entry.began:
            return [stay for stay in stays if stay.arrived <= date <= stay.left]
        return [*before, *reached, *(stays[-1:] if before else ())]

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

    def _suits(self, ship: str, chapter: int, its: Sequence[Event]) -> bool:
        wanted = self.wanted
        if wanted.ship not in ("", ship) or wanted.chapter not in (None, chapter):
            return False
        carried = ship in self._aboard and any(isinstance(each, _FLYING) for each in its)
        return not wanted.who or carried or any(_mentions(each, wanted.who) for each in its)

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

    def worded_entries(
        self, outlines: Sequence[Outline], *, mechanics: bool = True
    ) -> Iterator[results.LogEntry]:
        """A voyage that ended in an entry which is not listed is given as one of its own."""
        for outline, parts in self._loaded(outlines, with_rolls=True, mechanics=mechanics):
            entry = self._as_entry(outline, parts) if outline.kind == "voyage" else parts[0].entry
            number = self._numbers.get(outline.offsets[-1])
            worded = known_entry(self.session, number, entry, self.names)
            yield worded if mechanics else _without_its_date(worded)

    def worded_passages(
        self, outlines: Sequence[Outline], *, with_rolls: bool
    ) -> Iterator[results.Passage]:
        for outline, parts in self._loaded(outlines, with_rolls=with_rolls):
            yield self._passage(outline, parts)

    def _loaded(
        self, outlines: Sequence[Outline], *, with_rolls: bool, mechanics: bool = True
    ) -> Iterator[tuple[Outline, list[_Parted]]]:
        """Read each entry once, and keep it only until the last passage that needs it."""
        uses = Counter(offset for each in outlines for offset in each.offsets)
        entries = self.session.entries(list(uses), details=("rolls",) if with_rolls else ())
        entries = entries if mechanics else map(_without_mechanics, entries)
        kept: dict[int, _Parted] = {}
        for outline in outlines:
            parts = []
            for offset in outline.offsets:
                parts.append(kept.pop(offset) if offset in kept else _Parted(next(entries)))
                uses[offset] -= 1
                if uses[offset]:
                    kept[offset] = parts[-1]
            yield outline, parts

    def _about_who(self, its: Iterable[Event]) -> list[Event]:
        """With --who, other people's illnesses are left out."""
        who = self.wanted.who
        return [e for e in its if not (who and isinstance(e, events.FellIll)) or _mentions(e, who)]

    def _as_entry(self, outline: Outline, parts: list[_Parted]) -> Entry:
        """Join the parts of a voyage into one entry."""
        ship, name = outline.ship, self.names[outline.ship]
        its = (e for part in parts for e in part.events[ship] if not isinstance(e, RulesChanged))
        timed = all(part.entry.ship == ship for part in parts)
        told = as_one_voyage(self.session.seen_events(self._about_who(its)), timed=timed)
        stopped = first_of(events.VoyageStopped, told)
        began = outline.date - (stopped.hours if stopped else 0)
        rolls = [roll for part in parts for roll in part.rolls_of(ship, name)]
        return Entry("voyage", ship, began, outline.date, events=told, rolls=rolls)

    def _passage(self, outline: Outline, parts: list[_Parted]) -> results.Passage:
        """Choose what the reader may know of a passage, and word it."""
        session, ship, name = self.session, outline.ship, self.names[outline.ship]
        if outline.kind == "rules":
            changes = all_of(RulesChanged, parts[0].events[ship])
            return passage(outline, name, changes, session.calendar, public=())
        chosen = list(zip(parts, outline.pieces, strict=True))
        its = self._about_who(e for part, piece in chosen for e in part.pieces(ship)[piece])
        leg = outline.leg or first_of(events.Departed, session.seen_events(its))
        after, until = outline.window
        its = [each for each in its if after < (each.at or 0) <= until]
        knows_more = not session.players and any(each.audience != "all" for each in its)
        with_dice = not session.players and until == math.inf
        rolled = (part for part, n in chosen if with_dice and part.has_rolls(ship, n))
        return passage(
            outline,
            name,
            session.seen_events(its),
            session.calendar,
            public=seen_by(its, players=True) if knows_more else None,
            leg=leg,
            numbers=[self._numbers[at] for at in outline.offsets if at in self._numbers],
            rolls=[roll for part in rolled for roll in part.rolls_of(ship, name)],
            secret=any(part.entry.secret for part in parts if part.entry.ship == ship),
            players=session.players,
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


def _without_mechanics(entry: Entry) -> Entry:
    """An entry that is nothing but mechanics keeps them, because it still needs a title."""
    told = [each for each in entry.events if not each.mechanics]
    told = [e.with_fields({"checks": ()}) if isinstance(e, events.Navigated) else e for e in told]
    return entry._replace(events=told or entry.events, rolls=())


def _without_its_date(entry: results.LogEntry) -> results.LogEntry:
    """The date has a column of its own, so the details need not say it again."""
    details = (text.removeprefix(f"It is {entry.date}.").strip() for text in entry.details)
    return entry.with_fields({"details": tuple(filter(None, details))})


def _by_ship(happened: Iterable[Event]) -> defaultdict[str, list[Event]]:
    by_ship = defaultdict(list)
    for event in happened:
        by_ship[event.ship].append(event)
    return by_ship


def _old_origin(entry: Entry, its: list[Event]) -> Event | None:
    """Format 1 began a voyage's trail with where the ship already was."""
    flew = first_of(events.Departed, its) or entry.command in (*_SETTING_OUT, "continue")
    return first_of(events.Moved, its) if flew else None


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
