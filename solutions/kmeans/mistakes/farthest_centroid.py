"""You measure each point to its farthest centroid. Use the nearest."""

CARDS = ["kmeans-assign"]


def total_squared_distance(points, centroids):
    return sum(max(_squared_distance(point, c) for c in centroids) for point in points)
