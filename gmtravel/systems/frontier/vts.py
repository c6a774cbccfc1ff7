"""`vts`: a transit's sickness by itself, for the crew, a roster or a hold full of passengers."""

from collections.abc import Iterable, Iterator
from itertools import count, islice, repeat
from pathlib import Path
from typing import Annotated

from pydantic import Field

from gmtravel.campaign.people import Crew, Person
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import match
from gmtravel.common.options import Option
from gmtravel.common.report import Block, Grid, Line, Report, Row, for_both
from gmtravel.common.wording import counted, listed, number, percent
from gmtravel.dice.rolls import Rolls
from gmtravel.systems.frontier import roll_specs
from gmtravel.systems.frontier.drive import SCORES, VoidDrive
from gmtravel.systems.frontier.navigation import VoidContext
from gmtravel.systems.frontier.sickness import (
    Transit,
    precaution_bars,
    precautions,
    save_check,
    transit,
)
from gmtravel.travel.context import Act
from gmtravel.travel.sickness import MOST_ROWS, known_sick, sick_facts, sick_list, sickened
from gmtravel.travel.subrules import subrule

Passengers = Annotated[int, Field(ge=1, le=limits.PEOPLE)]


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
    roster: Annotated[Path | None, Option("A spreadsheet of people, as CSV.", "FILE")] = None,
    passengers: Annotated[
        tuple[Passengers, ...], Option("So many ordinary people.", "N", repeat=True)
    ] = (),
    race: Annotated[
        tuple[str, ...], Option("One for each --passengers; else human.", "RACE", repeat=True)
    ] = (),
    odds: Annotated[bool, Option("Give each person's chance, and roll nothing.")] = False,
) -> Act:
    """Roll Void Transit Syndrome for the whole crew, a roster, or passengers."""
    if race and len(race) != len(passengers):
        raise BadInput("--race goes with --passengers: give one of each, for each group.")
    limits.within(sum(passengers), limits.PEOPLE, "people")
    ship = ctx.ship
    guests = Crew(_guests(drive, roster, zip(passengers, race or repeat("human"), strict=False)))
    if guests:  # they bring their own freeze fields
        ctx = ctx.aboard(ship._replace(crew=guests).refitted(freeze_fields=None))
    if not ctx.ship.living:
        raise BadInput("Nobody is aboard. Use `crew add`, --roster or --passengers.")
    rolls.expect(person.name for person in ctx.ship.crew)
    ctx.bars.enforce(precaution_bars(ctx.ship))
    if odds:
        return Act(_odds(drive, ctx.aboard(ctx.ship.known()) if ctx.players else ctx))
    crossed = transit(drive.rules, ctx.ship, rolls)
    facts, secrets = (
        {
            **crossed.facts(players),
            "sickness": sick_facts(known_sick(crossed.sick, players), ship.now),
        }
        for players in (True, False)
    )
    report = Report(for_both(lambda players: list(_told(ctx, crossed, players))), facts, secrets)
    # The campaign keeps no sheet for guests, so of their transit it keeps only the story.
    if guests:
        return Act(report, ship._replace(conditions=crossed.ship.conditions))
    return Act(report, sickened(crossed.spinning, crossed.sick))


def _guests(
    drive: VoidDrive, roster: Path | None, groups: Iterable[tuple[int, str]]
) -> Iterator[Person]:
    if roster:
        from gmtravel.campaign.roster import read_roster

        yield from read_roster(roster, drive.crew_spec)
    scores, numbers = dict.fromkeys(SCORES, drive.rules.passenger_score), count(1)
    for size, typed in groups:
        race = match(typed, drive.crew_spec.races, "race")
        for each in islice(numbers, size):
            yield Person(name := f"Passenger {each}", name, race, scores)


def _told(ctx: VoidContext, crossed: Transit, players: bool) -> Iterator[Block]:
    sick = known_sick(crossed.sick, players)
    aboard = len(crossed.crossings)
    ill = {each.person for each in sick}
    if sick:
        yield Line(f"Void sickness: {len(sick):,} of {aboard:,} fall ill.", "bad")
        yield from (Line(), *sick_list(sick, ctx.calendar, ctx.ship.now), Line())
    else:
        yield Line(f"Void sickness: none, among {counted(aboard, 'person', 'people')}.", "good")
    for frozen, label in ((False, "Well"), (True, "In freeze fields")):
        names = [c.person.name for c in crossed.crossings if (c.target is None) == frozen]
        if names := [name for name in names if name not in ill]:
            yield Line(
                f"{label}: {listed(names) if len(names) <= MOST_ROWS else number(len(names))}."
            )
    if spinners := crossed.spinners:
        lasts = ctx.calendar.span((spinners.end or 0) - spinners.start)
        yield Line(f"Star spinners, for all who are not frozen: {spinners.effect} for {lasts}.")
    yield from crossed.events


def _odds(drive: VoidDrive, ctx: VoidContext) -> Report:
    taken, _ = precautions(ctx.ship)
    crew, expected = [], 0.0
    alike: dict[tuple[str, ...], list[str]] = {}
    for person in ctx.ship.living:
        precaution = taken.get(person.name, "none")
        check = save_check(drive.rules, ctx.ship, person, precaution == "sedate")
        target, chance = (None, 1.0) if precaution == "freeze" else (check.target, check.chance())
        crew.append({"name": person.name, "race": person.race, "target": target, "chance": chance})
        expected += 1 - chance
        cells = (person.race, precaution.replace("none", ""), str(target or ""), percent(chance))
        alike.setdefault(cells, []).append(person.name)
    rows = [Row((listed(names, most=3), *cells)) for cells, names in alike.items()]
    title = Line(f"Of {len(crew):,}, about {number(round(expected, 1))} will fall ill.", "title")
    grid = Grid(("Who", "Race", "Precaution", "Target>", "Stays well>"), rows[: 2 * MOST_ROWS])
    more = [Line("--json has the rest.", "quiet")] if len(rows) > len(grid.rows) else []
    return Report([title, Line(), grid, *more], {"crew": crew, "expected_ill": expected})
