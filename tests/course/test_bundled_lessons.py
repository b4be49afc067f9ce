"""The bundled lessons: their form, and their numbers against the reference solutions."""

import ast
import doctest
import math
import re
import runpy
from functools import cache
from itertools import combinations
from types import SimpleNamespace

import pytest
from helpers import ROOT

from grader.course.lessons import find_goal_lessons, list_lesson_names, read_lesson
from grader.course.model import load_course
from grader.handout.lesson_links import find_lesson_problems, find_lesson_warnings
from grader.handout.study_material import select_card_ids
from grader.study.cards.deck import load_decks
from grader.study.lesson_layout import layout_lesson
from grader.study.quiz.api import open_quiz

COURSE = load_course(ROOT)
LESSONS = {name: read_lesson(COURSE, name) for name in list_lesson_names(COURSE)}
SLEEP_HOURS = [4, 5, 5, 6, 7, 7, 8, 8, 9, 10]
IS_ALERT = [*"nnnnynyyyy"]


@cache
def load_reference(name):
    return SimpleNamespace(**runpy.run_path(str(COURSE.exercises[name].reference_path)))


def join_numbers(numbers, decimal_count):
    return " ".join(f"{number:.{decimal_count}f}" for number in numbers)


def make_outcomes(tp, fp, fn, tn):
    return [1] * tp + [0] * fp + [1] * fn + [0] * tn, [1] * (tp + fp) + [0] * (fn + tn)


# Each generator yields passages of its lesson, with the numbers that the references compute.


def compute_gini_passages():
    gini, weighted_gini = load_reference("gini").gini, load_reference("gini").weighted_gini
    for cats in range(7):
        yield f"{cats} {6 - cats} {gini([0] * cats + [1] * (6 - cats)):.3f}"
    left, right = [*"cd"], [*"ccccdd"]
    yield f"2/8 * {gini(left):.3f} + 6/8 * {gini(right):.3f} = {weighted_gini([left, right]):.3f}"
    yield f"The parent had {gini(left + right):.3f}"
    yield f"{gini([*'abc']):.3f} for three and {gini([*'abcd']):.3f} for four"
    yield f"so it is {gini([*'ccddf']):.3f}"


def compute_knn_passages():
    knn, query = load_reference("knn"), (6, 4)
    points = [(9, 2), (8, 3), (7, 1), (8, 1), (2, 9), (3, 8), (1, 7), (2, 6)]
    points += [(6, 6), (5, 7), (5, 9)]
    labels = ["fruit"] * 4 + ["vegetable"] * 4 + ["nut"] * 3
    for k, index in enumerate(knn.nearest_neighbours(points, query, 5), 1):
        squared_distance = math.dist(points[index], query) ** 2
        prediction = knn.knn_predict(points, labels, query, k)
        yield f"{k} {points[index]} {labels[index]} {squared_distance:.0f} {prediction}"
    yield f"the distance is {math.dist((1, 1, 1), (2, 5, 9)):g}."


def compute_split_search_passages():
    yield f"sleep {' '.join(map(str, SLEEP_HOURS[:4]))} | {' '.join(map(str, SLEEP_HOURS[4:]))}"
    for threshold in range(5, 11):
        left_count = sum(hours < threshold for hours in SLEEP_HOURS)
        score = load_reference("gini").weighted_gini([IS_ALERT[:left_count], IS_ALERT[left_count:]])
        yield f"sleep < {threshold} {left_count} {score:.3f}"
    *_, score = load_reference("split_search").best_split([*zip(SLEEP_HOURS)], IS_ALERT)
    yield f"tie at exactly 1/{1 / score:g}."


