"""`set`: change the ship's place, date, fuel or settings, or someone's health."""

from gmtravel.campaign.conditions import Change, Condition, known_conditions
from gmtravel.campaign.people import Person
from gmtravel.campaign.ship import S, Ship
from gmtravel.campaign.state import as_stored
from gmtravel.common.errors import BadInput, Barred, located
from gmtravel.common.money import Money, in_currency
from gmtravel.common.names import fold, match, slug
from gmtravel.common.options import Time
from gmtravel.common.records import Amount, Positive, field_name, read_as
from gmtravel.common.wording import number, typed
from gmtravel.common.yaml_files import Document
from gmtravel.dice.rolls import Rolls
from gmtravel.travel.context import Act, Context
from gmtravel.travel.drive import Drive
from gmtravel.travel.events import ConditionsSet, FellIll, Paid, ValueSet
from gmtravel.travel.fuel import holding
from gmtravel.travel.legs import displaced
from gmtravel.travel.upkeep import as_told, sickened, spend

_OF_THE_SHIP = (
    "place",
    "date",
    "fuel",
    "tank",
    "funds",
    "price",
    "supplies",
    "lost",
    "party",
    "ship",
)
_ALIASES = {"location": "place", "at": "place", "money": "funds", "credits": "funds"}
_WELL = ("well", "none", "ok", "alive", "mended")
_CURES = ("no ", "-")
_Conditions = tuple[Condition, ...]


def subjects(ship: Ship[S]) -> list[str]:
    """List the words that can follow `set`."""
    settings = map(slug, type(ship.settings).model_fields)
    people = (person.name for person in ship.crew)
    return [*_OF_THE_SHIP, *settings, *people]


def set_value(drive: Drive[S], ctx: Context[S], what: str, value: str, rolls: Rolls) -> Act:
    ship, known = ctx.ship, subjects(ctx.ship)
    if fold(what) not in map(fold, known):
        what = {**_ALIASES, **drive.settings.aliases}.get(fold(what), what)
    subject = match(what, known, "setting or person called")
    if field_name(subject) in drive.settings.model_fields and subject == slug(subject):
        return _setting(drive, ctx, field_name(subject), value)
    match subject:
        case "place":
            ship, moved = displaced(ctx, ctx.find(value))
            event = ValueSet(name="place", value=ship.place.name)
            return Act([event, moved], ship, stated=("place",))
        case "date":
            return _date(drive, ctx, ctx.calendar.clock_at(value), rolls)
        case "fuel":
            return _fuel(ctx, value, graded=bool(drive.fuelling(ctx)))
        case "tank":
            return _tank(drive, ctx, value)
        case "price":
            price = read_as(Money, Document("", value), subject)
            if price < 0:
                raise BadInput("The ship's price cannot be below 0.")
            event = ValueSet(
                name="the ship's price", value=in_currency(price, drive.prices(ctx).currency)
            )
            return Act([event], ship._replace(price=price), stated=("price",))
        case "supplies":
            return _supplies(ctx, value)
        case "funds":
            return _funds(drive, ctx, value)
        case "lost":
            lost = read_as(bool, Document("", value), subject)
            return Act([ValueSet(name="lost", value=lost)], ship._replace(lost=lost))
        case "party":
            party = read_as(bool, Document("", value), subject)
            event = ValueSet(name="party", value=party)
            return Act([event], ship._replace(party=party), secret=True, stated=("party",))
        case "ship":
            return _ship_condition(ctx, value)
    return _person_condition(drive, ctx, ship.person(subject), value, rolls)


def _date(drive: Drive[S], ctx: Context[S], clock: float, rolls: Rolls) -> Act:
    ship, events = ctx.ship, [ValueSet(name="date", value=clock)]
    if clock >= ship.clock:
        return spend(ctx, clock - ship.clock, events)._replace(stated=("clock",))
    if ship.funds is not None:
        ctx.warn("No payment is taken back, so a bill that falls due again is paid again.")
    # The calendar goes back, but the crew do not: their conditions have as long to run as before.
    unlived = clock - ship.now if any(ship.ailments()) else ship.unlived
    return Act(events, ship._replace(clock=clock, unlived=unlived), stated=("clock",))


