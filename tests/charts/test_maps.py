from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from gmtravel.charts.generator import roll_chart
from gmtravel.charts.loading import shipped_chart
from gmtravel.charts.places import Place, Route, Stop
from gmtravel.render.maps.svg import svg_map, voyage_map
from gmtravel.render.maps.symbols import GREY, TRAIL
from gmtravel.render.maps.terminal import terminal_map
from gmtravel.render.maps.view import ShipMark, TrailPoint, View
from tests.laws.setups import leave

SVG = "{http://www.w3.org/2000/svg}"
ODD = """
    name: <i>Odd</i> & co
    unit: ly
    systems:
      - {name: "<script>x</script>", at: [0, 0]}
      - {name: "東京東京東京東京東京東京", at: [9, 0]}
      - {name: "Bell\\a\\e[31m", at: [4, 4]}
      - {name: Adrift}
    hazards: [{kind: black-hole, name: The Maw, at: [4, 1], radius: 1}]
"""


def route_through(chart, *names):
    places = [chart.find(name) for name in names]
    stops = (Stop(b, chart.leg(a, b, chart.lane_between(a, b))) for a, b in pairwise(places))
    return Route(places[0], tuple(stops))


def words(svg):
    return [text.text for text in texts(svg)]


def texts(svg):
    return list(ElementTree.fromstring(svg).iter(f"{SVG}text"))


def lines(picture):
    return ["".join(text for text, _ in line) for line in picture.lines]


def test_the_frontier_shows_every_name_the_route_a_scale_and_a_key():
    chart = shipped_chart("frontier")
    route = route_through(chart, "Prenglar", "Timeon", "White Light")
    drawn, typed = (
        words(svg_map(chart, View(route=route))),
        lines(terminal_map(chart, View(route=route))),
    )
    for number in range(len(chart)):
        assert chart.place(number).name in drawn
        assert any(chart.place(number).name in line for line in typed)
    assert {"Prenglar to White Light: 2 jumps, 18 ly", "route", "lane", "14", "5 ly"} <= set(drawn)
    assert "Timeon O" in "\n".join(typed)


@pytest.mark.parametrize("shape", ["flat", "space", "hex"])
def test_labels_do_not_collide_and_the_terminal_map_fits(chart_of, shape):
    chart = chart_of(roll_chart(60, 4, shape, "pc"))
    boxes = []
    for text in ElementTree.fromstring(svg_map(chart)).find(f"{SVG}svg").iter(f"{SVG}text"):
        size, x, y = (float(text.get(key)) for key in ("font-size", "x", "y"))
        width = 0.48 * size * len(text.text)
        left = x - width * {"start": 0, "end": 1}.get(text.get("text-anchor"), 0.5)
        boxes.append((left, left + width, y - 0.7 * size, y))
    assert len(boxes) > 60
    for a, b in combinations(boxes, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2]
    for radius in (None, 0.01, 3, 1e9):
        picture = terminal_map(chart, View(centre=chart.place(0), radius=radius))
        assert max(map(cell_len, lines(picture))) < 80


def test_names_stay_text(chart_of):
    chart = chart_of(ODD)
    assert {"<script>x</script>", "<i>Odd</i> & co", "The Maw"} <= set(words(svg_map(chart)))
    typed = lines(terminal_map(chart))
    assert max(map(cell_len, typed)) < 80
    assert all(line.isprintable() for line in typed)
    assert "position: Adrift" in typed[-1]


def test_heights_are_counted_from_the_centre(chart_of):
    chart = chart_of("name,x pc,y pc,z pc\nA,0,0,1\nB,3,0,3.5\nC,0,3,0\nFar,0,1,40\n", "s.csv")
    drawn = words(svg_map(chart, View(centre=chart.find("A"), radius=5)))
    assert drawn[drawn.index("B") + 1] == "+2.5"
    assert "Far" not in drawn


def test_a_chart_of_lanes_alone_is_drawn_as_a_diagram(chart_of):
    chart = chart_of(
        "unit: ly\nsystems: [{name: Ash}, {name: Elm}, {name: Oak}]\n"
        "lanes: [{from: Ash, to: Elm, length: 17}]"
    )
    drawn = words(svg_map(chart, View(ships=[ShipMark("Dart", chart.find("Elm"))])))
    assert {"Ash", "Elm", "Oak", "17", "ship"} <= set(drawn)
    assert "not to scale" in drawn[-1]


def test_a_trail_may_pass_through_places_that_cannot_be_drawn():
    chart = shipped_chart("frontier")
    lost = Place("empty space", at=(50.0, 50.0, 0.0))
    trail = [Place("Gone", "Gone (Old)"), chart.find("Timeon"), lost, Place("uncharted space")]
    drawn = words(
        svg_map(chart, View(ships=[ShipMark("Dart", lost)], trail=list(map(TrailPoint, trail))))
    )
    assert {"trail", "ship", "Zebulon"} <= set(drawn)
    assert "Gone" not in drawn


@pytest.mark.parametrize("shape", ["flat", "space", "hex"])
@pytest.mark.parametrize("size", [(80, 24), (40, 12), (60, 40), (132, 20), (200, 60)])
def test_the_terminal_map_fits_any_terminal(chart_of, shape, size):
    chart = chart_of(roll_chart(90, 5, shape, "pc"))
    places = [chart.place(number) for number in range(0, 90, 9)]
    ships = [ShipMark(f"Ship {n}", a, b, n / 9) for n, (a, b) in enumerate(pairwise(places))]
    route = route_through(chart, *(place.name for place in places[:4]))
    for view in (View(), View(places[0], 5), View(route=route), View(places[1], 1)):
        typed = lines(terminal_map(chart, view._replace(ships=ships), *size))
        assert max(map(cell_len, typed)) < size[0]
        assert 3 < len(typed) <= size[1]


