"""The interface that every drive implements: navigation, planning, description and treatment.

Legs and distances reach a drive in its own `unit`, or in `au` if it has `local` travel.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic

from gmtravel.campaign.conditions import Condition, known_conditions
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Crew, CrewSpec, Person
from gmtravel.campaign.ship import S, Ship
from gmtravel.campaign.voyage import Memo, Voyage
from gmtravel.charts.places import Leg, Stop, Traits
from gmtravel.common import limits
from gmtravel.common.blocks import Report
from gmtravel.common.errors import Barred
from gmtravel.common.names import fold, match
from gmtravel.common.options import Options
from gmtravel.common.quantities import Unit
from gmtravel.common.wording import listed, typed
from gmtravel.dice.live import Given
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.routing.query import Reach
from gmtravel.travel.context import (
    Act,
    Aftermath,
    Context,
    Estimate,
    Fuelling,
    Job,
    Outcome,
    Prices,
    Step,
    Upkeep,
    Way,
)
from gmtravel.travel.events import PerilFaced, Treated

# Any drive can follow these. Other kinds, such as `gate`, are for the drives that know them.
ORDINARY_LANES = frozenset({"charted", "one-way", "freeway", "lane", "backroad", "smuggler"})


def treatable(ctx: Context[S], person: Person) -> list[Condition]:
    """List the conditions that `treat` may be tried on. Wounds are left to the referee."""
    known = known_conditions(person.conditions, ctx.players)
    return [each for each in known if each.begun(ctx.ship.now) and not each.is_set_score]


def wounded_scores(person: Person) -> list[str]:
    return [each.changes[0].scores[0] for each in person.conditions if each.is_set_score]


def nothing_to_treat(person: Person) -> Barred:
    if not (scores := wounded_scores(person)):
        return Barred(f"{person.name} needs no treatment.")
    sets = (typed("set", person.name, each, str(person.scores.get(each, 1))) for each in scores)
    return Barred(
        f"These rules heal no wounds. As {person.name} heals, set the score again, as in "
        f"{listed(f'`{each}`' for each in sets)}."
    )


class Care(Generic[S]):
    """A game's rules for treating the sick. This class serves a game that has none."""

    boons: Sequence[str] = ()  # the conditions that do not count as being ill

    def cures(self, person: Person) -> Iterable[str]:
        """List the treatments that `treat` accepts for a person, for completion."""
        return [each.name for each in person.conditions]

    def fall_due(self, person: Person, condition: Condition, rolls: Rolls) -> tuple[Person, Event]:
        """Make the roll that a condition threatens, such as a death roll."""
        return person, PerilFaced(person=person.name, peril=condition.peril)

    def afflict(
        self, ctx: Context[S], person: Person, name: str, rolls: Rolls
    ) -> Sequence[Condition]:
        """Make the conditions that `set NAME CONDITION` gives a person."""
        return [Condition(name, ctx.ship.now)]

    def treat(self, ctx: Context[S], person: Person, how: str, rolls: Rolls) -> Act:
        """Treat a person. `how` names a condition or a cure. If it is empty, cure everything."""
        known = dict.fromkeys(each.name for each in treatable(ctx, person))
        cured = [name for name in known if how or name not in self.boons]
        scores = wounded_scores(person)
        names_a_wound = fold(how).startswith(("wound", "reduced", *map(fold, scores)))
        if not cured or (scores and names_a_wound and fold(how) not in map(fold, cured)):
            raise nothing_to_treat(person)
        if how and cured[1:]:
            cured = [match(how, cured, "condition")]
        left = tuple(each for each in person.conditions if each.name not in cured)
        ship = ctx.ship.with_people(person._replace(conditions=left))
        return Act([Treated(person=person.name, condition=name) for name in cured], ship)


