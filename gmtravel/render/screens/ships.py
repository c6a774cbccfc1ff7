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

_MOST_AILMENTS = 24
_MOST_DUE = 4
_MOST_LISTED = 200


@body.register
def _status(status: results.Status) -> Sequence[Block]:
    def version(most: int, recent: bool) -> list[Block]:
        rows = zip(status._recent_dates, status.recent, strict=True) if recent else ()
        last = Grid(("", ""), [Row(row, "quiet") for row in rows])
        onward = list(way_on(status._next)) or _suggestion(status)
        return [*_standing(status, most), Line(), last, Line(), *onward]

    cuts = (version(most, recent=False) for most in range(_MOST_AILMENTS, -1, -1))
    return on_one_screen(
        status,
        chain([version(_MOST_AILMENTS if status._size else _MOST_LISTED, recent=True)], cuts),
    )


def _suggestion(status: results.Status) -> list[Block]:
    """Suggest a command for a ship that has no voyage in progress."""
    if status._ship.has("destroyed"):
        said, words = "The ship is gone for good. To take back the last command:", ["undo"]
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
    rows = [Row((slug(k), spoken(plain(v)), about(k))) for k, v in details.settings.items()]
    yield from (*_standing(details, _MOST_AILMENTS), Line(), Grid(("Setting", "Value", ""), rows))


def _standing(status: results.Status, most: int) -> Iterator[Block]:
    ship, span = status._ship, status._calendar.span
    secretly = " (the ship is lost, and only you know this place)" * (
        ship.lost and not status._players
    )
    rows = [Row(("Date", status.date)), Row(("Place", status.location + secretly))]
    if ship.unlived:
        side = "behind" if ship.unlived > 0 else "ahead of"
        rows.append(Row(("Aboard", f"{span(abs(ship.unlived))} {side} the outside clock")))
    if ship.voyage:
        rows.append(Row(("Voyage", _voyage(status, ship.voyage))))
    if ship.tank and ship.fuel is not None:
        rows.append(
            Row(
                (
                    "Fuel",
                    f"{number(ship.fuel)} of {number(ship.tank)} {status._fuel_unit}"
                    + ", unrefined" * ship.unrefined,
                )
            )
        )
    if ship.funds is not None:
        tone: Tone = "bad" if ship.funds < 0 else "plain"
        rows.append(Row(("Funds", in_currency(ship.funds, status._currency)), tone))
    if status.supplies:
        rows.append(
            Row(("Supplies", f"{span(status.supplies)} left, of {span(ship.supplies or 0)}"))
        )
    elif status.supplies == 0:
        rows.append(Row(("Supplies", "none left"), "bad"))
    rows += status._wear
    for due in status.reminders[: _MOST_DUE if status._size else None]:
        label = f"Due (#{due.number})" if due.number else "Due"
        unpaid = " The ship has no account." * bool(due.amount and ship.funds is None)
        rows.append(Row((label, money.coming(due, status._calendar) + unpaid), "warn"))
    if status._size and (later := status.reminders[_MOST_DUE:]):
        rows.append(Row(("", f"and {len(later):,} more: see `status --full`"), "quiet"))
    if ship.living:
        health = f"{status._ill:,} ill" if status._ill else "all well"
        rows.append(
            Row(
                (
                    "People" if any(p.guest for p in ship.crew) else "Crew",
                    f"{len(ship.living):,} aboard, {health}",
                )
            )
        )
    if dead := [person.name for person in ship.crew if person.dead]:
        rows.append(Row(("Dead", listed(dead, most=8)), "bad"))
    yield from (Line(f"{ship.name}, {status._title}", "title"), Grid(("", ""), rows))
    yield from _ailments(status, most)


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
    ailments = sorted(
        (pair for pair in ship.present_ailments() if not (pair[0] and pair[0].group)),
        key=lambda pair: (
            pair[1].name in status._boons,
            not pair[1].peril,
            pair[1].end is not None,
        ),
    )
    alike: dict[tuple[str, str, str, Tone], Counter[str]] = {}
    for person, each in ailments[:most]:
        state = _present(ship, person, each), _next(status, person, each)
        tone: Tone = "bad" if each.peril or each.bars else "warn"
        sufferer = person.name if person else "The ship"
        alike.setdefault((each.label, *state, tone), Counter())[sufferer] += 1
    rows = []
    for (name, present, coming, tone), who in alike.items():
        whom = (
            "Everyone"
            if len(who) == who.total() == sum(not each.group for each in ship.living) > 1
            else listed((each + f" (x{n})" * (n > 1) for each, n in who.items()), most=3)
        )
        rows.append(Row((whom, name, present, coming), tone))
    if rows:
        yield from (Line(), Grid(("Who", "Condition", "Now", "Next"), rows))
    if len(ailments) > most:
        yield Line(f"And {len(ailments) - most:,} more: see --full, or `crew list`.", "quiet")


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
        secret = " (secret)" * (not ship.party and not fleet._unsaved)
        name = f"{'>' if ship.current else ' '} {ship.name}{secret}"
        rows.append(Row((name, ship.drive, ship.location + _bound(ship), ship.date)))
    yield Grid(("  Ship", "Drive", "Place", "Date"), rows)
    yield from (Line(each.text) for each in fleet.sightings)


