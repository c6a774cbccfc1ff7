"""Passages and entries of the log in words, from the events that their reader may know of."""

from collections.abc import Iterator, Sequence

from gmtravel import results, systems
from gmtravel.campaign.calendars import Calendar, without_time
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.events import Event, GameEvent
from gmtravel.campaign.house_changes import RulesChanged
from gmtravel.common.blocks import Block, Line, tidied
from gmtravel.common.wording import sentence
from gmtravel.dice.live import Roll
from gmtravel.render import money, story
from gmtravel.render.event_text import FUEL_SOURCES, all_of, first_of, in_order, sentences
from gmtravel.render.logs.outline import Outline, is_housekeeping, scene_kind
from gmtravel.render.sick_list import at_onset, long_span
from gmtravel.travel import events
from gmtravel.travel.context import ARRIVED
from gmtravel.travel.legs import is_charted

_MOST_ROUTINE = 6  # sentences


def passage(
    outline: Outline,
    ship: str,
    seen: Sequence[Event],
    calendar: Calendar,
    *,
    public: Sequence[Event] | None,
    leg: events.Departed | None = None,
    numbers: Sequence[int] = (),
    rolls: Sequence[Roll] = (),
    secret: bool = False,
    players: bool = False,
) -> results.Passage:
    """Word a passage. `leg` is the start of its leg, which an earlier passage may have told.

    `public` is what the players know, if the reader knows more. Lines that they lack are marked.
    """

    def words(known: Sequence[Event]) -> Sequence[Block]:
        if outline.kind == "rules":
            return [Line(text) for text in _rule_changes(known)]
        told = [each for each in known if not (each.explains or isinstance(each, events.Halted))]
        if outline.kind != "voyage":
            return _action(told, calendar, players)
        flight = _LegStory(told, leg, outline.date, calendar)
        return tidied(flight.blocks(ship, outline.flew_on, players))

    title, rest = story.titled(words(seen))
    if public is not None:
        said = set(sentences(words(public)))
        rest = [_marked(block, said) for block in rest]
    if outline.kind == "chapter":
        title = all_of(events.Noted, seen)[0].text
    heading = title
    if outline.kind == "voyage":
        title = _LegStory(seen, leg, outline.date, calendar).title()
    return results.Passage(
        numbers=numbers,
        ship=ship,
        began=calendar.date(outline.began),
        date=calendar.date(outline.date),
        kind=outline.kind,
        hours=round(outline.date - outline.began, 9),
        text=title,
        details=tuple(sentences(rest)),
        scenes=tuple(_scenes(seen, calendar, players)),
        housekeeping=outline.kind != "rules" and is_housekeeping(seen),
        _secret=secret,
        _heading=heading,
        _story=tuple(rest),
        _rolls=tuple(rolls),
    )


def _marked(block: Block, public: set[str]) -> Block:
    if isinstance(block, Line):
        return block._replace(secret=block.text.strip() not in public)
    return block


def _scenes(seen: Sequence[Event], calendar: Calendar, players: bool) -> Iterator[results.Scene]:
    """Give a passage's scenes. A bill that was paid several times is one scene, at the last."""
    bills: dict[str, list[events.Paid]] = {}
    for each in all_of(events.Paid, seen):
        if each.purpose == "bill":
            bills.setdefault(each.text, []).append(each)
    last_paid = {id(alike[-1]): alike for alike in bills.values()}
    for event in seen:
        if alike := last_paid.get(id(event)):
            kind, text = "payment", next(money.payments(alike)).text
        elif kind := scene_kind(event):
            text = story.scene_text(event, calendar, players=players)
        if kind and text:
            yield results.Scene(kind=kind, text=text, date=calendar.date(event.at or 0))


def log_entry(entry: Entry, number: int | None, ship: str, calendar: Calendar) -> results.LogEntry:
    """Word an entry that has only what the reader may know of it."""
    title, rest = story.titled(story.story(entry.events, calendar))
    worded = results.LogEntry(
        number=number,
        ship=ship,
        began=calendar.date(entry.began if entry.began < entry.ended else date_of(entry)),
        date=calendar.date(date_of(entry)),
        kind=entry.command,
        hours=round(entry.ended - entry.began, 9),
        text="A note, since struck out." if entry.struck else title,
        details=(*sentences(rest), *_rule_changes(entry.events)),
        rolls=tuple(entry.rolls),
    )
    return worded.with_fields({"secret": True}) if entry.secret else worded


