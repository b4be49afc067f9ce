"""Term marks where results directories, student keys, attempts and adjustments interact."""

import shutil
from datetime import timedelta

import pytest
from grading.term_sample import DUE_DATES, ScriptedSession, get_scores

from grader.course.deadlines import GradingPolicy
from grader.grading.adjustments import Adjustment
from grader.grading.assignment_total import sum_parts
from grader.grading.options import create_grading_options
from grader.grading.pipeline import grade_class
from grader.grading.totals import compute_term_totals
from grader.results.models import ExerciseResult
from grader.results.records import StudentRecord
from grader.results.reviews import ExerciseReview, ScoredItem
from grader.submissions import limits
from grader.submissions.lms_status import read_worksheet_statuses
from grader.submissions.roster import read_roster
from grader.util.errors import UserError


def grade_directories(term, name, scores, label="", adjustments=""):
    """Grade a plain directory for each key of `scores`, into an --out named after `label`."""
    label = label or name
    for key, score in scores.items():
        term.write({f"in/{label}/{key}/ex{name[-1]}.py": f"score = {score}\n"})
    if adjustments:
        term.write({f"out/{label}/adjustments.csv": adjustments})
    course, download, output = term.course, term.root / "in" / label, term.root / "out" / label
    options = create_grading_options(course, name, download, output, None, ())
    with ScriptedSession(course, "none", 1, ()) as session:
        return grade_class(options, session, lambda _: lambda: None).results.students


def get_totals(term):
    rows = compute_term_totals(term.course, omits_ungraded=True).rows
    return {row.student.key: row.total.score for row in rows}


def test_work_graded_into_another_directory_never_counts_as_zero(term):
    term.configure("slip_days: 1")
    term.write({"adjustments.csv": "student,assignment,handed_in\nada,hw2,2027-02-15 12:00"})
    grade_directories(term, "hw1", {"ada": 10, "bo": 8})
    grade_directories(term, "hw1", {"cy": 6}, label="late")
    grade_directories(term, "hw1", {"cy": 6}, label="late")
    records = grade_directories(term, "hw2", {"ada": 5, "bo": 5, "cy": 5, "di": 5})
    assert records["ada"].score is None  # The slip day may have been spent on hw1.
    assert get_totals(term) == {"ada": None, "bo": None, "cy": 11, "di": 5}
    grade_directories(term, "hw1", {})
    assert get_totals(term) == {"ada": 15, "bo": 13, "cy": None, "di": 5}
    shutil.copytree(term.root / "in/late", term.root / "in/hw1", dirs_exist_ok=True)
    grade_directories(term, "hw1", {})
    assert get_totals(term) == {"ada": 15, "bo": 13, "cy": 11, "di": 5}


@pytest.mark.parametrize(
    ("first_keys", "second_keys", "expected"),
    [
        ("maria bo", "maria-lopez Bo", {"maria": 10, "maria-lopez": 5, "Bo": 15}),
        ("ada_quill 007", "Quill-Ada 7", {"Quill-Ada": 15, "7": 15}),
        ("a-ada a-bo", "b-ada b-bo", dict.fromkeys(["a-ada", "a-bo", "b-ada", "b-bo"])),
    ],
    ids=["one key inside another", "spelled differently", "renamed for each assignment"],
)
def test_directory_names_identify_students_only_when_certain(
    term, first_keys, second_keys, expected
):
    grade_directories(term, "hw1", dict.fromkeys(first_keys.split(), 10))
    grade_directories(term, "hw2", dict.fromkeys(second_keys.split(), 5))
    assert get_totals(term) == expected


def test_student_is_absent_from_a_download_in_which_everyone_is_recognized(term):
    term.write({"lms/Lab_ada_attempt_2027-02-06-12-00-00_ex1.py": "score = 10"})
    term.grade("hw1", "lms")
    grade_directories(term, "hw2", {"ada": 5, "bo": 5})
    assert get_totals(term) == {"ada": 15, "bo": 5}


def test_weight_of_zero_leaves_the_other_assignments_counted_by_points(term):
    term.configure(hw1="weight: 0")
    grade_directories(term, "hw1", {"ada": 10})
    grade_directories(term, "hw2", {"ada": 7})
    [row] = compute_term_totals(term.course, omits_ungraded=True).rows
    assert row.total[:2] == (7, 10)


@pytest.mark.parametrize("course_days", [0, 1])
def test_slip_days_granted_in_an_earlier_assignments_file_remain(term, course_days):
    term.configure(f"slip_days: {course_days}")
    header = "student,assignment,handed_in,slip_days\n"
    grade_directories(term, "hw1", {"ada": 10}, adjustments=f"{header}ada,hw1,2027-02-08 12:00,2")
    rows = f"{header}ada,hw2,2027-02-15 12:00,"
    record = grade_directories(term, "hw2", {"ada": 10}, adjustments=rows)["ada"]
    assert (record.score, record.slip_days_left) == (10, course_days)


@pytest.mark.parametrize(("overrides", "expected"), [({}, 20), ({"a": 9}, 18), ({"a": 11}, 21)])
def test_excusal_does_not_scale_up_an_extra_credit_item(overrides, expected):
    items = [ScoredItem("Style", 3, 4), ScoredItem("Flair", 2, 0)]
    results = {"a": ExerciseResult("passed", 6, 6), "b": ExerciseResult("missing", 0, 10)}
    record = StudentRecord(None, 0, results, reviews={"a": ExerciseReview("marked", 5, 4, items)})
    sum_parts(record, GradingPolicy(), Adjustment(excused={"b"}, overrides=overrides))
    assert (record.score, record.max_score) == (expected, 20)


