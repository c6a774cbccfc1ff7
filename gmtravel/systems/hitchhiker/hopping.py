"""Drives that cross a whole leg on one roll, and scatter the ship when it fails."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence

from gmtravel.charts.places import Leg, Offset
from gmtravel.common.report import Facts
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.hitchhiker.base import BEARING, G, GurpsDrive
from gmtravel.travel.legs import hops
from gmtravel.travel.straying import CLOCK, strayed
from gmtravel.travel.trip import Trip


class HoppingDrive(GurpsDrive[G]):
    def penalty_step(self, trip: Trip[G], legs: Sequence[Leg]) -> float:
        """The parsecs in a hop that cost a point of skill."""
        return math.inf

    def candidates(self, trip: Trip[G], legs: Sequence[Leg]) -> Iterable[Facts]:
        longest = max(leg.distance for leg in legs)
        lengths = self.just_under(trip, self.penalty_step(trip, legs), longest)
        return [{"hop_length": length} for length in (None, *reversed(lengths))]


class ScatteringDrive(HoppingDrive[G]):
    botch_goes_nowhere = True

    @abstractmethod
    def mean_scatter(self, trip: Trip[G], leg: Leg) -> float: ...

    def scattered(self, leg: Leg, parsecs: float, rolls: Rolls) -> Offset:
        return strayed(leg.distance, parsecs, rolls.amount(BEARING, CLOCK))

    def expected_hours(self, trip: Trip[G], leg: Leg) -> float:
        # Each hop of the way back can fail in its turn, and then the way back is owed again.
        back = hops(self, trip, Leg(self.mean_scatter(trip, leg), leg.unit))
        hours = sum(self.estimate(trip, hop).hours * count for hop, count in back)
        failures = sum((1 - self.check(trip, hop).chance()) * count for hop, count in back)
        way_back = hours / (1 - failures) if failures < 1 else math.inf
        check = self.check(trip, leg)
        wasted = check.chance_of("critical-failure") if self.botch_goes_nowhere else 0
        once = self.estimate(trip, leg).hours + (1 - check.chance() - wasted) * way_back
        return once / (1 - wasted) if wasted < 1 else math.inf
