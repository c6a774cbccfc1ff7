import json
import shlex
import textwrap

import pytest

from gmtravel.charts import loading
from gmtravel.cli.app import run


@pytest.fixture(autouse=True)
def chart_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("GMTRAVEL_CACHE", str(folder))
    return folder


@pytest.fixture
def saved(tmp_path):
    """Save text as a file, and give its path."""

    def save(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(text).encode(encoding))
        return path

    return save


@pytest.fixture
def reopen(monkeypatch):
    """Open a chart as a new process would, with nothing in memory."""

    def load(*paths, **options):
        monkeypatch.setattr(loading, "_open", {})
        return loading.load_chart(paths, **options)

    return load


@pytest.fixture
def chart_of(saved, reopen):
    return lambda text, name="chart.yaml", **options: reopen(saved(name, text), **options)


@pytest.fixture
def everything():
    """All that a chart can be asked, as plain values to compare."""

    def answers(chart):
        places = [chart.place(number) for number in range(len(chart))]
        return {
            "about": (chart.name, chart.unit, chart.geometry, list(chart.warnings)),
            "systems": [chart.system(place) for place in places],
            "lanes": list(chart.lanes),
            "hazards": list(chart.hazards),
            "names": chart.names_starting("", 10_000),
            "near": [chart.near(place, 3) for place in places[:20]],
        }

    return answers


@pytest.fixture
def say(tmp_path, monkeypatch, capsys):
    """Run a command line, and give what it printed: its JSON, if that was asked for."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    for name in ("GMTRAVEL_CAMPAIGN", "GMTRAVEL_PLAYERS"):
        monkeypatch.delenv(name, raising=False)

    def said(line, status=0):
        assert run(shlex.split(line)) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in line else out + err

    return said
