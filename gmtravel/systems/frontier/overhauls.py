"""Overhauls of a Void ship's engines, and what it risks without them."""

from collections.abc import Iterator, Sequence

from gmtravel.campaign.ship import changes
from gmtravel.charts.places import Leg
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier.navigation import VoidContext
from gmtravel.systems.frontier.roll_specs import OVERHAUL
from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.travel.bars import unfit
from gmtravel.travel.context import Upkeep
from gmtravel.travel.times import Times, mixed


def overhaul(rules: FrontierRules, ctx: VoidContext) -> Upkeep:
    rule, ship, between = rules.overhaul, ctx.settings, ctx.settings.jumps_between_overhauls
    level, name = ctx.ship.best("engineering", None, rule.stand_in)

    def times(rolls: Rolls | None) -> Times:
        names = {"level": level}
        saved = {0.0: 1.0}
        if level > 0 and rolls:
            saved = {rolls.amount(OVERHAUL.by(name), rule.less, names): 1}
        elif level > 0:
            saved = rule.less.chances(names)
        each = ({ship.engines * max(rule.least, rule.hours - n): c} for n, c in saved.items())
        return mixed(each)

    assumed = f"Nobody aboard has engineering skill, so level {level} is assumed."
    return Upkeep(
        "overhaul",
        OVERHAUL.rule,
        due=ship.jumps_since_overhaul >= between if between else None,
        times=times,
        changes=lambda _: changes(VoidSettings, jumps_since_overhaul=0),
        bars=[*filter(None, [unfit(ctx.ship, "engineering")])],
        by=name,
        stand_in="" if "engineering" in ctx.ship.crew.by_skill else assumed,
        risk=f"The first overdue jump adds {rule.overdue}% to the chance of a breakdown.",
    )


def jump_numbers(rules: FrontierRules, ctx: VoidContext, legs: Sequence[Leg]) -> Iterator[int]:
    """Number each leg's jump, counting from the last overhaul before it."""
    ship, voyage = ctx.settings, ctx.ship.voyage
    jumps, between = ship.jumps_since_overhaul, ship.jumps_between_overhauls
    maintains = ctx.maintain and between and not overhaul(rules, ctx).bars
    begun = voyage and voyage.under_way and voyage.stops[0].leg == legs[0]
    if begun and voyage and voyage.landing and between:
        jumps -= 1  # this leg's jump is counted already
    for index in range(len(legs)):
        overhauled = maintains and between and jumps >= between and (index or not begun)
        jumps = 1 if overhauled else jumps + 1
        yield jumps
