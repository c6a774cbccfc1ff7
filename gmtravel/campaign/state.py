"""Present state is the sheets with the journal's values laid over them. This goes both ways."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from inspect import get_annotations
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from gmtravel.campaign.entries import Effect, plain
from gmtravel.campaign.ledger import Key
from gmtravel.campaign.people import Crew, Person
from gmtravel.campaign.ship import Ship
from gmtravel.charts.chart import Chart
from gmtravel.charts.chart import EarnedLane as ChartedLane
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput
from gmtravel.common.records import adapter

Values = Mapping[Key, Any]
EarnedLane = tuple[Place, Place, float]
LaneEnds = tuple[Place, Place]

_OF_A_SHIP = ("place", "lost", "clock", "unlived", "fuel", "conditions", "voyage", "party")
_OF_A_PERSON = ("conditions", "dead")
_LANE, _KNOWN_PLACE, _KNOWN_LANE = "lane ", "knows place ", "knows lane "
# When play first changes what a sheet gives, the sheet's own value is noted under this prefix.
SHEET = "sheet."


def played(ship: Ship[Any], values: Values) -> Ship[Any]:
    """A starting ship, as play has left it."""
    settings = ship.settings.field_types()
    prefix = f"{ship.drive}."
    own, changed = {}, {}
    crew = {person.key: person for person in ship.crew}
    for (owner, person, field), value in values.items():
        if owner != ship.key:
            continue
        if person in crew and field in _OF_A_PERSON:
            crew[person] = crew[person]._replace(**{field: _typed(Person, field, value)})
        elif not person and field in _OF_A_SHIP:
            own[field] = _typed(Ship, field, value)
        elif field.startswith(prefix) and (name := field.removeprefix(prefix)) in settings:
            changed[name] = _decoded(settings[name], field, value)
    ship = ship.refitted(**changed)._replace(crew=Crew(crew.values()), **own)
    if ship.tank is None or ship.fuel is None:  # the sheet has gained or lost its tank since
        return ship._replace(fuel=ship.tank)
    return ship._replace(fuel=min(ship.fuel, ship.tank))


def with_play(chart: Chart, values: Values, party: Collection[str]) -> Chart:
    """A chart with the lanes that ships have earned, and all that the party has used revealed."""
    earned, places, lanes = [], [], []
    for (owner, _, field), value in values.items():
        if field.startswith(_LANE):
            start, end, length = _decoded(EarnedLane, field, value)
            earned.append(ChartedLane(start, end, length, secret=owner not in ("", *party)))
        elif owner in party and field.startswith(_KNOWN_PLACE):
            places.append(Place("", field.removeprefix(_KNOWN_PLACE)))
        elif owner in party and field.startswith(_KNOWN_LANE):
            lanes.append((Place("", str(value[0])), Place("", str(value[1]))))
    return chart.with_lanes(earned).revealing(places, lanes)


def lane_effect(ship: str, lane: EarnedLane, values: Values) -> Effect:
    field = f"{_LANE}{lane[0].key} > {lane[1].key}"
    return Effect(ship, "", field, values.get((ship, "", field)), plain(lane))


def knowledge_effects(
    ship: str, places: Iterable[Place], lanes: Iterable[LaneEnds], values: Values
) -> Iterator[Effect]:
    """For each system and lane that a ship uses for the first time."""
    known: dict[str, Any] = {_KNOWN_PLACE + place.key: True for place in places if place.key}
    known |= {f"{_KNOWN_LANE}{a.key} > {b.key}": [a.key, b.key] for a, b in lanes}
    for field, value in known.items():
        if (ship, "", field) not in values:
            yield Effect(ship, "", field, None, value)


def effects_between(real: Ship[Any], given: Ship[Any], after: Ship[Any]) -> Iterator[Effect]:
    """What a rule changed. It was `given` the `real` ship under this command's options."""
    for field in _OF_A_SHIP:
        if getattr(given, field) != (value := getattr(after, field)):
            yield Effect(real.key, "", field, plain(getattr(real, field)), plain(value))
    for name, value in after.settings:
        if getattr(given.settings, name) != value:
            before = getattr(real.settings, name)
            yield Effect(real.key, "", f"{real.drive}.{name}", plain(before), plain(value))
    for was, person in zip(real.crew, after.crew, strict=True):
        for field in _OF_A_PERSON:
            if (before := getattr(was, field)) != (value := getattr(person, field)):
                yield Effect(real.key, person.key, field, plain(before), plain(value))


def stated_effect(ship: Ship[Any], field: str) -> Effect:
    """For a field that is set to what it already was."""
    name = field.removeprefix(f"{ship.drive}.")
    value = plain(getattr(ship if name == field else ship.settings, name))
    return Effect(ship.key, "", field, value, value)


def _typed(record: type, field: str, value: Any) -> Any:
    return _decoded(_annotations(record)[field], field, value, _finite)


@cache
def _annotations(record: type) -> dict[str, Any]:
    return get_annotations(record)


@cache
def _finite(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind, config=ConfigDict(allow_inf_nan=False))


def _decoded(
    kind: Any, field: str, value: Any, checker: Callable[[Any], TypeAdapter[Any]] = adapter
) -> Any:
    if value is None and field == "voyage":
        return None  # the usual case, which need not wait for its validator to be built
    if value == [] and field == "conditions":
        return ()
    try:
        return checker(kind).validate_python(value)
    except ValueError:
        raise BadInput(
            f"The journal has left {field} at {str(value)[:80]}, which does not fit the rules now "
            "in force. Restore the journal or the house rules as they were."
        ) from None
