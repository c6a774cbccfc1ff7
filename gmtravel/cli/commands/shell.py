"""The shell, and completion in the system's own shells."""

import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from gmtravel.cli.command import ABOARD, command
from gmtravel.cli.desk import Desk
from gmtravel.common.options import Argument, Option
from gmtravel.common.records import AnyCase
from gmtravel.common.report import Report
from gmtravel.common.wording import inert

Shell = Annotated[Literal["bash", "zsh", "fish"], AnyCase, Argument("bash, zsh or fish.", "SHELL")]


@command("shell -C game", *ABOARD, "ask")
def shell(desk: Desk) -> Report:
    """The same commands at a prompt, with history and completion of names.

    Options given here hold for every command. It also runs a script from standard input.
    """
    from gmtravel.cli.repl import converse

    usual = {**desk.request.typed, **({"players": True} if desk.players else {})}
    raise SystemExit(converse(usual))


@command("completion bash")
def completion(
    desk: Desk,
    shell: Shell,
    line: Annotated[str | None, Option("List what could finish this line.", "TEXT")] = None,
) -> Report:
    """Print the script that has bash, zsh or fish complete commands, options and names."""
    if line is None:
        script = Path(__file__).parent.parent / "scripts" / f"completion.{shell}"
        print(script.read_text("utf-8"), end="")
        return Report()
    from gmtravel.cli.completing import candidates

    words, quote = _words(line)
    for word in map(inert, candidates(words[1:-1], words[-1], {})):
        print(_for_bash(word, line, words[-1], quote) if shell == "bash" else word)
    return Report()


def _words(line: str) -> tuple[list[str], str]:
    """The last word is the one being typed, and may be empty; and any quote that is open."""
    for closing in ("", '"', "'"):
        with suppress(ValueError):
            *words, last = shlex.split(f"{line}_{closing}")
            return [*words, last[:-1]], closing
    return ["", ""], ""


def _for_bash(word: str, line: str, prefix: str, quote: str) -> str:
    """Bash quotes nothing itself. Its word starts at an open quote, or else after any : or =."""
    if quote:
        rest = word[len(prefix) - len(line.rpartition(quote)[2]) :]
        return rest.replace("'", "'\\''") if quote == "'" else re.sub(r'["$`\\]', r"\\\g<0>", rest)
    start = max(prefix.rfind(":"), prefix.rfind("=")) + 1
    return re.sub(r"[^\w./:=+,~-]", r"\\\g<0>", word[start:])
