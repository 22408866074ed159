"""Ballot tables, as teachers make them."""

import csv
import re

import pytest

import solvers
from tests.support import TESTS, paste

ANSWER = paste("ranking-three.ans").decode()
NAMES = ["Ann,Bob,Cy,Dee", "Eve,Fay,Gus,Hal", "Ian,Jo,Kim,Lee"]
BALLOTS = ["2,3,1", "2,1,3", "3,2,1"]
MEMBERS, PLACES = "Member 1,Member 2,Member 3,Member 4", "1st,2nd,3rd"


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


MIXED = (3, 1, 2)
READ = {
    "bare": table(),
    "header": table(header=f"{MEMBERS},{PLACES}"),
    "header that counts": table(header="A,B,C,D,1,2,3"),
    "header in Chinese": table(header="组员一,组员二,组员三,组员四,第一名,第二名,第三名"),
    "count and header": "3\n" + table(header=f"{MEMBERS},{PLACES}"),
    "title and text below": "Spring term\n" + table() + "Output\n" + ANSWER,
    "groups first": table("{group},{names},{ballot}", order=MIXED),
    "groups before the ballot": table("{names},{group},{ballot}", order=MIXED),
    "groups in words": table("Group {group},{names},{ballot}", order=MIXED),
    "groups last": table("{names},{ballot},Group {group}", order=MIXED),
    "groups in Chinese": table("第{group}组,{names},{ballot}", order=MIXED).replace("第3", "第三"),
    "numbered questions": table(
        "web,{names},{ballot}",
        "Source,1、成员1,2、成员2,3、成员3,4、成员4,5、第一名,6、第二名,7、第三名",
    ),
    "ordinals in words": table(header=f"{MEMBERS},First,Second,Third"),
    "a long title": table(header="We,voted,on,all,the,works,shown,in,class"),
    "medals": table(header=f"{MEMBERS},Gold,Silver,Bronze"),
    "short heads": table(header=f"{MEMBERS},R1,R2,R3"),
    "names with numerals": table("一飞冲天,{names},{ballot}", f"组名,{MEMBERS},{PLACES}"),
    **{
        head: table(header=",".join([MEMBERS, *map(head.format, "123")]))
        for head in ("Choice #{}", "Your choice {}", "Rank the groups [Choice {}]", "rank_{}")
    },
    "uneven gaps": table()
    .replace("2,3,1", "2,,,3,1")
    .replace("2,1,3", "2,,,1,3")
    .replace("3,2,1", "3,,,2,1"),
    "teams in order": table(
        "Team {group} - Owls,{names},{ballot}", f"Team name,{MEMBERS},{PLACES}"
    ),
    "best to worst": table(header=f"{MEMBERS},Best,Second best,Third best"),
    "rows numbered as well": table("{k},{group},{names},{ballot}", order=MIXED),
    "count and groups": "3\n" + table("{group},{names},{ballot}", order=MIXED),
    "timestamps": table("2026-12-20 10:1{k},{names},{ballot}"),
    "email": table("s{k}@example.org,{group},{names},{ballot}", order=MIXED),
    "team names": table("The Owls,{names},{ballot}", f"Team name,{MEMBERS},{PLACES}"),
    "who sent it": table("Pat,{names},{ballot}", f"Sent by,{MEMBERS},{PLACES}"),
    "comments": table("{names},{ballot},Well done", f"{MEMBERS},{PLACES},Comment"),
    "title and header": "Spring term\n" + table(header=f"{MEMBERS},{PLACES}"),
    "a form": table(
        "2026-12-20 10:1{k},s{k}@example.org,{group},{names},{ballot}",
        f"Timestamp,Email,Your group,{MEMBERS},First choice,Second choice,Third choice",
        MIXED,
    ),
    "two header rows": ",,,,Vote\n" + table(header=f"{MEMBERS},{PLACES}"),
    "ballot first": table("{ballot},{names}"),
    "groups after the ballot": table(
        "{names},{ballot},{group}", f"{MEMBERS},{PLACES},Group", MIXED
    ),
    "a score": table("{names},{ballot},9{k}", f"{MEMBERS},{PLACES},Score"),
    "groups in teams' names": table(
        "Team {group} - Cats,{names},{ballot}", f"Desk,{MEMBERS},{PLACES}", MIXED
    ),
    "decimal points": re.sub(r"\d", r"\g<0>.0", table("{group},{names},{ballot}", order=MIXED)),
    "heads that count down": f"{MEMBERS},3rd,2nd,1st\n"
    + re.sub(r"(\d),(\d),(\d)", r"\3,\2,\1", table()),
    # 3479cb5 answered these, so their links must keep the answer.
    **{
        heads: table(header=f"{MEMBERS},{heads}")
        for heads in ("排名1,排名2,排名3", "Order 1,Order 2,Order 3", "Top,Middle,Bottom")
    },
}
PLAIN = {
    "bare",
    "header",
    "header in Chinese",
    "count and header",
    "ordinals in words",
    "Choice #{}",
    "uneven gaps",
    "title and header",
    "a form",
    "teams in order",
    "groups after the ballot",
}


