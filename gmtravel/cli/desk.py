"""The referee's desk: all that a command may need, each thing fetched when it is first wanted."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from gmtravel import systems
from gmtravel.campaign.calendars import Calendar, calendar_named
from gmtravel.campaign.entries import Entry
from gmtravel.campaign.fleet import Fleet
from gmtravel.campaign.folder import Campaign, find_folder, shipped_game
from gmtravel.campaign.journal import Journal
from gmtravel.campaign.sheets import ShipFile, refuse_newer
from gmtravel.campaign.ship import Ship
from gmtravel.campaign.state import Values, with_play
from gmtravel.charts.chart import Chart
from gmtravel.charts.places import Place
from gmtravel.cli.command import Common, Request
from gmtravel.cli.prompts import ask_roll, progress_bar
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import match
from gmtravel.common.options import Raw, parameters_of, read_options
from gmtravel.common.quantities import Unit
from gmtravel.common.report import hidden_from
from gmtravel.common.wording import listed, typed
from gmtravel.dice.live import LiveRolls, TypedRolls
from gmtravel.rulebook.book import Rulebook, open_rulebook
from gmtravel.travel.context import Bars, Context
from gmtravel.travel.drive import Drive

STOCK_CHART = "frontier"
STOCK_PORT = Place("Prenglar", key="Prenglar (The Frontier)")


class Replay(NamedTuple):
    """The last entry, to be played again with one of its rolls made anew."""

    entry: Entry
    again: int
    line: int  # how long the journal was when the entry was read


class Desk:
    def __init__(
        self, request: Request, replay: Replay | None = None, *, in_shell: bool = False
    ) -> None:
        self.in_shell = in_shell
        self.request = request
        self.options = request.common
        self.players = request.common.players
        self.replay = replay
        self.warnings = list(request.warnings)
        self.bars = Bars(self.options.override if "override" in request.command.takes else None)
        self.misjump_rolls: Mapping[str, str] = {}

    def fetched(self, name: str) -> bool:
        """Whether the command has wanted this yet."""
        return name in vars(self)

    @cached_property
    def campaign(self) -> Campaign | None:
        if self.request.name == "init" or not (folder := find_folder(self.options.campaign)):
            return None
        campaign = Campaign(folder)
        refuse_newer(campaign.document)
        return campaign

    def need_campaign(self) -> Campaign:
        if not self.campaign:
            raise BadInput("This needs a campaign. Name one with -C, or start one with `init`.")
        return self.campaign

    @cached_property
    def book(self) -> Rulebook:
        house_rules = self.campaign.house_rules if self.campaign else None
        self.warnings += self.campaign.house_warnings if self.campaign else ()
        return systems.checked(open_rulebook(house_rules, self.options.rule))

    @property
    def known_book(self) -> Rulebook:
        return self.book.known() if self.players else self.book

    def drive_named(self, name: str) -> Drive[Any]:
        return systems.drive_named(name, self.book)

    def drive_of(self, file: ShipFile) -> Drive[Any]:
        book = self.book  # whose own mistakes are not the sheet's
        with located(file.where("drive")):
            match(file.sheet.drive, systems.drive_names(book), "drive")
        return self.drive_named(file.sheet.drive)

    @cached_property
    def _chosen(self) -> tuple[ShipFile | None, Drive[Any]]:
        """The campaign's ship that is meant, or None for a stock ship; and the drive."""
        options, fitting = self.options, self.request.command.drives
        if options.drive:
            if options.ship:
                raise BadInput("--drive means a stock ship, so it cannot go with --ship.")
            return None, self.drive_named(self._fitting_drive(options.drive))
        if options.ship or (self.campaign and (self.campaign.fleet or not fitting)):
            file = self.ship_file(options.ship)
            drive = self.drive_of(file)
            if drive.name in fitting or not fitting:
                return file, drive
            if options.ship:
                raise BadInput(f"{file.sheet.name} has the {drive.name} drive, not {fitting[0]}.")
        return None, self.drive_named(fitting[0] if fitting else systems.DEFAULT_DRIVE)

    def ship_file(self, typed: str = "") -> ShipFile:
        """The ship that is named, or else the current one; of those that the reader knows."""
        if self.players:
            return self.fleet.file_for_players(typed)
        return self.need_campaign().ship_file(typed)

    @property
    def ship_files(self) -> list[ShipFile]:
        files = self.campaign.fleet.values() if self.campaign else ()
        return [file for file in files if not self.players or file.sheet.key in self.fleet.party]

    @cached_property
    def known_entries(self) -> list[int]:
        """Entries are numbered as the reader knows them, so that a secret one leaves no gap."""
        if not self.journal:
            return []
        ledger = self.journal.ledger
        return ledger.known(self.fleet.party) if self.players else ledger.in_force

    @property
    def by_the_truth(self) -> bool:
        """Play goes by the truth. The players' questions and dry runs go by what they know."""
        return not self.players or (
            self.request.command.kind == "plays" and not self.options.dry_run
        )

    def suggested(self, *words: str) -> str:
        """A command to type next, which the same eyes may see the answer of."""
        program = [] if self.in_shell else ["gmtravel"]
        return typed(*program, *words, *["--players"] * self.players)

    def _fitting_drive(self, typed: str) -> str:
        name, fitting = self.drive_named(typed).name, self.request.command.drives
        if fitting and name not in fitting:
            raise BadInput(f"`{self.request.name}` is for the {listed(fitting, 'or')} drive.")
        return name

    @property
    def file(self) -> ShipFile | None:
        return self._chosen[0]

    @property
    def drive(self) -> Drive[Any]:
        return self._chosen[1]

    @cached_property
    def calendar(self) -> Calendar:
        return self.campaign.calendar if self.campaign else calendar_named(self.drive.calendar)()

    @cached_property
    def journal(self) -> Journal | None:
        if not self.campaign:
            return None
        journal = self.campaign.journal
        self.warnings += journal.warnings
        return journal

    @cached_property
    def values(self) -> Values:
        """What play has changed."""
        if self.journal and self.replay:
            return self.journal.ledger.without_last(self.replay.entry.effects)
        return dict(self.journal.ledger.values) if self.journal else {}

    @cached_property
    def own_chart(self) -> Chart:
        """The campaign's chart, or the built-in one."""
        return self.loaded(self.campaign.chart_paths if self.campaign else [])

    @cached_property
    def true_chart(self) -> Chart:
        chart = self.loaded(self.options.chart) if self.options.chart else self.own_chart
        self.warnings += (chart.known() if self.players else chart).warnings
        if self.options.unit not in (None, chart.unit):
            self.warnings.append(
                f"--unit is for a file that gives none; this one is in {chart.unit}."
            )
        if not self.campaign:
            return chart
        if chart.has_secrets and not self.options.chart:
            chart = chart.revealing(self.fleet.party_starts(), ())
        return with_play(chart, self.values, self.fleet.party)

    @property
    def chart(self) -> Chart:
        """As whoever is looking knows it."""
        return self.true_chart.known() if self.players else self.true_chart

    def loaded(self, paths: Sequence[Path], unit: Unit | None = None) -> Chart:
        from gmtravel.charts.loading import load_chart, shipped_chart

        if not paths:
            return shipped_chart(STOCK_CHART)
        if len(paths) == 1 and (game := shipped_game(paths[0])):
            return shipped_chart(game)
        with progress_bar("Reading the chart") as watch:
            unit = (
                unit or self.options.unit or (self.campaign.sheet.unit if self.campaign else None)
            )
            try:
                return load_chart(paths, unit, lambda done, whole: watch(done / whole))
            except BadInput:
                if self.players:  # the complaint might name something secret
                    raise BadInput(
                        "The chart has a mistake. Run `check` without --players."
                    ) from None
                raise

    @cached_property
    def fleet(self) -> Fleet:
        return Fleet(
            self.need_campaign(), self.values, self.drive_of, lambda name: self.own_chart.find(name)
        )

    @cached_property
    def real_ship(self) -> Ship[Any]:
        """With its secrets, and without this command's options."""
        if self.file:
            plays = self.request.command.kind == "plays"
            self.fleet.refuse_strangers(self.file if plays else None)
            self.warnings += self.fleet.drift(self.file, players=self.players)
            return self.fleet.ship(self.file)
        ship = self.drive.stock_ship()
        if self.campaign and self.campaign.fleet:  # a stock ship stands where the current one does
            beside = self.seen(self.fleet.ship(self.ship_file()))
            return ship._replace(place=beside.place, clock=beside.clock)
        return ship if self.options.chart else ship._replace(place=STOCK_PORT)

    @cached_property
    def ship(self) -> Ship[Any]:
        return self.real_ship if self.by_the_truth else self.real_ship.known()

    def seen(self, ship: Ship[Any]) -> Ship[Any]:
        return ship.known() if self.players else ship

    def trail(self, entries: Iterable[Entry]) -> list[Place]:
        """Where these entries took a ship, as far as the reader knows and the chart shows."""
        hidden = hidden_from(self.players)
        chart = self.chart
        places = (
            visit.place for entry in entries for visit in entry.trail if visit.audience != hidden
        )
        charted = (place for place in places if place.at or chart.number(place) is not None)
        return [place for place, _ in groupby(charted)]

    def all_ships(self) -> list[Ship[Any]]:
        if self.campaign and self.by_the_truth:
            return [self.fleet.ship(file) for file in self.campaign.fleet.values()]
        return [self.fleet.ship(file).known() for file in self.ship_files]

    @cached_property
    def orders(self) -> dict[str, Raw]:
        """The options that shape a voyage, as they were typed. `continue` adds the old ones."""
        passing = {*self.request.command.own, *self.request.command.common} - {"mod"}
        given = {**self.request.standing, **self.request.typed}
        return {name: raw for name, raw in given.items() if name not in passing}

    @cached_property
    def ctx(self) -> Context[Any]:
        changes = read_options(parameters_of(self.drive.settings), self.orders)
        mod = read_options(parameters_of(Common), self.orders).get("mod", 0)
        ship = self.ship.refitted(**changes)
        if not self.by_the_truth:
            ship = ship.known()  # an option may be a secret too
        if self.request.command.kind == "asks" and "tank" in self.orders:  # a what-if, all of it
            ship = ship._replace(tank=None, fuel=None)
        return Context(
            ship,
            self.calendar,
            chart=lambda: self.true_chart if self.by_the_truth else self.chart,
            other_ships=lambda: [ship for ship in self.all_ships() if ship.key != self.ship.key],
            bars=self.bars,
            warn=self.warnings.append,
            mod=mod,
            players=self.players,
            kept=self.file is not None,
        )

    @cached_property
    def rolls(self) -> LiveRolls:
        options, roll_specs = self.options, self.request.command.roll_specs
        words = [
            *options.roll,
            *(f"{label}={value}" for label, value in self.misjump_rolls.items()),
        ]
        personal = roll_specs is None or any(spec.label.endswith(":") for spec in roll_specs)
        people = [person.name for person in self.ship.crew] if words and personal else []
        typed = TypedRolls(
            words, self.drive.roll_specs if roll_specs is None else roll_specs, people
        )
        seed = int.from_bytes(os.urandom(6)) if options.seed is None else options.seed
        kept, again = (self.replay.entry.rolls, self.replay.again) if self.replay else ((), None)
        return LiveRolls(seed, typed, ask_roll if options.ask else None, kept, again)