def compute_precision_recall_passages():
    reference, outcomes = load_reference("precision_recall"), make_outcomes(12, 3, 8, 77)
    accuracy = load_reference("threshold").accuracy
    tp, fp, fn, tn = reference.confusion_counts(*outcomes)
    yield from (f"TP = {tp} | FN = {fn}", f"FP = {fp} | TN = {tn}")
    for counts in ((12, 3, 8, 77), (18, 12, 2, 68)):
        tp, fp, fn, _ = counts
        precision, recall = reference.precision_recall(*make_outcomes(*counts))
        yield from (f"{tp}/{tp + fp} = {precision:.2f}", f"{tp}/{tp + fn} = {recall:.2f}")
    yield f"89/100 = {accuracy(*outcomes):.2f}"
    yield f"accuracy of {accuracy(outcomes[0], [0] * 100):.2f}"
    yield f"precision of {reference.precision_recall(outcomes[0], [1] * 100)[0]:.2f}"


def compute_kmeans_step_passages():
    reference, total = (
        load_reference("kmeans_step"),
        load_reference("kmeans").total_squared_distance,
    )
    points, start = [(1, 1), (2, 3), (3, 2), (7, 6), (9, 8)], [(1, 3), (5, 3)]
    for point, index in zip(points, reference.assign(points, start), strict=True):
        yield f"{point} {total([point], start[:1])} {total([point], start[1:])} {'AB'[index]}"
    moved = reference.kmeans_step(points, start)
    for name, (x, y) in zip("AB", moved, strict=True):
        yield f"{name} goes to ({x:g}, {y:g})"
    yield f"fell from {total(points, start)} to {total(points, moved):g}."
    assert reference.kmeans_step(points, moved) == moved


def compute_sigmoid_passages():
    def compute_probability(hours):
        return load_reference("logistic_regression").probability([1.5], -6, (hours,))

    for hours in (2, 3, 4, 6):
        yield f"{hours} {1.5 * hours - 6:.1f} {compute_probability(hours):.3f}"
    yield f"(1 + {math.exp(-1.5):.3f}) = {compute_probability(5):.3f}"
    yield f"a pass is {compute_probability(1):.3f}"
    yield f"the rest, {1 - compute_probability(1):.3f}"


def compute_boundaries_passages():
    examples = dict.fromkeys([(5, 8), (7, 6), (9, 7), (9, 4), (2, 2)], "O")
    examples |= dict.fromkeys([(1, 6), (3, 7), (4, 4), (6, 2), (8, 1), (1, 4), (4, 1)], "X")

    def vote(point, k=1):
        return load_reference("knn").knn_predict([*examples], [*examples.values()], point, k)

    models = [
        lambda point: "XO"[load_reference("logistic_regression").predict([1, 1], -11, point)],
        lambda point: load_reference("decision_tree").predict((0, 5, "X", (1, 4, "X", "O")), point),
        vote,
    ]
    for y in range(10):
        points = [(column / 2, y) for column in range(21)]
        rows = (
            "".join(examples.get(p, "." if model(p) == "O" else " ") for p in points)
            for model in models
        )
        yield " ".join(f"|{row}|" for row in rows)
    line_label, tree_label, knn_label = (model((2, 1)) for model in models)
    yield from (f"-8, so it says {line_label}", f"It says {tree_label}", f"kNN says {knn_label}")
    yield f"outvote the stray, and it says {vote((2, 1), 3)}"


def compute_entropy_passages():
    reference = load_reference("entropy")
    for count in range(5):
        yield f"{count} : {8 - count} {abs(reference.entropy([0] * count + [1] * (8 - count))):.3f}"
    weather, dates = [[*"wwwwb"], [*"bbb"]], [[label] for label in "wwwwbbbb"]
    yield f"{-math.log2(0.8):.3f} + 0.2 * {-math.log2(0.2):.3f}"
    yield f"= {reference.entropy(weather[0]):.3f}."
    yield f"= {1 - reference.information_gain(weather):.3f} bits remain"
    for name, groups in (("weather", weather), ("date", dates)):
        gain, ratio = reference.information_gain(groups), reference.gain_ratio(groups)
        yield f"{name} {join_numbers([gain, gain / ratio, ratio], 3)}"


