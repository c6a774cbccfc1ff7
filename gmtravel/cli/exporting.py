"""Where `--out` may write."""

import os
from pathlib import Path
from typing import Annotated

from gmtravel.campaign.folder import is_campaign_file
from gmtravel.cli.desk import Desk
from gmtravel.common.errors import BadInput
from gmtravel.common.files import attempt
from gmtravel.common.options import Option
from gmtravel.render.exports import whose_copy

Force = Annotated[bool, Option("Replace the file, whatever it holds.")]


def check_target(desk: Desk, out: Path, force: bool) -> None:
    real = Path(os.path.realpath(out))
    charts = [*desk.options.chart, *(desk.campaign.chart_paths if desk.campaign else ())]
    in_a_chart = any(real.is_relative_to(os.path.realpath(chart)) for chart in charts)
    if in_a_chart or is_campaign_file(out, charts_too=True):
        raise BadInput(f"{out} is among the campaign's own files or the charts. Save it elsewhere.")
    with attempt("write", out):
        if force or not out.is_file() or not out.stat().st_size:
            return
        copy = whose_copy(out)
    if not copy:
        raise BadInput(f"{out} is there already, and is no export of ours. --force replaces it.")
    if copy == "players" and not desk.players:
        raise BadInput(
            f"{out} is the players' copy, and this one would have your secrets. "
            "Add --players, or name another file. --force replaces it."
        )
