"""The odds of one leg, from the drive's own `navigate`.

A leg is followed step by step through every branch, and states that have become equal are merged.
One that takes more work than a fixed budget is sampled instead.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from random import Random
from typing import NamedTuple, cast

from gmtravel.campaign.ship import S, Settings
from gmtravel.campaign.voyage import Progress
from gmtravel.charts.places import Leg
from gmtravel.dice.explore import Explorer, Sampler
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.context import ARRIVED, GIVEN_UP, Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import distance_left
from gmtravel.travel.times import Times, mean, mixed, recentred

SAMPLES = 2_000
BRANCH_BUDGET = 2_500  # runs of `navigate`
NEGLIGIBLE = 1e-15
_MOST_STATES = 2**15
_MERGE_BUDGET = 60_000
_FEWEST_SAMPLES = 20
_STRETCH = 3  # how far the budget stretches to reach that many
_LOTS_TO_A_RUN = 10  # drawn from a fork that is known, for the cost of running `navigate` once
_UNLIKELY = 1e-4
# Stepping round a circle by one of these spreads a few draws far more evenly than chance would.
_STRIDES = [math.sqrt(prime) % 1 for prime in (2, 3, 7, 5, 11, 13, 19, 23)]
_MOST_LUCKY_STEPS = 2_000


class State:
    """All that a leg's next step depends on. `Stepper.state` gives equal states one object."""

    def __init__(self, ctx: Context[S], leg: Leg, progress: Progress, settings: Settings) -> None:
        self.leg = leg  # what is left of it
        self.settings = settings  # without those for this leg alone, which `ctx` has
        self.ctx: Context[Settings] = ctx.under(settings)._replace(progress=progress).flying(leg)
        self.fork: Fork | None = None  # once it has been explored


class Ending(NamedTuple):
    outcome: str
    arrives: bool
    settings: Settings


Transition = tuple[State | Ending, float]  # where it leads, and its hours
Endings = dict[Ending, Times]
Watcher = Callable[[float], None]  # is told what share of the sampling is done
_Flying = dict[tuple[State, float], float]  # how much is under way, by its state and its hours
_Shares = Iterable[tuple[Transition, float]]  # how much goes each way


class Fork(NamedTuple):
    """Every step that can follow from one state, each with its chance."""

    steps: dict[Transition, float]  # each with its chance
    rolls_time: bool  # on some way there, an amount was taken at its mean
    onward: list[list[int]]  # the explorer's paths on which the voyage goes on or arrives
    stopped: int  # how many other paths there were


class LegOdds(NamedTuple):
    endings: Endings
    samples: int = 0  # 0 if exact
    draws: int = 0  # of the times alone


class _OverBudget(Exception):
    pass


class Stepper:
    """Works out the steps from each state, and remembers them for the route's other legs."""

    def __init__(self, drive: Drive[S], ctx: Context[S], *, flawless: bool = False) -> None:
        self.drive = cast(Drive[Settings], drive)  # states carry the settings that it was given
        self.flawless = flawless
        self.most_steps = drive.most_steps(ctx)
        self.runs = 0  # of `navigate`
        self.state = lru_cache(_MOST_STATES)(partial(State, ctx))

    def fork(self, state: State, most_runs: float = math.inf) -> Fork:
        if not state.fork:
            state.fork = self.explore(state, Explorer(flawless=self.flawless), most_runs)
        return state.fork

    def explore(
        self,
        state: State,
        explorer: Explorer,
        most_runs: float = math.inf,
        paths: Sequence[Sequence[int]] = ((),),
    ) -> Fork:
        steps: dict[Transition, float] = defaultdict(float)
        rolls_time, onward, stopped = False, [], 0
        for step, chance in explorer.branches(partial(self.step, state), paths):
            if self.runs > most_runs:
                raise _OverBudget
            steps[step] += chance
            if isinstance(step[0], State) or step[0].arrives:
                rolls_time |= explorer.met_amounts
                onward.append(explorer.path)
            else:
                stopped += 1
        return Fork(steps, rolls_time, onward, stopped)

    def step(self, state: State, rolls: Rolls) -> Transition:
        self.runs += 1
        step = self.drive.navigate(state.ctx, state.leg, rolls)
        settings = state.settings.with_values(step.changes)
        if step.outcome:
            return Ending(step.outcome, step.arrives, settings), step.hours
        left = Leg(distance_left(state.leg, step.reached), *state.leg[1:])
        progress = Progress(state.ctx.progress.first, True, step.memo)
        return self.state(left, progress, settings), step.hours


