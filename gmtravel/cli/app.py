"""The program: one command, from its words to its exit status."""

import errno
import os
import sys
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from gmtravel.cli import prompts
from gmtravel.cli.console import Console
from gmtravel.cli.typer_app import HELP_FLAGS, LazyGroup, command_first
from gmtravel.common.errors import Refusal
from gmtravel.common.options import Options
from gmtravel.render.terminal import complain

_LOOK = "In a campaign, `status` shows where things stand."
_FIRST_STEPS = ('plot Prenglar "White Light"', "init game --from frontier", "jump --help")

_ABOUT = "Faster-than-light travel for the referee of a science-fiction role-playing game."

# The commands that only a terminal has. Typer's own completion cannot know the names on a chart.
app = typer.Typer(add_completion=False)


@app.command(
    rich_help_panel="Tools",
    epilog="Example: gmtravel shell -C game",
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def shell(context: typer.Context) -> None:
    """The same commands at a prompt, with history and completion of names.

    It takes -C, --ship, --drive, --chart, --unit, --rule, --ask, --players and --json, which then
    hold for every command. It also runs a script from standard input.
    """
    from gmtravel.cli.shell import converse

    raise typer.Exit(converse(context.args, run))


@app.command(rich_help_panel="The record", epilog="Example: gmtravel screen -C game")
def screen(
    context: typer.Context,
    campaign: Annotated[
        Path | None, typer.Option("--campaign", "-C", help="The campaign's folder.", metavar="DIR")
    ] = None,
    ship: Annotated[
        str | None, typer.Option("--ship", help="Another of their ships.", metavar="SHIP")
    ] = None,
    players: Annotated[bool, typer.Option("--players", help="It always is theirs.")] = True,
) -> None:
    """The players' view, for a second monitor: the map, the ship and the last few events.

    It follows what other terminals save, until Ctrl-C, and never shows a secret.
    """
    from gmtravel.cli.screen import watch

    usual = context.obj.shell_options  # in the shell, what that was started with
    watch(campaign or usual.get("campaign"), ship or usual.get("ship"))


@app.command(rich_help_panel="Tools", epilog="Example: gmtravel completion bash")
def completion(
    shell: Annotated[Literal["bash", "zsh", "fish"], typer.Argument(case_sensitive=False)],
    line: Annotated[str | None, typer.Option(help="List what could finish this line.")] = None,
    # An alias may put these on every command.
    campaign: Annotated[str | None, typer.Option("--campaign", "-C", hidden=True)] = None,
    manner: Annotated[bool, typer.Option("--players", "--json", hidden=True)] = False,
) -> None:
    """Print the script that has bash, zsh or fish complete commands, options and names."""
    if line is None:
        print(
            (Path(__file__).parent / "scripts" / f"completion.{shell}").read_text("utf-8"), end=""
        )
    else:
        from gmtravel.cli.completion import for_system_shell

        print("".join(f"{word}\n" for word in for_system_shell(shell, line)), end="")


class _Program(LazyGroup):
    @cached_property
    def _terminal_commands(self) -> Mapping[str, Any]:
        return typer.main.get_group(app).commands

    def terminal_commands(self) -> Mapping[str, Any]:
        return self._terminal_commands

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if command_first(args)[:1] == ["--version"]:
            from importlib.metadata import version

            print(f"gmtravel {version('gmtravel')}")
            raise typer.Exit
        return super().parse_args(ctx, args)


@cache
def _program() -> LazyGroup:
    return _Program(
        name="gmtravel",
        help=f"{_ABOUT} --version shows the version.",
        context_settings={"help_option_names": HELP_FLAGS},
        epilog="\n\n".join(f"Example: gmtravel {words}" for words in _FIRST_STEPS),
    )


def run(words: Sequence[str], shell_options: Options | None = None) -> int:
    """Typer's own `main` would take a closed pipe for a failure, and Ctrl-C in silence."""
    try:
        with _program().make_context(
            "gmtravel", list(words), obj=Console(shell_options)
        ) as context:
            _program().invoke(context)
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
        pass  # what filled it is held by the traceback until this clause ends
    except OSError as error:
        return _failed(error)
    else:
        return 0
    complain([f"There is not enough memory for that. {_LOOK}"], "bad")
    return Refusal.status


def _usage_error(error: typer.TyperException) -> None:
    said = error.format_message()
    if "extra argument" in said:
        said += ". Join pairs with commas." if "=" in said else ". A name with spaces needs quotes."
    context = getattr(error, "ctx", None)
    path = context.command_path.removeprefix("gmtravel ") if context else "gmtravel"
    complain([f"{said} See `{path} --help`."], "bad")


def _failed(error: OSError) -> int:
    # Windows calls a write to a closed pipe an invalid argument.
    invalid = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    if not error.filename:  # or the interpreter's exit would try to write it again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if invalid or isinstance(error, BrokenPipeError):
        return 0
    # Wherever a file was touched, the system's own words will do.
    said = f"{error.filename or 'Output'}: {error.strerror or error}."
    complain([said if error.filename else f"{said} It may have been saved. {_LOOK}"], "bad")
    return Refusal.status
