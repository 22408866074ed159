"""Tables of ballots, as teachers make them."""

import csv
import io
import re
from random import Random

import pytest

import solvers
from solvers.errors import TableError
from tests.support import SHEETS, paste, sheet

ANSWER = paste("ranking-three.ans").decode()
NAMES = ["Ann,Bob,Cy,Dee", "Eve,Fay,Gus,Hal", "Ian,Jo,Kim,Lee"]
BALLOTS = ["2,3,1", "2,1,3", "3,2,1"]
MEMBERS = "Member 1,Member 2,Member 3,Member 4"
PLACES = "1st,2nd,3rd"
HEADER = f"{MEMBERS},{PLACES}"
MIXED = (3, 1, 2)


def table(row="{names},{ballot}", header="", order=(1, 2, 3)):
    """Write a CSV table with a row for each group in `order`. In `row`, `k` counts the rows."""
    rows = [
        row.format(
            k=k,
            group=group,
            names=NAMES[group - 1],
            three=NAMES[group - 1].rpartition(",")[0],
            ballot=BALLOTS[group - 1],
        )
        for k, group in enumerate(order, 1)
    ]
    return "".join(f"{line}\n" for line in [header, *rows] if line)


PLAIN = {
    "bare": table(),
    "dates under any head": table(
        "5/4/2026,{group},{names},{ballot}", f"Sent,Group,{HEADER}", MIXED
    ),
    "an address left out": table(
        "{ballot},{group},{names},{k}@example.org", f"{PLACES},Group,{MEMBERS},Email", MIXED
    ).replace("3@example.org", ""),
    "a remark with numbers": table(header=HEADER) + "I get 2 1 3 but it should be 2 3 1",
    "count below the header": table(header=HEADER + "\n3"),
    "header": table(header=HEADER),
    "capitals": table(header=HEADER.upper()),
    "header in Chinese": table(header="组员一,组员二,组员三,组员四,第一名,第二名,第三名"),
    "numbered questions": table(
        header="1、成员1,2、成员2,3、成员3,4、成员4,5、第一名,6、第二名,7、第三名"
    ),
    "ordinals in words": table(header=f"{MEMBERS},First,Second,Third"),
    "choices": table(header=f"{MEMBERS},Choice #1,Choice #2,Choice #3"),
    "count and header": "3\n" + table(header=HEADER),
    "title and text below": "Spring term\n" + table() + "Output\n" + ANSWER,
    "title and header": "Spring term,2026\n,,,\n" + table(header=HEADER) + ",,,\nThanks\n",
    "empty columns": table(",{names},,{ballot},"),
    "an empty column under any head": table(header=f"{HEADER},Comment"),
    "groups in words": table("Group {group},{names},{ballot}", f"Group,{HEADER}", MIXED),
    "groups last": table("{names},{ballot},{group}", f"{HEADER},Group", MIXED),
    "decimal points": f"{HEADER}\n" + re.sub(r"\d", r"\g<0>.0", table()),
    "heads that count down": f"{MEMBERS},3rd,2nd,1st\n"
    + re.sub(r"(\d),(\d),(\d)", r"\3,\2,\1", table()),
    "columns from right to left": "\n".join(
        ",".join(line.split(",")[::-1]) for line in table(header=HEADER).splitlines()
    ),
    "a form": table(
        "2026-12-20 10:1{k},s{k}@example.org,{group},{names},{ballot}",
        f"Timestamp,Email,Your group,{MEMBERS},First choice,Second choice,Third choice",
        MIXED,
    ),
    "quoted in a mail": "Ann wrote:\n" + re.sub(r"(?m)^(?=.)", "> ", table(header=HEADER)),
}


@pytest.mark.parametrize("separator", [",", ";", "\t", " | ", "，", ", "])
@pytest.mark.parametrize("name", PLAIN)
def test_a_plain_table_is_answered(name, separator):
    solution = solvers.solve("ranking", PLAIN[name].replace(",", separator))
    assert solution.output == ANSWER


@pytest.mark.parametrize("comma", [",", ", "])
@pytest.mark.parametrize("count", ["", "3\n"])
def test_only_the_ballots_may_have_commas(count, comma):
    rows = re.sub(r"(?<=[a-z]),", " ", table()).replace(",", comma)
    assert solvers.solve("ranking", count + rows).output == ANSWER


