"""Names and notes stay text through every command and export, whatever they look like."""

import csv
import json
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

NAMES = [
    *("No", "0101", "1:30", "[amber]", "<b>", "=1+1", "~", "1e3", "*Star* & _Co_", "a: b #c"),
    *("Zoë Åström", "東京丸", "Ярость", "نجمة", "🚀", 'The "Rex", Jr.', "{name} $x %s", "C:\\new"),
]
each_name = pytest.mark.parametrize("name", NAMES)


def write_csv(name, *rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def shown(html):
    """The text that a browser shows."""
    parts, parser = [], HTMLParser()
    parser.handle_data = parts.append
    parser.feed(html)
    return "".join(parts)


def exported(gm, command, suffix):
    gm([command, "--out", f"out.{suffix}"])
    return Path(f"out.{suffix}").read_text("utf-8-sig")


def logs(gm):
    """The log in each form, as its reader sees it."""
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    cells = [
        cell for row in csv.reader(exported(gm, "log", "csv").splitlines(True)) for cell in row
    ]
    assert not any(cell.startswith(("=", "+", "@")) for cell in cells)
    entries = json.loads(exported(gm, "log", "json"))["entries"]
    return [
        gm.says("log --full"),
        shown(markdown.render(exported(gm, "log", "md"))),
        shown(exported(gm, "log", "html")),
        " ".join(cells),
        " ".join(f"{each['ship']} {each['text']} {' '.join(each['details'])}" for each in entries),
    ]


@each_name
def test_a_ship(gm, name):
    gm(["init", "game", "--ship", name])
    gm.monkeypatch.chdir("game")
    assert gm("ship show")["name"] == name and name in gm.says("status")
    gm("ship add Other")
    gm("jump Cassidine --seed 1")
    gm("note Hello --ship Other")
    gm("ship use Other")
    gm(["ship", "rename", name, "Plain"])
    gm(["ship", "rename", "Plain", name])
    gm(["ship", "use", name])
    assert gm("status")["location"] == "Cassidine" and name in gm.says("ship list")
    assert [name in log for log in logs(gm)] == [True] * 5
    gm(["ship", "remove", name])
    assert [ship["name"] for ship in gm("ship list")["ships"]] == ["Other"]


@each_name
def test_a_person(gm, name):
    write_csv("pcs.csv", ("Name", "Race", "Role", "INT", "STA"), (name, "human", name, 40, 40))
    gm.begin("--crew pcs.csv")
    assert gm("crew import ../pcs.csv")["updated"] == [name]
    assert gm.says(["crew", "show", name]).count(name) == 2
    rolls = gm(["vts", "--roll", f"save:{name}=100", "--seed", "1"])["rolls"]
    assert (f"save:{name}", 100) in [(roll["label"], roll["value"]) for roll in rolls]
    gm(["reroll", f"save:{name}", "--roll", f"save:{name}=1"])
    gm(["set", name, "fever"])
    assert name in gm.says("status") and name in gm.says("why")
    assert [name in log for log in logs(gm)] == [True] * 5
    gm(["crew", "rename", name, "Plain"])
    gm(["crew", "rename", "Plain", name])
    assert "fever" in gm.says(["crew", "show", name])
    gm(["crew", "remove", name])
    assert gm("crew list")["crew"] == []
    gm(["crew", "add", name])
    assert [person["name"] for person in gm("crew list")["crew"]] == [name]


@each_name
def test_a_system(gm, name):
    write_csv("stars.csv", ("name", "x (ly)", "y (ly)"), (name, 0, 0), ("Far", 4, 0))
    gm(["init", "game", "--chart", "stars.csv", "--at", name])
    gm.monkeypatch.chdir("game")
    assert gm("status")["location"] == name
    gm("set place Far")
    assert name in gm.says(["plot", name]) and name in gm.says(["chart", "show", name])
    assert gm(["jump", name, "--mod", "500", "--seed", "1"])["location"] == name
    gm("ship add Other")
    assert gm("status --ship Other")["location"] == name
    assert [name in log for log in logs(gm)] == [True] * 5
    assert name in "".join(ElementTree.fromstring(exported(gm, "map", "svg")).itertext())


@each_name
def test_a_note(game, name):
    game(["note", name])
    assert game("log")["entries"][0]["text"] == name
    assert [name in log for log in logs(game)] == [True] * 5


def test_control_codes_reach_no_terminal_or_export(game):
    wicked = "a\x1b[2J\x07\x9b\u202eb"
    game(["ship", "rename", "Second", wicked])
    game(["crew", "add", wicked])
    game(["note", wicked])
    screens = [game.screen(line) for line in ("status", "crew list", "ship list", "why")]
    screens += [game.run(["crew", "show", f"x{wicked}"]).err, *logs(game)[:4]]
    assert not {*"".join(screens)} & {*"\x1b\x07\x9b\u202e"}
    assert game("ship show")["name"] == wicked


def test_half_a_character_from_a_terminal_spoils_no_file(game):
    for line in (["note"], ["crew", "add"], ["ship", "add"], ["crew", "add", "A", "--role"]):
        assert game.run([*line, "Zo\udceb", "--json"]).status in (0, 2)
    assert game("check")["ok"] and all(logs(game))
