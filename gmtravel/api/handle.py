"""A campaign or a stock ship, with a method for each command."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from gmtravel import results
from gmtravel.api.inputs import open_session, read_call
from gmtravel.api.loader import NO_CAMPAIGN, Host
from gmtravel.api.methods import Methods
from gmtravel.api.play import carry_out
from gmtravel.campaign.folder import find_folder
from gmtravel.common.errors import BadInput
from gmtravel.common.options import Options

if TYPE_CHECKING:
    from gmtravel.api.methods import NewCampaignOptions

AnyPath = str | PathLike[str]


class Handle(Methods):
    """A campaign or a stock ship. Each call reads the campaign as it then is.

    A method takes its command's arguments, and its options as keywords: `--ship-adf 3` is
    `ship_adf=3`. A game's own commands are methods too, such as `frontier_locate`.
    """

    def __init__(self, usual: Options, host: Host | None = None, *, fixed: bool = False) -> None:
        """Make a handle. `usual` are options for every call, and `fixed` keeps `players` on."""
        self._usual, self._host, self._fixed = usual, host or Host(), fixed

    def run(self, command: str, /, *arguments: object, **options: object) -> results.Result:
        """Run any command by its name on the command line, with the options of any drive."""
        if self._fixed and options.setdefault("players", True) is not True:
            raise BadInput("This is the players' handle. Open another for the referee.")
        session = open_session(command, options, self._usual, self._host)
        return carry_out(read_call(session, arguments, options))


def find_campaign(path: Path | None) -> Path:
    """Find the named campaign's folder, or the one that a command typed here would use."""
    if not (folder := find_folder(path)):
        raise BadInput(NO_CAMPAIGN)
    return folder.absolute()


def open_campaign(path: AnyPath, players: bool = False) -> Handle:
    """Open the campaign in a folder. With `players`, no result contains a secret."""
    return Handle({"campaign": find_campaign(Path(path))}, fixed=players)


def stock_ship(drive: str, chart: AnyPath | Sequence[AnyPath] | None = None) -> Handle:
    """Give a ship with no campaign, so nothing is saved. The default chart is the Frontier."""
    handle = Handle({"drive": drive, **({"chart": chart} if chart else {})})
    handle.crew_list()  # so that a mistyped drive is refused here
    return handle


def new_campaign(path: AnyPath, **options: "Unpack[NewCampaignOptions]") -> Handle:
    """Start a campaign in a new folder. It takes the options of `init`, with `from_` for --from."""
    Handle({}).run("init", path, **options)
    return open_campaign(path)
