"""`reveal`: let the players know one secret from now on."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from gmtravel.api.clock import all_calls
from gmtravel.api.command import command
from gmtravel.api.commands.history import entry_numbered
from gmtravel.api.session import Session
from gmtravel.campaign.reminders import entry_index
from gmtravel.campaign.sheets import ShipFile
from gmtravel.campaign.state import learnt, revealed_key
from gmtravel.charts.places import Place
from gmtravel.common.errors import Ambiguous, BadInput
from gmtravel.common.names import ambiguous, fold, suggestion
from gmtravel.common.options import Argument
from gmtravel.common.wording import counted, typed
from gmtravel.travel.context import Act
from gmtravel.travel.events import Encountered, Noted, Revealed
from gmtravel.travel.sightings import SIGHTED, Sighting
from gmtravel.travel.tracks import calls_ahead, position

HELP_PANEL = "The record"
T = TypeVar("T")
_NUMBERED = re.compile(r"([1-9]\d{0,8})(?:\.([1-9]\d{0,8}))?")  # an entry, and which encounter


def _party_ship(session: Session, what: str) -> str:
    """Name the ship whose crew learn the secret. It is never a secret ship."""
    named = session.common.ship
    if named and session.ship_file(named).sheet.key in session.fleet.party:
        return named
    name = session.fleet.file_for_players("").sheet.name
    if named:
        session.warnings.append(f"--ship names a secret ship, so the crew of {name} are told.")
    return name


@command("reveal Fang", "ship", kind="plays", roll_specs=[], picks_ship=_party_ship)
def reveal(
    session: Session,
    what: Annotated[
        str, Argument("A ship, a place or a number in your log.", "WHAT", repeat=True, joined=" ")
    ],
) -> Act:
    """Let the players know one secret from now on.

    A secret note or encounter goes in their log, and a secret place goes on their chart. A secret
    ship is seen once, where the party is now: the players learn nothing of what it does later.
    `help charts` shows how to add a secret place.
    """
    if session.players:
        raise BadInput("Only the referee can reveal a secret. Leave out --players.")
    # Any other number may be a hex, such as 1910.
    if (numbered := _NUMBERED.fullmatch(what)) and int(numbered[1]) <= len(session.known_entries):
        return _entry(session, int(numbered[1]), int(numbered[2] or 0))
    found = _named(session, what)
    return _place(session, found) if isinstance(found, Place) else _ship(session, found)


def _named(session: Session, what: str) -> ShipFile | Place:
    """Find a ship or a place. If both fit, a whole name wins, and then the one that is secret."""
    kind, _, name = what.partition(":")
    if name and kind in ("ship", "place"):
        return session.ship_file(name) if kind == "ship" else session.find(name)
    secret = [f.sheet.name for f in session.ship_files if f.sheet.key not in session.fleet.party]
    file = _found(session.ship_file, what)
    whole = bool(file and fold(file.sheet.name) == fold(what))
    place = _found(session.find, what, may_be_several=whole)
    if file and place:
        ship_fits = whole, file.sheet.name in secret
        place_fits = fold(place.name) == fold(what), session.chart.is_secret(place)
        if ship_fits == place_fits:
            raise ambiguous(what, [typed(f"ship:{file.sheet.name}"), typed(f"place:{place.name}")])
        return file if ship_fits > place_fits else place
    if found := file or place:
        return found
    if numbered := _NUMBERED.fullmatch(what):
        entry_numbered(session, int(numbered[1]))  # this refuses a number that is too high
    raise BadInput(
        f"There is no ship, place or log entry '{what}'.{suggestion(what, secret)} "
        "`ship list` shows the ships, and `log` shows the numbers."
    )


def _found(find: Callable[[str], T], what: str, *, may_be_several: bool = False) -> T | None:
    try:
        return find(what) if what.strip() else None
    except BadInput as miss:
        if isinstance(miss, Ambiguous) and not may_be_several:
            raise
        return None


def _entry(session: Session, number: int, part: int) -> Act:
    (entry,) = session.entries([entry_numbered(session, number)])
    replayed = session.replay.entry.events if session.replay else ()
    told = [each for each in replayed if isinstance(each, Revealed)]  # a replay tells nothing new
    met = [each for each in entry.events if isinstance(each, Encountered)]
    if told and told[0].what == "encounter":
        same = [n for n, each in enumerate(met, 1) if each.text == told[0].text]
        if not same:
            raise BadInput(
                f"It told the players of an encounter in entry {number}, and that encounter would "
                "be gone or different. Use `undo` to go back to before it was revealed."
            )
        part = part if part in same else same[0]
    if met or part:
        return _encounter(session, number, part, met)
    if not told and entry.command == "note":
        hidden = entry.secret or entry.ship not in session.fleet.party
        notes = (each for each in entry.events if isinstance(each, Noted) and not each.change)
        told = [Revealed(what="note", text=each.text) for each in notes if hidden]
    if not told:
        raise BadInput(f"Entry {number} has no secret note or encounter. `log` shows the numbers.")
    if revealed_key(number) in session.values:
        raise BadInput(f"Entry {number} is revealed already. `log --players` shows it.")
    for item in session.reminders:
        if entry_index(item) == number - 1 and item.at and session.chart.is_secret(item.at):
            raise BadInput(
                f"That note's reminder would name {item.at.name}, which is secret. First use "
                f"`{typed('reveal', item.at.name)}`."
            )
    return Act(told, session.ship, changes={revealed_key(number): True})


def _encounter(session: Session, number: int, part: int, met: Sequence[Encountered]) -> Act:
    """Reveal one of an entry's encounters. `part` counts from 1, and is 0 if it was not typed."""
    keys = [revealed_key(f"{number}.{n + 1}" if n else number) for n in range(len(met))]
    if part > len(met) or (not part and len(met) > 1):
        raise BadInput(
            f"Entry {number} has {counted(len(met), 'encounter')}.",
            *(
                f"`reveal {number}.{n}` tells the players: {each.text}"
                for n, each in enumerate(met, 1)
                if keys[n - 1] not in session.values
            ),
        )
    chosen, key = met[(part or 1) - 1], keys[(part or 1) - 1]
    if key in session.values:
        raise BadInput("That encounter is revealed already. `log --players` shows it.")
    told = Revealed(what="encounter", text=chosen.text, at=chosen.at)
    if chosen.ship != session.ship.key:  # it is no part of this ship's past
        where = f"{chosen.ship_name}, {session.calendar.date(chosen.at or 0)}"
        told = Revealed(what="encounter", text=chosen.text, where=where)
    return Act([told], session.ship, changes={key: True})


