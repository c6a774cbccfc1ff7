"""State, the journal, and the verbs between jumps."""

import json
from pathlib import Path

import pytest
from pytest import approx


def test_the_main_job(gm):
    assert 'gmtravel jump Prenglar "White Light"' in gm.screen("plot Prenglar 'White Light'")
    gm("init game --from frontier")
    assert (
        gm("jump 'White Light' --adf 2 -C game --roll risk=1,1 --no-halt")["location"]
        == "White Light"
    )
    assert len(gm("vts --roster crew.csv")["crew"]) == 4
    gm("log -C game --out log.md")
    log = Path("log.md").read_text("utf-8")
    assert "reached Timeon after 4 days" in log and "reached White Light after 5 days" in log


@pytest.mark.parametrize(
    "line",
    [
        *(
            "plot Dramune",
            "odds Dramune --adf 2",
            "status",
            "map",
            "log",
            "why",
            "check",
            "vts --odds",
        ),
        *(
            "roll 3d6",
            "crew list",
            "ship show",
            "rules list",
            "frontier fare 8ly",
            "jump Dramune --drive quark",
        ),
        *(
            f"{line} --dry-run"
            for line in (
                "jump Dramune",
                "vts",
                "advance 1h",
                "undo",
                "note x",
                "reroll spinners",
                "crew add Z",
                "ship add Z",
                "rules set frontier.gentle yes",
            )
        ),
    ],
)
def test_questions_change_nothing(game, line):
    game("jump Cassidine")
    before = game.files()
    game(line)
    assert game.files() == before


@pytest.mark.parametrize(
    "line",
    [
        "plot Cassidine",
        "jump Cassidine",
        "vts",
        "status",
        "advance 3h",
        "note hello",
        "set place Athor",
        "crew list",
        "log",
    ],
)
def test_with_no_campaign_nothing_is_saved_and_it_says_so(gm, line):
    before = gm.files()
    assert "nothing is saved" in gm.says(line)
    assert gm.files() == before


def test_a_campaign_is_found_by_option_environment_or_folder(gm, monkeypatch):
    for name, place in (("a", "Athor"), ("b", "Dramune")):
        gm(f"init {name} --at {place}")
    assert gm("-C a status")["location"] == "Athor"
    monkeypatch.chdir("a/ships")
    assert gm("status")["location"] == "Athor"
    monkeypatch.setenv("GMTRAVEL_CAMPAIGN", "../../b")
    assert gm("status")["location"] == "Dramune"
    assert gm("status -C ..")["location"] == "Athor"
    assert "no campaign.yaml" in gm.rejects("status -C elsewhere")


def test_undo_and_redo_only_ever_add_lines(game):
    states, journal = [game("status")], Path("journal.jsonl")
    for line in ("jump Cassidine", "advance 1d3h", "set Pell fever", "note Docked"):
        game(line)
        states.append(game("status"))
    written = journal.read_bytes()
    for state in states[-2::-1]:
        game("undo")
        assert game("status") == state
    assert "nothing to undo" in game.barred("undo")
    for state in states[1:]:
        game("redo")
        assert game("status") == state
    assert "nothing to redo" in game.barred("redo")
    assert journal.read_bytes().startswith(written)


def test_new_play_ends_what_could_be_redone(game):
    for line in ("note One", "undo", "note Two"):
        game(line)
    assert "nothing to redo" in game.barred("redo")
    assert [entry["text"] for entry in game("log")["entries"]] == ["Two"]


def test_an_entry_holds_its_inputs_dice_and_effects(game):
    game("jump Cassidine --adf 2 --mod 5 --roll risk=12 --seed 9")
    entry = json.loads(Path("journal.jsonl").read_text("utf-8"))
    (risk,) = (roll for roll in entry["rolls"] if roll["label"] == "risk")
    assert (entry["format"], entry["seed"], entry["command"]) == (2, 9, "jump")
    assert entry["inputs"].items() >= {"places": ["Cassidine"], "adf": 2, "mod": 5}.items()
    assert (entry["events"][0]["kind"], entry["events"][0]["distance"]["unit"]) == (
        "departed",
        "ly",
    )
    assert (risk["source"], [each["amount"] for each in risk["modifiers"]]) == (
        "typed",
        [30, 50, 5],
    )
    assert ["Second Wind", "", "fuel", 40, 38] in entry["effects"]


def test_changing_a_rule_never_rewrites_history(game):
    game("jump Cassidine")
    game("rules set frontier.timing knight-hawks")
    assert game("status")["elapsed_hours"] == 140
    assert game("jump Prenglar")["hours"] == 210


def test_options_last_for_one_voyage_only(game):
    game("jump Cassidine --engines 4 --hull-damage")
    assert game("status")["fuel"] == 36
    assert game("plot Prenglar --adf 2")["fuel"] == 2


def test_from_must_be_where_the_ship_is(game):
    assert "is at Prenglar" in game.barred("jump Athor Araks")
    assert "not at Athor" in game.says("plot Athor Araks")
    assert game("jump 'Gran Quivera' Athor")["location"] == "Athor"


def test_an_override_goes_ahead_and_is_logged(game):
    game("set hull-damage yes")
    assert "--override" in game.barred("jump Cassidine --adf 2")
    assert game("jump Cassidine --adf 2 --override --roll risk=1")["hours"] == 70
    assert "Overridden: With hull damage" in " ".join(game("log")["entries"][-1]["details"])


