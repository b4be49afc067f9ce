"""Answer sheets, from an attempt in a handout to the score in the teacher's course."""

import json

import pytest

from grader.study.quiz.api import SheetScorer, build_answer_sheets, build_released_quiz, open_quiz
from grader.study.quiz.session import QuizSession

QUIZ = """
questions:
  - id: sum
    points: 2
    values: {a: 10..99, b: 10..99}
    question: "{{ a }} + {{ b }}?"
    answer: "{{ a + b }}"
  - id: colour
    question: The sky is which colour?
    answer: blue
    wrong: [green, red]
  - id: why
    question: Why?
    model_answer: Because.
"""


def take_quiz(course, *, is_sum_correct=True, colour="blue", stop_after=3):
    session = QuizSession(course, open_quiz(course, "q"), None, restart=True)
    for session_question in [*session.iter_remaining()][:stop_after]:
        if session_question.item.id == "sum":
            total = sum(map(int, session_question.question.prompt.rstrip("?").split("+")))
            session.record_answer(session_question, (str(total if is_sum_correct else 0),))
        elif session_question.item.id == "colour":
            session.record_answer(session_question, (colour,))
        else:
            session.record_answer(session_question, ("My reason",), "partly")
    if stop_after == 3:
        session.finish()
    return build_answer_sheets(course, course.get_assignment(None))["answers/q.json"]


@pytest.fixture
def handout(create_course):
    return create_course(build_released_quiz(create_course(QUIZ), "q"), "handout")


@pytest.fixture
def score_sheet(create_course):
    def score_against(sheet, source=QUIZ):
        course = create_course(source)
        return SheetScorer(course, course.get_assignment(None)).score_sheet("q", sheet)

    return score_against


def test_a_sheet_from_a_handout_is_scored_from_the_source(handout, score_sheet):
    assert b"a + b" not in (handout.root / "quizzes/q.yaml").read_bytes()
    sheet = take_quiz(handout, colour="red")
    result = score_sheet(sheet)
    assert (result.score, result.max_score, result.notes) == (2, 3, ())
    assert result.question_credits == {"sum": 1, "colour": 0}
    assert [(e.question_id, e.text, e.own_mark) for e in result.self_assessed_answers] == [
        ("why", "My reason", "partly")
    ]
    assert b"score" not in sheet


def test_best_attempt_counts_after_many_later_attempts(handout, score_sheet):
    take_quiz(handout)
    for _ in range(25):
        sheet = take_quiz(handout, is_sum_correct=False)
    assert len(json.loads(sheet)["tries"]) <= 20
    assert score_sheet(sheet).score == 3


def test_unfinished_attempt_scores_its_answers(handout, score_sheet):
    result = score_sheet(take_quiz(handout, stop_after=1))
    assert result.score == 2
    assert "1 question unanswered" in result.notes[0]


def test_a_stored_score_or_a_changed_key_on_the_students_side_earns_nothing(
    create_course, score_sheet
):
    tampered = QUIZ.replace("answer: blue", "answer: red").replace("green, red", "green, blue")
    sheet = json.loads(
        take_quiz(create_course(tampered, "rigged"), is_sum_correct=False, colour="red")
    )
    sheet["score"] = sheet["tries"][0]["score"] = 3
    assert score_sheet(json.dumps(sheet).encode()).score == 0


@pytest.mark.parametrize(
    ("position", "response", "expected_score"),
    [(1, ["blue", "green", "red"], 2), (1, ["teal"], 2), (0, ["nan"], 1), (0, ["9" * 10**5], 1)],
    ids=["every option", "no option", "not a number", "too long"],
)
def test_an_answer_that_could_not_have_been_typed_earns_nothing(
    handout, score_sheet, position, response, expected_score
):
    sheet = json.loads(take_quiz(handout))
    sheet["tries"][0]["answers"][position]["response"] = response
    result = score_sheet(json.dumps(sheet).encode())
    assert result.score == expected_score
    assert "not one that the quiz accepts" in result.notes[0]


