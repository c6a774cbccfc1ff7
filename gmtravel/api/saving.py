"""Writing an act of play in the journal, as one entry. The caller holds the lock."""

from collections.abc import Iterator
from datetime import UTC, datetime

from gmtravel.api.session import Session
from gmtravel.campaign import state
from gmtravel.campaign.entries import Effect, Entry, Stored, stored
from gmtravel.campaign.house_changes import HOUSE_RULES, RulesChanged, house_rules, unrecorded
from gmtravel.campaign.journal import overtaken
from gmtravel.campaign.migration import with_unit
from gmtravel.campaign.reminders import reminder_key
from gmtravel.campaign.sheets import ShipFile, changed_names
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Options
from gmtravel.common.quantities import Duration
from gmtravel.travel.context import Act
from gmtravel.travel.events import Moved, Noted

_NOT_INPUTS = ("campaign", "players", "dry_run", "ask")


def save(session: Session, act: Act) -> None:
    assert act.ship
    assert session.file
    campaign, values = session.need_campaign(), session.values
    rolls = [*session.rolls.record, *(roll for other in act.others for roll in other.rolls)]
    happened = [each for each in act.events if each.logged]
    effects = _effects(session, session.file, act)
    files = {file.sheet.key: file for file in campaign.ship_files}
    for other in act.others:
        if other.ship:
            effects += _effects(session, files[other.ship.key], other)
    if not session.replay and (changes := unrecorded(campaign, values)):
        when, ship = session.real_ship.clock, act.ship.key
        happened.append(RulesChanged(changes=changes, at=when, ship=ship, audience="referee"))
        effects.append(Effect(*HOUSE_RULES, values.get(HOUSE_RULES), house_rules(campaign)))
    fleet = sorted(file.sheet.key for file in campaign.fleet.values())
    if not session.replay and fleet != values.get(state.FLEET):
        effects.append(Effect(*state.FLEET, values.get(state.FLEET), fleet))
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
    """List what an act changed for one ship, with each value as it was before."""
    assert act.ship
    assert session.journal
    ship, fleet, values = act.ship, session.fleet, session.values
    if ship.voyage and ship.voyage.under_way:
        ship = ship._replace(voyage=ship.voyage._replace(sheet=file.sheet.settings))
    real = fleet.ship(file)
    before = dict(state.values_of(real))
    changes = {
        key: value
        for key, value in state.values_of(ship)
        if value != before.get(key, value) or (not key[1] and key[2] in act.stated)
    }
    fields = [field for _, person, field in changes if not person]
    changes.update(fleet.found_ashore(ship))
    changes.update(act.changes)
    changes.update(fleet.sheet_notes(file, fields, act.stated))
    if file is session.file:
        changes.update(fleet.calendar_notes(act.stated))
    if act.reminder:
        changes[reminder_key(ship.key, len(session.journal.ledger.in_force) + 1)] = act.reminder
    changes.update(state.charted(ship.key, act.lanes))
    learnt = state.learnt(ship.key, _places_known(real, ship, act), act.used)
    changes.update((key, value) for key, value in learnt if key not in values)
    effects = []
    for key, value in changes.items():
        was = values[key] if key in values else state.as_stored(before.get(key))
        effects.append(Effect(*key, was, state.as_stored(value)))
    try:  # what could not be read back would lock the referee out of the campaign
        state.played(real, {each[:3]: each.after for each in effects})
    except BadInput:
        raise BadInput(
            "That would take one of the ship's figures past its limit, so nothing was saved."
        ) from None
    return effects


def _places_known(before: Ship[Settings], after: Ship[Settings], act: Act) -> Iterator[Place]:
    """Give the places that a ship's crew saw during an act, or are now bound for."""
    yield from (ship.place for ship in (before, after) if not ship.lost)
    for event in act.events:
        if isinstance(event, Moved) and event.ship == after.key and event.audience != "referee":
            yield event.place
    if after.voyage:
        yield from (stop.place for stop in after.voyage.stops)
