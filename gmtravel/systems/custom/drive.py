"""A drive written in YAML, as the planner and the timeline see it."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import chain
from operator import itemgetter

from gmtravel.campaign.calendars import without_time
from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import CrewSpec, Person
from gmtravel.campaign.ship import Settings
from gmtravel.charts.places import Leg, Traits
from gmtravel.common import limits
from gmtravel.common.blocks import Grid, Line, Report, Row
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import slug
from gmtravel.common.options import spoken
from gmtravel.common.quantities import KM_IN_AN_AU
from gmtravel.common.wording import listed, number, percent, sentence
from gmtravel.dice.checks import Check, Graded, Verdict
from gmtravel.dice.formula import Formula
from gmtravel.dice.live import Given
from gmtravel.dice.rolls import Rolls
from gmtravel.routing import traits
from gmtravel.routing.query import Reach
from gmtravel.systems.custom import events
from gmtravel.systems.custom.jump import Jump, is_local, outcomes_of, roll_specs_of
from gmtravel.systems.custom.model import Known, Model, NamedCheck, date_of, skill_used
from gmtravel.systems.custom.sheet import FROM, NO_REFUELLING, TO, UNREFINED, thrust_hours
from gmtravel.travel import context
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Estimate, Job, Step, Upkeep, Way
from gmtravel.travel.drive import ORDINARY_LANES, Drive

YamlContext = Context[Settings]
_MOST_MISSED = 2_000
_RECHARGING = "recharging"


@cache
def _traits(used: frozenset[str], end: str) -> tuple[str, ...]:
    """Return the traits of one end of a leg that the drive's formulas use."""
    return tuple(name.removeprefix(end) for name in sorted(used) if name.startswith(end))


def _in_system(ctx: YamlContext) -> str:
    return getattr(ctx.settings, "in_system", "")


