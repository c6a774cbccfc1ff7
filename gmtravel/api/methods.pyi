# `python docs/refresh.py` writes this file from the commands' declarations. Do not edit it.
# ruff: noqa
# fmt: off
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from os import PathLike
from typing import Literal, TypedDict, Unpack, overload

from gmtravel import results

class _RecapOptions(TypedDict, total=False):
    campaign: str | PathLike[str] | None
    players: bool

class _AccountsOptions(_RecapOptions, total=False):
    ship: str | float

class _UndoOptions(_RecapOptions, total=False):
    dry_run: bool

class _RulesListOptions(_RecapOptions, total=False):
    rule: str | Sequence[str] | Mapping[str, object]

class _ChartNewOptions(_RecapOptions, total=False):
    seed: str | int | None

class _RevealOptions(_UndoOptions, total=False):
    ship: str | float

class _CrewListOptions(_AccountsOptions, total=False):
    drive: str | float

class _ChartInfoOptions(_RecapOptions, total=False):
    chart: str | PathLike[str] | Sequence[str | PathLike[str]]
    unit: str | None

class _ChartShowOptions(_ChartInfoOptions, total=False):
    rule: str | Sequence[str] | Mapping[str, object]

class _RerollOptions(_ChartNewOptions, total=False):
    roll: str | Sequence[str] | Mapping[str, object]
    ask: bool
    override: bool

class _ChartNearOptions(_ChartInfoOptions, total=False):
    ship: str | float
    drive: str | float

class _RollOptions(_ChartNewOptions, total=False):
    rule: str | Sequence[str] | Mapping[str, object]
    roll: str | Sequence[str] | Mapping[str, object]
    ask: bool

class _HitchhikerDesignOptions(_ChartShowOptions, total=False):
    ship: str | float

class _NewsOptions(_HitchhikerDesignOptions, total=False):
    drive: str | float

class _PayOptions(_RevealOptions, total=False):
    roll: str | Sequence[str] | Mapping[str, object]
    ask: bool
    seed: str | int | None

class _CrewMoveOptions(_PayOptions, total=False):
    override: bool

class _ImperfectBrakeOptions(_NewsOptions, total=False):
    roll: str | Sequence[str] | Mapping[str, object]
    ask: bool
    seed: str | int | None

class _ImperfectBuyOptions(_NewsOptions, total=False):
    mod: str | int
    dry_run: bool
    override: bool

class NewCampaignOptions(TypedDict, total=False):
    from_: str | float
    drive: str | float
    ship: str | float
    crew: str | PathLike[str] | None
    at: str | float
    chart: str | PathLike[str] | Sequence[str | PathLike[str]]
    unit: str | None
    calendar: str | float
    date: str | float
    tank: str | float | None
    title: str | float

class _SetOptions(_ImperfectBrakeOptions, total=False):
    dry_run: bool

class _AdvanceOptions(_SetOptions, total=False):
    halt: bool

class _RefuelOptions(_SetOptions, total=False):
    override: bool

class _VtsOptions(_RefuelOptions, total=False):
    mod: str | int

