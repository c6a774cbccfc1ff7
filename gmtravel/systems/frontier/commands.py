"""The sub-rules under `gmtravel frontier`."""

from typing import Annotated

from pydantic import Field

from gmtravel.campaign.ship import LOST, changes
from gmtravel.charts.places import Leg, Place
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import match
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Count, Counting
from gmtravel.common.wording import listed
from gmtravel.dice.checks import REFEREE, Check, Modifier, total, working
from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import events, roll_specs
from gmtravel.systems.frontier.drive import VoidDrive
from gmtravel.systems.frontier.navigation import VoidContext, astrogators, percent_check
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.systems.frontier.sickness import PROGRAM
from gmtravel.travel.context import Act
from gmtravel.travel.events import Moved
from gmtravel.travel.legs import in_unit
from gmtravel.travel.routes import Routing, bare_route, plot_routes
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend

_NEW_CIRCUIT = changes(
    VoidSettings, circuit="fitted", circuit_jumps=0, worn=False, wear_noticed=False
)


@subrule("void", "frontier fare Prenglar Cassidine --class first --express")
def fare(
    drive: VoidDrive,
    ctx: VoidContext,
    rolls: Rolls,
    start: Annotated[str, Argument("Where from; or a distance.", "FROM")],
    end: Annotated[str, Argument("Where to.", "TO")] = "",
    grade: Annotated[
        str, Option("first, journey or storage.", "CLASS", flag="--class")
    ] = "journey",
    express: Annotated[bool, Option("Half the time, at three times the fare.")] = False,
) -> Act:
    """What a passage on a liner costs, and how long it takes."""
    rules = drive.rules
    liner = ctx.aboard(drive.stock_ship())
    chart = ctx.known_chart()
    grade = match(grade, rules.fares, "class")
    if end:
        ends = ctx.find(start), ctx.find(end)
        lane = chart.lane_between(*ends)
        legs = plot_routes(drive, liner, *ends, Routing(lanes_only=True))[0].legs
        if express and not lane:
            raise Barred(f"An express runs only on a direct lane, and none joins {start} to {end}.")
        if express:
            _refuse_backwaters(drive, ctx, ends)
            legs = [Leg(chart.leg(*ends, lane).distance, chart.unit)]
    else:
        legs = bare_route(drive, liner.ship.place, parse_distance(start)).legs
    legs = [in_unit(leg, drive.unit) for leg in legs]
    light_years = sum(leg.distance for leg in legs)
    cost = rules.fares[grade] * light_years * (rules.express.fare if express else 1)
    hours = sum(drive.estimate(liner, leg).travel_hours for leg in legs)
    hours *= rules.express.time if express else 1
    ticket = f"{grade} class, express" if express else f"{grade} class"
    return Act([events.Fare(cost=cost, ticket=ticket, distance=light_years, hours=hours)])


def _refuse_backwaters(drive: VoidDrive, ctx: VoidContext, ends: tuple[Place, Place]) -> None:
    wanted = [population.upper() for population in drive.rules.express.populations]
    for place in ends:
        system = ctx.known_chart().system(place)
        if not system or not any(world.population[:1].upper() in wanted for world in system.worlds):
            needs = f"a world of population {listed(wanted, 'or')} at each end"
            raise Barred(f"An express needs {needs}, and {place.name} has none.")


@subrule(
    "void",
    "frontier locate",
    settings=("skill",),
    roll_specs=(roll_specs.LOCATE, roll_specs.LOCATE_TIME, roll_specs.DEATH),
    acts=True,
)
def locate(
    drive: VoidDrive,
    ctx: VoidContext,
    rolls: Rolls,
    deep_space: Annotated[bool, Option("With no campaign: the ship is in no system.")] = False,
) -> Act:
    """Try to find where a lost ship is."""
    rule, ship = drive.rules.locate, ctx.ship
    if ctx.in_campaign and not ship.lost:
        raise Barred("The ship is not lost.")
    if bool(ship.place.key) if ctx.in_campaign else not deep_space:
        hours = rolls.amount(roll_specs.LOCATE_TIME, rule.hours_in_a_system)
    else:
        hours = rolls.amount(roll_specs.LOCATE_TIME, rule.days_elsewhere) * drive.rules.day_hours
    level = max(astrogators(drive.rules, ctx).levels)
    terms = working(
        ("base", rule.base), (f"level {level}", rule.per_level * level), (REFEREE, ctx.mod)
    )
    check = Check(D100, int(total(terms)), under=True, working=terms)
    found = bool(rolls.check(roll_specs.LOCATE, check))
    searched = events.Searched(
        outcome="found" if found else "lost",
        found=found,
        chance=check.chance(),
        hours=hours,
        place=ship.place.name if found and ctx.in_campaign and ship.place != LOST else "",
    )
    if not found:
        return spend(drive, ctx, hours, rolls, [searched])
    learnt = Moved(place=ship.place, audience="players")
    return spend(drive, ctx.aboard(ship._replace(lost=False)), hours, rolls, [searched, learnt])


