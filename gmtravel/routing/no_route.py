"""Why there is no route, how near the ship can get, and what would work instead."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from gmtravel.charts.contents import FUEL_BITS
from gmtravel.charts.geometry import TOUCHING
from gmtravel.common import limits
from gmtravel.common.errors import Barred
from gmtravel.common.quantities import Distance, convert
from gmtravel.common.wording import listed, number, typed
from gmtravel.routing.astar import Path, Search
from gmtravel.routing.network import Network
from gmtravel.routing.query import NoLanes, Query, Tank

if TYPE_CHECKING:
    from gmtravel.routing.large.flood_fill import FloodReachability

_TRIED_SINGLY = 6  # filters
_FEW = 40  # nodes, which are quicker to search than numpy is to import


class SearchReachability:
    """Says whether any route exists when the range, tank, filters or waypoints change."""

    def passes(self, network: Network) -> bool:
        return any(Search(network).paths())

    def nearest(self, network: Network) -> tuple[int, int]:
        """The stage at which the ship is stopped, and its nearest node to that stage's end."""
        search = Search(network)
        next(search.paths(), None)
        stage, _ = max(search.trunk.best)
        start, goal = network.waypoints[stage : stage + 2]

        def remoteness(node: int) -> float:
            distance = network.distance(node, goal)
            return math.inf if distance is None else round(distance, 9)

        reached = sorted(node for its_stage, node in search.trunk.best if its_stage == stage)
        return stage, min(start, *reached, key=remoteness)

    def gap(self) -> float:
        """After a failed search, give the next range that is worth trying, or infinity."""
        return math.inf


def _reachability(network: Network) -> "SearchReachability | FloodReachability":
    if len(network) <= _FEW:
        return SearchReachability()
    from gmtravel.routing.large.flood_fill import FloodReachability

    return FloodReachability(network)


class NoRoute:
    """Explains why there is no route, and finds what would help by trying each change."""

    def __init__(self, network: Network, best_paths: Callable[[Network], list[Path]]) -> None:
        network = network.changed(by="distance", alternatives=0)
        self.network, self.query, self.chart = network, network.query, network.chart
        self.best_paths, self.reachability = best_paths, _reachability(network)
        self.dry = network.changed(tank=None)
        self.filters = _filters(self.query)
        self.unit = self.query.range_unit or self.chart.unit

    def refusal(self) -> Barred:
        query = self.query
        via = f" by way of {listed(place.name for place in query.via)}" if query.via else ""
        opening = f"There is no route from {query.start.name} to {query.end.name}{via}"
        if query.tank and self.reachability.passes(self.dry):
            return self._for_want_of_fuel(opening, query.tank)
        nearest = self._nearest(self.dry)
        enough = self._least_range()
        unfiltered = list(self._fewer_filters())
        if not (enough or unfiltered or self._open_with_no_limits()):
            error = NoLanes if query.reach.lanes == "only" else Barred
            return error(f"{opening}: {self._missing_links()}.{nearest}")
        causes = ["along the lanes"] if query.reach.lanes == "only" else []
        if enough or not unfiltered:
            causes.append(f"at a range of {self._range(query.reach.range)}")
        if unfiltered or not enough:
            causes.append(f"with {listed(self.filters, most=4)}")
        longer = [f"with a range of {self._range(enough)}"] if enough else []
        deep = ["with --deep-space"] if self._deep_space_helps() else []
        offer = _offer([*longer, *deep, *unfiltered], fuel_aside=bool(query.tank))
        return Barred(f"{opening} {' '.join(causes)}.{nearest}{offer}")

    def _for_want_of_fuel(self, opening: str, tank: Tank) -> Barred:
        remedies = []
        if tank.aboard < tank.capacity and self._runs_on(tank._replace(aboard=tank.capacity)):
            remedies.append("with a full tank at the start (`set fuel full` records one)")
        if tank.refuelling != "any" and self._runs_on(tank._replace(refuelling="any")):
            remedies.append("with --refuel any")
        why = "the fuel runs out"
        if tank.refuelling != "any":
            why += f" with --refuel {tank.refuelling}"
        any_fuel = sum(FUEL_BITS.values())
        if any(flags & any_fuel for flags in set(self.chart.systems.flags)):
            runs = partial(self._runs_on_full, tank)
            size = least_that(runs, tank.capacity, 1, lambda: math.inf)
        else:
            shortest = self.best_paths(self.dry)[0].steps()
            size = math.ceil(sum(self.query.costs.fuel(leg) for _, leg in shortest) - TOUCHING)
            why += ", and the chart shows nowhere to refuel"
        if size and size > tank.largest:
            why += ". No tank that would fit in the hull is enough"
        elif size and not (remedies and self._runs_on_full(tank, tank.capacity)):
            own = f"a tank of {number(size)} {tank.unit}"
            remedies.append(f"with {own if tank.unit else f'--tank {size:.12g}'}")
        return Barred(f"{opening}: {why}.{self._nearest(self.network)}{_offer(remedies)}")

    def _range(self, length: float) -> Distance:
        return Distance(convert(length, self.chart.unit, self.unit), self.unit)

    def _nearest(self, network: Network) -> str:
        stage, node = self.reachability.nearest(network)
        start, goal = network.waypoints[stage : stage + 2]
        if (short := network.distance(node, goal)) is None:
            return ""
        gap = f"{Distance(short, self.chart.unit)} from {network.place(goal).name}"
        if node == start:
            return f" The ship can reach nowhere closer than where it starts, {gap}."
        return f" The ship can get as close as {network.place(node).name}, {gap}."

    def _missing_links(self) -> str:
        reach = self.query.reach
        kinds = f"{listed(sorted(reach.lane_kinds), 'or')} " if reach.lane_kinds else ""
        if reach.lanes == "only":
            return f"no {kinds}lanes join them"
        if reach.end_tag:
            return f"off the {kinds}lanes, a leg needs the tag '{reach.end_tag}' at both ends"
        return "the chart gives no position or lane that connects them"

    def _passes_at(self, network: Network, length: float) -> bool:
        return self.reachability.passes(network.changed(reach=network.reach._replace(range=length)))

    def _open_with_no_limits(self) -> bool:
        """Whether range and filters together are all that stand in the way."""
        return bool(self.filters) and self._passes_at(self._unfiltered(), self._utmost())

    def _utmost(self) -> float:
        """Give the longest range worth suggesting. It must not skip the lanes in one leg."""
        if self.query.reach.lanes != "only":
            return math.inf
        return max([self.query.reach.range, *(lane.length for lane in self.network.lanes())])

    def _unfiltered(self) -> Network:
        return self.dry.changed(avoid=(), avoid_hazards=(), avoid_zone="", avoid_tags=frozenset())

    def _all_roam(self) -> bool:
        """Whether only distance keeps any waypoint from flying straight to the next."""
        placed = all(map(self.network.nodes.position, self.network.waypoints))
        return placed and self.query.reach.lanes != "only" and not self.query.reach.end_tag

    def _least_range(self) -> float | None:
        """Find the least range that works, rounded up to whole hexes or the digits shown."""
        least = self.query.reach.range
        hexes = self.chart.geometry == "hex" and self.query.reach.lanes != "only"
        in_hexes = hexes and self.unit == self.chart.unit
        notch = 1 if in_hexes else convert(0.01, self.unit, self.chart.unit)
        straight = self._all_roam() and not self.query.avoid_hazards
        for stage in self.dry.stages():
            passes = partial(self._passes_at, stage)
            if passes(least):
                continue
            if not (straight or passes(self._utmost())):
                return None
            enough = least_that(passes, least, notch, self.reachability.gap)
            if enough is None:
                return None
            least = enough
        return least

    def _fewer_filters(self) -> Iterator[str]:
        tried = self.filters.items() if len(self.filters) <= _TRIED_SINGLY else ()
        culprits = [
            option for option, less in tried if self.reachability.passes(self.dry.changed(**less))
        ]
        yield from (f"without {option}" for option in culprits)
        if len(self.filters) > 1 and not culprits and self.reachability.passes(self._unfiltered()):
            yield "without any of those limits"

    def _deep_space_helps(self) -> bool:
        query = self.query
        if self.chart.geometry != "hex" or query.deep_space or query.reach.range < 1:
            return False
        if not (self._all_roam() and self.filters):
            return self._all_roam()  # only a ring of shunned systems shuts a ship out of open space
        network = Network(self.chart, query._replace(deep_space=True, tank=None))
        return _reachability(network).passes(network)

    def _runs_on(self, tank: Tank) -> bool:
        plain = tank._replace(rules=None, unrefined=False)
        return self.reachability.passes(self.network.changed(tank=plain))

    def _runs_on_full(self, tank: Tank, size: float) -> bool:
        return self._runs_on(tank._replace(capacity=size, aboard=size))