class _MapOptions(_NewsOptions, total=False):
    by: str
    via: str | Sequence[str]
    avoid: str | Sequence[str]
    avoid_zone: str
    avoid_tag: str | Sequence[str]
    layover: str | float | timedelta | None
    tank: str | float | None
    refuel: str
    deep_space: bool
    lanes_only: bool
    maintain: bool
    mod: str | int
    override: bool
    adf: str | int
    brake: str | int | None
    hours: str | float | None
    escape: bool
    uncharted: bool
    hazard: str | Sequence[str]
    skill: str | int | Sequence[str | int] | None
    sedate: str | Sequence[str]
    freeze: str | Sequence[str]
    ship_adf: str | int
    ion: bool
    engines: str | int | None
    age: str | float
    hull_damage: bool
    sathar: bool
    sick_bay: bool
    service: str
    emergency: bool
    worn: bool
    route: str | float
    pilot: str | int | None
    die: str | int | None
    computer: str | int
    by_hand: bool
    course: str | float
    course_rating: str | float | None
    rush: str | float
    near_well: bool
    charts: bool
    poor_charts: str | int
    crowded: str | int
    narrow: str | int
    mask: str | int
    exact_miss: bool
    well_at: str | int | None
    cruise: str | float
    top_speed: str | float
    breakdown: str | int
    maintenance: str | int
    damage: str | int
    auxiliaries: bool
    hop_length: str | float | None
    tons: str | float
    volume: str | float
    speed: str | float | None
    warmup: str | float
    helpers: str | int | Sequence[str | int]
    iq: str | int | None
    hop: bool
    unproofed: bool
    heart: bool
    drive_size: str | float
    unpowered: bool
    star: str | float
    winged: bool
    express: bool
    couch: str | Sequence[str]
    curled: str | Sequence[str]
    from_star: str | float | None
    from_planet: str | float | None
    odious: str | int
    charisma: str | int
    engineers: str | int | Sequence[str | int] | Sequence[str | int | Sequence[str | int]]
    safety: str | int
    diameters: str | float | None
    atmosphere: bool
    length: str | float
    size: str | int | None
    tech_level: str | int
    thrust: str | float
    armed: bool
    black_globe: bool
    jump_drive: bool
    good_sensors: bool
    kit: bool
    shops: str | int
    missed_overhauls: str | int
    crystal_age: str | float
    range: str | float | int
    charge: str | float
    in_system: str
    rating: str | float
    hasty: bool
    in_well: bool
    engineer: str | int | None
    unrefined: bool
    purifier: str | float
    plot_age: str | int
    drive_hits: str | int
    maintained: str | None
    military: bool
    factor: str | int
    strain: str | int

class _InterceptOptions(_MapOptions, total=False):
    depart: str | float | timedelta | date

class _PlotOptions(_InterceptOptions, total=False):
    arrive_by: str | float | timedelta | date
    passengers: str | int | Sequence[str | int]
    race: str | Sequence[str]
    class_: str | Sequence[str]
    encounters: bool

class _ContinueOptions(_MapOptions, total=False):
    arrive_by: str | float | timedelta | date
    encounters: bool
    legs: str | int | None
    stop_after: str | float | timedelta | None
    stop_at_void: bool
    roll: str | Sequence[str] | Mapping[str, object]
    ask: bool
    seed: str | int | None
    dry_run: bool
    halt: bool

class _JumpOptions(_ContinueOptions, total=False):
    depart: str | float | timedelta | date
    passengers: str | int | Sequence[str | int]
    race: str | Sequence[str]
    class_: str | Sequence[str]

