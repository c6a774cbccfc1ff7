"""Faster-than-light travel for the referee of a science-fiction role-playing game.

`open_campaign` and `stock_ship` give an object with a method for each command. What those return
is in `gmtravel.results`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gmtravel.common.errors import BadInput, Barred

if TYPE_CHECKING:
    from gmtravel import results
    from gmtravel.api.handle import Handle, new_campaign, open_campaign, stock_ship

__all__ = ["BadInput", "Barred", "Handle", "new_campaign", "open_campaign", "results", "stock_ship"]


def __getattr__(name: str) -> object:
    """Nothing is loaded until it is used, so that the command can first pause the collector."""
    if name == "results":
        return import_module("gmtravel.results")
    if name in __all__:
        return getattr(import_module("gmtravel.api.handle"), name)
    raise AttributeError(f"module 'gmtravel' has no attribute '{name}'")
