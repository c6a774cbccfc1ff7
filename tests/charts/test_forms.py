"""Charts as people have them: home-made lists, JSON, more catalogues, and untidy folders."""

import json
import math

import pytest
from pytest import approx

from gmtravel.common.errors import BadInput


def worlds(chart):
    systems = (chart.system(chart.place(number)) for number in range(len(chart)))
    return [(s.place.name, s.zone, "gas-giant" in s.fuel, sorted(s.tags)) for s in systems]


LISTS = {
    "tabs": "Ash\t0101\tB534522-B\tNS\tLo \t  G\nBirch Row\t0103\tE310588-8\tP\tNa Va\tR G\nCedar\t0105\tC657300-6\tA\tAg\tA\n",
    "spaces": "Ash        0101  B534522-B  N  Lo     G\nBirch Row  0103  E310588-8     Na Va R G\nCedar      0105  C657300-6  A  Ag A\n",
    "hex first": "0101 Ash        B534522-B G  Lo       N\n0103 Birch Row  E310588-8 G  Na Va R\n0105 Cedar      C657300-6    Ag A     S\n",
    "uwp first": "B534522-B 0101 G Lo  Ash\nE310588-8 0103 G Na,Va R  Birch Row\nC657300-6 0105   Ag A  Cedar\n",
    "orbits": "0101 B534522-B ..G.\tLo\tAsh\n  -- 1. W // B534522-B // 1200 km\n0103 E310588-8 .SG.\tNa, Va\tR\tBirch Row\n0105 C657300-6 ....\tAg\tA\tCedar\n",
    "no tech": "Ash 0101 B534522 Lo G\nBirch Row 0103 E310588- Na Va Red G\nCedar 0105 C657300-- Ag Amber\n",
    "late zone": "Ash.       0101 B534522-B   Lo     101\nBirch Row+ 0103 E310588-8   Na Va  101 R\nCedar      0105 C657300-6   Ag     100 A\n",
    "name last": "0101 B534522-B  Lo       101  Ash\n0103 E310588-8  Na Va  R 101  Birch Row\n0105 C657300-6  Ag     A 100  Cedar\n",
}


@pytest.mark.parametrize("form", LISTS)
def test_a_home_made_list_keeps_its_zones_and_gas_giants(chart_of, form):
    chart = chart_of(LISTS[form], "mine.txt")
    assert not chart.warnings
    assert worlds(chart) == [
        ("Ash", "", True, ["lo"]),
        ("Birch Row", "red", True, ["na", "va"]),
        ("Cedar", "amber", False, ["ag"]),
    ]


def test_a_letter_with_no_codes_goes_by_its_column_or_is_reported(chart_of):
    others = "Ash    0101 B534522-B  N  Lo  R\n"
    chart = chart_of(
        f"{others}Birch  0103 E310588-8  A\nCedar  0105 C657300-6         A\n", "a.txt"
    )
    assert [zone for _, zone, _, _ in worlds(chart)] == ["red", "", "amber"] and not chart.warnings
    chart = chart_of("Birch  0103 E310588-8  A\n", "b.txt")
    assert "line 1: A could be a base or a zone" in chart.warnings[0]
    assert worlds(chart)[0][3] == []


def test_a_placeholder_is_no_name_and_the_last_world_in_a_hex_stays(chart_of):
    chart = chart_of(
        "A-1  0101 X000000-0  Ba  000 Na\nOld  0102 X000000-0  Ba  000 Na\nNew  0102 A000000-0  Ba  000 Na\n",
        "s.sec",
    )
    assert [name for name, *_ in worlds(chart)] == ["s 0101", "New"]
    assert "line 2: hex 0102 is given again on line 3" in chart.warnings[0]


def test_between_tabs_a_quote_is_a_character(chart_of):
    chart = chart_of(
        'Hex\tName\tUWP\tZone\n0101\t"Big" Rock\tA788899-C\tR\n0102\t"Tis\tA788899-C\tR\n', "q.tab"
    )
    assert [world[:2] for world in worlds(chart)] == [('"Big" Rock', "red"), ('"Tis', "red")]


