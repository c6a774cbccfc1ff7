import pytest
from pytest import approx

# The last roll of each row, from the article, with the earlier row winning each overlap.
COLUMNS = {
    "Mara": "3 8 11 13 20 27 30 50 60 80 86 89 100",
    "Hekka": "5 11 12 - 22 27 30 44 49 - 64 94 100",
    "Zt'kk": "40 60 80 97 - - - - - - - - 100",
    "Blorp": "20 - - - - - - 50 75 87 92 - 100",
}
SYMPTOMS = [
    "mild-depression",
    "depression",
    "severe-depression",
    "catatonia",
    "mild-nausea",
    "severe-nausea",
    "fever",
    "mild-euphoria",
    "extreme-euphoria",
    "intoxication",
    "hallucination",
    "battle-rage",
    "dream-trance",
]
OTHERS_WELL = "--roll save:Hekka=1 --roll save:Zt=1 --roll save:Blorp=1 --roll machinery=100"


def falls_ill(gm, symptom, rolls="", command="vts"):
    last = COLUMNS["Mara"].split()[SYMPTOMS.index(symptom)]
    return gm(f"{command} --roll save:Mara=100 --roll symptom:Mara={last} {OTHERS_WELL} {rolls}")


def mara(gm):
    return gm("crew show Mara")


def ills(gm):
    return [
        each["condition"] for each in mara(gm)["conditions"] if each["condition"] != "star-spinners"
    ]


@pytest.mark.parametrize("name", COLUMNS)
def test_both_ends_of_every_row(gm, name):
    first = 1
    for symptom, last in zip(SYMPTOMS, COLUMNS[name].split(), strict=True):
        for roll in () if last == "-" else (first, int(last)):
            typed = ["--roll", f"save:{name}=100", "--roll", f"symptom:{name}={roll}"]
            crew = gm(["vts", "--roster", "crew.csv", *typed])["crew"]
            assert next(each for each in crew if each["name"] == name)["symptom"] == symptom
            first = int(last) + 1


@pytest.mark.parametrize(
    ("options", "target", "saved"),
    [
        ("--roll save:Mara=77", 77, True),
        ("--roll save:Mara=78", 77, False),
        ("--roll save:Mara=94 --sedate Mara", 107, True),
        ("--roll save:Mara=95 --sedate all", 107, False),
        ("--freeze mara --sedate Mara", None, True),
    ],
)
def test_the_save(gm, options, target, saved):
    person = gm(f"vts --roster crew.csv {options}")["crew"][0]
    assert (person["target"], person["saved"]) == (target, saved)


def test_odds_roll_nothing(gm):
    odds = gm("vts --roster crew.csv --odds --freeze Hekka")
    assert [each["chance"] for each in odds["crew"]] == [0.77, 1, 0.85, 0.94]
    assert odds["rolls"] == []


def test_star_spinners_touch_all_but_the_frozen(party):
    party(f"vts --freeze Hekka --roll save:Mara=1 {OTHERS_WELL} --roll spinners=12")
    assert (mara(party)["scores"]["DEX"], mara(party)["scores"]["RS"]) == (35, 35)
    assert party("crew show Hekka")["conditions"] == []
    party("advance 11min")
    assert mara(party)["scores"]["DEX"] == 35
    party("advance 1min")
    assert mara(party)["scores"]["DEX"] == 45


TURN = 6 / 3600
WELL = {"INT": 40, "STA": 37, "LOG": 50, "STR": 45, "DEX": 45, "RS": 45}


@pytest.mark.parametrize(
    ("symptom", "effects", "lasts", "scores", "hours"),
    [
        ("mild-depression", "", "", {}, [20]),
        ("depression", "7", "", {"RS": 38}, [None]),
        ("severe-depression", "7", "", {"STR": 38, "LOG": 43, "DEX": 38, "RS": 38}, [140]),
        ("catatonia", "", "", {}, [None]),
        ("mild-nausea", "4", "3", {"STR": 41, "RS": 41}, [3]),
        ("severe-nausea", "4,1", "3,2", {"STR": 39, "STA": 31, "DEX": 39, "RS": 39}, [3, 2]),
        ("fever", "", "4", {}, [80]),
        ("mild-euphoria", "9", "6", {"LOG": 41}, [6]),
        ("extreme-euphoria", "9", "17", {"LOG": 9}, [17]),
        ("intoxication", "2,15", "11", {"LOG": 45, "DEX": 40, "RS": 30}, [11, 10]),
        ("hallucination", "", "30", {}, [30 * TURN]),
        ("battle-rage", "", "10", {}, [10 * TURN]),
    ],
)
def test_each_symptoms_effect_and_length(party, symptom, effects, lasts, scores, hours):
    typed = {"effect": effects, "duration": lasts, "suicide": "1"}
    rolls = " ".join(f"--roll {label}:Mara={value}" for label, value in typed.items() if value)
    rolls += " --rule frontier.star_spinners.lasts='0 minutes'"
    sickness = falls_ill(party, symptom, rolls)["sickness"]
    assert [each["hours"] for each in sickness] == [approx(each) for each in hours]
    assert mara(party)["scores"] == {**WELL, **scores}