def compute_decision_tree_passages():
    reference, gini = load_reference("decision_tree"), load_reference("gini").gini
    best_split = load_reference("split_search").best_split
    rows = [(4, 0), (5, 1), (6, 0), (5, 3), (7, 0), (8, 1), (8, 2), (9, 0)]
    labels, tree = ["tired"] * 3 + ["alert"] * 5, (0, 7, (1, 3, "tired", "alert"), "alert")
    assert reference.grow_tree(rows, labels, 5, best_split) == tree
    yield f"which scores {best_split(rows, labels)[2]:.3f}"
    yield f"predicted to be {reference.predict(tree, (6, 3))}"
    yield f'would be the leaf "{reference.grow_tree(rows, labels, 1, best_split)[2]}"'
    for count in (8, 4):
        yield f"{count} * {gini(labels[:count]):.3f} = {count * gini(labels[:count]):.2f}"
    yield "are {:.2f} and {:.2f}".format(*reference.feature_importance(tree, rows, labels, gini))


def compute_hunts_algorithm_passages():
    reference, score = load_reference("hunts_algorithm"), load_reference("gini").weighted_gini
    bins = reference.bin_values([15, 16, 18, 30, 35, 50, 60, 65, 70], [18, 41])
    ages = [["young", "middle", "older"][index] for index in bins]
    cars = ["yes" if index in (3, 5) else "no" for index in range(9)]
    labels = ["bus", "bus", "bike", "drive", "bike", "drive", "bus", "bus", "bike"]
    yield f"bin {join_numbers(bins, 0)} car {' '.join(cars)} travel {' '.join(labels)}"
    for name, values in (("age", ages), ("car", cars)):
        groups = [[labels[i] for i in range(9) if values[i] == value] for value in set(values)]
        yield f"{score(groups):.3f} for {name}"
    tree = reference.hunt_tree([*zip(ages, cars, strict=True)], labels, lambda g: -score(g))
    yield f"car? +-- yes: {tree[1]['yes']}"
    yield from (f"+-- {age}: {label}" for age, label in tree[1]["no"][1].items())
    rules = reference.tree_rules(tree, ["age", "car"])
    yield from (f"so {len(rules)} rules", next(rule for rule in rules if "middle" in rule))


def compute_attribute_lists_passages():
    reference = load_reference("attribute_lists")
    rows = [(30, 20), (22, 35), (45, 50), (30, 60), (52, 25)]
    lists = reference.make_lists(rows, ["skip", "skip", "buy", "buy", "buy"])
    for age_entry, income_entry in zip(*lists, strict=True):
        yield "{} {} row {} {} {} row {}".format(*age_entry, *income_entry)
    for age, counts in reference.running_counts(lists[0]):
        buy, skip = counts.get("buy", 0), counts.get("skip", 0)
        sides = [[0] * buy + [1] * skip, [0] * (3 - buy) + [1] * (2 - skip)]
        score = load_reference("gini").weighted_gini(sides)
        yield f"age < {age} {buy}, {skip} {3 - buy}, {2 - skip} {score:.3f}"
    left, right = reference.split_lists(lists, 0, reference.best_threshold(lists[0])[0])
    yield f"left child {' | '.join(str(entry[0]) for entry in left[1])}"
    yield f"right child {' '.join(str(entry[0]) for entry in right[1])}"


def compute_random_forest_passages():
    reference, labels = load_reference("random_forest"), ["cat", "cat", "dog", "dog"]
    samples, predictions = [[0, 0, 1, 2], [1, 2, 2, 1], [0, 1, 1, 0]], [labels, labels, ["cat"] * 4]
    for name, sample, row in zip("ABC", samples, predictions, strict=True):
        cells = [label if index in sample else f"[{label}]" for index, label in enumerate(row)]
        yield f"tree {name} {join_numbers(sample, 0)} {' '.join(cells)}"
    yield f"vote {' '.join(reference.forest_vote(predictions))}"
    yield f"an error of {reference.out_of_bag_error(samples, predictions, labels):.3f}"
    yield from (f"(3/4)^4 = {0.75**4:.3f}", f"nears {1 / math.e:.3f}")


