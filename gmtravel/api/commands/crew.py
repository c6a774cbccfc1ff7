"""The people aboard a ship."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from gmtravel import results
from gmtravel.api.command import command
from gmtravel.api.commands.ship import edit_made
from gmtravel.api.request import Request
from gmtravel.campaign.people import Person, PersonSheet, Precaution
from gmtravel.campaign.sheets import ShipFile
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold, match_person
from gmtravel.common.options import Argument, Option, Pairs
from gmtravel.common.records import AnyCase, Name, read
from gmtravel.common.yaml_files import Document

Who = Annotated[str, Argument("Who.", "WHO")]
Scores = Annotated[Pairs, Option("Such as INT=40,STA=37.", "NAME=N", repeat=True)]
Skills = Annotated[Pairs, Option("Such as astrogation=3.", "NAME=N", repeat=True)]


@command("crew list", "ship", "drive")
def list_(request: Request) -> results.CrewList:
    """Who is aboard, with their skills and how they are."""
    ship = request.ship
    return results.CrewList(crew=[results.CrewMember.of(ship, person) for person in ship.crew])


@command("crew show Mara", "ship", "drive")
def show(request: Request, who: Who) -> results.CrewMember:
    """One person's scores, as written and as they are now."""
    return results.CrewMember.of(request.ship, request.ship.person(who))


@command(
    "crew add Mara --race human --score INT=40,STA=37 --skill medical=2", "ship", kind="writes"
)
def add(
    request: Request,
    name: Annotated[Name, Argument("Their name.", "NAME")],
    race: Annotated[str, Option("Their race.", "RACE")] = "",
    role: Annotated[str, Option("Their job aboard.", "TEXT")] = "",
    score: Scores = (),
    skill: Skills = (),
    rolls_as: Annotated[str, Option("The race whose column another uses.", "RACE")] = "",
    precaution: Annotated[
        Precaution, AnyCase, Option("sedate or freeze, on every jump.", "WORD")
    ] = "none",
) -> results.Edited:
    """Add someone to the ship's sheet. A score that the rules need is average unless given."""
    spec = request.drive.crew_spec
    file = _file(request)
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
    person = spec.person(was.with_values(changes))
    _write(request, file, [person])
    return edit_made(request, person.name, person=person, back=index is not None)


@command("crew edit Mara --skill astrogation=2", "ship", kind="writes")
def edit(request: Request, who: Who, score: Scores = (), skill: Skills = ()) -> results.Edited:
    """Change someone's scores or skills on the ship's sheet."""
    spec = request.drive.crew_spec
    file = _file(request)
    person = spec.person(file.sheet.crew[_aboard(file, who)])
    written = {"scores": _paired("--score", score), "skills": _paired("--skill", skill)}
    sheet = read(PersonSheet, Document("", {"name": person.name, **written}))
    scores = spec.traits(sheet.scores)
    skills = spec.traits(sheet.skills)
    if not scores and not skills:
        raise BadInput(f"Give a --score or a --skill. Anything else can be edited in {file.path}.")
    _write(request, file, [person._replace(scores=scores, skills=skills)])
    return edit_made(request, person.name, traits=scores | skills)


@command("crew import pcs.csv", "ship", kind="writes")
def import_(
    request: Request, roster: Annotated[Path, Argument("A spreadsheet, as CSV.", "FILE")]
) -> results.Imported:
    """Add a spreadsheet of people. Anyone already aboard takes its scores and skills."""
    from gmtravel.campaign.roster import read_roster

    file = _file(request)
    people = read_roster(roster, request.drive.crew_spec)
    added = _write(request, file, people)
    updated = [person.name for person in people if person.name not in added]
    return results.Imported(added=list(added), updated=updated)


