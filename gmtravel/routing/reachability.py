"""Whether a ship can get somewhere at all, which is quicker to learn than the best way there."""

import math
from collections.abc import Iterator
from typing import Protocol

from gmtravel.routing.astar import Candidates, NoHeuristic, Search
from gmtravel.routing.network import Network
from gmtravel.routing.paths import Path
from gmtravel.routing.scores import Scorer

_FEW = 40  # nodes


class Reachability(Protocol):
    """Answers for networks that differ only in their reach, tank, filters or waypoints."""

    def passes(self, network: Network) -> bool: ...

    def nearest(self, network: Network) -> tuple[int, int]:
        """The stage at which the ship is stopped, and its nearest node to that stage's end."""

    def gap(self) -> float:
        """After a refusal, a range that is well worth trying next, or infinity."""


def reachability_for(network: Network) -> Reachability:
    if len(network) <= _FEW:
        return SearchReachability()
    from gmtravel.routing.large.flood_fill import FloodReachability

    return FloodReachability(network)


class SearchReachability:
    """Runs the search itself, and notes where it went."""

    def passes(self, network: Network) -> bool:
        return self._walk(network)[0]

    def nearest(self, network: Network) -> tuple[int, int]:
        visited = self._walk(network)[1]
        stage = max(path.stage for path in visited)
        goal = network.waypoints[stage + 1]

        def remoteness(node: int) -> float:
            distance = network.distance(node, goal)
            return math.inf if distance is None else round(distance, 9)

        reached = sorted(path.node for path in visited if path.stage == stage)
        return stage, min(network.waypoints[stage], *reached, key=remoteness)

    def gap(self) -> float:
        return math.inf

    def _walk(self, network: Network) -> tuple[bool, list[Path]]:
        scorer = Scorer(network.query._replace(by="distance"))
        visited = []

        class Noting(NoHeuristic):
            def candidates(self, path: Path) -> Iterator[Candidates]:
                visited.append(path)
                return super().candidates(path)

        return any(Search(network, scorer, Noting(network, scorer)).paths()), visited
