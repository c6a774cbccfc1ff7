"""What a leg adds to a route's score, and how two scores compare."""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import cache
from operator import add
from typing import Literal

from gmtravel.charts.geometry import TOUCHING
from gmtravel.charts.places import Leg
from gmtravel.routing.query import Measure, Query

# `danger` is −log(1 − risk), so that it adds up. `drawbacks` are those of the stops.
Term = Literal["hours", "jumps", "distance", "danger", "drawbacks", "fuel"]
Score = tuple[float, ...]  # a total for each term, the weightiest first

TERMS: Mapping[Measure, tuple[Term, ...]] = {
    "time": ("hours", "distance", "jumps"),
    "jumps": ("jumps", "distance", "hours"),
    "distance": ("distance", "jumps", "hours"),
    "safety": ("danger", "distance", "jumps", "hours"),
}
# The last term of all, so it only settles ties. Each kind of stop outweighs a thousand of the next.
RED_STOP, AMBER_STOP, EMPTY_STOP = 2**20, 2**10, 1
CERTAIN_FAILURE = 1e5  # the danger of a leg that is sure to go wrong
NOISE = 1e-10  # totals that differ by a smaller share than this are equal
SPLITTER = 2.0**23 + 1


def plus(a: Score, b: Score) -> Score:
    return tuple(map(add, a, b))


def rank(score: Score) -> Score:
    """A score rounded to 30 bits by Veltkamp's split, so that noise settles no tie."""
    return tuple([(big := total * SPLITTER) - (big - total) for total in score])


def danger(risk: float) -> float:
    return -math.log1p(-risk) if risk < 1 else CERTAIN_FAILURE


class Scorer:
    """Scores legs. It caches the drive's costs, which are slow to work out."""

    def __init__(self, query: Query, drawbacks: bool) -> None:
        self.terms = TERMS[query.by] + (("drawbacks",) if drawbacks else ())
        self.nothing: Score = (0.0,) * len(self.terms)
        self._red_zone_hours = query.red_zone_hours
        self._scores: dict[tuple[Leg, int], Score] = {}
        hours = _by_grain(query.costs.hours, query.reach.grain)
        risk = _by_steps(query.costs.risk)
        self.stay = cache(lambda at: max(query.layover_hours, query.costs.turnaround(at)))
        self.cost: Mapping[Term, Callable[[Leg], float]] = {
            "hours": lambda leg: hours(leg) + self.stay(leg.goal),
            "jumps": lambda leg: 1.0,
            "distance": lambda leg: leg.distance,
            "danger": _by_grain(lambda leg: danger(risk(leg)), query.reach.grain),
            "drawbacks": lambda leg: 0.0,
            "fuel": query.costs.fuel,
        }

    def score(self, leg: Leg, drawback: int = 0) -> Score:
        if not (score := self._scores.get((leg, drawback))):
            costs = (drawback if t == "drawbacks" else self.cost[t](leg) for t in self.terms)
            penalty = self._red_zone_hours if drawback == RED_STOP else 0
            score = self._scores[leg, drawback] = self.delayed(tuple(costs), penalty)
        return score

    def delayed(self, score: Score, hours: float) -> Score:
        at = self.terms.index("hours")
        return (*score[:at], score[at] + hours, *score[at + 1 :]) if hours else score


def _by_grain(cost: Callable[[Leg], float], grain: float) -> Callable[[Leg], float]:
    known: dict[object, float] = {}

    def remembered(leg: Leg) -> float:
        key: object = leg
        # A drive may count a whole number of grains with the lengths above it or below.
        if grain and abs(math.remainder(leg.distance, grain)) > 1000 * TOUCHING:
            key = leg.distance // grain, leg[1:]
        if key not in known:
            known[key] = cost(leg)
        return known[key]

    return remembered


def _by_steps(cost: Callable[[Leg], float]) -> Callable[[Leg], float]:
    """Look up a cost by length. Between two lengths that cost the same, it cannot differ."""
    known: dict[object, list[tuple[float, float]]] = {}

    def remembered(leg: Leg) -> float:
        steps = known.setdefault(leg[1:], [])
        at = bisect_left(steps, (leg.distance,))
        if not (0 < at < len(steps) and steps[at - 1][1] == steps[at][1]):
            steps.insert(at, (leg.distance, cost(leg)))
        return steps[at][1]

    return remembered
