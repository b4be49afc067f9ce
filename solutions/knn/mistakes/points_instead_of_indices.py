"""You return the nearest points themselves. The stub asks for their indices: where they stand in
the list."""

CARDS = ["knn"]


def nearest_neighbours(points, query, k):
    _check(k, points)
    return [points[index] for index in _ranked(points, query)[:k]]
