"""Tests of the bundled quizzes.

Each computed key is recomputed with the reference solutions, from the numbers in the prompt.
"""

import re
import runpy
from functools import cache
from itertools import product
from types import SimpleNamespace

import pytest
from helpers import ROOT, write_files

from grader.course.model import load_course
from grader.study.quiz.api import (
    build_released_quiz,
    map_goals_to_quizzes,
    open_quiz,
    verify_quizzes,
)
from grader.study.sources import find_quiz_paths
from grader.study.text_layout import format_for_terminal

COURSE = load_course(ROOT)
QUIZZES = {name: open_quiz(COURSE, name) for name in find_quiz_paths(COURSE)}
ITEMS = {item.id: item for quiz in QUIZZES.values() for item in quiz.items}


@cache
def load_reference(name):
    return SimpleNamespace(**runpy.run_path(str(ROOT / "solutions" / name / f"{name}.py")))


def draw_variants(item):
    return [item.draw_question(variant) for variant in range(item.variant_count)]


def parse_numbers(text):
    matches = re.findall(r"(?<![\w.-])-?\d+(?:\.\d+)?", text)
    return [float(number) if "." in number else int(number) for number in matches]


def parse_table(text):
    lines = [line.strip() for line in text.split("\n") if line.startswith("    ")]
    return [re.split(r"  +", line) for line in lines if not line.startswith("--")]


def make_group(first, second):
    return ["a"] * first + ["b"] * second


def make_outcomes(tp, fp, fn, tn):
    return [1] * tp + [0] * fp + [1] * fn + [0] * tn, [1] * (tp + fp) + [0] * (fn + tn)


def solve_knn_vote(text):
    x, y, k = parse_numbers(text)[:3]
    foods = parse_table(text)[1:]
    points = [(int(a), int(b)) for a, b, _ in foods]
    return load_reference("knn").knn_predict(points, [food[2] for food in foods], (x, y), k)


def solve_logistic_probability(text):
    weight, bias, x = parse_numbers(text)
    return load_reference("logistic_regression").probability([weight], bias, (x,))


def parse_two_groups(text):
    a, b, c, d = parse_numbers(text)
    return [make_group(a, b), make_group(c, d)]


def solve_precision_and_recall(text):
    tp, fn, fp, tn = parse_numbers(text)
    return load_reference("precision_recall").precision_recall(*make_outcomes(tp, fp, fn, tn))


def parse_points_and_centroids(text):
    values = [(number,) for number in parse_numbers(text.split("After")[0])]
    return values[:-2], values[-2:]


def solve_tree_prediction(text):
    distance, rain, far, wet = parse_numbers(text)
    tree = (0, far, "walk", (1, wet, "bike", "bus"))
    return load_reference("decision_tree").predict(tree, (distance, rain))


def solve_running_counts(text):
    (_, *ages), (_, *labels) = parse_table(text)
    lists = load_reference("attribute_lists").make_lists([(int(age),) for age in ages], labels)
    counts = dict(load_reference("attribute_lists").running_counts(lists[0]))
    left = counts[int(re.search(r"age < (\d+)", text)[1])].get("buy", 0)
    return f"{left}; {labels.count('buy') - left}"


def solve_left_out_probability(text):
    """No exercise computes this, so count the samples, or their total if there are too many."""
    [n] = parse_numbers(text)
    if n > 5:
        return (n - 1) ** n / n**n
    return sum(0 not in sample for sample in product(range(n), repeat=n)) / n**n


def solve_out_of_bag_vote(text):
    trees = parse_table(text)[1:]
    samples = [[0] if saw == "yes" else [] for _, saw, _ in trees]
    error = load_reference("random_forest").out_of_bag_error(
        samples, [[t[2]] for t in trees], ["cat"]
    )
    return "dog" if error else "cat"


def solve_boosted_prediction(text):
    start, rate, *leaf_values = parse_numbers(text)
    stumps = [(0, 1, value, 0) for value in leaf_values]
    return load_reference("gradient_boosting").boosted_predict(start, stumps, rate, (0,))


def solve_log_loss(text):
    _, first, first_class, second, second_class = parse_numbers(text)
    return load_reference("logistic_regression").log_loss(
        [first_class, second_class], [first, second]
    )


def solve_first_step(text):
    label, x, other_label, other_x, start, rate = parse_numbers(text)
    step = load_reference("logistic_regression").gradient_step
    return step([(x,), (other_x,)], [label, other_label], [start], start, rate)[0][0]


def solve_lazy_accuracy(text):
    n, frauds = parse_numbers(text)
    return load_reference("threshold").accuracy(*make_outcomes(0, 0, frauds, n - frauds))


def solve_cheapest_threshold(text):
    costs = parse_numbers(text)[:2]
    scores, actual = (parse_numbers(" ".join(row)) for row in parse_table(text))
    return load_reference("threshold").cheapest_threshold(actual, scores, *costs)[1]


def solve_distance_to_line(text):
    *weights, bias, x, y = parse_numbers(text)
    return abs(load_reference("svm").margin([(x, y)], [1], weights, bias))


def solve_hinge_loss(text):
    label, score_split = parse_numbers(text)
    return load_reference("svm").hinge_loss([(score_split,)], [label], [1], 0, 0)


def solve_step_in_the_plane(text):
    a, b, *points = [(int(x), int(y)) for x, y in re.findall(r"\((\d+), (\d+)\)", text)]
    return "{:g}; {:g}".format(*load_reference("kmeans_step").kmeans_step(points, [a, b])[0])


