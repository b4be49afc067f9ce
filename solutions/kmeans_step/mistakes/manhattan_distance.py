"""Your distance adds up the differences without squaring them. From (0, 0), which is nearer in a
straight line, (3, 3) or (0, 5)? Try your code on that."""

CARDS = ["euclidean-distance", "squared-distance"]


def _distance(point, centroid):
    return sum(abs(p - c) for p, c in zip(point, centroid, strict=True))
