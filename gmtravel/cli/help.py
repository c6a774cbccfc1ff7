"""The help, and the pages of the manual that are installed with the program.

The help's rarest rows are left out until it fits, unless --all is given.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from shutil import get_terminal_size
from textwrap import wrap
from typing import Any, NamedTuple

import typer

from gmtravel.api import catalog
from gmtravel.api.inputs import open_session
from gmtravel.api.loader import Host
from gmtravel.api.relevance import other_games_commands, useless_options
from gmtravel.api.session import Session
from gmtravel.cli.console import Console
from gmtravel.cli.parsing import JSON, command_index
from gmtravel.common.errors import BadInput, Refusal
from gmtravel.common.files import SHIPPED
from gmtravel.common.names import nearest
from gmtravel.common.options import REQUIRED
from gmtravel.common.wording import counted, inert

_MOST_LINES = 48
_MOST_COLUMNS = 100
_WIDEST_NAME = 21
_COMMENT_OR_IMAGE = re.compile(r"<!--.*?-->\n?|!\[[^]]*\]\([^)]*\)", re.DOTALL)


class Entry(NamedTuple):
    """A command, an option or a topic, as one row of the help."""

    panel: str
    name: str
    meaning: str
    common: bool = False  # it comes first in its panel, and is among the last to be left out
    applies: bool = True  # if not, only --all shows it


def _page(start: Sequence[str], entries: Sequence[Entry], end: Iterable[str]) -> str:
    """Lay out paragraphs, entries and more paragraphs."""
    parts = (_paragraphs(start), list(_rows(entries)), _paragraphs(end))
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _short_page(
    start: Sequence[str],
    entries: Sequence[Entry],
    end: Callable[[list[Entry]], Iterable[str]],
    everything: bool,
) -> str:
    """Lay out as many entries as fit, or `everything`. `end` is given the entries left out."""
    shown = [each for each in entries if everything or each.applies]
    by_use = sorted(shown, key=lambda each: _rarity(each, shown))
    while True:
        left_out = [each for each in entries if each not in by_use]
        text = _page(start, [each for each in shown if each in by_use], end(left_out))
        if everything or not by_use or text.count("\n") < _MOST_LINES:
            return text
        by_use.pop()


def _rarity(entry: Entry, entries: Sequence[Entry]) -> tuple[bool, float]:
    """Rank an entry so that every panel loses the same share of its rows, from the bottom."""
    panel = [each for each in entries if each.panel == entry.panel]
    return not entry.common, (panel.index(entry) + 1) / len(panel)


def _wrapped(text: str, first: str = "", indent: int = 0) -> list[str]:
    width = max(40, min(get_terminal_size().columns, _MOST_COLUMNS))
    words = " ".join(inert(text).split())
    lines = wrap(
        words, width, initial_indent=first, subsequent_indent=" " * indent, break_on_hyphens=False
    )
    return lines or [first.rstrip()]


def _paragraphs(texts: Iterable[str]) -> list[str]:
    return [line for text in texts for line in _wrapped(text)]


def _rows(entries: Sequence[Entry]) -> Iterator[str]:
    widths = (len(each.name) for each in entries if len(each.name) <= _WIDEST_NAME)
    indent = max(widths, default=_WIDEST_NAME) + 4
    for panel in dict.fromkeys(each.panel for each in entries):
        yield typer.style(f"{inert(panel)}:", bold=True)
        for entry in (each for each in entries if each.panel == panel):
            name = f"  {inert(entry.name)}  "
            if len(name) > indent:
                yield name.rstrip()
                name = ""
            yield from _wrapped(entry.meaning, name.ljust(indent), indent)


def manual_pages() -> dict[str, Path]:
    """Map each topic of the manual to its file."""
    folders = (SHIPPED / "docs", SHIPPED / "docs" / "reference")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.md"))}


def _see_the_manual(word: str) -> Iterator[str]:
    if word in manual_pages():
        yield f"The manual has a page on this: `help {word}.md`."


def answer_from_manual(words: list[str], terminal_commands: Collection[str]) -> bool:
    """Show a page, or the list of pages. Give False if `help` is about a command instead."""
    index = command_index(words)
    word = words[index] if index < len(words) else ""
    if word.startswith("-") or catalog.module_of(word) or word in terminal_commands:
        return False
    pages, topic = manual_pages(), Path(word).stem.lower()
    if topic in pages:
        from gmtravel.render.styled import print_markdown

        print_markdown(_COMMENT_OR_IMAGE.sub("", pages[topic].read_text("utf-8")))
    elif word in ("", "help"):
        typer.echo(_topics_help([*catalog.first_words(), *terminal_commands]))
    else:
        names = (*pages, *catalog.modules(), *terminal_commands)
        likely = catalog.GUESSES.get(topic) or nearest(word, names)
        hint = f"Did you mean `help {likely}`?" if likely else "`help` lists them all."
        raise BadInput(f"There is no command or page called '{word}'. {hint}")
    return True


def _topics_help(commands: Collection[str]) -> str:
    entries = []
    for topic, path in manual_pages().items():
        name = f"{topic}.md" if topic in commands else topic
        title = path.read_text("utf-8").partition("\n")[0].lstrip("# ")
        entries.append(Entry("Pages of the manual", name, title))
    start = ["Usage: gmtravel help TOPIC, or gmtravel help COMMAND [--all]"]
    advice = "Start with `help cheatsheet`. `--help` says what each command does."
    return _page(start, entries, [f"Commands: {', '.join(commands)}.", "", advice])


def program_help(console: Console, words: list[str], terminal_commands: Mapping[str, Any]) -> str:
    foreign: set[str] = set()
    with suppress(Refusal, OSError):  # the help must work even if the campaign is broken
        foreign.update(other_games_commands(console.session("status", words)))
    entries = []
    for word in catalog.first_words():
        panel = catalog.panel_of(word)
        common = word in catalog.COMMONEST or (bool(foreign) and panel == catalog.GAMES_PANEL)
        entries.append(Entry(panel, word, catalog.summary_of(word), common, word not in foreign))
    for word, command in terminal_commands.items():
        entries.append(Entry(command.rich_help_panel, word, command.help.partition("\n")[0]))

    def end(left_out: list[Entry]) -> Iterator[str]:
        if names := [each.name for each in left_out if each.applies]:
            yield f"Also: {', '.join(names)}."
        yield "New here? Try `init game --from frontier`, then `help cheatsheet`."
        yield "`help jump` explains one command, and `help` lists the pages of the manual."
        if left_out:
            yield f"`help --all` describes {counted(len(left_out), 'more command')}."

    start = (
        "Usage: gmtravel COMMAND [OPTIONS], or gmtravel --version",
        "Faster-than-light travel for the referee of a science-fiction game.",
    )
    return _short_page(start, entries, end, "--all" in words)


def terminal_command_help(command: Any) -> str:
    """Describe a Typer command."""
    entries = [
        Entry("Options", f"{', '.join(each.opts)} {each.metavar or ''}", each.help)
        for each in command.params
        if each.param_type_name == "option" and not each.hidden
    ]
    usage = f"Usage: gmtravel {command.name} {command.options_metavar}"
    return _page([usage, *command.help.split("\n\n")], entries, [command.epilog])


def group_help(word: str) -> str:
    entries = [
        Entry("Commands", name.split()[1], command.help.partition("\n\n")[0])
        for name, command in catalog.commands_under(word).items()
    ]
    start = (f"Usage: gmtravel {word} COMMAND [OPTIONS]", catalog.summary_of(word))
    advice = f"For a command's options, type `help {word} {entries[0].name}`."
    return _page(start, entries, [advice, *_see_the_manual(word)])


def _for_the_frontier(example: str) -> str:
    """Say which game an example is for, if its places or options are the Frontier's."""
    names = ("Prenglar", "White Light", "Timeon", "Cassidine", "Dramune", "--adf", "--escape")
    return "  # Star Frontiers" if any(name in example for name in names) else ""


