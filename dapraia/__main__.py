"""The start of the `dapraia` command."""

import gc
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 400_000


def main() -> None:
    # Nearly all that a command allocates is modules, which are never garbage. Searching them again and again, and
    # once more at exit, would take a sixth of its time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from dapraia.cli.app import run

    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
