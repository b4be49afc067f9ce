"""You add each point's distance to every centroid. Only its nearest one counts."""

CARDS = ["squared-distance", "kmeans-assign"]


def total_squared_distance(points, centroids):
    return sum(sum(_squared_distance(point, c) for c in centroids) for point in points)
