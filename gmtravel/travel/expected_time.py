"""How long a leg takes on average, failures and all, if the crew go on after each.

It is derived from the drive's own `navigate`. The time from a distance is that of one step, plus
the time from wherever the step ends. Those equations are written for a ladder of distances, with
straight lines between its rungs, and are solved together.
"""

import math
from collections import defaultdict
from functools import partial
from typing import Generic

from gmtravel.campaign.ship import S
from gmtravel.charts.places import Leg
from gmtravel.dice.explore import CoarseExplorer
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import distance_left, hops

_MOST_KEPT = 20_000
_RUNGS_BELOW = 2**-14  # of the leg: nothing shorter has a rung of its own
_Onward = tuple[float, dict[float, float]]  # a step's mean hours; the chance of each distance left


class ExpectedTime(Generic[S]):
    """Works out expected times, and remembers each step so that other legs can reuse it."""

    def __init__(self, drive: Drive[S]) -> None:
        self.drive = drive
        self._steps: dict[tuple[object, Leg], _Onward] = {}

    def of(self, ctx: Context[S], leg: Leg, alike: object) -> float:
        """Give a leg's expected hours, or infinity if the ship loses ground on average.

        Calls with an equal `alike` share their steps.
        """
        if len(self._steps) > _MOST_KEPT:
            self._steps.clear()
        runs = hops(self.drive, ctx, leg)
        return sum(self._of_hop(ctx, hop, alike) * count for hop, count in runs)

    def _of_hop(self, ctx: Context[S], leg: Leg, alike: object) -> float:
        start = leg.distance
        top = max([start, *self._onward(ctx, leg, alike)[1]])
        equations: dict[float, _Onward] = {}
        waiting = [start]
        while waiting:
            if (rung := waiting.pop()) in equations:
                continue
            hours, onward = self._onward(ctx, leg._replace(distance=rung), alike)
            shares: dict[float, float] = defaultdict(float)
            for left, chance in onward.items():
                for hop, count in hops(self.drive, ctx, leg._replace(distance=left)):
                    for other, share in _between_rungs(hop.distance, start, top):
                        shares[other] += chance * count * share
            equations[rung] = hours, shares
            waiting += shares
        return _solved(equations, start)

    def _onward(self, ctx: Context[S], leg: Leg, alike: object) -> _Onward:
        if (alike, leg) not in self._steps:
            hours, onward = 0.0, defaultdict[float, float](float)
            for step, chance in CoarseExplorer().branches(partial(self.drive.navigate, ctx, leg)):
                hours += chance * (step.hours + step.downtime_hours)
                if not step.arrives and (left := distance_left(leg, step.reached)):
                    onward[left] += chance
            self._steps[alike, leg] = hours, onward
        return self._steps[alike, leg]


def _between_rungs(distance: float, start: float, top: float) -> list[tuple[float, float]]:
    """Give the two rungs nearest a distance, with weights.

    Rungs are powers of two, or the start.
    """
    if distance == start:
        return [(start, 1)]
    within = min(max(distance, start * _RUNGS_BELOW), top * (1 - 1e-9))
    low = 2.0 ** math.floor(math.log2(within))
    high = min(2 * low, top)
    if low < start < high:
        low, high = (low, start) if within < start else (start, high)
    share = (distance - low) / (high - low)
    return [(rung, weight) for rung, weight in ((low, 1 - share), (high, share)) if weight]


def _solved(equations: dict[float, _Onward], wanted: float) -> float:
    """Solve the equations by eliminating one rung at a time, the shortest first."""
    for rung in sorted(equations, key=lambda rung: (rung == wanted, rung)):
        hours, shares = equations.pop(rung)
        if (leaves := 1 - shares.pop(rung, 0)) <= 1e-12:
            return math.inf
        for other, (own, uses) in equations.items():
            if weight := uses.pop(rung, 0) / leaves:
                for onward, share in shares.items():
                    uses[onward] = uses.get(onward, 0) + weight * share
                equations[other] = own + weight * hours, uses
    return hours / leaves if hours > 0 else math.inf
