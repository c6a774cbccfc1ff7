"""The odds of one leg, from the drive's own `navigate`.

A leg is followed step by step through every branch, and states that have become equal are merged.
One that takes more work than a fixed budget is sampled instead.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from gmtravel.campaign.ship import Settings
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Leg
from gmtravel.dice.explore import Explorer, Sampler
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import distance_left
from gmtravel.travel.times import Times, mean, mixed, recentred
from gmtravel.travel.trip import ARRIVED, GIVEN_UP, Passage, Trip

SAMPLES = 2_000
_BRANCH_BUDGET = 2_500  # runs of `navigate`, for one leg
_MERGE_BUDGET = 60_000
_FEWEST_SAMPLES = 20
_STRETCH = 3  # how far the budget stretches to reach that many
_UNLIKELY = 1e-4
NEGLIGIBLE = 1e-15
Watcher = Callable[[float], None]  # is told what share of the sampling is done


class _State(NamedTuple):
    left: float
    progress: Progress
    settings: Settings


class Ending(NamedTuple):
    outcome: str
    arrives: bool
    settings: Settings


class LegOdds(NamedTuple):
    endings: dict[Ending, Times]
    samples: int = 0  # 0 if exact
    timed_by_sample: bool = False


class OverBudget(Exception):
    pass


class Walk:
    """One leg, to be explored or sampled."""

    def __init__(self, drive: Drive[Any], trip: Trip[Any], leg: Leg) -> None:
        self.drive, self.trip, self.leg = drive, trip, leg
        self.start = _State(leg.distance, trip.progress, trip.settings)
        self.runs = 0
        self.rolls_time = False  # on some way there, an amount was taken at its mean

    def step(self, state: _State, rolls: Rolls) -> tuple[_State | Ending, float]:
        self.runs += 1
        trip, leg = self.trip, self.leg._replace(distance=state.left)
        if state.settings is not trip.settings:
            trip = trip.aboard(trip.ship._replace(settings=state.settings))
        passage: Passage = self.drive.navigate(trip._replace(progress=state.progress), leg, rolls)
        settings = state.settings.but(**passage.changes) if passage.changes else state.settings
        if passage.outcome:
            return Ending(passage.outcome, passage.arrives, settings), passage.hours
        progress = Progress(state.progress.first, True, passage.memo)
        return _State(distance_left(leg, passage.reached), progress, settings), passage.hours

    def explored(self, explorer: Explorer) -> dict[Ending, Times]:
        endings: dict[Ending, Times] = defaultdict(lambda: defaultdict(float))
        branches: dict[_State, list[tuple[tuple[_State | Ending, float], float]]] = {}
        states, merges, self.runs = {(self.start, 0.0): 1.0}, 0, 0
        for _ in range(self.drive.most_steps(self.trip)):
            onward: dict[tuple[_State, float], float] = defaultdict(float)
            for (state, hours), chance in states.items():
                if state not in branches:
                    branches[state] = list(self._branches(explorer, state))
                if (merges := merges + len(branches[state])) > _MERGE_BUDGET:
                    raise OverBudget
                for (then, taken), share in branches[state]:
                    if isinstance(then, Ending):
                        endings[then][round(hours + taken, 9)] += chance * share
                    else:
                        onward[then, round(hours + taken, 9)] += chance * share
            states = _thinned(onward)
            if not states:
                break
        for (state, hours), chance in states.items():
            endings[Ending(GIVEN_UP, False, state.settings)][hours] += chance
        return endings

    def _branches(
        self, explorer: Explorer, state: _State
    ) -> Iterator[tuple[tuple[_State | Ending, float], float]]:
        for branch in explorer.branches(partial(self.step, state)):
            if self.runs > _BRANCH_BUDGET:
                raise OverBudget
            (then, _), _ = branch
            self.rolls_time |= explorer.met_amounts and (isinstance(then, _State) or then.arrives)
            yield branch

    def flown(self, rolls: Rolls) -> tuple[Ending, float]:
        state, hours = self.start, 0.0
        for _ in range(self.drive.most_steps(self.trip)):
            then, taken = self.step(state, rolls)
            hours += taken
            if isinstance(then, Ending):
                return then, hours
            state = then
        return Ending(GIVEN_UP, False, state.settings), hours

    def sampled(self, sampler: Sampler, most: int, steps: float, watch: Watcher) -> LegOdds:
        flights: list[tuple[tuple[Ending, float], float]] = []
        count = self.runs = 0
        while count < most and self.runs < steps * (_STRETCH if count < _FEWEST_SAMPLES else 1):
            flights += sampler.branches(self.flown)
            count += 1
            watch(min(max(count / most, self.runs / steps), count / min(most, _FEWEST_SAMPLES)))
        endings: dict[Ending, Times] = defaultdict(lambda: defaultdict(float))
        for (ending, hours), weight in flights:
            endings[ending][hours] += weight / count
        return LegOdds(endings, count, timed_by_sample=True)

    def timed(self, exact: dict[Ending, Times], budget: float, random: Random) -> LegOdds:
        """Exact chances and mean times, with the spread of the times drawn by lot."""
        repeats = max(2, round(budget / self.runs))
        draws = [self.explored(Explorer(random=random)) for _ in range(repeats)]
        spread = {
            ending: recentred(mixed(draw[ending] for draw in draws), like=times)
            for ending, times in exact.items()
        }
        return LegOdds(spread, timed_by_sample=True)


def _thinned(onward: dict[tuple[_State, float], float]) -> dict[tuple[_State, float], float]:
    """Unlikely ways into a state are lumped at their mean time. Its chance stays exact."""
    states: dict[tuple[_State, float], float] = defaultdict(float)
    unlikely: dict[_State, Times] = defaultdict(dict)
    for (state, hours), chance in onward.items():
        if chance > _UNLIKELY:
            states[state, hours] = chance
        else:
            unlikely[state][hours] = chance
    for state, times in unlikely.items():
        if (chance := sum(times.values())) > NEGLIGIBLE:
            states[state, mean(times)] += chance
    return states


def flawless_chance(drive: Drive[Any], trip: Trip[Any], leg: Leg) -> tuple[float, Settings]:
    """The chance of arriving with no navigation roll failed, and the settings that leaves."""
    endings = flawless_endings(drive, trip, leg)
    settings = next((ending.settings for ending in endings), trip.settings)
    return round(min(1, sum(sum(times.values()) for times in endings.values())), 14), settings


def flawless_endings(drive: Drive[Any], trip: Trip[Any], leg: Leg) -> dict[Ending, Times]:
    walk = Walk(drive, trip, leg)
    try:
        endings = walk.explored(Explorer(flawless=True))
    except OverBudget:
        sampler = Sampler(Random(0), flawless=True)
        endings = walk.sampled(sampler, SAMPLES, _BRANCH_BUDGET, lambda _: None).endings
    return {ending: times for ending, times in endings.items() if ending.outcome == ARRIVED}
