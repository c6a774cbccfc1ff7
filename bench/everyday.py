"""Every everyday command, for every drive, as a whole process and in the shell."""

import shlex
import shutil
import statistics
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from harness import FLOOR, ROUNDS, Result, compare, gmtravel, run

EVERYDAY = 1.3
IN_THE_SHELL = 0.1
ROSTER = "Name,Race,INT,STA\n" + "".join(f"Hand {n},human,{30 + n},45\n" for n in range(6))
TRIPS = {
    "void": "8ly --adf 2",
    "tachyon": "300ly",
    "bistromathic": "250pc --warmup 30 --helpers 12,10",
    "improbability": "500pc",
    "quark": "90pc",
    "black-hole": "500pc",
    "flare": "9pc",
    "hyperdrive": "100pc --hop-length 20",
    "charm": "40pc",
    "bad-news": "40pc",
    "stutterwarp": "1pc --engineers 4,4,4,4",
    **dict.fromkeys(("jump", "jump-classic", "jump-mongoose"), "2pc"),
    **dict.fromkeys(("warp", "hyperspace", "blink", "gate", "collapsar"), "2pc"),
}
_ON_ANY_LANE = [
    name for name in TRIPS if not name.startswith(("void", "jump", "blink", "gate", "collapsar"))
]
# Each sample, and a voyage in it.
SAMPLES = {
    "frontier": '"White Light" --adf 2',
    "hitchhiker": '"Last Orders"',
    "imperfect": '"Port Solace"',
    "stutterwarp": "Merlin",
    "jump": '"Journey\'s Rest"',
}
# In the Frontier sample, after a jump that has been halted at the Void, and an undo.
IN_PLAY = (
    *("status", "continue", "vts", "advance 3h", "treat Pell drugs", "refuel --override"),
    *("set fuel 12", "note Landed", "undo", "redo", "reroll risk", "why", "log", "check", "map"),
    *("ship list", "ship show", "crew list", "crew show Pell", "rules list", "rules show risk"),
    "reveal Tender",
    *("chart info", "chart near Prenglar 9ly", "chart show Timeon", "chart distance Athor Araks"),
    *("roll 3d6+2", "roll 3d6 --odds", "recap", "log --at Timeon", "log --who Pell"),
)
OCCASIONAL = (
    *("crew add Newcomer", "crew edit Pell --skill medical=2", "crew import {}/crew.csv"),
    *("crew rename Pell Nell", "crew remove Pell", "ship add Gig", "ship use Tender"),
    *("ship rename Tender Gig", "ship remove Tender", "rules set frontier.gentle yes"),
    *("log --out {}/log.md", "log --out {}/log.html", "map --out {}/map.svg"),
    "map --out {}/map.png",
    *("chart new --out {}/frontier/new.yaml", "completion bash", "screen", "--help"),
)
SUB_RULES = (
    *("frontier fare Prenglar Cassidine", "frontier locate", "frontier circuit --new"),
    *("frontier rig --technician 5", "frontier repair --backup", "hitchhiker design"),
    *("hitchhiker hop", "hitchhiker smef", "imperfect program 500ly --rating 3"),
    *("imperfect buy Run --rating 2", "imperfect scan", "imperfect tail", "imperfect runup"),
    *("imperfect abort", "imperfect brake --rating 20 --by 50", "imperfect move --speed 150"),
    *("imperfect triumph", "stutterwarp design", "stutterwarp hit", "stutterwarp service"),
    *("stutterwarp sensors", "stutterwarp crystals", "stutterwarp overhaul"),
    "stutterwarp nanojump",
)
_SAVED_AGAIN = (
    *("vts", "advance 3h", "note Landed"),
    *("set fuel 1\nrefuel", "undo\nredo", "vts\nreroll machinery"),
    *("note --amend 1 Begun again", "note --chapter Two", "note Oops\nundo 2\nredo"),
)
FROM_PYTHON = ("status()", "plot('White Light')", "jump('Timeon')", "log()", "recap()")


def begun(folder: Path, sample: str, *played: str) -> tuple[Path, partial[None]]:
    """A campaign, and a function that puts it back as it is now."""
    game = folder / sample
    kept = folder / f"{sample}-kept"
    for each in (game, kept):
        shutil.rmtree(each, ignore_errors=True)
    run(gmtravel("init", game, "--from", sample))
    run(gmtravel("shell", "-C", game), given="".join(f"{line}\n" for line in played))
    shutil.copytree(game, kept)
    return game, partial(_restore, kept, game)


def _restore(kept: Path, game: Path) -> None:
    shutil.rmtree(game)
    shutil.copytree(kept, game)


def _timed(line: str, target: float | None, *more: object, name: str = "", **how) -> Result:
    return compare(name or line, gmtravel(*shlex.split(line), *more), target, **how)


def drives(folder: Path) -> Iterator[Result]:
    for drive, trip in TRIPS.items():
        for verb in ("plot", "jump", "misjump"):
            yield _timed(f"{verb} {trip} --drive {drive}", EVERYDAY, name=f"{verb}, {drive}")
    year = "jump 4380pc --drive charm"
    yield _timed(year, 1.5, name="jump, a year of daily rolls (charm)")
    yield _timed(
        "jump 9pc --drive bad-news --skill 5", 1.5, name="jump, a hopeless year (bad-news)"
    )