def as_one_voyage(seen: Sequence[Event], *, timed: bool) -> list[Event]:
    """Join the events of a voyage's entries, leaving out its halts and its dice.

    `timed` takes the hours from the entries. Use it only if the whole voyage was played.
    """
    stops = all_of(events.VoyageStopped, seen)
    folded = events.VoyageStopped | events.TimeSpent | events.Halted | events.Reordered
    told: list[Event] = []
    first = first_of(events.Departed, seen)
    for event in seen:
        if isinstance(event, events.FellIll):
            told.append(at_onset(event))
        elif not (
            isinstance(event, folded | events.Navigated)
            or (isinstance(event, events.Recovered) and not event.parting)
            or (isinstance(event, events.Described) and stops and event.place != stops[-1].place)
            or (isinstance(event, events.Departed) and event.resumed and event is not first)
        ):
            told.append(event)
    if not stops or not first:
        return told
    began = (stops[0].at or 0) - stops[0].hours if timed else first.began or first.at or 0
    hours = round((stops[-1].at or 0) - began, 9)
    unlived = sum(each.hours - each.aboard_hours for each in stops) if timed else 0
    return [*told, stops[-1].with_fields({"hours": hours, "aboard_hours": hours - unlived})]


def _rule_changes(seen: Sequence[Event]) -> list[str]:
    return [text for each in all_of(RulesChanged, seen) for text in each.changes]


def _action(told: Sequence[Event], calendar: Calendar, players: bool) -> list[Block]:
    """Describe a passage that is no part of a voyage. The first line is a title."""
    if (ill := first_of(events.FellIll, told)) and not ill.group:  # it says all that `set` would
        told = [each for each in told if not isinstance(each, events.ConditionsSet)]
    blocks = in_order(told, calendar, prose=True, players=players)
    if told and isinstance(told[0], events.TimeSpent):
        return [Line(f"{sentence(long_span(told[0].hours, calendar))} passed."), *blocks]
    # An action that is nothing but mechanics still needs a title.
    return tidied(blocks) or story.story(told, calendar)


def date_of(entry: Entry) -> float:
    """Give the date of an entry. A note, a revealed encounter or a dispatch may have its own."""
    dates = (each.at for each in entry.events[:1] if isinstance(each, events.SELF_DATED))
    return next((at for at in dates if at is not None), entry.ended)


def in_one_line(entry: Entry, seen: Sequence[Event], calendar: Calendar) -> tuple[float, str]:
    """Date and title an entry. One that only flies has those of its last leg in the log."""
    own = [each for each in seen if each.ship == seen[0].ship]
    starts = [n for n, each in enumerate(own) if isinstance(each, events.Departed)]
    stops = all_of(events.VoyageStopped, own)
    if not (starts and stops) or isinstance(own[0], GameEvent):
        return date_of(entry), story.title_of(seen, calendar)
    last_leg = own[starts[-1] :]
    date = (first_of(events.LegEnded, last_leg) or stops[-1]).at or 0
    return date, _LegStory(last_leg, None, date, calendar).title()