CATALOGUES = {
    "list.json": '[{"name": "A", "x": 1, "y": 1.0}, {"Name": "B", "X": 4, "Y": 5}]',
    "nested.json": '{"systems": [{"name": "A", "coords": {"x": 1, "y": 1}}, {"name": "B", "coords": {"x": 4, "y": 5}}]}',
    "pairs.json": '[{"name": "A", "position": [1, 1]}, {"name": "B", "position": [4, 5]}]',
    "cell.tsv": "SYSTEM NAME\tCOORDINATES\nA\t-1.5:2\nB\t1.5:6\n",
    "cell.csv": 'Name,Position\nA,"(1, 1, 0)"\nB,"(4, 1, 4)"\n',
    "marked.csv": '!System;"X\n(ly)";Y*\nA;1,5;1\nB;4,5;5\n',
    "dotted.csv": "Name;X;Y\nA;1.200;1\nB;1.203,0;5\n",
    "sky.csv": "Star,RA,Dec,Distance (ly)\nA,0h 0m 0s,+00° 00′ 00″,3 ± 0.1\nB,06:00:00,-00:00:00,4[2]\n",
    "degrees.csv": "Star,RA,Dec,Distance\nA,90,0,3\nB,180,−90,4\n",
    "sun.csv": "Star,RA (h),Dec,Distance\nA,—,—,0\nB,6.5,-12.5,5\n",
}


@pytest.mark.parametrize("name", CATALOGUES)
def test_each_form_of_catalogue(chart_of, name):
    chart = chart_of(CATALOGUES[name], name, unit="ly")
    assert (chart.distance(chart.find("A"), chart.find("B")), chart.unit) == (approx(5), "ly")
    assert not chart.warnings


def test_a_parallax_gives_parsecs_and_a_declination_keeps_its_sign(chart_of):
    chart = chart_of("Name,RA (deg),Dec,Parallax (mas)\nA,0,-00 30 00,250\n", "p.csv")
    half = math.radians(0.5)
    assert chart.position(chart.find("A")) == approx((4 * math.cos(half), 0, -4 * math.sin(half)))
    assert chart.unit == "pc"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,RA,Dec,Distance (pc)\nA,6.5,0,1\n", "could be hours or degrees"),
        ("Name,RA (h),Dec,Parallax\nA,6.5,0,0.5\n", "name the column with its unit"),
        ("Name;x pc;y pc\nA;1.200;2,5\nB;1.5;2\n", "line 2: '1.200' could be 1200"),
        ('[{"name": "A",\n "x": 1 "y": 2}]', "line 2: this is not valid JSON"),
    ],
)
def test_a_doubtful_form_is_refused(chart_of, text, said):
    with pytest.raises(BadInput, match=said):
        chart_of(text, "stars.txt")


def test_hyg_and_athyg_stars_answer_to_their_bayer_names(chart_of):
    hyg = "id,proper,bf,dist,x,y,z\n1,Lantern,9Alp CMa,2,2,0,0\n2,,Kap1Cet,1.00E+05,9,9,9\n"
    athyg = "id,hip,bayer,flam,con,proper,dist,x0,y0,z0\n1,7,Alp,9,CMa,Lantern,2,2,0,0\n2,8,,,Cet,,,,,\n"
    for text in (hyg, athyg):
        chart = chart_of(text, "stars.csv")
        assert (len(chart), chart.unit, list(chart.warnings)) == (1, "pc", [])
        for name in ("Alp CMa", "Alpha CMa", "alpha canis majoris", "9 Canis Majoris"):
            assert chart.find(name).name == "Lantern"


