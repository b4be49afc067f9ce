"""`grader totals`, and each assignment's changes in a grading of the whole course."""

import csv
import shutil

import pytest
from click.testing import CliRunner
from grading.term_sample import get_scores

from grader.cli.totals import totals
from grader.course.assignments import Assignment
from grader.grading.totals import Mark, combine_marks
from grader.util.errors import UserError


def run_totals(term, *options):
    path = term.root / "totals.csv"
    arguments = ["--course", str(term.root), "--out", str(path), *options]
    result = CliRunner().invoke(totals, arguments, catch_exceptions=False)
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert header == ["student", "name", "hw3", "hw2", "hw1", "score", "max_score"]
    return result, {row[0]: ",".join(row[1:]) for row in rows}


@pytest.mark.parametrize(
    ("entries", "drop_count", "expected"),
    [  # Each entry is (score, max_score, assignment settings).
        ([(5, 10, {}), (30, 40, {})], 0, (35, 50)),
        ([(9, 10, {}), (20, 40, {})], 1, (9, 10)),
        ([(5, 10, {}), (20, 40, {}), (10, 10, {})], 1, (15, 20)),
        ([(5, 10, {}), (8, 10, {})], 5, (8, 10)),
        ([(5, 10, {}), (2, 10, {"is_droppable": False}), (9, 10, {})], 1, (11, 20)),
        ([(5, 10, {"weight": 30}), (40, 40, {"weight": 70})], 0, (85, 100)),
        ([(4, 10, {}), (40, 40, {"weight": 2}), (0, 10, {})], 1, (80, 100)),
        ([(5, 10, {}), (9, 10, {}), (2, 0, {})], 1, (11, 10)),
    ],
)
def test_marks_combine_by_points_or_by_weight(entries, drop_count, expected):
    marks = [
        (Assignment(str(index), "", (), (), **settings), Mark("marked", score, max_score))
        for index, (score, max_score, settings) in enumerate(entries)
    ]
    is_weighted = any(assignment.weight for assignment, _ in marks)
    assert combine_marks(marks, drop_count, is_weighted)[:2] == expected


def test_totals_include_changes_and_never_turn_an_unknown_mark_into_zero(term):
    rows = "ada,hw2,1.5,,\nexcused,hw2,,yes,\npaper,hw2,,,7\npartial,hw2,2,,"
    term.write({"adjustments.csv": f"student,assignment,bonus,excused,override\n{rows}"})
    term.submit("ada", "hw1", 10, days_late=2, owner={"name": "=Łucja"})
    term.submit("ada", "hw2", 8)
    term.submit("ada", "hw3", 6)
    for key in ("absent", "excused", "paper", "partial", "error"):
        term.submit(key, "hw1", 10)
        term.submit(key, "hw3", None if key == "error" else 5)
    for name in term.course.assignments:
        term.grade(name)
    result, rows = run_totals(term)
    assert rows == {
        "ada": "'=Łucja,6,9.5,8,23.5,30",
        "absent": ",5,,10,15,30",
        "excused": ",5,excused,10,15,20",
        "paper": ",5,7,10,22,30",
        "partial": ",5,,10,,",
        "error": ",,,10,,",
    }
    assert result.exit_code == 1
    assert "counts as 0: absent, error" in result.output
    term.configure("drop_lowest: 1", hw1="weight: 3")
    _, rows = run_totals(term)
    assert (rows["absent"], rows["excused"]) == (",5,,10,87.5,100", ",5,excused,10,100,100")


def test_missing_or_stale_assignment_leaves_no_total(term):
    for name in ("hw1", "hw2"):
        term.submit("ada", name, 8)
        term.grade(name)
    result, rows = run_totals(term)
    assert (result.exit_code, rows) == (1, {"ada": ",,8,8,,"})
    assert "hw3: missing" in result.output
    result, rows = run_totals(term, "--so-far")
    assert (result.exit_code, rows) == (0, {"ada": ",,8,8,16,20"})
    term.write({"adjustments.csv": "student,assignment,bonus\nada,hw2,1\n"})
    result, rows = run_totals(term, "--so-far")
    assert (result.exit_code, rows) == (1, {"ada": ",,,8,,"})
    assert "hw2: stale" in result.output
    with pytest.raises(UserError, match="Choose another --out"):
        run_totals(term, "--out", str(term.root / "results/hw1/grades.csv"))


