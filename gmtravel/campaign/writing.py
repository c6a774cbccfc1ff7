"""New campaign files, made from the commented templates."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import Template
from textwrap import shorten
from typing import Any

from gmtravel.campaign.editing import dumped, one_line, scalar
from gmtravel.campaign.people import Person
from gmtravel.campaign.sheets import FORMAT
from gmtravel.campaign.ship import Settings
from gmtravel.common.names import fold
from gmtravel.common.options import parameters_of, spoken

_TEMPLATES = Path(__file__).parent / "templates"
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def _filled(template: str, **values: object) -> str:
    return Template((_TEMPLATES / template).read_text("utf-8")).substitute(values)


def campaign_text(
    name: str, calendar: str, start: str, charts: Sequence[str], ship: str, unit: str | None
) -> str:
    texts = {"name": name, "calendar": calendar, "start": start, "ship": ship}
    written = {key: scalar(text) for key, text in texts.items()}
    listed = dumped(one_line(list(charts))).strip()
    return _filled(
        "campaign.yaml",
        format=FORMAT,
        charts=listed,
        unit=f"unit: {unit}" if unit else "# unit: pc",
        **written,
    )


def house_rules_text() -> str:
    return _filled("house-rules.yaml")


def ship_text(
    name: str, drive: str, settings: type[Settings], at: str, crew: Iterable[Person], date: str = ""
) -> str:
    people = [person_written(person) for person in crew]
    return _filled(
        "ship.yaml",
        name=scalar(name),
        drive=scalar(drive),
        at=scalar(at),
        date=f"date: {scalar(date)}\n" if date else "",
        settings="".join(_setting_lines(settings)),
        crew=dumped(people).rstrip("\n") if people else "",
    )


def _setting_lines(settings: type[Settings]) -> Iterable[str]:
    options = parameters_of(settings)
    for name, field in settings.model_fields.items():
        if name not in options or not options[name].option.once:
            written = f"#  {name}: {'' if field.default in (None, ()) else spoken(field.default)}"
            yield f"{written:30} # {shorten(settings.about(name), 66, placeholder='...')}\n"


def person_written(person: Person) -> dict[str, Any]:
    fields = {
        "name": person.name,
        "race": person.race,
        "rolls_as": person.rolls_as,
        "role": person.role,
        "scores": dict(person.scores),
        "skills": dict(person.skills),
        "precaution": person.precaution.replace("none", ""),
    }
    return {key: one_line(value) for key, value in fields.items() if value}


def free_ship_path(folder: Path, name: str) -> Path:
    """A file name that is safe on every system, and not yet taken."""
    words = (re.sub(r"[^a-z0-9]", "", fold(word)) for word in name.split())
    stem = "-".join(filter(None, words))[:40]
    stem = stem if stem and not _RESERVED_ON_WINDOWS.fullmatch(stem) else "ship"
    path, count = folder / "ships" / f"{stem}.yaml", 1
    while path.exists():
        path = path.with_stem(f"{stem}-{(count := count + 1)}")
    return path
