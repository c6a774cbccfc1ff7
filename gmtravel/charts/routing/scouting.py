"""Whether a ship can get somewhere at all, which is quicker to learn than the best way there."""

import math
from collections.abc import Iterator
from typing import Protocol

from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.prices import Prices
from gmtravel.charts.routing.search import Advice, NoGuide, Search, Trail

_FEW = 40  # nodes


class Scout(Protocol):
    """Answers for networks that differ only in their reach, tank, filters or waypoints."""

    def passes(self, network: Network) -> bool: ...

    def nearest(self, network: Network) -> tuple[int, int]:
        """The stage at which the ship is stopped, and its nearest node to that stage's end."""

    def gap(self) -> float:
        """After a refusal, a range that is well worth trying next, or infinity."""


def scout_for(network: Network) -> Scout:
    if len(network) <= _FEW:
        return Walker()
    from gmtravel.charts.routing.bulk.flooder import Flooder

    return Flooder(network)


class Walker:
    """Runs the search itself, and notes where it went."""

    def passes(self, network: Network) -> bool:
        return self._walk(network)[0]

    def nearest(self, network: Network) -> tuple[int, int]:
        visited = self._walk(network)[1]
        stage = max(trail.stage for trail in visited)
        goal = network.waypoints[stage + 1]

        def remoteness(node: int) -> float:
            distance = network.distance(node, goal)
            return math.inf if distance is None else round(distance, 9)

        reached = sorted(trail.node for trail in visited if trail.stage == stage)
        return stage, min(network.waypoints[stage], *reached, key=remoteness)

    def gap(self) -> float:
        return math.inf

    def _walk(self, network: Network) -> tuple[bool, list[Trail]]:
        prices = Prices(network.query._replace(by="distance"))
        visited = []

        class Noting(NoGuide):
            def advise(self, trail: Trail) -> Iterator[Advice]:
                visited.append(trail)
                return super().advise(trail)

        return any(Search(network, prices, Noting(network, prices)).trails()), visited
