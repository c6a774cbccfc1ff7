"""The help, the manual's pages, bare `gmtravel` and likely guesses."""

import re
import shlex
from pathlib import Path

import pytest

from gmtravel import systems
from gmtravel.api import catalog
from gmtravel.common.files import SHIPPED
from gmtravel.rulebook.book import open_rulebook

COMMANDS = dict(catalog.all_commands())
SAMPLES = sorted(path.parent.name for path in SHIPPED.glob("campaigns/*/campaign.yaml"))
PAGES = [*SHIPPED.glob("docs/*.md"), *SHIPPED.glob("docs/reference/*.md")]
STARTS = [
    *(f"--from {sample}" for sample in SAMPLES),
    *(f"--drive {drive}" for drive in systems.drive_names(open_rulebook())),
]


def fits(text, most=48):
    lines = text.splitlines()
    return len(lines) <= most and max(map(len, lines)) <= 80


def flags(text):
    return re.findall(r"^  (?:-C, )?(--\S+)", text, re.MULTILINE)


def suggested(text):
    lines = (line for line in text.splitlines() if re.match(r"gmtravel (?!runs)", line))
    return [shlex.split(line.replace("DESTINATION", "Cassidine"))[1:] for line in lines]


@pytest.mark.parametrize("start", ["", *STARTS])
def test_all_help_is_short_and_plain(gm, start):
    if start:
        gm.begin(start)
    for name in {"", *COMMANDS, *catalog.modules(), *catalog.TERMINAL_COMMANDS}:
        text = gm.screen(f"{name} --help")
        assert fits(text) and text.startswith("Usage: gmtravel"), name
        assert not re.search(r"<bool>|<list|<str>|^ +--no-|Usually \S+\.", text, re.M), name


@pytest.mark.parametrize("name", COMMANDS)
def test_the_help_counts_what_it_leaves_out(game, name):
    short, whole = game.screen(f"help {name}"), game.screen(f"help {name} --all")
    more = re.search(rf"`help {name} --all` shows (\d+) more", short)
    assert len(flags(whole)) - len(flags(short)) == (int(more[1]) if more else 0)
    assert {each.flag for each in COMMANDS[name].own.values() if each.flags} <= {
        flag.replace("[no-]", "") for flag in flags(short)
    }


def test_the_list_of_commands_starts_with_the_commonest_and_loses_none(game):
    short, whole = game.screen("--help"), game.screen("help --all")
    assert re.search(r"The campaign:\n  init ", short)
    assert re.findall(r"^  (\w+)", short, re.M)[:3] == ["plot", "jump", "continue"]
    assert "  frontier " in short and "hitchhiker" not in short
    assert all(f"\n  {word} " in whole for word in catalog.modules())


def test_the_help_shows_what_applies_to_this_ship_and_chart(gm):
    hexes = {"--deep-space", "--tank", "--refuel", "--avoid-zone"}
    gm.monkeypatch.setattr("gmtravel.cli.help._MOST_LINES", 500)  # so that none goes for room
    gm("init hexes --from jump")
    assert hexes <= {*flags(gm.screen("plot --help -C hexes"))}
    assert "--drive" in flags(gm.screen("plot --help"))
    gm.begin("--drive void")
    assert not {*hexes, "--ship", "--drive"} & {*flags(gm.screen("plot --help"))}
    assert hexes <= {*flags(gm.screen("help plot --all"))}
    gm("ship add Rival")
    assert "--ship" in flags(gm.screen("plot --help"))
    assert "--ship" not in flags(gm.screen("plot --help --players"))


@pytest.mark.parametrize("broken", ["campaign.yaml", "ships/*", "charts/*"])
def test_help_works_when_a_file_is_broken(gm, broken):
    gm.begin("--from imperfect")
    paths = list(Path().glob(broken))
    assert paths
    for path in paths:
        gm.write(path, "a: [")
    assert "--via" in gm.screen("jump --help") and "plot" in gm.screen("--help")


def test_help_does_not_read_a_large_chart(game):
    game.monkeypatch.setattr("gmtravel.campaign.folder.Campaign.has_small_chart", False)
    game.monkeypatch.delattr("gmtravel.api.loader.Loader.read_chart")
    assert "--via" in game.screen("jump --help")


def test_every_way_of_asking_gives_the_same_help(game):
    for name in ("jump", "crew", "crew add", "shell"):
        asked = (f"{name} --help", f"{name} -h", f"help {name}", f"-C . help {name}")
        assert len({game.screen(line) for line in asked}) == 1
    assert game.screen("help jump") in game.run("shell", "help jump\n").out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_help_shows_each_page_of_the_manual(gm, page):
    topic = page.name if page.stem in catalog.modules() else page.stem
    text = gm.says(f"help {topic}")
    assert text.startswith(page.read_text("utf-8").splitlines()[0].lstrip("# ").replace("`", ""))
    assert "<!--" not in text and f"\n  {topic} " in gm.screen("help")
    if topic == page.name:
        assert gm.says(f"help {page.stem}").endswith(f"`help {topic}`.")


def test_help_suggests_a_near_miss(gm):
    assert "`help cheatsheet`" in gm.rejects("help cheatshet")
    assert "`help status`" in gm.rejects("help where")


def test_each_likely_guess_is_answered_with_a_real_command(gm):
    for word, name in catalog.GUESSES.items():
        if not catalog.module_of(word):
            assert f"Did you mean `{name}`" in gm.rejects(word)
            assert gm.screen(f"help {name}")


def test_with_no_command_and_no_campaign_it_says_how_to_start(gm):
    text = gm.screen("")
    assert fits(text, 24) and suggested(text)[0][0] == "init"
    assert all(gm.screen(words) for words in suggested(text))


@pytest.mark.parametrize("options", ["-C game", "--players -C game"])
@pytest.mark.parametrize(
    "play", ["note Hello", "jump Cassidine --stop-after 2h", "vts --passengers 90"]
)
def test_with_no_command_it_says_where_things_stand(gm, options, play):
    gm.monkeypatch.setenv("LINES", "60")
    gm("init game --from frontier")
    for number in range(9):
        gm(f"note 'Bill {number}' --due {number + 30}d -C game")
    gm(f"{play} -C game")
    text = gm.screen(options)
    assert fits(text, 24) and "Second Wind" in text
    for words in suggested(text):
        assert gm.screen(words) and ("--players" in words) == ("--players" in options)


def test_with_no_command_it_keeps_secrets_from_the_players(game):
    game("note Ambush --due 1d --secret")
    assert "Ambush" in game.screen("") and "Ambush" not in game.screen("--players")
    game.monkeypatch.setenv("GMTRAVEL_PLAYERS", "1")
    assert "Ambush" not in game.screen("")