UNCLEAR = {
    **{
        heads: table(header=f"{MEMBERS},{heads}")
        for heads in (
            "1,2,3",
            "Talk 1,Talk 2,Talk 3",
            "Rank 1,Rank 2,Rank 3",
            "Group 1,Group 2,Group 3",
            "Ann,Eve,Ian",
            "Worst,Middle,Best",
            "1st (worst),2nd,3rd",
            ",,",
        )
    },
    "heads that count, above too few rows": table(header=f"{MEMBERS},1,2,3", order=(1, 2)),
    "ballot first": table("{ballot},{names}"),
    "digits with no spaces": re.sub(r"(\d),(\d),", r"\1\2", table()),
    "both kinds of head": table(header=f"{MEMBERS},1st,2nd,Place of group 3"),
    "a head twice": table(header=f"{MEMBERS},1st,2nd,2nd"),
    "words under groups": table(
        header=f"{MEMBERS},Place of group 1,Place of group 2,Place of group 3"
    )
    .replace(",2", ",No 2")
    .replace(",3", ",No 3")
    .replace(",1", ",No 1"),
    "a new ballot with no names": table("{group},{names},{ballot}", f"Group,{HEADER}")
    + "3,,,,,2,1,3",
    "a ballot with no names or header": table() + ",,,,2,1,3",
    "groups in Chinese and three names": "第二组,a,b,c,1,2\n第一组,d,e,f,1,2",
    "groups in Chinese that touch a name": "第二组：a,b,c,d,1,2\n第一组：e,f,g,h,1,2",
    "places under places": f"{HEADER}\n" + re.sub(r"\d", r"第\g<0>名", table()),
    "letters for members": table(header=f"A,B,C,D,{PLACES}"),
    "a project among names": table(header=f"Project name,Name 1,Name 2,Name 3,{PLACES}"),
    "the sender among members": table(header=f"Name,Member 1,Member 2,Member 3,{PLACES}"),
    "two header rows": ",,,,Worst first\n" + table(header=HEADER),
    "a remark below the header": table(header=HEADER + "\nworst first"),
    "numbers with no header": table("{group},{names},{ballot}", order=MIXED),
    "a number and three names": table("{group},{three},{ballot}"),
    "a label and three names": table("Team {group},{three},{ballot}"),
    "a short label and three names": table("G{group},{three},{ballot}", order=MIXED),
    "the same under a count": "3\n" + table("{group},{three},{ballot}", order=MIXED),
    "a time and three names": table("2026/12/20 10:1{k},{three},{ballot}"),
    "times with no header": table("10:1{k},{names},{ballot}"),
    "times with no groups": table("10:1{k},{names},{ballot}", f"Time,{HEADER}"),
    "addresses with no groups": table("s{k}@example.org,{names},{ballot}", f"Email,{HEADER}"),
    "a ballot below a label": table(header=HEADER) + f"Note: late\n{NAMES[1]},3,2,1",
    "no members": table("{group},{ballot}", f"Group,{PLACES}"),
    "numbers of something": table("{group},{names},{ballot}", f"No.,{HEADER}"),
    "two group columns": table("{k},{group},{names},{ballot}", f"Team,Group,{HEADER}", MIXED),
    "groups in letters": table("B,{names},{ballot}", f"Group,{HEADER}"),
    "digits by chance": f"Team,{HEADER}\n"
    + table("@{k},{names},{ballot}").replace("@1", "3D").replace("@2", "1 Up").replace("@3", "U2"),
    "one team as two groups": table("{k},{names},{ballot}", f"Group,{HEADER}", (1, 2, 2)),
    "comments": table("{names},{ballot},Well done", f"{HEADER},Comment"),
}


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("name", UNCLEAR)
def test_a_table_that_may_mean_something_else_is_refused(name, separator):
    with pytest.raises(TableError, match="Place of group 1"):
        solvers.solve("ranking", UNCLEAR[name].replace(",", separator))


@pytest.mark.parametrize("row", SHEETS, ids=lambda row: row["file"])
def test_each_sample_table_is_answered_or_refused_as_its_index_says(row):
    if row["expect"] == "plain":
        output = solvers.solve("ranking", sheet(row["file"])).output
        assert output.replace("_Ng", "") == sheet("answer.ans")
    else:
        with pytest.raises(TableError):
            solvers.solve("ranking", sheet(row["file"]))


