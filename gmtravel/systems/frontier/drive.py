"""The Void drive, as the planner and the timeline see it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Literal

from gmtravel.campaign.conditions import Condition, in_words
from gmtravel.campaign.events import Event, for_both
from gmtravel.campaign.people import CrewSpec, Person
from gmtravel.campaign.ship import changes
from gmtravel.campaign.voyage import Memo, Voyage
from gmtravel.charts.places import Leg, Stop
from gmtravel.common.blocks import Grid, Line, Report, Row
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Options
from gmtravel.common.wording import counted, listed, number, percent
from gmtravel.dice.live import Given
from gmtravel.dice.rolls import Rolls
from gmtravel.routing.query import Reach
from gmtravel.systems.frontier import events, navigation, roll_specs, sickness
from gmtravel.systems.frontier.navigation import Crossing, Jump, is_local
from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidContext, VoidSettings, VoidShip
from gmtravel.travel.bars import unfit
from gmtravel.travel.context import Aftermath, Estimate, Fares, Job, Prices, Step, Upkeep, Way
from gmtravel.travel.drive import ORDINARY_LANES, Care, Drive
from gmtravel.travel.times import Times, mixed

BREAKDOWN = "breakdown"
_LANE_KINDS = ORDINARY_LANES | {"express"}
_VOID_ONLY = ("hours", "escape", "uncharted", "hazard", "sedate", "freeze")
SCORES = {
    "STR": ("Strength",),
    "STA": ("Stamina",),
    "DEX": ("Dexterity", "DX"),
    "RS": ("Reaction Speed", "Reaction"),
    "INT": ("Intuition",),
    "LOG": ("Logic",),
    "PER": ("Personality",),
    "LDR": ("Leadership",),
}
_SKILLS = {
    "astrogation": ("astrogator", "navigation", "navigator"),
    "piloting": ("pilot",),
    "medical": ("medic", "medicine", "doctor"),
    "psycho-social": ("psycho-sociologist", "psycho-sociology", "psychology"),
    "technician": ("technical", "tech"),
    "engineering": ("engineer",),
    "computer": ("computers", "computer specialist"),
}


class VoidDrive(Drive[VoidSettings]):
    name = "void"
    title = "Void drive"
    unit = "ly"
    settings = VoidSettings
    roll_specs = roll_specs.VOYAGE
    outcomes = events.OUTCOMES
    rule_keys = ("frontier.timing", "frontier.jump_speed", "frontier.plot_hours_per_ly")
    calendar = "galactic-standard"
    lead_heading = "Jumps after"
    late_orders = ("--brake",)
    off_lane_advice = "Add --uncharted to try a new route."
    finding = "frontier locate"
    local = True
    misjump_rolls: Mapping[str, Given] = {}  # `Jump` heeds `must_misjump` instead

    def __init__(self, rules: FrontierRules) -> None:
        self.rules = rules

    @cached_property
    def care(self) -> Care[VoidSettings]:  # type: ignore[override]
        from gmtravel.systems.frontier.care import VoidCare

        return VoidCare(self.rules)

    @cached_property
    def crew_spec(self) -> CrewSpec:
        races = tuple(self.rules.races)
        average = self.rules.passenger_score
        return CrewSpec(SCORES, _SKILLS, required=("INT", "STA"), average=average, races=races)

    @property
    def stock_crew(self) -> tuple[Person, ...]:
        scores = dict.fromkeys(SCORES, self.rules.passenger_score)
        skills = {"astrogation": self.rules.hired_astrogator}
        return (Person("Astrogator", "Astrogator", "human", scores, skills),)

    def first_leg_differs(self, ctx: VoidContext) -> bool:
        return ctx.settings.escape

    def reach(self, ctx: VoidContext) -> Reach:
        lanes: Literal["too", "only"] = "too" if ctx.settings.uncharted else "only"
        return Reach(self.rules.longest_leg, lanes, _LANE_KINDS, first_leg_free=True, rounded=1)

    def estimate(self, ctx: VoidContext, leg: Leg) -> Estimate:
        price = self._fuel_price(ctx)
        if is_local(leg):
            trip = Crossing(self.rules, ctx.settings, leg)
            facts, totals = {"thrust": trip.pace}, {"fuel_cost": trip.fuel * price}
            return Estimate(0, trip.hours, trip.fuel, rolls=0, facts=facts, totals=totals)
        jump = Jump(self.rules, ctx, leg)
        return Estimate(
            jump.before_launch,
            jump.accelerating + jump.braking,
            jump.fuel,
            jump.to_void,
            facts={"void_in": jump.to_void, "thrust": jump.thrust},
            totals={
                "plot_hours": jump.full_plot,
                "void_seconds": jump.void_seconds,
                "fuel_cost": jump.fuel * price,
            },
        )

    def faults(self, ctx: VoidContext) -> Iterator[str]:
        if ctx.settings.circuit == "gone":
            yield "The ship has no jump circuit. Use `frontier circuit --new` or `frontier rig`."
        if ctx.settings.field_damaged:
            yield "The transit field is damaged. After the repair, type `set field-damaged no`."

    def bars(self, ctx: VoidContext, legs: Sequence[Leg]) -> Iterator[str]:
        ship = ctx.settings
        for name in _VOID_ONLY if is_local(legs[0]) else ():
            if getattr(ship, name) not in (None, False, ()):
                ctx.warn(f"--{name} does nothing within a system, where there is no jump.")
        for text in ship.hazard:  # a mistyped one is an error even where no roll would use it
            navigation.typed_hazard(self.rules, text)
        yield from self._hurry_bars(ship)
        if is_local(legs[0]):
            return
        if ship.escape or ship.hours is not None:
            yield from _service_bars(ship, "smoke a jump")
        full_plot = self.rules.full_plot_hours(min(leg.distance for leg in legs))
        if ship.hours is not None and ship.hours > full_plot + 1e-9:
            yield f"The whole plot takes only {number(full_plot)} hours, so --hours can be no more."
        if ship.circuit == "rigged" and len(legs) > 1:
            yield "A jury-rigged circuit is good for one jump. Go to the next stop only."
        yield from self.faults(ctx)
        yield from sickness.precaution_bars(ctx.ship)

    def _hurry_bars(self, ship: VoidSettings) -> Iterator[str]:
        pace = navigation.pace_of(self.rules, ship)
        if pace > self.rules.most_pace:
            yield f"No crew can stand a pace above ADF {self.rules.most_pace}."
        if ship.brake and ship.brake > self._most_brake(ship):
            yield f"This crew cannot stand braking above ADF {self._most_brake(ship)}."
        if ship.brake and ship.brake < pace:
            yield f"Braking cannot be gentler than the pace, ADF {pace}."
        if (factor := max(pace, ship.brake or 1)) == 1:
            return
        if ship.ion:
            yield "Anything above ADF 1 needs atomic engines, and these are ion."
        if factor > ship.adf:
            yield f"The ship can make only ADF {ship.adf}."
        if ship.hull_damage:
            yield "With hull damage, the ship must keep to ADF 1."
        yield from _service_bars(ship, "hurry")

    def _most_brake(self, ship: VoidSettings) -> int:
        return self.rules.most_brake.sathar if ship.sathar else self.rules.most_brake.crew

    def trade_offs(self, ctx: VoidContext, leg: Leg) -> Iterator[Options]:
        """List the ways to fly that are worth comparing. Only the hardest braking is offered."""
        rules, ship = self.rules, ctx.settings
        if is_local(leg):
            yield from super().trade_offs(ctx, leg)
            return
        most = min(ship.adf, 20) if ship.can_hurry else 1
        brake, paces = min(most, self._most_brake(ship)), range(1, min(most, rules.most_pace) + 1)
        jump = Jump(rules, ctx, leg)
        plots = (jump.least_plot, *(jump.full_plot * n / 10 for n in range(1, 11)))
        run_up = rules.plot_scale * rules.run_up_hours
        for pace in paces:
            hard = max(brake, pace) if brake > 1 else None
            yield changes(VoidSettings, pace=pace, brake=hard, hours=None, escape=False)
            for hours in dict.fromkeys(round(each, 9) for each in plots):
                if hours >= jump.least_plot and (pace == 1 or hours < run_up / (pace - 1)):
                    yield changes(VoidSettings, pace=pace, brake=hard, hours=hours, escape=False)

    def reordered(self, ctx: VoidContext, leg: Leg, elapsed: float, planned: float) -> Memo:
        """The ship keeps its speed, which has risen evenly toward that of the planned jump."""
        if is_local(leg):
            return ()
        to_gain = self.rules.run_up_hours * (1 - elapsed / planned) if planned else 0
        return (elapsed + to_gain / Jump(self.rules, ctx, leg).pace,)

    def retimed(self, was: VoidContext, ctx: VoidContext, voyage: Voyage) -> Voyage | None:
        """Scale the new braking time by the share of the braking that is still to do."""
        assert voyage.landing
        if is_local(voyage.stops[0].leg):
            return None
        (old,) = voyage.landing.memo or (Jump(self.rules, was, voyage.stops[0].leg).brake,)
        new = ctx.settings.brake if ctx.settings.brake != was.settings.brake else None
        if ctx.settings.hull_damage and not was.settings.hull_damage:
            new = 1
        landing = voyage.landing._replace(memo=(new or old,))
        return voyage._replace(landing=landing, wait=voyage.wait * float(old) / float(new or old))

    def jobs(self, ctx: VoidContext) -> Iterable[Job]:
        yield Job("astrogation", "--skill", bool(ctx.settings.skill), self.rules.hired_astrogator)

    def upkeep(self, ctx: VoidContext) -> Sequence[Upkeep]:
        if ctx.settings.ion and not ctx.settings.jumps_between_overhauls:
            return ()
        rule, ship = self.rules.overhaul, ctx.settings
        between = ship.jumps_between_overhauls
        level, name = ctx.ship.best("engineering", None, rule.stand_in)

        def times(rolls: Rolls | None) -> Times:
            names = {"level": level}
            saved = {0.0: 1.0}
            if level > 0 and rolls:
                saved = {rolls.amount(roll_specs.OVERHAUL.by(name), rule.less, names): 1}
            elif level > 0:
                saved = rule.less.chances(names)
            each = ({ship.engines * max(rule.least, rule.hours - n): c} for n, c in saved.items())
            return mixed(each)

        assumed = f"Nobody aboard has engineering skill, so level {level} is assumed."
        overhaul = Upkeep(
            "overhaul",
            roll_specs.OVERHAUL.rule,
            due=ship.jumps_since_overhaul >= between if between else None,
            times=times,
            changes=lambda _: changes(VoidSettings, jumps_since_overhaul=0),
            bars=[*filter(None, [unfit(ctx.ship, "engineering")])],
            by=name,
            stand_in="" if "engineering" in ctx.ship.crew.by_skill else assumed,
            risk=f"The first overdue jump adds {rule.overdue}% to the chance of a breakdown.",
        )
        return [overhaul]

    def crew_risk(self, ctx: VoidContext, stops: Sequence[Stop], chances: Sequence[float]) -> float:
        from gmtravel.systems.frontier.crew_risk import crew_risk

        return crew_risk(self.rules, ctx, stops, chances)

    def ways(self, ctx: VoidContext, legs: Sequence[Leg]) -> Iterator[Way]:
        steady = changes(VoidSettings, pace=1, brake=None, hours=None, escape=False)
        yield Way("Steady", steady)
        least = navigation.pace_of(self.rules, ctx.settings.with_values(steady))
        for brake in range(least + 1, min(self._most_brake(ctx.settings), 20) + 1):
            yield Way("Brake hard", {**steady, "brake": brake})
        for pace in range(least + 1, self.rules.most_pace + 1):
            yield Way("Hurry", {**steady, "pace": pace})
        if not is_local(legs[0]):
            yield Way("Smoke it", {**steady, "escape": True})

    def describe(self, ctx: VoidContext, legs: Sequence[Leg]) -> Report:
        if is_local(legs[0]):
            thrust = Crossing(self.rules, ctx.settings, legs[0]).event().words(ctx.calendar.span)
            return Report([*thrust, *_faults(ctx)], {"breakdown_chance": 0})
        breakdown = self._breakdown_chance(ctx, legs)
        lines = [*self._notes(ctx, legs), *_faults(ctx)]
        if breakdown > 0:
            said = f"Chance of a breakdown: {percent(breakdown)}."
            lines.append(Line(said, "warn" if breakdown > 0.5 else "plain"))
        return Report(lines, {"breakdown_chance": breakdown})

    def _breakdown_chance(self, ctx: VoidContext, legs: Sequence[Leg]) -> float:
        ship, voyage = ctx.settings, ctx.ship.voyage
        jumps, between = ship.jumps_since_overhaul, ship.jumps_between_overhauls
        maintains = ctx.maintain and not any(job.bars for job in self.upkeep(ctx))
        begun = voyage and voyage.under_way and voyage.stops[0].leg == legs[0]
        if begun and voyage and voyage.landing and between:
            jumps -= 1  # this leg's jump is counted already
        spared, hours = 1.0, 0.0
        for index, jump in enumerate(navigation.jumps_along(self.rules, ctx, legs)):
            overhauled = maintains and between and jumps >= between and (index or not begun)
            jumps = 1 if overhauled else jumps + 1
            age = navigation.age_in_years(ctx, hours + jump.to_void)
            spared *= 1 - jump.breakdown_percent(age, ship.overdue(jumps)) / 100
            hours += jump.hours
        return round(1 - spared, 12)

    def _notes(self, ctx: VoidContext, legs: Sequence[Leg]) -> Iterator[Line]:
        jump = Jump(self.rules, ctx, legs[0])
        who = "Astrogators in shifts" if jump.shifts else jump.astrogator or "Astrogator"
        yield Line(
            f"{who} (level {number(jump.level)}) gets {number(jump.plotted)} of the "
            f"{number(jump.full_plot)} hours needed to plot the {'first ' * (len(legs) > 1)}jump.",
            "plain" if jump.plotted < jump.full_plot else "quiet",
        )
        in_void = ctx.calendar.span(jump.void_seconds / 3600)
        steady = f"The ship reaches jump speed at a steady ADF {number(jump.thrust)}"
        yield Line(f"{steady}, then spends {in_void} in the Void.", "quiet")
        if ctx.settings.service == "express":
            yield Line(
                f"An express liner flies at pace {self.rules.express.pace} or more.", "quiet"
            )
        if jump.too_little_plot:
            yield Line("Too little is plotted for any chance, so the ship will misjump.", "bad")
        if new := sum(navigation.is_new_route(ctx, leg) for leg in legs):
            which = "This is a new route" if len(legs) == 1 else f"New routes: {new} of the legs"
            yield Line(f"{which}. A new route needs its own navigation roll.", "warn")
        if ctx.settings.circuit_is_worn:
            yield Line("The jump circuit is worn out.", "bad")
        for peril in dict.fromkeys(peril for leg in legs for peril in leg.perils):
            if navigation.points_for(self.rules, peril) is None:
                yield Line(f"The rules give no figure for {peril.kind} ({peril.exposure}).", "warn")

    def working(self, ctx: VoidContext, leg: Leg) -> Event | None:
        if is_local(leg):
            return None
        jump = Jump(self.rules, ctx, leg)
        return events.VoidTiming(
            to_void=jump.to_void,
            pace=jump.pace,
            plotted=jump.plotted,
            whole_plot=jump.full_plot,
            braking=jump.braking,
            brake=jump.brake,
        )

    def prepare(self, ctx: VoidContext, rolls: Rolls) -> VoidShip:
        ship = ctx.settings
        if not ctx.in_campaign or ship.circuit_life is not None or ship.circuit != "fitted":
            return ctx.ship
        life = self.true_life(ship.circuit_estimate, rolls)
        return ctx.ship.refitted(VoidSettings, circuit_life=life)

    def true_life(self, estimate: int | None, rolls: Rolls) -> int:
        if estimate is None:
            return max(0, rolls.roll(roll_specs.LIFE, self.rules.circuit_life))
        spec = roll_specs.LIFE._replace(rule="frontier.salvage_life")
        return max(0, estimate * rolls.roll(spec, self.rules.salvage_life) // 100)

    def navigate(self, ctx: VoidContext, leg: Leg, rolls: Rolls) -> Step:
        if not is_local(leg):
            return Jump(self.rules, ctx, leg).fly(rolls)
        if ctx.must_misjump:
            raise BadInput("There is no jump within a system, so there can be no misjump.")
        return Crossing(self.rules, ctx.settings, leg).fly()

    def aftermath(
        self, ctx: VoidContext, leg: Leg, step: Step, rolls: Rolls
    ) -> Aftermath[VoidSettings]:
        rules, ship = self.rules, ctx.ship
        if is_local(leg):
            return Aftermath(ship, [Crossing(rules, ctx.settings, leg).event()])
        if step.outcome == events.NO_JUMP:
            return Aftermath(ship)
        jump = Jump(rules, ctx, leg)
        crossed = sickness.Transit(rules, ship, rolls, jump.void_seconds)
        ship = crossed.ship
        # One description of the Void serves a voyage, unless the table is to stop there again.
        sight = sickness.void_sight(rules, ship) if ctx.progress.first or crossed.has_scene else ""
        told = [events.InTheVoid(seconds=jump.void_seconds, sight=sight), *crossed.events]
        overdue = ship.settings.overdue(ship.settings.jumps_since_overhaul)
        percent = jump.breakdown_percent(navigation.age_in_years(ctx), overdue)
        if broke := bool(percent) and rolls.happens(roll_specs.BREAKDOWN, percent):
            note = "the referee decides what broke; after the repair, type `set ship no breakdown`"
            ship = ship.suffering(Condition(BREAKDOWN, ship.now, note=note))
            told.append(events.BrokeDown())
        planned = ctx.maintain and ship.voyage and not ship.voyage.goal.is_at(ctx.bound_for)
        if ship.settings.jumps_between_overhauls and not overdue and not planned:
            told.append(events.OverhaulDue())
        if jump.too_little_plot:
            told.append(events.TooLittlePlot())
        if ctx.settings.circuit == "gone":
            told.append(events.CircuitBurnedOut())
        new_route = bool(ship.place.key) and not leg.bare and not leg.lane
        if charted := new_route and step.arrives:
            told.append(events.RouteCharted())
        summary = partial(events.Crossed, breakdown=broke, breakdown_chance=percent / 100)
        if crossed.secretly_ill:
            told += for_both(lambda players: summary(saves=crossed.as_known(players)))
        else:
            told.append(summary(saves=crossed.as_known(players=False)))
        return Aftermath(ship, told, crossed.sick, charted=charted)

    def status(self, ctx: VoidContext) -> Report:
        ship, age = ctx.settings, navigation.age_in_years(ctx)
        estimate = ship.circuit_estimate
        rated = self.rules.circuit_guarantee if estimate is None else estimate
        circuit = {
            "fitted": f"{number(ship.circuit_jumps)} of about {counted(rated, 'jump')} used",
            "rigged": "jury-rigged, good for one jump",
            "gone": "none",
        }[ship.circuit] + ("; worn out" if ship.circuit_is_worn else "")
        if ship.circuit_life is not None and ship.circuit == "fitted":
            circuit += f" (secretly, its life is {number(ship.circuit_life)})"
        rows = [Row(("Circuit", circuit), "bad" if ship.circuit_is_worn else "plain")]
        if age >= 1:
            rows.append(Row(("Age", counted(int(age), "year"))))
        due = None
        if ship.jumps_between_overhauls:
            due = ship.jumps_between_overhauls - ship.jumps_since_overhaul
            said = "due now; `service` does it"
            if due > 0:
                said = f"in {counted(due, 'jump')}"
            rows.append(Row(("Overhaul", said), "plain" if due > 0 else "warn"))
        if ship.freeze_fields is not None:
            rows.append(Row(("Freeze fields", number(ship.freeze_fields))))
        parts = {"hull": ship.hull_damage, "transit field": ship.field_damaged}
        if damaged := [part for part, hurt in parts.items() if hurt]:
            rows.append(Row(("Damage", ", ".join(damaged)), "warn"))
        facts = {"worn": ship.circuit_is_worn, "jumps_to_overhaul": due, "age_years": age}
        return Report([Grid(("", ""), rows)], facts)

    def fuel_name(self, ctx: VoidContext) -> str:
        return "units" if ctx.settings.ion else "pellets"

    def prices(self, ctx: VoidContext) -> Prices:
        fares = Fares(self.rules.fares, "journey", "ly")
        return Prices("Cr", {"any": self._fuel_price(ctx)}, fares)

    def _fuel_price(self, ctx: VoidContext) -> float:
        return self.rules.ion_fuel if ctx.settings.ion else self.rules.atomic_fuel


def _service_bars(ship: VoidSettings, risk: str) -> Iterator[str]:
    if ship.service == "corporate":
        yield f"Corporate ships never {risk}, except for express liners."
    if ship.service == "military" and not ship.emergency:
        yield f"Military ships {risk} only in an --emergency."


def _faults(ctx: VoidContext) -> Iterator[Line]:
    if programs := sickness.damaged_programs(ctx.ship):
        names = listed(map(in_words, programs))
        yield Line(f"Damaged programs: {names}. The referee decides the effect.", "warn")
    if ctx.ship.has(BREAKDOWN):
        yield Line("A breakdown has not been repaired.", "warn")
