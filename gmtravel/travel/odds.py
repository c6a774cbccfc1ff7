"""The odds of a route, from those of its legs."""

import math
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Generic, NamedTuple

from gmtravel.campaign.ship import S, Settings
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Leg
from gmtravel.travel.context import ARRIVED, Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.leg_odds import (
    BRANCH_BUDGET,
    NEGLIGIBLE,
    SAMPLES,
    LegOdds,
    OverBudget,
    Stepper,
    Walk,
    Watcher,
)
from gmtravel.travel.legs import Run
from gmtravel.travel.times import Times, added, mean, mixed

_SAMPLE_BUDGET = 40_000  # steps, for one command
_AFTER_A_MISS = 200  # runs for exploring a leg, once the odds cannot be exact anyway
_TIMING_BUDGET = 240  # runs of `navigate` spent on the spread of rolled times
_SLIGHT = 0.01  # of the voyages still going: so few are timed by their mean alone

_Going = dict[tuple[Settings, str], Times]  # by settings, and by the worst that has befallen so far


class _Key(NamedTuple):
    leg: Leg
    settings: Settings
    first: bool  # and the rules care
    slight: bool


class Odds(NamedTuple):
    outcomes: dict[str, float]
    times: Times  # of the voyages that get there
    samples: int  # the fewest for any leg; 0 if exact
    margin: float  # on each chance, 19 times in 20
    timed_by_sample: bool


class Forecast(Generic[S]):
    """The odds of a whole route. Like legs are worked out once."""

    def __init__(
        self, drive: Drive[S], ctx: Context[S], seed: int, samples: int | None, watch: Watcher
    ) -> None:
        self.drive, self.ctx, self.samples, self.watch = drive, ctx, samples, watch
        self.random = Random(seed)
        self.known: dict[_Key, LegOdds] = {}
        self.uses: dict[_Key, float] = defaultdict(float)
        self.kinds = 1
        self.stepper = Stepper(drive, ctx)
        self._branch_budget = BRANCH_BUDGET

    def of(self, runs: Sequence[Run], layover_hours: float) -> Odds:
        runs = [(self.drive.counted(leg), count) for leg, count in runs]
        self.kinds = len({leg for leg, _ in runs}) + self.drive.first_leg_differs(self.ctx)
        outcomes: dict[str, float] = defaultdict(float)
        going: _Going = {(self.ctx.settings, ARRIVED): {layover_hours: 1}}
        first = self.drive.first_leg_differs(self.ctx)
        for leg in (leg for leg, count in runs for _ in range(count)):
            if not (going := self._onward(going, leg, first, outcomes)):
                break
            first = False
        for (_, outcome), times in going.items():
            outcomes[outcome] += sum(times.values())
        return self._odds(outcomes, mixed(going.values()))

    def _onward(self, going: _Going, leg: Leg, first: bool, stopped: dict[str, float]) -> _Going:
        """The voyages that get through a leg. The chances of the others are added to `stopped`."""
        onward: dict[tuple[Settings, str], list[Times]] = defaultdict(list)
        in_all = sum(sum(times.values()) for times in going.values())
        for (settings, so_far), times in going.items():
            if not (chance := sum(times.values())):
                continue
            key = _Key(leg, settings, first, slight=chance < _SLIGHT * in_all)
            self.uses[key] += chance
            if key not in self.known:
                self.known[key] = self._leg(key, chance / in_all)
            before = {mean(times): chance} if key.slight else times
            for ending, taken in self.known[key].endings.items():
                if not ending.arrives:
                    stopped[ending.outcome] += chance * sum(taken.values())
                elif chance > NEGLIGIBLE:
                    outcome = so_far if ending.outcome == ARRIVED else ending.outcome
                    onward[ending.settings, outcome].append(added(before, taken))
        return {key: mixed(parts) for key, parts in onward.items()}

    def _leg(self, key: _Key, share: float) -> LegOdds:
        """`share` is how many of the voyages that are still going fly it so."""
        walk = Walk(self.stepper, self.stepper.state(key.leg, Progress(key.first), key.settings))
        try:
            endings = walk.explored(self._branch_budget)
        except OverBudget:
            self._branch_budget = _AFTER_A_MISS
            runs = math.inf if self.samples else _SAMPLE_BUDGET / self.kinds
            return walk.sampled(self.random, self.samples or SAMPLES, runs, self._watch_leg)
        if key.slight or not walk.rolls_time:
            return LegOdds(endings)
        return walk.timed(endings, _TIMING_BUDGET * share / self.kinds, self.random)

    def _watch_leg(self, share: float) -> None:
        done = len(self.known)
        self.watch((done + share) / max(self.kinds, done + 1))

    def _odds(self, outcomes: dict[str, float], times: Times) -> Odds:
        sampled = {key: odds for key, odds in self.known.items() if odds.samples}
        # A leg's sample is used each time that the leg recurs, so its error counts that often.
        variance = sum(self.uses[key] ** 2 * _variance(odds) for key, odds in sampled.items())
        return Odds(
            {
                name: round(outcomes[name], 14)
                for name in dict.fromkeys((*self.drive.outcomes, *outcomes))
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
