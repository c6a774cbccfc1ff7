"""Laying out the help. The rarest rows are left out until it fits, unless --all is given."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from shutil import get_terminal_size
from textwrap import wrap
from typing import NamedTuple

import typer

from gmtravel.api import catalog
from gmtravel.api.relevance import useless_options
from gmtravel.api.session import Session
from gmtravel.cli import manual
from gmtravel.common.errors import Refusal
from gmtravel.common.options import REQUIRED, Parameter
from gmtravel.common.wording import counted, inert

_MOST_LINES = 48
_MOST_COLUMNS = 100
_WIDEST_NAME = 21


class Entry(NamedTuple):
    """A command, an option or a topic, as one row of the help."""

    panel: str
    name: str
    meaning: str
    common: bool = False  # it comes first in its panel, and is among the last to be left out
    applies: bool = True  # if not, only --all shows it


def page(
    start: Sequence[str],
    entries: Sequence[Entry],
    end: Callable[[list[Entry]], Sequence[str]],
    everything: bool = True,
) -> str:
    """Lay out paragraphs, entries and more paragraphs. `end` is given the entries left out."""
    shown = [each for each in entries if everything or each.applies]
    by_use = sorted(shown, key=lambda each: _rarity(each, shown))
    while True:
        left_out = [each for each in entries if each not in by_use]
        rows = _rows([each for each in shown if each in by_use])
        parts = (_paragraphs(start), list(rows), _paragraphs(end(left_out)))
        text = "\n\n".join("\n".join(lines) for lines in parts if lines)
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


def _paragraphs(texts: Sequence[str]) -> list[str]:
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


def _manual_page(word: str) -> list[str]:
    return [f"The manual has a page on this: `help {word}.md`."] * (word in manual.pages())


def program_help(entries: Sequence[Entry], everything: bool) -> str:
    def end(left_out: list[Entry]) -> list[str]:
        names = ", ".join(each.name for each in left_out if each.applies)
        return [
            *[f"Also: {names}."] * bool(names),
            "New here? Try `init game --from frontier`, then `help cheatsheet`.",
            "`help jump` explains one command, and `help` lists the pages of the manual.",
            *[f"`help --all` describes {counted(len(left_out), 'more command')}."] * bool(left_out),
        ]

    start = (
        "Usage: gmtravel COMMAND [OPTIONS], or gmtravel --version",
        "Faster-than-light travel for the referee of a science-fiction game.",
    )
    return page(start, entries, end, everything)


def topics_help(commands: Collection[str]) -> str:
    entries = [
        Entry("Pages of the manual", topic + ".md" * (topic in commands), manual.title_of(path))
        for topic, path in manual.pages().items()
    ]
    start = ["Usage: gmtravel help TOPIC, or gmtravel help COMMAND [--all]"]
    end = (
        f"Commands: {', '.join(commands)}.",
        "",
        "Start with `help cheatsheet`. `--help` says what each command does.",
    )
    return page(start, entries, lambda _: end)


def group_help(word: str) -> str:
    entries = [
        Entry("Commands", name.split()[1], command.help.partition("\n\n")[0])
        for name, command in catalog.commands_under(word).items()
    ]
    start = (f"Usage: gmtravel {word} COMMAND [OPTIONS]", catalog.summary_of(word))
    end = (f"For a command's options, type `help {word} {entries[0].name}`.", *_manual_page(word))
    return page(start, entries, lambda _: end)


def _for_the_frontier(example: str) -> str:
    """Say which game an example is for, if its places or options are the Frontier's."""
    names = ("Prenglar", "White Light", "Timeon", "Cassidine", "--adf", "--escape")
    return "  # Star Frontiers" if any(name in example for name in names) else ""


def command_help(
    session: Session, panels: Mapping[str, Mapping[str, Parameter]], everything: bool, note: str
) -> str:
    """Describe a command and its options. `note` is a sentence to add at the end, or empty."""
    command, useless = session.command, set[str]()
    with suppress(Refusal, OSError):  # the help must work even if the chart is broken
        useless.update(useless_options(session))
    useless -= {*command.own, *session.drive_options}
    entries = []
    for title, panel in panels.items():
        rows = []
        for name, each in panel.items():
            needed = name in command.own or each.flag in command.example.split()
            heading = "Arguments" if each.is_argument else title or "Options"
            meaning = each.meaning + " Required." * (each.default is REQUIRED and bool(each.flags))
            common, applies = needed or each.option.common, needed or name not in useless
            rows.append(Entry(heading, each.usage, meaning, common, applies))
        entries += sorted(rows, key=lambda row: (row.panel != "Arguments", not row.common))

    def end(left_out: list[Entry]) -> list[str]:
        more = f"`help {command.name} --all` shows {counted(len(left_out), 'more option')}."
        example = f"Example: gmtravel {command.example}{_for_the_frontier(command.example)}"
        return [
            example,
            *[note] * bool(note),
            *[more] * bool(left_out),
            *_manual_page(command.name),
        ]

    arguments = (each.usage for each in command.own.values() if each.is_argument)
    usage = " ".join(("Usage: gmtravel", command.name, *arguments, "[OPTIONS]"))
    return page([usage, *command.help.split("\n\n")], entries, end, everything)
