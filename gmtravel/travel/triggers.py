"""Things that happen to a ship as time passes, or as it departs, jumps and arrives.

Bills, contracts, port fees, supplies and encounters are all triggers. A `Flight` calls each of its
ship's triggers in turn, both in play and in the forecast that `plot` makes.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Leg
from gmtravel.dice.live import LiveRolls
from gmtravel.travel.context import Context

Moment = Literal["departure", "jump", "arrival"]


class Happened(NamedTuple):
    """What a trigger did. An event with no date happened at the ship's present time."""

    ship: Ship[Settings]
    events: Sequence[Event] = ()


class Trigger:
    """The base class, which does nothing. Lasting state belongs on the `Ship`, never here.

    Halting a voyage must change nothing, so the result must not depend on how time is cut up.
    """

    def next_scene(self, ctx: Context[Settings], until: float) -> float:
        """Give the time of this trigger's next scene, or `until` if there is none before that."""
        return until

    def time_passed(
        self, ctx: Context[Settings], before: Ship[Settings], rolls: LiveRolls
    ) -> Happened | None:
        """React to the time since `before`. The ship was in port, or under way, for all of it."""
        return None

    def at(
        self, moment: Moment, ctx: Context[Settings], leg: Leg, rolls: LiveRolls
    ) -> Happened | None:
        """React to a moment of a leg. On arrival, the ship is already at its new place."""
        return None
