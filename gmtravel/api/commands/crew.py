"""List, show, add, edit, import, move, rename or remove people."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, cast

from gmtravel import results
from gmtravel.api import moving
from gmtravel.api.command import command
from gmtravel.api.options import ROLLING
from gmtravel.api.session import Session
from gmtravel.campaign.people import Crew, Person, PersonSheet, Precaution
from gmtravel.campaign.sheets import ShipFile
from gmtravel.campaign.yaml_edit import child, edited, give_name, put, spelt
from gmtravel.campaign.yaml_write import line_written
from gmtravel.common import limits
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold, match_person
from gmtravel.common.options import Argument, Option, Pairs
from gmtravel.common.records import AnyCase, Counting, Name, read
from gmtravel.common.yaml_files import Document
from gmtravel.travel.context import Act

HELP_PANEL = "The campaign"
Who = Annotated[str, Argument("The person's name.", "WHO")]
Scores = Annotated[Pairs, Option("Scores, such as INT=40,STA=37.", "NAME=N", repeat=True)]
Skills = Annotated[Pairs, Option("Skills, such as astrogation=3.", "NAME=N", repeat=True)]


Upp = Annotated[str, Option("Six Traveller scores at once, such as 7A8965.", "UPP")]
Race = Annotated[str, Option("Their race.", "RACE")]
Role = Annotated[str, Option("Their job aboard, in your own words.", "TEXT")]
Posts = Annotated[
    tuple[str, ...], Option("A skill that they always roll for, or none.", "SKILL", repeat=True)
]
RollsAs = Annotated[str, Option("The race to use in the game's tables.", "RACE")]
Precautions = Annotated[
    Precaution, AnyCase, Option("sedate, freeze or none, on every jump.", "WORD")
]
Count = Annotated[Counting | None, Option("Make a group of this many identical people.", "N")]


@command("crew list", "ship", "drive")
def list_(session: Session) -> results.CrewList:
    """List the people aboard, with their skills and health."""
    berths = session.fleet.ashore_as_known(session.players) if session.file else ()
    ashore = [
        results.Ashore(name=first.line_name, count=1 + len(rest), place=berth.place.name)
        for berth, (first, *rest) in berths
        if berth.place
    ]
    return results.CrewList(crew=results.CrewMember.all(session.ship), ashore=ashore)


@command("crew show Mara", "ship", "drive")
def show(session: Session, who: Who) -> results.CrewMember:
    """Show one person's scores, skills and health."""
    return results.CrewMember.of(session.ship, session.ship.people(who))


@command(
    "crew add Mara --race human --score INT=40,STA=37 --skill medical=2", "ship", kind="writes"
)
def add(
    session: Session,
    name: Annotated[Name, Argument("Their name.", "NAME")],
    race: Race = "",
    role: Role = "",
    score: Scores = (),
    skill: Skills = (),
    upp: Upp = "",
    post: Posts = (),
    rolls_as: RollsAs = "",
    precaution: Precautions = "none",
    count: Count = None,
) -> results.Edited:
    """Add a person or a group to the ship's crew.

    If you leave out a score that the rules need, an average score is used.
    """
    file = session.ship_file(session.common.ship)
    index = _indexes(file).get(fold(name))
    if index is not None and not file.sheet.crew[index].removed:
        raise _taken(name, file, index)
    if fold(name) in (fold(each.line_name) for each in _visitors(session, file)):
        raise BadInput(f"{name} is aboard already, from another ship.")
    # Someone who comes back is as they were, but for what is typed now.
    was = PersonSheet(name=name) if index is None else file.sheet.crew[index]
    sheet = session.drive.crew_spec.completed(_as_typed(session, was))
    person = session.drive.crew_spec.person(sheet)
    _write(session, file, person.times(sheet.count))
    return results.Edited(
        name=person.name,
        _change="added" if index is None else "back",
        _person=person,
        _count=sheet.count,
    )


