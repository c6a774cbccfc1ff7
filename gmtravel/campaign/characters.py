"""Character files from Foundry (twodsix and mgt2e) and GURPS Character Sheet, as roster rows."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import from_json

from gmtravel.campaign.people import CrewSpec, without_tech_level
from gmtravel.common.errors import BadInput, Mistakes
from gmtravel.common.files import read_text
from gmtravel.common.names import fold, slug
from gmtravel.common.spreadsheet import Row, Table
from gmtravel.common.wording import listed

_SOURCES = "a Foundry actor (twodsix or mgt2e, .json) or a GURPS Character Sheet (.gcs)"


class _Character(NamedTuple):
    name: str
    race: str
    scores: dict[str, object]
    skills: list[tuple[str, int]]


def character_table(path: Path, spec: CrewSpec, warn: Callable[[str], None]) -> Table:
    """Make a row from a character's file, or from each such file in a folder."""
    files = sorted(path.glob("[!.]*")) if path.is_dir() else [path]
    rows, skipped = [], []
    for file in files:
        is_json = file.suffix.lower() in (".json", ".gcs")
        if is_json and (character := _read(file, spec, in_folder=file != path)):
            scores = {
                spec.trait(word): str(v) for word, v in character.scores.items() if v is not None
            }
            cells = [character.name, character.race, _listing(character, spec, warn)]
            rows.append(Row(str(file), cells + [scores.get(name, "") for name in spec.scores]))
        else:
            skipped.append(file.name)
    if not rows:
        raise BadInput(f"{path} holds no character. Give a spreadsheet, {_SOURCES}.")
    if skipped:
        warn(
            f"{path}: these are not character files, and were skipped: {listed(skipped, most=10)}."
        )
    return Table(str(path), str(path), ["name", "race", "skills", *spec.scores], rows)


def _read(file: Path, spec: CrewSpec, in_folder: bool) -> _Character | None:
    """Read a character. Give None for any other JSON, such as a ship."""
    text = read_text(file)
    try:
        match data := from_json(text):
            case {"profile": dict(profile)}:
                scores = {a["attr_id"]: a["calc"]["value"] for a in data.get("attributes", [])}
                skills = [*_gcs_skills(data.get("skills", []))]
                return _Character((profile.get("name") or file.stem).strip(), "", scores, skills)
            case {"type": "traveller" | "npc" | "character"}:
                system = data.get("data") or data["system"]  # `data` before Foundry 10
                if in_folder and system.get("characteristics") is None:
                    return None
                race = system.get("sophont", system).get("species") or ""
                scores = {_words(k): v["value"] for k, v in system["characteristics"].items()}
                skills = [*_foundry_skills(data, system, spec)]
                return _Character(data["name"].strip(), race.strip(), scores, skills)
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        why = f"{error} is missing" if isinstance(error, KeyError) else error
        raise BadInput(f"{file} cannot be read as {_SOURCES}: {why}. Export it again.") from None
    return None


def _words(key: str) -> str:
    """Spell `socialStanding` as `social Standing`, and `jDrive` as `j-Drive`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"^([a-z])(?=[A-Z])", r"\1-", key))


def _foundry_skills(actor: Any, system: Any, spec: CrewSpec) -> Iterator[tuple[str, int]]:
    """Navigation is a ground skill in Traveller, which has Astrogation, but not in Cepheus."""
    items = [fold(item["name"]) for item in actor.get("items", []) if item["type"] == "skills"]
    traveller = system.get("skills") or any("astrogation" in name for name in items)
    aliased = spec.trait("navigation") not in (None, "navigation")
    for name, level in (*_twodsix_skills(actor), *_mgt2e_skills(system, spec)):
        ground = traveller and aliased and fold(name).startswith("navigation")
        yield "Navigation (Ground)" if ground else name, level


def _twodsix_skills(actor: Any) -> Iterator[tuple[str, int]]:
    for item in actor.get("items", []):
        if item["type"] == "skills":
            level = int((item.get("data") or item["system"])["value"])
            if level >= 0:  # an untrained skill is written as -3
                yield item["name"].strip(), level


def _mgt2e_skills(system: Any, spec: CrewSpec) -> Iterator[tuple[str, int]]:
    for key, skill in (system.get("skills") or {}).items():
        if skill.get("trained"):
            name = _words(skill.get("label") or key)
            yield name, int(skill.get("value") or 0)
            for part, speciality in (skill.get("specialities") or {}).items():
                word = f"{name} ({_words(speciality.get('label') or part)})"
                if (level := int(speciality.get("value") or 0)) > 0 or spec.trait(word):
                    yield word, level


def _gcs_skills(skills: Any) -> Iterator[tuple[str, int]]:
    for skill in skills:
        yield from _gcs_skills(skill.get("children") or [])
        # With no points in a skill, its level is only the default from another skill.
        trained = skill.get("points", "calc" in skill and "defaulted_from" not in skill)
        if trained and (level := int(skill["calc"].get("level", 0))) > 0:
            name = skill["name"].strip()
            name += f" ({skill['specialization']})" if skill.get("specialization") else ""
            for blank, filled in skill.get("replacements", {}).items():
                name = name.replace(f"@{blank}@", filled)
            yield name, level


def _listing(character: _Character, spec: CrewSpec, warn: Callable[[str], None]) -> str:
    """Write the Skills cell, with the best level of each skill."""
    best, ignored = {}, []
    for name, level in sorted(character.skills, key=lambda skill: skill[1]):
        word = " ".join(re.sub(r"[,;/]", " ", without_tech_level(name)).split())
        trait = spec.trait(word)
        if trait in spec.scores or (not trait and _taken_for_typo(word, spec)):
            ignored.append(name)
        else:
            best[trait or fold(word), "(" in word] = f"{word}: {level}"
    if ignored:
        warn(f"{character.name}: this game does not use {listed(ignored)}, so it was not imported.")
    return "\n".join(best.values())


def _taken_for_typo(word: str, spec: CrewSpec) -> bool:
    """Say whether a skill is so like one of this game's that a ship's sheet would refuse it."""
    return Mistakes().struck(lambda: spec.traits({word: 0, slug(word): 0}))
