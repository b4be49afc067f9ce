"""All five exercises in exact fractions, with exceptions and named tuples of the student's own."""

import heapq
import statistics
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple


class BadInput(ValueError):
    pass


class Split(NamedTuple):
    feature: int
    threshold: Fraction
    score: Fraction


def gini(labels):
    differing = sum(n * (len(labels) - n) for n in Counter(labels).values())
    return Fraction(differing, len(labels) ** 2 or 1)


def weighted_gini(groups):
    return Fraction(sum(len(g) * gini(g) for g in groups), sum(map(len, groups)) or 1)


def squared(a, b):
    return sum((Fraction(x) - Fraction(y)) ** 2 for x, y in zip(a, b, strict=True))


def nearest_neighbours(points, query, k):
    if not 0 < k <= len(points):
        raise BadInput(f"k is {k}")
    ranked = heapq.nsmallest(k, ((squared(p, query), i) for i, p in enumerate(points)))
    return tuple(i for _, i in ranked)


def knn_predict(points, labels, query, k):
    return Counter(labels[i] for i in nearest_neighbours(points, query, k)).most_common(1)[0][0]


def assign(points, centroids):
    return tuple(nearest_neighbours(centroids, point, 1)[0] for point in points)


def kmeans_step(points, centroids):
    members = {}
    for owner, point in zip(assign(points, centroids), points, strict=True):
        members.setdefault(owner, []).append(map(Fraction, point))
    return tuple(
        tuple(map(statistics.mean, zip(*members[i], strict=True))) if i in members else old
        for i, old in enumerate(centroids)
    )


def confusion_counts(actual, predicted, positive=1):
    if len(actual) - len(predicted):
        raise BadInput
    seen = Counter((a == positive, p == positive) for a, p in zip(actual, predicted, strict=True))
    return seen[True, True], seen[False, True], seen[True, False], seen[False, False]


def precision_recall(actual, predicted, positive=1):
    hits = confusion_counts(actual, predicted, positive)[0]
    return tuple(Fraction(hits, labels.count(positive) or 1) for labels in (predicted, actual))


def best_split(rows, labels):
    splits = []
    for feature, values in enumerate(zip(*rows, strict=True)):
        ranked = sorted(zip(values, labels, strict=True))
        order = [label for _, label in ranked]
        for cut, ((low, _), (high, _)) in enumerate(pairwise(ranked), 1):
            if low < high:
                middle = (Fraction(low) + Fraction(high)) / 2
                splits.append(Split(feature, middle, weighted_gini([order[:cut], order[cut:]])))
    return min(reversed(splits), key=lambda split: split.score, default=None)
