"""You leave out a centroid that has no points, so the list gets shorter and later centroids change
their index. Every centroid should be in the answer."""

CARDS = ["kmeans-empty-cluster"]


def kmeans_step(points, centroids):
    return [_mean(members) for members in _clusters(points, centroids) if members]
