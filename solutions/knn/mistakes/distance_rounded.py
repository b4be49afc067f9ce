"""You round the distances, so points that are nearly as close look like a tie. Compare the
distances as they are."""

import math

CARDS = ["euclidean-distance", "knn-ties"]


def _distance(point, query):
    return round(math.dist(point, query), 2)
