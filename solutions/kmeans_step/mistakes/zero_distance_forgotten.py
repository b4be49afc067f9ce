"""A point that lies on a centroid goes to a later one. A test such as `if not best` takes a
distance of 0 for no distance yet."""

CARDS = ["kmeans-assign"]


def _nearest(point, centroids):
    nearest = best = None
    for index, centroid in enumerate(centroids):
        distance = _distance(point, centroid)
        if not best or distance < best:
            nearest, best = index, distance
    return nearest


def assign(points, centroids):
    return [_nearest(point, centroids) for point in points]
