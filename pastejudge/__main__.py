"""Start the command line, and keep a failure of our own from looking like a verdict.

Python exits with 1 on any error, and to whoever runs `check` or `test`, 1 means "wrong answer".
"""

import os
import sys
import traceback

UNFINISHED = 70
"""EX_SOFTWARE in sysexits.h. testlib takes lower numbers, such as 4, for the contestant's fault."""


def main() -> None:
    try:
        _prepare_for_numpy()
        from pastejudge import cli  # inside the `try`, since loading can fail too

        cli.main(prog_name="pastejudge")  # which exits
    except MemoryError:
        cause = "It ran out of memory."
    except OSError as error:  # such as a full disk
        cause = str(error)
    except Exception:
        traceback.print_exc()
        cause = "The error above says where it stopped."
    print(f"pastejudge could not finish. {cause}", file=sys.stderr)
    sys.exit(UNFINISHED)


def _prepare_for_numpy() -> None:
    """NumPy loads OpenBLAS, which takes a buffer for each core, and exits with 1 if it cannot.

    We never call it, so one thread is enough. Asking for the room first raises MemoryError
    instead, and costs nothing: the pages are never touched.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    bytes(100 << 20)


if __name__ == "__main__":
    main()
