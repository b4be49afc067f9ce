"""You stop when the centroids are anywhere in the history. Compare only with the round just
before."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if moved in history:
            break
        history.append(moved)
    return history
