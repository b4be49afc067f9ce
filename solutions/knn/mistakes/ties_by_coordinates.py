"""At equal distance you order points by their coordinates. When Python sorts tuples, the second
item settles ties, and the rule here is about indices."""

CARDS = ["knn-ties"]


def _ranked(points, query):
    return sorted(range(len(points)), key=lambda i: (_distance(points[i], query), points[i]))