@pytest.mark.parametrize("separator", [",", ";", "\t", " | ", "，"])
@pytest.mark.parametrize("name", READ)
def test_a_table_is_read_by_its_cells(name, separator):
    solution = solvers.solve("ranking", READ[name].replace(",", separator))
    assert solution.output == ANSWER
    assert (not solution.doubts) == (name in PLAIN)
    assert solution.notes[: len(solution.doubts)] == solution.doubts


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_quoted_cell_may_hold_line_breaks(separator):
    text = table('{names},{ballot},"Well\r\n\r\ndone"', f'{MEMBERS},"1st\n(best)",2nd,3rd,Comment')
    assert solvers.solve("ranking", text.replace(",", separator)).output == ANSWER
    with pytest.raises(solvers.InputError, match="Line 6: “Fay Wu” holds a space"):
        solvers.solve("ranking", text.replace("Fay", '"Fay\nWu"').replace(",", separator))


def test_groups_past_ten_in_chinese():
    numerals = [*"一二三四五六七八九十", "十一", "十二"]
    ballot = ",".join(map(str, range(12, 0, -1)))
    text = "".join(f"第{numeral}组,{numeral},b,c,d,{ballot}\n" for numeral in reversed(numerals))
    assert solvers.solve("ranking", text).output.startswith("1 十二 b c d\n2 十一 b c d\n")


def test_a_name_like_a_label_does_not_end_the_table():
    text = "a,b,c,d,2,1,ok\nSample1,f,g,h,2,1,ok"
    assert solvers.solve("ranking", text).output == "1 Sample1 f g h\n2 a b c d\n"


def test_ditto_marks_do_not_join_two_rows():
    assert solvers.solve("ranking", table('{names},{ballot},"').replace(",", "\t")).output == ANSWER


def test_a_colon_may_stand_before_the_ballot():
    assert solvers.solve("ranking", table("{names}: {ballot}").replace(",", ", ")).output == ANSWER


def test_commas_that_stay_in_the_names_get_a_note():
    solution = solvers.solve("ranking", "1\nAnn, Bob, Cy, Dee 1")
    assert (solution.output, "end in a comma" in solution.notes[0]) == (
        "1 Ann, Bob, Cy, Dee\n",
        True,
    )


def test_the_note_says_which_row_is_which_group():
    note = solvers.solve("ranking", READ["email"]).notes[-1]
    assert "Column 2 numbers the groups: line 1, with “Ian”, is group 3" in note


