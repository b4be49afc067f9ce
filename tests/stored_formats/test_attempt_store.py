"""Version 1 of the attempt store, and of .grading/attempts.json."""

import msgspec
from grading.term_sample import Term
from stored_formats.support import DATA

from grader.grading.adjustments import Adjustment
from grader.grading.final_score import FinalScorer
from grader.grading.saved_run import SavedRun, describe_scope


def test_stored_attempts_give_the_same_scores(tmp_path):
    term = Term(tmp_path)
    term.configure("attempt: best\nslip_days: 1")
    graded_records = term.grade("hw1", DATA / "term/store")
    run = msgspec.json.decode((DATA / "term/attempts.json").read_bytes(), type=SavedRun)
    scorer = FinalScorer(term.course, term.course.assignments["hw1"], run.quiz_max_scores)
    assert run.scope == describe_scope(scorer.assignment)
    rescored_records = {
        saved.key: scorer.compute_record(saved.to_student(), saved.attempts, Adjustment())
        for saved in run.students
    }
    for records in (graded_records, rescored_records):
        assert [(x.name, x.group, x.attempt_id, x.score) for x in records.values()] == [
            ("Ada Quill", "Herons", "2", 8),
            ("Bo Thistle", "Herons", "1", 7),
        ]