def _place(session: Session, place: Place) -> Act:
    # After a reroll, the party may have found the place by themselves.
    if not (session.chart.is_secret(place) or session.replay):
        raise BadInput(
            f"{place.name} is not a secret system, so the players have it on their chart. To show "
            "them a secret world or lane there, remove its `secret: yes` from the chart's file."
        )
    known = dict(learnt(session.ship.key, [place], ()))
    return Act([Revealed(what="place", text=place.name)], session.ship, changes=known)


def _ship(session: Session, file: ShipFile) -> Act:
    name, party = file.sheet.name, session.ship.known()  # a lost party must not learn its place
    if file.sheet.key in session.fleet.party:
        raise BadInput(f"{name} is the players' own ship. `ship list` shows which are secret.")
    here = position(calls_ahead(*session.under_orders(party)[:2]), party.clock)
    if party.voyage and party.voyage.progress.begun:
        here = here._replace(share=0)  # a drive that goes by steps has moved the ship along already
    seen = Sighting(name, here, party.clock)
    really = position(all_calls(session, file, party.clock), party.clock)
    if really.whereabouts != session.ship.whereabouts:
        session.warnings.append(
            f"{name} is not where the party is ({name}: {really.whereabouts}). The sighting is "
            "recorded anyway. If that is a mistake, use `undo`."
        )
    told = Revealed(what="ship", text=name, where=seen.where)
    return Act([told], session.ship, changes={(party.key, "", SIGHTED + file.sheet.key): seen})
