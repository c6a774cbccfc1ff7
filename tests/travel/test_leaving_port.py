"""Refuelling before the first leg, and the warning that a ship would be stranded."""

import pytest
from pytest import approx

# Anvil and Crucible sell refined fuel. Bellows has only a gas giant, and Dross has nothing.
ROW = """Hex\tName\tUWP\tPBG
0101\tAnvil\tA800874-C\t300
0103\tBellows\tE200200-7\t201
0105\tCrucible\tA500756-A\t401
0107\tDross\tE100100-5\t100
"""
SURE = "--roll engineer=12 --roll jump=12"


@pytest.fixture
def trader(gm):
    def begin(at, fuel=0, tank=40, chart=ROW):
        gm.write("row.tab", chart)
        gm.begin(f"--drive jump --chart row.tab --at {at}")
        gm(f"set tank {tank}")
        gm(f"set fuel {fuel}")
        return gm

    return begin


def warned(result):
    return " ".join(result.get("warnings", ()))


@pytest.mark.parametrize(
    "command",
    [
        "plot Bellows",
        "plot Bellows --arrive-by 20d",
        "jump Bellows --tank 2",
        "plot 2pc",
        "odds Bellows",
        "map Anvil Bellows",
        "jump Bellows",
        "misjump Bellows",
        "dispatch Bellows",
    ],
)
def test_a_ship_that_is_short_refuels_first(trader, command):
    said = warned(trader("Anvil", fuel=10)(command))
    assert "refuels at Anvil first, with 30 tons of refined fuel" in said


def test_a_pursuer_refuels_first(trader):
    game = trader("Anvil")
    game("ship add Fang --at Bellows")
    assert "refuels at Anvil first" in warned(game("intercept Fang"))


@pytest.mark.parametrize(("fuel", "left"), [(39, 20), (40, 0), (50, 10)])
def test_the_tank_is_filled_to_the_top_or_not_at_all(trader, fuel, left):
    game = trader("Anvil", fuel, tank=60)
    game(f"jump Bellows {SURE}")
    assert game("status")["fuel"] == left


def test_it_refuels_if_it_could_not_reach_the_next_fuel(trader):
    game = trader("Anvil", fuel=40, tank=80, chart=ROW.replace("201", "200"))
    assert "refuels at Anvil first" in warned(game("plot Crucible"))


def test_the_kind_of_fuel_is_the_one_asked_for(trader):
    game = trader("Crucible")
    assert not game("plot Bellows")["legs"][0]["unrefined"]
    assert game("plot Bellows --refuel gas-giant")["legs"][0]["unrefined"]
    assert "from a gas giant" in game.says(f"jump Bellows --refuel gas-giant {SURE}")
    assert "`refuel`" in game.barred("jump Anvil --refuel port")


def test_a_place_with_no_fuel_still_holds_the_ship(trader):
    assert "fuel runs out" in trader("Dross").barred("jump Crucible")


def test_skimming_counts_in_the_forecasts(trader):
    game = trader("Bellows")
    plot, odds = game("plot Anvil"), game("odds Anvil")
    game("refuel")
    full_plot, full_odds = game("plot Anvil"), game("odds Anvil")
    assert plot["hours"] == approx(full_plot["hours"] + 3.5)
    assert odds["mean_hours"] == approx(full_odds["mean_hours"] + 3.5, abs=0.1)
    assert odds["outcomes"] == approx(full_odds["outcomes"])


@pytest.mark.parametrize(("depart", "leaves"), [("", 5), ("--depart 2h", 5), ("--depart 9h", 9)])
def test_a_halt_while_skimming_loses_nothing(trader, depart, leaves):
    game = trader("Bellows")
    game(f"jump Anvil --roll skim=5 --stop-after 1h {depart}")
    plot = game("plot")
    assert (plot["layover_hours"], plot["legs"][0]["unrefined"]) == (leaves - 1, True)
    assert "from a gas giant" in game.says(f"continue {SURE}")
    assert game("status")["location"] == "Anvil"


NEAR = ROW + "0102\tEmber\tA800874-C\t300\n"


def test_it_refuels_rather_than_take_a_slower_route(trader):
    game = trader("Anvil", fuel=20, chart=NEAR)
    assert game("plot Bellows")["jumps"] == 1
    assert not warned(game("plot Ember"))


def test_a_voyage_from_before_ships_refuelled_first_can_be_rerolled(trader, monkeypatch):
    game = trader("Anvil", fuel=20, chart=NEAR)
    with monkeypatch.context() as old_release:
        old_release.setattr("gmtravel.travel.routes.fuel_to_leave", lambda *_: None)
        flown = game("jump Bellows --roll engineer=12,12 --roll jump=12,12")
    assert flown["hours"] > 13 * 24
    before = game("status")
    game("reroll engineer --roll engineer=12")
    assert game("status") == before


@pytest.mark.parametrize(("tank", "stranded"), [(40, True), (60, True), (80, False)])
def test_plot_warns_of_a_dead_end(trader, tank, stranded):
    game = trader("Crucible", tank=tank)
    assert ("stranded at Dross" in warned(game("plot Dross"))) == stranded
    assert ("stranded" in warned(game(f"plot Dross --tank {tank // 20}"))) == stranded
    assert "stranded" not in warned(game("plot Bellows"))


def test_a_plot_from_somewhere_else_has_a_full_tank(trader):
    game = trader("Anvil")
    assert not warned(game("plot Dross Crucible"))
    assert game("odds Dross Crucible")["gets_there"] > 0.5


def test_the_warning_gives_the_players_no_secret_place(trader):
    game = trader("Crucible")
    game.write(
        "stars.yaml",
        "unit: pc\nsystems:\n"
        "  - {name: Crucible, at: [0, 0], fuel: [refined]}\n"
        "  - {name: Dross, at: [2, 0]}\n"
        "  - {name: Cache, at: [3, 0], secret: yes}\n",
    )
    plot = "plot Crucible Dross --chart stars.yaml --tank 3"
    assert "stranded" not in warned(game(plot))
    assert "needs 40 to leave" in warned(game(f"{plot} --players"))
