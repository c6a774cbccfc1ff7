"""The people aboard a ship."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from gmtravel.campaign.people import Person, PersonSheet, Precaution
from gmtravel.campaign.sheets import ShipFile
from gmtravel.cli.command import command
from gmtravel.cli.desk import Desk
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold, match_person
from gmtravel.common.options import Argument, Option
from gmtravel.common.records import AnyCase, Name, read
from gmtravel.common.report import Grid, Line, Report, Row, pairs
from gmtravel.common.wording import counted, listed
from gmtravel.common.yaml_files import Document
from gmtravel.travel.standing import person_facts

Who = Annotated[str, Argument("Who.", "WHO")]
Pairs = tuple[str, ...]
Scores = Annotated[Pairs, Option("Such as INT=40,STA=37.", "NAME=N", repeat=True)]
Skills = Annotated[Pairs, Option("Such as astrogation=3.", "NAME=N", repeat=True)]
_MOST_LISTED = 200


@command("crew list", "ship", "drive")
def list_(desk: Desk) -> Report:
    """Who is aboard, with their skills and how they are."""
    ship = desk.ship
    rows = [
        Row((person.name, person.race, person.role, _traits(person.skills), _health(person)))
        for person in ship.crew[:_MOST_LISTED]
    ]
    table = Grid(("Name", "Race", "Role", "Skills", "Health"), rows)
    blocks = [table if rows else Line("Nobody is aboard.")]
    if len(ship.crew) > len(rows):
        blocks.append(Line(f"--json has all {len(ship.crew):,}.", "quiet"))
    return Report(blocks, {"crew": [person_facts(ship, person) for person in ship.crew]})


@command("crew show Mara", "ship", "drive")
def show(desk: Desk, who: Who) -> Report:
    """One person's scores, as written and as they are now."""
    ship = desk.ship
    person = desk.ship.person(who)
    now = ship.scores(person)
    scores = ", ".join(
        f"{name} {now[name]}" + (f" (of {score})" if now[name] != score else "")
        for name, score in person.scores.items()
    )
    rows = (
        *(("Race", person.race), ("Role", person.role), ("Scores", scores)),
        *(("Skills", _traits(person.skills)), ("Health", _health(person))),
        ("Precaution", person.precaution.replace("none", "")),
        *((each.name, each.effect) for each in person.conditions),
    )
    return Report(
        [Line(person.name, "title"), pairs(*(row for row in rows if row[1]))],
        person_facts(ship, person),
    )


@command(
    "crew add Mara --race human --score INT=40,STA=37 --skill medical=2", "ship", kind="writes"
)
def add(
    desk: Desk,
    name: Annotated[Name, Argument("Their name.", "NAME")],
    race: Annotated[str, Option("Their race.", "RACE")] = "",
    role: Annotated[str, Option("Their job aboard.", "TEXT")] = "",
    score: Scores = (),
    skill: Skills = (),
    rolls_as: Annotated[str, Option("The race whose column another uses.", "RACE")] = "",
    precaution: Annotated[
        Precaution, AnyCase, Option("sedate or freeze, on every jump.", "WORD")
    ] = "none",
) -> Report:
    """Add someone to the ship's sheet. A score that the rules need is average unless given."""
    spec = desk.drive.crew_spec
    file = _file(desk)
    index = _index(file, name)
    if index is not None and not file.sheet.crew[index].removed:
        raise BadInput(f"The name {name} is taken, now or formerly: {file.where('crew', index)}.")
    written = {"name": name, "race": race, "role": role, "rolls_as": rolls_as}
    traits = {"scores": _paired("--score", score), "skills": _paired("--skill", skill)}
    typed = read(PersonSheet, Document("", {**written, **traits, "precaution": precaution}))
    # Someone who comes back is as they were, but for what is typed now.
    was = PersonSheet(name=name) if index is None else file.sheet.crew[index]
    scores = dict.fromkeys(spec.required, spec.average) | spec.traits(was.scores)
    changes = {
        **typed.model_dump(exclude_defaults=True),
        "name": was.name,
        "race": race or was.race or "".join(spec.races[:1]),
        "scores": scores | spec.traits(typed.scores),
        "skills": spec.traits(was.skills) | spec.traits(typed.skills),
    }
    person = spec.person(was.but(**changes))
    _write(desk, file, [person])
    name = person.name
    about = "; ".join(filter(None, (person.race, _traits(person.scores), _traits(person.skills))))
    aboard = "is aboard" if index is None else "is back aboard, with their history"
    said = f"{name} {aboard}: {about}." if about else f"{name} {aboard}."
    return Report([Line(said, "good")], {"name": name})


@command("crew edit Mara --skill astrogation=2", "ship", kind="writes")
def edit(desk: Desk, who: Who, score: Scores = (), skill: Skills = ()) -> Report:
    """Change someone's scores or skills on the ship's sheet."""
    spec = desk.drive.crew_spec
    file = _file(desk)
    person = spec.person(file.sheet.crew[_aboard(file, who)])
    written = {"scores": _paired("--score", score), "skills": _paired("--skill", skill)}
    sheet = read(PersonSheet, Document("", {"name": person.name, **written}))
    scores = spec.traits(sheet.scores)
    skills = spec.traits(sheet.skills)
    if not scores and not skills:
        raise BadInput(f"Give a --score or a --skill. Anything else can be edited in {file.path}.")
    _write(desk, file, [person._replace(scores=scores, skills=skills)])
    said = f"{person.name} now has {_traits(scores | skills)}."
    return Report([Line(said, "good")], {"name": person.name})


