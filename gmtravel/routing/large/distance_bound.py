"""Lower bounds for A* that need no search: the least that the straight distance could cost."""

import numpy as np

from gmtravel.routing.large.leg_arrays import FUEL, LegArrays
from gmtravel.routing.large.spatial import Floats, Ints
from gmtravel.routing.scores import NOISE


class DistanceBound:
    """Lower bounds from distance alone, for the stage between waypoints `start` and `end`."""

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
        """Give lower bounds on the score, with a row for each term and a column for each node."""
        distances, curves = self._distances(nodes, self.end), self.legs.curves
        return np.array([curves[term].span(distances) * self._shares[term] for term in self.terms])

    def fuel(self) -> Floats:
        """A lower bound on the fuel that is burnt from each node."""
        return self._span(FUEL, slice(None), self.end) * self._share(FUEL) * (1 - NOISE)

    def longest_leg(self, limit: float) -> float:
        """Give the longest leg that a route can have if its main term is within the limit."""
        curve = self.legs.curves[self.main_term]
        lengths = np.linspace(0, self.legs.radius, 257)
        rest = (self._distances(self.start, self.end) - lengths[1:]).clip(0)
        least = curve.leg(lengths[:-1]) + curve.span(rest) * self._shares[self.main_term]
        return float(lengths[1:][least <= limit].max(initial=lengths[1]))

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
