"""The stutterwarp, as the planner and the timeline see it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from gmtravel.campaign.events import Event
from gmtravel.campaign.people import CrewSpec
from gmtravel.campaign.ship import Ship, changes
from gmtravel.charts.places import Leg
from gmtravel.common.blocks import Grid, Line, Report, Row
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Options
from gmtravel.common.wording import counted, listed, number, percent
from gmtravel.dice.checks import Check, Graded, Verdict
from gmtravel.dice.explore import Explorer
from gmtravel.dice.formula import Formula
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.stutterwarp import events, navigation
from gmtravel.systems.stutterwarp.build import DAY, TWO_DICE, Build, StutterContext
from gmtravel.systems.stutterwarp.navigation import Detail, Trip
from gmtravel.systems.stutterwarp.rules import StutterRules
from gmtravel.systems.stutterwarp.settings import StutterSettings
from gmtravel.travel.bars import unfit
from gmtravel.travel.context import ARRIVED, Act, Aftermath, Estimate, Job, Step, Upkeep, Way
from gmtravel.travel.drive import Drive
from gmtravel.travel.times import Times

SERVICE = RollSpec("service", "Service", "stutterwarp.upkeep", "The engineer", dice=TWO_DICE)
_MOST_TRIES = 500  # at a service, that the odds follow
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
    roll_specs = (*navigation.ROLL_SPECS, SERVICE)
    outcomes = events.OUTCOMES
    rule_keys = ("stutterwarp.speed", "stutterwarp.tasks", "stutterwarp.fuel")
    local = True
    fuel_unit = "tons"
    crew_spec = CrewSpec({"shift": ("watch",)}, _SKILLS)

    def __init__(self, rules: StutterRules) -> None:
        self.rules = rules

    def jobs(self, ctx: StutterContext) -> Iterable[Job]:
        build = Build(self.rules, ctx)
        return build.engineers_job(), build.pilots_job()

    def estimate(self, ctx: StutterContext, leg: Leg) -> Estimate:
        trip = Trip(self.rules, ctx._replace(progress=ctx.progress._replace(begun=False)), leg)
        trip.meander = _mean_meander(trip.zone().percent, trip.pilot()[0])
        check = trip.maintenance_check(trip.skill_on_watch())
        rate = trip.best_rate() * _mean_slowdown(self.rules, check, trip.by_shifts)
        hours = trip.hours_for(leg.distance, rate)
        step = trip.step(ARRIVED, hours, Detail())
        rolls = math.ceil(hours / self.rules.crew.shift_hours) if trip.by_shifts else 1
        facts = {"dm": check.bonus, "target": check.target, "seconds_per_au": rate}
        return Estimate(0, step.hours, step.fuel, trip.field_hours, rolls, facts)

    def faults(self, ctx: StutterContext) -> Iterator[str]:
        return Build(self.rules, ctx).faults()

    def bars(self, ctx: StutterContext, legs: Sequence[Leg]) -> Iterator[str]:
        build, ship, nearest = Build(self.rules, ctx), ctx.settings, self.rules.diameters.nanojump
        if ship.diameters is not None and ship.diameters < nearest:
            yield f"A planet is within {nearest:g} diameters. Use `stutterwarp nanojump`."
        if build.drive_tons >= ship.tons:
            raise BadInput(f"A hull of {number(ship.tons)} tons is too small to hold the drive.")
        yield from build.faults()

    def upkeep(self, ctx: StutterContext) -> Sequence[Upkeep]:
        """List the service, which is tried until it succeeds, and the yearly overhaul."""
        rules, build, job = self.rules, Build(self.rules, ctx), self.rules.upkeep.service
        check = build.task(job.task, ("skill", build.best_engineer()))

        def times(rolls: Rolls | None) -> Times:
            if rolls:
                return {job.hours * rolls.until(SERVICE, check).tries: 1}
            chance = check.chance()
            return {job.hours * (n + 1): chance * (1 - chance) ** n for n in range(_MOST_TRIES)}

        service = Upkeep(
            "service",
            SERVICE.rule,
            ctx.settings.needs_service,
            times,
            lambda _: changes(StutterSettings, needs_service=False),
            bars=[*_service_bars(ctx, check)],
        )
        overhaul = service._replace(
            name="overhaul",
            due=build.days_since_overhaul >= rules.overhaul.days,
            bars=["It needs new crystals and `stutterwarp overhaul`."],
            risk=f"Each missed one is {rules.crew.missed_overhaul} on tasks, and halves the speed.",
            routine=False,
        )
        return [service, overhaul]

    def own_service(self, ctx: StutterContext, rolls: Rolls) -> Act:
        from gmtravel.systems.stutterwarp.commands import service

        return service.function(self, ctx, rolls)

    def first_needs(self, ship: Ship[StutterSettings]) -> Iterable[str]:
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
        return Build(self.rules, ctx).missed_overhauls

    def chance_of_loss(self, ctx: StutterContext, legs: Sequence[Leg]) -> float:
        lost, going = 0.0, 1.0
        for leg in legs:
            trip = Trip(self.rules, ctx, leg)
            if not trip.by_shifts:
                skill = trip.skill_on_watch()
                check = trip.maintenance_check(skill)
                lost += going * check.chance_of("critical-failure")
                going *= check.chance() if skill > 0 else 0
        return lost

    def describe(self, ctx: StutterContext, legs: Sequence[Leg]) -> Report:
        rules, ship, trip = self.rules, ctx.settings, Trip(self.rules, ctx, legs[0])
        lost = self.chance_of_loss(ctx, legs)
        check = trip.maintenance_check(trip.skill_on_watch())
        fuel = sum(self.estimate(ctx, leg).fuel for leg in legs)
        all_hands = f"The chance of losing the ship with all hands is {percent(lost)}."
        lines = [Line(all_hands, "bad")] if lost else []
        lines += [Line(danger, "bad") for danger in trip.dangers()]
        if trip.skill_on_watch() <= 0:
            lines.append(Line(events.Unskilled.says, "bad"))
        thrust = min(ship.thrust, max(0.5, ship.thrust - 1))
        if not trip.by_shifts:
            times = _mean_slowdown(rules, check, trip.by_shifts)
            best = f"{number(rules.speed.days_per_parsec * trip.slowing)} days"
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
                "easy to see. Passive sensors and incoming signals still work, if the ship has "
                "enough computing power.",
                "quiet",
            ),
        ]
        return Report(lines, {"loss_chance": lost, "dangers": list(trip.dangers())})

    def working(self, ctx: StutterContext, leg: Leg) -> Event:
        speed, local = self.rules.speed, leg.unit == "au"
        return events.StutterwarpTiming(
            best=speed.seconds_per_au if local else speed.days_per_parsec,
            local=local,
            slowing=Build(self.rules, ctx).slowing,
            field_hours=2 * self.rules.field_minutes / 60,
        )

    def prepare(self, ctx: StutterContext, rolls: Rolls) -> Ship[StutterSettings]:
        if not (ctx.ship.voyage and ctx.ship.voyage.under_way):
            Build(self.rules, ctx).refuse_if_deadly()
        return ctx.ship

    def navigate(self, ctx: StutterContext, leg: Leg, rolls: Rolls) -> Step:
        return Trip(self.rules, ctx, leg).fly(rolls)

    def aftermath(
        self, ctx: StutterContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[StutterSettings]:
        return navigation.aftermath(Build(self.rules, ctx), step, rolls)

    def status(self, ctx: StutterContext) -> Report:
        build, span, year = Build(self.rules, ctx), ctx.calendar.span, self.rules.overhaul.days
        missed, years = build.missed_overhauls, build.crystal_years()
        due = (year - build.days_since_overhaul % year) * DAY
        overhaul = f"{missed} missed; the next is due" if missed else "due"
        ages = listed(span(age * year * DAY) for age in years)
        stored = f"{counted(len(years), 'set')} in store, aged {ages}"
        rows = [
            Row(("Overhaul", f"{overhaul} in {span(due)}"), "warn" if missed else "plain"),
            Row(("Crystals", stored if years else "none in store")),
        ]
        if build.slowing > 1:
            rows.append(Row(("Cycle time", f"× {build.slowing:,}"), "warn"))
        if ctx.settings.hits > 0:
            rows.append(Row(("Hits", number(ctx.settings.hits)), "warn"))
        rows += [Row(("Fault", fault), "bad") for fault in build.faults()]
        facts = {
            "missed_overhauls": missed,
            "overhaul_due_hours": due,
            "crystal_years": years,
            "needs_service": ctx.settings.needs_service,
        }
        return Report([Grid(("", ""), rows)], facts)


def _service_bars(ctx: StutterContext, check: Check) -> Iterator[str]:
    if not ctx.settings.kit:
        yield "A service needs the service kit. If it is aboard, use `stutterwarp service --kit`."
    if not ctx.settings.engineers and (reason := unfit(ctx.ship, "stutterwarp")):
        yield reason
    if ctx.maintain and not check.chance():
        yield f"This crew can never finish a service: it needs {check}."


@lru_cache(maxsize=64)
def _mean_meander(percent: Formula, skill: int) -> float:
    return percent.mean({"skill": skill})


@lru_cache(maxsize=256)
def _mean_slowdown(rules: StutterRules, check: Check, by_shifts: bool) -> float:
    """Average the time multiplier over all successes. If there are none, assume a bare one."""
    results = [pair for pair in check.results() if pair[0].passed] or [(Graded("success", 0), 1.0)]
    means = (
        chance * navigation.slowdown(rules, by_shifts, Verdict(each), Explorer())
        for each, chance in results
    )
    return sum(means) / sum(chance for _, chance in results)
