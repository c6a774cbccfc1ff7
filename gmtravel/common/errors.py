"""The errors that a referee sees. Each says what is wrong, where, and the likely fix."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """A command that was not carried out, for one reason or several."""

    status = 2
    warnings: tuple[str, ...] = ()  # whatever else the command had to report

    def __init__(self, *reasons: str) -> None:
        super().__init__("\n".join(reasons))
        self.reasons = reasons


class BadInput(Refusal, ValueError):
    """Something typed, or written in a file, makes no sense."""


class Barred(Refusal):
    """The input is valid, but the rules or the chart do not allow the action."""

    status = 1


class Ambiguous(BadInput):
    """A name fits several things. At a prompt, the referee can pick one of `matches`."""

    def __init__(self, reason: str, typed: str, matches: tuple[str, ...]) -> None:
        super().__init__(reason)
        self.typed = typed
        self.matches = matches


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put a place, such as `crew.csv, line 3`, before any complaint raised inside."""
    try:
        yield
    except BadInput as error:
        raise BadInput(*(f"{where}: {reason}" for reason in error.reasons)) from None


class Mistakes:
    """Gathers complaints, so that all of a file's mistakes are reported together."""

    def __init__(self) -> None:
        self.reasons: list[str] = []

    @contextmanager
    def gathered(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.reasons.extend(error.reasons)

    def struck(self, attempt: Callable[[], object]) -> bool:
        """Run an action, and say whether it found a mistake."""
        before = len(self.reasons)
        with self.gathered():
            attempt()
        return len(self.reasons) > before

    def raise_any(self) -> None:
        if self.reasons:
            raise BadInput(*dict.fromkeys(self.reasons))