@command("crew import pcs.csv", "ship", kind="writes")
def import_(
    desk: Desk, roster: Annotated[Path, Argument("A spreadsheet, as CSV.", "FILE")]
) -> Report:
    """Add a spreadsheet of people. Anyone already aboard takes its scores and skills."""
    from gmtravel.campaign.roster import read_roster

    file = _file(desk)
    people = read_roster(roster, desk.drive.crew_spec)
    added = _write(desk, file, people)
    updated = [person.name for person in people if person.name not in added]
    lines = [
        Line(f"{verb} {counted(len(names), 'person', 'people')}: {listed(names, most=8)}.", "good")
        for verb, names in (("Added", list(added)), ("Updated", updated))
        if names
    ]
    return Report(lines, {"added": list(added), "updated": updated})


@command("crew rename Mara Marah", "ship", kind="writes")
def rename(desk: Desk, old: Who, new: Annotated[Name, Argument("The new name.", "NAME")]) -> Report:
    """Give someone a new name. They keep their history, even if the sheet was edited by hand."""
    from gmtravel.campaign.yaml_edit import edited, give_name, spelt

    file = _file(desk)
    stranger = _stranger(desk, file, old)
    index = _aboard(file, new if stranger else old)
    sheet = file.sheet.crew[index]
    if stranger and any(key[:2] == (file.sheet.key, sheet.key) for key in desk.values):
        remove.function(desk, stranger)  # they have played on under the new name, with nothing owed
    elif not stranger and (other := _index(file, new)) not in (None, index):
        raise BadInput(
            f"The name {new} is taken, now or formerly: {file.where('crew', other or 0)}."
        )
    else:
        with edited(file.path, desk.options.dry_run) as draft:
            written = draft.data[spelt(draft.data, "crew")][index]
            give_name(written, sheet.name if stranger else new, stranger or sheet.key)
    return Report([Line(f"{stranger or sheet.name} is now {new}.", "good")], {"name": new})


@command("crew remove Mara", "ship", kind="writes")
def remove(desk: Desk, who: Who) -> Report:
    """Take someone off the ship. Their part of the sheet is marked, not deleted."""
    from gmtravel.campaign.yaml_edit import child, edited, put

    file = _file(desk)
    with edited(file.path, desk.options.dry_run) as draft:
        crew = child(draft.data, "crew", [])
        if name := _stranger(desk, file, who):
            crew.append({"name": name, "removed": "yes"})
        else:
            name = file.sheet.crew[index := _aboard(file, who)].name
            put(crew[index], "removed", "yes", after="name")
    said = f"{name} has left the ship. `crew add` brings them back as they were."
    return Report([Line(said, "good")], {"name": name})


def _write(desk: Desk, file: ShipFile, people: Sequence[Person]) -> dict[str, None]:
    """Put people on the sheet, over any of the same name. Gives the names that are new to it."""
    from gmtravel.campaign.yaml_edit import child, edited, put
    from gmtravel.campaign.yaml_write import person_written

    spec = desk.drive.crew_spec
    known = _indexes(file)
    added: dict[str, None] = {}
    limits.within(len({*known, *(fold(p.name) for p in people)}), limits.PEOPLE, "people")
    with edited(file.path, desk.options.dry_run) as draft:
        crew = child(draft.data, "crew", [])
        for person in people:
            written = person_written(person)
            if (index := known.get(fold(person.name))) is None:
                crew.append(written)
                added[person.name] = None
                continue
            for part in ("scores", "skills"):
                for trait, value in written.pop(part, {}).items():
                    traits: Any = child(crew[index], part, {})
                    traits[next((k for k in traits if spec.trait(k) == trait), trait)] = value
            del written["name"]
            for key in written:
                put(crew[index], key, written[key])
            if file.sheet.crew[index].removed:
                put(crew[index], "removed", "no")
    return added


def _file(desk: Desk) -> ShipFile:
    return desk.ship_file(desk.options.ship)


def _indexes(file: ShipFile) -> dict[str, int]:
    crew = enumerate(file.sheet.crew)
    return {fold(name): index for index, sheet in crew for name in (sheet.key, sheet.name)}


def _index(file: ShipFile, name: str) -> int | None:
    return _indexes(file).get(fold(name))


def _aboard(file: ShipFile, typed: str) -> int:
    aboard = {sheet.name: index for index, sheet in enumerate(file.sheet.crew) if not sheet.removed}
    return aboard[match_person(typed, aboard)]


def _stranger(desk: Desk, file: ShipFile, typed: str) -> str | None:
    return next((name for name in desk.fleet.strangers(file) if fold(name) == fold(typed)), None)


def _paired(flag: str, words: Pairs) -> dict[str, str]:
    parts = [part.partition("=") for word in words for part in word.split(",")]
    if wrong := [name for name, equals, _ in parts if not equals]:
        raise BadInput(f"{flag} {wrong[0]}: give a name and a number, joined by =.")
    return {name.strip(): value for name, _, value in parts}


def _traits(traits: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in traits.items())


def _health(person: Person) -> str:
    ills = dict.fromkeys(each.label for each in person.conditions)
    return "dead" if person.dead else ", ".join(ills) or "well"
