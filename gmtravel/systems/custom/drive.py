"""A drive written in YAML, as the planner and the timeline see it."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from gmtravel.campaign.calendars import without_time
from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import CrewSpec, Person
from gmtravel.campaign.ship import Settings
from gmtravel.charts.places import Leg, Offset, Traits
from gmtravel.common import limits
from gmtravel.common.blocks import Grid, Line, Report, Row
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import slug
from gmtravel.common.options import spoken
from gmtravel.common.quantities import KM_IN_AN_AU, convert
from gmtravel.common.wording import listed, number, percent, sentence
from gmtravel.dice.checks import Check, Graded, Verdict
from gmtravel.dice.formula import Formula
from gmtravel.dice.live import Given
from gmtravel.dice.rolls import Rolls
from gmtravel.routing import traits
from gmtravel.routing.query import Reach
from gmtravel.systems.custom import consequences, events, model, navigation
from gmtravel.systems.custom.navigation import FROM, TO, UNREFINED, Jump, Known, is_local
from gmtravel.systems.custom.sheet import ServiceSheet
from gmtravel.travel import context
from gmtravel.travel.context import (
    ARRIVED,
    Aftermath,
    Context,
    Estimate,
    Job,
    Outcome,
    Step,
    Upkeep,
    Way,
)
from gmtravel.travel.drive import ORDINARY_LANES, Drive


class _Rolled(NamedTuple):
    jump: Jump
    rows: Sequence[model.Row]
    ending: navigation.Ending


@cache
def _outcome(name: str) -> Outcome:
    return Outcome(name, disaster=name not in (navigation.NO_JUMP, navigation.OFF_COURSE))


YamlContext = Context[Settings]
_MOST_MISSED = 2_000
_RECHARGING = "recharging"


@cache
def _traits(used: frozenset[str], end: str) -> tuple[str, ...]:
    """Return the traits of one end of a leg that the drive's formulas use."""
    return tuple(name.removeprefix(end) for name in sorted(used) if name.startswith(end))


def _in_system(ctx: YamlContext) -> str:
    return getattr(ctx.settings, "in_system", "")


def _thrust_hours(km: float, acceleration: float) -> float:
    """Return the hours to fly `km`, accelerating for half the way and then braking."""
    return 2 * math.sqrt(1000 * km / acceleration) / 3600


