"""When a point is listed twice, you give its first index both times. points.index cannot tell equal
points apart, so sort the indices themselves."""

CARDS = ["knn-ties"]


def _ranked(points, query):
    return [points.index(p) for p in sorted(points, key=lambda point: _distance(point, query))]
