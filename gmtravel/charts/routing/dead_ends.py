"""Why there is no route, how near the ship can get, and what would work instead."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property

from gmtravel.charts.contents import FUEL_BITS
from gmtravel.charts.geometry import TOUCHING
from gmtravel.charts.places import Leg
from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.query import NoLanes, Query, Tank
from gmtravel.charts.routing.scouting import scout_for
from gmtravel.common.errors import Barred
from gmtravel.common.quantities import Distance, convert
from gmtravel.common.wording import listed, typed

_TRIED_SINGLY = 6  # filters


class DeadEnd:
    """Every remedy that it names has been tried."""

    def __init__(self, network: Network, shortest: Callable[[], float]) -> None:
        """`shortest` finds the length of the shortest route, were fuel no object."""
        self.shortest = shortest
        self.network, self.query, self.chart = network, network.query, network.chart
        self.scout = scout_for(network)
        self.dry = network.changed(tank=None)  # with fuel no object

    def refusal(self) -> Barred:
        query = self.query
        via = f" by way of {listed(place.name for place in query.via)}" if query.via else ""
        opening = f"There is no route from {query.start.name} to {query.end.name}{via}"
        if query.tank and self.scout.passes(self.dry):
            remedies = _offer(list(self._more_fuel(query.tank)))
            why = "" if self._has_fuel else ", and the chart shows nowhere to refuel"
            return Barred(
                f"{opening}: the fuel runs out{why}.{self._nearest(self.network)}{remedies}"
            )
        nearest, ranged = self._nearest(self.dry), self._least_range()
        cures = list(self._fewer_filters())
        if ranged is None and not cures and not self._open_at_any_range():
            error = NoLanes if query.reach.lanes == "only" else Barred
            return error(f"{opening}{self._missing_links()}.{nearest}")
        limits = [] if query.reach.lanes != "only" else ["along the lanes"]
        if ranged is not None or not cures:
            limits.append(f"at a range of {self._shown(query.reach.range)}")
        if cures or ranged is None:
            limits.append(f"with {listed(_filters(query), most=4)}")
        longer = [f"a range of {self._shown(ranged)}"] if ranged else []
        remedies = _offer([*longer, *cures, *self._deep_space()], fuel_aside=bool(query.tank))
        return Barred(f"{opening} {' '.join(limits)}.{nearest}{remedies}")

    def _shown(self, length: float) -> Distance:
        return Distance(length, self.chart.unit)

    def _nearest(self, network: Network) -> str:
        stage, node = self.scout.nearest(network)
        start, goal = network.waypoints[stage : stage + 2]
        if (short := network.distance(node, goal)) is None:
            return ""
        gap = f"{self._shown(short)} from {network.place(goal).name}"
        if node == start:
            return f" The ship can get no nearer than {network.place(node).name}, {gap}."
        return f" The ship can get as near as {network.place(node).name}, {gap}."

    def _missing_links(self) -> str:
        reach = self.query.reach
        kinds = f"{listed(sorted(reach.lane_kinds), 'or')} " if reach.lane_kinds else ""
        if reach.lanes == "only":
            return f": no {kinds}lanes join them"
        if reach.end_tag:
            return f": off the {kinds}lanes, a leg needs the tag '{reach.end_tag}' at both ends"
        return ": the chart gives no position or lane to join them by"

    def _at_range(self, network: Network, length: float) -> Network:
        return network.changed(reach=network.reach._replace(range=length))

    def _open_at_any_range(self) -> bool:
        """Whether range and filters together are all that stand in the way."""
        if not _filters(self.query):
            return False
        unfiltered = self.dry.changed(avoid=(), avoid_zone="", avoid_tags=frozenset())
        return self.scout.passes(self._at_range(unfiltered, math.inf))

    @property
    def _all_roam(self) -> bool:
        """Whether only distance keeps any waypoint from flying straight to the next."""
        placed = all(map(self.network.nodes.position, self.network.waypoints))
        return placed and self.query.reach.lanes != "only" and not self.query.reach.end_tag

    def _least_range(self) -> float | None:
        """Rounded up to the figures that are shown."""
        least = self.query.reach.range
        for stage in self.dry.stages():

            def passes(length: float, stage: Network = stage) -> bool:
                return self.scout.passes(self._at_range(stage, length))

            if passes(least):
                continue
            if not self._all_roam and not passes(math.inf):
                return None
            if (found := least_that(passes, least, self._notch, self.scout.gap)) is None:
                return None
            least = found
        return least

    def _notch(self, length: float) -> float:
        """The least difference in range that is worth telling."""
        if self.chart.geometry == "hex" and self.network.reach.lanes != "only":
            return 1
        return 0.01 if length >= 0.01 else 10 ** (math.floor(math.log10(length or 1e-9)) - 1)

    def _fewer_filters(self) -> Iterator[str]:
        filters = _filters(self.query)
        tried = list(filters.items()) if len(filters) <= _TRIED_SINGLY else []
        cures = [option for option, less in tried if self.scout.passes(self.dry.changed(**less))]
        yield from (f"dropping {option}" for option in cures)
        unfiltered = self.dry.changed(avoid=(), avoid_zone="", avoid_tags=frozenset())
        if len(filters) > 1 and not cures and self.scout.passes(unfiltered):
            yield "dropping them all"

    def _deep_space(self) -> Iterator[str]:
        query = self.query
        if self.chart.geometry != "hex" or query.deep_space or query.reach.range < 1:
            return
        if not self._all_roam:
            return
        # Only a ring of shunned systems can shut a ship out of open space.
        deep = query._replace(deep_space=True, tank=None)
        if not _filters(query) or scout_for(network := Network(self.chart, deep)).passes(network):
            yield "--deep-space"

    @cached_property
    def _has_fuel(self) -> bool:
        return any(
            flags & bit for flags in set(self.chart.systems.flags) for bit in FUEL_BITS.values()
        )

    def _more_fuel(self, tank: Tank) -> Iterator[str]:
        if tank.aboard < tank.capacity and self._runs_on(tank._replace(aboard=tank.capacity)):
            yield "filling the tank before leaving"
        if tank.refuelling != "any" and self._runs_on(tank._replace(refuelling="any")):
            yield "--refuel any"

        if not self._has_fuel:
            yield f"--tank {math.ceil(convert(self.shortest(), self.chart.unit, 'pc') - TOUCHING)}"
            return

        def parsecs(leg: Leg) -> float:
            return convert(leg.distance, leg.unit, "pc")

        costs = self.query.costs._replace(fuel=parsecs)

        def passes(size: float) -> bool:
            roomy = Tank(size, size, tank.refuelling)
            return self.scout.passes(self.network.changed(costs=costs, tank=roomy))

        if size := least_that(passes, 0, lambda _: 1, lambda: math.inf):
            yield f"--tank {size:.0f}"

    def _runs_on(self, tank: Tank) -> bool:
        return self.scout.passes(self.network.changed(tank=tank))


def least_that(
    passes: Callable[[float], bool],
    low: float,
    notch: Callable[[float], float],
    hint: Callable[[], float],
) -> float | None:
    """The least whole number of notches that passes, given that `low` does not.

    After a failure, `hint` may name a size that is likely to be the answer.
    """
    step = notch(low)
    failed, passed, stride = math.floor(low / step + 1e-6), None, 0
    while passed is None or passed - failed > 1:
        if passed is not None:
            trial = max((failed + passed) // 2, passed - stride if stride else 0)
            stride *= 8
        elif failed * step > 1e16:
            return None
        elif failed < (likely := hint() / step - 1e-6) < math.inf:
            trial, stride = math.ceil(likely), 1
        else:
            trial, stride = max(failed + 1, failed * 3 // 2), 0
        if passes(trial * step):
            passed = trial
        else:
            failed = trial
    return passed * step


def _filters(query: Query) -> dict[str, dict[str, object]]:
    """Each filter as it is typed, and the change to the query that drops it."""
    filters: dict[str, dict[str, object]] = {}
    for place in query.avoid:
        others = tuple(other for other in query.avoid if other != place)
        filters[typed("--avoid", place.name)] = {"avoid": others}
    if query.avoid_zone:
        filters[f"--avoid-zone {query.avoid_zone}"] = {"avoid_zone": ""}
    for tag in sorted(query.avoid_tags):
        filters[typed("--avoid-tag", tag)] = {"avoid_tags": query.avoid_tags - {tag}}
    return filters


def _offer(remedies: list[str], fuel_aside: bool = False) -> str:
    if not remedies:
        return ""
    return f" {'Fuel aside, it' if fuel_aside else 'It'} would take {listed(remedies, 'or')}."
