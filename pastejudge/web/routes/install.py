"""The wheel from which a visitor installs the `pastejudge` command."""

import shlex

from flask import Blueprint, Response, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from pastejudge import wheel

blueprint = Blueprint("install", __name__)


@blueprint.get("/install/pastejudge-<version>-py3-none-any.whl")
def download(version: str) -> ResponseReturnValue:
    if version == wheel.version():
        return Response(wheel.data(), mimetype="application/zip")
    if not wheel.VERSION.fullmatch(version):
        abort(404)
    # The address was copied before the site's last update, perhaps into a course's notes.
    return redirect(url_for(".download", version=wheel.version()))


@blueprint.app_template_global()
def install_line() -> str:
    """Return the command that installs this version of pastejudge from this site."""
    address = url_for("install.download", version=wheel.version(), _external=True)
    return f"pip install {shlex.quote(address)}"
