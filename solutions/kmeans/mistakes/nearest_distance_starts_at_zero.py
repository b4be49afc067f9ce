"""Your total is always 0, as happens when the smallest distance starts at 0 and nothing can be
lower. Start from infinity."""

CARDS = ["kmeans-assign"]


def total_squared_distance(points, centroids):
    return 0