def test_sectors_without_number(chart_of):
    def system(name, x, y, **more):
        return {"name": name, "parent": "s", "x": x, "y": y, **more}

    export = {
        "sector": {"s": {"name": "Deep"}},
        "system": {"a": system("Ash", 1, 1), "b": system("Birch", 2, 1), "c": system("Cedar", 2, 2), "d": system("Den", 5, 5, isHidden=True)},
        "blackHole": {"h": system("Pit", 4, 4)},
        "planet": {"p": {"name": "Pine", "parent": "b"}, "q": {"name": "Quince", "parent": "d"}, "r": {"name": "Rowan", "parent": "a", "isHidden": True}},
    }  # fmt: skip
    chart = chart_of(json.dumps(export), "deep.json")
    assert chart.find("0000").name == "Ash" and chart.find("Pine") == chart.find("0100")
    assert [chart.distance(chart.find("Ash"), chart.find(name)) for name in ("Birch", "Cedar")] == [
        1,
        2,
    ]
    assert [(each.kind, each.name) for each in chart.hazards] == [("black-hole", "Pit")]
    assert chart.known().names_starting("", 99) == ["Ash", "Birch", "Cedar", "Pine"]


def test_a_wrapped_secret_heading_hides_and_an_odd_word_is_reported(chart_of):
    chart = chart_of(
        'Name,X (ly),Y (ly),"Secret\n(yes/no)"\nA,0,0,no\nB,1,3,yes\nC,2,2,maybe\n', "s.csv"
    )
    assert "line 5: secret should be yes or no, not 'maybe'" in chart.warnings[0]
    assert (len(chart.known()), list(chart.known().warnings)) == (1, [])


def test_yaml_merge_keys_and_nulls(chart_of):
    chart = chart_of(
        "unit: pc\nsystems:\n- &a {name: A, at: [0, 0], fuel: [refined], star: ~}\n- {<<: *a, name: B, at: [1, 0], zone: null}\n"
    )
    system = chart.system(chart.find("B"))
    assert (system.fuel, system.star, system.position) == ({"refined"}, "", (1, 0, 0))


SECTOR = "Ash  0101 B534522-B  Lo  101 Na\nElm  0103 B534522-B  Lo  101 Na\n"


def test_a_routes_file_with_no_name_joins_its_sector(saved, reopen):
    routes = saved(
        "routes.xml", '<Sector><Routes><Route Start="0101" End="0103"/></Routes></Sector>'
    )
    assert len(reopen(saved("mine.sec", SECTOR), routes).lanes) == 1


def test_nothing_in_a_folder_is_passed_over_in_silence(saved, reopen):
    def index(name, x):
        return f"<Sectors><Sector><Name>S{x}</Name><X>{x}</X><Y>0</Y><DataFile>{name}</DataFile></Sector></Sectors>"

    folder = saved("era/era.xml", index("Data/a.sec", 0)).parent
    for name in ("data/a.sec", "more/b.sec", "old/c.sec"):
        saved(f"era/{name}", SECTOR)
    saved("era/more/more.xml", index("b.sec", 1))
    for name in ("mine.yaml.orig", "mine (Ann's conflicted copy).yaml"):
        saved(f"era/{name}", "systems: [{name: Ghost, hex: S0 0505}]")
    chart = reopen(folder)
    assert len(chart) == 4
    assert [
        any(name in each for each in chart.contents.problems)
        for name in ("old", ".orig", "conflicted", "data")
    ] == [True, True, True, False]


@pytest.mark.parametrize(
    ("name", "text", "column"),
    [
        ("a.csv", "name,x (pc),z (pc)\nA,1,1\n", "y"),
        ("a.csv", "My stars\nlabel,x,y,z\nA,1,1,1\n", "name"),
        ("a.csv", "Name,RA,Dec\nA,10h 1m,1\n", "distance"),
        ("a.csv", "Name;RA;Parallax (mas)\nA;10h 1m;1\n", "Dec"),
        ("a.json", '[{"name": "A", "x": 1}]', "y"),
    ],
)
def test_a_near_catalogue_is_told_which_column_it_lacks(gm, name, text, column):
    gm.write(name, text)
    assert f"it has no `{column}` column" in gm.rejects(f"chart info --chart {name}")


