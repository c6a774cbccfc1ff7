"""The search for the best routes: A* over paths, with waypoints, fuel and alternatives.

A path is a route so far. At each node, and each stage between waypoints, the search keeps only
the paths that no other beats on both score and fuel. A heuristic says where to look first, which
changes how long the search takes and never the score of what it finds.
"""

import heapq
import math
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple, Protocol

from gmtravel.charts.places import Leg
from gmtravel.routing.network import Network
from gmtravel.routing.refuelling import after_leg, suffices
from gmtravel.routing.scores import Score, Scorer, plus, rank


class Path(NamedTuple):
    node: int
    stage: int  # the waypoints passed, not counting the start
    score: Score
    fuel: float  # on leaving, had the tank been filled at every chance
    leg: Leg | None = None
    before: "Path | None" = None

    def history(self) -> list["Path"]:
        """The path as it was at each of its nodes, from the start to here."""
        paths = [self]
        while paths[-1].before:
            paths.append(paths[-1].before)
        return paths[::-1]

    def steps(self) -> list[tuple[int, Leg]]:
        return [(path.node, path.leg) for path in self.history() if path.leg]


class Candidates(NamedTuple):
    """Some nodes to try next, each with a lower bound on the score from there to the end."""

    nodes: Iterable[tuple[int, Score]]
    others: Score | None = None  # a lower bound on the whole score by any node not yet offered


class Heuristic(Protocol):
    def candidates(self, path: Path) -> Iterator[Candidates]: ...


class NoHeuristic(NamedTuple):
    """Tries everything at once, which on a small chart is quicker than thinking."""

    network: Network
    scorer: Scorer

    def candidates(self, path: Path) -> Iterator[Candidates]:
        nodes = self.network.nearby(path.node, first=not path.before)
        yield Candidates((node, self.scorer.nothing) for node in nodes)


class Branch:
    """The routes that begin as `root` does, and then take none of the `barred` next steps."""

    def __init__(self, root: Path, barred: frozenset[tuple[int, Leg | None]]) -> None:
        self.root, self.barred = root, barred
        self._best: dict[tuple[int, int], list[tuple[Score, float]]] = {}
        for path in root.history():
            self.admits(path)

    def admits(self, path: Path) -> bool:
        """Keep a path, unless another got there as well and with as much fuel."""
        if path.before is self.root and (path.node, path.leg) in self.barred:
            return False
        score = rank(path.score)
        rivals = self._best.setdefault((path.stage, path.node), [])
        for best, fuel in rivals:
            if best <= score and suffices(fuel, path.fuel):
                return False
        rivals[:] = [(best, fuel) for best, fuel in rivals if best < score or fuel > path.fuel]
        rivals.append((score, path.fuel))
        return True

    def holds(self, path: Path) -> bool:
        """Whether no better path has come along since this one was admitted."""
        return (rank(path.score), path.fuel) in self._best[path.stage, path.node]


class Search:
    def __init__(self, network: Network, scorer: Scorer, heuristic: Heuristic) -> None:
        self.network, self.scorer, self.heuristic = network, scorer, heuristic
        self.tank = network.query.tank
        self._last_stage = len(network.waypoints) - 1
        self._queue: list[tuple[Score, int, Branch, Path, Iterator[Candidates] | None]] = []
        self._turns = count(0, -1)  # among equals the newest goes first, and so dives for the end

    def paths(self) -> Iterator[Path]:
        """Every way to the end, best first, by Lawler's method with one queue for all branches."""
        fuel = self.tank.aboard if self.tank else math.inf
        start = Path(self.network.waypoints[0], 0, self.scorer.nothing, fuel)
        self._push(start.score, Branch(start, frozenset()), start)
        finished: set[Branch] = set()
        while self._queue:
            _, _, branch, path, pending = heapq.heappop(self._queue)
            if branch in finished or not branch.holds(path):
                continue
            if path.stage < self._last_stage:
                self._follow(branch, path, pending or self.heuristic.candidates(path))
                continue
            finished.add(branch)
            history = path.history()
            if (loop := self._needless_loop(history)) is None:
                yield path
            self._divide(branch, history if loop is None else history[: loop + 1])

    def _push(
        self, bound: Score, branch: Branch, path: Path, pending: Iterator[Candidates] | None = None
    ) -> None:
        heapq.heappush(self._queue, (rank(bound), next(self._turns), branch, path, pending))

    def _follow(self, branch: Branch, path: Path, pending: Iterator[Candidates]) -> None:
        nodes, others = next(pending)
        if others:
            self._push(others, branch, path, pending)
        for node, rest in nodes:
            for leg in self.network.legs(path.node, node, first=not path.before):
                onward = self._extended(path, node, leg)
                if onward and branch.admits(onward):
                    self._push(plus(onward.score, rest), branch, onward)

    def _extended(self, path: Path, node: int, leg: Leg) -> Path | None:
        network, fuel = self.network, path.fuel
        if self.tank:
            fuel = after_leg(self.tank, fuel, self.scorer.fuel(leg), bool(network.fuel_at(node)))
            if fuel < 0:
                return None
        stage = path.stage + (node == network.waypoints[path.stage + 1])
        score = plus(path.score, self.scorer.score(leg, network.drawbacks[node]))
        return Path(node, stage, score, fuel, leg, path)

    def _divide(self, branch: Branch, history: list[Path]) -> None:
        """Share out the rest of a branch's routes by where each first parts from this one."""
        barred = branch.barred
        for path in history[len(branch.root.history()) :]:
            root = path.before or path
            self._push(root.score, Branch(root, barred | {(path.node, path.leg)}), root)
            barred = frozenset()

    def _needless_loop(self, history: list[Path]) -> int | None:
        """Where a route first comes back from fetching fuel that it could have done without."""
        seen: dict[tuple[int, int], Path] = {}
        for at, path in enumerate(history):
            if shorter := seen.get((path.stage, path.node)):
                for later in history[at + 1 :]:
                    shorter = (
                        shorter and later.leg and self._extended(shorter, later.node, later.leg)
                    )
                if shorter:
                    return at
            seen[path.stage, path.node] = path
        return None
