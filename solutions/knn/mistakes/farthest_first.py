"""You choose the points that are farthest from the query. Check the direction of your sort."""

CARDS = ["knn"]


def _ranked(points, query):
    return sorted(range(len(points)), key=lambda i: _distance(points[i], query), reverse=True)
