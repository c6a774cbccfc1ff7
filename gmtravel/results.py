"""What each command returns. A result's attributes are the keys of its `--json`.

A drive adds keys of its own, which are in `extras`. Times are hours, and chances run from 0 to 1.
The fields that start with an underscore are for `render`, and like the rest hold only what the
reader may know.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from gmtravel.campaign.calendars import Calendar
from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.entries import Effect
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Person
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.contents import Hazard
from gmtravel.charts.places import Position, World
from gmtravel.common.blocks import Block, Picture, Row
from gmtravel.common.data import Data, IfGiven, frozen_fields
from gmtravel.common.quantities import Distance, Unit
from gmtravel.dice.live import Roll
from gmtravel.travel.bars import stand_ins
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.next_steps import NextSteps
from gmtravel.travel.sightings import Sighting
from gmtravel.travel.times import Bar

if TYPE_CHECKING:  # only the commands that plot need to load this
    from gmtravel.travel.plans import Compared, Plan


Copy = Literal["players", "referee"]  # whose a handout is


class ResultPart(Data):
    """A record within a result. Its lists and mappings cannot be changed."""

    def __init__(self, **fields: object) -> None:
        vars(self).update(frozen_fields(fields))

    @property
    def extras(self) -> Mapping[str, Any]:
        """The keys that a drive or an event has added. Each is an attribute too."""
        return {key: value for key, value in vars(self).items() if key not in type(self).kinds}

    def __getstate__(self) -> dict[str, object]:
        """A pickle holds the keys. It leaves out the fields that only `render` uses."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}


class Result(ResultPart):
    warnings: IfGiven[tuple[str, ...]] = ()
    _unsaved: Literal["", "dry-run", "dry-run-rolled", "stock", "no-campaign"] = ""
    _file: str = ""  # the handout that was written
    _pieces: int = 0  # how many messages it takes to post that file
    _of_a_ship: bool = False  # if true, the screen says when the ship is a stock ship
    _ship_option: str = ""  # the --ship that a suggested command needs, though none was typed
    _players: bool = False
    _size: tuple[int, int] | None = None  # the screen's columns and lines; None shows everything


# Ships and people.


class Ailment(ResultPart):
    condition: str
    effect: str
    effect_in_hours: float  # how long until the effect starts; 0 once it has
    hours: float | None  # None: until it is treated or repaired
    hours_left: float | None
    count: IfGiven[int] = 1  # how many of a group have it

    @staticmethod
    def of(condition: Condition, now: float) -> "Ailment":
        end = condition.end
        return Ailment(
            condition=condition.name,
            effect=condition.effect,
            effect_in_hours=max(0, condition.bites - now),
            hours=None if end is None else end - condition.start,
            hours_left=None if end is None else max(0, end - max(now, condition.start)),
        )


class Illness(Ailment):
    name: str  # of the person who fell ill


class ShipResult(Result):
    """A result that depends on the ship, which outside a campaign is a stock ship."""

    _of_a_ship = True


class CrewMember(ShipResult):
    name: str
    race: str
    role: str
    dead: bool
    scores: Mapping[str, int]  # as they are now
    skills: Mapping[str, int]
    precaution: str
    conditions: Sequence[Ailment]
    posts: Sequence[str]
    count: int  # above 1 for a group
    _people: Sequence[Person]
    _now: float

    @staticmethod
    def of(ship: Ship[Settings], people: Sequence[Person]) -> "CrewMember":
        person = people[0]
        cases = [each for member in people for each in member.conditions if each.begun(ship.now)]
        if people[1:]:
            counts, kinds = Counter(each.name for each in cases), {c.name: c for c in cases}
            conditions = [
                Ailment.of(kinds[k], ship.now).with_fields({"count": n}) for k, n in counts.items()
            ]
        else:
            conditions = [Ailment.of(each, ship.now) for each in cases]
        return CrewMember(
            name=person.group if people[1:] else person.name,
            race=person.race,
            role=person.role,
            dead=all(each.dead for each in people),
            scores=dict(person.scores if people[1:] else ship.scores(person)),
            skills=dict(person.skills),
            precaution=person.precaution,
            conditions=conditions,
            posts=person.posts,
            count=len(people),
            _people=[each.as_of(ship.now) for each in people],
            _now=ship.now,
        )

    @staticmethod
    def all(ship: Ship[Settings]) -> list["CrewMember"]:
        return [CrewMember.of(ship, people) for people in ship.crew.lines.values()]


