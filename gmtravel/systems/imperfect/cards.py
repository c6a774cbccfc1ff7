"""The action deck.

A card is not picked whole. Each field is rolled when a rule reads it, from among the cards that
agree with what has been read so far. So any field can be typed in, and the odds branch only on the
fields that matter.
"""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from gmtravel.common.errors import BadInput
from gmtravel.dice.checks import Check, Modifier, Verdict, total
from gmtravel.dice.dice import Throw
from gmtravel.dice.rolls import Rolls, RollSpec

FieldName = Literal["impulse", "toggle", "clock", "breakdown"]

_USUAL_RANGE = {"impulse": (0, 53), "toggle": (0, 1), "clock": (1, 12), "breakdown": (1, 20)}
_CARD = re.compile(r"(\d{1,4})\W+(yes|no)\W+(\d{1,2})\W+(\d{1,4})")
_LEAST_CARDS = 6
_IDENTITY = "identity"


class Card(NamedTuple):
    impulse: int
    toggle: int  # 1 for yes
    clock: int
    breakdown: int


def parse_card(text: str) -> Card:
    found = _CARD.fullmatch(text.strip().lower())
    if not found or not 1 <= int(found[3]) <= 12:
        raise BadInput(
            f"'{text}' is not a card. Write its impulse, toggle (yes or no), clock (1 to 12) "
            "and breakdown number, for example: 7, no, 3, 12."
        )
    return Card(int(found[1]), found[2] == "yes", int(found[3]), int(found[4]))


def checked_deck(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    if len(cards) < _LEAST_CARDS or all(card.clock % 6 == 0 for card in cards):
        raise BadInput(f"a deck needs {_LEAST_CARDS} cards or more, not all at 6 or 12 o'clock.")
    impulse, count = Counter(card.impulse for card in cards).most_common(1)[0]
    if count > 1:
        raise BadInput(f"two cards have the impulse {impulse}. Give each card a different one.")
    return cards


class Field(NamedTuple):
    """An unread field of a card, which can be rolled as if it were a die."""

    name: FieldName
    values: tuple[int, ...]
    lowest: int
    highest: int

    @property
    def verb(self) -> str:
        return "Read"

    def __str__(self) -> str:
        return f"a card's {self.name}" + (" (1 is yes)" if self.name == "toggle" else "")

    def throw(self, random: Random) -> Throw:
        return Throw(int(random.choice(self.values)))

    def chances(self) -> Sequence[tuple[Throw, float]]:
        counts = Counter(self.values).items()
        return [(Throw(int(value)), count / len(self.values)) for value, count in counts]

    def refusal(self, value: int) -> str | None:
        possible = self.lowest <= value <= self.highest
        return None if possible else f"{self} runs from {self.lowest} to {self.highest}"


class Drawn:
    """A card that has been drawn. Each of its fields is rolled when first read."""

    def __init__(self, deck: "Deck", spec: RollSpec, candidates: Sequence[Card]) -> None:
        self._deck, self._spec, self._candidates = deck, spec, candidates
        self._compared: tuple[Verdict, int] | None = None
        self._read: dict[FieldName, int] = {}

    def read(self, name: FieldName) -> int:
        if self._compared and "breakdown" not in self._read:
            verdict, least = self._compared
            self._narrow("breakdown", least + verdict.margin)
        if name not in self._read:
            spec = field_spec(self._spec, name)
            self._narrow(name, self._deck.rolls.roll(spec, self._field(name)))
        return self._read[name]

    def _narrow(self, name: FieldName, value: int) -> None:
        # A real card need not be like any of ours. Then it tells nothing of its other fields.
        agreeing = [card for card in self._candidates if getattr(card, name) == value]
        self._read[name] = value
        self._candidates = agreeing or self._candidates

    def beats(self, number: tuple[Modifier, ...]) -> Verdict:
        """Check whether the card's breakdown number is above the sum of the modifiers."""
        check = Check(self._field("breakdown"), int(total(number)), working=number, beat=True)
        verdict = self._deck.rolls.check(field_spec(self._spec, "breakdown"), check)
        self._compared = verdict, check.target + 1
        return verdict

    def identity(self) -> Card | None:
        """Decide which card this was, so that it can be kept out of the next draw."""
        if self._compared:
            self.read("breakdown")
        if len(self._candidates) > 1:
            # Under a label of its own, so as not to use up an impulse typed for the next card.
            spec = field_spec(self._spec, _IDENTITY)._replace(roller="")
            self._narrow("impulse", self._deck.rolls.roll(spec, self._field("impulse")))
        return self._candidates[0] if len(self._candidates) == 1 else None

    def _field(self, name: FieldName) -> Field:
        index = Card._fields.index(name)
        whole_deck = (*_USUAL_RANGE[name], *(card[index] for card in self._deck.cards))
        values = tuple(card[index] for card in self._candidates)
        return Field(name, values, min(whole_deck), max(whole_deck))


class Deck:
    """The action deck. Within one command, a drawn card is not put back."""

    def __init__(self, cards: Sequence[Card], rolls: Rolls) -> None:
        self.cards, self.rolls = cards, rolls
        self.shuffle()

    def shuffle(self) -> None:
        self._left = list(self.cards)
        self._in_hand: Drawn | None = None

    def draw(self, spec: RollSpec) -> Drawn:
        if self._in_hand and (card := self._in_hand.identity()):
            self._left.remove(card)
        if not self._left:
            self.shuffle()
        self._in_hand = Drawn(self, spec, tuple(self._left))
        return self._in_hand


def deck_in_play(cards: Sequence[Card], rolls: Rolls) -> Deck:
    deck: Deck = rolls.memory.setdefault("deck", Deck(cards, rolls))
    return deck


def field_spec(card: RollSpec, name: str) -> RollSpec:
    return card._replace(label=f"{card.label}.{name}", about=f"{card.about} ({name})")


def field_specs(*cards: RollSpec) -> list[RollSpec]:
    return [field_spec(card, name) for card in cards for name in (*Card._fields, _IDENTITY)]
