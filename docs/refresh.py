"""Bring the manual up to date: `python docs/refresh.py`. A test fails if that would change it.

Each page's `console` and `pycon` examples are run in order in an empty folder, and their output is
put under them. A block that follows `<!-- file: NAME -->` is saved there first. What lies between
`<!-- generated: WHAT -->` and `<!-- end -->` is made from the rules and the commands themselves.
The README's picture and the Python interface's type stub are written too.
"""

import io
import os
import re
import runpy
import shlex
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from unittest.mock import patch

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from gmtravel import systems
from gmtravel.api.catalog import all_commands, panel_of
from gmtravel.api.command import Command
from gmtravel.api.options import Common
from gmtravel.cli.app import run
from gmtravel.cli.parsing import JSON
from gmtravel.common.names import slug
from gmtravel.common.options import Parameter, parameters_of
from gmtravel.rulebook.book import open_rulebook
from gmtravel.travel.routes import Routing

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
STUB = ROOT / "gmtravel" / "api" / "methods.pyi"
stub = runpy.run_path(str(ROOT / "docs" / "stub.py"))["stub"]
PICTURE = ROOT / "docs" / "images" / "terminal.svg"
_PICTURED = ("gmtravel plot Cassidine", "gmtravel jump Cassidine --adf 2 --seed 3")
_PART = re.compile(
    r"<!-- file: (?P<name>\S+) -->\n```\w*\n(?P<content>.*?)```\n"
    r"|```console\n(?P<session>.*?)```\n"
    r"|```pycon\n(?P<python>.*?)```\n"
    r"|<!-- generated: (?P<what>[^>]+) -->\n.*?<!-- end -->\n",
    re.DOTALL,
)


