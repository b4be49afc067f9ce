"""Your history leaves out the starting centroids. They are its first item."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = []
    while len(history) < max_rounds and (moved := step(points, centroids)) != centroids:
        history.append(centroids := moved)
    return history
