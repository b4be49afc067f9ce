"""You always do max_rounds rounds. Stop as soon as a round changes nothing."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        history.append(moved)
    return history