def compute_gradient_boosting_passages():
    reference, rows, targets = (
        load_reference("gradient_boosting"),
        [*zip(range(1, 5))],
        [2, 4, 10, 16],
    )
    start, stumps = reference.boost(rows, targets, 2, 0.5)
    for count in range(3):
        predictions = [reference.boosted_predict(start, stumps[:count], 0.5, row) for row in rows]
        residuals = reference.residuals(rows, targets, start, stumps[:count], 0.5)
        yield join_numbers([*predictions, sum(residual**2 for residual in residuals)], 2)
        if count < 2:
            yield ", ".join(f"{residual:g}" for residual in residuals)
            _, threshold, left, _ = stumps[count]
            yield f'"x < {math.ceil(threshold)}", and gives {round(left, 2):g}'


def compute_logistic_regression_passages():
    reference = load_reference("logistic_regression")
    for probability in (0.99, 0.9, 0.5, 0.1, 0.01):
        yield f"{probability:.2f} {reference.log_loss([1], [probability]):.3f}"
    rows, labels = [(1,), (2,), (3,), (6,)], [0, 0, 1, 1]
    for step_count, passage in (
        (0, "the loss is {loss:.3f}:"),
        (1, "= {weight:.2f}, and the bias stays at {bias:g}. The loss falls to {loss:.3f}"),
        (100, "weight is {weight:.2f}, the bias is {bias:.2f}, and the loss is {loss:.3f}"),
    ):
        [weight], bias = reference.train(rows, labels, 0.4, step_count)
        loss = reference.log_loss(labels, [reference.probability([weight], bias, r) for r in rows])
        yield passage.format(weight=weight, bias=bias, loss=loss)
    yield f"0 at x = {-bias / weight:.2f}"


def compute_threshold_passages():
    reference = load_reference("threshold")
    actual, scores = [0, 0, 1, 0, 1, 1], [0.1, 0.3, 0.4, 0.6, 0.7, 0.9]

    def predict(threshold):
        return [int(score >= threshold) for score in scores]

    for threshold, *ratios in [*reference.precision_recall_curve(actual, scores), (math.inf, 0, 0)]:
        _, fp, fn, _ = load_reference("precision_recall").confusion_counts(
            actual, predict(threshold)
        )
        yield f"{threshold} {fp} {fn} {join_numbers(ratios, 2)} {fp + 5 * fn} {5 * fp + fn}"
    yield f"cheapest threshold is {reference.cheapest_threshold(actual, scores, 1, 5)[0]}."
    yield f"the cheapest is {reference.cheapest_threshold(actual, scores, 5, 1)[0]}."
    yield f"1.75 = {reference.f1_score(actual, predict(0.4)):.3f}"
    yield f"At 0.9 it is {reference.f1_score(actual, predict(0.9)):.3f}"
    yield from (f"is {reference.accuracy(actual, predict(t)):.3f} at both" for t in (0.4, 0.7))


def compute_svm_passages():
    reference, line = load_reference("svm"), ([3, 4], -22.5)
    rows, labels = [(0, 2), (2, 1), (5, 5), (8, 4)], [-1, -1, 1, 1]
    for row, label in zip(rows, labels, strict=True):
        distance = reference.margin([row], [label], *line)
        yield f"{row} {label} {label * distance * 5:.1f} {distance:.1f}"
    yield f"smallest of these, {reference.margin(rows, labels, *line)}."
    support_rows = [rows[index] for index in reference.support_vectors(rows, labels, *line)]
    yield f"They are {math.dist(*support_rows):g} apart"
    for score in (1.5, 0.4, -1.0):
        yield f"{score} {reference.hinge_loss([(score,)], [1], [1], 0, 0):.1f}"
    yield f"e^-0.5 = {reference.rbf_kernel((0, 2), (2, 1), 0.1):.3f}"


