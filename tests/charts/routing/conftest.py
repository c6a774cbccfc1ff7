import math

import pytest

from gmtravel.charts.routing import router, scouting
from gmtravel.charts.routing.bulk import flood, pilot, space, tallies


@pytest.fixture(params=["unguided", "sweep", "ruler", "impatient"])
def method(request, monkeypatch):
    """Make small charts take each of the ways that the router has for large ones."""
    small = request.param == "unguided"
    monkeypatch.setattr(router, "_LIGHT_WORK", math.inf if small else -1)
    monkeypatch.setattr(scouting, "_FEW", math.inf if small else 0)
    if request.param in ("ruler", "impatient"):
        monkeypatch.setattr(pilot, "_CROWD", 0)
        monkeypatch.setattr(flood, "_CROWD", 0)
    if request.param == "impatient":
        monkeypatch.setattr(pilot, "_PATIENCE", 1)
        monkeypatch.setattr(flood, "_FIRST_WAVES", 1)
        monkeypatch.setattr(space, "_BATCH", 50)
        monkeypatch.setattr(tallies, "_SORTED_AT_ONCE", 2)
    return request.param
