"""Dice and exact odds in one process, against the d20 and icepool libraries."""

import subprocess
import sys
import timeit
from collections.abc import Iterator
from pathlib import Path

from harness import Result

ROLLED = ("1d20+5", "3d6", "4d6kh3", "2d10+1d6*2", "100d6", "1000d20")
# Each is worked out once, in a process of its own, since both libraries remember their results.
EXACT = {
    "3d6": "3 @ d(6)",
    "4d6kh3": "d(6).highest(4, 3)",
    "2d10+1d6*1d6": "2 @ d(10) + d(6) * d(6)",
    "(1d6)d6": "d(6) @ d(6)",
    "50d6+20d8": "50 @ d(6) + 20 @ d(8)",
    "100d20": "100 @ d(20)",
    "30d10kh10": "d(10).highest(30, 10)",
}
_ONCE = """{setup}
import time
{warm}
start = time.perf_counter()
{work}
print(time.perf_counter() - start)
"""


def dice(folder: Path) -> Iterator[Result]:
    import d20

    from gmtravel.dice.formula import formula
    from gmtravel.dice.live import LiveRolls
    from gmtravel.dice.rolls import RollSpec

    call = RollSpec("roll", "The roll")
    rolls = LiveRolls(1)
    for text in ROLLED:
        count = 20 if "00d" in text else 2000

        def ours(text: str = text) -> None:
            rolls.record.clear()
            rolls.amount(call, formula(text))

        mine = min(timeit.repeat(ours, number=count, repeat=5)) / count
        theirs = (
            min(timeit.repeat(lambda text=text: d20.roll(text).total, number=count, repeat=5))
            / count
        )
        yield Result(f"roll {text}, with its record", mine / theirs, "d20", 0.5, mine)
    for text, peer in EXACT.items():
        mine = _once(
            "from gmtravel.dice.formula import formula",
            "formula('2d3').chances()",
            f"formula({text!r}).chances()",
        )
        theirs = _once(
            "from icepool import d", "(2 @ d(3)).probabilities()", f"({peer}).probabilities()"
        )
        yield Result(f"odds of {text}", mine / theirs, "icepool", 0.5, mine)


def _once(setup: str, warm: str, work: str) -> float:
    words = [sys.executable, "-c", _ONCE.format(setup=setup, warm=warm, work=work)]
    return min(float(subprocess.check_output(words)) for _ in range(3))
