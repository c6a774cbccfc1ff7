"""When the drive stalls: the mishaps, the choice that waits, and what comes of it."""

from collections.abc import Iterator
from typing import NamedTuple

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.voyage import Choice
from gmtravel.charts.places import Leg, Offset
from gmtravel.common.quantities import convert
from gmtravel.common.report import Line
from gmtravel.common.wording import counted, number
from gmtravel.dice.formula import Formula
from gmtravel.dice.rolls import Call, Rolls
from gmtravel.systems.stutterwarp import build
from gmtravel.systems.stutterwarp.rules import StutterRules
from gmtravel.systems.stutterwarp.settings import StutterSettings
from gmtravel.travel.trip import ARRIVED, Aftermath, Passage, Trip

PROGRESS = Call("progress", "How far the ship gets", "stutterwarp.in_system")
CYCLE = Call("cycle", "The time that a cycle takes", "stutterwarp.in_system")
MISHAP = Call("mishap", "Mishap", "stutterwarp.mishaps")
OVERHEAT = Call("overheat", "Hours to shed the energy", "stutterwarp.mishap_dice")
HITS = Call("hits", "Micrometeorite hits", "stutterwarp.mishap_dice")
PROMPT = Call("prompt", "A prompt for the referee", "stutterwarp.piloting_mishaps", secret=True)

SENSORS_DOWN = "The sensors need a service before the ship goes on: `stutterwarp sensors`."
_SHIELDED_FROM_TL = 16
StutterTrip = Trip[StutterSettings]


class Run(NamedTuple):
    """A trip in hand, with its meander rolled."""

    rules: StutterRules
    trip: StutterTrip
    leg: Leg
    meander: float

    @property
    def field_hours(self) -> float:
        return self.rules.field_minutes / 60

    def seconds_per_au(self, cycle_hours: float) -> float:
        slowing = build.slowing(self.rules, self.trip.ship)
        return self.rules.speed.nanojumps_per_au * cycle_hours * 3600 * slowing

    def hours_for(self, distance: float, seconds_per_au: float) -> float:
        au = convert(distance, self.leg.unit, "au")
        return au * seconds_per_au / 3600 * (1 + self.meander / 100)

    def passage(self, outcome: str | None, hours: float, *, idle: float = 0) -> Passage:
        """So many hours under way, with the field raised first or let fade after, as need be."""
        ship, raising = self.trip.settings, not self.trip.progress.begun
        to_raise = build.fuel_to_raise(self.rules, ship) if raising else 0
        fuel = build.fuel_under_way(self.rules, ship, hours) + to_raise
        field = self.field_hours * (raising + (outcome == ARRIVED))
        return Passage(outcome, hours + idle + field, fuel, facts={"meander": self.meander})

    def press_on_hours(self, stall: str) -> Formula:
        rules = self.rules
        crawl = {"failure": rules.in_system.failure, "spectacular": rules.in_system.spectacular}
        return crawl[stall].press_on_hours if stall in crawl else rules.between_stars.press_on_hours


def stalled(
    run: Run, stall: str, distance: float, hours: float, mishaps: int, rolls: Rolls
) -> Passage:
    """The drive fails after so much of the way. `stall` names the rule for pressing on."""
    suffered = [rolls.table(MISHAP, run.rules.mishaps) for _ in range(mishaps)]
    if run.rules.micrometeorite_shield and run.trip.settings.tech_level >= _SHIELDED_FROM_TL:
        suffered = ["none" if mishap in ("hit", "hits") else mishap for mishap in suffered]
    shed = [
        rolls.amount(OVERHEAT, run.rules.mishap_dice.overheat_hours)
        for m in suffered
        if m == "overheat"
    ]
    there = distance >= run.leg.distance
    passage = run.passage(ARRIVED if there else "stalled", hours, idle=sum(shed))
    facts = {**passage.facts, "mishaps": suffered}
    passage = passage._replace(changes={"needs_service": True}, facts=facts, detail=shed)
    if there:
        return passage
    return passage._replace(reached=Offset(distance), memo=(run.meander, stall))


