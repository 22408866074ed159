"""The sheet step, and the question on an unclear paste, in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import solvers
from tests.browser.steps import choose, press, see_result, solve
from tests.support import SHEETS, sheet

ANSWER = sheet("answer.ans").splitlines()
BEST, WORST, PLACES = "groups, best first", "groups, worst first", "each group’s place"
PHONE = {"viewport": {"width": 360, "height": 740}}
# What its teacher knows: what each open column holds, what the ballots list, the number of each
# label that we do not fill in, and what else to tick.
IN_ORDER = "the rows are in the groups’ order"
KNOWN = {
    "heads-paiming.csv": ([], BEST, {}, IN_ORDER),
    "heads-top.csv": ([], BEST, {}, IN_ORDER),
    "order-column.csv": (["group", "ignore"], None, {}, None),
    "response-number.csv": (["ignore"], None, {}, None),
    "roman-groups.csv": ([], None, {"II": 2, "III": 3, "I": 1}, None),
    "coded-places.csv": (
        ["group", *["member"] * 4],
        PLACES,
        {"Q3_1": 1, "Q3_2": 2, "Q3_3": 3},
        None,
    ),
    "two-row-header.csv": ([], PLACES, {}, IN_ORDER),
    "worst-first.csv": ([], WORST, {}, IN_ORDER),
    "worded-cell.csv": (["ignore"], BEST, {}, None),
    "worded-arrows.csv": ([], BEST, {}, None),
    "sent-twice.csv": ([], None, {}, "Keep line 5"),
    "three-members.csv": (["ignore"], None, {}, IN_ORDER),
    "places-talk-order.csv": ([], PLACES, {f"Group {k} (1 = best)": k for k in (1, 2, 3)}, None),
    "places-in-words.csv": (
        [],
        PLACES,
        {"First Choice": 1, "Second Choice": 2, "Third Choice": 3},
        None,
    ),
    "titled-groups.csv": (
        [],
        BEST,
        {"Group 1 - Chess": 1, "Group 2 - 2048": 2, "Group 3 - 3D Maze": 3},
        None,
    ),
    "numbered-heads.csv": ([], BEST, {}, None),
    "senders-name.csv": (["ignore", "ignore", "member", "ignore"], BEST, {}, None),
}


def open_step(open_page, server, text, **options):
    page = open_page(f"{server.url}/p/ranking", **options)
    choose(page, text)
    solve(page)
    expect(page.locator("h1")).to_have_text("Check the sheet")
    return page


def rank(page):
    with page.expect_navigation():
        press(page, "Rank them")


def answer_questions(page, name, scripts=True):
    roles, order, numbers, tick = KNOWN[name]
    assert page.locator("select:invalid").count() == len(roles)
    assert page.locator("[name=order]:checked").count() == (order is None)
    for role in roles:
        page.locator("select:invalid").first.select_option(role)
    if order:
        page.get_by_label(order).check()
    if not scripts:
        rank(page)
    for label, number in numbers.items():
        page.get_by_role("textbox", name=label, exact=True).fill(str(number))
    if tick:
        page.get_by_label(tick).click()
    if not scripts and (numbers or tick):
        rank(page)
    expect(page.locator("#read-back")).to_contain_text("put group")


def shown_answer(page):
    see_result(page)
    return [" ".join(line.split()) for line in page.locator("#answer > span").all_inner_texts()]


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("name", [row["file"] for row in SHEETS if row["expect"] == "asked"])
def test_every_sheet_comes_to_the_right_order(open_page, server, name, scripts):
    page = open_step(open_page, server, sheet(name), java_script_enabled=scripts)
    answer_questions(page, name, scripts)
    rank(page)
    if name == "three-members.csv":
        assert shown_answer(page) == [line[:-3] + "-" for line in ANSWER]
        expect(page.locator(".notes")).to_contain_text("a missing one became “-”")
    else:
        assert shown_answer(page) == ANSWER


@pytest.mark.parametrize(
    ("name", "says"), [("top-two.csv", "not full"), ("same-team-twice.csv", "lines 3 and 4")]
)
def test_a_refused_sheet_leads_with_its_cause_and_loses_nothing(open_page, server, name, says):
    page = open_step(open_page, server, sheet(name))
    expect(page.locator("#why")).to_contain_text(says)
    expect(page.locator("[name=input]")).to_have_value(sheet(name))


def test_choices_outlast_a_reload_back_and_a_corrected_cell(open_page, server):
    name = "coded-places.csv"
    page = open_step(open_page, server, sheet(name).replace("Eve", "Eva"))
    answer_questions(page, name)
    read_back = page.inner_text("#read-back")
    page.reload()
    expect(page.locator("#read-back")).to_have_text(read_back)
    rank(page)
    page.go_back()
    expect(page.locator("#read-back")).to_have_text(read_back)
    page.get_by_text("Correct a cell").click()
    page.fill("[name=input]", sheet(name))
    expect(page.locator("#cells")).to_contain_text("Eve")
    expect(page.locator("#read-back")).to_have_text(read_back.replace("Eva", "Eve"))
    rank(page)
    assert shown_answer(page) == ANSWER


def test_a_corrected_cell_is_no_longer_given_as_the_reason(open_page, server):
    page = open_step(open_page, server, sheet("worded-cell.csv"))
    expect(page.locator("#why")).to_be_visible()
    page.get_by_text("Correct a cell").click()
    page.fill("[name=input]", sheet("plain.csv"))
    expect(page.locator("#why")).to_have_count(0)


def test_the_columns_of_places_are_shown_while_a_label_is_being_typed(open_page, server):
    page = open_step(open_page, server, sheet("places-in-words.csv"))
    page.get_by_label(PLACES).check()
    page.get_by_role("textbox", name="First Choice").fill("1")
    expect(page.get_by_role("textbox", name="Best project [Group 3]")).to_have_value("3")
    expect(page.get_by_role("textbox", name="First Choice")).to_be_focused()


def test_a_plain_sheet_can_be_taken_to_the_step(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    choose(page, sheet("plain-form.csv"))
    press(page, "Choose a table’s columns")
    page.get_by_label(WORST).check()
    expect(page.locator("#read-back")).to_contain_text("put group 3 (Ian, Jo, Kim, Lee) first")
    rank(page)
    assert shown_answer(page)[0] == "1 Ann Bob Cy Dee"


def test_by_keyboard_on_a_phone(open_page, server):
    page = open_step(open_page, server, sheet("roman-groups.csv"), **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("#cells tbody th").first.bounding_box()["width"] < 60
    page.get_by_role("link", name="Skip the table").press("Enter")
    page.keyboard.press("Tab")
    for number in "231":
        page.keyboard.press("Tab")
        page.keyboard.type(number)
    expect(page.locator("#read-back")).to_be_visible()
    page.keyboard.press("Enter")
    assert shown_answer(page) == ANSWER


@pytest.mark.slow
def test_300_groups(open_page, server):
    ballots = [[(row + k) % 300 + 1 for k in range(300)] for row in [0, *range(299)]]
    rows = [f"a{k} b{k} c{k} d{k} {' '.join(map(str, one))}" for k, one in enumerate(ballots)]
    text = "\n".join(rows)
    header = ",".join(["Name"] * 4 + [f"Rank {k + 1}" for k in range(300)])
    page = open_step(open_page, server, f"{header}\n{text.replace(' ', ',')}")
    page.check("[value=best_first]")
    page.check("[name=in_order]")
    page.wait_for_selector("#read-back")
    page.click("#sheet button")
    see_result(page)
    output = page.request.get(f"{page.url}/output.txt").text()
    assert output == solvers.solve("ranking", f"300\n{text}").output


@pytest.mark.parametrize("scripts", [True, False])
def test_an_unclear_paste_offers_its_readings(open_page, server, scripts):
    page = open_page(f"{server.url}/p/circle", java_script_enabled=scripts)
    page.fill("#input", "Set 2\n1\n3\n3\n1 2")
    solve(page)
    readings = page.locator("#readings pre")
    expect(readings).to_have_count(2)
    assert [text.split() for text in readings.all_inner_texts()] == [[*"13312"], [*"213312"]]
    page.get_by_role("button", name="T = 2 from “Set 2”").click()
    assert shown_answer(page) == ["1", "1 2 3"]


def test_the_link_in_the_address_bar_is_clean(open_page, server):
    page = open_page(f"{server.url}/p/ranking")
    page.fill("#input", sheet("plain-form.csv"))
    solve(page)
    expect(page.locator(".notes")).to_contain_text("2 (“Email”)")
    assert page.url == page.input_value("#link")
    friend = open_page(page.url)
    assert (shown_answer(friend), "Email" in friend.content()) == (ANSWER, False)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_step_and_the_question_are_accessible(open_page, server, scheme):
    options = {"color_scheme": scheme, "bypass_csp": True}
    for name in "sent-twice.csv", "coded-places.csv":
        page = open_step(open_page, server, sheet(name), **options)
        assert Axe().run(page).response["violations"] == []
    answer_questions(page, name)
    assert Axe().run(page).response["violations"] == []
    page.goto(f"{server.url}/p/circle")
    page.fill("#input", "Set 2\n1\n3\n3\n1 2")
    solve(page)
    page.wait_for_selector("#readings")
    assert Axe().run(page).response["violations"] == []
