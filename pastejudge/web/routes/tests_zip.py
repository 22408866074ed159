"""The download of a problem's tests as a zip."""

from functools import partial
from io import BytesIO
from zipfile import ZipFile

from flask import Blueprint, Response

from pastejudge import built, packs
from pastejudge.web.resources import MAX_RESPONSE, resources
from solvers.generating import testset
from solvers.problem import AnyProblem

blueprint = Blueprint("tests_zip", __name__)


@blueprint.get("/p/<problem:problem>/tests.zip")
def download(problem: AnyProblem) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{problem.slug}-tests.zip"'}
    return Response(_zip(problem), headers=headers, mimetype="application/zip")


@blueprint.app_template_global()
def count_zipped_tests(problem: AnyProblem) -> tuple[int, int]:
    """Return how many tests the zip has, and how many the problem has."""

    def count() -> tuple[int, int]:
        names = ZipFile(BytesIO(_zip(problem))).namelist()
        return sum(name.endswith(".in") for name in names), len(testset.tests(problem))

    return built.cached(f"{problem.slug}-test-counts", count)


def _zip(problem: AnyProblem) -> bytes:
    """Return the zip of tests. Visitors who come while it is being made share that work."""
    name = f"{problem.slug}-zip"
    make = partial(packs.zipped, problem, MAX_RESPONSE)
    return built.cached(name, lambda: resources().cache.get(name, make, size_of=len))
