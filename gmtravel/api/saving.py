"""Writing an act of play in the journal, as one entry. The caller holds the lock."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from gmtravel.api.session import Session
from gmtravel.campaign import state
from gmtravel.campaign.entries import Effect, Entry, Stored, stored
from gmtravel.campaign.house_changes import HOUSE_RULES, RulesChanged, house_rules, unrecorded
from gmtravel.campaign.journal import overtaken
from gmtravel.campaign.ledger import Key
from gmtravel.campaign.migration import with_unit
from gmtravel.campaign.reminders import reminder_key
from gmtravel.campaign.sheets import ShipFile, changed_names
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Options
from gmtravel.common.quantities import Duration
from gmtravel.travel.context import Act
from gmtravel.travel.events import Moved, Noted

_NOT_INPUTS = ("campaign", "players", "dry_run", "ask")


def save(session: Session, act: Act) -> None:
    assert act.ship
    assert session.file
    rolls = [*session.rolls.record, *(roll for other in act.others for roll in other.rolls)]
    files = {file.sheet.key: file for file in session.need_campaign().ship_files}
    effects = _effects(session, session.file, act)
    for other, file in ((each, files[each.ship.key]) for each in act.others if each.ship):
        effects += _effects(session, file, other)
    campaign, happened = session.need_campaign(), [each for each in act.events if each.logged]
    if not session.replay and (changes := unrecorded(campaign, session.values)):
        when, ship = session.real_ship.clock, act.ship.key
        happened.append(RulesChanged(changes=changes, at=when, ship=ship, audience="referee"))
        effects.append(Effect(*HOUSE_RULES, session.values.get(HOUSE_RULES), house_rules(campaign)))
    fleet, noted = (
        sorted(f.sheet.key for f in campaign.fleet.values()),
        session.values.get(state.FLEET),
    )
    if not session.replay and fleet != noted:
        effects.append(Effect(*state.FLEET, noted, fleet))
    cited = dict.fromkeys(filter(None, (*act.rule_keys, *(roll.rule for roll in rolls))))
    book = session.book
    if session.real_ship.voyage:
        book = session.book_of(session.under_orders(session.real_ship).orders)
    entry = Entry(
        session.name,
        act.ship.key,
        session.real_ship.clock,
        act.ship.clock,
        inputs=dict(_inputs(session, session.options.typed)),
        standing=dict(_inputs(session, session.options.from_sources("shell", "campaign"))),
        players=session.players,
        names=changed_names(campaign.ship_files),
        events=happened,
        effects=effects,
        rolls=rolls,
        seed=session.rolls.seed if rolls or session.name == "dispatch" else None,
        sheets=campaign.digest,
        rule_keys=act.rule_keys,
        origins={key: book.origin(key) for key in cited},
        secret=act.secret,
        others=[other.ship.key for other in act.others if other.ship],
        chapter=any(isinstance(each, Noted) and each.chapter for each in act.events),
        saved=datetime.now(UTC).isoformat(timespec="seconds"),
    )
    append(session, "do", stored(entry))


def append(session: Session, action: str, fields: Stored) -> None:
    """Add a line to the journal. A journal of format 1 is migrated first."""
    journal = session.need_campaign().journal
    if journal is not session.journal:
        raise overtaken()
    if journal.ledger.is_format_1:
        unit = session.own_chart.unit
        journal = journal.migrated(unit)
        fields = with_unit(fields, unit)
    journal.append(action, fields)


def _inputs(session: Session, options: Options) -> Iterator[tuple[str, object]]:
    parameters = session.parameters
    for name, value in options.items():
        if name not in _NOT_INPUTS:
            kept = str(value) if isinstance(value, Duration) else state.as_stored(value)
            yield parameters[name].keyword, kept


def _effects(session: Session, file: ShipFile, act: Act) -> list[Effect]:
    real = session.fleet.ship(file)
    if act.ship and act.ship.voyage and act.ship.voyage.under_way:
        voyage = act.ship.voyage._replace(sheet=file.sheet.settings)
        act = act._replace(ship=act.ship._replace(voyage=voyage))
    values, before = session.values, dict(state.values_of(real))
    effects = [
        Effect(
            *key,
            values[key] if key in values else state.as_stored(before.get(key)),
            state.as_stored(value),
        )
        for key, value in dict(_changes(session, file, real, before, act)).items()
    ]
    try:  # what could not be read back would lock the referee out of the campaign
        state.played(real, {each[:3]: each.after for each in effects})
    except BadInput:
        raise BadInput(
            "That would take one of the ship's figures past its limit, so nothing was saved."
        ) from None
    return effects


def _changes(
    session: Session, file: ShipFile, real: Ship[Settings], before: Mapping[Key, object], act: Act
) -> state.Changes:
    assert act.ship
    assert session.journal
    ship, values = act.ship, session.values
    changed = {
        key: value
        for key, value in state.values_of(ship)
        if value != before.get(key, value) or (not key[1] and key[2] in act.stated)
    }
    yield from (*changed.items(), *session.fleet.found_ashore(ship), *act.changes.items())
    fields = [field for _, person, field in changed if not person]
    yield from session.fleet.sheet_notes(file, fields, act.stated)
    key, dates = session.fleet.calendar_note
    if file is session.file and (
        key not in values or ("clock" in act.stated and values[key] != dates)
    ):
        yield key, dates
    if act.reminder:
        yield reminder_key(ship.key, len(session.journal.ledger.in_force) + 1), act.reminder
    yield from state.charted(ship.key, act.lanes)
    places = [each.place for each in (real, ship) if not each.lost]
    places += [
        e.place
        for e in act.events
        if isinstance(e, Moved) and e.ship == ship.key and e.audience != "referee"
    ]
    places += [stop.place for stop in ship.voyage.stops] if ship.voyage else []
    yield from (each for each in state.learnt(ship.key, places, act.used) if each[0] not in values)
