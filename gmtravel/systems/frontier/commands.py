"""The commands of Star Frontiers: `vts`, and the sub-rules under `gmtravel frontier`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from pathlib import Path
from typing import Annotated

from gmtravel.campaign.events import Event, for_both
from gmtravel.campaign.people import Crew
from gmtravel.campaign.ship import changes
from gmtravel.charts.places import Place, Stop
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold, match
from gmtravel.common.options import Argument, Option
from gmtravel.common.quantities import parse_distance
from gmtravel.common.records import Count, Counting
from gmtravel.common.wording import listed
from gmtravel.dice.checks import REFEREE, Check, Modifier, total, working
from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import events, roll_specs, sickness
from gmtravel.systems.frontier.drive import VoidDrive
from gmtravel.systems.frontier.navigation import astrogators, percent_check
from gmtravel.systems.frontier.rules import Percent
from gmtravel.systems.frontier.settings import VoidContext, VoidSettings
from gmtravel.travel.accounts import charged
from gmtravel.travel.bars import staff, unfit
from gmtravel.travel.context import Act
from gmtravel.travel.events import Moved
from gmtravel.travel.legs import in_unit
from gmtravel.travel.passengers import Passengers, Races, guests_for
from gmtravel.travel.routes import Routing, bare_route, plot_routes
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import as_told, sickened, spend

_NEW_CIRCUIT = changes(
    VoidSettings, circuit="fitted", circuit_jumps=0, worn=False, wear_noticed=False
)


@subrule("void", "frontier fare Prenglar Cassidine --class first --express")
def fare(
    drive: VoidDrive,
    ctx: VoidContext,
    rolls: Rolls,
    start: Annotated[str, Argument("The starting place, or a distance.", "FROM")],
    end: Annotated[str, Argument("The destination.", "TO")] = "",
    grade: Annotated[
        str, Option("The class: first, journey or storage.", "CLASS", flag="--class")
    ] = "journey",
    express: Annotated[bool, Option("Take a faster, more expensive express liner.")] = False,
) -> Act:
    """Show the price and time of a trip on a liner."""
    rules = drive.rules
    liner = ctx.aboard(drive.stock_ship)
    grade = match(grade, rules.fares, "class")
    if end:
        stops, fast = _passage(drive, liner, start, end, express)
    elif (distance := parse_distance(start)).unit == "au":
        raise BadInput("The rules have no fares within a system. Try `frontier fare 8ly`.")
    else:
        stops, fast = bare_route(drive, liner, liner.ship.place, distance).stops, [express]
    light_years = cost = hours = 0.0
    for stop, is_express in zip(stops, fast, strict=True):
        leg = in_unit(stop.leg, drive.unit)
        light_years += leg.distance
        cost += rules.fares[grade] * leg.distance * (rules.express.fare if is_express else 1)
        hours += drive.estimate(liner, leg).travel_hours * (rules.express.time if is_express else 1)
    ticket = f"{grade} class{', express' * express}"
    if express and not all(fast):
        ticket += f" on {sum(fast)} of {len(fast)} legs"
    return Act([events.Fare(cost=cost, ticket=ticket, distance=light_years, hours=hours)])


def _passage(
    drive: VoidDrive, liner: VoidContext, start: str, end: str, express: bool
) -> tuple[Sequence[Stop], list[bool]]:
    """A liner's stops, and for each whether the leg there is flown express."""
    chart = liner.known_chart()
    ends = chart.find(start), chart.find(end)
    stops = plot_routes(drive, liner, *ends, Routing(lanes_only=True))[0].stops
    if express and (direct := chart.lane_between(*ends)):
        stops = (Stop(ends[1], chart.leg(*ends, direct)),)
    ports = [(ends[0], start), *((stop.place, "") for stop in stops[:-1]), (ends[1], end)]
    served = {word or at.name: _has_express(drive, liner, at, word) for at, word in ports}
    fast = [express and all(pair) for pair in pairwise(served.values())]
    if express and not any(fast):
        needs = f"a world of population {listed(drive.rules.express.populations, 'or')} at each end"
        small = listed(name for name, big in served.items() if not big)
        raise Barred(f"An express needs a lane with {needs}, which rules out {small}.")
    return stops, fast


