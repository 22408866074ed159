"""The command line: all eight commands, and all that prints.

solver_commands.py has `solve`, `check`, `generate` and `pack`. serve.py has `serve`.
run_commands.py has `test`, `stress` and `grade`, which run users' programs. For `grade`,
whole_class.py goes through the students, and feedback.py words each grade. report.py words a score
or a failure, and site_links.py links to a failure. terminal.py prints.

Each command imports its own work when it runs, so `solve` loads neither Flask nor the runner.
"""

import click

from pastejudge.cli.exits import Group
from pastejudge.cli.run_commands import grade, stress, test
from pastejudge.cli.serve import serve
from pastejudge.cli.solver_commands import check, generate, pack, solve


@click.group(cls=Group, commands=[solve, check, generate, pack, test, stress, grade, serve])
@click.version_option(package_name="pastejudge")
def main() -> None:
    """Solve online-judge problems, and test your programs for them.

    For example, this command gives your program a score:

    \b
        pastejudge test books -- main.cpp

    For help with one command, run: pastejudge COMMAND --help
    """
