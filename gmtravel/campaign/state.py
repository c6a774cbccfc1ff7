"""Present state is the sheets with the journal's values laid over them. This goes both ways."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from pydantic import ConfigDict, TypeAdapter

from gmtravel.campaign.ledger import Key
from gmtravel.campaign.people import Crew, Person
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.chart import Chart, EarnedLane
from gmtravel.charts.places import Place
from gmtravel.common.data import plain
from gmtravel.common.errors import BadInput

Values = Mapping[Key, object]
Changes = Iterator[tuple[Key, object]]  # each with its new value
LaneEnds = tuple[Place, Place]

# The fields that the journal may hold, besides a drive's settings, which are `DRIVE.NAME`.
_OF_A_SHIP = Ship._fields[Ship._fields.index("crew") + 1 :]
_OF_A_PERSON = ("conditions", "dead")
_GUESTS = "passengers"
BERTH = "berth"  # of someone who has moved: see `Berth`
LANE, KNOWS_PLACE, KNOWS_LANE = "lane ", "knows place ", "knows lane "
# When play first changes what a sheet gives, the sheet's own value is noted under this prefix.
SHEET = "sheet."
FLEET = ("", "", f"{SHEET}ships")  # their keys, so that a replay meets none that was added later


class Berth(NamedTuple):
    """Where someone is, if they have left the ship whose sheet they are on."""

    ship: str = ""  # empty if they are ashore
    place: Place | None = None
    since: float = 0
    left_by: str = ""  # the ship that put them ashore, unless the players know where they are
    lost: bool = False  # that ship was lost, so nobody knows the place


def played(ship: Ship[Settings], values: Values) -> Ship[Settings]:
    """Apply the values in the journal to a starting ship."""
    settings = ship.settings.field_types()
    prefix = f"{ship.drive}."
    own, changed = {}, {}
    for (owner, person, field), value in values.items():
        if owner != ship.key or person:
            continue
        if field in _OF_A_SHIP:
            own[field] = decoded(Ship.__annotations__[field], field, value)
        elif field.startswith(prefix) and (name := field.removeprefix(prefix)) in settings:
            changed[name] = decoded(settings[name], field, value)
    crew = [as_played(each, ship.key, values) for each in ship.crew if not each.guest]
    if guests := values.get((ship.key, "", _GUESTS)):
        crew += decoded(tuple[Person, ...], _GUESTS, guests)
    ship = ship.with_settings(changed)._replace(crew=Crew(crew), **own)
    if ship.tank is None or ship.fuel is None:  # the sheet has gained or lost its tank since
        return ship._replace(fuel=ship.tank)
    return ship._replace(fuel=min(ship.fuel, ship.tank))


def as_played(person: Person, ship: str, values: Values) -> Person:
    for field in _OF_A_PERSON:
        if (key := (person.home or ship, person.key, field)) in values:
            typed = decoded(Person.__annotations__[field], field, values[key])
            person = person._replace(**{field: typed})
    return person


def with_play(chart: Chart, values: Values, party: Collection[str]) -> Chart:
    """A chart with the lanes that ships have earned, and all that the party has used revealed."""
    earned, places, lanes = [], [], []
    for (owner, _, field), value in values.items():
        if field.startswith(LANE):
            earned.append(decoded(EarnedLane, field, value)._replace(secret=owner not in party))
        elif owner in party and field.startswith(KNOWS_PLACE):
            places.append(Place("", field.removeprefix(KNOWS_PLACE)))
        elif owner in party and field.startswith(KNOWS_LANE):
            start, _, end = field.removeprefix(KNOWS_LANE).partition(" > ")
            lanes.append((Place("", start), Place("", end)))
    return chart.with_lanes(earned).revealing(places, lanes)


def values_of(ship: Ship[Settings]) -> Changes:
    """List every value of a ship that the journal can hold."""
    yield from (((ship.key, "", field), getattr(ship, field)) for field in _OF_A_SHIP)
    yield from (((ship.key, "", f"{ship.drive}.{name}"), value) for name, value in ship.settings)
    yield (ship.key, "", _GUESTS), tuple(person for person in ship.crew if person.guest)
    for person in ship.crew:
        if not person.guest:
            yield from state_of(person, ship.key)


def state_of(person: Person, ship: str) -> Changes:
    return (((person.home or ship, person.key, f), getattr(person, f)) for f in _OF_A_PERSON)


def charted(ship: str, lanes: Iterable[EarnedLane]) -> Changes:
    return (((ship, "", f"{LANE}{lane.start.key} > {lane.end.key}"), lane) for lane in lanes)


def learnt(ship: str, places: Iterable[Place], lanes: Iterable[LaneEnds]) -> Changes:
    """The systems and lanes that a ship uses, which its crew know from then on."""
    fields = [KNOWS_PLACE + place.key for place in places if place.key]
    fields += [f"{KNOWS_LANE}{start.key} > {end.key}" for start, end in lanes]
    return (((ship, "", field), True) for field in fields)


def revealed_key(number: int | str) -> Key:
    """Give the key which says that the referee has revealed the secret in an entry of the log."""
    return "", "", f"revealed {number}"


def as_stored(value: object) -> object:
    return plain(value, brief=True)


@cache
def _finite(kind: Any) -> TypeAdapter[object]:
    return TypeAdapter(kind, config=ConfigDict(allow_inf_nan=False))


def decoded(kind: object, field: str, value: object) -> Any:
    if value is None and field in ("voyage", "stay", "booking"):
        return None  # the usual case, which need not wait for its validator to be built
    if value == [] and field == "conditions":
        return ()
    try:
        return _finite(kind).validate_python(value)
    except ValueError:
        raise BadInput(
            f"The journal has left {field} at {str(value)[:80]}, which does not fit the rules now "
            "in force. Restore the journal or the house rules as they were."
        ) from None
