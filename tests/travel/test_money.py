"""The ship's account, scheduled items and supplies."""

import json
import random
from datetime import date, timedelta
from pathlib import Path

import pytest

SAFE = "--freeze all --roll machinery=100,100"
PORTS = """Hex\tName\tUWP\tPBG
0101\tAshby\tA788899-C\t100
0301\tBellows\tC544533-7\t101
0501\tCarrow\tA766766-B\t100
0701\tDust\tX100000-0\t000
"""


@pytest.fixture
def rich(game):
    game("set funds 100000")
    return game


@pytest.fixture
def trader(gm):
    gm.write("ports.tab", PORTS)
    gm.begin("--drive jump --chart ports.tab --at Ashby --tank 40")
    gm("set funds 50000")
    return gm


def payments(gm, options=""):
    return [(e["date"], e["text"], e["amount"]) for e in gm(f"accounts {options}")["entries"]]


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("18000", 18000), ("18,000", 18000), ("Cr18000", 18000), ("1.2MCr", 1200000), ("MCr1.2", 1200000),
     ("'18 000 Cr'", 18000), ("12,50", 12.5), ("9k", 9000), ("0.07", 0.07), ("1.234,50", 1234.5), ("$40", 40)],
)  # fmt: skip
def test_amounts_as_people_type_them(rich, typed, amount):
    assert rich(f"earn {typed} Tips")["funds"] == 100000 + amount


@pytest.mark.parametrize(
    "line",
    ["pay 0 X", "pay lots X", "pay 1.005 X", "pay 1.500 X", "pay 9e99 X", "pay nan X", "pay 99999999GCr X",
     "pay 5 X --every 0", "pay 5 X --every '1d6 days'", "pay 5 X --every 1mo", "pay 5 X --at Nowhere",
     "pay 5 X --at Timeon --every 5d", "note X --due 0", "note --done 1", "note --done 9",
     "jump Timeon --class first", "jump Timeon --passengers 2 --class royal", "set supplies lots"],
)  # fmt: skip
def test_bad_input_changes_nothing(rich, line):
    assert rich.rejects(line)


def test_hundredths_add_up_exactly(rich):
    rich("pay 0.10 Tea --every 1h")
    rich("advance 1000h")
    assert rich("status")["funds"] == 99900


def test_with_no_account_nothing_is_charged_but_the_cost_is_shown(game):
    money = game("plot Cassidine --passengers 3 --class first")["money"]
    assert (money["earned"], money["fuel_value"], money["funds_after"]) == (4200, 20000, None)
    game("jump Cassidine --passengers 3 --seed 1")
    assert game("status")["funds"] is None
    assert "set funds" in game.barred("pay 5 Tea")


def test_with_no_tank_fuel_is_paid_for_as_it_burns(party):
    party("set funds 50000")
    burned = party("plot Theseus")["fuel"]
    party("jump Theseus --freeze all --seed 1 --roll machinery=100,100,100 --override")
    assert party("status")["funds"] == 50000 - 10000 * burned


@pytest.mark.parametrize("seed", range(6))
def test_the_forecast_is_what_play_gives_however_it_is_halted(rich, seed):
    dice = random.Random(seed)
    rich(f"set fuel {dice.choice([0, 3, 40])}")
    for _ in range(3):
        rich(f"pay {dice.randint(1, 9000)} Bill --every {dice.randint(7, 150)}h")
        rich(
            f"earn 500 Job --at {dice.choice(['Timeon', 'Theseus', 'Araks'])} --due {dice.randint(5, 35)}d"
        )
    trip = f"Theseus --passengers {dice.randint(1, 9)} --layover {dice.randint(0, 3)}d"
    plot = rich(f"plot {trip} --freeze all")
    before = len(payments(rich))
    calm = "--roll machinery=100,100,100 --seed 1 --override"
    flown = rich(f"jump {trip} --freeze all {calm} --stop-after {dice.randint(1, 300)}h")
    while not flown["finished"]:
        assert rich("plot --override")["money"]["funds_after"] == plot["money"]["funds_after"]
        flown = rich(f"continue {calm} --stop-after {dice.randint(1, 300)}h")
    items = [(e["date"], e["text"], e["amount"]) for e in plot["money"]["items"]]
    assert payments(rich)[before:] == items
    jobs = [each for each in items if each[1] == "Job"]
    assert len(jobs) == sum(each["met"] for each in plot["deadlines"])


