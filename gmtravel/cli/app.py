"""The program. It runs one command line, and gives the exit status."""

import errno
import os
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from gmtravel.api import catalog
from gmtravel.cli import parsing, prompts
from gmtravel.cli.console import Console
from gmtravel.cli.parsing import HELP_FLAGS
from gmtravel.common.blocks import Line
from gmtravel.common.errors import Refusal
from gmtravel.common.options import Options
from gmtravel.render.terminal import complain

_LOOK = "In a campaign, `status` shows where things stand."
_HOW_TO_START = (
    Line("gmtravel runs faster-than-light travel for a science-fiction game.", "title"),
    Line("There is no campaign in this folder. To use one elsewhere, add -C FOLDER."),
    Line(),
    Line("Start a campaign by copying a sample into a new folder called game:"),
    Line("init game --from frontier", "command"),
    Line(),
    Line("Or try a trip on a stock ship, which saves nothing:"),
    Line('plot Prenglar "White Light"', "command"),
    Line(),
    Line("Read one page that covers a whole evening, or list every command:"),
    Line("help cheatsheet", "command"),
    Line("--help", "command"),
)
_WAY_BACK = (
    Line(),
    Line("To remind yourself of the last session, or of the commands:", "quiet"),
    Line("recap", "command"),
    Line("help cheatsheet", "command"),
)

# The commands that only a terminal has. Typer's own completion cannot know the names on a chart.
app = typer.Typer(add_completion=False)


class _TerminalCommand(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        from gmtravel.cli.help import terminal_command_help

        formatter.write(terminal_command_help(self))


@app.command(
    cls=_TerminalCommand,
    rich_help_panel="Tools",
    epilog="Example: gmtravel shell -C game",
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def shell(context: typer.Context) -> None:
    """Type commands at a prompt, where Tab completes names.

    It takes -C, --ship, --drive, --chart, --unit, --rule, --ask, --players and --json, which then
    apply to every command. It can also run a script from standard input.
    """
    from gmtravel.cli.shell import converse

    raise typer.Exit(converse(context.args, run))


@app.command(
    cls=_TerminalCommand, rich_help_panel="The record", epilog="Example: gmtravel screen -C game"
)
def screen(
    context: typer.Context,
    campaign: Annotated[
        Path | None, typer.Option("--campaign", "-C", help="The campaign's folder.", metavar="DIR")
    ] = None,
    ship: Annotated[
        str | None,
        typer.Option("--ship", help="Show another of the players' ships.", metavar="SHIP"),
    ] = None,
    players: Annotated[bool, typer.Option("--players", hidden=True)] = True,
) -> None:
    """Show the players a live map and status on a second monitor.

    The view changes whenever you save a command in another terminal. It never shows a secret.
    Press Ctrl-C to close it.
    """
    from gmtravel.cli.screen import watch

    usual = context.obj.shell_options  # the options that the shell was started with
    watch(campaign or usual.get("campaign"), ship or usual.get("ship"))


@app.command(
    cls=_TerminalCommand,
    options_metavar="bash|zsh|fish",
    rich_help_panel="Tools",
    epilog="Example: gmtravel completion bash",
)
def completion(
    shell: Annotated[Literal["bash", "zsh", "fish"], typer.Argument(case_sensitive=False)],
    line: Annotated[
        str | None, typer.Option(help="List the words that could finish this line.", metavar="TEXT")
    ] = None,
    # An alias may put these on every command.
    campaign: Annotated[str | None, typer.Option("--campaign", "-C", hidden=True)] = None,
    manner: Annotated[bool, typer.Option("--players", "--json", hidden=True)] = False,
) -> None:
    """Print a script that sets up Tab in bash, zsh or fish."""
    if line is None:
        script = Path(__file__).parent / "scripts" / f"completion.{shell}"
        print(script.read_text("utf-8"), end="")
    else:
        from gmtravel.cli.completion import for_system_shell

        print("".join(f"{word}\n" for word in for_system_shell(shell, line)), end="")


@cache
def _terminal_commands() -> Mapping[str, Any]:
    return typer.main.get_group(app).commands


def _dispatch(console: Console, words: list[str]) -> None:
    """Do what a command line asks: run a command, or show some help."""
    ending: Sequence[Line] = ()
    if parsing.command_index(words) >= len(words):  # no command is named
        if "--json" not in words and not console.session("status", words).campaign:
            console.show(_HOW_TO_START)
            return
        words, ending = ["status", *words], _WAY_BACK
    ordered = parsing.command_first(words)
    if ordered[0] == "--version":
        from importlib.metadata import version

        print(f"gmtravel {version('gmtravel')}")
        return
    if ordered[:1] in parsing.HELP_WORDS:
        from gmtravel.cli.help import answer_from_manual

        if answer_from_manual(ordered[1:], _terminal_commands()):
            return
    name, rest = parsing.split_off_name(words)
    if rest is None:
        from gmtravel.cli.help import group_help, program_help

        typer.echo(group_help(name) if name else program_help(console, words, _terminal_commands()))
    elif name in catalog.TERMINAL_COMMANDS and (command := _terminal_commands().get(name)):
        with command.make_context(name, rest, obj=console, help_option_names=HELP_FLAGS) as context:
            command.invoke(context)
    elif "help" in parsing.early_options(name, rest):
        from gmtravel.cli.help import command_help

        typer.echo(command_help(console, name, rest))
    else:
        console.run(name, rest, ending)


def run(words: Sequence[str], shell_options: Options | None = None) -> int:
    """Run one command line, and give its exit status.

    Typer's own `main` would treat a closed pipe as a failure, and say nothing after Ctrl-C.
    """
    try:
        _dispatch(Console(shell_options), list(words))
    except typer.Exit as done:
        return done.exit_code
    except typer.TyperException as error:
        _usage_error(error)
        return Refusal.status
    except Refusal as refusal:
        complain(refusal.warnings, "warn")
        complain(refusal.reasons, "bad")
        return refusal.status
    except KeyboardInterrupt:
        complain([f"Stopped. {_LOOK}"], "bad")
        return prompts.Stopped.status
    except MemoryError:
        pass  # the traceback holds on to the memory until this clause ends
    except OSError as error:
        return _failed(error)
    else:
        return 0
    complain([f"There is not enough memory for that. {_LOOK}"], "bad")
    return Refusal.status


def _usage_error(error: typer.TyperException) -> None:
    said = error.format_message()
    if "extra argument" in said:
        pairs = "Each pair needs its own option before it, such as --roll."
        said += f". {pairs if '=' in said else 'A name with spaces needs quotes.'}"
    context = getattr(error, "ctx", None)
    path = context.command_path if context else "gmtravel"
    complain([f"{said} See `{path} --help`."], "bad")


def _failed(error: OSError) -> int:
    # Windows calls a write to a closed pipe an invalid argument.
    invalid = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    if not error.filename:  # or the interpreter's exit would try to write it again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if invalid or isinstance(error, BrokenPipeError):
        return 0
    # The operating system's own message is clear enough, whichever file it was.
    said = f"{error.filename or 'Output'}: {error.strerror or error}."
    complain(
        [said if error.filename else f"{said} The command may have been saved. {_LOOK}"], "bad"
    )
    return Refusal.status
