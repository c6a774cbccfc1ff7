"""`recap`: what to read out after a month away."""

from collections.abc import Iterator

from gmtravel import results
from gmtravel.api.clock import all_calls
from gmtravel.api.command import Full, command
from gmtravel.api.logbook import Logbook, Wanted, chapters
from gmtravel.api.request import Request
from gmtravel.campaign.reminders import Reminder
from gmtravel.campaign.sheets import ShipFile
from gmtravel.common.wording import listed

_ENTRIES = 20  # where there is no chapter to go by
_MOST_ENTRIES = 500


@command("recap --players")
def recap(request: Request, full: Full = False) -> results.Recap:
    """What happened last time, where everyone is, who is ill, and what is coming.

    Last time is the latest chapter that has anything in it. With --players it is safe to send them.
    """
    campaign, count = request.need_campaign(), len(request.known_entries)
    begun = chapters(request)
    ends = [*(each.entry - 1 for each in begun[1:]), count]
    told = next(
        (c for c, end in reversed([*zip(begun, ends, strict=False)]) if end > c.entry), None
    )
    skip = max(told.entry, count - _MOST_ENTRIES) if told else max(0, count - _ENTRIES)
    book = Logbook(request, Wanted(), skip)
    passages = book.worded_passages([p for p in book.passages if p.kind != "chapter"])
    current = request.ship_file()
    files = sorted(request.ship_files, key=lambda file: file.sheet.key != current.sheet.key)
    ships = [request.seen(request.fleet.ship(file)) for file in files]
    boons = {f.sheet.key: request.drive_of(f).care.boons for f in files}
    return results.Recap(
        campaign=campaign.sheet.name,
        chapter=begun[-1].title if begun else None,
        date=request.calendar.date(ships[0].clock),
        happened=[each for each in passages if not each.housekeeping],
        ships=[
            results.ShipSummary.of(ship, request.calendar, current=ship is ships[0])
            for ship in ships
        ],
        ashore=list(_ashore(request)),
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
        coming=sorted(_coming(request, files, ships[0].clock), key=lambda each: each.hours),
        _told=told.title if told else "",
        _calendar=request.calendar,
    )


def _ashore(request: Request) -> Iterator[str]:
    for berth, people in request.fleet.ashore_as_known(request.players):
        names = listed(dict.fromkeys(each.group or each.name for each in people))
        yield f"{names}, at {berth.place.name}" if berth.place else names


def _coming(request: Request, files: list[ShipFile], now: float) -> Iterator[results.Due]:
    dated = [each for each in request.reminders if not (each.secret and request.players)]
    for file in files:
        if (ship := request.fleet.outline(file)).voyage:
            last = all_calls(request, file, ship.clock)[-1]
            said = f"{ship.name} is due at {last.place.name}."
            dated += [Reminder(said, last.arrived, not ship.party)] * (last.arrived > ship.clock)
    for text, due, secret in dated:
        if due > now:
            date = request.calendar.date(due)
            yield results.Due(text=text, date=date, hours=due - now, secret=secret)
