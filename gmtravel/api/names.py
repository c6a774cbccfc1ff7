"""The names that a value could be, for completion. Its placeholder in the help says what it is."""

from collections.abc import Iterator, Sequence

from gmtravel import systems
from gmtravel.api.request import Request
from gmtravel.rulebook.shipped import sections
from gmtravel.travel.set_value import subjects

_MOST = 200
_PLACES = ("PLACE", "FROM", "TO", "[FROM] TO", "[PLACE | FROM TO]")


def names_for(look: Request, what: str, prefix: str, given: Sequence[str]) -> list[str]:
    """`given` are the arguments before this one."""
    equals = "=" * ("=" in what)
    if what in _PLACES or (what == "VALUE" and given[:1] == ["place"]):
        return list(look.chart.names_starting(prefix, _MOST))
    match what:
        case "SHIP":
            return [file.sheet.name for file in look.ship_files]
        case "DRIVE":
            return list(systems.drive_names(look.book))
        case "WHO":
            return [person.name for person in look.ship.crew]
        case "WHAT" if look.name == "set":
            return subjects(look.ship)
        case "HOW":
            return list(look.drive.care.cures(look.seen(look.ship).person(given[0])))
        case "WORD" if voyage := look.ship.voyage:
            return [choice.word for choice in voyage.choices]
        case "LABEL" | "LABEL=N":
            return [label + equals for label in _labels(look)]
        case "KEY" | "KEY=VALUE":
            book = look.known_book
            return [f"{part}.{name}{equals}" for part in sections() for name in book.names(part)]
    return []


def _labels(look: Request) -> Iterator[str]:
    for spec in look.command.roll_specs or look.drive.roll_specs:
        people = [person.name for person in look.ship.crew] if spec.label.endswith(":") else [""]
        yield from (spec.label + name for name in people)
