import math

import pytest

from gmtravel.routing import no_route, router
from gmtravel.routing.large import flood_fill, heuristic, leg_arrays, spatial


@pytest.fixture(params=["no heuristic", "backward search", "distance bound", "impatient"])
def method(request, monkeypatch):
    """Make small charts take each of the ways that the router has for large ones."""
    small = request.param == "no heuristic"
    monkeypatch.setattr(router, "_LIGHT_WORK", math.inf if small else -1)
    monkeypatch.setattr(no_route, "_FEW", math.inf if small else 0)
    if request.param in ("distance bound", "impatient"):
        monkeypatch.setattr(leg_arrays, "_DENSE", 0)
        monkeypatch.setattr(flood_fill, "_REGRID", 0)
    if request.param == "impatient":
        monkeypatch.setattr(heuristic, "_PATIENCE", 1)
        monkeypatch.setattr(flood_fill, "_FIRST_WAVES", 1)
        monkeypatch.setattr(spatial, "_BATCH", 50)
        monkeypatch.setattr(heuristic, "_SORTED_AT_ONCE", 2)
    return request.param
