"""Law 6: only our own exports are ever replaced, and `undo` takes back each act of play whole."""

import random
from pathlib import Path

import pytest

from gmtravel.api.catalog import all_commands
from tests.laws.setups import set_up

WRITERS = {name: each for name, each in all_commands() if "out" in each.own}
PLAYS = {name: each for name, each in all_commands() if each.kind == "plays"}
EXPORTS = [
    *(
        f"{name} --out out.{kind}"
        for name in ("log", "recap", "accounts")
        for kind in ("md", "html", "txt", "csv", "json")
    ),
    "map --out out.svg",
]


@pytest.mark.parametrize("name", WRITERS)
def test_no_file_of_the_referees_is_replaced(game, name):
    dice = random.Random(name)
    game("set funds 10")
    game.write("charts/stars.csv", "name,x ly,y ly\nFar,90,90\n")
    for suffix in (".md", ".html", ".txt", ".csv", ".json", ".svg", ".yaml"):
        Path(f"mine{suffix}").write_bytes(dice.randbytes(dice.randint(1, 400)))
    for path in game.files():
        game.rejects([*name.split(), "--out", path])
    if "force" in WRITERS[name].own:
        suffix = Path(WRITERS[name].example.split("--out ")[1].split()[0]).suffix
        for folder in ("charts", "ships", "ships/../charts"):
            assert "own files" in game.rejects(f"{name} --out {folder}/new{suffix} --force")
        game(f"{name} --out mine{suffix} --force")


@pytest.mark.parametrize("line", EXPORTS)
def test_the_referees_copy_never_replaces_the_players(game, line):
    game("set funds 10")
    game("note --secret 'A spy.'")
    for flags in ("", "", "--players", "--players"):
        game(f"{line} {flags}")
    assert "--force" in game.rejects(line)
    game(f"{line} --force")


@pytest.mark.parametrize("name", PLAYS)
def test_an_act_is_one_entry_that_undo_takes_back_whole(gm, name):
    words = set_up(gm, name)
    ships = [each["name"] for each in gm("ship list")["ships"]]
    looks = ["log", "crew list", "chart info", *(["ship", "show", ship] for ship in ships)]
    before, sheets = [*map(gm, looks)], gm.files()
    assert gm(words)["saved"]
    assert len(gm("log")["entries"]) == len(before[0]["entries"]) + 1
    gm("undo")
    assert [*map(gm, looks)] == before
    assert {**gm.files(), Path("journal.jsonl"): b""} == {**sheets, Path("journal.jsonl"): b""}


def test_someone_who_comes_back_is_as_they_were(game):
    before = game("crew show Harrok")
    game("crew remove Harrok")
    game("crew add harrok")
    assert game("crew show Harrok") == before
    game("crew remove Harrok")
    game("crew add Harrok --score STA=50")
    assert game("crew show Harrok") == {**before, "scores": {**before["scores"], "STA": 50}}
