"""Timing whole processes, each against a baseline that is run by turns with it.

Taking turns means that whatever else the machine is doing slows both alike.
"""

import multiprocessing
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
GMTRAVEL = shutil.which("gmtravel", path=Path(sys.executable).parent) or "gmtravel"
ROUNDS = int(os.environ.get("BENCH_ROUNDS", "7"))
# On Linux a process inherits its parent's peak memory, so a small one starts all that is timed.
_LAUNCHER = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


class Run(NamedTuple):
    seconds: float
    megabytes: float  # 0 where the system does not say
    output: str


class Result(NamedTuple):
    name: str
    ratio: float
    against: str
    target: float | None
    seconds: float
    megabytes: float = 0

    @property
    def missed(self) -> bool:
        return self.target is not None and self.ratio > self.target


def run(words: Sequence[str], *, status: int = 0, given: str = "") -> Run:
    """An installed program has its bytecode, so these are allowed to write theirs."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    ended, result = _LAUNCHER.submit(_launch, words, given, environment).result()
    if ended != status:
        raise SystemExit(f"{' '.join(words)} ended with {ended}:\n{result.output}")
    return result


def _launch(words: Sequence[str], given: str, environment: dict[str, str]) -> tuple[int, Run]:
    with tempfile.TemporaryFile("w+") as typed, tempfile.TemporaryFile("w+") as printed:
        typed.write(given)
        typed.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            words, stdin=typed, stdout=printed, stderr=printed, env=environment
        )
        if hasattr(os, "wait4"):
            _, waited, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(waited)
            megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        else:
            process.wait()
            megabytes = 0
        seconds = time.perf_counter() - start
        printed.seek(0)
        return process.returncode, Run(seconds, megabytes, printed.read())


def gmtravel(*words: object) -> list[str]:
    return [GMTRAVEL, *map(str, words)]


def compare(
    name: str,
    words: Sequence[str],
    target: float | None,
    *,
    baseline: Sequence[str] = FLOOR,
    against: str = "floor",
    status: int = 0,
    before: Callable[[], object] = lambda: None,
    rounds: int = ROUNDS,
) -> Result:
    """`before` is called ahead of each run, off the clock. The first round only warms up."""
    runs, bases = [], []
    for _ in range(rounds + 1):
        before()
        bases.append(run(baseline))
        runs.append(run(words, status=status))
    ratio = statistics.median(
        a.seconds / b.seconds for a, b in zip(runs[1:], bases[1:], strict=True)
    )
    seconds = statistics.median(each.seconds for each in runs[1:])
    return Result(name, ratio, against, target, seconds, max(each.megabytes for each in runs[1:]))


def report(title: str, results: Iterable[Result]) -> list[Result]:
    print(f"\n{title}\n{'':52}{'ratio':>7}{'target':>8}{'ms':>8}{'MB':>5}  against")
    shown = []
    for result in results:
        target = f"{result.target or '':>8}"
        memory = f"{result.megabytes:5.0f}" if result.megabytes else " " * 5
        ms = f"{1000 * result.seconds:8.{0 if result.seconds > 0.05 else 3}f}"
        figures = f"{result.ratio:7.2f}{target}{ms}{memory}"
        missed = "  MISSED" if result.missed else ""
        print(f"{result.name[:51]:52}{figures}  {result.against}{missed}", flush=True)
        shown.append(result)
    return shown
