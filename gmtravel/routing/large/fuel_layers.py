"""What the backward search knows of the tank, which splits each node into several states."""

import numpy as np

from gmtravel.charts.contents import FUEL_BITS
from gmtravel.routing.large.leg_arrays import LegArrays
from gmtravel.routing.large.score_arrays import FuelLevels
from gmtravel.routing.large.spatial import Floats, Ints, Mask
from gmtravel.routing.query import SOURCES
from gmtravel.routing.refuelling import Aboard, added_hours


class FuelLayers:
    """A layer is the level of fuel that a ship needs on arriving, and whether it must be refined.

    Every doubt goes in the ship's favour: here, refined fuel cleans even a tank that is not empty.
    """

    def __init__(self, legs: LegArrays, levels: FuelLevels) -> None:
        self.legs, self.levels = legs, levels
        rules = legs.tank and legs.tank.rules
        self.qualities = 2 if rules and not rules.purifies and "danger" in legs.terms else 1
        self.count = levels.levels * self.qualities
        self.need, self.refined = np.divmod(np.arange(self.count), self.qualities)
        # Whether a ship that suits the column's layer suits the row's too.
        self.easier = (self.need[:, None] <= self.need) & (self.refined[:, None] <= self.refined)
        self.cleans: Mask = np.zeros(legs.size, bool)
        self._depots: Ints = np.zeros(legs.size, np.intp)  # a row of `_hours` for each node
        self._hours = np.zeros((1, levels.levels))  # added by a filling, from each level
        if rules:
            self._survey()
        self._quicker = np.diff(self._hours, prepend=np.inf) < 0  # than from the level below
        self.slow: Mask = self._hours[:, 0][self._depots] > 0  # filling there may add time
        self.free: Mask = legs.refuels & ~self.slow
        self.some_slow = bool(self.slow.any())

    def suited(self, fuel: Floats, unrefined: bool) -> Mask:
        """A row for each layer: whether a ship with each amount of fuel has all that it asks."""
        enough = self.need[:, None] <= self.levels.level(fuel).clip(0)
        if unrefined:  # until it is empty
            enough &= (self.refined[:, None] == 0) | (fuel < 1e-6)
        return enough

    def fillings(self, nodes: Ints, layers: Ints) -> tuple[Ints, Ints, Floats]:
        """Each filling that meets one of these needs: which, its own layer, and its hours."""
        able = self.slow[nodes] & (self.cleans[nodes] | (self.refined[layers] == 0))
        depots = self._depots[nodes]
        which, levels = (able[:, None] & self._quicker[depots]).nonzero()
        wanted = ~self.easier[layers[which], levels * self.qualities]
        which, levels = which[wanted], levels[wanted]
        return which, levels * self.qualities, self._hours[depots[which], levels]

    def _survey(self) -> None:
        legs, tank, kinds = self.legs, self.legs.tank, self.legs.kinds
        assert tank
        flags = np.frombuffer(legs.network.nodes.flags, np.uint8)
        sources = SOURCES[tank.refuelling]
        best = np.select(
            [flags & FUEL_BITS[s] > 0 for s in sources], range(len(sources)), len(sources)
        )
        self.cleans = best == sources.index("refined") if "refined" in sources else self.cleans
        stays = [legs.scorer.stay(at) for at in kinds.goals]
        self._depots = best * len(stays) + (0 if kinds.goal_of is None else kinds.goal_of)
        amounts = [Aboard(min(each, tank.capacity)) for each in self.levels.most_at_each(tank)]
        rows = [
            [added_hours(tank, fuel, source, stay) for fuel in amounts]
            for source in sources
            for stay in stays
        ]
        self._hours = np.array(rows + [[0.0] * len(amounts)] * len(stays))
