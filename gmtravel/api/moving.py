"""`crew move`: from one ship to another, ashore, or aboard again."""

from collections.abc import Iterator, Sequence

from gmtravel.api.clock import with_time_passed
from gmtravel.api.session import Session
from gmtravel.api.triggers import triggers_for
from gmtravel.campaign.events import for_both
from gmtravel.campaign.ledger import Key
from gmtravel.campaign.people import Crew
from gmtravel.campaign.ship import Settings, Ship, without_options
from gmtravel.campaign.state import BERTH, Berth, state_of
from gmtravel.common.errors import BadInput, Barred
from gmtravel.common.names import fold, match_person
from gmtravel.travel.context import Act, Halts
from gmtravel.travel.events import CrewMoved, TimeSpent

AnyShip = Ship[Settings]
Holder = AnyShip | Berth


def ship_to_play(session: Session, who: Sequence[str], to: str = "", ashore: bool = False) -> str:
    """Name the ship in whose log a move is written. That is the players' ship, if either is."""
    session.need_campaign()
    if bool(to) == ashore:
        raise BadInput("Say where they go: --to SHIP, or --ashore.")
    holder, _ = _found(session, who)
    files = [session.ship_file(holder.name)] if isinstance(holder, Ship) else []
    files += [session.ship_file(to)] if to else []
    files.sort(key=lambda file: file.sheet.key not in session.fleet.party)
    return files[0].sheet.name if files else session.common.ship


def move(session: Session, who: Sequence[str], to: str) -> Act:
    """Move people to the ship that is named, or ashore if none is."""
    holder, names = _found(session, who)
    target = session.fleet.ship(session.ship_file(to)) if to else None
    session.bars.enforce(_bars(session, holder, target, names))
    ships = [each for each in (holder, target) if isinstance(each, Ship)]
    clock = max(ship.clock for ship in ships)
    if isinstance(holder, Berth):
        clock = max(clock, holder.since)
    acts = {ship.key: _waiting(session, ship, clock) for ship in ships}
    now = {key: act.ship for key, act in acts.items() if act.ship}
    if isinstance(holder, Ship):
        source = now[holder.key]
        people = [p.rescheduled(source.unlived) for name in names for p in source.crew.lines[name]]
        people = [p._replace(home=p.home or source.key) for p in people]
        left = Crew(p for p in source.crew if p.line_name not in names)
        acts[source.key] = acts[source.key]._replace(ship=source._replace(crew=left))
        ashore = Berth("", source.place, clock, left_by=holder.key, lost=holder.lost)
        berth = Berth(target.key, source.place, clock) if target else ashore
    else:
        lines = (line for _, line in session.fleet.ashore())
        people = [p.recovered(clock) for line in lines for p in line if p.line_name in names]
        berth = Berth(ships[0].key, ships[0].place, clock)
    changes: dict[Key, object] = {}
    for person in people:
        changes |= state_of(person.rescheduled(-now[target.key].unlived if target else 0), "")
        changes[person.home, person.line, BERTH] = None if berth.ship == person.home else berth
    early = min(ships, key=lambda ship: ship.clock)

    def told(players: bool) -> CrewMoved:
        hidden = {ship.name for ship in ships if players and not ship.party}
        waited = early.clock < clock and early.name not in hidden
        return CrewMoved(
            people=tuple(names),
            to=("another ship" if target.name in hidden else target.name) if target else "",
            place=(session.real_ship.known() if players else session.real_ship).place.name,
            waited=early.name if waited else "",
            hours=(clock - early.clock) * waited,
        )

    act = acts.pop(session.ship.key)
    events = [*for_both(told), *act.events]
    return act._replace(events=events, changes=changes, others=[*act.others, *acts.values()])


def _found(session: Session, typed: Sequence[str]) -> tuple[Holder, list[str]]:
    """Find the ship or place where some people are, and their full names."""
    where: dict[str, Holder] = {}
    if not session.common.ship:
        for ship in map(session.fleet.ship, session.ship_files):
            where |= dict.fromkeys(ship.crew.lines, ship)
    ashore = session.fleet.ashore_as_known(session.players)
    where |= {people[0].line_name: berth for berth, people in ashore}
    current = session.fleet.ship(session.ship_file(session.common.ship))
    where |= dict.fromkeys(current.crew.lines, current)
    whole = " ".join(typed)  # a name of two words needs no quotes
    known = set(map(fold, where))
    words = [whole] if fold(whole) in known else typed
    for word in (whole, *words):
        group, _, number = word.rpartition(" ")
        if number.isdecimal() and fold(word) not in known and fold(group) in known:
            raise Barred(
                f"{group} is a group, and moves together. To split it, make another with `crew "
                "add`."
            )
    names = list(dict.fromkeys(match_person(word, where) for word in words))
    holders = [where[name] for name in names]
    if all(isinstance(each, Berth) and each.place == holders[0].place for each in holders):
        return max(holders, key=lambda each: getattr(each, "since", 0)), names
    if any(each != holders[0] for each in holders):
        raise BadInput("Those people are not all in one place. Move them one at a time.")
    return holders[0], names


def _bars(
    session: Session, holder: Holder, target: AnyShip | None, names: Sequence[str]
) -> Iterator[str]:
    ships = [each for each in (holder, target) if isinstance(each, Ship)]
    if not ships or (target and isinstance(holder, Ship) and holder.key == target.key):
        raise Barred(f"{names[0]} is {f'aboard {target.name}' if target else 'ashore'} already.")
    if isinstance(holder, Ship) and any(holder.crew.lines[name][0].guest for name in names):
        raise Barred(
            "Passengers from --passengers stay aboard until their voyage ends. For a group "
            "that can move, use `crew add NAME --count N`."
        )
    for name in names:
        if target and fold(name) in map(fold, target.crew.lines):
            raise Barred(
                f"{target.name} already has someone called {name}. Rename one of them with "
                "`crew rename`."
            )
    for ship in ships:
        if ship.voyage and ship.voyage.under_way:
            raise Barred(f"{ship.name} is {ship.whereabouts}, so nobody can board or leave it.")
    here = session.seen(holder).place if isinstance(holder, Ship) else holder.place
    truly = holder.place
    if isinstance(holder, Berth):  # the players may have been given no place for them
        truly = next(b.place for b, line in session.fleet.ashore() if line[0].line_name in names)
    if target and here and not (truly and truly.is_at(target.place)):
        there = session.seen(target).place.name
        yield f"{names[0]} is at {here.name}, and {target.name} is at {there}."


def _waiting(session: Session, ship: AnyShip, clock: float) -> Act:
    """Let a ship wait until a date. Only the ship that is played puts others on the timeline."""
    from gmtravel.travel.flight import Flight

    halts = Halts(after_hours=clock - ship.clock, waits=True)
    if not halts.after_hours:
        return Act((), ship)
    if ship.key == session.ship.key:
        act = with_time_passed(session, Act((), ship), halts)
        return act._replace(events=[each for each in act.events if not isinstance(each, TimeSpent)])
    drive, ctx, _ = ordered = session.under_orders(ship)
    triggers = triggers_for(session, ordered, played=False)
    flight = Flight(drive, ctx, session.rolls, Halts(after_hours=0, waits=True), triggers)
    flight.pass_to(clock)
    act = flight.finish()
    assert act.ship
    act = act._replace(ship=without_options(act.ship, ctx.ship, ship))
    hidden = {} if ship.party else {"audience": "referee"}
    return act._replace(events=[each.with_fields(hidden) for each in act.events])
