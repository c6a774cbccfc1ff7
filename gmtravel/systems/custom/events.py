"""What can happen to a drive written in YAML. Most of the words are its own rows'."""

from collections.abc import Iterator, Mapping

from gmtravel.campaign.events import GameEvent, Span
from gmtravel.common.blocks import Block, Line
from gmtravel.common.wording import counted, number

OUTCOMES = ()  # each drive names its own


class FormulaTiming(GameEvent, saved_as="timing"):
    prepare: str
    travel: str
    names: Mapping[str, float]
    explains = True

    def words(self, span: Span) -> Iterator[Block]:
        where = ", ".join(f"{name} is {number(value)}" for name, value in self.names.items())
        hours = f"{self.prepare} hours to prepare, and {self.travel} under way"
        yield Line(f"{hours}; {where}." if where else f"{hours}.")


class Said(GameEvent):
    row: str
    says, tone = "{row}", "warn"


class Scene(GameEvent):
    """Marks a row that is a scene, but has nothing to say."""


class Damaged(GameEvent):
    condition: str
    says, tone = "Damage: {condition}.", "bad"


class Stranded(GameEvent):
    condition: str
    says, tone = "Stranded: {condition}.", "bad"


class Destroyed(GameEvent):
    says, tone = "The ship is destroyed, with all aboard.", "bad"


class Missed(GameEvent):
    about: str
    times: int

    def words(self, span: Span) -> Iterator[Block]:
        yield Line(f"{self.about} has been missed {counted(self.times, 'time')}.", "warn")


class UnderThrust(GameEvent):
    acceleration: float
    routine = True
    says = "Through normal space, at {acceleration:number} m/s²."


class Delayed(GameEvent):
    hours: float
    says, tone = "Delayed by {hours:span}.", "warn"


class Paid(GameEvent):
    cost: float
    currency: str
    routine = True
    says = "Cost: {cost:number} {currency}."
