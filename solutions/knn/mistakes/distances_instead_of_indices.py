"""You return the distances to the nearest points. The stub asks for their indices, so each distance
needs to remember which point it belongs to."""

CARDS = ["knn"]


def nearest_neighbours(points, query, k):
    _check(k, points)
    return sorted(_distance(point, query) for point in points)[:k]
