"""Putting a campaign's ships on the timeline, to let time pass or to ask where they are."""

from collections.abc import Iterator
from contextlib import suppress

from gmtravel.api.session import Session
from gmtravel.api.triggers import triggers_for
from gmtravel.campaign.events import Event, seen_by
from gmtravel.campaign.sheets import ShipFile
from gmtravel.campaign.ship import NOWHERE, Settings, Ship, without_options
from gmtravel.common.errors import BadInput
from gmtravel.dice.live import LiveRolls
from gmtravel.travel.context import Act, Halts
from gmtravel.travel.events import Departed, Met
from gmtravel.travel.tracks import Call, calls_ahead, follow, present_call


def with_time_passed(session: Session, act: Act, halts: Halts) -> Act:
    """Let time pass for the ship of `act`, and for every ship that has been dispatched."""
    from gmtravel.travel.flight import Flight
    from gmtravel.travel.timeline import Timeline, Track

    assert act.ship
    drive, ctx, _ = ordered = session.under_orders(act.ship)
    triggers = triggers_for(session, ordered, played=True)
    ctx = ctx._replace(must_misjump=session.must_misjump)
    if ctx.ship.voyage and ctx.ship.voyage.drive != drive.name:
        halts = halts._replace(waits=True)
        ctx = ctx.aboard(ctx.ship._replace(voyage=ctx.ship.voyage.broken_off("refitted")))
    flights = {ctx.ship.key: Flight(drive, ctx, session.rolls, halts, triggers)}
    ships = {ctx.ship.key: act.ship}
    files = _on_the_clock(session) if session.file and halts.after_hours else {}
    for key, file in files.items():
        if file is session.file:
            continue
        ships[key] = session.fleet.outline(file)
        if (voyage := ships[key].voyage) and voyage.seed is not None:
            ships[key] = session.ship_in(file)
            other = session.under_orders(ships[key])
            its = triggers_for(session, other, played=False)
            quiet = other.ctx.quiet(voyage.override or None)
            flights[key] = Flight(other.drive, quiet, LiveRolls(voyage.seed), Halts(), its)
    since, tracks = min(flight.ship.clock for flight in flights.values()), []
    met: list[Met] = []
    for key, ship in ships.items():
        calls, happened = _past(session, files.get(key), ship, since)
        tracks.append(Track(ship.name, ship.party, calls, flights.get(key)))
        met += (each for each in happened if isinstance(each, Met))
    passed = Timeline(tracks[0], tracks[1:], met).run()

    def lasting(done: Act) -> Act:
        assert done.ship
        key = done.ship.key
        return done._replace(ship=without_options(done.ship, flights[key].ctx.ship, ships[key]))

    return act._replace(
        events=[*act.events, *passed.events],
        ship=lasting(passed).ship,
        lanes=[*act.lanes, *passed.lanes],
        rule_keys=[*act.rule_keys, *passed.rule_keys],
        held=passed.held,
        others=list(map(lasting, passed.others)),
    )


def _on_the_clock(session: Session) -> dict[str, ShipFile]:
    files = session.need_campaign().fleet.values() if session.by_the_truth else session.ship_files
    return {file.sheet.key: file for file in files}


def _past(
    session: Session, file: ShipFile | None, ship: Ship[Settings], since: float
) -> tuple[list[Call], list[Event]]:
    """List where a ship has been and what happened to it, from a date up to its own date."""
    if not file or ship.clock <= since or not session.journal:
        return [present_call(ship)], []
    happened: list[Event] = []
    for event in _backwards(session, ship.key):
        happened.append(event)
        if isinstance(event, Departed) and not event.resumed and (event.at or 0) < since:
            break
    calls = [Call(NOWHERE)]
    with suppress(BadInput):
        calls = [Call(session.fleet.starting_place(file) if happened else ship.place)]
    follow(calls, reversed(happened))
    return [*calls[:-1], present_call(ship)._replace(arrived=calls[-1].arrived)], happened


def _backwards(session: Session, key: str) -> Iterator[Event]:
    assert session.journal
    offsets = session.journal.ledger.moving(key)
    for entry in session.entries(reversed(offsets)):
        its = (event for event in reversed(entry.events) if event.ship == key)
        yield from seen_by(its, not session.by_the_truth)


def all_calls(session: Session, file: ShipFile, since: float) -> list[Call]:
    """List where a ship has been since a date, and where its orders will take it."""
    ship = session.seen(session.ship_in(file))
    (*past, last), _ = _past(session, file, ship, since)
    now, *ahead = calls_ahead(*session.under_orders(ship)[:2]) if ship.voyage else [last]
    return [*past, now._replace(arrived=last.arrived), *ahead]
