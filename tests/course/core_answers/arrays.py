"""All five exercises in NumPy, returning its arrays and its numbers."""

import numpy as np


def gini(labels):
    shares = np.unique(labels, return_counts=True)[1] / max(len(labels), 1)
    return np.sum(shares * (1 - shares))


def weighted_gini(groups):
    sizes = np.array([len(group) for group in groups])
    return np.average([gini(group) for group in groups], weights=sizes) if sizes.any() else 0.0


def nearest_neighbours(points, query, k):
    if k not in range(1, len(points) + 1):
        raise ValueError(k)
    return np.argsort(np.linalg.norm(np.array(points) - query, axis=1), kind="stable")[:k]


def knn_predict(points, labels, query, k):
    nearest = nearest_neighbours(points, query, k)
    votes = np.array(labels)[nearest]
    return votes[np.argmax((votes[:, None] == votes).sum(axis=1))]


def assign(points, centroids):
    p, c = np.array(points), np.array(centroids)
    return np.argmin((c * c).sum(axis=1) - 2 * p @ c.T, axis=1)


def kmeans_step(points, centroids):
    owners, moved = assign(points, centroids), np.array(centroids, dtype=float)
    for index in np.unique(owners):
        moved[index] = np.array(points)[owners == index].mean(axis=0)
    return moved


def confusion_counts(actual, predicted, positive=1):
    if np.shape(actual) != np.shape(predicted):
        raise ValueError("shapes differ")
    real, said = np.array(actual) == positive, np.array(predicted) == positive
    return np.sum([real & said, ~real & said, real & ~said, ~real & ~said], axis=1)


def precision_recall(actual, predicted, positive=1):
    counts = confusion_counts(actual, predicted, positive)
    return counts[0] / np.maximum(counts[0] + counts[1:3], 1)


def best_split(rows, labels):
    table = np.array(rows, dtype=float)
    classes = np.array(labels)[:, None] == np.unique(labels)
    found = []
    for feature in np.arange(table.shape[1]):
        values = np.unique(table[:, feature])
        for middle in (values[1:] + values[:-1]) / 2:
            below = table[:, feature] < middle
            sides = classes[below].sum(axis=0), classes[~below].sum(axis=0)
            found.append((feature, middle, 1 - sum(n @ n / n.sum() for n in sides) / len(rows)))
    return found[np.argmin([split[2] for split in found])] if found else None
