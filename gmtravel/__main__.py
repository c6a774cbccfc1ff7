"""The `gmtravel` command."""

import gc
import os
import sys


def main() -> None:
    gc.disable()  # a command is mostly imports, which leave nothing to collect
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads, and use none
    try:
        from gmtravel.cli.app import run
        from gmtravel.render.terminal import prepare_streams
    except KeyboardInterrupt:
        sys.exit(128 + 2)  # as a shell reports SIGINT
    prepare_streams()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
