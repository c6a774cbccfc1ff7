"""The A* heuristic for large charts.

Where each system has thousands in range, routes are nearly straight, and `DistanceBound` is close
enough. Elsewhere, or if the search drags on, it pays for the closer bounds of `BackwardSearch`.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gmtravel.routing.astar import Candidates
from gmtravel.routing.large.backward_search import BackwardSearch
from gmtravel.routing.large.distance_bound import DistanceBound
from gmtravel.routing.large.flood_fill import FloodFill, fuel_needed
from gmtravel.routing.large.fuel_layers import FuelLayers
from gmtravel.routing.large.leg_arrays import FUEL, LegArrays
from gmtravel.routing.large.score_arrays import greater, lowest
from gmtravel.routing.large.spatial import Floats, Ints, Space
from gmtravel.routing.network import Network
from gmtravel.routing.paths import Path
from gmtravel.routing.scores import NOISE, Score, Scorer

_DENSE = 1000  # with more candidates than this for each leg, a route is close to a straight line
_PATIENCE = 150  # nodes expanded before closer bounds are worked out
_LOOK = 4000  # candidates that take as long again as a look at none
_SHORTLIST = 16


class LargeChartHeuristic:
    def __init__(self, network: Network, scorer: Scorer) -> None:
        self.network = network
        space = Space(network.nodes, network.chart.geometry)
        self.legs = LegArrays(network, space, scorer, scorer.terms)
        self.layers, self.dense = FuelLayers(self.legs), self._is_dense()
        self.directs = [
            DistanceBound(self.legs, *ends, self.dense) for ends in pairwise(network.waypoints)
        ]
        self.searches: list[BackwardSearch] = []
        self._needs: list[Floats] = []  # the least fuel with which each node can be left
        self._flooded = False
        self._patience = self._allowance = float(_PATIENCE)
        if self.legs.tank and not self.legs.refuels.any():
            self._needs = [direct.fuel() for direct in self.directs]
        if self.dense:
            self._add_up_stages()
        else:
            self._improve_bounds()

    def candidates(self, path: Path) -> Iterator[Candidates]:
        """One node at a time. Only a shortlist is kept, as a node may have a million others."""
        offered: list[int] = []
        while True:
            entries = self._shortlist(path, offered)
            allowance = self._allowance
            yield Candidates((), entries[0][2])
            for (node, rest, _), (_, _, others) in pairwise(entries):
                if self._allowance != allowance:
                    break  # there are better bounds now
                self._patience -= 1 / 4
                offered.append(node)
                yield Candidates([(node, rest)], others)

    def _shortlist(self, path: Path, offered: list[int]) -> list[tuple[int, Score, Score | None]]:
        """The best nodes not yet offered, each with lower bounds on the rest of the route and under
        the whole. The last entry stands for all the others."""
        if self._patience < 0:
            self._improve_bounds()
        nodes, costs = self.legs.leaving(path.node, not path.before, path.fuel.unrefined)
        self._patience -= 1 + len(nodes) / _LOOK
        fuel = np.zeros(len(nodes))
        if self.legs.tank:
            costs, fuel = costs[:FUEL], path.fuel.amount * (1 + 2 * NOISE) - costs[FUEL]
        if self.legs.drawbacks is not None:
            costs[-1] = self.legs.drawbacks[nodes]
        rests = self._bounds(path.stage, nodes, fuel, path.fuel.unrefined) + self._tails[path.stage]
        totals = np.array(path.score)[:, None] + costs + rests
        hopeful = (totals.max(axis=0) < math.inf) & (nodes != path.node)
        if offered:
            hopeful &= ~np.isin(nodes, offered)
        most = _SHORTLIST + 4 * len(offered)
        best = lowest(totals, nodes, hopeful.nonzero()[0], most)
        columns = (map(tuple, scores[:, best].T.tolist()) for scores in (rests, totals))
        entries = list(zip(nodes[best].tolist(), *columns, strict=True))
        return entries if len(entries) == most else [*entries, (-1, (), None)]

    def _bounds(self, stage: int, nodes: Ints, fuel: Floats, unrefined: bool = False) -> Floats:
        """Give lower bounds for a ship that arrives at these nodes with this much fuel."""
        if not self.searches:
            bounds = self.directs[stage].bounds(nodes)
        else:
            bounds = self.searches[stage].bounds(nodes, fuel, unrefined)
            if self.dense:  # off the searched path, a distance bound helps
                bounds = greater(bounds, self.directs[stage].bounds(nodes))
        if tank := self.legs.tank:
            fuel = np.where(self.legs.refuels[nodes] & (fuel >= 0), tank.capacity, fuel)
            bounds[:, fuel < (self._needs[stage][nodes] if self._needs else 0)] = math.inf
        return bounds

    def _improve_bounds(self) -> None:
        """Lower bounds may improve in mid-search, since the ones already given out stay true."""
        legs = self.legs
        if legs.tank and (self.searches or not self.layers.levels.exact) and not self._flooded:
            self._needs, self._flooded = fuel_needed(legs), True
        for search in self.searches:
            search.widen()
        for stage, direct in enumerate(() if self.searches else self.directs):
            fuel = legs.tank.aboard if legs.tank and not stage else math.inf
            reachability = (
                FloodFill(legs, direct.start, direct.end) if stage else FloodFill.from_start(legs)
            )
            self.searches.append(BackwardSearch(legs, direct, self.layers, fuel))
            self.searches[-1].reach_start(reachability)
        self._patience = self._allowance = 4 * self._allowance
        self._add_up_stages()

    def _add_up_stages(self) -> None:
        """For each stage, a bound on all those after it, with a full tank at each waypoint."""
        self._tails = [np.zeros((len(self.legs.terms), 1))]
        for stage in range(len(self.directs) - 1, 0, -1):
            start = np.array([self.directs[stage].start])
            full = np.array([math.inf])
            self._tails.insert(0, self._tails[0] + self._bounds(stage, start, full))

    def _is_dense(self) -> bool:
        members = self.legs.roaming.nonzero()[0]
        return self.legs.roams and len(members) > 0 and self.legs.grid.density(members) > _DENSE
