"""Writing an act of play in the journal, as one entry. The caller holds the lock."""

from collections.abc import Iterator
from datetime import UTC, datetime

from gmtravel.api.request import Request
from gmtravel.campaign import state
from gmtravel.campaign.entries import Action, Effect, Entry
from gmtravel.campaign.journal import overtaken
from gmtravel.campaign.migration import with_unit
from gmtravel.common.errors import BadInput
from gmtravel.common.quantities import Duration
from gmtravel.travel.context import Act
from gmtravel.travel.events import Moved

_NOT_INPUTS = ("campaign", "players", "dry_run", "ask")


def save(request: Request, act: Act) -> None:
    assert act.ship
    assert request.file
    rolls, values = request.rolls.record, request.values
    real = dict(state.values_of(request.real_ship))
    effects = [
        Effect(*key, values.get(key, state.as_stored(real.get(key))), state.as_stored(value))
        for key, value in dict(_changes(request, act)).items()
    ]
    try:  # what could not be read back would lock the referee out of the campaign
        request.fleet.ship(request.file, {**values, **{each[:3]: each.after for each in effects}})
    except BadInput:
        raise BadInput("That would take the ship past a limit, so it was not saved.") from None
    cited = dict.fromkeys(filter(None, (*act.rule_keys, *(roll.rule for roll in rolls))))
    entry = Entry(
        request.name,
        act.ship.key,
        request.real_ship.clock,
        act.ship.clock,
        inputs=dict(_inputs(request)),
        events=[event for event in act.events if event.logged],
        effects=effects,
        rolls=rolls,
        seed=request.rolls.seed if rolls else None,
        sheets=request.need_campaign().digest if rolls else "",
        rule_keys=act.rule_keys,
        origins={key: request.book.origin(key) for key in cited},
        secret=act.secret,
        saved=datetime.now(UTC).isoformat(timespec="seconds"),
    )
    append(request, "reroll" if request.replay else "do", entry)


def append(request: Request, action: Action, entry: Entry | None = None) -> None:
    """The first line that is added to a journal of format 1 migrates it."""
    journal, replay = request.need_campaign().journal, request.replay
    if journal is not request.journal or (replay and replay.line != journal.ledger.lines):
        raise overtaken()
    if journal.is_format_1:
        unit = request.own_chart.unit
        journal = journal.migrated(unit)
        if entry:
            effects = [Effect(*with_unit(list(each), unit)) for each in entry.effects]
            entry = entry._replace(effects=effects)
    journal.append(action, entry)


def _inputs(request: Request) -> Iterator[tuple[str, object]]:
    parameters = request.parameters
    for name, value in request.given.items():
        if name not in _NOT_INPUTS:
            stored = str(value) if isinstance(value, Duration) else state.as_stored(value)
            yield parameters[name].keyword, stored


def _changes(request: Request, act: Act) -> state.Changes:
    assert act.ship
    assert request.file
    ship, values = act.ship, request.values
    # The rule was given the ship under this command's options, which do not last.
    given = dict(state.values_of(request.ctx.ship))
    changed = {
        key: value
        for key, value in state.values_of(ship)
        if value != given[key] or (not key[1] and key[2] in act.stated)
    }
    yield from changed.items()
    fields = [field for _, person, field in changed if not person]
    yield from request.fleet.sheet_notes(request.file, fields, act.stated)
    key, dates = request.fleet.calendar_note
    if key not in values or ("clock" in act.stated and values[key] != dates):
        yield key, dates
    yield from state.charted(ship.key, act.lanes)
    places = [each.place for each in (request.real_ship, ship) if not each.lost]
    places += [e.place for e in act.events if isinstance(e, Moved) and e.audience != "referee"]
    places += [stop.place for stop in ship.voyage.stops] if ship.voyage else []
    yield from (each for each in state.learnt(ship.key, places, act.used) if each[0] not in values)
