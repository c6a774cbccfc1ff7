"""A stutterwarp's upkeep, as `service`, `plot` and --maintain see it."""

from collections.abc import Iterator

from gmtravel.campaign.ship import changes
from gmtravel.dice.checks import Check
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.stutterwarp import build
from gmtravel.systems.stutterwarp.rules import StutterRules
from gmtravel.systems.stutterwarp.settings import StutterSettings
from gmtravel.systems.stutterwarp.stalls import StutterContext
from gmtravel.travel.bars import unfit
from gmtravel.travel.context import Upkeep
from gmtravel.travel.times import Times

SERVICE = RollSpec("service", "Service", "stutterwarp.upkeep", "The engineer", dice=build.TWO_DICE)
_MOST_TRIES = 500  # that the odds follow


def _check(rules: StutterRules, ctx: StutterContext) -> Check:
    skill = max(map(max, build.shifts(rules, ctx.ship)))
    return build.task(rules, ctx.ship, rules.upkeep.service.task, ("skill", skill))


def _bars(rules: StutterRules, ctx: StutterContext) -> Iterator[str]:
    if not ctx.settings.kit:
        yield "A service needs the service kit. If it is aboard, use `stutterwarp service --kit`."
    if not ctx.settings.engineers:
        yield from filter(None, [unfit(ctx.ship, "stutterwarp")])
    if ctx.maintain and not (check := _check(rules, ctx)).chance():
        yield f"This crew can never finish a service: it needs {check}."


def jobs(rules: StutterRules, ctx: StutterContext) -> list[Upkeep]:
    """List the service, which is tried until it succeeds, and the yearly overhaul."""

    def times(rolls: Rolls | None) -> Times:
        check, hours = _check(rules, ctx), rules.upkeep.service.hours
        if rolls:
            return {hours * rolls.until(SERVICE, check).tries: 1}
        chance = check.chance()
        return {hours * (n + 1): chance * (1 - chance) ** n for n in range(_MOST_TRIES)}

    service = Upkeep(
        "service",
        SERVICE.rule,
        ctx.settings.needs_service,
        times,
        lambda _: changes(StutterSettings, needs_service=False),
        bars=[*_bars(rules, ctx)],
    )
    overhaul = service._replace(
        name="overhaul",
        due=build.days_since_overhaul(ctx.ship) >= rules.overhaul.days,
        bars=["It needs new crystals and `stutterwarp overhaul`."],
        risk=f"Each missed one is {rules.crew.missed_overhaul} on tasks, and halves the speed.",
        routine=False,
    )
    return [service, overhaul]
