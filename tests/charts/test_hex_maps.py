"""Subsectors, jump maps, borders and misjumps, on a sector with a world in every hex."""

import re
from itertools import product

import pytest

from gmtravel.charts.borders import territories
from gmtravel.charts.geometry import nearest_hex
from tests.charts.test_maps import words

HEXES = list(product(range(1, 33), range(1, 41)))
METADATA = """
<Sector><Name>Veil</Name><X>{x}</X><Y>0</Y>
  <Subsector Index="B">Ashes</Subsector><Subsector Index="F">Embers</Subsector>
  <Border Allegiance="Ring" Label="The Ring">
    1003 1104 1204 1205 1206 1107 1007 0907 0806 0805 0804 0904 1003
  </Border>
</Sector>
"""


def apart(a, b):
    """By the formula for offset coordinates, and not by the chart's geometry."""
    (x, r), (other_x, other_r) = ((c - 1, row - (c - 1) // 2) for c, row in (a, b))
    return max(abs(x - other_x), abs(r - other_r), abs(x + r - other_x - other_r))


@pytest.fixture
def veil(saved):
    rows = (f"{c:02}{r:02}\tW{c}x{r}\tA788899-C\tNS\t{'Cp' * (c == r)}\tNa" for c, r in HEXES)
    saved("sky/veil.xml", METADATA.format(x=0))
    return saved("sky/veil.tab", "\n".join(["Hex\tName\tUWP\tB\tRemarks\tA", *rows, ""]))


def drawn(say, tmp_path, options):
    say(f"map {options} --chart sky --out map.svg")
    return words((tmp_path / "map.svg").read_text("utf-8"))


def worlds(texts):
    return {tuple(map(int, pair)) for pair in re.findall(r"W(\d+)x(\d+)", " ".join(texts))}


@pytest.mark.parametrize(("centre", "radius"), [((10, 10), 1), ((11, 20), 2), ((2, 2), 4)])
def test_a_jump_map_has_exactly_the_hexes_in_range(say, veil, tmp_path, centre, radius):
    texts = drawn(say, tmp_path, f"W{centre[0]}x{centre[1]} --radius {radius}")
    assert worlds(texts) == {spot for spot in HEXES if apart(spot, centre) <= radius}
    assert (
        sum(bool(re.fullmatch(r"\d{4}", text)) for text in texts) == 3 * radius * (radius + 1) + 1
    )
    assert {"A788899-C", "naval base", "scout base"} <= set(texts)


@pytest.mark.parametrize("which", ["F", "f", "embers", "'Veil F'", "W12x15"])
def test_a_subsector_goes_by_letter_name_or_place(say, veil, tmp_path, which):
    texts = drawn(say, tmp_path, f"--subsector {which}")
    assert worlds(texts) == set(product(range(9, 17), range(11, 21)))
    assert {"Embers subsector", "Ashes"} <= set(texts)
    assert "is a capital" in texts[-1]


def test_a_subsector_fits_the_terminal_with_its_grid(say, veil):
    typed = say("map --subsector B --chart sky --json")["lines"]
    assert len(typed) <= 24
    assert typed[1].split() == [f"{column:02}" for column in range(9, 17)]
    assert "".join(typed[2:22]).count("*") == 80


def test_a_subsector_that_cannot_be_told_is_refused(say, veil, saved):
    assert "Did you mean Embers?" in say("map --subsector Embrs --chart sky", 2)
    assert "not both" in say("map --subsector B --radius 2 --chart sky", 2)
    assert "chart of hexes" in say("map --subsector B", 2)
    saved("sky/next.tab", "# Name: Next\n# 1,0\nHex\tName\tUWP\n0101\tFar\tA788899-C\n")
    assert "Next B" in say("map --subsector B --chart sky", 2)
    assert "Next, subsector B" in say("map Far --subsector B --chart sky")


def held(chart, spots):
    sector = chart.contents.sectors[0]
    axial = {nearest_hex(sector.centre(*spot)): spot for spot in spots}
    return {each.name: set(map(axial.get, each.hexes)) for each in territories(chart, axial)}


def test_a_drawn_border_holds_all_that_it_goes_round(veil, reopen, say, tmp_path):
    assert held(reopen(veil), HEXES) == {"The Ring": {h for h in HEXES if apart(h, (10, 5)) <= 2}}
    assert "The Ring border" in drawn(say, tmp_path, "--subsector B")


def test_with_no_drawn_border_a_hex_goes_with_the_nearest_worlds(chart_of):
    owners = {(2, 2): "ImDd", (3, 5): "ImDv", (7, 3): "ZhCo", (6, 8): "NaHu"}
    rows = (f"{c:02}{r:02}\tA788899-C\t{code}\n" for (c, r), code in owners.items())
    chart = chart_of("Hex\tUWP\tAllegiance\n" + "".join(rows), "veil.tab")
    spots, expected = list(product(range(1, 9), range(1, 9))), {}
    for spot in spots:
        least = min(apart(spot, world) for world in owners)
        nearest = {code[:2] for world, code in owners.items() if apart(spot, world) == least}
        expected.setdefault("".join(sorted(nearest)), set()).add(spot)
    assert held(chart, spots) == {"Imperial": expected["Im"], "Zhodani": expected["Zh"]}


@pytest.mark.parametrize("bearing", range(1, 7))
def test_a_misjump_ends_in_a_hex_at_a_whole_distance(say, veil, tmp_path, bearing):
    say("init game --drive jump --chart sky/veil.tab --at W16x20")
    rolls = f"--roll jump=2 --roll scatter=2 --roll scatter=2 --roll bearing={bearing}"
    flown = say(f"jump W16x22 {rolls} --drive-hits 6 --seed 1 -C game --json")
    (spot,) = worlds([flown["location"]])
    assert (flown["outcome"], apart(spot, (16, 20))) == ("misjump", 4)
    assert flown["distance_left"] == apart(spot, (16, 22))
    say("log -C game --out log.html")
    (svg,) = re.findall(r"(?s)<figure>(.*?)</figure>", (tmp_path / "log.html").read_text("utf-8"))
    assert words(svg)[words(svg).index(flown["location"]) + 1] == "Misjump"


def on_hexes(lines):
    """The picture without its title and key, which must have a grid and the ship."""
    text = "\n".join(lines)
    assert ". hex, 1 pc" in text, text
    picture = "\n".join(line for line in lines[1:] if "@ Wanderer" not in line)
    assert picture.count("@") == 1, text
    return picture


@pytest.mark.parametrize("options", ["", "--radius 3", "--radius 3 --players"])
def test_a_ship_under_way_is_on_hexes_between_its_stops(gm, veil, tmp_path, options):
    gm("init game --drive jump --chart sky/veil.tab --at W16x5")
    gm("jump W16x35 --via W16x7 --roll jump=12 --stop-after 3d --seed 1 -C game")
    rows = on_hexes(gm(f"map {options} -C game")["lines"]).splitlines()
    start, ship, end = (
        next(n for n, row in enumerate(rows) if word in row) for word in ("W16x5", "@", "W16x7")
    )
    assert start < ship < end
    on_hexes(gm.screen("screen -C game").splitlines())
    gm(f"map {options} --out map.svg -C game")
    assert {"1606", "W16x5", "W16x7", "ship"} <= set(
        words((tmp_path / "map.svg").read_text("utf-8"))
    )


def test_the_players_map_does_not_show_where_a_rolled_jump_will_end(gm, veil, tmp_path):
    seen = []
    for game, rolls in (("a", "jump=12"), ("b", "jump=2 --roll scatter=2,2 --roll bearing=2")):
        gm(f"init {game} --drive jump --chart sky/veil.tab --at W16x20")
        gm(f"jump W16x22 --roll {rolls} --drive-hits 6 --stop-after 3d --seed 1 -C {game}")
        gm(f"map --players --out {game}.svg -C {game}")
        maps = [gm(f"map --players {more} -C {game}")["lines"] for more in ("", "--radius 2")]
        seen.append((list(map(on_hexes, maps)), (tmp_path / f"{game}.svg").read_bytes()))
    assert seen[0] == seen[1]
    assert gm("continue --seed 1 -C b")["outcome"] == "misjump"


def test_hexes_stay_after_a_misjump_far_outside_a_small_chart(gm):
    gm("init game --from jump")
    gm("misjump Ostler --roll scatter=4,4 --roll bearing=1 --seed 1 -C game")
    assert gm("status -C game")["location"].endswith("0227")  # an empty hex
    for line in ("map", "map --radius 3", "screen"):
        assert {"@", "hex,"} <= set(gm.screen(f"{line} -C game").split())


@pytest.mark.parametrize(
    ("options", "nearest", "side"),
    [("", "Den, 12", "bottom"), ("--players", "Home, 19", "top")],
)
def test_an_empty_map_points_to_the_nearest_known_system(gm, options, nearest, side):
    systems = "- {name: Home, hex: '0501'}\n- {name: Den, hex: '0532', secret: yes}\n"
    gm.write("sky.yaml", f"systems:\n{systems}")
    gm.begin("--drive jump --chart sky.yaml --at Home")
    said = gm.says(f"map 0520 {options}")
    assert f"is {nearest} pc from the middle of this map, towards the {side}." in said


def test_the_map_after_a_long_misjump_points_home(gm):
    gm.begin("--from jump")
    gm("misjump Ostler --stop-after 3d --seed 5")
    gm("continue --seed 1")
    assert "The nearest system is Cache Nine, 13 pc" in gm.says("map")
