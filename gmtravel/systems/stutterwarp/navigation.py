"""Flying the stutterwarp: shift by shift within a system, and on one roll between stars.

If the drive stalls, there may be mishaps, and the crew choose whether to stop or press on.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import changes
from gmtravel.campaign.voyage import Choice
from gmtravel.charts.places import Leg, Offset
from gmtravel.common.quantities import convert
from gmtravel.common.wording import number
from gmtravel.dice.checks import REFEREE, Check, Verdict
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.stutterwarp import events
from gmtravel.systems.stutterwarp.build import DAY, SENSORS_DOWN, TWO_DICE, Build, StutterContext
from gmtravel.systems.stutterwarp.rules import StutterRules, Zone
from gmtravel.systems.stutterwarp.settings import StutterSettings
from gmtravel.travel.context import ARRIVED, Aftermath, Outcome, Step
from gmtravel.travel.legs import distance_left

MAINTENANCE = RollSpec(
    "maintenance",
    "Maintenance",
    "stutterwarp.crew",
    "The engineers",
    navigation=True,
    dice=TWO_DICE,
)
PILOTING = RollSpec(
    "piloting", "Piloting", "stutterwarp.meander", "The pilot", navigation=True, dice=TWO_DICE
)
MEANDER = RollSpec("meander", "Meander", "stutterwarp.meander", "The pilot")
EFFICIENCY = RollSpec("efficiency", "Efficiency", "stutterwarp.between_stars")
PROMPT = RollSpec(
    "prompt", "A suggestion for the referee", "stutterwarp.piloting_mishaps", secret=True
)
PROGRESS = RollSpec("progress", "How far the ship gets", "stutterwarp.in_system")
CYCLE = RollSpec("cycle", "The time that a cycle takes", "stutterwarp.in_system")
MISHAP = RollSpec("mishap", "Mishap", "stutterwarp.mishaps")
OVERHEAT = RollSpec("overheat", "Hours for the drive to cool", "stutterwarp.mishap_dice")
HITS = RollSpec("hits", "Micrometeorite hits", "stutterwarp.mishap_dice")
ROLL_SPECS = (
    *(MAINTENANCE, PILOTING, MEANDER, EFFICIENCY),
    *(PROMPT, PROGRESS, CYCLE, MISHAP, OVERHEAT, HITS),
)
_SHIELDED_FROM_TL = 16


class Detail(NamedTuple):
    """The results of one step that `aftermath` needs."""

    meander: float | None = None
    seconds_per_au: float | None = None
    mishaps: Sequence[str] | None = None  # None unless the drive stalled
    shed_hours: Sequence[float] = ()  # for each overheating
    piloted: bool = True
    times: float | None = None  # what a successful task multiplies the best time by


def slowdown(rules: StutterRules, by_shifts: bool, tuned: Verdict, rolls: Rolls) -> float:
    """Return the number by which a successful Maintenance roll multiplies the best time."""
    short = 0 if tuned.critical else max(0, rules.ladder.spectacular - tuned.margin)
    if by_shifts:
        return float(2**short)
    rule = rules.between_stars
    return rolls.amount(EFFICIENCY, rule.success if short else rule.spectacular, {"short": short})


class Trip(Build):
    """A ship on one leg. A `rate` is the seconds that it takes to fly an AU."""

    def __init__(self, rules: StutterRules, ctx: StutterContext, leg: Leg) -> None:
        super().__init__(rules, ctx)
        self.leg = leg
        self.by_shifts = leg.unit == "au" or rules.roll_each_shift
        self.field_hours = rules.field_minutes / 60  # to rise, and as long again to fade
        self.meander: float = 0  # the percent that it adds to the distance, once it is rolled
        self.piloted = True  # the pilot has not failed

    def zone(self) -> Zone:
        zones, diameters = self.rules.meander, self.settings.diameters
        if self.leg.unit != "au":
            return zones.between_stars
        near = diameters is not None and diameters <= self.rules.diameters.near
        return zones.near_planet if near else zones.in_system

    def best_rate(self) -> float:
        speed = self.rules.speed
        if self.leg.unit == "au":
            return speed.seconds_per_au * self.slowing
        return speed.days_per_parsec * DAY * 3600 / convert(1, "pc", "au") * self.slowing

    def crawling_rate(self, cycle_hours: float) -> float:
        return self.rules.speed.nanojumps_per_au * cycle_hours * 3600 * self.slowing

    def hours_for(self, distance: float, rate: float) -> float:
        return convert(distance, self.leg.unit, "au") * rate / 3600 * (1 + self.meander / 100)

    def skill_on_watch(self, watch: int = 0) -> int:
        """Give the skill of one watch; or of the weakest, if one roll is for the whole leg."""
        room = math.floor(self.drive_tons)  # for one engineer to each whole ton
        skills = [sum(sorted(shift, reverse=True)[:room]) for shift in self.shifts()]
        return skills[watch % len(skills)] if self.by_shifts else min(skills)

    def maintenance_check(self, skill: int) -> Check:
        rules, size = self.rules, self.size_code()
        crew = (f"skill {skill} on size {size}", skill // (2 * size))
        further = 0 if self.by_shifts else max(0, math.ceil(round(self.leg.distance, 9)) - 1)
        return self.task(
            rules.in_system.task if self.by_shifts else rules.between_stars.task,
            crew if skill > 0 else ("no skill", rules.crew.unskilled),
            ("playing safe", rules.crew.safety * self.settings.safety),
            ("parsecs after the first", rules.between_stars.per_parsec * further),
            (REFEREE, self.ctx.mod),
        )

    def step(self, outcome: Outcome | None, hours: float, detail: Detail, idle: float = 0) -> Step:
        """Make a step of `hours` in flight, adding any time for the field to rise or fade."""
        raising = not self.ctx.progress.begun
        fuel = self.fuel_under_way(hours) + (self.fuel_to_raise() if raising else 0)
        field = self.field_hours * (raising + (outcome == ARRIVED))
        return Step(outcome, hours + idle + field, fuel, detail=detail)

    def fly(self, rolls: Rolls) -> Step:
        progress = self.ctx.progress
        if progress.choice:
            return self._chosen(rolls)
        watch = int(progress.memo[1]) if progress.begun else 0
        skill = self.skill_on_watch(watch)
        tuned = rolls.check(MAINTENANCE, self.maintenance_check(skill))
        spectacular_failure = not tuned and tuned.critical
        if spectacular_failure and not self.by_shifts:
            return self.step(events.DESTROYED, 0, Detail())._replace(final=True)
        if tuned and skill > 0:
            return self._cruising(slowdown(self.rules, self.by_shifts, tuned, rolls), watch, rolls)
        self._steer(self.best_rate(), rolls)
        mishaps = 1 if skill > 0 else 2
        if not self.by_shifts:
            step = self._adrift(mishaps, rolls)
        elif spectacular_failure:
            step = self._crawling("spectacular", mishaps, rolls)
        else:
            step = self._crawling("failure", 0, rolls)
        return step._replace(events=[events.Unskilled()]) if tuned else step

    def _steer(self, rate: float, rolls: Rolls) -> None:
        """Roll the meander and the piloting task, once a trip."""
        if self.ctx.progress.begun:
            self.meander = float(self.ctx.progress.memo[0])
            return
        zone = self.zone()
        skill, name = self.pilot()
        # If the meander could add a shift to the trip, it affects the odds as well as the time.
        doubled = 2 * self.hours_for(self.leg.distance, rate)
        steers = self.by_shifts and doubled > self.rules.crew.shift_hours
        roll = rolls.roll if steers else rolls.amount
        self.meander = roll(MEANDER.by(name), zone.percent, {"skill": skill})
        if zone.task:
            check = self.task(zone.task, ("skill", skill))
            self.piloted = bool(rolls.check(PILOTING.by(name), check))

    def _cruising(self, times: float, watch: int, rolls: Rolls) -> Step:
        rate, shift = self.best_rate() * times, self.rules.crew.shift_hours
        self._steer(rate, rolls)
        hours = self.hours_for(self.leg.distance, rate)
        detail = Detail(self.meander, rate, piloted=self.piloted, times=times)
        if hours <= shift * (1 + 1e-9) or not self.by_shifts:
            return self.step(ARRIVED, hours, detail)
        reached = Offset(self.leg.distance * shift / hours)
        memo = (self.meander, (watch + 1) % len(self.shifts()))
        return self.step(None, shift, detail)._replace(reached=reached, memo=memo)

    def _crawling(self, stall: str, mishaps: int, rolls: Rolls) -> Step:
        rule = self.rules.crawls[stall]
        rate = self.crawling_rate(rolls.amount(CYCLE, rule.minutes) / 60)
        distance = self.leg.distance * min(1, rolls.amount(PROGRESS, rule.percent) / 100)
        return self._stalled(stall, distance, rate, mishaps, rolls)

    def _adrift(self, mishaps: int, rolls: Rolls) -> Step:
        rule, left = self.rules.between_stars, self.leg.distance
        # On a short enough leg, the ship may get there before the drive gives out.
        roll = rolls.roll if left * 100 <= max(rule.percent.chances()) else rolls.amount
        distance = min(left, roll(PROGRESS._replace(rule=EFFICIENCY.rule), rule.percent) / 100)
        cycle = rolls.amount(CYCLE._replace(rule=EFFICIENCY.rule), rule.press_on_hours)
        return self._stalled("adrift", distance, self.best_rate(), mishaps, rolls, cycle)

    def _stalled(
        self,
        stall: str,
        distance: float,
        rate: float,
        mishaps: int,
        rolls: Rolls,
        cycle: float | None = None,
    ) -> Step:
        """Make the step in which the drive fails after `distance`.

        `stall` names the rule for pressing on. `cycle` is its hours, if they are rolled already.
        """
        rules = self.rules
        suffered = [rolls.table(MISHAP, rules.mishaps) for _ in range(mishaps)]
        if rules.micrometeorite_shield and self.settings.tech_level >= _SHIELDED_FROM_TL:
            suffered = ["none" if mishap in ("hit", "hits") else mishap for mishap in suffered]
        overheats = range(suffered.count("overheat"))
        shed = [rolls.amount(OVERHEAT, rules.mishap_dice.overheat_hours) for _ in overheats]
        slowed = rate if cycle is None else self.crawling_rate(cycle)
        detail = Detail(self.meander, slowed, suffered, shed, self.piloted)
        outcome = ARRIVED if distance >= self.leg.distance else events.STALLED
        step = self.step(outcome, self.hours_for(distance, rate), detail, idle=sum(shed))
        step = step._replace(changes=changes(StutterSettings, needs_service=True))
        if outcome == ARRIVED:
            return step
        memo = (self.meander, stall) if cycle is None else (self.meander, stall, cycle)
        left = distance_left(self.leg, Offset(distance))
        offered = self._choices(stall, left, cycle, step.fuel)
        return step._replace(reached=Offset(distance), memo=memo, choices=offered)

    def _choices(
        self, stall: str, left: float, cycle: float | None, burnt: float
    ) -> tuple[Choice, ...]:
        """Give the cost of each choice. `burnt` is the fuel for the step that has just stalled."""
        span, service = self.ctx.calendar.span, self.rules.upkeep.service
        about = ""
        if cycle is None:
            dice = self.rules.crawls[stall].press_on_hours
            cycle = dice.mean()
            about = "about " if dice.terms else ""
        hours = self.hours_for(left, self.crawling_rate(cycle))
        needed, aboard, warning = self.fuel_under_way(hours), self.ctx.ship.fuel, ""
        if aboard is not None and needed > aboard - burnt:
            too_little = "probably too little" if about else "too little"
            warning = f" The ship has {number(max(0, aboard - burnt))} tons, which is {too_little}."
        fuel, raising = number(round(needed)), number(self.fuel_to_raise())
        stop = f"Service the drive ({service.task}, {span(service.hours)} a try) and start again"
        crawl = f"Fly on slowly, at {about}{span(cycle)} a cycle. That takes {span(hours)} more"
        return (
            Choice("stop", f"{stop}, with {raising} tons of fuel to raise the field."),
            Choice("press-on", f"{crawl}, and {fuel} tons of fuel.{warning}"),
        )

    def _chosen(self, rolls: Rolls) -> Step:
        ctx = self.ctx
        meander, stall, *known = ctx.progress.memo
        self.meander = float(meander)
        if ctx.progress.choice == "stop":
            return self.step(events.STALLED, 0, Detail(self.meander), idle=self.field_hours)
        if self.settings.sensors_down:
            ctx.bars.enforce([SENSORS_DOWN])
        rule = self.rules.crawls.get(str(stall), self.rules.between_stars)
        cycle = float(known[0]) if known else rolls.amount(CYCLE, rule.press_on_hours)
        rate = self.crawling_rate(cycle)
        hours = self.hours_for(self.leg.distance, rate)
        step = self.step(ARRIVED, hours, Detail(seconds_per_au=rate))
        if ctx.ship.fuel is not None and step.fuel > ctx.ship.fuel:
            needs = f"Pressing on needs {number(round(step.fuel))} tons of fuel"
            ctx.bars.enforce([f"{needs}, and the ship has {number(ctx.ship.fuel)}."])
        return step


def aftermath(build: Build, step: Step, rolls: Rolls) -> Aftermath[StutterSettings]:
    rules, ship, progress = build.rules, build.ctx.ship, build.ctx.progress
    if step.outcome == events.DESTROYED:
        dead = (person._replace(dead=True, conditions=()) for person in ship.crew)
        gone = Condition("destroyed", ship.now, note="lost with all hands", bars=True)
        return Aftermath(ship.with_people(*dead).suffering(gone), [events.Destroyed()])
    assert isinstance(step.detail, Detail)
    meander, rate, mishaps, shed_hours, piloted, times = step.detail
    figures = events.Figures(
        meander=meander, seconds_per_au=rate, mishaps=mishaps or (), piloting_mishap=not piloted
    )
    told: list[Event] = [figures]
    if times and not progress.begun:
        told.append(events.Tuned(times=times, slowing=build.slowing))
    if meander and not progress.begun:
        told.append(events.Meandered(percent=meander))
    if progress.choice == "stop":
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
