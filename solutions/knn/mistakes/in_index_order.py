"""You find the right neighbours, but list them by index. They should come nearest first."""

CARDS = ["knn"]


def nearest_neighbours(points, query, k):
    _check(k, points)
    return sorted(_ranked(points, query)[:k])
