"""A set-up in which each command works. A new command gets its own example, in its game's sample."""

import re
import shlex
import shutil
from pathlib import Path

from gmtravel.api.catalog import all_commands

COMMANDS = dict(all_commands())
SAMPLES = ("imperfect", "hitchhiker", "stutterwarp")
_HERON = "ship add 'Night Heron' --party"
_RISKED = "jump Cassidine --adf 2 --roll risk=1"
_QUARRY = (
    "ship add Quarry --party",
    "jump Meridian --ship Quarry --roll course=20 --roll pilot=20 --stop-at-void",
)
# What has to be played before a command's example.
BEFORE = {
    "continue": ("jump Theseus --legs 1 --freeze all",),
    "dispatch": ("ship add Fang --party",),
    "intercept": ("ship add Fang --party", "dispatch Theseus --seed 1"),
    "treat": ("crew add Mara", "set Mara depression"),
    "reveal": ("ship add Fang",),
    "refuel": ("set fuel 10",),
    **dict.fromkeys(("pay", "earn"), ("set funds 1000",)),
    "accounts": ("set funds 1000", "pay 5 Tea"),
    "undo": ("note One", "note Two"),
    "redo": ("note One", "undo"),
    "reroll": (_RISKED,),
    "why": (_RISKED,),
    "ship rename": (_HERON,),
    "ship remove": (_HERON,),
    "ship use": (_HERON,),
    "crew move": ("ship add Tender --party",),
    **dict.fromkeys(("crew show", "crew edit", "crew rename", "crew remove"), ("crew add Mara",)),
    "frontier locate": ("set lost yes",),
    "frontier rig": ("set circuit gone",),
    "frontier repair": ("jump Cassidine --roll machinery=1 --roll malfunction=60 --roll programs=1 --roll program=4",),
    "imperfect scan": _QUARRY,
    "imperfect tail": _QUARRY,
    "stutterwarp sensors": ("jump 30au --roll maintenance=critical-failure --roll mishap=1",),
}  # fmt: skip
# Where the example itself would save nothing, or needs another ship.
INSTEAD = {
    "jump": "jump 'White Light'",
    "vts": "vts --sedate all",
    "imperfect runup": "imperfect runup --speed 220",
    "hitchhiker hop": "hitchhiker hop --skill 14 --ship Fat",
    "hitchhiker smef": "hitchhiker smef --damage heavy --ship Hole",
}
BEFORE["hitchhiker smef"] = ("ship add Hole --drive black-hole --party",)


def sample_for(name):
    game = name.split()[0]
    return game if game in SAMPLES else "frontier"


def set_up(gm, name, first=()):
    """Start a campaign in which a command works, after playing `first`. Gives the command's words."""
    gm.begin(f"--from {sample_for(name)}")
    for roster in ("crew.csv", "pcs.csv"):
        shutil.copy("../crew.csv", roster)
    gm.write("spinward-marches.tab", "Hex\tName\tUWP\n0101\tOne\tA788899-C\n")
    for line in (*first, *BEFORE.get(name, ())):
        line(gm) if callable(line) else gm(line)
    return shlex.split(INSTEAD.get(name, COMMANDS[name].example))


def leave(gm):
    """Throw the campaign away, so that another can be started."""
    gm.monkeypatch.chdir("..")
    shutil.rmtree("game")


def advice_in(ran):
    """The commands that a screen or a refusal suggests, apart from those with a blank to fill in."""
    lines = [
        line.removeprefix("gmtravel ")
        for line in ran.out.splitlines()
        if line.startswith("gmtravel ")
    ]
    quoted = re.findall(
        r"`(refuel|set fuel \w+|continue[^`]*|frontier locate)`", " ".join(ran.err.split())
    )
    return [line for line in (*lines, *quoted) if not re.search(r"\b[A-Z]{4,}\b", line)]


def assert_advice_works(gm, ran):
    """Each suggestion is tried in turn. One that does not work alone must work after the others."""
    journal = Path("journal.jsonl")
    before = journal.read_bytes() if journal.exists() else b""
    advice = advice_in(ran)
    for index, line in enumerate(advice):
        tried = gm.run(line)
        if tried.status and index and "--choose" not in line:
            assert not any(gm.run(earlier).status for earlier in advice[:index]), (ran, tried)
            tried = gm.run(line)
        assert tried.status == 0, (line, tried.err, ran)
        journal.write_bytes(before)
    return advice
