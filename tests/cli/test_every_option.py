"""An odd value for any option gives a result or a clean error.

One value in four is tried. `STURDY_ROUNDS=4` tries them all.
"""

import os
import random
import shlex
import shutil

import pytest

from gmtravel import systems
from gmtravel.api.catalog import all_commands
from gmtravel.api.options import VoyageOptions
from gmtravel.api.session import drive_options
from gmtravel.common.options import Argument, parameters_of
from gmtravel.rulebook.book import open_rulebook
from gmtravel.travel.routes import Routing

SHARE = int(os.environ.get("STURDY_ROUNDS", "1")) / 4
ODD = [
    *("0", "-1", "1000", "1000000000000000", "1e-15", "1e-320", "nan", "", "9" * 5000),
    *("1000000000000000pc", "0.000000000000001au", "1000000000000000y", "0.000000000001s"),
]
COMMANDS = {name: command for name, command in all_commands() if name != "shell"}
DRIVES = [systems.drive_named(n, open_rulebook()) for n in systems.drive_names(open_rulebook())]


def with_odd_options(words, parameters):
    flags = [each.flag for each in parameters if not isinstance(each.option, Argument)]
    return [[*words, f"{flag}={value}"] for flag in flags for value in ODD]


def try_some(gm, lines):
    for words in random.Random(1).sample(lines, max(1, round(len(lines) * min(SHARE, 1)))):
        shutil.rmtree("game", ignore_errors=True)  # which `init` makes
        try:
            ran = gm.run(words)
        except Exception as error:
            error.add_note(shlex.join(word[:40] for word in words))
            raise
        assert ran.status == 0 or (ran.status in (1, 2) and ran.err)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_options_and_arguments(gm, name):
    command, first = COMMANDS[name], name.split()[0]
    gm.begin(
        f"--from {first if first in ('imperfect', 'hitchhiker', 'stutterwarp') else 'frontier'}"
    )
    shutil.copy("../crew.csv", "crew.csv"), shutil.copy("../crew.csv", "pcs.csv")
    example = shlex.split(command.example.partition(">>")[0])
    words = [*example, *["--dry-run"] * (command.kind != "asks")]
    options = [*command.own.values(), *command.common.values()]
    options += [p for p in parameters_of(VoyageOptions).values() if p.name in command.takes]
    options += parameters_of(Routing).values() if command.voyage else ()
    for drive in DRIVES:
        options += drive_options(drive, command).values() if drive.name in command.drives else ()
    lines = with_odd_options(words, [each for each in options if not each.is_switch])
    for at in range(len(name.split()), len(example)):
        lines += [[*words[:at], value, *words[at + 1 :]] for value in ODD]
    try_some(gm, lines)


@pytest.mark.parametrize("drive", DRIVES, ids=lambda drive: drive.name)
def test_a_drives_options(gm, drive):
    options = [each for each in parameters_of(drive.settings).values() if not each.is_switch]
    lines = []
    for verb in (["plot", "--json"], ["odds"], ["jump", "--seed=1"], ["misjump", "--seed=1"]):
        lines += with_odd_options([*verb, "3ly", "--drive", drive.name], options)
        lines += [[*verb, value, "--drive", drive.name] for value in ODD]
    try_some(gm, lines)
