"""Whether a ship can get somewhere at all on a large chart, by flood fill."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gmtravel.routing.large.leg_arrays import FUEL, Batch, LegArrays
from gmtravel.routing.large.spatial import Floats, Grid, Ints, Mask, Space, distinct
from gmtravel.routing.network import Network
from gmtravel.routing.scores import NOISE

_REGRID = 400  # the fewest nodes that are reached between one grid and the next
_FIRST_WAVES = 12  # nodes
_GROWTH = 24  # a wave grows by a node for this many that have gone before
_HANDFUL = 20  # nodes
_LARGE = 1 / 4  # of the chart


class FloodFill:
    """Spreads from a node, nearest the goal first, and so arrives early if it can arrive at all.

    `burnt` holds for each node the least fuel used since the tank was last full, or infinity.
    Going backward, that is the fuel which the ship needs on leaving the node.
    """

    def __init__(
        self, legs: LegArrays, node: int, goal: int, burnt: float = 0, backward: bool = False
    ) -> None:
        self.legs, self.goal, self.backward = legs, goal, backward
        self.burnt = np.full(legs.size, math.inf)
        self.burnt[node] = burnt
        self.waiting, self.size = self.reached.nonzero()[0], 1
        self._spread = 0  # the nodes that have been passed on
        self._grid: Grid | None = None
        self._regrid_at = math.inf if legs.tank else legs.size / 3
        self._full = legs.tank.capacity * (1 + 2 * NOISE) if legs.tank else 0

    @classmethod
    def from_start(cls, legs: LegArrays) -> "FloodFill":
        """Start a fill at the ship's place, with the fuel that it has and its first leg flown."""
        network, tank = legs.network, legs.tank
        start, goal = network.waypoints[:2]
        flood = cls(legs, start, goal, tank.capacity - tank.aboard if tank else 0)
        flood.spread(free=network.reach.first_leg_free)
        return flood

    @property
    def arrived(self) -> bool:
        return bool(self.burnt[self.goal] < math.inf)

    @property
    def reached(self) -> Mask:
        return self.burnt < math.inf

    def resume(self, earlier: "FloodFill") -> None:
        """Take over all that was reached with a shorter range."""
        self.burnt = np.minimum(self.burnt, earlier.burnt)
        self.waiting = self.reached.nonzero()[0]
        self.size = len(self.waiting)
        self._spread = self.size

    def run(self, until: float = math.inf, most_nodes: float = math.inf) -> None:
        """Spread until the goal is reached with less than so much burnt, or until nothing waits."""
        while len(self.waiting) and self.burnt[self.goal] >= until and self.size < most_nodes:
            self.spread()

    def spread(self, free: bool = False) -> Ints:
        """Go one leg on from some waiting nodes, and give the nodes that this improves.

        If `free`, the leg may leave the lanes whatever the drive's habit.
        """
        wave = self.waiting
        most = _FIRST_WAVES + self._spread // _GROWTH
        if len(wave) > most:
            to_goal = self.legs.space.lengths(wave, self.goal)
            wave = wave[to_goal.argpartition(most)]
        wave, later = wave[:most], wave[most:]
        grid = self._fresh_grid() if self.legs.roams or free else None
        batches = self.legs.batches(wave, grid, self._may_gain, self.backward)
        found = [self._arrive(wave, batch) for batch in batches]
        improved = distinct(np.concatenate([wave[:0], *found]))
        self.size += len(improved)
        self._spread += len(wave)
        self.waiting = distinct(np.append(later, improved))
        return improved

    def _may_gain(self, _: Ints, others: Ints) -> Mask:
        return self.burnt[others] > 0

    def _fresh_grid(self) -> Grid:
        """Once most nodes are reached, it pays to make a grid of just the others."""
        if self.size > self._regrid_at:
            left = np.flatnonzero(self.legs.roaming & (self.burnt > 0))
            self._grid = Grid(self.legs.space, left, self.legs.radius)
            self._regrid_at = self.size + max(_REGRID, 0.8 * np.count_nonzero(self.burnt))
        return self._grid or self.legs.grid

    def _arrive(self, wave: Ints, batch: Batch) -> Ints:
        legs, nodes = self.legs, batch.others
        if not legs.tank:
            nodes = nodes.compress(self.burnt[nodes] > 0)
            self.burnt[nodes] = 0
            return nodes
        own = wave[batch.asked]
        burnt = self.burnt[own] + legs.bound(FUEL, batch)
        left = np.where(legs.refuels[nodes], 0, burnt)
        better = (burnt <= self._full) & (nodes != own) & (left * (1 + NOISE) < self.burnt[nodes])
        np.minimum.at(self.burnt, nodes[better], left[better])
        return nodes.compress(better)


def fuel_needed(legs: LegArrays) -> list[Floats]:
    """For each stage of a route, the least fuel with which to leave each node and still finish."""
    needs: list[Floats] = []
    for end, start in pairwise(reversed(legs.network.waypoints)):
        flood = FloodFill(legs, end, start, needs[0][end] if needs else 0, backward=True)
        flood.run(until=-math.inf)
        needs.insert(0, flood.burnt * (1 - NOISE))
    return needs


def _flood_route(legs: LegArrays) -> tuple[int, FloodFill]:
    """The last stage that the ship can begin, and the flood over it."""
    stage, flood = 0, FloodFill.from_start(legs)
    for goal in legs.network.waypoints[2:]:
        flood.run(until=NOISE)  # to leave the waypoint with all the fuel that it can
        if not flood.arrived:
            return stage, flood
        stage += 1
        flood = FloodFill(legs, flood.goal, goal, flood.burnt[flood.goal])
    flood.run()
    return stage, flood


class Sides(NamedTuple):
    """A stage that could not be flown, and what was reached from each of its ends."""

    stage: Network
    ahead: FloodFill
    behind: FloodFill

    def hold_for(self, stage: Network) -> bool:
        """Say whether these results apply to another stage, which differs only by more range."""
        own = self.stage
        alike = (stage.waypoints, stage.open) == (own.waypoints, own.open)
        alike &= stage.query.avoid_hazards == own.query.avoid_hazards
        longer = max(stage.reach.range, own.reach.range)
        return alike and stage.reach == own.reach._replace(range=longer)


class FloodReachability:
    """`SearchReachability` for a large chart. It keeps what a failed try reached, for the next."""

    def __init__(self, network: Network) -> None:
        self._space = Space(network.nodes, network.chart.geometry)
        self._sides: Sides | None = None

    def passes(self, network: Network) -> bool:
        if network.query.tank:
            return _flood_route(self._legs(network))[1].arrived
        return all(map(self._sides_meet, network.stages()))

    def nearest(self, network: Network) -> tuple[int, int]:
        stage, ahead = _flood_route(self._legs(network))
        start, end = network.waypoints[stage : stage + 2]
        if not network.query.tank:
            behind = FloodFill(ahead.legs, end, start, backward=True)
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

    def _legs(self, network: Network) -> LegArrays:
        return LegArrays(network, self._space, terms=())

    def _sides_meet(self, stage: Network) -> bool:
        """Spread from both ends, always from the smaller side, until one runs dry."""
        earlier = self._sides if self._sides and self._sides.hold_for(stage) else None
        if earlier and earlier.stage.reach == stage.reach:
            return False
        legs, (start, end) = self._legs(stage), stage.waypoints
        ahead = FloodFill.from_start(legs)
        behind = FloodFill(legs, end, start, backward=True)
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