def solve_elbow(text):
    totals = parse_numbers(" ".join(parse_table(text)[1]))
    return max(range(2, 7), key=lambda k: totals[k - 2] - 2 * totals[k - 1] + totals[k])


SOLVERS = {
    "knn-vote": solve_knn_vote,
    "logistic-probability": solve_logistic_probability,
    "gini-of-a-group": lambda text: load_reference("gini").gini(
        make_group(*parse_numbers(text)[1:])
    ),
    "gini-of-a-split": lambda text: load_reference("gini").weighted_gini(parse_two_groups(text)),
    "precision": lambda text: solve_precision_and_recall(text)[0],
    "recall": lambda text: solve_precision_and_recall(text)[1],
    "kmeans-round": lambda text: load_reference("kmeans_step").kmeans_step(
        *parse_points_and_centroids(text)
    )[0][0],
    "entropy-of-a-group": lambda text: load_reference("entropy").entropy(
        make_group(*parse_numbers(text))
    ),
    "information-gain": lambda text: load_reference("entropy").information_gain(
        parse_two_groups(text)
    ),
    "worst-gini": lambda text: load_reference("gini").gini([*range(*parse_numbers(text))]),
    "follow-a-tree": solve_tree_prediction,
    "running-counts": solve_running_counts,
    "left-out": solve_left_out_probability,
    "out-of-bag-vote": solve_out_of_bag_vote,
    "boosted-prediction": solve_boosted_prediction,
    "log-loss": solve_log_loss,
    "first-step": solve_first_step,
    "lazy-accuracy": solve_lazy_accuracy,
    "f1": lambda text: load_reference("threshold").f1_score(
        *make_outcomes(*parse_numbers(text), 0)
    ),
    "cheapest": solve_cheapest_threshold,
    "distance-to-line": solve_distance_to_line,
    "hinge": solve_hinge_loss,
    "step-in-the-plane": solve_step_in_the_plane,
    "total-squared-distance": lambda t: load_reference("kmeans").total_squared_distance(
        *parse_points_and_centroids(t)
    ),
    "find-the-elbow": solve_elbow,
}


@pytest.mark.parametrize("name", [name for name, item in ITEMS.items() if item.is_template])
def test_every_draws_key_agrees_with_the_reference(name):
    for question in draw_variants(ITEMS[name]):
        expected = SOLVERS[name](question.prompt)
        if question.kind == "number":
            assert question.value == pytest.approx(expected, abs=1e-9), question.prompt
            assert question.compute_credit((f"{expected:.{question.decimals}f}",)) == 1
        else:
            assert question.format_solution() == expected, question.prompt


def test_both_best_splits_of_the_sleep_data_are_right():
    question = ITEMS["sleep-split"].draw_question(0)
    (_, *hours), (_, *alert) = parse_table(question.prompt)

    def score_split(option):
        below = sum(int(hour) < parse_numbers(option)[0] for hour in hours)
        return load_reference("gini").weighted_gini([alert[:below], alert[below:]])

    best = load_reference("split_search").best_split([(int(hour),) for hour in hours], alert)[2]
    assert question.key == tuple(
        o for o in question.options if score_split(o) == pytest.approx(best)
    )


def test_the_quizzes_verify_and_cover_their_goals():
    assert verify_quizzes(COURSE) == []
    assert len(ITEMS) == sum(len(quiz.items) for quiz in QUIZZES.values()) >= 60
    expected_goals = ["boundaries", "knn", "logistic", "gini", "precision-recall", "kmeans"]
    assert [*QUIZZES["level-check"].goals] == expected_goals
    quizzes_by_goal = map_goals_to_quizzes(COURSE)
    assert all(
        exercise.quiz in quizzes_by_goal[exercise.goal] for exercise in COURSE.exercises.values()
    )


def test_every_question_has_an_ascii_explanation_within_80_columns():
    for item in ITEMS.values():
        for question in draw_variants(item):
            assert question.explanation or not item.is_scored, item.id
            text = format_for_terminal(f"{question.prompt}\n\n{question.explanation}", width=79)
            assert max(map(len, text.split("\n"))) < 80, item.id
            assert text.isascii(), item.id


@pytest.mark.parametrize("pick", [max, min], ids=["longest", "shortest"])
def test_picking_by_length_does_little_better_than_guessing(pick):
    questions = [item.draw_question(0) for item in ITEMS.values() if not item.is_template]
    choices = [question for question in questions if question.kind in ("choice", "several")]
    hits = sum(pick(reversed(q.options), key=len) in q.key for q in choices)
    by_chance = sum(len(q.key) / len(q.options) for q in choices)
    assert hits <= 1.2 * by_chance


@pytest.mark.parametrize("name", QUIZZES)
def test_a_released_quiz_has_the_same_draws_and_no_template(name, tmp_path):
    released = build_released_quiz(COURSE, name)
    assert not re.search(rb"\{\{|\{%|(?m:^ *(values|require):)", released)
    handout = load_course(write_files(tmp_path, {f"quizzes/{name}.yaml": released}))

    def describe_variants(quiz):
        return [
            (item.id, item.points, item.goal, q.fingerprint(), q.format_solution(), q.mistakes)
            for item in quiz.items
            for q in draw_variants(item)
        ]

    assert describe_variants(open_quiz(handout, name)) == describe_variants(QUIZZES[name])