def test_a_ship_is_drawn_as_far_along_as_it_has_come(chart_of):
    chart = chart_of("unit: ly\nsystems: [{name: Ash, at: [0, 0]}, {name: Elm, at: [10, 0]}]")
    ash, elm = chart.find("Ash"), chart.find("Elm")
    ships = [ShipMark("Dart", ash, elm, 0.25), ShipMark("Hound", elm, ash, 0.4)]
    view = View(ships=[*ships, ShipMark("Wisp", Place("uncharted space"))])
    typed = lines(terminal_map(chart, view))
    row = next(line for line in typed if line.count("*") == 2)
    left, right = row.index("*"), row.rindex("*")
    shares = [(row.index(sign) - left) / (right - left) for sign in "@&"]
    assert shares == pytest.approx([0.25, 0.6], abs=0.02)
    assert all(text in "\n".join(typed) for text in ("@ Dart", "[Hound > Ash]", "map: Wisp"))
    drawn = {text.text: float(text.get("x")) for text in texts(svg_map(chart, view))}
    assert drawn["Ash"] < drawn["Dart"] < drawn["Hound"] < drawn["Elm"]


def test_a_voyage_is_cropped_dated_and_narrow():
    chart = shipped_chart("frontier")
    calls = [("Prenglar", ""), ("Timeon", ""), ("Prenglar", ""), ("Dramune", "Misjump")]
    trail = [
        TrailPoint(chart.find(name), f"day {day}", "Dart", mishap=mishap)
        for day, (name, mishap) in enumerate(calls)
    ]
    svg = voyage_map(chart, View(trail=trail))
    drawn = words(svg)
    assert drawn[drawn.index("Prenglar") + 1 :][:2] == ["day 0", "day 2"]
    assert drawn[drawn.index("Dramune") + 1 :][:2] == ["Misjump", "day 3"]
    assert "Scree Fron" not in drawn
    assert float(ElementTree.fromstring(svg).get("viewBox").split()[2]) < 400
    assert min(float(text.get("font-size")) for text in texts(svg)) >= 9


def handout(gm, options=""):
    gm(f"map {options} --players --out map.svg")
    return Path("map.svg").read_text("utf-8")


def test_here_is_the_last_known_place_of_a_lost_ship(gm):
    answers, truths = [], []
    for length in (1, 5):
        gm.begin("--from frontier")
        gm("set place Cassidine")
        gm(f"misjump Prenglar --seed 1 --freeze all --roll misjump.length={length}")
        ran = gm.run("map here --players")
        assert ran.status == 0 and "of Cassidine" in ran.out
        assert "`here` is Cassidine, its last known place" in ran.err
        answers.append([ran, gm("map here --players"), handout(gm, "here")])
        truths.append(gm("map here"))
        assert "no course can be plotted" in gm.barred("map here Timeon --players")
        leave(gm)
    assert answers[0] == answers[1]
    assert truths[0] != truths[1]


def test_the_party_keeps_its_colour_and_a_sighting_has_its_own_symbol(game):
    for line in ("ship add Fang", "jump Cassidine --seed 1 --freeze all", "reveal Fang"):
        game(line)
    together = handout(game)
    game("misjump Prenglar --seed 1 --freeze all")
    lost = handout(game)
    for svg in (together, lost):
        paths = ElementTree.fromstring(svg).iter(f"{SVG}path")
        assert {p.get("stroke") for p in paths if p.get("stroke-dasharray") == "0.1 8"} == {TRAIL}
        assert {t.get("fill") for t in texts(svg) if t.text.startswith("Fang")} == {GREY}
        assert "last seen" in words(svg)
    assert "ship" in words(together) and "ship" not in words(lost)


def test_a_long_name_folds_beside_a_lane_and_keeps_its_last_seen(game):
    for line in ("set place Cassidine", "ship add 'Black Shrike'", "reveal 'Black Shrike'"):
        game(line)
    game("set place Timeon")
    assert "[Black Shrike (last seen)]" in game.screen("map --players")
    game("set place Cassidine")
    game("jump Prenglar --seed 1 --freeze all")
    drawn = words(handout(game))
    assert drawn[drawn.index("Black Shrike") + 1] == "(last seen)"


def test_a_lanes_length_leaves_the_trails_arrows_clear(game):
    game("set place Cassidine")
    for goal in ("Dramune", "Cassidine"):
        game(f"jump {goal} --seed 1 --freeze all")
    drawing = ElementTree.fromstring(handout(game)).find(f"{SVG}svg")
    shapes = (p.get("d") for p in drawing.iter(f"{SVG}path") if p.get("fill") == TRAIL)
    outlines = ([complex(*map(float, at.split(","))) for at in d[1:-1].split()] for d in shapes)
    arrows = [sum(corners) / 3 for corners in outlines if len(corners) == 3]
    four = next(text for text in drawing.iter(f"{SVG}text") if text.text == "4")
    middle = complex(float(four.get("x")), float(four.get("y")) - 3.7)
    assert len(arrows) == 2 and all(abs(arrow - middle) > 14 for arrow in arrows)


def test_a_trail_that_leaves_the_map_says_where_it_goes(game):
    for goal in ("Cassidine", "Madderly"):
        game(f"jump {goal} --seed 1 --freeze all")
    assert {"from Prenglar", "to Madderly's Star"} <= set(
        words(handout(game, "Dramune --radius 5"))
    )
    assert not [each for each in words(handout(game)) if each.startswith(("from ", "to "))]
