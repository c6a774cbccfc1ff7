"""The names that a value could be, for completion. Its placeholder in the help says what it is."""

from collections.abc import Iterator, Sequence

from gmtravel import systems
from gmtravel.api.session import Session
from gmtravel.rulebook.shipped import sections
from gmtravel.travel.set_value import subjects

_MOST = 200
_PLACES = ("PLACE", "FROM", "TO", "[FROM] TO", "[PLACE | FROM TO]")


def names_for(session: Session, what: str, prefix: str, given: Sequence[str]) -> list[str]:
    """List the names for the placeholder `what`. `given` are the arguments before this one."""
    equals = "=" * ("=" in what)
    if what in _PLACES or (what == "VALUE" and given[:1] == ["place"]):
        return list(session.chart.names_starting(prefix, _MOST))
    match what:
        case "SHIP":
            return [file.sheet.name for file in session.ship_files]
        case "DRIVE":
            return list(systems.drive_names(session.book))
        case "CLASS" if fares := session.drive.prices(session.ctx).fares:
            return list(fares.by_class)
        case "WHO":
            return [person.name for person in session.ship.crew]
        case "WHAT" if session.name == "set":
            return subjects(session.ship)
        case "WHAT" if session.name == "reveal" and not session.players:
            ships = [ship.name for ship in session.all_ships() if not ship.party]
            chart = session.chart
            places = map(chart.place, range(len(chart.systems.flags)) if chart.has_secrets else ())
            return ships + [place.name for place in places if chart.is_secret(place)]
        case "HOW":
            return list(session.drive.care.cures(session.seen(session.ship).person(given[0])))
        case "WORD" if voyage := session.ship.voyage:
            return [choice.word for choice in voyage.choices]
        case "LABEL" | "LABEL=N":
            return [label + equals for label in _labels(session)]
        case "KEY" | "KEY=VALUE":
            book = session.known_book
            return [f"{part}.{name}{equals}" for part in sections() for name in book.names(part)]
    return []


def _labels(session: Session) -> Iterator[str]:
    for spec in session.command.roll_specs or session.drive.roll_specs:
        people = [person.name for person in session.ship.crew] if spec.label.endswith(":") else [""]
        yield from (spec.label + name for name in people)
