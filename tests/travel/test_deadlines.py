"""`--arrive-by`, against brute force from the article's formulas."""

import random
from itertools import product
from math import floor, prod

import networkx as nx
import pytest
from pytest import approx


def ways(light_years):
    """The hours and the chance of every pace, braking and tenth, for a level 3 astrogator."""
    steady, full = max(30, 10 * light_years), 5 * light_years
    found = set()
    for pace, brake in product((1, 2, 3), repeat=2):
        plots = [(steady / pace, min(full, steady / pace / 2))]
        plots += [(max(30 / pace, full * n / 5), full * n / 10) for n in range(2, 11)]
        for hours, plotted in plots if brake >= pace else ():
            chance = (
                100 if plotted >= full else min(95, 30 + 10 * floor(10 * plotted / full + 1e-9))
            )
            found.add((round(hours + steady / brake, 9), chance / 100))
    return {(min(h for h, c in found if c == chance), chance) for _, chance in found}


@pytest.mark.parametrize("seed", range(12))
def test_against_brute_force(gm, seed):
    dice = random.Random(seed)
    graph = nx.connected_watts_strogatz_graph(6, 3, 0.6, seed=seed)
    graph.add_edge(1, 4)
    lengths = {frozenset(edge): dice.randint(2, 12) for edge in graph.edges}
    lanes = "".join(f"- {{from: S{a}, to: S{b}, length: {n}}}\n" for (a, b), n in lengths.items())
    gm.write(
        "c.yaml",
        "unit: ly\nsystems:\n" + "".join(f"- name: S{n}\n" for n in graph) + "lanes:\n" + lanes,
    )
    plans = [
        (sum(hours for hours, _ in legs), prod(chance for _, chance in legs))
        for path in nx.all_simple_edge_paths(graph, 0, 3)
        for legs in product(*(ways(lengths[frozenset(edge)]) for edge in path))
    ]
    least = min(hours for hours, _ in plans)
    assert "quickest that it could" in gm.barred(
        f"plot S0 S3 --chart c.yaml --arrive-by {least - 0.1:.3f}h"
    )
    for slack in (1.001, 1.3, 1.8, 2.4):
        allowed = round(least * slack, 3)
        trip = f"S0 S3 --chart c.yaml --arrive-by {allowed}h"
        plot, best = gm(f"plot {trip}"), max(chance for hours, chance in plans if hours <= allowed)
        assert (plot["chance"], gm(f"odds {trip}")["on_time"]) == (approx(best), approx(best))
        assert gm(f"jump {trip} --roll risk=1,1,1,1,1")["hours"] == approx(plot["hours"])
        assert plot["hours"] <= allowed


def test_the_fewest_legs_change(gm):
    for days, changed in ((18, 0), (15, 1), (12, 2)):
        legs = gm(f"plot Prenglar 'White Light' --arrive-by {days}d")["legs"]
        assert sum(bool(leg["flags"]) for leg in legs) == changed


def test_a_date_means_its_end_and_a_typed_option_holds(gm):
    assert gm("plot Prenglar Cassidine --arrive-by 61.007")["hours"] == 140
    assert gm("plot Prenglar Cassidine --arrive-by 61.007 --depart 1d --brake 2")["hours"] == 105
    assert "cannot leave before" in gm.rejects("plot Prenglar Cassidine --depart 60.399")


def test_other_drives_trade_time_for_risk(gm):
    usual = gm("plot 300ly --drive tachyon --by-hand")
    hurried = gm(f"plot 300ly --drive tachyon --by-hand --arrive-by {usual['hours'] - 0.2}h")
    assert hurried["chance"] < usual["chance"] and "--rush" in hurried["legs"][0]["flags"]


def test_a_plan_leaves_the_sheet_alone_and_gives_way_to_new_orders(game):
    settings = game("ship show")["settings"]
    game("jump Theseus --arrive-by 15d --stop-after 1h --freeze all")
    assert {
        **game("ship show")["settings"],
        "circuit_life": None,
    } == settings  # rolled on first use
    for way in game("plot")["options"]:
        flown = game(f"continue {way['flags']} --roll risk=1,1,1 --dry-run")
        assert flown["date"] == way["arrival"]


@pytest.mark.parametrize("halt", ["--legs 1", "--stop-after 1d", "--stop-at-void"])
def test_a_deadline_can_be_set_in_mid_voyage(game, halt):
    game(f"jump Theseus {halt} --freeze all --roll machinery=100")
    plotted = game("plot --arrive-by 61.018")
    assert plotted["chance"] < 1
    flown = game("continue --arrive-by 61.018 --roll risk=1,1 --roll machinery=100,100,100")
    assert (flown["location"], flown["date"]) == ("Theseus", plotted["arrival"])
    assert flown["elapsed_hours"] <= 18 * 20


def test_a_deadline_can_be_set_after_going_astray(game):
    game("jump Theseus --stop-after 1h")
    game("set place Timeon")
    assert "cannot get there" in game.barred("continue --arrive-by 1d")
    flown = game("continue --arrive-by 10d --freeze all --roll risk=1,1 --roll machinery=100,100")
    assert (flown["location"], flown["hours"] <= 200) == ("Theseus", True)


def test_plot_gives_the_chance_of_being_in_time(gm):
    asked = "2pc --drive jump --arrive-by 8d"
    plotted = gm(f"plot {asked}")
    assert plotted["on_time"] == pytest.approx(gm(f"odds {asked}")["on_time"], abs=0.1)
    assert f"in time is about {plotted['on_time']:.0%}" in gm.says(f"plot {asked}")


def test_a_plan_allows_for_a_drive_that_slows_with_age(gm):
    gm.begin("--from stutterwarp")
    plot = gm("plot Merlin --arrive-by 3y")
    assert plot["hours"] <= 3 * 365 * 24 and plot["on_time"] > 0.2
