"""The search for the best routes: A* over paths, with waypoints, fuel and alternatives.

A path is a route so far. At each node, and each stage between waypoints, the search keeps only
the paths that no other beats on both score and fuel. A heuristic says where to look first, which
changes how long the search takes and never the score of what it finds.
"""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from gmtravel.charts.places import Leg
from gmtravel.routing.network import Network
from gmtravel.routing.refuelling import Aboard, added_hours, suffices
from gmtravel.routing.scores import Score, plus, rank

Step = tuple[int, Leg]  # a node, and the leg that arrives there


class Path(NamedTuple):
    node: int
    stage: int  # the waypoints passed, not counting the start
    score: Score
    fuel: Aboard  # on leaving
    leg: Leg | None = None  # as the network gives it, whatever the fuel
    before: "Path | None" = None
    came_with: Aboard | None = None  # if the tank was filled here

    def history(self) -> list["Path"]:
        """The path as it was at each of its nodes, from the start to here."""
        paths = [self]
        while paths[-1].before:
            paths.append(paths[-1].before)
        return paths[::-1]

    def steps(self) -> list[Step]:
        return [(path.node, path.leg) for path in self.history() if path.leg]


class Candidates(NamedTuple):
    """Some nodes to try next, each with a lower bound on the score after arriving there."""

    nodes: Iterable[tuple[int, Score]]
    others: Score | None = None  # a lower bound on the whole score by any node not yet offered


Heuristic = Callable[[Path], Iterator[Candidates]]


class Branch:
    """The routes that begin alike, and then take none of the `barred` next steps."""

    def __init__(self, beginning: Sequence[Sequence[Path]], barred: frozenset[Step]) -> None:
        """`beginning` has, for each of its nodes, every way of refuelling that is worth keeping."""
        self.depth, self.roots, self.barred = len(beginning), beginning[-1], barred
        self._root_ids = set(map(id, self.roots))
        self.best: dict[tuple[int, int], list[tuple[Score, Aboard]]] = {}  # by stage and node
        for path in chain(*beginning):
            self.admits(path)

    def admits(self, path: Path) -> bool:
        """Keep a path, unless another got there as well and with fuel as good."""
        if id(path.before) in self._root_ids and (path.node, path.leg) in self.barred:
            return False
        score, own = rank(path.score), path.fuel
        rivals = self.best.setdefault((path.stage, path.node), [])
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
        return (rank(path.score), path.fuel) in self.best[path.stage, path.node]


