"""What could come next on a command line. The shell, bash, zsh and fish all ask here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, get_args, get_origin

from gmtravel import systems
from gmtravel.cli.catalog import CATALOG, commands_in
from gmtravel.cli.desk import Desk
from gmtravel.cli.request import Named, Options, first_look, name_command, panels_of
from gmtravel.common.errors import Refusal
from gmtravel.common.files import expanded
from gmtravel.common.names import fold
from gmtravel.common.options import Parameter
from gmtravel.rulebook.shipped import sections
from gmtravel.travel.fiat import subjects

_MOST = 200
_PLACES = ("PLACE", "FROM", "TO", "[FROM] TO", "A", "B")
_FILES = ("FILE", "PATH", "DIR")


def candidates(words: Sequence[str], prefix: str, usual: Options) -> list[str]:
    """The whole words that `prefix` could become, after `words`."""
    flag, equals, value = prefix.partition("=")
    if equals and flag.startswith("--"):
        return [f"{flag}={word}" for word in candidates([*words, flag], value, usual)]
    with suppress(Refusal, OSError):  # a broken campaign just has nothing to offer
        offered = _offered(name_command(words), prefix, usual)
        if prefix.startswith("-"):
            return [word for word in offered if word.startswith(prefix)]
        return list(dict.fromkeys(w for w in offered if fold(w).startswith(fold(prefix))))[:_MOST]
    return []


def _offered(named: Named, prefix: str, usual: Options) -> Iterable[str]:
    group = named.name.split()[0] if named.name else ""
    if not group:
        return CATALOG
    if CATALOG[group].summary and (
        not named.command or (named.implied and not prefix.startswith("-"))
    ):
        return commands_in(CATALOG[group].module)
    assert named.command
    pending = bool(named.words) and named.words[-1].startswith("-")  # it may still lack its value
    desk = first_look(named._replace(words=[*named.words, *([""] if pending else [])]), usual)
    parameters = [
        each for panel in panels_of(named.command, desk).values() for each in panel.values()
    ]
    valued = {flag: each for each in parameters if not each.is_switch for flag in each.flags}
    if pending and named.words[-1] in valued:
        return _values(valued[named.words[-1]], named, desk, prefix, ())
    if prefix.startswith("-"):
        return [each.flag for each in parameters if each.flags] + ["--help"]
    given = list(_arguments(named.words, valued))
    arguments = [each for each in parameters if each.is_argument]
    if not arguments or (len(given) >= len(arguments) and not arguments[-1].option.repeat):
        return ()
    return _values(arguments[min(len(given), len(arguments) - 1)], named, desk, prefix, given)


def _arguments(words: Sequence[str], valued: Mapping[str, Parameter]) -> Iterator[str]:
    for before, word in zip(["", *words], words, strict=False):
        if not word.startswith("-") and before not in valued:
            yield word


def _values(
    parameter: Parameter, named: Named, desk: Desk, prefix: str, given: Sequence[str]
) -> Iterable[str]:
    """What a value is, its placeholder in the help says."""
    what = parameter.option.metavar
    if what == "VALUE" and given[:1] == ["place"]:
        what = "PLACE"
    if what in _PLACES:
        return desk.chart.names_starting(prefix, _MOST)
    if what in _FILES:
        return _files(prefix)
    match what:
        case "SHIP":
            return [file.sheet.name for file in desk.ship_files]
        case "DRIVE":
            return systems.drive_names(desk.book)
        case "WHO":
            return [person.name for person in desk.ship.crew]
        case "WHAT" if named.name == "set":
            return subjects(desk.ctx)
        case "HOW":
            return desk.drive.cures(desk.ship.person(given[0]))
        case "WORD" if voyage := desk.ship.voyage:
            return [choice.word for choice in voyage.choices]
        case "LABEL" | "LABEL=N":
            return [label + ("=" if "=" in what else "") for label in _labels(named, desk)]
        case "KEY" | "KEY=VALUE":
            keys = (
                f"{section}.{name}" for section in sections() for name in desk.book.names(section)
            )
            return [key + ("=" if "=" in what else "") for key in keys]
    return _words_of(parameter.kind)


def _labels(named: Named, desk: Desk) -> Iterator[str]:
    for spec in (named.command and named.command.roll_specs) or desk.drive.roll_specs:
        people = [person.name for person in desk.ship.crew] if spec.label.endswith(":") else [""]
        yield from (spec.label + name for name in people)


def _words_of(kind: Any) -> list[str]:
    if get_origin(kind) is Literal:
        return [word for word in get_args(kind) if word]
    return [word for part in get_args(kind) for word in _words_of(part)]


def _files(prefix: str) -> Iterator[str]:
    folder = prefix[: max(prefix.rfind("/"), prefix.rfind("\\")) + 1]
    for path in sorted(expanded(folder).iterdir()):
        if not path.name.startswith("."):
            yield folder + path.name + ("/" if path.is_dir() else "")
