"""Rolling encounters as a ship departs, jumps, arrives or spends time under way."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import S, Ship
from gmtravel.charts.chart import Chart
from gmtravel.charts.contents import ZONE_BITS
from gmtravel.charts.places import Leg, Place
from gmtravel.common import limits
from gmtravel.common.errors import Ambiguous, BadInput
from gmtravel.common.names import fold
from gmtravel.dice.live import LiveRolls
from gmtravel.rulebook.encounter_rules import EncounterRule
from gmtravel.travel.accounts import Happened
from gmtravel.travel.context import Context
from gmtravel.travel.events import Encountered
from gmtravel.travel.triggers import Moment, Trigger

_MOST_ROLLS = 100_000


class Watch(NamedTuple):
    """An encounter rule, as it applies to this campaign's calendar and chart."""

    rule: EncounterRule
    every_hours: float  # 0 for a rule that has `when`
    systems: Collection[int] | None  # by their numbers on the chart; None is anywhere


def systems_called(chart: Chart, text: str) -> Collection[int]:
    """Find the systems that `at` means: a place, a zone, a tag, a base or an allegiance."""
    if chart.place_names.exactly(text) is None:
        if (zone := fold(text).removesuffix("zone")) in ("amber", "red"):
            bit = ZONE_BITS["red" if zone == "red" else "amber"]
            return {number for number, flags in enumerate(chart.systems.flags) if flags & bit}
        if marked := chart.marked(text):
            return marked
    try:
        number = chart.number(chart.find(text))
    except Ambiguous:
        raise
    except BadInput as miss:
        hint = "`at` can also be a tag, a zone (amber or red), a base or an allegiance."
        raise BadInput(f"{' '.join(miss.reasons)} {hint}") from None
    if number is None:
        raise BadInput(f"{text} is empty space, and `at` needs a system.")
    return {number}


class Encounters(Trigger):
    def __init__(self, watches: Sequence[Watch]) -> None:
        self.watches = watches
        self._timed = {index: each for index, each in enumerate(watches) if each.every_hours}
        self._count = 0

    def next_scene(self, ctx: Context[S], until: float) -> float:
        ship = ctx.ship
        if ship.voyage and ship.voyage.under_way and not ctx.players:
            for watch in self._timed.values():
                turn = _turns(ship.hours_flown, watch) + 1
                until = min(until, _clock_at(turn * watch.every_hours, ship))
        return until

    def time_passed(self, ctx: Context[S], before: Ship[S], rolls: LiveRolls) -> Happened[S]:
        ship = ctx.ship
        if not (self._timed and ship.voyage and ship.voyage.under_way):
            return ship, []
        flown = round(before.hours_flown + ship.clock - before.clock, 9)
        due: list[tuple[float, int]] = []
        for index, watch in self._timed.items():
            if _applies(watch, ctx, ship.place, ship.voyage.stops[0].place):
                turns = range(_turns(before.hours_flown, watch) + 1, _turns(flown, watch) + 1)
                self._count += len(turns)
                limits.within(self._count, _MOST_ROLLS, "encounter rolls in one command")
                due += ((_clock_at(turn * watch.every_hours, before), index) for turn in turns)
        met = [each for at, index in sorted(due) for each in self._roll(index, at, ctx, rolls)]
        return ship._replace(hours_flown=flown), met

    def at(self, moment: Moment, ctx: Context[S], leg: Leg, rolls: LiveRolls) -> Happened[S]:
        place, met = ctx.ship.place, list[Event]()
        in_empty_space = place.at and not place.key and not leg.bare
        if leg.unit == "au" or (moment == "arrival" and in_empty_space):
            return ctx.ship, met
        for index, watch in enumerate(self.watches):
            if watch.rule.written.when == moment and _applies(watch, ctx, place):
                met += self._roll(index, ctx.ship.clock, ctx, rolls)
        return ctx.ship, met

    def _roll(self, index: int, clock: float, ctx: Context[S], rolls: LiveRolls) -> Iterator[Event]:
        rule, ship = self.watches[index].rule, ctx.ship
        chance, row = rule.roll_specs
        # The dice depend on the moment, not on earlier rolls, so halting does not change them.
        seed = (ship.voyage and ship.voyage.seed) or rolls.seed
        for spec in (chance, row):
            rolls.reseed(spec, f"{seed} {index} {clock:.5f} {ship.place.key}")
        if rule.written.chance == 100 or rolls.happens(chance, rule.written.chance):
            text = rolls.table(row, rule.table)
            if fold(text) not in ("nothing", ""):
                yield Encountered(text=text.strip(), table=row.label, ship_name=ship.name, at=clock)


def _applies(watch: Watch, ctx: Context[S], *places: Place) -> bool:
    systems = watch.systems
    return systems is None or any(ctx.chart().number(place) in systems for place in places)


def _turns(hours_flown: float, watch: Watch) -> int:
    """Count how many times a rule with `every` has fallen due, allowing for float noise."""
    return math.floor((hours_flown + 1e-7) / watch.every_hours)


def _clock_at(hours_flown: float, ship: Ship[S]) -> float:
    """Give the time at which a ship that stays under way will have flown for this long."""
    return round(ship.clock + hours_flown - ship.hours_flown, 9)
