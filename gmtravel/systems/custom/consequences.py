"""What a written drive's rows do to the ship and its crew, and where on the chart they put it."""

import math
import re
from collections.abc import Sequence
from copy import copy

from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.events import Event
from gmtravel.campaign.people import Person
from gmtravel.campaign.ship import Settings
from gmtravel.charts.geometry import hex_centre, nearest_hex
from gmtravel.charts.places import Place
from gmtravel.common.quantities import convert
from gmtravel.common.records import field_name
from gmtravel.common.wording import number
from gmtravel.dice.dice import Dice
from gmtravel.systems.custom import events, navigation
from gmtravel.systems.custom.model import PERSON, NamedCheck, Row
from gmtravel.systems.custom.navigation import DESTROYED, LANDING, LASTS, SCATTER, Jump, Stray
from gmtravel.travel.context import Aftermath, Context
from gmtravel.travel.events import FellIll
from gmtravel.travel.legs import is_charted, thrown_to

_HEX_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))  # clockwise from the top
_MOST_LANDINGS = 1_000  # a die has no more sides


def apply_row(
    after: Aftermath[Settings], row: Row, jump: Jump, lands_at: float
) -> Aftermath[Settings]:
    ship, sick = after.ship, list(after.sick)
    told: list[Event] = []
    sheet, end = row.sheet, None
    if lasts := row.sums.get("lasts"):
        end = lands_at + lasts.amount(jump.rolls, jump.spec(LASTS), jump.names)
    if sheet.say:
        told.append(events.Said(row=_filled(sheet.say, jump)))
    if sheet.damage:
        ship = ship.suffering(Condition(sheet.damage, ship.now, end))
        told.append(events.Damaged(condition=sheet.damage))
    if sheet.strand:
        note = "" if end else f"After the repair, type `set ship no {sheet.strand}`."
        ship = ship.suffering(Condition(sheet.strand, ship.now, end, note=note, bars=True))
        told.append(events.Stranded(condition=sheet.strand))
    if sheet.afflict:
        ill = (Condition(sheet.afflict, ship.now if end is None else lands_at, end),)
        people = (each for each in ship.living if not (row.save and _saves(each, row.save, jump)))
        sick += [FellIll(person=person.name, conditions=ill) for person in people]
    if sheet.destroy:
        dead = (person._replace(dead=True, conditions=()) for person in ship.crew)
        gone = Condition(DESTROYED, ship.now, note="lost with all hands", bars=True)
        ship, sick = ship.with_people(*dead).suffering(gone), []
        told.append(events.Destroyed())
    if sheet.secret:
        told.append(events.Said(row=_filled(sheet.secret, jump), audience="referee"))
    if sheet.scene:
        first, *rest = told or [events.Scene()]
        told = [first.with_fields({"scene": sheet.outcome or "mishap"}), *rest]
    return after._replace(ship=ship, events=[*after.events, *told], sick=sick)


def _saves(person: Person, save: NamedCheck, jump: Jump) -> bool:
    names, scores = copy(jump.names), jump.ctx.ship.scores(person)
    for name, score in jump.model.sheet.scores.items():
        names[PERSON + field_name(name)] = scores.get(name, score.default)
    spec = jump.spec(save.spec).of(person.name)
    return bool(jump.rolls.check(spec, navigation.check_for(save, names, 0)))


def _filled(text: str, jump: Jump) -> str:
    """Replace each `let` name in braces with its value. Other braces are left alone."""

    def value(found: re.Match[str]) -> str:
        name = field_name(found[1])
        return number(jump.names[name]) if name in jump.model.let else found[0]

    return re.sub(r"\{([\w-]+)\}", value, text)


def changes(rows: Sequence[Row], jump: Jump) -> dict[str, float]:
    """Return the options that the rows change, each kept within its `least` and `most`."""
    model, names, changed = jump.model, jump.names, {}
    for row in rows:
        for name, each in row.changes.items():
            least, most = model.bounds[name]
            held = min(max(each.value(names), least), most)
            changed[name] = names[name] = type(model.usual[name])(held)
    return changed


def place_strayed_to(
    ctx: Context[Settings], stray: Stray, rows: Sequence[Row], jump: Jump
) -> Place | None:
    """Find where an off-course ship ends up. None if its offset is enough, or it has no chart."""
    origin, place = ctx.ship.place, None
    local = navigation.is_local(jump.leg)
    if not is_charted(origin) or not (local or is_charted(ctx.ends_at)):
        return None
    chart = ctx.chart()
    goal = ctx.bound_for
    if stray.hexes and (centre := chart.position(goal if stray.from_goal else origin)):
        (q, r), (line, count) = nearest_hex(centre), stray.hexes
        dq, dr = _HEX_STEPS[line - 1]
        place = chart.place_at(hex_centre(q + count * dq, r + count * dr))
    elif local:
        place = thrown_to(ctx, stray.reached, jump.model.sheet.unit)
    for row in rows:
        if row.sheet.lands:
            place = _landing(ctx, place or ctx.ends_at, (origin, goal), row, jump) or place
    return place


def _landing(
    ctx: Context[Settings], centre: Place, ends: tuple[Place, Place], row: Row, jump: Jump
) -> Place | None:
    """Choose the system where an off-course ship lands, other than the leg's two ends."""
    chart, secret, radius = ctx.chart(), row.sheet.lost, math.inf
    if within := row.sums.get("within"):
        far = within.amount(jump.rolls, jump.spec(SCATTER, secret=secret), jump.names)
        radius = convert(far, jump.model.sheet.unit, chart.unit)
    near = chart.near(Place("", at=chart.position(centre)), radius)
    systems = [place for place, _ in near if not any(map(place.is_at, ends))][:_MOST_LANDINGS]
    if len(systems) > 1 and row.sheet.lands == "random":
        rolled = jump.rolls.roll(jump.spec(LANDING, secret=secret), Dice(1, len(systems)))
        return systems[rolled - 1]
    return next(iter(systems), None)
