"""Flying a voyage, leg by leg and step by step, until it ends or something stops it.

A step is rolled at one moment and lands at a later one. In between the voyage holds its `wait`
and its `landing`, which is what lets it halt at any time and go on weeks later.
"""

from collections.abc import Sequence
from typing import Any, Generic

from gmtravel.campaign.entries import Visit
from gmtravel.campaign.ship import S, Ship
from gmtravel.campaign.state import EarnedLane
from gmtravel.campaign.voyage import Landing, Progress, Stage, Voyage
from gmtravel.charts.places import Place
from gmtravel.common.errors import Barred
from gmtravel.common.quantities import convert
from gmtravel.common.report import Block, Facts, Line
from gmtravel.dice.live import LiveRolls, Roll
from gmtravel.travel import legs
from gmtravel.travel.bars import bars
from gmtravel.travel.context import (
    ARRIVED,
    GIVEN_UP,
    UNDER_WAY,
    Aftermath,
    Context,
    Halts,
    Sickness,
    Step,
)
from gmtravel.travel.drive import Drive
from gmtravel.travel.passing import Ailment, pass_time
from gmtravel.travel.sickness import sickened


class LegFlown:
    """What happened on one leg, or on as much of it as this command flew."""

    def __init__(self, number: int, origin: Place, stage: Stage, began: float) -> None:
        self.origin, self.stage, self.began, self.ended = origin, stage, began, began
        self.number = number
        self.outcome = UNDER_WAY
        self.refuelled = self.arrived = False
        self.steps = 0
        self.checks: list[Roll] = []
        self.events: list[tuple[int, Block]] = []  # each with its step
        self.remark = ""


