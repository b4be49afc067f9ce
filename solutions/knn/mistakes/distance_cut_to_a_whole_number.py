"""Your distances are cut down to whole numbers, so 1.1 and 1.9 look like a tie. Look for int(), //
or an array of integers."""

import math

CARDS = ["euclidean-distance"]


def _distance(point, query):
    return int(math.dist(point, query))
