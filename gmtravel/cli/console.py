"""Calling a command for someone at a terminal, and printing its result."""

import os
from collections.abc import Iterable, Sequence
from shutil import get_terminal_size

from gmtravel import results
from gmtravel.api.inputs import open_session, read_call
from gmtravel.api.loader import Host
from gmtravel.api.play import carry_out
from gmtravel.api.session import Session
from gmtravel.cli import parsing, prompts
from gmtravel.common.blocks import Block, Line
from gmtravel.common.errors import Ambiguous
from gmtravel.common.options import Options
from gmtravel.common.wording import typed
from gmtravel.render.terminal import complain, show, show_json

_SCREENFUL = 20
_SCREEN_LINES = 24
_MOST_CHOICES = 20
_HOST = Host(
    prompts.ask_roll, prompts.progress_bar, _SCREENFUL, searches=True, size=get_terminal_size
)


class Console:
    """Runs commands for someone at a terminal, and prints their results."""

    def __init__(self, shell_options: Options | None = None) -> None:
        """`shell_options` apply to every command. They are None outside our shell."""
        self.in_shell = shell_options is not None
        players = os.environ.get("GMTRAVEL_PLAYERS", "").lower() not in ("", "0", "no", "false")
        self.shell_options = {**({"players": True} if players else {}), **(shell_options or {})}

    def session(self, name: str, words: list[str]) -> Session:
        """Open the session of a command line, from the options that say which ship is meant."""
        return open_session(name, parsing.early_options(name, words), self.shell_options, _HOST)

    def run(self, name: str, words: list[str], ending: Sequence[Line] = ()) -> None:
        """Run a command. Any `ending` is printed after the result, within the same screen."""
        session = self.session(name, words)
        given = parsing.all_options(session, words)
        if ending:
            columns, height = get_terminal_size()
            room = columns, min(height, _SCREEN_LINES) - len(ending)
            session.host = session.host._replace(size=lambda: room)
        if as_json := given.pop("json", self.shell_options.get("json")):
            session.host = session.host._replace(screenful=0)
        if name == "init" and not given and prompts.at_a_terminal():
            from gmtravel.api.commands.init import ask_for_campaign

            given = ask_for_campaign(session, prompts.ask_text, prompts.say)
        result = self._called(session, given)
        complain(result.warnings, "warn")
        if as_json:
            show_json(result)
        else:
            from gmtravel.render.screens import screen

            self.show([*screen(result), *ending], _where(given, result))

    def _called(self, session: Session, given: Options) -> results.Result:
        """Call the command. If a name fits several things, ask which one was meant."""
        try:
            return carry_out(read_call(session, (), given))
        except Ambiguous as doubt:
            was_typed = given != _replaced(given, doubt.typed, "")
            if not was_typed or len(doubt.matches) > _MOST_CHOICES or not prompts.at_a_terminal():
                raise
            if not (meant := prompts.choose(doubt.typed, doubt.matches)):
                raise
            given = _replaced(given, doubt.typed, meant)
        again = open_session(session.name, given, self.shell_options, session.host)
        return self._called(again, given)

    def show(self, blocks: Iterable[Block], where: Sequence[str] = ()) -> None:
        """Print blocks. Each suggested command gets the program's name, and the words `where`.

        A command that names its own ship keeps that one.
        """
        program = "" if self.in_shell else "gmtravel "

        def completed(block: Block) -> Block:
            if isinstance(block, Line) and block.tone == "command":
                has_ship = " --ship " in block.text and "--ship" in where[:1]
                words = where[2:] if has_ship else where
                return block._replace(text=f"{program}{block.text} {typed(*words)}".strip())
            return block

        show(map(completed, blocks))


def _where(given: Options, result: results.Result) -> list[str]:
    """Give the options that keep a suggested command to this campaign, ship and reader."""
    flags = {} if isinstance(result, results.Started) else {"ship": "--ship", "campaign": "-C"}
    given = {**given, "ship": result._ship_option} if result._ship_option else given
    where = [word for key in flags if key in given for word in (flags[key], str(given[key]))]
    return [*where, "--players"] if result._players else where


def _replaced(given: Options, word: str, meant: str) -> Options:
    """Replace the first value that is `word` with `meant`."""
    for name, value in given.items():
        if value == word:
            return {**given, name: meant}
        if isinstance(value, list) and word in value:
            index = value.index(word)
            return {**given, name: [*value[:index], meant, *value[index + 1 :]]}
    return given
