"""You compare the centroids as a set or in sorted order. Each must be exactly as it was, at its own
index."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if sorted(moved) == sorted(history[-1]):
            break
        history.append(moved)
    return history
