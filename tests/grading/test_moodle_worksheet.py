"""Submission times, drafts and extensions in Moodle's grading worksheet."""

import msgspec
import pytest
from helpers import write_files

from grader.grading.adjustments import read_adjustments
from grader.grading.final_score import FinalScorer
from grader.grading.graded_attempt import GradedAttempt
from grader.grading.slip_ledger import SlipLedger
from grader.results.models import ExerciseResult
from grader.results.records import ClassResults
from grader.submissions.models import Submission, SubmissionFiles
from grader.submissions.roster import read_roster
from grader.submissions.roster_matching import match_roster

SETTINGS = """
    timezone: America/New_York
    late: {penalty: 10%}
    assignments:
      lab: {exercises: [total], due: 2027-03-02 17:00}
      later: {exercises: [largest]}
"""
ENGLISH = (
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\nParticipant 5307"
)
GERMAN = (
    "ID,Vollständiger Name,Stand,Gruppe,Bewertung,Bestwertung,Änderbar,"
    "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\nTeilnehmer/in5307"
)
SUBMITTED, DRAFT = "Submitted for grading", "Draft (not submitted)"
ON_TIME, LATE = "Tuesday, 2 March 2027, 5:00 PM", "Friday, 5 March 2027, 3:00 PM"


@pytest.fixture(params=["lab", None], ids=["assignment", "whole course"])
def get_score(request, make_course):
    """A function that scores a correct solution for `lab`, graded alone or with the course."""

    def compute_score(
        status, time, rows="", header=ENGLISH, name="Ada Quill", participant_id="5307"
    ):
        course = make_course(SETTINGS, f"student,assignment,handed_in,override,extension\n{rows}")
        worksheet = f'{header},Ada Quill,"{status}",Heron,,10.00,Yes,"{time}",-\n'
        write_files(course.root, {"worksheet.csv": worksheet})
        roster = read_roster(course.root / "worksheet.csv")
        (student,) = match_roster(
            [Submission(participant_id, name, {"moodle": participant_id})], roster
        )
        scope, lab = course.get_assignment(request.param), course.get_assignment("lab")
        adjustment = read_adjustments(course, scope).assign_to_students([student])[student.key]
        results = dict.fromkeys(scope.exercises, ExerciseResult("passed", 10, 10))
        attempt = GradedAttempt(SubmissionFiles(), results=results)
        record = FinalScorer(course, scope, {}).compute_record(student, [attempt], adjustment)
        if not scope.name:
            stored = msgspec.json.encode(ClassResults(1, {student.key: record}))
            course_results = msgspec.json.decode(stored, type=ClassResults)
            record = SlipLedger(course).extract_records(
                lab, course_results, read_adjustments(course, lab)
            )[student.key]
        assert record.score is not None or "'handed_in'" in record.attention[0].text
        return record.score

    return compute_score


@pytest.mark.parametrize(
    ("status", "time", "score"),
    [
        (SUBMITTED, ON_TIME, 10),
        (f"{SUBMITTED} - 2 days 22 hours late", LATE, 7),
        (SUBMITTED, "Friday, March 5, 2027, 3:00\N{NARROW NO-BREAK SPACE}PM", 7),
        (SUBMITTED, "2027-03-02 17:01:00", 9),
        (f"{SUBMITTED} - Extension granted until: Thursday, 4 March 2027, 5:00 PM", LATE, 9),
        (f"{SUBMITTED} - Extension granted until: Monday, 1 March 2027, 5:00 PM", ON_TIME, 10),
        (SUBMITTED, "05/03/2027 15:00", None),
        ("No submission", "-", None),
        (DRAFT, ON_TIME, None),
        ("Reopened", ON_TIME, None),
    ],
)
def test_worksheet_time_and_status_determine_the_score(get_score, status, time, score):
    assert get_score(status, time) == score


@pytest.mark.parametrize(
    ("cells", "score"), [("2027-03-03 09:00,,", 9), (",4,", 4), (",,2 days", None)]
)
def test_draft_has_a_score_only_after_an_adjustment(get_score, cells, score):
    assert get_score(DRAFT, ON_TIME, f"5307,lab,{cells}\n") == score


def test_group_member_gets_the_time_of_their_row(get_score):
    assert get_score(SUBMITTED, LATE, name="Heron", participant_id="88") == 7


def test_worksheet_of_another_assignment_gives_no_score(get_score):
    assert get_score(SUBMITTED, ON_TIME, participant_id="6001") is None


@pytest.mark.parametrize(
    ("status", "time", "score"),
    [
        ("Abgegeben", "2027-03-05 15:00", 7),
        ("Abgegeben", "Freitag, 5. März 2027, 15:00", None),
        ("Entwurf (nicht abgegeben)", "2027-03-01 15:00", None),
    ],
)
def test_localized_worksheet_is_parsed(get_score, status, time, score):
    assert get_score(status, time, header=GERMAN) == score