class Ashore(ResultPart):
    name: str
    count: int
    place: str


class StandIn(ResultPart):
    """A skill that nobody aboard has, and the level that is used for it."""

    skill: str
    level: int | tuple[int, ...]

    @staticmethod
    def all(drive: Drive[Settings], ctx: Context[Settings]) -> list["StandIn"]:
        return [StandIn(skill=job.skill, level=job.stand_in) for job in stand_ins(drive, ctx)]


class Due(ResultPart):
    """The next time of a reminder, a bill or a contract."""

    text: str
    date: str | None  # None if it only waits for a place
    hours: float | None  # from now
    secret: bool
    number: int | None = None  # of its entry in the log, for `note --done`
    amount: float | None = None  # negative if the ship pays
    at: str | None = None
    every: str | None = None
    _when: str = ""  # the date as it was typed
    _currency: str = ""


class CrewList(ShipResult):
    crew: Sequence[CrewMember]
    ashore: Sequence[Ashore]


class Status(ShipResult):
    ship: str
    drive: str
    location: str
    lost: bool
    date: str
    elapsed_hours: float
    aboard_hours: float
    fuel: float | None
    tank: float | None
    funds: float | None
    supplies: float | None  # the hours that are left
    bound_for: str | None
    conditions: Sequence[Ailment]
    crew: Sequence[CrewMember]
    reminders: Sequence[Due]
    recent: Sequence[str] = ()
    _recent_dates: Sequence[str] = ()
    _ship: Ship[Settings]
    _calendar: Calendar
    _title: str
    _fuel_unit: str
    _currency: str
    _wear: Sequence[Row]
    _ill: int
    _boons: Sequence[str]  # the conditions that do not count as being ill
    _neighbour: str = ""  # a system to suggest as a destination
    _grounded: str = ""  # why the ship cannot set out for any destination
    _next: NextSteps


class ShipDetails(Status):
    name: str
    settings: Mapping[str, object]


class ShipSummary(ResultPart):
    name: str
    drive: str
    location: str
    date: str
    current: bool
    party: bool
    bound_for: str | None
    dispatched: bool

    @property
    def _heading_for(self) -> str:
        """Give the ship's goal, unless its location says that already."""
        goal = self.bound_for or ""
        return "" if self.location.endswith(f" to {goal}") else goal

    @staticmethod
    def of(ship: Ship[Settings], calendar: Calendar, *, current: bool) -> "ShipSummary":
        return ShipSummary(
            name=ship.name,
            drive=ship.drive,
            location=ship.whereabouts,
            date=calendar.date(ship.clock),
            current=current,
            party=ship.party,
            bound_for=ship.voyage.goal.name if ship.voyage else None,
            dispatched=bool(ship.voyage and ship.voyage.seed is not None),
        )


class LastSeen(ResultPart):
    """Where and when the players last saw a secret ship."""

    name: str
    location: str
    date: str
    text: str

    @staticmethod
    def of(seen: Sighting, calendar: Calendar) -> "LastSeen":
        date = calendar.date(seen.clock)
        text = f"{seen.name} was last seen {seen.where}, {date}."
        return LastSeen(name=seen.name, location=seen.position.whereabouts, date=date, text=text)


class ShipList(ShipResult):
    ships: Sequence[ShipSummary]
    sightings: Sequence[LastSeen]


# Forecasts.


class PlannedLeg(ResultPart):
    from_: str
    to: str
    distance: float
    hours: float
    chance: float
    fuel: float
    lane: str | None
    flags: str  # for this leg alone, to meet a deadline
    refuel: str | None
    unrefined: bool  # whether the leg is flown on unrefined fuel
    zone: str | None = None  # zone, hex and port describe the end of the leg
    hex: str | None = None
    port: str | None = None