def test_a_voyage_flown_in_parts_is_the_same_voyage(game):
    assert game("jump 'White Light' --adf 2 --layover 1d --stop-after 2h")["outcome"] == "under-way"
    assert game("status")["location"] == "under way to Timeon"
    assert "already on its way" in game.barred("jump Athor")
    assert game("continue --legs 1 --roll risk=1")["hours"] == 78
    assert game("status")["location"] == "Timeon"
    game("advance 5h")
    assert game("continue --roll risk=1")["hours"] == 15 + 100
    assert game("status")["elapsed_hours"] == 200
    assert "No voyage" in game.barred("continue")


def test_a_voyage_can_be_given_up(game):
    game("jump Cassidine --stop-after 2h")
    assert game("continue --abandon")["location"] == "Prenglar"
    game("jump 'White Light' --stop-at-void")
    assert game("continue --abandon")["location"] == "Timeon"
    assert game("status")["bound_for"] is None


def test_going_on_after_a_misjump_keeps_the_waypoints_still_to_come(game):
    game("misjump Zebulon --via Cassidine --roll misjump.length=5 --roll misjump.bearing=15")
    game("frontier locate --roll locate=1")
    assert "Cassidine" in [leg["to"] for leg in game("continue")["legs"]]


def test_the_referee_can_set_anything_that_play_changes(game):
    for line in (
        "place Athor",
        "date 'FY 62.010 05:30'",
        "fuel 7",
        "hull-damage yes",
        "Pell depression",
        "ship 'a leak'",
    ):
        game(f"set {line}")
    status = game("status")
    assert (status["location"], status["date"], status["fuel"]) == ("Athor", "FY 62.010 05:30", 7)
    assert (
        status["crew"][-1]["conditions"][0]["condition"],
        status["conditions"][0]["condition"],
    ) == ("depression", "a leak")
    assert "hull" in game.barred("plot Araks --adf 2")
    game("set Pell no depression")
    game("set date 61.001")
    assert (game("crew show Pell")["conditions"], game("status")["elapsed_hours"]) == ([], 0)
    assert "Did you mean fuel?" in game.rejects("set feul 3")
    assert "holds only 40" in game.rejects("set fuel 41")


def test_each_ship_keeps_its_own_date(game):
    game("advance 2d")
    game("ship add Tender --at Athor")
    game("jump Araks --ship tender")
    dates = {ship["name"]: (ship["location"], ship["date"]) for ship in game("ship list")["ships"]}
    assert dates == {
        "Second Wind": ("Prenglar", "FY 61.003 00:00"),
        "Tender": ("Araks", "FY 61.011 00:00"),
    }
    game("ship use Tender")
    assert game("status")["ship"] == "Tender"
    assert len(game("log --ship second")["entries"]) == 1


@pytest.mark.parametrize(
    ("calendar", "start", "later", "hours"),
    [
        ("galactic-standard", "FY 61.400", "FY 62.002 03:00", 43),
        ("imperial", "365-1105", "002-1106 03:00", 51),
        ("gregorian", "2400-02-28", "2400-03-01 03:00", 51),
        ("{day_hours: 30, months: {Thaw: 40, Dusk: 2}}", "1 Dusk 7", "1 Thaw 8 03:00", 63),
        ("{day_hours: 10, year_days: 5, pattern: 'Y{year} D{day}'}", "Y3 D5", "Y4 D002 03:00", 23),
    ],
)
def test_calendars(game, calendar, start, later, hours):
    game.edit(
        "campaign.yaml",
        "calendar: galactic-standard\nstart: FY 61.001",
        f"calendar: {calendar}\nstart: {start}",
    )
    advanced = game("advance 2d3h")
    assert (advanced["date"], advanced["hours"]) == (later, hours)


def test_a_rules_day_is_its_own_games_whatever_the_calendar(gm):
    gm.begin("--calendar imperial")
    assert gm("jump Cassidine")["hours"] == 140
    assert gm("status")["date"] == "006-1105 20:00"


def test_times_read_in_the_settings_own_day(gm):
    assert "2 d 13 h 20 min" in gm.screen("plot 8ly --adf 3")
    assert gm("advance 90min")["hours"] == approx(1.5)


def test_a_roll_that_never_came_up_is_reported(gm):
    ran = gm.run("jump 8ly --roll risk=5")
    assert (ran.status, "Your roll risk=5 was not needed" in ran.err) == (0, True)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("jump Casidine", "Did you mean Cassidine?"),
        ("jump K", "could be"),
        ("jump White Light Now", "put quotes round it"),
        ("jump 0ly", "above 0"),
        ("jmup Athor", "Did you mean jump?"),
        ("jump Athor --afd 2", "Did you mean --adf?"),
        ("jump Athor --adf two", "whole number"),
        ("jump Athor --warmup 3", "bistromathic drive"),
        ("jump Athor --drive viod", "Did you mean void?"),
        ("jump Athor --roll rsik=4", "Did you mean risk?"),
        ("jump Athor --roll risk=101", "1 to 100"),
        ("jump Athor --roll save:Nobody=4", "Nobody"),
        ("jump Athor --roll spinners=success", "not a check"),
        ("jump Athor --sedate Nobody", "Nobody"),
        ("jump Athor --rule frontier.timming=expanded", "Did you mean frontier.timing?"),
        ("jump Athor --rule frontier.timing=expandid", "Did you mean expanded?"),
        ("advance soon", "length of time"),
        ("rules set frontier.jump_speed fast", "should be a number"),
        ("rules set frontier.races.human '{1-50: fever}'", "gap"),
        ("rules set frontier.symptoms.fever.then fever", "for ever"),
    ],
)
def test_a_slip_gets_the_likely_fix_and_changes_nothing(game, line, said):
    assert said in game.rejects(line)
