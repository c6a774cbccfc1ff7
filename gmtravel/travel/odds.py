"""The odds of a leg and of a route, from the drive's own `navigate`.

A leg is followed step by step through every branch, and states that have become equal are merged.
One that takes more work than a fixed budget is sampled instead.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from gmtravel.campaign.ship import Settings
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Leg
from gmtravel.dice.explore import Explorer, Sampler
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import Run, distance_left
from gmtravel.travel.times import Times, added, mean, mixed, recentred
from gmtravel.travel.trip import ARRIVED, GIVEN_UP, Passage, Trip

SAMPLES = 2_000
_BRANCH_BUDGET = 2_500  # runs of `navigate`, for one leg
_MERGE_BUDGET = 60_000
_SAMPLE_BUDGET = 40_000  # steps, for one command
_FEWEST_SAMPLES = 20
_STRETCH = 3  # how far the budget stretches to reach that many
_TIMING_BUDGET = 300  # runs of `navigate` spent on the spread of rolled times
_UNLIKELY = 1e-4
_NEGLIGIBLE = 1e-15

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


class Odds(NamedTuple):
    outcomes: dict[str, float]
    times: Times  # of the voyages that get there
    samples: int  # the fewest for any leg; 0 if exact
    margin: float  # on each chance, 19 times in 20
    timed_by_sample: bool


class _OverBudget(Exception):
    pass


class _Walk:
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
                    raise _OverBudget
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
                raise _OverBudget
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
        if (chance := sum(times.values())) > _NEGLIGIBLE:
            states[state, mean(times)] += chance
    return states


def flawless_chance(drive: Drive[Any], trip: Trip[Any], leg: Leg) -> tuple[float, Settings]:
    """The chance of arriving with no navigation roll failed, and the settings that leaves."""
    endings = flawless_endings(drive, trip, leg)
    settings = next((ending.settings for ending in endings), trip.settings)
    return round(min(1, sum(sum(times.values()) for times in endings.values())), 14), settings


def flawless_endings(drive: Drive[Any], trip: Trip[Any], leg: Leg) -> dict[Ending, Times]:
    walk = _Walk(drive, trip, leg)
    try:
        endings = walk.explored(Explorer(flawless=True))
    except _OverBudget:
        sampler = Sampler(Random(0), flawless=True)
        endings = walk.sampled(sampler, SAMPLES, _BRANCH_BUDGET, lambda _: None).endings
    return {ending: times for ending, times in endings.items() if ending.outcome == ARRIVED}


class Forecast:
    """The odds of a whole route. Like legs are worked out once."""

    def __init__(
        self, drive: Drive[Any], trip: Trip[Any], seed: int, samples: int | None, watch: Watcher
    ) -> None:
        self.drive, self.trip, self.samples, self.watch = drive, trip, samples, watch
        self.random = Random(seed)
        self.known: dict[tuple[Leg, Settings, bool], LegOdds] = {}
        self.uses: dict[tuple[Leg, Settings, bool], float] = defaultdict(float)
        self.kinds = 1

    def of(self, runs: Sequence[Run], layover_hours: float) -> Odds:
        self.kinds = len({leg for leg, _ in runs}) + self.drive.first_leg_differs(self.trip)
        outcomes: dict[str, float] = defaultdict(float)
        # Each voyage still going, by its settings and by the worst that has befallen it so far.
        going: dict[tuple[Settings, str], Times] = {
            (self.trip.settings, ARRIVED): {layover_hours: 1}
        }
        legs = (leg for leg, count in runs for _ in range(count))
        for number, leg in enumerate(legs):
            onward: dict[tuple[Settings, str], list[Times]] = defaultdict(list)
            for (settings, so_far), times in going.items():
                key = (leg, settings, not number and self.drive.first_leg_differs(self.trip))
                self.uses[key] += (chance := sum(times.values()))
                for ending, taken in self._leg(*key).endings.items():
                    if not ending.arrives:
                        outcomes[ending.outcome] += chance * sum(taken.values())
                    elif chance > _NEGLIGIBLE:
                        outcome = so_far if ending.outcome == ARRIVED else ending.outcome
                        onward[ending.settings, outcome].append(added(times, taken))
            going = {key: mixed(parts) for key, parts in onward.items()}
            if not going:
                break
        for (_, outcome), times in going.items():
            outcomes[outcome] += sum(times.values())
        return self._odds(outcomes, mixed(going.values()))

    def _leg(self, leg: Leg, settings: Settings, first: bool) -> LegOdds:
        if (key := (leg, settings, first)) in self.known:
            return self.known[key]
        ship = self.trip.ship._replace(settings=settings)
        walk = _Walk(self.drive, self.trip._replace(ship=ship, progress=Progress(first)), leg)
        try:
            odds = LegOdds(walk.explored(Explorer()))
            if walk.rolls_time:
                odds = walk.timed(odds.endings, _TIMING_BUDGET / self.kinds, self.random)
        except _OverBudget:
            steps = math.inf if self.samples else _SAMPLE_BUDGET / self.kinds
            done = len(self.known)
            odds = walk.sampled(
                Sampler(self.random),
                self.samples or SAMPLES,
                steps,
                lambda share: self.watch((done + share) / max(self.kinds, done + 1)),
            )
        self.known[key] = odds
        return odds

    def _odds(self, outcomes: dict[str, float], times: Times) -> Odds:
        sampled = {key: odds for key, odds in self.known.items() if odds.samples}
        # A leg's sample is used each time that the leg recurs, so its error counts that often.
        variance = sum(self.uses[key] ** 2 * _variance(odds) for key, odds in sampled.items())
        return Odds(
            {
                name: round(outcomes[name], 14)
                for name in {**self.drive.outcomes, **outcomes}
                if outcomes.get(name)
            },
            times,
            samples=min((odds.samples for odds in sampled.values()), default=0),
            margin=min(1, 1.96 * math.sqrt(variance)),
            timed_by_sample=any(odds.timed_by_sample for odds in self.known.values()),
        )


def _variance(odds: LegOdds) -> float:
    """Of the least certain chance, by Agresti and Coull, so that none is ever called certain."""
    count = odds.samples + 4
    shares = [(sum(times.values()) * odds.samples + 2) / count for times in odds.endings.values()]
    return max(share * (1 - share) for share in shares) / count
