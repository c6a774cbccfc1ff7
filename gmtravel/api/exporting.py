"""What the commands that export share: where `--out` may write, and a ship's trail."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from gmtravel.api.session import Session
from gmtravel.campaign.calendars import without_time
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.folder import is_campaign_file
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput
from gmtravel.common.files import attempt, write_whole
from gmtravel.common.options import Option
from gmtravel.common.wording import listed, sentence
from gmtravel.render.exports import whose_copy
from gmtravel.render.maps.view import TrailPoint
from gmtravel.travel.events import Departed, LegEnded, Moved

Force = Annotated[bool, Option("Replace the file, even if it is not an export.")]
Out = Annotated[Path | None, Option("Save it as .md, .html, .txt (chat), .csv or .json.", "FILE")]
WhichChapter = Annotated[str, Option("Only this chapter, by number or title.", "WHICH")]
_HANDOUTS = (".md", ".html", ".txt", ".csv", ".json")


def check_handout(session: Session, out: Path | None, force: bool) -> None:
    if out and out.suffix.lower() not in _HANDOUTS:
        raise BadInput(f"--out {out}: the name should end in {listed(_HANDOUTS, 'or')}.")
    check_target(session, out, force)


def write_handout(out: Path, pieces: Iterable[str]) -> dict[str, object]:
    """Write the file, and give the result's fields that tell the user about it."""
    if is_chat := out.suffix.lower() == ".txt":
        pieces = list(pieces)
    write_whole(out, (text.encode(errors="backslashreplace") for text in pieces))
    return {"_file": str(out), "_pieces": len([*pieces]) if is_chat else 0}


def check_target(session: Session, out: Path | None, force: bool) -> None:
    if not out:
        if force:
            raise BadInput("--force works only with --out. Add --out FILE, or leave out --force.")
        return
    real = Path(os.path.realpath(out))
    charts = [*session.common.chart, *(session.campaign.chart_paths if session.campaign else ())]
    in_a_chart = any(real.is_relative_to(os.path.realpath(chart)) for chart in charts)
    if in_a_chart or is_campaign_file(out, charts_too=True):
        raise BadInput(
            f"{out} would be among the campaign's own files or charts. Save it somewhere else."
        )
    with attempt("write", out):
        if force or not out.is_file() or not out.stat().st_size:
            return
        copy = whose_copy(out)
    if not copy:
        raise BadInput(
            f"{out} already exists, and gmtravel did not write it. Name another file, or add "
            "--force to replace it."
        )
    if copy == "players" and not session.players:
        raise BadInput(
            f"{out} is the players' copy, and this one would have your secrets. "
            "Add --players, or name another file. --force replaces it."
        )


def trail(session: Session, entries: Iterable[Entry], ship: str = "") -> list[TrailPoint]:
    """List the places that these entries took a ship to, as far as the reader knows."""
    names = {file.sheet.key: file.sheet.name for file in session.ship_files}
    points: list[TrailPoint] = []
    last: dict[str, Place] = {}
    # Each ship's last leg, and when it ended. A lost crew learn only later where it left them.
    ended: dict[str, tuple[LegEnded, float]] = {}
    for entry in entries:
        for event in session.seen_events(entry.events):
            if event.ship not in names or ship not in ("", event.ship):
                continue
            at = entry.ended if event.at is None else event.at
            if isinstance(event, LegEnded):
                ended[event.ship] = event, at
            if not isinstance(event, Moved | Departed):
                continue
            place = event.place if isinstance(event, Moved) else event.origin
            leg, arrived = ended.pop(event.ship, (None, at))
            charted = place.at or session.chart.number(place) is not None
            if charted and not (event.ship in last and place.is_at(last[event.ship])):
                last[event.ship] = place
                when = session.calendar.date(arrived)
                mishap = sentence(leg.outcome.replace("-", " ")) if leg and not leg.arrived else ""
                day = without_time(when)
                points.append(TrailPoint(place, day, names[event.ship], bool(leg), mishap))
    return points