def test_numbers_that_were_taken_for_names_get_a_doubt():
    text = "3\n" + table("{group},{three},{ballot}", order=MIXED).replace(",", " ")
    assert "each group lacks a member" in solvers.solve("ranking", text).doubts[0]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        *[
            (table(header=f"{MEMBERS},{heads}"), "or give each group’s place")
            for heads in (
                "Talk 1,Talk 2,Talk 3",
                "Rank 1,Rank 2,Rank 3",
                "Rank [Chess],Rank [Robot],Rank [Maps]",
                "Go,Maps,Chess,Comment",
                "Worst,Middle,Best",
                "1st,3rd,2nd",
                "1st (worst),2nd,3rd",
            )
        ],
        ("A,B,C,D,1,2,3\n3\n" + table(), "or give each group’s place"),
        (table("Group {group} (10:30),{names},{ballot}", f"Slot,{MEMBERS},{PLACES}"), "“Slot”"),
        (table("10:1{k},{names},{ballot}", f"Time,{MEMBERS},{PLACES}"), "in which they were sent"),
        ("Places of groups 1 to 3\n" + table(), "or give each group’s place"),
        (table(header=f"{MEMBERS},{PLACES}").replace("3rd\n", "3rd\nworst first\n"), "worst to"),
        (table("B,{names},{ballot}", f"Group,{MEMBERS},{PLACES}"), "We ignored column 1 (“Group”)"),
        (table("{group},{names},{ballot}", f"No.,{MEMBERS},{PLACES}"), "number something else"),
        (table(header=f"Project name,Name 1,Name 2,Name 3,{PLACES}"), "(“Project name”) for memb"),
        (table().replace(",", " ", 1).replace(",", "\t"), "Two words may be one person"),
        ("2\nAnn Lee\tBob\tCy\t2\t1\ne\tf\tg\th\t2\t1", "may be one person"),
    ],
)
def test_what_may_mean_something_else_is_doubted(text, says):
    assert says in " ".join(solvers.solve("ranking", text).doubts)


SHEETS = TESTS / "sheets"


