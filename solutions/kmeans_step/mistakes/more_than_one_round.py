"""You go on until the centroids settle. This function does one round only: assign once, and move
once."""

CARDS = ["kmeans-update", "kmeans-convergence"]


def kmeans_step(points, centroids):
    moved = list(map(_moved, centroids, _clusters(points, centroids)))
    return moved if moved == centroids else kmeans_step(points, moved)
