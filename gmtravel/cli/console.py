"""Calling a command for someone at a terminal, and printing its result."""

import os
from collections.abc import Iterable, Iterator, Sequence

from gmtravel import results
from gmtravel.api.inputs import open_session, read_call
from gmtravel.api.loader import Host
from gmtravel.api.play import carry_out
from gmtravel.api.session import Session
from gmtravel.cli import prompts
from gmtravel.common.blocks import Block, Line
from gmtravel.common.errors import Ambiguous, Refusal
from gmtravel.common.options import Options
from gmtravel.common.wording import typed
from gmtravel.render.terminal import complain, show, show_json

_SCREENFUL = 20
_SCREEN_LINES = 24
_MOST_CHOICES = 20


class Console:
    """Runs commands for someone at a terminal, and prints their results."""

    def __init__(self, shell_options: Options | None = None) -> None:
        """`shell_options` apply to every command. They are None outside our shell."""
        self.in_shell = shell_options is not None
        players = os.environ.get("GMTRAVEL_PLAYERS", "").lower() not in ("", "0", "no", "false")
        self.shell_options = {**({"players": True} if players else {}), **(shell_options or {})}
        self._ending: Sequence[Line] = ()
        self.host = Host(
            prompts.ask_roll, prompts.progress_bar, _SCREENFUL, searches=True, size=_size
        )

    def end_with(self, lines: Sequence[Line]) -> None:
        """Print these lines after the result, and leave room for them on one screen."""
        self._ending = lines
        columns, height = _size()
        room = columns, min(height, _SCREEN_LINES) - len(lines)
        self.host = self.host._replace(size=lambda: room)

    def warn(self, warnings: Iterable[str]) -> None:
        complain(list(warnings), "warn")

    def run(self, session: Session, given: dict[str, object]) -> None:
        if as_json := given.pop("json", self.shell_options.get("json")):
            session.host = session.host._replace(screenful=0)
        if session.name == "init" and not given and prompts.at_a_terminal():
            from gmtravel.api.init_questions import ask_for_campaign

            given = ask_for_campaign(
                session, prompts.ask_text, lambda text: complain([text], "plain")
            )
        result = self._called(session, given)
        self.warn(result.warnings)
        if as_json:
            show_json(result)
        else:
            from gmtravel.render.screens import screen

            show(self.with_commands([*screen(result), *self._ending], _where(given, result)))

    def _called(self, session: Session, given: Options) -> results.Result:
        """Call the command. If a name fits several things, ask which one was meant."""
        try:
            return carry_out(read_call(session, (), given))
        except Refusal as refusal:
            doubt = refusal if isinstance(refusal, Ambiguous) else None
            if not doubt or len(doubt.matches) > _MOST_CHOICES or not prompts.at_a_terminal():
                raise
            if given == _replaced(given, doubt.typed, ""):
                raise
            self.warn([f"'{doubt.typed}' could be:"])
            if not (meant := prompts.choose(doubt.matches)):
                raise
            given = _replaced(given, doubt.typed, meant)
            again = open_session(session.name, given, self.shell_options, session.host)
            return self._called(again, given)

    def with_commands(self, blocks: Iterable[Block], where: Sequence[str]) -> Iterator[Block]:
        """Add the program's name, and the options in `where`, to each suggested command."""
        program = "" if self.in_shell else "gmtravel "
        for block in blocks:
            if isinstance(block, Line) and block.tone == "command":
                block = block._replace(text=f"{program}{block.text} {typed(*where)}".strip())
            yield block


def _where(given: Options, result: results.Result) -> list[str]:
    """Give the options that keep a suggested command to this campaign, ship and reader."""
    flags = {} if isinstance(result, results.Started) else {"ship": "--ship", "campaign": "-C"}
    where = [word for key in flags if key in given for word in (flags[key], str(given[key]))]
    return where + ["--players"] * result._players


def _size() -> tuple[int, int]:
    from shutil import get_terminal_size

    return get_terminal_size()


def _replaced(given: Options, word: str, meant: str) -> Options:
    """Replace the first value that is `word` with `meant`."""
    for name, value in given.items():
        if value == word:
            return {**given, name: meant}
        if isinstance(value, list) and word in value:
            return {
                **given,
                name: [*value[: value.index(word)], meant, *value[value.index(word) + 1 :]],
            }
    return given
