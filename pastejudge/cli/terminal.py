"""What `test`, `grade` and `stress` share: progress, printing, and a clean end."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from pastejudge.programs.judged_run import NOT_GRADED
from pastejudge.programs.languages import CannotRun
from solvers.wording import visible


class Progress:
    """One line that rewrites itself on a terminal, and elsewhere a line every two seconds."""

    def __init__(self) -> None:
        self.live, self.due = sys.stderr.isatty(), 0.0

    def show(self, text: str, at_once: bool = False) -> None:
        if at_once or time.monotonic() >= self.due:
            self.due = time.monotonic() + (0.1 if self.live else 2)
            text = visible(text)
            click.echo(f"\r{text:<72.72}" if self.live else text, nl=not self.live, err=True)

    def clear(self) -> None:
        if self.live:
            click.echo(f"\r{'':<72}\r", nl=False, err=True)


@contextmanager
def session() -> Iterator[Progress]:
    # By default these signals end Python on the spot. As an exit, they let each runner clean up.
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    endings = [one for one in endings if signal.getsignal(one) == signal.SIG_DFL]  # not under nohup
    for ending in endings:
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    progress = Progress()
    try:
        yield progress
    except CannotRun as error:
        progress.clear()
        tell(f"{NOT_GRADED}. {error}")
        sys.exit(2)
    finally:
        progress.clear()
        for ending in endings:
            signal.signal(ending, signal.SIG_DFL)


def echo(text: str) -> None:
    """Print to stdout as bytes, so that a redirect holds UTF-8 on any system."""
    click.echo(text.encode(errors="replace"), nl=False)


def tell(text: str) -> None:
    """Print one line to stderr."""
    click.echo(shown(text), err=True)


def shown(text: str) -> str:
    """Make a text with file names in it safe for a terminal or a cell."""
    return visible(click.format_filename(text))