def command_help(console: Console, name: str, words: list[str]) -> str:
    """Describe a command, with the options that it has for the ship that `words` mean."""
    command, notes = catalog.command_named(name), []
    try:
        entries = _option_entries(console.session(name, words))
    except (Refusal, OSError):
        entries = _option_entries(open_session(name, {}, {}, Host()))
        notes.append("The ship could not be read, so this help is for a stock ship.")

    def end(left_out: list[Entry]) -> Iterator[str]:
        yield f"Example: gmtravel {command.example}{_for_the_frontier(command.example)}"
        yield from notes
        if left_out:
            yield f"`help {name} --all` shows {counted(len(left_out), 'more option')}."
        yield from _see_the_manual(name)

    arguments = (each.usage for each in command.own.values() if each.is_argument)
    usage = " ".join(("Usage: gmtravel", name, *arguments, "[OPTIONS]"))
    return _short_page([usage, *command.help.split("\n\n")], entries, end, "--all" in words)


def _option_entries(session: Session) -> list[Entry]:
    command, panels, useless = session.command, dict(session.panels), set[str]()
    panels["Common options"] = {**panels["Common options"], JSON.name: JSON}
    with suppress(Refusal, OSError):  # the help must work even if the chart is broken
        useless.update(useless_options(session))
    useless -= {*command.own, *session.drive_options}
    entries = []
    for title, panel in panels.items():
        rows = []
        for name, each in panel.items():
            needed = name in command.own or each.flag in command.example.split()
            heading = "Arguments" if each.is_argument else title or "Options"
            required = " Required." if each.default is REQUIRED and each.flags else ""
            common, applies = needed or each.option.common, needed or name not in useless
            rows.append(Entry(heading, each.usage, each.meaning + required, common, applies))
        entries += sorted(rows, key=lambda row: (row.panel != "Arguments", not row.common))
    return entries
