"""The zip of a problem's tests, and what the form says about it."""

import io
import re
import zipfile

import pytest

import solvers
from solvers.generating import testset
from tests.support import SLUGS


@pytest.mark.parametrize("slug", SLUGS)
def test_the_form_says_how_many_tests_the_zip_has_and_how_to_get_the_rest(client, slug):
    with zipfile.ZipFile(io.BytesIO(client.get(f"/p/{slug}/tests.zip").data)) as folder:
        zipped = sum(name.endswith(".out") for name in folder.namelist())
    total = len(testset.tests(solvers.PROBLEMS[slug]))
    paragraph = re.search(r'<p id="zip">(.*?)</p>', client.get(f"/p/{slug}").text, re.S)[1]
    assert set(map(int, re.findall(r"\d+", paragraph))) == {zipped, total}
    assert (f"pastejudge pack {slug}" in paragraph) == (zipped < total)


@pytest.mark.slow
@pytest.mark.parametrize("slug", SLUGS)
def test_the_zip_holds_right_tests_and_fits_a_response(client, slug):
    data = client.get(f"/p/{slug}/tests.zip").data
    assert len(data) < 4_000_000
    with zipfile.ZipFile(io.BytesIO(data)) as folder:
        names = [name for name in folder.namelist() if name.endswith(".in")]
        assert len(names) >= min(10, len(testset.tests(solvers.PROBLEMS[slug])))
        for name in names:
            assert solvers.check(slug, folder.read(name), folder.read(name[:-2] + "out")).accepted
