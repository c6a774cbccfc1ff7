"""The `gmtravel` command."""

import gc
import sys


def main() -> None:
    # A command lives for a moment, and most of that is imports. Collecting cycles among them, or
    # at exit, takes longer than all of the command's own work.
    gc.disable()
    from gmtravel.cli.app import run
    from gmtravel.render.terminal import prepare_streams

    prepare_streams()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