def test_a_trance_lasts_the_transit(party):
    (trance,) = falls_ill(party, "dream-trance", command="jump Cassidine")["sickness"]
    assert trance["hours"] == approx(7 / 3600)


def test_a_yazirian_rages_harder(gm):
    line = "vts --roster crew.csv --roll save:Hekka=100 --roll symptom:Hekka=70 --freeze Mara"
    assert any("+25" in each["effect"] for each in gm(line)["sickness"])
    assert "Referee's note on Hekka: The enemy" in gm.says(line)


def test_one_stage_follows_another(party):
    falls_ill(party, "severe-nausea", "--roll effect:Mara=5,1 --roll duration:Mara=2,3")
    party("advance 2h")
    assert (ills(party), mara(party)["scores"]["STR"]) == (["mild-nausea"], 44)
    party("advance 3h")
    assert ills(party) == []


def test_scores_stay_at_least_one(party):
    falls_ill(party, "extreme-euphoria", "--roll effect:Mara=2")
    falls_ill(party, "mild-euphoria", "--roll effect:Mara=10")
    assert mara(party)["scores"]["LOG"] == 1


def test_fever_bites_after_three_hours_and_weakens_the_next_save(party):
    falls_ill(party, "fever")
    party("advance 2h59min")
    assert mara(party)["scores"]["STA"] == 37
    party("advance 1min")
    assert mara(party)["scores"] == {
        "INT": 26,
        "STA": 10,
        "LOG": 33,
        "STR": 30,
        "DEX": 30,
        "RS": 30,
    }
    assert party("vts --odds")["crew"][0]["target"] == 36


@pytest.mark.parametrize(("roll", "dead"), [(10, True), (11, False)])
def test_without_a_sick_bay_the_voyage_waits_for_the_death_roll(party, roll, dead):
    flight = falls_ill(party, "fever", command="jump Cassidine --no-sick-bay")
    assert (flight["outcome"], flight["hours"], flight["waiting"]) == ("under-way", 73, ["Mara"])
    flight = party(f"continue --roll death:Mara={roll}")
    assert (flight["outcome"], flight["hours"], mara(party)["dead"]) == ("arrived", 67, dead)


@pytest.mark.parametrize("care", ["staydose", "freeze-field"])
def test_the_medic_can_prevent_the_death_roll(party, care):
    falls_ill(party, "fever", "--roll duration:Mara=10", command="jump Cassidine --no-sick-bay")
    party(f"treat Mara {care}")
    assert party("continue")["rolls"] == []
    assert ills(party) == ["fever"]


@pytest.mark.parametrize("options", ["", "--no-sick-bay --rule frontier.gentle=true"])
def test_a_sick_bay_or_gentle_rules_mean_no_death_roll(party, options):
    assert falls_ill(party, "fever", command=f"jump Cassidine {options}")["outcome"] == "arrived"


def test_severe_depression_calls_for_an_intuition_save(party):
    for rolls, suicidal in (("40", False), ("41", True), ("41 --rule frontier.gentle=yes", False)):
        sickness = falls_ill(party, "severe-depression", f"--dry-run --roll suicide:Mara={rolls}")
        assert ("suicidal" in [each["condition"] for each in sickness["sickness"]]) == suicidal


def test_untreated_severe_depression_may_leave_trauma(party):
    falls_ill(party, "severe-depression")
    assert "lasting trauma" in party.says("advance 7d")


@pytest.mark.parametrize(
    ("symptom", "care", "then"),
    [
        *(("depression", care, []) for care in ("drugs", "hypnotherapy")),
        *(
            ("severe-depression", care, [])
            for care in ("electroshock", "sedation", "psychotherapy")
        ),
        ("catatonia", "electroshock --roll suicide:Mara=1", ["severe-depression"]),
        ("mild-nausea", "drugs", []),
        ("severe-nausea", "drugs", ["mild-nausea"]),
        ("mild-euphoria", "hypnosis", []),
        ("hallucination", "talk", []),
        ("battle-rage", "subdue --roll care:Mara=35", []),
        ("battle-rage", "subdue --roll care:Mara=36", ["battle-rage"]),
    ],
)
def test_care(party, symptom, care, then):
    falls_ill(party, symptom, "--roll suicide:Mara=100")
    party(f"treat Mara {care}")
    assert ills(party) == then


