"""The events that any drive can give. Each game has more of its own."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Audience, Event, GameEvent, Span
from gmtravel.charts.places import Place
from gmtravel.common.blocks import Block, Facts, Grid, Line
from gmtravel.common.quantities import Distance, Duration
from gmtravel.dice.live import Given

# A voyage.


class Departed(Event):
    origin: Place
    to: Place
    distance: Distance
    bare: bool = False  # only a distance was given, and no place
    refuelled: bool = False
    source: str = ""  # of that fuel, if the drive minds
    resumed: bool = False  # the leg began in an earlier entry
    began: float | None = None  # if so, when


class Estimated(Event):
    """The drive's own figures for the leg."""

    figures: Mapping[str, object]
    logged = False

    def facts(self) -> Facts:
        return self.figures


class CheckResult(NamedTuple):
    about: str
    value: Given
    bonus: int
    target: int
    result: str


class Navigated(Event):
    steps: int
    checks: tuple[CheckResult, ...] = ()  # those of the last step


class RanDry(Event):
    pass


class LegEnded(Event):
    outcome: str
    arrived: bool = False


class Moved(Event):
    """A point on the ship's trail."""

    place: Place


class Described(GameEvent):
    """A few sentences to read aloud about the system where the ship has stopped."""

    place: Place
    text: str

    def words(self, span: Span) -> list[Line]:
        return [Line(), Line(self.text), Line()]


class Located(GameEvent):
    """Where a ship that was lost finds itself. `nearest` is given only in empty space."""

    place: Place
    nearest: str = ""
    distance: Distance | None = None

    def facts(self) -> Facts:
        return {"place": self.place.name}

    def words(self, span: Span) -> list[Line]:
        if self.nearest:
            where = f"{self.distance} from {self.nearest}, the nearest system"
            return [Line(f"The ship is in empty space, {where}.")]
        return [Line(f"The ship's position is: {self.place.name}.")]


class VoyageStopped(Event):
    """How a voyage stands at the end of a command: finished, paused or interrupted."""

    drive: str
    ship_name: str = ""  # if it flew by itself
    held: str = ""  # and why it could not go on
    outcome: str
    hours: float
    aboard_hours: float
    fuel: float = 0
    place: Place
    lost: bool = False
    goal: str = ""  # empty once it is finished
    next_stop: str = ""  # only in mid-leg
    launched: bool = False
    just_jumped: bool = False
    interrupted: bool = False  # it has gone astray, or waits for a decision
    left: Distance | None = None  # of the leg, if that left the ship somewhere new
    forced: bool = False  # it went wrong by the referee's word
    coming: str = ""  # an outcome that has been rolled, and is not yet felt


class Dispatched(Event):
    ship_name: str
    goal: str
    leaves: float
    arrives: float  # if all goes well
    by_way_of: tuple[str, ...] = ()

    def facts(self) -> Facts:
        return {"outcome": "dispatched"}


class Reordered(Event):
    flags: str


class Met(Event):
    place: Place
    arriving: str
    there: tuple[str, ...]


class Notice(Event):
    """An event that is reported even if it happens to a dispatched ship."""

    ship_name: str = ""  # of that ship


class ReminderDue(Notice):
    text: str
    item: str = ""  # the key of its `Reminder`
    place: str = ""  # where the ship has arrived, if the reminder waited for that
    in_time: bool = False  # it also had a deadline
    whole_day: bool = False
    scene = "reminder"


class ContractMissed(Notice):
    """A deadline passed before the ship reached the place."""

    text: str
    place: str
    item: str = ""
    whole_day: bool = False  # the deadline was typed with no hour
    fee: float = 0  # that the ship would have earned
    currency: str = ""
    scene = "contract"


Purpose = Literal["fuel", "fares", "berthing", "toll", "upkeep", "bill", "contract", "typed", "set"]


class Paid(Event):
    """The ship's funds changed. The amount is negative if the ship paid."""

    text: str
    amount: float
    balance: float
    purpose: Purpose
    currency: str = "Cr"

    def facts(self) -> Facts:
        return {"funds": self.balance}


class SuppliesRanOut(Notice):
    scene = "supplies"


class Overdrawn(Notice):
    """The ship's funds went below zero."""

    balance: float
    currency: str = "Cr"
    scene = "funds"


