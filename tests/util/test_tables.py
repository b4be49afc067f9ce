"""Reading .xlsx like CSV, and writing CSV that a spreadsheet cannot execute."""

import csv
import io
import zipfile
from datetime import date, datetime, timedelta

import openpyxl
import pytest

from grader.submissions.roster import read_roster
from grader.util import workbooks
from grader.util.errors import UserError
from grader.util.tables import format_csv, read_table

HEADER = ["student", "value"]


def create_workbook(**rows_by_title):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in rows_by_title.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return workbook


def read_rows(path):
    table = read_table(path, lambda cells: "student" in cells, "")
    return {row.line: row.cells for row in table.rows}


def replace_in_sheet_xml(path, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = "xl/worksheets/sheet1.xml"
    members[name] = members[name].replace(b" />", b"/>").replace(b"<v></v>", b"<v/>")
    assert old in members[name]
    members[name] = members[name].replace(old, new)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.xlsx"


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (123456789012, "General", "123456789012"),
        (4821.0, "0.00", "4821"),
        (7, "00000", "00007"),
        ("007", "@", "007"),
        (7.5, "0", "7.5"),
        (0.1 + 0.2, "General", "0.3"),
        (0.8, "0%", "80%"),
        (8, '0" %"', "8"),
        (True, "General", "TRUE"),
        (date(2027, 3, 2), "DD/MM/YYYY", "2027-03-02"),
        (datetime(2027, 3, 2), "m/d/yy h:mm", "2027-03-02 00:00:00"),
        (datetime(2027, 3, 2, 16, 59, 59, 998000), "m/d/yy", "2027-03-02 17:00:00"),
        (timedelta(hours=36), "[h]:mm", "36 hours"),
        ("#N/A", "General", "#N/A"),
    ],
)
def test_cell_keeps_its_meaning(path, value, number_format, expected):
    workbook = create_workbook(Scores=[HEADER, ["ada", value]])
    workbook["Scores"]["B2"].number_format = number_format
    workbook.save(path)
    assert read_rows(path) == {2: ["ada", expected]}


def test_table_is_found_below_a_title_among_other_sheets(path):
    rows = [["Lab 1"], [], HEADER, ["ada", 1], [], ["ben"]]
    workbook = create_workbook(Notes=[["to do"]], Template=[HEADER], Scores=rows)
    workbook["Scores"].merge_cells("A1:B2")
    workbook.save(path)
    assert read_rows(path) == {4: ["ada", "1"], 6: ["ben", ""]}


def test_wrong_declared_dimension_drops_no_rows(path):
    create_workbook(Scores=[HEADER, ["ada", 1]]).save(path)
    replace_in_sheet_xml(path, b'ref="A1:B2"', b'ref="A1:A1"')
    assert read_rows(path) == {2: ["ada", "1"]}


def test_two_sheets_with_data_are_rejected(path):
    create_workbook(Old=[HEADER, ["ada", 1]], New=[HEADER, ["ada", 2]]).save(path)
    with pytest.raises(UserError, match=r"several sheets.*'Old', 'New'"):
        read_rows(path)


def test_value_merged_across_students_is_rejected(path):
    workbook = create_workbook(Scores=[HEADER, ["ada", "2 days"], ["ben"]])
    workbook["Scores"].merge_cells("B2:B3")
    workbook.save(path)
    with pytest.raises(UserError, match="line 2: the cells B2:B3 are merged"):
        read_rows(path)


@pytest.mark.parametrize(
    ("cell_xml", "expected"), [(b"><f>1+1</f><v>2</v>", "2"), (b' t="str"><f>""</f><v/>', "")]
)
def test_formula_needs_a_stored_result(path, cell_xml, expected):
    create_workbook(Scores=[HEADER, ["ada", "=1+1"]]).save(path)
    with pytest.raises(UserError, match="cell B2 of sheet 'Scores' has no stored result"):
        read_rows(path)
    replace_in_sheet_xml(path, b"><f>1+1</f><v/>", cell_xml)
    assert read_rows(path) == {2: ["ada", expected]}


def test_id_with_more_digits_than_a_spreadsheet_stores_is_rejected(path):
    create_workbook(Class=[["id", "name"], [12345678901234500, "Mara Quill"]]).save(path)
    with pytest.raises(UserError, match="its digits are lost"):
        read_roster(path)


@pytest.mark.parametrize("limit_name", ["MAX_UNPACKED_BYTES", "MAX_CELL_COUNT"])
def test_workbook_over_a_limit_is_rejected(path, monkeypatch, limit_name):
    create_workbook(Scores=[HEADER, ["ada", 1]]).save(path)
    monkeypatch.setattr(workbooks, limit_name, 3)
    with pytest.raises(UserError, match="more than the limit"):
        read_rows(path)


def test_table_above_a_wider_table_is_not_skipped_as_a_title(path):
    wider_table = "id,name,email\n2,Ivo Wren,iw@x.edu\n"
    path.write_text("Name,Intro to Python\nTerm,Spring\n" + wider_table)
    assert [person.name for person in read_roster(path).entries] == ["Ivo Wren"]
    path.write_text("id,name\n1,Mara Quill\n" + wider_table)
    with pytest.raises(UserError, match="line 3: is a second header, after the one on line 1"):
        read_roster(path)


FORMULAS = ["=1+1", "x;=1+1;", 'x;"@A1', "x\t+A1", "x\n-A1", "x; =A1", "a;=1;=2"]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_delimiter_exposes_a_formula(delimiter):
    text = format_csv([cell, cell] for cell in [*FORMULAS, "x\r=A1", "\t=A1"])
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    assert not [c for row in rows for c in row if c.strip().startswith(("=", "+", "-", "@"))]


def test_control_characters_are_escaped_and_numbers_are_unchanged():
    row = ["ben\x1b[2J\0", "\u202eada", "-1.5", "-", "Zoë; late"]
    assert format_csv([row]) == "ben\\x1b[2J\\x00,\\u202eada,-1.5,-,Zoë; late\r\n"


def test_escaped_text_reads_back_unchanged(path):
    path.write_bytes(format_csv([HEADER, *(["ada", cell] for cell in FORMULAS)]).encode())
    assert [cells[1] for cells in read_rows(path).values()] == FORMULAS


@pytest.mark.parametrize("is_workbook", [False, True])
@pytest.mark.parametrize(
    ("text", "header_line"),
    [
        ("ada,2 days\nstudent,value\nzoe,1 day", 2),
        ("zoe,2 days\nstudent,value\nada1,1 day", 2),
        ("9,1\n10,2\nstudent,value", 3),
        ("ada,,5\nstudent,value,bonus\nzoe,1 day,", 2),
        ("zoe,1\nada,2\nstudent,value\nben,3", 3),
        ("ada\nben\nstudent\nzoe", 3),
    ],
)
def test_data_row_above_the_header_is_rejected(path, is_workbook, text, header_line):
    if is_workbook:
        create_workbook(Scores=csv.reader(text.splitlines())).save(path)
    else:
        path.write_text(text)
    with pytest.raises(UserError, match=f"line 1: .* above the header on line {header_line},"):
        read_rows(path)


@pytest.mark.parametrize(
    "title", ["Lab 1,", "Lab 1, spring", "Exported:,2027-03-02", "Exported,2027-03-02\n", "a,b,c"]
)
def test_title_above_the_header_is_skipped(path, title):
    path.write_text(f"{title}\nstudent,value\nada,2\nzoe,1\nben,3\n")
    assert [cells[0] for cells in read_rows(path).values()] == ["ada", "zoe", "ben"]
