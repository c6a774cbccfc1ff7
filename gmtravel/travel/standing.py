"""How things stand with a ship and its crew."""

from collections.abc import Iterator
from typing import Any

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.people import Person
from gmtravel.campaign.ship import Ship
from gmtravel.common.report import Block, Grid, Line, Report, Row, Tone, pairs
from gmtravel.common.wording import counted, listed, number
from gmtravel.travel.context import Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.sickness import MOST_ROWS, condition_facts

_MOST_AILMENTS = 2 * MOST_ROWS


def status(drive: Drive[Any], ctx: Context[Any]) -> Report:
    ship, calendar, own = ctx.ship, ctx.calendar, drive.status(ctx)
    secretly = " (lost: the players do not know this)" if ship.lost and not ctx.players else ""
    rows = [("Date", calendar.date(ship.clock)), ("Place", ship.whereabouts + secretly)]
    if ship.unlived:
        rows.append(("Aboard", f"{calendar.span(ship.unlived)} behind the outside clock"))
    if ship.voyage:
        rows.append(("Voyage", _voyage(ctx)))
    if ship.tank and ship.fuel is not None:
        fuel = f"{number(ship.fuel)} of {number(ship.tank)} {drive.fuel_name(ctx)}"
        rows.append(("Fuel", fuel))
    wear = [row for block in own.blocks if isinstance(block, Grid) for row in block.rows]
    grid = Grid(("", ""), [*pairs(*rows).rows, *wear, *_health(drive, ctx)])
    title = Line(f"{ship.name}, {drive.title}", "title")
    facts = {
        "ship": ship.name,
        "drive": drive.name,
        "location": ship.whereabouts,
        "lost": ship.lost,
        "date": calendar.date(ship.clock),
        "elapsed_hours": ship.clock,
        "aboard_hours": ship.now,
        "fuel": ship.fuel,
        "tank": ship.tank,
        "bound_for": ship.voyage.goal.name if ship.voyage else None,
        "conditions": [condition_facts(each, ship.now) for each in ship.conditions],
        "crew": [person_facts(ship, person) for person in ship.crew],
    }
    return Report([title, grid, *_ailments(ctx)], {**facts, **own.facts}, own.secrets)


def person_facts(ship: Ship[Any], person: Person) -> dict[str, Any]:
    return {
        "name": person.name,
        "race": person.race,
        "role": person.role,
        "dead": person.dead,
        "scores": dict(ship.scores(person)),
        "skills": dict(person.skills),
        "precaution": person.precaution,
        "conditions": [condition_facts(each, ship.now) for each in person.conditions],
    }


def _voyage(ctx: Context[Any]) -> str:
    voyage = ctx.ship.voyage
    assert voyage
    if voyage.astray:
        return f"to {voyage.goal.name}, broken off ({voyage.astray})"
    to_go = f"{counted(len(voyage.stages), 'leg')} to go"
    state = "waiting for a decision" if voyage.choices else to_go
    if voyage.wait:
        due = "arrival" if voyage.landing else "the jump" if voyage.launched else "departure"
        state += f"; {due} in {ctx.calendar.span(voyage.wait)}"
    return f"to {voyage.goal.name}, {state}"


def _health(drive: Drive[Any], ctx: Context[Any]) -> Iterator[Row]:
    ship = ctx.ship
    ill = sum(any(c.name not in drive.boons for c in person.conditions) for person in ship.living)
    dead = [person.name for person in ship.crew if person.dead]
    if ship.living:
        yield Row(("Crew", f"{len(ship.living):,} aboard, {f'{ill:,} ill' if ill else 'all well'}"))
    if dead:
        yield Row(("Dead", listed(dead, most=8)), "bad")


def _ailments(ctx: Context[Any]) -> Iterator[Block]:
    ship = ctx.ship
    ailments = sorted(
        ship.ailments(), key=lambda pair: (not pair[1].peril, pair[1].end is not None)
    )
    alike: dict[tuple[str, str, str, Tone], list[str]] = {}
    for person, each in ailments[:_MOST_AILMENTS]:
        state = _present(ship, person, each), _next(ctx, each, "treated" if person else "mended")
        tone: Tone = "bad" if each.peril or each.bars else "warn"
        alike.setdefault((each.label, *state, tone), []).append(
            person.name if person else "The ship"
        )
    rows = []
    for (name, present, coming, tone), who in alike.items():
        whom = "Everyone" if len(who) == len(ship.living) > 1 else listed(who, most=3)
        rows.append(Row((whom, name, present, coming), tone))
    if rows:
        yield from (Line(), Grid(("Who", "Condition", "Now", "Next"), rows))
    if len(ailments) > _MOST_AILMENTS:
        yield Line(f"And {len(ailments) - _MOST_AILMENTS:,} more: see `crew list`.", "quiet")


def _present(ship: Ship[Any], person: Person | None, condition: Condition) -> str:
    """The scores that a condition has changed, as they stand."""
    scores = ship.scores(person) if person and condition.biting(ship.now) else {}
    touched = dict.fromkeys(s for change in condition.changes for s in change.scores if s in scores)
    if not touched:
        return condition.effect
    present = ", ".join(f"{score} {scores[score]}" for score in touched)
    return "; ".join(filter(None, (present, condition.note)))


def _next(ctx: Context[Any], condition: Condition, cured: str) -> str:
    now, span = ctx.ship.now, ctx.calendar.span
    if condition.peril:
        return f"{condition.peril} in {span(max(0, condition.bites - now))}"
    if not condition.biting(now):
        return f"{'worsens' if condition.begun(now) else 'starts'} in {span(condition.bites - now)}"
    return f"until {cured}" if condition.end is None else f"ends in {span(condition.end - now)}"
