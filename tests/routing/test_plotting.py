"""Each routing option, as a referee types it."""

import pytest

from gmtravel.travel import news

# From Ash to Holt is 6 pc straight down, by Birch and Cedar, or 7 pc by the worlds to the right.
SECTOR = """\
Hex\tName\tUWP\tRemarks\tZone\tPBG
0101\tAsh\tA788899-C\t\t\t100
0103\tBirch\tX000000-0\tBa\tA\t001
0105\tCedar\tX000000-0\tBa\tR\t000
0107\tHolt\tB788899-C\t\tR\t100
0202\tElm\tC000899-C\t\t\t100
0204\tFir\tA000899-C\t\t\t100
0206\tGean\tX000000-0\t\t\t001
0110\tYew\tX000000-0\t\t\t000
0108\tWisp\tX000000-0\t{Anomaly}\t\t000
"""
ROUTES = "".join(
    f'<Route Start="{start}" End="{end}"/>'
    for start, end in (("0101", "0202"), ("0202", "0204"), ("0204", "0105"), ("0105", "0107"))
)
PLOT = "plot --drive jump --chart wood"


@pytest.fixture(autouse=True)
def wood(gm):
    gm.write("wood/wood.tab", SECTOR)
    gm.write(
        "wood/wood.xml",
        f"<Sector><Name>Wood</Name><X>0</X><Y>0</Y><Routes>{ROUTES}</Routes></Sector>",
    )


def stops(plot):
    return " ".join(leg["to"] for leg in plot["legs"])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "Birch Cedar Holt"),
        ("--range 6 --by jumps", "Holt"),
        ("--range 4 --by distance --via Cedar", "Cedar Holt"),
        ("--via Gean --via Elm --range 6", "Gean Elm Holt"),
        ("--avoid Birch --avoid Cedar", "Elm Fir Gean Holt"),
        ("--avoid-zone amber", "Elm Fir Gean Holt"),
        ("--avoid-tag Ba", "Elm Fir Gean Holt"),
        ("--lanes-only", "Elm Fir Cedar Holt"),
        ("--tank 4 --refuel gas-giant", "Birch Cedar Holt"),
        ("--range 1 --deep-space", "Wood 0102 Birch Wood 0104 Cedar Wood 0106 Holt"),
    ],
)
def test_an_option_shapes_the_route(gm, options, expected):
    assert stops(gm(f"{PLOT} Ash Holt {options}")) == expected


def test_red_zones_alone_can_be_avoided(gm):
    route = stops(gm(f"{PLOT} Ash Holt --avoid-zone red --avoid Elm"))
    assert route == "Birch Fir Gean Holt"


def test_a_layover_counts_at_each_stop_but_the_last(gm):
    plain, slow = (gm(f"{PLOT} Ash Holt {more}") for more in ("", "--layover 7d"))
    assert slow["hours"] - plain["hours"] == pytest.approx(2 * 7 * 24)


def test_refuelling_is_marked_only_where_it_is_needed(gm):
    screen = gm.screen(f"{PLOT} Ash Holt --tank 4 --refuel port --avoid Birch --avoid Cedar")
    marked = [line.split()[0] for line in screen.splitlines() if "refined" in line]
    assert marked == ["Fir"]


def test_alternatives_are_shown(gm):
    assert "Elm" not in gm.says(f"{PLOT} Ash Holt")
    assert "Elm" in gm.says(f"{PLOT} Ash Holt --alternatives 8")


def test_an_anomaly_is_no_stepping_stone(gm):
    said = gm.barred(f"{PLOT} Ash Yew")
    assert "as close as Holt, 3 pc from Yew" in said and "with a range of 3 pc" in said
    assert stops(gm(f"{PLOT} Holt Yew --via Wisp")) == "Wisp Yew"


def test_the_tank_that_is_advised_does_the_job(gm):
    line = f"{PLOT} Ash Holt --refuel gas-giant --tank"
    assert "with --tank 4" in gm.barred(f"{line} 1")
    assert "the fuel runs out" in gm.barred(f"{line} 3")
    assert gm(f"{line} 4")["legs"][-1]["to"] == "Holt"


def test_the_frontier_keeps_to_its_lanes(gm):
    assert gm('plot Prenglar "White Light" --avoid Timeon')["distance"] == 22
    said = gm.barred("plot Prenglar Zebulon --avoid Laco")
    assert """without --avoid "Dixon's Star".""" in said


def test_news_by_boat_is_the_same_when_many_systems_pass_it_on_at_once(gm, monkeypatch):
    line = "news Ash --drive jump --chart wood"
    one_by_one = gm(line)["systems"]
    assert {each["name"]: each["hours"] / 24 for each in one_by_one}["Holt"] == 4 * 7
    monkeypatch.setattr(news, "_MANY", 0)
    assert gm(line)["systems"] == one_by_one
