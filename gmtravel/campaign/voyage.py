"""A voyage that is not finished, as it is kept from one command to the next."""

from typing import NamedTuple

from gmtravel.charts.places import Place, Stop

Memo = tuple[float | str, ...]


class Choice(NamedTuple):
    word: str
    cost: str  # what it would mean, in a sentence


class Progress(NamedTuple):
    """Where a drive stands within a leg, for legs that take several steps."""

    first: bool = True  # this is the first leg of the voyage
    begun: bool = False  # a step of this leg has been flown, and `Leg.distance` is what is left
    memo: Memo = ()  # whatever the drive's last step wanted to remember
    choice: str = ""  # the players' answer to that step's choices


class Landing(NamedTuple):
    """How a step that has been rolled will end, once its time has passed."""

    outcome: str | None
    place: Place
    left: float = 0
    aboard: float = 1  # the share of the time that passes aboard
    there: bool = False  # at the leg's end
    lost: bool = False
    final: bool = False
    memo: Memo = ()
    choices: tuple[Choice, ...] = ()
    onsets: tuple[str, ...] = ()  # the illnesses that begin as it lands, and are told then
    unknown: bool = False  # it stands in for the true one, in a ship as its players know it


class Voyage(NamedTuple):
    drive: str
    stops: tuple[Stop, ...]
    orders: dict[str, object]  # the options that it is flown with, as the journal holds them
    progress: Progress = Progress()
    wait: float = 0  # hours until the next thing happens
    launched: bool = False  # the present leg has begun
    led: float = 0  # how much of the next step's time has gone before its roll
    refuel: str = ""  # before the next leg
    landing: Landing | None = None
    choices: tuple[Choice, ...] = ()
    astray: str = ""  # the outcome that interrupted it; the rest has to be plotted again
    began: float | None = None  # when the present leg did
    new_orders: bool = False  # came too late for this leg, so the next is the first under them
    seed: int | None = None  # of its next roll, if the ship is dispatched, and so flies by itself
    override: bool = False  # it was dispatched though barred
    arrived: float | None = None  # when the ship reached the stop at which it is waiting
    needs_hours: float = 0  # how long it must stay there, whatever the layover
    ask: bool = False  # the players roll their own dice on this voyage
    sheet: dict[str, object] | None = None  # the sheet's settings when this leg was last timed
    ordered: float | None = None  # when it was ordered, if the ship has not yet left its start

    @property
    def goal(self) -> Place:
        return self.stops[-1].place

    def broken_off(self, why: str) -> "Voyage":
        return Voyage(self.drive, self.stops, self.orders, astray=why)

    def in_port_since(self, now: float) -> float:
        """Give the date on which the ship's stay began, or will begin at the end of this leg."""
        since = self.ordered if self.arrived is None else self.arrived
        return now + self.wait if self.under_way else now if since is None else since

    @property
    def under_way(self) -> bool:
        return self.launched and not self.astray and not self.choices
