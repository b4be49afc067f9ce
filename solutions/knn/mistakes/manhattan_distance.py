"""You add up the differences without squaring them, which is the distance along a street grid. By
that measure (3, 3) is farther from (0, 0) than (0, 5) is; in a straight line it is nearer."""

CARDS = ["euclidean-distance"]


def _distance(point, query):
    return sum(abs(a - b) for a, b in zip(point, query, strict=True))
