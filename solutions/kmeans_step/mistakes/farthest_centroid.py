"""You give each point to its farthest centroid. Check which way your comparison points."""

import math

CARDS = ["kmeans-assign"]


def _distance(point, centroid):
    return -math.dist(point, centroid)
