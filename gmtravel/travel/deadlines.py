"""Finding the route, and the way to fly each leg, with the best chance of being in time.

Routes are taken in order of the least time in which they can be flown, until that is too long.
Along each route, the search keeps every plan that no other plan beats at every hour.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import accumulate
from operator import itemgetter
from typing import Generic, NamedTuple

from gmtravel.campaign.ship import S
from gmtravel.charts.places import Leg, Route, Stop
from gmtravel.common.errors import Barred
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.fuel import times_in_port, times_to_refuel
from gmtravel.travel.leg_odds import luckiest_hours
from gmtravel.travel.legs import hops, in_unit
from gmtravel.travel.maintenance import all_delays
from gmtravel.travel.odds import Forecast
from gmtravel.travel.plans import cost
from gmtravel.travel.times import Times, added, chance_within, coarse

# Gives the best route and so many more; by the quickest way to fly each leg, if that is given.
Router = Callable[[int, Callable[[Leg], float] | None], Sequence[Route]]

_BATCHES = (1, 7, 40, 200)  # of routes. The last is the most that are tried
_MOST_WORK = 2_000  # legs in all the routes of a batch, past which no larger one is sought
_MOST_ROLLED_PLANS = 12  # that are kept after each leg, where the time is rolled
_EFFORT = 0.3  # of that of `odds`, for each way to fly a leg
_MOST_FORECASTS = 8  # of whole routes, for a drive that ages
_NEVER = 1e15  # hours
_INSTANT = 1e-6
_ROUNDING = 1e-9


class _Partial(NamedTuple):
    """A plan for the first few legs of a route."""

    least_hours: float  # with the best luck
    times: Times  # of the voyages that get there
    chance: float  # of getting there at all
    changed: int  # legs that are not flown the ship's usual way
    legs: tuple[Leg, ...]

    def then(self, more: "_Partial") -> "_Partial":
        return _Partial(
            self.least_hours + more.least_hours,
            coarse(added(self.times, more.times)),
            float(f"{self.chance * more.chance:.12g}"),
            self.changed + more.changed,
            self.legs + more.legs,
        )

    def beats(self, slower: "_Partial") -> bool:
        """Say whether this plan is as good as another whatever the deadline."""
        if (self.chance, -self.changed) < (slower.chance, -slower.changed):
            return False
        if len(self.times) == 1:
            return True
        # The losses come last, so that at any one hour a gain is counted before them.
        changes = [*self.times.items(), *((hours, -lost) for hours, lost in slower.times.items())]
        changes.sort(key=itemgetter(0))
        return min(accumulate(chance for _, chance in changes)) >= -_ROUNDING


class _Choice(NamedTuple):
    """A plan for a whole route. The best choice is the greatest."""

    on_time: float
    unchanged: int
    hours_spared: float


class DeadlineSearch(Generic[S]):
    def __init__(self, drive: Drive[S], ctx: Context[S], fixed: Collection[str]) -> None:
        """Prepare a search. The `fixed` settings were typed, so every leg keeps them."""
        self.drive, self.fixed = drive, fixed
        self.ctx = ctx._replace(progress=ctx.progress._replace(first=False))
        self._ways = cache(self._ways_of)
        self._stage = cache(self._stage_of)
        self._timed = cache(self._time)
        self._cut_short, self._forecasts = False, 0
        self._cost_of_a_leg = 1  # which rises once a leg's time turns out to be rolled

    def best(self, router: Router, hours: float) -> Route:
        best: tuple[_Choice, Route] | None = None
        tried: dict[Route, float] = {}
        for route in self._routes(router, hours, tried):
            plans = self._along(route, hours, best[0].on_time if best else 0)
            for plan in sorted(plans, key=lambda plan: -chance_within(plan.times, hours)):
                if best and chance_within(plan.times, hours) < best[0].on_time:
                    break  # ageing can only make a plan worse than it looks today
                stops = zip(route.stops, plan.legs, strict=True)
                flown = route._replace(stops=tuple(stop._replace(leg=leg) for stop, leg in stops))
                on_time = self._on_time(plan, flown, hours)
                choice = _Choice(on_time, -plan.changed, -plan.least_hours)
                if not best or choice > best[0]:
                    best = choice, flown
            certain = best and best[0].on_time >= 1 and not best[0].unchanged
            if certain or self._forecasts > _MOST_FORECASTS:
                break
        if not best:
            span, least = self.ctx.calendar.span, min(tried.values())
            reason = f"The ship cannot get there in {span(max(0, hours))}."
            if least < _NEVER:
                reason += f" The quickest that it could possibly be is {span(least)}."
            raise Barred(reason)
        if self._cut_short:
            self.ctx.warn("There were too many plans to try. This is the best that was found.")
        return best[1]

    def _on_time(self, plan: _Partial, route: Route, hours: float) -> float:
        """Give a plan's chance of being in time, allowing for a drive that ages on the way."""
        if route.stops[1:] and self.drive.era(self.ctx) is not None:
            self._forecasts += 1
            if self._forecasts > _MOST_FORECASTS:
                self._cut_short = True
                return -1
            forecast = Forecast(self.drive, self.ctx, effort=_EFFORT / 6)
            delays = times_to_refuel(self.drive, self.ctx, route)
            odds = forecast.of(route.stops, delays, route.start)
            return chance_within(odds.times, hours)
        return chance_within(plan.times, hours)

    def _routes(self, router: Router, hours: float, tried: dict[Route, float]) -> Iterator[Route]:
        """Give the routes to try, starting with the usual one, and add each to `tried`."""
        for count in (0, *_BATCHES):
            routes = router(count, self._least_hours if count else None)
            for route in routes:
                if route not in tried:
                    tried[route] = sum(map(_least, self._stages(route)))
                    yield route
            if count and (len(routes) <= count or tried[routes[-1]] > hours + _INSTANT):
                return
            if sum(len(route.stops) for route in routes) * 5 > _MOST_WORK / self._cost_of_a_leg:
                break
        self.ctx.warn(
            f"Many routes could be in time. This is the best of the {len(tried)} quickest."
        )

    def _least_hours(self, leg: Leg) -> float:
        return _least(self._ways(in_unit(leg, self.drive.unit)))

    def _stages(self, route: Route) -> list[list[_Partial]]:
        """Give the ways to fly each leg. Each includes the stay after it, but for the last."""
        stages = [*map(self._stage, route.stops[:-1]), self._ways(route.stops[-1].leg)]
        if not (route.wait or self.ctx.maintain):
            return stages
        delays = times_to_refuel(self.drive, self.ctx, route)
        if self.ctx.maintain:
            delays = added(delays, all_delays(cost(self.drive, self.ctx, route).due))
        return [[_Partial(min(delays), delays, 1, 0, ())], *stages]

    def _stage_of(self, stop: Stop) -> list[_Partial]:
        times = times_in_port(self.drive, self.ctx, stop)
        stay = _Partial(min(times), times, 1, 0, ())
        return [way.then(stay) for way in self._ways(stop.leg)]

    def _along(self, route: Route, hours: float, to_match: float) -> list[_Partial]:
        """Give the plans for one route that could be the best."""
        if not all(stages := self._stages(route)):
            return []
        spare = hours + _INSTANT - sum(map(_least, stages))
        best_chances = [max(step.chance for step in steps) for steps in stages]
        plans = [_Partial(0, {0: 1}, 1, 0, ())]
        for number, steps in enumerate(stages):
            spare += _least(steps)
            at_best = math.prod(best_chances[number + 1 :]) * (1 + _ROUNDING)
            plans = _unbeaten(
                [
                    plan.then(step)
                    for plan in plans
                    for step in steps
                    if plan.least_hours + step.least_hours <= spare
                    and plan.chance * step.chance * at_best >= to_match
                ]
            )
            if len(plans) > _MOST_ROLLED_PLANS and any(len(plan.times) > 1 for plan in plans):
                plans.sort(key=lambda plan: -chance_within(plan.times, spare))
                plans, self._cut_short = plans[:_MOST_ROLLED_PLANS], True
        return plans

    def _ways_of(self, leg: Leg) -> list[_Partial]:
        """Give the ways worth flying a leg, quickest first."""
        drive, ctx, ways = self.drive, self.ctx, []
        overridden = {*drive.bars(ctx, [leg])} if ctx.bars.override else set()
        changes = (
            tuple(
                (name, value)
                for name, value in each.items()
                if name not in self.fixed and value != getattr(ctx.settings, name)
            )
            for each in drive.trade_offs(ctx, leg)
        )
        for way in dict.fromkeys([(), *sorted(changes, key=len)]):
            flown = leg._replace(way=way)  # type: ignore[arg-type]
            if overridden.issuperset(drive.bars(ctx.flying(flown), [flown])):
                least, times = self._timed(drive.counted(flown))
                if chance := round(sum(times.values()), 12):
                    ways.append(_Partial(least, times, chance, bool(way), (flown,)))
        return _unbeaten(ways)

    def _time(self, leg: Leg) -> tuple[float, Times]:
        drive, ctx = self.drive, self.ctx
        odds = Forecast(drive, ctx, effort=_EFFORT).of([Stop(ctx.ship.place, leg)])
        least = min(odds.times, default=_NEVER)
        if odds.timed_by_sample:
            self._cost_of_a_leg = 20
            runs = hops(drive, ctx, leg)
            least = min(least, sum(luckiest_hours(drive, ctx, hop) * count for hop, count in runs))
        return least, coarse(odds.times)


def _least(ways: Sequence[_Partial]) -> float:
    return ways[0].least_hours if ways else _NEVER


def _unbeaten(plans: list[_Partial]) -> list[_Partial]:
    """Drop each plan that a quicker one beats. The quickest comes first."""
    kept: list[_Partial] = []
    for plan in sorted(plans, key=lambda p: (round(p.least_hours, 6), -p.chance, p.changed)):
        rivals = kept if len(plan.times) > 1 else kept[-1:]
        if not any(rival.beats(plan) for rival in rivals):
            kept.append(plan)
    return kept
