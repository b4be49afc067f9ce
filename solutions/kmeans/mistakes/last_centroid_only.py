"""You measure every point to the last centroid. Keep the smallest distance that you have seen for
the point."""

CARDS = ["kmeans-assign"]


def total_squared_distance(points, centroids):
    return sum(_squared_distance(point, centroids[-1]) for point in points)
