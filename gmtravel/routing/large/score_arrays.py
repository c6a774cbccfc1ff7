"""Route scores as numpy arrays, for many nodes at once."""

import math
from collections.abc import Callable

import numpy as np

from gmtravel.routing.large.spatial import Floats, Ints
from gmtravel.routing.scores import NOISE, SPLITTER

_SORTED_AT_ONCE = 256


class BestScores:
    """The best score so far for each of some states, with a row for each term."""

    def __init__(self, terms: int, states: int) -> None:
        self.scores = np.full((terms, states), math.inf)

    def of(self, states: Ints, term: int | None = None) -> Floats:
        """Give the scores of some states: a row for each term, or for one term only."""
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


def greater(a: Floats, b: Floats) -> Floats:
    """For each column, the worse of two scores."""
    a_wins = np.zeros(a.shape[1], bool)
    for own, other in zip(a[::-1], b[::-1], strict=True):
        a_wins = (own * (1 + NOISE) < other) | (a_wins & (own <= other * (1 + NOISE)))
    return np.where(a_wins, b, a)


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
    """Round scores in the same way as `scorer.rank`."""
    big = totals * SPLITTER
    return big - (big - totals)
