"""Every command gives the result that it declares, and that result can be pickled."""

import pickle

import pytest

import gmtravel
from gmtravel import results
from gmtravel.api import play
from gmtravel.common.data import plain
from tests.laws.setups import COMMANDS, set_up

# The results to which a drive, or a game's own rule, may add keys.
OPEN = (results.Played, results.Totals, results.PlannedLeg, results.Status)


def parts_of(value):
    if isinstance(value, results.ResultPart):
        yield value
        value = tuple(value.values())
    if isinstance(value, tuple):
        for each in value:
            yield from parts_of(each)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_result_is_as_declared_and_survives_pickling(gm, monkeypatch, name):
    words, made = set_up(gm, name), []

    def carry_out(session):
        made.append(play.carry_out(session))
        return made[-1]

    monkeypatch.setattr("gmtravel.cli.console.carry_out", carry_out)
    gm(words)
    result, command = made[-1], COMMANDS[name]
    others = [kind for option, kind in command.gives_with.items() if f"--{option}" in words]
    assert isinstance(result, others[0] if others else command.gives)
    copy = pickle.loads(pickle.dumps(result))
    assert type(copy) is type(result)
    assert copy == result and result == copy and plain(copy) == plain(result)
    assert [
        each.extras for each in parts_of(copy) if each.extras and not isinstance(each, OPEN)
    ] == []


def test_a_log_is_pickled_with_its_entries(game):
    game("jump Cassidine --freeze all")
    log = gmtravel.open_campaign(".").log()
    copy = pickle.loads(pickle.dumps(log))
    assert copy == log and copy.entries[-1].text == log.entries[-1].text


def test_giving_up_a_voyage_gives_what_continue_declares(game):
    game("jump Theseus --legs 1 --freeze all")
    given_up = gmtravel.open_campaign(".").continue_(abandon=True)
    assert type(given_up) is COMMANDS["continue"].gives_with["abandon"]


def test_a_drives_keys_are_extras_and_attributes_and_flat_in_json(gm):
    plot = gmtravel.stock_ship("void").plot("Prenglar", "White Light")
    assert plot.extras and not {"hours", "warnings"} & {*plot.extras}
    for key, value in plot.extras.items():
        assert getattr(plot, key) == value and plain(plot)[key] == plain(value)
    assert "extras" not in plain(plot)
