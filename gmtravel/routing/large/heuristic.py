"""The A* heuristic for large charts.

Where each system has thousands in range, routes are nearly straight, and `DistanceBound` is close
enough. Elsewhere, or if the search drags on, it pays for the closer bounds of `BackwardSearch`.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gmtravel.routing.astar import Candidates, Path
from gmtravel.routing.large.flood_fill import fuel_needed
from gmtravel.routing.large.fuel_layers import FuelLayers
from gmtravel.routing.large.leg_arrays import FUEL, LegArrays
from gmtravel.routing.large.lower_bounds import BackwardSearch, DistanceBound
from gmtravel.routing.large.spatial import Floats, Ints, Space
from gmtravel.routing.network import Network
from gmtravel.routing.scores import NOISE, SPLITTER, Score

_PATIENCE = 150  # nodes expanded before closer bounds are worked out
_LOOK = 4000  # candidates that take as long again as a look at none
_SHORTLIST = 16
_SORTED_AT_ONCE = 256


class LargeChartHeuristic:
    def __init__(self, network: Network) -> None:
        self.waypoints = network.waypoints
        space = Space(network.nodes, network.chart.geometry)
        self.legs = LegArrays(network, space, network.scorer.terms)
        self.direct, self.layers = DistanceBound(self.legs), FuelLayers(self.legs)
        self.searches: list[BackwardSearch] = []  # one for each stage
        self._needs: list[Floats] = []  # the least fuel with which each node can be left
        if self.legs.tank and not self.legs.refuels.any():
            self._needs = [self.direct.fuel(end) for end in self.waypoints[1:]]
        self._flooded = False
        self._patience = self._allowance = float(_PATIENCE)
        if self.legs.dense:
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
        """The best nodes not yet offered, each with lower bounds on the rest of the route and on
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
        best = _lowest(totals, nodes, hopeful.nonzero()[0], most)
        columns = (map(tuple, scores[:, best].T.tolist()) for scores in (rests, totals))
        entries = list(zip(nodes[best].tolist(), *columns, strict=True))
        return entries if len(entries) == most else [*entries, (-1, (), None)]

    def _bounds(self, stage: int, nodes: Ints, fuel: Floats, unrefined: bool = False) -> Floats:
        """Give lower bounds for a ship that arrives at these nodes with this much fuel."""
        end = self.waypoints[stage + 1]
        if not self.searches:
            bounds = self.direct.bounds(nodes, end)
        else:
            bounds = self.searches[stage].bounds(nodes, fuel, unrefined)
            if self.legs.dense:  # off the searched path, a distance bound helps
                bounds = _greater(bounds, self.direct.bounds(nodes, end))
        if tank := self.legs.tank:
            fuel = np.where(self.legs.refuels[nodes] & (fuel >= 0), tank.capacity, fuel)
            bounds[:, fuel < (self._needs[stage][nodes] if self._needs else 0)] = math.inf
        return bounds

    def _improve_bounds(self) -> None:
        """Lower bounds may improve in mid-search, since the ones already given out stay true."""
        if self.legs.tank and (self.searches or not self.layers.exact) and not self._flooded:
            self._needs, self._flooded = fuel_needed(self.legs), True
        for search in self.searches:
            search.widen()
        if not self.searches:
            stages = range(len(self.waypoints) - 1)
            self.searches = [BackwardSearch(self.direct, self.layers, stage) for stage in stages]
        self._patience = self._allowance = 4 * self._allowance
        self._add_up_stages()

    def _add_up_stages(self) -> None:
        """For each stage, a bound on all those after it, with a full tank at each waypoint."""
        self._tails = [np.zeros((len(self.legs.terms), 1))]
        for stage in range(len(self.waypoints) - 2, 0, -1):
            start = np.array([self.waypoints[stage]])
            full = np.array([math.inf])
            self._tails.insert(0, self._tails[0] + self._bounds(stage, start, full))


def _greater(a: Floats, b: Floats) -> Floats:
    """For each column, the worse of two scores."""
    a_wins = np.zeros(a.shape[1], bool)
    for own, other in zip(a[::-1], b[::-1], strict=True):
        a_wins = (own * (1 + NOISE) < other) | (a_wins & (own <= other * (1 + NOISE)))
    return np.where(a_wins, b, a)


def _lowest(scores: Floats, nodes: Ints, among: Ints, most: int) -> Ints:
    """Which of some columns rank first, in order. The node's number settles a tie."""
    chosen = [among[:0]]
    wanted = most
    for row in scores:  # sorting them all would be the slowest step in a dense chart
        if len(among) <= max(wanted, _SORTED_AT_ONCE):
            break
        totals = _rounded(row[among])
        cut = np.partition(totals, wanted - 1)[wanted - 1]
        chosen.append(among[totals < cut])
        among = among[totals == cut]
        wanted -= len(chosen[-1])
    among = np.concatenate([*chosen, among])
    return among[np.lexsort((nodes[among], *_rounded(scores[::-1, among])))[:most]]


def _rounded(totals: Floats) -> Floats:
    """Round scores in the same way as `scores.rank`."""
    big = totals * SPLITTER
    return big - (big - totals)
