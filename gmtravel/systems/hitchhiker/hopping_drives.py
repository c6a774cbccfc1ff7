"""The drives that roll once for a hop: Bistromathic, Improbability, flare riding, hyperdrive."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Annotated

from pydantic import Field

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Person
from gmtravel.campaign.ship import Ship
from gmtravel.charts.places import Leg, Offset
from gmtravel.common.blocks import Facts, Line
from gmtravel.common.errors import BadInput
from gmtravel.common.options import About, Option, Options, length_in, time_in
from gmtravel.common.records import Amount, Commas, Counting
from gmtravel.common.wording import counted, listed, number
from gmtravel.dice.checks import Check
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.routing.query import Reach
from gmtravel.systems.hitchhiker import base, events
from gmtravel.systems.hitchhiker.base import ASTROGATION, BEARING, DAY, THREE_DICE, G
from gmtravel.systems.hitchhiker.rules import HitchhikerRules
from gmtravel.travel.context import ARRIVED, Aftermath, Context, Estimate, Step
from gmtravel.travel.drive import ORDINARY_LANES
from gmtravel.travel.events import FellIll
from gmtravel.travel.legs import CLOCK, strayed


class HoppingDrive(base.GurpsDrive[G]):
    """A drive whose roll is harder for a longer hop."""

    @abstractmethod
    def penalty_step(self, ctx: Context[G], legs: Sequence[Leg]) -> float:
        """The parsecs in a hop that cost a point of skill."""

    def candidates(self, ctx: Context[G], legs: Sequence[Leg]) -> Iterable[Options]:
        longest = max(leg.distance for leg in legs)
        return self.just_under(ctx, "hop_length", self.penalty_step(ctx, legs), longest)


def _scattered(leg: Leg, parsecs: float, rolls: Rolls) -> Offset:
    """Give a point `parsecs` away from the leg's end, in a random direction."""
    return strayed(leg.distance, parsecs, rolls.amount(BEARING, CLOCK))


CAROUSING = RollSpec(
    "carousing", "Carousing", "hitchhiker.bistromathic", "A helper", dice=THREE_DICE
)
DOWNTIME = RollSpec("downtime", "How long the drive is down", "hitchhiker.bistromathic")
Helper = Annotated[base.Skill | str, Field(union_mode="left_to_right")]


class BistroSettings(base.GurpsSettings):
    warmup: Annotated[
        Amount, time_in("min"), Option("Minutes of warm-up, for a bonus to the roll.", "MINUTES")
    ] = 0
    helpers: Annotated[
        tuple[Helper, ...],
        Field(max_length=10),
        Commas,
        Option("Helpers' names or Carousing skills: Oolon,12.", "WHO"),
    ] = ()


BistroContext = Context[BistroSettings]