@command("crew edit Mara --skill astrogation=2", "ship", kind="writes")
def edit(
    session: Session,
    who: Who,
    race: Race = "",
    role: Role = "",
    score: Scores = (),
    skill: Skills = (),
    upp: Upp = "",
    post: Posts = (),
    rolls_as: RollsAs = "",
    precaution: Precautions = "none",
    count: Count = None,
) -> results.Edited:
    """Change someone on the ship's sheet."""
    file = _file(session, who)
    if len(session.own) == 1:
        raise BadInput(f"Say what to change: see `crew edit --help`. Or edit {file.path}.")
    sheet = _as_typed(session, file.sheet.crew[_aboard(file, who)])
    person = session.drive_of(file).crew_spec.person(sheet)
    cleared = [name for name in ("role", "rolls_as", "precaution") if name in session.own]
    _write(session, file, person.times(sheet.count), [*cleared, "posts"] if post else cleared)
    return results.Edited(name=person.name, _change="edited", _person=person, _count=sheet.count)


def _as_typed(session: Session, was: PersonSheet) -> PersonSheet:
    """Apply the options of `add` or `edit` to a person's entry on the sheet."""
    spec, own = session.drive.crew_spec, dict(session.own)
    written = {key: own[key] for key in own if key in PersonSheet.model_fields}
    for key in ("score", "skill"):
        written[f"{key}s"] = _paired(f"--{key}", cast(Pairs, own.get(key, ())))
    if "upp" in own:
        from gmtravel.campaign.roster import upp_scores

        written["scores"] = upp_scores(str(own["upp"])) | cast(dict[str, str], written["scores"])
    typed = read(PersonSheet, Document("", {**written, "name": was.name}))
    changes = {key: getattr(typed, key) for key in written if key != "name"}
    # A skill that is given as a score still replaces its old value.
    scores, skills = spec.traits(typed.scores), spec.traits(typed.skills)
    changes["scores"] = spec.traits(was.scores) | scores
    changes["skills"] = {name: scores.get(name, n) for name, n in spec.traits(was.skills).items()}
    changes["skills"] |= skills
    if "post" in own:
        changes["posts"] = tuple(each for each in cast(Pairs, own["post"]) if fold(each) != "none")
    return was.with_values(changes)


@command("crew import pcs.csv", "ship", kind="writes")
def import_(
    session: Session,
    roster: Annotated[
        tuple[Path, ...], Argument("Spreadsheets, character files or folders.", "FILE", repeat=True)
    ],
) -> results.Imported:
    """Add people from a spreadsheet or from character files.

    Anyone who is already aboard gets the scores and skills in the file, and keeps the rest.
    """
    from gmtravel.campaign.roster import read_roster

    file = session.ship_file(session.common.ship)
    spec, warn = session.drive.crew_spec, session.warnings.append
    aboard = {name: file.sheet.crew[index] for name, index in _indexes(file).items()}
    people = [person for path in roster for person in read_roster(path, spec, warn, aboard)]
    names = Counter(fold(person.name) for person in people)
    if twice := next((each.name for each in people if names[fold(each.name)] > 1), None):
        raise BadInput(f"{twice} is in more than one of those files. Import them one at a time.")
    visitors = {fold(name) for p in _visitors(session, file) for name in (p.line, p.line_name)}
    if moved := next((p.line_name for p in people if fold(p.line_name) in visitors), None):
        raise BadInput(
            f"{moved} is aboard already, from another ship's sheet. "
            "Name that ship with --ship, or use `crew edit`."
        )
    added = _write(session, file, people)
    updated = [name for name in Crew(people).lines if name not in added]
    return results.Imported(added=list(added), updated=updated)


@command(
    "crew move Pell Ommo --to Tender",
    "ship",
    "override",
    *ROLLING,
    kind="plays",
    picks_ship=moving.ship_to_play,
)
def move(
    session: Session,
    who: Annotated[tuple[str, ...], Argument("People, or groups.", "WHO", repeat=True)],
    to: Annotated[str, Option("The ship to move them to.", "SHIP")] = "",
    ashore: Annotated[bool, Option("Leave them ashore here.")] = False,
) -> Act:
    """Move people to another ship, or put them ashore.

    They keep their conditions and their history.
    """
    return moving.move(session, who, to)


