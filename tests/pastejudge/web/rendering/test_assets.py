import re
import shutil

import pytest

from bench.servers import ROOT

ADDRESS = r"/static/\w+/site\.\w+"


def addresses(client):
    return re.findall(ADDRESS, client.get("/").text)


def test_the_joined_files_hold_all_of_static_in_order_and_are_kept_for_a_year(client):
    sheet, script = map(client.get, addresses(client))
    for response, kind in (sheet, "css"), (script, "js"):
        assert response.cache_control.immutable
        assert response.cache_control.max_age == 365 * 24 * 3600
        for file in (ROOT / "static").glob(f"*.{kind}"):
            assert f"/* {file.name} */" in response.text
    assert sheet.text.startswith("/* style.css */")
    assert re.findall(r"/\* (\w+\.js) \*/", script.text)[-1] == "main.js"


def test_an_edit_changes_the_address_and_the_old_one_answers_uncached(client, tmp_path):
    old_sheet, old_script = addresses(client)
    shutil.copytree(ROOT / "static", tmp_path / "static")
    (tmp_path / "static/new.css").write_text(".new {}")
    client.application.root_path = str(tmp_path)
    sheet, script = addresses(client)
    assert (sheet != old_sheet, script == old_script) == (True, True)
    stale = client.get(old_sheet)
    assert (".new {}" in stale.text, stale.headers["Cache-Control"]) == (True, "no-store")


@pytest.mark.slow
def test_a_first_page_takes_three_requests_and_the_next_one(server, open_page):
    page = open_page(server.url)
    fetched = "performance.getEntriesByType('resource').filter(r => r.transferSize).length"
    assert page.evaluate(fetched) == 2
    assert page.evaluate("document.querySelector('.brand img').naturalWidth") > 0
    page.goto(f"{server.url}/p/circle")
    assert page.evaluate(fetched) == 0