def test_extreme_euphoria_turns_mild_some_turns_after_care(party):
    falls_ill(party, "extreme-euphoria", "--roll effect:Mara=3")
    assert "needs sedation first" in party.barred("treat Mara hypnotherapy")
    assert "hypnotherapy must follow" in party.says("treat Mara sedation")
    assert ills(party) == ["extreme-euphoria", "sedated"]
    party("treat Mara hypnotherapy --roll duration:Mara=20,4 --roll effect:Mara=5")
    assert mara(party)["scores"]["LOG"] == 3
    party("advance 2min")
    assert (ills(party), mara(party)["scores"]["LOG"]) == (["mild-euphoria"], 45)


def test_care_that_cannot_help(party):
    assert "needs no treatment" in party.barred("treat Mara drugs")
    party("set Mara catatonia")
    assert "Try electroshock" in party.barred("treat Mara drugs")
    assert "Try electroshock" in party.rejects("treat Mara prayer")
    party("set Blorp dead")
    assert "psycho-social" in party.barred("treat Mara electroshock")
    party("set Hekka intoxication")
    assert "only time" in party.barred("treat Hekka drugs")


def test_a_jump_tells_what_passed_and_what_remains(party):
    (nausea,) = falls_ill(party, "mild-nausea", "--roll duration:Mara=4", "jump Cassidine")[
        "sickness"
    ]
    assert (nausea["hours"], nausea["hours_left"], ills(party)) == (4, 0, [])
    (fever,) = falls_ill(party, "fever", "--roll duration:Mara=5", "jump Prenglar")["sickness"]
    assert (fever["hours"], fever["hours_left"], ills(party)) == (100, 30, ["fever"])


def test_a_voyage_can_stop_at_the_void_for_the_scene(party):
    assert falls_ill(party, "mild-nausea", command="jump Cassidine --stop-at-void")["hours"] == 70
    assert ills(party) == ["mild-nausea"]
    party("advance 1h")
    assert party("continue")["hours"] == 69
    assert party("status")["elapsed_hours"] == 140


def test_a_standing_precaution(gm):
    gm.write(
        "habits.csv", "Name,Race,INT,STA,Precaution\nA,human,40,40,sedate\nB,vrusk,40,40,Freeze\n"
    )
    assert [each["target"] for each in gm("vts --roster habits.csv")["crew"]] == [110, None]


def test_another_race_names_a_column_or_brings_its_own(game):
    game.write("odd.csv", "Name,Race,Rolls as,INT,STA\nSsik,saurian,yazirian,40,40\n")
    line = "vts --roster odd.csv --roll save:Ssik=100 --roll symptom:Ssik=70"
    assert game(line)["summary"] == {"battle-rage": 1}
    game.write("odd.csv", "Name,Race,INT,STA\nSsik,saurian,40,40\n")
    assert "line 2" in game.rejects(line)
    assert game(f"{line} --rule frontier.races.saurian=vrusk")["summary"] == {
        "severe-depression": 1
    }
    game("rules set frontier.races.saurian '{1-69: fever, 70-00: catatonia}'")
    assert game(line)["summary"] == {"catatonia": 1}


def test_passengers_are_ordinary_and_fit_one_screen(gm):
    crowd = gm("vts --passengers 2000 --race vrusk --seed 1")
    assert {(each["target"], each["race"]) for each in crowd["crew"]} == {(90, "vrusk")}
    assert sum(crowd["summary"].values()) == approx(200, abs=45)
    assert len(gm.screen("vts --passengers 2000").splitlines()) <= 24


@pytest.mark.parametrize(
    ("roll", "kind"),
    [
        (1, "robot"),
        (50, "robot"),
        (51, "computer"),
        (95, "computer"),
        (96, "other"),
        (100, "other"),
    ],
)
def test_machinery(gm, roll, kind):
    assert gm(f"vts --roll machinery=5 --roll malfunction={roll}")["machinery"]["kind"] == kind
    assert gm("vts --roll machinery=6")["machinery"] is None