@command("crew rename Mara Marah", "ship", kind="writes")
def rename(
    request: Request, old: Who, new: Annotated[Name, Argument("The new name.", "NAME")]
) -> results.Edited:
    """Give someone a new name. They keep their history, even if the sheet was edited by hand."""
    from gmtravel.campaign.yaml_edit import edited, give_name, spelt

    file = _file(request)
    stranger = _stranger(request, file, old)
    index = _aboard(file, new if stranger else old)
    sheet = file.sheet.crew[index]
    if stranger and any(key[:2] == (file.sheet.key, sheet.key) for key in request.values):
        remove.function(
            request, stranger
        )  # they have played on under the new name, with nothing owed
    elif not stranger and (other := _index(file, new)) not in (None, index):
        raise BadInput(
            f"The name {new} is taken, now or formerly: {file.where('crew', other or 0)}."
        )
    else:
        with edited(file.path, request.options.dry_run) as draft:
            written = draft.data[spelt(draft.data, "crew")][index]
            give_name(written, sheet.name if stranger else new, stranger or sheet.key)
    return edit_made(request, new, old=stranger or sheet.name)


@command("crew remove Mara", "ship", kind="writes")
def remove(request: Request, who: Who) -> results.Edited:
    """Take someone off the ship. Their part of the sheet is marked, not deleted."""
    from gmtravel.campaign.yaml_edit import child, edited, put

    file = _file(request)
    with edited(file.path, request.options.dry_run) as draft:
        crew = child(draft.data, "crew", [])
        if name := _stranger(request, file, who):
            crew.append({"name": name, "removed": "yes"})
        else:
            name = file.sheet.crew[index := _aboard(file, who)].name
            put(crew[index], "removed", "yes", after="name")
    return edit_made(request, name)


def _write(request: Request, file: ShipFile, people: Sequence[Person]) -> dict[str, None]:
    """Put people on the sheet, over any of the same name. Gives the names that are new to it."""
    from gmtravel.campaign.yaml_edit import child, edited, put
    from gmtravel.campaign.yaml_write import person_written

    spec = request.drive.crew_spec
    known = _indexes(file)
    added: dict[str, None] = {}
    limits.within(len({*known, *(fold(p.name) for p in people)}), limits.PEOPLE, "people")
    with edited(file.path, request.options.dry_run) as draft:
        crew = child(draft.data, "crew", [])
        for person in people:
            written = person_written(person)
            if (index := known.get(fold(person.name))) is None:
                crew.append(written)
                added[person.name] = None
                continue
            for part in ("scores", "skills"):
                for trait, value in written.pop(part, {}).items():
                    traits = child(crew[index], part, {})
                    traits[next((k for k in traits if spec.trait(k) == trait), trait)] = value
            del written["name"]
            for key in written:
                put(crew[index], key, written[key])
            if file.sheet.crew[index].removed:
                put(crew[index], "removed", "no")
    return added


def _file(request: Request) -> ShipFile:
    return request.ship_file(request.options.ship)


def _indexes(file: ShipFile) -> dict[str, int]:
    crew = enumerate(file.sheet.crew)
    return {fold(name): index for index, sheet in crew for name in (sheet.key, sheet.name)}


def _index(file: ShipFile, name: str) -> int | None:
    return _indexes(file).get(fold(name))


def _aboard(file: ShipFile, typed: str) -> int:
    aboard = {sheet.name: index for index, sheet in enumerate(file.sheet.crew) if not sheet.removed}
    return aboard[match_person(typed, aboard)]


def _stranger(request: Request, file: ShipFile, typed: str) -> str | None:
    return next((name for name in request.fleet.strangers(file) if fold(name) == fold(typed)), None)


def _paired(flag: str, words: Pairs) -> dict[str, str]:
    parts = [part.partition("=") for word in words for part in word.split(",")]
    if wrong := [name for name, equals, _ in parts if not equals]:
        raise BadInput(f"{flag} {wrong[0]}: give a name and a number, joined by =.")
    return {name.strip(): value for name, _, value in parts}
