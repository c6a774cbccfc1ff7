"""Questions and progress. They go to standard error, so that the answer stays clean."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from gmtravel.common.errors import BadInput, Refusal
from gmtravel.common.wording import inert
from gmtravel.dice.live import Given
from gmtravel.dice.rolls import RollSpec
from gmtravel.render.terminal import complain

T = TypeVar("T")
_PATIENCE_SECONDS = 1


class Stopped(Refusal):
    status = 130


def ask(question: str, read: Callable[[str], T]) -> T | None:
    """Ask until the answer can be read. Enter alone gives None."""
    while True:
        try:
            print(inert(question), end=" ", file=sys.stderr, flush=True)
            if not (line := sys.stdin.readline()):
                raise EOFError
            return read(line.strip()) if line.strip() else None
        except BadInput as error:
            complain(error.reasons, "bad")
        except (KeyboardInterrupt, EOFError):
            print(file=sys.stderr)
            raise Stopped("Stopped. Nothing was saved.") from None


def ask_roll(spec: RollSpec, needs: str, read: Callable[[str], Given]) -> Given | None:
    complain([f"{spec.roller}: {spec.about}. {needs}."], "title")
    return ask("  The result, or Enter to have it rolled:", read)


def choose(matches: Sequence[str]) -> str | None:
    def read(answer: str) -> str:
        if not answer.isdecimal() or not 1 <= float(answer) <= len(matches):
            raise BadInput(f"Type a number from 1 to {len(matches)}.")
        return matches[int(answer) - 1]

    complain([f"{number:3}  {name}" for number, name in enumerate(matches, 1)], "plain")
    return ask("Which one?", read)


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share done. A bar appears only if the work is slow."""
    show_at = time.monotonic() + _PATIENCE_SECONDS
    update: list[Callable[[float], None]] = []

    def watch(share: float) -> None:
        if update:
            update[0](share)
        elif time.monotonic() > show_at and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            bar = shown.enter_context(Progress(console=Console(stderr=True), transient=True))
            task = bar.add_task(title, total=1, completed=0)
            update.append(lambda share: bar.update(task, completed=share))

    with ExitStack() as shown:
        yield watch
