"""What could come next on a command line. The shell, bash, zsh and fish all ask here."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Literal, get_args, get_origin

from gmtravel.api.catalog import TERMINAL_COMMANDS, commands_under, is_group, modules
from gmtravel.api.names import names_for
from gmtravel.cli.console import Console
from gmtravel.cli.help import manual_pages
from gmtravel.cli.parsing import JSON, by_flag, command_first
from gmtravel.common.errors import Refusal
from gmtravel.common.files import expanded
from gmtravel.common.names import fold
from gmtravel.common.wording import inert

_MOST = 200
_FILES = ("FILE", "PATH", "DIR")


def candidates(words: Sequence[str], prefix: str, console: Console) -> list[str]:
    """List the whole words that `prefix` could become, after `words`."""
    flag, equals, value = prefix.partition("=")
    if equals and flag.startswith("--"):
        return [f"{flag}={word}" for word in candidates([*words, flag], value, console)]
    with suppress(Refusal, OSError):  # a broken campaign just has nothing to offer
        offered = _offered(command_first(list(words)), prefix, console)
        if prefix.startswith("-"):
            return [word for word in offered if word.startswith(prefix)]
        return list(dict.fromkeys(w for w in offered if fold(w).startswith(fold(prefix))))[:_MOST]
    return []


def _offered(words: list[str], prefix: str, console: Console) -> Iterable[str]:
    if not words or words[0].startswith("-"):
        return [*modules(), *TERMINAL_COMMANDS]
    if words == ["help"]:
        return [*modules(), *TERMINAL_COMMANDS, *manual_pages()]
    name, *words = words
    if name == "completion":
        return () if words else ("bash", "zsh", "fish")
    if name in ("shell", "screen"):
        name = "status"  # whose options it takes
    if is_group(name):
        words = command_first(words)
        if words and not words[0].startswith("-"):
            name += f" {words.pop(0)}"
        elif prefix.startswith("-"):
            name += " list"
        else:
            return [each.split()[1] for each in commands_under(name)]
    session = console.session(name, words)
    parameters = [*session.parameters.values(), JSON]
    valued = by_flag(each for each in parameters if not each.is_switch)
    pairs = pairwise(["", *words])
    given = [word for before, word in pairs if not word.startswith("-") and before not in valued]
    arguments = [each for each in parameters if each.is_argument]
    if words and words[-1] in valued:
        wanted, given = valued[words[-1]], []
    elif prefix.startswith("-"):
        return [each.flag for each in parameters if each.flags] + ["--help"]
    elif arguments and (len(given) < len(arguments) or arguments[-1].option.repeat):
        wanted = arguments[min(len(given), len(arguments) - 1)]
    else:
        return ()
    if wanted.option.metavar in _FILES:
        return _files(prefix)
    return names_for(session, wanted.option.metavar, prefix, given) or _words_of(wanted.kind)


def _words_of(kind: object) -> list[str]:
    if get_origin(kind) is Literal:
        return [word for word in get_args(kind) if word]
    return [word for part in get_args(kind) for word in _words_of(part)]


def _files(prefix: str) -> Iterator[str]:
    folder = prefix[: max(prefix.rfind("/"), prefix.rfind("\\")) + 1]
    for path in sorted(expanded(folder).iterdir()):
        if not path.name.startswith("."):
            yield folder + path.name + ("/" if path.is_dir() else "")


def for_system_shell(shell: str, line: str) -> Iterator[str]:
    words, quote = _words(line)
    for word in map(inert, candidates(words[1:-1], words[-1], Console())):
        yield _for_bash(word, line, words[-1], quote) if shell == "bash" else word


def _words(line: str) -> tuple[list[str], str]:
    """Split a line, and give any quote that is still open. The last word may be empty."""
    for closing in ("", '"', "'"):
        with suppress(ValueError):
            *words, last = shlex.split(f"{line}_{closing}")
            return [*words, last[:-1]], closing
    return ["", ""], ""


def _for_bash(word: str, line: str, prefix: str, quote: str) -> str:
    """Escape a word for bash, whose word starts at an open quote, or after any : or =."""
    if quote:
        rest = word[len(prefix) - len(line.rpartition(quote)[2]) :]
        return rest.replace("'", "'\\''") if quote == "'" else re.sub(r'["$`\\]', r"\\\g<0>", rest)
    start = max(prefix.rfind(":"), prefix.rfind("=")) + 1
    return re.sub(r"[^\w./:=+,~-]", r"\\\g<0>", word[start:])
