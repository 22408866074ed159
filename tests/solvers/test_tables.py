"""Ballot tables, as teachers make them."""

import pytest

import solvers
from tests.support import paste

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
}


@pytest.mark.parametrize("separator", [",", ";", "\t", " | ", "，"])
@pytest.mark.parametrize("name", READ)
def test_a_table_is_read_by_its_cells(name, separator):
    solution = solvers.solve("ranking", READ[name].replace(",", separator))
    assert solution.output == ANSWER
    assert any("best to worst" in note for note in solution.notes)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_quoted_cell_may_hold_line_breaks(separator):
    text = table('{names},{ballot},"Well\r\n\r\ndone"', f'{MEMBERS},"1st\n(best)",2nd,3rd,Comment')
    assert solvers.solve("ranking", text.replace(",", separator)).output == ANSWER
    with pytest.raises(solvers.InputError, match="Line 6: the cell “Fay Wu” holds a space"):
        solvers.solve("ranking", text.replace("Fay", '"Fay\nWu"').replace(",", separator))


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
    (note,) = solvers.solve("ranking", READ["email"]).notes
    assert "Column 2 numbers the groups: line 1, with “Ian”, is group 3" in note


def test_numbers_that_were_taken_for_names_get_a_note():
    text = "3\n" + table("{group},{three},{ballot}", order=MIXED).replace(",", " ")
    assert "each group lacks a member" in solvers.solve("ranking", text).notes[0]


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (table("{group},{three},{ballot}", order=MIXED), 1, "Column 1 holds the groups’ numbers"),
        ("3\n" + table("{group},{three},{ballot}"), 2, "names in 3 columns"),
        (table("2026/12/20 10:1{k},{three},{ballot}"), 1, "names in 3 columns"),
        (table("Red,{three},{ballot}", f"Team,A,B,C,{PLACES}"), 2, "names in 3 columns"),
        (table("Max,{names},{ballot}"), 1, "names in 5 columns"),
        (table("Max,{names},{ballot}", f"Leader,{MEMBERS},{PLACES}"), 2, "names in 5 columns"),
        (table("{names},Max,{ballot}", f"{MEMBERS},{PLACES}"), 2, "names in 5 columns"),
        (table("{ballot},{names}"), 1, "seem to be in columns 1 to 3"),
        ("3\n" + table("{ballot},{names}").replace(",", " "), 2, "seem to be in columns 1 to 3"),
        (table("{group},{ballot},{names}", f"Group,{PLACES},{MEMBERS}"), 2, "columns 2 to 4"),
        (table("{names},{ballot},{group}", order=MIXED), 1, "seem to be in columns 5 to 7"),
        (table().replace("Fay,", ""), 2, "this row has 3"),
        (table().replace("Fay", ""), 2, "but cell 2 is empty"),
        (table().replace("Fay", "Fay Wu"), 2, "“Fay Wu” holds a space"),
        (table().replace(",", " ").replace("Fay", "Fay Wu"), 2, "If a name has a space"),
        (table().replace("2,1,3", "2,l,3"), 2, "cell 6 is “l”"),
        (table().replace("2,1,3", "2,,3"), 2, "cell 6 is empty"),
        (table().replace("2,1,3", "2,3"), 2, "this has 2 groups"),
        (table().replace("2,1,3", "2,1,9"), 2, "9, which is no group"),
        (table().replace("Ann", "\ufffd"), 1, "wrong encoding"),
        (table(header="A,B,C,D,Group 1,Group 2,Group 3"), 1, "headed by groups"),
        (table(header="A,B,C,D,第1组,第2组,第3组"), 1, "headed by groups"),
        (table(header="A,B,C,D,Ann,Eve,Ian"), 1, "headed by groups"),
        (table(header="A,B,C,D,3rd,2nd,1st"), 1, "from best to worst"),
        (table("{group},{names},{ballot}", order=(1, 2, 2)), 3, "group 2 has a second row"),
        *[
            (
                table("{group},{names},{ballot}", head, MIXED).replace("1,Ann", cell),
                line,
                "column 1",
            )
            for head, line in [("", 2), (f"Group,{MEMBERS},{PLACES}", 3)]
            for cell in ("n/a,Ann", ",Ann", "1.0,Ann", "9,Ann")
        ],
        (table("{group}.0,{names},{ballot}", f"Which group?,{MEMBERS},{PLACES}"), 2, "“1.0”"),
        (table("B,{names},{ballot}", f"Group,{MEMBERS},{PLACES}"), 2, "“B”"),
        (table("two,{names},{ballot}", f"Group,{MEMBERS},{PLACES}"), 2, "“two”"),
        *[
            (table(header=MEMBERS + "".join(head.format(k) for k in "123")), 1, "headed by groups")
            for head in (
                ",Talk {}",
                ",Rank the projects [{}]",
                ",Rank of {}",
                ",Gruppe {}",
                ",Talk {} rank",
                ",Q5 [Talk {}]",
            )
        ],
        *[
            (table(cell + ",{names},{ballot}", f"Desk,{MEMBERS},{PLACES}", MIXED), 2, "may number")
            for cell in (
                "Team {group} - Cats",
                "{group} (Owls)",
                "A{group}",
                "10{group}",
                "Team {group} - Web3",
                "CS101-{group}",
            )
        ],
        (table(header="A,B,C,D,Team A,Team B,Team C"), 1, "headed by groups"),
        (table(header="A,B,C,D,Rank 3,Rank 2,Rank 1"), 1, "from best to worst"),
        (table(header="A,B,C,D,第三名,第二名,第一名"), 1, "from best to worst"),
        ("2\na b c d 1 2\ne f g h 2 1\ni j k l 2 1", None, "it has 3 rows"),
        ("2\na b c d 1 2 3\ne f g h 2 1", 2, "should list all 2 groups"),
        ("2\ta\tb\tc\td\t1\t2\n3\te\tf\tg\th\t2\t1", 2, "but here it has “3”"),
        ("A,B,C,D,1st,2nd,Score\na,b,c,d,1,2,90\ne,f,g,h,2,1,85", 2, "no column of numbers"),
        ("a,b,c,d,1,2,3\ne,f,g,h,2,1,3", None, "A row may be missing"),
        (table(header=f"{MEMBERS},Project 1,Project 2,Project 3"), 1, "headed by groups"),
        (table(header=f"{MEMBERS},Rank [Chess],Rank [Robot],Rank [Maps]"), 1, "headed by groups"),
        (table("{group},{names},{ballot}", order=(1, 3)), None, "Group 2 has none"),
        (table("{group},{names},{ballot}", order=(1, 2, 3, 2)), 4, "group 2 has a second row"),
        (table(header=f"{MEMBERS},Web3,Top 10,Marketplace"), 1, "headed by groups"),
        (table(header=f"{MEMBERS},Rank of Go,Rank of Maps,Rank of Chess"), 1, "headed by groups"),
        (table(header=f"{MEMBERS},Worst,Middle,Best"), 1, "from best to worst"),
        (table("Group three,{names},{ballot}", f"Group,{MEMBERS},{PLACES}"), 2, "“Group three”"),
        ("Input 1\nw x y z\nOutput 1\n1 w x y z\nInput 2\n1\na b c d 1", 2, "found “w”"),
        ("A,B,C,D,1st,2nd,Group\na,b,c,d,2,1,2\ne,f,g,h,1,2,1", 1, "the last columns"),
        ("A,B,C,D,Red,,Blue\na,b,c,d,2,,1\ne,f,g,h,2,,1", 1, "headed by groups"),
        ("A,B,C,D,Red,why,Blue,why\na,b,c,d,2,,1,\ne,f,g,h,2,,1,", 1, "headed by groups"),
        (table(header=f"{MEMBERS},Go,Maps,Chess,Comment"), 1, "headed by groups"),
        (table(header=f"{MEMBERS},1 - Go,2 - Maps,3 - Chess"), 1, "headed by groups"),
        (table(header=f"{MEMBERS},Talk One,Talk Two,Talk Three"), 1, "headed by groups"),
        (table("{names},{ballot},", f"{MEMBERS},Go,Maps,Chess,Comment"), 1, "headed by groups"),
        ("2,a,b,c,d,1,2\n1,e,f,g,,1,2", 2, "cell 5 is empty"),
        ("2\ta\tb\tc\td\t1\t2\n1\te\tf\tg\t\t1\t2", 2, "cell 5 is empty"),
        ("2,a,b,c,d,2,1\n1,e,f,g,h", 2, "a ballot should list all 2 groups"),
        ("A,B,C,D,Worst,Best\na,b,c,d,2,,1\ne,f,g,h,2,,1", 1, "from best to worst"),
        ("a,b,c,d,,1,2\ne,f,g,h,1,,2\ni,j,k,l,2,1,", 1, "cell 5 is empty"),
        ("A,B,C,D,1st,Score\na,b,c,d,1,2\ne,f,g,h,1,2", 1, "“Score” follows it"),
        ("A,B,C,D,2nd,,1st\na,b,c,d,2,,1\ne,f,g,h,2,,1", 1, "from best to worst"),
        ("3\na,b,c,d,1,,2\ne,f,g,h,1,2,3\ni,j,k,l,3,2,1", 2, "cell 6 is empty"),
        (table(order=(1, 2)), None, "A row may be missing"),
        (table(order=(1, 2), header="Name 1,Name 2,Name 3,Name 4,1,2,3"), None, "may be missing"),
        (table(order=(1, 2, 3, 3)).replace("2,3,1", "1,2,3"), None, "it has 4 rows"),
        ("4\n" + table().replace(",", " "), 1, "n is 4, but the ballots list 3 groups"),
        ("1\na b c d 1 x", 2, "“x” follows"),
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
    ("separator", "cell"), [(",", '"{}, {}, {}"'), ("\t", "{};{};{};"), (",", "{} {} {}")]
)
def test_a_ballot_may_stand_in_one_cell(separator, cell):
    rows = [
        [*names.split(","), cell.format(*ballot.split(","))]
        for names, ballot in zip(NAMES, BALLOTS, strict=True)
    ]
    assert solvers.solve("ranking", "\n".join(map(separator.join, rows))).output == ANSWER
