"""Moving between ships, groups, passengers and rosters."""

from pathlib import Path

import pytest
from pytest import approx


def names(game, ship=""):
    return [each["name"] for each in game(f"crew list {ship and f'--ship {ship}'}")["crew"]]


def left(game, ship):
    return game(f"crew show Pell --ship {ship}")["conditions"][0]["hours_left"]


def test_the_earlier_ship_waits_and_conditions_go_along(game):
    game("ship add Tender --party --drive hyperdrive")
    game("advance 3d")
    game("set Pell depression")
    before = left(game, "Second")
    assert "Tender had the earlier date, and waited 3 d" in game.says("crew move Pell --to Tender")
    assert (names(game, "Tender"), left(game, "Tender")) == (["Pell"], approx(before))
    assert "Pell" not in names(game) and game("status --ship Tender")["elapsed_hours"] == 60
    game("crew edit Pell --ship Tender --role guest")
    assert "role: guest" in Path("ships/second-wind.yaml").read_text("utf-8")
    game("undo")
    assert (names(game, "Tender"), game("status --ship Tender")["elapsed_hours"]) == ([], 0)


def test_ashore_until_a_ship_takes_them_on(game):
    game("set Pell mild-nausea")
    game("crew move Pell --ashore")
    assert game("crew list")["ashore"] == [{"name": "Pell", "count": 1, "place": "Prenglar"}]
    game("jump Cassidine --freeze all")
    assert "Pell is at Prenglar" in game.barred("crew move Pell --to Second")
    game("jump Prenglar --freeze all")
    game("crew move Pell --to Second")
    assert game("crew show Pell")["conditions"] == [] and game("check")["ok"]


def test_nobody_leaves_in_mid_leg_or_boards_twice(game):
    game("ship add Tender")
    game("crew add Pell --ship Tender")
    assert "already has someone" in game.barred("crew move Pell --to Tender")
    game("jump Timeon --stop-after 1h")
    assert "under way" in game.barred("crew move Ommo --ashore")


def test_a_secret_ship_is_not_named_to_the_players(game):
    game("ship add Fang")
    game("crew move Pell --to Fang")
    assert "Fang" not in game.screen("log --full --players") + game.screen("log --players --json")
    assert "Pell" in game.screen("log --players")


def test_a_group_is_one_line_and_is_never_prompted_for(game):
    game("crew add Pilgrims --count 30 --race vrusk")
    assert Path("ships/second-wind.yaml").read_text("utf-8").count("Pilgrims") == 1
    ran = game.run("jump Timeon --ask --stop-at-void --passengers 20 --seed 1", given="\n" * 40)
    assert ran.status == 0 and "Pell" in ran.err
    assert "Pilgrims" not in ran.err and "Passenger" not in ran.err
    assert "\nPilgrims: " in ran.out and "\nPassengers: " in ran.out
    assert [each["count"] for each in game("status")["crew"]][-2:] == [30, 20]
    assert "55 ill" not in game.screen("status")
    game("continue")
    assert names(game)[-1] == "Pilgrims" and game("check")["ok"]


def test_damage_adds_up_and_is_flagged(gm):
    gm.begin("--drive hyperdrive")
    gm("crew add Al --score HT=4")
    for _ in range(2):
        gm("jump 1pc --roll astrogation=5 --roll sickness:Al=16 --roll injury:Al=2")
    (injury,) = (c for c in gm("crew show Al")["conditions"] if c["condition"] == "injury")
    assert injury["effect"] == "4 points; that is all of HT 4"


def test_a_roster_keeps_what_it_is_given(gm):
    gm.write(
        "r.csv", 'Name,Race,Player,INT,Skills\nAl,human,Ann,60,"Navigation 2, Beam Weapons 3"\n'
    )
    warnings = " ".join(gm("init game --crew r.csv")["warnings"])
    assert "ignored: player" in warnings and "STA is not given, it is 45" in warnings
    (al,) = gm("crew list -C game")["crew"]
    assert al["skills"] == {"astrogation": 2, "beam-weapons": 3}


def test_a_roster_row_with_a_count_is_a_group(game, tmp_path):
    roster = tmp_path / "more.csv"
    roster.write_text("Name,Race,INT,STA,Qty\nIda,human,50,45,1\nSteerage,human,40,45,12\n")
    before = len(game("vts --dry-run")["crew"])
    assert game(["crew", "import", str(roster)])["added"] == ["Ida", "Steerage"]
    assert game(["crew", "import", str(roster)])["updated"] == ["Ida", "Steerage"]
    assert len(game("vts --dry-run")["crew"]) == before + 13


def test_a_recap_counts_a_group(game):
    game("crew add Steerage --count 3")
    rolls = [
        f"{die}:Steerage {n}={value}"
        for die, value in (("save", 100), ("symptom", 5))
        for n in (1, 2, 3)
    ]
    game("vts " + " ".join(f"--roll '{roll}'" for roll in rolls))
    assert "Steerage: 3 with depression." in game.says("recap")


def test_treating_a_group_finds_the_one_who_is_ill(game):
    game("crew add Steerage --count 3")
    game("set 'Steerage 2' depression")
    assert game("log")["passages"][0]["text"] == "Steerage 2 has depression."
    assert "Affected Steerage 2" in game.says("crew show Steerage")
    game("set 'Steerage 1' intoxication")
    assert "Steerage 2" in game.says("treat Steerage")
    assert "No treatment would help anyone in Steerage. Steerage 1" in game.barred("treat Steerage")


