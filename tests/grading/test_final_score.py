"""Due dates, late policies and adjustments."""

from datetime import datetime
from textwrap import dedent

import pytest

from grader.grading.adjustments import read_adjustments
from grader.grading.class_results import format_unattempted_warnings
from grader.grading.final_score import FinalScorer
from grader.grading.graded_attempt import GradedAttempt
from grader.results.failures import ProblemKind
from grader.results.models import ExerciseResult
from grader.results.records import ClassResults, IgnoredFile, QuizScore, StudentRecord
from grader.submissions.models import SubmissionFiles
from grader.submissions.roster_matching import Student
from grader.util.errors import UserError

# Clocks in New York go forward on 14 March 2027, and back on 7 November.
SETTINGS = """
    timezone: America/New_York
    late: {{penalty: 10%, grace: 15 minutes, cap: 30%}}
    assignments:
      lab:
        exercises: [total, largest]
        quizzes: [basics]
        due: {due}
        {extra_settings}
      later:
        exercises: [total]
"""
EMPTY_SUBMISSION = SubmissionFiles()
HEADER = "student,assignment,exercise,extension,handed in,override,bonus,excused,comment\n"


@pytest.fixture
def compute_record(make_course):
    """A function that returns the record of a student with a raw score of 10 + 6 out of 20."""

    def compute(
        time=None,
        rows="",
        due="2027-03-13 17:00",
        extra_settings="",
        files=EMPTY_SUBMISSION,
        late=False,
    ):
        course = make_course(
            SETTINGS.format(due=due, extra_settings=extra_settings), HEADER + dedent(rows)
        )
        assignment = course.get_assignment("lab")
        submitted_at = time and datetime.fromisoformat(time).astimezone(assignment.policy.timezone)
        student = Student("007", "Ada Ash", {"login": "aash"}, is_on_roster=True)
        adjustment = read_adjustments(course, assignment).assign_to_students([student])["007"]
        results = {
            "total": ExerciseResult("passed", 10, 10),
            "largest": ExerciseResult("failed", 6, 10),
        }
        quizzes = {"basics": QuizScore(3, 5)}
        attempt = GradedAttempt(files, quizzes, results, submitted_at=submitted_at, is_late=late)
        scorer = FinalScorer(course, assignment, {"basics": 5})
        return scorer.compute_record(student, [attempt] if files else [], adjustment)

    return compute


@pytest.mark.parametrize(
    ("due", "time", "score"),
    [
        ("2027-03-13 17:00", "2027-03-13T17:00-05:00", 16),
        ("2027-03-13 17:00", "2027-03-13T17:15-05:00", 16),
        ("2027-03-13 17:00", "2027-03-13T17:15:01-05:00", 14),
        ("2027-03-13 17:00", "2027-03-14T17:00-04:00", 14),
        ("2027-03-13 17:00", "2027-03-14T17:30-04:00", 12),  # only 23.5 hours later
        ("2027-11-06 17:00", "2027-11-07T16:30-05:00", 14),  # 24.5 hours later
        ("2027-03-14 01:55", "2027-03-14T03:05-04:00", 16),  # ten minutes later
        ("2027-03-13 17:00", "2028-01-01T00:00Z", 10),
    ],
)
def test_penalty_applies_grace_cap_and_daylight_saving(compute_record, due, time, score):
    record = compute_record(time, due=due)
    assert (record.raw_score, record.score) == (16, score)


@pytest.mark.parametrize(
    ("extra_settings", "score"),
    [
        ("late: none", 16),
        ("late: {of: mark}", 14.4),
        ("late: {penalty: 1 %, per: hour}", 13.8),
        ("late: {penalty: 90%, cap: 100%}", 0),
    ],
)
def test_assignment_overrides_the_course_policy(compute_record, extra_settings, score):
    assert compute_record("2027-03-14T04:30-04:00", extra_settings=extra_settings).score == score


