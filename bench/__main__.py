"""Time everything: `python bench [PART ...] [--sectors FOLDER]`. See docs/dev/speed.md."""

import argparse
import os
import tempfile
from pathlib import Path

import dice
import everyday
import extremes
import fleets
import journals
import routes
from harness import report

PARTS = {
    "drives": everyday.drives,
    "campaigns": everyday.campaigns,
    "odds": everyday.odds,
    "shell": everyday.shell,
    "python": everyday.python,
    "fleets": fleets.fleets,
    "money": fleets.money,
    "retcons": fleets.retcons,
    "chase": fleets.chase,
    "journals": journals.journals,
    "handouts": journals.handouts,
    "crews": extremes.crews,
    "rosters": extremes.rosters,
    "limits": extremes.limits,
    "dice": dice.dice,
    "sectors": routes.sectors,
    "catalogues": routes.catalogues,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; else all")
    parser.add_argument("--sectors", type=Path, help="a folder of Traveller sectors to route over")
    asked = parser.parse_args()
    if unknown := {*asked.parts} - {*PARTS}:
        parser.error(f"there is no part {unknown.pop()}")
    results = []
    for part in asked.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["GMTRAVEL_CACHE"] = str(Path(folder, "cache"))
            given = (asked.sectors,) if part in ("sectors", "chase") else ()
            results += report(part, PARTS[part](Path(folder), *given))
    missed = sum(result.missed for result in results)
    print(f"\n{len(results)} timings; {missed} missed a target.")


main()
