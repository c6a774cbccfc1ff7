"""A floor under each cost of one ship's legs: what they would cost if they met no hazard."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from gmtravel.charts.geometry import TOUCHING
from gmtravel.charts.places import Leg
from gmtravel.charts.routing.bulk.curves import Curve
from gmtravel.charts.routing.bulk.sampling import Cost, Lengths, is_stepped, measured, straight
from gmtravel.charts.routing.bulk.space import Floats, Ints, Space
from gmtravel.charts.routing.network import Network
from gmtravel.charts.routing.prices import NOISE, Prices, Term
from gmtravel.charts.routing.refuelling import suffices


class Tariff:
    def __init__(
        self, network: Network, space: Space, prices: Prices, terms: Sequence[Term]
    ) -> None:
        self.network, self.space, self.prices, self.terms = network, space, prices, terms
        self._letters = [""]
        self._stars: Ints | None = None  # for each node, an index into the letters
        if network.reach.by_star:
            codes = np.frombuffer(network.nodes.stars, np.uint8)
            present = np.bincount(codes) > 0
            self._letters = [chr(code).strip() for code in present.nonzero()[0]]
            self._stars = present.cumsum()[codes] - 1
        self.radius = self._radius()
        self.curves = [self._curve(term) for term in terms]

    def off_lanes(self, term: int, lengths: Floats, starts: Ints | int) -> Floats:
        return self.curves[term].leg(lengths, self._stars_at(starts))

    def on_lanes(self, kind: str, lengths: Floats, starts: Ints) -> Floats:
        """A row for each term."""
        distinct = sorted(set(lengths.tolist()))
        columns = np.searchsorted(distinct, lengths)
        stars = self._stars_at(starts)
        rows = []
        for term in self.terms:
            table = np.array([list(map(cost, distinct)) for cost in self._costs(term, kind)])
            rows.append(table[0 if stars is None else stars, columns])
        return np.array(rows)

    def _stars_at(self, nodes: Ints | int) -> Ints | None:
        return None if self._stars is None else self._stars[nodes]

    def _costs(self, term: Term, lane: str | None = None) -> list[Cost]:
        """A cost by length, for each class of star."""
        network, cost = self.network, self.prices.cost[term]
        flown = float if lane else network.flown

        def from_star(star: str) -> Cost:
            if term == "danger" and self._helped:
                return lambda length: 0.0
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
        # Legs far longer than the journey need no close floor, unless their fuel is to be counted.
        limited = self.radius < self.space.diameter or network.query.tank
        horizon = max(2 * max(journeys, default=0), self.radius if limited else 0, 1)
        longest = min(self.radius, horizon)
        if self.space.whole:
            return Lengths(max(1, math.floor(longest)), horizon, step=1, whole=True)
        return Lengths(longest or TOUCHING, horizon, step=reach.rounded / 2 or reach.grain)

    def _curve(self, term: Term) -> Curve:
        lengths, costs = self._lengths, self._costs(term)
        if term in ("jumps", "empties"):
            return straight(term == "jumps", 0, lengths)
        if term == "distance" and not self.network.reach.rounded:
            return straight(0, 1, lengths)
        if term == "danger":  # which is slow to work out
            lengths = lengths._replace(samples=lengths.samples // 4)
        if term == "fuel" and not lengths.whole and not is_stepped(costs, lengths):
            lengths = lengths._replace(step=0)  # fuel need not go by the grain
        return measured(costs, lengths)
