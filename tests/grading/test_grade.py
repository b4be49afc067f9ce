"""`grader grade`, as a teacher runs it."""

import csv
import json
import shutil

import pytest
from grading.sample import (
    CORRECT_DOUBLE,
    CORRECT_FILES,
    COURSE_FILES,
    TWO_ASSIGNMENTS,
    WRONG_DOUBLE,
    create_class,
    disable_landlock,
    read_outputs,
    read_scores,
    read_students,
    run_grade,
    start_grade,
)
from helpers import ROOT, run_grader, run_in_process, write_files

SUBMISSIONS = {
    "ada": CORRECT_FILES,
    "Ada": CORRECT_FILES | {"double.py": WRONG_DOUBLE},
    "CON": {"double.py": "def double(x)\n"},
    "=cmd|' <b>\x1b[2J": CORRECT_FILES | {"notes.txt": "private notes"},
}
ROSTER = "name,username\nAda Quill,quill\nBo Thistle,bo\n"


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    root = create_class(tmp_path_factory.mktemp("graded") / "course", SUBMISSIONS)
    # A subprocess has its own hash seed, on which the outputs must not depend.
    process = run_grade(root, "--jobs", "3", run=run_grader)
    return root.rename(root.with_name("pristine")), process


@pytest.fixture
def graded_root(graded_once):
    """A fresh copy of the graded course, at its original path."""
    root = shutil.copytree(graded_once[0], graded_once[0].with_name("course"))
    yield root
    shutil.rmtree(root)


