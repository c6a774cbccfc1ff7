"""The records that a game's rule is given, and those that it returns."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, Literal, NamedTuple, Self, cast

from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.events import Event
from gmtravel.campaign.ledger import Key
from gmtravel.campaign.reminders import Reminder
from gmtravel.campaign.ship import NOWHERE, Fields, S, S_co, Settings, Ship
from gmtravel.campaign.state import LaneEnds
from gmtravel.campaign.voyage import Choice, Memo, Progress
from gmtravel.charts.chart import Chart, EarnedLane
from gmtravel.charts.places import Leg, Offset, Place
from gmtravel.common.blocks import NO_FACTS, Facts
from gmtravel.common.errors import Barred
from gmtravel.common.options import Options
from gmtravel.common.quantities import Unit
from gmtravel.common.wording import sentence
from gmtravel.dice.formula import Formula
from gmtravel.dice.live import Roll
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.travel.events import FellIll
from gmtravel.travel.times import Times


class Outcome(str):
    """A way that a leg can end. A rule can give only one that its game has declared."""

    headline: str
    disaster: bool  # if it stops a voyage. If not, the crew have only to try again

    def __new__(cls, name: str, headline: str = "", *, disaster: bool = True) -> Self:
        outcome = super().__new__(cls, name)
        outcome.headline = headline or sentence(name.replace("-", " "))
        outcome.disaster = disaster
        return outcome


ARRIVED = Outcome("arrived")
GIVEN_UP = Outcome("off-course", "Given up", disaster=False)
UNDER_WAY = Outcome("under-way")


class Bars:
    """Refuses what the rules forbid. With --override it allows it, and keeps the reasons."""

    def __init__(self, override: bool | None) -> None:
        """`override` is None for a command that has no such option."""
        self.override = override
        self.overridden: list[str] = []

    def enforce(self, reasons: Iterable[str]) -> None:
        fresh = [reason for reason in dict.fromkeys(reasons) if reason not in self.overridden]
        if fresh and not self.override:
            advice = [] if self.override is None else ["Add --override to go ahead anyway."]
            raise Barred(*fresh, *advice)
        self.overridden += fresh


class Context(NamedTuple, Generic[S_co]):
    """A ship, under this command's options, and its surroundings."""

    ship: Ship[S_co]
    calendar: Calendar
    chart: Callable[[], Chart]  # not read until it is needed, since it may be large
    other_ships: Callable[[], Sequence[Ship[Settings]]]
    bars: Bars
    warn: Callable[[str], None]
    mod: int = 0  # the referee's modifier to the navigation roll; positive helps
    players: bool = False  # the players are looking, so plot only from what they know
    in_campaign: bool = False  # so a voyage can wait for another command
    must_misjump: bool = False  # this leg goes wrong by the referee's word
    refuels_first: bool = True  # a new route may begin by filling the tank
    progress: Progress = Progress()
    ends_at: Place = NOWHERE  # for an aftermath: where its step leaves the ship
    lands_at: float = 0  # and when, by the ship's own clock
    bound_for: Place = NOWHERE  # and where its leg was to end
    maintain: bool = False  # the ship does any upkeep that is due before it leaves a stop
    in_port_since: float = 0  # for a forecast: the date from which its first stay counts

    @property
    def settings(self) -> S_co:
        return self.ship.settings

    @property
    def stayed(self) -> float:
        return max(0, self.ship.clock - self.in_port_since)

    def aboard(self, ship: Ship[S_co]) -> "Context[S_co]":
        return self._replace(ship=ship)

    def refitted(
        self, kind: Callable[Fields, Settings], *_: Fields.args, **values: Fields.kwargs
    ) -> "Context[S_co]":
        return self.with_settings(values)

    def with_settings(self, values: Options) -> "Context[S_co]":
        return self.aboard(self.ship.with_settings(values))

    def under(self, settings: Settings) -> "Context[S_co]":
        return self.aboard(self.ship._replace(settings=cast(S_co, settings)))

    def flying(self, leg: Leg) -> "Context[S_co]":
        """Give this context with the settings that apply to one leg only."""
        return self.with_settings(dict(leg.way)) if leg.way else self

    def later(self, hours: float) -> "Context[S_co]":
        return self.aboard(self.ship._replace(clock=self.ship.clock + hours))

    def quiet(self, override: bool | None = None) -> "Context[S_co]":
        """Give a context for trying something out, whose warnings and overrides are not kept."""
        return self._replace(bars=Bars(override), warn=lambda _: None)

    def sister_ships(self) -> list[Ship[S_co]]:
        """List the other ships that have the same drive as this one."""
        return [cast(Ship[S_co], s) for s in self.other_ships() if s.drive == self.ship.drive]

    def known_chart(self) -> Chart:
        return self.chart().known() if self.players else self.chart()

    def find(self, text: str) -> Place:
        """Find a place by its typed name, which may be `here`."""
        ship = self.ship.known() if self.players else self.ship
        return self.known_chart().find(text, lambda: ship.place)


class Estimate(NamedTuple):
    """The time and fuel of a leg on which no roll fails. A rolled time counts as its mean."""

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


