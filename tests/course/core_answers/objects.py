"""All five exercises through classes, in one pass where possible, allowing for float noise."""

import math
import statistics
import sys
from collections import Counter
from dataclasses import dataclass, field
from functools import reduce


@dataclass
class Group:
    counts: Counter = field(default_factory=Counter)

    def mass(self):
        size = self.counts.total()
        return size - math.fsum(n * n for n in self.counts.values()) / size if size else 0


class Index:
    def __init__(self, points):
        self.points = points

    def order(self, query):
        gaps = [
            reduce(math.hypot, (a - b for a, b in zip(p, query, strict=True)), 0)
            for p in self.points
        ]
        return sorted(range(len(gaps)), key=lambda i: (gaps[i], i))


def weighted_gini(groups):
    print("weighing", len(groups), "groups", file=sys.stderr)
    return sum(Group(Counter(g)).mass() for g in groups) / max(1, sum(len(g) for g in groups))


def gini(labels):
    return weighted_gini([labels])


def nearest_neighbours(points, query, k):
    if k < 1 or len(points) < k:
        raise ValueError("bad k")
    return Index(points).order(query)[:k]


def knn_predict(points, labels, query, k):
    return statistics.multimode(labels[i] for i in nearest_neighbours(points, query, k))[0]


def assign(points, centroids):
    return [order[0] for order in map(Index(centroids).order, points)]


def kmeans_step(points, centroids):
    means, seen = [list(centroid) for centroid in centroids], Counter()
    for point, owner in zip(points, assign(points, centroids), strict=True):
        seen[owner] += 1
        means[owner] = [m + (x - m) / seen[owner] for m, x in zip(means[owner], point, strict=True)]
    return means


def confusion_counts(actual, predicted, positive=1):
    tp = [*zip(actual, predicted, strict=True)].count((positive, positive))
    fp, fn = predicted.count(positive) - tp, actual.count(positive) - tp
    return tp, fp, fn, len(actual) - tp - fp - fn


def precision_recall(actual, predicted, positive=1):
    tp, *errors, _ = confusion_counts(actual, predicted, positive)
    return [tp and tp / (tp + wrong) for wrong in errors]


def best_split(rows, labels):
    best = None
    for feature in reversed(range(len(rows[0]))):
        left, right, previous = Group(), Group(Counter(labels)), None
        for value, label in sorted((row[feature], y) for row, y in zip(rows, labels, strict=True)):
            score = (left.mass() + right.mass()) / len(rows)
            if previous is not None and value > previous and (not best or score < best[2] - 1e-12):
                best = feature, math.nextafter(previous, math.inf), score
            left.counts[label] += 1
            right.counts[label] -= 1
            previous = value
    return best


if __name__ == "__main__":
    raise SystemExit(gini(sys.argv))
