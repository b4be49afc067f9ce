"""`grader quiz --review`, the quit command, and pairs and quantities as answers."""

import json

import pytest
from helpers import run_grader

QUIZ = """
questions:
  - {id: one, question: First question, answer: q, explanation: First explanation}
  - {id: two, question: Second question, answer: blue, explanation: Second explanation}
  - {id: three, question: Third question, answer: 3}
"""


def test_quit_then_review_shows_only_the_answered_questions(create_course):
    root = create_course(QUIZ).root

    def run_quiz(*options, stdin=""):
        return run_grader("quiz", *options, cwd=root, stdin=stdin)

    assert "no try to review" in run_quiz("--review").stderr
    process = run_quiz(stdin="q\nQ\nblue\n3\n")  # the first q is the right answer
    assert process.returncode == 1
    assert "Stopped, with 1 answer saved" in process.stdout
    review = run_quiz("--review").stdout
    assert "Your answer: q\nRight.\nFirst explanation" in review
    assert "blue" not in review
    assert "Stopped, with 2 answers saved" in run_quiz(stdin="red\nquit\n3\n").stdout
    run_quiz(stdin="3\n")
    review = run_quiz("q", "--review").stdout
    assert "Your answer: red\nNot right.\nThe answer: blue\nSecond explanation" in review
    assert "Score: 2 of 3" in review
    create_course(QUIZ.replace("Third", "Last"))
    assert "Not shown: 1 question" in run_quiz("--review").stdout
    assert json.loads(run_quiz("--review", "--json").stdout)["score"] == 1
    assert len([*root.glob(".levelcheck/quizzes/q/*")]) == 1


@pytest.mark.parametrize(
    ("source", "text", "expected_credit"),
    [
        *(
            ("question: x = [[1]], y = [[2.5]]", text, 1)
            for text in ("(1, 2.5)", "(1,2.5)", "( 1.0 ; 2,5 )", "[1, 5/2]", "(1 2.5)", "1, 2.5")
        ),
        ("question: x = [[1]], y = [[2.5]]", "(2.5, 1)", 0),
        ("question: From [[left]] to [[right]]", "(left, right)", 1),
        ("question: From [[(a)]] to [[f(b)]]", "(a); f(b)", 1),
        ("question: At [[(1, 2.5)]]", "1, 2.50", 1),
        ("question: Q\nanswer: (1, 2.5)", "(1.0,5/2)", 1),
        ("question: Q\nanswer: 1, 2.5", "(1, 2.5)", 1),
        ("question: Q\nanswer: (1, 2.5)", "[1, 2.5]", 0),
        ("question: Q\nanswer: (1, 2.5)", "(1, 2.5, 3)", 0),
        ("question: Q\nanswer: (1, 2.5)\nexact: true", "1, 2.5", 0),
        ("question: Q\nanswer: 2 bits", "2.0 Bits", 1),
        ("question: Q\nanswer: 2 bits", "2.0 bytes", 0),
        ("question: Q\nanswer: Python 3.10", "Python 3.1", 0),
    ],
)
def test_pairs_and_quantities(load_item, source, text, expected_credit):
    question = load_item(source).draw_question(0)
    assert question.compute_credit(question.parse_response(text, {})) == expected_credit
