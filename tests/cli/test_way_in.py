"""Starting a campaign, and the things that a new referee is likely to type."""

import sys

import pytest


def test_bare_init_asks_and_asks_again(gm):
    pexpect = pytest.importorskip("pexpect")
    child = pexpect.spawn(sys.executable, ["-m", "gmtravel", "init"], encoding="utf-8")
    for question, answer in [
        ("[game]:", ""),
        ("[void]:", "nonsense"),
        ("[void]:", ""),
        ("[Wanderer]:", "Long Odds"),
        ("fuel [none]:", "-1"),
        ("fuel [none]:", "12"),
        ("Frontier [none]:", "missing.yaml"),
        ("Frontier [none]:", ""),
        ("Starting place", "Dramune"),
        ("later [none]:", ""),
    ]:
        child.expect_exact(question)
        child.sendline(answer)
    assert "gmtravel init game --drive void" in child.read()
    status = gm("status -C game")
    assert (status["ship"], status["tank"], status["location"]) == ("Long Odds", 12, "Dramune")


def test_bare_init_in_a_script_gives_an_example(gm):
    assert "`init game --from frontier`" in gm.rejects("init")


def test_any_word_names_a_ship_but_not_a_secret_one(game):
    game('ship add "Ill Wind" --tank 9')
    assert "Ill Wind" in game.rejects("status --ship Wind")
    assert game("status --ship Wind --players")["ship"] == "Second Wind"
    assert game("status --ship Ill")["tank"] == 9


def test_set_tank(gm):
    gm.begin("")
    for line, tank, fuel in [
        ("set tank 41", 41, 41),
        ("set tank 30", 30, 30),
        ("set tank 50", 50, 30),
        ("set tank none", None, None),
        ("undo", 50, 30),
    ]:
        gm(line)
        status = gm("status")
        assert (status.get("tank"), status.get("fuel")) == (tank, fuel)
    gm.edit("ships/wanderer.yaml", "# tank: 40", "tank: 60")
    assert "`set tank 60`" in gm.run("status").err
    gm("set tank 60")
    assert not gm.run("status").err


@pytest.mark.parametrize("cure", ["STA 45", "well"])
def test_a_present_score_keeps_the_maximum(game, cure):
    game("crew add Bo --score STA=45")
    game("set Bo STA 12")
    game("set Bo sta 28")
    assert game("crew show Bo")["scores"]["STA"] == 28
    assert "STA 28 (of 45)" in game.says("crew show Bo")
    assert "STA 28 (of 45)" in game.says("status")
    game(f"set Bo {cure}")
    assert game("crew show Bo")["conditions"] == []


def test_set_adf_says_that_the_pace_is_unchanged(game):
    assert "pace has not changed" in game.says("set adf 2")


def test_chart_near_defaults_to_here_and_the_range(gm):
    gm.begin("--drive jump")
    assert gm("chart near Dramune --drive tachyon") == gm("chart near Dramune 10 --drive tachyon")
    assert gm("chart near") == gm("chart near here")


def test_ask_leaves_out_stand_ins(gm):
    gm.begin("")
    gm("crew add Bo")
    asked = gm.run("jump Cassidine --adf 2 --ask --seed 1", given="\n" * 30)
    assert asked.status == 0 and "Risk jump" not in asked.err


def test_ask_names_the_pilot(gm):
    gm.begin("--from jump")
    asked = gm.run("jump Ostler --ask --seed 1", given="\n" * 30)
    assert asked.status == 0 and "Dessa Varn: Jump" in asked.err


def test_what_new_users_type(gm):
    gm.begin("--drive jump")
    gm("crew add Odile --upp 7A8965 --score EDU=9")
    assert gm("crew show Odile")["scores"] == {
        "STR": 7,
        "DEX": 10,
        "END": 8,
        "INT": 9,
        "EDU": 9,
        "SOC": 5,
    }
    gm.write("a.csv", "Name,Astrogation\nAl,1\n"), gm.write("b.csv", "Name,Astrogation\nBo,2\n")
    assert gm("crew import a.csv b.csv")["added"] == ["Al", "Bo"]
    assert "more than one" in gm.rejects("crew import a.csv a.csv")
    gm("note Rent --every month")
    assert gm("status")["reminders"][0]["hours"] == 28 * 24
    assert gm("why --entry 1") == gm("why 1")
    assert "--on" in gm.rejects("note Late --date 001-1105")
