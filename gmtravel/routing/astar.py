"""The search for the best routes: A* over paths, with waypoints, fuel and alternatives.

A path is a route so far. At each node, and each stage between waypoints, the search keeps only
the paths that no other beats on both score and fuel. A heuristic says where to look first, which
changes how long the search takes and never the score of what it finds.
"""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple, Protocol

from gmtravel.charts.places import Leg
from gmtravel.routing.network import Network
from gmtravel.routing.paths import Extender, Path, Steps
from gmtravel.routing.refuelling import Aboard
from gmtravel.routing.scores import Score, Scorer, plus, rank


class Candidates(NamedTuple):
    """Some nodes to try next, each with a lower bound on the score after arriving there."""

    nodes: Iterable[tuple[int, Score]]
    others: Score | None = None  # a lower bound on the whole score by any node not yet offered


class Heuristic(Protocol):
    def candidates(self, path: Path) -> Iterator[Candidates]: ...


class NoHeuristic(NamedTuple):
    """Offers every next node at once. On a small chart, that is quicker than estimating."""

    network: Network
    scorer: Scorer

    def candidates(self, path: Path) -> Iterator[Candidates]:
        nodes = self.network.nearby(path.node, first=not path.before)
        yield Candidates((node, self.scorer.nothing) for node in nodes)


class Branch:
    """The routes that begin alike, and then take none of the `barred` next steps."""

    def __init__(
        self, beginning: Sequence[Sequence[Path]], barred: frozenset[tuple[int, Leg | None]]
    ) -> None:
        """`beginning` has, for each of its nodes, every way of refuelling that is worth keeping."""
        self.depth, self.roots, self.barred = len(beginning), beginning[-1], barred
        self._root_ids = set(map(id, self.roots))
        self._best: dict[tuple[int, int], list[tuple[Score, Aboard]]] = {}
        for path in chain(*beginning):
            self.admits(path)

    def admits(self, path: Path) -> bool:
        """Keep a path, unless another got there as well and with fuel as good."""
        if id(path.before) in self._root_ids and (path.node, path.leg) in self.barred:
            return False
        score, own = rank(path.score), path.fuel
        rivals = self._best.setdefault((path.stage, path.node), [])
        for best, fuel in rivals:
            if best <= score and fuel.serves_for(own):
                return False
        rivals[:] = [
            (best, fuel) for best, fuel in rivals if best < score or not own.serves_for(fuel)
        ]
        rivals.append((score, own))
        return True

    def holds(self, path: Path) -> bool:
        """Say whether a path is still worth following: no better one has been admitted since."""
        return (rank(path.score), path.fuel) in self._best[path.stage, path.node]


class Search:
    def __init__(self, network: Network, scorer: Scorer, heuristic: Heuristic) -> None:
        self.network, self.heuristic = network, heuristic
        self.extender = Extender(network, scorer)
        self._queue: list[tuple[Score, int, Branch, Path, Iterator[Candidates] | None]] = []
        self._turns = count(0, -1)  # among equals the newest goes first, and so dives for the end

    def paths(self) -> Iterator[Path]:
        """Every way to the end, best first, by Lawler's method with one queue for all branches."""
        start = self.extender.start
        self._open(Branch([[start]], frozenset()))
        finished: set[Branch] = set()
        while self._queue:
            _, _, branch, path, pending = heapq.heappop(self._queue)
            if branch in finished or not branch.holds(path):
                continue
            if path.stage < self.extender.last_stage:
                self._follow(branch, path, pending or self.heuristic.candidates(path))
                continue
            finished.add(branch)
            steps = path.steps()
            ways = [[start], *self.extender.along([start], steps)]
            if (loop := self._needless_loop(path, ways)) is None:
                yield path
            self._divide(branch, steps[:loop], ways)

    def _open(self, branch: Branch) -> None:
        for root in branch.roots:
            self._push(root.score, branch, root)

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
                if arrived := self.extender.arrived(path, node, leg):
                    bound = plus(arrived.score, rest)
                    for onward in filter(branch.admits, self.extender.departures(arrived)):
                        self._push(max(bound, onward.score), branch, onward)

    def _divide(self, branch: Branch, steps: Steps, ways: Sequence[Sequence[Path]]) -> None:
        """Split a branch's other routes into branches, by where each first leaves this route."""
        barred = branch.barred
        for depth in range(branch.depth, len(steps) + 1):
            self._open(Branch(ways[:depth], barred | {steps[depth - 1]}))
            barred = frozenset()

    def _needless_loop(self, whole: Path, ways: Sequence[Sequence[Path]]) -> int | None:
        """Find where a route first returns from a detour for fuel that it did not need."""
        seen: dict[tuple[int, int], int] = {}
        for at, path in enumerate(whole.history()):
            if (earlier := seen.get((path.stage, path.node))) is not None:
                shorter = self.extender.best_along(ways[earlier], whole.steps()[at:])
                if shorter and rank(shorter.score) <= rank(whole.score):
                    return at
            seen[path.stage, path.node] = at
        return None
