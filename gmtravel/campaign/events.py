"""What happened, as data. Rules return events, the journal keeps them, and `render` words them."""

import re
from abc import ABCMeta
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Literal, TypeVar

from gmtravel.common.blocks import Block, Facts, Line, Tone
from gmtravel.common.data import Data
from gmtravel.common.records import adapter
from gmtravel.common.wording import filled

# `players` is what they are told in place of something that is for the `referee` alone.
Audience = Literal["all", "referee", "players"]
Span = Callable[[float], str]  # words a length of time in the campaign's calendar


class _EventType(ABCMeta):
    """An event is only ever of the kinds that it inherits from, so `isinstance` can be quick."""

    __instancecheck__ = type.__instancecheck__


class Event(Data, metaclass=_EventType):
    """Its class's name and fields are part of the journal's format: see CONTRIBUTING.md."""

    at: float | None = None  # hours from the campaign's start; until it is known, the act's end
    ship: str = ""  # by its key
    audience: Audience = "all"
    scene: str = ""  # the kind of scene that it is, if the table should stop and play it
    step: int = 0  # of the leg whose navigation it came of, if any

    kind: ClassVar[str]  # `departed`; or for a game's own, `frontier.breakdown`
    classes: ClassVar[dict[str, type["Event"]]] = {}  # those that are loaded, by kind
    logged: ClassVar[bool] = True
    explains: ClassVar[bool] = False  # it is shown by `why`, and is no part of the story
    mechanics: ClassVar[bool] = False  # it is left out of the players' log
    foretells: ClassVar[bool] = False  # it gives away how a jump will end

    def __init_subclass__(cls, saved_as: str = "") -> None:
        """`saved_as` keeps an event's kind in the journal when its class has another name."""
        super().__init_subclass__()
        game = re.match(r"gmtravel\.systems\.(\w+\.)", cls.__module__)
        name = saved_as or re.sub(r"\B(?=[A-Z])", "-", cls.__name__).lower()
        cls.kind = (game[1] if game else "") + name
        Event.classes[cls.kind] = cls

    def __iter__(self) -> Iterator[str]:
        return iter(("kind", *super().__iter__()))

    def __getitem__(self, key: str) -> object:
        return self.kind if key == "kind" else super().__getitem__(key)

    def facts(self) -> Facts:
        """What it adds to the keys of its command's result."""
        return {}


class GameEvent(Event):
    """An event of one game's, which brings its own sentences."""

    says: ClassVar[str] = ""  # a template for `wording.filled`
    tone: ClassVar[Tone] = "plain"
    routine: ClassVar[bool] = False  # it is left out when quiet legs collapse to a line
    lasting: ClassVar[bool] = False  # it harms the ship, so even the recap tells of it

    def words(self, span: Span) -> Iterable[Block]:
        return [Line(filled(self.says, self, span), self.tone)] if self.says else []


class Answer(GameEvent):
    """An event whose fields are also keys of its command's result."""

    def facts(self) -> Facts:
        return {name: getattr(self, name) for name in self.kinds if name not in Event.kinds}


E = TypeVar("E", bound=Event)


def seen_by(events: Iterable[E], players: bool) -> list[E]:
    hidden = "referee" if players else "players"
    return [event for event in events if event.audience != hidden]


def for_both(tell: Callable[[bool], E]) -> list[E]:
    """One event from all that the referee knows, and another from what the players do."""
    referee, players = tell(False), tell(True)
    if vars(referee) == vars(players):
        return [referee]
    return [
        referee.with_fields({"audience": "referee"}),
        players.with_fields({"audience": "players"}),
    ]


def read_event(stored: Mapping[str, object], kind: type[Event]) -> Event:
    """Raises `ValueError` or `LookupError` if the fields are not those of its kind."""
    event, kinds = kind(), kind.kinds
    fields = vars(event)
    for name, value in stored.items():
        if name == "kind":
            continue
        if type(value) is not kinds[name]:
            value = _validator(kind, name)(value)
        if type(value) is float and not abs(value) < 1e100:
            raise ValueError(kind.kind)
        fields[name] = value
    if not fields.keys() >= _required(kind):
        raise LookupError(kind.kind)
    return event


@cache
def _validator(kind: type[Event], name: str) -> Callable[[object], Any]:
    return adapter(kind.kinds[name]).validator.validate_python


@cache
def _required(kind: type[Event]) -> set[str]:
    return {name for name in kind.kinds if not hasattr(kind, name)}
