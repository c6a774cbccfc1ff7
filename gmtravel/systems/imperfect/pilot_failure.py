"""What happens when the pilot fails: the ship misses its target or is lost in space."""

from gmtravel.charts.places import Offset
from gmtravel.dice.checks import Modifier
from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import Rolls, RollSpec
from gmtravel.systems.imperfect import events
from gmtravel.systems.imperfect.cards import Deck
from gmtravel.systems.imperfect.checks import TachyonContext, roller_for
from gmtravel.systems.imperfect.rules import ImperfectRules
from gmtravel.systems.imperfect.settings import TachyonSettings
from gmtravel.travel.context import Outcome
from gmtravel.travel.legs import CLOCK, strayed

PILOT_CARD = RollSpec("pilot", "The pilot's card", "imperfect.deck", "The pilot")
LOST_CARD = RollSpec("lost", "The card for being lost", "imperfect.lost", "The pilot", secret=True)
MISS_CARD = RollSpec("miss", "The card for the miss", "imperfect.miss", "The pilot")
CATASTROPHE = RollSpec(
    "catastrophe", "Warp Engineering", "imperfect.catastrophe", "The warp engineer"
)
BEARING = RollSpec(
    "lost.bearing", "Which way the ship is thrown", "imperfect.lost", secret=True, dice=CLOCK
)
RISE = RollSpec("lost.rise", "How steeply up or down", "imperfect.lost", secret=True, dice=D100)

_HALF_TURN = 6


def fate_of(
    rules: ImperfectRules,
    ctx: TachyonContext,
    full_number: tuple[Modifier, ...],
    missed_by: int,
    rolls: Rolls,
) -> tuple[Outcome, float]:
    """Draw a failed pilot's cards, and return the outcome and the light-years thrown.

    `full_number` is the breakdown number, of which `missed_by` comes from a failed course.
    """
    deck = Deck.on_the_table(rules.deck, rolls)
    if deck.draw(PILOT_CARD).beats(full_number):
        return events.INACCURATE, 0
    deck.shuffle()
    card = deck.draw(LOST_CARD)
    if safe := card.beats(full_number):
        return events.INACCURATE, 0
    if not safe.made_by(-missed_by):  # at or under the number, even without the course's part
        engineer = roller_for(rules, ctx.ship, "warp-engineering")
        check = engineer.check(("difficult", rules.checks.difficult))
        about = CATASTROPHE.about + ", with an assumed skill" * (
            ctx.in_campaign and not engineer.name
        )
        if not rolls.check(CATASTROPHE.by(engineer.name)._replace(about=about), check):
            return events.BREAKDOWN, 0
    impulse = card.read("impulse")
    return events.LOST if impulse else events.COLD_SHUTDOWN, impulse * ctx.settings.top_speed


def any_direction(light_years: float, rolls: Rolls) -> Offset:
    """Roll an offset of this length, with every direction in space equally likely."""
    clock = rolls.amount(BEARING, CLOCK)
    rise = rolls.amount(RISE, D100)
    return strayed(0, light_years, clock, (2 * rise - D100.sides - 1) / D100.sides)


def the_miss(
    rules: ImperfectRules, ship: TachyonSettings, critical: bool, rolls: Rolls
) -> events.Missed:
    deck = Deck.on_the_table(rules.deck, rolls)
    cube = rules.miss.cube_ls
    card = deck.draw(MISS_CARD)
    miss = card.read("impulse") // (1 + ship.narrow) * cube
    if not ship.exact_miss:
        return events.Missed(miss_ls=miss)
    clock, height = card.read("clock"), 0.0
    if ship.well_at and not critical and (clock - ship.well_at) % CLOCK.sides in (10, 11, 0, 1, 2):
        clock = (clock + _HALF_TURN - 1) % CLOCK.sides + 1
    if card.read("toggle"):
        while (second := deck.draw(MISS_CARD)).read("clock") % _HALF_TURN == 0:
            continue
        height = second.read("impulse") // (1 + ship.narrow) * cube
        height *= 1 if second.read("clock") < _HALF_TURN else -1
    return events.MissedExactly(miss_ls=miss, miss_clock=clock, miss_height_ls=height or 0)
