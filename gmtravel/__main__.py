"""The `gmtravel` command."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any


class _DeferredMetadata(ModuleType):
    """Stands in for `importlib.metadata`, a slow import, until something in it is used.

    pydantic imports `entry_points` to search for plugins, even when it is told not to search.
    """

    def entry_points(self, **selection: str) -> Any:
        return self.__getattr__("entry_points")(**selection)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # the import statement's own questions
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def _start_lightly() -> None:
    """A command lives for a moment, and most of that is imports."""
    gc.disable()
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    sys.modules.setdefault("importlib.metadata", _DeferredMetadata("importlib.metadata"))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads, and use none


def main() -> None:
    _start_lightly()
    from gmtravel.cli.app import run
    from gmtravel.render.terminal import prepare_streams

    prepare_streams()
    status = run(sys.argv[1:])
    # Taking the imports apart again would outlast the command. Every file is synced and closed.
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


if __name__ == "__main__":
    main()
