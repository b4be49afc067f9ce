"""Rubrics and extra credit in final scores."""

import json
import shutil

from grading.term_sample import get_scores

from grader.grading.refresh import refresh_outputs
from grader.reviews.entries import Entry
from grader.reviews.store import ReviewStore

ESSAY = {
    "exercises/essay.py": "# Explain.\n",
    "solutions/essay/exercise.yaml": "rubric: {Clear: 5}",
}
ANSWER = {"essay.py": "# Explain.\n# Because.\n"}


def add_mark(term, key, exercise, points, out_of):
    digest = term.read_saved("hw1")[key].answer_digests[exercise]
    entry = Entry(exercise=exercise, item="Clear", points=points, out_of=out_of, answer=digest)
    store = ReviewStore(term.root)
    with store.lock():
        store.add_entries(key, {}, [entry])


def test_reviews_and_rubric_changes_reach_the_outputs_without_the_download(term):
    term.write(ESSAY | {"solutions/ex1/exercise.yaml": "points: 10\nrubric: {Clear: 5}\n"})
    term.configure(hw1="exercises: [ex1, essay]")
    term.submit("ada", "hw1", 8, days_late=1, files=ANSWER)
    record = term.grade("hw1")["ada"]
    assert (record.score, record.max_score) == (None, 20)
    shutil.rmtree(term.root / "data")
    add_mark(term, "ada", "ex1", 5, 5)
    assert refresh_outputs(term.course, term.root / "results/hw1").students["ada"].score is None
    add_mark(term, "ada", "essay", 4, 5)
    assert term.load_exportable("hw1")["ada"].score == 8 + 5 + 4 - 2
    term.write({"solutions/essay/exercise.yaml": "rubric: {Clear: 15}"})
    assert term.load_exportable("hw1")["ada"].score == 8 + 5 + 12 - 3
    assert "22 / 30" in (term.root / "results/hw1/feedback/ada.md").read_text()


def test_review_of_a_replaced_answer_gives_no_total(term):
    term.write(ESSAY)
    term.configure(hw1="exercises: [ex1, essay]")
    term.submit("ada", "hw1", 8, -1, files=ANSWER)
    term.grade("hw1")
    add_mark(term, "ada", "essay", 4, 5)
    term.submit("ada", "hw1", 8, files={"essay.py": "# Another answer.\n"})
    record = term.grade("hw1")["ada"]
    assert (record.score, record.reviews["essay"].status) == (None, "stale")
    assert "has changed since its review" in record.attention[0].text


def test_best_attempt_assumes_full_marks_for_a_written_answer_but_not_for_its_stub(term):
    term.write(ESSAY)
    term.configure("attempt: best", hw1="exercises: [ex1, essay]")
    for key, first_text in (("stub", "# Explain.\n"), ("draft", "# Maybe.\n")):
        term.submit(key, "hw1", 8, -1, files={"essay.py": first_text})
        term.submit(key, "hw1", 8, 1, files=ANSWER)
    records = term.grade("hw1")
    assert (records["stub"].attempt_number, records["draft"].attempt_number) == (2, 1)
    assert "Attempt 2 has another answer to essay" in records["draft"].attention[-1].text


def test_markdown_distinguishes_a_written_answer_from_its_stub(term):
    def create_notebook(text):
        cells = [
            {"cell_type": "markdown", "source": text},
            {"cell_type": "code", "source": "x = 1"},
        ]
        return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})

    stub, answer = create_notebook("Explain."), create_notebook("Because.")
    term.write({"exercises/essay.ipynb": stub, "solutions/essay/exercise.yaml": "rubric: {A: 5}"})
    term.configure(hw1="exercises: [essay]")
    term.write({"in/ada/essay.ipynb": stub, "in/ada/essay (1).ipynb": answer})
    term.write({"in/bob/essay.ipynb": create_notebook("So."), "in/bob/essay (1).ipynb": answer})
    records = term.grade("hw1", "in")
    assert records["ada"].source_paths == {"essay.py": "ada/essay (1).ipynb"}
    assert [item.kind for item in records["bob"].attention][:1] == ["ambiguous"]


def test_extra_credit_adds_to_the_score_and_is_not_scaled(term):
    term.write({"solutions/ex3/exercise.yaml": "extra_credit: true\n"})
    term.write({"adjustments.csv": "student,exercise,excused\ncy,ex2,yes\n"})
    term.configure(hw1="exercises: [ex1, ex2, ex3]")
    term.submit("ada", "hw1", 10, files={"ex2.py": "score = 10", "ex3.py": "score = 4"})
    term.submit("bob", "hw1", 10, files={"ex2.py": "score = 10"})
    term.submit("cy", "hw1", 7, files={"ex3.py": "score = 4"})
    records = term.grade("hw1")
    assert get_scores(records) == {"ada": 24, "bob": 20, "cy": 18}
    assert {record.max_score for record in records.values()} == {20}
