"""The shell, which runs one command after another without starting the program again."""

import gc
import io
import os
import stat
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from gmtravel.api.options import WHERE, Common
from gmtravel.cli.console import Console
from gmtravel.cli.parsing import JSON, split_by_typer
from gmtravel.cli.words import scan
from gmtravel.common import limits
from gmtravel.common.blocks import Line
from gmtravel.common.errors import BadInput, Refusal
from gmtravel.common.files import decode
from gmtravel.common.options import Options, parameters_of, read_options
from gmtravel.common.wording import inert
from gmtravel.render.terminal import complain, show

_LEAVING = (["exit"], ["quit"], ["q"])


def converse(options: list[str], run: Callable[[list[str], Options], int]) -> int:
    """Run each line as a command until the input ends, and give a script's last exit status."""
    common = {name: parameters_of(Common)[name] for name in (*WHERE, "ask")}
    given = split_by_typer("shell", [*common.values(), JSON], options)
    usual = Console({**given, **read_options(common, given)}).shell_options
    gc.freeze()
    gc.enable()
    live = sys.stdin.isatty()
    status = 0
    for line in _typed_lines(usual) if live else _script_lines():
        try:
            words = _command_in(line.removeprefix("\ufeff").strip())
            if words in _LEAVING:
                break
            if words[:1] == ["shell"]:
                raise Refusal("You are already in the shell. Type a command, or `exit` to leave.")
            status = run(words, usual) if words else status
        except Refusal as refusal:
            complain(refusal.reasons, "bad")
            status = refusal.status
        except Exception:  # a fault of ours should not end the evening
            complain(["That is a bug in gmtravel:", traceback.format_exc()], "bad")
            status = 1
    return 0 if live else status


def _script_lines() -> Iterator[str]:
    """Read a script from standard input: a pipe line by line, or a file in any encoding."""
    if isinstance(sys.stdin, io.TextIOWrapper) and stat.S_ISREG(os.fstat(0).st_mode):
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        limits.within(len(data), limits.FILE_BYTES, "bytes in a script")
        script = decode(data, Path("The script"))
        sys.stdin = io.StringIO(script, newline=None)  # `--ask` takes its answers from it too
    return iter(sys.stdin.readline, "")


def _typed_lines(usual: Options) -> Iterator[str]:
    from gmtravel.cli.editor import line_editor

    read = line_editor(usual)
    show([Line("Tab completes a word, `help` lists the commands, and `exit` leaves.", "quiet")])
    while True:
        try:
            yield read(_prompt(usual))
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _prompt(usual: Options) -> str:
    with suppress(Refusal):  # the next command will say what is wrong
        session = Console(usual).session("status", [])
        ship = session.ship.known()  # the players may see the prompt
        name = ship.name if session.file else "No campaign"
        return inert(f"{name} | {ship.whereabouts} | {session.calendar.date(ship.clock)}")
    return "gmtravel"


def _command_in(line: str) -> list[str]:
    """Give a line's words, without the program's name. A comment has none."""
    words = [] if line.startswith("#") else scan(line)
    if words and words[-1].open:
        rest = line[words[-1].start :]
        raise BadInput(f"A quote is not closed. Add the closing quote after: {rest}")
    texts = [word.text for word in words]
    return texts[1:] if texts[:1] == ["gmtravel"] else texts
