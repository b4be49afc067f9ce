"""The ten references against scikit-learn, SciPy and NumPy, where they compute the same thing."""

import runpy
from functools import cache, partial
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import ROOT
from pytest import approx
from scipy import optimize, special, stats
from sklearn import cluster, ensemble, linear_model, metrics, svm, tree


@cache
def load_reference(name):
    return SimpleNamespace(**runpy.run_path(str(ROOT / "solutions" / name / f"{name}.py")))


@pytest.fixture(params=range(4))
def rng(request):
    return Random(request.param)


def generate_rows(rng, row_count=30, column_count=3):
    """Return rows of distinct values that are exact in float32, which scikit-learn's trees use."""
    columns = [
        [n / 64 for n in rng.sample(range(-200, 200), row_count)] for _ in range(column_count)
    ]
    return list(zip(*columns, strict=True))


def generate_noisy_labels(rng, rows, classes=(0, 1)):
    return [classes[row[0] + row[1] + rng.gauss(0, 2) > 0] for row in rows]


def convert_to_tuples(fitted, node=0):
    """Return a scikit-learn tree as the nested tuples that decision_tree.py uses."""
    nodes = fitted.tree_
    left, right = nodes.children_left[node], nodes.children_right[node]
    if left == right:
        return fitted.classes_[nodes.value[node].argmax()]
    sides = convert_to_tuples(fitted, left), convert_to_tuples(fitted, right)
    return nodes.feature[node], nodes.threshold[node], *sides


def compute_split_impurity(rows, labels):
    nodes = tree.DecisionTreeClassifier(max_depth=1).fit(rows, labels).tree_
    return np.average(nodes.impurity[1:], weights=nodes.n_node_samples[1:])


def test_entropy_gain_and_ratio(rng):
    labels, attribute_values = rng.choices("abc", k=40), rng.choices(range(4), k=40)
    groups = [
        [label for label, value in zip(labels, attribute_values, strict=True) if value == group]
        for group in range(5)
    ]
    gain = metrics.mutual_info_score(labels, attribute_values) / np.log(2)
    counts = np.unique(labels, return_counts=True)[1]
    assert load_reference("entropy").entropy(labels) == approx(stats.entropy(counts, base=2))
    assert load_reference("entropy").information_gain(groups) == approx(gain)
    split_information = stats.entropy(np.bincount(attribute_values), base=2)
    assert load_reference("entropy").gain_ratio(groups) == approx(gain / split_information)


def test_every_cart_split_has_the_same_impurity_as_scikit_learn(rng):
    rows = generate_rows(rng)
    labels = rng.choices("abc", k=len(rows))
    pending = [
        (
            load_reference("decision_tree").cart_tree(rows, labels, 3),
            np.array(rows),
            np.array(labels),
        )
    ]
    assert isinstance(pending[0][0], tuple)
    for node, x, y in pending:
        if not isinstance(node, tuple):
            assert node == tree.DecisionTreeClassifier().fit(x * 0, y).predict(x[:1])[0]
            continue
        below = x[:, node[0]] < node[1]
        assert compute_split_impurity(below[:, None], y) == approx(compute_split_impurity(x, y))
        pending += [(node[2], x[below], y[below]), (node[3], x[~below], y[~below])]


def test_prediction_and_importance(rng):
    rows = generate_rows(rng)
    labels = rng.choices("abc", k=len(rows))
    fitted = tree.DecisionTreeClassifier(max_depth=4, random_state=0).fit(rows, labels)
    reference, tuple_tree = load_reference("decision_tree"), convert_to_tuples(fitted)
    assert [reference.predict(tuple_tree, row) for row in rows] == list(fitted.predict(rows))
    importances = reference.feature_importance(
        tuple_tree, rows, labels, load_reference("gini").gini
    )
    assert importances == approx(fitted.feature_importances_)


def test_binning(rng):
    values, edges = rng.choices(range(20), k=30), sorted(rng.sample(range(20), 4))
    assert load_reference("hunts_algorithm").bin_values(values, edges) == list(
        np.digitize(values, edges)
    )


