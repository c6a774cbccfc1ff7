"""The events of the stutterwarp, and the sentences that describe them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmtravel.campaign.events import Answer, GameEvent, Span
from gmtravel.common.blocks import Block, Facts, Grid, Line, Row, pairs, verdict
from gmtravel.common.wording import counted, number, percent
from gmtravel.travel.context import ARRIVED, Outcome

STALLED = Outcome("stalled", disaster=False)
DESTROYED = Outcome("destroyed", "Lost with all hands")
OUTCOMES = (ARRIVED, STALLED, DESTROYED)


# A leg.


class StutterwarpTiming(GameEvent, saved_as="timing"):
    best: float  # days a parsec, or seconds an AU
    local: bool
    slowing: int
    field_hours: float
    explains = True

    def words(self, span: Span) -> Iterator[Block]:
        best = f"{self.best:g} {'s an AU' if self.local else 'days a parsec'}"
        times = f"× {self.slowing} for safety and wear, × the engineers' result and the meander"
        field = f"The field takes {span(self.field_hours)} more to rise and fade."
        yield Line(f"The flight takes {best} at best, {times}. {field}")


class Figures(GameEvent):
    """The figures of one step, which appear only in the JSON result."""

    meander: float | None
    seconds_per_au: float | None
    mishaps: Sequence[str]
    piloting_mishap: bool
    logged = False

    def facts(self) -> Facts:
        figures = {"meander": self.meander, "seconds_per_au": self.seconds_per_au}
        known = {name: value for name, value in figures.items() if value is not None}
        mishap = {"piloting_mishap": True} if self.piloting_mishap else {}
        return {**known, **mishap, "mishaps": list(self.mishaps)}


class Tuned(GameEvent):
    times: float
    slowing: int
    mechanics = True
    routine = True

    def words(self, span: Span) -> Iterator[Block]:
        doubled = f", and × {self.slowing:,} for safety and wear" * (self.slowing > 1)
        yield Line(f"The trip takes the best time × {number(self.times)} for that roll{doubled}.")


class Unskilled(GameEvent):
    says, tone = "The engineers are unskilled, so even a success stalls the drive.", "bad"


class Meandered(GameEvent):
    percent: float
    mechanics = True
    routine = True
    says = "The ship's meander adds {percent:number}% to the distance."


class Destroyed(GameEvent):
    says, tone = "The drive fails and destroys the ship.", "bad"


class FieldFaded(GameEvent):
    says = "The field fades. The drive needs `stutterwarp service`."


class Slowed(GameEvent):
    cycle_hours: float
    says, tone = "The drive slows to a cycle every {cycle_hours:span}.", "bad"


class Mishap(GameEvent):
    mishap: str
    amount: float = 0  # of hours, or of hits

    def words(self, span: Span) -> Iterator[Block]:
        hits = f"micrometeorites hit {counted(self.amount, 'random location')}"
        said = {
            "sensors": "a power surge knocks out the sensors, which must be repaired first",
            "overheat": f"the drive overheats, and takes {self.amount:g} h to cool",
            "service": "the drive needs a service",
            "hit": hits,
            "hits": hits,
        }
        yield Line(f"Mishap: {said.get(self.mishap, 'nothing more goes wrong')}.", "warn")


class PilotingMishap(GameEvent):
    scene = "mishap"
    says, tone = "The pilot has a mishap. The referee decides what it is.", "warn"


class Prompted(GameEvent):
    row: str
    mechanics = True
    says, tone = "A suggestion: {row}", "quiet"


# Upkeep.


class Hit(Answer):
    harmed: bool
    direct: bool

    def words(self, span: Span) -> Iterator[Block]:
        harm = "The stutterwarp is damaged, and needs a service."
        if self.direct:
            harm = "The drive takes a direct hit. It needs an overhaul, or must be replaced."
        yield verdict(not self.harmed, "The stutterwarp is not damaged.", harm)


_JOBS = {
    "service": ("the drive is serviced", "the service has failed, but you can try again"),
    "sensors": ("the sensors work again", "the sensors are still down"),
    "overhaul": ("the drive is overhauled", "the overhaul has failed, and nothing is changed"),
    "crystals": ("the new crystals are ready", "all the new crystals are flawed"),
}


class JobTried(Answer):
    job: str
    success: bool
    hours: float
    task: str
    dm: int
    target: int
    chance: float

    def words(self, span: Span) -> Iterator[Block]:
        yield verdict(self.success, *(f"After {span(self.hours)}, {s}." for s in _JOBS[self.job]))
        needs = f"2D6{f'{self.dm:+}' * bool(self.dm)}, {self.target} or more"
        yield Line(f"The task was {self.task}: {needs}, a {percent(self.chance)} chance.")


class DriveWasOut(GameEvent):
    usable_hours: float
    says = "The drive could not be used until the last {usable_hours:span} of the work."


class CrystalsStored(Answer):
    sets: int
    stored: int
    tried: int = 0  # none, if they were bought

    def words(self, span: Span) -> Iterator[Block]:
        if self.tried:
            tried = counted(self.tried, "set")
            yield Line(f"{self.sets} of {tried} of crystals came out flawless.")
        else:
            yield Line(f"Bought {counted(self.sets, 'fresh set')} of crystals.", "good")


class Designed(Answer):
    tons: float
    length: float
    tech_level: int
    drive_tons: float
    cost_mcr: float
    nodes: int
    size: int
    fuel: float
    fuel_per_day: float
    fuel_per_parsec: float
    shop_tons: float
    shop_mcr: float
    shop_computer: int
    shop_upkeep_mcr: float
    dangers: Sequence[str]

    def words(self, span: Span) -> Iterator[Block]:
        drive = f"{number(self.drive_tons)} tons, MCr{number(self.cost_mcr)}, TL {self.tech_level}"
        fuel = f"{number(self.fuel)} tons to start, then {number(self.fuel_per_day)} a day"
        engineers = counted(int(self.drive_tons), "engineer")
        share = f"{100 * self.fuel_per_parsec / self.tons:,.0f}% of the hull"
        shop = f"{number(self.shop_tons)} tons, MCr{number(self.shop_mcr)}"
        shop += f", a model {self.shop_computer} computer"
        yield Line(f"A stutterwarp for {number(self.tons)} tons", "title")
        yield pairs(
            ("Drive", drive),
            ("Nodes", f"{self.nodes}, for {number(self.length)} m"),
            ("Crew", f"up to {engineers} a shift, against size code {self.size}"),
            ("Fuel", fuel),
            ("A parsec", f"{number(self.fuel_per_parsec)} tons at the best speed: {share}"),
            ("A shop", f"{shop}, and MCr{number(self.shop_upkeep_mcr)} a year"),
        )
        yield from (Line(each, "bad") for each in self.dangers)


class Nanojump(NamedTuple):
    direction: int
    deviation: int
    direction_degrees: float
    deviation_degrees: float
    corrected_degrees: float


class Nanojumped(Answer):
    outcome: str = ARRIVED
    nanojumps: tuple[Nanojump, ...]
    km: int
    shift: int

    def words(self, span: Span) -> Iterator[Block]:
        jumps = enumerate(self.nanojumps, 1)
        rows = [Row((str(n), *(f"{angle:g}°" for angle in jump[2:]))) for n, jump in jumps]
        each = f"{counted(len(rows), 'nanojump')} of {number(self.km)} km"
        yield from (Line(f"{each}. Entering a planet is fatal.", "title"), Line())
        yield Grid(("#>", "Direction>", "Off course by>", "After the pilot corrects>"), rows)
        yield Line(f"The pilot may shift each deviation roll by up to {self.shift}.", "quiet")
