"""A campaign or a stock ship, with a method for each command."""

from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Generic, TypeVar, cast

from gmtravel import results
from gmtravel.api.catalog import all_commands, module_of
from gmtravel.api.inputs import open_session, read_call
from gmtravel.api.loader import Host
from gmtravel.api.play import carry_out
from gmtravel.campaign.folder import find_folder
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Options

R = TypeVar("R", bound=results.Result)
AnyPath = str | PathLike[str]


class _Method(Generic[R]):
    """The command of this attribute's name: `crew_add` is `crew add`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.command = name.rstrip("_").replace("_", " ")

    def __get__(self, handle: "Handle", owner: type) -> Callable[..., R]:
        return cast(Callable[..., R], handle and partial(handle.run, self.command))


class Handle:
    """It holds nothing but its options. Each call reads the campaign as it then is.

    A method takes its command's arguments, and its options as keywords: `--ship-adf 3` is
    `ship_adf=3`. A game's own commands are methods too, such as `frontier_locate`.
    """

    plot = _Method[results.Plot]()
    odds = _Method[results.Odds]()
    jump = _Method[results.Flown]()
    continue_ = _Method[results.Flown]()
    misjump = _Method[results.Flown]()
    dispatch = _Method[results.Played]()
    intercept = _Method[results.Intercept]()
    news = _Method[results.News]()
    status = _Method[results.Status]()
    advance = _Method[results.Waited]()
    treat = _Method[results.Played]()
    refuel = _Method[results.Played]()
    set = _Method[results.Played]()
    note = _Method[results.Played | results.Amended]()
    undo = _Method[results.Undone]()
    redo = _Method[results.Undone]()
    reroll = _Method[results.Played]()
    why = _Method[results.Explanation]()
    log = _Method[results.Log]()
    recap = _Method[results.Recap]()
    check = _Method[results.Checked]()
    ship_list = _Method[results.ShipList]()
    ship_show = _Method[results.ShipDetails]()
    crew_list = _Method[results.CrewList]()
    crew_show = _Method[results.CrewMember]()
    crew_move = _Method[results.Played]()
    rules_list = _Method[results.RuleList]()
    rules_show = _Method[results.RuleDetails]()
    chart_info = _Method[results.ChartInfo]()
    chart_show = _Method[results.SystemDetails]()
    chart_near = _Method[results.Nearby]()
    chart_distance = _Method[results.Separation]()
    map = _Method[results.Map]()

    def __init__(self, usual: Options, host: Host | None = None, *, fixed: bool = False) -> None:
        """`usual` are options for every call. If they are `fixed`, `players` cannot be unset."""
        self._usual, self._host, self._fixed = usual, host or Host(), fixed

    def run(self, command: str, /, *arguments: object, **options: object) -> results.Result:
        """Any command, by its name on the command line."""
        if self._fixed and options.setdefault("players", True) is not True:
            raise BadInput("This is the players' handle. Open another for the referee.")
        session = open_session(command, options, self._usual, self._host)
        return carry_out(read_call(session, arguments, options))

    def __getattr__(self, name: str) -> Callable[..., results.Result]:
        if not module_of(name.partition("_")[0]) or name not in dir(self):
            raise AttributeError(f"There is no command '{name}'.")
        return partial(self.run, name.replace("_", " "))

    def __dir__(self) -> list[str]:
        names = (name.replace(" ", "_") for name, _ in all_commands() if name != "continue")
        return sorted({*super().__dir__(), *names})


def find_campaign(path: Path | None) -> Path:
    """The folder that is named, or else the one that a command typed here would use."""
    if not (folder := find_folder(path)):
        raise BadInput("This needs a campaign. Name one with -C, or start one with `init`.")
    return folder.absolute()


def open_campaign(path: AnyPath, players: bool = False) -> Handle:
    """With `players`, no result holds anything that they do not know."""
    return Handle({"campaign": find_campaign(Path(path))}, fixed=players)


def stock_ship(drive: str, chart: AnyPath | Sequence[AnyPath] | None = None) -> Handle:
    """With no campaign: nothing is saved. The chart is the built-in one unless given."""
    handle = Handle({"drive": drive, **({"chart": chart} if chart else {})})
    handle.crew_list()  # so that a mistyped drive is refused here
    return handle


def new_campaign(path: AnyPath, **options: object) -> Handle:
    """It takes the options of `init`; `--from` is `from_`."""
    Handle({}).run("init", path, **options)
    return open_campaign(path)
