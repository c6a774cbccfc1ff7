"""Data as YAML, and new campaign files made from the commented templates."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import Template
from textwrap import shorten
from typing import Any

from gmtravel.campaign.people import Crew, Person
from gmtravel.campaign.sheets import FORMAT
from gmtravel.campaign.ship import Settings
from gmtravel.common.names import fold
from gmtravel.common.options import parameters_of, spoken
from gmtravel.common.yaml_files import MERGE_KEY, NULLS

_TEMPLATES = Path(__file__).parent / "templates"
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_PLAIN = re.compile(r"(?:[\w+(<=]|-\d)(?:[^:#]|:(?=\S)|(?<=\S)#)*(?<! )")
_FLOW_MARKS = re.compile(r"[][{},:?]")
_SHORT = 20


class OneLine(dict[str, Any]):
    """A mapping that is written on one line."""


def scalar(text: str, *, in_flow: bool = False) -> str:
    """Text as YAML, quoted only if it has to be: it will be read as text whatever it spells."""
    special = text in (MERGE_KEY, *NULLS) or (in_flow and _FLOW_MARKS.search(text))
    if text.isprintable() and _PLAIN.fullmatch(text) and not special:
        return text
    whole = text.encode(errors="replace").decode()  # YAML cannot hold half a character
    escaped = (
        each if each.isprintable() else ascii(each)[1:-1]
        for each in whole.replace("\\", "\\\\").replace('"', '\\"')
    )
    return f'"{"".join(escaped)}"'


def flow(data: Any) -> str:
    if isinstance(data, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(part)}" for key, part in data.items()) + "}"
    if isinstance(data, list):
        return f"[{', '.join(map(flow, data))}]"
    return scalar(data, in_flow=True)


def fits_a_line(data: Any) -> bool:
    if isinstance(data, list):
        return all(isinstance(part, str) and len(part) < _SHORT for part in data)
    return isinstance(data, str | OneLine) or not data


def block_lines(data: Any, *, spread: bool = False) -> list[str]:
    """Write data as YAML lines. With `spread`, even a short list has a line for each item."""
    if fits_a_line(data) and not spread:
        return [scalar(data) if isinstance(data, str) else flow(data)]
    lines = []
    if isinstance(data, list):
        for first, *rest in map(block_lines, data):
            lines += [f"- {first}", *_indented(rest)]
        return lines
    for key, part in data.items():
        if fits_a_line(part):
            lines.append(f"{scalar(key)}: {block_lines(part)[0]}")
        else:
            lines += [f"{scalar(key)}:", *_indented(block_lines(part))]
    return lines


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _filled(template: str, **values: object) -> str:
    return Template((_TEMPLATES / template).read_text("utf-8")).substitute(values)


def campaign_text(
    name: str, calendar: str, start: str, charts: Sequence[str], ship: str, unit: str | None
) -> str:
    texts = {"name": name, "calendar": calendar, "start": start, "ship": ship}
    written = {key: scalar(text) for key, text in texts.items()}
    return _filled(
        "campaign.yaml",
        format=FORMAT,
        charts=flow(list(charts)),
        unit=f"unit: {unit}" if unit else "# unit: pc",
        **written,
    )


def house_rules_text() -> str:
    return _filled("house-rules.yaml")


def ship_text(
    name: str,
    drive: str,
    settings: type[Settings],
    at: str,
    crew: Iterable[Person],
    date: str = "",
    *,
    party: bool,
    tank: float | None = None,
) -> str:
    people = [line_written(line) for line in Crew(crew).lines.values()]
    return _filled(
        "ship.yaml",
        name=scalar(name),
        drive=scalar(drive),
        at=scalar(at),
        party=spoken(party),
        date=f"date: {scalar(date)}\n" if date else "",
        tank=f"tank: {tank:.15g}" if tank else "# tank: 40",
        settings="".join(_setting_lines(settings)),
        crew="\n".join(_indented(block_lines(people, spread=True))),
    )


def _setting_lines(settings: type[Settings]) -> Iterable[str]:
    options = parameters_of(settings)
    for name, field in settings.model_fields.items():
        if name not in options or not options[name].option.once:
            written = f"#  {name}: {'' if field.default in (None, ()) else spoken(field.default)}"
            yield f"{written:30} # {shorten(settings.about(name), 66, placeholder='...')}\n"


def line_written(people: Sequence[Person]) -> dict[str, Any]:
    """Give the sheet's entry for one person or one group."""
    person = people[0]
    fields = {
        "name": person.line_name,
        "count": person.group and str(len(people)),
        "race": person.race,
        "rolls_as": person.rolls_as,
        "role": person.role,
        "scores": OneLine((name, str(score)) for name, score in person.scores.items()),
        "skills": OneLine((name, str(level)) for name, level in person.skills.items()),
        "precaution": person.precaution.replace("none", ""),
        "posts": ", ".join(person.posts),
    }
    return {key: value for key, value in fields.items() if value}


def free_ship_path(folder: Path, name: str) -> Path:
    """A file name that is safe on every system, and not yet taken."""
    words = (re.sub(r"[^a-z0-9]", "", fold(word)) for word in name.split())
    stem = "-".join(filter(None, words))[:40]
    stem = stem if stem and not _RESERVED_ON_WINDOWS.fullmatch(stem) else "ship"
    path = folder / "ships" / f"{stem}.yaml"
    count = 1
    while path.exists():
        count += 1
        path = path.with_stem(f"{stem}-{count}")
    return path
