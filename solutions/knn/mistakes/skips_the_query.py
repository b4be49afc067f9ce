"""You leave out a point that lies exactly on the query. At distance 0 it is the nearest neighbour
of all."""

CARDS = ["knn"]


def nearest_neighbours(points, query, k):
    _check(k, points)
    return [index for index in _ranked(points, query) if points[index] != query][:k]
