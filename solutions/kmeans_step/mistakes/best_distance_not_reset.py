"""Your best distance so far carries over from one point to the next. Each point needs a search of
its own, from a fresh start."""

CARDS = ["kmeans-assign", "shared-state"]


def assign(points, centroids):
    chosen, best, nearest = [], float("inf"), 0
    for point in points:
        for index, centroid in enumerate(centroids):
            if _distance(point, centroid) < best:
                best, nearest = _distance(point, centroid), index
        chosen.append(nearest)
    return chosen
