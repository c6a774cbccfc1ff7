"""One command, from its words to its exit status."""

import errno
import os
import sys
from collections.abc import Mapping, Sequence

from gmtravel.cli import prompts
from gmtravel.cli.desk import Desk
from gmtravel.cli.parsing import HELP_FLAGS, typed_flags
from gmtravel.cli.playing import carry_out
from gmtravel.cli.request import Named, make_request, name_command
from gmtravel.common.errors import Ambiguous, Refusal
from gmtravel.common.options import Raw
from gmtravel.render.terminal import complain, show, show_json

_MOST_CHOICES = 20
_LOOK = "In a campaign, `status` shows where things stand."


def run(words: Sequence[str], usual: Mapping[str, Raw] | None = None) -> int:
    """`usual` is given by the shell: the options that it was started with."""
    try:
        return _run(words, usual)
    except Refusal as refusal:
        complain(refusal.reasons, "bad")
        return refusal.status
    except KeyboardInterrupt:
        complain([f"Stopped. {_LOOK}"], "bad")
        return prompts.Stopped.status
    except MemoryError:
        pass  # what filled it is held by the traceback until this clause ends
    except OSError as error:
        if _is_broken_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit tries again
            return 0
        # Wherever a file was touched, the system's own words will do.
        said = f"{error.filename or 'Output'}: {error.strerror or error}."
        complain([said if error.filename else f"{said} It may have been saved. {_LOOK}"], "bad")
        return Refusal.status
    complain([f"There is not enough memory for that. {_LOOK}"], "bad")
    return Refusal.status


def _is_broken_pipe(error: OSError) -> bool:
    """Windows calls a write to a closed pipe an invalid argument."""
    invalid = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return invalid or isinstance(error, BrokenPipeError)


def _run(words: Sequence[str], usual: Mapping[str, Raw] | None) -> int:
    named = name_command(words)
    if not named.command or {*typed_flags(named.words, ())} & {*HELP_FLAGS}:
        from gmtravel.cli.help import help_for

        show(help_for(named, usual or {}))
        return 0
    try:
        _answer(named, usual)
    except Ambiguous as doubt:
        askable = doubt.typed in words and len(doubt.matches) <= _MOST_CHOICES
        if not askable or not prompts.at_a_terminal():
            raise
        complain([f"'{doubt.typed}' could be:"], "warn")
        if not (meant := prompts.choose(doubt.matches)):
            raise
        index = words.index(doubt.typed)
        return _run([*words[:index], meant, *words[index + 1 :]], usual)
    return 0


def _answer(named: Named, usual: Mapping[str, Raw] | None) -> None:
    desk = Desk(make_request(named, usual or {}), in_shell=usual is not None)
    try:
        report = carry_out(desk).seen_by(desk.players)
    finally:
        complain(list(dict.fromkeys(desk.warnings)), "warn")
    if desk.options.json:
        show_json(report.facts)
    else:
        show(report.blocks)