def test_which_programs_and_how_many_robots(gm):
    computer = "vts --roll machinery=1 --roll malfunction=60 --roll programs=5 --roll program="
    programs = [
        " ".join(gm(computer + rolls)["machinery"]["programs"])
        for rolls in ("1,2,3,4,5,6,7", "10,10,9,8,5,2")
    ]
    assert programs == [
        "drive astrogation life-support weapons damage-control",
        "miscellaneous communications security life-support drive",
    ]
    assert (
        gm("vts --roll machinery=1 --roll malfunction=1 --roll robots=4")["machinery"]["robots"]
        == 4
    )


def test_programs_stay_damaged_until_mended(game):
    game(
        "jump Cassidine --roll machinery=1 --roll malfunction=60 --roll programs=2 --roll program=3,6"
    )
    assert len(game("status")["conditions"]) == 2
    assert game("frontier repair weapons --chance 60 --roll repair=61")["mended"] == []
    assert game("frontier repair weapons --chance 60 --roll repair=60")["mended"] == ["weapons"]
    assert game("frontier repair --backup")["mended"] == ["astrogation"]
    assert game("status")["conditions"] == []


@pytest.mark.parametrize("symptom", SYMPTOMS)
def test_which_symptoms_are_scenes_and_none_is_shown_by_its_key(party, symptom):
    scenes = ("severe-depression", "catatonia", "fever", *SYMPTOMS[-3:])
    (ill,) = (e for e in falls_ill(party, symptom)["events"] if e["kind"] == "fell-ill")
    assert bool(ill.get("scene")) == (symptom in scenes)
    for line in ("log", "why", "status", "crew show Mara", "advance 30d"):
        assert "-" not in symptom or symptom not in party.says(line), line


def test_a_fever_tells_of_its_onset_and_stops_the_medic_only_then(party):
    party("set sick-bay no")
    said = party.says("set Blorp fever --roll duration:Blorp=5")
    assert "after 3 h" in said
    assert "10% death" in said
    party("set Mara severe-nausea --roll duration:Mara=5")
    assert party("treat Mara --dry-run")["becomes"] == "mild-nausea"
    party("advance 3h --roll death:Blorp=100")
    assert "Blorp (fever)" in party.barred("treat Mara")
    assert party("treat Mara --override")["treated"]


def test_treat_alone_sees_to_the_worst_that_can_be_helped(party):
    party("set Mara depression")
    party("set Mara catatonia")
    assert party("treat Mara")["condition"] == "catatonia"
    assert party("treat Mara severe depression")["care"] == "electroshock"
    assert "our ruling" in party.says("treat Mara")
    assert ills(party) == []


def test_the_dead_fall_ill_no_more(party):
    party("set Mara dead")
    assert "dead" in party.barred("set Mara fever")
    party("set Mara alive")
    party("set Mara fever")


def test_talking_a_rager_down_shows_the_roll(game):
    game("set Harrok battle-rage")
    said = game.says("treat Harrok --roll care:Harrok=51")
    assert "Ines Okoro talks to them: needs 50 or less (PER -10), and rolls 51" in said
    assert game("treat Harrok talk --roll care:Harrok=50")["treated"]


def test_a_save_is_asked_for_by_its_true_target_and_its_leg(party):
    asked = party.run("jump Cassidine --ask --freeze Mara,Hekka,Zt --seed 1", "1\n").err
    assert "Blorp: Save against the Void. Roll 1D100 and type the dice alone. " in asked
    assert "You need 94 or less (Prenglar to Cassidine)" in asked


def test_the_next_plot_names_damaged_programs(party):
    party(
        "vts --freeze all --roll machinery=1 --roll malfunction=60 --roll programs=1 "
        "--roll program=4"
    )
    assert "Damaged programs: life support" in party.says("plot Cassidine")


def test_a_treatment_that_only_prevents_death_says_so_and_adds_no_second_fever(party):
    party("set sick-bay no")
    party("set Mara fever --roll duration:Mara=4")
    assert "no longer faces a death roll. The fever must run" in party.says("treat Mara")
    assert "staydose changes nothing" in party.says("treat Mara")
    assert len(party("log")["entries"]) == 3
    assert party.says("log --full --players").count("fell ill with fever, which lasts 4 days") == 1


def test_a_line_to_read_aloud_says_when_its_illness_has_already_passed(party):
    rolls = "--roll save:Mara=100 --roll symptom:Mara=1 --roll machinery=100"
    assert "Earlier: Mara" in party.says(f"jump Cassidine {rolls} --dry-run")
    assert "Earlier: Mara" not in party.says(f"jump Cassidine {rolls} --stop-at-void")
