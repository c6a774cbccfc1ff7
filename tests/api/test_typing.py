"""What an editor, a type checker and `help` know of the Python interface."""

import inspect
import pydoc
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import gmtravel
from gmtravel import results
from gmtravel.api.catalog import all_commands
from gmtravel.api.methods import method_name

ROOT = Path(__file__).parents[2]


def test_the_stub_is_up_to_date():
    refresh = runpy.run_path(str(ROOT / "docs" / "refresh.py"))
    assert refresh["stub"]() == refresh["STUB"].read_text("utf-8"), "Run docs/refresh.py"


def test_mypy_accepts_the_manual_and_finds_each_mistake(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    examples = re.findall(
        r"^>>> (.*)", (ROOT / "docs/reference/python.md").read_text("utf-8"), re.MULTILINE
    )
    assert examples
    (manual := tmp_path / "manual.py").write_text("\n".join(examples), "utf-8")
    monkeypatch.chdir(ROOT)
    report, errors, status = mypy.run([str(manual), "tests/api/typed_calls.py", "--strict"])
    assert status == 0, report + errors


def test_every_method_has_a_signature_and_a_docstring(gm):
    ship = gmtravel.stock_ship("void")
    for _, command in all_commands():
        method = getattr(ship, method_name(command))
        assert method.__doc__ and method_name(command) in dir(ship)
        assert {each.keyword for each in command.own.values()} <= {
            *inspect.signature(method).parameters
        }
    jump = inspect.signature(ship.jump)
    assert jump.return_annotation is results.Flown
    assert jump.parameters["seed"].annotation == str | int | None
    assert "jump(*places: str" in "".join(
        re.split(r"\n\s*", pydoc.plain(pydoc.render_doc(ship.jump)))
    )


def test_a_method_imports_no_other_command(gm):
    script = "import gmtravel, sys; gmtravel.stock_ship('void').jump('8ly'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "gmtravel.api.commands.voyage" in loaded
    assert "gmtravel.api.commands.map" not in loaded
