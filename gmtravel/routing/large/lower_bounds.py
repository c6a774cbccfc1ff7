"""Lower bounds for A* on the score to a waypoint: by distance alone, or searched backward.

The search expands a wave of nodes at a time, so that numpy does the work. Legs are costed by their
lower bounds, so the result is the true score unless hazards interfere. Like A*, it visits only the
nodes through which a route could cost less than some limit, and raises that until it finds the
start.
"""

import math
import sys
from collections.abc import Callable

import numpy as np

from gmtravel.routing.large.flood_fill import FloodFill
from gmtravel.routing.large.fuel_layers import FuelLayers
from gmtravel.routing.large.leg_arrays import FUEL, Batch, LegArrays
from gmtravel.routing.large.spatial import Floats, Grid, Ints, Mask, distinct
from gmtravel.routing.scores import NOISE

_MARGIN = 1e-6  # past the best score, so that everything that ties with it is settled too


class DistanceBound:
    """Lower bounds that need no search: the least that the straight distance could cost."""

    def __init__(self, legs: LegArrays) -> None:
        self.legs, self.terms = legs, range(len(legs.terms))
        # The first term that can tell routes apart: there may be no risk anywhere.
        self.main_term = next((term for term in self.terms if self.leg_costs(term)[1]), 0)
        self._shares = [self._share(term) for term in range(len(legs.curves))]

    def leg_costs(self, term: int) -> tuple[float, float]:
        """The least that a leg off the lanes costs, and about the most that any leg does."""
        curve = self.legs.curves[term]
        dearest = self.legs.lanes.bounds[term].max(initial=curve.most)
        return float(curve.leg(np.zeros(1))[0]), float(dearest)

    def around(self, node: int) -> Floats:
        """A lower bound on the main term, between one node and each of them all."""
        return self._least(self.main_term, self._distances(slice(None), node))

    def bounds(self, nodes: Ints, end: int) -> Floats:
        """Give lower bounds on the score, with a row for each term and a column for each node."""
        distances = self._distances(nodes, end)
        return np.array([self._least(term, distances) for term in self.terms])

    def fuel(self, end: int) -> Floats:
        """A lower bound on the fuel that is burnt from each node."""
        return self._least(FUEL, self._distances(slice(None), end)) * (1 - NOISE)

    def longest_leg(self, start: int, end: int, limit: float) -> float:
        """Give the longest leg that a route can have if its main term is within the limit."""
        lengths = np.linspace(0, self.legs.radius, 257)
        rest = (self._distances(start, end) - lengths[1:]).clip(0)
        first = self.legs.curves[self.main_term].leg(lengths[:-1])
        within = first + self._least(self.main_term, rest) <= limit
        return float(lengths[1:][within].max(initial=lengths[1]))

    def _distances(self, a: Ints | slice | int, b: Ints | int) -> Floats:
        return np.fmax(self.legs.space.lengths(a, b), 0)  # 0 where a node has no position

    def _least(self, term: int, distances: Floats) -> Floats:
        return self.legs.curves[term].span(distances) * self._shares[term]

    def _share(self, term: int) -> float:
        """How much of a span's cost must be paid even on the best of the lanes."""
        lanes, placed = self.legs.lanes, self.legs.space.placed
        if not len(lanes.starts):
            return 1.0
        if not (placed[lanes.starts] & placed[lanes.ends]).all():
            return 0.0
        spans = self.legs.curves[term].span(self._distances(lanes.starts, lanes.ends))
        short = lanes.bounds[term] * (1 + NOISE) < spans
        return float((lanes.bounds[term, short] / spans[short]).min(initial=1))