def test_hunts_algorithm_on_two_valued_attributes_is_an_entropy_tree(rng):
    rows = [tuple(rng.choices([0, 1], k=3)) for _ in range(50)]
    labels = rng.choices("abc", k=len(rows))
    fitted = tree.DecisionTreeClassifier(criterion="entropy", random_state=0).fit(rows, labels)
    reference = load_reference("hunts_algorithm")
    hunt_tree = reference.hunt_tree(rows, labels, load_reference("entropy").information_gain)
    assert hunt_tree[0] == fitted.tree_.feature[0]
    assert [reference.classify(hunt_tree, row, None) for row in rows] == list(fitted.predict(rows))


def test_the_best_threshold_of_an_attribute_list(rng):
    rows, labels = [(rng.randint(0, 9),) for _ in range(30)], rng.choices("abc", k=30)
    (entries,) = load_reference("attribute_lists").make_lists(rows, labels)
    threshold, score = load_reference("attribute_lists").best_threshold(entries)
    assert score == approx(compute_split_impurity(rows, labels))
    assert score == approx(compute_split_impurity(np.array(rows) < threshold, labels))


def test_the_vote_and_the_out_of_bag_error(rng):
    """scikit-learn averages probabilities, which is a vote when every leaf is pure."""
    rows = generate_rows(rng)
    labels = rng.choices(range(3), k=len(rows))
    forest = ensemble.RandomForestClassifier(24, oob_score=True, random_state=0).fit(rows, labels)
    unseen_rows = generate_rows(rng)
    votes = [list(estimator.predict(unseen_rows)) for estimator in forest.estimators_]
    assert load_reference("random_forest").forest_vote(votes) == list(forest.predict(unseen_rows))
    predictions = [list(estimator.predict(rows)) for estimator in forest.estimators_]
    error = load_reference("random_forest").out_of_bag_error(
        forest.estimators_samples_, predictions, labels
    )
    assert error == approx(1 - forest.oob_score_)


def test_boosting(rng):
    rows = generate_rows(rng)
    targets = [row[0] ** 2 + row[1] + rng.random() for row in rows]
    fitted = ensemble.GradientBoostingRegressor(n_estimators=8, learning_rate=0.3, max_depth=1)
    reference = load_reference("gradient_boosting")
    start, stumps = reference.boost(rows, targets, 8, 0.3)
    predictions = [reference.boosted_predict(start, stumps, 0.3, row) for row in rows]
    assert predictions == approx(fitted.fit(rows, targets).predict(rows))


def test_the_sigmoid():
    scores = [-1e6, -745, -30, -1, 0, 0.5, 30, 745, 1e6]
    assert [*map(load_reference("logistic_regression").sigmoid, scores)] == approx(
        special.expit(scores)
    )


def test_logistic_regression_reaches_scikit_learns_model(rng):
    rows = generate_rows(rng, column_count=2)
    labels = generate_noisy_labels(rng, rows)
    reference = load_reference("logistic_regression")
    fitted = linear_model.LogisticRegression(C=1e12, tol=1e-10).fit(rows, labels)
    weights, bias = reference.train(rows, labels, 1, 600)
    assert [*weights, bias] == approx([*fitted.coef_[0], *fitted.intercept_], abs=1e-4)
    assert [reference.predict(weights, bias, row) for row in rows] == list(fitted.predict(rows))
    probabilities = [reference.probability(weights, bias, row) for row in rows]
    assert reference.log_loss(labels, probabilities) == approx(
        metrics.log_loss(labels, probabilities)
    )


