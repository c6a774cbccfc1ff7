"""Reading a campaign's files, as the referee or the players may see them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gmtravel import systems
from gmtravel.api.options import Common
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.events import Event, seen_by
from gmtravel.campaign.fleet import Fleet
from gmtravel.campaign.folder import Campaign, find_folder, shipped_game
from gmtravel.campaign.journal import Journal
from gmtravel.campaign.reminders import Reminder, reminders
from gmtravel.campaign.sheets import ShipFile, refuse_newer
from gmtravel.campaign.ship import Settings, Ship
from gmtravel.campaign.state import Values, with_play
from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import match
from gmtravel.common.options import Options
from gmtravel.common.quantities import Unit
from gmtravel.dice.live import Given
from gmtravel.dice.rolls import RollSpec
from gmtravel.results import Copy
from gmtravel.rulebook.book import Rulebook, open_rulebook
from gmtravel.travel.drive import Drive
from gmtravel.travel.sightings import Sighting, sightings

NO_CAMPAIGN = "This command needs a campaign. Start one with `init`, or name its folder with -C."
SECRET_MISTAKE = "The house rules have a mistake. Run `check` without --players."
Progress = Callable[[str], AbstractContextManager[Callable[[float], None]]]


class Host(NamedTuple):
    """What the calling program can do, such as ask for a roll. A Python caller needs none of it."""

    # It is an `Asker` that is also told whether to insist on an answer.
    ask: Callable[[RollSpec, str, Callable[[str], Given], bool], Given | None] | None = None
    progress: Progress = lambda _: nullcontext(lambda _: None)
    screenful: int = 0  # how many entries `log` gives unless it is told; 0 is all
    searches: bool = False  # for a campaign, from the working folder and the environment
    size: Callable[[], tuple[int, int]] = lambda: (80, 24)  # the terminal's columns and lines
    campaign: Campaign | None = None  # one to use instead of reading the folder
    standing: Options | None = None  # options to use instead of that campaign's


class Loader:
    """The part of a session that reads files. Each is read at most once."""

    def __init__(self, common: Common, host: Host) -> None:
        self.common = common
        self.host = host
        self.warnings: list[str] = []

    @property
    def players(self) -> bool:
        return self.common.players

    @property
    def copy(self) -> Copy:
        return "players" if self.players else "referee"

    @cached_property
    def campaign(self) -> Campaign | None:
        if self.host.campaign:
            return self.host.campaign
        wanted = self.common.campaign or self.host.searches
        if not wanted or not (folder := find_folder(self.common.campaign)):
            return None
        campaign = Campaign(folder)
        refuse_newer(campaign.document)
        return campaign

    def need_campaign(self) -> Campaign:
        if not self.campaign:
            raise BadInput(NO_CAMPAIGN)
        return self.campaign

    # Rules.

    @cached_property
    def book(self) -> Rulebook:
        self.warnings += self.campaign.house_warnings if self.campaign else ()
        return self.book_with(self.common.rule)

    def book_with(self, typed: tuple[str, ...]) -> Rulebook:
        house_rules = self.campaign.house_rules if self.campaign else None
        book = open_rulebook(house_rules, typed)
        try:
            return systems.checked(book)
        except BadInput:
            if not self.players or book.unread:
                raise
        systems.checked(book.known())  # the players may see any mistake in a rule that they know
        raise BadInput(SECRET_MISTAKE)

    @property
    def known_book(self) -> Rulebook:
        return self.book.known() if self.players else self.book

    def drive_named(self, name: str) -> Drive[Settings]:
        return systems.drive_named(name, self.book)

    def drive_of(self, file: ShipFile) -> Drive[Settings]:
        book = self.book  # whose own mistakes are not the sheet's
        with located(file.where("drive")):
            match(file.sheet.drive, systems.drive_names(book), "drive")
        return self.drive_named(file.sheet.drive)

    # The journal.

    @cached_property
    def journal(self) -> Journal | None:
        if not self.campaign:
            return None
        journal = self.campaign.journal
        self.warnings += journal.warnings
        return journal

    @cached_property
    def values(self) -> Values:
        """Give every value that play has changed, by its key in the journal."""
        return dict(self.journal.ledger.values) if self.journal else {}

    @cached_property
    def known_entries(self) -> list[int]:
        """List the offsets of the entries that the reader knows. Secrets leave no gap in it."""
        if not self.journal:
            return []
        ledger = self.journal.ledger
        return ledger.known(self.fleet.party) if self.players else ledger.in_force

    def entries(
        self, offsets: Iterable[int], *, with_rolls: bool = False, details: Iterable[str] = ()
    ) -> Iterator[Entry]:
        """With all their events. `seen_events` gives those that the reader knows of."""
        if self.journal:
            yield from self.journal.entries(
                offsets, systems.event_kind, with_rolls=with_rolls, details=tuple(details)
            )

    def seen_events(self, events: Iterable[Event]) -> list[Event]:
        """Pick the events that the reader may see, with no sign that the referee sees more."""
        seen = seen_by(events, self.players)
        return [e.with_fields({"audience": "all"}) if e.audience == "players" else e for e in seen]

    # Ships.

    @cached_property
    def fleet(self) -> Fleet:
        return Fleet(self.need_campaign(), self.values, self.drive_of, self._on_own_chart)

    def ship_file(self, typed: str = "") -> ShipFile:
        """Find the named ship, or the current one, among those that the reader knows."""
        if self.players:
            return self.fleet.file_for_players(typed)
        return self.need_campaign().ship_file(typed)

    @property
    def ship_files(self) -> list[ShipFile]:
        files = self.campaign.fleet.values() if self.campaign else ()
        return [file for file in files if not self.players or file.sheet.key in self.fleet.party]

    def seen(self, ship: Ship[Settings]) -> Ship[Settings]:
        return ship.known() if self.players else ship

    @cached_property
    def reminders(self) -> list[Reminder]:
        return reminders(self.fleet) if self.campaign else []

    @property
    def sightings(self) -> list[Sighting]:
        return sightings(self.values, self.fleet.party) if self.campaign else []

    # Charts.

    @cached_property
    def own_chart(self) -> Chart:
        """Give the campaign's chart, or the built-in one."""
        return self.read_chart(self.campaign.chart_paths if self.campaign else [])

    def _on_own_chart(self, name: str) -> Place:
        return self.own_chart.find(name)

    @cached_property
    def true_chart(self) -> Chart:
        chart = self.read_chart(self.common.chart) if self.common.chart else self.own_chart
        self.warnings += (chart.known() if self.players else chart).warnings
        if self.common.unit not in (None, chart.unit):
            self.warnings.append(
                f"--unit was ignored, because this chart says that it is in {chart.unit}."
            )
        if not self.campaign:
            return chart
        if chart.has_secrets and not self.common.chart:
            chart = chart.revealing(self.fleet.party_starts(), ())
        return with_play(chart, self.values, self.fleet.party)

    @property
    def chart(self) -> Chart:
        """Give the chart as the reader knows it."""
        return self.true_chart.known() if self.players else self.true_chart

    def read_chart(self, paths: Sequence[Path], unit: Unit | None = None) -> Chart:
        from gmtravel.charts.loading import load_chart, shipped_chart

        if not paths:
            return shipped_chart(systems.STOCK_CHART)
        if len(paths) == 1 and (game := shipped_game(paths[0])):
            return shipped_chart(game)
        unit = unit or self.common.unit or (self.campaign.sheet.unit if self.campaign else None)
        with self.host.progress("Reading the chart") as watch:
            try:
                return load_chart(paths, unit, lambda done, whole: watch(done / whole))
            except BadInput:
                if not self.players:
                    raise
        # The complaint might name something secret.
        raise BadInput("The chart has a mistake. Run `check` without --players.")
