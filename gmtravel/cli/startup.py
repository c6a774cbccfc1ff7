"""A command lives for a moment, and most of that is imports. This makes them cheaper."""

import gc
import os
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

_SELDOM_USED = (
    *("bz2", "lzma", "pickle", "secrets", "subprocess", "tokenize"),
    *("numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars"),  # only docstrings
)


class _Deferred(ModuleType):
    """Stands in for a slow module that our libraries import, until something in it is used."""

    def __getattr__(self, name: str) -> Any:
        if name == "__path__":  # the import statement itself asks for this
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


class _DeferredMetadata(_Deferred):
    """pydantic takes this function by name, even when it is told not to search for plugins."""

    def entry_points(self, **selection: str) -> Any:
        return self.__getattr__("entry_points")(**selection)


def start_lightly() -> None:
    gc.disable()
    bytes(2**24)  # once glibc has freed so large a block, it reuses smaller ones: see mallopt(3)
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads, and use none
    sys.modules.setdefault("importlib.metadata", _DeferredMetadata("importlib.metadata"))
    for name in _SELDOM_USED:
        sys.modules.setdefault(name, _Deferred(name))