class Methods:
    def plot(self, *places: str, alternatives: str | int = ..., full: bool = ...,
            **options: Unpack[_PlotOptions]) -> results.Plot:
        """Plan a trip: the route, its dates and its odds.

        Nothing is saved. With no destination, it shows the rest of the voyage in progress."""
    def jump(self, *places: str, **options: Unpack[_JumpOptions]) -> results.Flown:
        """Fly to a place, and roll all the dice.

        Time stops for a scene, a misjump or a decision. Use `continue` to go on from there."""
    @overload
    def continue_(self, *, choose: str | float = ...,
            **options: Unpack[_ContinueOptions]) -> results.Flown:
        """Go on with the voyage in progress.

        You can give new orders. If it is too late to change this leg, they apply to the next leg. After
        a misjump, a new route is plotted. To take on passengers, start a new trip with `jump`."""
    @overload
    def continue_(self, *, choose: str | float = ..., abandon: Literal[True],
            **options: Unpack[_ContinueOptions]) -> results.Waited:
        """Go on with the voyage in progress.

        You can give new orders. If it is too late to change this leg, they apply to the next leg. After
        a misjump, a new route is plotted. To take on passengers, start a new trip with `jump`."""
    @overload
    def continue_(self, *, choose: str | float = ..., abandon: bool = ...,
            **options: Unpack[_ContinueOptions]) -> results.Flown | results.Waited:
        """Go on with the voyage in progress.

        You can give new orders. If it is too late to change this leg, they apply to the next leg. After
        a misjump, a new route is plotted. To take on passengers, start a new trip with `jump`."""
    def odds(self, *places: str, samples: str | int | None = ...,
            **options: Unpack[_JumpOptions]) -> results.Odds:
        """Show the chance of each way that a trip can end.

        It takes the options of `jump`, and also shows how long the trip may take."""
    def misjump(self, *places: str, **options: Unpack[_JumpOptions]) -> results.Flown:
        """Fly a jump that goes wrong, by the referee's ruling.

        The first leg misjumps, or fails its check. With no destination, the voyage in progress
        continues and its next roll goes wrong. To choose where the ship comes out, let the misjump
        end, and then use `set place`."""
    def dispatch(self, *places: str, **options: Unpack[_JumpOptions]) -> results.Played:
        """Send another ship off to fly by itself.

        No time passes now. The ship flies whenever time passes for the ship that you play. It rolls its
        own dice, does not stop for scenes, and stops if it misjumps."""
    def vts(self, *, roster: str | PathLike[str] | None = ...,
            passengers: str | int | Sequence[str | int] = ..., race: str | Sequence[str] = ...,
            odds: bool = ..., sedate: str | Sequence[str] = ..., freeze: str | Sequence[str] = ...,
            sick_bay: bool = ..., **options: Unpack[_VtsOptions]) -> results.Played:
        """Roll Void sickness for the crew, a roster or passengers."""
    def intercept(self, quarry: str | float,
            **options: Unpack[_InterceptOptions]) -> results.Intercept:
        """Find where this ship can catch another.

        The answer is the first stop on the other ship's route that this one reaches in time."""
    def news(self, start: str | float, end: str | float = ..., *, on: str | float = ...,
            **options: Unpack[_NewsOptions]) -> results.News:
        """Say when news of an event reaches other places."""
    def status(self, *, full: bool = ..., **options: Unpack[_NewsOptions]) -> results.Status:
        """Show the date, place, fuel and health, and what to do next."""
    def advance(self, time: str | float | timedelta | None = ..., *, until: str | float = ...,
            **options: Unpack[_AdvanceOptions]) -> results.Waited:
        """Let time pass.

        Conditions wear off, and any roll that is due is made. During a leg, the ship keeps flying.
        At a stop, the ship waits."""
    def refuel(self, amount: str | float | None = ..., *, from_: str = ..., skim: bool = ...,
            price: str | float | None = ..., **options: Unpack[_RefuelOptions]) -> results.Played:
        """Fill the tank with the best fuel available here."""
    def set(self, what: str | float, value: str | float,
            **options: Unpack[_SetOptions]) -> results.Played:
        """Set the ship's place, date or fuel, or someone's health.

        For a person: `set Mara fever`, `set Mara no fever`, `set Mara well` or `set Mara dead`.
        `set Mara STA 28` records a wound and keeps the maximum, which `crew edit` changes.

        For the ship: `set tank 40`, `set ship holed` or `set ship no holed`. `ship show` lists the
        other settings."""
    def pay(self, amount: str | float, text: str | float = ..., *,
            due: str | float | timedelta | date = ..., every: str | float | timedelta | None = ...,
            at: str | float = ..., **options: Unpack[_PayOptions]) -> results.Played:
        """Pay money from the ship's funds, now or later.

        To change the amount of a bill, end it with `note --done N`, and add it again."""
    def earn(self, amount: str | float, text: str | float = ..., *,
            due: str | float | timedelta | date = ..., every: str | float | timedelta | None = ...,
            at: str | float = ..., **options: Unpack[_PayOptions]) -> results.Played:
        """Add money to the ship's funds, now or later.

        With --at and --due it is a contract, which pays only if the ship arrives there in time."""
    def accounts(self, *, last: str | int | None = ..., out: str | PathLike[str] | None = ...,
            force: bool = ..., **options: Unpack[_AccountsOptions]) -> results.Accounts:
        """Show the ship's statement: each payment, and the balance."""
    def treat(self, who: str | float, how: str | float = ...,
            **options: Unpack[_RefuelOptions]) -> results.Played:
        """Treat someone who is ill.

        If you name a group, one member who can be helped is treated. Anyone in danger comes first."""
    def service(self, **options: Unpack[_VtsOptions]) -> results.Waited:
        """Do the drive's routine upkeep, such as an overhaul.

        The time passes, and any cost is paid. To have this done whenever it is due, add --maintain to
        a voyage."""
    def log(self, *, out: str | PathLike[str] | None = ..., since: str | float = ...,
            until: str | float = ..., last: str | int | None = ..., chapter: str | float = ...,
            at: str | float = ..., who: str | float = ..., full: bool = ..., force: bool = ...,
            **options: Unpack[_AccountsOptions]) -> results.Log:
        """Show the log, or save it as a file to hand out."""
    @overload
    def note(self, text: str | float = ..., *, secret: bool | None = ...,
            due: str | float | timedelta | date = ..., every: str | float | timedelta | None = ...,
            at: str | float = ..., on: str | float = ..., chapter: str | float = ...,
            done: str | int | None = ..., **options: Unpack[_PayOptions]) -> results.Played:
        """Write a note, a reminder or a chapter title in the log.

        With --due, --every or --at it is a reminder, which stops time. `log` and `status` show the
        numbers for --done, --amend and --strike."""
    @overload
    def note(self, text: str | float = ..., *, secret: bool | None = ...,
            due: str | float | timedelta | date = ..., every: str | float | timedelta | None = ...,
            at: str | float = ..., on: str | float = ..., chapter: str | float = ...,
            done: str | int | None = ..., amend: str | int | None,
            **options: Unpack[_PayOptions]) -> results.Amended:
        """Write a note, a reminder or a chapter title in the log.

        With --due, --every or --at it is a reminder, which stops time. `log` and `status` show the
        numbers for --done, --amend and --strike."""
    @overload
    def note(self, text: str | float = ..., *, secret: bool | None = ...,
            due: str | float | timedelta | date = ..., every: str | float | timedelta | None = ...,
            at: str | float = ..., on: str | float = ..., chapter: str | float = ...,
            done: str | int | None = ..., strike: str | int | None,
            **options: Unpack[_PayOptions]) -> results.Amended:
        """Write a note, a reminder or a chapter title in the log.

        With --due, --every or --at it is a reminder, which stops time. `log` and `status` show the
        numbers for --done, --amend and --strike."""
    @overload
    def note(self, text: str | float = ..., *, secret: bool | None = ...,
            due: str | float | timedelta | date = ..., every: str | float | timedelta | None = ...,
            at: str | float = ..., on: str | float = ..., chapter: str | float = ...,
            done: str | int | None = ..., amend: str | int | None = ...,
            strike: str | int | None = ...,
            **options: Unpack[_PayOptions]) -> results.Played | results.Amended:
        """Write a note, a reminder or a chapter title in the log.

        With --due, --every or --at it is a reminder, which stops time. `log` and `status` show the
        numbers for --done, --amend and --strike."""
    def recap(self, *, full: bool = ..., out: str | PathLike[str] | None = ..., force: bool = ...,
            chapter: str | float = ..., **options: Unpack[_RecapOptions]) -> results.Recap:
        """Sum up the last session, and how things stand now.

        The last session is the latest chapter with anything in it. With --players it has no secrets."""
    def undo(self, count: str | int = ..., **options: Unpack[_UndoOptions]) -> results.Undone:
        """Take back the last command that was saved.

        The journal keeps it, so `redo` can restore it."""
    def why(self, which: str | float = ..., *, label: str | float = ...,
            entry: str | int | None = ..., **options: Unpack[_RecapOptions]) -> results.Explanation:
        """Explain the dice and the rules behind a result.

        It shows every die, modifier and table row, and where each rule comes from. With a roll's
        label, it explains the last entry that has such a roll."""
    def redo(self, **options: Unpack[_UndoOptions]) -> results.Undone:
        """Restore what `undo` took back, with the same dice."""
    def reroll(self, label: str | float, *, entry: str | int | None = ..., dry_run: bool = ...,
            **options: Unpack[_RerollOptions]) -> results.Played:
        """Change one roll, and keep all the other dice.

        With no value, the roll is rolled again. If it came up several times, the last is changed;
        risk#2 means the second. Change more rolls at once with --roll. Later entries are played again
        with their own dice. If one of them is no longer possible, nothing changes."""
    def reveal(self, what: str | float, **options: Unpack[_RevealOptions]) -> results.Played:
        """Let the players know one secret from now on.

        A secret note or encounter goes in their log, and a secret place goes on their chart. A secret
        ship is seen once, where the party is now: the players learn nothing of what it does later.
        `help charts` shows how to add a secret place."""
    def init(self, folder: str | PathLike[str] | None = ..., *, from_: str | float = ...,
            drive: str | float = ..., ship: str | float = ...,
            crew: str | PathLike[str] | None = ..., at: str | float = ...,
            chart: str | PathLike[str] | Sequence[str | PathLike[str]] = ...,
            unit: str | None = ..., calendar: str | float = ..., date: str | float = ...,
            tank: str | float | None = ..., title: str | float = ...,
            **options: Unpack[_RecapOptions]) -> results.Started:
        """Start a campaign, from a sample or with your own ship.

        At a terminal, `init` alone asks you for each choice."""
    def crew_list(self, **options: Unpack[_CrewListOptions]) -> results.CrewList:
        """List the people aboard, with their skills and health."""
    def crew_show(self, who: str | float,
            **options: Unpack[_CrewListOptions]) -> results.CrewMember:
        """Show one person's scores, skills and health."""
    def crew_add(self, name: str | float, *, race: str | float = ..., role: str | float = ...,
            score: str | Sequence[str] | Mapping[str, object] = ...,
            skill: str | Sequence[str] | Mapping[str, object] = ..., upp: str | float = ...,
            post: str | Sequence[str] = ..., rolls_as: str | float = ..., precaution: str = ...,
            count: str | int | None = ..., **options: Unpack[_RevealOptions]) -> results.Edited:
        """Add a person or a group to the ship's crew.

        If you leave out a score that the rules need, an average score is used."""
    def crew_edit(self, who: str | float, *, race: str | float = ..., role: str | float = ...,
            score: str | Sequence[str] | Mapping[str, object] = ...,
            skill: str | Sequence[str] | Mapping[str, object] = ..., upp: str | float = ...,
            post: str | Sequence[str] = ..., rolls_as: str | float = ..., precaution: str = ...,
            count: str | int | None = ..., **options: Unpack[_RevealOptions]) -> results.Edited:
        """Change someone on the ship's sheet."""
    def crew_import(self, *roster: str | PathLike[str],
            **options: Unpack[_RevealOptions]) -> results.Imported:
        """Add people from a spreadsheet or from character files.

        Anyone who is already aboard gets the scores and skills in the file, and keeps the rest."""
    def crew_move(self, *who: str, to: str | float = ..., ashore: bool = ...,
            **options: Unpack[_CrewMoveOptions]) -> results.Played:
        """Move people to another ship, or put them ashore.

        They keep their conditions and their history."""
    def crew_rename(self, old: str | float, new: str | float,
            **options: Unpack[_RevealOptions]) -> results.Edited:
        """Rename someone and keep their history.

        This also works after you change the name on the sheet by hand."""
    def crew_remove(self, who: str | float, **options: Unpack[_RevealOptions]) -> results.Edited:
        """Remove someone from the crew.

        They stay on the sheet, marked as removed."""
    def ship_list(self, *, on: str | float | timedelta | date = ...,
            **options: Unpack[_RecapOptions]) -> results.ShipList:
        """List every ship, with its drive, place and date."""
    def ship_show(self, name: str | float = ...,
            **options: Unpack[_CrewListOptions]) -> results.ShipDetails:
        """Show a ship's state and all its settings."""
    def ship_add(self, name: str | float, *, drive: str | float = ..., at: str | float = ...,
            crew: str | PathLike[str] | None = ..., party: bool = ...,
            tank: str | float | None = ..., **options: Unpack[_UndoOptions]) -> results.Edited:
        """Add another ship, starting on the current ship's date."""
    def ship_rename(self, old: str | float, new: str | float,
            **options: Unpack[_UndoOptions]) -> results.Edited:
        """Rename a ship and keep its history.

        This also works after you change the name on its sheet by hand."""
    def ship_remove(self, name: str | float, **options: Unpack[_UndoOptions]) -> results.Edited:
        """Take a ship out of play.

        Its sheet is not deleted, and its voyages stay in the log."""
    def ship_use(self, name: str | float, **options: Unpack[_UndoOptions]) -> results.Edited:
        """Choose the ship that commands use by default."""
    def check(self, **options: Unpack[_RecapOptions]) -> results.Checked:
        """List every mistake in the campaign's files."""
    def rules_list(self, about: str | float = ...,
            **options: Unpack[_RulesListOptions]) -> results.RuleList:
        """List the rules, with their sources and values."""
    def rules_show(self, key: str | float,
            **options: Unpack[_RulesListOptions]) -> results.RuleDetails:
        """Show one rule, with its source and its value."""
    def rules_set(self, key: str | float, value: str | float = ...,
            **options: Unpack[_UndoOptions]) -> results.RuleSet:
        """Change a rule, by writing it in house-rules.yaml."""
    def map(self, *places: str, radius: str | float = ..., subsector: str | float = ...,
            out: str | PathLike[str] | None = ..., force: bool = ...,
            **options: Unpack[_MapOptions]) -> results.Map:
        """Draw the chart, the area around a place, or a route."""
    def chart_info(self, **options: Unpack[_ChartInfoOptions]) -> results.ChartInfo:
        """Show the chart's size, and any lines that cannot be read."""
    def chart_show(self, place: str | float,
            **options: Unpack[_ChartShowOptions]) -> results.SystemDetails:
        """Describe a place, with its fuel, notes, hazards and lanes."""
    def chart_near(self, place: str | float = ..., radius: str | float = ...,
            **options: Unpack[_ChartNearOptions]) -> results.Nearby:
        """List the systems near a place, nearest first."""
    def chart_distance(self, start: str | float, end: str | float,
            **options: Unpack[_ChartInfoOptions]) -> results.Separation:
        """Show the distance between two places.

        If a lane joins them, this is the length of the lane."""
    def chart_new(self, systems: str | int = ..., *, shape: str = ..., unit: str | None = ...,
            name: str | float = ..., out: str | PathLike[str] | None = ...,
            **options: Unpack[_ChartNewOptions]) -> results.NewChart:
        """Make a random chart of systems joined by lanes."""
    @overload
    def roll(self, what: str | float, **options: Unpack[_RollOptions]) -> results.DiceRoll:
        """Roll any dice or table. Nothing is saved.

        For example: 2D+3, d%, 4d6kh3, 3d8!, (1d6)d6 or frontier.malfunction. To count successes, write
        8d10cs>=8."""
    @overload
    def roll(self, what: str | float, *, odds: Literal[True],
            **options: Unpack[_RollOptions]) -> results.DiceOdds:
        """Roll any dice or table. Nothing is saved.

        For example: 2D+3, d%, 4d6kh3, 3d8!, (1d6)d6 or frontier.malfunction. To count successes, write
        8d10cs>=8."""
    @overload
    def roll(self, what: str | float, *, odds: bool = ...,
            **options: Unpack[_RollOptions]) -> results.DiceRoll | results.DiceOdds:
        """Roll any dice or table. Nothing is saved.

        For example: 2D+3, d%, 4d6kh3, 3d8!, (1d6)d6 or frontier.malfunction. To count successes, write
        8d10cs>=8."""
    def frontier_fare(self, start: str | float, end: str | float = ..., *,
            class_: str | float = ..., express: bool = ...,
            **options: Unpack[_NewsOptions]) -> results.Played:
        """Show the price and time of a trip on a liner."""
    def frontier_locate(self, *, deep_space: bool = ...,
            skill: str | int | Sequence[str | int] = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Roll to find the position of a lost ship."""
    def frontier_circuit(self, *, new: bool = ..., salvage: str | int | None = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Price a jump circuit, or fit a new or a salvaged one."""
    def frontier_rig(self, *, technician: str | int | None = ..., engineer: str | int | None = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Jury-rig a circuit for one jump, from freeze fields."""
    def frontier_repair(self, program: str | float = ..., *, chance: str | int | None = ...,
            backup: bool = ..., **options: Unpack[_VtsOptions]) -> results.Played:
        """Repair the computer programs that a jump has damaged."""
    def imperfect_scan(self, *, quarry: str | float = ..., range: str | int = ...,
            skill: str | int | None = ..., die: str | int | None = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Scan a ship's warp signature, to help `imperfect tail`."""
    def imperfect_tail(self, *, quarry: str | float = ..., minutes: str | float | None = ...,
            unscanned: bool | None = ..., bumps: str | int | None = ...,
            quarry_computer: str | int | None = ..., quarry_cruise: str | float | None = ...,
            signature: str | int | None = ..., distance: str | float = ...,
            pilot: str | int | None = ..., die: str | int | None = ..., computer: str | int = ...,
            cruise: str | float = ..., **options: Unpack[_VtsOptions]) -> results.Played:
        """Follow another ship through warp.

        If the other ship is in your campaign, you do not need the options."""
    def imperfect_abort(self, *, skill: str | int | None = ..., die: str | int | None = ...,
            auxiliaries: bool = ..., **options: Unpack[_VtsOptions]) -> results.Played:
        """Abort a run-up to warp. Each failed check breaks a drive."""
    def imperfect_brake(self, *, rating: str | float, by: str | float,
            pilot: str | int | None = ..., die: str | int | None = ...,
            **options: Unpack[_ImperfectBrakeOptions]) -> results.Played:
        """Roll Piloting to brake harder than the ship's rating."""
    def imperfect_detect(self, *, range: str | int = ..., skill: str | int | None = ...,
            die: str | int | None = ...,
            **options: Unpack[_ImperfectBrakeOptions]) -> results.Played:
        """Roll Sensors to notice another ship's run-up to warp."""
    def imperfect_move(self, *, speed: str | float, turns: str | int = ...,
            **options: Unpack[_NewsOptions]) -> results.Played:
        """Show how far a ship moves, in cubes, inches and centimetres."""
    def imperfect_runup(self, *, course_ready: bool = ..., speed: str | float | None = ...,
            gain: str | float | None = ..., distance: str | float = ..., cruise: str | float = ...,
            near_well: bool = ..., route: str | float = ..., skill: str | int | None = ...,
            computer: str | int = ..., rush: str | float = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Run up to warp, once the ship passes its TISA rating."""
    def imperfect_program(self, distance: str | float, *, rating: str | float,
            skill: str | int | None = ..., name: str | float = ..., route: str | float = ...,
            die: str | int | None = ..., **options: Unpack[_VtsOptions]) -> results.Played:
        """Write a course in advance, to save plotting time later.

        The course works only on the same kind of route, up to the same length."""
    def imperfect_buy(self, name: str | float, *, rating: str | float,
            **options: Unpack[_ImperfectBuyOptions]) -> results.Played:
        """Buy a ready-made course, to use with `jump --course NAME`."""
    def imperfect_triumph(self, *parties: str, intention: str | Sequence[str] = ...,
            secret: str | Sequence[str] = ..., die: str | int | None = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Play a contest, in rounds of tasks, until one party wins."""
    def hitchhiker_hop(self, *, skill: str | int | None = ..., iq: str | int | None = ...,
            volume: str | float = ..., hop: bool = ..., heart: bool = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Hop to another dimension with the Improbability drive."""
    def hitchhiker_smef(self, *, damage: str | float = ..., skill: str | int | None = ...,
            drive_size: str | float = ..., unpowered: bool = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Roll whether a faulty Black Hole drive makes a ship vanish."""
    def hitchhiker_design(self, far: str | float = ..., *, drive: str | float = ...,
            distance: str | float = ..., engines: str | int | None = ..., hop: bool = ...,
            drive_size: str | float | None = ..., plant: str | float = ..., tons: str | float = ...,
            volume: str | float = ..., skill: str | int | None = ...,
            **options: Unpack[_HitchhikerDesignOptions]) -> results.Played:
        """Compare the cost, mass, power and speed of the drives."""
    def stutterwarp_crystals(self, *, sets: str | int | None = ..., buy: str | int = ...,
            engineers: str | int | Sequence[str | int] | Sequence[str | int | Sequence[str | int]] = ...,
            missed_overhauls: str | int = ..., shops: str | int = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Grow or buy the crystals for an overhaul.

        Crystals grow only in zero G, with all drives off."""
    def stutterwarp_hit(self, *, direct: bool = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Roll whether a sensor or drive hit damages the stutterwarp."""
    def stutterwarp_overhaul(self, *, port: bool = ...,
            engineers: str | int | Sequence[str | int] | Sequence[str | int | Sequence[str | int]] = ...,
            missed_overhauls: str | int = ..., shops: str | int = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Try the yearly overhaul once, using the freshest crystals."""
    def stutterwarp_sensors(self, *, skill: str | int | None = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Try once to repair the sensors after a power surge."""
    def stutterwarp_service(self, *,
            engineers: str | int | Sequence[str | int] | Sequence[str | int | Sequence[str | int]] = ...,
            missed_overhauls: str | int = ..., kit: bool = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Try once to service the drive, with the field down."""
    def stutterwarp_design(self, *, tons: str | float = ..., length: str | float = ...,
            size: str | int | None = ..., tech_level: str | int = ..., armed: bool = ...,
            jump_drive: bool = ..., black_globe: bool = ...,
            **options: Unpack[_NewsOptions]) -> results.Played:
        """Show the size, cost, nodes and fuel of a drive for a hull."""
    def stutterwarp_nanojump(self, *, count: str | int = ..., pilot: str | int | None = ...,
            diameters: str | float | None = ..., atmosphere: bool = ...,
            **options: Unpack[_VtsOptions]) -> results.Played:
        """Roll nanojumps one at a time, close to a planet."""
