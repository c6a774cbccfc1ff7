"""Where the log's passages begin and end: a voyage breaks at each stop and at each interruption."""

import math
from collections.abc import Iterable, Sequence
from copy import copy

from gmtravel.campaign.entries import Entry
from gmtravel.campaign.events import Event, GameEvent
from gmtravel.campaign.house_changes import RulesChanged
from gmtravel.render.event_text import first_of
from gmtravel.travel import events

_TRAVELLING = ("jump", "misjump", "continue", "advance")
_ALWAYS = (-math.inf, math.inf)
_OF_A_LEG = events.Departed | events.LegEnded
_ROUTINE = events.TimeSpent | events.Refuelled | events.Overridden | events.Halted


class Outline:
    """Where to find a passage, or an entry."""

    __slots__ = (
        *("began", "chapter", "date", "flew_on", "kind", "leg"),
        *("offsets", "pieces", "ship", "turn", "wanted", "window"),
    )

    def __init__(self, ship: str, kind: str, began: float = 0) -> None:
        self.ship, self.kind, self.began, self.date = ship, kind, began, began
        self.chapter = self.turn = 0
        self.offsets: tuple[int, ...] = ()
        self.pieces: tuple[int, ...] = ()  # which of each entry's `pieces` it tells
        self.leg: events.Departed | None = None  # if that began in an earlier passage
        self.window = _ALWAYS  # it tells the events after the first date, up to the second
        self.wanted = self.flew_on = False  # the second: its next leg followed at once

    def extend(self, offset: int, when: tuple[int, int], date: float, wanted: bool) -> "Outline":
        """Add an entry. `when` is its chapter and its position in the order of play."""
        self.offsets += (offset,)
        (self.chapter, self.turn), self.date, self.wanted = when, date, self.wanted or wanted
        return self

    def order(self) -> tuple[int, bool, float, int]:
        return self.chapter, self.kind != "chapter", round(self.date, 6), self.turn


def pieces(entry: Entry, its: Sequence[Event]) -> list[list[Event]]:
    """Divide one ship's events in an entry into an action, each leg, and each wait after a leg."""
    if entry.migrated:
        return [list(its)]
    found: list[list[Event]] = [[]]
    current, ended = found[0], math.inf
    begun = bool(its) and its[0].ship == entry.ship and entry.command not in _TRAVELLING
    for event in (each for each in its if not isinstance(each, RulesChanged)):
        # The players' version of an event comes straight after the referee's.
        if isinstance(event, events.Departed) and event.audience != "players" and begun:
            current, ended = _take_fuel_bill(found[-1]) if event.refuelled else [], math.inf
            found.append(current)
        is_later = (event.at or 0) > ended + 1e-6
        if is_later and found[-1] is current:
            found.append([])
        (found[-1] if is_later else current).append(event)
        begun = begun or isinstance(event, _OF_A_LEG)
        if isinstance(event, events.LegEnded):
            ended = event.at or 0
    return found


def _take_fuel_bill(piece: list[Event]) -> list[Event]:
    """Remove the payment for fuel that ends a piece, since it belongs with the next leg."""
    for index in range(len(piece))[-2:]:  # an overdraft may follow it
        if isinstance(paid := piece[index], events.Paid) and paid.purpose == "fuel":
            taken = piece[index:]
            del piece[index:]
            return taken
    return []


def is_flight(piece: Sequence[Event]) -> bool:
    return any(isinstance(each, _OF_A_LEG | events.VoyageStopped) for each in piece)


class Passages:
    """Collects the outlines of passages as the journal is read."""

    def __init__(self) -> None:
        self.found: list[Outline] = []
        self._legs: dict[str, tuple[events.Departed, Outline]] = {}  # those that have not ended
        self._unbroken: dict[str, Outline] = {}  # each ship's latest flight, if nothing followed
        self._watched: set[str] = set()  # the ships whose flights any other action interrupts

    def of(self, ship: str, kind: str, entry: Entry, seen: list[Event]) -> Outline | None:
        """Find or begin the passage for a piece of an entry, and date it. None if it is no news."""
        played = ship == entry.ship
        news = [each for each in seen if _is_news(each) or (played and not is_flight(seen))]
        if not news:
            return None
        flying = is_flight(seen) or (not played and ship in self._legs)
        if flying and not entry.migrated:
            return self._flight(ship, played, seen, news)
        outline = Outline(ship, kind, entry.began if played else news[0].at or 0)
        outline.date = entry.ended if played else outline.began
        if played and not is_housekeeping(seen):
            for each in (ship, *self._watched):
                self._unbroken.pop(each, None)
            self._watched.clear()
        self.found.append(outline)
        return outline

    def interrupt(self, ship: str, date: float) -> None:
        """Break the flight that a ship was on at an earlier date, for a note of that date."""
        for later in reversed(self.found):
            if (later.ship, later.kind) == (ship, "voyage") and later.began < date < later.date:
                self.found.append(earlier := copy(later))
                earlier.date = later.began = date
                earlier.window, later.window = (later.window[0], date), (date, later.window[1])
                return

    def _flight(self, ship: str, played: bool, seen: list[Event], news: list[Event]) -> Outline:
        departed = first_of(events.Departed, seen)
        leg, earlier = self._legs.pop(ship, (departed, None))
        if departed and not departed.resumed:
            leg, earlier = departed, None
        outline = self._unbroken.get(ship)
        if not outline or outline is not earlier:
            if outline and leg:
                outline.flew_on = True
            began = earlier.date if earlier else (leg or news[0]).at or 0
            self.found.append(outline := Outline(ship, "voyage", began))
            outline.leg = leg if earlier else None
        self._unbroken[ship] = outline
        outline.date = max(outline.date, *(each.at or 0 for each in news))
        if leg and not first_of(events.LegEnded, seen):
            self._legs[ship] = leg, outline
        if played or any(scene_kind(e) or isinstance(e, events.FellIll) for e in news):
            self._watched.add(ship)
        return outline


def _is_news(event: Event) -> bool:
    """Say whether an event of a voyage would be the same wherever the voyage was halted."""
    if isinstance(event, events.Departed):
        return not event.resumed
    if isinstance(event, events.Recovered):
        return bool(event.parting)
    return not (event.explains or isinstance(event, events.TimeSpent | events.Navigated))


def is_housekeeping(seen: Iterable[Event]) -> bool:
    """Say whether the events are all routine, such as refuelling or waiting."""
    return all(map(_is_routine, seen))


def _is_routine(event: Event) -> bool:
    if isinstance(event, events.ValueSet):
        return not event.person and event.name not in ("place", "lost")
    if isinstance(event, events.Recovered):
        return not event.parting
    if isinstance(event, events.Paid):
        return event.purpose == "set"
    return event.explains or isinstance(event, _ROUTINE)


def scene_kind(event: Event) -> str:
    """Give the kind of scene that an event is in the log, even if it did not stop time."""
    if isinstance(event, events.Paid) and event.purpose in ("contract", "fares"):
        return "payment"
    if isinstance(event, GameEvent) and event.lasting:
        return event.scene or "damage"
    return event.scene or type(event).scene
