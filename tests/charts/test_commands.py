import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

MANUAL = (Path(__file__).parents[2] / "docs" / "charts.md").read_text("utf-8")
CINDER = re.findall(r"(?s)```yaml\n(.*?)```", MANUAL)[0]
VEIL = "Hex\tName\tUWP\n0101\tAsh\tA788899-C\n0103\tAsh\tX000000-0\n0202\tElm\tbroken\n"


@pytest.fixture
def campaign(saved):
    saved("campaign.yaml", "format: 1\nname: Test\n")
    crew = "crew: [{name: Ana, race: human, scores: {INT: 50, STA: 50}, skills: {astrogation: 3}}]"
    saved("ships/odds.yaml", f"name: Long Odds\ndrive: void\nat: Prenglar\n{crew}\n")


def test_info_counts_and_gives_each_problem_once(say, saved):
    saved("veil.tab", VEIL)
    facts = say("chart info --chart veil.tab --json")
    assert (facts["systems"], facts["lanes"], facts["sectors"]) == (2, 0, 1)
    assert say("chart info --chart veil.tab").count("veil.tab, line 4") == 1
    assert "veil.tab, line 4" in say("chart show 0101 --chart veil.tab")


def test_a_lane_s_length_wins_in_distance_and_near(say):
    facts = say("chart distance Prenglar Lossend --json")
    assert (facts["distance"], facts["unit"], facts["direct"]) == (8, "ly", pytest.approx(65**0.5))
    assert say("chart distance Prenglar Zebulon --json")["distance"] == pytest.approx(202**0.5)
    for radius in ("8ly", "8", "8 LY", "2.46pc"):
        near = say(f"chart near Prenglar {radius} --json")
        assert [system["name"] for system in near["systems"]] == [
            "Dixon's Star",
            "Cassidine",
            "Timeon",
        ]
        assert near["count"] == 3


def test_show_tells_of_one_place(say, saved):
    saved("cinder.yaml", CINDER)
    shown = say("chart show Harrow --chart cinder.yaml")
    for words in ("G2 V", "Vault (O, secret)", "gas giant, refined", "solar-flare", "oort-cloud"):
        assert words in shown
    assert say("chart show white light --json")["lanes"][0]["to"] == "K'tsa-Kar"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("chart distance Ash 0505 --chart veil.tab", "Ash (veil 0101) or Ash (veil 0103)"),
        ("chart show Prenglarr", "Did you mean Prenglar?"),
        ("chart near Prenglar far", "not a distance"),
        ("chart info --chart nowhere.tab", "Cannot read nowhere.tab"),
        ("chart new --out veil.tab", "is there already"),
        ("chart new 99999", "limit of 20,000"),
        ("map --out veil.tab", "end its name in .png or .svg"),
        ("map --radius 0", "must be above 0"),
        ("map --avoid Timeon", "need a route"),
    ],
)
def test_bad_input_is_explained_and_spoils_nothing(say, saved, line, said):
    path = saved("veil.tab", VEIL)
    assert said in say(line, status=2)
    assert path.read_text() == VEIL


def test_a_new_chart_can_be_flown(say):
    assert say("chart new 12 --seed 3 --out new.yaml --json")["systems"] == 12
    first, *_, last = re.findall(r"- name: (\w+)", Path("new.yaml").read_text())
    assert say(f"plot {first} {last} --chart new.yaml --json")["jumps"] >= 1


@pytest.mark.parametrize(
    "line",
    [
        "chart info",
        "chart show Ember",
        "chart show Harrow",
        "chart near Ember 20",
        "map",
        "map Ember",
    ],
)
@pytest.mark.parametrize("form", ["", "--json"])
def test_the_players_see_no_secret(say, saved, line, form):
    saved("cinder.yaml", CINDER)
    told = str(say(f"{line} --chart cinder.yaml --players {form}"))
    assert not re.search("Smuggler|Vault|pirates", told)
    assert told != str(say(f"{line} --chart cinder.yaml {form}"))


def test_a_map_follows_the_route_that_plot_would_fly(say):
    route = say('map Prenglar "White Light" --avoid Timeon --out map.svg --json')["route"]
    assert route == ["Prenglar", "Cassidine", "Madderly's Star", "White Light"]
    assert "3 jumps, 22 ly" in "".join(ElementTree.parse("map.svg").getroot().itertext())
    near = say("map Prenglar --radius 6ly")
    assert "Dixon's Star" in near
    assert "Cassidine" not in near


def test_a_map_shows_the_ship_its_trail_and_the_way_ahead(say, campaign):
    say('jump "White Light" --legs 1 --seed 1')
    journal = Path("journal.jsonl").read_bytes()
    drawn = say("map")
    for words in ("Timeon @", "@ Long Odds", ": trail", "Timeon to White Light: 1 jump, 10 ly"):
        assert words in drawn
    assert say("map Theseus --via Dramune --json")["route"][0] == "Timeon"
    assert Path("journal.jsonl").read_bytes() == journal


def test_the_players_map_does_not_depend_on_where_they_are_lost(say, campaign):
    maps = []
    for bearing in (15, 4):
        say(f"misjump Cassidine --roll misjump.length=5 --roll misjump.bearing={bearing} --seed 1")
        say("map --players --out map.svg")
        maps.append((say("map --players"), Path("map.svg").read_text("utf-8"), say("map")))
        say("undo")
    assert maps[0][:2] == maps[1][:2]
    assert maps[0][2] != maps[1][2]


