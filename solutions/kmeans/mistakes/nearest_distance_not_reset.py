"""One point's smallest distance carries over to the next. Start the search again for each point."""

import math

CARDS = ["kmeans-assign"]


def total_squared_distance(points, centroids):
    total, nearest = 0, math.inf
    for point in points:
        nearest = min(nearest, *(_squared_distance(point, c) for c in centroids))
        total += nearest
    return total