def test_a_score_that_someone_lacks_is_not_taken_for_an_illness(game):
    assert "`crew edit Pell --score END=4`" in game.rejects("set Pell END 4")
    game("crew edit Pell --score END=4")
    game("set Pell END 3")


@pytest.mark.parametrize(("drive", "score"), [("void", "STA"), ("jump", "END")])
def test_treat_does_not_heal_a_wound(gm, drive, score):
    gm.begin(f"--drive {drive}")
    gm(f"crew add Brick --score {score}=10")
    gm(f"set Brick {score} 3")
    assert f"`set Brick {score} 10`" in gm.barred("treat Brick")
    gm("set Brick depression")
    assert gm.run(f"treat Brick {score}").status and gm("crew show Brick")["scores"][score] == 3
    gm(f"set Brick {score} 10")
    assert [each["condition"] for each in gm("crew show Brick")["conditions"]] == ["depression"]
    assert gm("crew show Brick")["scores"][score] == 10


def test_treating_a_group_reaches_everyone_in_danger(game):
    game("crew add Mob --count 3")
    assert "Nobody in Mob is ill" in game.barred("treat Mob")
    game("set sick-bay no")
    for name in ("Mob 1", "Mob 2"):
        game(f"set '{name}' fever")
    for name in ("Mob 1", "Mob 2"):
        assert f"{name} no longer faces a death roll" in game.says("treat Mob")
    game("set 'Mob 3' depression")
    assert "Mob 3 is over the depression" in game.says("treat Mob")


@pytest.mark.parametrize("option", ["--skill", "--score"])
def test_a_skill_is_changed_by_crew_edit_and_not_by_set(game, option):
    game("crew add Ann --skill astrogation=3")
    assert "crew edit Ann --skill astrogation=2" in game.rejects("set Ann astrogation 2")
    game(f"crew edit Ann {option} astrogation=2")
    assert game("crew show Ann")["skills"] == {"astrogation": 2}


@pytest.mark.parametrize("leaves", ["crew remove Marjorie", "crew move Oolon --ashore"])
def test_a_setting_may_name_someone_who_has_left(gm, leaves):
    gm.begin("--from hitchhiker")
    gm(leaves)
    flown = gm("jump Tepid --seed 1")
    assert flown["saved"] and "Nobody aboard is called" in " ".join(flown["warnings"])
    assert "no one aboard" in gm.rejects(f"plot 2pc --couch {leaves.split()[2]}")


def test_a_setting_may_name_a_visitor_who_has_gone_home(gm):
    gm.begin("--from frontier")
    gm("ship add Tender --party")
    gm("crew add Vik --race human --ship Tender")
    gm("crew move Vik --to Second --ship Tender")
    gm("set sedate Vik")
    gm("crew move Vik --to Tender")
    assert gm("jump Timeon --seed 1")["saved"]


def test_a_destroyed_ship_is_not_told_to_get_a_service(gm):
    gm.begin("--from stutterwarp")
    gm("jump Saker --seed 1 --roll maintenance=6")
    gm("continue --choose stop --seed 1")
    assert gm("continue --override --roll maintenance=2 --seed 1")["outcome"] == "destroyed"
    assert gm.says("status").endswith("gmtravel undo")


@pytest.mark.parametrize("word", ["wound", "endurance", "END"])
def test_naming_a_wound_cures_nothing_else(gm, word):
    gm.begin("--from jump")
    gm("crew edit Cobb --upp 777777")
    for change in ("STR 3", "END 3", "flu"):
        gm(f"set Cobb {change}")
    assert "`set Cobb END 7` and `set Cobb STR 7`" in gm.barred(f"treat Cobb {word}")
    assert "recovered from the flu" in gm.says("treat Cobb medkit")


def test_a_stored_name_does_not_pass_to_someone_else(gm):
    gm.begin("--from frontier")
    gm("set sedate Pell,Ines")
    gm("crew add Pella --race human")
    gm("crew remove Pell")
    targets = {each["label"]: each.get("target") for each in gm("jump Timeon --dry-run")["rolls"]}
    assert targets["save:Pella"] == 90 < targets["save:Ines Okoro"]
    gm("crew add 'Ines Brandt' --race human")
    targets = {each["label"]: each.get("target") for each in gm("jump Timeon --dry-run")["rolls"]}
    assert targets["save:Ines Brandt"] == 90 < targets["save:Ines Okoro"]


def test_a_voyage_keeps_a_name_whose_namesake_had_left(gm):
    gm.begin("--from frontier")
    gm("crew add 'Pell Anders' --race human")
    gm("crew remove Pell")
    gm("jump 'White Light' --sedate Pell --legs 1 --seed 1 --no-halt")
    rolls = gm("continue --seed 1 --no-halt")["rolls"]
    assert [each["target"] for each in rolls if each["label"] == "save:Pell Anders"] == [120]


def test_an_ambiguous_name_on_another_ship_holds_nobody_up(gm):
    gm.begin("--from frontier")
    gm("ship add Fang")
    gm("crew add 'Vex One' --race human --ship Fang")
    gm("dispatch Timeon --ship Fang --sedate Vex --seed 1")
    gm("crew add 'Vex Two' --race human --ship Fang")
    assert "Vex" not in gm.says("advance 10d --players")