@subrule("void", "frontier circuit --salvage 40", roll_specs=(roll_specs.LIFE,), acts=True)
def circuit(
    drive: VoidDrive,
    ctx: VoidContext,
    rolls: Rolls,
    new: Annotated[bool, Option("Fit a new circuit.")] = False,
    salvage: Annotated[Counting | None, Option("Fit one with about N jumps left.", "N")] = None,
) -> Act:
    """Price a jump circuit, or fit a new or a salvaged one."""
    rules, price, field = drive.rules, drive.rules.circuit_price, drive.rules.transit_field
    if new and salvage:
        raise BadInput("A circuit is --new or --salvage, not both.")
    cost = min(price.new, price.per_jump * salvage) if salvage else price.new
    if not new and not salvage:
        priced = events.CircuitPriced(
            cost=cost,
            guarantee=rules.circuit_guarantee,
            per_jump=price.per_jump,
            window_kmh=field.window_kmh,
            sensor_percent=field.sensor_percent,
        )
        return Act([priced])
    life = drive.true_life(salvage, rolls)
    ship = ctx.ship.with_settings(_NEW_CIRCUIT)
    return Act(
        [
            events.CircuitFitted(cost=cost, estimate=salvage),
            events.CircuitLife(life=life, audience="referee"),
        ],
        ship.refitted(VoidSettings, circuit_estimate=salvage, circuit_life=life),
    )


@subrule(
    "void", "frontier rig --technician 5 --engineer 2", roll_specs=(roll_specs.RIG,), acts=True
)
def rig(
    drive: VoidDrive,
    ctx: VoidContext,
    rolls: Rolls,
    technician: Annotated[Count | None, Option("Level; else the best aboard.", "N")] = None,
    engineer: Annotated[Count | None, Option("Level; else the best aboard.", "N")] = None,
) -> Act:
    """Jury-rig a jump circuit out of freeze fields. It is good for one jump."""
    rule, ship, fields = drive.rules.rig, ctx.ship, ctx.settings.freeze_fields
    (technician, name) = ship.best("technician", technician)
    (engineer, _) = ship.best("engineering", engineer)
    if technician < rule.level:
        ctx.bars.enforce(
            [f"A jury rig needs a technician of level {rule.level}, not {technician}."]
        )
    if fields is not None and fields < rule.fields:
        ctx.bars.enforce([f"A jury rig takes {rule.fields} freeze fields; the ship has {fields}."])
    skill = rule.base + rule.per_level * technician
    helped = (f"engineer of level {engineer}", rule.per_engineer_level * engineer)
    check = percent_check(
        drive.rules,
        Modifier(f"Repair Machinery at level {technician}", skill),
        Modifier("a jury rig", rule.penalty),
        *working(helped, (REFEREE, ctx.mod)),
    )
    ship = ship.refitted(VoidSettings, freeze_fields=max(0, (fields or 0) - rule.fields))
    if made := bool(rolls.check(roll_specs.RIG.by(name), check)):
        ship = ship.with_settings(_NEW_CIRCUIT).refitted(VoidSettings, circuit="rigged")
    return Act([events.Rigged(rigged=made, chance=check.chance(), fields=rule.fields)], ship)


@subrule(
    "void", "frontier repair life-support --chance 60", roll_specs=(roll_specs.REPAIR,), acts=True
)
def repair(
    drive: VoidDrive,
    ctx: VoidContext,
    rolls: Rolls,
    program: Annotated[str, Argument("Which one; else all that are damaged.", "PROGRAM")] = "",
    chance: Annotated[
        Annotated[int, Field(ge=0, le=100)] | None, Option("The percent chance for each.", "N")
    ] = None,
    backup: Annotated[bool, Option("Restore from a backup, with no roll.")] = False,
) -> Act:
    """Mend the computer programs that a transit has damaged."""
    damaged = [
        c.name.removesuffix(PROGRAM) for c in ctx.ship.conditions if c.name.endswith(PROGRAM)
    ]
    if not ctx.in_campaign:
        damaged = drive.rules.program.results if program else ["damaged"]
    if not damaged:
        raise Barred("No program is damaged.")
    if backup == (chance is not None):
        raise BadInput("Give the --chance of Manipulate Programs, or restore from --backup.")
    tried = [match(program, damaged, "damaged program")] if program else damaged
    spec = roll_specs.REPAIR.by(ctx.ship.best("computer", None)[1])
    check = Check(D100, chance or 0, under=True)
    mended = [name for name in tried if backup or rolls.check(spec, check)]
    repaired = events.ProgramsRepaired(
        tried=tuple(tried), mended=tuple(mended), chance=1 if backup else check.chance()
    )
    return Act([repaired], ctx.ship.rid_of(*(name + PROGRAM for name in mended)))
