"""How things stand."""

from itertools import islice

from gmtravel.cli.command import ABOARD, command
from gmtravel.cli.desk import Desk
from gmtravel.common.report import Block, Grid, Line, Report, Row
from gmtravel.travel import standing
from gmtravel.travel.context import Act
from gmtravel.travel.onward import way_on

_RECENT = 3
_SEARCHED = 300  # entries, for those of this ship


@command("status", *ABOARD)
def status(desk: Desk) -> Act:
    """Date, place, fuel, wear, who is ill, what falls due, and how to go on."""
    report = standing.status(desk.drive, desk.ctx)
    ship = desk.ship
    advice: list[Block] = list(way_on(desk.drive, ship))
    if not advice:
        advice = [Line("plot DESTINATION", "command")]
    return Act(report.then(_recent(desk)), advice=advice)


def _recent(desk: Desk) -> Report:
    if not desk.file or not (journal := desk.journal):
        return Report()
    latest = reversed(desk.known_entries[-_SEARCHED:])
    headlines = journal.headlines(latest, desk.players)
    entries = (told for told in headlines if told.ship == desk.ship.key)
    rows = [
        Row(
            (desk.calendar.date(each.ended), each.title + (" (secret)" if each.secret else "")),
            "quiet",
        )
        for each in islice(entries, _RECENT)
    ]
    return Report(
        [Line(), Grid(("", ""), rows[::-1])], {"recent": [row.cells[1] for row in rows[::-1]]}
    )
