"""A leg of a voyage, or a part of one, as the log tells it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmtravel import systems
from gmtravel.campaign.calendars import Calendar, without_time
from gmtravel.campaign.events import Event, GameEvent
from gmtravel.common.blocks import Block, Line
from gmtravel.common.wording import sentence
from gmtravel.render.sick_list import long_span
from gmtravel.render.story import in_order, sentences, title_of
from gmtravel.render.voyage_story import FUEL_SOURCES, clipped, secrets, whereabouts
from gmtravel.travel import events
from gmtravel.travel.context import ARRIVED
from gmtravel.travel.legs import is_charted

_MOST_ROUTINE = 6  # sentences


class Flight(NamedTuple):
    """One passage's events, with those that say how its leg began and how it stands."""

    told: Sequence[Event]
    date: float
    leg: events.Departed | None
    sets_out: bool  # the leg begins in this passage
    end: events.LegEnded | None
    stop: events.VoyageStopped | None  # if a command ended when the passage does

    @classmethod
    def of(cls, told: Sequence[Event], date: float, leg: events.Departed | None = None) -> "Flight":
        own = next((e for e in told if isinstance(e, events.Departed)), None)
        end = next((e for e in told if isinstance(e, events.LegEnded)), None)
        stops = (e for e in reversed(told) if isinstance(e, events.VoyageStopped))
        stop = next((e for e in stops if (e.at or 0) > date - 1e-6), None)
        return cls(told, date, leg or own, bool(own and not own.resumed), end, stop)

    @property
    def began(self) -> float:
        leg = self.leg
        return ((leg.at if leg.began is None else leg.began) or 0) if leg else self.date

    @property
    def ends(self) -> tuple[str, str]:
        """Name the leg's origin and destination. Each is empty if it is not on the chart."""
        if not (leg := self.leg):
            return "", ""
        return leg.origin.name * is_charted(leg.origin), leg.to.name * is_charted(leg.to) * (
            not leg.bare
        )


def latest_title(seen: Sequence[Event], calendar: Calendar) -> str:
    """Title an entry. One that only flies has the title that its last leg has in the log."""
    own = [each for each in seen if each.ship == seen[0].ship]
    starts = [n for n, each in enumerate(own) if isinstance(each, events.Departed)]
    stops = [each for each in own if isinstance(each, events.VoyageStopped)]
    if not (starts and stops) or isinstance(own[0], GameEvent):
        return title_of(seen, calendar)
    return _title(Flight.of(own[starts[-1] :], stops[-1].at or 0), calendar)


def leg_story(
    flight: Flight, ship: str, flew_on: bool, players: bool, calendar: Calendar
) -> Iterator[Block]:
    """Give a title, the leg in a sentence, the place that it reached, and what else happened."""
    stop = flight.stop
    yield from (
        Line(_title(flight, calendar), "title"),
        Line(" ".join(_prose(flight, ship, calendar))),
    )
    if stop and stop.held:
        yield Line(stop.held, "bad")
    yield from secrets(stop) if stop else ()
    arrivals, routine, others = [], [], []
    for event in flight.told:
        if isinstance(event, events.Described):
            # Only a halt describes a stop on the way, and a halt alone must not change the log.
            arrivals += [event] * (not (flew_on and stop and stop.goal and not stop.interrupted))
        elif isinstance(event, GameEvent) and event.routine:
            routine.append(event)
        elif not isinstance(event, events.Reordered | events.Recovered) or event.get("parting"):
            others.append(event)
    yield from in_order(arrivals, calendar)
    said = dict.fromkeys(sentences(in_order(routine, calendar, players=players)))
    yield from [Line(" ".join(list(said)[:_MOST_ROUTINE]))] if said else ()
    yield from clipped(list(in_order(others, calendar, prose=True, players=players)), "")


def _title(flight: Flight, calendar: Calendar) -> str:
    (origin, to), end, stop = flight.ends, flight.end, flight.stop
    after = f"after {calendar.for_screens().span(flight.date - flight.began)}"
    if not flight.leg:
        return f"Waiting at {stop.place.name}." if stop else "Under way."
    if not end:
        bound = f" to {to}" * bool(to)
        return (
            f"Under way{bound} {after}." if flight.date > flight.began else f"Setting out{bound}."
        )
    after += f" of travel from {origin}" * bool(origin)
    outcome = sentence(end.outcome.replace("-", " "))
    if stop and not (end.arrived and to):
        outcome = systems.headline(stop.drive, end.outcome)
    if not to:
        return f"{outcome} {after}."
    if not end.arrived:
        return f"{outcome} on the way to {to}, {after}."
    mishap = f", with a mishap ({outcome.lower()})," * (end.outcome != ARRIVED)
    return f"Arrived at {to}{mishap} {after}."


def _prose(flight: Flight, name: str, calendar: Calendar) -> Iterator[str]:
    if not (leg := flight.leg):
        return
    (origin, to), end, stop = flight.ends, flight.end, flight.stop
    ship = name if name.lower().startswith("the ") else f"The {name}"
    began, today = (without_time(calendar.date(at)) for at in (flight.began, flight.date))
    took = long_span(flight.date - flight.began, calendar)
    left = f"left {origin}" if origin else "set out"
    goal = f"{to}, {leg.distance} away" if to else f"a point {leg.distance} away"
    if flight.sets_out and leg.refuelled:
        left = f"refuelled {FUEL_SOURCES.get(leg.source, '')}".strip() + f", {left}"
    if flight.sets_out and end and end.arrived:
        reached = f"reached {to} {took} later" if to else f"crossed {leg.distance} in {took}"
        yield f"{ship} {left} on {began} and {reached}."
    elif flight.sets_out:
        yield f"{ship} {left} on {began}, bound for {goal}."
    elif end and end.arrived:
        yield f"{ship} reached {to or 'its goal'} on {today}, {took} after it {left}."
    else:
        yield f"{ship} flew on toward {to or 'its goal'}."
    if end and not end.arrived:
        yield f"The flight ended on {today}, and the ship had not arrived."
    if stop and (stop.lost or stop.interrupted):
        yield from whereabouts(stop)
    stops = [each for each in flight.told if isinstance(each, events.VoyageStopped)]
    unlived = sum(each.hours - each.aboard_hours for each in stops)
    if unlived > 1e-6 and abs(sum(e.hours for e in stops) - flight.date + flight.began) < 1e-6:
        yield f"Aboard, {long_span(max(0, flight.date - flight.began - unlived), calendar)} passed."
