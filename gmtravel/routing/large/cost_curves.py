"""Lower bounds on a drive's costs by length, in a form that numpy can apply to many legs at once.

A `leg` bound is for one leg. A `span` bound is for any chain of legs that covers a distance, were
there a system wherever one was wanted.

The curves are learnt by asking the drive what legs of some lengths cost. A cost never falls with
length, which proves a stepped bound. Where hundreds of unevenly spaced samples lie on a simpler
line, that line is taken on trust: it lets a drive of unlimited range cross a huge chart at once.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gmtravel.routing.large.spatial import Floats, Ints

EPSILON = 1e-8  # of a bin or a leg: a length this far past its end is still within it
MOST_BINS = 2048

Outline = tuple[Floats, Floats]  # lengths and their costs, joined by straight lines


class ConcaveCurve:
    """A cost that climbs in a straight line, or ever less steeply, so that no split pays."""

    def __init__(self, outline: Outline, horizon: float) -> None:
        self.outline, self.horizon = outline, horizon
        self.longest = float(outline[0][-1])
        self.most = float(outline[1][-1])

    def leg(self, lengths: Floats, kinds: Ints | None = None) -> Floats:
        return np.asarray(np.interp(lengths, *self.outline))

    def span(self, distances: Floats) -> Floats:
        """Give the cost of a distance, when every leg but the last is as long as it can be."""
        distances = np.minimum(distances, self.horizon)
        full = np.maximum(np.ceil(distances / self.longest - EPSILON) - 1, 0)
        costs = full * self.most + self.leg(distances - full * self.longest)
        return np.where(distances > 0, costs, 0)


class StepCurve:
    """Any cost at all, as the least that it can be in each bin of length, for each kind of leg.

    `rate` is the least cost for each unit of length. An `outline` is a closer bound than the bins.
    """

    def __init__(
        self, table: Floats, width: float, horizon: float, rate: float, outline: Outline | None
    ) -> None:
        self.table, self.width, self.horizon = table, width, horizon
        self.rate, self.outline = rate, outline
        self.least: Floats = table.min(axis=0)
        self.most = float(table.max())
        self._merged = 1 << int(horizon / width / MOST_BINS).bit_length()  # bins in a span's bin

    def leg(self, lengths: Floats, kinds: Ints | None = None) -> Floats:
        if self.outline:
            return np.asarray(np.interp(lengths, *self.outline))
        bins: Ints = np.ceil(lengths / self.width - EPSILON).astype(np.intp)
        if kinds is None or len(self.table) == 1:
            return self.least.take(bins, mode="clip")
        return np.asarray(self.table[kinds, np.minimum(bins, len(self.least) - 1)])

    def span(self, distances: Floats) -> Floats:
        distances = np.minimum(distances, self.horizon)
        bins = np.ceil(distances / (self.width * self._merged) - 1000 * EPSILON).astype(np.intp)
        return np.asarray(np.maximum(self._spans[bins], distances * self.rate))

    @cached_property
    def _spans(self) -> Floats:
        """The cheapest way to cover each number of bins: a knapsack of legs."""
        costs = self.least[1 :: self._merged]
        best = np.full(math.ceil(self.horizon / self.width / self._merged) + 1, math.inf)
        best[0] = 0
        for last in np.flatnonzero(np.diff(costs, append=math.inf)).tolist():
            reach, cost = last + 1, costs[last]
            if cost >= best[min(reach, len(best) - 1)]:
                continue
            for _ in range((len(best) // reach).bit_length() + 1):  # one such leg, two, four...
                best[reach:] = np.minimum(best[reach:], best[:-reach] + cost)
                best[:reach] = np.minimum(best[:reach], cost)
                reach, cost = 2 * reach, 2 * cost
        return best


Curve = ConcaveCurve | StepCurve


Cost = Callable[[float], float]  # of a leg, by the distance between its ends

_SAG = 1e-5  # the share by which a curved cost may stray from its outline
_GOLDEN = (math.sqrt(5) - 1) / 2


class Lengths(NamedTuple):
    """The lengths that a curve has to cover."""

    longest: float  # of a leg
    horizon: float  # anything farther may be taken to be this far
    step: float = 0  # if set, the cost changes only at multiples of this
    whole: bool = False  # and there are no lengths in between
    samples: int = 1024  # about how many costs may be asked for, if there is no step

    @property
    def stepped(self) -> bool:
        return self.longest <= self.step * MOST_BINS


def straight(fixed: float, rate: float, lengths: Lengths) -> ConcaveCurve:
    knots = np.array([0, lengths.longest])
    return ConcaveCurve((knots, fixed + rate * knots), lengths.horizon)


def measured(costs: Sequence[Cost], lengths: Lengths) -> Curve:
    """The curve of a cost, which is given for each kind of leg."""
    if not lengths.stepped:
        if concave := _concave(costs, lengths):
            return concave
        lengths = lengths._replace(step=0, whole=False)
    width = lengths.step or lengths.longest / lengths.samples
    tops = np.arange(max(1, math.ceil(lengths.longest / width - EPSILON)) + 1) * width
    below = width if not lengths.step else 0 if lengths.whole else width / 2
    table = _sampled(costs, (tops - below).clip(0, lengths.longest))
    rates = (table[:, 1:] / tops[1:]).min(axis=0)
    outline = None
    if not lengths.step:
        outline = _outline(costs[0], lengths) if len(table) == 1 else None
        if outline:
            rates = outline[1][1:] / outline[0][1:]
        elif rates.argmin() < lengths.samples // 16:
            # The first bins are too coarse to show that many short legs add up to something.
            ladder = np.geomspace(lengths.longest * 1e-9, lengths.longest, lengths.samples)
            rates = _sampled(costs, ladder[:-1]) / ladder[1:]
    return StepCurve(table, width, lengths.horizon, float(rates.min()), outline)


def is_stepped(costs: Sequence[Cost], lengths: Lengths) -> bool:
    """Whether a cost is the same at both ends of every step."""
    if not lengths.stepped:
        return False
    lows = np.arange(0, lengths.longest, lengths.step)
    ends = (lows[:, None] + np.array([1e-6, 1 - 1e-6]) * lengths.step).clip(0, lengths.longest)
    return all(cost(low) == cost(high) for low, high in ends.tolist() for cost in costs)


def _concave(costs: Sequence[Cost], lengths: Lengths) -> ConcaveCurve | None:
    """The cost as a curve, if it is concave at every scale, and the same for every kind of leg."""
    count = lengths.samples // 8
    shares = np.append(np.geomspace(1e-7, 1, count), np.sqrt(np.arange(count) / count))
    knots = np.sort(shares) * lengths.longest
    values, *others = _sampled(costs, knots)
    along = (knots[1:-1] - knots[:-2]) / (knots[2:] - knots[:-2])
    bulge = values[1:-1] - values[:-2] - along * (values[2:] - values[:-2])
    noise = values[2:] * 1e-13
    if others or (bulge < -noise).any():
        return None
    bends = np.concatenate([[True], bulge > noise, [True]])
    return ConcaveCurve((knots[bends], values[bends]), lengths.horizon)


def _outline(cost: Cost, lengths: Lengths) -> Outline | None:
    """Fit a line just under the cost, split where it strays. Return None if it is too uneven."""
    traced, probes = [(0.0, cost(0))], 0
    ahead = [(at, cost(at)) for at in np.linspace(lengths.longest, 0, 16, endpoint=False).tolist()]
    while ahead and probes < lengths.samples**2 / 100:
        (a, low), (b, high) = traced[-1], ahead[-1]
        if b - a < lengths.longest * 1e-6:  # a step, which may rise as late as this
            traced += [(b * (1 - EPSILON), low), ahead.pop()]
            continue
        shares = (_GOLDEN, 1 - _GOLDEN) if low < high else ()
        inner = [(at := a + share * (b - a), cost(at)) for share in shares]
        strays = (abs(value / (low + (high - low) * (at - a) / (b - a)) - 1) for at, value in inner)
        if max(strays, default=0) <= _SAG:
            traced.append(ahead.pop())
        else:
            ahead += inner
        probes += len(inner)
    knots, values = np.array(traced).T
    return None if ahead else (knots, values * (1 - 2 * _SAG))


def _sampled(costs: Sequence[Cost], lengths: Floats) -> Floats:
    """Sample the cost: a row for each kind of leg, or one row if all kinds cost the same."""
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
