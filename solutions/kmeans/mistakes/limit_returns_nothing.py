"""When the limit is reached, you return None. Return the history then too."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if moved == history[-1]:
            return history
        history.append(moved)
    return None