def least_that(
    passes: Callable[[float], bool], low: float, notch: float, hint: Callable[[], float]
) -> float | None:
    """The least whole number of notches that passes, given that `low` does not.

    It climbs until something passes, then bisects. After a failure, `hint` may name a size that
    is likely to be the answer, and if that passes, the sizes just below it are tried first.
    """
    failed = math.floor(low / notch + 1e-6)
    passed = None
    stride = 0
    while passed is None or passed - failed > 1:
        if passed is not None:
            trial = max((failed + passed) // 2, passed - stride if stride else 0)
            stride *= 8
        elif failed * notch > limits.MAGNITUDE:
            return None
        elif failed < (likely := hint() / notch - 1e-6) < math.inf:
            trial, stride = math.ceil(likely), 1
        else:
            trial = max(failed + 1, failed * 3 // 2)
            stride = 0
        if passes(trial * notch):
            passed = trial
        else:
            failed = trial
    return passed * notch


def _filters(query: Query) -> dict[str, dict[str, object]]:
    """Each filter as it is typed, and the change to the query that drops it."""
    filters: dict[str, dict[str, object]] = {}
    for place in query.avoid:
        others = tuple(other for other in query.avoid if other != place)
        filters[typed("--avoid", place.name)] = {"avoid": others}
    for hazard in query.avoid_hazards:
        rest = tuple(other for other in query.avoid_hazards if other.name != hazard.name)
        filters[typed("--avoid", hazard.name)] = {"avoid_hazards": rest}
    if query.avoid_zone:
        filters[f"--avoid-zone {query.avoid_zone}"] = {"avoid_zone": ""}
    for tag in sorted(query.avoid_tags):
        filters[typed("--avoid-tag", tag)] = {"avoid_tags": query.avoid_tags - {tag}}
    return filters


def _offer(remedies: list[str], fuel_aside: bool = False) -> str:
    if not remedies:
        return ""
    opening = "If fuel is ignored, it" if fuel_aside else "It"
    return f" {opening} can be done {listed(remedies, 'or')}."
