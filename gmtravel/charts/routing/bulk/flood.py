"""Which nodes a ship can get to at all, whatever the cost."""

import math
from functools import cached_property
from itertools import pairwise

import numpy as np

from gmtravel.charts.routing.bulk.legs import Batch, Legs
from gmtravel.charts.routing.bulk.space import Floats, Grid, Ints, Mask, Space
from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.prices import NOISE, Prices

_CROWD = 400  # candidates for each node of a wave, past which listing pairs is the slow way
_FIRST_WAVES = 48  # nodes
_HANDFUL = 6


class Flood:
    """Spreads from a node, nearest the goal first, and so arrives early if it can arrive at all.

    `burnt` holds for each node the least fuel used since the tank was last full, or infinity.
    Going backward, that is the fuel which the ship needs on leaving the node.
    """

    def __init__(
        self, legs: Legs, node: int, goal: int, burnt: float = 0, backward: bool = False
    ) -> None:
        self.legs, self.goal, self.backward = legs, goal, backward
        self.burnt = np.full(len(legs.open), math.inf)
        self.burnt[node] = burnt
        self.waiting, self.size = np.array([node]), 1
        self._slots = np.empty(len(legs.open), np.intp)
        self._full = self._pace = 0.0
        if tank := legs.tank:
            # Fuel burnt weighs against distance left, or most nodes would be visited many times.
            self._pace = 2 * legs.radius / (legs.curves[-1].most or math.inf)
            self._full = max(tank.capacity, tank.aboard if backward else 0) * (1 + 2 * NOISE)

    @classmethod
    def outset(cls, legs: Legs) -> "Flood":
        """From where the ship starts, with the fuel that it has, and its first leg flown."""
        network, tank = legs.network, legs.tank
        start, goal = network.waypoints[:2]
        flood = cls(legs, start, goal, tank.capacity - tank.aboard if tank else 0)
        flood.spread(free=network.reach.first_leg_free)
        return flood

    @property
    def arrived(self) -> bool:
        return bool(self.burnt[self.goal] < math.inf)

    @property
    def reached(self) -> Ints:
        return (self.burnt < math.inf).nonzero()[0]

    def resume(self, earlier: "Flood") -> None:
        """Take over all that was reached with a shorter range."""
        self.burnt = np.minimum(self.burnt, earlier.burnt)
        self.waiting = self.reached
        self.size = len(self.waiting)

    def run(self, until: float = math.inf) -> None:
        """Spread until the goal is reached with less than so much burnt, or until nothing waits."""
        while len(self.waiting) and self.burnt[self.goal] >= until:
            self.spread()

    def spread(self, free: bool = False) -> Ints:
        """Go one leg on from some waiting nodes, and give the nodes that this improves.

        If `free`, the leg may leave the lanes whatever the drive's habit.
        """
        wave, most = self.waiting, _FIRST_WAVES + self.size // 16
        if len(wave) > most:
            wave = wave[(self._to_goal[wave] + self._pace * self.burnt[wave]).argpartition(most)]
        wave, later = wave[:most], wave[most:]
        found = [self._arrive(wave, batch) for batch in self.legs.on_lanes(wave, self.backward)]
        if self.legs.roams or free:
            found += self._roam(wave)
        improved = np.concatenate([wave[:0], *found])
        self.size += len(improved)
        dead = self.legs.tank and not self.legs.dry_stops_help
        waiting = np.append(later, improved[self.burnt[improved] == 0] if dead else improved)
        self._slots[waiting] = turns = np.arange(len(waiting))
        self.waiting = waiting[self._slots[waiting] == turns]
        return improved

    def _roam(self, wave: Ints) -> list[Ints]:
        legs, burnt, found = self.legs, self.burnt, []
        if not legs.tank and self._grid.crowd(wave[:: 1 + len(wave) // 32]) > 32 * _CROWD:
            plain = legs.roaming[wave] & ~legs.overruled(wave)
            unreached = (legs.roaming & (burnt == math.inf)).nonzero()[0]
            found.append(legs.space.within(wave[plain], unreached, legs.radius))
            burnt[found[0]], wave = 0, wave[~plain]
        least = np.maximum(burnt[wave], 0)

        def wanted(asked: Ints, others: Ints) -> Mask:
            return burnt[others] > (least[asked] if legs.tank else 0)

        batches = legs.off_lanes(wave, self._grid, wanted, self.backward)
        return found + [self._arrive(wave, batch) for batch in batches]

    def _arrive(self, wave: Ints, batch: Batch) -> Ints:
        legs, nodes = self.legs, batch.others
        if not legs.tank:
            nodes = nodes[self.burnt[nodes] > 0]
            self.burnt[nodes] = 0
            return nodes
        own = wave[batch.asked]
        burnt = self.burnt[own] + legs.floor(-1, batch, nodes if self.backward else own)
        left = np.where(legs.refuels[nodes], 0, burnt)
        better = (burnt <= self._full) & (left * (1 + NOISE) < self.burnt[nodes])
        np.minimum.at(self.burnt, nodes[better], left[better])
        return nodes[better]

    @cached_property
    def _to_goal(self) -> Floats:
        return self.legs.space.lengths(slice(None), self.goal)

    @cached_property
    def _grid(self) -> Grid:
        legs = self.legs
        if legs.tank or self.size < len(self.burnt) // 8:
            return legs.grid
        return Grid(legs.space, (legs.roaming & (self.burnt == math.inf)).nonzero()[0], legs.radius)


def fuel_needed(legs: Legs) -> list[Floats]:
    """For each stage of a route, the least fuel with which to leave each node and still finish."""
    needs: list[Floats] = []
    for end, start in pairwise(reversed(legs.network.waypoints)):
        flood = Flood(legs, end, start, needs[0][end] if needs else 0, backward=True)
        flood.run(until=-math.inf)
        needs.insert(0, flood.burnt * (1 - NOISE))
    return needs


class Flooder:
    """A scout for large charts. What a failed try reached is kept for the next, longer range."""

    def __init__(self) -> None:
        self._space: Space | None = None
        self._sides: tuple[Flood, Flood] | None = None  # of the last stage that could not be flown

    def passes(self, network: Network) -> bool:
        if network.query.tank:
            return self._onward(network)[1].arrived
        return all(map(self._meet, network.stages()))

    def nearest(self, network: Network) -> tuple[int, int]:
        stage, flood = self._onward(network)
        start = network.waypoints[stage]
        if not network.query.tank:
            self._sides = flood, Flood(flood.legs, flood.goal, start, backward=True)
        nodes = np.append(start, flood.reached)
        distances = np.fmin(flood.legs.space.lengths(nodes, flood.goal), math.inf)
        return stage, int(nodes[distances.round(9).argmin()])

    def gap(self) -> float:
        if not self._sides:
            return math.inf
        legs, length = self._sides[0].legs, math.inf
        sides = [(legs.roaming & (side.burnt < math.inf)).nonzero()[0] for side in self._sides]
        stuck = sides[bool(len(self._sides[0].waiting))]
        if 0 < len(stuck) <= _HANDFUL:  # what keeps them in is likely the worst of it
            others = legs.roaming.copy()
            others[stuck] = False
            gaps = (legs.space.lengths(slice(None), node)[others] for node in stuck)
            length = min(float(lengths.min(initial=math.inf)) for lengths in gaps)
        elif all(map(len, sides)):
            node = sides[1][0]
            for side in sides * 2:  # to and fro, each time to the nearest
                lengths = legs.space.lengths(side, node)
                node, length = side[lengths.argmin()], float(lengths.min())
        return legs.network.flown(length) if length < math.inf else length

    def _legs(self, network: Network) -> Legs:
        self._space = self._space or Space(network.nodes, network.chart.geometry)
        return Legs(network, Prices(network.query), self._space, ())

    def _onward(self, network: Network) -> tuple[int, Flood]:
        """The last stage that the ship can begin, and the flood over it."""
        legs = self._legs(network)
        stage, flood = 0, Flood.outset(legs)
        for goal in network.waypoints[2:]:
            flood.run(until=NOISE)  # to leave the waypoint with all the fuel that it can
            if not flood.arrived:
                return stage, flood
            stage, flood = stage + 1, Flood(legs, flood.goal, goal, flood.burnt[flood.goal])
        flood.run()
        return stage, flood

    def _meet(self, stage: Network) -> bool:
        """Spread from both ends, always from the side that is smaller, until one runs dry."""
        if self._still_apart(stage):
            return False
        legs, (start, end) = self._legs(stage), stage.waypoints
        ahead, behind = sides = Flood.outset(legs), Flood(legs, end, start, backward=True)
        if self._sides and self._extends(stage):
            for side, earlier in zip(sides, self._sides, strict=True):
                side.resume(earlier)
        met = bool(((ahead.burnt < math.inf) & (behind.burnt < math.inf)).any())
        while not met and len(ahead.waiting) and len(behind.waiting):
            side, other = (ahead, behind) if ahead.size < behind.size else (behind, ahead)
            met = bool((other.burnt[side.spread()] < math.inf).any())
        if not met:
            self._sides = sides
        return met

    def _extends(self, stage: Network) -> bool:
        """Whether a stage allows every leg that the last failure did."""
        assert self._sides
        ahead, behind = self._sides
        before = ahead.legs.network
        same = stage.waypoints == [behind.goal, ahead.goal] and stage.open == before.open
        same &= stage.reach.first_leg_free == before.reach.first_leg_free
        return same and stage.reach.range >= before.reach.range

    def _still_apart(self, stage: Network) -> bool:
        if not (self._sides and self._extends(stage)):
            return False
        return stage.reach.range == self._sides[0].legs.network.reach.range