class _LegStory:
    """A leg of a voyage, or a part of one, as the log tells it."""

    def __init__(
        self, told: Sequence[Event], leg: events.Departed | None, date: float, calendar: Calendar
    ) -> None:
        """`leg` is how the leg began, which an earlier passage may have told."""
        own = first_of(events.Departed, told)
        self.told, self.date, self.calendar = told, date, calendar
        self.leg = leg = leg or own
        self.sets_out = bool(own and not own.resumed)
        self.end = first_of(events.LegEnded, told)
        self.stops = all_of(events.VoyageStopped, told)
        # A command may have ended just when the passage does.
        self.stop = next((e for e in reversed(self.stops) if (e.at or 0) > date - 1e-6), None)
        self.began = story.leg_began(leg) if leg else date
        # A place that is not on the chart goes unnamed.
        self.origin = leg.origin.name if leg and is_charted(leg.origin) else ""
        self.to = leg.to.name if leg and is_charted(leg.to) and not leg.bare else ""

    def blocks(self, ship: str, flew_on: bool, players: bool) -> Iterator[Block]:
        """Give a heading, the leg in a sentence, the place that it reached, and other events."""
        stop, calendar = self.stop, self.calendar
        yield Line(f"{self._heading()}.", "title")
        yield Line(" ".join(self._prose(ship)))
        if stop and stop.held:
            yield Line(stop.held, "bad")
        yield from story.secrets(stop) if stop else ()
        routine = [each for each in all_of(GameEvent, self.told) if each.routine]
        if said := list(dict.fromkeys(sentences(in_order(routine, calendar, players=players)))):
            yield Line(" ".join(said[:_MOST_ROUTINE]))
        # Only a halt describes a stop on the way, and a halt alone must not change the log.
        if not (flew_on and stop and stop.goal and not stop.interrupted):
            yield from in_order(all_of(events.Described, self.told), calendar)
        others = list(filter(_is_notable, self.told))
        yield from story.clipped(list(in_order(others, calendar, prose=True, players=players)))

    def title(self) -> str:
        """Give the heading with the leg's length of time, for a list that has no more than that."""
        heading, end = self._heading(), self.end
        if not self.leg or not (end or self.date > self.began):
            return f"{heading}."
        took = self.calendar.for_screens().span(self.date - self.began)
        if not end:
            return f"{heading}, {took} after leaving."
        comma = "," if self.to and end.outcome != ARRIVED else ""
        origin = f" of travel from {self.origin}" if self.origin else ""
        return f"{heading}{comma} after {took}{origin}.{self._off_course()}"

    def _off_course(self) -> str:
        """Say where a leg that did not arrive has left the ship, if that is somewhere new."""
        if self.stop and self.stop.lost:
            return " The ship is lost."
        if self.stop and self.stop.left and self.stop.place.key:
            return f" The ship is at {self.stop.place.name}."
        return ""

    def _heading(self) -> str:
        to, end, stop = self.to, self.end, self.stop
        if not self.leg:
            return f"Waiting at {stop.place.name}" if stop else "Under way"
        if not end:
            doing = "Under way" if self.date > self.began else "Setting out"
            return f"{doing} to {to}" if to else doing
        outcome = sentence(end.outcome.replace("-", " "))
        if end.arrived and to:
            mishap = "" if end.outcome == ARRIVED else f", with a mishap ({outcome.lower()})"
            return f"Arrived at {to}{mishap}"
        if stop:
            outcome = systems.headline(stop.drive, end.outcome)
        return f"{outcome} on the way to {to}" if to else outcome

    def _prose(self, name: str) -> Iterator[str]:
        if not (leg := self.leg):
            return
        to, end, calendar = self.to, self.end, self.calendar
        ship = name if name.lower().startswith("the ") else f"The {name}"
        began, today = (without_time(calendar.date(at)) for at in (self.began, self.date))
        hours = self.date - self.began
        took = long_span(hours, calendar)
        left = f"left {self.origin}" if self.origin else "set out"
        if self.sets_out and leg.refuelled:
            left = f"refuelled {FUEL_SOURCES.get(leg.source, '')}".strip() + f", {left}"
        if self.sets_out and end and end.arrived:
            reached = f"reached {to} after {took}" if to else f"crossed {leg.distance} in {took}"
            yield f"{ship} {left} on {began} and {reached}."
        elif self.sets_out:
            goal = f"{to}, {leg.distance} away" if to else f"a point {leg.distance} away"
            yield f"{ship} {left} on {began}, bound for {goal}."
        elif end and end.arrived:
            yield f"{ship} reached {to or 'its goal'} on {today}, {took} after it {left}."
        else:
            yield f"{ship} flew on toward {to or 'its goal'}."
        if end and not end.arrived:
            yield f"The flight ended on {today}, and the ship had not arrived."
        if self.stop and (self.stop.lost or self.stop.interrupted):
            yield from story.whereabouts(self.stop)
        unlived = sum(each.hours - each.aboard_hours for each in self.stops)
        if unlived > 1e-6 and abs(sum(each.hours for each in self.stops) - hours) < 1e-6:
            yield f"Aboard, {long_span(max(0, hours - unlived), calendar)} passed."


def _is_notable(event: Event) -> bool:
    """Say whether an event gets its own lines, after the routine of its leg."""
    if isinstance(event, events.Recovered):
        return bool(event.parting)
    routine = isinstance(event, GameEvent) and event.routine
    return not (routine or isinstance(event, events.Described | events.Reordered))
