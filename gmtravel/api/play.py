"""Carrying out a command: take the lock, call the command, save what it did, and report it."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from gmtravel import results
from gmtravel.api.arrival import surroundings
from gmtravel.api.clock import with_time_passed
from gmtravel.api.saving import save
from gmtravel.api.session import Session
from gmtravel.campaign.events import Event
from gmtravel.campaign.journal import locked
from gmtravel.campaign.ship import Settings, Ship, without_options
from gmtravel.common.errors import BadInput, Refusal
from gmtravel.common.wording import listed, typed
from gmtravel.dice.checks import REFEREE
from gmtravel.dice.live import known_rolls
from gmtravel.render.story import scene_text
from gmtravel.travel import events
from gmtravel.travel.context import ARRIVED, UNDER_WAY, Act
from gmtravel.travel.new_orders import after_a_change
from gmtravel.travel.next_steps import NextSteps
from gmtravel.travel.upkeep import perils_due

_MOST_REVEALS = 5  # of one entry's encounters; `reveal N` lists them all
_MOST_SHIPS = 3  # of the secret ships at one meeting


def carry_out(session: Session) -> results.Result:
    try:
        return reported(session, *perform(session))
    except Refusal as refusal:
        refusal.warnings = tuple(dict.fromkeys((*session.warnings, *refusal.warnings)))
        raise


def reported(session: Session, done: results.Result | Act, saved: bool) -> results.Result:
    result = _played(session, done, saved) if isinstance(done, Act) else done
    more: dict[str, object] = {"_players": session.players}
    if not session.own.get("full"):
        more["_size"] = session.host.size()
        if calendar := vars(result).get("_calendar"):
            more["_calendar"] = calendar.for_screens()
    # A reroll's result already has the rolls of the entry that was played again.
    if isinstance(result, results.Rolled) and "rolls" not in vars(result):
        session.warnings += _unused_options(session, result)
        more["rolls"] = tuple(known_rolls(session.rolls.record, session.players))
        more |= {} if session.players else {"seed": session.rolls.seed}
    if session.warnings:
        more["warnings"] = tuple(dict.fromkeys((*session.warnings, *result.warnings)))
    if session.common.dry_run:
        more["_unsaved"] = "dry-run"
        rolls = session.rolls.record if isinstance(done, Act) else ()
        by_chance = any(roll.source == "rolled" for roll in rolls)
        if by_chance and session.common.seed is None and not session.players:
            more["_unsaved"] = "dry-run-rolled"
    elif (result._of_a_ship or "here" in session.own.values()) and not session.file:
        more["_unsaved"] = "stock" if session.campaign else "no-campaign"
    return result.with_fields(more)


def perform(session: Session) -> tuple[results.Result | Act, bool]:
    """Run the command and save what it played. Return its result and whether it was saved."""
    command = session.command
    saved_in = session.file if command.kind == "plays" else session.campaign
    saves = command.kind != "asks" and not session.common.dry_run and saved_in is not None
    # The lock is never held across a prompt. The journal then checks that it has not moved.
    asked = session.asks
    with _lock(session, saves and not asked):
        if saves:
            _ = session.journal  # nothing is written beside a damaged or a newer one
        act = command.function(session, **session.own)
        if isinstance(act, results.Result):
            return act, False
        if session.replay and not act.ship:  # an old entry keeps its place, even if it does nothing
            act = act._replace(ship=session.ship)
        act = _completed(session, act)
        _ = session.rolls.typed.queues  # a wrong label is refused now, even if nothing was rolled
        if not saves or act.ship is None:
            return act, False
        with _lock(session, asked):
            save(session, act)
    return act, True


def _completed(session: Session, act: Act) -> Act:
    """Let an act's time pass, and add the events that follow from it."""
    if act.ship:
        act = act._replace(ship=without_options(act.ship, session.ctx.ship, session.ship))
    if not session.command.voyage:
        act = _with_voyage_changed(session, act)
    if halts := act.halts:
        replay, can_stop = session.replay, session.command.voyage or session.name == "advance"
        if replay and can_stop and replay.most_hours < halts.after_hours:
            halts = halts._replace(after_hours=replay.most_hours, before_roll=replay.before_roll)
        act = with_time_passed(session, act, halts)._replace(halts=halts)
    overridden = [events.Overridden(reason=reason) for reason in session.bars.overridden]
    own = [*act.events, *surroundings(session, act), *overridden]
    happened = _dated(own, act.ship or session.ship)
    happened += (e for each in act.others if each.ship for e in _dated(each.events, each.ship))
    return act._replace(events=happened)


