"""From results.json to a gradebook, through the command."""

import csv
import html
import os
import zipfile

import msgspec
import pytest
from click.testing import CliRunner
from helpers import ROOT, run_in_process, write_files

from grader.cli.app import app
from grader.grading.adjustments import read_adjustments
from grader.results.records import ClassResults, StudentRecord

SETTINGS = "assignments:\n  lab: {title: Lab 1, exercises: [total, largest]}\n  later:\n"
CANVAS = """\
\ufeffStudent;ID;SIS User ID;SIS Login ID;Section;Notes;Lab 1 (7712);Lab 2 (7713);Final Score
;;;;;;Manual Posting;;
    Points Possible;;;;;;50,00;10,00;(read only)
"Quill, Mara";4821;007;mq;A;;;9,50;
"Wren, Ivo";4822;008;iw;A;;12,00;;
=Odo();4823;009;op;A;;;;
"Ash, Uma";4824;010;ua;A;;;;
"""
WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 1,Mara Quill,mq@x.edu,Submitted,,100.00,Yes,"Tuesday, 2 March 2027, 9:07 PM",-,
Participant 2,Ivo Wren,iw@x.edu,No submission,,100.00,Yes,-,-,See me
"""


def create_record(score, name="", **fields):
    return StudentRecord(score, 20, {}, name=name, **fields)


@pytest.fixture
def run_export(make_course, tmp_path):
    def run(students, *arguments, gradebook=None, extra_files=None):
        course = make_course(SETTINGS)
        adjustments = read_adjustments(course, course.get_assignment("lab"))
        results = ClassResults(
            1,
            students,
            assignment="lab",
            title="Lab 1",
            adjustments=str(adjustments.path),
            basis=adjustments.basis,
        )
        write_files(
            course.root,
            {"results/lab/results.json": msgspec.json.encode(results)} | (extra_files or {}),
        )
        if gradebook:
            (tmp_path / "book.csv").write_text(gradebook, "utf-8")
            arguments += ("--gradebook", tmp_path / "book.csv")
        output_directory = tmp_path / "out.csv"
        process = CliRunner().invoke(
            app,
            [*map(str, ("export", "--course", course.root, "--out", output_directory, *arguments))],
        )
        return process, read_rows(output_directory) if output_directory.exists() else None

    return run


def read_rows(path):
    return [*csv.reader(path.read_text("utf-8").splitlines())]


def test_canvas_export_has_one_score_column_and_only_scored_students(run_export):
    students = {
        "4821": create_record(13.33, ids={"canvas": "4821"}),
        "008": create_record(None),
        "op": create_record(0),
        "Uma Ash": create_record(None, excused=True),
        "stranger": create_record(20),
    }
    process, rows = run_export(students, "canvas", "--assignment", "lab", gradebook=CANVAS)
    assert rows == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (7712)"],
        ["    Points Possible", "", "", "", "", "50.00"],
        ["Quill, Mara", "4821", "007", "mq", "A", "33.33"],
        ["'=Odo()", "4823", "009", "op", "A", "0.00"],
        ["Ash, Uma", "4824", "010", "ua", "A", "EX"],
    ]
    for message in ("no mark yet: 008", "gradebook: stranger", "scaled from 20"):
        assert message in process.output


def test_canvas_export_without_a_gradebook(run_export):
    students = {
        "4821": create_record(7.5, "quillmara", ids={"canvas": "4821"}),
        "007": create_record(1),
        "x": create_record(None),
    }
    assert run_export(students, "canvas", "--assignment", "lab")[1][1:] == [
        ["    Points Possible", "", "", "", "", "20.00"],
        ["quillmara", "4821", "", "", "", "7.50"],
        ["007", "", "007", "007", "", "1.00"],
    ]


def test_moodle_worksheet_changes_only_grades_and_comments(run_export):
    students = {
        "1": create_record(21, "Mara Quill", ids={"moodle": "1"}, comments=["a < b"]),
        "2": create_record(None, "Ivo Wren", ids={"moodle": "2"}),
    }
    process, rows = run_export(students, "moodle", "--assignment", "lab", gradebook=WORKSHEET)
    expected = [*csv.reader(WORKSHEET.splitlines())]
    expected[1][4], expected[1][9] = "100.00", "a &lt; b"
    assert rows == expected
    assert "cut to the maximum: 1" in process.output


@pytest.mark.parametrize(
    ("format_name", "gradebook", "row"),
    [
        ("moodle", WORKSHEET.replace("100.00", "100"), ["Submitted", "25.00", "100"]),
        (
            "canvas",
            "Lab 1 (1),Section,ID,Student\n100,,,Points Possible\n,A,1,Mara Quill\n",
            ["Mara Quill", "1", "A", "25.00"],
        ),
    ],
)
def test_resaved_gradebook_keeps_its_maximum(run_export, format_name, gradebook, row):
    _, rows = run_export(
        {"Mara Quill": create_record(5)}, format_name, "--assignment", "lab", gradebook=gradebook
    )
    assert (rows[1][3:6] if format_name == "moodle" else rows[2]) == row


def test_existing_formula_like_comment_is_not_overwritten(run_export):
    worksheet = WORKSHEET.replace("See me", "- see me")
    _, rows = run_export(
        {"mq": create_record(5)}, "moodle", "--assignment", "lab", gradebook=worksheet
    )
    assert (rows[0][-1], rows[1][4]) == ("Last modified (grade)", "25.00")


def test_comment_with_a_formula_displays_unchanged_in_moodle(run_export):
    comment = "-2 for style; =A1 and a <- b"
    students = {"mq": create_record(5, comments=[comment])}
    _, rows = run_export(students, "moodle", "--assignment", "lab", gradebook=WORKSHEET)
    assert html.unescape(rows[1][9]) == comment
    assert not set("=-") & set(rows[1][9])


def test_changed_score_requires_a_fresh_moodle_worksheet(run_export, tmp_path):
    worksheet = write_files(tmp_path, {"worksheet.csv": WORKSHEET}) / "worksheet.csv"
    arguments = ("moodle", "--assignment", "lab", "--gradebook", worksheet)
    assert run_export({"mq": create_record(5)}, *arguments)[0].exit_code == 0
    # Moodle accepts a student's first grade from any download.
    assert (
        run_export({"mq": create_record(5), "iw": create_record(1)}, *arguments)[0].exit_code == 0
    )
    process, rows = run_export({"mq": create_record(6), "iw": create_record(1)}, *arguments)
    assert (process.exit_code, rows[1][4]) == (2, "25.00")
    assert "Download a fresh worksheet" in " ".join(process.output.split())
    os.utime(worksheet, (0, worksheet.stat().st_mtime + 60))
    process, rows = run_export({"mq": create_record(6), "iw": create_record(1)}, *arguments)
    assert (process.exit_code, rows[1][4]) == (0, "30.00")


def test_canvas_column_with_a_reserved_phrase_is_addressed_by_its_id(run_export):
    gradebook = CANVAS.replace("Lab 1 (7712)", "Lab Final Grade (7712)")
    arguments = ("canvas", "--assignment", "lab", "--column", "Lab Final Grade")
    process, rows = run_export({"mq": create_record(5)}, *arguments)
    assert (process.exit_code, rows) == (2, None)
    _, rows = run_export({"mq": create_record(5)}, *arguments, gradebook=gradebook)
    assert (rows[0][-1], rows[2][-1]) == ("Lab final grade (7712)", "12.50")


def test_localized_worksheet_is_filled(run_export):
    worksheet = (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Zeit\n"
        'Teilnehmer/in1,Mara Quill,mq@x.edu,Abgegeben,,"10,00",Ja,-\n'
    )
    students = {"1": create_record(15, "Mara Quill", ids={"moodle": "1"})}
    assert (
        run_export(students, "moodle", "--assignment", "lab", gradebook=worksheet)[1][1][4]
        == "7.50"
    )


def test_moodle_grade_import_is_never_keyed_by_participant_id(run_export):
    students = {
        "1": create_record(15, "Mara Quill", ids={"moodle": "1"}),
        "2": create_record(None, "Ivo Wren", ids={"moodle": "2"}),
    }
    process, rows = run_export(students, "moodle", "--assignment", "lab")
    assert (process.exit_code, rows) == (2, None)
    assert "Download grading worksheet" in process.output
    gradebook_source = (
        "First name,Last name,ID number,Email address,Assignment: Lab 1 (Real),Total\n"
    )
    gradebook_source += "Ivo,Wren,1,iw@x.edu,-,-\nMara,Quill,007,MQ@x.edu,-,-\n"
    assert run_export(students, "moodle", "--assignment", "lab", gradebook=gradebook_source)[1] == [
        ["First name", "Last name", "ID number", "Email address", "Assignment: Lab 1 (Real)"],
        ["Mara", "Quill", "007", "MQ@x.edu", "15.00"],
    ]


@pytest.mark.parametrize(
    ("arguments", "extra_files", "message"),
    [
        ((), {}, "Name one with --assignment: lab, later"),
        (("--assignment", "later"), {}, "does not exist. Run `grader grade"),
        (("--assignment", "lab", "--column", "Lab 3"), {}, "has no column 'Lab 3'"),
        (
            ("--assignment", "lab"),
            {"adjustments.csv": "student,assignment,bonus\nmq,lab,1"},
            "out of date",
        ),
        (("--assignment", "lab"), {"results/lab/results.json": '{"format": 2}'}, "has format 2"),
        (("--assignment", "lab"), {"results/lab/results.json": "{"}, "is damaged"),
        (
            ("--assignment", "lab"),
            {"results/lab/results.json": '{"format": 1, "students": {}, "assignment": "later"}'},
            "holds the marks for 'later'",
        ),
    ],
)
def test_stale_or_mismatched_results_are_not_exported(run_export, arguments, extra_files, message):
    process, rows = run_export(
        {"mq": create_record(5)}, "canvas", *arguments, gradebook=CANVAS, extra_files=extra_files
    )
    assert (process.exit_code, rows) == (2, None)
    assert message in process.output


def test_assignment_is_exported_from_the_last_whole_course_output(make_course, tmp_path):
    settings = "assignments:\n  lab: {exercises: [total]}\n  later: {exercises: [largest]}\n"
    root = make_course(settings, "student,assignment,bonus\nada,lab,-1\n").root
    (root / "quizzes/basics.yaml").unlink()
    stub = (root / "exercises/largest.py").read_bytes()
    write_files(tmp_path, {"in/ada/total.py": "total = sum\n", "in/ada/largest.py": stub})
    run_in_process("grade", tmp_path / "in", "--out", tmp_path / "elsewhere", cwd=root)
    run_in_process("export", "canvas", "--assignment", "lab", "--out", "up.csv", cwd=root)
    assert [row[-1] for row in read_rows(root / "up.csv")] == ["lab", "10.00", "9.00"]
    process = run_in_process(
        "export", "canvas", "--assignment", "later", "--out", "no.csv", cwd=root
    )
    assert process.returncode == 2
    assert "holds nobody's work on 'later'" in process.stderr


def test_input_gradebook_is_never_overwritten(run_export, tmp_path):
    gradebook_source = tmp_path / "book.csv"
    process, _ = run_export(
        {"mq": create_record(5)},
        "canvas",
        "--assignment",
        "lab",
        "--out",
        gradebook_source,
        gradebook=CANVAS,
    )
    assert (process.exit_code, gradebook_source.read_text("utf-8")) == (2, CANVAS)


def test_canvas_download_is_graded_and_exported(make_course, make_zip, tmp_path):
    course = make_course(SETTINGS)
    download = {
        "quillmara_4821_1_total-1.py": "def total(xs): return sum(xs)",
        "wrenivo_4822_2_a.zip": "?",
    }
    write_files(course.root, {"down.zip": make_zip(download), "book.csv": CANVAS})
    graded = run_in_process(
        "grade", "down.zip", "--assignment", "lab", "--roster", "book.csv", cwd=course.root
    )
    process = run_in_process(
        "export", "canvas", "--assignment", "lab", "--out", "up.csv", cwd=course.root
    )
    assert (graded.returncode, process.returncode) == (1, 0), graded.stderr + process.stderr
    assert read_rows(course.root / "up.csv")[2:] == [
        ["Quill, Mara", "4821", "007", "mq", "A", "25.00"]
    ]
    assert "Nobody handed in largest" in process.stdout


@pytest.mark.parametrize(
    ("format_name", "member"),
    [("gradescope", "run_autograder"), ("anki", "collection.anki2"), ("moodle-xml", None)],
)
def test_course_formats_are_exported(tmp_path, format_name, member):
    output_directory = tmp_path / "new" / "file"
    arguments = [
        "export",
        format_name,
        "--course",
        str(ROOT),
        "--assignment",
        "clustering",
        "--out",
        str(output_directory),
    ]
    process = CliRunner().invoke(app, arguments)
    assert process.exit_code == 0, process.output
    if member:
        with zipfile.ZipFile(output_directory) as archive:
            assert member in archive.namelist()
    else:
        assert "<question " in output_directory.read_text("utf-8")
