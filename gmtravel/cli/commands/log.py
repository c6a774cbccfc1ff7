"""`log`: the record, on the screen or as a file."""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from gmtravel.campaign.entries import Entry
from gmtravel.cli.command import command
from gmtravel.cli.desk import Desk
from gmtravel.cli.exporting import Force, check_target
from gmtravel.common.errors import BadInput, located
from gmtravel.common.files import write_whole
from gmtravel.common.options import Option
from gmtravel.common.records import Counting
from gmtravel.common.report import Block, Grid, Line, Report, Row, seen_by, tidied
from gmtravel.common.wording import counted, listed
from gmtravel.dice.live import known_rolls
from gmtravel.render.explaining import roll_facts
from gmtravel.render.exports import marked
from gmtravel.render.logs.logbook import Logbook, Page

_SCREENFUL = 20
_SUFFIXES = (".md", ".html", ".csv", ".json")


@command("log --out log.html --players", "ship")
def log(
    desk: Desk,
    out: Annotated[Path | None, Option("Save it as .md, .html, .csv or .json.", "FILE")] = None,
    since: Annotated[str, Option("From this date.", "DATE")] = "",
    until: Annotated[str, Option("Up to the end of this date.", "DATE")] = "",
    last: Annotated[Counting | None, Option("Only the last so many entries.", "N")] = None,
    full: Annotated[bool, Option("Show each entry whole, not just its first line.")] = False,
    force: Force = False,
) -> Report:
    """The voyage log, on the screen or as a file to hand out."""
    if out and out.suffix.lower() not in _SUFFIXES:
        raise BadInput(f"--out {out}: the name should end in {listed(_SUFFIXES, 'or')}.")
    if out:
        check_target(desk, out, force)
    elif force:
        raise BadInput("--force goes with --out.")
    chosen = _chosen(desk, since, until)
    shown = chosen[-(last or (0 if out or desk.options.json else _SCREENFUL)) :]
    entries = list(desk.journal.entries(offset for _, offset in shown)) if desk.journal else []
    pages = [
        page_of(desk, number, entry) for (number, _), entry in zip(shown, entries, strict=True)
    ]
    logbook = Logbook(
        desk.campaign.sheet.name if desk.campaign else "no campaign", desk.players, pages
    )
    facts = logbook.facts if desk.options.json else {}
    if out:
        verb = "over" if out.exists() else "to"
        write_whole(out, _exported(desk, logbook, entries, out.suffix.lower()))
        whose = "the players' copy" if desk.players else "with secrets; --players leaves them out"
        wrote = f"Wrote {counted(len(pages), 'entry', 'entries')} {verb} {out}"
        return Report([Line(f"{wrote} ({whose}).")], facts)
    if not desk.campaign:
        return Report([Line("With no campaign, nothing is saved or logged.")], facts)
    if not pages:
        when = " for those dates" if since or until else ""
        return Report([Line(f"Nothing is logged{when}.")], facts)
    blocks = list(_on_screen(logbook, full))
    if earlier := len(chosen) - len(shown):
        blocks.insert(0, Line(f"{earlier:,} earlier: use --last, --since or --out.", "quiet"))
    return Report(blocks, facts)


def _chosen(desk: Desk, since: str, until: str) -> list[tuple[int, int]]:
    """The number and the offset of each entry that is asked for."""
    with located("--since"):
        start = desk.calendar.clock_at(since) if since else -math.inf
    with located("--until"):
        end = desk.calendar.clock_at(until, day_end=True) if until else math.inf
    ship = desk.options.ship and desk.ship_file(desk.options.ship).sheet.key
    numbered = list(enumerate(known := desk.known_entries, 1))
    if not desk.journal or not (since or until or ship):
        return numbered
    headlines = zip(numbered, desk.journal.headlines(known, desk.players), strict=True)
    return [
        each for each, told in headlines if start <= told.ended <= end and ship in ("", told.ship)
    ]


def page_of(desk: Desk, number: int, entry: Entry) -> Page:
    names = {file.sheet.key: file.sheet.name for file in desk.need_campaign().ship_files}
    first, *story = tidied(seen_by(entry.story, desk.players)) or [Line()]
    return Page(
        number,
        ship=names.get(entry.ship, entry.ship),
        began=desk.calendar.date(entry.began),
        date=desk.calendar.date(entry.ended),
        kind=entry.kind_for(desk.players),
        hours=round(entry.ended - entry.began, 9),
        title=first.text if isinstance(first, Line) else "",
        story=list(_as_printed(tidied(story), entry)),
        rolls=[roll_facts(roll) for roll in known_rolls(entry.rolls, desk.players)],
        secret=entry.secret,
    )


def _as_printed(story: Sequence[Block], entry: Entry) -> Iterator[Block]:
    """A story may be told twice over, once for each audience. Only what differs is a secret."""
    public = {each.text for each in seen_by(entry.story, players=True) if isinstance(each, Line)}
    for block in story:
        if isinstance(block, Grid):
            yield block.trimmed()
        elif isinstance(block, Line) and block.text in public:
            yield block._replace(audience="all")
        else:
            yield block


def _on_screen(logbook: Logbook, full: bool) -> Iterator[Block]:
    several = len(logbook.ships) > 1
    rows = []
    for page in logbook.pages:
        title = page.title + (" (secret)" if page.secret else "")
        rows.append(Row((str(page.number), page.date, page.ship if several else "", title)))
        if full:
            yield Line(", ".join(filter(None, rows[-1].cells[:3])), "quiet")
            yield from (Line(title, "title"), *page.story, Line())
    if not full:
        yield Grid(("#>", "Date", "Ship" if several else "", "Entry"), rows)


def _exported(desk: Desk, logbook: Logbook, entries: Sequence[Entry], suffix: str) -> bytes:
    if suffix == ".md":
        from gmtravel.render.logs.markdown import as_markdown

        text = marked(as_markdown(logbook), suffix, logbook.copy)
    elif suffix == ".csv":
        from gmtravel.render.logs.spreadsheet import as_csv

        text = as_csv(logbook)
    elif suffix == ".html":
        from gmtravel.render.logs.page import as_html

        text = marked(as_html(logbook, list(_maps(desk, entries))), suffix, logbook.copy)
    else:
        text = json.dumps(logbook.facts, indent=2, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")


def _maps(desk: Desk, entries: Sequence[Entry]) -> Iterator[str]:
    """One for each ship that went anywhere."""
    from gmtravel.render.maps.framing import View
    from gmtravel.render.maps.svg import svg_map

    for ship in dict.fromkeys(entry.ship for entry in entries):
        trail = desk.trail(entry for entry in entries if entry.ship == ship)
        if trail:
            yield svg_map(desk.chart, View(ship=trail[-1], trail=trail))