def _with_voyage_changed(session: Session, act: Act) -> Act:
    """A change to the ship or its crew in mid-leg counts as new orders at that moment."""
    ship, before = act.ship, session.ship
    if not (ship and ship.voyage and ship.voyage.under_way and ship.voyage.drive == ship.drive):
        return act
    if ship.key != before.key or (ship.settings, ship.crew) == (before.settings, before.crew):
        return act
    stated = {field.partition(".")[2] for field in act.stated}
    orders = {name: value for name, value in ship.voyage.orders.items() if name not in stated}
    ship = ship._replace(voyage=ship.voyage._replace(orders=orders))
    drive, ctx, _ = session.under_orders(ship)
    voyage = after_a_change(drive, session.under_orders(before).ctx, ctx)
    return act._replace(ship=ship._replace(voyage=voyage))


def _lock(session: Session, wanted: bool) -> AbstractContextManager[None]:
    wanted = wanted and not session.replay  # a replay is only saved in memory
    return locked(session.need_campaign().folder) if wanted else nullcontext()


def _dated(happened: Sequence[Event], ship: Ship[Settings]) -> list[Event]:
    """Give each undated event the time at which the action ended."""
    dated = []
    for event in happened:
        stamp = {"ship": event.ship or ship.key, "at": ship.clock if event.at is None else event.at}
        stamp |= {"now": ship.now} if "now" in event.kinds else {}
        dated.append(event if stamp.items() <= vars(event).items() else event.with_fields(stamp))
    return dated


def _unused_options(session: Session, result: results.Result) -> Iterator[str]:
    """Warn about typed rolls and modifiers that had no effect."""
    if unused := session.rolls.typed.unused(session.players):
        paused = isinstance(result, results.Flown) and result.saved and not result.finished
        rolls = f"rolls {listed(unused)} were" if unused[1:] else f"roll {unused[0]} was"
        made = known_rolls(session.rolls.record, session.players)
        labels = listed(dict.fromkeys(roll.label for roll in made if roll.target), most=3)
        instead = f" This command rolled: {labels}." if labels else ""
        if labels and result.get("saved"):
            instead += " If you meant one of those, change it with `reroll`."
        if paused and result["outcome"] in (UNDER_WAY, ARRIVED):
            them = "them" if unused[1:] else "it"
            yield f"Your {rolls} not used yet. Type {them} again with `continue`.{instead}"
        else:
            yield f"Your {rolls} not needed.{instead}"
    # A voyage keeps its modifier for the rolls that are still to come.
    if session.options.typed.get("mod") and not session.command.voyage:
        reasons = (reason for roll in session.rolls.record for reason, _ in roll.modifiers)
        if REFEREE not in reasons:
            yield f"--mod changes no roll of `{session.name}`."


