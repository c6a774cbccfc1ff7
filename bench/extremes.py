"""Very large crews, and how soon input past a limit is refused."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from everyday import begun
from harness import Result, compare, gmtravel, run

_REFUSAL_SECONDS = 2
_PERSON = "  - name: Hand {}\n    race: human\n    scores: {{INT: 40, STA: 45}}\n"
_ALIASES = "a0: &a0 [x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


def _roster(people: int) -> str:
    return "Name,Race,INT,STA\n" + "".join(f"Hand {n},human,40,45\n" for n in range(people))


def _sheet(people: int) -> str:
    head = "name: Second Wind\ndrive: void\nat: Prenglar\ncrew:\n"
    return head + "".join(map(_PERSON.format, range(people)))


def crews(folder: Path) -> Iterator[Result]:
    for people in (1_000, 10_000):
        (roster := folder / "crew.csv").write_text(_roster(people), "utf-8")
        game, restore = begun(folder, "frontier", shlex.join(["crew", "import", str(roster)]))
        for line in ("status", "odds Dramune --adf 2", "jump Cassidine", "crew add Newcomer"):
            words = gmtravel(*line.split(), "-C", game)
            yield compare(f"{line}, {people:,} aboard", words, None, before=restore, rounds=2)


def limits(folder: Path) -> Iterator[Result]:
    game, restore = begun(folder, "frontier")
    sheet, chart, table = game / "ships/second-wind.yaml", folder / "a.yaml", folder / "a.csv"
    status, info = ("status", "-C", game), ("chart", "info", "--chart")
    cases = (
        ("dice", ("roll", "1001d6"), table, ""),
        ("steps of exact odds", ("roll", "1d100+" * 300 + "1", "--odds"), table, ""),
        ("navigation rolls", ("jump", "1000000000pc", "--drive", "charm"), table, ""),
        ("nesting", status, sheet, "a: " + "[" * 10**6),
        ("aliases", status, sheet, _ALIASES),
        ("bytes", status, sheet, "#" * (2**26 + 1)),
        ("people on a sheet", status, sheet, _sheet(100_001)),
        ("people in a roster", ("vts", "--roster", table), table, _roster(100_001)),
        ("systems in CSV", (*info, table), table, "name,x pc,y pc\n" + "A,1,2\n" * 1_000_001),
        ("systems in YAML", (*info, chart), chart, "systems:\n" + "- name: A\n" * 1_000_001),
    )
    for name, words, path, text in cases:
        restore()
        path.write_text(text, "utf-8")
        seconds, megabytes, _ = run(gmtravel(*words), status=2)
        yield Result(name, seconds / _REFUSAL_SECONDS, "2 seconds", 1, seconds, megabytes)
