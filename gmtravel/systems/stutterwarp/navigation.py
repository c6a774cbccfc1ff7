"""Flying the stutterwarp: shift by shift within a system, and on one roll between stars."""

import math

from gmtravel.charts.places import Leg, Offset
from gmtravel.common.quantities import convert
from gmtravel.dice.checks import REFEREE, Check, Verdict
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.stutterwarp import build, events, stalls
from gmtravel.systems.stutterwarp.build import TWO_DICE
from gmtravel.systems.stutterwarp.rules import StutterRules, Zone
from gmtravel.systems.stutterwarp.stalls import CYCLE, PROGRESS, Run, StutterContext
from gmtravel.travel.context import ARRIVED, Step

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
ROLL_SPECS = (MAINTENANCE, PILOTING, MEANDER, EFFICIENCY)


def by_shifts(rules: StutterRules, leg: Leg) -> bool:
    return leg.unit == "au" or rules.roll_each_shift


def zone_of(rules: StutterRules, ctx: StutterContext, leg: Leg) -> Zone:
    if leg.unit != "au":
        return rules.meander.between_stars
    near = ctx.settings.diameters is not None and ctx.settings.diameters <= rules.diameters.near
    return rules.meander.near_planet if near else rules.meander.in_system


def pilot(rules: StutterRules, ctx: StutterContext) -> tuple[int, str]:
    return ctx.ship.best("piloting", ctx.settings.pilot, rules.stock_crew.pilot)


def best_seconds_per_au(rules: StutterRules, ctx: StutterContext, leg: Leg) -> float:
    speed = rules.speed
    slowing = build.slowing(rules, ctx.ship)
    if leg.unit == "au":
        return speed.seconds_per_au * slowing
    return speed.days_per_parsec * build.DAY * 3600 / convert(1, "pc", "au") * slowing


def skill_on_watch(rules: StutterRules, ctx: StutterContext, leg: Leg, watch: int = 0) -> int:
    """Give the skill of one watch; or of the weakest, if one roll is for the whole leg."""
    skills = build.working_skills(rules, ctx.ship)
    return skills[watch % len(skills)] if by_shifts(rules, leg) else min(skills)


