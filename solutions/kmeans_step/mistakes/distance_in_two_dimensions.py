"""Your distance works on x and y alone. Points may have one coordinate, or more than two."""

import math

CARDS = ["euclidean-distance"]


def _distance(point, centroid):
    return math.hypot(point[0] - centroid[0], point[1] - centroid[1])
