"""`log`: the record, on the screen or as a file."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.exporting import Force, Out, WhichChapter, check_handout, trail, write_handout
from gmtravel.api.logbook import Logbook, Wanted, chapter_number, chapters
from gmtravel.api.session import Session
from gmtravel.campaign.house_changes import unrecorded
from gmtravel.common.errors import Ambiguous, BadInput, located
from gmtravel.common.lazy import Lazy
from gmtravel.common.names import match_person
from gmtravel.common.options import Option
from gmtravel.common.records import Counting
from gmtravel.render.logs.outline import Outline

HELP_PANEL = "The record"
_MAPPED = 300  # entries; more would be no picture of anything


@command("log --out log.html --players", "ship")
def log(
    session: Session,
    out: Out = None,
    since: Annotated[str, Option("From this date.", "DATE")] = "",
    until: Annotated[str, Option("Up to the end of this date.", "DATE")] = "",
    last: Annotated[Counting | None, Option("Show only the last N entries.", "N")] = None,
    chapter: WhichChapter = "",
    at: Annotated[str, Option("Show only what happened at this place.", "PLACE")] = "",
    who: Annotated[str, Option("Show only what involves this person.", "NAME")] = "",
    full: Annotated[bool, Option("Show every detail, and the routine entries.")] = False,
    force: Force = False,
) -> results.Log:
    """Show the log, or save it as a file to hand out."""
    check_handout(session, out, force)
    wanted, begun = _wanted(session, since, until, at, who), chapters(session)
    if chapter:
        wanted = wanted._replace(chapter=chapter_number(begun, chapter))
    most = last or (0 if out or chapter else session.host.screenful)
    skip = _skipped(session, wanted, most)
    book = Logbook(session, begun, wanted, skip)
    entries, passages = book.entries, book.passages
    if most and len(entries) > most:
        entries = entries[-most:]
        first = min(each.order() for each in entries)
        last_ones = {each.offsets[-1] for each in entries}
        passages = [p for p in passages if p.order() >= first or p.offsets[-1] in last_ones]
    with_dice = bool(out and out.suffix.lower() in (".md", ".html")) and not session.players
    worded = Lazy(passages, partial(book.worded_passages, with_rolls=with_dice))
    listed = Lazy(entries, partial(book.worded_entries, mechanics=not (out and session.players)))
    told = session.campaign and not session.players and wanted == Wanted()
    found = results.Log(
        campaign=session.campaign.sheet.name if session.campaign else "no campaign",
        chapters=begun,
        calls=book.calls(),
        passages=worded if out else tuple(worded),
        entries=listed if out or session.host.screenful else tuple(listed),
        new_rules=unrecorded(session.need_campaign(), session.values) if told else (),
        gmtravel_copy=session.copy,
        _ships=list(dict.fromkeys(book.names[each.ship] for each in passages)),
        _full=full,
        _at=bool(at),
        _earlier=skip + len(book.entries) - len(entries),
        _narrowed=" for those dates" if since or until else " for that" * (wanted != Wanted()),
        _in_campaign=bool(session.campaign),
        _replaced=bool(out and out.exists()),
    )
    if out:
        from gmtravel.render.logs.handouts import log_file

        maps = _maps(session, passages, wanted.ship)
        with session.host.progress("Writing the log") as watch:
            pieces = log_file(found, out.suffix.lower(), maps, watch)
            return found.with_fields(write_handout(out, pieces))
    return found


def _wanted(session: Session, since: str, until: str, at: str, who: str) -> Wanted:
    with located("--since"):
        start = session.calendar.clock_at(since) if since else -math.inf
    with located("--until"):
        end = session.calendar.clock_at(until, day_end=True) if until else math.inf
    ship = session.common.ship and session.ship_file(session.common.ship).sheet.key
    with located("--at"):
        place = session.find(at) if at else None
    with located("--who"):
        people = (each.name for file in session.ship_files for each in file.sheet.crew)
        who = who and _person(who, dict.fromkeys(people))
    return Wanted(start, end, ship, place, who)


def _person(typed: str, names: Iterable[str]) -> str:
    """Notes name people who are on no sheet, too."""
    try:
        return match_person(typed, names)
    except Ambiguous:
        raise
    except BadInput:
        return typed


def _skipped(session: Session, wanted: Wanted, most: int) -> int:
    """Count the known entries that need not be read to find the last `most` that are wanted."""
    if not (most and session.journal and wanted == Wanted(ship=wanted.ship)):
        return 0
    if not wanted.ship:
        return max(0, len(session.known_entries) - most)
    its = {*session.journal.ledger.by_ship.get(wanted.ship, ())}
    own = [index for index, offset in enumerate(session.known_entries) if offset in its]
    return own[-most] if len(own) > most else 0


def _maps(session: Session, passages: Sequence[Outline], ship: str) -> Iterator[str]:
    """One map of all the voyages, in the order of play, if any ship went anywhere."""
    from gmtravel.render.maps.svg import voyage_map
    from gmtravel.render.maps.view import ShipMark, View

    moving = (each for each in passages if each.kind not in ("note", "chapter", "rules"))
    chosen = {offset for each in moving for offset in each.offsets}
    in_force = session.journal.ledger.in_force if session.journal else ()
    offsets = [offset for offset in in_force if offset in chosen][-_MAPPED:]
    points = trail(session, session.entries(offsets), ship)
    if any(point.flown for point in points):
        ships = {point.ship: ShipMark(point.ship, point.place) for point in points}
        yield voyage_map(session.chart, View(ships=list(ships.values()), trail=points))
