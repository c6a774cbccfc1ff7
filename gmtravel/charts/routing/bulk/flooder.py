"""The scout for large charts."""

import math
from typing import NamedTuple

import numpy as np

from gmtravel.charts.routing.bulk.flood import Flood
from gmtravel.charts.routing.bulk.legs import Legs
from gmtravel.charts.routing.bulk.space import Space
from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.prices import NOISE, Prices

_HANDFUL = 20  # nodes
_LARGE = 1 / 4  # of the chart


class Sides(NamedTuple):
    """A stage that could not be flown, and what was reached from each of its ends."""

    stage: Network
    ahead: Flood
    behind: Flood

    def hold_for(self, stage: Network) -> bool:
        """Whether another stage differs from this one by a longer range at most."""
        own = self.stage
        alike = (stage.waypoints, stage.open) == (own.waypoints, own.open)
        longer = max(stage.reach.range, own.reach.range)
        return alike and stage.reach == own.reach._replace(range=longer)


class Flooder:
    """What a failed try reached is kept for the next, at a longer range."""

    def __init__(self, network: Network) -> None:
        self._space = Space(network.nodes, network.chart.geometry)
        self._sides: Sides | None = None

    def passes(self, network: Network) -> bool:
        if network.query.tank:
            return self._onward(network)[1].arrived
        return all(map(self._sides_meet, network.stages()))

    def nearest(self, network: Network) -> tuple[int, int]:
        stage, ahead = self._onward(network)
        start, end = network.waypoints[stage : stage + 2]
        if not network.query.tank:
            behind = Flood(ahead.legs, end, start, backward=True)
            if ahead.size > len(network) * _LARGE:  # then the other side costs no more to know
                behind.run()
            self._sides = Sides(list(network.stages())[stage], ahead, behind)
        nodes = np.append(start, ahead.reached.nonzero()[0])
        distances = np.fmin(self._space.lengths(nodes, end), math.inf)
        return stage, int(nodes[distances.round(9).argmin()])

    def gap(self) -> float:
        if not self._sides:
            return math.inf
        sides = self._sides.ahead, self._sides.behind
        stuck, other = sorted(sides, key=lambda side: (len(side.waiting) > 0, side.size))
        legs = stuck.legs
        if stuck.size <= _HANDFUL:  # what shuts them in is likely to be the worst of it
            beyond = ~stuck.reached
        elif min(stuck.size, other.size) > legs.size * _LARGE:  # there is little else to use
            beyond = other.reached
        else:
            return math.inf
        here, there = ((legs.roaming & side).nonzero()[0] for side in (stuck.reached, beyond))
        if not (legs.roams and len(here) and len(there)):
            return math.inf
        return legs.network.flown(self._space.gap(here, there))

    def _legs(self, network: Network) -> Legs:
        return Legs(network, self._space, Prices(network.query), terms=())

    def _onward(self, network: Network) -> tuple[int, Flood]:
        """The last stage that the ship can begin, and the flood over it."""
        legs = self._legs(network)
        stage, flood = 0, Flood.outset(legs)
        for goal in network.waypoints[2:]:
            flood.run(until=NOISE)  # to leave the waypoint with all the fuel that it can
            if not flood.arrived:
                return stage, flood
            stage = stage + 1
            flood = Flood(legs, flood.goal, goal, flood.burnt[flood.goal])
        flood.run()
        return stage, flood

    def _sides_meet(self, stage: Network) -> bool:
        """Spread from both ends, always from the smaller side, until one runs dry."""
        earlier = self._sides if self._sides and self._sides.hold_for(stage) else None
        if earlier and earlier.stage.reach == stage.reach:
            return False
        legs, (start, end) = self._legs(stage), stage.waypoints
        ahead = Flood.outset(legs)
        behind = Flood(legs, end, start, backward=True)
        if earlier:
            ahead.resume(earlier.ahead)
            behind.resume(earlier.behind)
        met = bool((ahead.reached & behind.reached).any())
        while not met and len(ahead.waiting) and len(behind.waiting):
            side, other = (ahead, behind) if ahead.size < behind.size else (behind, ahead)
            met = bool((other.burnt[side.spread()] < math.inf).any())
        if not met:
            self._sides = Sides(stage, ahead, behind)
        return met