@pytest.mark.parametrize(("days", "fee"), [(0, 0), (1, 100), (6, 100), (6.5, 200), (10, 500)])
def test_berthing(trader, days, fee):
    trader(f"advance {days}d")
    assert trader("plot Bellows")["money"]["spent"] == fee
    trader("jump Bellows --roll engineer=12 --roll jump=12")
    assert trader("status")["funds"] == 50000 - fee


def test_skimming_is_free_and_needs_no_berth(trader):
    trader("jump Bellows --roll engineer=12 --roll jump=12")
    trader("refuel --from gas-giant")
    trader("jump Carrow --roll engineer=12 --roll jump=12")
    assert trader("status")["funds"] == 50000


def test_a_contract_is_met_or_missed_but_never_both(gm):
    gm.begin("--from frontier", halts=True)
    gm("set funds 0")
    gm("earn 100 Exact --at Timeon --due 8d")
    gm("earn 7 Late --at Timeon --due 7d")
    flown = gm(f"jump Timeon {SAFE}")
    assert (flown["hours"], [each["kind"] for each in flown["scenes"]]) == (140, ["contract"])
    assert gm("continue")["scenes"] == []
    assert gm("advance 30d")["scenes"] == []
    assert gm("status")["funds"] == 100 and gm("status")["reminders"] == []


def test_running_out_of_money_is_one_scene(gm):
    gm.begin("--from frontier", halts=True)
    gm("set funds 250")
    gm("pay 100 Rent --every 1d")
    waited = gm("advance 10d")
    assert (waited["hours"], waited["scenes"][0]["kind"], waited["funds"]) == (60, "funds", -50)
    assert gm("advance 10d")["halted"] is False


def test_a_monthly_bill_keeps_its_day(gm):
    gm.begin("--calendar gregorian --date 2300-01-01")
    gm("set funds 1000")
    gm("pay 1 Rent --due 2300-01-30 --every 1mo")
    assert "by the end of 2300-01-30" in gm.says("pay 1 Other --due 2300-01-30")
    gm("advance 100d")
    ends = [
        date.fromisoformat(day[:10]) - timedelta(1)
        for day, text, _ in payments(gm)
        if text == "Rent"
    ]
    assert [(each.month, each.day) for each in ends] == [(1, 30), (2, 28), (3, 30)]


def test_an_item_can_be_moved_and_ended_and_keeps_its_history(rich):
    rich("pay 10 Loan --every 2d")
    rich("advance 5d")
    assert rich("status")["reminders"][0]["number"] == 2
    rich("note --amend 2 --due 4d")
    rich("advance 5d")
    rich("note --done 2")
    rich("advance 50d")
    assert [day[:9] for day, _, _ in payments(rich)[1:]] == ["FY 61.003", "FY 61.005", "FY 61.010"]
    rich("undo 2")
    assert rich("status")["reminders"][0]["date"] == "FY 61.012 00:00"


def test_items_in_the_campaigns_file(rich):
    rich.edit("campaign.yaml", "#  - {text: The crates", "  - {text: The crates")
    rich.edit("campaign.yaml", "#  - {text: Wages", "  - {text: Wages")
    rich(f"jump 'White Light' --brake 3 {SAFE}")
    rich("advance 30d")
    assert [amount for _, _, amount in payments(rich)[1:]] == [60000, -9000]
    rich.edit("campaign.yaml", "every: 40d", "every: 0")
    assert "campaign.yaml, line" in rich.rejects("check")


def test_a_retcon_changes_no_payment(rich):
    rich("pay 10 Loan --every 2d")
    rich("jump Cassidine --adf 2 --roll risk=1 --passengers 2 --seed 1")
    rich("refuel")
    rich("note --done 2")
    before = payments(rich)
    rich("reroll risk=2 --entry 3")
    assert payments(rich) == before and len(before) == 4


def test_a_dispatched_ship_pays_its_own_bills_in_secret(rich):
    public = [rich.screen(f"{line} --players") for line in ("accounts", "recap")]
    rich("ship add Fang")
    rich("set funds 5000 --ship Fang")
    rich("pay 7 Bribes --every 1d --ship Fang")
    rich("dispatch Cassidine --ship Fang --seed 1")
    assert [rich.screen(f"{line} --players") for line in ("accounts", "recap")] == public
    rich("advance 3d")
    assert (rich("status")["funds"], rich("accounts --ship Fang")["balance"]) == (100000, 4979)
    assert "Bribes" not in json.dumps(
        [rich(f"{line} --players") for line in ("log", "recap", "status")]
    )