@pytest.mark.parametrize(
    ("corrupt", "expected_text"),
    [
        (lambda sheet: sheet[:-9], "not valid JSON"),
        (lambda sheet: b"\xff" + sheet, "not valid JSON"),
        (lambda sheet: b"[" * 10**6, "not valid JSON"),
        (lambda sheet: sheet + b" " * 4_000_000, "larger than 4 MB"),
        (lambda sheet: b"[]", "not laid out"),
        (lambda sheet: sheet.replace(b'"format": 1', b'"format": 2'), "not in format 1"),
        (lambda sheet: sheet.replace(b'"quiz": "q"', rb'"quiz": "\u001b"'), r"quiz, '\x1b'"),
        (lambda sheet: sheet.replace(b'["blue"]', b"[7]"), "garbled"),
        (lambda sheet: sheet.replace(b'"question": "why"', b'"question": "sum"'), "repeated"),
    ],
)
def test_a_bad_sheet_has_a_note_and_no_score(handout, score_sheet, corrupt, expected_text):
    result = score_sheet(corrupt(take_quiz(handout)))
    assert result.score is None
    assert expected_text in result.notes[0]


NEW_QUESTION = "  - id: new\n    question: New?\n    answer: yes\n"
REWORDED = "question: Which colour is the sky?"


@pytest.mark.parametrize(
    ("old", "new", "expected_score", "expected_text"),
    [
        ("question: The sky is which colour?", REWORDED, None, "'colour' has changed"),
        ("question: The sky is which colour?", REWORDED + "\n    earlier_answers: mark", 2, "key"),
        ("[green, red]", "[green, pink]\n    earlier_answers: mark", None, "no longer offers"),
        ("[green, red]", "[green, pink]\n    earlier_answers: credit", 3, "full credit"),
        ("a: 10..99", "a: 100..999", None, "'sum' has changed"),
        ("  - id: why", NEW_QUESTION + "  - id: why", None, "'new' was not in the quiz"),
        (
            "  - id: why",
            NEW_QUESTION + "    earlier_answers: credit\n  - id: why",
            3,
            "full credit",
        ),
        ("id: why", "id: wherefore", 2, "left out: why"),
    ],
)
def test_edited_question_always_adds_a_note(
    handout, score_sheet, old, new, expected_score, expected_text
):
    result = score_sheet(take_quiz(handout, colour="red"), QUIZ.replace(old, new))
    assert result.score == expected_score
    assert expected_text in " ".join(result.notes)


def test_corrected_key_applies_to_submitted_sheets(handout, score_sheet):
    corrected = QUIZ.replace("answer: blue", "answer: red").replace("green, red", "blue, green")
    result = score_sheet(take_quiz(handout, colour="red"), corrected)
    assert (result.score, result.notes) == (3, ())


def test_stale_attempt_does_not_block_an_equally_good_current_attempt(create_course, score_sheet):
    take_quiz(create_course(QUIZ, "student"))
    edited = QUIZ.replace("sky", "sea")
    assert score_sheet(take_quiz(create_course(edited, "student")), edited).score == 3


def test_a_sheet_written_in_format_1_keeps_its_score(score_sheet):
    """Handouts outlive releases, so draws and fingerprints must never change."""
    answer = {"question": "sum", "variant": 5, "fingerprint": "90559ca5", "response": ["84"]}
    attempt = {"questions": ["sum", "colour", "why"], "answers": [answer | {"own_mark": ""}]}
    assert (
        score_sheet(json.dumps({"format": 1, "quiz": "q", "tries": [attempt]}).encode()).score == 2
    )


def test_goals_below_the_pass_mark_are_reported_by_title(handout, score_sheet):
    source = "goals: {adding: Add numbers, seeing: Name colours}" + QUIZ.replace(
        "id: sum", "id: sum\n    goal: adding"
    ).replace("id: colour", "id: colour\n    goal: seeing")
    assert score_sheet(take_quiz(handout, colour="red"), source).missed_goals == ("Name colours",)
