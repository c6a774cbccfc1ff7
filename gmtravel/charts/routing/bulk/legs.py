"""The legs of a network in arrays, each with a floor under its costs.

A floor is what the leg would cost if it met no hazard.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gmtravel.charts.contents import FUEL_BITS
from gmtravel.charts.geometry import TOUCHING
from gmtravel.charts.places import Leg
from gmtravel.charts.routing.bulk.curves import Curve, Lengths, is_stepped, measured, straight
from gmtravel.charts.routing.bulk.space import Floats, Grid, Ints, Mask, Space, unrolled
from gmtravel.charts.routing.network import SOURCES, Network
from gmtravel.charts.routing.prices import NOISE, Prices, Term
from gmtravel.charts.routing.refuelling import suffices


class Batch(NamedTuple):
    """Some legs to or from the nodes that were asked about."""

    asked: Ints  # indexes into those nodes
    others: Ints  # the node at the other end
    lengths: Floats
    lanes: Ints | None = None  # indexes into `Legs.lanes`, for legs that follow one

    def only(self, keep: Mask) -> "Batch":
        return self.at(keep.nonzero()[0])

    def at(self, at: Ints | slice) -> "Batch":
        lanes = None if self.lanes is None else self.lanes[at]
        return Batch(self.asked[at], self.others[at], self.lengths[at], lanes)


class Lanes(NamedTuple):
    starts: Ints
    ends: Ints
    lengths: Floats
    floors: Floats  # a row for each of `Legs.terms`


class Legs:
    def __init__(
        self, network: Network, prices: Prices, space: Space, terms: Sequence[Term]
    ) -> None:
        """`terms` are the costs wanted. With a tank, fuel is added as the last of them."""
        self.network, self.prices, self.space = network, prices, space
        self.tank = network.query.tank
        self.terms: list[Term] = [*terms, "fuel"] if self.tank else [*terms]
        self.open = np.frombuffer(network.open, bool)
        self.roaming = self.open & space.placed  # the nodes that a leg off the lanes can join
        if network.gates is not None:
            self.roaming &= np.isin(np.arange(len(network)), list(network.gates))
        self.refuels = np.zeros(len(network), bool)
        if self.tank:
            bits = sum(FUEL_BITS[source] for source in SOURCES[self.tank.refuelling])
            self.refuels = np.frombuffer(network.nodes.flags, np.uint8) & bits > 0
        self._letters, self.stars = self._star_classes()
        self.radius = self._radius()
        self.curves = [self._curve(term) for term in self.terms]
        self.lanes, self._laned = self._lanes()

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.space, self.roaming.nonzero()[0], self.radius)

    @property
    def roams(self) -> bool:
        return self.network.reach.lanes != "only"

    def leaving(self, node: int, first: bool) -> tuple[Ints, Floats]:
        """Where each leg from one node ends, and a row of floors for each term."""
        here = np.array([node])
        batches = [Batch(here[:0], here[:0], np.zeros(0)), *self.on_lanes(here, backward=False)]
        if self.network.roams(node, first):
            batches += self.off_lanes(here, self.grid, None, backward=False)
        floors = [[self.floor(term, b, node) for term in range(len(self.terms))] for b in batches]
        return np.concatenate([batch.others for batch in batches]), np.hstack(floors)

    def off_lanes(
        self, nodes: Ints, grid: Grid, wanted: Callable[[Ints, Ints], Mask] | None, backward: bool
    ) -> Iterator[Batch]:
        """`wanted` weeds out pairs before they are measured, which is most of the work."""
        able = self.roaming[nodes].nonzero()[0]
        for asked, others in grid.pairs(nodes[able]):
            asked = able[asked] if len(able) < len(nodes) else asked
            if wanted:
                at = wanted(asked, others).nonzero()[0]
                asked, others = asked[at], others[at]
            own = nodes[asked]
            lengths = self.space.lengths(own, others)
            keep = lengths <= self.radius
            if len(self._laned):
                pairs = self._pair(others, own) if backward else self._pair(own, others)
                keep &= self._laned.take(self._laned.searchsorted(pairs), mode="clip") != pairs
            batch = Batch(asked, others, lengths)
            yield batch if keep.all() else batch.only(keep)

    def on_lanes(self, nodes: Ints, backward: bool) -> Iterator[Batch]:
        if len(self.lanes.starts):
            order, firsts = self._by_end if backward else self._by_start
            sizes = firsts[nodes + 1] - firsts[nodes]
            lanes = order[unrolled(firsts[nodes], sizes)]
            if len(lanes):
                others = (self.lanes.starts if backward else self.lanes.ends)[lanes]
                asked = np.arange(len(nodes)).repeat(sizes)
                yield Batch(asked, others, self.lanes.lengths[lanes], lanes)

    def overruled(self, nodes: Ints) -> Mask:
        """Whether a lane, and not the distance, gives the length of some leg at each node."""
        return np.isin(nodes, np.divmod(self._laned, len(self.open)))

    @cached_property
    def dry_stops_help(self) -> bool:
        """They do not if the tank alone sets the range, and no split saves fuel."""
        if self.radius >= self.network.radius or len(self.lanes.starts) or len(self._laned):
            return True
        curve, lengths = self.curves[-1], np.linspace(0, self.radius, 1000)[1:]
        uneven = (curve.leg(lengths) > curve.span(lengths) * (1 + NOISE)).any()
        return bool(uneven) or self.stars is not None or not self.roams

    def floor(self, term: int, batch: Batch, starts: Ints | int) -> Floats:
        """One of the costs of some legs, given the nodes that they leave."""
        if batch.lanes is not None:
            return self.lanes.floors[term].take(batch.lanes)
        return self.curves[term].leg(batch.lengths, self.stars_at(starts))

    def stars_at(self, nodes: Ints | int) -> Ints | None:
        return None if self.stars is None else self.stars[nodes]

    @cached_property
    def _by_start(self) -> tuple[Ints, Ints]:
        return self._indexed(self.lanes.starts)

    @cached_property
    def _by_end(self) -> tuple[Ints, Ints]:
        return self._indexed(self.lanes.ends)

    def _indexed(self, nodes: Ints) -> tuple[Ints, Ints]:
        return nodes.argsort(), np.bincount(nodes + 1, minlength=len(self.open) + 1).cumsum()

    def _pair(self, starts: Ints, ends: Ints) -> Ints:
        return starts * len(self.open) + ends

    def _star_classes(self) -> tuple[list[str], Ints | None]:
        if not self.network.reach.by_star:
            return [""], None
        codes = np.frombuffer(self.network.nodes.stars, np.uint8)
        present = np.bincount(codes) > 0
        return [chr(code).strip() for code in present.nonzero()[0]], present.cumsum()[codes] - 1

    def _costs(self, term: Term, lane: str | None = None) -> list[Callable[[float], float]]:
        """A cost by length, for each class of star."""
        network, cost = self.network, self.prices.cost[term]
        if term == "danger" and self._helped:
            return [lambda length: 0.0]

        def from_star(star: str) -> Callable[[float], float]:
            flown = float if lane else network.flown
            return lambda length: cost(Leg(flown(length), network.chart.unit, lane, (), star))

        return [from_star(star) for star in self._letters]

    @cached_property
    def _helped(self) -> bool:
        """Whether some hazard's figure is a bonus, which leaves no floor under the risk."""
        chart = self.network.chart
        figures = [hazard.modifier for hazard in chart.hazards]
        figures += [figure for lane in chart.lanes for _, figure in lane.perils]
        return any(figure and figure > 0 for figure in figures)

    def _radius(self) -> float:
        """The range, or less if a full tank does not go so far."""
        low, high = 0.0, min(self.network.radius, self.space.diameter + TOUCHING)
        if not self.tank:
            return high
        most, burns = max(self.tank.capacity, self.tank.aboard), self._costs("fuel")
        if any(suffices(most, burn(high)) for burn in burns):
            return high
        while high - low > max(TOUCHING, high * NOISE):
            middle = (low + high) / 2
            enough = any(suffices(most, burn(middle)) for burn in burns)
            low, high = (middle, high) if enough else (low, middle)
        return high

    @cached_property
    def _lengths(self) -> Lengths:
        network, radius = self.network, self.radius
        journey = max(
            (network.distance(a, b) or 0 for a, b in pairwise(network.waypoints)), default=0
        )
        horizon = max(2 * journey, radius if radius < self.space.diameter or self.tank else 0, 1)
        longest = min(radius, horizon)
        if self.space.whole:
            return Lengths(max(1, math.floor(longest)), horizon, 1, whole=True)
        return Lengths(
            longest or TOUCHING, horizon, network.reach.rounded / 2 or network.reach.grain
        )

    def _curve(self, term: Term) -> Curve:
        lengths = self._lengths
        if term in ("jumps", "empties"):
            return straight(term == "jumps", 0, lengths)
        if term == "distance" and not self.network.reach.rounded:
            return straight(0, 1, lengths)
        costs = self._costs(term)
        if term == "danger":
            lengths = lengths._replace(samples=lengths.samples // 4)
        if term == "fuel" and not lengths.whole and not is_stepped(costs, lengths):
            lengths = lengths._replace(step=0)  # fuel need not go by the grain
        return measured(costs, lengths)

    def _lanes(self) -> tuple[Lanes, Ints]:
        """The lanes that matter, and the sorted pairs of nodes whose own distance does not.

        Most lanes cost just what the same leg would without them, and can be left out.
        """
        starts, ends, lengths, kinds = self.network.lane_columns
        lanes = Lanes(
            np.array(starts, np.intp), np.array(ends, np.intp), np.array(lengths), np.zeros(0)
        )
        floors = np.zeros((len(self.terms), len(lanes.starts)))
        flyable = lanes.lengths <= self.network.reach.range + TOUCHING
        for kind in set(kinds) if self.terms else ():
            at = (flyable & (np.array(kinds, object) == kind)).nonzero()[0]
            floors[:, at] = self._lane_floors(kind, lanes.lengths[at], lanes.starts[at])
        direct = self.space.lengths(lanes.starts, lanes.ends)
        doubled = (direct <= self.radius) & self.roaming[lanes.starts] & self.roaming[lanes.ends]
        plain = doubled & flyable & self.roams
        for curve, costs in zip(self.curves, floors, strict=True):
            same = curve.leg(np.where(plain, direct, 0), self.stars_at(lanes.starts))
            plain &= abs(costs - same) <= costs * NOISE / 100
        pairs = self._pair(lanes.starts, lanes.ends)
        laned = np.sort(pairs[doubled & ~plain])
        if len(laned):  # a plain lane beside another must be listed, as its geometry is not
            plain &= laned.take(laned.searchsorted(pairs), mode="clip") != pairs
        keep = flyable & ~plain & self.open[lanes.starts] & self.open[lanes.ends]
        return Lanes(*(column[..., keep] for column in lanes._replace(floors=floors))), laned

    def _lane_floors(self, kind: str, lengths: Floats, starts: Ints) -> Floats:
        distinct = sorted(set(lengths.tolist()))
        at, rows = np.searchsorted(distinct, lengths), []
        for term in self.terms:
            table = np.array([list(map(cost, distinct)) for cost in self._costs(term, kind)])
            rows.append(
                table[0 if self.stars is None or len(table) == 1 else self.stars[starts], at]
            )
        return np.array(rows)
