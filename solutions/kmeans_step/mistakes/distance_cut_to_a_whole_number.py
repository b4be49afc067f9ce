"""Your distances lose their fractions, so centroids that are 1.1 and 1.9 away look equally near.
Keep them as floats."""

import math

CARDS = ["euclidean-distance", "kmeans-assign"]


def _distance(point, centroid):
    return math.floor(math.dist(centroid, point))
