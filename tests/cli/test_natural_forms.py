"""What a referee types without looking at the manual."""

import pytest

DRIVE = """\
drives:
  fold:
    unit: ly
    travel: distance
    outcomes:
      dice: 1D4
      rows:
        1: arrived
        2-3: {outcome: rough, arrives: yes, afflict: dizzy, lasts: 3}
        4: %s
"""


@pytest.mark.parametrize(
    "skills",
    [
        "Astrogation 2, Medical 1, Juggling 9",
        "medical: 1; astrogation (2)",
        "Astrogation-2 Medical-1",
    ],
)
def test_skills_may_share_a_column(gm, skills):
    gm.write("pcs.csv", f'Name,Race,INT,STA,Skills\nRhea,human,40,40,"{skills}"\nBo,human,40,40,\n')
    kept = {"juggling": 9} if "Juggling" in skills else {}
    assert "2 aboard and 1 of them skilled" in gm.says("init game --crew pcs.csv")
    assert gm("crew show Rhea -C game")["skills"] == {"astrogation": 2, "medical": 1, **kept}


def test_a_skill_with_no_level_is_not_dropped(gm):
    gm.write("pcs.csv", "Name,Race,INT,STA,Skills\nRhea,human,40,40,Astrogation\n")
    assert "line 2: 'Astrogation' needs a level" in gm.rejects("init game --crew pcs.csv")


def test_one_persons_skill_can_be_changed(party):
    before = party("crew show Blorp")
    party("crew edit blorp --skill Astrogation=4 --score intuition=70")
    after = party("crew show Blorp")
    assert after["skills"] == {**before["skills"], "astrogation": 4}
    assert after["scores"] == {**before["scores"], "INT": 70}


def test_people_go_by_any_word_of_their_name(game):
    assert game("crew show okoro")["name"] == "Ines Okoro"
    crew = game("vts --sedate okoro,pell --odds")["crew"]
    assert (
        crew == game("vts --sedate Ines --sedate Pell --odds")["crew"] != game("vts --odds")["crew"]
    )


def test_a_place_needs_no_quotes(game):
    assert game.screen("plot White Light") == game.screen("plot 'White Light'")
    for words in ("to White Light", "from Prenglar to White Light", "Prenglar to White Light"):
        assert game(f"plot {words}")["distance"] == 18
    assert game("jump White Light")["location"] == "White Light"


def test_a_reroll_says_which_of_several_it_changed(game):
    game("jump 'White Light' --adf 2 --roll risk=1,2")
    ran = game.run("reroll risk=3")
    assert "last of 2" in ran.err
    game("note Later")
    why = game.says("why risk")
    assert "[risk#1] 1D100 was typed in as 1." in why
    assert "[risk#2] 1D100 was typed in as 3." in why


def test_near_misses_name_the_real_thing(game):
    assert "`frontier locate`" in game.rejects("locate")
    assert "--hours or --escape" in game.rejects("plot Cassidine --smoke")


def test_status_marks_a_secret_entry(game):
    game("note --secret Spy")
    assert "Spy (secret)" in game.says("status")


def test_every_way_of_getting_there_counts_as_arriving(party):
    party.write("house-rules.yaml", DRIVE % "{arrives: no}")
    said = party.says("odds 2ly --drive fold")
    assert "75% to get there" in said and "arrived, with no mishap 25%" in said
    assert party("jump 2ly --drive fold --roll outcome=2")["sickness"][0]["hours"] == 3


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("{say: Ouch, that hurt}", "Put quotes around"),
        ("{strand: yes}", "the name of a condition"),
        ("{delay: 30 min}", "take no unit"),
    ],
)
def test_easy_slips_in_a_drive(party, row, complaint):
    party.write("house-rules.yaml", DRIVE % row)
    said = party.rejects("check")
    assert "line 10" in said
    assert complaint in said


def test_a_reroll_names_a_person_as_any_other_command_does(game):
    game("crew add 'Bo Pelletier'")
    game("vts --roll save:Pell=1 --roll save:okoro=2 --roll save:Bo=3")
    game("reroll save:okoro=4")
    rolls = {roll["label"]: roll["value"] for roll in game("reroll save:pel=5")["rolls"]}
    assert [rolls[f"save:{name}"] for name in ("Ines Okoro", "Pell", "Bo Pelletier")] == [4, 5, 3]


def test_a_newcomers_guesses(game):
    assert game.screen("help jump") == game.screen("jump --help")
    assert "its own option" in game.rejects("crew add Mara --score INT=40 STA=37")
    game("crew remove Pell")
    assert "back aboard, with their history" in game.says("crew add Pell")
