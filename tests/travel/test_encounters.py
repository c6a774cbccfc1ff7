"""Encounters: when they are rolled, and that they change and betray nothing else."""

import shutil
from pathlib import Path

import pytest

TABLES = """tables:
  dockside: {dice: 1D6, rows: {1-3: nothing, 4-6: A customs search}}
  deep-space: [A comet, A wreck, A beacon, A pirate, A storm, A probe]
"""
AT_TIMEON = "{when: arrival, at: Timeon, table: dockside}"
OFTEN = "{every: 33h, chance: 70%, table: deep-space}"
SAFELY = "--freeze all --roll machinery=100,100"
TRIP = f'jump "White Light" {SAFELY}'


def house(gm, *rules, tables=TABLES):
    gm.write("house-rules.yaml", tables + "encounters:\n" + "".join(f"  - {r}\n" for r in rules))


def met(*results):
    events = (event for result in results for event in result["events"])
    return [(round(e["at"], 6), e["text"]) for e in events if e["kind"] == "encountered"]


def other_dice(result):
    return [roll for roll in result["rolls"] if "deep-space" not in roll["label"]]


@pytest.fixture
def game(gm):
    gm.begin("--from frontier", halts=True)
    return gm


def test_an_encounter_is_a_secret_scene_and_nothing_passes_in_silence(game):
    house(game, AT_TIMEON)
    quiet = game(f"{TRIP} --roll dockside=2 --dry-run")
    assert (quiet["outcome"], quiet["halted"], met(quiet)) == ("arrived", False, [])
    stopped = game(f"{TRIP} --roll dockside=5")
    assert stopped["location"] == "Timeon"
    assert [scene["kind"] for scene in stopped["scenes"]] == ["encounter"]
    assert "00:00: A customs search" in game.says("log --full")
    assert "customs" not in game.says("log --players")
    assert met(game("reroll dockside --roll dockside=1")) == []
    assert "Encounter" not in game.says("log --full")


@pytest.mark.parametrize("when", ["departure", "jump"])
def test_time_stops_at_the_moment_of_the_encounter(gm, when):
    gm.begin("--drive jump --calendar imperial", halts=True)
    house(gm, f"{{when: {when}, table: deep-space}}")
    stopped = gm("jump 1pc --roll engineer=12 --roll jump=12")
    assert stopped["halted"]
    assert [at for at, _ in met(stopped)] == [pytest.approx(stopped["hours"])]
    assert any(roll["label"] == "jump" for roll in stopped["rolls"]) == (when == "jump")
    assert met(gm("continue")) == []


@pytest.mark.parametrize(
    ("at", "hits"), [("Bay", 1), ("amber", 1), ("red", 0), ("mining", 1), ("Ash", 0)]
)
def test_at_is_a_place_a_zone_or_a_tag(gm, at, hits):
    systems = "[{name: Ash, at: [0, 0]}, {name: Bay, at: [3, 0], zone: amber, tags: [mining]}]"
    gm.write("c.yaml", f"unit: ly\nsystems: {systems}\n")
    gm.begin("--drive warp --chart c.yaml --at Ash")
    house(gm, f"{{when: arrival, at: {at}, table: deep-space}}")
    flown = gm("jump Bay --seed 1")
    assert (flown["location"], len(met(flown))) == ("Bay", hits)


def test_every_counts_only_time_under_way_across_voyages(game):
    house(game, "{every: 200h, table: deep-space}")
    first = game(f"jump Cassidine {SAFELY} --no-halt")
    assert met(first, game("advance 30d --no-halt")) == []
    left = game("status")["elapsed_hours"]
    second = game(f"jump Prenglar {SAFELY} --no-halt")
    assert [at for at, _ in met(second)] == [pytest.approx(left + 200 - first["hours"])]


