"""The sheet step and the doubts, in a real browser."""

import csv

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import solvers
from tests.browser.steps import choose, press, see_result, solve
from tests.support import TESTS

SHEETS = TESTS / "sheets"
ANSWER = (SHEETS / "answer.ans").read_text()
FOUR = ["member"] * 4
# What its teacher knows: the role of each column in doubt, the ballots' order, and each row's use
# or group, by its line.
KNOWN = {
    "heads-paiming.csv": ([], "best first", {}),
    "heads-top.csv": ([], "best first", {}),
    "order-column.csv": (["group", "ignore"], None, {}),
    "response-number.csv": (["ignore", "group"], None, {}),
    "roman-groups.csv": (["group"], None, {2: "2", 3: "3", 4: "1"}),
    "coded-places.csv": (["group", *FOUR], "each group’s place", {}),
    "two-row-header.csv": ([], "each group’s place", {}),
    "worst-first.csv": ([], "worst first", {}),
    "worded-cell.csv": (["ignore"], "best first", {}),
    "worded-arrows.csv": ([], "best first", {}),
    "sent-twice.csv": ([], None, {2: "leave out"}),
    "three-members.csv": (["ignore"], None, {}),
    "full-names.csv": ([], None, {}),
}
OTHER_NAMES = {
    "three-members.csv": ("1 Eve Fay Gus -", "A missing member became"),
    "full-names.csv": ("1 Eve_Ng Fay_Ng Gus_Ng Hal_Ng", "A space in a name became"),
}
INDEX = list(csv.DictReader((SHEETS / "index.tsv").read_text().splitlines(), delimiter="\t"))


def open_step(open_page, server, sheet, **options):
    page = open_page(f"{server.url}/p/ranking", **options)
    choose(page, sheet if "\n" in sheet else (SHEETS / sheet).read_bytes())
    solve(page)
    return page


def answer_questions(page, roles, order, rows):
    expect(page.locator("h1")).to_have_text("Check the sheet")
    assert (page.locator("#answer").count(), page.locator("select:invalid").count()) == (
        0,
        len(roles),
    )
    assert page.locator("[name=order]:checked").count() == (order is None)
    for role in roles:
        page.locator("select:invalid").first.select_option(role)
    if order:
        page.get_by_label(order).check()
    for line, choice in rows.items():
        if choice.isdecimal():
            page.get_by_label(f"Group number of line {line}").fill(choice)
        else:
            page.get_by_label(f"Line {line} is").select_option(label=choice)
    press(page, "Rank them")


def shown_answer(page):
    see_result(page)
    return [" ".join(line.split()) for line in page.locator("#answer > span").all_inner_texts()]


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("name", [row["file"] for row in INDEX])
def test_every_sheet_comes_to_the_right_order(open_page, server, name, scripts):
    page = open_step(open_page, server, name, java_script_enabled=scripts)
    if name in KNOWN:
        answer_questions(page, *KNOWN[name])
    lines = shown_answer(page)
    assert page.locator("#doubts").count() == 0
    if name in OTHER_NAMES:
        first_line, remark = OTHER_NAMES[name]
        assert (lines[0], [line[2:5] for line in lines]) == (first_line, ["Eve", "Ian", "Ann"])
        expect(page.locator(".notes")).to_contain_text(remark)
    else:
        assert lines == ANSWER.splitlines()


def test_a_wrong_choice_is_marked_at_its_cell_and_loses_nothing(open_page, server):
    page = open_step(open_page, server, "roman-groups.csv", viewport={"width": 360, "height": 740})
    answer_questions(page, ["group"], None, {2: "2"})
    expect(page.locator("td", has_text="III")).to_contain_text("A group’s number is one of 1 to 3")
    expect(page.get_by_role("alert")).to_be_focused()
    expect(page.get_by_label("Group number of line 2")).to_have_value("2")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_label("Group number of line 3").fill("3")
    page.get_by_label("Group number of line 4").fill("1")
    page.keyboard.press("Enter")
    assert shown_answer(page) == ANSWER.splitlines()


def test_a_cell_can_be_corrected_within_the_step(open_page, server):
    good = (SHEETS / "heads-top.csv").read_text()
    page = open_step(open_page, server, good.replace("3,2,1", "3,2,2"))
    expect(page.locator("td .bad")).to_contain_text("2 twice")
    page.get_by_text("Correct a cell").click()
    page.fill("[name=input]", good)
    answer_questions(page, [], "best first", {})
    assert shown_answer(page) == ANSWER.splitlines()


def test_a_plain_sheets_result_leads_to_the_step(open_page, server):
    page = open_step(open_page, server, "plain-form.csv")
    page.get_by_role("link", name="Check the sheet’s columns").click()
    page.get_by_label("worst first").check()
    press(page, "Rank them")
    page.wait_for_selector("#answer")
    assert shown_answer(page)[0] == "1 Ann Bob Cy Dee"
    assert "example.org" not in page.request.get(f"{page.url}/paste.txt").text()


@pytest.mark.slow
def test_300_groups(open_page, server):
    ballots = [[(row + k) % 300 + 1 for k in range(300)] for row in [0, *range(299)]]
    rows = [f"a{k} b{k} c{k} d{k} {' '.join(map(str, one))}" for k, one in enumerate(ballots)]
    text = "\n".join(rows)
    header = ",".join(["Name"] * 4 + [f"Rank {k + 1}" for k in range(300)])
    page = open_step(open_page, server, f"{header}\n{text.replace(' ', ',')}")
    page.locator("[value=best_first]").check()
    page.locator(".sheet button").click()
    see_result(page)
    output = page.request.get(f"{page.url}/output.txt").text()
    assert output == solvers.solve("ranking", f"300\n{text}").output


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_step_and_a_doubt_are_accessible(open_page, server, scheme):
    page = open_step(open_page, server, "sent-twice.csv", color_scheme=scheme, bypass_csp=True)
    page.wait_for_selector("td .bad")
    assert Axe().run(page).response["violations"] == []
    page.goto(f"{server.url}/p/circle")
    page.fill("#input", "Set 2\n1\n3\n3\n1 2")
    solve(page)
    expect(page.locator("#doubts")).to_contain_text("T = 2 from “Set 2”")
    assert page.locator("#doubts").bounding_box()["y"] < page.locator("#answer").bounding_box()["y"]
    assert Axe().run(page).response["violations"] == []
    page.get_by_role("link", name="Edit it as we read it").click()
    expect(page.locator("#input")).to_have_value("1\n3\n3\n1 2\n")
