"""The command `serve`."""

import sys

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    default=8000,
    show_default=True,
    type=click.IntRange(0, 65535),
    help="The port to listen on.",
)
def serve(host: str, port: int) -> None:
    """Run the web site on this machine, with gunicorn."""
    if sys.platform == "win32":
        raise click.UsageError(
            "This command needs gunicorn, which does not run on Windows. "
            "Use this command instead: py -m flask --app pastejudge.web run"
        )
    from pastejudge import server

    server.serve(host, port)
