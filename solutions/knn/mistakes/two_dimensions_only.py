"""Your distance takes every point to have exactly two coordinates. A point may have one, or
many."""

CARDS = ["euclidean-distance"]


def _distance(point, query):
    return (point[0] - query[0]) ** 2 + (point[1] - query[1]) ** 2