class Detour(ResultPart):
    """What it would cost to keep out of a zone. The figures are None if it cannot be done."""

    zone: str
    extra_jumps: int | None
    extra_hours: float | None


class Totals(ResultPart):
    jumps: int
    chance: float  # the chance that no navigation roll fails
    hours: float
    prep_hours: float
    travel_hours: float
    layover_hours: float
    fuel: float


class PlannedRoute(Totals):
    distance: float
    unit: str
    legs: Sequence[PlannedLeg]
    _plan: "Plan"


class WayToFly(Totals):
    name: str
    flags: str
    barred: str | None
    arrival: str
    _compared: "Compared"


class Payment(ResultPart):
    """One line of a ship's account."""

    date: str
    text: str
    amount: float  # negative if the ship pays
    purpose: str


class AccountEntry(Payment):
    balance: float  # after it


class Accounts(Result):
    ship: str
    currency: str
    opening: float  # the balance before the first of `entries`
    entries: Sequence[AccountEntry]
    balance: float
    gmtravel_copy: Copy
    _has_earlier: bool


class Budget(ResultPart):
    """What a trip will cost and earn if nothing goes wrong."""

    spent: float
    earned: float
    funds_after: float | None  # None if the ship has no account
    fuel_value: float  # of the fuel that comes out of the tank, whenever that was bought
    profit: float  # what it earns, less what it spends, counting fuel as it is burned
    currency: str
    items_: Sequence[Payment]  # its key is `items`, which is also a method of every mapping


class Contract(ResultPart):
    """A scheduled item that needs the ship at a place, and whether a route gets there in time."""

    text: str
    met: bool
    at: str
    date: str | None
    secret: bool
    _when: str


class Plot(PlannedRoute, ShipResult):
    drive: str
    arrival: str
    gets_there: float | None  # even with mishaps; the chances may be None in mid-leg
    disaster: float | None
    on_time: float | None  # the chance of meeting the deadline, if there is one
    crew_risk: float  # the chance that sickness leaves nobody fit to plot a later leg
    typical_hours: float | None
    typical_arrival: str | None
    options: Sequence[WayToFly]
    alternatives: Sequence[PlannedRoute]
    detours: Sequence[Detour] = ()
    money: Budget
    deadlines: Sequence[Contract]
    stand_ins: Sequence[StandIn]
    _calendar: Calendar
    _departs: float
    _lead_heading: str
    _disasters: Sequence[str]
    _sampled: bool
    _notes: Sequence[Block]  # the drive's own
    _fuel_unit: str
    _fuel_aboard: float | None
    _command: Sequence[str]  # the `jump` that flies it
    _after_this_leg: bool = False  # the ship is under way, so it cannot set out yet
    _away: bool = False  # the ship is not at its start


class Odds(ShipResult):
    outcomes: Mapping[str, float]
    method: Literal["exact", "sampled"]
    margin: float
    samples: int
    gets_there: float  # the chance of arriving, even with mishaps
    on_time: float | None  # the chance of meeting the deadline, if there is one
    crew_risk: float  # the chance that sickness leaves nobody fit to plot a later leg
    stand_ins: Sequence[StandIn]
    typical_hours: float | None
    bad_case_hours: float | None
    mean_hours: float | None
    histogram: Sequence[Bar]
    _timed_by_sample: bool
    _plan: "Plan"
    _calendar: Calendar


class Meeting(ResultPart):
    location: str
    lead_hours: float | None  # below 0 if the pursuer is later; None if the quarry never left
    chance: float
    arrival: str


class WayToIntercept(Meeting):
    name: str
    flags: str
    barred: str | None
    _asked: bool


class Intercept(Meeting, ShipResult):
    quarry: str
    pursuer: str
    options: Sequence[WayToIntercept]
    _stays: bool  # the quarry has no orders to leave that place
    _under_way: bool  # the pursuer has a leg to finish first
    _calendar: Calendar
    _command: Sequence[str]


class Heard(ResultPart):
    name: str  # of a system or a ship
    place: str
    hours: float
    date: str