def _tank(drive: Drive[S], ctx: Context[S], value: str) -> Act:
    """Change the size of the tank. A first tank starts full, and any other keeps what fits."""
    ship, rules = ctx.ship, drive.fuelling(ctx)
    if fold(value) == "none":
        ship = ship._replace(tank=None, fuel=None, unrefined=False)
        return Act([ValueSet(name="tank", value=None)], ship, stated=("tank", "fuel"))
    tank = read_as(Positive, Document("", value), "tank")
    event = ValueSet(name="tank", value=tank)
    if rules and tank > rules.hull:
        ctx.warn(f"That tank is larger than the ship's hull, which holds {number(rules.hull)}.")
    if ship.fuel is None:
        return Act([event], ship._replace(tank=tank, fuel=tank), stated=("tank", "fuel"))
    if ship.fuel > tank:
        ctx.warn(f"The ship had {number(ship.fuel)} of fuel, and now has only {number(tank)}.")
    return Act([event], ship._replace(tank=tank, fuel=min(ship.fuel, tank)), stated=("tank",))


def _supplies(ctx: Context[S], value: str) -> Act:
    """Say how long full supplies last, and fill them. `full` only fills them."""
    if fold(value) == "none":
        hours = None
    elif fold(value) == "full" and ctx.ship.supplies is not None:
        hours = ctx.ship.supplies
    else:
        with located("supplies"):
            hours = ctx.calendar.hours_in(read_as(Time, Document("", value)), ctx.ship.clock)
    ship = ctx.ship._replace(supplies=hours, supplies_used=0)
    if hours == 0 and (full := ctx.ship.supplies):  # they are gone, but can be refilled as before
        ship = ship._replace(supplies=full, supplies_used=full)
    return Act([ValueSet(name="supplies", value=hours)], ship, stated=("supplies",))


def _funds(drive: Drive[S], ctx: Context[S], value: str) -> Act:
    """Open the ship's account, correct its balance, or close it with `none`."""
    if fold(value) == "none":
        ship = ctx.ship._replace(funds=None, stay=None, booking=None)
        return Act([ValueSet(name="funds", value="not counted")], ship, stated=("funds",))
    funds, old = read_as(Money, Document("", value), "funds"), ctx.ship.funds
    event = Paid(
        text="The account is opened" if old is None else "Corrected by the referee",
        amount=round(funds - (old or 0), 2),
        balance=funds,
        purpose="set",
        currency=drive.prices(ctx).currency,
    )
    return Act([event], ctx.ship._replace(funds=funds), stated=("funds",))


def _fuel(ctx: Context[S], value: str, graded: bool) -> Act:
    ship = ctx.ship
    if ship.tank is None:
        raise BadInput(
            f"{ship.name} has no tank, so its fuel is not counted. Add one: `set tank 40`."
        )
    if (quality := fold(value)) in ("refined", "unrefined"):
        if not (ship.fuel and graded):
            raise BadInput("The tank is empty." if graded else "This drive's fuel is all alike.")
        event = ValueSet(name="fuel", value=quality)
        return Act([event], ship._replace(unrefined=quality == "unrefined"))
    fuel = ship.tank if fold(value) == "full" else read_as(Amount, Document("", value), "fuel")
    if fuel > ship.tank:
        raise BadInput(f"The tank holds only {number(ship.tank)}.")
    if graded and fuel > (ship.fuel or 0) and not ship.unrefined:
        ctx.warn("That fuel counts as refined. If it is not, use `set fuel unrefined`.")
    return Act([ValueSet(name="fuel", value=fuel)], holding(ship, fuel), stated=("fuel",))


def _setting(drive: Drive[S], ctx: Context[S], name: str, text: str) -> Act:
    if name in drive.settings.dated_fields() and fold(text) != "none":
        today = fold(text) in ("now", "today")
        text = ctx.calendar.date(ctx.ship.clock if today else ctx.calendar.clock_at(text))
    kind, default = drive.settings.field_types()[name], drive.settings.model_fields[name].default
    cleared = fold(text) == "none" and default in (None, ())
    value = default if cleared else read_as(kind, Document("", text), slug(name))
    if name in drive.settings.people_fields():
        value = tuple(_in_full(ctx.ship, each) if isinstance(each, str) else each for each in value)
    return Act(
        [ValueSet(name=name, value=as_stored(value))],
        ctx.ship.with_settings({name: value}).aged_from_now(name),
        secret=name in drive.settings.secret_fields(),
        stated=(f"{drive.name}.{name}",),
    )


def _in_full(ship: Ship[S], typed: str) -> str:
    """Complete a name, so that it still means the same people when others come aboard."""
    if fold(typed) == "all":
        return typed
    person, *others = ship.people(typed)
    return person.line_name if others else person.name


