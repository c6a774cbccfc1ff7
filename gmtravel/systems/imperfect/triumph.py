"""`imperfect triumph`: a contest between ships, settled by cards and not by guns."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from gmtravel.campaign.events import Event
from gmtravel.campaign.ship import Ship
from gmtravel.common.errors import BadInput
from gmtravel.common.names import fold, match
from gmtravel.common.options import Argument, Option
from gmtravel.common.records import read_as
from gmtravel.common.yaml_files import Document
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.imperfect import events
from gmtravel.systems.imperfect.cards import Deck, field_specs
from gmtravel.systems.imperfect.checks import bumps, roller_for
from gmtravel.systems.imperfect.course import TachyonContext
from gmtravel.systems.imperfect.drive import Tachyon
from gmtravel.systems.imperfect.rules import Skill
from gmtravel.systems.imperfect.settings import TachyonSettings
from gmtravel.travel.context import Act
from gmtravel.travel.subrules import subrule

TASK_CARD = RollSpec("task", "The card for a task", "imperfect.triumph", "Each party in turn")
TASK = RollSpec("triumph:", "A party's task", "imperfect.triumph", "player")
Said = tuple[str, ...]
_MOST_PARTIES = 6
_MOST_ROUNDS = 100
_SKILL_FOR = {"engineering": "tisa-engineering"}


@subrule(
    "tachyon",
    'imperfect triumph Us Customs=4 --intention "Us=slip past"',
    settings=("die",),
    roll_specs=(TASK, *field_specs(TASK_CARD)),
    acts=True,
)
def triumph(
    drive: Tachyon,
    ctx: TachyonContext,
    rolls: Rolls,
    parties: Annotated[
        Said,
        Argument(
            "A ship, a name, or NAME=SKILL; else this ship and one other.", "PARTY", repeat=True
        ),
    ] = (),
    intention: Annotated[Said, Option("What a party wants.", "PARTY=TEXT", repeat=True)] = (),
    secret: Annotated[
        Said, Option("The same, declared in secret.", "PARTY=TEXT", repeat=True)
    ] = (),
) -> Act:
    """Play rounds of tasks until one party triumphs."""
    rules = drive.rules
    sides = _sides(drive, ctx, parties)
    rolls.expect(sides)
    declared = [
        *_declared(intention, sides, secretly=False),
        *_declared(secret, sides, secretly=True),
    ]
    deck = Deck.on_the_table(rules.deck, rolls)
    points = dict.fromkeys(sides, 0)
    rounds: list[tuple[events.Task, ...]] = []
    winner = None
    while winner is None and len(rounds) < _MOST_ROUNDS:
        tasks = []
        for name, (ship, skill) in sides.items():
            task = rules.triumph.results[rules.triumph.row(deck.draw(TASK_CARD).read("clock"))]
            hand = roller_for(rules, ship, _SKILL_FOR.get(task, task), skill)
            verdict = rolls.check(TASK.of(name), hand.check(rules, ("fair", rules.checks.fair)))
            points[name] += (gained := bool(verdict) + bumps(rules, verdict.margin))
            tasks.append(events.Task(task, gained, points[name]))
        rounds.append(tuple(tasks))
        best, second = sorted(points.values(), reverse=True)[:2]
        if best >= rules.triumph_points and best > second:
            winner = max(points, key=points.__getitem__)
    triumphed = events.Triumphed(winner=winner, points=points, rounds=tuple(rounds))
    return Act([triumphed, *declared], ctx.ship)


def _sides(
    drive: Tachyon, ctx: TachyonContext, typed: Said
) -> dict[str, tuple[Ship[TachyonSettings], int | None]]:
    """Each party, with the ship whose crew it uses and any one skill for all of its tasks."""
    fleet = {fold(ship.name): ship for ship in (ctx.ship, *ctx.sister_ships())}
    words = typed if len(typed) > 1 else (ctx.ship.name, *(typed or ("The opposition",)))
    sides = {}
    for word in words:
        name, equals, level = word.rpartition("=") if "=" in word else (word, "", "")
        ships = [each for key, each in fleet.items() if key.startswith(fold(name))]
        own = fleet.get(fold(name)) or (ships[0] if len(ships) == 1 and len(name) > 3 else None)
        ship = own or drive.stock_ship.refitted(TachyonSettings, die=ctx.settings.die)
        skill = read_as(Skill, Document("", level), f"{name}'s skill") if equals else None
        sides[own.name if own else name] = (ship, skill)
    if len(sides) != len(words) or len(sides) > _MOST_PARTIES:
        raise BadInput(f"A contest has 2 to {_MOST_PARTIES} parties, each with its own name.")
    return sides


def _declared(typed: Said, sides: Mapping[str, object], *, secretly: bool) -> Iterator[Event]:
    for word in typed:
        name, equals, wish = word.partition("=")
        if not equals:
            raise BadInput(f"'{word}' should be a party, an equals sign, and its intention.")
        party = match(name, sides, "party called")
        yield events.Intended(party=party, wish=wish, audience="referee" if secretly else "all")
