"""Scenes, new orders, other ships, reminders and news."""

from pathlib import Path

import pytest
from pytest import approx

QUIET = "--freeze all --roll machinery=100,100,100"
ROW = "Hex\tName\tUWP\n" + "".join(
    f"010{2 * n + 1}\t{name}\tA867874-C\n"
    for n, name in enumerate(("Anvil", "Bellows", "Crucible", "Dross"))
)


@pytest.fixture
def game(gm):
    gm.begin("--from frontier", halts=True)
    return gm


@pytest.mark.parametrize(
    ("halt", "orders", "hours", "target"),
    [
        ("--stop-after 1h", "--escape", 14 + 70 / 3, 50),
        ("--stop-after 40h", "--escape", 40 + (30 - 30 * 40 / 70) / 3 + 70 / 3, 90),
        ("--stop-after 40h", "--adf 2", 40 + (30 - 30 * 40 / 70) / 2 + 35, 90),
        ("--stop-after 105h", "--brake 2", 105 + 35 / 2, None),
    ],
)
def test_new_orders_in_mid_leg(game, halt, orders, hours, target):
    game(f"jump Cassidine {halt} {QUIET}")
    plotted = game(f"plot {orders}")
    flown = game(f"continue {orders} --roll risk=1 --roll machinery=100")
    assert (flown["elapsed_hours"], flown["hours"]) == (approx(hours), approx(plotted["hours"]))
    assert next((r["target"] for r in flown["rolls"] if r["label"] == "risk"), None) == target
    assert plotted["chance"] == (target or 100) / 100


def test_late_orders_hold_for_the_next_leg_or_are_refused(game):
    game(f"jump 'White Light' --stop-at-void {QUIET}")
    flown = game("continue --escape --stop-at-void --roll risk=1 --roll machinery=100")
    assert (flown["hours"], "apply from the next" in flown["warnings"][0]) == (80 + 20, True)
    for late in ("--hours 30", "--mod 10", "--via Athor"):
        assert "too late" in game.barred(f"continue {late}")


def test_a_new_route_from_a_stop(game):
    game(f"jump 'White Light' --legs 1 {QUIET}")
    assert [leg["to"] for leg in game("plot --via Prenglar")["legs"]][:2] == ["Prenglar", "Timeon"]
    assert game("continue --via Prenglar --legs 1 --no-halt")["location"] == "Prenglar"


def test_a_voyage_keeps_its_rule_and_its_legs_whole_time(game):
    game(f"jump 'White Light' --rule frontier.timing=knight-hawks --stop-after 1h {QUIET}")
    assert game("continue --no-halt")["elapsed_hours"] == 30 * 18
    assert "Prenglar to Timeon, 8 ly, 12 d." in game("why")["details"][1]


def test_time_left_over_passes_at_the_destination(game):
    game(f"jump Cassidine --stop-after 1h {QUIET}")
    waited = game("advance 10d --no-halt")
    assert (waited["location"], waited["hours"], waited["finished"]) == ("Cassidine", 200, True)


def test_all_at_one_moment_is_one_halt(game):
    game("note Soon --due 80h")
    sick = "--roll save:Harrok=100 --roll symptom:Harrok=70 --freeze Ines,Tk,Ommo,Pell"
    flown = game(f"jump Timeon {sick} --roll machinery=100")
    assert (flown["halted"], flown["hours"], len(flown["scenes"])) == (True, 80, 2)
    assert game("continue")["location"] == "Timeon"


def test_the_players_halt_only_for_what_they_know(game):
    game("note --secret Ambush --due 10h")
    game("ship add Fang --at Timeon")
    assert game("status --players")["reminders"] == []
    flown = game(f"jump 'White Light' --players {QUIET}")
    assert (flown["halted"], flown["scenes"], flown["location"]) == (False, [], "White Light")
    assert "Fang" not in game.screen("log --full --players")
    assert "meets Fang at Timeon" in game.says("log --full")


def test_a_waiting_ship_meets_one_that_was_played_ahead(game):
    game("ship add Tender --party --at Timeon")
    game(f"jump 'White Light' --no-halt {QUIET}")
    waited = game("advance 20d --ship Tender")
    assert (waited["hours"], waited["scenes"][0]["kind"]) == (160, "meeting")
    assert not game("advance 20d --ship Tender")["halted"]
    where = [game(f"ship list --on 61.{day:03}")["ships"][0]["location"] for day in (1, 2, 9, 40)]
    assert where == ["Prenglar", "under way to Timeon", "Timeon", "White Light"]


