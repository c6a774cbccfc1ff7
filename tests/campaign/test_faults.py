"""Kills, full disks and other terminals: nothing acknowledged is lost, and the campaign opens."""

import os
import random
import signal
import stat
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gmtravel.campaign import journal
from gmtravel.common import files

JOURNAL = Path("journal.jsonl")
NOBODY = 65534


def notes(gm):
    return [entry["text"] for entry in gm("log")["entries"] if entry["kind"] == "note"]


def crew(gm):
    return [person["name"] for person in gm("crew list")["crew"]]


def cap_files(size, *, kills):
    """The system writes up to this size. Then it refuses more, or kills the writer."""
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if kills else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def at_line_of_writing(count, happen):
    """Make something happen once so many lines of the code that writes have run."""
    writing = {journal._add.__code__, journal.Journal.append.__code__, files.write_whole.__code__}

    def step(frame, event, arg):
        nonlocal count
        if event == "line" and (count := count - 1) == 0:
            happen()
        return step

    sys.settrace(lambda frame, *_: step if frame.f_code in writing else None)


def test_200_kills_during_writes(game, fork):
    dice, acknowledged, torn = random.Random(7), [], 0
    game("note First")
    game("crew add Early")
    sheet = Path("ships/second-wind.yaml")
    for turn in range(200):
        verb, path = ("crew add", sheet) if turn % 5 == 0 else ("note", JOURNAL)
        sound = path.read_bytes().rfind(b"\n") + 1
        size, lines = sound + dice.randrange(250), dice.randrange(1, 45)

        def write(report, turn=turn, verb=verb, size=size, lines=lines):
            if turn % 2:
                cap_files(size, kills=True)
            else:
                at_line_of_writing(lines, lambda: os.kill(os.getpid(), signal.SIGKILL))
            for count in range(50):
                game(f"{verb} T{turn}x{count}")
                report(f"T{turn}x{count}")

        status, news = fork(write).finish()
        assert status == -(signal.SIGXFSZ if turn % 2 else signal.SIGKILL)
        acknowledged += news
        opened = game.run("status")
        assert opened.status == 0, opened.err
        torn += "torn" in opened.err
    kept = notes(game) + crew(game)
    assert {*acknowledged} <= {*kept} and len(kept) == len({*kept})
    assert len(acknowledged) > 50 and torn > 50
    game("note Last")
    assert game("check")["ok"]


def test_ctrl_c_at_any_point_of_a_save_costs_the_shell_no_other_entry(game, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    tracer = sys.gettrace()
    for lines in range(1, 25):
        at_line_of_writing(lines, interrupt)
        try:
            game.run(f"note Doubtful{lines}")
        finally:
            sys.settrace(tracer)
        on_disk = JOURNAL.read_bytes() if JOURNAL.exists() else b""
        game(f"note Sure{lines}")
        assert JOURNAL.read_bytes().startswith(on_disk)
    assert [note for note in notes(game) if "Sure" in note] == [f"Sure{n}" for n in range(1, 25)]


WRITERS = [
    "note More",
    "jump Cassidine",
    "undo",
    "crew add Mara",
    "crew rename Pell Nell",
    "ship add Heron",
    "ship rename Second Third",
    "rules set frontier.jump_speed 200",
    "log --out log.md",
]


def refused_in_a_child(gm, fork, hinder, line):
    def attempt(report):
        hinder()
        report(gm.run(line))

    before = gm.files()
    _, [(status, out, err)] = fork(attempt).finish()
    assert (status, out) == (2, ""), err
    assert gm.files() == before
    return err


@pytest.mark.parametrize("line", WRITERS)
def test_a_full_disk_changes_nothing(game, fork, line):
    game("note First")
    room = JOURNAL.stat().st_size + 9 if line in WRITERS[:3] else 9
    assert "Cannot write" in refused_in_a_child(
        game, fork, lambda: cap_files(room, kills=False), line
    )
    game(line)


def test_a_full_disk_leaves_no_half_of_a_new_campaign(gm, fork):
    line = "init game --from jump"
    assert "Cannot write" in refused_in_a_child(gm, fork, lambda: cap_files(9, kills=False), line)
    gm(line)


def test_a_failed_sync_is_not_acknowledged(game, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    game("note First")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in game.rejects("note Second")
    assert notes(game) == ["First"]


def test_a_rename_that_gets_halfway_leaves_the_ship_current(game, monkeypatch):
    game("ship add Heron")
    game("ship rename Second Third")
    replace = Path.replace
    for allowed in range(3):
        left = iter(range(allowed))

        def failing(path, target, left=left):
            if next(left, None) is None:
                raise OSError(28, "No space left on device")
            return replace(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", failing)
            game.run("ship rename Third Fourth")
        assert game("ship show")["name"] in ("Third", "Fourth")


def test_a_read_only_folder_answers_questions_and_refuses_changes(gm, fork):
    def as_a_guest():
        if os.geteuid() == 0:  # whom no permission stops
            os.setuid(NOBODY)

    with tempfile.TemporaryDirectory() as folder:  # a guest cannot reach pytest's own
        gm.begin("--from frontier", folder)
        gm("note First")
        for line in [
            *WRITERS,
            *WRITERS,
            "status",
        ]:  # nor perhaps our code, so all of it is loaded now
            gm(line + " --dry-run" * (not line.startswith(("log", "status"))))
        gm.screen("status")
        gm.rejects("note")
        for path in (Path(), *Path().rglob("*")):
            path.chmod(0o555 if path.is_dir() else 0o444)
        for line in WRITERS:
            assert "Cannot write" in refused_in_a_child(gm, fork, as_a_guest, line)
        _, seen = fork(lambda report: (as_a_guest(), report(gm("status")["recent"]))).finish()
        assert seen == [["First"]]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_an_edit_keeps_a_private_sheet_private(game):
    sheet = Path("ships/second-wind.yaml")
    sheet.chmod(0o600)
    game("crew add Mara")
    assert stat.S_IMODE(sheet.stat().st_mode) == 0o600


def test_three_writers_at_once(game, real):
    def terminal(name):
        lines = (f"note {name}{n}\nadvance 1h\ncrew add {name}{n}\n" for n in range(15))
        return real("shell", "".join(lines).encode())

    with ThreadPoolExecutor(3) as pool:
        assert [(ran.returncode, ran.stderr) for ran in pool.map(terminal, "ABC")] == [(0, b"")] * 3
    written = {f"{name}{n}" for name in "ABC" for n in range(15)}
    assert sorted(notes(game)) == sorted(written) and written < {*crew(game)}
    assert game("status")["elapsed_hours"] == 45


def test_another_terminal_can_save_during_a_prompt_and_is_not_overwritten(game):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    words = [sys.executable, "-m", "gmtravel", "jump", "Cassidine", "--ask"]
    with subprocess.Popen(words, **pipes) as asking:
        assert b"Roll" in asking.stderr.read1()
        game("advance 5h")
        out, err = asking.communicate(b"\n" * 200, timeout=60)
    assert (asking.returncode, out) == (2, b"") and b"Another terminal has saved" in err
    status = game("status")
    assert (status["location"], status["elapsed_hours"]) == ("Prenglar", 5)
