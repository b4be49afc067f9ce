"""Your history ends with the same centroids twice. Check whether a round changed anything before
you add it."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        history.append(moved)
        if moved == history[-2]:
            break
    return history