@pytest.mark.parametrize("name", ["logistic_regression", "svm"])
def test_a_step_follows_the_numerical_gradient(rng, name):
    rows, reference = generate_rows(rng), load_reference(name)
    labels = generate_noisy_labels(rng, rows, (-1, 1) if name == "svm" else (0, 1))
    model = np.array([rng.gauss(0, 1) for _ in range(4)])

    def compute_loss(model):
        scores = np.dot(rows, model[:3]) + model[3]
        if name == "svm":
            return metrics.hinge_loss(labels, scores) + 0.15 * model[:3] @ model[:3]
        return metrics.log_loss(labels, special.expit(scores))

    step = (
        partial(reference.subgradient_step, penalty=0.3)
        if name == "svm"
        else reference.gradient_step
    )
    weights, bias = step(rows, labels, list(model[:3]), model[3], learning_rate=0.5)
    assert [*weights, bias] == approx(
        model - 0.5 * optimize.approx_fprime(model, compute_loss), abs=1e-5
    )


def test_accuracy_f1_the_curve_and_the_cheapest_threshold(rng):
    actual, predicted = rng.choices([0, 1], k=30), rng.choices([0, 1], k=30)
    scores, reference = [rng.randint(0, 10) / 10 for _ in actual], load_reference("threshold")
    assert reference.accuracy(actual, predicted) == approx(
        metrics.accuracy_score(actual, predicted)
    )
    assert reference.f1_score(actual, predicted) == approx(metrics.f1_score(actual, predicted))
    precisions, recalls, thresholds = metrics.precision_recall_curve(actual, scores)
    curve = np.column_stack([thresholds, precisions[:-1], recalls[:-1]])
    assert np.array(reference.precision_recall_curve(actual, scores)) == approx(curve)
    false_rates, true_rates, _ = metrics.roc_curve(actual, scores, drop_intermediate=False)
    costs = 2 * false_rates * actual.count(0) + 3 * (1 - true_rates) * actual.count(1)
    assert reference.cheapest_threshold(actual, scores, 2, 3)[1] == approx(costs.min())


def test_kmeans_and_its_elbow(rng):
    points, step = generate_rows(rng, column_count=2), load_reference("kmeans_step").kmeans_step
    starts = [rng.sample(points, k) for k in (3, 1, 2, 3, 2, 3)]
    fits = [cluster.KMeans(len(s), init=np.array(s), n_init=1, tol=0).fit(points) for s in starts]
    end = load_reference("kmeans").kmeans_rounds(points, starts[0], step)[-1]
    assert np.array(end) == approx(fits[0].cluster_centers_)
    lowest = [(k, min(fit.inertia_ for fit in fits if fit.n_clusters == k)) for k in (1, 2, 3)]
    assert np.array(load_reference("kmeans").elbow_curve(points, starts, step)) == approx(
        np.array(lowest)
    )


def test_the_margin_of_a_hard_margin_svm(rng):
    rows = [row for row in generate_rows(rng, column_count=2) if abs(row[0] + row[1]) > 0.5]
    labels = [1 if row[0] + row[1] > 0 else -1 for row in rows]
    fitted = svm.SVC(kernel="linear", C=1e6, tol=1e-9).fit(rows, labels)
    line = (rows, labels, list(fitted.coef_[0]), fitted.intercept_[0])
    assert load_reference("svm").margin(*line) == approx(1 / np.linalg.norm(fitted.coef_), rel=1e-4)
    assert set() < set(load_reference("svm").support_vectors(*line)) <= set(fitted.support_)


def test_the_hinge_loss_and_the_kernel_decision(rng):
    rows, reference = generate_rows(rng), load_reference("svm")
    labels = generate_noisy_labels(rng, rows, (-1, 1))
    hinge = metrics.hinge_loss(labels, np.dot(rows, [1, -2, 0.5]) + 0.25)
    assert reference.hinge_loss(rows, labels, [1, -2, 0.5], 0.25, 0) == approx(hinge)
    fitted = svm.SVC(gamma=0.4).fit(rows, labels)
    signed = fitted.dual_coef_[0]
    model = (fitted.support_vectors_, np.sign(signed), abs(signed), fitted.intercept_[0])
    kernel = partial(reference.rbf_kernel, gamma=0.4)
    scores = [reference.kernel_decision(*model, kernel, row) for row in rows]
    assert scores == approx(fitted.decision_function(rows))