class Search:
    def __init__(self, network: Network, heuristic: Heuristic | None = None) -> None:
        self.network, self.scorer, self.tank = network, network.scorer, network.query.tank
        self.heuristic = heuristic or self._every_next_node
        self.last_stage = len(network.waypoints) - 1
        fuel = Aboard(self.tank.aboard, self.tank.unrefined) if self.tank else Aboard(math.inf)
        self.start = Path(network.waypoints[0], 0, self.scorer.nothing, fuel)
        self.trunk = Branch([[self.start]], frozenset())  # every route
        self._queue: list[tuple[Score, int, Branch, Path, Iterator[Candidates] | None]] = []
        self._turns = count(0, -1)  # among equals the newest goes first, and so dives for the end

    def paths(self) -> Iterator[Path]:
        """Every way to the end, best first, by Lawler's method with one queue for all branches."""
        self._push(self.start.score, self.trunk, self.start)
        finished: set[Branch] = set()
        while self._queue:
            _, _, branch, path, pending = heapq.heappop(self._queue)
            if branch in finished or not branch.holds(path):
                continue
            if path.stage < self.last_stage:
                self._follow(branch, path, pending or self.heuristic(path))
                continue
            finished.add(branch)
            steps = path.steps()
            ways = self._ways_along([self.start], steps)
            if (loop := self._needless_loop(path, ways)) is None:
                yield path
            self._divide(branch, steps[:loop], ways)

    def refuelled(self, path: Path) -> Path | None:
        """Choose the best refuelling stops for a path's legs. Return None if no choice works."""
        ways = self._ways_along([self.start], path.steps())[-1]
        return ways[0] if ways else None

    def _every_next_node(self, path: Path) -> Iterator[Candidates]:
        """Offer them all at once. On a small chart, that is quicker than estimating."""
        nodes = self.network.nearby(path.node, first=not path.before)
        yield Candidates((node, self.scorer.nothing) for node in nodes)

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
                if arrived := self._arrived(path, node, leg):
                    bound = plus(arrived.score, rest)
                    for onward in filter(branch.admits, self._departures(arrived)):
                        self._push(max(bound, onward.score), branch, onward)

    def _arrived(self, path: Path, node: int, leg: Leg) -> Path | None:
        """Extend the path by one leg. Return None if the fuel runs out."""
        flown = leg._replace(unrefined=True) if path.fuel.unrefined else leg
        fuel = path.fuel.after(self.network.query.costs.fuel(flown)) if self.tank else path.fuel
        if fuel is None:
            return None
        stage = path.stage + (node == self.network.waypoints[path.stage + 1])
        score = plus(path.score, self.scorer.score(flown, self.network.drawbacks[node]))
        return Path(node, stage, score, fuel, leg, path)

    def _departures(self, arrived: Path) -> Iterator[Path]:
        """List the ways to leave a stop: with the tank filled, if it can be, and as it is."""
        tank, fuel, leg = self.tank, arrived.fuel, arrived.leg
        source = arrived.stage < self.last_stage and self.network.fuel_at(arrived.node)
        if tank and source and leg and not suffices(fuel.amount, tank.capacity):
            hours = added_hours(tank, fuel, source, self.scorer.stay(leg.goal))
            score = self.scorer.delayed(arrived.score, hours)
            full = fuel.topped_up(tank.capacity, source, tank.rules)
            yield arrived._replace(score=score, fuel=full, came_with=fuel)
        yield arrived

    def _ways_along(self, starts: list[Path], steps: Sequence[Step]) -> list[list[Path]]:
        """At the start and after each step: every way of refuelling that no other beats.

        The best comes first. Ties go to the fewest legs on unrefined fuel, then the fewest
        fillings, then those with the most refined fuel, then the latest.
        """
        history = [starts]
        ways = [((0, 0, 0), path) for path in starts]
        for node, leg in steps:
            rough = self.network.fuel_at(node) != "refined"
            found = []
            for (dirty, fills, rough_fills), path in ways:
                arrived = self._arrived(path, node, leg)
                dirty += path.fuel.unrefined
                for onward in self._departures(arrived) if arrived else ():
                    filled = onward.came_with is not None
                    found.append(
                        ((dirty, fills + filled, rough_fills + (filled and rough)), onward)
                    )
            found.sort(key=lambda way: (rank(way[1].score), way[0], -way[1].fuel.amount))
            ways = []
            for ties, path in found:
                if not any(kept.fuel.serves_for(path.fuel) for _, kept in ways):
                    ways.append((ties, path))
            history.append([path for _, path in ways])
        return history

    def _divide(self, branch: Branch, steps: list[Step], ways: list[list[Path]]) -> None:
        """Split a branch's other routes into branches, by where each first leaves this route."""
        barred = branch.barred
        for depth in range(branch.depth, len(steps) + 1):
            offshoot = Branch(ways[:depth], barred | {steps[depth - 1]})
            for root in offshoot.roots:
                self._push(root.score, offshoot, root)
            barred = frozenset()

    def _needless_loop(self, whole: Path, ways: list[list[Path]]) -> int | None:
        """Find where a route first returns from a detour for fuel that it did not need."""
        seen: dict[tuple[int, int], int] = {}
        for at, path in enumerate(whole.history()):
            if (earlier := seen.get((path.stage, path.node))) is not None:
                shorter = self._ways_along(ways[earlier], whole.steps()[at:])[-1]
                if shorter and rank(shorter[0].score) <= rank(whole.score):
                    return at
            seen[path.stage, path.node] = at
        return None
