"""One case of a result on its own, and the site's own notes."""

from tests.support import TESTS, box, link_to, sample


def test_one_case_is_an_input_of_its_own_with_its_part_of_the_output(client):
    link = link_to(client, "books", sample("books"), "0 1 2\n0 1\n")
    assert client.get(f"{link}/case/2/input.txt").text == "1\n2\n5 2\n6 6 6 6 6\n1 1\n"
    assert box(client.get(f"{link}/case/2/edit"), "output") == "0 1\n"
    assert "<h1>Accepted" in client.get(f"{link}/case/1").text
    page = client.get(f"{link}/case/2").text
    assert "<h1>Wrong answer on case 2" in page
    assert 'og:title" content="Wrong answer, case 2' in page
    assert "Case 2:" in page
    assert "case 1" not in page.lower()
    assert [client.get(f"{link}/case/{k}").status_code for k in (0, 3)] == [404, 404]


def test_a_case_is_judged_on_its_own_only_if_its_line_is_known(client):
    link = link_to(client, "circle", "3" + " 2 1" * 2 + " 3 3 1 2", "1 2\n1 2 3")
    assert "verdict" not in client.get(f"{link}/case/2/result.json").json
    assert client.get(f"{link}/case/3/result.json").json["verdict"] == "accepted"


def test_a_case_on_its_own_keeps_what_only_the_whole_output_shows(client):
    link = link_to(client, "books", sample("books"), "1 0\n")
    message = client.get(f"{link}/case/1/result.json").json["message"]
    assert "“0 1 2”" in message


def test_a_case_on_its_own_names_no_line_of_the_whole_output(client):
    link = link_to(client, "books", sample("books"), "debug\n0 1 2\n0 1\n")
    assert "line 3" in client.get(f"{link}/result.json").json["message"]
    assert "line 3" not in client.get(f"{link}/case/2/result.json").json["message"]


def test_an_input_that_is_pasted_as_the_output_is_noticed(client):
    assert "same text" in client.get(link_to(client, "books", *[sample("books")] * 2)).text


def test_a_case_whose_line_is_blank_has_an_editable_output(client):
    books, output = (
        (TESTS / "outputs" / name).read_bytes() for name in ("books.in", "blank-ends.out")
    )
    page = client.get(link_to(client, "books", books, output) + "/case/1/edit")
    assert page.status_code == 200
    assert 'name="output_source"' not in page.text
