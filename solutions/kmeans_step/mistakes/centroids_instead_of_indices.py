"""Your assign returns the nearest centroids themselves. The stub asks for their indices: where they
stand in the list."""

CARDS = ["kmeans-assign"]


def assign(points, centroids):
    return [min(centroids, key=lambda centroid: _distance(point, centroid)) for point in points]
