"""Your distance uses only the first coordinate. Is there a return inside its loop?"""

CARDS = ["euclidean-distance"]


def _distance(point, centroid):
    return abs(point[0] - centroid[0])
