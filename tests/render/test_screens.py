"""A screen shows what the referee needs, and says what to type next."""

import pytest


@pytest.fixture(autouse=True)
def small_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")


def test_plot_shows_its_legs_and_the_ways_worth_flying(gm):
    line = 'plot Prenglar "White Light" --adf 2'
    screen = gm.screen(line)
    assert len(screen.splitlines()) < 24
    assert "nothing is saved" in screen.splitlines()[0]
    assert all(words in screen for words in ("Leg to", "--brake 3", "--escape", "To fly it"))
    assert "--brake 2" not in screen and "--brake 2" in gm.screen(f"{line} --full")


def test_a_long_trip_has_no_minutes(gm):
    assert "12 d 3 h" in gm.says('plot Prenglar "White Light" --escape').partition(" to get")[0]


@pytest.mark.parametrize("sample", ["frontier", "imperfect", "hitchhiker", "stutterwarp", "jump"])
def test_status_suggests_a_command_that_works(gm, sample):
    gm(f"init g --from {sample}")
    assert gm.screen(gm.screen("status -C g").splitlines()[-1].removeprefix("gmtravel "))


@pytest.mark.parametrize(
    ("sample", "mishap", "reason"),
    [
        ("frontier", "set field-damaged yes", "The transit field is damaged."),
        ("frontier", "set Tk dead", "Nobody with astrogation skill can work"),
        ("imperfect", "set charts no", "The ship has no star charts"),
    ],
)
def test_status_suggests_no_trip_to_a_ship_that_cannot_leave(gm, sample, mishap, reason):
    gm(f"init g --from {sample}")
    gm(f"{mishap} -C g")
    screen = gm.says("status -C g")
    assert reason in screen and "plot" not in screen.replace("cannot plot", "")


def test_a_secret_reminder_is_marked_when_it_falls_due(game):
    game("note Ambush --due 1d --secret")
    game("note Party --due 2d")
    assert "Keep this from the players: Ambush" in game.says("advance 3d")
    assert "Keep this" not in game.says("advance 3d")


def test_the_players_recap_of_a_breakdown_has_no_instructions(game):
    game("jump Cassidine --age 50 --roll breakdown=1 --no-halt --seed 1")
    assert "set ship no breakdown" in game.says("recap")
    assert game.says("recap --players").count("Illness and damage") == 1
    assert "set ship" not in game.says("recap --players")


def test_passengers_of_several_races_are_listed_with_each(game):
    guests = "--passengers 2 --race vrusk --passengers 1 --race human"
    game(f"jump Cassidine {guests} --stop-after 1h")
    assert "vrusk, human" in game.says("crew list")


def test_the_steady_way_is_always_offered(gm):
    assert "Steady" in gm.screen("plot 4ly --uncharted --adf 2")


def test_why_gives_the_working_of_its_own_ship_alone(game):
    game("ship add Fang")
    game("dispatch Timeon --ship Fang --seed 1")
    game("advance 20d --no-halt")
    assert not game("why")["working"]
