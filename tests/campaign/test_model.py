"""Random play in each sample: undo restores the state exactly, and the journal replays to it."""

import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from gmtravel.api.catalog import all_commands
from gmtravel.api.inputs import open_session
from gmtravel.api.loader import Host
from gmtravel.campaign import journal
from gmtravel.common.wording import typed

GAMES = int(os.environ.get("STURDY_ROUNDS", "1")) * 6  # of each sample
ANY_DRIVE = [
    *("jump {place}", "jump {place} --override", "jump {place} --stop-after 3h --override"),
    *("jump {place} --legs 1 --mod -30", "jump 2ly", "jump 3pc --override --mod -4"),
    *("misjump {place} --override", "continue", "continue --override", "continue --abandon"),
    *("continue --choose {choice}", "continue --stop-after 1d", "advance 2h", "advance 9d"),
    *("refuel --override", "set place {place}", "set fuel 1", "set lost yes", "set lost no"),
    *("set {person} fever", "set {person} dead", "set {person} well", "set ship leaking"),
    *("set ship well", "set date {start}", "treat {person} drugs", "note Hm", "note Hm --secret"),
]
QUESTIONS = [
    *("status", "plot {place}", "ship show", "crew list", "log --full", "why", "map"),
    *("jump {place} --dry-run", "log --out ../log.html"),
]
INDEX = st.integers(0, 9999)


def loaded():
    return open_session("status", {}, {}, Host(searches=True))


def state():
    now = loaded()
    return now.all_ships(), now.values, list(now.journal.ledger.in_force)


class Play(RuleBasedStateMachine):
    """The model is a stack of the states that have been, and a stack of those taken back."""

    def __init__(self, gm, real, sample, home, saved):
        super().__init__()
        self.gm, self.real, self.saved = gm, real, saved
        gm.monkeypatch.chdir(home)
        shutil.rmtree("game", ignore_errors=True)
        gm.begin(f"--from {sample}")
        own = [c.example for name, c in all_commands() if name.startswith(f"{sample} ")]
        self.lines = [*ANY_DRIVE, *own, *["vts"] * (sample == "frontier")]
        chart = loaded().chart
        self.places = [chart.place(number).name for number in range(len(chart))]
        self.start = gm("status")["date"]
        self.past, self.future = [state()], []

    def attempt(self, line):
        """Whether it added to the journal. Any exception but a refusal fails the test."""
        before = self.journal()
        ran = self.gm.run(line)
        assert ran.status in (0, 1, 2) and bool(ran.err or not ran.status)
        if "--json" in line and not ran.status:
            assert isinstance(json.loads(ran.out), dict)
        assert self.journal().startswith(before)
        added = self.journal()[len(before) :].count(b"\n")
        assert added <= (ran.status == 0)
        self.saved.update([line.split()[0]] * added)
        return added

    def journal(self):
        return Path("journal.jsonl").read_bytes() if Path("journal.jsonl").exists() else b""

    def filled(self, lines, dice):
        ship = dice.choice(self.past[-1][0])
        choices = ship.voyage.choices if ship.voyage else ()
        words = {
            "place": dice.choice(self.places),
            "person": dice.choice([person.name for person in ship.crew] or ["nobody"]),
            "choice": dice.choice([choice.word for choice in choices] or ["nothing"]),
            "start": self.start,
        }
        line = dice.choice(lines).format_map({key: typed(word) for key, word in words.items()})
        aboard = f" --ship {typed(ship.name)}" * (not line.startswith(("log", "why")))
        return line + aboard + dice.choice(["", " --json", " --json", " --players"])

    def played(self, line):
        if self.attempt(line):
            self.past.append(state())
            self.future.clear()

    @rule(dice=st.randoms(use_true_random=True))
    def play(self, dice):
        for _ in range(dice.randint(1, 3)):
            self.played(self.filled(self.lines, dice))

    @rule(dice=st.randoms(use_true_random=True))
    def ask(self, dice):
        assert not self.attempt(self.filled(QUESTIONS, dice))

    @rule(index=INDEX)
    def reroll(self, index):
        if index % 2:  # so that there is something to reroll
            self.played("misjump 1pc --override")
        if in_force := self.past[-1][2]:
            rolls = next(loaded().entries(in_force[-1:], with_rolls=True)).rolls
            label = rolls[index % len(rolls)].label if rolls else "nothing"
            self.played(f"reroll {typed(label)} --seed {index}")

    @rule()
    def undo(self):
        assert self.attempt("undo") == (len(self.past) > 1)
        if len(self.past) > 1:
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        assert self.attempt("redo") == bool(self.future)
        if self.future:
            self.past.append(self.future.pop())

    @invariant()
    def stands_as_the_model_says(self):
        assert state() == self.past[-1]
        journal._open.clear()
        assert state() == self.past[-1]

    def teardown(self):
        names = [typed(ship.name) for ship in self.past[-1][0]]
        lines = [f"{verb} --ship {name}" for name in names for verb in ("ship show", "crew list")]
        lines += ["log", "check"]
        script = "".join(f"{line} --json\n" for line in lines).encode()
        fresh = self.real("shell", script, GMTRAVEL_CACHE=str(Path("cache").resolve()))
        assert [*map(json.loads, fresh.stdout.splitlines())] == [*map(self.gm, lines)]


@pytest.mark.parametrize("sample", ["frontier", "hitchhiker", "imperfect", "stutterwarp", "jump"])
def test_random_play(gm, real, sample, tmp_path, monkeypatch):
    # Dice that are not given a seed take one from the system. These must fall alike on every run.
    monkeypatch.setattr(os, "urandom", lambda size: seed_now().to_bytes(size))
    quick = settings(
        max_examples=GAMES,
        stateful_step_count=40,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    saved = set()
    run_state_machine_as_test(lambda: Play(gm, real, sample, tmp_path, saved), settings=quick)
    assert saved >= {"jump", "set", "undo", "redo", "reroll"}


def seed_now():
    return Path("journal.jsonl").stat().st_size if Path("journal.jsonl").exists() else 0
