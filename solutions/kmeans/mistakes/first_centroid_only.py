"""You measure every point to the first centroid. Use each point's nearest."""

CARDS = ["kmeans-assign"]


def total_squared_distance(points, centroids):
    return sum(_squared_distance(point, centroids[0]) for point in points)