@contextmanager
def _empty_folder(**environment: str) -> Iterator[None]:
    """Work in a new folder, on an 80-column screen, with none of the user's settings."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        plain = {"COLUMNS": "80", "LINES": "24", "GMTRAVEL_CACHE": str(Path(folder, ".cache"))}
        unset = dict.fromkeys(("GMTRAVEL_CAMPAIGN", "GMTRAVEL_PLAYERS", "FORCE_COLOR"), "")
        with patch.dict(os.environ, plain | unset | environment):
            yield


def refreshed(page: Path) -> str:
    with _empty_folder():
        return _PART.sub(partial(_part, {}), page.read_text("utf-8"))


def picture() -> str:
    """Draw the README's SVG from the program's own coloured output."""
    colour = {"FORCE_COLOR": "1", "TTY_COMPATIBLE": "1", "NO_COLOR": "", "TERM": "xterm"}
    with _empty_folder(**colour):
        _transcript("gmtravel init . --from frontier")
        screen = Text.from_ansi("\n".join(map(_transcript, _PICTURED)).rstrip())
    screen.highlight_regex(r"(?m)^\$ .*", "bold bright_white")
    console = Console(file=io.StringIO(), record=True, width=80, height=24)
    console.print(screen)
    svg = console.export_svg(title="gmtravel", unique_id="terminal", theme=MONOKAI)
    # rich links to a web font and to its own site. The picture must need no network.
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code,", "Menlo, Consolas, DejaVu Sans Mono,")
    return "".join(f"{line.rstrip()}\n" for line in svg.splitlines() if line.strip())


def _part(names: dict[str, object], found: re.Match[str]) -> str:
    if found["name"]:
        Path(found["name"]).write_text(found["content"], "utf-8")
        return found[0]
    if found["session"]:
        lines = re.findall(r"^\$ (.*)", found["session"], re.MULTILINE)
        return "```console\n" + "\n".join(map(_transcript, lines)).rstrip("\n") + "\n```\n"
    if found["python"]:
        with redirect_stdout(io.StringIO()) as output:
            for line in re.findall(r"^>>> (.*)", found["python"], re.MULTILINE):
                print(f">>> {line}")
                exec(compile(line, "<example>", "single"), names)
        return f"```pycon\n{output.getvalue()}```\n"
    what, *about = found["what"].split()
    made = "\n".join({"rules": _rules, "rolls": _rolls, "commands": _commands}[what](*about))
    return f"<!-- generated: {found['what']} -->\n{made.strip()}\n<!-- end -->\n"


def _transcript(line: str) -> str:
    """A command that is meant to be refused says so, with `# refused`; `# quiet` hides output."""
    program, *words = shlex.split(line, comments=True)
    if program == "cd":
        os.chdir(words[0])
        return f"$ {line}"
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
        status = run(words)
    if bool(status) != line.endswith("# refused"):
        raise SystemExit(f"`{line}` ended with {status}:\n{output.getvalue()}")
    if line.endswith("# quiet"):
        return f"$ {line}"
    shown = "".join(f"{each.rstrip()}\n" for each in output.getvalue().splitlines())
    return f"$ {line}\n" + shown.replace(os.sep, "/")


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Iterator[str]:
    headings = list(headings)
    for row in (headings, ["---"] * len(headings), *rows):
        yield "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) + " |"
    yield ""


def _rules(section: str) -> Iterator[str]:
    book = open_rulebook()
    rules = (book.explained(book.rule(section, name)) for name in book.names(section))
    rows = (
        (f"`{r.key}`", r.origin, r.about + (f" **Ours:** {r.ours}" if r.ours else ""))
        for r in rules
    )
    return _table(("Key", "Origin", "Rule, and its reason"), rows)


def _rolls(section: str) -> Iterator[str]:
    book = open_rulebook()
    drives = [name for name, game in systems.drive_names(book).items() if game.section == section]
    roll_specs = [spec for name in drives for spec in systems.drive_named(name, book).roll_specs]
    roll_specs += [
        spec
        for _, each in all_commands()
        if {*each.drives} & {*drives}
        for spec in each.roll_specs or ()
    ]
    meanings: dict[str, dict[str, None]] = {}
    for spec in roll_specs:
        label = f"`{spec.label}{'NAME' if spec.label.endswith(':') else ''}`"
        meanings.setdefault(label, {})[spec.about + (" (secret)" if spec.secret else "")] = None
    return _table(("Label", "Roll"), ((label, "; ".join(each)) for label, each in meanings.items()))


def _options(parameters: Iterable[Parameter]) -> Iterator[str]:
    rows = [(f"`{each.usage}`", each.meaning) for each in parameters]
    return _table(("Option", "Meaning"), rows) if rows else iter(())


def _command(name: str, command: Command) -> Iterator[str]:
    yield from (f"### {name}", "", command.help, "", f"    gmtravel {command.example}", "")
    yield from _options([*command.own.values(), *command.voyage_options.values()])
    also = [f"`{each.flag}`" for each in command.common.values()]
    if command.drives:
        options = parameters_of(systems.drive_named(command.drives[0], open_rulebook()).settings)
        also[:0] = [f"`{options[name].flag}`" for name in command.settings]
    also[:0] = ["the route's options", "the drive's options"] if command.voyage else []
    yield from (f"It also takes {', '.join(also)}.", "")


def _commands() -> Iterator[str]:
    panel = ""
    for name, command in all_commands():
        if panel != (panel := panel_of(name.split()[0])):
            yield from (f"## {panel}", "")
        yield from _command(name, command)
    yield from ("## Common options", "", *_options([*parameters_of(Common).values(), JSON]))
    yield from ("## The route's options", "", *_options(parameters_of(Routing).values()))
    yield from ("## Each drive's options", "")
    for name in systems.drive_names(book := open_rulebook()):
        settings = systems.drive_named(name, book).settings
        options = parameters_of(settings)
        yield from (f"### --drive {name}", "", *_options(options.values()))
        if others := [f"`{slug(each)}`" for each in settings.model_fields if each not in options]:
            yield from (f"Only on the sheet, or by `set`: {', '.join(others)}.", "")


if __name__ == "__main__":
    STUB.write_text(stub(), "utf-8")
    PICTURE.write_text(picture(), "utf-8")
    for page in PAGES:
        page.write_text(refreshed(page), "utf-8")
