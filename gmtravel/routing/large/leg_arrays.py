"""The legs of a network as numpy arrays, each costed as if it met no hazard."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from gmtravel.charts.contents import FUEL_BITS
from gmtravel.charts.geometry import TOUCHING
from gmtravel.charts.places import Leg, Traits
from gmtravel.routing.large.cost_curves import Cost, Curve, Lengths, is_stepped, measured, straight
from gmtravel.routing.large.spatial import Floats, Grid, Ints, Mask, Space, unrolled
from gmtravel.routing.network import Network
from gmtravel.routing.query import SOURCES
from gmtravel.routing.refuelling import suffices
from gmtravel.routing.scores import NOISE, Scorer, Term

_MOST_KINDS = 600


class LegKinds:
    """The legs that differ in what the drive sees at their ends: its star, and any traits."""

    def __init__(self, network: Network) -> None:
        reach, nodes = network.reach, range(len(network))
        self._stars, self._star_of = [""], None
        if reach.by_star:
            codes, self._star_of = np.unique(
                np.frombuffer(network.nodes.stars, np.uint8), return_inverse=True
            )
            self._stars = [chr(code).strip() for code in codes]
        origins, self._origin_of = _numbered(
            map(network.origin_traits, nodes if reach.origin_traits else ())
        )
        self.goals, self.goal_of = _numbered(
            map(network.goal_traits, nodes if reach.goal_traits else ())
        )
        self._sizes = len(self._stars), len(origins), len(self.goals)
        self.too_many = math.prod(self._sizes) > _MOST_KINDS
        self.all = (
            [("", (), ())] if self.too_many else list(product(self._stars, origins, self.goals))
        )

    def of(self, starts: Ints | int, ends: Ints | int) -> Ints | None:
        """Give each leg's kind as an index into `all`, if there is more than one kind."""
        if len(self.all) == 1:
            return None
        index = np.zeros(np.broadcast(starts, ends).shape, np.intp)
        columns = ((self._star_of, starts), (self._origin_of, starts), (self.goal_of, ends))
        for size, (column, nodes) in zip(self._sizes, columns, strict=True):
            index = index * size + (0 if column is None else column[nodes])
        return index


def _numbered(traits: Iterable[Traits]) -> tuple[list[Traits], Ints | None]:
    """Return the distinct values, and the index of each item among them."""
    numbers: dict[Traits, int] = {}
    which = [numbers.setdefault(each, len(numbers)) for each in traits]
    return (list(numbers), np.array(which)) if which else ([()], None)