def _has_express(drive: VoidDrive, ctx: VoidContext, place: Place, typed: str) -> bool:
    """Say whether an express serves the named world, or any world if a system was named."""
    system = ctx.known_chart().system(place)
    worlds = system.worlds if system else ()
    if typed and not fold(place.name).startswith(fold(typed)):
        worlds = tuple(w for w in worlds if fold(w.name).startswith(fold(typed))) or worlds
    wanted = [population.upper() for population in drive.rules.express.populations]
    return any(world.population[:1].upper() in wanted for world in worlds)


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
    deep_space: Annotated[bool, Option("Search from empty space (outside a campaign).")] = False,
) -> Act:
    """Roll to find the position of a lost ship."""
    rule, ship = drive.rules.locate, ctx.ship
    if ctx.in_campaign and not ship.lost:
        raise Barred("The ship is not lost. `status` shows where it is.")
    for job in drive.jobs(ctx):
        staff(ctx, job)
    in_a_system = bool(ship.place.key) if ctx.in_campaign else not deep_space
    if in_a_system:
        hours = rolls.amount(roll_specs.LOCATE_TIME, rule.hours_in_a_system)
    else:
        hours = rolls.amount(roll_specs.LOCATE_TIME, rule.days_elsewhere) * drive.rules.day_hours
    levels, _ = astrogators(drive.rules, ctx)
    level = max(levels)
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
        place=ship.place.name if found and ctx.in_campaign and ship.place.key else "",
    )
    if not found:
        return spend(ctx, hours, [searched])
    learnt = Moved(place=ship.place, audience="players")
    return spend(ctx.aboard(ship._replace(lost=False)), hours, [searched, learnt])


@subrule("void", "frontier circuit --salvage 40", roll_specs=(roll_specs.LIFE,), acts=True)
def circuit(
    drive: VoidDrive,
    ctx: VoidContext,
    rolls: Rolls,
    new: Annotated[bool, Option("Fit a new circuit.")] = False,
    salvage: Annotated[
        Counting | None, Option("Fit a used circuit with about N jumps left.", "N")
    ] = None,
) -> Act:
    """Price a jump circuit, or fit a new or a salvaged one."""
    rules, price, field = drive.rules, drive.rules.circuit_price, drive.rules.transit_field
    if new and salvage:
        raise BadInput("A circuit cannot be both new and salvaged. Give --new or --salvage.")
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
    ship = ship.refitted(VoidSettings, circuit_estimate=salvage, circuit_life=life)
    fitted = events.CircuitFitted(cost=cost, estimate=salvage)
    act = Act([fitted, events.CircuitLife(life=life, audience="referee")], ship)
    return charged(drive, ctx, act, cost, f"A {'salvaged' if salvage else 'new'} jump circuit")


@subrule(
    "void", "frontier rig --technician 5 --engineer 2", roll_specs=(roll_specs.RIG,), acts=True
)
def rig(
    drive: VoidDrive,
    ctx: VoidContext,
    rolls: Rolls,
    technician: Annotated[
        Count | None, Option("Technician level. Default: the best aboard.", "N")
    ] = None,
    engineer: Annotated[
        Count | None, Option("Engineer level. Default: the best aboard.", "N")
    ] = None,
) -> Act:
    """Jury-rig a circuit for one jump, from freeze fields."""
    rule, ship, fields = drive.rules.rig, ctx.ship, ctx.settings.freeze_fields
    if technician is None:
        ctx.bars.enforce(filter(None, [unfit(ship, "technician")]))
    technician, name = ship.best("technician", technician)
    engineer, _ = ship.best("engineering", engineer)
    if technician < rule.level:
        needs = f"a technician of level {rule.level}, not {technician}"
        ctx.bars.enforce([f"A jury rig needs {needs}."])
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
    program: Annotated[str, Argument("The program. Default: all damaged ones.", "PROGRAM")] = "",
    chance: Annotated[Percent | None, Option("The percent chance to repair each.", "N")] = None,
    backup: Annotated[bool, Option("Restore from a backup, with no roll.")] = False,
) -> Act:
    """Repair the computer programs that a jump has damaged."""
    damaged = sickness.damaged_programs(ctx.ship)
    if not ctx.in_campaign:
        damaged = drive.rules.program.results if program else ["damaged"]
    if not damaged:
        raise Barred("No program is damaged.")
    if backup == (chance is not None):
        raise BadInput("Give the --chance of Manipulate Programs, or restore from --backup.")
    tried = [match(program, damaged, "damaged program")] if program else damaged
    if not backup:
        ctx.bars.enforce(filter(None, [unfit(ctx.ship, "computer")]))
    spec = roll_specs.REPAIR.by(ctx.ship.best("computer", None)[1])
    check = Check(D100, chance or 0, under=True)
    mended = [name for name in tried if backup or rolls.check(spec, check)]
    repaired = events.ProgramsRepaired(
        tried=tuple(tried), mended=tuple(mended), chance=1 if backup else check.chance()
    )
    return Act([repaired], ctx.ship.rid_of(*(name + sickness.PROGRAM for name in mended)))


