"""The screens of `status`, and of the `ship` and `crew` commands."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from gmtravel import results
from gmtravel.campaign.conditions import Condition
from gmtravel.campaign.people import Person
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.campaign.voyage import Voyage
from gmtravel.common.blocks import Block, Grid, Line, Row, Tone, pairs
from gmtravel.common.data import plain
from gmtravel.common.money import in_currency
from gmtravel.common.names import slug
from gmtravel.common.options import spoken
from gmtravel.common.wording import counted, listed, number, typed
from gmtravel.render import money
from gmtravel.render.screens import body, on_one_screen
from gmtravel.render.screens.play import way_on
from gmtravel.render.sick_list import how_many_have

_MOST_AILMENTS = 24
_MOST_DUE = 4
_MOST_LISTED = 200
_EDITS = {
    "added": "{edit.name} is aboard",
    "back": "{edit.name} is back aboard, with their history",
    "edited": "{edit.name} is now",
    "left": "{edit.name} has left the ship. `crew add` brings them back as they were",
    "renamed": "{edit._was} is now {edit.name}",
    "ship added": "{edit.name} is at {edit._place}. Its sheet is {edit._sheet}",
    "ship removed": (
        "{edit.name} is out of play. To undo that, delete the line `removed` in {edit._sheet}"
    ),
    "ship used": "The current ship is {edit.name}",
}


@body.register
def _status(status: results.Status) -> Sequence[Block]:
    def version(most: int, recent: bool) -> list[Block]:
        rows = zip(status._recent_dates, status.recent, strict=True) if recent else ()
        last = Grid(("", ""), [Row(row, "quiet") for row in rows])
        onward = list(way_on(status._next)) or _suggestion(status)
        return [*_standing(status, most), Line(), last, Line(), *onward]

    cuts = (version(most, recent=False) for most in range(_MOST_AILMENTS, -1, -1))
    fullest = version(_MOST_AILMENTS if status._size else _MOST_LISTED, recent=True)
    return on_one_screen(status, chain([fullest], cuts))


def _suggestion(status: results.Status) -> list[Block]:
    """Suggest a command for a ship that has no voyage in progress."""
    if status._ship.has("destroyed"):
        said, words = "The ship is gone for good. To take back the last command:", ["undo"]
    elif status._grounded:
        return [Line(status._grounded, "warn")]
    elif status._neighbour:
        said, words = "To plan a trip, for example:", ["plot", status._neighbour]
    elif status._ship.place.key:
        said, words = "To find a destination for `plot`:", ["map", "here"]
    else:
        said, words = "To plan a trip, give `plot` a place or a distance:", ["plot", "2ly"]
    return [Line(said, "quiet"), Line(typed(*words), "command")]


@body.register
def _details(details: results.ShipDetails) -> Iterator[Block]:
    about = details._ship.settings.about
    rows = [
        Row((slug(name), "not set" if value is None else spoken(plain(value)), about(name)))
        for name, value in details.settings.items()
    ]
    yield from (*_standing(details, _MOST_AILMENTS), Line(), Grid(("Setting", "Value", ""), rows))


def _standing(status: results.Status, most: int) -> Iterator[Block]:
    yield Line(f"{status.ship}, {status._title}", "title")
    yield Grid(("", ""), list(_facts(status)))
    yield from _ailments(status, most)


def _facts(status: results.Status) -> Iterator[Row]:
    ship, span = status._ship, status._calendar.span
    yield Row(("Date", status.date))
    if ship.lost and not status._players:
        yield Row(("Place", f"{status.location} (the ship is lost, and only you know this place)"))
    else:
        yield Row(("Place", status.location))
    if ship.unlived:
        side = "behind" if ship.unlived > 0 else "ahead of"
        yield Row(("Aboard", f"{span(abs(ship.unlived))} {side} the outside clock"))
    if ship.voyage:
        yield Row(("Voyage", _voyage(status, ship.voyage)))
    if ship.tank and ship.fuel is not None:
        fuel = f"{number(ship.fuel)} of {number(ship.tank)} {status._fuel_unit}"
        yield Row(("Fuel", f"{fuel}, unrefined" if ship.unrefined else fuel))
    if ship.funds is not None:
        tone: Tone = "bad" if ship.funds < 0 else "plain"
        yield Row(("Funds", in_currency(ship.funds, status._currency)), tone)
    if status.supplies:
        yield Row(("Supplies", f"{span(status.supplies)} left, of {span(ship.supplies or 0)}"))
    elif status.supplies == 0:
        yield Row(("Supplies", "none left"), "bad")
    yield from status._wear
    for due in status.reminders[: _MOST_DUE if status._size else None]:
        label = f"Due (#{due.number})" if due.number else "Due"
        unpaid = " The ship has no account." if due.amount and ship.funds is None else ""
        yield Row((label, money.coming(due, status._calendar) + unpaid), "warn")
    if status._size and (later := status.reminders[_MOST_DUE:]):
        yield Row(("", f"and {len(later):,} more: see `status --full`"), "quiet")
    if ship.living:
        label = "People" if any(person.guest for person in ship.crew) else "Crew"
        health = f"{status._ill:,} ill" if status._ill else "all well"
        yield Row((label, f"{len(ship.living):,} aboard, {health}"))
    if dead := [person.name for person in ship.crew if person.dead]:
        yield Row(("Dead", listed(dead, most=8)), "bad")


def _voyage(status: results.Status, voyage: Voyage) -> str:
    if voyage.astray:
        return f"to {voyage.goal.name}, interrupted ({voyage.astray})"
    to_go = f"{counted(len(voyage.stops), 'leg')} to go"
    state = "waiting for a decision" if voyage.choices else to_go
    if voyage.wait:
        due = "arrival" if voyage.landing else "the jump" if voyage.launched else "departure"
        state += f"; {due} in {status._calendar.span(voyage.wait)}"
    return f"to {voyage.goal.name}, {state}"


def _ailments(status: results.Status, most: int) -> Iterator[Block]:
    ship = status._ship
    for name, people in ship.crew.lines.items():
        people = [each.as_of(ship.now) for each in people]
        if people[1:] and any(each.conditions for each in people):
            yield Line(f"{name}: {_health(people)}.", "warn")

    def worst_first(condition: Condition) -> tuple[bool, bool, bool]:
        return condition.name in status._boons, not condition.peril, condition.end is not None

    ailments = [(who, each) for who, each in ship.present_ailments() if not (who and who.group)]
    ailments.sort(key=lambda ailment: worst_first(ailment[1]))
    alike: dict[tuple[str, str, str, Tone], Counter[str]] = {}
    for person, each in ailments[:most]:
        state = _present(ship, person, each), _next(status, person, each)
        tone: Tone = "bad" if each.peril or each.bars else "warn"
        sufferer = person.name if person else "The ship"
        alike.setdefault((each.label, *state, tone), Counter())[sufferer] += 1
    rows = []
    for (name, present, coming, tone), who in alike.items():
        everyone = len(who) == who.total() == sum(not each.group for each in ship.living) > 1
        names = (f"{each}, {count} times" if count > 1 else each for each, count in who.items())
        whom = "Everyone" if everyone else listed(names, most=3)
        rows.append(Row((whom, name, present, coming), tone))
    if rows:
        yield from (Line(), Grid(("Who", "Condition", "Now", "Next"), rows))
    if len(ailments) > most:
        more = counted(len(ailments) - most, "more condition")
        yield Line(f"And {more}: see `status --full`.", "quiet")


def _present(ship: Ship[Settings], person: Person | None, condition: Condition) -> str:
    """Give the current values of the scores that a condition has changed."""
    scores = ship.scores(person) if person and condition.biting(ship.now) else {}
    touched = dict.fromkeys(s for change in condition.changes for s in change.scores if s in scores)
    if not (person and touched):
        return condition.effect_at(ship.now)
    present = ", ".join(f"{score} {scores[score]} (of {person.scores[score]})" for score in touched)
    return "; ".join(filter(None, (present, condition.note)))


def _next(status: results.Status, person: Person | None, condition: Condition) -> str:
    now, span = status._ship.now, status._calendar.span
    if condition.peril:
        return f"{condition.peril} in {span(max(0, condition.bites - now))}"
    if not condition.biting(now):
        return f"worsens in {span(condition.bites - now)}"
    if condition.end is None:
        if condition.is_set_score:
            return "until you `set` it again"
        if condition.name == "destroyed":
            return ""
        return "until treated" if person else "until `set ship well`"
    stages = (c for c in (person.conditions if person else ()) if c.stage_of and not c.begun(now))
    then = next((each for each in stages if each.start == condition.end), None)
    return f"{f'becomes {then.title}' if then else 'ends'} in {span(condition.end - now)}"


@body.register
def _ships(fleet: results.ShipList) -> Iterator[Block]:
    rows = []
    for ship in fleet.ships:
        secret = "" if ship.party or fleet._unsaved else " (secret)"
        name = f"{'>' if ship.current else ' '} {ship.name}{secret}"
        place = ship.location
        if ship._heading_for:
            place += f", bound for {ship.bound_for}"
        rows.append(Row((name, ship.drive, place, ship.date)))
    yield Grid(("  Ship", "Drive", "Place", "Date"), rows)
    yield from (Line(each.text) for each in fleet.sightings)


@body.register
def _crew(found: results.CrewList) -> Iterator[Block]:
    rows = []
    for each in found.crew[:_MOST_LISTED]:
        name = f"{each.name} ({each.count:,})" if each.count > 1 else each.name
        skills = _skills(each._people[0])
        races = ", ".join(dict.fromkeys(person.race for person in each._people))
        rows.append(Row((name, races, each.role, skills, _health(each._people))))
    if not rows:
        yield Line("Nobody is aboard.")
    yield Grid(("Name", "Race", "Role", "Skills", "Health"), rows)
    if len(found.crew) > len(rows):
        yield Line(f"Add --json to list all {len(found.crew):,}.", "quiet")
    yield from (Line(f"{each.name}: ashore ({each.place}).", "quiet") for each in found.ashore)


@body.register
def _member(member: results.CrewMember) -> Iterator[Block]:
    person, now = member._people[0], member.scores
    scores = ", ".join(
        f"{name} {now[name]}" + f" (of {score})" * (now[name] != score)
        for name, score in person.scores.items()
    )
    rows = [("Race", person.race), ("Role", person.role), ("Scores", scores)]
    rows += [("Skills", _skills(person)), ("Health", _health(member._people))]
    rows.append(("Precaution", person.precaution.replace("none", "")))
    if member.count == 1:
        ills = (each for each in person.conditions if not each.is_set_score)
        rows += [(each.title, each.effect_at(member._now)) for each in ills]
    else:
        ill = (each.name for each in member._people if each.conditions)
        rows.append(("Affected", listed(ill, most=8)))
    yield from (Line(member.name, "title"), pairs(*(row for row in rows if row[1])))


def _traits(traits: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in traits.items())


def _skills(person: Person) -> str:
    return _traits(person.skills) + f"; post: {listed(person.posts)}" * bool(person.posts)


def _health(people: Sequence[Person]) -> str:
    ills: Counter[str] = Counter()
    for person in people:
        labels = ["dead"] if person.dead else [each.label for each in person.conditions]
        ills.update(dict.fromkeys(labels, 1))
    return (how_many_have(ills) if len(people) > 1 else ", ".join(ills)) or "well"


@body.register
def _imported(done: results.Imported) -> Iterator[Block]:
    for verb, names in (("Added", done.added), ("Updated", done.updated)):
        if names:
            people = counted(len(names), "person", "people")
            yield Line(f"{verb} {people}: {listed(names, most=8)}.", "good")


@body.register
def _edited(edit: results.Edited) -> Iterator[Block]:
    about = [f"{edit._count} of them"] if edit._count else []
    if person := edit._person:
        about += filter(None, (person.race, person.role, _traits(person.scores), _skills(person)))
    said = _EDITS[edit._change].format(edit=edit)
    if about:
        said += f": {'; '.join(about)}"
    if edit._secret:
        share = typed("set", "party", "yes", "--ship", edit.name)
        said += f". The players cannot see it. If it is theirs, use `{share}`"
    yield Line(f"{said}.", "good")


@body.register
def _accounts(accounts: results.Accounts) -> Iterator[Block]:
    if accounts._file:
        yield Line(f"Wrote {counted(len(accounts.entries), 'payment')} to {accounts._file}.")
        return
    yield Line(f"{accounts.ship} has {in_currency(accounts.balance, accounts.currency)}.", "title")
    yield from (Line(), money.statement(accounts))
    if accounts._has_earlier:
        yield Line("To see earlier payments, add --last N or --out FILE.", "quiet")
