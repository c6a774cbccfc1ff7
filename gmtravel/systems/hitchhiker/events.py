"""What can happen to a hitch hiker's ship, and how it is told."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmtravel.campaign.events import Answer, GameEvent, Span
from gmtravel.common.blocks import Block, Facts, Grid, Line, Row, pairs
from gmtravel.common.quantities import Distance
from gmtravel.common.wording import counted, number, percent
from gmtravel.travel.context import ARRIVED, Outcome

NO_JUMP = Outcome("no-jump", "Going nowhere", disaster=False)
OFF_COURSE = Outcome("off-course", disaster=False)
ELSEWHERE = Outcome("elsewhere", "Somewhere else entirely", disaster=False)
OTHER_DIMENSION = Outcome("other-dimension", "In another dimension")
CRASHED = Outcome("crashed")
DRIVE_FAILURE = Outcome("drive-failure")
OUTCOMES = (ARRIVED, NO_JUMP, OFF_COURSE, ELSEWHERE, OTHER_DIMENSION, CRASHED, DRIVE_FAILURE)


class HitchhikerTiming(GameEvent, saved_as="timing"):
    prep: float
    travel: float
    speed: float
    explains = True
    says = "{prep:span} to prepare and {travel:span} under way, at {speed:number} pc a day."


class Scattered(Answer):
    scatter_pc: float
    says, tone = "The ship is {scatter_pc:number} pc off course.", "warn"


class Flung(Scattered):
    says = "The flare throws the ship {scatter_pc:number} pc from the star, in a random direction."


class CureAssured(GameEvent):
    mechanics = True
    says, tone = "This cure works at once. That is our ruling, not the article's.", "quiet"


class NearlyCrashed(GameEvent):
    says, tone = "The ship nearly crashes.", "warn"


class Crashed(GameEvent):
    scene = "crash"
    says, tone = "The ship hits something. The referee decides what, and how hard.", "bad"


class SetBack(GameEvent):
    parsecs: int
    says, tone = "The ship goes {parsecs} pc backward.", "warn"


class Unwelcome(GameEvent):
    reactions: int
    says = "Nobody is glad to see the ship: reactions {reactions} for the rest of the day."


class WrongStar(GameEvent):
    hours: float
    says, tone = "The ship flies {hours:number} h toward the wrong star, then flies back.", "warn"


class TimeWasted(GameEvent):
    minutes: float
    says, tone = "The ship loses {minutes:number} min.", "warn"


class NearTheMark(GameEvent):
    au: float
    routine = True
    says = "The ship arrives within {au:g} AU of its target."


class BillWrong(GameEvent):
    says = "The bill does not add up, so the ship has not moved."


class WaitersLeft(Answer):
    downtime_minutes: float
    scene = "breakdown"

    def words(self, span: Span) -> Iterator[Block]:
        yield Line(
            f"The waiters walk out. The drive stops for {span(self.downtime_minutes / 60)}.", "bad"
        )


class HeatSinkLost(Answer):
    damage_rolls: int
    scene = "breakdown"
    says, tone = "The heat-sink is gone, and you must roll once for heavy damage.", "bad"


class TollPaid(GameEvent):
    toll: float
    routine = True
    says = "Toll: ${toll:number}."


class Improbable(GameEvent):
    """A row of one of the tables of places, dimensions or hulls."""

    row: str
    says, tone = "{row}", "warn"


class Hopped(Answer):
    outcome: str
    target: int
    chance: float
    hours: float
    energy_mwh: float

    def words(self, span: Span) -> Iterator[Block]:
        said: dict[str, str] = {
            ARRIVED: "reaches roughly the dimension that was wanted",
            OTHER_DIMENSION: "reaches another dimension, but not the one wanted",
            DRIVE_FAILURE: "fails, and damages the drive",
            NO_JUMP: "fails. The time and the energy are wasted",
        }
        yield Line(f"The hop {said[self.outcome]}.", "good" if self.outcome == ARRIVED else "bad")
        yield Line(f"It took {span(self.hours)} and {number(self.energy_mwh)} MWh.")


class ExistenceRolled(Answer):
    outcome: str
    vanished: bool
    chance: float
    damage_rolls: int

    def words(self, span: Span) -> Iterator[Block]:
        if self.vanished:
            owed = counted(self.damage_rolls, "heavy damage roll")
            yield Line(f"SMEF! The ship vanishes. Make {owed}.", "bad")
        else:
            yield Line("The ship goes on existing.", "good")
        yield Line(f"The chance was {percent(self.chance)}.")


class Built(NamedTuple):
    name: str
    engines: int
    cost: float
    mass: float
    size: float
    power_mw: float
    speed: float
    hours: float
    expected_hours: float | None  # when flown the quickest way; None if that is hopeless
    capacitors_mwh: float
    manoeuvre_engines: str


class Designed(GameEvent):
    drives: Sequence[Built]
    tons: float
    volume: float
    trip: Distance
    plant: float

    def facts(self) -> Facts:
        return {"drives": self.drives} if self.drives[1:] else self.drives[0]._asdict()

    def words(self, span: Span) -> Iterator[Block]:
        def expected(built: Built) -> str:
            return "hopeless" if built.expected_hours is None else span(built.expected_hours)

        hull = f"{number(self.tons)} tons and {number(self.volume)} cubic yards, over {self.trip}"
        if self.drives[1:]:
            rows = [Row((d.name, *map(number, d[1:7]), expected(d))) for d in self.drives]
            headings = ("Drive", "No.>", "Cost, $>", "Tons>", "cy>", "MW>", "pc a day>", "Expect>")
            free = ", ".join(d.name for d in self.drives if d.manoeuvre_engines != "needed")
            yield from (Line(f"For {hull}", "title"), Line(), Grid(headings, rows), Line())
            yield Line("The time allows for failures, with the best hop length or speed.", "quiet")
            yield Line(f"These can do without manoeuvre engines: {free}.", "quiet")
            return
        (one,) = self.drives
        stored = (
            f"{number(one.capacitors_mwh)} MWh a hop, with a --plant of {number(self.plant)} MW"
        )
        yield Line(f"The {one.name} drive, for {hull}", "title")
        yield pairs(
            ("Engines", number(one.engines)),
            ("Cost", f"${number(one.cost)}"),
            ("Mass", counted(one.mass, "ton")),
            ("Size", counted(one.size, "cubic yard")),
            ("Power", f"{number(one.power_mw)} MW"),
            ("Speed", f"{number(one.speed)} pc a day"),
            ("The trip", f"{span(one.hours)}; with failures, {expected(one)}"),
            ("Capacitors", stored),
            ("Manoeuvre engines", one.manoeuvre_engines),
        )
