"""A distance of 0 is replaced by a later, larger one. 0 counts as false in an `if`, so test for no
distance yet with `is None`."""

CARDS = ["kmeans-assign"]


def total_squared_distance(points, centroids):
    total = 0
    for point in points:
        nearest = None
        for centroid in centroids:
            if not nearest or _squared_distance(point, centroid) < nearest:
                nearest = _squared_distance(point, centroid)
        total += nearest
    return total
