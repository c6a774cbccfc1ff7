import pytest


@pytest.mark.parametrize(
    ("trip", "bare", "with_unit"),
    [
        ("8ly --hours", "12", "12h"),
        ("8ly --hours", "1.5", "90min"),
        ("8ly --age", "40", "40y"),
        ("50pc --drive bistromathic --warmup", "60", "1h"),
        ("30pc --drive flare --hop-length", "10", "32.6156ly"),
        ("50pc --drive hyperdrive --speed", "12", "12pc"),
        ("3pc --drive jump --range", "3", "3pc"),
    ],
)
def test_an_option_takes_its_unit_or_another(gm, trip, bare, with_unit):
    assert gm(f"plot {trip} {with_unit}") == gm(f"plot {trip} {bare}")


def test_hours_of_plot_are_not_given_in_days(gm):
    assert "hours or minutes" in gm.rejects("plot 8ly --hours 1d")


def test_odds_takes_what_jump_takes_and_says_what_it_ignores(gm):
    ran = gm.run("odds 8ly --adf 2 --roll risk=1 --dry-run --stop-after 2h")
    assert (ran.status, ran.out) == (0, gm.run("odds 8ly --adf 2 --dry-run").out)
    assert "ignore --roll" in ran.err


def test_a_leg_out_of_range_names_the_split(gm):
    assert "--hop-length 12" in gm.barred("plot 30pc --drive flare")


def test_an_unknown_rule_does_not_hide_a_bad_one(gm):
    said = gm.rejects("plot 8ly --rule frontier.timming=x --rule frontier.jump_speed=fast")
    assert "timming" in said
    assert "should be a number" in said


def test_a_jump_gives_its_drives_figures(gm):
    plan, flight = gm("plot 8ly --age 40"), gm("jump 8ly --age 40")
    assert flight["breakdown_chance"] == plan["breakdown_chance"] > 0
    assert flight["void_in"] == plan["void_in"]


def test_a_very_long_route_has_several_stops_to_a_row(gm):
    stars = "".join(f"S{n},{2 * n},0\n" for n in range(46))
    gm.write("line.csv", f"name,x (pc),y (pc)\n{stars}")
    line = "plot S0 S45 --drive jump --chart line.csv --layover 1d --full"
    rows = [row for row in gm.screen(line).splitlines() if row.startswith("S") and " pc " in row]
    assert len(rows) == 1 + 5  # the headline, then ten stops to a row
    assert gm(line)["arrival"] in rows[-1]
    assert {f"S{n}" for n in range(1, 46)} <= {*gm.says(line).replace(",", "").split()}


def test_a_modifier_that_changes_nothing_is_reported(game):
    assert "--mod changes no roll of `vts`" in game.run("vts --mod 5").err
    game("misjump Cassidine")
    status, _, warnings = game.run("frontier locate --mod 5")
    assert (status, warnings) == (0, "")
