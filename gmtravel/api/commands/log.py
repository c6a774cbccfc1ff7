"""`log`: the record, on the screen or as a file."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.exporting import Force, check_target, trail
from gmtravel.api.request import Request
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.events import seen_by
from gmtravel.common.blocks import Line
from gmtravel.common.errors import BadInput, located
from gmtravel.common.files import write_whole
from gmtravel.common.options import Option
from gmtravel.common.records import Counting
from gmtravel.common.wording import listed
from gmtravel.dice.live import known_rolls
from gmtravel.render.logs.formats import SUFFIXES, exported
from gmtravel.render.story import sentences, story, titled


@command("log --out log.html --players", "ship")
def log(
    request: Request,
    out: Annotated[Path | None, Option("Save it as .md, .html, .csv or .json.", "FILE")] = None,
    since: Annotated[str, Option("From this date.", "DATE")] = "",
    until: Annotated[str, Option("Up to the end of this date.", "DATE")] = "",
    last: Annotated[Counting | None, Option("Only the last so many entries.", "N")] = None,
    full: Annotated[bool, Option("Show each entry whole, not just its first line.")] = False,
    force: Force = False,
) -> results.Log:
    """The voyage log, on the screen or as a file to hand out."""
    if out and out.suffix.lower() not in SUFFIXES:
        raise BadInput(f"--out {out}: the name should end in {listed(SUFFIXES, 'or')}.")
    check_target(request, out, force)
    chosen = _chosen(request, since, until)
    shown = chosen[-(last or (0 if out else request.host.screenful)) :]
    entries = list(request.entries((offset for _, offset in shown), with_rolls=True))
    found = results.Log(
        campaign=request.campaign.sheet.name if request.campaign else "no campaign",
        entries=[
            log_entry(request, n, entry)
            for (n, _), entry in zip(shown, entries, strict=True)
            if not entry.struck
        ],
        gmtravel_copy="players" if request.players else "referee",
        _full=full,
        _earlier=len(chosen) - len(shown),
        _narrowed=bool(since or until),
        _in_campaign=bool(request.campaign),
        _file=str(out or ""),
        _replaced=bool(out and out.exists()),
    )
    if out:
        write_whole(out, exported(found, out.suffix.lower(), _maps(request, entries)))
    return found


def _chosen(request: Request, since: str, until: str) -> list[tuple[int, int]]:
    """The number and the offset of each entry that is asked for."""
    with located("--since"):
        start = request.calendar.clock_at(since) if since else -math.inf
    with located("--until"):
        end = request.calendar.clock_at(until, day_end=True) if until else math.inf
    ship = request.options.ship and request.ship_file(request.options.ship).sheet.key
    numbered = list(enumerate(known := request.known_entries, 1))
    if not request.journal or not (since or until or ship):
        return numbered
    entries = zip(numbered, request.journal.entries(known), strict=True)
    return [n for n, entry in entries if start <= entry.ended <= end and ship in ("", entry.ship)]


def log_entry(request: Request, number: int, entry: Entry) -> results.LogEntry:
    calendar = request.calendar
    names = {file.sheet.key: file.sheet.name for file in request.need_campaign().ship_files}
    title, rest = titled(story(request.seen_events(entry.events), calendar))
    if not request.players and any(event.audience != "all" for event in entry.events):
        public = {*sentences(story(seen_by(entry.events, players=True), calendar))}
        rest = [
            each._replace(secret=each.text.strip() not in public)
            if isinstance(each, Line)
            else each
            for each in rest
        ]
    return results.LogEntry(
        number=number,
        ship=names.get(entry.ship, entry.ship),
        began=calendar.date(entry.began),
        date=calendar.date(entry.ended),
        kind=entry.command_for(request.players),
        hours=round(entry.ended - entry.began, 9),
        text="A note, since struck out." if entry.struck else title,
        details=list(sentences(rest)),
        rolls=known_rolls(entry.rolls, request.players),
        _story=rest,
    ).with_fields({"secret": True} if entry.secret else {})


def _maps(request: Request, entries: Sequence[Entry]) -> Iterator[str]:
    """One map of all the voyages, if any ship went anywhere."""
    from gmtravel.render.maps.svg import voyage_map
    from gmtravel.render.maps.view import ShipMark, View

    points = trail(request, entries)
    if any(point.flown for point in points):
        ships = {point.ship: ShipMark(point.ship, point.place) for point in points}
        yield voyage_map(request.chart, View(ships=list(ships.values()), trail=points))
