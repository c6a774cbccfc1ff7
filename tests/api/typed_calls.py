"""Calls for mypy to check. They are never run.

A line with `type: ignore` is a mistake, and `--strict` fails unless mypy finds that very mistake.
"""

from datetime import timedelta
from pathlib import Path
from typing import assert_type

import gmtravel
from gmtravel import results


def right(game: gmtravel.Handle, either: bool) -> None:
    assert_type(game.jump("Timeon", "Dramune", adf=2, seed=1, halt=False), results.Flown)
    assert_type(game.continue_(stop_after=timedelta(hours=2)).legs[0].to, str)
    assert_type(game.advance("1d3h"), results.Waited)
    assert_type(game.set("fuel", 10), results.Played)
    assert_type(game.note("x").saved, bool)
    assert_type(game.note("x", amend=2), results.Amended)
    assert_type(game.note(strike=2), results.Amended)
    assert_type(game.roll("2d6"), results.DiceRoll)
    assert_type(game.roll("2d6", odds=True), results.DiceOdds)
    assert_type(game.roll("2d6", odds=either), results.DiceRoll | results.DiceOdds)
    assert_type(game.frontier_fare("8ly", class_="first"), results.Played)
    assert_type(game.treat("Mara").sickness[0].name, str)
    assert_type(game.crew_show("Marines").conditions[0].count, int)
    assert_type(game.chart_show("Timeon").secret, bool)
    assert_type(game.why(3).seed, int | None)
    assert_type(game.run("jump", "Timeon", spin=2), results.Result)
    game.plot("Timeon", adf="2", avoid=["Dramune"], depart=3.5, chart=Path("reach.yaml"))
    game.jump("Timeon", roll={"risk": 12}, rule=["frontier.gentle=yes"], freeze=["Mara", "Pell"])
    game.crew_add("Mara", score={"INT": 61}, skill={"medical": 2})
    game.frontier_locate(skill=3)
    print(game.frontier_fare("8ly").extras["cost"] + 1)


def wrong(game: gmtravel.Handle) -> None:
    game.jmup()  # type: ignore[attr-defined]
    game.jump("Timeon", seed=[])  # type: ignore[arg-type]
    game.jump("Timeon", afd=2)  # type: ignore[call-arg]
    game.status(adf=2)  # type: ignore[call-arg]
    game.crew_show()  # type: ignore[call-arg]
    print(game.jump("Timeon").outcom)  # type: ignore[attr-defined]
    gmtravel.new_campaign("game", form="frontier")  # type: ignore[call-arg]
