"""When the drive stalls: the mishaps, and the crew's choice to stop or press on."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import changes
from gmtravel.campaign.voyage import Choice
from gmtravel.charts.places import Leg, Offset
from gmtravel.common.quantities import convert
from gmtravel.common.wording import number
from gmtravel.dice.formula import Formula
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.stutterwarp import build, events
from gmtravel.systems.stutterwarp.rules import StutterRules
from gmtravel.systems.stutterwarp.settings import StutterSettings
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Outcome, Step
from gmtravel.travel.legs import distance_left

PROGRESS = RollSpec("progress", "How far the ship gets", "stutterwarp.in_system")
CYCLE = RollSpec("cycle", "The time that a cycle takes", "stutterwarp.in_system")
MISHAP = RollSpec("mishap", "Mishap", "stutterwarp.mishaps")
OVERHEAT = RollSpec("overheat", "Hours for the drive to cool", "stutterwarp.mishap_dice")
HITS = RollSpec("hits", "Micrometeorite hits", "stutterwarp.mishap_dice")
PROMPT = RollSpec(
    "prompt", "A suggestion for the referee", "stutterwarp.piloting_mishaps", secret=True
)
ROLL_SPECS = (PROMPT, PROGRESS, CYCLE, MISHAP, OVERHEAT, HITS)

SENSORS_DOWN = "The sensors need a repair before the ship goes on. Type `stutterwarp sensors`."
_SHIELDED_FROM_TL = 16
StutterContext = Context[StutterSettings]


class Detail(NamedTuple):
    """The results of one step that `aftermath` needs."""

    meander: float | None = None
    seconds_per_au: float | None = None
    mishaps: Sequence[str] | None = None  # None unless the drive stalled
    shed_hours: Sequence[float] = ()  # for each overheating
    piloted: bool = True
    times: float | None = None  # what a successful task multiplies the best time by


def detail_of(step: Step) -> Detail:
    assert isinstance(step.detail, Detail)
    return step.detail


class Run(NamedTuple):
    """A trip in progress, whose meander has been rolled."""

    rules: StutterRules
    ctx: StutterContext
    leg: Leg
    meander: float

    @property
    def field_hours(self) -> float:
        return self.rules.field_minutes / 60

    def seconds_per_au(self, cycle_hours: float) -> float:
        slowing = build.slowing(self.rules, self.ctx.ship)
        return self.rules.speed.nanojumps_per_au * cycle_hours * 3600 * slowing

    def hours_for(self, distance: float, seconds_per_au: float) -> float:
        au = convert(distance, self.leg.unit, "au")
        return au * seconds_per_au / 3600 * (1 + self.meander / 100)

    def step(
        self, outcome: Outcome | None, hours: float, detail: Detail | None = None, idle: float = 0
    ) -> Step:
        """Make a step of `hours` in flight, adding any time for the field to rise or fade."""
        ship, raising = self.ctx.settings, not self.ctx.progress.begun
        to_raise = build.fuel_to_raise(self.rules, ship) if raising else 0
        fuel = build.fuel_under_way(self.rules, ship, hours) + to_raise
        field = self.field_hours * (raising + (outcome == ARRIVED))
        return Step(outcome, hours + idle + field, fuel, detail=detail or Detail(self.meander))

    def press_on_hours(self, stall: str) -> Formula:
        rules = self.rules
        crawl = {"failure": rules.in_system.failure, "spectacular": rules.in_system.spectacular}
        return crawl[stall].press_on_hours if stall in crawl else rules.between_stars.press_on_hours


def stalled(
    run: Run,
    stall: str,
    distance: float,
    rate: float,
    mishaps: int,
    rolls: Rolls,
    cycle: float | None = None,
) -> Step:
    """Make the step in which the drive fails after `distance`, flown at `rate` seconds an AU.

    `stall` names the rule for pressing on. `cycle` is its hours, if they are rolled already.
    """
    suffered = [rolls.table(MISHAP, run.rules.mishaps) for _ in range(mishaps)]
    if run.rules.micrometeorite_shield and run.ctx.settings.tech_level >= _SHIELDED_FROM_TL:
        suffered = ["none" if mishap in ("hit", "hits") else mishap for mishap in suffered]
    shed = [
        rolls.amount(OVERHEAT, run.rules.mishap_dice.overheat_hours)
        for m in suffered
        if m == "overheat"
    ]
    there = distance >= run.leg.distance
    slowed = rate if cycle is None else run.seconds_per_au(cycle)
    detail = Detail(run.meander, slowed, suffered, shed)
    hours = run.hours_for(distance, rate)
    step = run.step(ARRIVED if there else events.STALLED, hours, detail, idle=sum(shed))
    step = step._replace(changes=changes(StutterSettings, needs_service=True))
    if there:
        return step
    memo = (run.meander, stall) if cycle is None else (run.meander, stall, cycle)
    offered = _choices(run, stall, distance_left(run.leg, Offset(distance)), cycle)
    return step._replace(reached=Offset(distance), memo=memo, choices=offered)


def _choices(run: Run, stall: str, left: float, cycle_hours: float | None) -> tuple[Choice, ...]:
    span, service = run.ctx.calendar.span, run.rules.upkeep.service
    cycle = run.press_on_hours(stall).mean() if cycle_hours is None else cycle_hours
    hours = run.hours_for(left, run.seconds_per_au(cycle))
    about = "about " if cycle_hours is None and bool(run.press_on_hours(stall).terms) else ""
    fuel = number(round(build.fuel_under_way(run.rules, run.ctx.settings, hours)))
    raising = number(build.fuel_to_raise(run.rules, run.ctx.settings))
    serviced = f"Service the drive ({service.task}, {span(service.hours)} a try) and start again"
    crawl = f"Fly on slowly, at {about}{span(cycle)} a cycle. That takes {span(hours)} more"
    return (
        Choice("stop", f"{serviced}, with {raising} tons of fuel to raise the field."),
        Choice("press-on", f"{crawl}, and {fuel} tons of fuel."),
    )


def chosen(rules: StutterRules, ctx: StutterContext, leg: Leg, rolls: Rolls) -> Step:
    meander, stall, *known = ctx.progress.memo
    run = Run(rules, ctx, leg, float(meander))
    if ctx.progress.choice == "stop":
        return run.step(events.STALLED, 0, idle=run.field_hours)
    ctx.bars.enforce([SENSORS_DOWN] if ctx.settings.sensors_down else [])
    cycle = float(known[0]) if known else rolls.amount(CYCLE, run.press_on_hours(str(stall)))
    rate = run.seconds_per_au(cycle)
    step = run.step(ARRIVED, run.hours_for(leg.distance, rate), Detail(seconds_per_au=rate))
    if ctx.ship.fuel is not None and step.fuel > ctx.ship.fuel:
        needs = f"Pressing on needs {number(round(step.fuel))} tons of fuel"
        ctx.bars.enforce([f"{needs}, and the ship has {number(ctx.ship.fuel)}."])
    return step


def aftermath(
    rules: StutterRules, ctx: StutterContext, step: Step, rolls: Rolls
) -> Aftermath[StutterSettings]:
    ship, (meander, rate, mishaps, shed_hours, piloted, times) = ctx.ship, detail_of(step)
    if step.outcome == events.DESTROYED:
        dead = (person._replace(dead=True, conditions=()) for person in ship.crew)
        gone = Condition("destroyed", ship.now, note="lost with all hands", bars=True)
        return Aftermath(ship.with_people(*dead).suffering(gone), [events.Destroyed()])
    told: list[Event] = [
        events.Figures(
            meander=meander, seconds_per_au=rate, mishaps=mishaps or (), piloting_mishap=not piloted
        )
    ]
    if times and not ctx.progress.begun:
        told.append(events.Tuned(times=times, slowing=build.slowing(rules, ship)))
    if meander and not ctx.progress.begun:
        told.append(events.Meandered(percent=meander))
    if ctx.progress.choice == "stop":
        told.append(events.FieldFaded())
    if mishaps is not None and rate:
        told.append(events.Slowed(cycle_hours=rate / rules.speed.nanojumps_per_au / 3600))
    shed = iter(shed_hours)
    for mishap in mishaps or ():
        amount = next(shed) if mishap == "overheat" else 0
        if mishap == "sensors":
            ship = ship.refitted(StutterSettings, sensors_down=True)
        elif mishap in ("hit", "hits"):
            amount = hits = rolls.roll(HITS, rules.mishap_dice.hits) if mishap == "hits" else 1
            ship = ship.refitted(StutterSettings, hits=ship.settings.hits + max(0, hits))
        scene = "" if mishap == "none" else "mishap"
        told.append(events.Mishap(mishap=mishap, amount=amount, scene=scene))
    if not piloted:
        prompt = rolls.table(PROMPT, rules.piloting_mishaps)
        told += [events.PilotingMishap(), events.Prompted(row=prompt, audience="referee")]
    return Aftermath(ship, told)
