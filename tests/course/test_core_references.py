"""The core references against scikit-learn, on seeded inputs."""

import runpy
from random import Random

import numpy as np
import pytest
from helpers import ROOT
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

SEEDS = range(15)


def load_reference(name):
    return runpy.run_path(str(ROOT / "solutions" / name / f"{name}.py"))


def generate_points(rng, count, dimensions):
    """Return points with distinct distances, since scikit-learn breaks ties differently."""
    return [tuple(rng.uniform(-5, 5) for _ in range(dimensions)) for _ in range(count)]


def test_gini_and_best_split_match_a_depth_one_tree():
    gini, best_split = load_reference("gini"), load_reference("split_search")["best_split"]
    for rng in map(Random, SEEDS):
        rows = [tuple(rng.choices(range(-3, 5), k=3)) for _ in range(25)]
        labels = rng.choices("abc", k=25)
        fitted = DecisionTreeClassifier(max_depth=1, random_state=0).fit(rows, labels)
        tree, leaves = fitted.tree_, fitted.apply(rows)
        score = pytest.approx(tree.impurity[1:] @ tree.n_node_samples[1:] / len(rows))
        groups = [np.array(labels)[leaves == leaf].tolist() for leaf in (1, 2)]
        assert gini["gini"](labels) == pytest.approx(tree.impurity[0])
        assert gini["weighted_gini"](groups) == score
        assert best_split(rows, labels)[2] == score


def test_neighbours_and_votes_match():
    knn = load_reference("knn")
    for rng in map(Random, SEEDS):
        query, *points = generate_points(rng, 21, rng.randint(1, 4))
        labels, k = rng.choices("ab", k=20), rng.choice([1, 3, 7])
        model = KNeighborsClassifier(k).fit(points, labels)
        assert knn["nearest_neighbours"](points, query, k) == [*model.kneighbors([query])[1][0]]
        assert knn["knn_predict"](points, labels, query, k) == model.predict([query])[0]


def test_kmeans_iteration_matches():
    kmeans = load_reference("kmeans_step")
    for rng in map(Random, SEEDS):
        points = generate_points(rng, 20, rng.randint(1, 4))
        centroids = points[:3]  # so that no cluster is empty, which scikit-learn would move
        model = KMeans(3, init=np.array(centroids), n_init=1, max_iter=1).fit(points)
        assert kmeans["assign"](points, centroids) == [
            *metrics.pairwise_distances_argmin(points, centroids)
        ]
        assert np.allclose(kmeans["kmeans_step"](points, centroids), model.cluster_centers_)


def test_counts_precision_and_recall_match():
    reference = load_reference("precision_recall")
    for rng in map(Random, SEEDS):
        size, positive = rng.randint(1, 12), rng.randrange(3)
        label_lists = rng.choices(range(3), k=size), rng.choices(range(3), k=size)
        [[[tn, fp], [fn, tp]]] = metrics.multilabel_confusion_matrix(
            *label_lists, labels=[positive]
        )
        [precision], [recall], *_ = metrics.precision_recall_fscore_support(
            *label_lists, labels=[positive], zero_division=0
        )
        assert reference["confusion_counts"](*label_lists, positive) == (tp, fp, fn, tn)
        assert reference["precision_recall"](*label_lists, positive) == pytest.approx(
            (precision, recall)
        )
