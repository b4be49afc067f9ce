"""You do one round even when max_rounds is 0. Check the limit before each round."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max(max_rounds, 1)):
        moved = step(points, history[-1])
        if moved == history[-1]:
            break
        history.append(moved)
    return history
