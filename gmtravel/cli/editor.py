"""Line editing for the shell: history, and completion."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from gmtravel.cli.completion import candidates
from gmtravel.cli.console import Console
from gmtravel.cli.words import scan
from gmtravel.common.files import cache_folder
from gmtravel.common.options import Options
from gmtravel.common.wording import typed


class _Names(Completer):
    def __init__(self, usual: Options) -> None:
        self.console = Console(usual)

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        words = scan(line)
        last = words.pop() if words and words[-1].end == len(line) else None
        start, prefix = (last.start, last.text) if last else (len(line), "")
        for word in candidates([word.text for word in words], prefix, self.console):
            yield Completion(typed(word), start - len(line), display=word)


def line_editor(usual: Options) -> Callable[[str], str]:
    session: PromptSession[str] = PromptSession(
        history=_history(bool(usual.get("players"))),
        completer=_Names(usual),
        complete_while_typing=False,
        reserve_space_for_menu=4,
    )
    # The ship's name, place and date get their own line, to leave the whole width for typing.
    return lambda prompt: session.prompt([("bold", f"\n{prompt}\n"), ("bold", "> ")])


def _history(players: bool) -> History:
    """Open the history. Under --players it starts empty, to hide the referee's commands."""
    path = cache_folder() / "history"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        if not players and os.access(path, os.W_OK):
            return FileHistory(path)
    return InMemoryHistory()
