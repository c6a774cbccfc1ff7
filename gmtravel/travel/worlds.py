"""Describes a system in words, from its Traveller profile or from its chart's worlds."""

import re
from collections.abc import Iterable, Iterator, Mapping

from gmtravel.charts.columns import star_letter
from gmtravel.charts.places import System, World
from gmtravel.common.names import fold
from gmtravel.common.records import Amount
from gmtravel.common.wording import counted, listed, number, sentence
from gmtravel.rulebook.book import Rules

_DIGITS = {digit: value for value, digit in enumerate("0123456789ABCDEFGHJKL")}
_PROFILE = re.compile(r"([\w?]{7})(?:-([\w?]?))?")
_REMARK = re.compile(r"[(\[{].*?[)\]}]\S*|[^\s,]+")
_LARGE_NUMBERS = {"trillion": 10**12, "billion": 10**9, "million": 10**6}
_LONGEST_NOTE = 160  # characters; a longer note is left for `chart show`


class WorldRules(Rules):
    section = "worlds"
    starports: dict[str, str]
    diameters: dict[str, Amount]
    gravities: dict[str, Amount]
    atmospheres: dict[str, str]
    protection: dict[str, str]
    water: dict[str, Amount]
    seas: dict[str, str]
    governments: dict[str, str]
    laws: dict[str, str]
    trade_codes: dict[str, str]
    kinds: dict[str, str]
    populations: dict[str, str]
    trades: dict[str, str]
    peoples: dict[str, str]
    suns: dict[str, str]


def on_arrival(rules: WorldRules, system: System, typed: str = "") -> str:
    """Give a few sentences to read aloud. They never hold a secret, whoever is looking."""
    said = list(_profile(rules, system, in_full=False))
    worlds = [world for world in system.worlds if not world.secret]
    worlds.sort(key=lambda world: fold(world.name) != fold(typed))  # the typed world comes first
    notes = [system.notes]
    if not said:
        said += _sun(rules, system)
        if worlds:
            main = worlds.pop(0)
            said += _world(rules, main) or [f"The main world here is {main.name}."]
            notes.insert(0, main.notes)
    if others := [world.name for world in worlds if world.name != system.place.name]:
        said.append(f"The system also has {listed(others, most=4)}.")
    if system.zone == "amber":
        said.append("This is an amber zone.")
    return _paragraph([*said, *(note for note in notes if len(note) <= _LONGEST_NOTE)])


def in_full(rules: WorldRules, system: System) -> list[str]:
    """Give a paragraph for the system's profile or sun, and one for each world."""
    paragraphs = [
        _paragraph(_profile(rules, system, in_full=True)) or _paragraph(_sun(rules, system))
    ]
    for world in system.worlds:
        notes = f"{world.name}: {world.notes}" if world.notes else ""
        said = _world(rules, world)
        paragraph = _paragraph([*said, world.notes] if said else [notes])
        paragraphs.append(f"Secret: {paragraph}" if paragraph and world.secret else paragraph)
    return list(filter(None, paragraphs))


def remarks(rules: WorldRules, system: System) -> list[str]:
    """List a Traveller world's remarks, with the trade codes spelled out."""
    meanings = (
        (each, _meaning(rules.trade_codes, each)) for each in _REMARK.findall(system.remarks)
    )
    return [f"{meaning} ({code})" if meaning else code for code, meaning in meanings]


def _profile(rules: WorldRules, system: System, *, in_full: bool) -> Iterator[str]:
    """Describe a Traveller profile. Unknown digits are left out."""
    profile = _PROFILE.fullmatch(system.uwp.upper())
    if not profile or not (profile[0] if in_full else profile[1]).strip("X?-"):
        return
    port, size, air, water, population, government, law = list(profile[1])
    kinds = [word for code, word in rules.kinds.items() if code.lower() in system.tags]
    kind = " ".join([*kinds[:2], "world"])
    nature = []
    if in_full and size in rules.diameters:
        nature.append(f"a diameter of {number(rules.diameters[size])} km")
    if size in rules.gravities:
        nature.append(f"{number(rules.gravities[size])} g gravity")
    if (cover := rules.water.get(water)) is not None:
        nature.append(f"{number(cover)}% {rules.seas.get(air, 'water')}" if cover else "no water")
    if air in rules.atmospheres:
        nature.append(rules.atmospheres[air])
    has = f" with {listed(nature)}" if nature else ""
    name = system.place.name.partition(" (")[0]  # without the hex that tells namesakes apart
    yield f"{name} is {'an' if kind[0] in 'aeiou' else 'a'} {kind}{has}."
    if air in rules.protection:
        yield f"You need {rules.protection[air]} outdoors."
    people = _head_count(population, system.pbg[:1])
    inhabited = people != "no people"
    government = rules.governments.get(government, "") if inhabited else ""
    if society := listed(filter(None, (people, government, rules.starports.get(port)))):
        yield f"It has {society}."
    if inhabited and law in _DIGITS and (levels := [key for key in rules.laws if key <= law]):
        yield f"The law bans {rules.laws[max(levels)]}."
    if in_full and profile[2] in _DIGITS and (inhabited or profile[2] != "0"):
        yield f"Its tech level is {_DIGITS[profile[2]]}."
    bodies = zip(system.pbg[1:], ("asteroid belt", "gas giant"), strict=False)
    counts = [counted(_DIGITS[digit], body) for digit, body in bodies if _DIGITS.get(digit)]
    if in_full and counts:
        yield f"The system has {listed(counts)}."


def _head_count(digit: str, multiplier: str) -> str:
    """Say how many people a population digit and the first digit of PBG stand for."""
    if digit not in _DIGITS:
        return ""
    times = _DIGITS.get(multiplier, 0)
    if digit == "0":
        return counted(times, "inhabitant") if times else "no people"
    count = (times or 1) * 10 ** _DIGITS[digit]
    large = (f"{count // size:,} {name}" for name, size in _LARGE_NUMBERS.items() if count >= size)
    return f"{'' if times else 'at least '}{next(large, number(count))} people"


def _world(rules: WorldRules, world: World) -> list[str]:
    """Describe one of a chart's worlds. The list is empty if the chart gives only its name."""
    said = []
    kind = world.population and _meaning(rules.populations, world.population)
    if world.population and not kind:
        said.append(f"Its population is {world.population}.")
    people = listed(_meaning(rules.peoples, each) or each for each in world.people)
    trade = listed(_meaning(rules.trades, each) or each for each in world.trade)
    if life := list(filter(None, (people and f"are {people}", trade and f"work in {trade}"))):
        said.append(f"Its people {', and they '.join(life)}.")
    nature = []
    if world.gravity is not None:
        nature.append(f"gravity is {number(world.gravity)} g")
    if world.day_hours is not None:
        nature.append(f"a day lasts {counted(world.day_hours, 'hour')}")
    if nature:
        said.append(sentence(f"{', and '.join(nature)}."))
    return [f"{world.name} is {kind or 'a world'} in this system.", *said] if kind or said else []


def _sun(rules: WorldRules, system: System) -> list[str]:
    sun = system.star and rules.suns.get(star_letter(system.star))
    return [f"{system.place.name} has {sun}."] if sun else []


def _meaning(table: Mapping[str, str], code: str) -> str:
    return next((words for key, words in table.items() if key.lower() == code.lower()), "")


def _paragraph(sentences: Iterable[str]) -> str:
    """Join sentences, adding a full stop to any note that ends without one."""
    said = (" ".join(each.split()) for each in sentences)
    return " ".join(f"{each}." if each[-1].isalnum() else each for each in said if each)
