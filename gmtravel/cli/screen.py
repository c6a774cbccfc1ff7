"""The players' view, for a second monitor. It reads only through a players' handle."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.screen import Screen

from gmtravel.api.handle import Handle, find_campaign
from gmtravel.api.loader import Host
from gmtravel.common.blocks import Block, Line
from gmtravel.common.errors import Refusal
from gmtravel.render.screens.table_view import beneath_map, clipped
from gmtravel.render.styled import renderable

_PAUSE_SECONDS = 0.2
_ENTRIES = 12
_LEAST_MAP = (40, 10)
# A refusal's own words may name something secret.
_WAITING = Line("Waiting for the referee: the campaign cannot be read just now.", "quiet")


def watch(campaign: Path | None, ship: str | None) -> None:
    """Keep the players' view up to date until Ctrl-C. In a pipe or a file, draw it once."""
    folder, console = find_campaign(campaign), Console(highlight=False)
    usual = {"campaign": folder, **({"ship": ship} if ship else {})}
    live = sys.stdout.isatty()  # rich would take FORCE_COLOR to mean a terminal
    shown = _frame(usual, *console.size) if not live or ship else []
    if not live:
        console.print(renderable(shown))
        return
    seen, drawn = None, None
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the terminal is restored
    with suppress(KeyboardInterrupt), console.screen():
        while True:
            size = console.size
            if (now := (size, _stamps(folder))) != seen:
                seen = now
                try:
                    shown = _frame(usual, *size)
                except Refusal:
                    shown = [_WAITING]
                if _stamps(folder) != now[1]:
                    continue  # a save came between the frame's reads, so its parts may disagree
                if (size, shown) != drawn:  # so that a secret save causes not even a flicker
                    drawn = size, shown
                    console.file.write("\x1b[H")
                    console.print(Screen(renderable(shown)), end="")
            time.sleep(_PAUSE_SECONDS)


def _frame(usual: dict[str, object], columns: int, lines: int) -> list[Block]:
    handle = Handle(usual, fixed=True)
    status, log = handle.status(), handle.log(last=_ENTRIES)
    below = [clipped(line, columns) for line in beneath_map(status, log, max(3, lines // 8))]
    room = columns, lines - len(below) - 1
    picture = None
    if all(size >= least for size, least in zip(room, _LEAST_MAP, strict=True)):
        with suppress(Refusal):  # a ship may be on no chart
            picture = Handle(usual, Host(size=lambda: room), fixed=True).map()._picture
    drawn = [picture._replace(lines=picture.lines[: room[1]])] if picture else []
    heading = Line(f"{status.date}  {status.ship}, {status.location}", "title")
    return [clipped(heading, columns), *drawn, *below]


def _stamps(folder: Path) -> list[tuple[str, int, int]]:
    stamps = []
    for each in (folder, folder / "ships", folder / "charts"):
        with suppress(OSError), os.scandir(each) as found:
            stamps += [(f.path, f.stat().st_mtime_ns, f.stat().st_size) for f in found]
    return stamps
