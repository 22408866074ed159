"""What people download to test a program on their own machine."""

import shlex
from functools import partial
from io import BytesIO
from zipfile import ZipFile

from flask import Blueprint, Response, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from pastejudge import built, packs, wheel
from pastejudge.web.site import MAX_RESPONSE, site
from solvers.generating import testset
from solvers.problem import AnyProblem

blueprint = Blueprint("program", __name__)


@blueprint.get("/p/<problem:problem>/tests.zip")
def pack(problem: AnyProblem) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{problem.slug}-tests.zip"'}
    return Response(_zip(problem), headers=headers, mimetype="application/zip")


@blueprint.app_template_global()
def count_zipped_tests(problem: AnyProblem) -> tuple[int, int]:
    """Return how many tests the zip has, and how many the problem has."""

    def count() -> tuple[int, int]:
        names = ZipFile(BytesIO(_zip(problem))).namelist()
        return sum(name.endswith(".in") for name in names), len(testset.tests(problem))

    return built.once(f"{problem.slug}-test-counts", count)


def _zip(problem: AnyProblem) -> bytes:
    """Return the zip of tests. Visitors who come while it is being made share that work."""
    name = f"{problem.slug}-zip"
    make = partial(packs.zipped, problem, MAX_RESPONSE)
    return built.once(name, lambda: site().cache.get(name, make, len))


@blueprint.get("/install/pastejudge-<version>-py3-none-any.whl")
def install(version: str) -> ResponseReturnValue:
    if version == wheel.version():
        return Response(wheel.data(), mimetype="application/zip")
    if not wheel.VERSION.fullmatch(version):
        abort(404)
    # The address was copied before the site's last update, perhaps into a course's notes.
    return redirect(url_for(".install", version=wheel.version()))


@blueprint.app_template_global()
def install_line() -> str:
    address = url_for("program.install", version=wheel.version(), _external=True)
    return f"pip install {shlex.quote(address)}"
