"""You stop after the first round, as happens when the new centroids are stored before they are
compared with the old. Compare first."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    return [centroids, step(points, centroids)] if max_rounds else [centroids]