class Bistromathic(HoppingDrive[BistroSettings]):
    """The Bistromathic drive: the fastest there is, when the bill comes out right."""

    name = "bistromathic"
    title = "Bistromathic drive"
    settings = BistroSettings
    roll_specs = (ASTROGATION, CAROUSING, DOWNTIME)
    outcomes = (ARRIVED, events.NO_JUMP, events.DRIVE_FAILURE)

    def prep_hours(self, ctx: BistroContext, leg: Leg) -> float:
        return ctx.settings.warmup / 60

    def modifiers(self, ctx: BistroContext, leg: Leg) -> Iterable[tuple[str, float]]:
        rule = self.rules.bistromathic
        yield "warm-up", min(rule.most_warmup_bonus, ctx.settings.warmup // rule.warmup_minutes)
        yield "distance", -(leg.distance // rule.parsecs_per_penalty)

    def best_case(self, ctx: BistroContext, leg: Leg) -> int:
        return self.check(ctx, leg).target + len(ctx.settings.helpers)

    def _helpers(self, ctx: BistroContext) -> Iterator[tuple[RollSpec, Check]]:
        for count, helper in enumerate(ctx.settings.helpers, 1):
            if isinstance(helper, int):
                name, terms = "", [("Carousing", helper)]
            else:
                person = ctx.ship.person(helper)
                name, terms = person.name, self._carousing(ctx, person)
            spec = CAROUSING._replace(about=f"Carousing ({name or f'helper {count}'})")
            yield spec.by(name), self.gurps(*terms)

    def _carousing(self, ctx: BistroContext, person: Person) -> list[tuple[str, int]]:
        if "carousing" in person.skills:
            return [("Carousing", person.skills["carousing"])]
        health = ctx.ship.scores(person).get("HT", base.AVERAGE)
        return [("HT", health), ("no Carousing", self.rules.carousing_default)]

    def faults(self, ctx: BistroContext) -> Iterator[str]:
        people = [ctx.ship.person(each) for each in ctx.settings.helpers if isinstance(each, str)]
        for person in people:
            if people.count(person) > 1:
                raise BadInput(f"--helpers names {person.name} twice.")
            if not person.can_work(ctx.ship.now):
                yield f"{person.name} is not well enough to help."

    def navigate(self, ctx: BistroContext, leg: Leg, rolls: Rolls) -> Step:
        helped = (rolls.check(*helper) for helper in self._helpers(ctx))
        check = self.check(ctx, leg, ("helpers", sum(1 if verdict else -1 for verdict in helped)))
        prep = self.prep_hours(ctx, leg)
        if check.target < self.rules.checks.least_skill and not ctx.bars.override:
            return Step(events.NO_JUMP, prep)
        if verdict := self.astrogate(ctx, check, rolls):
            return Step(ARRIVED, prep + self.travel_hours(ctx, leg))
        if not verdict.critical:
            return Step(events.NO_JUMP, prep)
        minutes = rolls.amount(DOWNTIME, self.rules.bistromathic.downtime_minutes)
        left = events.WaitersLeft(downtime_minutes=minutes)
        return Step(events.DRIVE_FAILURE, prep, downtime_hours=minutes / 60, events=[left])

    def aftermath(
        self, ctx: BistroContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[BistroSettings]:
        ship = ctx.ship
        if step.outcome == ARRIVED:
            return Aftermath(ship, [events.NearTheMark(au=self.rules.bistromathic.lands_within_au)])
        if step.outcome == events.NO_JUMP:
            return Aftermath(ship, [events.BillWrong()])
        down = Condition("drive down", ship.now, ship.now + step.downtime_hours, bars=True)
        return Aftermath(ship.suffering(down))

    def penalty_step(self, ctx: BistroContext, legs: Sequence[Leg]) -> float:
        return self.rules.bistromathic.parsecs_per_penalty


HOW_FAR = RollSpec("scatter", "How far off the improbable place is", "hitchhiker.improbability")
PLACE = RollSpec("place", "An improbable place", "hitchhiker.places")
DIMENSION = RollSpec("dimension", "Another dimension", "hitchhiker.dimensions")
TOLERANCE = RollSpec(
    "tolerance:", "Improbability tolerance", "hitchhiker.improbability", "player", dice=THREE_DICE
)
EFFECT = RollSpec("effect:", "What improbability does", "hitchhiker.oddities")
HULL = RollSpec("hull", "What happens to an unproofed hull", "hitchhiker.unproofed")
ASTRAY_IN_PROBABILITY = "another dimension"
_EFFECTS = {  # for each result of the roll against HT: its table, and the condition that it gives
    "failure": ("oddities", "oddity"),
    "critical-failure": ("misfortunes", "misfortune"),
    "critical-success": ("gifts", "gift"),
}


class ImprobableSettings(base.GurpsSettings):
    iq: Annotated[Counting | None, Option("Calculate by hand, with this IQ.", "N")] = None
    hop: Annotated[bool, Option("The drive is fitted for probability hops.")] = False
    unproofed: Annotated[bool, Option("The hull has no Improbability Proofing.")] = False
    heart: Annotated[bool, Option("The drive's one-pound heart is in its place.")] = True
    damaged: Annotated[bool, About("The drive needs repair.")] = False


ImprobableContext = Context[ImprobableSettings]


def improbable_place(rules: HitchhikerRules, rolls: Rolls) -> tuple[str, Event]:
    """Roll an improbable place, and give its name and the event that describes it."""
    text = rolls.table(PLACE, rules.places)
    return text.partition(":")[0], events.Improbable(row=text, scene="elsewhere")


class Improbability(HoppingDrive[ImprobableSettings]):
    """The Infinite Improbability drive."""

    name = "improbability"
    title = "Infinite Improbability drive"
    settings = ImprobableSettings
    roll_specs = (ASTROGATION, HOW_FAR, BEARING, PLACE, DIMENSION, TOLERANCE, EFFECT, HULL)
    outcomes = (ARRIVED, events.ELSEWHERE, events.OTHER_DIMENSION)

    @cached_property
    def stock_ship(self) -> Ship[ImprobableSettings]:
        return super().stock_ship.refitted(ImprobableSettings, hop=True)

    def fit(self, ship: ImprobableSettings) -> base.Fit:
        fit = super().fit(ship)
        times = self.rules.probability_hop.fitting if ship.hop else 1
        return fit._replace(cost=fit.cost * times, mass=fit.mass * times, size=fit.size * times)

    def prep_hours(self, ctx: ImprobableContext, leg: Leg) -> float:
        rule, iq = self.rules.improbability, ctx.settings.iq
        return (max(1, rule.hand_minutes - iq) if iq else rule.computer_minutes) / 60

    def modifiers(self, ctx: ImprobableContext, leg: Leg) -> Iterable[tuple[str, float]]:
        yield "distance", -(leg.distance // self.rules.improbability.parsecs_per_penalty)

    def faults(self, ctx: ImprobableContext) -> Iterator[str]:
        if not ctx.settings.heart:
            yield "Without its heart, the drive is dead. When it is back, type `set heart yes`."
        if ctx.settings.damaged:
            modifier = self.rules.improbability.repair_modifier
            repairs = f"Repairs are at {modifier}, in a Normality suit"
            yield f"The drive is damaged. {repairs}; then `set damaged no`."

    def navigate(self, ctx: ImprobableContext, leg: Leg, rolls: Rolls) -> Step:
        hours = self.estimate(ctx, leg).hours
        if verdict := self.astrogate(ctx, self.check(ctx, leg), rolls):
            return Step(ARRIVED, hours)
        if verdict.critical:
            return Step(events.OTHER_DIMENSION, hours)
        parsecs = rolls.amount(HOW_FAR, self.rules.improbability.scatter)
        return Step(events.ELSEWHERE, hours, reached=_scattered(leg, parsecs, rolls))

    def aftermath(
        self, ctx: ImprobableContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[ImprobableSettings]:
        ship, told, place = ctx.ship, [], ""
        if step.outcome == events.ELSEWHERE:
            place, event = improbable_place(self.rules, rolls)
            told.append(event)
        elif step.outcome == events.OTHER_DIMENSION:
            ship, event = self.shifted(ship, rolls)
            told.append(event)
        if ship.settings.unproofed:
            befalls = rolls.table(HULL, self.rules.unproofed)
            ship = ship.suffering(Condition("improbable hull", ship.now, note=befalls))
            told.append(events.Improbable(row=befalls))
        return Aftermath(ship, told, list(self._tolerance(ship, rolls)), place_name=place)

    def shifted(
        self, ship: Ship[ImprobableSettings], rolls: Rolls
    ) -> tuple[Ship[ImprobableSettings], Event]:
        differs = rolls.table(DIMENSION, self.rules.dimensions)
        away = Condition(ASTRAY_IN_PROBABILITY, ship.now, note=differs)
        arrival = events.Improbable(row=differs, scene="other-dimension")
        return ship.rid_of(away.name).suffering(away), arrival

    def _tolerance(self, ship: Ship[ImprobableSettings], rolls: Rolls) -> Iterator[FellIll]:
        for person in ship.living:
            grade = rolls.check(TOLERANCE.of(person.name), self.resist(ship, person)).grade
            if grade in _EFFECTS:
                table, name = _EFFECTS[grade]
                spec = EFFECT.of(person.name)._replace(rule=f"hitchhiker.{table}")
                note = rolls.table(spec, getattr(self.rules, table))
                condition = Condition(name, ship.now, note=note, stacks=True)
                cause = f"Halfway, improbability peaked, and it was too much for {person.name}."
                yield FellIll(person=person.name, conditions=(condition,), narration=cause)

    def penalty_step(self, ctx: ImprobableContext, legs: Sequence[Leg]) -> float:
        return self.rules.improbability.parsecs_per_penalty

    def notes(self, ctx: ImprobableContext, legs: Sequence[Leg]) -> Iterator[str | Line]:
        yield "Halfway, everyone rolls against HT."
        if ctx.settings.unproofed:
            yield Line("The hull is not proofed, so something will happen to it.", "warn")


WAIT = RollSpec("wait", "Waiting for a flare", "hitchhiker.flare")
FLUNG = RollSpec("scatter", "Parsecs flung from the star", "hitchhiker.flare")


class FlareSettings(base.GurpsSettings):
    star: Annotated[
        str, Option("The star's spectral class. Default: the chart's.", "CLASS", once=True)
    ] = ""
    winged: Annotated[bool, Option("The hull is winged.")] = True
    heat_sink: Annotated[bool, About("The ship has its heat-sink.")] = True


FlareContext = Context[FlareSettings]


class Flare(base.GurpsDrive[FlareSettings]):
    """Flare riding: from star to star, on a heat-sink."""

    name = "flare"
    title = "flare riding"
    settings = FlareSettings
    roll_specs = (ASTROGATION, WAIT, FLUNG, BEARING)
    outcomes = (ARRIVED, events.OFF_COURSE, events.DRIVE_FAILURE)

    def reach(self, ctx: FlareContext) -> Reach:
        return Reach(self.rules.flare.range, lane_kinds=ORDINARY_LANES, by_star=True)

    def prep_hours(self, ctx: FlareContext, leg: Leg) -> float:
        return self.rules.flare.wait_minutes.mean() / 60

    def estimate(self, ctx: FlareContext, leg: Leg) -> Estimate:
        return super().estimate(ctx, leg)._replace(lead_hours=0)  # the wait is itself rolled

    def modifiers(self, ctx: FlareContext, leg: Leg) -> Iterable[tuple[str, float]]:
        classes, typed = self.rules.flare.classes.upper(), ctx.settings.star.strip()[:1].upper()
        if typed and typed not in classes:
            raise BadInput(f"--star {ctx.settings.star}: the classes are {listed(classes)}.")
        easiest = max(0, classes.find(self.rules.flare.easiest.upper()))
        if star := typed or leg.star.upper():
            farthest = max(easiest, len(classes) - 1 - easiest)
            steps = abs(classes.index(star) - easiest) if star in classes else farthest
            yield f"a class {star} star", -steps

    def faults(self, ctx: FlareContext) -> Iterator[str]:
        if not ctx.settings.winged:
            yield "Only a winged hull can ride a flare."
        if not ctx.settings.heat_sink:
            yield "The heat-sink is gone. When a new one is fitted, type `set heat-sink yes`."

    def navigate(self, ctx: FlareContext, leg: Leg, rolls: Rolls) -> Step:
        wait = rolls.amount(WAIT, self.rules.flare.wait_minutes) / 60
        if verdict := self.astrogate(ctx, self.check(ctx, leg), rolls):
            return Step(ARRIVED, wait + self.travel_hours(ctx, leg))
        if verdict.critical:
            return Step(events.DRIVE_FAILURE, wait, events=[events.HeatSinkLost(damage_rolls=1)])
        parsecs = rolls.amount(FLUNG, self.rules.flare.scatter)
        reached = strayed(0, parsecs, rolls.roll(BEARING, CLOCK))
        hours = wait + DAY * parsecs / self.top_speed(ctx.settings)
        flung = events.Flung(scatter_pc=parsecs)
        return Step(events.OFF_COURSE, hours, reached=reached, events=[flung])

    def aftermath(
        self, ctx: FlareContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[FlareSettings]:
        if step.outcome != events.DRIVE_FAILURE:
            return Aftermath(ctx.ship)
        ship = ctx.ship.refitted(FlareSettings, heat_sink=False)
        return Aftermath(ship.suffering(base.heavy_damage(ship.now, 1)))

    def notes(self, ctx: FlareContext, legs: Sequence[Leg]) -> Iterator[str]:
        yield "The ship can stop dead anywhere. Losing power adds 2 × 10^14 tons to it."


_SICKNESS = "hitchhiker.hyperspace_sickness"
SCATTER = RollSpec("scatter", "Parsecs off course", "hitchhiker.hyperdrive")
HEALTH = RollSpec("sickness:", "Hyperspace sickness", _SICKNESS, "player", dice=THREE_DICE)
FATIGUE = RollSpec("fatigue:", "Fatigue", _SICKNESS)
INJURY = RollSpec("injury:", "Injury", _SICKNESS)
Names = tuple[str, ...]


class HyperSettings(base.GurpsSettings):
    express: Annotated[bool, Option("Take a hyperspatial express route.", once=True)] = False
    couch: Annotated[
        Names, Commas, Option("Put these people in crash-couches, or all.", "WHO", repeat=True)
    ] = ()
    curled: Annotated[
        Names, Commas, Option("These people curl up for the trip, or all.", "WHO", repeat=True)
    ] = ()
    from_star: Annotated[
        Amount | None, length_in("au"), Option("The distance to the nearest star.", "AU", once=True)
    ] = None
    from_planet: Annotated[
        Amount | None,
        length_in("au"),
        Option("The distance to the nearest planet.", "AU", once=True),
    ] = None


HyperContext = Context[HyperSettings]


class Hyperdrive(HoppingDrive[HyperSettings]):
    """The hyperdrive: no time aboard, and a good deal outside."""

    name = "hyperdrive"
    title = "hyperdrive"
    settings = HyperSettings
    roll_specs = (ASTROGATION, SCATTER, BEARING, HEALTH, FATIGUE, INJURY)
    outcomes = (ARRIVED, events.OFF_COURSE)

    def top_speed(self, ship: HyperSettings) -> float:
        return DAY * self.rules.hyperdrive.tons * self.engines(ship) / ship.tons

    def reach(self, ctx: HyperContext) -> Reach:
        return Reach(math.inf, lane_kinds=ORDINARY_LANES | {"express"})

    def faster(self, ctx: HyperContext, leg: Leg) -> float:
        """How many times faster than plain hyperspace the leg is."""
        return self.rules.express.faster if is_express(ctx, leg) else 1

    def travel_hours(self, ctx: HyperContext, leg: Leg) -> float:
        return super().travel_hours(ctx, leg) / self.faster(ctx, leg)

    def prep_hours(self, ctx: HyperContext, leg: Leg) -> float:
        return self.travel_hours(ctx, leg) * self.rules.hyperdrive.setup_minutes / 60

    def totals(self, ctx: HyperContext, leg: Leg) -> Facts:
        energy = self.rules.hyperdrive.mwh_per_ton_parsec * ctx.settings.tons * leg.distance
        toll = self.rules.express.toll * leg.distance if is_express(ctx, leg) else 0
        return {"energy_mwh": energy, "toll": toll}

    def leg_costs(self, ctx: HyperContext, leg: Leg) -> Iterator[tuple[str, float]]:
        yield "The express route's toll", self.totals(ctx, leg)["toll"]

    def modifiers(self, ctx: HyperContext, leg: Leg) -> Iterable[tuple[str, float]]:
        days = round(self.travel_hours(ctx, leg) / self.rules.hyperdrive.hours_per_penalty, 9)
        yield "days outside", -math.floor(days)
        yield "extra engines", 1 - self.engines(ctx.settings)

    def faults(self, ctx: HyperContext) -> Iterator[str]:
        ship, rule = ctx.settings, self.rules.hyperdrive
        ctx.ship.named((*ship.couch, *ship.curled))
        for body, near, clear in (
            ("star", ship.from_star, rule.clear_of_star_au),
            ("planet", ship.from_planet, rule.clear_of_planet_au),
        ):
            if near is not None and near < clear:
                yield f"No ship enters or leaves hyperspace within {clear:g} AU of a {body}."

    def navigate(self, ctx: HyperContext, leg: Leg, rolls: Rolls) -> Step:
        prep = self.prep_hours(ctx, leg)
        if self.astrogate(ctx, self.check(ctx, leg), rolls):
            return Step(ARRIVED, prep + self.travel_hours(ctx, leg), aboard_hours=0)
        engines = {"engines": self.engines(ctx.settings)}
        parsecs = rolls.amount(SCATTER, self.rules.hyperdrive.scatter, engines)
        if is_express(ctx, leg):
            parsecs = min(parsecs, leg.distance / self.faster(ctx, leg))
        reached = _scattered(leg, parsecs, rolls)
        outside = self.travel_hours(ctx, leg._replace(distance=math.hypot(*reached)))
        wide = [events.Scattered(scatter_pc=parsecs)]
        return Step(events.OFF_COURSE, prep + outside, reached=reached, aboard_hours=0, events=wide)

    def aftermath(
        self, ctx: HyperContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[HyperSettings]:
        toll = self.totals(ctx, leg)["toll"]
        # A ship with an account is told of the payment instead.
        paid = [events.TollPaid(toll=toll)] if toll and ctx.ship.funds is None else []
        return Aftermath(ctx.ship, paid, list(self._sickness(ctx.ship, rolls)))

    def _sickness(self, ship: Ship[HyperSettings], rolls: Rolls) -> Iterator[FellIll]:
        rule, now = self.rules.hyperspace_sickness, ship.now
        couched, curled = {*ship.named(ship.settings.couch)}, {*ship.named(ship.settings.curled)}
        for person in (each for each in ship.living if each.name not in couched):
            check = self.resist(ship, person, ("curled up", rule.curled * (person.name in curled)))
            if verdict := rolls.check(HEALTH.of(person.name), check):
                continue
            points = rolls.roll(FATIGUE.of(person.name), rule.fatigue)
            rested = now + points * rule.minutes_per_fatigue / 60
            ills = [Condition("fatigue", now, rested, points=points, taken_from="ST")]
            if -verdict.margin >= rule.injured_by:
                points = rolls.roll(INJURY.of(person.name), rule.injury)
                ills.append(Condition("injury", now, points=points, taken_from="HT"))
            cause = f"Hyperspace sickness: {person.name} had no crash-couch."
            yield FellIll(person=person.name, conditions=tuple(ills), narration=cause)

    def penalty_step(self, ctx: HyperContext, legs: Sequence[Leg]) -> float:
        slowest = min(self.faster(ctx, leg) for leg in legs)
        hours = self.rules.hyperdrive.hours_per_penalty
        return self.top_speed(ctx.settings) * slowest * hours / DAY

    def notes(self, ctx: HyperContext, legs: Sequence[Leg]) -> Iterator[str | Line]:
        energy = sum(self.totals(ctx, leg)["energy_mwh"] for leg in legs)
        toll = sum(self.totals(ctx, leg)["toll"] for leg in legs)
        near = self.rules.hyperdrive.clear_of_planet_au
        yield f"Only the set-up time passes aboard. The trip uses {number(energy)} MWh."
        yield f"The ship comes out about {near:g} AU from its target."
        if express := sum(leg.distance for leg in legs if is_express(ctx, leg)):
            stations = express // self.rules.express.station_every
            passes = f", and it passes {counted(stations, 'service station')}" if stations else ""
            yield Line(f"The express route's toll is ${number(toll)}{passes}.")


def is_express(ctx: HyperContext, leg: Leg) -> bool:
    return ctx.settings.express or leg.lane == "express"
