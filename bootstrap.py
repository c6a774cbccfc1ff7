"""Set gmtravel up in .venv and run it: `python3 bootstrap.py demo`, or `... test`.

It needs only Python 3.11 or later, and changes nothing outside this folder.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE / ".venv" / ("Scripts" if os.name == "nt" else "bin")
CREW = "Name,Race,INT,STA\nMara,human,40,37\nHekka,yazirian,50,35\nBlorp,dralasite,55,60\n"
MAIN_JOB = (
    'plot Prenglar "White Light"',
    "init game --from frontier",
    'jump "White Light" --adf 2 -C game',
    "vts --roster crew.csv",
    "log -C game --out log.md",
)


def install(extras: str) -> None:
    print("Setting up .venv ...", flush=True)
    if not PROGRAMS.exists():
        venv.create(PROGRAMS.parent, with_pip=True)
    pip = [PROGRAMS / "python", "-m", "pip", "--disable-pip-version-check", "--quiet"]
    subprocess.run([*pip, "install", "--editable", f".{extras}"], cwd=HERE, check=True)


def demo() -> int:
    install("")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "crew.csv").write_text(CREW, "utf-8")
        for line in MAIN_JOB:
            print(f"\n$ gmtravel {line}", flush=True)
            subprocess.run([PROGRAMS / "gmtravel", *shlex.split(line)], cwd=folder, check=True)
    print(f"\nThat was in a scratch folder. To play, run {PROGRAMS / 'gmtravel'}")
    return 0


def test() -> int:
    install("[test]")
    pytest = [PROGRAMS / "python", "-m", "pytest", "-n", "auto", *sys.argv[2:]]
    return subprocess.run(pytest, cwd=HERE).returncode


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the one file that an older Python runs)
        sys.exit("gmtravel needs Python 3.11 or later.")
    job = {"demo": demo, "test": test}.get("".join(sys.argv[1:2]))
    sys.exit(job() if job else __doc__)
