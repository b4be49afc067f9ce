"""A review file and an archive of graded files, both of format 1."""

from pathlib import Path

from stored_formats.support import DATA

from grader.course.exercise import Exercise
from grader.course.rubric import read_rubric
from grader.course.yaml_file import read_yaml
from grader.reporting.graded_files import GradedFilesReader
from grader.reviews.digests import compute_answer_digests
from grader.reviews.scoring import score_review
from grader.reviews.store import ReviewStore


def test_stored_marks_still_apply_to_the_stored_files():
    root = DATA / "marking"
    with GradedFilesReader(root / "results") as reader:
        graded = reader.read_student("bthistle")
    digests = compute_answer_digests(["median", "essay"], graded.files, graded.notebooks)
    review = ReviewStore(root).get_review("bthistle", {})
    rubric = read_rubric(read_yaml(root / "median.yaml").get_fields()["rubric"])
    median = score_review(Exercise("median", Path(), rubric=rubric), review, digests["median"])
    assert (median.status, median.score, median.comments[0].line) == ("marked", 4, 4)
    assert {entry.answer for entry in review.entries} == {*digests.values()}
    # Other markers' files name these IDs under `replaces`.
    assert review.entries[0].id == "fb14ebc59c"