class YamlDrive(Drive[Settings]):
    local = True

    def __init__(self, name: str, model: Model) -> None:
        self.name = name
        self.model = model
        self.sheet = sheet = model.sheet
        self.title = sheet.title or f"{name} drive"
        self.unit = sheet.unit
        self.calendar = sheet.calendar
        self.settings = model.settings
        self.fuel_unit = sheet.fuel_unit
        self.rule_keys = (model.key,)
        self.outcomes = outcomes_of(model)
        self.roll_specs = [spec._replace(rule=model.key) for spec in roll_specs_of(model)]

    @cached_property
    def crew_spec(self) -> CrewSpec:
        used, others = chain(*self.model.crew_skills.values()), self.sheet.skills
        scores = {name: score.also for name, score in self.sheet.scores.items()}
        return CrewSpec(scores, {skill: others.get(skill, ()) for skill in used})

    @property
    def stock_crew(self) -> tuple[Person, ...]:
        afflicts = any(row.afflict for row in self.model.rows)
        return (Person("The crew", "The crew"),) if afflicts else ()

    @property
    def misjump_rolls(self) -> Mapping[str, Given]:
        if self.model.misjump_row:
            return {}
        for named in reversed(self.model.checks):
            if named.spec.navigation and not named.sheet.retry:
                return {named.spec.label: "failure"}
        raise Barred(f"The {self.name} drive has no misjump, and no check that could fail.")

    def reach(self, ctx: YamlContext) -> Reach:
        sheet, names = self.sheet, Known(self.model, ctx)
        needs = "" if sheet.unless.value(names) else sheet.needs
        own = frozenset(filter(None, (*sheet.lane_kinds, sheet.needs)))
        kinds = own if needs or (own and sheet.lanes == "only") else own | ORDINARY_LANES
        longest = sheet.range.value(names) if sheet.range else math.inf
        ways = (ctx, *(ctx.with_settings(way.changes) for way in self.model.ways))
        has_thrust = any(map(self._acceleration, ways))
        used = self.model.leg_names if has_thrust else self.model.jump_names
        reach = Reach(longest, sheet.lanes, kinds, needs, grain=sheet.rounds_up)
        return reach._replace(origin_traits=_traits(used, FROM), goal_traits=_traits(used, TO))

    def turnaround_hours(self, ctx: YamlContext, at: Traits = ()) -> float:
        return max(0, self.sheet.recharge.value(Known(self.model, ctx).at(TO, at)))

    def fuelling(self, ctx: YamlContext) -> context.Fuelling | None:
        if not (self.sheet.refuelling or UNREFINED in self.model.leg_names):
            return None
        rule = self.sheet.refuelling or NO_REFUELLING
        names = Known(self.model, ctx)
        refines = rule.refines.mean(names) / ctx.calendar.day_hours
        figures = {name: names[name] for name in rule.skim.formula.names}
        hull = rule.hull.mean(names) or math.inf
        return context.Fuelling(rule.skim.formula, figures, refines, hull, self.model.key)

    def prices(self, ctx: YamlContext) -> context.Prices:
        written, names = self.sheet.prices, Known(self.model, ctx)
        fuel = {source: price.mean(names) for source, price in written.fuel.items()}
        fares = berthing = None
        if written.fares:
            usual = written.fares.usual or next(iter(written.fares.classes))
            fares = context.Fares(written.fares.classes, usual, written.fares.per)
        if stay := written.berthing:
            berthing = context.Berthing(stay.fee, stay.days, stay.each_further_day)
        return context.Prices(self.sheet.currency, fuel, fares, berthing)

    def leg_costs(self, ctx: YamlContext, leg: Leg) -> Iterator[tuple[str, float]]:
        if self._by_thrust(ctx, leg) is None:
            yield "The cost of the jump", self.sheet.cost.mean(Known(self.model, ctx, leg))

    def era(self, ctx: YamlContext) -> Hashable:
        dated = [name for name in self.model.dates if getattr(ctx.settings, name)]
        used = sorted(name for name in self.model.leg_names if name.partition(".")[0] in dated)
        return tuple(map(Known(self.model, ctx).__getitem__, used)) if used else None

    def lapse(self, ctx: YamlContext, since: float, rolls: Rolls) -> Aftermath[Settings] | None:
        after = Aftermath(ctx.ship)
        for clock, times, name in sorted(self._missed(ctx, since), key=itemgetter(0)):
            ship, date = after.ship, self.model.dates[name]
            then = ctx.aboard(ship._replace(clock=clock))
            jump = Jump(self.model, then, Leg(1, self.unit), rolls)
            jump.follow(date.missed)
            now = jump.effects(ship.with_settings(jump.changes()), ship.now)
            told = (events.Missed(about=date.about, times=times), *now.events)
            dated_events = (each.with_fields({"at": clock}) for each in told)
            after = Aftermath(now.ship, [*after.events, *dated_events], [*after.sick, *now.sick])
        return after if after.events else None

    def _missed(self, ctx: YamlContext, since: float) -> Iterator[tuple[float, int, str]]:
        """Yield each newly missed due date: its time, the count missed so far, and its name."""
        day = ctx.calendar.day_hours
        for name, date in self.model.dates.items():
            done = date_of(ctx, name)
            if not date.missed or not date.every or done is None:
                continue
            had = date.periods_missed((since - done) / day)
            has = date.periods_missed((ctx.ship.clock - done) / day)
            periods = f"periods of {date.about.lower()} missed at once"
            limits.within(has - had, _MOST_MISSED, periods)
            for times in range(had + 1, has + 1):
                yield done + (times + 1) * date.every * day, times, name

    def upkeep(self, ctx: YamlContext) -> Sequence[Upkeep]:
        return [job for name in self.model.dates if (job := self._service(ctx, name))]

    def _service(self, ctx: YamlContext, name: str) -> Upkeep | None:
        date = self.model.dates[name]
        if not (service := date.service):
            return None
        due, known = self._due(ctx, name), Known(self.model, ctx)
        names = {each: known[each] for each in service.cost.formula.names & {*self.model.usual}}
        late = f"After {number(2 * (date.every or 0))} days, it counts as missed."
        return Upkeep(
            date.about[:1].lower() + date.about[1:],
            self.model.key,
            due=None if due is None else ctx.ship.clock + 1e-6 >= due,
            times=lambda _: {service.days * ctx.calendar.day_hours: 1},
            # Only the day is kept, so that the odds have few different dates to follow.
            changes=lambda clock: {name: without_time(ctx.calendar.date(clock))},
            cost=service.cost.mean({"price": ctx.ship.price or 0, **names}),
            ports=[port.upper() for port in service.ports],
            risk=late if date.missed or f"{name}.missed" in self.model.leg_names else "",
        )

    def _due(self, ctx: YamlContext, name: str) -> float | None:
        """Return the time at which one of the drive's dates falls due, if it ever does."""
        every, done = self.model.dates[name].every, date_of(ctx, name)
        return done + every * ctx.calendar.day_hours if every and done is not None else None

    def counted(self, leg: Leg) -> Leg:
        return leg if is_local(leg) else leg._replace(distance=self.model.counted(leg.distance))

    def _acceleration(self, ctx: YamlContext) -> float:
        return self.model.space.acceleration.mean(Known(self.model, ctx))

    def _by_thrust(self, ctx: YamlContext, leg: Leg) -> float | None:
        """Return a leg's hours through normal space, or None if the ship will jump instead."""
        if not is_local(leg) or ctx.must_misjump or not (acceleration := self._acceleration(ctx)):
            return None
        hours = thrust_hours(leg.distance * KM_IN_AN_AU, acceleration)
        way = _in_system(ctx)
        quicker = way == "quicker" and hours <= self._by_jump(ctx, leg).hours
        return hours if quicker or way == "thrust" else None

    def _checks(self, ctx: YamlContext, names: Known) -> Iterator[tuple[NamedCheck, Check]]:
        """Yield each check, assuming that the earlier ones succeeded with a margin of 0."""
        for named in self.model.checks:
            check = named.sheet.as_check(names, ctx.mod if named.takes_mod else 0)
            names.verdicts[named.name] = Verdict(Graded("success", 0)), check
            yield named, check

    def estimate(self, ctx: YamlContext, leg: Leg) -> Estimate:
        if (hours := self._by_thrust(ctx, leg)) is not None:
            return Estimate(0, hours, rolls=0, totals={"cost": 0, "aboard_hours": hours})
        return self._by_jump(ctx, leg)

    def _by_jump(self, ctx: YamlContext, leg: Leg) -> Estimate:
        sheet, space, names = self.sheet, self.model.space, Known(self.model, ctx, leg)
        prepare = sheet.prepare.mean(names)
        retries = sum(
            named.sheet.retry.mean(names) / (check.chance() or 1)
            for named, check in list(self._checks(ctx, names))
            if named.sheet.retry
        )
        names["travel"] = travel = sheet.travel.mean(names)
        totals = {"cost": sheet.cost.mean(names), "aboard_hours": sheet.aboard.mean(names)}
        run_out, run_in = space.hours(space.run_out, names), space.hours(space.run_in, names)
        if self.sheet.normal_space:
            totals["transit_hours"] = run_out + run_in
        lead = run_out + (0 if sheet.prepare.formula.terms else prepare)
        waiting = prepare + retries + run_out + run_in
        return Estimate(waiting, travel, sheet.fuel.mean(names), lead, totals=totals)

    def bars(self, ctx: YamlContext, legs: Sequence[Leg]) -> Iterator[str]:
        for leg in dict.fromkeys(map(self.counted, legs)):
            if self._by_thrust(ctx, leg) is not None:
                continue
            if is_local(leg) and _in_system(ctx) == "thrust" and not ctx.must_misjump:
                yield f"The ship has no thrust for normal space. {self._thrust_advice}"
            names = Known(self.model, ctx, leg)
            yield from (bar.because for bar in self.sheet.bars if bar.when.value(names))
            travel = self.sheet.travel
            if travel.worked(partial(Formula.mean, names=names)) < 0:
                raise BadInput(f"{travel.where}: with these options, the travel time is below 0.")
            for named, check in self._checks(ctx, names):
                if named.sheet.retry and not check.chance():
                    yield f"{named.spec.about} can never succeed: it needs {check}."

    def why_not_local(self, ctx: YamlContext) -> str:
        if not (needs := self.sheet.needs) or self._acceleration(ctx):
            return ""
        return (
            f"This drive only jumps from one system's {needs} to another's. It has no rule for a "
            "trip within a system, so decide how long that takes, and use `advance 1d`."
        )

    def jobs(self, ctx: YamlContext) -> Iterator[Job]:
        for option, skills in self.model.crew_skills.items():
            typed = getattr(ctx.settings, option) is not None
            skill = skill_used(ctx.ship, skills)
            yield Job(skill, f"--{slug(option)}", typed, int(self.model.usual[option]))

    def ways(self, ctx: YamlContext, legs: Sequence[Leg]) -> Iterable[Way]:
        if is_local(legs[0]) and self._acceleration(ctx):
            taken = "jump" if self._by_thrust(ctx, legs[0]) is None else "thrust"
            ways = {word: _in_system(ctx) if word == taken else word for word in ("thrust", "jump")}
            return [Way(f"By {word}", {"in_system": setting}) for word, setting in ways.items()]
        return self.model.ways

    @property
    def _thrust_advice(self) -> str:
        used = self.model.space.acceleration.formula.names & {*self.model.usual}
        return f"Give {listed(f'--{slug(name)}' for name in sorted(used))}." if used else ""

    def describe(self, ctx: YamlContext, legs: Sequence[Leg]) -> Report:
        if self._by_thrust(ctx, legs[0]) is not None:
            return Report([Line("The ship flies through normal space, and does not jump.")])
        estimate = cache(partial(self.estimate, ctx))
        estimates = [estimate(self.counted(leg)) for leg in legs]
        lines = []
        for named, check in self._checks(ctx, Known(self.model, ctx, legs[0])):
            chance = percent(check.chance()) + (" a try" if named.sheet.retry else "")
            lines.append(Line(f"{named.spec.about}: {check}, {chance}.", "quiet"))
        if len(lines) > 1 or (lines and len(legs) > 1):
            said = "These chances are for the first leg, if each earlier roll only just succeeds."
            lines.append(Line(said, "quiet"))
        aboard = sum(each.totals["aboard_hours"] for each in estimates)
        if not math.isclose(aboard, sum(each.travel_hours for each in estimates)):
            lines.append(Line(f"For those aboard, the flight lasts {ctx.calendar.span(aboard)}."))
        if legs[1:] and (worn := self.model.wear_in_prices):
            said = f"A jump can change {listed(worn)}, so later legs may not cost what is shown."
            lines.append(Line(said, "warn"))
        if transit := sum(each.totals.get("transit_hours", 0) for each in estimates):
            took = ctx.calendar.span(transit)
            lines.append(Line(f"Flying to and from the jump points takes {took} of this.", "quiet"))
        if is_local(legs[0]) and not self._acceleration(ctx):
            said = f"The ship has no thrust, so it jumps instead. {self._thrust_advice}"
            lines.append(Line(said.strip(), "warn"))
        return Report(lines)

    def working(self, ctx: YamlContext, leg: Leg) -> Event | None:
        if self._by_thrust(ctx, leg) is not None:
            return None
        prepare, travel = self.sheet.prepare, self.sheet.travel
        names = Known(self.model, ctx, leg)
        used = sorted(prepare.formula.names | travel.formula.names)
        known = {name: names[name] for name in used if name in names}
        return events.FormulaTiming(prepare=prepare.text, travel=travel.text, names=known)

    def navigate(self, ctx: YamlContext, leg: Leg, rolls: Rolls) -> Step:
        if (hours := self._by_thrust(ctx, leg)) is not None:
            thrust = events.UnderThrust(acceleration=self._acceleration(ctx))
            return Step(ARRIVED, hours, events=[thrust])
        return Jump(self.model, ctx, leg, rolls).fly()

    def aftermath(
        self, ctx: YamlContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[Settings]:
        if not isinstance(jump := step.detail, Jump):
            return Aftermath(ctx.ship)
        delayed = [events.Delayed(hours=jump.delay)] if jump.delay > 0 else []
        place = jump.place_strayed_to(ctx)
        after = jump.effects(ctx.ship, ctx.lands_at)
        ship, at = after.ship, leg.goal
        if jump.stray and (wanted := self.reach(ctx).goal_traits):
            at = traits.reader(ctx.chart(), wanted)(ctx.chart().number(place or ctx.ends_at))
        if (recharge := self.turnaround_hours(ctx, at)) and (step.arrives or step.reached):
            ready = ctx.lands_at + recharge
            ship = ship.suffering(Condition(_RECHARGING, ship.now, ready, bars=True))
        # A ship with an account is told of the payment instead.
        cost = self.sheet.cost.mean(jump.names) if ship.funds is None else 0
        paid = [events.Paid(cost=cost, currency=self.sheet.currency)] if cost > 0 else []
        return after._replace(ship=ship, events=[*delayed, *after.events, *paid], place=place)

    def status(self, ctx: YamlContext) -> Report:
        """Show the drive's wear (the options that its rows can change) and its due dates."""
        values = {name: getattr(ctx.settings, name) for name in self.model.wear}
        rows = [
            Row((sentence(name.replace("_", " ")), spoken(value))) for name, value in values.items()
        ]
        due = {}
        for name, date in self.model.dates.items():
            if (when := self._due(ctx, name)) is not None:
                due[name] = ctx.calendar.date(when)
                said = "due" if when >= ctx.ship.clock else "overdue since"
                said += f" {due[name]}"
                if date.service and when <= ctx.ship.clock:
                    ports = listed(map(str.upper, date.service.ports), "or")
                    said += "; use `service`" + (f" at a class {ports} port" if ports else "")
                rows.append(Row((date.about, said)))
        return Report([Grid(("", ""), rows)], {"wear": values, **({"due": due} if due else {})})
