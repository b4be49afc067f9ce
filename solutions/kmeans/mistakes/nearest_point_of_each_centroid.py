"""You add up, for each centroid, the distance to its nearest point. Go through the points, and take
each one's nearest centroid."""

CARDS = ["kmeans-assign"]


def total_squared_distance(points, centroids):
    return sum(min(_squared_distance(point, c) for point in points) for c in centroids)
