"""Law 2: a voyage that is cut up ends where and when it would have, given the same dice."""

import random
import shutil
from collections import defaultdict

import pytest
from pytest import approx

import gmtravel
from gmtravel import systems
from gmtravel.rulebook.book import open_rulebook
from tests.laws.test_forecast_is_play import LINE

DRIVES = systems.drive_names(open_rulebook())
ROUTE = {"via": ["Bay", "Cob"], "layover": "3h", "override": True}


def begun(gm, drive):
    gm.write("line.yaml", LINE)
    shutil.rmtree("game", ignore_errors=True)
    return gmtravel.new_campaign("game", drive=drive, chart="line.yaml")


def state(game, **which):
    status = game.status(**which)
    return status.location, approx(status.elapsed_hours), status.bound_for


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("drive", DRIVES)
def test_any_halts_and_advances(gm, drive, seed):
    game, cuts = begun(gm, drive), random.Random(seed)
    whole = game.jump("Dun", **ROUTE, seed=seed, halt=False)
    expected, dice = state(game), defaultdict(list)
    for roll in whole.rolls:
        dice[roll.label].append(roll.value)
    game.undo()

    def played(method, *words, **options):
        result = method(*words, roll={k: v for k, v in dice.items() if v}, **options)
        for roll in result.rolls:
            assert roll.value == dice[roll.label].pop(0)
        return result

    done = played(game.jump, "Dun", **ROUTE, stop_after=whole.hours / 9)
    while (left := whole.hours - done.elapsed_hours) > 1e-6 or any(dice.values()):
        hours = round(cuts.uniform(0.2, 0.5) * whole.hours, 3)
        if done.location.startswith("under way") and hours < left and cuts.random() < 0.5:
            done = played(game.advance, hours)
        else:
            halt = cuts.choice([{"stop_after": hours}, {"legs": 1}, {"stop_at_void": True}])
            done = played(game.continue_, override=True, **halt)
    if done.location.startswith("under way") and not whole.location.startswith("under way"):
        game.continue_(override=True)  # a jump that takes no time has yet to land
    assert state(game) == expected


@pytest.mark.parametrize("drive", DRIVES)
def test_a_dispatched_ship_flies_alike_however_time_is_cut(gm, drive):
    ends = []
    for parts in (1, 7):
        game = begun(gm, drive)
        game.ship_add("Other")
        hours = 30 * game.plot("Dun", **ROUTE).hours
        game.dispatch("Dun", ship="Other", **ROUTE, seed=5)
        for _ in range(parts):
            game.advance(hours / parts, halt=False)
        ends.append(game.status(ship="Other"))
    assert ends[0].elapsed_hours > 0
    assert (ends[0].location, ends[0].elapsed_hours) == (
        ends[1].location,
        approx(ends[1].elapsed_hours),
    )