@pytest.mark.parametrize(
    "row",
    list(csv.DictReader((SHEETS / "index.tsv").read_text().splitlines(), delimiter="\t")),
    ids=lambda row: row["file"],
)
def test_no_sheet_gets_a_wrong_answer_without_a_doubt(client, row):
    reply = client.post("/api/v1/ranking/solve", data=(SHEETS / row["file"]).read_bytes()).json
    if "detail" in reply:
        assert row["expect"] in ("safe", "other")
        assert "can ask about its columns" in reply["detail"]
        return
    assert bool(reply["doubts"]) == (row["expect"] != "plain")
    if row["expect"] in ("plain", "kept"):
        assert reply["output"] == (SHEETS / "answer.ans").read_text()


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (table("{group},{three},{ballot}", order=MIXED), 1, "Column 1 seems to hold the groups’"),
        ("3\n" + table("{group},{three},{ballot}"), 2, "names in 3 columns"),
        (table("2026/12/20 10:1{k},{three},{ballot}"), 1, "names in 3 columns"),
        (table("Red,{three},{ballot}", f"Team,A,B,C,{PLACES}"), 2, "names in 3 columns"),
        (table("Max,{names},{ballot}"), 1, "names in 5 columns"),
        (table("Max,{names},{ballot}", f"Leader,{MEMBERS},{PLACES}"), 2, "names in 5 columns"),
        (table("{names},Max,{ballot}", f"{MEMBERS},{PLACES}"), 2, "names in 5 columns"),
        ("3\n" + table("{ballot},{names}").replace(",", " "), 2, "but found “Bob”"),
        (table().replace("Fay,", ""), 2, "this row has 3"),
        (table().replace("Fay", ""), 2, "this row has 3 names"),
        (table().replace("Fay", "Fay Wu"), 2, "“Fay Wu” holds a space"),
        (table().replace(",", " ").replace("Fay", "Fay Wu"), 2, "If a name has a space"),
        (table().replace("2,1,3", "2,l,3"), 2, "cell 6 is “l”"),
        (table().replace("2,1,3", "2,1x,3"), 2, "cell 6 is “1x”"),
        (table().replace("2,1,3", "2,,3"), 2, "this lacks 1"),
        (table().replace("2,1,3", "2,3"), 2, "this lacks 1"),
        (table().replace("2,1,3", "2,1,9"), 2, "this has 9"),
        (table().replace("2,1,3", "2,1,3,2"), 2, "this has 2 twice"),
        (table("{names},A,B,C", f"{MEMBERS},{PLACES}"), 2, "we find no ballot"),
        (table().replace("Ann", "\ufffd"), 1, "wrong encoding"),
        *[
            (table(header=f"{MEMBERS},{heads}"), 1, "headed by groups")
            for heads in (
                "Group 1,Group 2,Group 3",
                "第1组,第2组,第3组",
                "Ann,Eve,Ian",
                "Team A,Team B,Team C",
                "Project 1,Project 2,Project 3",
            )
        ],
        (table("{group},{names},{ballot}", order=(1, 2, 2)), 3, "group 2 has a second row"),
        *[
            (table("{group},{names},{ballot}", head, MIXED).replace("1,Ann", cell), line, "1 to 3")
            for head, line in [("", 2), (f"Group,{MEMBERS},{PLACES}", 3)]
            for cell in ("n/a,Ann", ",Ann", "9,Ann")
        ],
        ("2\na b c d 1 2\ne f g h 2 1\ni j k l 2 1", None, "it has 3 rows"),
        ("2\na b c d 1 2 3\ne f g h 2 1", 2, "each of 1 to 2 once, but this has 3"),
        ("2\ta\tb\tc\td\t1\t2\n3\te\tf\tg\th\t2\t1", 2, "this has “3”"),
        ("a,b,c,d,1,2,3\ne,f,g,h,2,1,3", None, "A row may be missing"),
        (table("{group},{names},{ballot}", order=(1, 3)), None, "Group 2 has none"),
        (table("{group},{names},{ballot}", order=(1, 2, 3, 2)), 4, "group 2 has a second row"),
        ("Input 1\nw x y z\nOutput 1\n1 w x y z\nInput 2\n1\na b c d 1", 2, "found “w”"),
        ("2,a,b,c,d,1,2\n1,e,f,g,,1,2", 2, "this row has 3 names"),
        ("2\ta\tb\tc\td\t1\t2\n1\te\tf\tg\t\t1\t2", 2, "this row has 3 names"),
        ("2,a,b,c,d,2,1\n1,e,f,g,h", None, "Group 1 has none"),
        ("3\na,b,c,d,1,,2\ne,f,g,h,1,2,3\ni,j,k,l,3,2,1", 2, "this lacks 3"),
        (table(order=(1, 2)), None, "A row may be missing"),
        (table(order=(1, 2), header="Name 1,Name 2,Name 3,Name 4,1,2,3"), None, "may be missing"),
        (table(order=(1, 2, 3, 3)).replace("2,3,1", "1,2,3"), None, "it has 4 rows"),
        ("4\n" + table().replace(",", " "), 1, "n is 4, but the ballots list 3 groups"),
        ("1\na b c d 1 x", 2, "should hold 5 values"),
        pytest.param(f"1\na b c {'.' * 100_000}x", 2, "should hold 5", id="dots"),
    ],
)
def test_what_is_no_ballot_table_is_refused_for_its_real_cause(text, line, says):
    with pytest.raises(solvers.InputError) as error:
        solvers.solve("ranking", text)
    assert says in str(error.value)
    assert (error.value.line, error.value.case) == (line, None)


@pytest.mark.parametrize("separator", [" ", ", "])
@pytest.mark.parametrize("value", ["x", "7"])
def test_an_error_points_at_its_cell(separator, value):
    row = separator.join(["😀😀", "张三", "x", "7", "2", value])
    with pytest.raises(solvers.InputError) as error:
        solvers.solve("ranking", f"2\n{separator.join('abcd12')}\n{row}")
    assert (error.value.line, error.value.column) == (3, len(row) - 1)


@pytest.mark.parametrize(
    ("separator", "cell"),
    [
        (",", '"{}, {}, {}"'),
        ("\t", "{};{};{};"),
        (",", "{} {} {}"),
        (",", "Group {};Group {};Group {};"),
    ],
)
def test_a_ballot_may_stand_in_one_cell(separator, cell):
    rows = [
        [*names.split(","), cell.format(*ballot.split(","))]
        for names, ballot in zip(NAMES, BALLOTS, strict=True)
    ]
    assert solvers.solve("ranking", "\n".join(map(separator.join, rows))).output == ANSWER
