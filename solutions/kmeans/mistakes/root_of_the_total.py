"""You take the square root of the total. Leave it squared."""

import math

CARDS = ["squared-distance"]


def total_squared_distance(points, centroids):
    return math.sqrt(sum(min(_squared_distance(point, c) for c in centroids) for point in points))
