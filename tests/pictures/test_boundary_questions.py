"""The decision boundaries in quiz questions match the references' predictions."""

import re
import runpy
from functools import partial

import pytest
import yaml
from helpers import ROOT

knn, tree, logistic = (
    runpy.run_path(str(ROOT / "solutions" / name / f"{name}.py"))
    for name in ("knn", "decision_tree", "logistic_regression")
)
ALGORITHMS = {
    "kNN with k = 1": lambda *data: partial(knn["knn_predict"], *data, k=1),
    "kNN with k = 7": lambda *data: partial(knn["knn_predict"], *data, k=7),
    "A decision tree": lambda *data: partial(tree["predict"], tree["cart_tree"](*data, 2)),
    "Logistic regression": lambda *data: partial(
        logistic["predict"], *logistic["train"](*data, 0.5, 200)
    ),
}


def load_question(quiz_name, question_id):
    content = yaml.safe_load((ROOT / "quizzes" / f"{quiz_name}.yaml").read_text("utf-8"))
    return next(question for question in content["questions"] if question["id"] == question_id)


def assert_boundaries_match(text, algorithms):
    """Assert that each plot in `text` is shaded as its algorithm predicts from its points."""
    rows = [re.findall(r"\|([ .OX]{22})\|", line) for line in text.splitlines()]
    for picture, algorithm in zip(zip(*filter(None, rows), strict=True), algorithms, strict=True):
        # A character is twice as tall as it is wide.
        cells = {
            ((column - 10.5) / 4, (row - 5) / 2): character
            for row, line in enumerate(picture)
            for column, character in enumerate(line)
        }
        points = [position for position, character in cells.items() if character in "OX"]
        predict = ALGORITHMS[algorithm](
            points, [int(cells[position] == "O") for position in points]
        )
        shading = {
            position: character for position, character in cells.items() if character in " ."
        }
        assert shading == {position: " ."[predict(position)] for position in shading}


@pytest.mark.parametrize(
    ("quiz_name", "question_id"),
    [("boundaries", "which-algorithm"), ("level-check", "three-boundaries")],
)
def test_boundaries_match_paired_algorithms(quiz_name, question_id):
    question = load_question(quiz_name, question_id)
    assert_boundaries_match(question["question"], question["pairs"].values())


def test_boundaries_match_knn_with_two_values_of_k():
    question = load_question("boundaries", "two-values-of-k")
    assert_boundaries_match(question["question"], ["kNN with k = 7", "kNN with k = 1"])
    assert question["answer"] == "Picture A"
