"""The `gmtravel` command."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # A command lives for a moment, and most of that is imports. Collecting cycles among them, or
    # searching the installed packages for pydantic plugins, would take longer than its own work.
    gc.disable()
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # numpy would start threads that it never uses
    from gmtravel.cli.app import run
    from gmtravel.render.terminal import prepare_streams

    prepare_streams()
    status = run(sys.argv[1:])
    # So would taking those imports apart again. Every file has been synced and closed by now.
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


if __name__ == "__main__":
    main()