@pytest.mark.parametrize("suffix", ["md", "html", "csv", "json"])
def test_the_statement_as_a_file(rich, suffix):
    rich(["pay", "1,500", "=cmd <b>*Tea*</b>"])
    rich(f"accounts --out a.{suffix}")
    rich(f"accounts --out a.{suffix}")
    text = Path(f"a.{suffix}").read_text("utf-8")
    assert "Tea" in text and ("98,500" in text or "98500" in text)
    assert {"md": r"\*Tea\*", "html": "&lt;b&gt;", "csv": "'=cmd", "json": "=cmd"}[suffix] in text
    assert "secret" in rich.rejects(
        f"accounts --out a.{suffix}" if rich(f"accounts --players --out a.{suffix}") else ""
    )


def test_supplies_run_down_away_from_port_and_refill_in_it(gm):
    gm.begin("--from frontier", halts=True)
    gm("set supplies 5d")
    assert gm("advance 30d")["scenes"] == []
    assert "supplies will run out" in gm("plot Cassidine")["warnings"][0]
    gm(f"jump Cassidine {SAFE} --stop-after 33h")
    assert gm("status")["supplies"] == 67
    flown = gm("continue --roll machinery=100")
    assert (flown["hours"], flown["scenes"][0]["kind"]) == (67, "supplies")
    assert gm("continue")["scenes"] == []
    assert gm("status")["supplies"] == 100
    gm("set lost yes")
    assert gm("advance 30d")["hours"] == 100


@pytest.mark.parametrize(
    ("world", "refills"),
    [("people: Human", True), ("people: Human, secret: yes", False), ("gravity: 1", False)],
)
def test_supplies_refill_at_a_world_that_names_its_people(gm, world, refills):
    farm = f"{{name: Farm, at: [0, 0], worlds: [{{name: Tillage, {world}}}]}}"
    gm.write("farm.yaml", f"unit: ly\nsystems: [{farm}]")
    gm.begin("--chart farm.yaml --at Farm")
    gm("set supplies 5d")
    gm("advance 2d")
    assert (gm("status")["supplies"] == 100) == refills


def test_written_items_stay_with_their_ship(rich):
    rich.edit("campaign.yaml", "#  - {text: Wages", "  - {text: Wages")
    for line in (
        "ship add Argo --party",
        "set funds 5 --ship Argo",
        "ship use Argo",
        "advance 50d",
    ):
        rich(line)
    rich("ship rename Wind Gale")
    rich("advance 50d --ship Gale")
    assert (rich("status")["funds"], rich("status --ship Gale")["funds"]) == (5, 91000)


@pytest.mark.parametrize("change", ["--amend 1 --secret", "--strike 1", "--amend 1 Other"])
def test_a_note_that_was_moved_can_still_be_hidden(game, change):
    for line in (
        "note Plan --due 2d",
        "note --amend 1 --due 5d",
        "note --done 1",
        f"note {change}",
    ):
        game(line)
    assert "Plan" not in str([game(f"{line} --players") for line in ("log", "recap", "status")])


@pytest.mark.parametrize("after", ["1d", "6d"])
def test_a_plot_from_mid_leg_counts_the_end_of_that_leg(rich, after):
    rich("earn 5000 Crates --at Cassidine --due 30d")
    rich("pay 10 Rent --every 3d")
    rich(f"jump Cassidine --passengers 1 --stop-after {after} {SAFE}")
    money = rich("plot Dramune --passengers 1")["money"]
    rich("continue --roll machinery=100")
    rich(f"jump Dramune --passengers 1 {SAFE}")
    assert money["funds_after"] == rich("status")["funds"] > 105000


def test_a_ship_put_at_its_destination_has_arrived(rich):
    rich("earn 500 Crates --at Cassidine --due 10d")
    rich("jump Cassidine --passengers 10 --stop-after 1d")
    assert rich("set place Cassidine")["funds"] == 107500
    rich("jump Dramune --passengers 2 --seed 1")


def test_a_dispatched_ships_missed_contract_is_reported(rich):
    for line in (
        "ship add Tender --party",
        "set funds 1000 --ship Tender",
        "earn 70 Own --at Cassidine --due 3d --ship Tender",
    ):
        rich(line)
    assert "--ship Tender" in rich.rejects("note --amend 3 --due 9d")
    rich("dispatch Cassidine --ship Tender --seed 1")
    said = rich.says("advance 13d")
    assert "Tender: The ship did not reach Cassidine" in said and "ran out of money" in said


