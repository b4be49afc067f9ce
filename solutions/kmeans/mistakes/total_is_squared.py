"""You add the distances and square the sum. Square each point's distance, and then add."""

import math

CARDS = ["squared-distance"]


def total_squared_distance(points, centroids):
    return (
        sum(math.sqrt(min(_squared_distance(point, c) for c in centroids)) for point in points) ** 2
    )
