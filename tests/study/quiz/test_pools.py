"""Quizzes with `draw`: the selection, and its score from an answer sheet."""

import json
from collections import Counter
from xml.etree import ElementTree

import pytest

from grader.study.quiz.api import (
    build_answer_sheets,
    build_released_quiz,
    open_quiz,
    verify_quizzes,
)
from grader.study.quiz.attempts import QuizAnswer
from grader.study.quiz.moodle_xml import write_moodle_xml
from grader.study.quiz.session import QuizSession
from grader.study.quiz.sheets import score_sheet

POOL = (
    "draw: 4\nquestions:\n"
    + "".join(
        f"- {{id: q{n}, goal: {'ab'[n < 3]}, points: 2, question: Is {n} a digit, answer: yes}}\n"
        for n in range(9)
    )
    + "- {id: why, question: Why, model_answer: Because}\n"
)


@pytest.fixture
def course(create_course):
    return create_course(POOL)


@pytest.fixture
def quiz(course):
    return open_quiz(course, "q")


def get_drawn_ids(quiz, seed):
    return [item.id for item in quiz.select_items(seed)]


def score_attempt(quiz, seed, listed_ids, answered_ids):
    answers = [
        QuizAnswer(item.id, 0, item.draw_question(0).fingerprint(), ("true",))._asdict()
        for item in quiz.items
        if item.id in answered_ids
    ]
    attempt = {"seed": seed, "questions": listed_ids, "answers": answers}
    return score_sheet(quiz, json.dumps({"format": 1, "quiz": "q", "tries": [attempt]}).encode())


def test_draws_cover_the_pool_and_balance_the_goals(quiz):
    draws = [quiz.select_items(seed) for seed in range(30)]
    assert all(Counter(item.goal for item in draw) == {"a": 2, "b": 2, "": 1} for draw in draws)
    assert len({item.id for draw in draws for item in draw}) == 10


def test_the_draw_algorithm_is_stable(quiz):
    assert get_drawn_ids(quiz, 7) == ["q0", "q2", "q3", "q5", "why"]


def test_an_attempt_in_a_handout_is_scored_by_the_course(course, quiz, create_course):
    handout = create_course(build_released_quiz(course, "q"), "handout")
    session = QuizSession(handout, open_quiz(handout, "q"), None, restart=False)
    for question, word in zip(session.iter_remaining(), ["true"] * 3 + ["false"], strict=False):
        session.record_answer(question, (word,))
    sheet = build_answer_sheets(handout, handout.get_assignment(None))["answers/q.json"]
    result = score_sheet(quiz, sheet)
    assert (result.score, result.max_score, result.notes) == (6, 8, ())
    assert session.compute_outcome().total[:2] == (6, 8)


def test_a_sheet_cannot_select_its_questions_or_its_maximum(quiz):
    drawn_ids, all_ids = get_drawn_ids(quiz, 7), [item.id for item in quiz.items]
    other_ids = [item_id for item_id in all_ids if item_id not in drawn_ids]
    results = [
        score_attempt(quiz, 7, all_ids, all_ids),
        score_attempt(quiz, 7, drawn_ids, other_ids),
        score_attempt(quiz, 7, other_ids, other_ids),
        score_attempt(quiz, 7, drawn_ids[:1], drawn_ids[:1]),
        score_attempt(quiz, None, drawn_ids, drawn_ids),
    ]
    assert [result.score for result in results] == [8, 0, None, None, None]
    assert {result.max_score for result in results} == {8}


def test_a_pool_edit_that_changes_the_draw_withholds_the_score(quiz, create_course):
    drawn_ids = get_drawn_ids(quiz, 7)
    source = "".join(line for line in POOL.splitlines(True) if f"id: {drawn_ids[0]}," not in line)
    result = score_attempt(open_quiz(create_course(source), "q"), 7, drawn_ids, drawn_ids)
    assert result.score is None
    assert "restore 'draw'" in result.notes[0]


def test_restart_and_seed_do_not_select_a_draw_that_counts(course, quiz):
    first = QuizSession(course, quiz, None, restart=False)
    first.record_answer(next(first.iter_remaining()), ())
    chosen = QuizSession(course, quiz, first.seed + 50, restart=False)
    chosen.record_answer(next(chosen.iter_remaining()), ("true",))
    chosen.finish()
    sheet = json.loads(build_answer_sheets(course, course.get_assignment(None))["answers/q.json"])
    assert [attempt["seed"] for attempt in sheet["tries"]] == [first.seed]
    assert QuizSession(course, quiz, None, restart=True).seed == first.seed
    first.finish()
    assert QuizSession(course, quiz, None, restart=True).seed == first.seed + 1


def test_a_goal_with_no_drawn_question_is_not_reported(create_course):
    course = create_course(POOL.replace("draw: 4", "draw: 1"))
    session = QuizSession(course, open_quiz(course, "q"), None, restart=False)
    assert len(session.compute_outcome().goals) == 1


@pytest.mark.parametrize(
    ("old", "new", "expected_text"),
    [
        ("draw: 4", "draw: 10", "has 9 scored questions"),
        ("draw: 4", "draw: 0", "too small"),
        ("points: 2, question: Is 5", "points: 3, question: Is 5", "the same points"),
    ],
)
def test_verify_reports_an_invalid_pool(create_course, old, new, expected_text):
    [problem] = verify_quizzes(create_course(POOL.replace(old, new)))
    assert expected_text in problem


def test_moodle_export_has_the_whole_pool_in_one_category(course, tmp_path):
    warnings = write_moodle_xml(course, course.get_assignment(None), tmp_path / "bank.xml")
    categories = ElementTree.parse(tmp_path / "bank.xml").findall("question/category/text")
    assert [category.text.endswith("/q/pool") for category in categories] == [True] * 9 + [False]
    assert any("4 from q/pool" in warning for warning in warnings)
