"""`vts`: a transit's sickness by itself, for the crew, a roster or a hold full of passengers."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Annotated

from gmtravel.campaign.events import Event, for_both
from gmtravel.campaign.people import Crew
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Option
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import events, roll_specs, sickness
from gmtravel.systems.frontier.drive import VoidDrive
from gmtravel.systems.frontier.navigation import VoidContext
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.travel.context import Act
from gmtravel.travel.passengers import Passengers, Races, guests_for
from gmtravel.travel.subrules import subrule
from gmtravel.travel.upkeep import as_told, sickened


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
    crossed = sickness.transit(drive.rules, ctx.ship, rolls)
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
