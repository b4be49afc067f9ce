import math


def _check(k, points):
    if not 1 <= k <= len(points):
        raise ValueError("k must be between 1 and the number of points")


def _distance(point, query):
    return math.dist(point, query)


def _ranked(points, query):
    # Python's sort is stable, so equally distant points stay in the order of their indices.
    return sorted(range(len(points)), key=lambda index: _distance(points[index], query))


def _winner(votes):
    # The votes come nearest first, and max keeps the first of equals.
    return max(votes, key=votes.count)


def nearest_neighbours(points, query, k):
    _check(k, points)
    return _ranked(points, query)[:k]


def knn_predict(points, labels, query, k):
    return _winner([labels[index] for index in nearest_neighbours(points, query, k)])