class Walk:
    """One leg, to be explored or sampled."""

    def __init__(self, stepper: Stepper, leg: Leg, progress: Progress, settings: Settings) -> None:
        self.stepper, self.start = stepper, stepper.state(leg, progress, settings)
        self.rolls_time = False  # in any fork that has been followed
        self._merges = 0
        self._work = 0.0  # of sampling, in runs of `navigate`

    def explored(self, runs: float) -> Endings | None:
        """Follow every branch of the leg, or give None if that takes too much work."""
        fork_of = partial(self.stepper.fork, most_runs=self.stepper.runs + runs)
        try:
            return self._by_forks(fork_of, _MERGE_BUDGET)
        except _OverBudget:
            return None

    def timed(self, exact: Endings, runs: float, random: Random) -> LegOdds:
        """Keep the exact chances and mean times, and draw the spread of the times by lot.

        The times of voyages that stop short are never shown, so only the first draw follows them.
        """
        stepper = self.stepper

        def redrawn(state: State) -> Fork:
            def luck(branch: tuple[int, ...], throws: int) -> float:
                stride = _STRIDES[throws % len(_STRIDES)]
                return (starts[state, branch, throws] + len(draws) * stride) % 1

            if not (fork := stepper.fork(state)).rolls_time:
                return fork
            explorer = Explorer(luck=luck)
            if first := first_draws.get(state):
                stepper.runs += first.stopped  # the budget is for whole draws
                return stepper.explore(state, explorer, paths=first.onward)
            fork = stepper.explore(state, explorer)
            if not explorer.met_retries:
                first_draws[state] = fork
            return fork

        starts = defaultdict[object, float](random.random)
        first_draws: dict[State, Fork] = {}
        draws: list[Endings] = []
        most_runs = stepper.runs + runs
        while len(draws) < 2 or stepper.runs < most_runs:
            draws.append(self._by_forks(cache(redrawn)))
        spread = {
            ending: recentred(mixed(draw[ending] for draw in draws), like=times)
            for ending, times in exact.items()
            if ending.arrives
        }
        return LegOdds(exact | spread, draws=len(draws))

    def sampled(self, random: Random, most: int, runs: float, watch: Watcher) -> LegOdds:
        """Sample the leg in batches of voyages, which grow for as long as the budget allows."""
        spread = partial(self._drawn, Sampler(random, flawless=self.stepper.flawless))
        endings, count, convoy = _no_endings(), 0, 1
        while convoy > 0:
            self._follow(convoy, spread, endings, thin=False)
            count += convoy
            affordable = runs * count / self._work
            wanted = min(most, max(affordable, min(_STRETCH * affordable, _FEWEST_SAMPLES)))
            watch(min(1, count / wanted))
            convoy = int(min(wanted - count, 3 * count, SAMPLES))
        for times in endings.values():
            times.update({hours: voyages / count for hours, voyages in times.items()})
        return LegOdds(endings, samples=count)

    def _by_forks(self, fork_of: Callable[[State], Fork], most_merges: float = math.inf) -> Endings:
        def spread(state: State, chance: float) -> _Shares:
            fork = fork_of(state)
            self.rolls_time |= fork.rolls_time
            self._merges += len(fork.steps)
            if self._merges > most_merges:
                raise _OverBudget
            return [(step, chance * share) for step, share in fork.steps.items()]

        return self._follow(1, spread, _no_endings(), thin=True)

    def _drawn(self, sampler: Sampler, state: State, share: float) -> _Shares:
        """Draw one batch of voyages. A share counts voyages, or less if failures are left out."""
        voyages = max(1, math.ceil(share))
        fork = state.fork
        if fork and fork.steps and not fork.rolls_time:
            self._work += voyages / _LOTS_TO_A_RUN
            steps, chances = list(fork.steps), list(fork.steps.values())
            each = share / voyages * (sum(chances) if self.stepper.flawless else 1)
            lots = sampler.random.choices(range(len(steps)), chances, k=voyages)
            return ((steps[lot], each * times) for lot, times in Counter(lots).items())
        self._work += voyages
        drawn = sampler.branches(partial(self.stepper.step, state), [()] * voyages)
        return ((step, share / voyages * weight) for step, weight in drawn)

    def _follow(
        self, whole: float, spread: Callable[[State, float], _Shares], endings: Endings, thin: bool
    ) -> Endings:
        """Follow a chance, or a number of voyages, to the end of the leg. Add it to `endings`."""
        flying = {(self.start, 0.0): whole}
        for _ in range(self.stepper.most_steps):
            onward: _Flying = defaultdict(float)
            for (state, hours), share in flying.items():
                for (then, taken), part in spread(state, share):
                    if isinstance(then, Ending):
                        endings[then][round(hours + taken, 9)] += part
                    else:
                        onward[then, hours + taken] += part
            if not (flying := _thinned(onward) if thin else onward):
                break
        for (state, hours), share in flying.items():
            endings[Ending(GIVEN_UP, False, state.settings)][hours] += share
        return endings