@subrule(
    "void",
    "vts --roster crew.csv --sedate all",
    settings=("sedate", "freeze", "sick_bay"),
    roll_specs=roll_specs.TRANSIT,
    acts=True,
)
def vts(
    drive: VoidDrive,
    ctx: VoidContext,
    rolls: Rolls,
    roster: Annotated[
        Path | None, Option("A spreadsheet, a character file, or a folder.", "FILE")
    ] = None,
    passengers: Passengers = (),
    race: Races = (),
    odds: Annotated[bool, Option("Show each person's chance, without rolling.")] = False,
) -> Act:
    """Roll Void sickness for the crew, a roster or passengers."""
    ship, guests = ctx.ship, Crew(guests_for(drive, passengers, race))
    if roster:
        from gmtravel.campaign.roster import read_roster

        guests = Crew((*read_roster(roster, drive.crew_spec, ctx.warn), *guests))
    if guests:  # they bring their own freeze fields
        ctx = ctx.aboard(ship._replace(crew=guests).refitted(VoidSettings, freeze_fields=None))
    if not ctx.ship.living:
        raise BadInput("Nobody is aboard. Use `crew add`, --roster or --passengers.")
    rolls.expect(person.name for person in ctx.ship.crew)
    ctx.bars.enforce(sickness.precaution_bars(ctx.ship))
    if odds:
        return Act([_odds(drive, ctx.aboard(ctx.ship.known()) if ctx.players else ctx)])
    crossed = sickness.Transit(drive.rules, ctx.ship, rolls)
    told = [*_told(crossed), events.InTheVoid(sight=sickness.void_sight(drive.rules, ship))]
    # The campaign keeps no sheet for guests, so of their transit it keeps only the story.
    if guests:
        return Act(told, ship._replace(conditions=crossed.ship.conditions))
    return Act(told, sickened(crossed.ship, crossed.sick))


def _told(crossed: sickness.Transit) -> Iterator[Event]:
    saves = for_both(crossed.as_known)
    for seen in saves:
        ill = sum(seen.summary.values())
        yield events.SicknessRolled(aboard=len(seen.crew), ill=ill, audience=seen.audience)
    yield from (*saves, *as_told(crossed.sick, crossed.ship))
    for seen, frozen in product(saves, (False, True)):
        names = tuple(s.name for s in seen.crew if s.saved and (s.target is None) == frozen)
        if names:
            named = names if len(names) <= events.MOST_NAMED else ()
            yield events.Spared(
                frozen=frozen, count=len(names), people=named, audience=seen.audience
            )
    yield from crossed.events


def _odds(drive: VoidDrive, ctx: VoidContext) -> Event:
    taken, _ = sickness.precautions(ctx.ship)
    crew = []
    for person in ctx.ship.living:
        precaution = taken.get(person.name, "none")
        check = sickness.save_check(drive.rules, ctx.ship, person, precaution == "sedate")
        target, chance = (None, 1.0) if precaution == "freeze" else (check.target, check.chance())
        crew.append(events.SaveChance(person.name, person.race, precaution, target, chance))
    return events.SicknessOdds(crew=crew, expected_ill=sum(1 - each.chance for each in crew))
