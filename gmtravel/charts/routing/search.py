"""The search for the best routes: A* over trails, with waypoints, fuel and alternatives.

A trail is a route so far. At each node, and each stage between waypoints, the search keeps only
the trails that no other beats on both score and fuel. A guide says where to look first, which
changes how long the search takes and never the score of what it finds.
"""

import heapq
import math
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple, Protocol

from gmtravel.charts.places import Leg
from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.prices import Prices, Score, plus, rank
from gmtravel.charts.routing.refuelling import after_leg, suffices


class Trail(NamedTuple):
    node: int
    stage: int  # the waypoints passed, not counting the start
    score: Score
    fuel: float  # on leaving, had the tank been filled at every chance
    leg: Leg | None = None
    before: "Trail | None" = None

    def history(self) -> list["Trail"]:
        """The trail as it was at each of its nodes, from the start to here."""
        trails = [self]
        while trails[-1].before:
            trails.append(trails[-1].before)
        return trails[::-1]

    def steps(self) -> list[tuple[int, Leg]]:
        return [(trail.node, trail.leg) for trail in self.history() if trail.leg]


class Advice(NamedTuple):
    """Some nodes to try next, each with a floor under the score from there to the end."""

    nodes: Iterable[tuple[int, Score]]
    others: Score | None = None  # a floor under the whole score by any node not yet advised


class Guide(Protocol):
    def advise(self, trail: Trail) -> Iterator[Advice]: ...


class NoGuide(NamedTuple):
    """Tries everything at once, which on a small chart is quicker than thinking."""

    network: Network
    prices: Prices

    def advise(self, trail: Trail) -> Iterator[Advice]:
        nodes = self.network.nearby(trail.node, first=not trail.before)
        yield Advice((node, self.prices.nothing) for node in nodes)


class Branch:
    """The routes that begin as `root` does, and then take none of the `barred` next steps."""

    def __init__(self, root: Trail, barred: frozenset[tuple[int, Leg | None]]) -> None:
        self.root, self.barred = root, barred
        self._best: dict[tuple[int, int], list[tuple[Score, float]]] = {}
        for trail in root.history():
            self.admits(trail)

    def admits(self, trail: Trail) -> bool:
        """Keep a trail, unless another got there as well and with as much fuel."""
        if trail.before is self.root and (trail.node, trail.leg) in self.barred:
            return False
        score = rank(trail.score)
        rivals = self._best.setdefault((trail.stage, trail.node), [])
        for best, fuel in rivals:
            if best <= score and suffices(fuel, trail.fuel):
                return False
        rivals[:] = [(best, fuel) for best, fuel in rivals if best < score or fuel > trail.fuel]
        rivals.append((score, trail.fuel))
        return True

    def holds(self, trail: Trail) -> bool:
        """Whether no better trail has come along since this one was admitted."""
        return (rank(trail.score), trail.fuel) in self._best[trail.stage, trail.node]


class Search:
    def __init__(self, network: Network, prices: Prices, guide: Guide) -> None:
        self.network, self.prices, self.guide = network, prices, guide
        self.tank = network.query.tank
        self._last_stage = len(network.waypoints) - 1
        self._queue: list[tuple[Score, int, Branch, Trail, Iterator[Advice] | None]] = []
        self._turns = count(0, -1)  # among equals the newest goes first, and so dives for the end

    def trails(self) -> Iterator[Trail]:
        """Every way to the end, best first, by Lawler's method with one queue for all branches."""
        fuel = self.tank.aboard if self.tank else math.inf
        start = Trail(self.network.waypoints[0], 0, self.prices.nothing, fuel)
        self._push(start.score, Branch(start, frozenset()), start)
        finished: set[Branch] = set()
        while self._queue:
            _, _, branch, trail, advice = heapq.heappop(self._queue)
            if branch in finished or not branch.holds(trail):
                continue
            if trail.stage < self._last_stage:
                self._follow(branch, trail, advice or self.guide.advise(trail))
                continue
            finished.add(branch)
            history = trail.history()
            if (loop := self._needless_loop(history)) is None:
                yield trail
            self._divide(branch, history if loop is None else history[: loop + 1])

    def _push(
        self, floor: Score, branch: Branch, trail: Trail, advice: Iterator[Advice] | None = None
    ) -> None:
        heapq.heappush(self._queue, (rank(floor), next(self._turns), branch, trail, advice))

    def _follow(self, branch: Branch, trail: Trail, advice: Iterator[Advice]) -> None:
        nodes, others = next(advice)
        if others:
            self._push(others, branch, trail, advice)
        for node, rest in nodes:
            for leg in self.network.legs(trail.node, node, first=not trail.before):
                onward = self._extended(trail, node, leg)
                if onward and branch.admits(onward):
                    self._push(plus(onward.score, rest), branch, onward)

    def _extended(self, trail: Trail, node: int, leg: Leg) -> Trail | None:
        network, fuel = self.network, trail.fuel
        if self.tank:
            fuel = after_leg(self.tank, fuel, self.prices.fuel(leg), bool(network.fuel_at(node)))
            if fuel < 0:
                return None
        stage = trail.stage + (node == network.waypoints[trail.stage + 1])
        score = plus(trail.score, self.prices.score(leg, ends_empty=node >= network.systems))
        return Trail(node, stage, score, fuel, leg, trail)

    def _divide(self, branch: Branch, history: list[Trail]) -> None:
        """Share out the rest of a branch's routes by where each first parts from this one."""
        barred = branch.barred
        for trail in history[len(branch.root.history()) :]:
            root = trail.before or trail
            self._push(root.score, Branch(root, barred | {(trail.node, trail.leg)}), root)
            barred = frozenset()

    def _needless_loop(self, history: list[Trail]) -> int | None:
        """Where a route first comes back from fetching fuel that it could have done without."""
        seen: dict[tuple[int, int], Trail] = {}
        for at, trail in enumerate(history):
            if shorter := seen.get((trail.stage, trail.node)):
                for later in history[at + 1 :]:
                    shorter = (
                        shorter and later.leg and self._extended(shorter, later.node, later.leg)
                    )
                if shorter:
                    return at
            seen[trail.stage, trail.node] = trail
        return None
