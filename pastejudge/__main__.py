"""Start the command line, and keep a failure of our own from looking like a verdict.

Python exits with 1 on any error. But for `check` and `test`, 1 means "wrong answer".
"""

import os
import sys
import traceback

UNFINISHED = 70
"""EX_SOFTWARE in sysexits.h. testlib reads lower numbers, such as 4, as the program's fault."""


def main() -> None:
    try:
        _prepare_for_numpy()
        from pastejudge import cli  # inside the `try`, since loading can fail too

        cli.main(prog_name="pastejudge")  # this call exits, so only an error gets below
    except MemoryError:
        cause = "It ran out of memory. Close other programs, and try again."
    except OSError as error:  # such as a full disk
        cause = str(error)
    except Exception:
        traceback.print_exc()
        cause = "The error above says where it stopped."
    print(f"pastejudge could not finish. {cause}", file=sys.stderr)
    sys.exit(UNFINISHED)


def _prepare_for_numpy() -> None:
    """Keep OpenBLAS, which NumPy loads, from exiting with 1 when memory is short.

    OpenBLAS takes a buffer for each thread. We never call it, so one thread is enough. We also ask
    for the memory first, which raises MemoryError if there is none. That costs nothing, because
    the pages are never touched.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    bytes(100 << 20)


if __name__ == "__main__":
    main()
