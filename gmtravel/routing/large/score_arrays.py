"""Route scores and fuel levels as numpy arrays, for many nodes at once."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gmtravel.routing.large.cost_curves import StepCurve
from gmtravel.routing.large.leg_arrays import FUEL, LegArrays
from gmtravel.routing.large.spatial import Floats, Ints, Mask
from gmtravel.routing.query import Tank
from gmtravel.routing.scores import NOISE, SPLITTER

_MOST_LEVELS = 25
_MOST_STATES = 1_600_000  # nodes times levels of fuel
_SORTED_AT_ONCE = 256


class BestScores:
    """The best score so far for each of some states, with a row for each term."""

    def __init__(self, terms: int, states: int) -> None:
        self.scores = np.full((terms, states), math.inf)

    def of(self, states: Ints, term: int | None = None) -> Floats:
        """A row for each term, or just the one."""
        return (self.scores if term is None else self.scores[term]).take(states, axis=-1)

    def lower(self, states: Ints, score: Callable[[int, Ints | slice], Floats]) -> Ints:
        """Offer a score to each of `states`, which may repeat, and give those that improve.

        A term is asked for only among the offers that are still in the running.
        """
        among: Ints | None = None
        improved = np.zeros(len(states), bool)
        for term, best in enumerate(self.scores):
            offers = score(term, slice(None) if among is None else among)
            before = best[states]
            if term:
                best[states[improved]] = math.inf
            np.minimum.at(best, states, offers)
            after = best[states] * (1 + NOISE)
            running = (offers <= after).nonzero()[0]
            improved = (improved | (after < before))[running]
            states = states[running]
            among = running if among is None else among[running]
        return states.compress(improved)

    @staticmethod
    def beats(a: Floats, b: Floats) -> Mask:
        better = np.zeros(a.shape[1], bool)
        for own, other in zip(a[::-1], b[::-1], strict=True):
            better = (own * (1 + NOISE) < other) | (better & (own <= other * (1 + NOISE)))
        return better

    @staticmethod
    def greater(a: Floats, b: Floats) -> Floats:
        return np.where(BestScores.beats(a, b), b, a)


def lowest(scores: Floats, nodes: Ints, among: Ints, most: int) -> Ints:
    """Which of some columns rank first, in order. The node's number settles a tie."""
    chosen = [among[:0]]
    wanted = most
    for row in scores:  # sorting them all would be the slowest step in a dense chart
        if len(among) <= max(wanted, _SORTED_AT_ONCE):
            break
        totals = rounded(row[among])
        cut = np.partition(totals, wanted - 1)[wanted - 1]
        chosen.append(among[totals < cut])
        among = among[totals == cut]
        wanted = wanted - len(chosen[-1])
    among = np.concatenate([*chosen, among])
    return among[np.lexsort((nodes[among], *rounded(scores[::-1, among])))[:most]]


def rounded(totals: Floats) -> Floats:
    """As `scorer.rank` does."""
    big = totals * SPLITTER
    return big - (big - totals)


class FuelLevels(NamedTuple):
    """Fuel in whole levels, always rounded in the ship's favour. One level ignores fuel."""

    levels: int = 1
    unit: float = math.inf
    exact: bool = False

    @classmethod
    def of(cls, legs: LegArrays) -> "FuelLevels":
        if not legs.tank:
            return cls(exact=True)
        full, curve = legs.tank.capacity, legs.curves[FUEL]
        most = min(_MOST_LEVELS, _MOST_STATES // legs.size)
        burns = np.append(legs.lanes.bounds[FUEL], curve.leg(np.array([legs.radius])))
        if isinstance(curve, StepCurve):
            burns = np.append(burns, curve.table)
            unit = float(burns[burns > 0].min(initial=math.inf))
            if full < most * unit and abs(burns / unit - np.rint(burns / unit)).max() < NOISE:
                return cls(int(full / unit * (1 + 2 * NOISE)) + 1, unit, full >= unit)
        if most < 2 or not 0 < full < burns.max() * most / 2:
            return cls()
        return cls(most, full / (most - 1))

    def most_at_each(self, tank: Tank) -> list[float]:
        """The most fuel that a ship at each level can have."""
        if self.levels == 1:
            return [tank.capacity]
        odd = [fuel - self.unit * int(self.level(fuel)) for fuel in (tank.capacity, tank.aboard)]
        spare = max(0, *odd) if self.exact else self.unit
        return [level * self.unit + spare for level in range(self.levels)]

    def spent(self, burns: Floats) -> Ints:
        return (burns / self.unit * (1 + NOISE)).astype(np.intp)

    def level(self, fuel: Floats | float) -> Ints:
        if self.levels == 1:
            return np.zeros(np.shape(fuel), np.intp)
        return np.minimum(np.divide(fuel, self.unit) + 1e-6, self.levels - 1).astype(np.intp)