def saved(rows, rng):
    """Write the rows in one of the ways in which a spreadsheet saves them."""
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=rng.choice(",;\t"),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
        lineterminator=rng.choice(["\n", "\r\n", "\r"]),
    ).writerows(rows)
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def test_a_table_with_shuffled_rows_and_columns_is_ranked_as_its_judge_input_is():
    rng = Random(0)
    for _ in range(500):
        n = rng.randint(1, 12)
        groups = range(1, n + 1)
        names = {g: [f"{rng.choice(['Ann', '李', 'Lee,'])}{k}{g}" for k in "wxyz"] for g in groups}
        ballots = {g: rng.sample(groups, n) for g in groups}
        judge_input = f"{n}\n" + "".join(
            " ".join(map(str, names[g] + ballots[g])) + "\n" for g in groups
        )

        columns = {"Group": {g: g for g in groups}, "Email": {g: f"{g}@x.org" for g in groups}}
        columns |= {f"Member {k + 1}": {g: names[g][k] for g in groups} for k in range(4)}
        if rng.random() < 0.5:
            words = rng.choice(["{}", "Group {}", "第{}组"])
            for place in groups:
                columns[f"Choice {place}"] = {
                    g: words.format(ballots[g][place - 1]) for g in groups
                }
        else:
            for other in groups:
                columns[f"Place of group {other}"] = {
                    g: ballots[g].index(other) + 1 for g in groups
                }
        heads = rng.sample(list(columns), len(columns))
        rows = [[columns[head][g] for head in heads] for g in rng.sample(groups, n)]
        title, remark = rng.choice([[], [["Spring term"], []]]), rng.choice([[], [["Thanks"]]])

        text = saved([*title, heads, *rows, *remark], rng)
        assert solvers.solve("ranking", text).write_input() == judge_input, text


@pytest.mark.parametrize("file", ["plain.csv", "places-of-groups.csv"])
def test_the_first_note_reads_one_ballot_back(file):
    note = solvers.solve("ranking", sheet(file)).notes[0]
    assert re.findall(r"\d", note) == ["1", "2", "3", "1"]  # group 1, whose ballot is 2 3 1


@pytest.mark.parametrize("ballot", ["2 1", "1 2"])
def test_names_that_look_like_heads_are_names(ballot):
    text = f"name0 name1 name2 name3 {ballot}\nname4 name5 name6 name7 {ballot}"
    assert solvers.solve("ranking", text).write_input() == f"2\n{text}\n"


def test_a_header_may_have_only_spaces_between_its_heads():
    header = "组号 组员1 组员2 组员3 组员4 第一名 第二名 第三名"
    text = table("{group},{names},{ballot}", header).replace(",", " ")
    assert solvers.solve("ranking", text).output == ANSWER


@pytest.mark.parametrize("places", [PLACES, "Place of group 1,Place of group 2,Place of group 3"])
def test_a_table_whose_heads_are_split_by_spaces_is_told_to_use_commas(places):
    text = table("{group},{names},{ballot}", f"Group,{MEMBERS},{places}").replace(",", " ")
    with pytest.raises(TableError, match="commas"):
        solvers.solve("ranking", text)


def test_student_numbers_may_be_names():
    text = "2601,2602,2603,2604,2,1\n2605,2606,2607,2608,2,1"
    assert solvers.solve("ranking", text).output.startswith("1 2605 2606 2607 2608\n")


@pytest.mark.parametrize("names", ['"Ann, Bob, Cy, Dee"', "Ann Bob Cy Dee", '"Ann\nBob\nCy\nDee"'])
@pytest.mark.parametrize("header", ["", "Members,1st\n"])
def test_the_names_may_share_one_cell(names, header):
    assert solvers.solve("ranking", f"{header}{names},1").output == "1 Ann Bob Cy Dee\n"


def test_a_table_beyond_the_judges_limits_gets_a_note_on_each():
    ballot = ",".join(map(str, range(1, 12)))
    solution = solvers.solve("ranking", f"{'x' * 21},b,c,d,{ballot}\n" * 11)
    assert "n ≤ 10" in solution.notes[-2]
    assert "name length ≤ 20" in solution.notes[-1]


@pytest.mark.parametrize("header", ["", HEADER])
@pytest.mark.parametrize("name", ["Fay Wu", '"Fay\r\nWu"', "Fay\xa0 Wu"])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_cell_with_a_space_in_it_is_one_name(header, name, separator):
    text = table(header=header).replace("Fay", name).replace(",", separator)
    solution = solvers.solve("ranking", text)
    assert solution.output == ANSWER.replace("Fay", "Fay_Wu")
    assert "“_”" in solution.notes[-1]


def test_a_name_like_a_label_does_not_end_the_table():
    text = "a,b,c,d,2,1\nSample1,f,g,h,2,1"
    assert solvers.solve("ranking", text).output == "1 Sample1 f g h\n2 a b c d\n"


def test_the_notes_say_what_was_left_out():
    notes = solvers.solve("ranking", "Spring term\n" + PLAIN["a form"]).notes
    assert "“Timestamp”, “Email”" in notes[1]
    assert "line 1 (“Spring term”)" in notes[2]