@pytest.mark.parametrize(
    "due",
    [
        "2027-03-13",
        "2027-03-13 23:59",
        "13/03/2027",
        "3/13/2027 11:59 PM",
        "13.3.2027",
        "Sat 13th March 2027",
        "Mar 13, 2027 at 11:59pm",
        "2027/3/13 24:00",
        "2027-03-14T04:59:59Z",
        "13-Mar-2027",
    ],
)
def test_end_of_day_formats_parse_equally(make_course, due):
    policy = make_course(SETTINGS.format(due=due, extra_settings="")).get_assignment("lab").policy
    assert policy.due.isoformat() == "2027-03-13T23:59:59-05:00"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("due: 2027-03-13", "line 1: .* has no time zone"),
        ("timezone: UTC\ndue: 02/03/2027", "line 2: .* just one way"),
        ("timezone: UTC\ndue: 2027-02-30", "line 2"),
        ("timezone: UTC\ndue: 2027-03-13 17:00 EST", "line 2"),
        ("timezone: london", "Did you mean 'Europe/London'"),
        ("timezone: ../../etc/passwd", "no time zone"),
        ("late: {penalty: 0.1}", "a percentage such as 10%"),
        ("late: {cap: 50%}", "needs a penalty"),
        ("late: {penalty: 5%, grace: 15}", "such as 15 minutes"),
    ],
)
def test_ambiguous_policy_is_rejected(make_course, settings, message):
    with pytest.raises(UserError, match=message):
        make_course(settings)


def test_single_assignment_due_date_applies_to_the_whole_course(make_course):
    course = make_course("assignments:\n  lab:\n    due: 2027-03-13 17:00 +01:00\n")
    assert course.get_assignment(None).policy.due.isoformat() == "2027-03-13T17:00:00+01:00"


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ("7,lab,,2027-03-15", 16),
        ("AASH,,,2 days", 14),
        ("ada ash,Lab,,48h", 16),
        ("007,lab,,2 days", 14),
        ("007,later,,1 week", 10),
    ],
)
def test_extension_reduces_the_penalty(compute_record, row, score):
    assert compute_record("2027-03-15T17:30-04:00", row).score == score


def test_changes_chain_from_raw_to_final_score(compute_record):
    record = compute_record(
        "2027-03-14T09:00-04:00", '007,,largest.py,,,"8,5",,,Fair point\n007,lab,,,,,+1\n'
    )
    steps = [(change.kind, change.before, change.after) for change in record.changes]
    assert steps == [("override", 16, 18.5), ("late", 18.5, 16.5), ("bonus", 16.5, 17.5)]
    assert (record.score, record.exercises["largest"].score) == (17.5, 6)
    assert record.comments == ["largest: Fair point"]


@pytest.mark.parametrize(
    ("rows", "score", "excused"),
    [
        ("007,lab,,,,0", 0, False),
        ("007,,total,,,,,yes", 10, False),
        ("007,lab,,,,,,X", None, True),
        ("007,,total,,,,,yes\n007,,largest,,,,,yes", None, True),
        ("007,lab,,,,,,no", 14, False),
    ],
)
def test_overrides_and_excusals_keep_the_maximum(compute_record, rows, score, excused):
    record = compute_record("2027-03-14T09:00-04:00", rows)
    assert (record.score, record.max_score, record.excused, record.is_missing_score) == (
        score,
        20,
        excused,
        False,
    )


def test_late_without_time_has_no_score_and_names_the_fixes(compute_record):
    record = compute_record(late=True, rows="007,lab,,,,,1")
    assert (record.raw_score, record.score, record.is_missing_score) == (16, None, True)
    (item,) = record.attention
    assert "'handed_in'" in item.text
    assert "'late: none'" in item.text


@pytest.mark.parametrize(
    ("options", "score"),
    [
        ({"rows": "007,lab,,,2027-03-14 09:00"}, 14),
        ({"rows": "007,lab,,2 days"}, 16),
        ({"rows": "007,lab,,,,12"}, 12),
        ({"extra_settings": "late: none"}, 16),
    ],
)
def test_late_without_time_has_a_score_after_each_fix(compute_record, options, score):
    record = compute_record(late=True, **options)
    assert (record.score, record.attention) == (score, [])


