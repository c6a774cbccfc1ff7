"""Exact distributions, as a whole-number weight for each total."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate
from math import ceil, comb, lcm, log

from gmtravel.common.errors import BadInput

Weights = dict[float, int]

MOST_TOTALS = 100_000
_MOST_STEPS = 5_000_000
_LONG = 5  # steps, for each total that takes several products of long numbers
_NEGLIGIBLE = 1e-16  # an exploding die is followed until going on is less likely than this


class Budget:
    """The work allowed for one distribution, however many parts it has."""

    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int, totals: int = 0) -> None:
        self.steps += steps
        if totals > MOST_TOTALS or self.steps > _MOST_STEPS:
            raise BadInput(
                f"Those odds are past the limit of {MOST_TOTALS:,} totals or {_MOST_STEPS:,} steps "
                "for an exact answer. Try fewer or smaller dice."
            )


def chances(weights: Weights) -> dict[float, float]:
    whole = sum(weights.values())
    return {total: weights[total] / whole for total in sorted(weights)}


def plain_dice(number: int, sides: int, budget: Budget) -> Weights:
    """The coefficients of (1 + x + ... + x^(sides-1))^number, each from three earlier ones.

    The recurrence comes from differentiating that power, and makes the work linear in the totals.
    """
    spread = number * (sides - 1)
    budget.spend(_LONG * spread, totals=spread + 1)
    ways = [0] * (sides + 1) + [1]  # leading zeros, so that looking back never runs off the start
    for k in range(1, spread // 2 + 1):
        k_times = (
            (number + k - 1) * ways[-1]
            + (k - sides - number * sides) * ways[-sides]
            + (spread - k + sides + 1) * ways[-sides - 1]
        )
        ways.append(k_times // k)
    half = ways[sides + 1 :]
    mirrored = half + half[: (spread + 1) // 2][::-1]
    return dict(zip(range(number, number + spread + 1), mirrored, strict=True))


def exploding(sides: int) -> Weights:
    """Give the weights of one exploding die. The last total includes all higher ones."""
    depth = ceil(log(_NEGLIGIBLE) / log(1 / sides))
    weights: Weights = {
        level * sides + face: sides ** (depth - level - 1)
        for level in range(depth)
        for face in range(1, sides)
    }
    weights[depth * sides + 1] = 1
    return weights


def repeated(die: Weights, number: int, budget: Budget) -> Weights:
    """The sum of several like dice."""
    total: Weights = {0: 1}
    for _ in range(number):
        total = combined(total, die, operator.add, budget)
    return total


def best_of(die: Weights, number: int, kept: int, budget: Budget, *, highest: bool) -> Weights:
    """The sum of the best `kept` dice, by deciding how many show each face, best face first."""
    budget.spend(len(die) * kept * (number + (len(die) if kept > 1 else 1) * kept**2 // 4))
    faces = sorted(die, reverse=highest)
    worse = list(accumulate((die[face] for face in reversed(faces)), initial=0))[-2::-1]
    done: Weights = defaultdict(int)
    # `open_sums[n]` holds the sums so far in which n dice, fewer than are kept, have been placed.
    open_sums: list[Weights] = [defaultdict(int) for _ in range(kept)]
    open_sums[0][0] = 1
    for face, rest in zip(faces, worse, strict=True):
        for placed in reversed(range(kept)):
            left = number - placed
            wanted = kept - placed
            sums = open_sums[placed].items()
            ways = [comb(left, shown) * die[face] ** shown for shown in range(wanted)]
            short = sum(way * rest ** (left - shown) for shown, way in enumerate(ways))
            enough = (die[face] + rest) ** left - short
            for total, weight in sums:
                done[total + wanted * face] += weight * enough
            for shown in range(1, wanted):
                onward = open_sums[placed + shown]
                way = ways[shown]
                gain = shown * face
                for total, weight in sums:
                    onward[total + gain] += weight * way
    return dict(done)


def combined(
    left: Weights, right: Weights, combine: Callable[[float, float], float], budget: Budget
) -> Weights:
    budget.spend(len(left) * len(right))
    result: Weights = {}
    weight_of, pairs = result.get, right.items()
    for a, a_weight in left.items():
        for b, b_weight in pairs:
            total = combine(a, b)
            result[total] = weight_of(total, 0) + a_weight * b_weight
        budget.spend(0, totals=len(result))
    return result


def mixed(parts: Iterable[tuple[int, Weights]], budget: Budget) -> Weights:
    """Combine several distributions, of which one is chosen at random by weight."""
    worked = []
    for weight, weights in parts:
        budget.spend(_LONG * len(weights))
        worked.append((weight, weights))
    wholes = [sum(weights.values()) for _, weights in worked]
    common = lcm(*wholes)
    result: Weights = defaultdict(int)
    for (weight, weights), whole in zip(worked, wholes, strict=True):
        scale = weight * (common // whole)
        for total, part in weights.items():
            result[total] += part * scale
    return dict(result)
