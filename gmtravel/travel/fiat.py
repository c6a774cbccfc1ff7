"""`set`: the referee's word changes anything that play changes."""

from typing import Any

from gmtravel.campaign.conditions import Condition, known_conditions
from gmtravel.campaign.entries import plain
from gmtravel.campaign.people import Person
from gmtravel.campaign.ship import Ship
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold, match, slug
from gmtravel.common.options import spoken
from gmtravel.common.records import Amount, field_name, read_as
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import listed, number, sentence
from gmtravel.common.yaml_files import Document
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.context import Act, Context, Sickness
from gmtravel.travel.drive import Drive
from gmtravel.travel.legs import displaced
from gmtravel.travel.sickness import sick_list, sickened
from gmtravel.travel.upkeep import spend

_ALIASES = {"location": "place", "at": "place", "wear": "worn", "damage": "hull-damage"}
_WELL = ("well", "none", "ok", "alive", "mended")
_CURES = ("no ", "-")


def subjects(ctx: Context[Any]) -> list[str]:
    """All that can be set."""
    settings = map(slug, type(ctx.settings).model_fields)
    return [
        "place",
        "date",
        "fuel",
        "lost",
        "party",
        "ship",
        *settings,
        *(p.name for p in ctx.ship.crew),
    ]


def decree(drive: Drive[Any], ctx: Context[Any], what: str, value: str, rolls: Rolls) -> Act:
    known = subjects(ctx)
    alias = _ALIASES.get(fold(what))
    meant = alias if alias and alias in known and fold(what) not in map(fold, known) else what
    subject = match(meant, known, "setting or person called")
    if field_name(subject) in drive.settings.model_fields and subject == slug(subject):
        return _setting(drive, ctx, field_name(subject), value)
    match subject:
        case "place":
            return _place(ctx, value)
        case "date":
            return _date(drive, ctx, value, rolls)
        case "fuel":
            return _fuel(ctx, value)
        case "lost":
            lost = read_as(bool, Document("", value), subject)
            return _said(
                f"The ship is {'lost' if lost else 'found'}.", ctx.ship._replace(lost=lost)
            )
        case "party":
            party = read_as(bool, Document("", value), subject)
            said = "The ship is the players'." if party else "The ship is secret from the players."
            return _said(said, ctx.ship._replace(party=party), "party", secret=True)
        case "ship":
            return _ship_condition(ctx, value)
    return _person_condition(drive, ctx, ctx.ship.person(subject), value, rolls)


def _said(text: str, ship: Ship[Any], *stated: str, secret: bool = False) -> Act:
    line = Line(text, "title", "referee" if secret else "all")
    return Act(Report([line]), ship, secret=secret, stated=stated)


def _place(ctx: Context[Any], value: str) -> Act:
    ship, trail = displaced(ctx, ctx.known_chart().find(value))
    return _said(f"The ship is now at {ship.place.name}.", ship, "place")._replace(trail=trail)


def _date(drive: Drive[Any], ctx: Context[Any], value: str, rolls: Rolls) -> Act:
    ship = ctx.ship
    clock = ctx.calendar.clock_at(value)
    report = Report([Line(f"The date is now {ctx.calendar.date(clock)}.", "title")])
    if clock >= ship.clock:
        return spend(drive, ctx, clock - ship.clock, rolls, report)._replace(stated=("clock",))
    # The calendar goes back, but the crew do not: their conditions have as long to run as before.
    ship = ship._replace(
        clock=clock, unlived=clock - ship.now if any(ship.ailments()) else ship.unlived
    )
    return Act(report, ship, stated=("clock",))


def _fuel(ctx: Context[Any], value: str) -> Act:
    ship = ctx.ship
    if ship.tank is None:
        raise BadInput(f"{ship.name} has no `tank` on its sheet, so its fuel is not counted.")
    fuel = ship.tank if fold(value) == "full" else read_as(Amount, Document("", value), "fuel")
    if fuel > ship.tank:
        raise BadInput(f"The tank holds only {number(ship.tank)}.")
    return _said(f"Fuel is now {number(fuel)}.", ship._replace(fuel=fuel), "fuel")


def _setting(drive: Drive[Any], ctx: Context[Any], name: str, text: str) -> Act:
    cleared = fold(text) == "none" and drive.settings.model_fields[name].default in (None, ())
    kind, default = drive.settings.field_types()[name], drive.settings.model_fields[name].default
    value = default if cleared else read_as(kind, Document("", text), slug(name))
    ship = ctx.ship.refitted(**{name: value})
    secret = name in drive.settings.secret_fields()
    said = f"{sentence(name.replace('_', ' '))} is now {spoken(plain(value))}."
    return _said(said, ship, f"{drive.name}.{name}", secret=secret)


def _without(
    ctx: Context[Any], conditions: tuple[Condition, ...], value: str
) -> tuple[Condition, ...] | None:
    """What is left after `well` or `no NAME`. None if the value names a new condition instead."""
    if fold(value) in _WELL:
        return ()
    for cure in _CURES:
        if value.lower().startswith(cure):
            known = dict.fromkeys(c.name for c in known_conditions(conditions, ctx.players))
            name = match(value[len(cure) :], known, "such condition as")
            return tuple(each for each in conditions if name not in (each.name, each.stage_of))
    return None


def _ship_condition(ctx: Context[Any], value: str) -> Act:
    ship = ctx.ship
    if (left := _without(ctx, ship.conditions, value)) is None:
        return _said(f"The ship has: {value}.", ship.suffering(Condition(value, ship.now)))
    gone = listed(dict.fromkeys(each.name for each in ship.conditions if each not in left))
    return _said(f"The ship is rid of: {gone or 'nothing'}.", ship._replace(conditions=left))


def _person_condition(
    drive: Drive[Any], ctx: Context[Any], person: Person, value: str, rolls: Rolls
) -> Act:
    ship = ctx.ship
    if fold(value) == "dead":
        person = person._replace(dead=True, conditions=())
        return _said(f"{person.name} is dead.", ship.with_people(person))
    if (left := _without(ctx, person.conditions, value)) is not None:
        gone = [each for each in person.conditions if each not in left]
        state = f"is over the {gone[0].name}" if left else "is well"
        secret = bool(gone) and all(each.secret for each in gone)
        person = person._replace(conditions=left, dead=False)
        return _said(f"{person.name} {state}.", ship.with_people(person), secret=secret)
    sick = [Sickness(person.name, tuple(drive.afflict(ctx, person, value, rolls)))]
    first = sick[0].conditions[0]
    act = _said(f"{person.name} has {first.name}.", sickened(ship, sick), secret=first.secret)
    table = [] if first.secret and ctx.players else sick_list(sick, ctx.calendar, ship.now)
    return act._replace(report=act.report.then(Report([Line(), *table])))