BORDER = """\
# Alleg: ZhCo: "Zhodani Consulate, undivided"
Hex\tName\tUWP\tBases\tRemarks\tAllegiance
0101\tAsh\tA654730-A\t\tAg\tImDd
0103\tBirch\tB757865-B\tKM\tRi\tZhCo
0105\tCedar\tB757865-B\t\tRi\tImDd
0202\tDate\tC757565-8\tS\tNi\tImDd
0204\tElm\tC757565-8\t\tNi\tImDd
"""


@pytest.mark.parametrize(
    "text",
    [
        "Hex\tName\tUWP\tBases\tAllegiance\n0101\tAsh\tA788899-C\tNS\tIm\n",
        "Hex  Name UWP       N B  A\n---- ---- --------- - -- --\n0101 Ash  A788899-C B NS Im\n",
        "Ash           0101 A788899-C  A Ri Cp        703 Im F7 V\n",
        "0101 Ash  A788899-C  NS  Ri Cp  703 Im\n",
        "systems: [{name: Ash, hex: 0101, bases: NS, allegiance: Im}]\n",
    ],
)
def test_every_form_gives_bases_and_allegiance(say, saved, text):
    path = saved("veil.yaml" if "systems" in text else "veil.sec", text)
    shown = say(f"chart show Ash --chart {path.name} --json")
    assert (shown["bases"], shown["allegiance"]) == ("NS", "Im")
    assert "naval base, scout base" in say(f"chart show Ash --chart {path.name}")


@pytest.mark.parametrize("tag", ["ZhCo", "zh", "Zhodani Consulate", "K", "naval", "military-base"])
def test_a_route_avoids_a_base_or_an_allegiance(say, saved, tag):
    saved("veil.tab", BORDER)
    plot = "plot Ash Cedar --drive jump --chart veil.tab --json"
    assert [leg["to"] for leg in say(plot)["legs"]] == ["Birch", "Cedar"]
    assert [leg["to"] for leg in say(f"{plot} --avoid-tag '{tag}'")["legs"]][:2] == ["Date", "Elm"]


def test_a_route_avoids_a_hazard_by_name(say, saved):
    saved(
        "maw.yaml",
        """
        unit: ly
        systems: [{name: Ash, at: [0, 0]}, {name: Elm, at: [8, 0]}, {name: Oak, at: [4, 4]}]
        lanes: [{from: Ash, to: Elm}, {from: Ash, to: Oak}, {from: Oak, to: Elm}]
        hazards: [{kind: black-hole, name: The Maw, at: [4, 0], radius: 1, secret: yes}]
        """,
    )
    plot = "plot Ash Elm --chart maw.yaml --avoid maw"
    assert [leg["to"] for leg in say(f"{plot} --json")["legs"]] == ["Oak", "Elm"]
    assert re.search("without\\s--avoid\\s.The\\sMaw", say(f"{plot} --avoid Oak", 1))
    assert "no place 'maw'" in say(f"{plot} --players", 2)


def test_here_is_where_the_ship_is(say, campaign):
    say("set place Timeon")
    assert say("chart show here --json")["name"] == "Timeon"
    assert say("chart distance Prenglar here --json")["to"] == "Timeon"
    assert say("plot here Prenglar --json")["legs"] == say("plot Prenglar --json")["legs"]
    assert say("map Prenglar here --json")["route"] == ["Prenglar", "Timeon"]
    assert "Timeon" in [
        leg["to"] for leg in say("plot Cassidine Prenglar --via here --json")["legs"]
    ]


def test_the_map_and_the_log_show_every_ship_that_the_reader_knows(say, campaign):
    say("ship add Raider --at Theseus")
    say("jump Timeon --seed 1")
    say('jump "White Light" --ship Raider --seed 1')
    assert "[Raider > White Light]" in say("map")  # on the date of the ship that is played
    assert "may show secrets" in say("map --out map.svg")
    assert "Raider" not in say("map --players")
    for options, known in (("", True), ("--players", False)):
        say(f"log --out log.html {options}")
        (svg,) = re.findall(r"(?s)<figure>(.*?)</figure>", Path("log.html").read_text("utf-8"))
        assert "Long Odds" in svg
        assert ("Raider" in svg) == ("White Light" in svg and "trail of" in svg) == known


def test_the_map_shows_each_ship_on_its_way(say, campaign):
    say("ship add Raider --at Theseus")
    say('dispatch "White Light" --ship Raider --seed 1')
    say("jump Timeon --stop-after 4d --seed 1")
    drawn = say("map")
    assert "[Raider > White Light]" in drawn
    rows = {
        text: next(n for n, line in enumerate(drawn.splitlines()[1:]) if text in line)
        for text in ("Timeon", "@", "Prenglar", "Theseus", "&", "* White Light")
    }
    assert rows["Timeon"] < rows["@"] < rows["Prenglar"]
    assert rows["Theseus"] < rows["&"] < rows["* White Light"]
    assert "Raider" not in say("map --players")


def test_adding_a_file_does_not_rename_the_chart(say, campaign, saved):
    saved("campaign.yaml", "format: 1\nname: Test\ncharts: [frontier]\n")
    saved("charts/a.yaml", "name: Extras\nsystems: [{name: Hideout, at: [20, 20]}]")
    assert say("chart info --json")["name"] == "The Frontier"


def test_a_list_of_near_systems_marks_those_at_the_end_of_a_lane(game):
    rows = game.screen("chart near here 10ly").splitlines()[3:]
    by_lane = {row.split("  ")[0] for row in rows if " yes " in row}
    assert by_lane == {"Dixon's Star", "Cassidine", "Timeon"}
