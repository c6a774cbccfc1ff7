"""Several ships, deadlines and the record: as a process, in the shell and from Python."""

import shlex
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from everyday import EVERYDAY, IN_THE_SHELL, begun, repeated
from harness import Result, compare, gmtravel, run
from routes import sector_map


class Job(NamedTuple):
    line: str
    call: str
    target: float | None = EVERYDAY
    then: str = ""  # what lets it be repeated in the shell


_CHASE = (
    *("note --chapter Ransom", "note Pay --due 15d", "ship add Tender", "ship add Fang"),
    *("vts", "dispatch Theseus --ship Fang --adf 1", "note Waiting"),
)
_FAR = "Zebulon Kizk-Kar --via Araks --via Theseus --arrive-by 100d"
_SMALL = (
    Job("plot Theseus --arrive-by 15d", "plot('Theseus', arrive_by='15d')", 1.5),
    Job(
        f"plot {_FAR}",
        "plot('Zebulon', 'Kizk-Kar', via=['Araks', 'Theseus'], arrive_by='100d')",
        1.5,
    ),
    Job("intercept Fang --adf 3", "intercept('Fang', adf=3)", 1.4),
    Job("dispatch Timeon --ship Tender", "dispatch('Timeon', ship='Tender')", then="undo"),
    Job("news Theseus", "news('Theseus')"),
    Job("ship list --on 61.009", "ship_list(on='61.009')"),
    Job("crew move Pell --to Tender", "crew_move('Pell', to='Tender')", then="undo"),
    Job("note Rent --due 3d", "note('Rent', due='3d')"),
    Job("note --amend 2 Paid", "note('Paid', amend=2)", then="undo"),
    Job("recap", "recap()"),
    Job("advance --until 61.003", "advance(until='61.003')", then="undo"),
    Job("log --at Prenglar", "log(at='Prenglar')"),
    Job("log --chapter 1", "log(chapter=1)"),
)
_FIFTY = tuple(
    line
    for n, place in enumerate(("Zebulon", "Kizk-Kar", "Araks", "Dramune", "Theseus") * 10)
    for line in (f"ship add S{n}", f"dispatch {place} --ship S{n} --depart {1 + 7 * n}d")
)
_LARGE = (
    Job("advance 400d --no-halt", "advance('400d', halt=False)", 2, then="undo"),
    Job("ship list --on 61.200", "ship_list(on='61.200')", None),
    Job("intercept S0 --adf 3", "intercept('S0', adf=3)", None),
    Job("status", "status()", None),
    Job("recap", "recap()", None),
)
_THERE_AND_BACK = (
    *("jump Cassidine --no-halt --override --seed 1", "note Sold", "advance 9d --no-halt"),
    *("jump Prenglar --no-halt --override --seed 2", "refuel"),
)


_TRADER = (
    *("set funds 1000MCr", "set supplies 30d", "earn 9000 Mail --at Shrike --due 20d"),
    *(f"pay {n}00 Bill{n} --every 1mo" for n in range(1, 21)),
)
_MONEY = (
    Job("pay 500 Bribe", "pay(500, 'Bribe')"),
    Job("earn 5 Tea --at Shrike", "earn(5, 'Tea', at='Shrike')", then="undo"),
    Job("accounts", "accounts()"),
    Job("note --done 4", "note(done=4)", then="undo"),
    Job("service --override", "service(override=True)", then="undo"),
    Job("plot Shrike --passengers 4", "plot('Shrike', passengers=4)"),
    Job("jump Shrike --encounters", "jump('Shrike', encounters=True)", then="undo"),
    Job("advance 10y --no-halt", "advance('10y', halt=False)", 2, then="undo"),
)


def money(folder: Path) -> Iterator[Result]:
    game = begun(folder, "jump", *_TRADER)
    for job in _MONEY:
        yield from _three_ways(job, ", 20 bills", *game)


def _three_ways(job: Job, where: str, game: Path, restore: Callable[[], None]) -> Iterator[Result]:
    name = f"{job.line[:26]}{where}"
    yield compare(name, gmtravel(*shlex.split(job.line), "-C", game), job.target, before=restore)
    script = f"import gmtravel; gmtravel.open_campaign({str(game)!r}).{job.call}"
    yield compare("  from Python", [sys.executable, "-c", script], job.target, before=restore)
    target = IN_THE_SHELL if job.target == EVERYDAY else None
    lines = f"{job.line}\n{job.then}".strip()
    yield repeated("  in the shell", lines, target, game, restore, 40 if target else 4)


def fleets(folder: Path) -> Iterator[Result]:
    game = begun(folder, "frontier", *_CHASE)
    for job in _SMALL:
        yield from _three_ways(job, "", *game)
    game = begun(folder, "frontier", *_FIFTY)
    for job in _LARGE:
        yield from _three_ways(job, ", 50 ships", *game)


def retcons(folder: Path) -> Iterator[Result]:
    game = begun(folder, "frontier", "vts --seed 3", *_THERE_AND_BACK * 20)
    for job in (
        Job("reroll machinery --entry 1", "reroll('machinery', entry=1)", 3, then="undo"),
        Job("undo 100", "undo(100)", None, then="redo"),
    ):
        yield from _three_ways(job, ", 100 back", *game)


def chase(folder: Path, real: Path | None = None) -> Iterator[Result]:
    chart, (start, end) = sector_map(folder, real)
    game = folder / "game"
    run(gmtravel("init", game, "--drive", "jump", "--chart", chart, "--at", start))
    played = partial(gmtravel, "-C", game)
    run(played("ship", "add", "Quarry"))
    run(played("dispatch", end, "--ship", "Quarry", "--range", 4, "--override"))
    options = "--range 6 --depart 10d"
    job = Job(f"intercept Quarry {options}", "intercept('Quarry', range=6, depart='10d')", 3)
    yield from _three_ways(job, ", the whole map", game, lambda: None)
    yield from _three_ways(Job(f'news "{end}"', f"news({end!r})", 3), "", game, lambda: None)
