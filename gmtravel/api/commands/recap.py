"""`recap`: what to read out after a month away."""

import math
from collections.abc import Iterator

from gmtravel import results
from gmtravel.api.clock import all_calls
from gmtravel.api.command import command
from gmtravel.api.exporting import Force, Out, WhichChapter, check_handout, write_handout
from gmtravel.api.logbook import Logbook, Wanted, chapter_number, chapters
from gmtravel.api.options import Full
from gmtravel.api.session import Session
from gmtravel.api.triggers import coming_up
from gmtravel.campaign.sheets import ShipFile
from gmtravel.common.wording import listed

HELP_PANEL = "The record"
_ENTRIES = 20  # where there is no chapter to go by
_MOST_ENTRIES = 500


@command("recap --out recap.txt --players")
def recap(
    session: Session,
    full: Full = False,
    out: Out = None,
    force: Force = False,
    chapter: WhichChapter = "",
) -> results.Recap:
    """Sum up the last session, and how things stand now.

    The last session is the latest chapter with anything in it. With --players it has no secrets.
    """
    check_handout(session, out, force)
    campaign, calendar = session.need_campaign(), session.calendar
    begun, count = chapters(session), len(session.known_entries)
    ends = [*(each.entry - 1 for each in begun[1:]), count]
    filled = [c for c, end in zip(begun, ends, strict=False) if end > c.entry]
    number = chapter_number(begun, chapter) if chapter else None
    most = count if out or number else _MOST_ENTRIES
    for told in [begun[number - 1]] if number else (*reversed(filled), None):
        skip = max(told.entry, count - most) if told else max(0, count - _ENTRIES)
        book = Logbook(session, begun, Wanted(chapter=number), skip)
        first = told.number if told else 0  # a note may be dated back into an earlier chapter
        if outlines := [p for p in book.passages if p.kind != "chapter" and p.chapter >= first]:
            break
    passages = book.worded_passages(outlines, with_rolls=False)
    current = session.ship_file().sheet.key
    files = sorted(session.ship_files, key=lambda file: file.sheet.key != current)
    ships = [session.seen(session.fleet.ship(file)) for file in files]
    boons = {f.sheet.key: session.drive_of(f).care.boons for f in files}
    coming = _coming(session, files, ships[0].clock)
    found = results.Recap(
        campaign=campaign.sheet.name,
        chapter=begun[-1].title if begun else None,
        date=calendar.date(ships[0].clock),
        happened=[each for each in passages if not each.housekeeping],
        ships=[results.ShipSummary.of(s, calendar, current=s is ships[0]) for s in ships],
        sightings=[results.LastSeen.of(each, calendar) for each in session.sightings],
        ashore=list(_ashore(session)),
        ill=[
            results.Patient(
                **vars(results.Ailment.of(each, ship.now)),
                name=person.name if person else ship.name,
                ship=ship.name,
                group=(person and person.group) or None,
            )
            for ship in ships
            for person, each in ship.present_ailments()
            if each.name not in boons[ship.key]
        ],
        funds=ships[0].funds,
        _currency="" if ships[0].funds is None else session.drive.prices(session.ctx).currency,
        coming=sorted(coming, key=lambda each: each.hours or math.inf),
        _is_dry=bool(ships[0].tank) and ships[0].fuel == 0,
        _told=told.title if told else "",
        _calendar=calendar,
        gmtravel_copy=session.copy,
    )
    if number and number < len(begun):  # how things stand now is no part of an earlier chapter
        present = dict.fromkeys(("ships", "sightings", "ashore", "ill", "coming"), ())
        ended = {"chapter": found._told, "date": begun[number].date, "funds": None}
        found = found.with_fields({**present, **ended})
    if out:
        from gmtravel.render.logs.handouts import recap_file

        return found.with_fields(write_handout(out, recap_file(found, out.suffix.lower())))
    return found


def _ashore(session: Session) -> Iterator[str]:
    for berth, people in session.fleet.ashore_as_known(session.players):
        names = listed(dict.fromkeys(each.line_name for each in people))
        yield f"{names}, at {berth.place.name}" if berth.place else names


def _coming(session: Session, files: list[ShipFile], now: float) -> Iterator[results.Due]:
    """Give what is scheduled for each ship, and when each ship that is travelling should arrive."""
    for file in files:
        ship = session.fleet.outline(file)
        if file is files[0] or any(each.ship == ship.key for each in session.reminders):
            items = coming_up(session, session.seen(session.fleet.ship(file)))
            yield from (each for each in items if file is files[0] or each.amount or each.at)
        last = all_calls(session, file, ship.clock)[-1] if ship.voyage else None
        if last and last.arrived > max(now, ship.clock):
            date = session.calendar.date(last.arrived)
            said = f"{ship.name} is due at {last.place.name}."
            yield results.Due(
                text=said, date=date, hours=last.arrived - now, secret=not ship.party, _when=date
            )