def compute_kmeans_passages():
    reference, step = load_reference("kmeans"), load_reference("kmeans_step").kmeans_step
    points = [(1, 1), (1.5, 2), (2, 1.2), (8, 8), (9, 8.5), (8.5, 9.5), (1, 8), (2, 9), (1.5, 9.5)]
    history = reference.kmeans_rounds(points, [(1, 1), (2, 1.2), (8, 8)], step)
    for index, centroids in enumerate(history):
        cells = " ".join(f"({x:.2f}, {y:.2f})" for x, y in centroids)
        yield f"{index} {cells} {reference.total_squared_distance(points, centroids):.2f}"
    yield f"Round {len(history)} changes nothing"
    starts = [[*start] for k in range(1, 6) for start in combinations(points, k)]
    totals = [reference.best_of_starts(points, [s], step)[1] for s in starts if len(s) == 3]
    yield f"with a total of {totals[0]:.2f}"
    bad_count = sum(total > 2 * min(totals) for total in totals)
    yield f"{len(totals)} ways to start on three of these points, and {bad_count} of them"
    yield from (f"{k} {total:.2f}" for k, total in reference.elbow_curve(points, starts, step))


@pytest.mark.parametrize("name", sorted(LESSONS.keys() - {"python_pitfalls"}))
def test_numbers_agree_with_the_references(name):
    text = " ".join(LESSONS[name].split())
    passages = [" ".join(passage.split()) for passage in globals()[f"compute_{name}_passages"]()]
    assert [passage for passage in passages if passage not in text] == []


def test_python_examples_give_the_output_shown():
    examples = doctest.DocTestParser().get_doctest(LESSONS["python_pitfalls"], {}, "", None, 0)
    failed_count, attempted_count = doctest.DocTestRunner().run(examples)
    assert (failed_count, attempted_count > 0) == (0, True)


@pytest.mark.parametrize("name", LESSONS)
def test_lesson_is_a_short_read_that_fits_a_small_terminal(name):
    text = LESSONS[name]
    assert 300 <= len(text.split()) <= 700
    assert "\n## Worked example\n" in text and "\n## Misconceptions\n" in text
    rendered = "\n".join(line.text for line in layout_lesson(text, 79))
    assert rendered.isascii()
    assert max(map(len, rendered.split("\n"))) < 80
    assert rendered.split() == re.sub(r"(?m)^#+ ", "", text).split()
    assert max(block.count("\n") + 1 for block in rendered.split("\n\n")) <= 16


def test_no_lesson_holds_a_line_of_a_reference():
    text = "".join("".join(LESSONS.values()).split())
    for exercise in COURSE.exercises.values():
        for node in ast.walk(ast.parse(exercise.reference_path.read_bytes())):
            if isinstance(node, ast.Return | ast.Assign) and node.value:
                code = "".join(ast.unparse(node.value).split())
                assert len(code) < 15 or code not in text


@pytest.mark.parametrize("assignment", COURSE.assignments.values(), ids=COURSE.assignments)
def test_assignment_has_the_lessons_that_it_refers_to(assignment):
    assert {*assignment.exercises} <= {*assignment.lessons}
    for name in assignment.lessons:
        assert {*re.findall(r"`grader learn (\w+)`", LESSONS[name])} <= {*assignment.lessons}
    for quiz_name in assignment.quizzes:
        for goal in open_quiz(COURSE, quiz_name).goals.values():
            goal_lessons = find_goal_lessons(COURSE, goal.id, goal.lessons)
            assert goal_lessons and {*goal_lessons} <= {*assignment.lessons}, goal.id


def test_links_are_valid_and_every_card_is_in_an_assignment():
    assert [*find_lesson_problems(COURSE), *find_lesson_warnings(COURSE)] == []
    decks = load_decks(COURSE)
    card_ids = {name: select_card_ids(item, decks) for name, item in COURSE.assignments.items()}
    assert set().union(*card_ids.values()) == {e.id for deck in decks for e in deck.entries}
    assert card_ids["core"].isdisjoint({"sliq", "kernel-trick", "log-loss", "entropy-formula"})
