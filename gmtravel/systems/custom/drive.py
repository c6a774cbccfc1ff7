"""A drive written in YAML, as the planner and the timeline see it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import chain
from typing import NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import CrewSpec, Person
from gmtravel.campaign.ship import Settings
from gmtravel.charts.places import Leg
from gmtravel.common.blocks import Grid, Line, Report, Row
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import slug
from gmtravel.common.options import spoken
from gmtravel.common.wording import number, percent, sentence
from gmtravel.dice.checks import Check, Result, Verdict
from gmtravel.dice.formula import Formula
from gmtravel.dice.live import Given
from gmtravel.dice.rolls import Rolls
from gmtravel.routing.query import Reach
from gmtravel.systems.custom import events, model, navigation
from gmtravel.systems.custom.navigation import LASTS, Jump, Known
from gmtravel.travel.context import Aftermath, Context, Estimate, Job, Outcome, Step, Way
from gmtravel.travel.drive import ORDINARY_LANES, Drive
from gmtravel.travel.events import FellIll


def befallen(
    after: Aftermath[Settings], row: model.Row, jump: Jump, lands_at: float
) -> Aftermath[Settings]:
    ship, sick = after.ship, list(after.sick)
    told: list[Event] = []
    sheet, end = row.sheet, None
    if lasts := row.sums.get("lasts"):
        end = lands_at + lasts.amount(jump.rolls, jump.spec(LASTS), jump.names)
    if sheet.say:
        told.append(events.Said(row=sheet.say))
    if sheet.secret:
        told.append(events.Said(row=sheet.secret, audience="referee"))
    if sheet.damage:
        ship = ship.suffering(Condition(sheet.damage, ship.now, end))
        told.append(events.Damaged(condition=sheet.damage))
    if sheet.strand:
        note = "" if end else f"Once it is mended: `set ship no {sheet.strand}`."
        ship = ship.suffering(Condition(sheet.strand, ship.now, end, note=note, bars=True))
        told.append(events.Stranded(condition=sheet.strand))
    if sheet.afflict:
        ill = (Condition(sheet.afflict, ship.now if end is None else lands_at, end),)
        sick += [FellIll(person=person.name, conditions=ill) for person in ship.living]
    if sheet.scene:
        first, *rest = told or [events.Scene()]
        told = [first.with_fields({"scene": sheet.outcome or "mishap"}), *rest]
    return after._replace(ship=ship, events=[*after.events, *told], sick=sick)


class _Rolled(NamedTuple):
    jump: Jump
    rows: Sequence[model.Row]
    delay: float


_outcome = cache(Outcome)
YamlContext = Context[Settings]
_RECHARGING = "recharging"


class YamlDrive(Drive[Settings]):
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
        self.outcomes = [*map(Outcome, dict.fromkeys(navigation.outcomes_of(compiled)))]
        self.roll_specs = [
            spec._replace(rule=self.key) for spec in navigation.roll_specs_of(compiled)
        ]

    @cached_property
    def crew_spec(self) -> CrewSpec:
        used, others = chain(*self.model.crew_skills.values()), self.model.sheet.skills
        return CrewSpec({}, {skill: others.get(skill, ()) for skill in used})

    @property
    def stock_crew(self) -> tuple[Person, ...]:
        afflicts = any(row.sheet.afflict for row in self.model.rows)
        return (Person("The crew", "The crew"),) if afflicts else ()

    @property
    def misjump_rolls(self) -> Mapping[str, Given]:
        steering = [
            named for named in self.model.checks if named.spec.navigation and not named.retry
        ]
        if navigation.misjump_row(self.model.outcomes):
            return {}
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
        return Reach(longest, sheet.lanes, kinds, needs, grain=sheet.rounds_up)

    def turnaround_hours(self, ctx: YamlContext) -> float:
        return max(0, self.model.sums["recharge"].value(Known(self.model, ctx)))

    def counted(self, leg: Leg) -> Leg:
        return leg._replace(distance=self.model.counted(leg.distance))

    def _checks(self, ctx: YamlContext, names: Known) -> Iterator[tuple[model.NamedCheck, Check]]:
        """Each check as it stands if those before it are just made."""
        for named in self.model.checks:
            check = navigation.check_for(
                named, names, ctx.mod if named is self.model.checks[-1] else 0
            )
            names.verdicts[named.name] = Verdict(Result("success", 0)), check
            yield named, check

    def estimate(self, ctx: YamlContext, leg: Leg) -> Estimate:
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
        lead = 0 if sums["prepare"].formula.terms else prepare
        return Estimate(prepare + retries, travel, sums["fuel"].mean(names), lead, totals=totals)

    def bars(self, ctx: YamlContext, legs: Sequence[Leg]) -> Iterator[str]:
        for leg in dict.fromkeys(map(self.counted, legs)):
            names = Known(self.model, ctx, leg)
            yield from (because for when, because in self.model.bars if when.value(names))
            travel = self.model.sums["travel"]
            if travel.worked(partial(Formula.mean, names=names)) < 0:
                raise BadInput(f"{travel.where}: with these options, the travel time is below 0.")
            for named, check in self._checks(ctx, names):
                if named.retry and not check.chance():
                    yield f"{named.spec.about} can never succeed: it needs {check}."

    def jobs(self, ctx: YamlContext) -> Iterator[Job]:
        for option, skills in self.model.crew_skills.items():
            typed = getattr(ctx.settings, option) is not None
            skill = navigation.skill_used(ctx.ship, skills)
            yield Job(skill, f"--{slug(option)}", typed, int(self.model.usual[option]))

    def ways(self, ctx: YamlContext, legs: Sequence[Leg]) -> Iterable[Way]:
        return self.model.ways

    def describe(self, ctx: YamlContext, legs: Sequence[Leg]) -> Report:
        estimate = cache(partial(self.estimate, ctx))
        estimates = [estimate(self.counted(leg)) for leg in legs]
        lines = []
        for named, check in self._checks(ctx, Known(self.model, ctx, legs[0])):
            chance = percent(check.chance()) + (" a try" if named.retry else "")
            lines.append(Line(f"{named.spec.about}: {check}, {chance}."))
        if len(lines) > 1 or (lines and len(legs) > 1):
            lines.append(
                Line("Those are for the first leg, with each earlier check just made.", "quiet")
            )
        aboard = sum(each.totals["aboard_hours"] for each in estimates)
        if not math.isclose(aboard, sum(each.travel_hours for each in estimates)):
            lines.append(Line(f"Aboard, the time under way is {ctx.calendar.span(aboard)}."))
        if cost := sum(each.totals["cost"] for each in estimates):
            lines.append(Line(f"Cost: {number(cost)} {self.model.sheet.currency}."))
        return Report(lines)

    def working(self, ctx: YamlContext, leg: Leg) -> Event:
        sheet = self.model.sheet
        names = Known(self.model, ctx, leg)
        used = sorted(
            self.model.sums["prepare"].formula.names | self.model.sums["travel"].formula.names
        )
        known = {name: names[name] for name in used if name in names}
        return events.Timing(prepare=sheet.prepare, travel=sheet.travel, names=known)

    def navigate(self, ctx: YamlContext, leg: Leg, rolls: Rolls) -> Step:
        jump = Jump(self.model, self.key, ctx, leg, rolls)
        sums = self.model.sums
        names = jump.names
        prepare = sums["prepare"].amount(rolls, jump.spec(navigation.PREPARATION), names)
        rows = list(jump.rows())
        ending = jump.ending(rows)
        travel = aboard = 0.0
        if ending.share:
            travel = sums["travel"].amount(rolls, jump.spec(navigation.DURATION), names)
            names["travel"] = travel = travel * ending.share
            aboard = min(travel, sums["aboard"].mean(names))
        waiting = prepare + jump.retry_hours + ending.delay
        lead = 0 if sums["prepare"].formula.terms else prepare
        return Step(
            _outcome(ending.outcome),
            waiting + travel,
            sums["fuel"].mean(names) if ending.arrives or ending.reached else 0,
            reached=ending.reached,
            there=ending.arrives,
            aboard_hours=None if aboard == travel else waiting - lead + aboard,
            whole_hexes=bool(self.model.sheet.rounds_up),
            lost=not ending.arrives and any(row.sheet.lost for row in rows),
            changes=self._changes(rows, names),
            detail=_Rolled(jump, rows, ending.delay),
        )

    def _changes(self, rows: Sequence[model.Row], names: Known) -> dict[str, float]:
        """Each is held within its option's limits, so that play cannot make a sheet impossible."""
        changes: dict[str, float] = {}
        for row in rows:
            for name, each in row.changes.items():
                least, most = self.model.bounds[name]
                held = min(max(each.value(names), least), most)
                changes[name] = names[name] = type(self.model.usual[name])(held)
        return changes

    def aftermath(
        self, ctx: YamlContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[Settings]:
        assert isinstance(step.detail, _Rolled)
        jump, rows, delay = step.detail
        after = Aftermath(ctx.ship)
        if delay > 0:
            after = after._replace(events=[events.Delayed(hours=delay)])
        for row in rows:
            after = befallen(after, row, jump, ctx.lands_at)
        ship = after.ship
        if (recharge := self.turnaround_hours(ctx)) and (step.arrives or step.reached):
            ready = ctx.lands_at + recharge
            ship = ship.suffering(Condition(_RECHARGING, ship.now, ready, bars=True))
        cost = self.model.sums["cost"].mean(jump.names)
        paid = [events.Paid(cost=cost, currency=self.model.sheet.currency)] if cost > 0 else []
        return after._replace(ship=ship, events=[*after.events, *paid])

    def status(self, ctx: YamlContext) -> Report:
        """The options that play can change are the drive's wear."""
        worn = dict.fromkeys(name for row in self.model.rows for name in row.changes)
        values = {name: getattr(ctx.settings, name) for name in worn}
        rows = [
            Row((sentence(name.replace("_", " ")), spoken(value))) for name, value in values.items()
        ]
        return Report([Grid(("", ""), rows)], {"wear": values})