def test_a_jump_that_has_gone_wrong_meets_no_contract(rich):
    rich("earn 500 Crates --at Cassidine --due 30d")
    rich("misjump Cassidine --passengers 3 --seed 3 --stop-at-void")
    plot = rich("plot")
    assert (plot["money"]["earned"], plot["deadlines"]) == (0, [])


def test_maintenance_costs_a_share_of_the_price(trader):
    trader("set price 36MCr")
    assert trader("service")["funds"] == 50000 - 3000


def test_the_profit_counts_the_fuel_and_the_recap_tells_of_the_payment(rich):
    rich("earn 45000 Crates --at Cassidine")
    assert rich("plot Cassidine")["money"]["profit"] == 25000
    assert "profit of 25,000 Cr" in rich.says("plot Cassidine")
    rich(f"jump Cassidine {SAFE}")
    assert "earned 45,000 Cr for: Crates" in rich.says("recap --players")


def test_the_players_handouts_have_every_payment(trader):
    trader("pay 9000 Mortgage --every 7d")
    trader("earn 700 Late --at Carrow --due 2d")
    trader("set fuel 10")
    trader("refuel")
    trader("advance 15d")
    for command in ("log", "recap"):
        trader(f"{command} --players --out ../{command}.txt")
        text = Path(f"../{command}.txt").read_text("utf-8")
        assert "30 tons of refined fuel for 15,000 Cr" in text and text.count("15,000") == 1
        assert "Paid 18,000 Cr for: Mortgage (2 times)" in text
        assert "by 003-1105 00:00, in time for: Late (700 Cr not earned)" in text
    assert trader("status")["funds"] == 50_000 - 15_000 - 18_000


@pytest.mark.parametrize("price, cost", [("250", 7500), ("0", 0), ("1kCr", 30_000)])
def test_fuel_at_the_referees_price(trader, price, cost):
    trader("set fuel 10")
    assert "--price" in trader.rejects("refuel --price -1")
    assert trader(f"refuel --price {price}")["cost"] == cost
    assert trader("status")["funds"] == 50_000 - cost


def test_found_fuel_is_said_to_be_refined_and_skimming_is_free(trader):
    assert not trader("set fuel 0").get("warnings")
    assert "`set fuel unrefined`" in trader("set fuel full")["warnings"][0]
    trader("set fuel unrefined")
    trader("set fuel 0")
    assert "only one" in trader.rejects("refuel --skim --from refined")
    skimmed = trader("refuel --skim")
    assert (skimmed["source"], trader("status")["funds"]) == ("water", 50_000)


@pytest.mark.parametrize("layover", ["0", "7d"])
def test_fuel_is_filed_under_the_leg_that_it_was_bought_for(trader, layover):
    rolls = "--roll plot=12,12 --roll engineer=12,12 --roll jump=12,12"
    trader(f"jump Carrow --refuel port --layover {layover} {rolls}")
    first, second = (each for each in trader("log")["passages"] if not each["housekeeping"])
    assert "Fuel" not in str(first["details"]) and "Fuel, 40 tons" in str(second["details"])


@pytest.mark.parametrize(("fuel", "bought"), [("refined", 40 * 500), ("any --via Bellows", 0)])
def test_fuel_taken_on_during_a_trip_is_valued_at_what_it_costs(trader, fuel, bought):
    trader.edit("charts/ports.tab", "C544533-7", "B544533-7" if bought else "E544533-7")
    money = trader(f"plot Carrow --refuel {fuel}")["money"]
    assert money["fuel_value"] == 40 * 500 + bought


def test_a_missed_deadline_is_told_as_it_was_typed(trader):
    trader("earn 900 Crates --at Carrow --due 005-1105")
    assert "did not reach Carrow by the end of 005-1105" in trader.says("advance 9d")


def test_a_retcon_says_how_the_funds_changed(rich):
    rich("earn 45000 Crates --at Cassidine")
    rich(f"jump Cassidine {SAFE} --hours 20 --roll risk=100")
    rich("note Later")
    said = rich.says("reroll risk=1 --entry 3")
    assert said.startswith("Entry 3 now goes like this:") and "45,000 Cr more than before" in said


def test_the_recap_says_that_the_tank_is_empty(trader):
    assert "no fuel" not in trader.says("recap")
    trader("set fuel 0")
    assert "Wanderer has no fuel left." in trader.says("recap --players")


def test_a_mistake_that_is_found_after_saving_is_a_warning(trader):
    trader("set place Dust")
    trader.write("charts/broken.yaml", "systems: [")
    assert "broken.yaml" in trader("set fuel 0")["warnings"][0]
    Path("charts/broken.yaml").unlink()
    assert trader("status")["fuel"] == 0
