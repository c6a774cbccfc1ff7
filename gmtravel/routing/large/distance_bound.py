"""Lower bounds for A* that need no search: the least that the straight distance could cost."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from gmtravel.routing.large.leg_arrays import FUEL, LegArrays
from gmtravel.routing.large.score_arrays import BestScores
from gmtravel.routing.large.spatial import Floats, Ints
from gmtravel.routing.scores import NOISE

_PORTAL_WORK = 30_000_000  # nodes times the shortcuts weighed for each
_MOST_HEXES = 4000


class DistanceBound:
    """For one stage of a route, from the waypoint `start` to the waypoint `end`."""

    def __init__(self, legs: LegArrays, start: int, end: int, dense: bool) -> None:
        self.legs, self.start, self.end, self.dense = legs, start, end, dense
        self.terms = range(len(legs.terms))
        # The first term that can tell routes apart: there may be no risk anywhere.
        self.main_term = next((term for term in self.terms if self.leg_costs(term)[1]), 0)
        self._shares = [self._share(term) for term in self.terms]

    def leg_costs(self, term: int) -> tuple[float, float]:
        """The least that a leg off the lanes costs, and about the most that any leg does."""
        legs = self.legs
        cheapest = legs.curves[term].leg(np.zeros(1))[0]
        return float(cheapest), float(legs.lanes.bounds[term].max(initial=legs.curves[term].most))

    def around(self, node: int) -> Floats:
        """A lower bound on the main term, between one node and each of them all."""
        return self._span(self.main_term, slice(None), node) * self._shares[self.main_term]

    def bounds(self, nodes: Ints) -> Floats:
        """A row for each term, and a column for each node."""
        if self.dense:
            return self._everywhere[:, nodes]
        return self._by_shares(self._distances(nodes, self.end))

    def fuel(self) -> Floats:
        """A lower bound on the fuel that is burnt from each node."""
        return self._span(FUEL, slice(None), self.end) * self._share(FUEL) * (1 - NOISE)

    def longest_leg(self, limit: float) -> float:
        """No longer leg can be part of a route whose main term is within the limit."""
        curve = self.legs.curves[self.main_term]
        lengths = np.linspace(0, self.legs.radius, 257)
        rest = (self._distances(self.start, self.end) - lengths[1:]).clip(0)
        least = curve.leg(lengths[:-1]) + curve.span(rest) * self._shares[self.main_term]
        return float(lengths[1:][least <= limit].max(initial=lengths[1]))

    def _by_shares(self, distances: Floats) -> Floats:
        curves = self.legs.curves
        return np.array([curves[term].span(distances) * self._shares[term] for term in self.terms])

    @cached_property
    def _everywhere(self) -> Floats:
        """On a dense chart there may be no backward search, so these allow for the lanes too."""
        bounds = self._by_shares(self._distances(slice(None), self.end))
        better = self._by_lanes()
        return BestScores.greater(better, bounds)

    def _distances(self, a: Ints | slice | int, b: Ints | int) -> Floats:
        return np.fmax(self.legs.space.lengths(a, b), 0)  # 0 where a node has no position

    def _span(self, term: int, a: Ints | slice, b: Ints | int) -> Floats:
        return self.legs.curves[term].span(self._distances(a, b))

    def _share(self, term: int) -> float:
        """How much of a span's cost must be paid even on the best of the lanes."""
        lanes, placed = self.legs.lanes, self.legs.space.placed
        if not len(lanes.starts):
            return 1.0
        if not (placed[lanes.starts] & placed[lanes.ends]).all():
            return 0.0
        spans = self._span(term, lanes.starts, lanes.ends)
        short = lanes.bounds[term] * (1 + NOISE) < spans
        return float((lanes.bounds[term, short] / spans[short]).min(initial=1))

    def _by_lanes(self) -> Floats:
        """Bounds for a ship that goes straight from lane to lane: Dijkstra over their starts."""
        lanes = self.legs.lanes
        everywhere = np.arange(self.legs.size)
        best = BestScores(len(self.terms), len(everywhere))
        lane_start = self.end
        score = np.zeros(len(self.terms))
        for _ in range(1 + _PORTAL_WORK // len(everywhere)):
            self._spread(best, everywhere, lane_start, score)
            through = lanes.bounds[: len(self.terms)] + best.scores[:, lanes.ends]
            useful = BestScores.beats(through, best.scores[:, lanes.starts]).nonzero()[0]
            if not len(useful):
                return best.scores
            lane = useful[np.lexsort(through[::-1, useful])[0]]
            lane_start = int(lanes.starts[lane])
            score = through[:, lane]
            if score[self.main_term] > 1.25 * best.scores[self.main_term, self.start]:
                break
        # Any lane that was not weighed costs at least as much as the one that was next.
        rest = np.where(np.arange(len(score)) == self.main_term, score * (1 - 1e-6), 0)[:, None]
        return np.where(best.scores[self.main_term] < rest[self.main_term], best.scores, rest)

    def _spread(self, best: BestScores, nodes: Ints, lane_start: int, score: Floats) -> None:
        distances = self._distances(slice(None), lane_start)
        best.lower(nodes, lambda term, among: self._spans[term](distances[among]) + score[term])

    @cached_property
    def _spans(self) -> list[Callable[[Floats], Floats]]:
        """On hexes routes tie by the thousand, so the lesser terms must be those of the best."""
        curves = self.legs.curves[: len(self.terms)]
        if not self.legs.space.whole or (size := int(curves[0].horizon) + 1) > _MOST_HEXES:
            return [curve.span for curve in curves]
        lengths = np.arange(1.0, max(1, min(size, int(self.legs.radius))) + 1)
        costs = np.array([curve.leg(lengths) for curve in curves])
        best = np.zeros((len(curves), size))
        for distance in range(1, size):
            ways = costs[:, :distance] + best[:, distance - 1 :: -1][:, : len(lengths)]
            for term in self.terms:
                ways = ways[:, ways[term] <= ways[term].min() * (1 + NOISE)]
            best[:, distance] = ways[:, 0]
        return [partial(_looked_up, row) for row in best]


def _looked_up(row: Floats, distances: Floats) -> Floats:
    return row.take(distances.astype(np.intp), mode="clip")
