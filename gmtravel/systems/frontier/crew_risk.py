"""The chance that Void sickness leaves nobody fit to plot a later leg, if nobody is treated."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from gmtravel.campaign.people import Person
from gmtravel.charts.places import Stop
from gmtravel.dice.tables import row_chances
from gmtravel.systems.frontier.navigation import jumps_along
from gmtravel.systems.frontier.rules import FrontierRules, Lasting
from gmtravel.systems.frontier.settings import VoidContext
from gmtravel.systems.frontier.sickness import precautions, save_check

_MOST_ASTROGATORS = 6  # with more than this, the risk is far too small to show
_NEGLIGIBLE = 1e-12

# For each astrogator, the number of the first leg that they are fit to plot.
_Fitness = tuple[float, ...]


def crew_risk(
    rules: FrontierRules, ctx: VoidContext, stops: Sequence[Stop], chances: Sequence[float]
) -> float:
    """Give the chance that sickness stops the trip. `chances` holds each leg's chance to arrive."""
    people = ctx.ship.skilled("astrogation")[:_MOST_ASTROGATORS]
    if ctx.settings.skill or not people or len(stops) < 2:
        return 0
    jumps = list(jumps_along(rules, ctx, (stop.leg for stop in stops)))
    lengths = (jump.hours + stop.layover_hours for jump, stop in zip(jumps, stops, strict=True))
    launches = [0, *accumulate(lengths)][:-1]  # the hour at which each leg starts
    going: dict[_Fitness, float] = {(0,) * len(people): 1.0}
    risk = 0.0
    for number, chance in enumerate(chances[:-1]):
        transit = launches[number] + jumps[number].to_void
        waits = [launch - transit for launch in launches[number + 1 :]]
        for index, person in enumerate(people):
            after: dict[_Fitness, float] = defaultdict(float)
            for missed, share in _launches_missed(rules, ctx, person, waits).items():
                for fitness, weight in going.items():
                    fit_from = max(fitness[index], number + 1 + missed)
                    after[*fitness[:index], fit_from, *fitness[index + 1 :]] += weight * share
            going = {fitness: weight for fitness, weight in after.items() if weight > _NEGLIGIBLE}
        risk += chance * sum(weight for each, weight in going.items() if min(each) > number + 1)
        going = {each: weight * chance for each, weight in going.items() if min(each) <= number + 1}
    return round(risk, 12)


def _launches_missed(
    rules: FrontierRules, ctx: VoidContext, person: Person, waits: Sequence[float]
) -> dict[float, float]:
    """Give the chance that one transit keeps a person from each number of launches.

    `waits` are the hours from the transit to each later launch.
    """
    precaution = precautions(ctx.ship)[0].get(person.name)
    if precaution == "freeze":
        return {0: 1}
    falls_ill = 1 - save_check(rules, ctx.ship, person, precaution == "sedate").chance()
    column = rules.columns[person.rolls_as or person.race]
    missed: dict[float, float] = defaultdict(float)
    for row, share in row_chances(column):
        symptom = rules.symptoms[column.results[row]]
        deadly = not rules.gentle and not ctx.settings.sick_bay
        dies = symptom.death_percent / 100 if deadly else 0
        missed[math.inf] += falls_ill * share * dies
        for hours, part in _hours(rules, symptom.lasts).items() if symptom.disables else ():
            count = math.inf if hours > waits[-1] else sum(wait < hours for wait in waits)
            missed[count] += falls_ill * share * (1 - dies) * part
    missed[0] += 1 - sum(missed.values())
    return {count: chance for count, chance in missed.items() if chance}


def _hours(rules: FrontierRules, lasts: Lasting | None) -> dict[float, float]:
    if not lasts:
        return {math.inf: 1}
    unit = rules.unit_hours(lasts.unit)
    return {amount * unit: chance for amount, chance in lasts.amount.chances().items()}
