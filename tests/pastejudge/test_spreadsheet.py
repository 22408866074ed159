import csv
import io
from random import Random

import pytest

from pastejudge.spreadsheet import csv_text


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("=2+2", "'=2+2"),
        ("@a", "'@a"),
        ("-3", "'-3"),
        ("a;=2+2;+1", "a;'=2+2;'+1"),
        ("\t=1", "'\t=1"),
        ("a-b=c;d", "a-b=c;d"),
        ("张三,O'Neil", '"张三,O\'Neil"'),
        (-3, "-3"),
        (0.25, "0.25"),
    ],
)
def test_only_what_could_be_a_formula_is_changed(cell, written):
    assert csv_text([[cell]]) == written + "\r\n"


@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_is_a_formula_whichever_delimiter_it_is_split_on(delimiter):
    rng = Random(0)
    for _ in range(3000):
        row = ["".join(rng.choices('=+-@;," \t\r\na', k=rng.randint(0, 6))) for _ in range(3)]
        for cells in csv.reader(io.StringIO(csv_text([row]), newline=""), delimiter=delimiter):
            assert not any(cell.lstrip(" \t").startswith(tuple("=+-@")) for cell in cells), row