def test_a_dispatched_ship_has_its_own_dice_and_one_undo(game):
    game("ship add Fang")
    game("dispatch 'White Light' --ship Fang --hours 1 --seed 1")
    lines = len(Path("journal.jsonl").read_bytes().splitlines())
    flown = game(f"jump Cassidine --adf 2 --roll risk=1 {QUIET}")
    assert (flown["outcome"], flown["halted"]) == ("arrived", False)
    assert "Fang stops (misjump)" in game.screen("advance 5d")
    assert len(Path("journal.jsonl").read_bytes().splitlines()) == lines + 2
    assert game("status --ship Fang")["lost"]
    game("undo")
    game("undo")
    assert game("status --ship Fang")["elapsed_hours"] == 0


def test_a_reroll_leaves_another_ship_as_it_flew(game):
    game("ship add Fang")
    game("dispatch Athor --ship Fang --adf 3")
    game(f"jump Timeon --adf 2 --roll risk=1 {QUIET}")
    before = game("status --ship Fang")
    game("reroll risk=2")
    assert game("status --ship Fang") == before


def test_a_red_zone_is_a_scene(gm):
    gm.write(
        "c.yaml",
        "unit: pc\nsystems:\n- {name: A, at: [0, 0]}\n- {name: B, at: [1, 0], zone: red}\n",
    )
    gm.begin("--drive warp --chart c.yaml", halts=True)
    assert [each["kind"] for each in gm("jump B --seed 1")["scenes"]] == ["red-zone"]


@pytest.mark.parametrize(
    ("orders", "found"),
    [
        ("--adf 2", ("Timeon", 20, 0.8)),
        ("--brake 2", ("White Light", 30, 1)),
        ("", ("Theseus", -60, 1)),
    ],
)
def test_intercept_is_what_dispatch_flies(game, orders, found):
    game("ship add Fang")
    game(f"jump Theseus --stop-after 1h {QUIET}")
    chase = game(f"intercept Second --ship Fang --depart 61.004 {orders}")
    assert (chase["location"], chase["lead_hours"], chase["chance"]) == found
    game(f"dispatch '{found[0]}' --ship Fang --depart 61.004 {orders} --mod 100 --seed 1")
    game("advance 40d --no-halt")
    assert game("status --ship Fang")["date"] == chase["arrival"]


def test_news(game):
    assert game("news Prenglar Timeon --on 61.002")["date"] == "FY 61.002 08:00"
    game(f"jump Theseus --stop-after 1h {QUIET}")
    heard = game("news Athor")
    assert [(each["name"], each["place"]) for each in heard["ships"]] == [("Second Wind", "Timeon")]
    assert heard["systems"] == sorted(heard["systems"], key=lambda each: each["hours"])
    by_ship = game("news Prenglar Timeon --drive warp")["hours"]
    assert by_ship == game("plot Prenglar Timeon --drive warp")["hours"]


def test_boats_take_the_quickest_mix(gm):
    systems = "".join(f"- {{name: S{n}, at: [{2 * n}, 0]}}\n" for n in range(5))
    gm.write("c.yaml", f"unit: pc\nsystems:\n{systems}lanes:\n- {{from: S1, to: S4}}\n")
    assert gm("news S0 S3 --drive jump --chart c.yaml")["hours"] == (14 + 7 + 14) * 24


def test_the_voyage_in_hand_can_be_made_to_misjump(game):
    assert "No voyage is in progress" in game.rejects("misjump")
    game(f"jump 'White Light' --stop-after 1h {QUIET}")
    assert game("misjump --no-halt")["outcome"] == "misjump"
    game("undo")
    game("continue --stop-at-void --roll machinery=100")
    assert "already rolled" in game.barred("misjump")


def test_a_new_voyage_says_that_it_replaces_an_old_one(game):
    game("dispatch Timeon")
    assert "voyage to Timeon" in game("dispatch Cassidine")["warnings"][0]


def test_plot_in_jump_space_leads_with_the_chance_of_getting_there(gm):
    gm.write("row.tab", ROW)
    gm.begin("--drive jump --chart row.tab --at Anvil")
    gm("jump Dross --stop-after 1d --roll engineer=12 --roll jump=12")
    now, rest = gm("plot"), gm("plot Bellows Dross")
    assert now["gets_there"] == approx(rest["gets_there"])
    assert now["chance"] < now["gets_there"]
    assert now["typical_hours"] > rest["typical_hours"] + 24 * 5


def test_an_escape_that_is_over_is_not_in_the_odds_of_the_rest(game):
    game(f"jump 'White Light' --escape --legs 1 --roll risk=1 {QUIET}")
    assert game("plot")["gets_there"] == 1
    assert game("plot --escape")["gets_there"] == 0.5
    ways = {way["name"]: (way["flags"], way["chance"]) for way in game("plot")["options"]}
    assert (ways["Steady"], ways["Smoke it"]) == (("", 1), ("--escape", 0.5))


