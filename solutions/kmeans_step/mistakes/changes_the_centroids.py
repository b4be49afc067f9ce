"""You write the new centroids into the caller's list. The caller needs the old ones, to see whether
anything moved. Build a new list."""

CARDS = ["changing-arguments", "kmeans-convergence"]


def kmeans_step(points, centroids):
    centroids[:] = map(_moved, centroids, _clusters(points, centroids))
    return centroids
