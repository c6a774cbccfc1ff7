"""One step of a leg, by the drive's own `navigate`: every way that it can go, or one by lot."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple

from gmtravel.campaign.ship import Settings
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Leg
from gmtravel.dice.explore import Explorer, Sampler
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import distance_left
from gmtravel.travel.trip import Trip

_MOST_STATES = 2**15


class State:
    """All that the next step depends on. `Stepper.state` makes equal ones the same one."""

    __slots__ = ("fork", "leg", "trip")

    def __init__(self, trip: Trip[Any], leg: Leg) -> None:
        self.trip = trip
        self.leg = leg  # what is left of it
        self.fork: Fork | None = None  # once it has been explored


class Ending(NamedTuple):
    outcome: str
    arrives: bool
    settings: Settings


Step = tuple[State | Ending, float]  # where it leads, and its hours


class Fork(NamedTuple):
    """Every step from one state."""

    steps: list[Step]
    chances: list[float]
    rolls_time: bool  # on some way there, an amount was taken at its mean


class OverBudget(Exception):
    pass


class Stepper:
    """Forks are remembered, since the legs of a route often stray into the same states."""

    def __init__(self, drive: Drive[Any], trip: Trip[Any], *, flawless: bool = False) -> None:
        self.drive, self.trip, self.flawless = drive, trip, flawless
        self.most_steps = drive.most_steps(trip)
        self.runs = 0  # of `navigate`
        self.state = lru_cache(_MOST_STATES)(self._new_state)
        self._trip_in = lru_cache(self._new_trip)

    def sample(self, state: State, sampler: Sampler, count: int) -> Iterator[tuple[Step, float]]:
        """Each with its weight, which is 1 unless it is flawless."""
        step = partial(self._step, state)
        for _ in range(count):
            yield from sampler.branches(step)

    def fork(self, state: State, most_runs: float = math.inf) -> Fork:
        if not state.fork:
            state.fork = self.explore(state, Explorer(flawless=self.flawless), most_runs)
        return state.fork

    def explore(self, state: State, explorer: Explorer, most_runs: float = math.inf) -> Fork:
        chances: dict[Step, float] = {}
        rolls_time = False
        for step, chance in explorer.branches(partial(self._step, state)):
            if self.runs > most_runs:
                raise OverBudget
            then = step[0]
            rolls_time |= explorer.met_amounts and (isinstance(then, State) or then.arrives)
            chances[step] = chances.get(step, 0) + chance
        return Fork(list(chances), list(chances.values()), rolls_time)

    def _new_state(self, leg: Leg, progress: Progress, settings: Settings) -> State:
        return State(self._trip_in(progress, settings), leg)

    def _new_trip(self, progress: Progress, settings: Settings) -> Trip[Any]:
        return self.trip._replace(
            ship=self.trip.ship._replace(settings=settings), progress=progress
        )

    def _step(self, state: State, rolls: Rolls) -> Step:
        self.runs += 1
        trip, leg = state.trip, state.leg
        passage = self.drive.navigate(trip, leg, rolls)
        settings = trip.settings.but(**passage.changes) if passage.changes else trip.settings
        if passage.outcome:
            return Ending(passage.outcome, passage.arrives, settings), passage.hours
        left = Leg(distance_left(leg, passage.reached), *leg[1:])
        progress = Progress(trip.progress.first, True, passage.memo)
        return self.state(left, progress, settings), passage.hours
