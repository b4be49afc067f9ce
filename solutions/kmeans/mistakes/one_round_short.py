"""You stop one round before the limit. The start is in the history, but it is not a round."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds - 1):
        moved = step(points, history[-1])
        if moved == history[-1]:
            break
        history.append(moved)
    return history
