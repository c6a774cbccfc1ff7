"""Reading the record: the log, and the reasons behind one entry."""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from gmtravel.campaign.entries import Entry
from gmtravel.cli.command import command
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import BadInput, Barred, located
from gmtravel.common.files import write_whole
from gmtravel.common.names import fold
from gmtravel.common.options import Argument, Option
from gmtravel.common.records import Counting
from gmtravel.common.report import Block, Grid, Line, Report, Row, seen_by, tidied
from gmtravel.common.wording import counted, listed, typed
from gmtravel.render.explaining import explained, origin_in_words, roll_facts
from gmtravel.render.logs.logbook import Logbook, Page

_SCREENFUL = 20
_MOST_ROLLS = 200
_SUFFIXES = (".md", ".html", ".csv", ".json")


@command("log --out log.html --players", "ship")
def log(
    desk: Desk,
    out: Annotated[Path | None, Option("Save it as .md, .html, .csv or .json.", "FILE")] = None,
    since: Annotated[str, Option("From this date.", "DATE")] = "",
    until: Annotated[str, Option("Up to the end of this date.", "DATE")] = "",
    last: Annotated[Counting | None, Option("Only the last so many entries.", "N")] = None,
    full: Annotated[bool, Option("Show each entry whole, not just its first line.")] = False,
) -> Report:
    """The voyage log, on the screen or as a file to hand out."""
    if out and out.suffix.lower() not in _SUFFIXES:
        raise BadInput(f"--out {out}: the name should end in {listed(_SUFFIXES, 'or')}.")
    chosen = _chosen(desk, since, until)
    shown = chosen[-(last or (0 if out or desk.options.json else _SCREENFUL)) :]
    entries = list(desk.journal.entries(offset for _, offset in shown)) if desk.journal else []
    pages = [_page(desk, number, entry) for (number, _), entry in zip(shown, entries, strict=True)]
    logbook = Logbook(
        desk.campaign.sheet.name if desk.campaign else "no campaign", desk.players, pages
    )
    facts = logbook.facts if desk.options.json else {}
    if out:
        write_whole(out, _exported(desk, logbook, entries, out.suffix.lower()))
        whose = (
            "the players' copy" if desk.players else "with its secrets; --players leaves them out"
        )
        return Report(
            [Line(f"Wrote {counted(len(pages), 'entry', 'entries')} to {out} ({whose}).")], facts
        )
    if not pages:
        why = (
            "Nothing is logged" if desk.campaign else "With no campaign, nothing is saved or logged"
        )
        return Report([Line(f"{why}{' for those dates' if since or until else ''}.")], facts)
    earlier = Line(f"{len(chosen) - len(shown):,} earlier: use --last, --since or --out.", "quiet")
    return Report(
        [*([earlier] if len(chosen) > len(shown) else []), *_on_screen(logbook, full)], facts
    )


def _known(desk: Desk) -> list[int]:
    """Entries are numbered as the reader knows them, so that a secret one leaves no gap."""
    return desk.journal.ledger.known(desk.players) if desk.journal else []


def _chosen(desk: Desk, since: str, until: str) -> list[tuple[int, int]]:
    """The number and the offset of each entry that is asked for."""
    with located("--since"):
        start = desk.calendar.clock_at(since) if since else -math.inf
    with located("--until"):
        end = desk.calendar.clock_at(until, day_end=True) if until else math.inf
    ship = desk.options.ship and desk.need_campaign().ship_file(desk.options.ship).sheet.key
    numbered = list(enumerate(known := _known(desk), 1))
    if not desk.journal or not (since or until or ship):
        return numbered
    headlines = zip(numbered, desk.journal.headlines(known, desk.players), strict=True)
    return [
        each for each, told in headlines if start <= told.ended <= end and ship in ("", told.ship)
    ]


def _page(desk: Desk, number: int, entry: Entry) -> Page:
    names = {file.sheet.key: file.sheet.name for file in desk.need_campaign().ship_files}
    first, *story = tidied(seen_by(entry.story, desk.players)) or [Line()]
    return Page(
        number,
        ship=names.get(entry.ship, entry.ship),
        date=desk.calendar.date(entry.ended),
        kind=entry.kind_for(desk.players),
        hours=round(entry.ended - entry.began, 9),
        title=first.text if isinstance(first, Line) else "",
        story=tidied(story),
        rolls=[roll_facts(roll) for roll in entry.rolls if not (desk.players and roll.secret)],
        secret=entry.secret,
    )


