"""The events of a drive written in YAML. Most of their text comes from the drive's rows."""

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
        hours = f"The jump takes {self.prepare} hours to prepare, and {self.travel} hours to fly"
        yield Line(f"{hours}. Here {where}." if where else f"{hours}.")


class Said(GameEvent):
    row: str
    says, tone = "{row}", "warn"


class Scene(GameEvent):
    """Marks a row that is a scene, but has nothing to say."""


class Damaged(GameEvent):
    condition: str
    lasting = True
    says, tone = "The ship is damaged: {condition}.", "bad"


class Stranded(GameEvent):
    condition: str
    lasting = True
    says, tone = "The ship is stranded: {condition}.", "bad"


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
    says = "The ship flies through normal space, accelerating at {acceleration:number} m/s²."


class Delayed(GameEvent):
    hours: float
    says, tone, foretells = "The ship is delayed by {hours:span}.", "warn", True


class Paid(GameEvent):
    cost: float
    currency: str
    routine = True
    says = "Cost: {cost:number} {currency}."
