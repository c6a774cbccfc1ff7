"""A long campaign against a new one."""

import json
import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from everyday import begun
from harness import Result, compare, gmtravel, run

_EVENING = (
    "jump Cassidine --no-halt --override\nnote Cargo sold at a loss.\nadvance 3d\nrefuel\nvts\n"
    "jump Prenglar --no-halt --override\nadvance 2d\nnote Paid off.\nadvance 5h\nrefuel\n"
)


def lengthened(folder: Path, entries: int) -> Path:
    """Real entries, played in the shell, then written out again and again with new numbers."""
    game, _ = begun(folder, "frontier")
    long = folder / f"long-{entries}"
    shutil.copytree(game, long)
    run(gmtravel("shell", "-C", long), given=_EVENING * 10)
    lines = [json.loads(line) for line in (long / "journal.jsonl").read_bytes().splitlines()]
    values = {}
    with (long / "journal.jsonl").open("w", encoding="utf-8") as journal:
        for number in range(entries):
            line = {**lines[number % len(lines)], "n": number + 1}
            for effect in line.get("effects", ()):  # each must follow from the one before
                key = tuple(effect[:3])
                effect[3], values[key] = values.get(key, effect[3]), effect[4]
            journal.write(json.dumps(line, separators=(",", ":")) + "\n")
    return long


def journals(folder: Path) -> Iterator[Result]:
    for entries, target in ((10_000, 1.3), (100_000, None)):
        long = lengthened(folder, entries)
        new, restore = begun(folder, "frontier", "note Begun")
        size = (long / "journal.jsonl").stat().st_size

        def reset(long: Path = long, size: int = size, restore=restore) -> None:
            restore()
            os.truncate(long / "journal.jsonl", size)

        for words in (["status"], ["jump", "Cassidine", "--override"], ["undo"]):
            yield compare(
                f"{words[0]}, {entries:,} entries ({size / 2**20:.0f} MB)",
                gmtravel(*words, "-C", long),
                target,
                baseline=gmtravel(*words, "-C", new),
                against="a new campaign",
                before=reset,
            )
        cold = partial(shutil.rmtree, Path(os.environ["GMTRAVEL_CACHE"]) / "journals", True)
        yield compare(
            f"status, {entries:,} entries, no cache",
            gmtravel("status", "-C", long),
            None,
            before=cold,
            rounds=1,
        )
        yield compare(f"log, {entries:,} entries", gmtravel("log", "-C", long), None, rounds=1)
        yield compare(f"recap, {entries:,} entries", gmtravel("recap", "-C", long), None, rounds=1)
        for name in ("log.md", "log.html", "log.txt", "log.csv", "log.json"):
            export = gmtravel("log", "-C", long, "--out", folder / name)
            yield compare(f"log --out {name}, {entries:,} entries", export, None, rounds=1)
        recap = gmtravel("recap", "-C", long, "--out", folder / "recap.txt")
        yield compare(f"recap --out recap.txt, {entries:,} entries", recap, None, rounds=1)


def handouts(folder: Path) -> Iterator[Result]:
    """One evening's files, then the record of 200 dispatched ships against that of 20."""
    game, _ = begun(folder, "frontier", "set funds 1MCr", *_EVENING.splitlines())
    for name in ("log.html", "log.txt", "recap.html", "recap.txt", "accounts.txt"):
        words = (Path(name).stem, "--out", folder / name)
        yield compare(f"{words[0]} --out {name}", gmtravel(*words, "-C", game), None)
    few, many = (_dispatched(folder, ships) for ships in (20, 200))
    for name in ("recap", "log"):
        yield compare(
            f"{name}, 200 dispatched ships",
            gmtravel(name, "-C", many),
            12,
            baseline=gmtravel(name, "-C", few),
            against="20 ships",
        )


def _dispatched(folder: Path, ships: int) -> Path:
    game = folder / f"ships-{ships}"
    run(gmtravel("init", game, "--from", "frontier"))
    orders = (f"ship add S{n}\ndispatch Theseus --ship S{n} --seed {n}\n" for n in range(ships))
    run(gmtravel("shell", "-C", game), given="".join(orders) + "advance 20d --no-halt\n" * 5)
    return game
