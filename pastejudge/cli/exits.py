"""The exit statuses, and the errors that any command can end with."""

import sys
from typing import Any

import click

import solvers

FAILED = 1
"""The output or the program is wrong. For `grade`: a row has no points, or was not saved."""
NOT_JUDGED = 2
"""We could not judge the program. click uses the same status for a usage error."""
BAD_INPUT = 3
INTERRUPTED = 130


class Group(click.Group):
    """Gives each command the same message and exit status for the same error."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except solvers.InputError as error:
            click.echo(f"Bad input. {error}", err=True)
            sys.exit(BAD_INPUT)
        except (FileNotFoundError, NotADirectoryError, PermissionError) as error:
            raise click.UsageError(f"We cannot use {error.filename}: {error.strerror}.") from None
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)  # click would exit with 1, as for a wrong answer