class News(ShipResult):
    from_: str
    sent: str
    rule: str  # empty if it goes by stock ship
    origin: str
    to: str | None = None
    hours: float | None = None
    date: str | None = None
    systems: Sequence[Heard] = ()
    ships: Sequence[Heard] = ()
    _calendar: Calendar


# Play.


class Rolled(Result):
    rolls: Sequence[Roll] = ()
    seed: IfGiven[int | None] = None  # hidden from players: it reveals every secret roll


class Played(Rolled, ShipResult):
    """The result of a command that changes the game. Its events add their own keys."""

    events: Sequence[Event]
    sickness: Sequence[Illness]
    saved: bool
    _calendar: Calendar
    _next: NextSteps


class Scene(ResultPart):
    kind: str
    text: str
    date: str


class Waited(Played):
    halted: bool  # whether time stopped for a scene
    scenes: Sequence[Scene]
    hours: float
    date: str
    elapsed_hours: float
    location: str


class FlownLeg(ResultPart):
    from_: str
    to: str
    outcome: str
    arrived: bool


class Decision(ResultPart):
    name: str
    cost: str


class Flown(Waited):
    outcome: str
    aboard_hours: float
    fuel: float  # how much was burned
    finished: bool
    stand_ins: Sequence[StandIn]
    distance_left: float
    legs: Sequence[FlownLeg]
    choices: Sequence[Decision]
    waiting: Sequence[str]  # the people who face a roll before time goes on


# The record.


class Undone(Result):
    action: Literal["undo", "redo"]
    entry: str  # the latest of them
    entries: Sequence[str]
    _was_reroll: bool
    _now: str = ""  # where the ship is afterwards, and when


class Amended(Result):
    number: int
    text: str | None  # None if it is struck out
    _secret: bool | None = None  # if that was changed
    _date: str = ""  # likewise


class Changed(ResultPart):
    number: int
    text: str


class Retcon(Played):
    """An old entry after it was played again. It also has the keys of that entry's command."""

    number: int
    replayed: int  # how many later entries
    changed: Sequence[Changed]  # the entries whose text changed, apart from their dates
    _now: str


class LogEntry(Result):
    number: int | None  # None for a voyage that ended in an entry which the reader does not know
    ship: str
    began: str
    date: str  # when it ended
    kind: str
    hours: float
    text: str
    details: Sequence[str]
    rolls: Sequence[Roll]
    secret: IfGiven[bool] = False


class Passage(ResultPart):
    """One item of the log: a note, an action, or a leg or part of a leg, of one ship."""

    numbers: Sequence[int]  # of its entries
    ship: str
    began: str
    date: str
    kind: str  # a command; or voyage, chapter, rules or meanwhile
    hours: float
    text: str
    details: Sequence[str]
    scenes: Sequence[Scene]
    housekeeping: bool
    _secret: bool
    _heading: str  # the text, without what the story repeats
    _story: Sequence[Block]  # what follows the heading
    _rolls: Sequence[Roll]


class Chapter(ResultPart):
    number: int
    title: str
    entry: int
    date: str
    _clock: float


class PortOfCall(ResultPart):
    ship: str
    place: str
    arrived: str
    left: str | None


class Log(Result):
    campaign: str
    chapters: Sequence[Chapter]
    calls: Sequence[PortOfCall]
    passages: Sequence[Passage]
    entries: Sequence[LogEntry]
    new_rules: Sequence[str]  # house rules that have changed since the last entry
    gmtravel_copy: Copy
    _ships: Sequence[str]
    _full: bool = False
    _at: bool = False
    _earlier: int = 0  # how many more entries there are
    _narrowed: str = ""
    _in_campaign: bool = True
    _replaced: bool = False


class Patient(Ailment):
    name: str  # a person's, or the ship's
    ship: str
    group: str | None


class Recap(Result):
    campaign: str
    chapter: str | None
    date: str
    funds: float | None  # of the current ship
    happened: Sequence[Passage]
    ships: Sequence[ShipSummary]
    sightings: Sequence[LastSeen]
    ashore: Sequence[str]
    ill: Sequence[Patient]
    coming: Sequence[Due]
    gmtravel_copy: Copy
    _currency: str
    _is_dry: bool  # the current ship's tank is empty
    _told: str  # the chapter that `happened` is of
    _calendar: Calendar