class YamlDrive(Drive[Settings]):
    local = True

    def __init__(self, name: str, compiled: model.Compiled) -> None:
        sheet = compiled.sheet
        self.name = name
        self.model = compiled
        self.key = f"drives.{name}"
        self.title = sheet.title or f"{name} drive"
        self.unit = sheet.unit
        self.calendar = sheet.calendar
        self.settings = compiled.settings
        self.fuel_unit = sheet.fuel_unit
        self.rule_keys = (self.key,)
        self.outcomes = [*map(_outcome, dict.fromkeys(navigation.outcomes_of(compiled)))]
        specs = navigation.roll_specs_of(compiled)
        self.roll_specs = [spec._replace(rule=self.key) for spec in specs]

    @cached_property
    def crew_spec(self) -> CrewSpec:
        used, others = chain(*self.model.crew_skills.values()), self.model.sheet.skills
        scores = {name: score.also for name, score in self.model.sheet.scores.items()}
        return CrewSpec(scores, {skill: others.get(skill, ()) for skill in used})

    @property
    def stock_crew(self) -> tuple[Person, ...]:
        afflicts = any(row.sheet.afflict for row in self.model.rows)
        return (Person("The crew", "The crew"),) if afflicts else ()

    @property
    def misjump_rolls(self) -> Mapping[str, Given]:
        if navigation.misjump_row(self.model):
            return {}
        steering = [each for each in self.model.checks if each.spec.navigation and not each.retry]
        if not steering:
            raise Barred(f"The {self.name} drive has no misjump, and no check that could fail.")
        return {steering[-1].spec.label: "failure"}

    def reach(self, ctx: YamlContext) -> Reach:
        sheet = self.model.sheet
        sums = self.model.sums
        names = Known(self.model, ctx)
        needs = "" if sums["unless"].value(names) else sheet.needs
        own = frozenset(filter(None, (*sheet.lane_kinds, sheet.needs)))
        kinds = own if needs or (own and sheet.lanes == "only") else own | ORDINARY_LANES
        longest = sums["range"].value(names) if sheet.range else math.inf
        ways = (ctx, *(ctx.with_settings(way.changes) for way in self.model.ways))
        has_thrust = any(map(self._acceleration, ways))
        used = self.model.leg_names if has_thrust else self.model.jump_names
        reach = Reach(longest, sheet.lanes, kinds, needs, grain=sheet.rounds_up)
        return reach._replace(origin_traits=_traits(used, FROM), goal_traits=_traits(used, TO))

    def turnaround_hours(self, ctx: YamlContext, at: Traits = ()) -> float:
        return max(0, self.model.sums["recharge"].value(Known(self.model, ctx).at(TO, at)))

    def fuelling(self, ctx: YamlContext) -> context.Fuelling | None:
        if not (self.model.sheet.refuelling or UNREFINED in self.model.leg_names):
            return None
        sums, names = self.model.sums, Known(self.model, ctx)
        skim = sums["skim"].formula
        refines = sums["refines"].mean(names) / ctx.calendar.day_hours
        figures = {name: names[name] for name in skim.names}
        return context.Fuelling(
            skim, figures, refines, sums["hull"].mean(names) or math.inf, self.key
        )

    def prices(self, ctx: YamlContext) -> context.Prices:
        names = Known(self.model, ctx)
        fuel = {source: price.mean(names) for source, price in self.model.fuel_prices.items()}
        return self.model.prices._replace(fuel=fuel)

    def leg_costs(self, ctx: YamlContext, leg: Leg) -> Iterator[tuple[str, float]]:
        if self._by_thrust(ctx, leg) is None:
            yield "The cost of the jump", self.model.sums["cost"].mean(Known(self.model, ctx, leg))

    def era(self, ctx: YamlContext) -> Hashable:
        dated = [name for name in self.model.dates if getattr(ctx.settings, name)]
        used = sorted(name for name in self.model.leg_names if name.partition(".")[0] in dated)
        return tuple(map(Known(self.model, ctx).__getitem__, used)) if used else None

    def lapse(self, ctx: YamlContext, since: float, rolls: Rolls) -> Aftermath[Settings] | None:
        after = Aftermath(ctx.ship)
        for clock, times, dated in sorted(self._missed(ctx, since), key=itemgetter(0)):
            ship = after.ship
            then = ctx.aboard(ship._replace(clock=clock))
            jump = Jump(self.model, self.key, then, Leg(1, self.unit), rolls)
            rows = list(jump.rows_from(dated.missed))
            now = Aftermath(ship.with_settings(consequences.changes(rows, jump)))
            for row in rows:
                now = consequences.apply_row(now, row, jump, ship.now)
            told = (events.Missed(about=dated.about, times=times), *now.events)
            dated_events = (each.with_fields({"at": clock}) for each in told)
            after = Aftermath(now.ship, [*after.events, *dated_events], [*after.sick, *now.sick])
        return after if after.events else None

    def _missed(self, ctx: YamlContext, since: float) -> Iterator[tuple[float, int, model.Dated]]:
        """Yield each newly missed due date: its time, the count missed so far, and its rule."""
        day = ctx.calendar.day_hours
        for name, dated in self.model.dates.items():
            done = navigation.date_of(ctx, name)
            if not dated.missed or not dated.every_days or done is None:
                continue
            had = dated.periods_missed((since - done) / day)
            has = dated.periods_missed((ctx.ship.clock - done) / day)
            limits.within(
                has - had, _MOST_MISSED, f"periods of {dated.about.lower()} missed at once"
            )
            for times in range(had + 1, has + 1):
                yield done + (times + 1) * dated.every_days * day, times, dated

    def upkeep(self, ctx: YamlContext) -> Sequence[Upkeep]:
        dates = self.model.dates.items()
        return [self._job(ctx, name, each, each.service) for name, each in dates if each.service]

    def _job(self, ctx: YamlContext, name: str, dated: model.Dated, how: ServiceSheet) -> Upkeep:
        day, done, due = ctx.calendar.day_hours, navigation.date_of(ctx, name), None
        if dated.every_days and done is not None:
            due = ctx.ship.clock + 1e-6 >= done + dated.every_days * day
        known = Known(self.model, ctx)
        names = {each: known[each] for each in dated.cost.formula.names if each in self.model.usual}
        late = f"After {number(2 * (dated.every_days or 0))} days, it counts as missed."
        return Upkeep(
            dated.about[:1].lower() + dated.about[1:],
            self.key,
            due,
            times=lambda _: {how.days * day: 1},
            # Only the day is kept, so that the odds have few different dates to follow.
            changes=lambda clock: {name: without_time(ctx.calendar.date(clock))},
            cost=dated.cost.mean({"price": ctx.ship.price or 0, **names}),
            ports=[port.upper() for port in how.ports],
            risk=late if dated.missed or f"{name}.missed" in self.model.leg_names else "",
        )

    def counted(self, leg: Leg) -> Leg:
        return leg if is_local(leg) else leg._replace(distance=self.model.counted(leg.distance))

    def _acceleration(self, ctx: YamlContext) -> float:
        return self.model.sums["acceleration"].mean(Known(self.model, ctx))

    def _run_hours(self, key: str, names: Known) -> float:
        """Return the hours to fly out to the jump point, or in from it."""
        sums = self.model.sums
        acceleration = sums["acceleration"].mean(names)
        return _thrust_hours(sums[key].mean(names), acceleration) if acceleration else 0

    def _by_thrust(self, ctx: YamlContext, leg: Leg) -> float | None:
        """Return a leg's hours through normal space, or None if the ship will jump instead."""
        if not is_local(leg) or ctx.must_misjump or not (acceleration := self._acceleration(ctx)):
            return None
        hours, way = _thrust_hours(leg.distance * KM_IN_AN_AU, acceleration), _in_system(ctx)
        quicker = way == "quicker" and hours <= self._by_jump(ctx, leg).hours
        return hours if quicker or way == "thrust" else None

    def _checks(self, ctx: YamlContext, names: Known) -> Iterator[tuple[model.NamedCheck, Check]]:
        """Yield each check, assuming that the earlier ones succeeded with a margin of 0."""
        for named in self.model.checks:
            mod = ctx.mod if named is self.model.checks[-1] else 0
            check = navigation.check_for(named, names, mod)
            names.verdicts[named.name] = Verdict(Graded("success", 0)), check
            yield named, check

    def estimate(self, ctx: YamlContext, leg: Leg) -> Estimate:
        if (hours := self._by_thrust(ctx, leg)) is not None:
            return Estimate(0, hours, rolls=0, totals={"cost": 0, "aboard_hours": hours})
        return self._by_jump(ctx, leg)

    def _by_jump(self, ctx: YamlContext, leg: Leg) -> Estimate:
        sums = self.model.sums
        names = Known(self.model, ctx, leg)
        prepare = sums["prepare"].mean(names)
        retries = sum(
            named.retry.mean(names) / (check.chance() or 1)
            for named, check in list(self._checks(ctx, names))
            if named.retry
        )
        names["travel"] = travel = sums["travel"].mean(names)
        totals = {"cost": sums["cost"].mean(names), "aboard_hours": sums["aboard"].mean(names)}
        run_out, run_in = (self._run_hours(key, names) for key in model.RUNS)
        if self.model.sheet.normal_space:
            totals["transit_hours"] = run_out + run_in
        lead = run_out + (0 if sums["prepare"].formula.terms else prepare)
        waiting = prepare + retries + run_out + run_in
        return Estimate(waiting, travel, sums["fuel"].mean(names), lead, totals=totals)

    def bars(self, ctx: YamlContext, legs: Sequence[Leg]) -> Iterator[str]:
        for leg in dict.fromkeys(map(self.counted, legs)):
            if self._by_thrust(ctx, leg) is not None:
                continue
            if is_local(leg) and _in_system(ctx) == "thrust" and not ctx.must_misjump:
                yield f"The ship has no thrust for normal space. {self._thrust_advice}"
            names = Known(self.model, ctx, leg)
            yield from (because for when, because in self.model.bars if when.value(names))
            travel = self.model.sums["travel"]
            if travel.worked(partial(Formula.mean, names=names)) < 0:
                raise BadInput(f"{travel.where}: with these options, the travel time is below 0.")
            for named, check in self._checks(ctx, names):
                if named.retry and not check.chance():
                    yield f"{named.spec.about} can never succeed: it needs {check}."

    def why_not_local(self, ctx: YamlContext) -> str:
        if not (needs := self.model.sheet.needs) or self._acceleration(ctx):
            return ""
        return (
            f"This drive only jumps from one system's {needs} to another's. It has no rule for a "
            "trip within a system, so decide how long that takes, and use `advance 1d`."
        )

    def jobs(self, ctx: YamlContext) -> Iterator[Job]:
        for option, skills in self.model.crew_skills.items():
            typed = getattr(ctx.settings, option) is not None
            skill = navigation.skill_used(ctx.ship, skills)
            yield Job(skill, f"--{slug(option)}", typed, int(self.model.usual[option]))

    def ways(self, ctx: YamlContext, legs: Sequence[Leg]) -> Iterable[Way]:
        if is_local(legs[0]) and self._acceleration(ctx):
            taken = "jump" if self._by_thrust(ctx, legs[0]) is None else "thrust"
            ways = {word: _in_system(ctx) if word == taken else word for word in ("thrust", "jump")}
            return [Way(f"By {word}", {"in_system": setting}) for word, setting in ways.items()]
        return self.model.ways

    @property
    def _thrust_advice(self) -> str:
        used = self.model.sums["acceleration"].formula.names & {*self.model.usual}
        return f"Give {listed(f'--{slug(name)}' for name in sorted(used))}." if used else ""

    def describe(self, ctx: YamlContext, legs: Sequence[Leg]) -> Report:
        if self._by_thrust(ctx, legs[0]) is not None:
            return Report([Line("The ship flies through normal space, and does not jump.")])
        estimate = cache(partial(self.estimate, ctx))
        estimates = [estimate(self.counted(leg)) for leg in legs]
        lines = []
        for named, check in self._checks(ctx, Known(self.model, ctx, legs[0])):
            chance = percent(check.chance()) + (" a try" if named.retry else "")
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
        sheet, sums = self.model.sheet, self.model.sums
        names = Known(self.model, ctx, leg)
        used = sorted(sums["prepare"].formula.names | sums["travel"].formula.names)
        known = {name: names[name] for name in used if name in names}
        return events.FormulaTiming(prepare=sheet.prepare, travel=sheet.travel, names=known)

    def navigate(self, ctx: YamlContext, leg: Leg, rolls: Rolls) -> Step:
        if (hours := self._by_thrust(ctx, leg)) is not None:
            thrust = events.UnderThrust(acceleration=self._acceleration(ctx))
            return Step(ARRIVED, hours, events=[thrust])
        jump = Jump(self.model, self.key, ctx, leg, rolls)
        sums = self.model.sums
        names = jump.names
        prepare = sums["prepare"].amount(rolls, jump.spec(navigation.PREPARATION), names)
        run_out = self._run_hours("run_out", names)
        rows = list(jump.rows())
        ending = jump.ending(rows)
        travel = aboard = 0.0
        if ending.share:
            travel = sums["travel"].amount(rolls, jump.spec(navigation.DURATION), names)
            names["travel"] = travel = travel * ending.share
            aboard = min(travel, sums["aboard"].mean(names))
        run_in = self._run_hours("run_in", names) if ending.arrives else 0
        waiting = prepare + run_out + jump.retry_hours + ending.delay + run_in
        lead = run_out + (0 if sums["prepare"].formula.terms else prepare)
        reached = None
        if ending.stray:
            reached = Offset(*(convert(far, self.unit, leg.unit) for far in ending.stray.reached))
        return Step(
            _outcome(ending.outcome),
            waiting + travel,
            sums["fuel"].mean(names) if ending.arrives or ending.stray else 0,
            reached=reached,
            there=ending.arrives,
            aboard_hours=None if aboard == travel else waiting - lead + aboard,
            whole_hexes=bool(self.model.sheet.rounds_up),
            lost=not ending.arrives and any(row.sheet.lost for row in rows),
            final=any(row.sheet.destroy for row in rows),
            changes=consequences.changes(rows, jump),
            detail=_Rolled(jump, rows, ending),
        )

    def aftermath(
        self, ctx: YamlContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[Settings]:
        after = Aftermath(ctx.ship)
        if not isinstance(step.detail, _Rolled):
            return after
        jump, rows, ending = step.detail
        if ending.delay > 0:
            after = after._replace(events=[events.Delayed(hours=ending.delay)])
        place = ending.stray and consequences.place_strayed_to(ctx, ending.stray, rows, jump)
        for row in rows:
            after = consequences.apply_row(after, row, jump, ctx.lands_at)
        ship, at = after.ship, leg.goal
        if ending.stray and (wanted := self.reach(ctx).goal_traits):
            at = traits.reader(ctx.chart(), wanted)(ctx.chart().number(place or ctx.ends_at))
        if (recharge := self.turnaround_hours(ctx, at)) and (step.arrives or step.reached):
            ready = ctx.lands_at + recharge
            ship = ship.suffering(Condition(_RECHARGING, ship.now, ready, bars=True))
        # A ship with an account is told of the payment instead.
        cost = self.model.sums["cost"].mean(jump.names) if ship.funds is None else 0
        paid = [events.Paid(cost=cost, currency=self.model.sheet.currency)] if cost > 0 else []
        return after._replace(ship=ship, events=[*after.events, *paid], place=place)

    def status(self, ctx: YamlContext) -> Report:
        """Show the drive's wear (the options that its rows can change) and its due dates."""
        worn = dict.fromkeys(name for row in self.model.rows for name in row.changes)
        values = {name: getattr(ctx.settings, name) for name in worn}
        rows = [
            Row((sentence(name.replace("_", " ")), spoken(value))) for name, value in values.items()
        ]
        due = {}
        for name, dated in self.model.dates.items():
            if dated.every_days and (done := navigation.date_of(ctx, name)) is not None:
                when = done + dated.every_days * ctx.calendar.day_hours
                due[name] = ctx.calendar.date(when)
                said = "due" if when >= ctx.ship.clock else "overdue since"
                said += f" {due[name]}"
                if dated.service and when <= ctx.ship.clock:
                    ports = listed(map(str.upper, dated.service.ports), "or")
                    said += "; use `service`" + f" at a class {ports} port" * bool(ports)
                rows.append(Row((dated.about, said)))
        return Report([Grid(("", ""), rows)], {"wear": values, **({"due": due} if due else {})})