def odds(folder: Path) -> Iterator[Result]:
    far = "Zebulon Kizk-Kar --via Araks --via Theseus"
    yield _timed(f"odds {far} --adf 2", 1.5, name="odds, 12 legs, void")
    for drive in _ON_ANY_LANE:
        line = f"odds {far} --lanes-only --drive {drive}"
        yield _timed(line, 1.5, name=f"odds, 12 legs, {drive}")
    yield _timed(
        "odds 200pc --drive hyperdrive --hop-length 20", 1.5, name="odds, 10 legs, hyperdrive"
    )
    game, _ = begun(folder, "jump")
    there_and_back = "odds Quoin --via Quoin --via Tanager --via Shrike"
    yield _timed(there_and_back, 1.5, "-C", game, name="odds, 11 legs, jump")
    for drive, trip in TRIPS.items():
        yield _timed(f"odds {trip} --drive {drive}", None, name=f"odds, {drive}")


def campaigns(folder: Path) -> Iterator[Result]:
    yield _timed('plot Prenglar "White Light"', EVERYDAY)
    (roster := folder / "crew.csv").write_text(ROSTER, "utf-8")
    yield _timed("vts --roster", EVERYDAY, roster, name="vts --roster crew.csv")
    yield _timed("vts --passengers 10000", 2)
    for sample, voyage in SAMPLES.items():
        game, restore = begun(folder, sample)
        for line in (f"plot {voyage}", f"jump {voyage}", "status"):
            name = f"{line.split()[0]}, in the {sample} sample"
            yield _timed(line, EVERYDAY, "-C", game, name=name, before=restore)
    game, restore = _in_play(folder)
    for line in (*IN_PLAY, *OCCASIONAL):
        words = line.format(folder.as_posix())
        target = EVERYDAY if line in IN_PLAY else None
        yield _timed(words, target, "-C", game, name=line.replace("{}/", ""), before=restore)
    new = folder / "new"
    yield _timed("init --from frontier", None, new, before=partial(shutil.rmtree, new, True))
    yield from (_timed(line, EVERYDAY) for line in SUB_RULES)


def _in_play(folder: Path) -> tuple[Path, partial[None]]:
    (folder / "crew.csv").write_text(ROSTER, "utf-8")
    sick = "--roll save:Pell=99 --roll symptom:Pell=22"
    halted = f"jump Timeon --adf 2 --roll risk=1 {sick} --stop-at-void"
    return begun(folder, "frontier", "ship add Tender", halted, "note Oops", "undo")


def shell(folder: Path) -> Iterator[Result]:
    for drive, trip in TRIPS.items():
        for verb in ("plot", "jump", "misjump", "odds"):
            target = None if verb == "odds" else IN_THE_SHELL
            yield repeated(f"{verb}, {drive}", f"{verb} {trip} --drive {drive}", target)
    yield from (repeated(line, line, IN_THE_SHELL) for line in SUB_RULES)
    for sample, voyage in SAMPLES.items():
        game = begun(folder, sample, "note Begun")
        for name, line in (("plot", f"plot {voyage}"), ("jump, then undo", f"jump {voyage}\nundo")):
            yield repeated(f"{name}, in the {sample} sample", line, IN_THE_SHELL, *game)
    game = begun(folder, "frontier", "note Begun")
    for line in _SAVED_AGAIN:
        yield repeated(line.replace("\n", ", then "), line, IN_THE_SHELL, *game)
    game = _in_play(folder)
    for line in (*IN_PLAY, *OCCASIONAL):
        if not line.startswith("chart new"):  # which, like `init`, refuses a second time
            line += " --dry-run" * _can_run_dry(line)
            target = IN_THE_SHELL if line.removesuffix(" --dry-run") in IN_PLAY else None
            yield repeated(line.replace("{}/", ""), line.format(folder.as_posix()), target, *game)


def _can_run_dry(line: str) -> bool:
    from gmtravel.api.catalog import all_commands

    named = (each for name, each in all_commands() if f"{line} ".startswith(f"{name} "))
    return any("dry_run" in {**each.own, **each.common} for each in named)


def repeated(
    name: str,
    lines: str,
    target: float | None,
    game: Path | None = None,
    restore: Callable[[], None] = lambda: None,
    repeats: int = 40,
) -> Result:
    """A command's cost is what a script gains in time for each further repeat of it."""
    words = gmtravel("shell", *(("-C", game) if game else ()))
    ratios = []
    times = []
    for _ in range(max(1, ROUNDS // 2)):
        restore()
        once = run(words, given=f"{lines}\n")
        floor = run(FLOOR)
        many = run(words, given=f"{lines}\n" * (repeats + 1))
        times.append((many.seconds - once.seconds) / repeats / len(lines.splitlines()))
        ratios.append(times[-1] / floor.seconds)
    ratio, seconds = statistics.median(ratios), statistics.median(times)
    return Result(name, ratio, "floor", target, seconds, many.megabytes)


def python(folder: Path) -> Iterator[Result]:
    """Whole processes that use the Python interface."""
    game, restore = begun(folder, "frontier")
    opened = f"g = gmtravel.open_campaign({str(game)!r})"
    stock = "g = gmtravel.stock_ship('void')"
    scripts = (
        ("2,000 stock jumps", f"{stock}; [g.jump('8ly', adf=2) for _ in range(2000)]", 8),
        ("2,000 charted stock jumps", f"{stock}; [g.jump('Timeon') for _ in range(2000)]", None),
        ("200 saved commands", f"{opened}; [g.advance(1) for _ in range(200)]", None),
        *((call, f"{opened}; g.{call}", EVERYDAY) for call in FROM_PYTHON),
    )
    for name, script, target in scripts:
        words = [sys.executable, "-c", f"import gmtravel; {script}"]
        yield compare(name, words, target, before=restore)