def _no_endings() -> Endings:
    return defaultdict(lambda: defaultdict(float))


def _thinned(onward: _Flying) -> _Flying:
    """Merge the unlikely ways into a state at their mean time, keeping its exact chance."""
    states: _Flying = defaultdict(float)
    unlikely: dict[State, Times] = defaultdict(dict)
    for (state, hours), chance in onward.items():
        if chance > _UNLIKELY:
            states[state, round(hours, 9)] += chance
        else:
            unlikely[state][hours] = chance
    for state, times in unlikely.items():
        if (chance := sum(times.values())) > NEGLIGIBLE:
            states[state, mean(times)] += chance
    return states


def flawless_chance(drive: Drive[S], ctx: Context[S], leg: Leg) -> tuple[float, Settings]:
    """Give the chance that no roll fails on a leg, and the ship's settings afterwards."""
    endings = flawless_endings(drive, ctx, leg)
    settings = next((ending.settings for ending in endings), ctx.settings)
    return round(min(1, sum(sum(times.values()) for times in endings.values())), 14), settings


def flawless_endings(drive: Drive[S], ctx: Context[S], leg: Leg) -> Endings:
    walk = Walk(Stepper(drive, ctx, flawless=True), leg, ctx.progress, ctx.settings)
    if (endings := walk.explored(BRANCH_BUDGET)) is None:
        endings = walk.sampled(Random(0), SAMPLES, BRANCH_BUDGET, lambda _: None).endings
    return {ending: times for ending, times in endings.items() if ending.outcome == ARRIVED}


def luckiest_hours(drive: Drive[S], ctx: Context[S], leg: Leg) -> float:
    """Give the least time that a leg can take: each step with its dice all low, or all high."""
    stepper = Stepper(drive, ctx)
    state, so_far, least = stepper.state(leg, ctx.progress, ctx.settings), 0.0, math.inf
    extremes = Explorer(luck=lambda *_: 0), Explorer(luck=lambda *_: 1 - 1e-12)
    for _ in range(_MOST_LUCKY_STEPS):
        steps = [step for each in extremes for step in stepper.explore(state, each).steps]
        arrivals = (hours for then, hours in steps if isinstance(then, Ending) and then.arrives)
        least = min(least, so_far + min(arrivals, default=math.inf))
        onward = [(then, hours) for then, hours in steps if isinstance(then, State)]
        if not onward or so_far >= least:
            break
        state, hours = min(onward, key=lambda step: (step[0].leg.distance, step[1]))
        so_far += hours
    return least