def test_passengers_leave_when_their_voyage_is_given_up(game):
    game("jump Theseus --passengers 30 --legs 1 --no-halt")
    assert "still aboard" in game.barred("jump Prenglar --passengers 5")
    game("continue --abandon")
    assert "Passengers" not in game.says("crew list")


def test_advance_until_a_date(game):
    game("note Rent --due 2d")
    assert game("advance --until 61.010")["date"] == "FY 61.003 00:00"
    assert game("advance --until 61.010")["date"] == "FY 61.010 00:00"
    assert "already" in game.rejects("advance --until 61.010")
    for neither_or_both in ("advance", "advance 1d --until 61.020"):
        assert "how long" in game.rejects(neither_or_both)


def test_what_befalls_twice_is_counted_plainly(gm):
    gm.write("row.tab", ROW)
    gm.begin("--drive jump --chart row.tab --at Anvil")
    said = gm.says("jump Crucible --passengers 30 --roll engineer=8,8 --roll jump=3,3")
    assert "Passengers: 30 with headaches" in said
    assert "The ship, 2 times a critical hit" in gm.says("status")


def test_refusals_say_what_would_work(party):
    assert "`set tank 40`" in party.rejects("set fuel 40")
    party("set tank 40")
    party("set fuel 40")
    party("crew add Pilgrims --count 30")
    assert "moves together" in party.barred("crew move Pilgrims 3 --ashore")


def test_intercept_says_what_its_answer_hangs_on(game):
    game("ship add Fang --at Athor")
    game("dispatch Timeon")
    assert "at Timeon, if it stays there" in game.says("intercept Second --ship Fang")
    game("jump Cassidine --ship Fang --stop-after 1h")
    assert "finished its current leg" in game.says("intercept Second --ship Fang")


def test_a_ship_that_goes_astray_with_a_dry_tank_refuels_when_it_goes_on(gm):
    gm.write("row.tab", ROW)
    gm.begin("--drive jump --chart row.tab --at Anvil")
    gm.edit("ships/wanderer.yaml", "# tank: 40", "tank: 40")
    said = gm.says("misjump Dross --roll scatter=2,2 --roll bearing=4")
    assert said.endswith("gmtravel continue") and "gmtravel refuel" not in said
    assert "refuels at Crucible first" in gm("continue")["warnings"][0]


def test_a_quarry_that_has_just_left_is_not_caught_in_port(game):
    game("ship add Fang")
    game("jump Theseus --stop-after 1h")
    found = game("intercept Second --ship Fang --brake 2")
    assert (found["location"], "own date" in found["warnings"][0]) == ("Timeon", True)


def test_plot_waits_for_the_players_decision(gm):
    gm.begin("--from stutterwarp")
    assert gm("jump Merlin --seed 1")["choices"]
    assert "must choose" in gm.barred("plot")


def test_a_reminder_between_two_ticks_of_the_clock_comes_once(game):
    game("note Tea --due 20min")
    assert game("advance 1h")["hours"] == approx(1 / 3)
    assert not game("status")["reminders"]
    assert game("advance 1h")["hours"] == 1


def test_fuel_that_is_planned_already_is_not_changed_in_silence(gm):
    gm.write("row.tab", ROW.replace("Bellows\tA", "Bellows\tC"))
    gm.begin("--drive jump --chart row.tab --at Anvil")
    gm.edit("ships/wanderer.yaml", "# tank: 40", "tank: 40")
    gm("jump Crucible --stop-after 1d --roll engineer=12 --roll jump=12")
    assert "unrefined fuel at Bellows, as planned" in gm("plot --refuel refined")["warnings"][0]
    assert "with unrefined fuel" in gm.says("continue --roll engineer=12 --roll jump=12")


def test_a_calendar_put_back_shows_no_negative_time(game):
    game("advance 3d")
    game("set Pell fever")
    game("set date 61.001")
    assert "3 d ahead of the outside clock" in game.says("status")


def test_a_rival_can_leave_on_the_players_date(game):
    game("ship add Fang")
    game("advance 3d")
    behind = game("dispatch Timeon --ship Fang --dry-run")
    assert behind["events"][0]["leaves"] == 0 and "--depart now" in behind["warnings"][0]
    assert game("dispatch Timeon --ship Fang --depart NOW")["events"][0]["leaves"] == 60
    assert game("plot Timeon --depart now")["arrival"] == game("plot Timeon")["arrival"]


