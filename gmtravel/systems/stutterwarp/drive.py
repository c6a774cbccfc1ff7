"""The stutterwarp, as the planner and the timeline see it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from gmtravel.campaign.events import Event
from gmtravel.campaign.people import CrewSpec
from gmtravel.campaign.ship import changes
from gmtravel.charts.places import Leg
from gmtravel.common.blocks import Grid, Line, Report, Row
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Options
from gmtravel.common.wording import counted, listed, number, percent
from gmtravel.dice.checks import Check, Graded, Verdict
from gmtravel.dice.explore import Explorer
from gmtravel.dice.formula import Formula
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.stutterwarp import build, events, navigation, servicing, stalls
from gmtravel.systems.stutterwarp.rules import StutterRules
from gmtravel.systems.stutterwarp.settings import StutterSettings
from gmtravel.systems.stutterwarp.stalls import SENSORS_DOWN, Run, StutterContext
from gmtravel.travel.context import ARRIVED, Act, Aftermath, Estimate, Job, Step, Upkeep, Way
from gmtravel.travel.drive import Drive

_POOR_SENSORS = "Unsafe: without excellent passive sensors, the ship cannot avoid collisions."


def faults(rules: StutterRules, ship: StutterSettings) -> Iterator[str]:
    if ship.tech_level < rules.design.tech_level:
        yield f"There is no stutterwarp below TL {rules.design.tech_level}."
    if ship.needs_overhaul:
        yield "The drive took a direct hit. It needs `stutterwarp overhaul`, or must be replaced."
    if ship.needs_service:
        yield "The drive needs a service. Type `service` or `stutterwarp service`."
    if ship.sensors_down:
        yield SENSORS_DOWN


_MOST_SAFETY = 12  # doublings; more would not improve any task's chance
_SKILLS = {
    "stutterwarp": (
        *("engineer", "engineering", "stutterwarp maintenance"),
        *("engineer (stutterwarp)", "engineering (stutterwarp)"),
    ),
    "piloting": ("pilot", "pilot (spacecraft)"),
    "electronics": ("electronic",),
    "sensors": ("sensor", "sensor ops", "electronics (sensors)"),
}


class Stutterwarp(Drive[StutterSettings]):
    name = "stutterwarp"
    title = "stutterwarp"
    unit = "pc"
    settings = StutterSettings
    roll_specs = (*navigation.ROLL_SPECS, *stalls.ROLL_SPECS, servicing.SERVICE)
    outcomes = events.OUTCOMES
    rule_keys = ("stutterwarp.speed", "stutterwarp.tasks", "stutterwarp.fuel")
    local = True
    fuel_unit = "tons"

    def __init__(self, rules: StutterRules) -> None:
        self.rules = rules

    @cached_property
    def crew_spec(self) -> CrewSpec:
        return CrewSpec({"shift": ("watch",)}, _SKILLS)

    def jobs(self, ctx: StutterContext) -> Iterable[Job]:
        return self.engineers_job(ctx), self.pilots_job(ctx)

    def engineers_job(self, ctx: StutterContext) -> Job:
        typed = bool(ctx.settings.engineers)
        return Job("stutterwarp", "--engineers", typed, self.rules.stock_crew.engineers)

    def pilots_job(self, ctx: StutterContext) -> Job:
        typed = ctx.settings.pilot is not None
        return Job("piloting", "--pilot", typed, self.rules.stock_crew.pilot)

    def estimate(self, ctx: StutterContext, leg: Leg) -> Estimate:
        rules = self.rules
        check = navigation.maintenance_check(self.rules, ctx, leg)
        meander = _mean_meander(
            navigation.zone_of(rules, ctx, leg).percent, navigation.pilot(rules, ctx)[0]
        )
        slowdown = _mean_slowdown(rules, check, leg._replace(distance=1))
        rate = navigation.best_seconds_per_au(rules, ctx, leg) * slowdown
        run = Run(rules, ctx._replace(progress=ctx.progress._replace(begun=False)), leg, meander)
        step = run.step(ARRIVED, hours := run.hours_for(leg.distance, rate))
        rolls = math.ceil(hours / rules.crew.shift_hours) if navigation.by_shifts(rules, leg) else 1
        facts = {"dm": check.bonus, "target": check.target, "seconds_per_au": rate}
        return Estimate(0, step.hours, step.fuel, run.field_hours, rolls, facts)

    def bars(self, ctx: StutterContext, legs: Sequence[Leg]) -> Iterator[str]:
        ship, nearest = ctx.settings, self.rules.diameters.nanojump
        if ship.diameters is not None and ship.diameters < nearest:
            yield f"A planet is within {nearest:g} diameters. Use `stutterwarp nanojump`."
        if build.drive_tons(self.rules, ship) >= ship.tons:
            raise BadInput(f"A hull of {number(ship.tons)} tons is too small to hold the drive.")
        yield from faults(self.rules, ship)

    def upkeep(self, ctx: StutterContext) -> Sequence[Upkeep]:
        return servicing.jobs(self.rules, ctx)

    def own_service(self, ctx: StutterContext, rolls: Rolls) -> Act:
        from gmtravel.systems.stutterwarp.upkeep import service

        return service.function(self, ctx, rolls)

    def first_needs(self, ship: build.StutterShip) -> Iterable[str]:
        needs = {"overhaul": ship.settings.needs_overhaul, "service": ship.settings.needs_service}
        if ship.voyage and ship.voyage.choices:  # the crew may yet press on without either
            needs.clear()
        needs["sensors"] = ship.settings.sensors_down
        return [f"stutterwarp {job}" for job, needed in needs.items() if needed]

    def ways(self, ctx: StutterContext, legs: Sequence[Leg]) -> Iterable[Way]:
        for safety in (0, 1, 2, 4):
            lost = self.chance_of_loss(ctx.refitted(StutterSettings, safety=safety), legs)
            yield Way("Safer" if safety else "Flat out", {"safety": safety}, {"loss_chance": lost})

    def trade_offs(self, ctx: StutterContext, leg: Leg) -> Iterable[Options]:
        return (changes(StutterSettings, safety=safety) for safety in range(_MOST_SAFETY))

    def era(self, ctx: StutterContext) -> int:
        return build.missed_overhauls(self.rules, ctx.ship)

    def chance_of_loss(self, ctx: StutterContext, legs: Sequence[Leg]) -> float:
        lost, going = 0.0, 1.0
        for leg in legs:
            if not navigation.by_shifts(self.rules, leg):
                check = navigation.maintenance_check(self.rules, ctx, leg)
                lost += going * check.chance_of("critical-failure")
                going *= check.chance() * (navigation.skill_on_watch(self.rules, ctx, leg) > 0)
        return lost

    def describe(self, ctx: StutterContext, legs: Sequence[Leg]) -> Report:
        rules, ship = self.rules, ctx.settings
        lost = self.chance_of_loss(ctx, legs)
        check = navigation.maintenance_check(rules, ctx, legs[0])
        fuel = sum(self.estimate(ctx, leg).fuel for leg in legs)
        all_hands = f"The chance of losing the ship with all hands is {percent(lost)}."
        lines = [Line(all_hands, "bad")] if lost else []
        lines += [Line(danger, "bad") for danger in dangers(ship)]
        if navigation.skill_on_watch(rules, ctx, legs[0]) <= 0:
            lines.append(Line(events.Unskilled.says, "bad"))
        thrust = min(ship.thrust, max(0.5, ship.thrust - 1))
        if not navigation.by_shifts(rules, legs[0]):
            times = _mean_slowdown(rules, check, legs[0]._replace(distance=1))
            best = f"{number(rules.speed.days_per_parsec * build.slowing(rules, ctx.ship))} days"
            usual = f"After an average success it takes {times:.3g} times as long."
            lines.append(Line(f"At best a parsec takes {best}. {usual}", "quiet"))
        lines += [
            Line(f"The engineers' Maintenance roll is {check}.", "quiet"),
            Line(
                f"The fuel for this trip would fill {100 * fuel / ship.tons:,.0f}% of the hull."
                + " The crew must refuel on the way." * (fuel > ship.tons)
            ),
            Line(
                "While the field is up, the ship cannot fire, transmit or use active sensors, and "
                f"nobody can go outside. It has {number(thrust)} G and half its agility, and is "
                "easy to see. Passive sensors and incoming signals still work.",
                "quiet",
            ),
        ]
        return Report(lines, {"loss_chance": lost, "dangers": list(dangers(ship))})

    def working(self, ctx: StutterContext, leg: Leg) -> Event:
        speed, local = self.rules.speed, leg.unit == "au"
        return events.StutterwarpTiming(
            best=speed.seconds_per_au if local else speed.days_per_parsec,
            local=local,
            slowing=build.slowing(self.rules, ctx.ship),
            field_hours=2 * self.rules.field_minutes / 60,
        )

    def prepare(self, ctx: StutterContext, rolls: Rolls) -> build.StutterShip:
        if not (ctx.ship.voyage and ctx.ship.voyage.under_way):
            refuse_if_deadly(ctx)
        return ctx.ship

    def navigate(self, ctx: StutterContext, leg: Leg, rolls: Rolls) -> Step:
        return navigation.fly(self.rules, ctx, leg, rolls)

    def aftermath(
        self, ctx: StutterContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[StutterSettings]:
        return stalls.aftermath(self.rules, ctx, step, rolls)

    def status(self, ctx: StutterContext) -> Report:
        rules = self.rules
        ship, span, cycle = ctx.ship, ctx.calendar.span, rules.overhaul.days
        missed = build.missed_overhauls(rules, ship)
        years = build.crystal_years(rules, ship)
        due = (cycle - build.days_since_overhaul(ship) % cycle) * build.DAY
        overhaul = f"{missed} missed; the next is due" if missed else "due"
        ages = listed(span(age * cycle * build.DAY) for age in years)
        crystals = (
            f"{counted(len(years), 'set')} in store, aged {ages}" if years else "none in store"
        )
        rows = [
            Row(("Overhaul", f"{overhaul} in {span(due)}"), "warn" if missed else "plain"),
            Row(("Crystals", crystals)),
        ]
        if (slowing := build.slowing(rules, ship)) > 1:
            rows.append(Row(("Cycle time", f"× {slowing:,}"), "warn"))
        if ship.settings.hits > 0:
            rows.append(Row(("Hits", number(ship.settings.hits)), "warn"))
        rows += [Row(("Fault", fault), "bad") for fault in faults(rules, ship.settings)]
        facts = {
            "missed_overhauls": missed,
            "overhaul_due_hours": due,
            "crystal_years": years,
            "needs_service": ship.settings.needs_service,
        }
        return Report([Grid(("", ""), rows)], facts)


def deadly(ship: StutterSettings) -> Iterator[str]:
    if ship.atmosphere:
        yield "Deadly: an atmosphere would merge with the air in every cabin, suit and bottle."
    if ship.black_globe:
        yield "Deadly: a raised black globe would vaporise the ship in seconds."
    if ship.jump_drive:
        yield "Deadly: the one ship that tried this with a jump drive aboard was never seen again."


def dangers(ship: StutterSettings) -> Iterator[str]:
    yield from deadly(ship)
    if not ship.good_sensors:
        yield _POOR_SENSORS


def refuse_if_deadly(ctx: StutterContext) -> None:
    """Refuse a trip that would destroy the ship. `plot` skips this, and only names the danger."""
    ctx.bars.enforce(deadly(ctx.settings))
    if not ctx.settings.good_sensors:
        ctx.warn(_POOR_SENSORS)


@lru_cache(maxsize=64)
def _mean_meander(percent: Formula, skill: int) -> float:
    return percent.mean({"skill": skill})


@lru_cache(maxsize=256)
def _mean_slowdown(rules: StutterRules, check: Check, leg: Leg) -> float:
    """Average the time multiplier over all successes. If there are none, assume a bare one."""
    results = [pair for pair in check.results() if pair[0].passed] or [(Graded("success", 0), 1.0)]
    means = (
        chance * navigation.slowdown(rules, leg, Verdict(each), Explorer())
        for each, chance in results
    )
    return sum(means) / sum(chance for _, chance in results)
