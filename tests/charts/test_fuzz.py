"""Any file gives a chart that works, or a clean error."""

import random
import re
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from gmtravel.common.errors import Refusal
from gmtravel.render.maps.svg import svg_map
from gmtravel.render.maps.terminal import terminal_map

SAMPLES = {
    "tab": "# 1,2\n# Name: Veil\nHex\tName\tUWP\tZone\tPBG\n0101\tAsh\tA788899-C\tA\t703\n"
    "0204\tAsh\tC8B2889-8\t\t450\n0305\t\tX000000-0\tR\t001\n",
    "column": "Hex  Name UWP       Z PBG\n---- ---- --------- - ---\n0101 Ash  A788899-C A 703\n"
    "0204 Elm  C8B2889-8 - 450\n",
    "legacy": "Title\nAsh  0101 A788899-C  N Ri Hi  A 703 Im G2 V\nElm0204 C8B2889-8  Fl R450Im\n",
    "csv": 'name;x (pc);y (pc);z (pc);tags\nAsh;1,5;2;3;gate\n"Elm";-4;0,25;1;\nAsh;0;0;0;\n',
    "hyg": "id,hip,proper,dist,x,y,z\n1,7,Ash,2,1.5,0,1\n2,8,,100000,9,9,9\n3,,,1,0,1,0\n",
    "yaml": "unit: ly\nsystems:\n- {name: Ash, at: [1, 2], worlds: Elm}\n"
    "- {name: Oak, at: [4, 2]}\n"
    "lanes: [{from: Ash, to: Oak, length: 3}]\nhazards: [{kind: dust, at: Oak, radius: 2}]\n",
    "xml": '<Sector><X>1</X><Y>2</Y><Name>Veil</Name><Routes><Route Start="0101" End="0204" '
    'EndOffsetX="0"/></Routes></Sector>',
}
SCRAPS = [*"\t\n\r ,;\"'-#()[]{}<>?.09²٣é東\0\x1f\x1b", "", "1e15", "1e-300", "0101", "Ash", "nan"]


def mangled(text, dice):
    pieces = re.findall(r"\w+|\W" if dice.random() < 0.5 else r"(?s).", text)
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(pieces))
        pieces[at] = dice.choice(SCRAPS) + dice.choice(["", pieces[at]])
    return "".join(pieces[: dice.choice([None, None, dice.randrange(len(pieces))])])


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_mangled_file_gives_a_chart_or_a_clean_error(saved, reopen, kind):
    dice, charts = random.Random(kind), 0
    for turn in range(150):
        path = saved(f"veil.{kind}", mangled(SAMPLES[kind], dice))
        with suppress(Refusal):
            chart = reopen(saved("veil.sec", SAMPLES["legacy"]) if kind == "xml" else path)
            charts += 1
            check(chart, draw=turn % 5 == 0)
    assert charts


def check(chart, draw):
    for number in range(len(chart)):
        place = chart.place(number)
        try:
            assert chart.number(chart.find(place.name)) == number
            assert chart.number(chart.find(place.key)) == number
        except Refusal as error:
            pytest.fail(f"{place} cannot be typed: {error}")
    if draw:
        ElementTree.fromstring(svg_map(chart))
        assert terminal_map(chart).lines
