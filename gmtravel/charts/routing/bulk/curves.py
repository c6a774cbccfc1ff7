"""Floors under a drive's costs, in a form that numpy can apply to many legs at once.

A `leg` floor is for one leg of a given length. A `span` floor is for any chain of legs that
covers a distance, were there a system wherever one was wanted.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gmtravel.charts.routing.bulk.space import Floats, Ints

Cost = Callable[[float], float]  # of a leg off the lanes, by the distance between its ends

_HAIR = 1e-8
_MOST_BINS = 2048


class Lengths(NamedTuple):
    """The lengths that a curve has to cover."""

    longest: float  # of a leg
    horizon: float  # anything farther may be taken to be this far
    step: float = 0  # if set, the cost changes only at multiples of this
    whole: bool = False  # and there are no lengths in between
    samples: int = 1024  # how many costs may be asked for, if there is no step


class Arch:
    """A cost that climbs ever less steeply, or in a straight line. No chord lies above it."""

    def __init__(self, knots: Floats, costs: Floats, horizon: float) -> None:
        self.knots, self.costs, self.horizon = knots, costs, horizon
        self.most = float(costs[-1])

    def leg(self, lengths: Floats, stars: Ints | None = None) -> Floats:
        if len(self.knots) > 2:
            return np.interp(lengths, self.knots, self.costs)
        slope = (self.costs[1] - self.costs[0]) / self.knots[1]
        return np.minimum(lengths, self.knots[1]) * float(slope) + float(self.costs[0])

    def span(self, distances: Floats) -> Floats:
        """Every leg but the last is as long as it can be."""
        longest, distances = float(self.knots[-1]), np.minimum(distances, self.horizon)
        full = np.maximum(np.ceil(distances / longest - _HAIR) - 1, 0)
        rest = self.leg(distances - full * longest)
        return (full * self.most + rest) * (distances > 0)


class Stairs:
    """Any cost at all, as the least that it can be in each bin of length, from each star."""

    def __init__(self, table: Floats, width: float, horizon: float, rate: float) -> None:
        self.table, self.width, self.horizon, self.rate = table, width, horizon, rate
        self.least, self.most = table.min(axis=0), float(table.max())
        self._merged = 1 << int(horizon / width / _MOST_BINS).bit_length()  # bins in a span's bin
        self._spans: Floats | None = None

    def leg(self, lengths: Floats, stars: Ints | None = None) -> Floats:
        bins = np.ceil(lengths / self.width - _HAIR).astype(np.intp)
        if stars is None or len(self.table) == 1:
            return self.least.take(bins, mode="clip")
        return self.table[stars, np.minimum(bins, len(self.least) - 1)]

    def span(self, distances: Floats) -> Floats:
        width, distances = self.width * self._merged, np.minimum(distances, self.horizon)
        if self._spans is None:
            costs = np.append(0, self.least[1 :: self._merged])
            self._spans = _knapsack(costs, math.ceil(self.horizon / width) + 1)
        bins = np.ceil(distances / width - 1000 * _HAIR).astype(np.intp)
        return np.maximum(self._spans[bins], distances * self.rate)


Curve = Arch | Stairs


def straight(fixed: float, rate: float, lengths: Lengths) -> Arch:
    knots = np.array([0, lengths.longest])
    return Arch(knots, fixed + rate * knots, lengths.horizon)


def measured(costs: Sequence[Cost], lengths: Lengths) -> Curve:
    """The curve of a cost, which is given for each class of star."""
    stepped = lengths.step and lengths.longest / lengths.step <= _MOST_BINS
    if not stepped and (arch := _arch(costs, lengths)):
        return arch
    if not stepped and (step := _tread(costs, lengths)):
        stepped, lengths = True, lengths._replace(step=step, whole=False)
    width = lengths.step if stepped else lengths.longest / lengths.samples
    tops = np.arange(max(1, math.ceil(lengths.longest / width - _HAIR)) + 1) * width
    below = width if not stepped else 0 if lengths.whole else width / 2
    table = _sampled(costs, (tops - below).clip(0, lengths.longest))
    rate = (table[:, 1:] / tops[1:]).min(axis=0)
    if not stepped and rate.argmin() < lengths.samples // 16:
        # The first bins are too coarse to show that many short legs add up to something.
        ladder = np.geomspace(lengths.longest * 1e-9, lengths.longest, lengths.samples)
        rate = _sampled(costs, ladder[:-1]) / ladder[1:]
    return Stairs(table, width, lengths.horizon, float(rate.min()))


def is_stepped(costs: Sequence[Cost], lengths: Lengths) -> bool:
    """Whether a cost is the same at both ends of every step."""
    if not lengths.step or lengths.longest / lengths.step > _MOST_BINS:
        return False
    lows = np.arange(0, lengths.longest, lengths.step)
    ends = (lows[:, None] + np.array([1e-6, 1 - 1e-6]) * lengths.step).ravel()
    table = _sampled(costs, ends.clip(0, lengths.longest))
    return bool((table[:, ::2] == table[:, 1::2]).all())


def _tread(costs: Sequence[Cost], lengths: Lengths) -> float:
    """The width of each step, if the cost is an even staircase: so much a day, say."""

    def rise_after(low: float) -> float:
        level, high = costs[0](low), lengths.longest
        while high - low > high * 1e-13:
            middle = (low + high) / 2
            low, high = (middle, high) if costs[0](middle) == level else (low, middle)
        return high

    first = rise_after(lengths.longest * 1e-7)
    steps = rise_after(first) - first, first
    return next((step for step in steps if is_stepped(costs, lengths._replace(step=step))), 0)


def _arch(costs: Sequence[Cost], lengths: Lengths) -> Arch | None:
    """An arch, if the cost is one at lengths of every scale. They are spaced so unevenly that no
    staircase can pass for a slope."""
    count = lengths.samples // 8
    shares = np.append(np.geomspace(1e-7, 1, count), np.sqrt(np.arange(count) / count))
    knots = np.sort(shares) * lengths.longest
    table = _sampled(costs, knots)
    values = table[0]
    share = (knots[1:-1] - knots[:-2]) / (knots[2:] - knots[:-2])
    bulge = values[1:-1] - values[:-2] - share * (values[2:] - values[:-2])
    noise = values[2:] * 1e-13
    if len(table) > 1 or (bulge < -noise).any():
        return None
    bends = np.concatenate([[True], bulge > noise, [True]])
    return Arch(knots[bends], values[bends], lengths.horizon)


def _sampled(costs: Sequence[Cost], lengths: Floats) -> Floats:
    """A row for each star, or just one if the star makes no difference."""
    table = np.array([_rising(cost, lengths.tolist()) for cost in costs], float)
    return table[:1] if (table == table[0]).all() else table


def _rising(cost: Cost, lengths: list[float]) -> list[float]:
    """The cost at each length. It never falls, so a flat stretch needs only its ends asked for."""

    def after(first: int, last: int, low: float, high: float) -> list[float]:
        if low == high or last - first <= 1:
            return [high] * (last - first)
        middle = (first + last) // 2
        value = cost(lengths[middle])
        return after(first, middle, low, value) + after(middle, last, value, high)

    low = cost(lengths[0])
    return [low, *after(0, len(lengths) - 1, low, cost(lengths[-1]))]


def _knapsack(costs: Floats, size: int) -> Floats:
    """The cheapest way to cover each number of bins, where a leg of n bins costs `costs[n]`."""
    best = np.full(size, math.inf)
    best[0] = 0
    for bins in np.flatnonzero(np.diff(costs[1:], append=math.inf)).tolist():
        reach, cost = bins + 1, costs[bins + 1]
        while cost < best[min(reach, size - 1)] or reach > bins + 1:
            best[reach:] = np.minimum(best[reach:], best[: max(0, size - reach)] + cost)
            best[:reach] = np.minimum(best[:reach], cost)
            if reach >= size:
                break
            reach, cost = 2 * reach, 2 * cost
    return best