class Explanation(LogEntry):
    """How an entry came about. The last five keys are for the referee alone."""

    origins: Mapping[str, str]
    overridden: Sequence[str]
    working: Sequence[str]
    words: IfGiven[Sequence[str]] = ()
    standing: IfGiven[Sequence[str]] = ()  # the campaign's options that applied, as words
    inputs: IfGiven[Mapping[str, object]] = Data()
    seed: IfGiven[int | None] = None
    effects: IfGiven[Sequence[Effect]] = ()
    _label: str
    _asked_for: Sequence[Roll]
    _ours: Mapping[str, str]  # by rule


# Sheets and rules.


class Edited(Result):
    """The result of a command that changed a ship's sheet."""

    name: str
    _change: Literal[
        "added", "back", "edited", "left", "renamed", "ship added", "ship removed", "ship used"
    ]
    _was: str = ""  # the name before a change of name
    _place: str = ""
    _sheet: str = ""
    _secret: bool = False
    _person: Person | None = None
    _count: int | None = None  # of a group


class Imported(Result):
    added: Sequence[str]
    updated: Sequence[str]


class Started(Result):
    campaign: str
    _ship: Ship[Settings] | None = None  # unless it is a sample's


class Checked(Result):
    ok: bool = True
    ships: int
    systems: int


class RuleDetails(Result):
    name: str
    key: str
    origin: str
    about: str
    ours: str
    changed: bool
    value: object
    _yaml: str = ""


class RuleList(Result):
    rules: Sequence[RuleDetails]


class RuleSet(Result):
    key: str
    value: object
    _typed: str


# Charts.


class ChartInfo(Result):
    name: str
    unit: str
    geometry: str
    systems: int
    lanes: int
    sectors: int
    hazards: int
    problems: Sequence[str]
    credits: Sequence[str]
    _sector_names: Sequence[str]


class SystemSummary(ResultPart):
    name: str
    position: Position | None
    hex: str | None
    star: str
    uwp: str
    zone: str
    fuel: Sequence[str]
    tags: Sequence[str]
    bases: str
    allegiance: str
    _address: str
    _secret: bool


class LaneDetails(ResultPart):
    to: str
    length: float
    kind: str
    one_way: bool
    hazards: Sequence[str]
    secret: bool
    _secret_hazards: Sequence[str]


class SystemDetails(SystemSummary, Result):
    """One system on the chart. Only the referee gets `secret` and `secret_notes`."""

    description: Sequence[str]
    pbg: str
    remarks: Sequence[str]
    worlds: Sequence[World]
    notes: str
    lanes: Sequence[LaneDetails]
    hazards: Sequence[Hazard]
    unit: Unit
    other_names: Sequence[str]
    secret: IfGiven[bool] = False
    secret_notes: IfGiven[str] = ""
    _is_system: bool
    _allegiance_name: str


class NearSystem(SystemSummary):
    distance: float
    _by_lane: bool


class Nearby(Result):
    systems: Sequence[NearSystem]
    count: int
    unit: Unit
    _centre: str
    _radius: Distance


class Separation(Result):
    from_: str
    to: str
    distance: float
    unit: Unit
    direct: float | None
    lane: str | None


class NewChart(Result):
    systems: int
    seed: int
    file: str


class Map(Result):
    route: Sequence[str]
    lines: Sequence[str] = ()
    file: str = ""
    _picture: Picture | None = None
    _has_secrets: bool = False


# Dice.


class DiceRoll(Rolled):
    total: float
    result: str = ""  # of a table
    table: str = ""
    _dice: str


class DiceOdds(Result):
    mean: float
    distribution: Mapping[str, float]
    results: Mapping[str, float] = {}  # of a table
    table: str = ""
    _dice: str
    _bands: Sequence[Bar] = ()
    _rows: Sequence[tuple[str, float, str]] = ()