class Flight(Generic[S]):
    def __init__(
        self, drive: Drive[S], ctx: Context[S], voyage: Voyage, rolls: LiveRolls, halts: Halts
    ) -> None:
        self.drive = drive
        self.ctx = ctx
        self.voyage = voyage
        self.rolls = rolls
        self.halts = halts
        self.ship: Ship[S] = drive.prepare(ctx, rolls)
        self.outcome = UNDER_WAY
        self.held: Sequence[str] = ()  # why the next leg was barred
        self.waiting: Sequence[Ailment] = ()
        self.legs: list[LegFlown] = []
        self.events: list[Block] = []  # those between legs
        self.sick: list[Sickness] = []
        self.passed: list[Ailment] = []
        self.trail: list[Visit] = []
        self.lanes: list[EarnedLane] = []
        self.working: dict[str, None] = {}
        self.fuel = 0.0
        self.facts: dict[str, Any] = {}
        self.secrets: dict[str, Any] = {}
        self._steps = 0
        self._worst = ARRIVED
        if voyage.launched:
            self.legs.append(LegFlown(1, self.ship.place, voyage.stages[0], self.ship.clock))

    @property
    def hours(self) -> float:
        return round(self.ship.clock - self.ctx.ship.clock, 9)

    def fly(self) -> None:
        going = True
        while going and self._wait():
            if not self.voyage.launched:
                going = self._launch()
            elif self.voyage.landing:
                going = self._land(self.voyage.landing) and not self.halts.on_landing
            else:
                going = self._step()
        self.ship = self.ship._replace(voyage=self.voyage if self.voyage.stages else None)

    def _wait(self) -> bool:
        """Let the time to the next event pass. False if the voyage is to halt first."""
        voyage = self.voyage
        hours = min(voyage.wait, max(0, self.halts.after_hours - self.hours))
        aboard = voyage.landing.aboard if voyage.landing else 1
        elapsed = pass_time(
            self.drive, self.ship, hours, self.rolls, aboard=aboard, stop_for_perils=self.ctx.kept
        )
        self.ship, self.waiting = elapsed.ship, elapsed.waiting
        self.passed += elapsed.passed
        self.events += elapsed.events
        self.voyage = voyage._replace(wait=round(voyage.wait - elapsed.hours, 9))
        if voyage.launched:
            self.legs[-1].ended = self.ship.clock
        return not self.waiting and self.voyage.wait <= 0

    def _launch(self) -> bool:
        if self.legs and self.hours >= self.halts.after_hours:
            return False
        if refuelled := self.ship.tank and self.voyage.refuel:
            self.ship = self.ship._replace(fuel=self.ship.tank)
        self.voyage = self.voyage._replace(refuel="")
        ctx = self._ctx()
        first, *rest = self.voyage.stages
        stages = (*legs.first_hop(self.drive, ctx, self.ship.place, first), *rest)
        try:
            ctx.bars.enforce(bars(self.drive, ctx, stages[:1]))
        except Barred as refusal:
            if not self.legs:
                raise
            self.held = refusal.reasons
            return False
        estimate = self.drive.estimate(ctx, stages[0].leg)
        lead = estimate.lead_hours
        self.secrets |= estimate.facts  # they allow for hazards that the players may not know of
        self.voyage = self.voyage._replace(stages=stages, launched=True, wait=lead, led=lead)
        self.legs.append(LegFlown(len(self.legs) + 1, self.ship.place, stages[0], self.ship.clock))
        self.legs[-1].refuelled = bool(refuelled)
        if working := self.drive.working(ctx, stages[0].leg):
            self.working[f"A leg of {legs.length(stages[0].leg)}: {working}"] = None
        if not self.trail:
            self.trail.append(Visit(self.ship.place, self.ship.clock))
        self.outcome = UNDER_WAY
        return True

    def _step(self) -> bool:
        stage = self.voyage.stages[0]
        flown = self.legs[-1]
        recorded = len(self.rolls.record)
        with self.rolls.hushed(any(peril.secret for peril in stage.leg.perils)):
            step = self.drive.navigate(self._ctx(), stage.leg, self.rolls)
        flown.checks = [roll for roll in self.rolls.record[recorded:] if roll.target is not None]
        self._steps, flown.steps = self._steps + 1, flown.steps + 1
        if not step.outcome and self._steps >= self.drive.most_steps(self.ctx):
            step = step._replace(outcome=GIVEN_UP)
        self._burn(step)
        place = legs.place_reached(self.ctx, self.ship.place, stage, step)
        wait = max(0, step.hours - self.voyage.led)
        lived = wait if step.aboard_hours is None else step.aboard_hours
        ctx = self._ctx()._replace(ends_at=place, lands_at=self.ship.now + lived)
        after = self.drive.aftermath(ctx, stage.leg, step, self.rolls)
        self._note(step, after)
        place = Place(after.place_name, at=place.at) if after.place_name else place
        landing = Landing(
            step.outcome,
            place,
            left=legs.distance_left(stage.leg, step.reached),
            aboard=lived / wait if wait else 1,
            there=step.arrives,
            lost=step.lost,
            final=step.final,
            memo=step.memo,
            choices=step.choices,
        )
        self.voyage = self.voyage._replace(landing=landing, wait=wait, led=0, choices=())
        return not self.halts.at_jump

    def _burn(self, step: Step) -> None:
        self.fuel += step.fuel
        ship = self.ship.refitted(**step.changes) if step.changes else self.ship
        if ship.fuel is not None:
            if step.fuel > ship.fuel + 1e-9:
                dry = Line(
                    "The tank runs dry on the way. What follows is the referee's call.", "bad"
                )
                self.legs[-1].events.append((self._steps, dry))
            ship = ship._replace(fuel=max(0.0, round(ship.fuel - step.fuel, 9)))
        self.ship = ship

    def _note(self, step: Step, after: Aftermath[S]) -> None:
        stage, flown = self.voyage.stages[0], self.legs[-1]
        self.ship = sickened(after.ship, after.sick)
        self.sick += [each._replace(leg=flown.number) for each in after.sick]
        flown.events += [(self._steps, block) for block in after.events]
        flown.remark = after.remark
        facts = {**step.facts, **after.facts}
        _gather(self.facts, facts)
        _gather(self.secrets, {**facts, **step.secrets, **after.secrets})
        if after.charted and self.ship.place.key and stage.place.key:
            length = convert(stage.leg.distance, stage.leg.unit, self.ctx.chart().unit)
            self.lanes.append((self.ship.place, stage.place, length))

    def _land(self, landing: Landing) -> bool:
        voyage = self.voyage._replace(landing=None)
        (stage, *rest) = self.voyage.stages
        moved = landing.place != self.ship.place
        self.ship = self.ship._replace(place=landing.place, lost=landing.lost)
        if moved and landing.outcome:
            visit = Visit(landing.place, self.ship.clock, "referee" if landing.lost else "all")
            self.trail.append(visit)
        self.outcome = self.legs[-1].outcome = landing.outcome or UNDER_WAY
        if landing.there:
            self.legs[-1].arrived = True
            self.outcome = self._worst = self._worst if self.outcome == ARRIVED else self.outcome
            self.voyage = Voyage(voyage.drive, tuple(rest), voyage.orders, Progress(first=False))
            self.voyage = self.voyage._replace(wait=stage.layover_hours, refuel=stage.refuel)
            return bool(rest) and len(self.legs) != self.halts.legs
        leg = stage.leg._replace(distance=landing.left)
        if landing.outcome and not landing.choices:
            strayed = leg._replace(lane=None, bare=False, perils=()) if moved else leg
            stages = () if landing.final else (stage._replace(leg=strayed), *rest)
            self.voyage = Voyage(voyage.drive, stages, voyage.orders, astray=landing.outcome)
            return False
        progress = Progress(voyage.progress.first, True, landing.memo)
        stages = (stage._replace(leg=leg), *rest)
        self.voyage = voyage._replace(stages=stages, progress=progress, choices=landing.choices)
        return not landing.outcome

    def _ctx(self) -> Context[S]:
        must_misjump = self.ctx.must_misjump and not self._steps
        return self.ctx._replace(
            ship=self.ship, progress=self.voyage.progress, must_misjump=must_misjump
        )


def _gather(gathered: dict[str, Any], facts: Facts) -> None:
    """A later step's facts win, but lists add up."""
    for name, value in facts.items():
        if isinstance(value, list):
            gathered.setdefault(name, []).extend(value)
        else:
            gathered[name] = value