@pytest.mark.parametrize("seed", range(3))
def test_encounters_change_no_other_dice_and_halting_changes_no_encounter(game, seed):
    plain = game(f'jump "White Light" --seed {seed} --no-halt --dry-run')
    house(game, OFTEN, "{when: jump, table: deep-space}")
    assert (
        other_dice(game(f'jump "White Light" --seed {seed} --no-halt --dry-run')) == plain["rolls"]
    )
    whole = game(f"{TRIP} --seed {seed} --no-halt --dry-run")
    parts = [game(f"{TRIP} --seed {seed} --stop-after 7h"), game(f"advance 3d --seed {seed}")]
    while game("status")["location"] != "White Light":
        parts.append(game(f"continue --seed {seed} --roll machinery=100,100"))
    assert len(met(whole)) > 3
    assert met(*parts) == met(whole)


def test_a_retcon_keeps_the_encounters(game):
    house(game, OFTEN)
    flown = game(f"{TRIP} --no-halt --roll deep-space-chance=1")
    assert met(game("reroll machinery --roll machinery=99")) == met(flown) != []


def test_only_party_ships_roll_and_dispatched_ones_do_however_time_is_cut_up(game):
    house(game, OFTEN)
    game("ship add Fang --at Prenglar")
    secret = game("jump Cassidine --ship Fang --encounters --no-halt --seed 1 --dry-run")
    assert met(secret) == []
    assert "Only the players' ships" in " ".join(secret["warnings"])
    game("set party yes --ship Fang")
    game('dispatch "White Light" --ship Fang --seed 4')
    whole = game("advance 40d --no-halt --dry-run")
    assert met(whole)[0][1] in game.says("advance 40d --no-halt --dry-run")
    assert met(*(game(f"advance {days}d --no-halt") for days in (1, 2, 7, 30))) == met(whole)


def test_a_voyage_keeps_the_option_until_it_ends(game):
    game("rules set default-encounters.frontier.chance 100%")
    assert "--encounters" in game.says("plot Cassidine --encounters")
    assert met(game(f"jump Cassidine {SAFELY} --no-halt --dry-run")) == []
    game(f"jump Cassidine {SAFELY} --encounters --stop-after 1h")
    for command, count in (("advance 30d", 1), ("continue", 1), ("continue --no-encounters", 0)):
        assert len(met(game(f"{command} --no-halt --roll machinery=100 --dry-run"))) == count
    game("continue --no-halt --roll machinery=100")
    assert met(game(f"jump Prenglar {SAFELY} --no-halt")) == []


def test_the_campaign_can_turn_the_option_on(game):
    game.edit("campaign.yaml", "#  ask: yes ", "  encounters: yes\n#  ask: yes ")
    typed = "--roll frontier-encounters-chance=1 --roll frontier-encounters=1"
    assert "sealed case" in game.says(f"jump Cassidine {SAFELY} {typed} --dry-run")
    assert met(game(f"jump Cassidine {SAFELY} {typed} --no-encounters --dry-run")) == []
    game("jump Cassidine --stop-after 1h")
    assert game("continue --abandon")["outcome"] == "abandoned"


@pytest.mark.parametrize(
    ("drive", "name"),
    [
        ("void", "frontier"),
        ("tachyon", "imperfect"),
        ("hyperdrive", "hitchhiker"),
        ("stutterwarp", "stutterwarp"),
        ("jump-classic", "traveller"),
        ("warp", "traveller"),
    ],
)
def test_each_game_has_its_own_table(gm, drive, name):
    rule = gm(f"rules show tables.{name}-encounters")
    assert rule["origin"] == "ours"
    assert len(set(rule["value"])) >= 24
    sure = f"--rule default-encounters.{name}.chance=100"
    sure += " --rule default-encounters.stutterwarp.every=1h"
    flown = gm(f"jump 1pc --drive {drive} --encounters {sure} --seed 3")
    assert met(flown)
    assert {text for _, text in met(flown)} <= {*rule["value"]}


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        ("{when: arrival, table: docksde}", "no table 'docksde'. Did you mean dockside?"),
        ("{every: 0, table: dockside}", "every should be above 0"),
        ("{every: 2d, chance: 0.1, table: dockside}", "from 0% to 100%"),
        ("{every: 2d, chance: 150%, table: dockside}", "from 0% to 100%"),
        ("{when: arrival, at: Qwxz, table: dockside}", "Qwxz"),
        ("{when: landing, table: dockside}", "when cannot be 'landing'"),
        ("{table: dockside}", "either `when`"),
        ("{when: jump, table: machinery}", "already has a roll called machinery"),
    ],
)
def test_a_mistake_gives_its_line_but_not_to_the_players(game, rule, says):
    house(game, rule, tables=TABLES + "  machinery: [A, B]\n")
    for command in ("check", TRIP):
        message = game.rejects(command)
        assert "house-rules.yaml, line 6" in message
        assert says in message
        assert "Run `check` without --players" in game.rejects(f"{command} --players")


