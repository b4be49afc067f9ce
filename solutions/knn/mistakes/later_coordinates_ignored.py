"""Your distance stops after the second coordinate. All of them count, however many there are."""

import math

CARDS = ["euclidean-distance"]


def _distance(point, query):
    return math.dist(point[:2], query[:2])