def choices(run: Run, stall: str, left: float, cycle_hours: float | None) -> tuple[Choice, ...]:
    span, service = run.trip.calendar.span, run.rules.upkeep.service
    cycle = run.press_on_hours(stall).mean() if cycle_hours is None else cycle_hours
    hours = run.hours_for(left, run.seconds_per_au(cycle))
    about = "about " if cycle_hours is None and bool(run.press_on_hours(stall).terms) else ""
    fuel = number(round(build.fuel_under_way(run.rules, run.trip.settings, hours)))
    raising = number(build.fuel_to_raise(run.rules, run.trip.settings))
    serviced = f"A service ({service.task}, {span(service.hours)} a try), then a fresh trip"
    crawl = f"A cycle takes {about}{span(cycle)}: {span(hours)} more"
    return (
        Choice("stop", f"{serviced}, with {raising} tons of fuel to raise the field."),
        Choice("press-on", f"{crawl}, and {fuel} tons of fuel."),
    )


def chosen(rules: StutterRules, trip: StutterTrip, leg: Leg, rolls: Rolls) -> Passage:
    meander, stall, *known = trip.progress.memo
    run = Run(rules, trip, leg, float(meander))
    if trip.progress.choice == "stop":
        return run.passage("stalled", 0, idle=run.field_hours)
    trip.bars.enforce([SENSORS_DOWN] if trip.settings.sensors_down else [])
    cycle = float(known[0]) if known else rolls.amount(CYCLE, run.press_on_hours(str(stall)))
    passage = run.passage(ARRIVED, run.hours_for(leg.distance, run.seconds_per_au(cycle)))
    if trip.ship.fuel is not None and passage.fuel > trip.ship.fuel:
        needs = f"Pressing on needs {number(round(passage.fuel))} tons of fuel"
        trip.bars.enforce([f"{needs}, and the ship has {number(trip.ship.fuel)}."])
    return passage._replace(facts={"seconds_per_au": run.seconds_per_au(cycle)})


def aftermath(
    rules: StutterRules, trip: StutterTrip, passage: Passage, rolls: Rolls
) -> Aftermath[StutterSettings]:
    ship, facts, events = trip.ship, passage.facts, []
    if passage.outcome == "destroyed":
        dead = (person._replace(dead=True, conditions=()) for person in ship.crew)
        gone = Condition("destroyed", ship.now, note="Only `undo` brings it back.", bars=True)
        wreck = ship.with_people(*dead).suffering(gone)
        return Aftermath(wreck, [Line("The drive fails utterly.", "bad")])
    if trip.progress.choice == "stop":
        events.append(Line("The field fades. The drive needs `stutterwarp service`."))
    if "mishaps" in facts:
        cycle = trip.calendar.span(facts["seconds_per_au"] / rules.speed.nanojumps_per_au / 3600)
        events.append(Line(f"The drive slows to a cycle every {cycle}.", "bad"))
        for settings, line in _mishaps_told(rules, ship.settings, passage, rolls):
            ship = ship._replace(settings=settings)
            events.append(line)
    if "piloting_mishap" in facts:
        prompt = rolls.table(PROMPT, rules.piloting_mishaps)
        events.append(Line("A piloting mishap, of the referee's choosing.", "warn"))
        events.append(Line(f"Perhaps: {prompt}", "quiet", "referee"))
    meander = None if trip.progress.begun else facts.get("meander")
    remark = f"Meander: {number(meander)}%." if meander else ""
    return Aftermath(ship, events, remark=remark, facts={"mishaps": facts.get("mishaps", [])})


def _mishaps_told(
    rules: StutterRules, ship: StutterSettings, passage: Passage, rolls: Rolls
) -> Iterator[tuple[StutterSettings, Line]]:
    """Each mishap, with the settings as it leaves them."""
    shed = iter(passage.detail)
    for mishap in passage.facts["mishaps"]:
        match mishap:
            case "sensors":
                ship = ship.but(sensors_down=True)
                said = "a power surge knocks out the sensors."
            case "overheat":
                said = f"the drive overheats, and takes {number(next(shed))} h to shed the energy."
            case "service":
                said = "the drive needs a service."
            case "hit" | "hits":
                hits = rolls.roll(HITS, rules.mishap_dice.hits) if mishap == "hits" else 1
                ship = ship.but(hits=ship.hits + max(0, hits))
                said = f"micrometeorites hit {counted(hits, 'random location')}."
            case _:
                said = "nothing more goes wrong."
        yield ship, Line(f"Mishap: {said}", "warn")