def test_late_with_policy_and_no_due_date_has_no_score(compute_record):
    record = compute_record(late=True, due="")
    assert record.score is None
    assert "no 'due'" in record.attention[0].text


@pytest.mark.parametrize(
    "zone", ["GMT-5", "UTC-5", "Etc/GMT+5", "gmt", "EST", "CET", "America/Boston", "posix/UTC"]
)
def test_non_regional_zone_is_rejected_without_a_suggestion(make_course, zone):
    with pytest.raises(UserError, match="Name a region and a city"):
        make_course(f"timezone: {zone}")


@pytest.mark.parametrize(
    ("zone", "offset"),
    [("utc", "+0000"), ("Etc/UTC", "+0000"), ("US/Eastern", "-0400"), ("europe/london", "+0100")],
)
def test_regional_zones_and_utc_are_accepted(make_course, zone, offset):
    due = make_course(f"timezone: {zone}\ndue: 2027-07-01").get_assignment(None).policy.due
    assert f"{due:%z}" == offset


@pytest.mark.parametrize(
    ("result", "ignored", "is_absent"),
    [
        (ExerciseResult("missing", 0, 10), [], True),
        (
            ExerciseResult("missing", 0, 10),
            [IgnoredFile("my_total_v2.txt", "not an answer")],
            False,
        ),
        (ExerciseResult("grader_error", None, 10), [], False),
        (ExerciseResult("failed", 0, 10, problem_kind=ProblemKind.UNIMPLEMENTED), [], False),
    ],
)
def test_unattempted_warning_reports_absence_only_if_certain(result, ignored, is_absent):
    students = {
        "ada": StudentRecord(0, 10, {"total": ExerciseResult("missing", 0, 10)}),
        "ben": StudentRecord(result.score, 10, {"total": result}, ignored=ignored),
    }
    (warning,) = format_unattempted_warnings(ClassResults(1, students))
    assert warning.startswith("Nobody handed in total") == is_absent


def test_missing_and_unreadable_submissions_have_no_score(compute_record):
    absent, unreadable = (
        compute_record(files=None),
        compute_record(files=SubmissionFiles(problems={"total": "It is corrupt."})),
    )
    assert (absent.score, absent.is_missing_score, absent.attention[0].kind) == (
        None,
        False,
        "missing",
    )
    assert (unreadable.score, unreadable.is_missing_score, unreadable.exercises["total"].score) == (
        None,
        True,
        None,
    )
    assert compute_record(rows="007,lab,,,,12", files=None).score == 12
    assert (
        compute_record(
            rows="007,,total,,,9", files=SubmissionFiles(problems={"total": "It is corrupt."})
        ).score
        == 15
    )


def test_quizzes_count_only_with_count_quizzes(compute_record):
    uncounted, counted = compute_record(), compute_record(extra_settings="count_quizzes: yes")
    assert (uncounted.score, uncounted.max_score, counted.score, counted.max_score) == (
        16,
        20,
        19,
        25,
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("008,lab,,,,5", "line 2: '008' matches no student"),
        ("007,,,,,5", "which this is for: lab, later"),
        ("007,lab,totl,,,5", "Did you mean 'total'"),
        ("007,lab,total,,,85", "above the maximum of 10"),
        ("007,lab,basics,,,5", "not in the total"),
        ("007,lab,,2", "an extension of 2 what"),
        ("007,lab,,03/04/2027", "just one way"),
        ("007,lab,,,,nan", "expected a number"),
        ("007,lab,,,,5\n007,lab,,,,6", "line 3: this contradicts line 2"),
        ("007,lab,,,,5\n007,lab,,,,,,yes", "line 3: this contradicts line 2"),
        (",lab,,,,5", "names no student"),
    ],
)
def test_invalid_adjustment_is_rejected(compute_record, rows, message):
    with pytest.raises(UserError, match=message):
        compute_record(rows=rows)
