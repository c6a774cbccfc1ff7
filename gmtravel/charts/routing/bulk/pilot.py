"""A guide for large charts, which leads the search almost straight to the end."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gmtravel.charts.routing.bulk.flood import Flood, fuel_needed
from gmtravel.charts.routing.bulk.legs import FUEL, Legs
from gmtravel.charts.routing.bulk.ruler import Ruler
from gmtravel.charts.routing.bulk.space import Floats, Ints, Space
from gmtravel.charts.routing.bulk.sweep import Sweep
from gmtravel.charts.routing.bulk.tallies import Gauge, Tallies, lowest
from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.prices import NOISE, Prices, Score
from gmtravel.charts.routing.search import Advice, Trail

_CROWD = 1000  # with more candidates than this for each leg, a route is close to a straight line
_PATIENCE = 150  # looks around, before the pilot takes more trouble
_LOOK = 4000  # candidates that take as long again as a look at none
_SHORTLIST = 16


class Pilot:
    """In a crowd a ruler is guide enough, as a rule. Elsewhere, or failing that, it sweeps."""

    def __init__(self, network: Network, prices: Prices) -> None:
        self.network = network
        space = Space(network.nodes, network.chart.geometry)
        self.legs = Legs(network, space, prices, prices.terms)
        self.gauge, self.crowded = Gauge.of(self.legs), self._is_crowded()
        self.rulers = [
            Ruler(self.legs, *ends, self.crowded) for ends in pairwise(network.waypoints)
        ]
        self.sweeps: list[Sweep] = []
        self._needs: list[Floats] = []  # the least fuel with which each node can be left
        self._flooded = self._widened = False
        self._patience = self._allowance = float(_PATIENCE)
        if self.legs.tank and not self.legs.refuels.any():
            self._needs = [ruler.fuel() for ruler in self.rulers]
        if self.crowded:
            self._add_up_stages()
        else:
            self._take_trouble()

    def advise(self, trail: Trail) -> Iterator[Advice]:
        """One node at a time. Only a shortlist is kept, as a node may have a million others."""
        advised: list[int] = []
        while True:
            entries = self._shortlist(trail, advised)
            allowance = self._allowance
            yield Advice((), entries[0][2])
            for (node, rest, _), (_, _, others) in pairwise(entries):
                if self._allowance != allowance:
                    break  # there are better floors now
                self._patience -= 1 / 4
                advised.append(node)
                yield Advice([(node, rest)], others)

    def _shortlist(self, trail: Trail, advised: list[int]) -> list[tuple[int, Score, Score | None]]:
        """The best nodes not yet advised, each with floors under the rest of the route and under
        the whole. The last entry stands for all the others."""
        if self._patience < 0:
            self._take_trouble()
        nodes, costs = self.legs.leaving(trail.node, first=not trail.before)
        self._patience -= 1 + len(nodes) / _LOOK
        fuel = np.zeros(len(nodes))
        if tank := self.legs.tank:
            costs, fuel = costs[:FUEL], trail.fuel * (1 + 2 * NOISE) - costs[FUEL]
            fuel[self.legs.refuels[nodes] & (fuel >= 0)] = tank.capacity
        if self.network.query.deep_space:
            costs[-1] = nodes >= self.network.systems
        rests = self._floors(trail.stage, nodes, fuel) + self._tails[trail.stage]
        totals = np.array(trail.score)[:, None] + costs + rests
        hopeful = (totals.max(axis=0) < math.inf) & (nodes != trail.node)
        if advised:
            hopeful &= ~np.isin(nodes, advised)
        most = _SHORTLIST + 4 * len(advised)
        best = lowest(totals, nodes, hopeful.nonzero()[0], most)
        columns = (map(tuple, scores[:, best].T.tolist()) for scores in (rests, totals))
        entries = list(zip(nodes[best].tolist(), *columns, strict=True))
        return entries if len(entries) == most else [*entries, (-1, (), None)]

    def _floors(self, stage: int, nodes: Ints, fuel: Floats) -> Floats:
        ruler = self.rulers[stage]
        floors = self.sweeps[stage].floors(nodes, fuel) if self.sweeps else ruler.floors(nodes)
        if self.sweeps and (self.crowded or self._widened):  # off the swept path, a ruler helps
            floors = Tallies.greater(floors, ruler.floors(nodes))
        if self.legs.tank:
            floors[:, fuel < (self._needs[stage][nodes] if self._needs else 0)] = math.inf
        return floors

    def _take_trouble(self) -> None:
        """Floors may improve in mid-search, since the ones already given out stay true."""
        legs = self.legs
        if legs.tank and (self.sweeps or not self.gauge.exact) and not self._flooded:
            self._needs, self._flooded = fuel_needed(legs), True
        for sweep in self.sweeps:
            sweep.widen()
            self._widened = True
        for stage, ruler in enumerate(() if self.sweeps else self.rulers):
            fuel = legs.tank.aboard if legs.tank and not stage else math.inf
            scout = Flood(legs, ruler.start, ruler.end) if stage else Flood.outset(legs)
            self.sweeps.append(Sweep(legs, ruler, self.gauge, fuel))
            self.sweeps[-1].reach_start(scout)
        self._patience = self._allowance = 4 * self._allowance
        self._add_up_stages()

    def _add_up_stages(self) -> None:
        """For each stage, a floor under all those after it, were the tank full at each waypoint."""
        self._tails = [np.zeros((len(self.legs.terms), 1))]
        for stage in range(len(self.rulers) - 1, 0, -1):
            start = np.array([self.rulers[stage].start])
            full = np.array([math.inf])
            self._tails.insert(0, self._tails[0] + self._floors(stage, start, full))

    def _is_crowded(self) -> bool:
        members = self.legs.roaming.nonzero()[0]
        return self.legs.roams and len(members) > 0 and self.legs.grid.crowd(members) > _CROWD