def test_rules_set_writes_the_list(game):
    game("rules set tables.dockside '[A comet]'")
    for when in ("jump", "arrival"):
        game(f"rules set encounters '[{{when: {when}, table: dockside}}]'")
    assert game("rules show encounters")["value"] == [{"when": "arrival", "table": "dockside"}]


def test_the_players_get_the_same_bytes_whatever_the_encounters(gm, monkeypatch):
    play = (f"{TRIP} --seed 1 --stop-after 4d", "advance 2d --seed 2", "continue --seed 3")
    asks = ("log", "recap", "status", "why", "why 1", "rules list", "rules list tables", "check")
    asks += ("rules show encounters", "rules show tables.dockside", "roll deep-space")
    asks += ("jump Theseus --roll dock=1", "jump Theseus --dry-run --seed 1", "undo --dry-run")
    seen = []
    for rules in ((), (AT_TIMEON, OFTEN, "{when: departure, table: deep-space}")):
        gm.begin("--from frontier", halts=True)
        if rules:
            house(gm, *rules)
        ran = [gm.run(f"{line} --players --json") for line in play]
        assert [each.status for each in ran] == [0, 0, 0]
        assert ("Encounter" in gm.says("log")) == bool(rules)
        ran += (gm.run(f"{line} --players {form}") for line in asks for form in ("", "--json"))
        seen.append(ran)
        monkeypatch.chdir(Path.cwd().parent)
        shutil.rmtree("game")
    assert seen[0] == seen[1]


def test_a_drives_own_option_called_encounters_wins(gm):
    rules = "--rule default-encounters.traveller.chance=100 --drive blink --roll fix=12"
    assert len(met(gm(f"jump 1pc {rules} --encounters"))) == 1
    rules += " --rule 'drives.blink.options.encounters={default: 1, help: Hours.}'"
    flown = gm(f"jump 1pc {rules} --rule drives.blink.travel=encounters --encounters 5")
    assert (flown["hours"], met(flown)) == (5.25, [])


def test_encounters_do_not_change_a_dispatched_ships_other_dice(game):
    game("ship add Tender --at Prenglar")
    game("set party yes --ship Tender")
    game('dispatch "White Light" --ship Tender --adf 2 --seed 4')
    plain = game("advance 40d --no-halt --dry-run --seed 1")["events"]
    house(game, OFTEN)
    flown = game("advance 40d --no-halt --dry-run --seed 1")
    assert met(flown)
    assert [each for each in flown["events"] if each["kind"] != "encountered"] == plain


@pytest.mark.parametrize("when", ["departure", "jump"])
def test_rerolling_an_old_encounter_to_nothing_keeps_the_jumps_dice(gm, when):
    gm.begin("--from jump", halts=True)
    house(gm, f"{{when: {when}, table: dockside}}")
    gm("jump Ostler --seed 1 --roll dockside=5")
    date = gm("continue --seed 2")["date"]
    for value in (1, 2, 5):
        assert gm(f"reroll dockside={value} --entry 1")["changed"] == []
        assert gm("status")["date"] == date