class Fuelling(NamedTuple):
    """A drive's rules for taking on fuel, if it can tell refined fuel from unrefined."""

    skim: Formula  # the hours to take on an `amount` from a gas giant or from water
    names: Mapping[str, float]  # the others in that formula
    refines: float  # how much the ship can purify in an hour
    hull: float  # no tank is larger
    rule: str


class Fares(NamedTuple):
    by_class: Mapping[str, float]
    usual: str  # the class of a passenger who names none
    per: Unit | Literal["jump"]


class Berthing(NamedTuple):
    fee: float
    days: int  # that the fee covers
    each_further_day: float


class Prices(NamedTuple):
    """What a game charges and pays on a voyage. Whatever has no price is free."""

    currency: str = "Cr"
    fuel: Mapping[str, float] = {}  # for each unit, by its source or for `any`
    fares: Fares | None = None
    berthing: Berthing | None = None


SKIM = RollSpec("skim", "Hours of skimming")


class Job(NamedTuple):
    """A task on a leg that needs a skill, such as astrogation."""

    skill: str
    flag: str  # the option that gives its level outright
    typed: bool  # by that option, or by the sheet's settings
    stand_in: int | tuple[int, ...]  # the level, or levels, used if nobody aboard has the skill


class Upkeep(NamedTuple):
    """A job that keeps a drive in order, as it stands for one ship on one date."""

    name: str  # as it is written within a sentence: `overhaul`
    rule: str
    due: bool | None  # None: this ship does not count when it is due
    times: Callable[[Rolls | None], Times]  # how long it may take. With dice, how long it does
    changes: Callable[[float], Options]  # to the settings, if it is finished on this date
    cost: float = 0
    ports: Sequence[str] = ()  # the classes of starport that can do it, if it needs one
    bars: Sequence[str] = ()  # any other reasons why it cannot be done
    by: str = ""  # who does it, if someone aboard has the skill
    stand_in: str = ""  # a sentence that says what is assumed, if nobody has
    risk: str = ""  # a sentence that says what happens if it is not done
    routine: bool = True  # if not, it has a command of its own, which `bars` names


class Way(NamedTuple):
    """Another way to fly the same route: a name, and the settings that it takes."""

    name: str
    changes: Options
    facts: Facts = NO_FACTS


class Step(NamedTuple):
    """How one step of navigation came out. Most legs are one step; a daily drive's are many."""

    outcome: Outcome | None  # None: still under way, so another step follows
    hours: float  # with the leg's lead time, on its first step
    fuel: float = 0
    reached: Offset | None = None  # where the step ends, if not at the leg's start or end
    there: bool = False  # it ends at the leg's end, though the outcome is not `arrived`
    aboard_hours: float | None = None  # of the time after the lead, if less passes aboard
    downtime_hours: float = 0  # after it, before the drive can be tried again
    snap: float = 0  # the ship emerges at the nearest other system within this distance, if any
    whole_hexes: bool = False
    lost: bool = False  # where it ends is secret
    final: bool = False  # there is no going on
    choices: tuple[Choice, ...] = ()  # the voyage waits for one of these
    memo: Memo = ()
    changes: Options = NO_FACTS  # to the settings, where they bear on later steps' navigation
    events: Sequence[Event] = ()
    detail: object = None  # whatever else the drive wants to tell its own aftermath

    @property
    def arrives(self) -> bool:
        return self.there or self.outcome == ARRIVED


class Aftermath(NamedTuple, Generic[S_co]):
    """What a step does besides moving the ship, such as sickness. It never changes the odds."""

    ship: Ship[S_co]
    events: Sequence[Event] = ()
    sick: Sequence[FellIll] = ()  # not yet laid on `ship`
    place_name: str = ""  # of where the step ends, if that is somewhere remarkable
    charted: bool = False  # the leg is a lane from now on
    place: Place | None = None  # where a step that goes astray ends, if the chart decides that


class Halts(NamedTuple):
    """The conditions that stop the timeline, such as a number of legs or of hours."""

    legs: int | None = None
    after_hours: float = math.inf
    at_jump: bool = False
    on_landing: bool = False  # and then the voyage is given up
    scenes: bool = False  # it stops for them
    waits: bool = False  # all the hours pass, and a ship in port stays there
    before_roll: bool = False  # when the hours end, a ship may still depart, but rolls no jump


Happened = tuple[Ship[S], list[Event]]  # an event with no date happened at the ship's present time


class Act(NamedTuple):
    """What a command did. An act that has a `ship` is play, and is saved in the journal."""

    events: Sequence[Event]
    ship: Ship[Settings] | None = None
    lanes: Sequence[EarnedLane] = ()
    used: Sequence[LaneEnds] = ()  # the lanes of its route, which its crew now know
    secret: bool = False  # the players are not to know that it happened at all
    stated: tuple[str, ...] = ()  # fields that the referee has set outright
    rule_keys: Sequence[str] = ()  # for `why`: the rules behind the figures that no die gave
    halts: Halts | None = None  # if time is to pass after it, which only the timeline can do
    reminder: Reminder | None = None
    changes: Mapping[Key, object] = {}  # to those who are not aboard a ship both before and after
    others: Sequence["Act"] = ()  # what that time did to other ships
    rolls: Sequence[Roll] = ()  # of such a ship's own dice
    held: Sequence[str] = ()  # why the voyage's next leg is barred
