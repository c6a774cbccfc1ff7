"""The best score from each node to one waypoint, worked out backward, a wave of nodes at a time.

A sweep prices legs by their floors, so what it finds is a floor under the true score, and is
the true score unless hazards interfere. Like A*, it visits only the nodes through which a route
could cost less than some limit, and it raises the limit until it finds the start.
"""

import math
import sys
from functools import partial

import numpy as np

from gmtravel.charts.routing.bulk.flood import Flood
from gmtravel.charts.routing.bulk.legs import FUEL, Batch, Legs
from gmtravel.charts.routing.bulk.ruler import Ruler
from gmtravel.charts.routing.bulk.space import Floats, Grid, Ints, Sieve
from gmtravel.charts.routing.bulk.tallies import Gauge, Tallies
from gmtravel.charts.routing.prices import NOISE

_MARGIN = 1e-6  # past the best score, so that everything that ties with it is settled too


class Sweep:
    """A state is a node, and the level of fuel that the ship needs on leaving it."""

    def __init__(self, legs: Legs, ruler: Ruler, gauge: Gauge, fuel: float) -> None:
        """`fuel` is the most that the ship can have at the start."""
        self.legs, self.ruler, self.gauge, self.size = legs, ruler, gauge, legs.size
        states = gauge.levels * self.size
        self.best = Tallies(len(legs.terms), states)
        self.best.scores[:, ruler.end] = 0
        self.limit = -math.inf  # every state through which a route could cost less is settled
        self._waiting = np.arange(states) == ruler.end  # improved, and not passed on yet
        self._goals = ruler.start + self.size * np.arange(int(gauge.level(fuel)) + 1)
        self._ahead = ruler.around(ruler.start)  # a floor under the score from the start to each
        self._least = float(self._ahead[ruler.end])
        self._distinct, self._swept = Sieve(states), 0
        self._cheapest, self._dearest = ruler.leg_costs(ruler.chief)
        # Waves go by the chief term if every leg costs much the same, and else by distance.
        least = legs.lanes.floors[ruler.chief].min(initial=self._cheapest)
        self._pace = ruler.chief if 2 * least > self._dearest else legs.terms.index("distance")

    def reach_start(self, scout: Flood) -> None:
        """A scout from the start keeps pace, lest a whole chart be swept for a ship shut in."""
        scale = self._least or self._cheapest or self._dearest
        # Too much slack costs nodes, and too little costs waves. A map of hexes has few to lose.
        slack = scale * (0.002 if self.ruler.crowded else 0.2 if self.legs.space.whole else 0.02)
        while self._found() > self.limit:
            pace = math.inf if self.ruler.crowded else 64 + self._swept / 16
            while len(scout.waiting) and not scout.arrived and scout.size < pace:
                scout.spread()
            if not len(scout.waiting) and not scout.arrived:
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

    def floors(self, nodes: Ints, fuel: Floats) -> Floats:
        """Under the scores from some nodes, left with so much fuel: a row for each term."""
        scores = self.best.scores[:, nodes]
        chief = self.ruler.chief
        levels = self.gauge.level(fuel)
        for level in range(1, self.gauge.levels):
            other = self.best.scores[:, nodes + level * self.size]
            scores = np.where((level <= levels) & Tallies.beats(other, scores), other, scores)
        bound = self.limit * (1 - _MARGIN / 2) - self._ahead[nodes]
        unsettled = scores[chief] >= bound
        scores[:, unsettled] = 0
        scores[chief, unsettled] = np.maximum(bound[unsettled], 0)
        return scores

    def _found(self) -> float:
        """Just above the start's best score so far, even if that is 0."""
        best = float(self.best.scores[self.ruler.chief, self._goals].min())
        return best * (1 + _MARGIN) + sys.float_info.min

    def _raise_limit(self, limit: float, until_found: bool = False) -> None:
        chief = self.best.scores[self.ruler.chief]
        states = self._waiting.nonzero()[0]
        limit = max(limit, (chief[states] + self._ahead[states % self.size]).min(initial=math.inf))
        limit = min(limit * (1 + _MARGIN), self._found() if until_found else math.inf)
        radius = self.ruler.longest_leg(limit) if self.ruler.crowded else self.legs.radius
        grid, complete = self._grid(limit, radius)
        if self.ruler.crowded:  # the new grid has new neighbours for every node
            self._waiting = chief < math.inf
            states = self._waiting.nonzero()[0]
        self.limit = self._run(states, grid, radius, limit, until_found)
        if not complete:  # there is more to find with a wider grid
            self._waiting[self.ruler.end] = True
        if not self._waiting.any():
            self.limit = math.inf

    def _run(
        self, states: Ints, grid: Grid | None, radius: float, limit: float, until_found: bool
    ) -> float:
        """Pass on waves until no state waits within the limit, and give the limit."""
        chief, progress = self.best.scores[self.ruler.chief], self.best.scores[self._pace]
        cheapest, dearest = self.ruler.leg_costs(self._pace)
        depth = max(cheapest, 0.75 * dearest * (radius / self.legs.radius if radius else 1))
        while len(states := states[chief[states] + self._ahead[states % self.size] <= limit]):
            due = (reached := progress[states]) <= reached.min() + depth * (1 - _MARGIN)
            wave = self._distinct(states[due & self._waiting[states]])
            self._waiting[wave] = False
            self._swept += len(wave)
            states = np.concatenate([states[~due], *self._pass_on(wave, grid)])
            if until_found:
                limit = min(limit, self._found())
        return limit

    def _grid(self, limit: float, radius: float) -> tuple[Grid | None, bool]:
        """In a crowd, a grid of only the nodes and the range that could serve within the limit.

        Also whether that leaves nothing out.
        """
        legs = self.legs
        if not (legs.roams and self.ruler.crowded):
            return legs.grid if legs.roams else None, True
        useful = self._ahead + self.ruler.around(self.ruler.end) <= limit
        grid = Grid(legs.space, (useful & legs.roaming).nonzero()[0], radius)
        return grid, radius >= legs.radius and bool(useful.all())

    def _pass_on(self, wave: Ints, grid: Grid | None) -> list[Ints]:
        """Try every leg that ends at a wave's nodes, and give the states that this improves."""
        chief, nodes = self.best.scores[self.ruler.chief], wave
        if self.gauge.levels > 1:  # drop a state that needs more fuel for a worse score
            nodes = wave % self.size
            lower = np.arange(self.gauge.levels)[:, None]
            rivals = np.where(lower < wave // self.size, chief[nodes + lower * self.size], math.inf)
            needed = chief[wave] * (1 - NOISE) <= rivals.min(axis=0)
            wave, nodes = wave[needed], nodes[needed]
        scores = self.best.scores[:, wave]
        if self.legs.network.query.deep_space:  # the last term counts empty hexes
            scores[-1] += nodes >= self.legs.network.systems
        least = (scores[self.ruler.chief] + self._cheapest) * (1 - NOISE)
        improve = partial(self._improve, wave, scores)
        improved = list(map(improve, self.legs.on_lanes(nodes, backward=True)))
        if grid:
            batches = self.legs.off_lanes(
                nodes,
                grid,
                lambda asked, others: least.take(asked) <= chief.take(others),
                backward=True,
            )
            improved += map(improve, batches)
        return improved

    def _improve(self, wave: Ints, scores: Floats, batch: Batch) -> Ints:
        legs, gauge, states = self.legs, self.gauge, batch.others
        if gauge.levels > 1:
            need = wave[batch.asked] // self.size + gauge.spent(legs.floor(FUEL, batch, states))
            enough = (need < gauge.levels).nonzero()[0]
            batch, need = batch.at(enough), need[enough]
            states = batch.others + self.size * np.where(legs.refuels[batch.others], 0, need)

        def score(term: int, among: Ints | slice) -> Floats:
            some = batch.at(among)
            return np.asarray(scores[term][some.asked] + legs.floor(term, some, some.others))

        improved = self.best.lower(states, score)
        self._waiting[improved] = True
        return improved
