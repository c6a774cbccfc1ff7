"""The shell: as a script, and on a real pseudo-terminal; and completion in other shells."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

GMTRAVEL = [sys.executable, "-m", "gmtravel"]


def scripted(script, *options):
    return subprocess.run(
        [*GMTRAVEL, "shell", *options], input=script, capture_output=True, text=True
    )


def test_a_script_goes_on_after_an_error(game):
    ran = scripted(
        "# a comment\njmup\njump \"Dixon\nnote it's Bob's C:\\ship\njump Dixon's\ngmtravel status\n",
        "--json",
    )
    note, _, status = map(json.loads, ran.stdout.splitlines())
    assert (note["text"], status["location"], ran.returncode) == (
        "it's Bob's C:\\ship",
        "Dixon's Star",
        0,
    )
    assert "Did you mean jump?" in ran.stderr and "not closed" in ran.stderr


def test_a_script_ends_with_its_last_commands_status(game):
    assert scripted("status\nplot 31ly\n").returncode == 1
    assert scripted("status\nexit\nplot 31ly\n").returncode == 0


@pytest.fixture
def terminal(game):
    pexpect = pytest.importorskip("pexpect")
    started = []

    def start(*words, prompt="> "):
        environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
        child = pexpect.spawn(
            words[0], list(words[1:]), env=environment, encoding="utf-8", timeout=30
        )
        started.append(child)
        child.expect_exact(prompt)
        return child

    yield start
    for child in started:
        child.close(force=True)


def completed(child, typed, expected):
    child.send(typed + "\t")
    child.expect_exact(expected)


def test_the_prompt_completion_and_history(game, terminal):
    child = terminal(*GMTRAVEL, "shell", prompt="Second Wind | Prenglar | FY 61.001 00:00")
    completed(child, "jum", "p")
    completed(child, " whi", 'Light"')
    completed(child, " --seda", "te")
    completed(child, " harr", "ok")
    child.sendline(" --seed 1 --no-halt")
    child.expect_exact("Second Wind | White Light | FY 61.019 00:00")
    child.sendline("nonsense")
    child.expect_exact("no command")
    child.expect_exact("Second Wind |")
    child.sendcontrol("c")
    child.expect_exact("Second Wind |")
    child.sendline("advance 1h")
    child.expect_exact("| FY 61.019 01:00")
    child.sendcontrol("d")
    child.wait()
    assert child.exitstatus == 0
    child = terminal(*GMTRAVEL, "shell", prompt="Second Wind |")
    completed(child, "\x1b[A", "advance 1h")


def test_it_notices_edited_files_and_other_terminals(game, terminal):
    child = terminal(*GMTRAVEL, "shell", prompt="Second Wind |")
    game.edit("ships/second-wind.yaml", "engines: 2", "engines: 7")
    game("set place Athor")
    child.sendline("plot Araks")
    child.expect_exact("Fuel: 7 pellets")
    child.expect_exact("| Athor |")


def test_ctrl_c_at_a_roll_saves_nothing(game, terminal):
    child = terminal(*GMTRAVEL, "jump", "Cassidine", "--adf", "2", "--ask", prompt="Risk jump")
    child.sendline("10")
    child.expect_exact("Save against")
    child.sendintr()
    child.expect_exact("Nothing was saved")
    assert game("log")["entries"] == []


def test_an_ambiguous_name_is_a_choice_at_a_prompt(terminal):
    child = terminal(*GMTRAVEL, "plot", "K", prompt="Which one?")
    child.sendline("1")
    child.expect(r"Prenglar to .*: \d+ ly")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("gmtravel fro", ["frontier"]),
        ("gmtravel frontier l", ["locate"]),
        ("gmtravel crew re", ["rename", "remove"]),
        ("gmtravel plot Prenglar dix", ["Dixon's Star"]),
        ("gmtravel plot Athor --via 'white l", ["White Light"]),
        ("gmtravel plot Athor --via=Whi", ["--via=White Light"]),
        ("gmtravel jump Athor --bra", ["--brake"]),
        ("gmtravel jump Athor --drive quark --hop", ["--hop-length"]),
        ("gmtravel jump Athor --roll save:p", ["save:Pell="]),
        ("gmtravel jump Athor --by s", ["safety"]),
        ("gmtravel status --ship s", ["Second Wind"]),
        ("gmtravel treat o", ["Ommo"]),
        ("gmtravel set hull", ["hull-damage"]),
        ("gmtravel rules show frontier.tim", ["frontier.timing"]),
        ("gmtravel crew import ../cr", ["../crew.csv"]),
    ],
)
def test_what_is_offered(game, line, offered):
    assert game.screen(["completion", "fish", "--line", line]).splitlines() == offered


@pytest.mark.parametrize("start", ["Dix", "'Dix", '"Dix', "Dix --via=Dix"])
@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion_in_the_systems_shells(game, terminal, monkeypatch, shell, start):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(Path.cwd().parent))
    game.write("../script", game.screen(f"completion {shell}"))
    bare = {"bash": "--norc", "zsh": "-f", "fish": "--no-config"}[shell]
    child = terminal(shell, bare, "-i", prompt="")
    child.sendline("source ../script; echo re''ady")
    child.expect_exact("ready")
    completed(child, f"gmtravel jump {start}", "Star")
    child.sendline()
    child.expect_exact("Arrived at Dixon's Star")


def test_help_and_completion_take_what_an_alias_would_add(gm):
    assert gm.screen("-C game --help") == gm.screen("--help")
    assert gm.screen("-C game --players completion bash") == gm.screen("completion bash")


def test_every_commands_first_argument_can_be_completed(game):
    from gmtravel.api.catalog import all_commands

    offered = {
        name: game.screen(["completion", "bash", "--line", f"gmtravel {name} "])
        for name, _ in all_commands()
    }
    assert "Harrok" in offered["crew move"] and "Timeon" in offered["jump"]


def test_a_short_flag_with_its_value_may_come_first(gm):
    gm("init game --from frontier")
    assert gm("-Cgame status")["ship"] == "Second Wind"