def read_grade_rows(output_directory):
    with (output_directory / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_results_json_has_the_documented_structure(graded_root):
    results = json.loads((graded_root / "results/results.json").read_bytes())
    student = results["students"]["Ada"]
    double = student["exercises"]["double"]
    assert (results["format"], student["score"], student["max_score"]) == (1, 15.0, 20.0)
    assert (double["status"], double["score"], double["max_score"]) == ("failed", 5.0, 10.0)
    assert double["tests"] == [
        {"name": "test_two", "status": "passed"},
        {"name": "test_large", "status": "failed"},
    ]
    assert (double["example"]["call"], double["mistake"]) == ("double(3)", None)
    broken_results = results["students"]["CON"]["exercises"]
    assert [exercise["status"] for exercise in broken_results.values()] == ["error", "missing"]


def test_outputs_are_identical_for_any_job_count(graded_root):
    run_grade(graded_root, "--jobs", "1", "--out", "again")
    assert read_outputs(graded_root / "again") == read_outputs(graded_root / "results")


def test_student_keys_are_escaped_and_get_separate_feedback_files(graded_once):
    root, process = graded_once
    pages = [page.read_text("utf-8") for page in (root / "results/feedback").iterdir()]
    assert len(pages) == len(SUBMISSIONS)
    assert sum("notes.txt" in page for page in pages) == 1
    for text in (*pages, process.stdout):
        assert "\x1b" not in text
        assert "31337" not in text
    assert not any("<b>" in page for page in pages)
    assert sorted(key[:2] for key in read_grade_rows(root / "results")) == ["'=", "Ad", "CO", "ad"]


def test_unchanged_regrade_starts_no_engine_and_rewrites_no_file(graded_root):
    def read_inodes():
        return {path: path.stat().st_ino for path in graded_root.glob("results/**/*")}

    before = read_inodes()
    # An Engine would fail its confinement self-test.
    process = start_grade(graded_root, preexec_fn=disable_landlock)
    assert "Reused earlier results for 4 students" in process.communicate()[0]
    assert read_inodes() == before


def test_regrade_handles_a_changed_file_and_a_removed_student(graded_root):
    write_files(graded_root, {"in/Ada/double.py": CORRECT_DOUBLE + "# fixed\n"})
    shutil.rmtree(graded_root / "in/CON")
    previous_outputs = read_outputs(graded_root / "results")
    output = " ".join(run_grade(graded_root).stdout.split())
    assert "Reused earlier results for 2 students" in output
    assert "no work from 1 student (CON)" in output
    backups = read_outputs(graded_root / "results/kept")
    assert backups.pop("grades.1.csv") == previous_outputs["grades.csv"]
    assert backups.pop("results.1.json") == previous_outputs["results.json"]
    assert [name[:12] for name in backups] == ["feedback/CON"]
    assert set(read_scores(graded_root / "results").values()) == {20.0}
    assert len([*graded_root.glob("results/feedback/*")]) == 3


@pytest.mark.parametrize("options", [[], ["--roster", "roster.csv"]])
def test_single_student_download_does_not_replace_class_results(graded_root, options):
    write_files(
        graded_root,
        {"late/dee/double.py": CORRECT_DOUBLE, "roster.csv": "username\nada\nCON\ndee\n"},
    )
    previous_outputs = read_outputs(graded_root / "results")
    process = run_in_process("grade", "late", *options, cwd=graded_root)
    assert process.returncode == 2
    assert "holds the marks of 4 students" in process.stderr
    assert "\x1b" not in process.stderr
    assert read_outputs(graded_root / "results") == previous_outputs


def test_regrade_prepares_only_pending_exercises_and_updates_feedback(tmp_path):
    marker_path = tmp_path / "collected"
    suite = (
        COURSE_FILES["solutions/halve/test_halve.py"] + f"open({str(marker_path)!r}, 'w').close()\n"
    )
    importing_solution = "from double import double\ndef halve(x):\n    return double(x) / 4\n"
    students = {"bo": {"double.py": WRONG_DOUBLE, "halve.py": importing_solution}}
    root = create_class(tmp_path / "course", students, {"solutions/halve/test_halve.py": suite})
    run_grade(root)
    assert "Mend double.py first" in (root / "results/feedback/bo.md").read_text("utf-8")
    lenient_suite = "from double import double\ndef test_two():\n    assert double(2) == 4\n"
    write_files(root, {"solutions/double/test_double.py": lenient_suite})
    run_grade(root)
    assert "Mend double.py first" not in (root / "results/feedback/bo.md").read_text("utf-8")
    marker_path.unlink()
    write_files(root, {"in/cy/double.py": CORRECT_DOUBLE})
    run_grade(root)
    assert not marker_path.exists()


def test_corrupt_cache_does_not_change_outputs(graded_root):
    before = read_outputs(graded_root / "results")
    for path in (graded_root / "results/.grading").iterdir():
        path.write_bytes(bytes(range(256)))
    run_grade(graded_root)
    assert read_outputs(graded_root / "results") == before


def test_edited_outputs_are_backed_up(graded_root):
    output_directory = graded_root / "results"
    before = read_outputs(output_directory)
    write_files(
        output_directory,
        {"feedback/ada.md": "Well done!", "feedback/mine.md": "a", "notes.txt": "b"},
    )
    assert "results/kept/feedback/ada.1.md" in run_grade(graded_root).stdout
    teacher_files = {
        "kept/feedback/ada.1.md": b"Well done!",
        "feedback/mine.md": b"a",
        "notes.txt": b"b",
    }
    assert read_outputs(output_directory) == before | teacher_files


def test_outputs_show_raw_score_changes_and_final_score(tmp_path):
    adjustments = "student,exercise,override,comment\nquill,double,9,=Nearly *right*\n"
    teacher_files = {"in/out/adjustments.csv": adjustments, "in/out/class.csv": ROSTER}
    create_class(tmp_path, {"quill": {"double.py": WRONG_DOUBLE}}, teacher_files)
    process = run_grade(tmp_path, "--out", "in/out", "--roster", "in/out/class.csv")
    output_directory = tmp_path / "in/out"
    assert read_scores(output_directory) == {"quill": 9.0, "bo": None}
    row, change = (
        read_grade_rows(output_directory)["quill"],
        "The mark for double was set to 9, from 5.",
    )
    assert (row["raw_score"], row["changes"], row["score"]) == ("5", change, "9")
    assert (
        read_grade_rows(output_directory)["bo"]["score"],
        read_grade_rows(output_directory)["bo"]["double"],
    ) == ("", "")
    assert f"| Raw mark | 5 |\n| {change} | 5 to 9 |\n| **Final mark** | **9 / 20** |" in (
        output_directory / "feedback/quill.md"
    ).read_text("utf-8")
    assert "Ada Quill 5 - 5 9 override" in " ".join(process.stdout.split())
    assert "Nobody handed in halve" in process.stdout
    assert {name: (tmp_path / name).read_text("utf-8") for name in teacher_files} == teacher_files


def test_broken_suite_gives_no_score_and_a_teacher_only_reason(tmp_path):
    suite = "from halve import halve\ndef test_four():\n    assert halve(4) == 271828\n"
    create_class(tmp_path, {"ada": CORRECT_FILES}, {"solutions/halve/test_halve.py": suite})
    process = run_grade(tmp_path, status=1)
    ada = read_students(tmp_path / "results")["ada"]
    assert [ada["score"], *(exercise["score"] for exercise in ada["exercises"].values())] == [
        None,
        10.0,
        None,
    ]
    assert read_grade_rows(tmp_path / "results")["ada"]["score"] == ""
    assert "test_four" in process.stdout
    assert "test_four" not in (tmp_path / "results/feedback/ada.md").read_text("utf-8")


def test_assignments_do_not_overwrite_each_others_outputs(tmp_path):
    create_class(tmp_path, {"ada": CORRECT_FILES}, {"course.yaml": TWO_ASSIGNMENTS})
    run_grade(tmp_path, "--assignment", "one")
    before = read_outputs(tmp_path / "results/one")
    rejected = run_grade(tmp_path, "--assignment", "two", "--out", "results/one", status=2)
    assert "holds the results of the assignment 'one'" in rejected.stderr
    run_grade(tmp_path)
    assert read_outputs(tmp_path / "results/one") == before
    assert [
        read_scores(tmp_path / output_directory)["ada"]
        for output_directory in ("results/one", "results")
    ] == [10, 20]


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"out/thesis.tex": "x"}, [], "holds other files (thesis.tex)"),
        ({"out/results.json": "[]"}, [], "holds other files (results.json)"),
        ({"out": "x"}, [], "is a file"),
        ({"file": "x"}, ["--out", "file/out"], "cannot be written"),
        ({}, ["--out", "in"], "is where the outputs would go"),
        ({}, ["--out", "exercises/out"], "lies in the course's exercises/"),
        ({"out/grades.csv": ROSTER}, ["--roster", "out/grades.csv"], "where the outputs would go"),
        ({"adjustments.csv": "student,override\nada,lots\n"}, [], "adjustments.csv, line 2"),
        ({"adjustments.csv": "", "out/adjustments.csv": ""}, [], "Name one with --adjustments"),
    ],
)
def test_invalid_input_prints_one_error_and_changes_no_file(tmp_path, files, options, message):
    create_class(tmp_path, {"ada": CORRECT_FILES}, files)
    before = read_outputs(tmp_path), set(tmp_path.rglob("*"))
    process = run_grade(tmp_path, "--out", "out", *options, status=2)
    assert message in process.stderr
    assert process.stderr.count("\n") == 1
    assert (read_outputs(tmp_path), set(tmp_path.rglob("*"))) == before


