"""The hyperdrive: no time aboard, and a good deal outside."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.ship import Ship
from gmtravel.charts.places import Leg
from gmtravel.charts.routing.query import Reach
from gmtravel.common.measures import length_in
from gmtravel.common.options import Option
from gmtravel.common.records import Amount, Commas
from gmtravel.common.report import Facts, Line
from gmtravel.common.wording import counted, number
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.hitchhiker.base import ASTROGATION, BEARING, DAY
from gmtravel.systems.hitchhiker.gurps import THREE_DICE
from gmtravel.systems.hitchhiker.hopping import ScatteringDrive
from gmtravel.systems.hitchhiker.rules import Engine
from gmtravel.systems.hitchhiker.settings import Throttled
from gmtravel.travel.drive import ORDINARY_LANES
from gmtravel.travel.trip import ARRIVED, Aftermath, Passage, Sickness, Trip

_SICKNESS = "hitchhiker.hyperspace_sickness"
SCATTER = Call("scatter", "Parsecs off course", "hitchhiker.hyperdrive")
HEALTH = Call("sickness:", "Hyperspace sickness", _SICKNESS, "player", dice=THREE_DICE)
FATIGUE = Call("fatigue:", "Fatigue", _SICKNESS)
INJURY = Call("injury:", "Injury", _SICKNESS)
Names = tuple[str, ...]


class HyperSettings(Throttled):
    express: Annotated[bool, Option("Take a hyperspatial express route.", once=True)] = False
    couch: Annotated[
        Names, Commas, Option("Who has a crash-couch, or all.", "WHO", repeat=True)
    ] = ()
    curled: Annotated[Names, Commas, Option("Who curls up, or all.", "WHO", repeat=True)] = ()
    from_star: Annotated[
        Amount | None, length_in("au"), Option("How near a star the ship is.", "AU", once=True)
    ] = None
    from_planet: Annotated[
        Amount | None, length_in("au"), Option("How near a planet it is.", "AU", once=True)
    ] = None


HyperTrip = Trip[HyperSettings]


class Hyperdrive(ScatteringDrive[HyperSettings]):
    name = "hyperdrive"
    title = "hyperdrive"
    settings = HyperSettings
    calls = (ASTROGATION, SCATTER, BEARING, HEALTH, FATIGUE, INJURY)
    endings = ("off-course",)
    botch_goes_nowhere = False

    @property
    def engine(self) -> Engine:
        return self.rules.hyperdrive.engine

    def top_speed(self, ship: HyperSettings) -> float:
        return DAY * self.rules.hyperdrive.tons * self.engines(ship) / ship.tons

    def reach(self, trip: HyperTrip) -> Reach:
        return Reach(math.inf, lane_kinds=ORDINARY_LANES | {"express"})

    def faster(self, trip: HyperTrip, leg: Leg) -> float:
        """How many times faster than plain hyperspace the leg is."""
        return self.rules.express.faster if is_express(trip, leg) else 1

    def travel_hours(self, trip: HyperTrip, leg: Leg) -> float:
        return super().travel_hours(trip, leg) / self.faster(trip, leg)

    def prep_hours(self, trip: HyperTrip, leg: Leg) -> float:
        return self.travel_hours(trip, leg) * self.rules.hyperdrive.setup_minutes / 60

    def totals(self, trip: HyperTrip, leg: Leg) -> Facts:
        energy = self.rules.hyperdrive.mwh_per_ton_parsec * trip.settings.tons * leg.distance
        toll = self.rules.express.toll * leg.distance if is_express(trip, leg) else 0
        return {"energy_mwh": energy, "toll": toll}

    def modifiers(self, trip: HyperTrip, leg: Leg) -> Iterable[tuple[str, float]]:
        days = round(self.travel_hours(trip, leg) / self.rules.hyperdrive.hours_per_penalty, 9)
        yield "days outside", -math.floor(days)
        yield "extra engines", 1 - self.engines(trip.settings)

    def bars(self, trip: HyperTrip, legs: Sequence[Leg]) -> Iterator[str]:
        ship, rule = trip.settings, self.rules.hyperdrive
        trip.ship.named((*ship.couch, *ship.curled))
        for body, near, clear in (
            ("star", ship.from_star, rule.clear_of_star_au),
            ("planet", ship.from_planet, rule.clear_of_planet_au),
        ):
            if near is not None and near < clear:
                yield f"No ship enters or leaves hyperspace within {clear:g} AU of a {body}."
        yield from super().bars(trip, legs)

    def navigate(self, trip: HyperTrip, leg: Leg, rolls: Rolls) -> Passage:
        prep = self.prep_hours(trip, leg)
        if self.astrogate(trip, self.check(trip, leg), rolls):
            return Passage(ARRIVED, prep + self.travel_hours(trip, leg), aboard_hours=0)
        engines = {"engines": self.engines(trip.settings)}
        parsecs = self._held(
            trip, leg, rolls.amount(SCATTER, self.rules.hyperdrive.scatter, engines)
        )
        reached = self.scattered(leg, parsecs, rolls)
        outside = self.travel_hours(trip, leg._replace(distance=math.hypot(*reached)))
        facts = {"scatter_pc": parsecs}
        return Passage("off-course", prep + outside, reached=reached, aboard_hours=0, facts=facts)

    def _held(self, trip: HyperTrip, leg: Leg, scatter: float) -> float:
        if is_express(trip, leg):
            return min(scatter, leg.distance / self.faster(trip, leg))
        return scatter

    def aftermath(
        self, trip: HyperTrip, leg: Leg, passage: Passage, rolls: Rolls
    ) -> Aftermath[HyperSettings]:
        wide = passage.facts.get("scatter_pc")
        toll = self.totals(trip, leg)["toll"]
        events = [Line(f"The ship comes out {number(wide)} pc wide.", "warn")] if wide else []
        sick = list(self._sickness(trip.ship, rolls))
        return Aftermath(trip.ship, events, sick, f"Toll: ${number(toll)}." if toll else "")

    def _sickness(self, ship: Ship[HyperSettings], rolls: Rolls) -> Iterator[Sickness]:
        rule, now = self.rules.hyperspace_sickness, ship.now
        couched, curled = {*ship.named(ship.settings.couch)}, {*ship.named(ship.settings.curled)}
        for person in (each for each in ship.living if each.name not in couched):
            check = self.resist(ship, person, ("curled up", rule.curled * (person.name in curled)))
            if verdict := rolls.check(HEALTH.of(person.name), check):
                continue
            points = rolls.roll(FATIGUE.of(person.name), rule.fatigue)
            rested = now + points * rule.minutes_per_fatigue / 60
            ills = [Condition("fatigue", now, rested, note=counted(points, "point"), stacks=True)]
            if -verdict.margin >= rule.injured_by:
                points = rolls.roll(INJURY.of(person.name), rule.injury)
                ills.append(Condition("injury", now, note=counted(points, "point"), stacks=True))
            yield Sickness(person.name, tuple(ills))

    def penalty_step(self, trip: HyperTrip, legs: Sequence[Leg]) -> float:
        slowest = min(self.faster(trip, leg) for leg in legs)
        return (
            self.top_speed(trip.settings) * slowest * self.rules.hyperdrive.hours_per_penalty / DAY
        )

    def mean_scatter(self, trip: HyperTrip, leg: Leg) -> float:
        engines = {"engines": self.engines(trip.settings)}
        return self._held(trip, leg, self.rules.hyperdrive.scatter.mean(engines))

    def notes(self, trip: HyperTrip, legs: Sequence[Leg]) -> Iterator[str]:
        energy, toll = (
            sum(self.totals(trip, leg)[key] for leg in legs) for key in ("energy_mwh", "toll")
        )
        near = self.rules.hyperdrive.clear_of_planet_au
        yield f"Only the set-up passes aboard. The trip takes {number(energy)} MWh."
        yield f"The ship comes out about {near:g} AU from its target."
        if express := sum(leg.distance for leg in legs if is_express(trip, leg)):
            stations = express // self.rules.express.station_every
            passes = f", and it passes {counted(stations, 'service station')}" if stations else ""
            yield f"The express route's toll is ${number(toll)}{passes}."


def is_express(trip: HyperTrip, leg: Leg) -> bool:
    return trip.settings.express or leg.lane == "express"