class CostBounds:
    """A curve for each term of the score, and the longest leg that the ship can fly."""

    def __init__(
        self,
        network: Network,
        space: Space,
        scorer: Scorer,
        terms: Sequence[Term],
        kinds: LegKinds,
        unrefined: bool = False,
    ) -> None:
        self.network, self.space, self.scorer, self.terms = network, space, scorer, terms
        self.kinds, self.unrefined = kinds, unrefined
        self.radius = self._radius()
        self.curves = [self._curve(term) for term in terms]

    def off_lanes(self, term: int, lengths: Floats, starts: Ints | int, ends: Ints) -> Floats:
        return self.curves[term].leg(lengths, self.kinds.of(starts, ends))

    def on_lanes(self, kind: str, lengths: Floats, starts: Ints, ends: Ints) -> Floats:
        """Give the bounds for legs along lanes, with a row for each term of the score."""
        distinct = sorted(set(lengths.tolist()))
        columns = np.searchsorted(distinct, lengths)
        kinds = self.kinds.of(starts, ends)
        rows = []
        for term in self.terms:
            table = np.array([list(map(cost, distinct)) for cost in self._costs(term, kind)])
            rows.append(table[0 if kinds is None else kinds, columns])
        return np.array(rows)

    def _costs(self, term: Term, lane: str | None = None) -> list[Cost]:
        """A cost by length, for each kind of leg."""
        network, cost = self.network, self.scorer.cost[term]
        flown = float if lane else network.flown

        varies = term in ("hours", "danger", "fuel")
        if (term == "danger" and self._helped) or (varies and self.kinds.too_many):
            return [lambda length: 0.0] * len(self.kinds.all)

        def of_kind(star: str, origin: Traits, goal: Traits) -> Cost:
            rest = network.chart.unit, lane, (), star, False, origin, goal, self.unrefined
            return lambda length: cost(Leg(flown(length), *rest))

        return [of_kind(*kind) for kind in self.kinds.all]

    @cached_property
    def _helped(self) -> bool:
        """Whether some hazard's figure is a bonus, which leaves no lower bound on the risk."""
        chart = self.network.chart
        figures = [hazard.modifier for hazard in chart.hazards]
        figures += [figure for lane in chart.lanes for _, figure in lane.perils]
        return any(figure and figure > 0 for figure in figures)

    def _radius(self) -> float:
        """How far a leg off the lanes can go: the range, or less if a full tank does not last."""
        low = 0.0
        high = min(self.network.radius, self.space.diameter + TOUCHING)
        tank = self.network.query.tank
        burns = self._costs("fuel")

        def lasts(length: float) -> bool:
            return not tank or any(suffices(tank.capacity, burn(length)) for burn in burns)

        if lasts(high):
            return high
        while high - low > max(TOUCHING, high * NOISE):
            middle = (low + high) / 2
            low, high = (middle, high) if lasts(middle) else (low, middle)
        return high

    @cached_property
    def _lengths(self) -> Lengths:
        network, reach = self.network, self.network.reach
        journeys = (network.distance(*ends) or 0 for ends in pairwise(network.waypoints))
        # Legs far longer than the journey need no close bound, unless their fuel is to be counted.
        limited = self.radius < self.space.diameter or network.query.tank
        horizon = max(2 * max(journeys, default=0), self.radius if limited else 0, 1)
        longest = min(self.radius, horizon)
        if self.space.whole:
            return Lengths(max(1, math.floor(longest)), horizon, step=1, whole=True)
        return Lengths(longest or TOUCHING, horizon, step=reach.rounded / 2 or reach.grain)

    def _curve(self, term: Term) -> Curve:
        lengths, costs = self._lengths, self._costs(term)
        if term in ("jumps", "drawbacks"):
            return straight(term == "jumps", 0, lengths)
        if term == "distance" and not self.network.reach.rounded:
            return straight(0, 1, lengths)
        if term == "danger":  # which is slow to work out
            lengths = lengths._replace(samples=lengths.samples // 4)
        if term == "fuel" and not lengths.whole and not is_stepped(costs, lengths):
            lengths = lengths._replace(step=0)  # fuel need not go by the grain
        return measured(costs, lengths)


FUEL = -1  # with a tank, fuel is the last of the terms


class Batch(NamedTuple):
    """Some legs to or from the nodes that were asked about."""

    asked: Ints  # indexes into those nodes
    others: Ints  # the node at the other end
    lengths: Floats
    lanes: Ints | None = None  # indexes into `LegArrays.lanes`, for legs that follow one

    def at(self, at: Ints | slice) -> "Batch":
        lanes = None if self.lanes is None else self.lanes[at]
        return Batch(self.asked[at], self.others[at], self.lengths[at], lanes)


class Lanes(NamedTuple):
    starts: Ints
    ends: Ints
    lengths: Floats
    bounds: Floats  # a row for each term


class LegArrays:
    def __init__(
        self, network: Network, space: Space, scorer: Scorer, terms: Sequence[Term]
    ) -> None:
        self.network, self.space, self.tank = network, space, network.query.tank
        self.size, self.terms = len(network), terms
        self.kinds, self.scorer = LegKinds(network), scorer
        self.cost_bounds = CostBounds(
            network, space, scorer, [*terms, "fuel"] if self.tank else terms, self.kinds
        )
        self.curves, self.radius = self.cost_bounds.curves, self.cost_bounds.radius
        self.roams = network.reach.lanes != "only"
        self.open = np.frombuffer(network.open, bool)
        self.roaming = self.open & space.placed  # the nodes that a leg off the lanes can join
        self.roaming &= network.flown(0) <= network.reach.range + TOUCHING
        if network.gates is not None:
            self.roaming &= np.isin(np.arange(self.size), list(network.gates))
        sources = SOURCES[self.tank.refuelling] if self.tank else ()
        flags = np.frombuffer(network.nodes.flags, np.uint8)
        self.refuels: Mask = flags & sum(FUEL_BITS[source] for source in sources) > 0
        self.drawbacks = np.asarray(network.drawbacks) if "drawbacks" in terms else None
        self._overruled = np.zeros(0, np.intp)  # the pairs whose lane replaces their own distance
        self.lanes = self._lanes_that_matter(self._all_lanes())

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.space, self.roaming.nonzero()[0], self.radius)

    @cached_property
    def _dirty_bounds(self) -> CostBounds:
        return CostBounds(self.network, self.space, self.scorer, ["danger"], self.kinds, True)

    def leaving(self, node: int, first: bool, unrefined: bool) -> tuple[Ints, Floats]:
        """Where each leg from one node ends, and a row of bounds for each term."""
        here = np.array([node])
        batches = [Batch(here[:0], here[:0], np.zeros(0)), *self.on_lanes(here, backward=False)]
        if self.network.roams(node, first):
            batches += self.off_lanes(here, self.grid, None, backward=False)
        terms = range(len(self.curves))
        bounds = [
            [self.bound(term, batch, node, batch.others, unrefined) for term in terms]
            for batch in batches
        ]
        return np.concatenate([batch.others for batch in batches]), np.hstack(bounds)

    def off_lanes(
        self, nodes: Ints, grid: Grid, wanted: Callable[[Ints, Ints], Mask] | None, backward: bool
    ) -> Iterator[Batch]:
        """Find the legs off the lanes. `wanted` drops pairs before the slow work of measuring."""
        able = self.roaming[nodes].nonzero()[0]
        for asked, others in grid.pairs(nodes[able]):
            asked = able.take(asked) if len(able) < len(nodes) else asked
            if wanted:
                at = wanted(asked, others).nonzero()[0]
                asked, others = asked.take(at), others.take(at)
            own = nodes.take(asked)
            batch = Batch(asked, others, self.space.lengths(own, others))
            keep = batch.lengths <= self.radius
            if len(self._overruled):
                keep &= ~self._is_overruled(*((others, own) if backward else (own, others)))
            if self.network.query.avoid_hazards:
                keep &= ~self._is_shut(own, others)
            yield batch.at(keep.nonzero()[0])

    def on_lanes(self, nodes: Ints, backward: bool) -> Iterator[Batch]:
        if len(self.lanes.starts):
            order, firsts = self._lanes_by_node[backward]
            sizes = firsts[nodes + 1] - firsts[nodes]
            if len(lanes := order[unrolled(firsts[nodes], sizes)]):
                others = (self.lanes.starts if backward else self.lanes.ends)[lanes]
                asked = np.arange(len(nodes)).repeat(sizes)
                yield Batch(asked, others, self.lanes.lengths[lanes], lanes)

    def bound(
        self, term: int, batch: Batch, starts: Ints | int, ends: Ints, unrefined: bool = False
    ) -> Floats:
        """One of the costs of some legs, given their ends."""
        if batch.lanes is not None:
            return np.asarray(self.lanes.bounds[term, batch.lanes])
        if unrefined and self.cost_bounds.terms[term] == "danger":
            return self._dirty_bounds.off_lanes(0, batch.lengths, starts, ends)
        return self.cost_bounds.off_lanes(term, batch.lengths, starts, ends)

    @cached_property
    def _lanes_by_node(self) -> list[tuple[Ints, Ints]]:
        """By start and by end: the lanes in order, and where each node's begin."""
        return [
            (nodes.argsort(), np.bincount(nodes + 1, minlength=self.size + 1).cumsum())
            for nodes in (self.lanes.starts, self.lanes.ends)
        ]

    def _is_overruled(self, starts: Ints, ends: Ints) -> Mask:
        pairs = starts * self.size + ends
        known = self._overruled
        return np.asarray(known.take(known.searchsorted(pairs), mode="clip") == pairs)

    def _is_shut(self, starts: Ints, ends: Ints) -> Mask:
        """Whether each leg meets a hazard that is to be avoided."""
        shut = np.zeros(len(starts), bool)
        for hazard in self.network.query.avoid_hazards:
            exempt = self.network.exempt_from(hazard)
            meets = self.space.clearance(starts, ends, hazard.at) <= hazard.radius + TOUCHING
            shut |= meets & ~np.isin(starts, exempt) & ~np.isin(ends, exempt)
        return shut

    def _all_lanes(self) -> Lanes:
        """List every lane, once for each direction in which it can be flown."""
        columns = zip(
            self.network.lane_columns, (np.intp, np.intp, float, object, bool), strict=True
        )
        a, b, lengths, kinds, one_way = (np.array(column, kind) for column, kind in columns)
        starts, ends, lengths, kinds = (
            np.append(there, back[~one_way])
            for there, back in ((a, b), (b, a), (lengths, lengths), (kinds, kinds))
        )
        bounds = np.zeros((len(self.curves), len(kinds)))
        for kind in set(kinds) if self.curves else ():
            at = (kinds == kind) & (lengths <= self.network.reach.range + TOUCHING)
            bounds[:, at] = self.cost_bounds.on_lanes(kind, lengths[at], starts[at], ends[at])
        return Lanes(starts, ends, lengths, bounds)

    def _lanes_that_matter(self, lanes: Lanes) -> Lanes:
        """Most lanes cost just what the same leg would without them, and can be left out."""
        starts, ends, lengths, bounds = lanes
        flyable = lengths <= self.network.reach.range + TOUCHING
        direct = self.space.lengths(starts, ends)
        doubled = (direct <= self.radius) & self.roaming[starts] & self.roaming[ends]
        idle = doubled & flyable & self.roams
        for term, costs in enumerate(bounds):
            without = self.cost_bounds.off_lanes(term, np.where(idle, direct, 0), starts, ends)
            idle &= abs(costs - without) <= costs * NOISE / 100
        self._overruled = np.sort((starts * self.size + ends)[doubled & ~idle])
        if len(self._overruled):  # beside a lane that matters, an idle one has no stand-in
            idle &= ~self._is_overruled(starts, ends)
        keep = flyable & ~idle & self.open[starts] & self.open[ends]
        keep &= ~self._is_shut(starts, ends)
        return Lanes(starts[keep], ends[keep], lengths[keep], bounds[:, keep])
