"""The command line, run in this process and in an empty folder."""

import io
import json
import os
import shlex
import signal
import subprocess
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import settings

from gmtravel.cli.app import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A run in the background starts with Ctrl-C ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROSTER = """name,race,INT,STA,LOG,STR,DEX,RS,medical,psycho-social
Mara,human,40,37,50,45,45,45,,
Hekka,yazirian,50,35,50,45,45,45,,
Zt'kk,vrusk,45,40,50,45,45,45,,
Blorp,dralasite,55,60,50,45,45,45,2,2
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Referee:
    def run(self, line, given=""):
        words = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
        out, err, stdin = io.StringIO(), io.StringIO(), sys.stdin
        sys.stdin = io.StringIO(given)
        try:
            with redirect_stdout(out), redirect_stderr(err):
                status = run(words)
        except SystemExit as leaving:
            status = leaving.code
        finally:
            sys.stdin = stdin
        return Ran(status, out.getvalue(), err.getvalue())

    def __call__(self, line, given=""):
        """The JSON of a command that must succeed."""
        ran = self.run(f"{line} --json" if isinstance(line, str) else [*line, "--json"], given)
        assert ran.status == 0, ran.err
        result = json.loads(ran.out)
        assert not [key for key in result if key.startswith("_")]
        return result

    def screen(self, line):
        ran = self.run(line)
        assert ran.status == 0, ran.err
        return ran.out

    def says(self, line):
        """What it prints, with the wrapping undone."""
        return " ".join(self.screen(line).split())

    def barred(self, line):
        return self._refused(line, 1)

    def rejects(self, line):
        return self._refused(line, 2)

    def _refused(self, line, status):
        """The message of a command that must be refused, and must change nothing."""
        before = self.files()
        ran = self.run(line)
        assert (ran.status, ran.out) == (status, ""), ran
        assert self.files() == before
        return " ".join(ran.err.split())

    def files(self):
        paths = (path for path in Path().rglob("*") if path.is_file() and path.name != ".lock")
        return {path: path.read_bytes() for path in paths}

    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")

    def edit(self, name, old, new):
        text = Path(name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def begin(self, options, folder="game", halts=False):
        """Start a campaign, and work in its folder from here on. It flies through its scenes."""
        self(f"init {folder} {options}")
        self.monkeypatch.chdir(folder)
        if not halts:
            self.edit("campaign.yaml", "#  ask: yes ", "  halt: no\n#  ask: yes ")


@pytest.fixture
def gm(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GMTRAVEL_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    for name in ("GMTRAVEL_CAMPAIGN", "GMTRAVEL_PLAYERS", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("gmtravel.api.session.fresh_seed", partial(Random(1).getrandbits, 48))
    referee = Referee()
    referee.monkeypatch = monkeypatch
    referee.write("crew.csv", ROSTER)
    return referee


@pytest.fixture
def game(gm):
    """In the Frontier sample."""
    gm.begin("--from frontier")
    return gm


@pytest.fixture
def party(gm):
    """In a campaign of the roster's four, aboard a stock Void ship at Prenglar."""
    gm.begin("--ship Odds --crew crew.csv")
    return gm


@pytest.fixture
def real(gm):
    """Runs gmtravel afresh. `memory` caps its address space, and other keywords are variables."""

    def run(line, given=b"", memory=None, **variables):
        def capped():
            import resource

            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

        if memory and sys.platform != "linux":
            pytest.skip("only Linux enforces a cap on memory")
        words = shlex.split(line) if isinstance(line, str) else line
        return subprocess.run(
            [sys.executable, "-m", "gmtravel", *words],
            input=given,
            capture_output=True,
            env={**os.environ, **variables},
            preexec_fn=capped if memory else None,
            timeout=120,
        )

    return run


class Child:
    """A copy of this process, which need not pay for start-up. It reports through a pipe."""

    def __init__(self, work):
        self._reading, writing = os.pipe()
        self._pid = os.fork()
        if not self._pid:
            try:
                work(lambda news: os.write(writing, json.dumps(news).encode() + b"\n"))
            except BaseException:
                os.write(2, traceback.format_exc().encode())
                os._exit(1)
            os._exit(0)
        os.close(writing)

    def finish(self):
        """Its exit status, which is negative if a signal killed it, and all that it reported."""
        with os.fdopen(self._reading) as pipe:
            news = [json.loads(line) for line in pipe]
        return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1]), news


@pytest.fixture
def fork():
    if sys.platform != "linux":
        pytest.skip("needs a safe fork")
    return Child
