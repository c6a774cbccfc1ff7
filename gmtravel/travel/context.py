"""What a rule is given, and what it gives back."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple

from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.entries import Visit
from gmtravel.campaign.ship import NOWHERE, S, Ship
from gmtravel.campaign.state import EarnedLane, LaneEnds
from gmtravel.campaign.voyage import Choice, Memo, Progress
from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Offset, Place
from gmtravel.common.errors import Barred
from gmtravel.common.report import NO_FACTS, Block, Facts, Report

ARRIVED = "arrived"
GIVEN_UP = "off-course"
UNDER_WAY = "under-way"


class Bars:
    """Stops what the rules forbid, unless the referee has overridden them; then it keeps a note."""

    def __init__(self, override: bool | None) -> None:
        """`override` is None for a command that has no such option."""
        self.override = override
        self.overridden: list[str] = []

    def enforce(self, reasons: Iterable[str]) -> None:
        fresh = [reason for reason in dict.fromkeys(reasons) if reason not in self.overridden]
        if fresh and not self.override:
            raise Barred(
                *fresh, *(["--override goes ahead anyway."] if self.override is not None else [])
            )
        self.overridden += fresh


class Context(NamedTuple, Generic[S]):
    """A ship, under this command's options, and its surroundings."""

    ship: Ship[S]
    calendar: Calendar
    chart: Callable[[], Chart]  # not read until it is needed, since it may be large
    other_ships: Callable[[], Sequence[Ship[Any]]]
    bars: Bars
    warn: Callable[[str], None]
    mod: int = 0  # the referee's modifier to the navigation roll; positive helps
    players: bool = False  # the players are looking, so plot only from what they know
    kept: bool = False  # the ship belongs to a campaign, so a voyage can wait for another command
    must_misjump: bool = False  # this leg goes wrong by the referee's word
    progress: Progress = Progress()
    ends_at: Place = NOWHERE  # for an aftermath: where its step leaves the ship
    lands_at: float = 0  # and when, by the ship's own clock

    @property
    def settings(self) -> S:
        return self.ship.settings

    def aboard(self, ship: Ship[S]) -> "Context[S]":
        return self._replace(ship=ship)

    def refitted(self, **changes: Any) -> "Context[S]":
        return self.aboard(self.ship.refitted(**changes))

    def known_chart(self) -> Chart:
        return self.chart().known() if self.players else self.chart()


class Halts(NamedTuple):
    """Where the referee wants the voyage to pause."""

    legs: int | None = None
    after_hours: float = math.inf
    at_jump: bool = False
    on_landing: bool = False


class Estimate(NamedTuple):
    """A leg on which no navigation roll fails. Where time is itself rolled, this is its mean."""

    prep_hours: float
    travel_hours: float
    fuel: float = 0
    lead_hours: float = 0  # how much of the time passes before the dice are rolled
    rolls: float = 1  # how many navigation rolls it takes
    facts: Facts = NO_FACTS  # for `--json`, which reports those of a route's first leg
    totals: Facts = NO_FACTS  # likewise, but added up over the route

    @property
    def hours(self) -> float:
        return self.prep_hours + self.travel_hours


class Way(NamedTuple):
    """Another way to fly the same route: a name, and the settings that it takes."""

    name: str
    changes: Facts
    facts: Facts = NO_FACTS


class Step(NamedTuple):
    """How one step of navigation came out. Most legs are one step; a daily drive's are many."""

    outcome: str | None  # None: still under way, so another step follows
    hours: float  # with the leg's lead time, on its first step
    fuel: float = 0
    reached: Offset | None = None  # where the step ends, if not at the leg's start or end
    there: bool = False  # it ends at the leg's end, though the outcome is not `arrived`
    aboard_hours: float | None = None  # of the time after the lead, if less passes aboard
    snap: float = 0  # the ship emerges at the nearest other system within this distance, if any
    whole_hexes: bool = False
    lost: bool = False  # where it ends is secret
    final: bool = False  # there is no going on
    choices: tuple[Choice, ...] = ()  # the voyage waits for one of these
    memo: Memo = ()
    changes: Facts = NO_FACTS  # to the settings, where they bear on later steps' navigation
    facts: Facts = NO_FACTS  # for `--json`; lists add up over a voyage
    secrets: Facts = NO_FACTS
    detail: Any = None  # whatever else the drive wants to tell its own aftermath

    @property
    def arrives(self) -> bool:
        return self.there or self.outcome == ARRIVED


class Sickness(NamedTuple):
    person: str  # by name
    conditions: tuple[Condition, ...]  # the first, then any later stages
    narration: str = ""
    prompt: str = ""  # for the referee alone
    leg: int = 0


class Aftermath(NamedTuple, Generic[S]):
    """All that a step does besides moving the ship. None of it bears on the odds."""

    ship: Ship[S]
    events: Sequence[Block] = ()
    sick: Sequence[Sickness] = ()  # not yet laid on `ship`
    remark: str = ""  # routine news, which is left out when quiet legs collapse to a line
    place_name: str = ""  # of where the step ends, if that is somewhere remarkable
    charted: bool = False  # the leg is a lane from now on
    facts: Facts = NO_FACTS
    secrets: Facts = NO_FACTS


class Act(NamedTuple):
    """The result of a command. With a `ship`, it is play, and goes in the journal."""

    report: Report
    ship: Ship[Any] | None = None
    trail: Sequence[Visit] = ()
    lanes: Sequence[EarnedLane] = ()
    used: Sequence[LaneEnds] = ()  # the lanes of its route, which its crew now know
    secret: bool = False  # the players are not to know that it happened at all
    stated: tuple[str, ...] = ()  # fields that the referee has set outright
    working: Sequence[str] = ()  # for `why`: how the figures that no die gave were reached
    rule_keys: Sequence[str] = ()  # the keys of the rules behind those
    advice: Sequence[Block] = ()  # what to do next: shown now, but no part of the log
