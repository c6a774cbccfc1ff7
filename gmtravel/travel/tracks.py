"""Where a ship is at any moment: from its events, from its orders, or waiting where it was last."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import S, Ship
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Place
from gmtravel.travel import events
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import leg_hours
from gmtravel.travel.maintenance import as_planned


class Call(NamedTuple):
    """A stay at one place. Between one call and the next, the ship is under way."""

    place: Place
    arrived: float = -math.inf
    left: float = math.inf
    bound_for: Place | None = None


class Position(NamedTuple):
    place: Place  # where it is, or last was
    bound_for: Place | None = None  # if it is under way
    share: float = 0  # of the leg's time that has gone

    @property
    def whereabouts(self) -> str:
        return f"under way to {self.bound_for.name}" if self.bound_for else self.place.name


def present_call(ship: Ship[S]) -> Call:
    if not (voyage := ship.voyage) or not voyage.under_way:
        return Call(ship.place)
    left = ship.clock if voyage.began is None else voyage.began
    return Call(ship.place, left=left, bound_for=voyage.stops[0].place)


def follow(calls: list[Call], happened: Iterable[Event]) -> list[Call]:
    """Update a ship's calls from its events, and return the new calls."""
    before = len(calls)
    for event in happened:
        at, last = event.at or 0, calls[-1]
        match event:
            case events.Departed(resumed=False):
                calls[-1] = last._replace(place=event.origin, left=at, bound_for=event.to)
            case events.LegEnded() if last.bound_for:
                calls.append(Call(last.place, at))  # unless it turns out to have moved
            case events.Moved() | events.VoyageStopped(lost=True) if not last.bound_for and (
                last.arrived == at or last.place.is_at(event.place)
            ):
                calls[-1] = last._replace(place=event.place)
            case events.Moved():
                calls[-1:] = last._replace(left=min(last.left, at)), Call(event.place, at)
    return calls[before:]


def calls_ahead(drive: Drive[S], ctx: Context[S]) -> list[Call]:
    """Give a ship's present call, and the calls that it will make if no more rolls fail."""
    ship, voyage, calls = ctx.ship, ctx.ship.voyage, [present_call(ctx.ship)]
    if not voyage or voyage.astray or voyage.choices:
        return calls
    clock, landing = ship.clock + voyage.wait, voyage.landing
    ctx = ctx._replace(progress=voyage.progress)
    for stop in voyage.stops:
        if ctx.maintain and (calls[1:] or not voyage.launched):
            since = calls[-1].arrived if calls[1:] else voyage.in_port_since(ship.clock)
            then = ctx.later(clock - ctx.ship.clock)
            ctx, delay = as_planned(drive, then, calls[-1].place, clock - since)
            clock += delay
        leg, leaves = stop.leg, min(clock, calls[-1].left)
        calls[-1] = calls[-1]._replace(left=leaves, bound_for=stop.place)
        if not landing:
            clock += leg_hours(drive, ctx, leg) - (voyage.led if len(calls) == 1 else 0)
        elif landing.unknown:
            clock = max(clock, leaves + leg_hours(drive, ctx, leg))
        elif landing.outcome and not landing.there:
            return [*calls, Call(landing.place, clock)]
        elif not landing.there:
            clock += leg_hours(drive, ctx, leg._replace(distance=landing.left))
        calls.append(Call(stop.place, round(clock, 9)))
        if ctx.maintain and not landing:
            from gmtravel.travel.leg_odds import flawless_chance

            ctx = ctx.under(flawless_chance(drive, ctx, leg)[1])
        clock, landing = clock + stop.layover_hours, None
        ctx = ctx._replace(progress=Progress(first=voyage.new_orders and len(calls) == 2))
    return calls


def position(calls: Sequence[Call], clock: float) -> Position:
    index = max((n for n, call in enumerate(calls) if call.arrived <= clock), default=0)
    call, *later = calls[index:]
    if clock <= call.left or not call.bound_for:
        return Position(call.place)
    share = (clock - call.left) / (later[0].arrived - call.left) if later else 0
    return Position(call.place, call.bound_for, share)
