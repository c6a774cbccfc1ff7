"""The legs of a network as numpy arrays, each costed as if it met no hazard."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple, TypeVar

import numpy as np

from gmtravel.charts.contents import FUEL_BITS
from gmtravel.charts.geometry import TOUCHING
from gmtravel.charts.places import Leg, Traits
from gmtravel.routing.large.cost_curves import Cost, Curve, Lengths, is_stepped, measured, straight
from gmtravel.routing.large.spatial import Floats, Grid, Ints, Mask, Space, unrolled
from gmtravel.routing.network import Network
from gmtravel.routing.query import SOURCES
from gmtravel.routing.refuelling import suffices
from gmtravel.routing.scores import NOISE, Term

T = TypeVar("T")
FUEL = -1  # with a tank, fuel is the last of the terms
_MOST_KINDS = 600
_DENSE = 1000  # with more candidates than this for each leg, a route is close to a straight line


class LegCosts:
    """A curve for each term of the score, and the longest leg that the ship can fly.

    Legs differ in kind by what the drive sees at their ends: the star, and any traits.
    """

    def __init__(self, network: Network, space: Space, terms: Sequence[Term]) -> None:
        self.network, self.space = network, space
        reach, nodes = network.reach, range(len(network))
        stars, star_of = _numbered(network.nodes.stars if reach.by_star else b" ")
        origins, origin_of = _numbered(
            map(network.origin_traits, nodes) if reach.origin_traits else [()]
        )
        self.goals, goal_of = _numbered(
            map(network.goal_traits, nodes) if reach.goal_traits else [()]
        )
        self.goal_of = np.broadcast_to(goal_of, len(nodes))
        first_kind = (star_of * len(origins) + origin_of) * len(self.goals)
        self._first_kind = np.broadcast_to(first_kind, len(nodes))  # of the legs from each node
        self._too_many = len(stars) * len(origins) * len(self.goals) > _MOST_KINDS
        self._kinds = (
            [(ord(" "), (), ())] if self._too_many else [*product(stars, origins, self.goals)]
        )
        self.radius = self._radius()
        self.terms: Sequence[Term] = [*terms, "fuel"] if network.query.tank else terms
        self.curves = [self._curve(term) for term in self.terms]

    def kinds(self, starts: Ints, ends: Ints) -> Ints | None:
        """Number the kind of each leg, if there is more than one kind."""
        return self._first_kind[starts] + self.goal_of[ends] if len(self._kinds) > 1 else None

    def on_lanes(self, lane: str, lengths: Floats, kinds: Ints | None) -> Floats:
        """Give the bounds for legs along one kind of lane, with a row for each term."""
        distinct = sorted(set(lengths.tolist()))
        columns = np.searchsorted(distinct, lengths)
        rows = []
        for term in self.terms:
            table = np.array([list(map(cost, distinct)) for cost in self._costs(term, lane)])
            rows.append(table[0 if kinds is None else kinds, columns])
        return np.array(rows)

    @cached_property
    def unrefined_danger(self) -> Curve:
        return self._curve("danger", unrefined=True)

    def _costs(self, term: Term, lane: str | None = None, unrefined: bool = False) -> list[Cost]:
        """A cost by length, for each kind of leg."""
        network, cost = self.network, self.network.scorer.cost[term]
        flown = float if lane else network.flown
        varies = term in ("hours", "danger", "fuel")
        if (term == "danger" and self._helped) or (varies and self._too_many):
            return [lambda length: 0.0] * len(self._kinds)

        def of_kind(star: int, origin: Traits, goal: Traits) -> Cost:
            rest = network.chart.unit, lane, (), chr(star).strip(), False, origin, goal, unrefined
            return lambda length: cost(Leg(flown(length), *rest))

        return [of_kind(*kind) for kind in self._kinds]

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

    def _curve(self, term: Term, unrefined: bool = False) -> Curve:
        lengths, costs = self._lengths(), self._costs(term, unrefined=unrefined)
        if term in ("jumps", "drawbacks"):
            return straight(term == "jumps", 0, lengths)
        if term == "distance" and not self.network.reach.rounded:
            return straight(0, 1, lengths)
        if term == "danger":  # which is slow to work out
            lengths = lengths._replace(samples=lengths.samples // 4)
        if term == "fuel" and not lengths.whole and not is_stepped(costs, lengths):
            lengths = lengths._replace(step=0)  # fuel need not go by the grain
        return measured(costs, lengths)


def _numbered(values: Iterable[T]) -> tuple[list[T], Ints]:
    """Return the distinct values, and the index of each item among them."""
    numbers: dict[T, int] = {}
    indexes = [numbers.setdefault(each, len(numbers)) for each in values]
    return list(numbers), np.array(indexes)


class Batch(NamedTuple):
    """Some legs to or from the nodes that were asked about."""

    asked: Ints  # indexes into those nodes
    others: Ints  # the node at the other end
    lengths: Floats
    kinds: Ints | None = None  # for legs off the lanes, if they differ
    lanes: Ints | None = None  # indexes into `LegArrays.lanes`, for legs that follow one

    def at(self, at: Ints | slice) -> "Batch":
        return Batch._make(None if column is None else column[at] for column in self)


class Lanes(NamedTuple):
    starts: Ints
    ends: Ints
    lengths: Floats
    bounds: Floats  # a row for each term


class LegArrays:
    def __init__(self, network: Network, space: Space, terms: Sequence[Term]) -> None:
        self.network, self.space, self.tank = network, space, network.query.tank
        self.size, self.terms = len(network), terms
        self.costs = LegCosts(network, space, terms)
        self.curves, self.radius = self.costs.curves, self.costs.radius
        self.roams = network.reach.lanes != "only"
        self.open = np.frombuffer(network.open, bool)
        self.roaming = self.open & space.placed  # the nodes that a leg off the lanes can join
        self.roaming &= network.flown(0) <= network.reach.longest
        if network.gates is not None:
            self.roaming &= np.isin(np.arange(self.size), list(network.gates))
        sources = SOURCES[self.tank.refuelling] if self.tank else ()
        flags = np.frombuffer(network.nodes.flags, np.uint8)
        self.refuels: Mask = flags & sum(FUEL_BITS[source] for source in sources) > 0
        self.drawbacks = np.asarray(network.drawbacks) if "drawbacks" in terms else None
        self._overruled = np.zeros(0, np.intp)  # the pairs whose lane replaces their own distance
        self.lanes = self._lanes_that_matter()

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.space, self.roaming.nonzero()[0], self.radius)

    @cached_property
    def dense(self) -> bool:
        """Whether each node has so many others in range that routes are nearly straight."""
        members = self.roaming.nonzero()[0]
        return self.roams and len(members) > 0 and self.grid.density(members) > _DENSE

    def leaving(self, node: int, first: bool, unrefined: bool) -> tuple[Ints, Floats]:
        """Where each leg from one node ends, and a row of bounds for each term."""
        here = np.array([node])
        grid = self.grid if self.network.roams(node, first) else None
        batches = [Batch(here[:0], here[:0], np.zeros(0)), *self.batches(here, grid)]
        terms = range(len(self.curves))
        bounds = [[self.bound(term, batch, unrefined) for term in terms] for batch in batches]
        return np.concatenate([batch.others for batch in batches]), np.hstack(bounds)

    def batches(
        self,
        nodes: Ints,
        grid: Grid | None,
        wanted: Callable[[Ints, Ints], Mask] | None = None,
        backward: bool = False,
    ) -> Iterator[Batch]:
        """Find the legs from some nodes, or if `backward` to them: along lanes, then in the grid.

        `wanted` drops pairs from the grid before the slow work of measuring.
        """
        if len(self.lanes.starts):
            order, firsts = self._lanes_by_node[backward]
            sizes = firsts[nodes + 1] - firsts[nodes]
            if len(lanes := order[unrolled(firsts[nodes], sizes)]):
                others = (self.lanes.starts if backward else self.lanes.ends)[lanes]
                asked = np.arange(len(nodes)).repeat(sizes)
                yield Batch(asked, others, self.lanes.lengths[lanes], lanes=lanes)
        able = self.roaming[nodes].nonzero()[0]
        for asked, others in grid.pairs(nodes[able]) if grid else ():
            asked = able.take(asked) if len(able) < len(nodes) else asked
            if wanted:
                at = wanted(asked, others).nonzero()[0]
                asked, others = asked.take(at), others.take(at)
            own = nodes.take(asked)
            ends = (others, own) if backward else (own, others)
            batch = Batch(asked, others, self.space.lengths(own, others), self.costs.kinds(*ends))
            keep = batch.lengths <= self.radius
            if len(self._overruled):
                keep &= ~self._is_overruled(*ends)
            if self.network.query.avoid_hazards:
                keep &= ~self._is_shut(own, others)
            yield batch.at(keep.nonzero()[0])

    def bound(self, term: int, batch: Batch, unrefined: bool = False) -> Floats:
        """A lower bound on one of the costs of some legs."""
        if batch.lanes is not None:
            return np.asarray(self.lanes.bounds[term, batch.lanes])
        if unrefined and self.costs.terms[term] == "danger":
            return self.costs.unrefined_danger.leg(batch.lengths, batch.kinds)
        return self.curves[term].leg(batch.lengths, batch.kinds)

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
        dtypes = np.intp, np.intp, float, object, bool
        a, b, lengths, names, one_way = map(np.array, self.network.lane_columns, dtypes)
        starts, ends, lengths, names = (
            np.append(there, back[~one_way])
            for there, back in ((a, b), (b, a), (lengths, lengths), (names, names))
        )
        bounds = np.zeros((len(self.curves), len(names)))
        for name in set(names) if self.curves else ():
            at = (names == name) & (lengths <= self.network.reach.longest)
            kinds = self.costs.kinds(starts[at], ends[at])
            bounds[:, at] = self.costs.on_lanes(name, lengths[at], kinds)
        return Lanes(starts, ends, lengths, bounds)

    def _lanes_that_matter(self) -> Lanes:
        """Most lanes cost just what the same leg would without them, and can be left out."""
        starts, ends, lengths, bounds = self._all_lanes()
        flyable = lengths <= self.network.reach.longest
        direct = self.space.lengths(starts, ends)
        doubled = (direct <= self.radius) & self.roaming[starts] & self.roaming[ends]
        idle = doubled & flyable & self.roams
        for curve, costs in zip(self.curves, bounds, strict=True):
            without = curve.leg(np.where(idle, direct, 0), self.costs.kinds(starts, ends))
            idle &= abs(costs - without) <= costs * NOISE / 100
        self._overruled = np.sort((starts * self.size + ends)[doubled & ~idle])
        if len(self._overruled):  # beside a lane that matters, an idle one has no stand-in
            idle &= ~self._is_overruled(starts, ends)
        keep = flyable & ~idle & self.open[starts] & self.open[ends]
        keep &= ~self._is_shut(starts, ends)
        return Lanes(starts[keep], ends[keep], lengths[keep], bounds[:, keep])