@pytest.mark.parametrize(
    ("text", "line", "names"),
    [
        (table().replace("Fay,", ""), 2, "3 names"),
        (table().replace("Fay", ""), 2, "3 names"),
        (table().replace("Ann,", ""), 1, "3 names"),
        (table().replace("Ian,", ""), 3, "3 names"),
        (table().replace("Fay", "Fay,Max"), 2, "5 names"),
        (table(header=HEADER).replace("Fay,", ""), 3, "3 names"),
        (table(header=HEADER).replace("Fay", "Fay,Max"), 3, "5 names"),
        ("3\n" + table().replace(",", " ").replace("Fay", "Fay Wu"), 3, "space"),
        ("2\nAnn Lee\tBob\tCy\t2\t1\ne\tf\tg\th\t2\t1", 2, "3 names"),
        (table().replace("2,1,3", "2,l,3"), 2, "“l”"),
        (table(header=HEADER).replace("2,1,3", "2,1x,3"), 3, "“1x”"),
        (table(header=HEADER).replace("2,1,3", "2,,3"), 3, "“2nd”"),
        (table(header=HEADER).replace("2,1,3", "2,1,3,late"), 3, "“late”"),
        (table().replace("2,1,3", "2,,3"), 2, "have 1"),
        (table().replace("2,1,3", "2,1,9"), 2, "has 9"),
        (table(header=HEADER).replace("2,1,3", "2,1,2"), 3, "has 2"),
        (table().replace("Ann", "\ufffd"), 1, "encoding"),
        (table(order=(1, 2)), None, "2 ballots"),
        (table(order=(1, 2, 3, 3)), None, "4 ballots"),
        (table("{group},{names},{ballot}", f"Group,{HEADER}", (1, 3)), None, "for group 2"),
        (table("9{group},{names},{ballot}", f"Group,{HEADER}"), 2, "91"),
        ("4\n" + table(), 1, "n = 4"),
        ("Spring term\n" + table(order=(1, 2)), None, "“Spring term”"),
        (sheet("sent-twice.csv"), None, "lines 2 and 5"),
        (sheet("first-group-twice.csv"), None, "lines 2 and 5"),
        (sheet("same-team-twice.csv"), None, "lines 3 and 4"),
        (sheet("top-two.csv"), None, "2 groups"),
        (sheet("heads-top.csv"), 1, "“Top”"),
        (sheet("three-members.csv"), 1, "“Project”"),
        (sheet("two-row-header.csv"), 1, "“Group 1”"),
        (sheet("worded-places.tsv"), 1, "“Place 3”"),
        (sheet("signs-in-ballot.tsv"), 1, "“1 < 3 < 2”"),
        (sheet("address-in-name.csv"), 2, "eve@example.org"),
        (sheet("invisible-name.csv"), 2, "3 names"),
        ("I get a wrong answer on test 2", None, "an input"),
    ],
)
def test_a_refusal_names_the_line_and_the_value(text, line, names):
    with pytest.raises(solvers.InputError) as error:
        solvers.solve("ranking", text)
    assert names in error.value.cause
    assert error.value.line == line


@pytest.mark.parametrize(
    ("separator", "cell"),
    [
        (",", '"{}, {}, {}"'),
        ("\t", "{};{};{};"),
        (",", "{} {} {}"),
        (",", "{} > {} > {}"),
    ],
)
def test_a_bare_ballot_may_stand_in_one_cell(separator, cell):
    rows = [
        [*names.split(","), cell.format(*ballot.split(","))]
        for names, ballot in zip(NAMES, BALLOTS, strict=True)
    ]
    assert solvers.solve("ranking", "\n".join(map(separator.join, rows))).output == ANSWER


def test_a_million_empty_rows_below_the_table_change_nothing():
    assert solvers.solve("ranking", table(header=HEADER) + ",,,,,,\r\n" * 10**6).output == ANSWER


def test_a_class_of_300_groups_is_ranked():
    ballot = ",".join(map(str, range(300, 0, -1)))
    text = "".join(f"a{k},b,c,d,{ballot}\n" for k in range(1, 301))
    assert solvers.solve("ranking", text).output.startswith("1 a300 b c d\n2 a299 b c d\n")


def test_a_class_of_301_groups_is_past_the_limit():
    ballot = ",".join(map(str, range(1, 302)))
    with pytest.raises(solvers.LimitError, match="300"):
        solvers.solve("ranking", f"a,b,c,d,{ballot}\n" * 301)
