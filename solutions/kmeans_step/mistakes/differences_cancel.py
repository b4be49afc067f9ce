"""Your distance squares the sum of the differences, so one coordinate can cancel another. Each
difference needs squaring by itself."""

CARDS = ["euclidean-distance"]


def _distance(point, centroid):
    return abs(sum(centroid) - sum(point))
