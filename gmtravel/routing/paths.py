"""A route so far, and the ways to take it one leg further."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gmtravel.charts.places import Leg
from gmtravel.routing.network import Network
from gmtravel.routing.refuelling import Aboard, added_hours, filled, suffices
from gmtravel.routing.scores import Score, Scorer, plus, rank

Steps = Sequence[tuple[int, Leg]]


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

    def steps(self) -> Steps:
        return [(path.node, path.leg) for path in self.history() if path.leg]


class Extender:
    def __init__(self, network: Network, scorer: Scorer) -> None:
        self.network, self.scorer, self.tank = network, scorer, network.query.tank
        self.last_stage = len(network.waypoints) - 1
        fuel = Aboard(self.tank.aboard, self.tank.unrefined) if self.tank else Aboard(math.inf)
        self.start = Path(network.waypoints[0], 0, scorer.nothing, fuel)

    def arrived(self, path: Path, node: int, leg: Leg) -> Path | None:
        """Extend the path by one leg. Return None if the fuel runs out."""
        flown = leg._replace(unrefined=True) if path.fuel.unrefined else leg
        fuel = path.fuel.after(self.scorer.fuel(flown)) if self.tank else path.fuel
        if fuel is None:
            return None
        stage = path.stage + (node == self.network.waypoints[path.stage + 1])
        score = plus(path.score, self.scorer.score(flown, self.network.drawbacks[node]))
        return Path(node, stage, score, fuel, leg, path)

    def departures(self, arrived: Path) -> Iterator[Path]:
        """List the ways to leave a stop: with the tank filled, if it can be, and as it is."""
        tank, fuel, leg = self.tank, arrived.fuel, arrived.leg
        source = arrived.stage < self.last_stage and self.network.fuel_at(arrived.node)
        if tank and source and leg and not suffices(fuel.amount, tank.capacity):
            hours = added_hours(tank, fuel, source, self.scorer.stay(leg.goal))
            score = self.scorer.delayed(arrived.score, hours)
            yield arrived._replace(score=score, fuel=filled(tank, fuel, source), came_with=fuel)
        yield arrived

    def onward(self, path: Path, node: int, leg: Leg) -> Iterable[Path]:
        arrived = self.arrived(path, node, leg)
        return self.departures(arrived) if arrived else ()

    def along(self, starts: Sequence[Path], steps: Steps) -> Iterator[list[Path]]:
        """After each step, every way of refuelling so far that no other beats, the best first.

        Ties go to the fewest legs on unrefined fuel, then the fewest fillings, then those with
        the most refined fuel, then the latest.
        """
        ways = [((0, 0, 0), path) for path in starts]
        for node, leg in steps:
            rough = self.network.fuel_at(node) != "refined"
            found = [
                ((dirty + path.fuel.unrefined, fills + filling, roughs + (filling and rough)), then)
                for (dirty, fills, roughs), path in ways
                for then in self.onward(path, node, leg)
                for filling in [then.came_with is not None]
            ]
            found.sort(key=lambda way: (rank(way[1].score), way[0], -way[1].fuel.amount))
            ways = []
            for ties, path in found:
                if not any(kept.fuel.serves_for(path.fuel) for _, kept in ways):
                    ways.append((ties, path))
            yield [path for _, path in ways]

    def best_along(self, starts: Sequence[Path], steps: Steps) -> Path | None:
        *_, ways = starts, *self.along(starts, steps)
        return ways[0] if ways else None
