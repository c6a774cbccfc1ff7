"""Floors under the score to a waypoint that take no search: how far it is, and what that costs."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from gmtravel.charts.routing.bulk.legs import FUEL, Legs
from gmtravel.charts.routing.bulk.space import Floats, Ints
from gmtravel.charts.routing.bulk.tallies import Tallies
from gmtravel.charts.routing.prices import NOISE

_PORTAL_WORK = 30_000_000  # nodes times the shortcuts weighed for each
_MOST_HEXES = 4000


class Ruler:
    """For one stage of a route, from the waypoint `start` to the waypoint `end`."""

    def __init__(self, legs: Legs, start: int, end: int, crowded: bool) -> None:
        self.legs, self.start, self.end, self.crowded = legs, start, end, crowded
        self.terms = range(len(legs.terms))
        # The first term that can tell routes apart: there may be no risk anywhere.
        self.chief = next((term for term in self.terms if self.leg_costs(term)[1]), 0)
        self._shares = [self._share(term) for term in self.terms]

    def leg_costs(self, term: int) -> tuple[float, float]:
        """The least that a leg off the lanes costs, and about the most that any leg does."""
        legs = self.legs
        cheapest = legs.curves[term].leg(np.zeros(1))[0]
        return float(cheapest), float(legs.lanes.floors[term].max(initial=legs.curves[term].most))

    def around(self, node: int) -> Floats:
        """A floor under the chief term, between one node and each of them all."""
        return self._span(self.chief, slice(None), node) * self._shares[self.chief]

    def floors(self, nodes: Ints) -> Floats:
        """A row for each term, and a column for each node."""
        if self.crowded:
            return self._everywhere[:, nodes]
        return self._by_shares(self._distances(nodes, self.end))

    def fuel(self) -> Floats:
        """A floor under the fuel that is burnt from each node."""
        return self._span(FUEL, slice(None), self.end) * self._share(FUEL) * (1 - NOISE)

    def longest_leg(self, limit: float) -> float:
        """No longer leg can be part of a route whose chief term is within the limit."""
        curve = self.legs.curves[self.chief]
        lengths = np.linspace(0, self.legs.radius, 257)
        rest = (self._distances(self.start, self.end) - lengths[1:]).clip(0)
        least = curve.leg(lengths[:-1]) + curve.span(rest) * self._shares[self.chief]
        return float(lengths[1:][least <= limit].max(initial=lengths[1]))

    def _by_shares(self, distances: Floats) -> Floats:
        curves = self.legs.curves
        return np.array([curves[term].span(distances) * self._shares[term] for term in self.terms])

    @cached_property
    def _everywhere(self) -> Floats:
        """In a crowd there may be no sweep, so the ruler has to be as close as it can."""
        floors = self._by_shares(self._distances(slice(None), self.end))
        better = self._by_lanes()
        return Tallies.greater(better, floors)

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
        short = lanes.floors[term] * (1 + NOISE) < spans
        return float((lanes.floors[term, short] / spans[short]).min(initial=1))

    def _by_lanes(self) -> Floats:
        """Floors for a ship that goes straight from lane to lane: Dijkstra over their mouths."""
        lanes = self.legs.lanes
        everywhere = np.arange(self.legs.size)
        best = Tallies(len(self.terms), len(everywhere))
        mouth = self.end
        score = np.zeros(len(self.terms))
        for _ in range(1 + _PORTAL_WORK // len(everywhere)):
            self._spread(best, everywhere, mouth, score)
            through = lanes.floors[: len(self.terms)] + best.scores[:, lanes.ends]
            useful = Tallies.beats(through, best.scores[:, lanes.starts]).nonzero()[0]
            if not len(useful):
                return best.scores
            lane = useful[np.lexsort(through[::-1, useful])[0]]
            mouth = int(lanes.starts[lane])
            score = through[:, lane]
            if score[self.chief] > 1.25 * best.scores[self.chief, self.start]:
                break
        # Any lane that was not weighed costs at least as much as the one that was next.
        rest = np.where(np.arange(len(score)) == self.chief, score * (1 - 1e-6), 0)[:, None]
        return np.where(best.scores[self.chief] < rest[self.chief], best.scores, rest)

    def _spread(self, best: Tallies, nodes: Ints, mouth: int, score: Floats) -> None:
        distances = self._distances(slice(None), mouth)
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
