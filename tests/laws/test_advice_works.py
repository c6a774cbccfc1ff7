"""Law 8: any command that the program suggests succeeds if it is typed next."""

import pytest

from gmtravel import systems
from gmtravel.rulebook.book import open_rulebook
from tests.laws.setups import COMMANDS, assert_advice_works, set_up
from tests.laws.test_forecast_is_play import LINE

DRY = """Hex\tName\tUWP\tPBG
0101\tWell\tA788899-C\t101
0103\tDust\tE100100-5\t100
0105\tFar\tA788899-C\t101
"""


@pytest.mark.parametrize("name", COMMANDS)
def test_after_each_command(gm, name):
    ran = gm.run(set_up(gm, name))
    assert ran.status == 0, ran.err
    assert_advice_works(gm, ran)


@pytest.mark.parametrize("drive", systems.drive_names(open_rulebook()))
def test_on_a_voyage_that_goes_wrong(gm, drive):
    gm.write("line.yaml", LINE)
    gm.begin(f"--drive {drive} --chart line.yaml --crew crew.csv")
    advice = []
    for line in ("plot Cob --via Bay", "misjump Cob --via Bay --override", "status"):
        ran = gm.run(line)
        assert ran.status == 0, ran.err
        advice += assert_advice_works(gm, ran)
    assert advice


@pytest.mark.parametrize("place", ["Well", "Dust"])
def test_with_an_empty_tank(gm, place):
    gm.write("dry.tab", DRY)
    gm.begin(f"--drive jump --chart dry.tab --at {place}")
    gm.edit("ships/wanderer.yaml", "# tank: 40", "tank: 40")
    gm("set fuel 0")
    advice = [assert_advice_works(gm, gm.run(line)) for line in ("status", "jump Far", "jump 1pc")]
    if place == "Well":  # `jump` fills the tank by itself
        assert "refuel" not in advice[0] and gm("status")["fuel"] == 20
    else:
        assert advice[0][:1] == ["set fuel full"]
