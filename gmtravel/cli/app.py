"""The program. It runs one command line, and gives the exit status."""

import errno
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from gmtravel.api import catalog
from gmtravel.cli import manual, prompts
from gmtravel.cli.console import Console
from gmtravel.cli.typer_app import (
    HELP_FLAGS,
    HELP_WORDS,
    LazyGroup,
    command_first,
    command_index,
    session_for,
)
from gmtravel.common.blocks import Line
from gmtravel.common.errors import BadInput, Refusal
from gmtravel.common.names import nearest
from gmtravel.common.options import Options
from gmtravel.render.terminal import complain, show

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
        from gmtravel.cli.help import Entry, page

        options: list[Any] = [each for each in self.params if each.param_type_name == "option"]
        entries = [
            Entry("Options", f"{', '.join(each.opts)} {each.metavar or ''}", each.help)
            for each in options
            if not each.hidden
        ]
        start = [f"Usage: {ctx.command_path} {self.options_metavar}", *str(self.help).split("\n\n")]
        formatter.write(page(start, entries, lambda _: [str(self.epilog)]))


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
        print(
            (Path(__file__).parent / "scripts" / f"completion.{shell}").read_text("utf-8"), end=""
        )
    else:
        from gmtravel.cli.completion import for_system_shell

        print("".join(f"{word}\n" for word in for_system_shell(shell, line)), end="")


class _Program(LazyGroup):
    """The top of the command line, which adds the terminal's commands and the manual."""

    @cached_property
    def terminal_commands(self) -> Mapping[str, Any]:
        return typer.main.get_group(app).commands

    def format_help(self, ctx: Any, formatter: Any) -> None:
        from gmtravel.api.relevance import other_games_commands
        from gmtravel.cli.help import Entry, program_help

        words, foreign = ctx.meta["words"], set[str]()
        with suppress(Refusal, OSError):  # the help must work even if the campaign is broken
            foreign.update(other_games_commands(session_for(ctx.obj, "status", words)))
        rows = [(catalog.panel_of(w), w, catalog.summary_of(w)) for w in catalog.first_words()]
        for word, command in self.terminal_commands.items():
            rows.append((command.rich_help_panel, word, command.help.partition("\n")[0]))
        own_game = [word for panel, word, _ in rows if foreign and panel == catalog.GAMES_PANEL]
        entries = [
            Entry(
                panel, word, summary, word in (*catalog.COMMONEST, *own_game), word not in foreign
            )
            for panel, word, summary in rows
        ]
        formatter.write(program_help(entries, "--all" in words))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta["words"], ordered = args, command_first(args)
        if ordered[:1] == ["--version"]:
            from importlib.metadata import version

            print(f"gmtravel {version('gmtravel')}")
            raise typer.Exit
        if ordered[:1] in HELP_WORDS:
            self._answer_from_manual(ordered[1:])
        elif command_index(args) >= len(args):
            args = _with_no_command(ctx.obj, args)
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        word, *words = args
        if not catalog.module_of(word) and word in self.terminal_commands:
            return word, self.terminal_commands[word], words
        return super().resolve_command(ctx, args)

    def _answer_from_manual(self, words: list[str]) -> None:
        """Show a page, or the list of pages, and exit. Return if `help` is about a command."""
        from gmtravel.cli.help import topics_help

        word = words[index] if (index := command_index(words)) < len(words) else ""
        if word.startswith("-") or catalog.module_of(word) or word in self.terminal_commands:
            return
        pages, topic = manual.pages(), Path(word).stem.lower()
        if topic in pages:
            manual.show_page(pages[topic])
        elif word in ("", "help"):
            typer.echo(topics_help([*catalog.first_words(), *self.terminal_commands]))
        else:
            names = (*pages, *catalog.modules(), *self.terminal_commands)
            likely = catalog.GUESSES.get(topic) or nearest(word, names)
            hint = f"Did you mean `help {likely}`?" if likely else "`help` lists them all."
            raise BadInput(f"There is no command or page called '{word}'. {hint}")
        raise typer.Exit


def _with_no_command(console: Console, options: list[str]) -> list[str]:
    """Give the words that show a campaign's status. With no campaign, say how to start and exit."""
    if "--json" not in options and not session_for(console, "status", options).campaign:
        show(console.with_commands(_HOW_TO_START, []))
        raise typer.Exit
    console.end_with(_WAY_BACK)
    return ["status", *options]


@cache
def _program() -> LazyGroup:
    return _Program(name="gmtravel", context_settings={"help_option_names": HELP_FLAGS})


def run(words: Sequence[str], shell_options: Options | None = None) -> int:
    """Run one command line, and give its exit status.

    Typer's own `main` would treat a closed pipe as a failure, and say nothing after Ctrl-C.
    """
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
    # The operating system's own message is clear enough, whichever file it was.
    said = f"{error.filename or 'Output'}: {error.strerror or error}."
    complain(
        [said if error.filename else f"{said} The command may have been saved. {_LOOK}"], "bad"
    )
    return Refusal.status