@pytest.mark.parametrize("command", ["plot", "jump", "odds"])
def test_a_route_that_never_leaves_is_refused(game, command):
    assert "start and end at Prenglar" in game.rejects(f"{command} Prenglar --via Prenglar")


@pytest.mark.parametrize("who", ["Fang", "Boat"])
def test_leaving_now_can_be_played_again_with_two_party_ships(game, who):
    game("ship add Fang")
    game("ship add Boat --party")
    spinners = next(r for r in game("jump Cassidine --seed 3")["rolls"] if r["label"] == "spinners")
    game(f"dispatch Timeon --ship {who} --depart now")
    assert game(f"reroll spinners={spinners['value']} --entry 1")["changed"] == []


def test_a_rival_that_leaves_now_is_not_met_twice(gm):
    gm.begin("--from frontier", halts=True)
    gm("ship add Fang --at Cassidine")
    assert gm("jump Cassidine --freeze all --roll machinery=100")["scenes"][0]["kind"] == "meeting"
    gm("dispatch Dramune --ship Fang --depart now --seed 1")
    assert "Meanwhile (secret)" in gm.says("advance 14d")
    assert gm("status")["elapsed_hours"] == 21 * 20


def test_a_dry_run_says_how_to_keep_its_dice(game):
    said = game.says("misjump Timeon --dry-run")
    seed = said.partition("add --seed ")[2].partition(".")[0]
    for_real = game.says(f"misjump Timeon --seed {seed}")
    story = said.partition(f"{seed}. ")[2]
    assert "in the Void" in story and for_real.startswith(story[:300])


def test_a_dispatch_names_the_stops_on_the_way(game):
    game("ship add Fang")
    assert "It goes by way of Cassidine." in game.says("dispatch Dramune --ship Fang")


def meetings(gm, options=""):
    scenes = (scene for page in gm(f"log {options}")["passages"] for scene in page["scenes"])
    return [scene["date"] for scene in scenes if scene["kind"] == "meeting"]


def test_a_dispatched_ship_does_not_repeat_a_meeting(game):
    game("ship add Fang --at Cassidine --party")
    game("jump Cassidine --freeze all --roll machinery=100")
    game("dispatch Dramune --ship Fang --depart now --seed 1")
    game("advance 9d")
    assert meetings(game) == meetings(game, "--players") == ["FY 61.008 00:00"]


def test_a_ship_that_was_played_later_still_meets_one_that_arrives_while_it_waits(game):
    game("ship add Fang")
    game("jump Cassidine --freeze all --roll machinery=100")
    game("jump Cassidine --ship Fang --brake 3 --seed 1")
    game("dispatch Dramune --ship Fang --depart 61.010 --seed 1")
    assert "meets Fang at Cassidine, FY 61.008" in game.says("advance 14d")


def test_a_suggested_sighting_names_only_the_ship_whose_crew_see_it(game):
    game("ship add Fang --at Timeon")
    game("ship add Boat --party")
    game("dispatch Timeon --ship Boat --seed 1")
    assert "gmtravel reveal Fang --ship Boat\n" in game.screen("advance 30d --ship Fang")


@pytest.mark.parametrize("line", ["advance 1d", "refuel", "pay 5", "note Hello"])
def test_a_wrong_label_saves_nothing_even_if_nothing_is_rolled(game, line):
    game("set fuel 3")
    game("set funds 10")
    assert "'bogus'" in game.rejects(f"{line} --roll bogus=3")


def test_a_dry_reroll_says_how_to_keep_its_dice(game):
    game("jump Timeon --adf 2 --roll risk=5 --freeze all --roll machinery=100")
    assert "--seed" not in game.says("reroll risk=6 --dry-run")
    said = game.says("reroll risk --dry-run")
    seed = said.partition("add --seed ")[2].partition(".")[0]
    story = said.partition(f"{seed}. ")[2]
    assert "Risk jump" in story and game.says(f"reroll risk --seed {seed}").startswith(story[:200])


def test_a_halted_advance_says_how_to_pass_the_rest(game):
    game("note Ambush --due 5d")
    rest = game.screen("advance 14d").splitlines()[-1].removeprefix("gmtravel ")
    assert game(rest)["elapsed_hours"] == 14 * 20


def test_the_players_chase_by_a_jump_and_a_rival_by_a_dispatch(gm):
    gm.begin("--from frontier")
    gm("ship add Fang --at Timeon")
    assert gm.says("intercept Fang").endswith("gmtravel jump Timeon")
    assert "gmtravel dispatch Prenglar" in gm.says("intercept Second --ship Fang")
