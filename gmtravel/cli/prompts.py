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


def ask(
    heading: Sequence[str],
    question: str,
    read: Callable[[str], T],
    insist: bool = True,
    default: str = "",
) -> T | None:
    """Ask until `read` accepts the answer. Enter alone means `default`, or None without one.

    When a script has no answers left, stop the command if `insist` is set, or else give None.
    """
    while True:
        try:
            complain(heading, "title")
            heading = ()
            print(inert(question), end=" ", file=sys.stderr, flush=True)
            if not (line := sys.stdin.readline()):
                raise EOFError
            answer = line.strip() or default
            return read(answer) if answer else None
        except BadInput as error:
            complain(error.reasons, "bad")
        except (KeyboardInterrupt, EOFError) as stop:
            print(file=sys.stderr)
            if isinstance(stop, EOFError) and not insist and not sys.stdin.isatty():
                return None
            raise Stopped("Stopped. Nothing was saved.") from None


def ask_roll(
    spec: RollSpec, needs: str, read: Callable[[str], Given], insist: bool
) -> Given | None:
    heading = [f"{spec.roller}: {spec.about}. {needs}."]
    return ask(heading, "  Your roll (or press Enter and I will roll):", read, insist)


def ask_text(question: str, default: str, check: Callable[[str], object]) -> str:
    """Ask until `check` accepts the answer. If the default is "none", that answer gives ""."""

    def read(answer: str) -> str:
        if answer.lower() == default == "none":
            return ""
        check(answer)
        return answer

    return ask((), f"{question} [{default}]:", read, default=default) or ""


def say(text: str) -> None:
    complain([text], "plain")


def choose(typed: str, matches: Sequence[str]) -> str | None:
    complain([f"'{typed}' could be:"], "warn")

    def read(answer: str) -> str:
        if not answer.isdecimal() or not 1 <= float(answer) <= len(matches):
            raise BadInput(f"Type a number from 1 to {len(matches)}.")
        return matches[int(answer) - 1]

    return ask([f"{n:3}  {name}" for n, name in enumerate(matches, 1)], "Which one?", read)


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Give a function to call with the fraction done. A bar appears only if the work is slow."""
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