class Drive(ABC, Generic[S]):
    """One way to travel between the stars. A game overrides whatever its rules need."""

    name: str
    unit: Unit
    settings: type[S]
    calendar = "imperial"  # outside a campaign
    local = False
    care: Care[S] = Care()

    @property
    def crew_spec(self) -> CrewSpec:
        return CrewSpec({}, {})

    @property
    def stock_crew(self) -> tuple[Person, ...]:
        return ()

    @cached_property
    def stock_ship(self) -> Ship[S]:
        settings = self.settings.model_construct()
        return Ship("The stock ship", "", self.name, settings, Crew(self.stock_crew))

    # The rules of a leg. Play, the odds and expected times all run these same methods.

    outcomes: Sequence[Outcome]
    roll_specs: Sequence[RollSpec]  # every roll that a voyage can make
    rule_keys: Sequence[str] = ()  # of the rules that give its time and fuel

    late_orders: Sequence[str] = ()  # the flags that `retimed` heeds

    def prepare(self, ctx: Context[S], rolls: Rolls) -> Ship[S]:
        """Make any rolls that belong before the voyage, and return the ship."""
        return ctx.ship

    @abstractmethod
    def navigate(self, ctx: Context[S], leg: Leg, rolls: Rolls) -> Step:
        """Roll one step of a leg.

        The odds try every result, so make only the rolls that steer the ship.
        """

    def aftermath(self, ctx: Context[S], leg: Leg, step: Step, rolls: Rolls) -> Aftermath[S]:
        return Aftermath(ctx.ship)

    @property
    def misjump_rolls(self) -> Mapping[str, Given]:
        """Give the rolls that `misjump` forces. A drive may read `ctx.must_misjump` instead."""
        return {next(spec.label for spec in self.roll_specs if spec.navigation): "failure"}

    def most_steps(self, ctx: Context[S]) -> int:
        """Give the number of steps after which a voyage is given up as `off-course`."""
        return limits.NAVIGATION_ROLLS

    def hop_length(self, ctx: Context[S]) -> float | None:
        """Give the longest single jump, if a longer leg is flown as several jumps."""
        return None

    def first_leg_differs(self, ctx: Context[S]) -> bool:
        """Say whether the rules read `Progress.first`. If not, equal legs are worked out once."""
        return False

    def lapse(self, ctx: Context[S], since: float, rolls: Rolls) -> Aftermath[S] | None:
        """Apply what time has done to the ship since a date. Each event must have its own date."""
        return None

    def era(self, ctx: Context[S]) -> Hashable:
        """Give whatever the date changes in navigation, such as missed overhauls, or None."""
        return None

    def reordered(self, ctx: Context[S], leg: Leg, elapsed: float, planned: float) -> Memo:
        """Give a leg's memo after new orders that come `elapsed` hours in, before its roll."""
        return ()

    def retimed(self, was: Context[S], ctx: Context[S], voyage: Voyage) -> Voyage | None:
        """Give the voyage under orders that come after the roll, or None if they are too late."""
        return None

    def counted(self, leg: Leg) -> Leg:
        """Round a leg as the rules do. Legs that round to the same leg are worked out once."""
        return leg

    # The questions that the router and `plot` ask a drive. None of them rolls dice.

    off_lane_advice = ""  # what would work, where no lanes join two places

    def reach(self, ctx: Context[S]) -> Reach:
        return Reach(math.inf, lane_kinds=ORDINARY_LANES)

    def range_advice(self, ctx: Context[S], leg: Leg) -> str:
        """Say what would work for a leg that is out of range."""
        return ""

    def turnaround_hours(self, ctx: Context[S], at: Traits = ()) -> float:
        """Give the shortest stay between two legs. `at` describes the place of the stay."""
        return 0

    def fuelling(self, ctx: Context[S]) -> Fuelling | None:
        """Give the rules for refuelling, or None if fuel has one quality and loads at once."""
        return None

    @abstractmethod
    def estimate(self, ctx: Context[S], leg: Leg) -> Estimate:
        """Estimate a leg quickly, for the router. It must answer even if the leg is not allowed."""

    def faults(self, ctx: Context[S]) -> Iterable[str]:
        """Give those reasons of `bars` that stop every jump, wherever it is to."""
        return ()

    def bars(self, ctx: Context[S], legs: Sequence[Leg]) -> Iterable[str]:
        """Say why these legs may not be flown in this order, and what would work."""
        return ()

    def trade_offs(self, ctx: Context[S], leg: Leg) -> Iterable[Options]:
        """List every way to fly a leg that could help to meet a deadline."""
        return (way.changes for way in self.ways(ctx, [leg]))

    def jobs(self, ctx: Context[S]) -> Iterable[Job]:
        """List the jobs that a leg needs. The leg is refused if nobody with the skill can work."""
        return ()

    def upkeep(self, ctx: Context[S]) -> Sequence[Upkeep]:
        """List the jobs of upkeep that `service` and --maintain can do, whether due or not."""
        return ()

    def own_service(self, ctx: Context[S], rolls: Rolls) -> Act | None:
        """Carry out `service` by the game's own command, if it has one."""
        return None

    def crew_risk(self, ctx: Context[S], stops: Sequence[Stop], chances: Sequence[float]) -> float:
        """Give the chance that sickness stops the voyage. `chances` are those of each leg."""
        return 0

    def why_not_local(self, ctx: Context[S]) -> str:
        """Say why the drive cannot fly a distance in au or km, if it cannot."""
        return ""

    def ways(self, ctx: Context[S], legs: Sequence[Leg]) -> Iterable[Way]:
        return ()

    # The game's own words, for `plot`, `status` and `why`.

    title: str  # `Void drive`
    fuel_unit = ""
    lead_heading = ""  # what `plot` calls the lead time, if it is worth a column
    finding = ""  # the command that must find a lost ship before it can jump, if there is one

    def describe(self, ctx: Context[S], legs: Sequence[Leg]) -> Report:
        """Give the game's own lines and JSON keys for `plot`."""
        return Report()

    def working(self, ctx: Context[S], leg: Leg) -> Event | None:
        """Give the figures behind a leg's time, which `why` shows."""
        return None

    def status(self, ctx: Context[S]) -> Report:
        """Give the game's own lines for `status`, such as wear and upkeep."""
        return Report()

    def first_needs(self, ship: Ship[S]) -> Iterable[str]:
        """List the commands that must come before an interrupted voyage can go on."""
        return [self.finding] if ship.lost and self.finding else []

    def fuel_name(self, ctx: Context[S]) -> str:
        return self.fuel_unit

    def prices(self, ctx: Context[S]) -> Prices:
        return Prices()

    def leg_costs(self, ctx: Context[S], leg: Leg) -> Iterable[tuple[str, float]]:
        """List what one jump costs besides its fuel, such as a toll: each name and amount."""
        return ()
