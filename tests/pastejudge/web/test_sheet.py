"""The sheet step, answered by a client that posts its form as a browser would."""

from html.parser import HTMLParser
from random import Random

import pytest

from tests.support import sheet

ANSWER = sheet("answer.ans")


class Page(HTMLParser):
    """The step's form: what it would post, and the field that each label's text stands beside."""

    def __init__(self, reply):
        super().__init__()
        self.text, self.fields, self.labels = reply.text, {}, {}
        self._name = self._last_text = None
        self.feed(reply.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        if tag in ("select", "textarea"):
            self._name, self.fields[name] = name, ""
        self._takes_text = tag == "textarea" or "selected" in attributes
        if tag == "input" and (kind not in ("checkbox", "radio") or "checked" in attributes):
            self.fields[name] = attributes.get("value", "on")
            if name.startswith("label-"):
                self.labels[self._last_text] = name

    def handle_data(self, data):
        if getattr(self, "_takes_text", False):
            self.fields[self._name], self._takes_text = data.removeprefix("\n"), False
        self._last_text = data.strip() or self._last_text


def open_step(client, text, **more):
    reply = client.post("/p/ranking", data={"input": text, "ask": "1", **more})
    assert (reply.status_code, "Check the sheet" in reply.text) == (422, True), reply.text
    return Page(reply)


def post(client, page, **changes):
    fields = {name: value for name, value in (page.fields | changes).items() if value is not None}
    return client.post("/p/ranking/sheet", data=fields, content_type="multipart/form-data")


def rank(client, page, **changes):
    """Post the changes, read the row back, and confirm it. Gives the link."""
    page = Page(post(client, page, preview="1", **changes))
    assert 'id="read-back"' in page.text, page.text[page.text.index('id="check"') :][:500]
    return post(client, page).location


def misleading(rng, n, kind):
    """A label for each of 1 to n, whose digits say little about it."""
    forms = [
        "{word}",
        "{word} {digit}",
        "{digit}D {word}",
        "{word} {digit} (1 = best)",
        "第{word}组",
    ]
    form, digits = rng.choice(forms), rng.sample(range(1, n + 1), n)
    words = rng.sample(["Owl", "Maze", "Chess", "Robot", "Fox", "Kite", "Moon"], n)
    return [form.format(word=kind + w, digit=d) for w, d in zip(words, digits, strict=True)]


@pytest.mark.parametrize("seed", range(60))
def test_a_generated_sheet_comes_to_the_right_order(client, seed):
    rng = Random(seed)
    n, order = rng.randint(2, 7), ["best_first", "worst_first", "places"][seed % 3]
    in_one_cell, groups = rng.random() < 0.4, range(1, n + 1)
    ballots = {group: rng.sample(groups, n) for group in groups}
    numbers = {}

    def spelt(kind, may_be_bare=True):
        labels = misleading(rng, n, kind)
        if may_be_bare and rng.random() < 0.3:
            labels = list(map(str, groups))
        numbers.update(zip(labels, groups, strict=True))
        return dict(zip(groups, labels, strict=True))

    teams, items, heads = spelt("Team"), spelt("Item"), spelt("Head", may_be_bare=False)
    columns = [("group", "Who are you?", teams), ("ignore", "Talk", spelt("Slot"))]
    columns += [("ignore", "Sent", {group: f"2026/05/04 10:0{group}" for group in groups})]
    columns += [("member", f"Q{k}", {g: f"Student {k}{g}" for g in groups}) for k in "abcd"]
    listed = {
        "best_first": ballots,
        "worst_first": {group: ballots[group][::-1] for group in groups},
        "places": {g: [1 + ballots[g].index(other) for other in groups] for g in groups},
    }[order]
    if in_one_cell:
        votes = [("ballot", "Vote", {g: ";".join(items[k] for k in listed[g]) for g in groups})]
    else:
        votes = [("ballot", heads[k], {g: items[listed[g][k - 1]] for g in groups}) for k in groups]
    columns += votes
    rng.shuffle(columns)
    if order != "places":  # A list of groups runs from left to right, wherever its columns are.
        in_order = iter(votes)
        columns = [next(in_order) if column[0] == "ballot" else column for column in columns]
    rows = [[head for _, head, _ in columns]]
    rows += [[cells[group] for _, _, cells in columns] for group in rng.sample(groups, n)]

    page = open_step(client, "".join(",".join(row) + "\n" for row in rows))
    roles = {f"column-{at}": role for at, (role, _, _) in enumerate(columns)}
    ticks = {f"row-{k}": "on" if k else None for k in range(n + 1)}
    page = Page(post(client, page, order=order, **roles, **ticks))
    link = rank(client, page, **{name: numbers[label] for label, name in page.labels.items()})

    totals = {group: sum(ballots[voter].index(group) for voter in groups) for group in groups}
    ranked = [line.split()[1][-1] for line in client.get(f"{link}/output.txt").text.splitlines()]
    assert ranked == [str(group) for group in sorted(groups, key=totals.get)]


def test_nothing_is_ranked_before_its_read_back_was_seen(client):
    page = Page(post(client, open_step(client, sheet("heads-top.csv")), order="best_first"))
    assert "confirm that the rows are in the groups’ order" in page.text
    page = Page(post(client, page, in_order="on"))
    assert "Group 1 (Ann, Bob, Cy, Dee) put group 2 (Eve, Fay, Gus, Hal) first" in page.text
    changed = post(client, page, order="worst_first")
    assert (changed.status_code, "put group 1 (Ann" in changed.text) == (200, True)
    assert post(client, page).status_code == 303


def test_a_column_that_we_are_unsure_of_is_not_filled_in(client):
    fields = open_step(client, sheet("senders-name.csv")).fields
    roles = [fields[f"column-{at}"] for at in range(7)]
    assert (roles, "order" in fields) == (["", "ignore", "", "group", "", "ballot", ""], False)


@pytest.mark.parametrize("header", ["", "Member 1,Member 2,Member 3,Member 4,1st,2nd\n"])
def test_addresses_are_never_filled_in_as_members(client, header):
    page = open_step(client, header + "a@example.org,b,c,d,2,1\ne@example.org,f,g,h,2,1\n")
    assert page.fields["column-0"] != "member"


def test_labels_are_filled_in_only_if_their_numbers_make_one_to_n(client):
    page = open_step(client, sheet("titled-groups.csv"))
    assert [page.fields[name] for name in page.labels.values()] == ["", "", ""]
    page = open_step(client, sheet("worded-cell.csv"))
    assert {label: page.fields[name] for label, name in page.labels.items()} == {
        "Group 1": "1",
        "Group 2": "2",
        "Group 3": "3",
    }


def test_a_column_of_places_always_shows_its_group(client):
    text = sheet("places-talk-order.csv").replace(" (1 = best)", "").replace("Group ", "")
    page = Page(post(client, open_step(client, text), order="places"))
    assert [page.fields[name] for name in page.labels.values()] == ["3", "1", "2"]


def test_a_label_with_no_number_comes_before_the_ballots_that_it_spoils(client):
    page = open_step(client, sheet("plain.csv").replace("Lee,3,", "Lee,three,"))
    assert "Line 3: it is not clear which of 1 to 3 “three” stands for" in page.text
    link = rank(client, page, **{page.labels["three"]: "3"})
    assert client.get(f"{link}/output.txt").text == ANSWER


@pytest.mark.parametrize("names", [["101", "102", "103"], ["1", "3", "4"], ["Go", "2048", "Uno"]])
@pytest.mark.parametrize("order", ["best_first", "places"])
def test_numbers_that_are_not_one_to_n_are_labels(client, names, order):
    votes = [[2, 3, 1], [2, 1, 3], [3, 2, 1]] if order != "places" else ["312", "213", "321"]
    rows = [
        [name, *(names[k - 1] if order != "places" else k for k in ballot)]
        for name, ballot in zip(names, votes, strict=True)
    ]
    page = open_step(client, "Group,1st,2nd,3rd\n" + "\n".join(map(",".join, rows)))
    page = Page(post(client, page, order=order))
    numbers = dict(zip([*names, "1st", "2nd", "3rd"], "123123", strict=True))
    link = rank(client, page, **{field: numbers[label] for label, field in page.labels.items()})
    ranked = [line.split()[1] for line in client.get(f"{link}/output.txt").text.splitlines()]
    assert ranked == ["Group_2", "Group_3", "Group_1"]


def test_a_text_that_the_form_refuses_can_be_taken_to_the_step(client):
    text = "2 Eve Fay Gus Hal 2 1\n1 Ann Bob Cy Dee 2 1\n"
    assert (
        "Choose a table’s columns"
        in client.post("/p/ranking", data={"input": text, "ask": "1"}).text
    )
    page = Page(client.post("/p/ranking/sheet", data={"input": text}))
    link = rank(client, page, order="best_first", **{"column-0": "group"})
    assert client.get(f"{link}/output.txt").text == "1 Eve Fay Gus Hal\n2 Ann Bob Cy Dee\n"


def test_the_link_has_the_output_and_nothing_else_of_the_sheet(client):
    page = open_step(client, sheet("sent-twice.csv"), output=f"\n{ANSWER}")
    link = rank(client, page, leave_out="2")
    assert client.get(f"{link}/your-output.txt").text == f"\n{ANSWER}"
    assert client.get(f"{link}/paste.txt").text == client.get(f"{link}/input.txt").text
    assert "Lines that were ignored: 2" in client.get(link).text


def test_a_script_gets_an_error_and_no_step(client):
    reply = client.post("/p/ranking", data={"input": sheet("heads-top.csv")})
    assert (reply.status_code, 'id="solve"' in reply.text) == (422, True)


def test_cells_stay_text(client):
    page = open_step(client, sheet("roman-groups.csv").replace("II,Eve", '<i>",<b>'))
    page = Page(post(client, page, **dict(zip(page.labels.values(), "231", strict=True))))
    assert 'id="read-back"' in page.text
    assert ("<b>" in page.text, "<i>" in page.text) == (False, False)


@pytest.mark.parametrize(
    "changes",
    [
        {"input": "hello"},
        {"input": "a,b\n" * 2000},
        {"rows": "x", "order": "x", "column-0": "x", "leave_out": "x"},
        {f"row-{k}": None for k in range(4)},
        {f"column-{at}": "ballot" for at in range(8)},
        {f"column-{at}": "group" for at in range(3)},
    ],
)
def test_any_choices_get_a_page_that_holds_the_text(client, changes):
    page = open_step(client, sheet("roman-groups.csv"))
    reply = post(client, page, **changes)
    assert reply.status_code in (200, 422)
    assert (page.fields | changes)["input"] in reply.text