def _on_screen(logbook: Logbook, full: bool) -> Iterator[Block]:
    several = len(logbook.ships) > 1
    rows = []
    for page in logbook.pages:
        title = page.title + (" (secret)" if page.secret else "")
        rows.append(Row((str(page.number), page.date, page.ship * several, title)))
        if full:
            yield Line(", ".join(filter(None, rows[-1].cells[:3])), "quiet")
            yield from (Line(title, "title"), *page.story, Line())
    if not full:
        yield Grid(("#>", "Date", "Ship" if several else "", "Entry"), rows)


def _exported(desk: Desk, logbook: Logbook, entries: Sequence[Entry], suffix: str) -> bytes:
    if suffix == ".md":
        from gmtravel.render.logs.markdown import as_markdown

        text = as_markdown(logbook)
    elif suffix == ".csv":
        from gmtravel.render.logs.spreadsheet import as_csv

        text = as_csv(logbook)
    elif suffix == ".html":
        from gmtravel.render.logs.page import as_html

        text = as_html(logbook, list(_maps(desk, entries)))
    else:
        text = json.dumps(logbook.facts, indent=2, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")


def _maps(desk: Desk, entries: Sequence[Entry]) -> Iterator[str]:
    """One for each ship that went anywhere."""
    from gmtravel.render.maps.svg import svg_map

    for ship in dict.fromkeys(entry.ship for entry in entries):
        trail = desk.trail(entry for entry in entries if entry.ship == ship)
        if trail:
            yield svg_map(desk.chart, ship=trail[-1], trail=trail)


@command("why 3")
def why(
    desk: Desk,
    number: Annotated[Counting | None, Argument("Which entry; else the last.", "N")] = None,
    label: Annotated[str, Option("Only rolls whose label has this in it.", "TEXT")] = "",
) -> Report:
    """Explain an entry: every die, modifier and table row, and where each rule comes from."""
    known = _known(desk)
    if not known or not desk.journal:
        raise Barred("Nothing is logged, so there is nothing to explain.")
    if (number := number or len(known)) > len(known):
        raise BadInput(f"There is no entry {number}: the log has {len(known)}.")
    entry = desk.journal.entry(known[number - 1])
    page = _page(desk, number, entry)
    rolls = [
        r for r in entry.rolls if fold(label) in fold(r.label) and not (desk.players and r.secret)
    ]
    blocks: list[Block] = [Line(f"Entry {number}: {page.title}", "title")]
    blocks += [Line(f"Typed: {typed(*entry.words)}", "quiet", "referee"), Line()]
    blocks += [line for roll in rolls[:_MOST_ROLLS] for line in explained(roll)]
    if not rolls:
        blocks.append(Line(f"There are no {'such ' if label else ''}dice to show."))
    elif len(rolls) > _MOST_ROLLS:
        blocks.append(Line(f"{len(rolls) - _MOST_ROLLS:,} more: pick some with --label.", "quiet"))
    used = {*entry.grounds, *(roll.rule for roll in rolls)}
    origins = {key: origin for key, origin in entry.origins.items() if key in used}
    blocks += [
        Line(),
        *(Line(text) for text in entry.working if not label),
        Line(),
        *_rules(desk, origins),
    ]
    blocks += [Line(), *(Line(f"Overridden: {reason}", "warn") for reason in entry.overridden)]
    facts = {
        **page.facts,
        "origins": origins,
        "overridden": entry.overridden,
        "working": entry.working,
    }
    secrets = {
        "words": entry.words,
        "seed": entry.seed,
        "effects": [e._asdict() for e in entry.effects],
    }
    return Report(blocks, facts, secrets)


def _rules(desk: Desk, origins: dict[str, str]) -> Iterator[Block]:
    for key, origin in origins.items():
        ours = desk.book.rule(*key.split(".", 1)).ours
        yield Line(
            f"{key} is {origin_in_words(origin)}." + (f" Ours in it: {ours}" if ours else ""),
            "quiet",
        )