def test_students_are_recognized_across_kinds_of_download_at_one_path(term):
    downloads = {
        "hw1": {
            "Ada Quill_11_assignsubmission_file/ex1.py": 1,
            "Bo Fen_12_assignsubmission_file/ex1.py": 2,
        },
        "hw2": {
            "Ada Quill_12_assignsubmission_file/ex2.py": 3,
            "Bo Fen_11_assignsubmission_file/ex2.py": 4,
        },
        "hw3": {"quillada_4821_993417_ex3.py": 5, "fenbo_11_993418_ex3.py": 6},
    }
    for name, scores in downloads.items():
        shutil.rmtree(term.root / "in", ignore_errors=True)
        term.write({f"in/{path}": f"score = {score}" for path, score in scores.items()})
        term.grade(name, "in")
    result, rows = run_totals(term)
    assert result.exit_code == 0
    assert {key: row.partition(",")[2] for key, row in rows.items()} == {
        "4821": "5,3,1,9,30",
        "11": "6,4,2,12,30",
    }


def test_student_who_cannot_be_recognized_has_no_total(term):
    term.write({"one/aquill/ex1.py": "score = 10", "two/quillada_4821_993417_ex2.py": "score = 10"})
    term.grade("hw1", "one")
    term.grade("hw2", "two")
    result, rows = run_totals(term, "--so-far")
    assert rows == {"aquill": ",,,10,,", "4821": "quillada,,10,,,"}
    assert "--roster" in result.output


def test_whole_course_grading_applies_each_assignments_changes(term):
    term.configure("slip_days: 1")
    files = {
        f"in/Lab_{key}_attempt_2027-02-10-12-00-00_ex{number}.py": "score = 10"
        for key in ("ada", "bob")
        for number in (1, 2, 3)
    }
    rows = "ada,hw2,0.5,,\nbob,hw1,,yes,\nbob,hw2,,,10\nada,hw1,,,,2027-02-10 12:00"
    header = "student,assignment,bonus,excused,override,handed_in"
    term.write(files | {"adjustments.csv": f"{header}\n{rows}"})
    records = term.grade(None, "in")
    assert get_scores(records) == {"ada": 28.5, "bob": 30}
    assert [change.kind for change in records["ada"].changes] == ["slip_days", "late", "bonus"]
    assert run_totals(term)[1] == {"ada": ",10,10.5,8,28.5,30", "bob": ",10,10,excused,20,20"}


def test_whole_course_results_do_not_pass_absent_work_off_as_marked(term):
    term.write({f"in/{path}.py": "score = 10" for path in ("ada/ex1", "ada/ex2", "bob/ex2")})
    term.grade(None, "in")
    result, rows = run_totals(term)
    assert rows == {"ada": ",,10,10,,", "bob": ",,10,,,"}
    assert "counts as 0: bob" in result.output


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("weight: 30%", "'hw3' needs a percentage"),
        ("weight: -1", "too small"),
        ("attempt: first", "expected latest or best"),
        ("max_attempts: 0", "too small"),
        ("drop_lowest: 1", "at the top level"),
    ],
)
def test_invalid_setting_is_refused(term, settings, message):
    term.configure(hw1=settings)
    with pytest.raises(UserError, match=message):
        term.grade("hw1")


def test_student_and_name_columns_are_a_roster(term):
    term.write(
        {"class.csv": "student,name\nada,Ada Quill\nbob,Bo Fen\n", "in/ada/ex1.py": "score = 9"}
    )
    records = term.grade("hw1", "in", "class.csv")
    assert {key: x.name for key, x in records.items()} == {"ada": "Ada Quill", "bob": "Bo Fen"}
