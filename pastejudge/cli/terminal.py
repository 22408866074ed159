"""Print results and progress, and end a command cleanly on a signal."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from pastejudge.cli import exits
from solvers.wording import visible

_WIDTH = 72
"""The width of the progress line. A longer line could wrap, and then cannot be overwritten."""


class Progress:
    """Shows progress on stderr: one changing line on a terminal, or else a line every 2 s."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._next_time = 0.0

    def show(self, text: str, at_once: bool = False) -> None:
        if not at_once and time.monotonic() < self._next_time:
            return
        self._next_time = time.monotonic() + (0.1 if self._is_terminal else 2)
        if self._is_terminal:
            click.echo(f"\r{visible(text)[:_WIDTH]:<{_WIDTH}}", nl=False, err=True)
        else:
            click.echo(visible(text), err=True)

    def clear(self) -> None:
        if self._is_terminal:
            click.echo(f"\r{' ' * _WIDTH}\r", nl=False, err=True)


@contextmanager
def running_programs() -> Iterator[Progress]:
    """Show progress while a command runs programs. On CannotRun, print the reason and exit."""
    from pastejudge.programs.judged_run import Status  # here, because it loads the runner
    from pastejudge.programs.languages import CannotRun, MissingFile

    # By default these signals end Python at once. As an exit, they let each runner clean up.
    # A signal that the user ignores, as with nohup, stays ignored.
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    caught = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    for number in caught:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    progress = Progress()
    try:
        yield progress
    except CannotRun as error:
        progress.clear()
        tell(f"{Status.NOT_GRADED}. {error}")
        if isinstance(error, MissingFile):
            tell(
                "To use a library that you installed, give the command that runs your program, "
                "such as `-- python main.py` or `-- ./a.out`."
            )
        sys.exit(exits.NOT_JUDGED)
    finally:
        progress.clear()
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def echo(text: str) -> None:
    """Print to stdout as bytes, so that a redirect holds UTF-8 and LF line ends on any system."""
    click.echo(text.encode(errors="replace"), nl=False)


def tell(text: str) -> None:
    """Print one line to stderr."""
    click.echo(printable(text), err=True)


def printable(text: str) -> str:
    """Make a text with file names in it safe for a terminal or a cell."""
    return visible(click.format_filename(text))
