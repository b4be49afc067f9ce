import ast
import math
import runpy

import pytest
from helpers import ROOT

from grader.course.model import load_course
from grader.study.cards.api import verify_decks
from grader.study.cards.deck import load_decks
from grader.study.text_layout import format_for_terminal

KEY_TERMS = {
    *("classifier", "decision-boundary", "knn", "logistic-regression", "sigmoid", "decision-tree"),
    *("gini-impurity", "random-forest", "precision", "recall", "k-means", "centroid"),
}
ACTUAL = [1] * 6 + [0] * 2 + [1] * 4 + [0] * 8
PREDICTED = [1] * 8 + [0] * 12


@pytest.fixture(scope="module")
def course():
    return load_course(ROOT)


@pytest.fixture(scope="module")
def entries(course):
    return {entry.id: entry for deck in load_decks(course) for entry in deck.entries}


@pytest.fixture(scope="module")
def cards(course):
    return [card for deck in load_decks(course) for card in deck.iter_cards()]


def test_decks_are_valid_and_use_every_kind(course, entries):
    assert verify_decks(course) == []
    assert len(entries) >= 60
    assert {entry.kind for entry in entries.values()} == {"plain", "two-way", "cloze", "typed"}
    assert {entries[card_id].kind for card_id in KEY_TERMS} == {"two-way"}


def test_every_card_fits_a_small_terminal(cards):
    for card in cards:
        lines = format_for_terminal(
            f"{card.question}\n\n{card.answer}\n\n{card.note}", width=79
        ).split("\n")
        assert max(map(len, lines)) < 80, card.id
        assert len(lines) <= 16, card.id


def test_no_card_holds_a_line_of_a_reference(course, cards):
    text = "".join("".join((card.question + card.answer + card.note).split()) for card in cards)
    for exercise in course.exercises.values():
        for node in ast.walk(ast.parse(exercise.reference_path.read_bytes())):
            if isinstance(node, ast.Return | ast.Assign) and node.value:
                code = "".join(ast.unparse(node.value).split())
                assert len(code) < 15 or code not in text


def test_computed_answers_agree_with_the_references(course, entries):
    def call_reference(exercise, function, *arguments):
        return runpy.run_path(str(course.exercises[exercise].reference_path))[function](*arguments)

    precision, recall = call_reference("precision_recall", "precision_recall", ACTUAL, PREDICTED)
    assert call_reference("precision_recall", "confusion_counts", ACTUAL, PREDICTED) == (6, 2, 4, 8)
    expected_answers = {
        "euclidean-distance": math.dist((1, 2, 2), (3, 5, 8)),
        "sigmoid-at-zero": call_reference("logistic_regression", "sigmoid", 0),
        "gini-one-in-six": call_reference("gini", "gini", [*"cddddd"]),
        "gini-empty": call_reference("gini", "gini", []),
        "gini-worst": call_reference("gini", "gini", [*"abcd"]),
        "gini-split": call_reference("gini", "weighted_gini", [[*"aaaaaa"], [*"aabb"]]),
        "precision-worked": precision,
        "recall-worked": recall,
        "entropy-even-mix": call_reference("entropy", "entropy", [*"abcd"]),
        "residual": call_reference("gradient_boosting", "residuals", [(0,)], [7], 10, [], 1)[0],
        "learning-rate": call_reference(
            "gradient_boosting", "boosted_predict", 10, [(0, 1, 4, 4)], 0.1, (0,)
        ),
        "accuracy": call_reference("threshold", "accuracy", ACTUAL, PREDICTED),
        "f1-score": call_reference("threshold", "f1_score", [1, 1, 1, 1], [1, 0, 0, 0]),
        "hinge-loss": call_reference("svm", "hinge_loss", [(0.25,)], [1], [1], 0, 0),
        "squared-distance": call_reference(
            "kmeans", "total_squared_distance", [(1,), (2,), (-3,)], [(0,)]
        ),
    }
    assert {
        card_id: float(entries[card_id].answers[0]) for card_id in expected_answers
    } == pytest.approx(expected_answers, abs=5e-4)

    foods = ["nut", "fruit", "vegetable", "fruit", "fruit"]
    vote = call_reference("knn", "knn_predict", [(n,) for n in range(5)], foods, (0,), 5)
    assert entries["knn-vote"].answers[0] == vote
    votes = call_reference(
        "random_forest", "forest_vote", [["cat"], ["dog"], ["fox"], ["dog"], ["owl"]]
    )
    assert [entries["forest-vote"].answers[0]] == votes
    ((x, y),) = call_reference("kmeans_step", "kmeans_step", [(0, 0), (1, 6), (8, 3)], [(9, 9)])
    assert f"To ({x:g}, {y:g})" in entries["kmeans-update"].answers[0]
