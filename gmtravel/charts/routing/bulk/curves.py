"""Floors under a drive's costs, in a form that numpy can apply to many legs at once.

A `leg` floor is for one leg of a given length. A `span` floor is for any chain of legs that
covers a distance, were there a system wherever one was wanted.
"""

import math
from functools import cached_property

import numpy as np

from gmtravel.charts.routing.bulk.space import Floats, Ints

HAIR = 1e-8  # of a bin or a leg: a length this far past its end is still within it
MOST_BINS = 2048

Outline = tuple[Floats, Floats]  # lengths and their costs, joined by straight lines


class Arch:
    """A cost that climbs in a straight line, or ever less steeply, so that no split pays."""

    def __init__(self, outline: Outline, horizon: float) -> None:
        self.outline, self.horizon = outline, horizon
        self.longest = float(outline[0][-1])
        self.most = float(outline[1][-1])

    def leg(self, lengths: Floats, stars: Ints | None = None) -> Floats:
        if len(self.outline[0]) > 2:
            return np.asarray(np.interp(lengths, *self.outline))
        fixed = float(self.outline[1][0])
        slope = (self.most - fixed) / self.longest
        return np.asarray(np.minimum(lengths, self.longest) * slope + fixed)

    def span(self, distances: Floats) -> Floats:
        """Every leg but the last is as long as it can be."""
        distances = np.minimum(distances, self.horizon)
        full = np.maximum(np.ceil(distances / self.longest - HAIR) - 1, 0)
        costs = full * self.most + self.leg(distances - full * self.longest)
        return np.where(distances > 0, costs, 0)


class Stairs:
    """Any cost at all, as the least that it can be in each bin of length, from each star.

    `rate` is the least cost for each unit of length. An `outline` is a closer floor than the bins.
    """

    def __init__(
        self, table: Floats, width: float, horizon: float, rate: float, outline: Outline | None
    ) -> None:
        self.table, self.width, self.horizon = table, width, horizon
        self.rate, self.outline = rate, outline
        self.least: Floats = table.min(axis=0)
        self.most = float(table.max())
        self._merged = 1 << int(horizon / width / MOST_BINS).bit_length()  # bins in a span's bin

    def leg(self, lengths: Floats, stars: Ints | None = None) -> Floats:
        if self.outline:
            return np.asarray(np.interp(lengths, *self.outline))
        bins: Ints = np.ceil(lengths / self.width - HAIR).astype(np.intp)
        if stars is None or len(self.table) == 1:
            return self.least.take(bins, mode="clip")
        return np.asarray(self.table[stars, np.minimum(bins, len(self.least) - 1)])

    def span(self, distances: Floats) -> Floats:
        distances = np.minimum(distances, self.horizon)
        bins = np.ceil(distances / (self.width * self._merged) - 1000 * HAIR).astype(np.intp)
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


Curve = Arch | Stairs