class Encountered(Event):
    text: str
    table: str
    ship_name: str = ""
    scene = "encounter"
    audience: Audience = "referee"


class EnteredRedZone(Event):
    place: Place
    scene = "red-zone"


class Halted(Event):
    """Time stopped, so that the referee can play a scene."""

    mechanics = True


class Abandoned(Event):
    goal: str

    def facts(self) -> Facts:
        return {"outcome": "abandoned", "finished": True}


# The crew.


class FellIll(Event):
    person: str
    conditions: tuple[Condition, ...]  # the first, then any later stages
    group: str = ""
    narration: str = ""
    prompt: str = ""  # for the referee alone
    now: float = 0  # the ship's own clock when the command ended


class Recovered(Event):
    """A condition has run its course."""

    condition: str
    people: tuple[str, ...]  # an empty name is the ship's
    parting: str = ""


class CrewMoved(Event):
    people: tuple[str, ...]
    to: str  # a ship's name; empty for ashore
    place: str
    waited: str = ""  # the ship whose date was the earlier
    hours: float = 0

    def facts(self) -> Facts:
        return {"moved": self.people, "to": self.to or None, "waited_hours": self.hours}


class PerilFaced(Event):
    person: str
    peril: str


class Treated(Event):
    person: str
    condition: str


# Between jumps.


class TimeSpent(Event):
    hours: float


class Serviced(GameEvent):
    job: str
    hours: float
    by: str = ""
    where: str = ""

    def words(self, span: Span) -> Iterable[Block]:
        done = f"{self.by} does the {self.job}" if self.by else f"The {self.job} is done"
        done += f" at {self.where}" * bool(self.where)
        return [Line(f"{done}. The work takes {span(self.hours)}.")]


class Refuelled(Event):
    """The ship took on fuel. Nothing is added if it has no tank, or a full one."""

    ship_name: str = ""
    added: float = 0
    fuel: float | None = None
    tank: float | None = None
    unit: str = ""
    cost: float | None = None
    currency: str = ""
    from_nowhere: bool = False
    source: str = ""  # if the drive minds
    unrefined: bool = False  # of all that the tank now holds
    hours: float = 0

    def facts(self) -> Facts:
        quality = {"source": self.source or None, "unrefined": self.unrefined, "hours": self.hours}
        return {"added": self.added, "fuel": self.fuel, "cost": self.cost, **quality}


class Surveyed(Event):
    """What the crew find after a misjump, with the nearest fuel if there is none here."""

    system: str = ""
    uwp: str = ""
    zone: str = ""
    fuel: tuple[str, ...] = ()
    off_chart: bool = False  # no sector that is loaded covers the hex
    nearest_fuel: str = ""
    distance: Distance | None = None


class Noted(Event):
    text: str
    due: float | None = None
    chapter: bool = False  # the text is its title
    whole_day: bool = False  # these five describe what it schedules
    every: Duration | None = None
    place: str = ""
    amount: float = 0
    currency: str = ""
    change: Literal["", "moved", "ended"] = ""  # to an item that was scheduled earlier
    item: str = ""  # the key of that item

    def facts(self) -> Facts:
        return {"text": self.text, "secret": self.audience == "referee"}


class Revealed(Event):
    """The referee told the players a secret. `what` is note, encounter, place or ship."""

    what: str
    text: str  # the name, for a place or a ship
    where: str = ""  # a ship was seen, such as `at Timeon`; or another ship's encounter, and when


SELF_DATED = Noted | Revealed | Dispatched  # these may have another date than their entry's


class ValueSet(Event):
    """The referee used `set`. `name` is a setting, or place, date, fuel, lost or party."""

    name: str
    value: object
    person: str = ""  # if it is one of their scores


class ConditionsSet(Event):
    """The referee used `set` to change the condition of a person or of the ship."""

    person: str = ""  # empty for the ship
    gained: str = ""
    lost: tuple[str, ...] = ()
    dead: bool = False
    well: bool = False


class Overridden(Event):
    reason: str
    mechanics = True


# Format 1 kept sentences instead of events.


class OldStory(Event):
    blocks: tuple[Line | Grid, ...]


class OldWorking(Event):
    working: tuple[str, ...] = ()
    overridden: tuple[str, ...] = ()
    explains = True
