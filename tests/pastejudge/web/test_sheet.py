"""Who gets the sheet step, and what it makes of choices that no browser would send."""

import pytest

from tests.support import TESTS, link_to

DOUBTED, REFUSED = (
    (TESTS / f"sheets/{name}.csv").read_text() for name in ("heads-top", "sent-twice")
)
CHOICES = {
    "input": DOUBTED,
    "role": ["member"] * 4 + ["ballot"] * 3,
    "use": ["header"] + ["group"] * 3,
    "group": [""] * 4,
    "order": "best_first",
}


@pytest.mark.parametrize(("text", "status"), [(DOUBTED, 303), (REFUSED, 422)])
def test_only_a_person_is_asked(client, text, status):
    reply = client.post("/p/ranking", data={"input": text})
    assert (reply.status_code, "Check the sheet" in reply.text) == (status, False)
    assert "Check the sheet" in client.post("/p/ranking", data={"input": text, "ask": 1}).text


def test_a_doubted_link_keeps_its_answer_and_leads_to_the_step(client):
    link = link_to(client, "ranking", DOUBTED)
    page = client.get(link).text
    assert page.index('id="doubts"') < page.index('id="as-read" open') < page.index('id="answer"')
    assert f"{link}/sheet" in page
    assert "Rank them" in client.get(f"{link}/sheet").text


def test_what_was_read_is_shown_closed_for_a_mend_and_not_for_a_clean_input(client):
    assert 'id="as-read" >' in client.get(link_to(client, "circle", "1 3 3 1 2")).text
    assert "as-read" not in client.get(link_to(client, "circle", "1\n3\n3\n1 2")).text


@pytest.mark.parametrize(
    ("rows", "choices"),
    [
        (  # places, under heads in the order of the talks
            ["Team,Who,Group 3,Group 1,Group 2", "1,{},2,3,1", "2,{},3,2,1", "3,{},1,3,2"],
            {"order": "places", "role": ["group", "member", *["ballot"] * 3]},
        ),
        (  # places, under heads that name the groups
            ["Team,Who,Q [Web],Q [Go],Q [Maze]", "Go,{},2,3,1", "Maze,{},3,2,1", "Web,{},1,3,2"],
            {
                "order": "places",
                "group": ["", "1", "2", "3"],
                "role": ["group", "member", *["ballot"] * 3],
            },
        ),
        (  # groups that are called by name
            [
                "Team,Who,Rank",
                "go,{},Maze;Web3;Go",
                "Maze,{},Maze;Go;Web3",
                "Web3,{},Web3;Maze;Go;",
            ],
            {"group": ["", "1", "2", "3"], "role": ["group", "member", "ballot"]},
        ),
    ],
)
@pytest.mark.parametrize("mark", ["\n", ",\n", "; ", "、"])
def test_ballots_and_members_in_other_shapes(client, rows, choices, mark):
    teams = ["Ann Bob Cy Dee", "Eve Fay Gus Hal", "Ian Jo Kim Lee"]
    cells = ['"' + team.replace(" ", f" Li{mark}") + ' Li"' for team in teams]
    form = CHOICES | choices | {"input": "\n".join(rows).format(*cells)}
    link = client.post("/p/ranking/sheet", data=form).location.partition("?")[0]
    output = client.get(f"{link}/output.txt").text
    assert output.replace("_Li", "") == (TESTS / "sheets/answer.ans").read_text()


@pytest.mark.parametrize(
    ("text", "order", "says"),
    [
        ("T,W,1,2\nGo,a b c d,Go,Maze\nMazes,e f g h,Maze,Go", "best_first", "this has “Maze”"),
        ("T,W,R,\nGo,a b c d,Go;Maze,-\nMazes,e f g h,Maze;Go,-", "best_first", "(“mazes”)"),
        ("T,W,Maze,Go\nGo,a b c d,1,2\nMazes,e f g h,2,1", "places", "names none of the groups"),
    ],
)
def test_a_name_that_matches_no_group_is_pointed_out(client, text, order, says):
    roles = ["group", "member", "ballot", "ignore" if ";" in text else "ballot"]
    choices = {"role": roles, "use": ["header", "group", "group"], "group": ["", "2", "1"]}
    assert (
        says in client.post("/p/ranking/sheet", data=choices | {"input": text, "order": order}).text
    )


def test_an_output_goes_along_to_the_verdict(client):
    reply = client.post("/p/ranking/sheet", data=CHOICES | {"output": "1 Ann Bob Cy Dee"})
    assert client.get(f"{reply.location}/result.json").json["verdict"] == "wrong_answer"


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"order": ""}, "Say what a ballot’s numbers are"),
        ({"role": ["x", *CHOICES["role"][1:]]}, "Choose what this column holds"),
        ({"role": ["member"] * 5 + ["ballot"] * 2}, "Only 4 columns can be chosen"),
        ({"role": ["member"] * 4 + ["ignore"] * 3}, "No column is chosen for the ballots"),
        ({"role": ["member"] * 3 + ["ballot"] * 4}, "but this has “Dee”"),
        ({"role": ["member"] * 4 + ["ballot"] * 2 + ["ignore"]}, "this lacks 1"),
        ({"use": ["group"] * 4}, "but this has “Top”"),
        ({"use": ["header"] * 4}, "No row is a group’s"),
        ({"use": ["header", "group", "group", "left_out"]}, "A row may be missing"),
        ({"group": ["", "2", "", ""]}, "Group 2 has a second row"),
        ({"group": ["", "<b>", "", ""]}, "this has “&lt;b&gt;”"),
        ({"input": DOUBTED + "a,b,c,d,1,2,3"}, "Check the sheet"),
    ],
)
def test_choices_that_do_not_fit_get_the_step_again(client, change, says):
    reply = client.post("/p/ranking/sheet", data=CHOICES | change)
    assert (reply.status_code, says in reply.text) == (422, True)


def test_a_text_that_is_no_table_goes_back_to_the_form(client):
    assert "\nhello</textarea>" in client.post("/p/ranking/sheet", data={"input": "hello"}).text


@pytest.mark.slow
@pytest.mark.parametrize(("cell", "is_shown"), [("'x", True), ("''", False)])
def test_a_table_is_shown_only_if_its_page_stays_under_4_mb(client, cell, is_shown):
    text = "\n".join(",".join([cell] * 110) for _ in range(1000))
    reply = client.post("/p/ranking", data={"input": text, "ask": 1})
    assert (len(reply.data) < 4_000_000, "Rank them" in reply.text) == (True, is_shown)
