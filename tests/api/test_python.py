"""The Python interface."""

import json
import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

import gmtravel
from gmtravel.api.catalog import all_commands
from gmtravel.common.data import plain

ROOT = Path(__file__).parents[2]


def test_a_result_has_the_keys_of_the_json(game):
    for line, call in (
        ("plot 'White Light' --adf 2", lambda g: g.plot("White Light", adf=2)),
        ("odds Timeon --ship-adf 3", lambda g: g.odds("Timeon", ship_adf=3)),
        ("jump Timeon --seed 4 --dry-run", lambda g: g.jump("Timeon", seed=4, dry_run=True)),
        ("frontier fare 8ly --class first", lambda g: g.frontier_fare("8ly", class_="first")),
        ("crew show Pell", lambda g: g.crew_show("Pell")),
    ):
        result, printed = call(gmtravel.open_campaign(".")), game(line)
        assert {**json.loads(json.dumps(plain(result))), "seed": 0} == {**printed, "seed": 0}
        assert all(hasattr(result, key) for key in printed)


def test_every_command_is_a_method(gm):
    ship = gmtravel.stock_ship("void")
    for name, _ in all_commands():
        assert callable(getattr(ship, name.replace(" ", "_").replace("continue", "continue_")))
    assert not hasattr(ship, "crew_dance")


def test_values_may_be_typed(game, capsys):
    g = gmtravel.open_campaign(".")
    flown = g.jump(
        "Cassidine", adf=2, roll={"risk": 12}, freeze="all", rule={"frontier.gentle": True}
    )
    assert [roll.value for roll in flown.rolls if roll.label == "risk"] == [12]
    assert (g.advance(3).hours, g.advance(timedelta(minutes=90)).hours) == (3, 1.5)
    g.crew_add("Mara", score={"INT": 61}, skill={"medical": 2})
    assert g.crew_show("Mara").scores["INT"] == 61
    assert capsys.readouterr() == ("", "")


def test_a_result_cannot_be_changed(gm):
    plot = gmtravel.stock_ship("void").plot("Prenglar", "White Light")
    with pytest.raises(AttributeError):
        plot.legs[0].to = "Theseus"
    with pytest.raises(TypeError):
        plot.legs[0] = None


def test_refusals_are_exceptions(gm):
    ship = gmtravel.stock_ship("void")
    with pytest.raises(gmtravel.Barred, match="pace above"):
        ship.plot("8ly", adf=9)
    for bad in ({"adf": "banana"}, {"afd": 2}, {"ask": True}, {"roll": {"risk": 101}}):
        with pytest.raises(gmtravel.BadInput):
            ship.jump("8ly", **bad)
    for attempt in (
        ship.plot,
        lambda: gmtravel.stock_ship("vod"),
        lambda: gmtravel.open_campaign("no"),
    ):
        with pytest.raises(gmtravel.BadInput):
            attempt()


def test_a_stock_ship_ignores_the_campaign_around_it(game):
    game("jump Cassidine --freeze all")
    before = game.files()
    assert gmtravel.stock_ship("void").jump("Timeon").legs[0].from_ == "Prenglar"
    assert game.files() == before


def test_the_players_handle_holds_no_secret(game):
    game("note --secret Xyzzy")
    game("set circuit-life 7654")
    game("ship add Plugh")
    g = gmtravel.open_campaign(".", players=True)
    for result in (g.status(), g.log(), g.ship_list(), g.plot("Timeon"), g.jump("Timeon"), g.why()):
        held = repr(vars(result))
        assert not any(secret in held for secret in ("Xyzzy", "Plugh", "circuit_life=7654", "seed"))
    with pytest.raises(gmtravel.BadInput):
        g.log(players=False)


def test_it_loads_neither_typer_nor_rich(game):
    calls = "g.jump('Timeon'); g.map(); g.log(out='log.html'); g.odds('Prenglar')"
    script = f"import gmtravel, sys; g = gmtravel.open_campaign('.'); g.status(); {calls}"
    subprocess.run(
        [sys.executable, "-c", script + "; assert not {'typer', 'rich'} & {*sys.modules}"],
        check=True,
    )


def test_mypy_refuses_a_wrong_setting_or_outcome(tmp_path):
    mypy = pytest.importorskip("mypy.api")
    (wrong := tmp_path / "wrong.py").write_text(
        "from gmtravel.systems.frontier.settings import VoidContext\n"
        "from gmtravel.systems.frontier.settings import VoidSettings\n"
        "from gmtravel.travel.context import Step\n"
        "ctx: VoidContext\n"
        "ctx.refitted(VoidSettings, jumps_since_overhaul=1)\n"
        "ctx.refitted(VoidSettings, jumps_since_overhaul='banana')\n"
        "ctx.refitted(VoidSettings, jumps_since_overhual=1)\n"
        "Step(outcome='misjmup', hours=1)\n"
    )
    report = mypy.run([str(wrong), "--strict", "--cache-dir", str(ROOT / ".mypy_cache")])[0]
    assert re.findall(r"wrong.py:(\d+): error", report) == ["6", "7", "8"]