def _without(conditions: _Conditions, value: str, players: bool) -> _Conditions | None:
    """Give the conditions left after `well` or `no NAME`, or None for any other value."""
    if fold(value) in _WELL:
        return ()
    for cure in _CURES:
        if value.lower().startswith(cure):
            known = dict.fromkeys(c.name for c in known_conditions(conditions, players))
            name = match(value[len(cure) :], known, "such condition as")
            return tuple(each for each in conditions if name not in (each.name, each.stage_of))
    return None


def _ship_condition(ctx: Context[S], value: str) -> Act:
    ship = ctx.ship
    if (left := _without(ship.conditions, value, ctx.players)) is None:
        return Act([ConditionsSet(gained=value)], ship.suffering(Condition(value, ship.now)))
    gone = tuple(dict.fromkeys(each.name for each in ship.conditions if each not in left))
    return Act([ConditionsSet(lost=gone)], ship._replace(conditions=left))


def _score(ctx: Context[S], person: Person, score: str, text: str) -> Act:
    """Record a present score as a condition, so that the sheet keeps the maximum."""
    ship, name, maximum = ctx.ship, f"reduced {score}", person.scores[score]
    if not text.isdecimal() or not 1 <= (value := int(text[:9])) <= maximum:
        raised = typed("crew", "edit", person.name, "--score", f"{score}={maximum + 1}")
        raise BadInput(
            f"Give {person.name}'s present {score}, from 1 to {maximum}. To raise the maximum, use "
            f"`{raised}`. For a death, use `{typed('set', person.name, 'dead')}`."
        )
    conditions = tuple(each for each in person.conditions if each.name != name)
    if value != maximum:  # it goes first, so that any illness applies to the new score
        change = Change((score,), "becomes", value)
        conditions = (Condition(name, ship.now, changes=(change,)), *conditions)
    person = person._replace(conditions=conditions)
    known = person._replace(conditions=known_conditions(conditions, ctx.players))
    if (present := ship.scores(known)[score]) != value:
        ctx.warn(f"While {person.name} is ill, {score} {value} counts as {present}.")
    said = f"{value} (of {maximum})"
    event = ValueSet(name=f"{person.name}'s {score}", value=said, person=person.name)
    return Act([event], ship.with_people(person))


def _person_condition(
    drive: Drive[S], ctx: Context[S], person: Person, value: str, rolls: Rolls
) -> Act:
    ship, name = ctx.ship, person.name
    if fold(value) == "dead":
        ship = ship.with_people(person._replace(dead=True, conditions=()))
        return Act([ConditionsSet(person=name, dead=True)], ship)
    if (left := _without(person.conditions, value, ctx.players)) is not None:
        gone = [each for each in person.conditions if each not in left]
        secret = bool(gone) and all(each.secret for each in gone)
        lost = tuple(each.name for each in known_conditions(gone, not secret))
        event = ConditionsSet(person=name, lost=lost, well=not known_conditions(left, not secret))
        ship = ship.with_people(person._replace(conditions=left, dead=False))
        return Act([event], ship, secret=secret)
    if person.dead:
        raise Barred(f"{name} is dead. `{typed('set', name, 'alive')}` would undo that.")
    word, _, amount = value.replace("=", " ").strip().partition(" ")
    trait, amount = drive.crew_spec.trait(word) or word, amount.strip()
    scores = {fold(score): score for score in person.scores}
    if score := scores.get(fold(trait)):
        return _score(ctx, person, score, amount)
    if amount.isdecimal() and trait in (*drive.crew_spec.skills, *person.skills):
        edit = typed("crew", "edit", name, "--skill", f"{trait}={amount}")
        raise BadInput(f"`set` does not change a skill. Use `{edit}`.")
    if amount.isdecimal() and (word.isupper() or trait in drive.crew_spec.scores):
        edit = typed("crew", "edit", name, "--score", f"{word}={amount}")
        raise BadInput(
            f"{name} has no {word} score to lower. First give the maximum, as in `{edit}`."
        )
    conditions = tuple(drive.care.afflict(ctx, person, value, rolls))
    sick = [FellIll(person=name, conditions=conditions)]
    ship = sickened(ship, sick)
    events = [ConditionsSet(person=name, gained=conditions[0].name), *as_told(sick, ship)]
    return Act(events, ship, secret=conditions[0].secret)
