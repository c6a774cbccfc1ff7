"""The odds of a route, from those of its legs."""

import math
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from gmtravel.campaign.ship import Settings
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Leg
from gmtravel.dice.explore import Explorer, Sampler
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import Run
from gmtravel.travel.times import Times, added, mixed
from gmtravel.travel.trip import ARRIVED, Trip
from gmtravel.travel.walking import NEGLIGIBLE, SAMPLES, LegOdds, OverBudget, Walk, Watcher

_SAMPLE_BUDGET = 40_000  # steps, for one command
_TIMING_BUDGET = 240  # runs of `navigate` spent on the spread of rolled times


class Odds(NamedTuple):
    outcomes: dict[str, float]
    times: Times  # of the voyages that get there
    samples: int  # the fewest for any leg; 0 if exact
    margin: float  # on each chance, 19 times in 20
    timed_by_sample: bool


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
        runs = [(self.drive.counted(leg), count) for leg, count in runs]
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
                    elif chance > NEGLIGIBLE:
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
        walk = Walk(self.drive, self.trip._replace(ship=ship, progress=Progress(first)), leg)
        try:
            odds = LegOdds(walk.explored(Explorer()))
            if walk.rolls_time:
                odds = walk.timed(odds.endings, _TIMING_BUDGET / self.kinds, self.random)
        except OverBudget:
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
