"""Your distance is the largest difference in any one coordinate. In a straight-line distance every
coordinate takes part."""

CARDS = ["euclidean-distance"]


def _distance(point, query):
    return max(abs(a - b) for a, b in zip(point, query, strict=True))
