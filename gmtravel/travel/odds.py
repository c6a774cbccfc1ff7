"""The odds of a route, from those of its legs."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random
from typing import Generic, NamedTuple

from gmtravel.campaign.ship import S, Settings
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Leg, Place, Stop
from gmtravel.common.options import Options
from gmtravel.travel.context import ARRIVED, Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.fuel import times_in_port
from gmtravel.travel.leg_odds import BRANCH_BUDGET, NEGLIGIBLE, SAMPLES, LegOdds, Stepper, Walk
from gmtravel.travel.legs import hops
from gmtravel.travel.maintenance import each_result
from gmtravel.travel.times import Times, added, coarse, mean, mixed

_SAMPLE_BUDGET = 40_000  # steps, for one command
_AFTER_A_MISS = 200  # runs for exploring a leg, once the odds cannot be exact anyway
_TIMING_BUDGET = 240  # runs of `navigate` spent on the spread of rolled times
_FOR_ERAS = 8  # times that, where the chances hang on the times
_POINTS_FOR_ERAS = 200
_SLIGHT = 0.01  # of the voyages still going: so few are timed by their mean alone

_Going = dict[tuple[Settings, str], Times]  # by settings, and by the worst that has befallen so far


class _Key(NamedTuple):
    leg: Leg
    settings: Settings
    first: bool  # and the rules care
    slight: bool
    era: Hashable


class Odds(NamedTuple):
    outcomes: dict[str, float]
    times: Times  # of the voyages that get there
    samples: int  # the fewest for any leg; 0 if exact
    margin: float  # on each chance, 19 times in 20
    timed_by_sample: bool
    stopped: dict[str, float]  # the outcomes that end a voyage short


class Forecast(Generic[S]):
    """Works out the odds of a whole route. Equal legs are worked out once."""

    def __init__(
        self,
        drive: Drive[S],
        ctx: Context[S],
        seed: int = 0,
        samples: int | None = None,
        watch: Callable[[float], None] = lambda _: None,
        *,
        flawless: bool = False,
        effort: float = 1,
        spread: bool = True,
    ) -> None:
        """Prepare a forecast. With `flawless`, it covers only voyages on which no roll fails.

        `effort` scales the work that it may do. Without `spread`, each leg takes its mean time,
        unless the chances depend on the times. `watch` is told what share of the sampling is done.
        """
        self.effort = effort
        self.drive, self.ctx, self.samples, self.watch = drive, ctx, samples, watch
        self.random, self.flawless = Random(seed), flawless
        self.known: dict[_Key, LegOdds] = {}
        self.uses: dict[_Key, float] = defaultdict(float)
        self.kinds = 1
        self._steppers: dict[Hashable, Stepper] = {}  # by era
        self._dates: dict[Hashable, Options] = {}  # the dates of upkeep that each stepper assumes
        self._branch_budget = BRANCH_BUDGET * math.sqrt(effort)
        self._ages = drive.era(ctx) is not None
        self._slight = _SLIGHT if spread or self._ages else math.inf
        self._stopped: dict[str, float] = defaultdict(float)
        self._going: _Going = {(ctx.settings, ARRIVED): {0: 1}}

    def of(
        self, stops: Sequence[Stop], delays: Times | None = None, start: Place | None = None
    ) -> Odds:
        """Give the odds of these legs, after any `delays` and any upkeep at their `start`."""
        if start and self.ctx.maintain:
            stayed = self.ctx.stayed
            stays = added({stayed: 1}, delays or {0: 1})
            leaving = each_result(self.drive, self.ctx, start, {-stayed: 1}, stays)
            self._going = {(settings, ARRIVED): times for settings, times in leaving.items()}
        elif delays:
            self._going = dict.fromkeys(self._going, delays)
        *_, times = self.arrivals(stops)
        outcomes = defaultdict(float, self._stopped)
        for (_, outcome), taken in self._going.items():
            outcomes[outcome] += sum(taken.values())
        names = dict.fromkeys((*self.drive.outcomes, *outcomes))
        samples, margin = self._accuracy(sum(times.values()))
        return Odds(
            {name: round(outcomes[name], 14) for name in names if outcomes.get(name)},
            times,
            stopped=self._stopped,
            samples=samples,
            margin=margin,
            timed_by_sample=any(odds.samples or odds.draws for odds in self.known.values()),
        )

    def arrivals(self, stops: Sequence[Stop]) -> Iterator[Times]:
        """Give, for each stop, the times of the voyages that reach it."""
        drive = self.drive
        first = self.ctx.progress.first and drive.first_leg_differs(self.ctx)
        runs = [hops(drive, self.ctx, stop.leg) for stop in stops]
        self.kinds = len({drive.counted(leg) for each in runs for leg, _ in each}) + first
        self._ages &= len(stops) > 1
        for before, each in zip((None, *stops), runs, strict=False):
            if before:
                self._stay(before)
            if self.flawless and each is runs[-1] and sum(count for _, count in each) == 1:
                self._slight = math.inf  # no later hop hangs on the spread of these times
            for leg in (drive.counted(leg) for leg, count in each for _ in range(count)):
                if not self._going:
                    break
                self._going, first = self._onward(leg, first), False
            yield mixed(self._going.values())

    def _stay(self, stop: Stop) -> None:
        leaving: dict[tuple[Settings, str], list[Times]] = defaultdict(list)
        for (settings, outcome), times in self._going.items():
            ctx = self.ctx.under(settings)
            stay = times_in_port(self.drive, ctx, stop)
            if ctx.maintain:
                for after, left in each_result(self.drive, ctx, stop.place, times, stay).items():
                    leaving[after, outcome].append(left)
            else:
                leaving[settings, outcome].append(added(times, stay) if any(stay) else times)
        self._going = {key: mixed(parts) for key, parts in leaving.items()}

    def _onward(self, leg: Leg, first: bool) -> _Going:
        """Give the voyages that finish a leg, and count the others as stopped."""
        onward: dict[tuple[Settings, str], list[Times]] = defaultdict(list)
        in_all = sum(sum(times.values()) for times in self._going.values())
        for (settings, so_far), whole in self._going.items():
            for era, times in self._by_era(settings, whole).items():
                if not (chance := sum(times.values())):
                    continue
                # Dates of upkeep bear on a leg only through its era, so one set serves for all.
                dates = {name: getattr(settings, name) for name in settings.dated_fields()}
                alike = _dated(settings, self._dates.setdefault(era, dates))
                key = _Key(leg, alike, first, chance < self._slight * in_all, era)
                self.uses[key] += chance
                if era not in self._steppers:
                    then = self.ctx.later(min(times))
                    self._steppers[era] = Stepper(self.drive, then, flawless=self.flawless)
                if key not in self.known:
                    self.known[key] = self._leg(key, chance / in_all)
                before = {mean(times): chance} if key.slight else times
                for ending, taken in self.known[key].endings.items():
                    if not ending.arrives or (self.flawless and ending.outcome != ARRIVED):
                        self._stopped[ending.outcome] += chance * sum(taken.values())
                    elif chance > NEGLIGIBLE:
                        outcome = so_far if ending.outcome == ARRIVED else ending.outcome
                        onward[_dated(ending.settings, dates), outcome].append(added(before, taken))
        return {key: mixed(parts) for key, parts in onward.items()}

    def _by_era(self, settings: Settings, times: Times) -> dict[Hashable, Times]:
        if not self._ages:
            return {None: times}
        ctx = self.ctx.under(settings)
        eras: dict[Hashable, Times] = defaultdict(dict)
        for hours, chance in coarse(times, _POINTS_FOR_ERAS).items():
            eras[self.drive.era(ctx.later(hours))][hours] = chance
        return eras

    def _leg(self, key: _Key, share: float) -> LegOdds:
        """Work out one leg. `share` is the part of the remaining voyages that fly it this way."""
        walk = Walk(self._steppers[key.era], key.leg, Progress(key.first), key.settings)
        if (endings := walk.explored(self._branch_budget)) is None:
            self._branch_budget = _AFTER_A_MISS
            runs = math.inf if self.samples else self.effort * _SAMPLE_BUDGET / self.kinds
            return walk.sampled(self.random, self.samples or SAMPLES, runs, self._watch_leg)
        if key.slight or not walk.rolls_time:
            return LegOdds(endings)
        budget = _TIMING_BUDGET * (_FOR_ERAS if self._ages and not self.flawless else 1)
        runs = math.sqrt(self.effort) * budget * share / self.kinds
        return walk.timed(endings, runs, self.random)

    def _watch_leg(self, share: float) -> None:
        done = len(self.known)
        self.watch((done + share) / max(self.kinds, done + 1))

    def _accuracy(self, gets_there: float) -> tuple[int, float]:
        """Give the fewest samples for any leg, and the margin of error on each chance."""
        sampled = {key: odds for key, odds in self.known.items() if odds.samples}
        # A leg's sample is used each time that the leg recurs, so its error counts that often.
        variance = sum(self.uses[key] ** 2 * _variance(odds) for key, odds in sampled.items())
        samples = [odds.samples for odds in sampled.values()]
        if len(self._steppers) > 1 and (draws := [o.draws for o in self.known.values() if o.draws]):
            samples.append(max(draws))  # which era a leg fell in came of sampled times
            variance += min(0.25, gets_there) / max(draws) / 4
        return min(samples, default=0), min(1, 1.96 * math.sqrt(variance))


def _dated(settings: Settings, dates: Options) -> Settings:
    return settings if dates.items() <= vars(settings).items() else settings.with_values(dates)


def _variance(odds: LegOdds) -> float:
    """Give the variance of the least certain chance, by Agresti and Coull. It is never 0."""
    count = odds.samples + 4
    shares = [(sum(times.values()) * odds.samples + 2) / count for times in odds.endings.values()]
    return max(share * (1 - share) for share in shares) / count