def test_stored_attempts_show_the_students_own_paths_and_no_unused_due_date(term):
    owner = {"due": DUE_DATES["hw1"] - timedelta(days=1)}
    term.submit("ada", "hw1", 10, -3, owner=owner)
    term.submit("ada", "hw1", 4, -2, {"notes.txt": "text"}, owner=owner)
    assert term.grade("hw1")["ada"].source_paths == {"ex1.py": "ex1.py"}
    feedback = (term.root / "results/hw1/feedback/ada.md").read_text("utf-8")
    assert "Not graded: notes.txt" in feedback
    assert ".zip" not in feedback
    assert "due date" not in feedback
    term.write({"adjustments.csv": "student,exercise,file\nada,ex1,attempt 1/ex1.py"})
    assert get_scores(term.grade("hw1")) == {"ada": 10}


@pytest.mark.parametrize("path", ["new/ex1.py", "attempt 2/new/ex1.py"])
def test_chosen_file_applies_only_to_the_attempts_that_have_it(term, path):
    term.configure("attempt: best")
    for key, score in (("ada", 9), ("bo", 2)):
        term.submit(key, "hw1", 6, -3)
        term.submit(key, "hw1", 1, -2, {"new/ex1.py": f"score = {score}"})
    term.write({"adjustments.csv": f"student,exercise,file\nada,ex1,{path}\nbo,ex1,{path}"})
    assert get_scores(term.grade("hw1")) == {"ada": 9, "bo": 6}


def test_attempt_column_as_typed(term):
    term.submit("ada", "hw1", 10, -3)
    term.submit("ada", "hw1", 4, -2)
    fullwidth_key = "".join(chr(ord(letter) + 0xFEE0) for letter in "ada")
    for row in (f"{fullwidth_key},hw1,1", "ada,hw1.,#1", "ada.,hw1,1.0"):
        term.write({"adjustments.csv": f"student,assignment,attempt\n{row}"})
        assert get_scores(term.grade("hw1")) == {"ada": 10}
    term.write({"adjustments.csv": "student,assignment,attempt\nada,hw1,#REF!"})
    with pytest.raises(UserError, match="'attempt' must be a whole number from 1, not '#REF!'"):
        term.grade("hw1")


@pytest.mark.parametrize(
    ("row", "expected"), [("2027-02-15 12:00,,", 28.5), (",0,", 15), (",,1", 31)]
)
def test_whole_course_scales_a_change_with_the_marks_that_an_excusal_scales(term, row, expected):
    term.write({f"in/ada/ex{number}.py": "score = 10" for number in (2, 3)})
    header = "student,assignment,excused,handed_in,override,bonus"
    term.write({"adjustments.csv": f"{header}\nada,hw1,yes,,,\nada,hw2,,{row}"})
    assert get_scores(term.grade(None, "in")) == {"ada": expected}


def test_photographed_answer_awaits_a_marker(term):
    shutil.rmtree(term.root / "solutions/ex1")
    term.write({"solutions/ex1/exercise.yaml": "rubric: [Plot: 5]", "in/ada/plot.JPEG": "image"})
    assert term.grade("hw1", "in")["ada"].reviews["ex1"].status == "unmarked"


def test_cumulative_download_is_late_only_for_the_last_assignment_answered(term):
    for key, numbers in (("ada", (1, 2)), ("bo", (1,))):
        for number in numbers:
            term.write({f"in/Lab_{key}_attempt_2027-02-15-12-00-00_ex{number}.py": "score = 10"})
    assert get_scores(term.grade(None, "in")) == {"ada": 19, "bo": 2}
    assert get_totals(term) == {"ada": 19, "bo": 2}


def test_answer_that_fails_without_its_oversized_data_file_has_no_mark(term, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DATA_FILE_BYTES", 3)
    for key, source in (("ada", "4 # big.csv"), ("bo", "10 # big.csv"), ("cy", "4")):
        term.submit(key, "hw1", source, files={"big.csv": "1,2,3"})
    records = term.grade("hw1")
    assert get_scores(records) == {"ada": None, "bo": 10, "cy": 4}
    assert "override" in records["ada"].attention[-1].text
    term.write({"exercises/big.csv": "1,2,3"})
    assert term.grade("hw1")["ada"].score == 4


@pytest.mark.parametrize("heading", ["Status", "Stato"])
def test_draft_is_recognized_in_an_unlisted_language(tmp_path, heading):
    path = tmp_path / "worksheet.csv"
    statuses = ("Bozza (non consegnato)", "Consegnato", "Consegnato - in ritardo (2 giorni)")
    rows = [
        f"Partecipante {5300 + index},Ada (Addie) Quill,{status},,10.00,Sì,2027-03-01 15:00,-"
        for index, status in enumerate(statuses)
    ]
    header = f"Identificativo,Nome,{heading},Voto,Massimo,Modificabile,Consegna,Valutazione"
    path.write_text("\n".join([header, *rows]), "utf-8")
    parsed = read_worksheet_statuses(read_roster(path)).values()
    assert [status.is_draft for status in parsed] == [True, False, False]