@pytest.mark.parametrize("text", ["name,race,year\nMara,human,61\n", "Location:\nthe bar\n"])
def test_another_file_is_not_taken_for_a_near_catalogue(gm, text):
    gm.write("a.csv", text)
    assert "is not a chart" in gm.rejects("chart info --chart a.csv")


@pytest.mark.parametrize(
    "line",
    [
        "0102 Ag Ri  A788899-C  Regina",
        "Ag Ri\tA788899-C\t0102\tRegina",
        "0102  Ag, Ri  Regina  A788899-C",
        "Ag Ri  0102 A788899-C  Regina  703",
    ],
)
def test_trade_codes_before_the_name_are_not_the_name(gm, line):
    gm.write("a.txt", line)
    shown = gm("chart show 0102 --chart a.txt")
    assert (shown["name"], shown["tags"]) == ("Regina", ["ag", "ri"])
    assert gm("chart info --chart a.txt")["problems"] == []


def test_a_short_name_stays_and_is_reported_if_it_is_also_a_trade_code(gm):
    gm.write("a.txt", "0101 Io  A788899-C  Ri Capital\n0102 Va  A788899-C  Ri\n")
    assert [gm(f"chart show {at} --chart a.txt")["name"] for at in ("0101", "0102")] == ["Io", "Va"]
    (problem,) = gm("chart info --chart a.txt")["problems"]
    assert "line 2: Va could be a name or a trade code" in problem


@pytest.mark.parametrize(
    ("line", "bases", "zone", "has_giant"),
    [
        ("0102 Regina  A788899-C  G  Ag Ri  700 Im", "SP", "", False),
        ("0102 Regina  A788899-C  G  Ag Ri  700 Va", "K", "", False),
        ("0102 Regina  A788899-C  N  Ag Ri  G  700 Im", "N", "", False),
        ("0102 Regina  A788899-C  G  Ag Ri", "", "", True),
        ("Regina  0102 A788899-C  G Ag Ri   G  703 Im", "SP", "", True),
        ("Regina  0102 A788899-C  B Ag Ri   G  700 Im", "NW", "", False),
        ("Regina  0102 A788899-C  N Ag Ri  A G  703 Im", "N", "amber", True),
    ],
)
def test_a_lone_g_is_a_base_a_green_zone_or_a_gas_giant(gm, line, bases, zone, has_giant):
    gm.write("a.txt", line)
    shown = gm("chart show Regina --chart a.txt")
    assert (shown["bases"], shown["zone"], "gas-giant" in shown["fuel"]) == (bases, zone, has_giant)
    assert shown["tags"] == ["ag", "ri"]
    assert gm("chart info --chart a.txt")["problems"] == []


def test_a_lone_g_that_the_pbg_does_not_settle_is_reported(gm):
    gm.write("a.txt", "0102 Regina  A788899-C  G  Ag Ri  703 Im")
    assert not gm("chart show Regina --chart a.txt")["bases"]
    assert "line 1: G could be a base" in gm("chart info --chart a.txt")["problems"][0]


def test_a_legacy_letter_of_unknown_meaning_is_no_base(gm):
    gm.write(
        "a.sec", "Gorm  0108 C788899-C  I Ag Ri  703 Im\nIvy   0110 C788899-C  C Ag Ri  703 Im\n"
    )
    assert [gm(f"chart show {name} --chart a.sec")["bases"] for name in ("Gorm", "Ivy")] == [
        "",
        "C",
    ]


def test_a_name_like_trade_codes_stays_if_the_codes_follow(gm):
    gm.write("a.txt", "Hi Lo, 1918, C564500-8, Ag Ni, Imperium\n")
    assert gm("chart show 1918 --chart a.txt")["name"] == "Hi Lo"
