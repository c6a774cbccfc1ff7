"""What the eight drives share: GURPS success rolls, engines, and advice on how to fly."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import Field

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import CrewSpec, Person
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Leg
from gmtravel.common.blocks import Facts, Line, Report
from gmtravel.common.options import Option, Options, length_in
from gmtravel.common.records import Counting, Positive
from gmtravel.common.wording import counted, listed, number
from gmtravel.dice.checks import REFEREE, Check, Grade, Modifier, Verdict, total, working
from gmtravel.dice.dice import Dice, Throw
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.hitchhiker import events
from gmtravel.systems.hitchhiker.rules import Checks, Engine, HitchhikerRules
from gmtravel.travel.context import Act, Context, Estimate, Job, Prices, Way
from gmtravel.travel.drive import Care, Drive
from gmtravel.travel.expected_time import ExpectedTime
from gmtravel.travel.legs import CLOCK, hops

THREE_DICE = Dice(3, 6)
_EXPERT = 16  # from here, 6 is a critical success and 17 no critical failure


@lru_cache(maxsize=512)
def success_roll(rule: Checks, modifiers: tuple[Modifier, ...]) -> Check:
    target = int(total(modifiers))
    return Check(THREE_DICE, target, under=True, working=modifiers, grade=partial(_grade, rule))


def _grade(rule: Checks, check: Check, throw: Throw) -> Grade:
    roll, skill = throw.value, check.target
    if roll <= rule.critical_success + (skill >= _EXPERT - 1) + (skill >= _EXPERT):
        return "critical-success"
    if roll >= rule.always_fails + (skill >= _EXPERT) or roll - skill >= rule.critical_miss:
        return "critical-failure"
    return "success" if roll <= min(skill, rule.always_fails - 1) else "failure"


Skill = Annotated[int, Field(ge=0, le=100)]


class GurpsSettings(Settings):
    skill: Annotated[Skill | None, Option("The Astrogation skill for this drive.", "N")] = None
    hop_length: Annotated[
        Positive | None,
        length_in("pc"),
        Option("Split the trip into hops of this length.", "PARSECS"),
    ] = None
    tons: Annotated[Positive, Option("The ship's mass when loaded.", "TONS")] = 1000
    volume: Annotated[Positive, Option("The ship's size, in cubic yards.", "CY")] = 1000
    engines: Annotated[
        Counting | None, Option("Number of engines. Default: fewest needed.", "N")
    ] = None
    speed: Annotated[
        Positive | None, length_in("pc"), Option("Limit the speed, in parsecs a day.", "PARSECS")
    ] = None


DAY = 24
AVERAGE = 10  # of any attribute that is not on the sheet
_SCORES = {"ST": ("Strength",), "DX": ("Dexterity",), "IQ": ("Intelligence",), "HT": ("Health",)}

_RULE = "hitchhiker.checks"
ASTROGATION = RollSpec(
    "astrogation", "Astrogation", _RULE, "The astrogator", navigation=True, dice=THREE_DICE
)
BEARING = RollSpec("bearing", "Which way the ship strays", "hitchhiker.scatter", dice=CLOCK)
_HOPELESS = 20  # times the trip's own length
_GRACE_HOURS = 24

G = TypeVar("G", bound=GurpsSettings)


class Fit(NamedTuple):
    """A drive as it is built into one hull."""

    engines: int
    cost: float
    mass: float
    size: float
    power_mw: float
    speed: float


class GurpsCare(Care[G]):
    boons = ("gift",)

    def treat(self, ctx: Context[G], person: Person, how: str, rolls: Rolls) -> Act:
        act = super().treat(ctx, person, how, rolls)
        told = [*act.events, events.CureAssured()]
        return act._replace(events=told, rule_keys=["hitchhiker.care"])


class GurpsDrive(Drive[G]):
    care: Care[G] = GurpsCare()
    unit = "pc"
    calendar = "gregorian"
    daily = False  # it rolls each day, and not once for a hop
    manoeuvre_engines = "needed"
    why_hopeless = ""

    def __init__(self, rules: HitchhikerRules) -> None:
        self.rules = rules
        self._expected = ExpectedTime(self)
        self.rule_keys = (f"hitchhiker.{self.name.replace('-', '_')}",)

    @property
    def speciality(self) -> str:
        return f"astrogation-{self.name}"

    @cached_property
    def crew_spec(self) -> CrewSpec:
        skills = {
            "astrogation": (
                *("astrogator", "navigation", "navigator"),
                *("navigation (space)", "navigation (hyperspace)"),
            ),
            self.speciality: (f"astrogation ({self.name})", f"navigation ({self.name})"),
            "piloting": ("pilot", "piloting (starship)"),
            "carousing": (),
        }
        return CrewSpec(_SCORES, skills, average=AVERAGE)

    @property
    def stock_crew(self) -> tuple[Person, ...]:
        skills = dict.fromkeys(("astrogation", "piloting"), self.rules.stock_skill)
        return (Person("Astrogator", "Astrogator", "", {"IQ": AVERAGE, "HT": AVERAGE}, skills),)

    # The build.

    @cached_property
    def _own_rule(self) -> Any:
        return getattr(self.rules, self.name.replace("-", "_"))

    def top_speed(self, ship: G) -> float:
        """Give the top speed in parsecs a day. A drive with no fixed speed overrides this."""
        return float(self._own_rule.speed)

    def speed(self, ship: G) -> float:
        return min(self.top_speed(ship), ship.speed or math.inf)

    def full_speed(self, ship: G) -> float:
        """Give the lowest whole `--speed` that does not slow the ship."""
        return math.ceil(self.top_speed(ship))

    def engines_needed(self, ship: G) -> int:
        engine: Engine = self._own_rule.engine
        return math.ceil(round(ship.tons / (engine.carries or ship.tons), 9)) or 1

    def engines(self, ship: G) -> int:
        return ship.engines or self.engines_needed(ship)

    def fit(self, ship: G) -> Fit:
        engine: Engine = self._own_rule.engine
        count = self.engines(ship)
        power = engine.mw + engine.mw_per_ton * ship.tons + engine.mw_per_cy * ship.volume
        cost, mass, size = count * engine.cost, count * engine.mass, count * engine.size
        return Fit(count, cost, mass, size, power, self.top_speed(ship))

    # The roll.

    def modifiers(self, ctx: Context[G], leg: Leg) -> Iterable[tuple[str, float]]:
        return ()

    def astrogator(self, ctx: Context[G]) -> tuple[int, str]:
        return ctx.ship.best(self._astrogation(ctx), ctx.settings.skill, self.rules.stock_skill)

    def _astrogation(self, ctx: Context[G]) -> str:
        if self.speciality in ctx.ship.crew.by_skill:
            return ctx.ship.either(self.speciality, "astrogation")
        return "astrogation"

    def jobs(self, ctx: Context[G]) -> Iterator[Job]:
        typed = ctx.settings.skill is not None
        yield Job(self._astrogation(ctx), "--skill", typed, self.rules.stock_skill)

    def check(self, ctx: Context[G], leg: Leg, *more: tuple[str, float]) -> Check:
        level = self.astrogator(ctx)[0]
        return self.gurps(("skill", level), *self.modifiers(ctx, leg), *more, (REFEREE, ctx.mod))

    def gurps(self, *modifiers: tuple[str, float]) -> Check:
        return success_roll(self.rules.checks, working(*modifiers))

    def astrogate(self, ctx: Context[G], check: Check, rolls: Rolls) -> Verdict:
        return rolls.check(ASTROGATION.by(self.astrogator(ctx)[1]), check)

    def resist(self, ship: Ship[G], person: Person, *modifiers: tuple[str, float]) -> Check:
        return self.gurps(("HT", ship.scores(person).get("HT", AVERAGE)), *modifiers)

    # Planning.

    def prep_hours(self, ctx: Context[G], leg: Leg) -> float:
        return 0

    def travel_hours(self, ctx: Context[G], leg: Leg) -> float:
        return DAY * leg.distance / self.speed(ctx.settings)

    def totals(self, ctx: Context[G], leg: Leg) -> Facts:
        return {}

    def prices(self, ctx: Context[G]) -> Prices:
        return Prices("$")

    def estimate(self, ctx: Context[G], leg: Leg) -> Estimate:
        prep = self.prep_hours(ctx, leg)
        travel = self.travel_hours(ctx, leg)
        facts = {"speed": self.speed(ctx.settings), "target": self.check(ctx, leg).target}
        rolls = math.ceil(travel / DAY) if self.daily else 1
        return Estimate(prep, travel, 0, prep, rolls, facts, self.totals(ctx, leg))

    def hop_length(self, ctx: Context[G]) -> float | None:
        return ctx.settings.hop_length

    def best_case(self, ctx: Context[G], leg: Leg) -> int:
        return self.check(ctx, leg).target

    def is_beyond_skill(self, ctx: Context[G], legs: Sequence[Leg]) -> bool:
        flown = {hop for leg in legs for hop, _ in hops(self, ctx, leg)}
        return any(self.best_case(ctx, hop) < self.rules.checks.least_skill for hop in flown)

    def bars(self, ctx: Context[G], legs: Sequence[Leg]) -> Iterator[str]:
        ship = ctx.settings
        yield from self.faults(ctx)
        if self.engines(ship) < (needed := self.engines_needed(ship)):
            yield f"A ship of {number(ship.tons)} tons needs {counted(needed, 'engine')}."
        if self.is_beyond_skill(ctx, legs):
            fix = "No --hop-length or --speed would fix that."
            if best := self.best_way(ctx, legs):
                fix = f"Try {_flags_of(best, ship)}."
            least = self.rules.checks.least_skill
            yield f"Effective skill is under {least}, so the roll is not allowed. {fix}"

    # What the advice is worked out from.

    def candidates(self, ctx: Context[G], legs: Sequence[Leg]) -> Iterable[Options]:
        """List the hop lengths or speeds worth comparing. By default, hops are the longest."""
        most = self.reach(ctx).range
        return [{"hop_length": most if any(leg.distance > most for leg in legs) else None}]

    def just_under(self, ctx: Context[G], option: str, step: float, most: float) -> list[Options]:
        """List an option with no limit, then at its greatest for each penalty worth taking."""
        steps = range(1, max(0, self.astrogator(ctx)[0] + ctx.mod) + 8)
        edges = (step * count for count in reversed(steps) if step * count <= most)
        limits = (
            math.ceil(each) - 1 if step > 2 else float(f"{each * 0.99:.3g}") for each in edges
        )
        return [{option: limit} for limit in (None, *limits)]

    def expected_hours(self, ctx: Context[G], legs: Sequence[Leg]) -> float:
        """Give the average trip time with failures, or infinity if arrival is unlikely."""
        stock = self.rules.stock_skill
        skills = tuple(ctx.ship.best(skill, None, stock) for skill in self.crew_spec.skills)
        alike = (ctx.settings.with_values({"hop_length": None}), skills, ctx.mod, ctx.bars.override)
        return sum(self._expected.of(ctx, leg, alike) for leg in legs)

    def flawless_hours(self, ctx: Context[G], legs: Sequence[Leg]) -> float:
        runs = (run for leg in legs for run in hops(self, ctx, leg))
        return sum(self.estimate(ctx, hop).hours * count for hop, count in runs)

    def best_way(self, ctx: Context[G], legs: Sequence[Leg]) -> Way | None:
        best, least = None, math.inf
        throttled = self.speed(ctx.settings) < self.top_speed(ctx.settings)
        for candidate in self.candidates(ctx, legs):
            changes = dict(candidate)
            if throttled and not changes.get("speed"):
                changes["speed"] = self.full_speed(ctx.settings)
            other = ctx.with_settings(changes)
            if self.is_beyond_skill(other, legs) or self.flawless_hours(other, legs) >= least:
                continue
            if (hours := self.expected_hours(other, legs)) < least * (1 - 1e-9) or not best:
                best, least = Way("Best average", changes, {"expected_hours": finite(hours)}), hours
        return best

    def ways(self, ctx: Context[G], legs: Sequence[Leg]) -> Iterable[Way]:
        return filter(None, [self.best_way(ctx, legs)])

    def range_advice(self, ctx: Context[G], leg: Leg) -> str:
        starless = leg.bare or not ctx.ship.place.key  # so the chart can give no other way
        return f"--hop-length {self.reach(ctx).range:g} would split it." if starless else ""

    def notes(self, ctx: Context[G], legs: Sequence[Leg]) -> Iterable[str | Line]:
        return ()

    def describe(self, ctx: Context[G], legs: Sequence[Leg]) -> Report:
        span, expected = ctx.calendar.span, self.expected_hours(ctx, legs)
        first_hop, _ = hops(self, ctx, legs[0])[0]
        lines = [Line(f"Astrogation: {_worked(self.check(ctx, first_hop))}.", "quiet")]
        if hopeless := expected > _HOPELESS * self.flawless_hours(ctx, legs) + _GRACE_HOURS:
            said = f"With these options, the trip is hopeless{self.why_hopeless}."
        else:
            said = f"If the crew try again after each failure, it averages {span(expected)}."
        lines.append(Line(said, "bad" if hopeless else "plain"))
        best = self.best_way(ctx, legs)
        if best and (hours := best.facts["expected_hours"]) and hours < expected * (1 - 1e-9):
            flags = _flags_of(best, ctx.settings)
            lines.append(Line(f"With {flags}, it averages {span(hours)}.", "good"))
        lines += [Line(n, "quiet") if isinstance(n, str) else n for n in self.notes(ctx, legs)]
        return Report(lines, {"expected_hours": finite(expected), "hopeless": hopeless})

    def working(self, ctx: Context[G], leg: Leg) -> Event:
        prep, travel = self.prep_hours(ctx, leg), self.travel_hours(ctx, leg)
        return events.HitchhikerTiming(prep=prep, travel=travel, speed=self.speed(ctx.settings))


def finite(hours: float) -> float | None:
    return hours if hours < 1e15 else None


def _flags_of(way: Way, asked: GurpsSettings) -> str:
    """Name the options in which a way differs from the way that was asked for."""
    flags = []
    for name, value in way.changes.items():
        if value != getattr(asked, name):
            flag = f"--{name.replace('_', '-')}"
            flags.append(f"{flag} {value:.12g}" if value else f"no {flag}")
    return listed(flags)


def _worked(check: Check) -> str:
    if len(check.working) < 2:
        return f"{check.target} or less"
    terms = ", ".join(f"{reason} {amount:+g}" for reason, amount in check.working)
    return f"{check.target} or less ({terms.replace('skill +', 'skill ')})"


def heavy_damage(now: float, rolls_owed: int) -> Condition:
    owed = f"{counted(rolls_owed, 'roll')} owed on the table in GURPS Space"
    return Condition("heavy damage", now, note=owed)
