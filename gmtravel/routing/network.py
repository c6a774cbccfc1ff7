"""The chart as one ship sees it: where it may stop, and the legs that it can fly."""

import copy
import math
import re
from array import array
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any

from gmtravel.charts import geometry
from gmtravel.charts.chart import Chart
from gmtravel.charts.contents import (
    ANOMALY_BIT,
    FUEL_BITS,
    ZONE_BITS,
    Hazard,
    Lane,
    Systems,
    hazards_on_line,
)
from gmtravel.charts.geometry import TOUCHING
from gmtravel.charts.places import FuelSource, Leg, LegHazard, Place, Position
from gmtravel.common.errors import BadInput, Barred
from gmtravel.routing import traits
from gmtravel.routing.query import SOURCES, Query
from gmtravel.routing.scores import AMBER_STOP, EMPTY_STOP, RED_STOP, Scorer

_SHUNNED = {"": 0, "red": ZONE_BITS["red"], "amber": ZONE_BITS["red"] | ZONE_BITS["amber"]}
_ZONED = bytes(bool(flags & _SHUNNED["amber"]) for flags in range(256))


class Network:
    """The graph to search. A node is a system's number, or a higher one for empty space."""

    def __init__(self, chart: Chart, query: Query) -> None:
        self.chart, self.query, self.reach = chart, query, query.reach
        self.systems = len(chart)
        self.nodes = chart.systems
        self._named: dict[int, Place] = {}
        places = (query.start, *query.via, query.end)
        self.waypoints = [node for node, _ in groupby(map(self._node, places))]
        self._calls = set(self.waypoints)  # still all of them, in the network of one stage
        self._avoided = {place: chart.number(place) for place in query.avoid}
        if query.deep_space:
            self._avoided |= {p: self._node(p) for p in query.avoid if p.at and not p.key}
            self._add_empty_hexes()
        self.open = self._open_nodes()
        self.gates = set(chart.tagged(self.reach.end_tag)) if self.reach.end_tag else None
        self.origin_traits = traits.reader(chart, self.reach.origin_traits)
        self.goal_traits = traits.reader(chart, self.reach.goal_traits)
        has_zones = 1 in self.nodes.flags.translate(_ZONED)
        self.scorer = Scorer(query, drawbacks=query.deep_space or has_zones)

    def __len__(self) -> int:
        return len(self.open)

    @property
    def radius(self) -> float:
        """How far apart the ends of a leg can be, off the lanes."""
        longest, step = self.reach.longest, self.reach.rounded
        if step and longest < math.inf:
            return (longest // step + 0.5 - 2 * TOUCHING) * step if longest >= step else 0.0
        return longest

    def place(self, node: int) -> Place:
        if node in self._named:
            return self._named[node]
        if node < self.systems:
            return self.chart.place(node)
        return self.chart.place_at((self.nodes.x[node], self.nodes.y[node], self.nodes.z[node]))

    def distance(self, a: int, b: int) -> float | None:
        start = self.nodes.position(a)
        end = self.nodes.position(b)
        return geometry.distance(self.chart.geometry, start, end) if start and end else None

    def fuel_at(self, node: int) -> FuelSource | None:
        """The best fuel there that the ship may take on."""
        if self.query.tank and (flags := self.nodes.flags[node]):
            for source in SOURCES[self.query.tank.refuelling]:
                if flags & FUEL_BITS[source]:
                    return source
        return None

    @cached_property
    def drawbacks(self) -> Sequence[int]:
        """Give the drawbacks of stopping at each node. A required stop has none."""
        drawbacks = array("i", [0]) * self.systems
        drawbacks += array("i", [EMPTY_STOP]) * (len(self) - self.systems)
        for zoned in re.finditer(b"\1", self.nodes.flags.translate(_ZONED)):
            node = zoned.start()
            drawbacks[node] = RED_STOP if self.nodes.flags[node] & ZONE_BITS["red"] else AMBER_STOP
        for node in self.waypoints:
            drawbacks[node] = 0
        return drawbacks

    def exempt_from(self, hazard: Hazard) -> list[int]:
        """The waypoints inside a hazard that is to be avoided. A leg may join one all the same."""
        spots = ((node, self.nodes.position(node)) for node in self._calls)
        return [n for n, at in spots if at and hazard.covers(self.chart.geometry, at)]

    def _meets(self, hazards: Sequence[Hazard], a: int, b: int) -> tuple[LegHazard, ...]:
        """Those of some hazards that a straight leg picks up."""
        if hazards and (start := self.nodes.position(a)) and (end := self.nodes.position(b)):
            return tuple(hazards_on_line(self.chart.geometry, hazards, start, end))
        return ()

    def lanes(self, start: int | None = None) -> list[Lane]:
        """The lanes that the drive follows, in range or not: from one node, or all of them."""
        if self.reach.lanes == "never":
            return []
        lanes = self.chart.lanes if start is None else self.chart.lanes_from(start)
        kinds = self.reach.lane_kinds
        return [lane for lane in lanes if kinds is None or lane.kind in kinds]

    def roams(self, node: int, first: bool) -> bool:
        """Whether a leg from here may leave the lanes."""
        free = self.reach.lanes != "only" or (first and self.reach.first_leg_free)
        return free and (self.gates is None or node in self.gates)

    def nearby(self, node: int, first: bool) -> Collection[int]:
        """List the open nodes that may be one leg away. `legs` decides which really are."""
        found = [lane.end for lane in self.lanes(node)]
        if self.roams(node, first) and (at := self.nodes.position(node)):
            found += [other for _, other in self.chart.contents.within(at, self.radius)]
            found += range(self.systems, len(self))
        return dict.fromkeys(other for other in found if self.open[other] and other != node)

    def legs(self, a: int, b: int, first: bool) -> list[Leg]:
        """The ways to fly from one node straight to another: as a rule, one or none."""
        longest = self.reach.longest
        for hazard in self.query.avoid_hazards:
            if self._meets([hazard], a, b) and {a, b}.isdisjoint(self.exempt_from(hazard)):
                return []
        if lanes := [lane for lane in self.lanes(a) if lane.end == b]:
            flown = (self._leg(a, b, lane.length, lane) for lane in lanes if lane.length <= longest)
            return list(dict.fromkeys(flown))
        if not self.roams(a, first) or (self.gates is not None and b not in self.gates):
            return []
        if (length := self.distance(a, b)) is None:
            return []
        length = self.flown(length)
        return [self._leg(a, b, length, None)] if length <= longest else []

    def flown(self, distance: float) -> float:
        """The length of a leg off the lanes, whose ends are so far apart."""
        step = self.reach.rounded
        return max(1, math.floor(distance / step + 0.5 + TOUCHING)) * step if step else distance

    @cached_property
    def lane_columns(self) -> Sequence[Sequence[Any]]:
        """The start, end, length, kind and one-wayness of each lane that the drive takes."""
        return list(zip(*self.lanes(), strict=True))[:5] or [()] * 5

    def changed(self, **changes: Any) -> "Network":
        """Return a copy of the network with another range, tank, measure or set of filters."""
        network = copy.copy(self)
        network.query = self.query._replace(**changes)
        network.reach = network.query.reach
        if "by" in changes:
            network.scorer = Scorer(network.query, drawbacks=False)
        if any(change.startswith("avoid") for change in changes):
            network.open = network._open_nodes()
        return network

    def stages(self) -> Iterator["Network"]:
        """A network for each stretch between two waypoints."""
        reach = self.reach
        for ends in pairwise(self.waypoints):
            stage = self.changed(reach=reach)
            stage.waypoints = list(ends)
            reach = reach._replace(first_leg_free=False)
            yield stage

    def _leg(self, a: int, b: int, length: float, lane: Lane | None) -> Leg:
        met = tuple(lane.hazards()) if lane and lane.perils else ()
        met += self._meets(self.chart.hazards, a, b)
        star = self.nodes.star(a) if self.reach.by_star else ""
        ends = self.origin_traits(a), self.goal_traits(b)
        return Leg(length, self.chart.unit, lane.kind if lane else None, met, star, False, *ends)

    def _node(self, place: Place) -> int:
        at, node = self.chart.position(place), self.chart.number(place)
        if node is None:
            if at is None:
                raise Barred(f"No route can be plotted, as {place.name} is not on the chart.")
            node = self._node_at(at)
        self._named.setdefault(node, place)
        return node

    def _node_at(self, at: Position) -> int:
        """Find the node at a point, or add one."""
        count = len(self.nodes.flags)
        for node in range(self.systems, count):
            if math.dist(at, self.nodes.position(node) or at) <= TOUCHING:
                return node
        if (system := self.chart.contents.system_at(at)) is not None:
            return system
        self._extend(*(array("d", [figure]).tobytes() for figure in at))
        return count

    def _extend(self, *coordinates: bytes) -> None:
        """Add points in empty space, given as three columns of doubles."""
        old = self.nodes
        count = len(coordinates[0]) // 8
        x, y, z = (
            memoryview(bytes(column) + more).cast("d")  # type: ignore[arg-type]
            for column, more in zip(old, coordinates, strict=False)
        )
        self.nodes = Systems(
            x, y, z, bytes(old.flags) + bytes(count), bytes(old.stars) + b" " * count
        )

    def _add_empty_hexes(self) -> None:
        if self.chart.geometry != "hex":
            raise BadInput("--deep-space stops in empty hexes, and this chart has no hexes.")
        from gmtravel.routing.large.deep_space import empty_hexes

        self._extend(*empty_hexes(self.nodes, self.waypoints))

    def _open_nodes(self) -> bytearray:
        """1 for each node that the ship may stop at."""
        closed = ANOMALY_BIT | _SHUNNED[self.query.avoid_zone]
        table = bytes(not flags & closed for flags in range(256))
        nodes = bytearray(self.nodes.flags).translate(table)
        avoided = [self._avoided[place] for place in self.query.avoid]
        for tag in self.query.avoid_tags:
            avoided += self.chart.marked(tag)
        for node in avoided:
            if node is not None:
                nodes[node] = 0
        for node in self.waypoints:
            nodes[node] = 1
        return nodes
