"""What people download to test a program on their own machine."""

import shlex

from flask import Blueprint, Response, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from pastejudge import packs, wheel
from pastejudge.web.site import MAX_RESPONSE, reserve
from solvers.problem import AnyProblem

blueprint = Blueprint("program", __name__)

_zips: dict[str, bytes] = {}


@blueprint.get("/p/<problem:problem>/tests.zip")
def pack(problem: AnyProblem) -> Response:
    if problem.slug not in _zips:
        reserve(MAX_RESPONSE)
        _zips[problem.slug] = packs.zipped(problem, MAX_RESPONSE)
    headers = {"Content-Disposition": f'attachment; filename="{problem.slug}-tests.zip"'}
    return Response(_zips[problem.slug], headers=headers, mimetype="application/zip")


@blueprint.get("/install/pastejudge-<version>-py3-none-any.whl")
def install(version: str) -> ResponseReturnValue:
    if version == wheel.version():
        return Response(wheel.data(), mimetype="application/zip")
    if not wheel.VERSION.fullmatch(version):
        abort(404)
    # A line that was copied before the site's last update, perhaps into a course's notes.
    return redirect(url_for(".install", version=wheel.version()))


@blueprint.app_template_global()
def install_line() -> str:
    address = url_for("program.install", version=wheel.version(), _external=True)
    return f"pip install {shlex.quote(address)}"
