import numpy as np


def nearest_neighbours(points, query, k):
    if k not in range(1, len(points) + 1):
        raise ValueError(f"there are no {k} neighbours")
    squares = ((np.array(points, dtype=float) - query) ** 2).sum(axis=1)
    return np.argsort(squares, kind="stable")[:k].tolist()


def knn_predict(points, labels, query, k):
    votes = [labels[i] for i in nearest_neighbours(points, query, k)]
    return min(votes, key=lambda label: (-votes.count(label), label))