def test_missing_confinement_is_an_error_that_lists_alternatives(tmp_path):
    marker_path = tmp_path / "ran"
    create_class(
        tmp_path, {"ada": {"double.py": f"open({str(marker_path)!r}, 'w')\n{CORRECT_DOUBLE}"}}
    )
    process = start_grade(tmp_path, preexec_fn=disable_landlock)
    message = process.communicate()[1]
    assert process.returncode == 2
    assert all(advice in message for advice in ("WSL2", "Linux host", "--no-sandbox"))
    assert not marker_path.exists()
    assert not (tmp_path / "results").exists()
    start_grade(tmp_path, "--no-sandbox", preexec_fn=disable_landlock).communicate()
    assert marker_path.exists()
    assert read_scores(tmp_path / "results") == {"ada": 10.0}


def test_large_class_prints_a_summary_table(tmp_path):
    create_class(tmp_path, {f"s{number}": {"double.py": WRONG_DOUBLE} for number in range(40)})
    output = run_grade(tmp_path).stdout
    assert "double 0 40 0 0 5 / 10" in " ".join(output.split())
    assert output.count("\n") < 20


@pytest.mark.parametrize(("count_quizzes", "total"), [("false", 10.0), ("true", 11.0)])
def test_quiz_has_a_column_and_counts_only_with_count_quizzes(tmp_path, count_quizzes, total):
    course = {
        "course.yaml": f"count_quizzes: {count_quizzes}\n"
        + TWO_ASSIGNMENTS.replace("]}", "], quizzes: [q]}"),
        "quizzes/q.yaml": "questions: [{id: a, question: 2 is even, answer: true, explanation: x}]",
        "exercises/double.py": CORRECT_DOUBLE,
    }
    create_class(tmp_path, {"bo": CORRECT_FILES}, course)
    run_in_process("quiz", "q", cwd=tmp_path, stdin="true\n")
    run_in_process("submit", "--student", "ada", "--out", "in/ada.zip", cwd=tmp_path)
    run_grade(tmp_path, "--assignment", "one")
    rows = read_grade_rows(tmp_path / "results/one")
    assert (rows["ada"]["quiz:q"], rows["bo"]["quiz:q"]) == ("1", "")
    assert read_scores(tmp_path / "results/one") == {"ada": total, "bo": 10.0}


def test_sample_class_gets_the_documented_results(tmp_path):
    run_in_process("init", tmp_path / "course", cwd=tmp_path)
    examples = ROOT / "examples"
    options = ("--roster", examples / "roster.csv", "--adjustments", examples / "adjustments.csv")
    process = run_in_process(
        "grade", examples / "submissions", "--assignment", "core", *options, cwd=tmp_path / "course"
    )
    assert process.returncode == 0, process.stderr
    students = read_students(tmp_path / "course/results/core")
    assert (students["aquill"]["score"], students["ibramble"]["score"]) == (50.0, None)
    assert students["efennel"]["exercises"]["knn"]["status"] == "error"
    assert students["gnettle"]["exercises"]["knn"]["status"] == "passed"
    assert students["cmarrow"]["exercises"]["gini"]["example"]["call"] == "gini([])"
    assert "timeout" in {
        test["status"] for test in students["dwren"]["exercises"]["split_search"]["tests"]
    }
