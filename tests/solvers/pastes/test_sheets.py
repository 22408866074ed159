"""Ballot tables, as teachers make them, where nobody can be asked."""

import re

import pytest

import solvers
from tests.support import SHEETS, paste, sheet

ANSWER = paste("ranking-three.ans").decode()
NAMES = ["Ann,Bob,Cy,Dee", "Eve,Fay,Gus,Hal", "Ian,Jo,Kim,Lee"]
BALLOTS = ["2,3,1", "2,1,3", "3,2,1"]
MEMBERS, PLACES = "Member 1,Member 2,Member 3,Member 4", "1st,2nd,3rd"
HEADER, MIXED = f"{MEMBERS},{PLACES}", (3, 1, 2)


def table(row="{names},{ballot}", header="", order=(1, 2, 3)):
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
    "ballot first": table("{ballot},{names}"),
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
def test_a_plain_sheet_is_answered(name, separator):
    solution = solvers.solve("ranking", PLAIN[name].replace(",", separator))
    assert (solution.output, solution.doubts) == (ANSWER, ())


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
def test_any_other_is_left_to_the_sheet_step(name, separator):
    with pytest.raises(solvers.InputError, match="The site’s form asks") as error:
        solvers.solve("ranking", UNCLEAR[name].replace(",", separator))
    assert error.value.is_sheet


@pytest.mark.parametrize("row", SHEETS, ids=lambda row: row["file"])
def test_the_sample_sheets(row):
    if row["expect"] == "plain":
        output = solvers.solve("ranking", sheet(row["file"])).output
        assert output.replace("_Ng", "") == sheet("answer.ans")
        return
    with pytest.raises(solvers.InputError) as error:
        solvers.solve("ranking", sheet(row["file"]))
    assert error.value.is_sheet


@pytest.mark.parametrize("header", ["", HEADER])
@pytest.mark.parametrize("name", ["Fay Wu", '"Fay\r\nWu"', "Fay\xa0 Wu"])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_cell_is_one_name(header, name, separator):
    text = table(header=header).replace("Fay", name).replace(",", separator)
    solution = solvers.solve("ranking", text)
    assert solution.output == ANSWER.replace("Fay", "Fay_Wu")
    assert "became “_”" in solution.notes[-1]


def test_a_name_like_a_label_does_not_end_the_table():
    text = "a,b,c,d,2,1\nSample1,f,g,h,2,1"
    assert solvers.solve("ranking", text).output == "1 Sample1 f g h\n2 a b c d\n"


def test_the_notes_say_what_was_left_out():
    notes = solvers.solve("ranking", "Spring term\n" + PLAIN["a form"]).notes
    assert notes[1:] == (
        "Columns that were ignored: 1 (“Timestamp”), 2 (“Email”).",
        "Lines that were ignored: 1 (“Spring term”).",
    )


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (table().replace("Fay,", ""), 2, "this row has 3"),
        (table().replace("Fay", ""), 2, "this row has 3"),
        (table().replace("Fay", "Fay,Max"), 2, "this row has 5"),
        ("3\n" + table().replace(",", " ").replace("Fay", "Fay Wu"), 3, "If a name has a space"),
        ("2\nAnn Lee\tBob\tCy\t2\t1\ne\tf\tg\th\t2\t1", 2, "4 words for names, but 3 cells"),
        (table().replace("2,1,3", "2,l,3"), 2, "“l” stands for"),
        (table().replace("2,1,3", "2,1x,3"), 2, "“1x” stands for"),
        (table().replace("2,1,3", "2,,3"), 2, "lacks 1"),
        (table().replace("2,1,3", "2,1,9"), 2, "has 9"),
        (table(header=HEADER).replace("2,1,3", "2,1,2"), 3, "has 2 more than once"),
        (table().replace("Ann", "\ufffd"), 1, "wrong encoding"),
        (table(order=(1, 2)), None, "list 3 groups, but the sheet has 2 rows"),
        (table(order=(1, 2, 3, 3)), None, "list 3 groups, but the sheet has 4 rows"),
        (table("{group},{names},{ballot}", f"Group,{HEADER}", (1, 3)), None, "Group 2 has none"),
        (
            table("9{group},{names},{ballot}", f"Group,{HEADER}"),
            2,
            "which of 1 to 3 “91” stands for",
        ),
        ("4\n" + table(), 1, "n is 4, but the ballots list 3 groups"),
        (sheet("sent-twice.csv"), None, "Group 2 has two ballots, on lines 2 and 5"),
        (sheet("same-team-twice.csv"), None, "Hal” has two ballots, on lines 3 and 4"),
        (sheet("plain.csv").replace("1,Ann", "2,Ann"), None, "may have the wrong group"),
        (sheet("top-two.csv"), None, "The ballots are not full"),
        ("Input 1\nw x y z\nOutput 1\n1 w x y z\nInput 2\n1\na b c d 1", None, "no input"),
    ],
)
def test_a_fault_is_told_by_its_cause(text, line, says):
    with pytest.raises(solvers.InputError) as error:
        solvers.solve("ranking", text)
    assert says in str(error.value)
    assert (error.value.line, error.value.case) == (line, None)


@pytest.mark.parametrize(
    ("separator", "cell"),
    [
        (",", '"{}, {}, {}"'),
        ("\t", "{};{};{};"),
        (",", "{} {} {}"),
        (",", "{}{}{}"),
        (",", "第{}组┋第{}组┋第{}组"),
    ],
)
def test_a_bare_ballot_may_stand_in_one_cell(separator, cell):
    rows = [
        [*names.split(","), cell.format(*ballot.split(","))]
        for names, ballot in zip(NAMES, BALLOTS, strict=True)
    ]
    assert solvers.solve("ranking", "\n".join(map(separator.join, rows))).output == ANSWER


def test_a_million_empty_rows_below_the_table():
    assert solvers.solve("ranking", table(header=HEADER) + ",,,,,,\r\n" * 10**6).output == ANSWER


def test_the_largest_class():
    ballot = ",".join(map(str, range(300, 0, -1)))
    text = "".join(f"a{k},b,c,d,{ballot}\n" for k in range(1, 301))
    assert solvers.solve("ranking", text).output.startswith("1 a300 b c d\n2 a299 b c d\n")
