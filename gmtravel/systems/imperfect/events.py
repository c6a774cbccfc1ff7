"""The events of Future Imperfect, and the sentences that describe them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gmtravel.campaign.events import Answer, GameEvent, Span
from gmtravel.common.blocks import Block, Facts, Grid, Line, Row, verdict
from gmtravel.common.wording import counted, listed, number, percent, signed
from gmtravel.dice.checks import Modifier, total
from gmtravel.travel.context import ARRIVED, Outcome

INACCURATE = Outcome("inaccurate", "Arrived off target")
LOST = Outcome("lost", "Lost in space")
COLD_SHUTDOWN = Outcome("cold-shutdown", disaster=False)
BREAKDOWN = Outcome("breakdown", "Catastrophic breakdown")
OUTCOMES = (ARRIVED, INACCURATE, LOST, COLD_SHUTDOWN, BREAKDOWN)


class Odds(Answer):
    tn: int
    dice: str
    chance: float
    says = "The roll needed {tn} on {dice}, a {chance:percent} chance."


# A leg.


class TachyonTiming(GameEvent, saved_as="timing"):
    prep: float
    route: str
    computer: int  # 0: by hand
    travel: float
    cruise: float
    explains = True

    def words(self, span: Span) -> Iterator[Block]:
        tool = f"on a MK {self.computer}" if self.computer else "by hand"
        flight = f"{span(self.travel)} at {number(self.cruise)} ly a day"
        yield Line(f"{span(self.prep)} to plot a {self.route} {tool}, then {flight}.")


def breakdown_number(parts: tuple[Modifier, ...]) -> str:
    each = listed(f"{number(amount)} for {reason}" for reason, amount in parts)
    return number(total(parts)) + f" ({each})" * bool(parts)


class BreakdownNumber(GameEvent):
    parts: tuple[Modifier, ...]
    mechanics = True

    def words(self, span: Span) -> Iterator[Block]:
        beat = breakdown_number(self.parts)
        yield Line(f"The drive breaks down unless the pilot's card beats {beat}.")


class WarpBroke(GameEvent):
    scene = "breakdown"
    says, tone = "The warp drive is broken. After the repair, type `set warp-broken no`.", "bad"


class WentCold(GameEvent):
    scene = "cold-shutdown"
    tone = "bad"
    says = (
        "The drives shut down, and the ship has not moved. It drifts until they are restarted, "
        "and then needs a new run-up. The rules give no time for this, so the referee decides."
    )


class Signature(Answer):
    signature: int

    def words(self, span: Span) -> Iterator[Block]:
        said = f"{signed(self.signature)} to a pursuer's TN."
        if self.signature > 0:
            yield Line(f"The jump's signature is masked: {said}")
        elif self.signature:
            yield Line(f"The mask fails and acts as a beacon: {said}", "warn")


class Missed(Answer):
    miss_ls: float
    says, tone = "The ship comes out {miss_ls:number} light-seconds too far out.", "warn"


class MissedExactly(Missed):
    miss_clock: int
    miss_height_ls: float

    def words(self, span: Span) -> Iterator[Block]:
        height = self.miss_height_ls
        level = f", and {number(abs(height))} LS {'up' if height > 0 else 'down'}" if height else ""
        said = f"The ship misses by {number(self.miss_ls)} light-seconds (LS)"
        said += f" at {self.miss_clock} o'clock{level}."
        yield Line(said, "warn")


class Thrown(Answer):
    lost_distance: float
    says, tone = "The ship is thrown {lost_distance:number} ly.", "warn"


# Courses.


class CourseWritten(Answer):
    name: str
    rating: float
    written: bool
    hours: float

    def words(self, span: Span) -> Iterator[Block]:
        after = f"After {span(self.hours)}, the course"
        written = f"{after} {self.name} is written, rated {number(self.rating)}."
        yield verdict(self.written, written, f"{after} does not work, and the time is wasted.")


class CourseBought(Answer):
    name: str
    rating: float
    says, tone = "The ship now has the course {name}, rated {rating:number}.", "good"


# Pursuit.


class SignatureScanned(Answer):
    quarry: str
    scanned: bool
    bumps: int

    def words(self, span: Span) -> Iterator[Block]:
        whose = f"The signature of {self.quarry}"
        scanned = f"{whose} is scanned, with {counted(self.bumps, 'bump')}."
        yield verdict(self.scanned, scanned, f"{whose} could not be scanned.")


class TrailLost(Answer):
    outcome: str = "no-jump"
    says, tone = "The trail is lost. The ship stays where it is.", "bad"


class Followed(Answer):
    outcome: str = ARRIVED
    quarry: str
    first: str | None  # quarry, pursuer or neither; None if it depends on the jump's length
    lead_hours: float | None = None
    caught_at: float | None = None

    def words(self, span: Span) -> Iterator[Block]:
        yield Line(f"The ship follows {self.quarry} into warp.", "good")
        if self.caught_at is not None:
            far = number(self.caught_at)
            yield Line(f"The pursuer arrives first, if the jump is over {far} ly.")
        elif self.first == "neither":
            yield Line("They arrive together.")
        else:
            by = f", by {span(self.lead_hours)}" if self.lead_hours else ""
            yield Line(f"The {self.first} arrives first{by}.")


class CameOut(GameEvent):
    place: str
    says = "The ship's position after warp: {place}."


# Below light speed.


class RanUp(Answer):
    outcome: str
    hours: float
    warp_ls: float

    def words(self, span: Span) -> Iterator[Block]:
        lost = f"With no course, the ship is lost in space. That takes {span(self.hours)}."
        yield verdict(self.outcome != LOST, "The course is ready, so `jump` as usual.", lost)
        speed = number(self.warp_ls)
        yield Line(f"Sensors can see the ship's straight run-up to {speed} LS a turn.")
        if self.outcome == LOST:
            yield Line("The referee decides whether the drives are damaged.", "quiet")
        else:
            yield Line("If the pilot fails again and again, the engines may shut down.", "quiet")


class RunUpTimed(Answer):
    turns: int
    minutes: float
    cubes: int
    plot_minutes: float | None = None  # of the course that is wanted

    def words(self, span: Span) -> Iterator[Block]:
        run = f"{counted(self.turns, 'turn')} ({span(self.minutes / 60)})"
        yield Line(f"The run-up takes {run}, over {counted(self.cubes, 'cube')}.")
        if self.plot_minutes is not None:
            yield Line(f"The course takes {span(self.plot_minutes / 60)} to plot.")


class RunUpSought(Answer):
    detected: bool

    def words(self, span: Span) -> Iterator[Block]:
        seen = "The sensors show a warp drive engaging: that ship is committed to a straight run."
        yield verdict(self.detected, seen, "The sensors show nothing out of the ordinary.")


class Aborted(Answer):
    broken: tuple[str, ...]
    auxiliaries: bool
    auxiliary_share: float

    def words(self, span: Span) -> Iterator[Block]:
        broke = f"The run-up is aborted, but it breaks the {listed(self.broken)} drive."
        unharmed = "The run-up is aborted, and neither drive is damaged."
        yield verdict(not self.broken, unharmed, broke)
        if self.broken:
            limp = f"Naval auxiliaries give {percent(self.auxiliary_share)} of the speed"
            yield Line(f"{limp}{'' if self.auxiliaries else ', but this ship has none'}.")


class BrakedSafely(Answer):
    tn: None = None
    made: bool = True
    says, tone = "The ship can brake that hard safely, so no roll is needed.", "good"


class Braked(Answer):
    made: bool
    shed_ls: float

    def words(self, span: Span) -> Iterator[Block]:
        shed = f"{number(self.shed_ls)} LS this turn"
        failed = f"The pilot fails, and the ship slows by only its rated {shed}."
        yield verdict(self.made, f"The pilot succeeds, and the ship slows by {shed}.", failed)
        if not self.made:
            ruling = "The article does not cover a failure. The referee decides any damage."
            yield Line(ruling, "quiet")


class Travelled(Answer):
    cubes: int
    inches: float
    centimetres: float
    hours: float

    def words(self, span: Span) -> Iterator[Block]:
        yield Line(f"The ship moves {counted(self.cubes, 'cube')} in {span(self.hours)}.", "title")
        inches, centimetres = number(self.inches), number(self.centimetres)
        yield Line(f"On the table, that is {inches} inches, or {centimetres} cm.")


# A triumph.


class Task(NamedTuple):
    task: str
    gained: int
    points: int


class Triumphed(GameEvent):
    winner: str | None
    points: Mapping[str, int]
    rounds: tuple[tuple[Task, ...], ...]

    def facts(self) -> Facts:
        return {"winner": self.winner, "points": self.points, "rounds": len(self.rounds)}

    def words(self, span: Span) -> Iterator[Block]:
        won = self.winner and f"{self.winner} triumphs, with {self.points[self.winner]} points."
        rows = [
            Row((str(count), *(f"{task} +{gained} = {points}" for task, gained, points in tasks)))
            for count, tasks in enumerate(self.rounds, 1)
        ]
        yield from (Line(won or "Nobody triumphs.", "title"), Line())
        yield from (Grid(("Round>", *(f"{name} " for name in self.points)), rows), Line())


class Intended(GameEvent):
    party: str
    wish: str

    def words(self, span: Span) -> Iterator[Block]:
        yield Line(f"{self.party}{', secretly' * (self.audience == 'referee')}: {self.wish}")
