"""Close lower bounds for A*: the best score from each node to a waypoint, searched backward.

Nodes are expanded a wave at a time, so that numpy does the work. Legs are costed by their lower
bounds, so the result is the true score unless hazards interfere. Like A*, it visits only the nodes
through which a route could cost less than some limit, and raises that until it finds the start.
"""

import math
import sys
from functools import partial
from itertools import chain

import numpy as np

from gmtravel.routing.large.distance_bound import DistanceBound
from gmtravel.routing.large.flood_fill import FloodFill
from gmtravel.routing.large.fuel_layers import FuelLayers
from gmtravel.routing.large.leg_arrays import FUEL, Batch, LegArrays
from gmtravel.routing.large.score_arrays import BestScores
from gmtravel.routing.large.spatial import Deduplicator, Floats, Grid, Ints, Mask
from gmtravel.routing.scores import NOISE

_MARGIN = 1e-6  # past the best score, so that everything that ties with it is settled too


class BackwardSearch:
    """Searches back from the end. A state is a node and the fuel needed on arriving there."""

    def __init__(
        self, legs: LegArrays, direct: DistanceBound, layers: FuelLayers, fuel: float
    ) -> None:
        """`fuel` is the most that the ship can have at the start."""
        self.legs, self.direct, self.layers, self.size = legs, direct, layers, legs.size
        states = layers.count * self.size
        self.best = BestScores(len(legs.terms), states)
        self.best.lower(np.array([direct.end]), lambda *_: np.zeros(1))
        self._main = partial(self.best.of, term=direct.main_term)
        self.limit = -math.inf  # every state through which a route could cost less is settled
        self._waiting = np.zeros(states, bool)  # improved, and not passed on yet
        self._waiting[direct.end] = True
        self._goals = (
            direct.start + self.size * (layers.need <= layers.levels.level(fuel)).nonzero()[0]
        )
        self._ahead = direct.around(direct.start)  # a lower bound, from the start to each
        self._least = float(self._ahead[direct.end])
        self._distinct, self._expanded = Deduplicator(states), 0
        self._cheapest, self._dearest = direct.leg_costs(direct.main_term)
        # Waves go by the main term if every leg costs much the same, and else by distance.
        least = legs.lanes.bounds[direct.main_term].min(initial=self._cheapest)
        self._pace = direct.main_term if 2 * least > self._dearest else legs.terms.index("distance")

    def reach_start(self, reachability: FloodFill) -> None:
        """A flood fill from the start keeps pace, and ends this early if the ship is shut in."""
        scale = self._least or self._cheapest or self._dearest
        # Too much slack costs nodes, and too little costs waves. A map of hexes has few to lose.
        slack = scale * (0.002 if self.direct.dense else 0.2 if self.legs.space.whole else 0.02)
        while self._found() > self.limit:
            pace = math.inf if self.direct.dense else 64 + self._expanded / 16
            while (
                len(reachability.waiting) and not reachability.arrived and reachability.size < pace
            ):
                reachability.spread()
            if not len(reachability.waiting) and not reachability.arrived:
                self.limit = math.inf
                return
            self._raise_limit(self._least + slack, until_found=True)
            # The slack that got this far, if spent at the same rate, would get all the way.
            left = self._ahead[self._waiting.nonzero()[0] % self.size].min(initial=self._least)
            share = 1 - left / self._least if self._least else 0.5
            slack = (self.limit - self._least) * max(1.15, 1.1 / max(share, 0.15))

    def widen(self) -> None:
        """Settle more of the nodes that lie off the best route."""
        self._raise_limit(self.limit + (self.limit - self._least) / 4 + self._least / 200)

    def bounds(self, nodes: Ints, fuel: Floats, unrefined: bool) -> Floats:
        """Give lower bounds on the scores from some nodes with this fuel, a row for each term."""
        scores, main_term = self.best.of(nodes), self.direct.main_term
        if self.layers.count > 1:
            running = self.layers.suited(fuel, unrefined)
            layered = self.best.of(np.arange(self.layers.count)[:, None] * self.size + nodes)
            for term, offers in enumerate(layered):
                scores[term] = offers.min(axis=0, where=running, initial=math.inf)
                running &= offers <= scores[term] * (1 + NOISE)
        bound = self.limit * (1 - _MARGIN / 2) - self._ahead[nodes]
        unsettled = scores[main_term] >= bound
        scores[:, unsettled] = 0
        scores[main_term, unsettled] = np.maximum(bound[unsettled], 0)
        return scores

    def _found(self) -> float:
        """Give a limit just above the start's best score so far, even if that score is 0."""
        best = float(self._main(self._goals).min())
        return best * (1 + _MARGIN) + sys.float_info.min

    def _raise_limit(self, limit: float, until_found: bool = False) -> None:
        states = self._waiting.nonzero()[0]
        limit = max(
            limit, (self._main(states) + self._ahead[states % self.size]).min(initial=math.inf)
        )
        limit = min(limit * (1 + _MARGIN), self._found() if until_found else math.inf)
        radius = self.direct.longest_leg(limit) if self.direct.dense else self.legs.radius
        grid, complete = self._grid(limit, radius)
        if self.direct.dense:  # the new grid has new neighbours for every node
            self._waiting = self._main(np.arange(len(self._waiting))) < math.inf
            states = self._waiting.nonzero()[0]
        self.limit = self._run(states, grid, radius, limit, until_found)
        if not complete:  # there is more to find with a wider grid
            self._waiting[self.direct.end] = True
        if not self._waiting.any():
            self.limit = math.inf

    def _run(
        self, states: Ints, grid: Grid | None, radius: float, limit: float, until_found: bool
    ) -> float:
        """Pass on waves until no state waits within the limit, and give the limit."""
        cheapest, dearest = self.direct.leg_costs(self._pace)
        depth = max(cheapest, 0.75 * dearest * (radius / self.legs.radius if radius else 1))
        while len(states := states[self._main(states) + self._ahead[states % self.size] <= limit]):
            due = (reached := self.best.of(states, self._pace)) <= reached.min() + depth * (
                1 - _MARGIN
            )
            wave = self._distinct(states[due & self._waiting[states]])
            self._waiting[wave] = False
            self._expanded += len(wave)
            states = np.concatenate([states[~due], *self._pass_on(wave, grid)])
            if until_found:
                limit = min(limit, self._found())
        return limit

    def _grid(self, limit: float, radius: float) -> tuple[Grid | None, bool]:
        """On a dense chart, a grid of only the nodes and range that could serve in the limit.

        Also whether that leaves nothing out.
        """
        legs = self.legs
        if not (legs.roams and self.direct.dense):
            return legs.grid if legs.roams else None, True
        useful = self._ahead + self.direct.around(self.direct.end) <= limit
        grid = Grid(legs.space, (useful & legs.roaming).nonzero()[0], radius)
        return grid, radius >= legs.radius and bool(useful.all())

    def _pass_on(self, wave: Ints, grid: Grid | None) -> list[Ints]:
        """Try every leg that ends at a wave's nodes, and give the states that this improves."""
        layers, nodes = np.divmod(wave, self.size)
        scores = self.best.of(wave)
        if self.legs.drawbacks is not None:
            scores[-1] += self.legs.drawbacks[nodes]
        least = (scores[self.direct.main_term] + self._cheapest) * (1 - NOISE)

        def wanted(asked: Ints, others: Ints) -> Mask:
            return np.asarray(least.take(asked) <= self._main(others))

        batches = self.legs.on_lanes(nodes, backward=True)
        if grid:
            batches = chain(batches, self.legs.off_lanes(nodes, grid, wanted, backward=True))
        return [self._improve(layers, nodes, scores, batch) for batch in batches]

    def _improve(self, layers: Ints, nodes: Ints, scores: Floats, batch: Batch) -> Ints:
        """Improve states from a batch of legs. The first three arguments describe their ends."""
        improved = self._fly(layers, nodes, scores, batch, unrefined=False)
        if self.layers.qualities > 1:
            dirty = self._fly(layers, nodes, scores, batch, unrefined=True)
            improved = np.append(improved, dirty)
        if self.layers.some_slow:
            improved = np.append(improved, self._fill(self._distinct(improved)))
        self._waiting[improved] = True
        return improved

    def _fly(self, then: Ints, nodes: Ints, scores: Floats, batch: Batch, unrefined: bool) -> Ints:
        legs, layers, states = self.legs, self.layers, batch.others
        if layers.count > 1:
            onward, ends = then[batch.asked], nodes[batch.asked]
            need = layers.need[onward] + layers.levels.spent(legs.bound(FUEL, batch, states, ends))
            possible = need < layers.levels.levels
            if unrefined:  # which is gone by the next stop only if the leg takes all of it
                possible &= (layers.refined[onward] == 0) | (layers.need[onward] == 0)
            batch, need = batch.at(at := possible.nonzero()[0]), need[at]
            refined = layers.qualities > 1 and not unrefined
            met = layers.free[batch.others] & (layers.cleans[batch.others] | (not refined))
            states = batch.others + self.size * np.where(met, 0, need * layers.qualities + refined)

        def score(term: int, among: Ints | slice) -> Floats:
            some = batch.at(among)
            ends = nodes[some.asked] if legs.network.sees_ends else some.others
            bound = legs.bound(term, some, some.others, ends, unrefined)
            return np.asarray(scores[term][some.asked] + bound)

        return self.best.lower(states, score)

    def _fill(self, states: Ints) -> Ints:
        """A ship may arrive with less than these states need, if it takes the time to refuel."""
        layers, nodes = np.divmod(states, self.size)
        which, emptier, hours = self.layers.fillings(nodes, layers)
        scores = self.best.of(states[which])
        scores[self.legs.terms.index("hours")] += hours
        return self.best.lower(nodes[which] + emptier * self.size, lambda t, at: scores[t][at])
