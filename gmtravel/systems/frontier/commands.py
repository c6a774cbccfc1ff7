"""The sub-rules under `gmtravel frontier`."""

from typing import Annotated

from pydantic import Field

from gmtravel.campaign.entries import Visit
from gmtravel.campaign.ship import LOST
from gmtravel.charts.places import Leg, Place
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import match
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Count, Counting
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import counted, listed, number, percent
from gmtravel.dice.checks import REFEREE, Check, Modifier, total, working
from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import roll_specs
from gmtravel.systems.frontier.drive import VoidDrive
from gmtravel.systems.frontier.navigation import VoidContext, astrogators, percent_check
from gmtravel.systems.frontier.sickness import PROGRAM
from gmtravel.travel.context import Act
from gmtravel.travel.legs import in_unit
from gmtravel.travel.routes import Routing, bare_journey, find_journeys
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import spend

_NEW_CIRCUIT = {"circuit": "fitted", "circuit_jumps": 0, "worn": False, "wear_noticed": False}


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
        ends = chart.find(start), chart.find(end)
        lane = chart.lane_between(*ends)
        legs = find_journeys(drive, liner, *ends, Routing(lanes_only=True))[0].legs
        if express and not lane:
            raise Barred(f"An express runs only on a direct lane, and none joins {start} to {end}.")
        if express:
            _refuse_backwaters(drive, ctx, ends)
            legs = [Leg(chart.leg(*ends, lane).distance, chart.unit)]
    else:
        legs = bare_journey(drive, liner.ship.place, parse_distance(start)).legs
    legs = [in_unit(leg, drive.unit) for leg in legs]
    light_years = sum(leg.distance for leg in legs)
    cost = rules.fares[grade] * light_years * (rules.express.fare if express else 1)
    hours = sum(drive.estimate(liner, leg).travel_hours for leg in legs)
    hours *= rules.express.time if express else 1
    ticket = f"{grade} class, express" if express else f"{grade} class"
    trip_length = f"{number(light_years)} ly in {ctx.calendar.span(hours)}"
    line = Line(f"{number(cost)} Cr, {ticket}: {trip_length}.", "title")
    return Act(Report([line], {"cost": cost, "hours": hours, "distance": light_years}))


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
    if ctx.kept and not ship.lost:
        raise Barred("The ship is not lost.")
    if bool(ship.place.key) if ctx.kept else not deep_space:
        hours = rolls.amount(roll_specs.LOCATE_TIME, rule.hours_in_a_system)
    else:
        hours = rolls.amount(roll_specs.LOCATE_TIME, rule.days_elsewhere) * drive.rules.day_hours
    level = max(astrogators(drive.rules, ctx).levels)
    terms = working(
        ("base", rule.base), (f"level {level}", rule.per_level * level), (REFEREE, ctx.mod)
    )
    check = Check(D100, int(total(terms)), under=True, working=terms)
    found = bool(rolls.check(roll_specs.LOCATE, check))
    after = f"After {ctx.calendar.span(hours)}"
    if found:
        where = f": {ship.place.name}" if ctx.kept and ship.place != LOST else ""
        line = Line(f"{after}, the ship's place is found{where}.", "good")
        ship = ship._replace(lost=False)
    else:
        line = Line(f"{after}, the ship is still lost. It can be tried again.", "bad")
    facts = {"outcome": "found" if found else "lost", "found": found, "chance": check.chance()}
    act = spend(drive, ctx.aboard(ship), hours, rolls, Report([line], facts))
    return act._replace(trail=[Visit(ship.place, ship.clock + hours, "players")] if found else [])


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
        jumps = counted(rules.circuit_guarantee, "jump")
        lines = [
            Line(f"A new circuit costs {number(cost)} Cr, guaranteed for {jumps}.", "title"),
            Line(f"Salvage costs {number(price.per_jump)} Cr for each jump thought to be left."),
            Line(f"The field works within {number(field.window_kmh)} km/h above jump speed."),
            Line(
                f"Raised below it, energy sensors see it {number(field.sensor_percent)}% farther."
            ),
            Line("--new or --salvage N fits one.", "quiet"),
        ]
        return Act(Report(lines, {"cost": cost}))
    life = drive.true_life(salvage, rolls)
    kind = "new circuit"
    if salvage:
        kind = f"salvaged circuit, with about {counted(salvage, 'jump')} left,"
    lines = [
        Line(f"A {kind} is fitted for {number(cost)} Cr.", "title"),
        Line(f"Secretly, it is good for {counted(life, 'jump')}.", "quiet", "referee"),
    ]
    ship = ctx.ship.refitted(**_NEW_CIRCUIT, circuit_estimate=salvage, circuit_life=life)
    return Act(Report(lines, {"cost": cost, "estimate": salvage}, {"life": life}), ship)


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
    ship = ship.refitted(freeze_fields=max(0, (fields or 0) - rule.fields))
    if made := bool(rolls.check(roll_specs.RIG.by(name), check)):
        ship = ship.refitted(**{**_NEW_CIRCUIT, "circuit": "rigged"})
    said = "holds: it is good for one jump" if made else "fails"
    lines = [
        Line(f"The jury rig {said}.", "good" if made else "bad"),
        Line(f"The chance was {percent(check.chance())}. {rule.fields} freeze fields are used up."),
    ]
    return Act(Report(lines, {"chance": check.chance(), "rigged": made}), ship)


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
    if not ctx.kept:
        damaged = drive.rules.program.results if program else ["damaged"]
    if not damaged:
        raise Barred("No program is damaged.")
    if backup == (chance is not None):
        raise BadInput("Give the --chance of Manipulate Programs, or restore from --backup.")
    tried = [match(program, damaged, "damaged program")] if program else damaged
    spec = roll_specs.REPAIR.by(ctx.ship.best("computer", None)[1])
    check = Check(D100, chance or 0, under=True)
    mended = [name for name in tried if backup or rolls.check(spec, check)]
    lines = [
        Line(f"The {name} program works again.", "good")
        if name in mended
        else Line(f"The {name} program is still damaged.", "bad")
        for name in tried
    ]
    facts = {"mended": mended, "chance": 1 if backup else check.chance()}
    return Act(Report(lines, facts), ctx.ship.rid_of(*(name + PROGRAM for name in mended)))