def _bound(ship: results.ShipSummary) -> str:
    far = ship.bound_for and not ship.location.endswith(f" to {ship.bound_for}")
    return f", bound for {ship.bound_for}" if far else ""


@body.register
def _crew(found: results.CrewList) -> Iterator[Block]:
    rows = [
        Row(
            (
                each.name + f" ({each.count:,})" * (each.count > 1),
                each.race,
                each.role,
                _skills(each._people[0]),
                _health(each._people),
            )
        )
        for each in found.crew[:_MOST_LISTED]
    ]
    yield (
        Grid(("Name", "Race", "Role", "Skills", "Health"), rows)
        if rows
        else Line("Nobody is aboard.")
    )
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
    rows = (
        *(("Race", person.race), ("Role", person.role), ("Scores", scores)),
        *(("Skills", _skills(person)), ("Health", _health(member._people))),
        ("Precaution", person.precaution.replace("none", "")),
        *(
            (each.title, each.effect_at(member._now))
            for each in person.conditions
            if member.count == 1
        ),
    )
    yield from (Line(member.name, "title"), pairs(*(row for row in rows if row[1])))


def _traits(traits: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in traits.items())


def _skills(person: Person) -> str:
    return _traits(person.skills) + f"; post: {listed(person.posts)}" * bool(person.posts)


def _health(people: Sequence[Person]) -> str:
    ills = Counter(
        label
        for each in people
        for label in (["dead"] * each.dead or {c.label: 0 for c in each.conditions})
    )
    return (
        ", ".join(f"{count:,} " * (len(people) > 1) + label for label, count in ills.items())
        or "well"
    )


@body.register
def _imported(done: results.Imported) -> Iterator[Block]:
    for verb, names in (("Added", done.added), ("Updated", done.updated)):
        if names:
            people = counted(len(names), "person", "people")
            yield Line(f"{verb} {people}: {listed(names, most=8)}.", "good")


@body.register
def _edited(edit: results.Edited) -> Iterator[Block]:
    match edit._command, dict(edit._values):
        case "ship add", {"place": place, "file": file, "party": party}:
            share = typed("set", "party", "yes", "--ship", edit.name)
            secret = f" The players cannot see it. If it is theirs, use `{share}`." * (not party)
            said = f"{edit.name} is at {place}. Its sheet is {file}.{secret}"
        case "ship remove", {"file": file}:
            said = f"{edit.name} is out of play. To undo that, delete the line `removed` in {file}."
        case "ship use", _:
            said = f"The current ship is {edit.name}."
        case _, {"person": Person() as person, "back": back, "count": count}:
            about = (
                count and f"{count} of them",
                person.race,
                person.role,
                _traits(person.scores),
                _skills(person),
            )
            state = "is back aboard, with their history" if back else "is aboard"
            said = f"{edit.name} {'is now' if edit._command == 'crew edit' else state}"
            said += f": {'; '.join(str(each) for each in about if each)}." if any(about) else "."
        case "crew remove", _:
            said = f"{edit.name} has left the ship. `crew add` brings them back as they were."
        case _, values:
            said = f"{values['old']} is now {edit.name}."
    yield Line(said, "good")


@body.register
def _accounts(accounts: results.Accounts) -> Iterator[Block]:
    if accounts._file:
        yield Line(f"Wrote {counted(len(accounts.entries), 'payment')} to {accounts._file}.")
        return
    yield Line(f"{accounts.ship} has {in_currency(accounts.balance, accounts.currency)}.", "title")
    yield from (Line(), money.statement(accounts))
    if accounts._has_earlier:
        yield Line("To see earlier payments, add --last N or --out FILE.", "quiet")