class BackwardSearch:
    """Searches back over one stage. A state is a node and the fuel needed on arriving there."""

    def __init__(self, direct: DistanceBound, layers: FuelLayers, stage: int) -> None:
        self.legs = legs = direct.legs
        self.direct, self.layers, self.size = direct, layers, legs.size
        self.start, self.end = legs.network.waypoints[stage : stage + 2]
        self._best = np.full((len(legs.terms), layers.count * self.size), math.inf)  # by term
        self._best[:, self.end] = 0
        self._main = self._best[direct.main_term]
        self.limit = -math.inf  # every state through which a route could cost less is settled
        self._waiting = self._main == 0  # improved, and not passed on yet
        fuel = legs.tank.aboard if legs.tank and not stage else math.inf
        self._goals = self.start + self.size * (layers.need <= layers.level(fuel)).nonzero()[0]
        self._ahead = direct.around(self.start)  # a lower bound, from the start to each
        self._least = float(self._ahead[self.end])
        self._expanded = 0
        self._cheapest, self._dearest = direct.leg_costs(direct.main_term)
        # Waves go by the main term if every leg costs much the same, and else by distance.
        least = legs.lanes.bounds[direct.main_term].min(initial=self._cheapest)
        self._pace = direct.main_term if 2 * least > self._dearest else legs.terms.index("distance")
        self._reach_start(
            FloodFill(legs, self.start, self.end) if stage else FloodFill.from_start(legs)
        )

    def widen(self) -> None:
        """Settle more of the nodes that lie off the best route."""
        self._raise_limit(self.limit + (self.limit - self._least) / 4 + self._least / 200)

    def bounds(self, nodes: Ints, fuel: Floats, unrefined: bool) -> Floats:
        """Give lower bounds on the scores from some nodes with this fuel, a row for each term."""
        scores, main_term = self._best.take(nodes, axis=1), self.direct.main_term
        if self.layers.count > 1:
            running = self.layers.suited(fuel, unrefined)
            states = np.arange(self.layers.count)[:, None] * self.size + nodes
            for term, offers in enumerate(self._best.take(states, axis=1)):
                scores[term] = offers.min(axis=0, where=running, initial=math.inf)
                running &= offers <= scores[term] * (1 + NOISE)
        bound = self.limit * (1 - _MARGIN / 2) - self._ahead[nodes]
        unsettled = scores[main_term] >= bound
        scores[:, unsettled] = 0
        scores[main_term, unsettled] = np.maximum(bound[unsettled], 0)
        return scores

    def _reach_start(self, flood: FloodFill) -> None:
        """A flood fill from the start keeps pace, and ends this early if the ship is shut in."""
        scale = self._least or self._cheapest or self._dearest
        # Too much slack costs nodes, and too little costs waves. A map of hexes has few to lose.
        slack = scale * (0.002 if self.legs.dense else 0.2 if self.legs.space.whole else 0.02)
        while self._found() > self.limit:
            flood.run(most_nodes=math.inf if self.legs.dense else 64 + self._expanded / 16)
            if not len(flood.waiting) and not flood.arrived:
                self.limit = math.inf
                return
            self._raise_limit(self._least + slack, until_found=True)
            # The slack that got this far, if spent at the same rate, would get all the way.
            left = self._ahead[self._waiting.nonzero()[0] % self.size].min(initial=self._least)
            share = 1 - left / self._least if self._least else 0.5
            slack = (self.limit - self._least) * max(1.15, 1.1 / max(share, 0.15))

    def _found(self) -> float:
        """Give a limit just above the start's best score so far, even if that score is 0."""
        return float(self._main[self._goals].min()) * (1 + _MARGIN) + sys.float_info.min

    def _through(self, states: Ints) -> Floats:
        """A lower bound on the main term of a whole route, by way of each state."""
        return np.asarray(self._main[states] + self._ahead[states % self.size])

    def _raise_limit(self, limit: float, until_found: bool = False) -> None:
        legs = self.legs
        limit = max(limit, self._through(self._waiting.nonzero()[0]).min(initial=math.inf))
        self.limit = min(limit * (1 + _MARGIN), self._found() if until_found else math.inf)
        if legs.dense:  # make a grid of only the nodes and range that could serve within the limit
            radius = self.direct.longest_leg(self.start, self.end, self.limit)
            useful = self._ahead + self.direct.around(self.end) <= self.limit
            self._waiting = self._main < math.inf  # every node has new neighbours
            grid = Grid(legs.space, (useful & legs.roaming).nonzero()[0], radius)
            self._run(grid, radius, until_found)
            if radius < legs.radius or not useful.all():  # a wider grid would find more
                self._waiting[self.end] = True
        else:
            self._run(legs.grid if legs.roams else None, legs.radius, until_found)
        if not self._waiting.any():
            self.limit = math.inf

    def _run(self, grid: Grid | None, radius: float, until_found: bool) -> None:
        """Pass on waves until no state waits within the limit."""
        cheapest, dearest = self.direct.leg_costs(self._pace)
        depth = max(cheapest, 0.75 * dearest * (radius / self.legs.radius if radius else 1))
        states = self._waiting.nonzero()[0]
        while len(states := states[self._through(states) <= self.limit]):
            reached = self._best[self._pace][states]
            due = reached <= reached.min() + depth * (1 - _MARGIN)
            wave = distinct(states[due & self._waiting[states]])
            self._waiting[wave] = False
            self._expanded += len(wave)
            states = np.concatenate([states[~due], *self._pass_on(wave, grid)])
            if until_found:
                self.limit = min(self.limit, self._found())

    def _pass_on(self, wave: Ints, grid: Grid | None) -> list[Ints]:
        """Try every leg that ends at a wave's nodes, and give the states that this improves."""
        layers, nodes = np.divmod(wave, self.size)
        scores = self._best.take(wave, axis=1)
        if self.legs.drawbacks is not None:
            scores[-1] += self.legs.drawbacks[nodes]
        least = (scores[self.direct.main_term] + self._cheapest) * (1 - NOISE)

        def wanted(asked: Ints, others: Ints) -> Mask:
            return np.asarray(least.take(asked) <= self._main.take(others))

        found = []
        for batch in self.legs.batches(nodes, grid, wanted, backward=True):
            improved = self._fly(batch, layers, scores, unrefined=False)
            if self.layers.qualities > 1:
                improved = np.append(improved, self._fly(batch, layers, scores, unrefined=True))
            if self.layers.some_slow:
                improved = np.append(improved, self._fill(distinct(improved)))
            self._waiting[improved] = True
            found.append(improved)
        return found

    def _fly(self, batch: Batch, then: Ints, scores: Floats, unrefined: bool) -> Ints:
        """Improve the states at the starts of some legs, from the layers and scores at the ends."""
        legs, layers, states = self.legs, self.layers, batch.others
        if layers.count > 1:
            onward = then[batch.asked]
            need = layers.need[onward] + layers.spent(legs.bound(FUEL, batch))
            possible = need < layers.levels
            if unrefined:  # which is gone by the next stop only if the leg takes all of it
                possible &= (layers.refined[onward] == 0) | (layers.need[onward] == 0)
            at = possible.nonzero()[0]
            batch, need = batch.at(at), need[at]
            refined = layers.qualities > 1 and not unrefined
            met = layers.free[batch.others] & (layers.cleans[batch.others] | (not refined))
            states = batch.others + self.size * np.where(met, 0, need * layers.qualities + refined)

        def score(term: int, among: Ints | slice) -> Floats:
            some = batch.at(among)
            return np.asarray(scores[term][some.asked] + legs.bound(term, some, unrefined))

        return self._lower(states, score)

    def _fill(self, states: Ints) -> Ints:
        """A ship may arrive with less than these states need, if it takes the time to refuel."""
        layers, nodes = np.divmod(states, self.size)
        which, emptier, hours = self.layers.fillings(nodes, layers)
        scores = self._best.take(states[which], axis=1)
        scores[self.legs.terms.index("hours")] += hours
        return self._lower(nodes[which] + emptier * self.size, lambda t, at: scores[t][at])

    def _lower(self, states: Ints, score: Callable[[int, Ints | slice], Floats]) -> Ints:
        """Offer a score to each of `states`, which may repeat, and give those that improve.

        A term is asked for only among the offers that are still in the running.
        """
        among: Ints | None = None
        improved = np.zeros(len(states), bool)
        for term, best in enumerate(self._best):
            offers = score(term, slice(None) if among is None else among)
            before = best[states]
            if term:
                best[states[improved]] = math.inf
            np.minimum.at(best, states, offers)
            after = best[states] * (1 + NOISE)
            running = (offers <= after).nonzero()[0]
            improved = (improved | (after < before))[running]
            states = states[running]
            among = running if among is None else among[running]
        return states.compress(improved)