@command("crew rename Mara Marah", "ship", kind="writes")
def rename(
    session: Session, old: Who, new: Annotated[Name, Argument("The new name.", "NAME")]
) -> results.Edited:
    """Rename someone and keep their history.

    This also works after you change the name on the sheet by hand.
    """
    file = _file(session, old)
    stranger = _stranger(session, file, old)
    index = _aboard(file, new if stranger else old)
    sheet = file.sheet.crew[index]
    if stranger and any(key[:2] == (file.sheet.key, sheet.key) for key in session.values):
        # They have played on under the new name, with nothing owed.
        remove.function(session, stranger)
    elif not stranger and (other := _indexes(file).get(fold(new), index)) != index:
        raise _taken(new, file, other)
    else:
        with edited(file.path, session.common.dry_run) as draft:
            written = draft.data[spelt(draft.data, "crew")][index]
            give_name(written, sheet.name if stranger else new, stranger or sheet.key)
    return results.Edited(name=new, _change="renamed", _was=stranger or sheet.name)


@command("crew remove Mara", "ship", kind="writes")
def remove(session: Session, who: Who) -> results.Edited:
    """Remove someone from the crew.

    They stay on the sheet, marked as removed.
    """
    file = _file(session, who)
    with edited(file.path, session.common.dry_run) as draft:
        crew = child(draft.data, "crew", [])
        if name := _stranger(session, file, who):
            crew.append({"name": name, "removed": "yes"})
        else:
            name = file.sheet.crew[index := _aboard(file, who)].name
            put(crew[index], "removed", "yes", after="name")
    return results.Edited(name=name, _change="left")


def _write(
    session: Session, file: ShipFile, people: Sequence[Person], cleared: Sequence[str] = ()
) -> dict[str, None]:
    """Put people on the sheet, over any of the same name. Gives the names that are new to it."""
    spec = session.drive_of(file).crew_spec
    known = _indexes(file)
    added: dict[str, None] = {}
    lines = Crew(people).lines
    replaced = {known.get(fold(name)) for name in lines}
    others = sum(each.count or 1 for n, each in enumerate(file.sheet.crew) if n not in replaced)
    limits.within(others + len(people), limits.PEOPLE, "people")
    with edited(file.path, session.common.dry_run) as draft:
        crew = child(draft.data, "crew", [])
        for name, line in lines.items():
            written = line_written(line)
            if (index := known.get(fold(name))) is None:
                crew.append(written)
                added[name] = None
                continue
            for part in ("scores", "skills"):
                for trait, value in written.pop(part, {}).items():
                    traits = child(crew[index], part, {})
                    traits[next((k for k in traits if spec.trait(k) == trait), trait)] = value
            del written["name"]
            for key in {*cleared} - {*written}:
                crew[index].pop(spelt(crew[index], key), None)
            for key in written:
                put(crew[index], key, written[key])
            if file.sheet.crew[index].removed:
                put(crew[index], "removed", "no")
    return added


def _file(session: Session, who: str) -> ShipFile:
    """The sheet that someone is on, which is another ship's if they have moved."""
    file = session.ship_file(session.common.ship)
    homes = {each.line_name: each.home for each in _visitors(session, file)}
    home = None
    with suppress(BadInput):
        home = homes.get(match_person(who, [*homes, *(each.name for each in file.sheet.crew)]))
    return next((f for f in session.need_campaign().ship_files if f.sheet.key == home), file)


def _visitors(session: Session, file: ShipFile) -> list[Person]:
    return [p for p in session.fleet.ship(file).crew if p.home] if session.fleet.berths else []


def _indexes(file: ShipFile) -> dict[str, int]:
    crew = enumerate(file.sheet.crew)
    return {fold(name): index for index, sheet in crew for name in (sheet.key, sheet.name)}


def _taken(name: str, file: ShipFile, index: int) -> BadInput:
    return BadInput(f"The name {name} is taken: it is or was used at {file.where('crew', index)}.")


def _aboard(file: ShipFile, typed: str) -> int:
    aboard = {sheet.name: index for index, sheet in enumerate(file.sheet.crew) if not sheet.removed}
    return aboard[match_person(typed, aboard)]


def _stranger(session: Session, file: ShipFile, typed: str) -> str | None:
    return next((name for name in session.fleet.strangers(file) if fold(name) == fold(typed)), None)


def _paired(flag: str, words: Pairs) -> dict[str, str]:
    parts = [part.partition("=") for word in words for part in word.split(",")]
    if wrong := [name for name, equals, _ in parts if not equals]:
        raise BadInput(f"{flag} {wrong[0]}: give a name and a number, joined by =.")
    return {name.strip(): value for name, _, value in parts}