def _played(session: Session, act: Act, saved: bool) -> results.Played:
    ship = session.seen(act.ship or session.ship)
    everything = [] if act.secret and session.players else session.seen_events(act.events)
    seen = [event for event in everything if event.ship == ship.key]
    steps = NextSteps()
    try:
        steps = session.steps_after(ship) if saved else steps
    except BadInput as mistake:  # such as one in the chart. It is too late to refuse the command
        session.warnings += mistake.reasons
    if saved and session.name == "advance" and act.halts:
        until = session.calendar.date(session.ship.clock + act.halts.after_hours)
        steps = steps._replace(until=until if until != session.calendar.date(ship.clock) else "")
    if saved and not session.players:
        sightings = list(dict.fromkeys(_sightings(session, seen, ship)))
        steps = steps._replace(reveals=list(_reveals(session, everything)), sightings=sightings)
    facts: dict[str, object] = {}
    for event in seen:
        for name, value in event.facts().items():
            earlier = facts.get(name)  # a later event's keys win, but lists add up
            facts[name] = earlier + value if isinstance(earlier, list) else value
    played = results.Played(
        events=tuple(event for event in everything if event.logged),
        sickness=tuple(
            results.Illness(**vars(results.Ailment.of(condition, ship.now)), name=event.person)
            for event in seen
            if isinstance(event, events.FellIll)
            for condition in event.conditions
        ),
        saved=saved,
        _calendar=(calendar := session.calendar),
        _next=steps,
    )
    spent = next((each for each in seen if isinstance(each, events.TimeSpent)), None)
    stopped = next((each for each in seen if isinstance(each, events.VoyageStopped)), None)
    if end := spent or stopped:
        scenes = [
            results.Scene(kind=e.scene, text=scene_text(e, calendar), date=calendar.date(e.at or 0))
            for e in seen
            if e.scene
        ]
        played = results.Waited(
            **vars(played),
            hours=end.hours,
            date=calendar.date(ship.clock),
            elapsed_hours=ship.clock,
            location=ship.whereabouts,
            halted=any(isinstance(each, events.Halted) for each in seen),
            scenes=scenes,
        )
    extras = {name: value for name, value in facts.items() if name not in vars(played)}
    if stopped:
        played = _flown(session, played, seen, stopped, ship)
    return played.with_fields(extras)


def _reveals(session: Session, seen: Sequence[Event]) -> Iterator[str]:
    """Suggest `reveal` for each encounter."""
    number = len(session.need_campaign().journal.ledger.in_force)
    count = sum(isinstance(event, events.Encountered) for event in seen)
    for part in range(1, min(count, _MOST_REVEALS) + 1):
        yield f"reveal {number}.{part}" if count > 1 else f"reveal {number}"


def _sightings(session: Session, its: Sequence[Event], ship: Ship[Settings]) -> Iterator[str]:
    """Suggest `reveal` for each secret ship that is still with the party."""
    files = session.need_campaign().fleet
    for event in its:
        if isinstance(event, events.Met) and event.place.name == ship.whereabouts:
            met = [files[name] for name in (event.arriving, *event.there) if name in files]
            if ours := [file for file in met if file.sheet.key in session.fleet.party]:
                usual = session.fleet.file_for_players("") in ours
                aboard = () if usual else ("--ship", ours[0].sheet.name)
                secret = [file.sheet.name for file in met if file not in ours]
                yield from (typed("reveal", name, *aboard) for name in secret[:_MOST_SHIPS])


def _flown(
    session: Session,
    played: results.Played,
    seen: Sequence[Event],
    end: events.VoyageStopped,
    ship: Ship[Settings],
) -> results.Flown:
    before = session.ship
    ctx = session.under_orders(before, session.orders).ctx if before.voyage else session.ctx
    voyage, legs = ship.voyage, []
    for event in seen:
        if isinstance(event, events.Departed):
            start, goal = event.origin.name, event.to.name
            legs.append(results.FlownLeg(from_=start, to=goal, outcome=UNDER_WAY, arrived=False))
        elif isinstance(event, events.LegEnded):
            legs[-1] = legs[-1].with_fields({"outcome": event.outcome, "arrived": event.arrived})
    return results.Flown(
        **vars(played),
        outcome=end.outcome,
        aboard_hours=end.aboard_hours,
        fuel=end.fuel,
        finished=voyage is None,
        stand_ins=results.StandIn.all(session.drive, ctx),
        distance_left=sum(stop.leg.distance for stop in voyage.stops) if voyage else 0,
        legs=legs,
        choices=[results.Decision(name=w, cost=c) for w, c in (voyage.choices if voyage else ())],
        waiting=[person.name for person, _ in perils_due(ship)],
    )
