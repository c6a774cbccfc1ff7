"""The route, and the way to fly each leg, with the best chance of being in time.

Routes are taken in order of the least time in which they can be flown, until that is too long.
Along each, the search keeps every plan that no other beats on both time and merit.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Generic, NamedTuple

from gmtravel.campaign.ship import S
from gmtravel.charts.places import Leg, Route
from gmtravel.common.errors import Barred
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.leg_odds import flawless_chance
from gmtravel.travel.legs import hops, in_unit, leg_hours
from gmtravel.travel.plans import cost

# Gives the best route and so many more; by the quickest way to fly each leg, if that is given.
Router = Callable[[int, Callable[[Leg], float] | None], Sequence[Route]]
_BATCHES = (1, 7, 40, 200)  # of routes. The last is the most that are tried
_MOST_WORK = 2_000  # legs in all the routes of a batch, past which no larger one is sought
_TIGHTENINGS = 4
_INSTANT = 1e-6
_ROUNDING = 1e-9


class _Partial(NamedTuple):
    hours: float
    chance: float
    changed: int  # legs that are not flown the ship's usual way
    legs: tuple[Leg, ...]

    @property
    def merit(self) -> tuple[float, int]:
        return self.chance, -self.changed

    def then(self, more: "_Partial") -> "_Partial":
        chance = float(f"{self.chance * more.chance:.12g}")
        return _Partial(
            self.hours + more.hours, chance, self.changed + more.changed, self.legs + more.legs
        )


class DeadlineSearch(Generic[S]):
    def __init__(self, drive: Drive[S], ctx: Context[S], fixed: Collection[str]) -> None:
        """The `fixed` settings were typed, so no leg departs from them."""
        self.drive, self.fixed = drive, fixed
        self.ctx = ctx._replace(progress=ctx.progress._replace(first=False))
        self._ways = cache(self._ways_of)

    def best(self, router: Router, hours: float) -> Route:
        """Legs are costed as of today. If the drive slows with age, less time is then allowed."""
        route, allowed = self._best_today(router, hours), hours
        with suppress(Barred):  # the quickest plan that was found stands, and `plot` gives its odds
            for _ in range(_TIGHTENINGS if self.drive.era(self.ctx) is not None else 0):
                if (taken := cost(self.drive, self.ctx, route).hours) <= hours + _INSTANT:
                    break
                today = sum(leg_hours(self.drive, self.ctx, leg) for leg in route.legs)
                allowed = min(allowed, today + sum(stop.layover_hours for stop in route.stops))
                allowed *= hours / taken
                route = self._best_today(router, allowed)
        return route

    def _best_today(self, router: Router, hours: float) -> Route:
        best: tuple[_Partial, Route] | None = None
        tried: dict[Route, float] = {}
        for route in self._routes(router, hours, tried):
            found = self._along(route, hours, best[0].chance if best else 0)
            if found and (
                not best or (found.merit, -found.hours) > (best[0].merit, -best[0].hours)
            ):
                best = found, route
            if best and best[0].merit == (1, 0):
                break
        if not best:
            span, least = self.ctx.calendar.span, min(tried.values())
            quickest = f"The least time with any chance is {span(least)}." if least < 1e15 else ""
            raise Barred(f"It cannot be done in {span(max(0, hours))}. {quickest}".strip())
        stops = zip(best[1].stops, best[0].legs, strict=True)
        return best[1]._replace(stops=tuple(stop._replace(leg=leg) for stop, leg in stops))

    def _routes(self, router: Router, hours: float, tried: dict[Route, float]) -> Iterator[Route]:
        """The route that would be flown with no deadline comes first. Each goes into `tried`."""
        for count in (0, *_BATCHES):
            routes = router(count, self._least_hours if count else None)
            for route in routes:
                if route not in tried:
                    layovers = sum(stop.layover_hours for stop in route.stops)
                    tried[route] = layovers + sum(map(self._least_hours, route.legs))
                    yield route
            if count and (len(routes) <= count or tried[routes[-1]] > hours + _INSTANT):
                return
            if sum(len(route.stops) for route in routes) * 5 > _MOST_WORK:
                break
        self.ctx.warn(
            f"Many routes would be in time. This is the best of the {len(tried)} quickest."
        )

    def _least_hours(self, leg: Leg) -> float:
        ways = self._ways(in_unit(leg, self.drive.unit))
        return ways[0].hours if ways else 1e15

    def _along(self, route: Route, hours: float, to_match: float) -> _Partial | None:
        spare = hours + _INSTANT - sum(stop.layover_hours for stop in route.stops)
        spare -= sum(map(self._least_hours, route.legs))
        ways = [self._ways(leg) for leg in route.legs]
        if not all(ways):
            return None
        plans = [_Partial(0, 1, 0, ())]
        for number, choices in enumerate(ways):
            spare += choices[0].hours
            at_best = math.prod(later[-1].chance for later in ways[number + 1 :]) * (1 + _ROUNDING)
            longer = [
                plan.then(way)
                for plan in plans
                for way in choices
                if plan.hours + way.hours <= spare
                and plan.chance * way.chance * at_best >= to_match
            ]
            plans = _unbeaten(longer)
        return plans[-1] if plans else None

    def _ways_of(self, leg: Leg) -> list[_Partial]:
        drive, ctx, ways = self.drive, self.ctx, []
        usual = {*drive.bars(ctx, [leg])}
        changes = (
            tuple(
                (k, v)
                for k, v in each.items()
                if k not in self.fixed and v != getattr(ctx.settings, k)
            )
            for each in drive.trade_offs(ctx, leg)
        )
        for way in dict.fromkeys([(), *sorted(changes, key=len)]):
            flown = leg._replace(way=way)  # type: ignore[arg-type]
            if not {*drive.bars(ctx.flying(flown), [flown])} - (
                usual if ctx.bars.override else set()
            ):
                chance = 1.0
                for hop, count in hops(drive, ctx, flown):
                    chance *= flawless_chance(drive, ctx, drive.counted(hop))[0] ** count
                if chance:
                    ways.append(_Partial(leg_hours(drive, ctx, flown), chance, bool(way), (flown,)))
        return _unbeaten(ways)


def _unbeaten(plans: list[_Partial]) -> list[_Partial]:
    """Quickest first, and each better than all that are quicker."""
    kept: list[_Partial] = []
    for plan in sorted(plans, key=lambda p: (round(p.hours, 6), -p.chance, p.changed)):
        if not kept or plan.merit > kept[-1].merit:
            kept.append(plan)
    return kept
