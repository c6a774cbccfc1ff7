"""The command line in processes of its own."""

import json
import os
import shlex
import subprocess
import sys
import traceback

import pytest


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