def maintenance_check(
    rules: StutterRules, ctx: StutterContext, leg: Leg, skill: int | None = None
) -> Check:
    """Give the engineers' task. Their `skill` is that of the first watch, unless it is given."""
    skill = skill_on_watch(rules, ctx, leg) if skill is None else skill
    size = build.size_code(ctx.settings)
    crew = (f"skill {skill} on size {size}", skill // (2 * size))
    further = 0 if by_shifts(rules, leg) else max(0, math.ceil(round(leg.distance, 9)) - 1)
    return build.task(
        rules,
        ctx.ship,
        rules.in_system.task if by_shifts(rules, leg) else rules.between_stars.task,
        crew if skill > 0 else ("no skill", rules.crew.unskilled),
        ("playing safe", rules.crew.safety * ctx.settings.safety),
        ("parsecs after the first", rules.between_stars.per_parsec * further),
        (REFEREE, ctx.mod),
    )


def slowdown(rules: StutterRules, leg: Leg, tuned: Verdict, rolls: Rolls) -> float:
    """Return the number by which a successful Maintenance roll multiplies the best time."""
    short = 0 if tuned.critical else max(0, rules.ladder.spectacular - tuned.margin)
    if by_shifts(rules, leg):
        return float(2**short)
    rule = rules.between_stars
    return rolls.amount(EFFICIENCY, rule.success if short else rule.spectacular, {"short": short})


def fly(rules: StutterRules, ctx: StutterContext, leg: Leg, rolls: Rolls) -> Step:
    if ctx.progress.choice:
        return stalls.chosen(rules, ctx, leg, rolls)
    watch = int(ctx.progress.memo[1]) if ctx.progress.begun else 0
    skill = skill_on_watch(rules, ctx, leg, watch)
    skilled = skill > 0
    tuned = rolls.check(MAINTENANCE, maintenance_check(rules, ctx, leg, skill))
    if not tuned and tuned.critical and not by_shifts(rules, leg):
        return Run(rules, ctx, leg, 0).step(events.DESTROYED, 0)._replace(final=True)
    rate = best_seconds_per_au(rules, ctx, leg)
    times = slowdown(rules, leg, tuned, rolls) if tuned and skilled else 1
    run, piloted = _piloted(rules, ctx, leg, rate * times, rolls)
    if tuned and skilled:
        step = _cruising(run, rate, times, watch)
    elif by_shifts(rules, leg):
        step = _crawling(run, not tuned and tuned.critical, 1 if skilled else 2, rolls)
    else:
        step = _adrift(run, rate, 1 if skilled else 2, rolls)
    if tuned and not skilled:
        step = step._replace(events=[events.Unskilled()])
    return step if piloted else step._replace(detail=stalls.detail_of(step)._replace(piloted=False))


def _piloted(
    rules: StutterRules, ctx: StutterContext, leg: Leg, rate: float, rolls: Rolls
) -> tuple[Run, bool]:
    """Roll the meander and the piloting task, once a trip. Say whether the pilot succeeded."""
    if ctx.progress.begun:
        return Run(rules, ctx, leg, float(ctx.progress.memo[0])), True
    zone = zone_of(rules, ctx, leg)
    (skill, name) = pilot(rules, ctx)
    # If the meander could add a shift to the trip, it affects the odds as well as the time.
    doubled = Run(rules, ctx, leg, 100)
    shift = rules.crew.shift_hours
    steers = by_shifts(rules, leg) and doubled.hours_for(leg.distance, rate) > shift
    roll = rolls.roll if steers else rolls.amount
    run = Run(rules, ctx, leg, roll(MEANDER.by(name), zone.percent, {"skill": skill}))
    if not zone.task:
        return run, True
    return run, bool(
        rolls.check(PILOTING.by(name), build.task(rules, ctx.ship, zone.task, ("skill", skill)))
    )


def _cruising(run: Run, best_rate: float, times: float, watch: int) -> Step:
    rate, shift = best_rate * times, run.rules.crew.shift_hours
    hours = run.hours_for(run.leg.distance, rate)
    detail = stalls.Detail(run.meander, rate, times=times)
    if hours <= shift * (1 + 1e-9) or not by_shifts(run.rules, run.leg):
        return run.step(ARRIVED, hours, detail)
    reached = Offset(run.leg.distance * shift / hours)
    next_watch = (watch + 1) % len(build.shifts(run.rules, run.ctx.ship))
    return run.step(None, shift, detail)._replace(reached=reached, memo=(run.meander, next_watch))


def _crawling(run: Run, spectacular: bool, mishaps: int, rolls: Rolls) -> Step:
    stall = "spectacular" if spectacular else "failure"
    rule = run.rules.in_system.spectacular if spectacular else run.rules.in_system.failure
    rate = run.seconds_per_au(rolls.amount(CYCLE, rule.minutes) / 60)
    distance = run.leg.distance * min(1, rolls.amount(PROGRESS, rule.percent) / 100)
    return stalls.stalled(run, stall, distance, rate, mishaps * spectacular, rolls)


def _adrift(run: Run, rate: float, mishaps: int, rolls: Rolls) -> Step:
    rule, left = run.rules.between_stars, run.leg.distance
    # On a short enough leg, the ship may get there before the drive gives out.
    roll = rolls.roll if left * 100 <= max(rule.percent.chances()) else rolls.amount
    distance = min(left, roll(PROGRESS._replace(rule=EFFICIENCY.rule), rule.percent) / 100)
    cycle = rolls.amount(CYCLE._replace(rule=EFFICIENCY.rule), rule.press_on_hours)
    return stalls.stalled(run, "adrift", distance, rate, mishaps, rolls, cycle)
