"""Writes `gmtravel/api/methods.pyi`, from which an editor learns each command's signature."""

import re
from collections.abc import Iterable, Iterator, Sequence
from inspect import Parameter as Slot
from textwrap import fill, indent
from typing import Literal

from gmtravel import systems
from gmtravel.api.catalog import all_commands
from gmtravel.api.command import Command
from gmtravel.api.methods import method_name, shared_options, slots_for
from gmtravel.common.options import parameters_of
from gmtravel.rulebook.book import open_rulebook

Keywords = dict[str, str]  # the type of each, as it is written
_HEAD = """\
# `python docs/refresh.py` writes this file from the commands' declarations. Do not edit it.
# ruff: noqa
# fmt: off
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from os import PathLike
from typing import Literal, TypedDict, Unpack, overload

from gmtravel import results
"""


def stub() -> str:
    book, commands = open_rulebook(), dict(all_commands())
    drives = {
        name: parameters_of(systems.drive_named(name, book).settings)
        for name in systems.drive_names(book)
    }
    of_any_drive = [each for options in drives.values() for each in options.values()]
    init = commands["init"]
    new_campaign = (each for each in init.own.values() if not each.is_argument)
    records = {"NewCampaignOptions": _keywords(slots_for(new_campaign))}
    methods: list[str] = []
    for name, command in commands.items():
        settings = [drives[command.drives[0]][each] for each in command.settings]
        own = slots_for([*command.own.values(), *settings])
        shared = [*shared_options(command), *(of_any_drive if command.voyage else ())]
        taken = {slot.name for slot in own}
        keywords = _keywords(slot for slot in slots_for(shared) if slot.name not in taken)
        # Commands that share the same options use the record of the first of them.
        record = next((each for each in records if records[each] == keywords), None)
        record = record or f"_{name.title().replace(' ', '')}Options"
        records[record] = keywords
        methods += _overloads(command, own, record)
    return "\n".join([_HEAD, *_records(records), "class Methods:", *methods, ""])


def _written(kind: object) -> str:
    text = kind.__name__ if type(kind) is type else str(kind)
    return re.sub(r"\b[a-z.]+\.", "", text)  # without the names of modules


def _keywords(slots: Iterable[Slot]) -> Keywords:
    """Where several drives have an option of one name, it takes whatever any of them takes."""
    kinds = {}
    for slot in slots:
        kinds[slot.name] = kinds.get(slot.name, slot.annotation) | slot.annotation
    return {name: _written(kind) for name, kind in kinds.items()}


def _records(records: dict[str, Keywords]) -> Iterator[str]:
    """Write each set of keywords as a `TypedDict` that extends the largest one within it."""
    earlier = {"TypedDict": {}}
    for name, keywords in sorted(records.items(), key=lambda item: len(item[1])):
        base = next(each for each in reversed(earlier) if earlier[each].items() <= keywords.items())
        yield f"class {name}({base}, total=False):"
        yield from (f"    {k}: {kind}" for k, kind in keywords.items() if k not in earlier[base])
        yield ""
        earlier[name] = keywords


def _overloads(command: Command, own: Sequence[Slot], record: str) -> Iterator[str]:
    """Write the method once, or once for each result if an option changes what it gives."""
    usual = [slot for slot in own if slot.name not in command.gives_with]
    forms = [(usual, [command.gives])]
    for slot in own:
        if gives := command.gives_with.get(slot.name):
            kind = Literal[True] if slot.annotation is bool else slot.annotation
            forms.append(([*usual, slot.replace(default=Slot.empty, annotation=kind)], [gives]))
    if command.gives_with:
        forms.append((own, [command.gives, *dict.fromkeys(command.gives_with.values())]))
    for slots, kinds in forms:
        gives = " | ".join(f"results.{kind.__name__}" for kind in kinds)
        parts = ["self", *_parameters(slots), f"**options: Unpack[{record}]) -> {gives}:"]
        unbroken = ", ".join(part.replace(" ", "\0") for part in parts)
        heading = f"def\0{method_name(command)}({unbroken}"
        lines = fill(heading, 96, subsequent_indent=" " * 8, break_long_words=False)
        decorator = "@overload\n" if command.gives_with else ""
        docstring = indent(f'"""{command.help}"""', "    ")
        yield indent(f"{decorator}{lines}\n{docstring}".replace("\0", " "), "    ")


def _parameters(slots: Iterable[Slot]) -> Iterator[str]:
    starred = False
    for slot in slots:
        if slot.kind is Slot.KEYWORD_ONLY and not starred:
            yield "*"
        starred = slot.kind is not Slot.POSITIONAL_OR_KEYWORD
        star = "*" if slot.kind is Slot.VAR_POSITIONAL else ""
        default = "" if slot.default is Slot.empty else " = ..."
        yield f"{star}{slot.name}: {_written(slot.annotation)}{default}"
