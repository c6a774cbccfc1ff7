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

    words, quoted = _words(line)
    for word in map(inert, candidates(words[1:-1], words[-1], {})):
        print(_for_bash(word, words[-1]) if shell == "bash" and not quoted else word)
    return Report()


def _words(line: str) -> tuple[list[str], bool]:
    """The last word is the one being typed, and may be empty; and whether its quote is open."""
    for closing in ("", '"', "'"):
        with suppress(ValueError):
            *words, last = shlex.split(f"{line}_{closing}")
            return [*words, last[:-1]], bool(closing)
    return ["", ""], False


def _for_bash(word: str, prefix: str) -> str:
    """Bash does no quoting of its own, and starts a new word at each colon or equals sign."""
    start = max(prefix.rfind(":"), prefix.rfind("=")) + 1
    return re.sub(r"[^\w./:=+,~-]", r"\\\g<0>", word[start:])
