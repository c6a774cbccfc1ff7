"""A guide for large charts, which leads the search almost straight to the end."""

import math
from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from gmtravel.charts.routing.bulk.flood import Flood, fuel_needed
from gmtravel.charts.routing.bulk.legs import Batch, Legs
from gmtravel.charts.routing.bulk.ruler import Ruler
from gmtravel.charts.routing.bulk.space import Floats, Ints, Mask, Space
from gmtravel.charts.routing.bulk.sweep import Sweep
from gmtravel.charts.routing.bulk.tallies import Gauge, ascending
from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.prices import NOISE, SPLITTER, Prices
from gmtravel.charts.routing.search import Advice, Trail

_CROWD = 1000  # with more candidates than this for each leg, a route is close to a straight line
_PATIENCE = 300  # pieces of advice, before the pilot takes more trouble


class Pilot:
    """In a crowd a ruler is guide enough, as a rule. Elsewhere, or failing that, it sweeps."""

    def __init__(self, network: Network, prices: Prices) -> None:
        self.network = network
        self.legs = Legs(
            network, prices, Space(network.nodes, network.chart.geometry), prices.terms
        )
        self.gauge, self.crowded = Gauge.of(self.legs), self._is_crowded()
        stages = pairwise(network.waypoints)
        self.rulers = [Ruler(self.legs, start, end, self.crowded) for start, end in stages]
        self.sweeps: list[Sweep] = []
        self._needs: list[Floats] = []  # the least fuel with which each node can be left
        self._patience = self._allowance = _PATIENCE
        self._tails: list[Floats] = []
        if not self.crowded:
            self._think_harder()
        self._add_up_stages()

    def advise(self, trail: Trail) -> Iterator[Advice]:
        batches = self._legs_from(trail)
        nodes = np.concatenate([np.zeros(0, np.intp), *(batch.others for batch in batches)])
        costs = np.zeros((len(self.legs.terms), len(nodes)))
        for term, row in enumerate(costs if batches else ()):
            np.concatenate([self.legs.floor(term, batch, trail.node) for batch in batches], out=row)
        fuel = np.zeros(len(nodes))
        if tank := self.legs.tank:
            costs, left = costs[:-1], trail.fuel * (1 + 2 * NOISE) - costs[-1]
            fuel = np.where(
                self.legs.refuels[nodes] & (left >= 0), np.maximum(left, tank.capacity), left
            )
        if self.network.query.deep_space:
            costs[-1] = nodes >= self.network.systems
        rests = self._floors(trail.stage, nodes, fuel) + self._tails[trail.stage]
        totals = np.array(trail.score)[:, None] + costs + rests
        hopeful = (totals.max(axis=0) < math.inf) & (nodes != trail.node)
        return self._in_order(nodes[hopeful], rests[:, hopeful], totals[:, hopeful])

    def _in_order(self, nodes: Ints, rests: Floats, totals: Floats) -> Iterator[Advice]:
        """The most promising node, then the next two, then four..."""
        big = totals * SPLITTER
        order = ascending(np.vstack([big - (big - totals), nodes]), np.arange(len(nodes)))
        turn = list(islice(order, 2))
        while True:
            self._patience -= len(turn)
            if self._patience < 0:
                self._think_harder()
            count = min(len(turn), max(1, len(turn) - 1))
            advised = [(int(nodes[at]), tuple(rests[:, at].tolist())) for at in turn[:count]]
            turn = turn[count:]
            yield Advice(advised[::-1], tuple(totals[:, turn[0]].tolist()) if turn else None)
            turn += islice(order, 2 * count)

    def _legs_from(self, trail: Trail) -> list[Batch]:
        def anything(asked: Ints, others: Ints) -> Mask:
            return np.ones(len(others), bool)

        here = np.array([trail.node])
        batches = list(self.legs.on_lanes(here, backward=False))
        if self.network.roams(trail.node, first=not trail.before):
            batches += self.legs.off_lanes(here, self.legs.grid, anything, backward=False)
        return batches

    def _floors(self, stage: int, nodes: Ints, fuel: Floats) -> Floats:
        floors = self.rulers[stage].floors(nodes)
        if self.sweeps:
            floors = self.sweeps[stage].floors(nodes, fuel, floors)
        floors[:, fuel < (self._needs[stage][nodes] if self._needs else 0)] = math.inf
        return floors

    def _think_harder(self) -> None:
        """Floors may improve in mid-search, since the ones already given out stay true."""
        tank = self.legs.tank
        if tank and not self._needs and (self.sweeps or not self.gauge.exact):
            self._needs = fuel_needed(self.legs)
        if self.sweeps:
            for sweep in self.sweeps:
                sweep.widen()
        else:
            for stage, ruler in enumerate(self.rulers):
                fuel = tank.aboard if tank and not stage else math.inf
                self.sweeps.append(Sweep(self.legs, ruler, self.gauge, fuel, self.crowded))
                scout = (
                    Flood(self.legs, ruler.start, ruler.end) if stage else Flood.outset(self.legs)
                )
                self.sweeps[-1].reach_start(scout)
        self._allowance *= 2
        self._patience = self._allowance
        self._add_up_stages()

    def _add_up_stages(self) -> None:
        """For each stage, a floor under all those after it, were the tank full at each waypoint."""
        self._tails = [np.zeros((len(self.legs.prices.terms), 1))]
        for stage in range(len(self.rulers) - 1, 0, -1):
            start, full = np.array([self.rulers[stage].start]), np.array([math.inf])
            self._tails.insert(0, self._tails[0] + self._floors(stage, start, full))

    def _is_crowded(self) -> bool:
        if not self.legs.roams or not len(members := self.legs.roaming.nonzero()[0]):
            return False
        sample = members[:: len(members) // 64 + 1]
        return self.legs.grid.crowd(sample) > _CROWD * len(sample)
