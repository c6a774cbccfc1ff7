"""The `gmtravel` command."""

import os
import sys
from contextlib import suppress

from gmtravel.cli.startup import start_lightly


def main() -> None:
    start_lightly()
    try:
        from gmtravel.cli.app import run
        from gmtravel.render.terminal import prepare_streams
    except KeyboardInterrupt:
        sys.exit(128 + 2)  # as a shell reports SIGINT
    prepare_streams()
    status = run(sys.argv[1:])
    # Taking the imports apart again would outlast the command. Every file is synced and closed.
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


if __name__ == "__main__":
    main()
