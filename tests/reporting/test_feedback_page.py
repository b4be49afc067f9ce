"""The layout of a student's feedback file, and their row of grades.csv."""

import pytest
from reporting.sample_class import REVIEW, create_record, create_results, create_students

from grader.reporting.feedback_page import FeedbackPageRenderer
from grader.reporting.grades_table import iter_grade_rows
from grader.reporting.markdown import format_quotation
from grader.reporting.student_view import SectionCache, build_feedback
from grader.results.models import Example, ExerciseResult, TestResult
from grader.results.records import QuizScore, StudentRecord
from grader.results.reviews import ExerciseReview


def render_page(result, quizzes):
    return render_record(StudentRecord(1, 10, {"square": result}, quizzes=quizzes))


def render_record(record):
    feedback = build_feedback("ada", record, SectionCache(), count_quizzes=False)
    return FeedbackPageRenderer("Course").render_page(feedback)


def test_failed_test_is_listed_once():
    tests = [TestResult("test_zero", "failed", "raised KeyError", "square.py", 3)]
    page = render_page(ExerciseResult("failed", 1, 10, tests), {})
    assert (page.count("test_zero"), page.count("KeyError")) == (1, 1)


def test_only_the_example_is_fenced():
    example = Example("square(3)", "6", "9")
    page = render_page(ExerciseResult("failed", 1, 10, example=example, advice="Use x ** 2."), {})
    assert "```text\nsquare(3)\n  gave 6, expected 9.\n```\n\nUse x \\*\\* 2.\n" in page


def test_missed_quiz_goals_are_listed():
    quizzes = {"trees": QuizScore(1, 2, missed_goals=["Split a node"]), "other": QuizScore(2, 2)}
    page = render_page(ExerciseResult("passed", 10, 10), quizzes)
    assert page.endswith("\n## Quiz trees: goals not reached yet\n\n- Split a node\n")


def get_grade_cells(record):
    header, row = iter_grade_rows(create_results({"ada": record}))
    return dict(zip(header, row, strict=True))


@pytest.mark.parametrize(
    ("key", "expected"),
    [("l/w&q=1 #é", "excused"), ("partial", "not handed in"), ("efennel", "8 / 10, overridden")],
)
def test_score_table_names_what_the_tests_did_not_decide(key, expected):
    assert f"| knn | {expected} |" in render_record(create_students()[key])


def test_comment_keeps_its_lines_and_indentation():
    assert format_quotation("One.\n# Two") == "> One.\n>\n> \\# Two"
    assert format_quotation("if a:\n    b") == "> ```text\n> if a:\n>     b\n> ```"


def test_review_is_in_the_feedback_and_in_grades_csv():
    record = create_record(reviews={"gini": REVIEW})
    page = render_record(record)
    assert "## gini: 13 / 14 (passed)\n\n| Item | Mark |\n|---|--:|\n| Tests | 10 / 10 |\n" in page
    assert "| Dead code | -1 |\n| Plot | +1 extra credit |\n" in page
    assert "On gini.py, line 2:\n\n```text\nreturn 0\n```\n\n> Why `0`? &lt;/script>" in page
    cells = get_grade_cells(record)
    columns = ("gini", "rubric:gini:Clear names", "rubric:gini:Dead code", "extra_credit")
    assert [cells[column] for column in columns] == ["13", "3", "-1", "1"]
    assert cells["review_comments"].endswith(" | gini: Well laid out.")


@pytest.mark.parametrize("status", ["unmarked", "stale", "conflict"])
def test_review_without_a_score_is_no_zero(status):
    review = ExerciseReview(status, None, 4, problem="SECRET")
    record = create_record(score=None, reviews={"gini": review})
    page, cells = render_record(record), get_grade_cells(record)
    assert "| gini | no mark |" in page
    assert "That is not a zero." in page
    assert "SECRET" not in page
    assert (cells["gini"], cells["reviews"]) == ("", f"gini: {status}")


def test_extra_credit_slip_days_and_attempt_are_shown_only_where_they_apply():
    record = create_record(
        extra_credit=["knn"], slip_days_spent=2, slip_days_left=0, attempt_number=1, attempt_count=3
    )
    page = render_record(record)
    assert "| knn (extra credit) | 10 / 10 |" in page
    assert "- You have 0 slip days left.\n" in page
    assert [*get_grade_cells(record).items()][-4:] == [
        ("attempt", "1 of 3"),
        ("slip_days_spent", "2"),
        ("slip_days_left", "0"),
        ("extra_credit", "10"),
    ]
    assert [*get_grade_cells(create_record())][-1] == "comments"
    assert "About your hand-in" not in render_record(create_record())
