"""You stop as soon as a round changes something. Stop when it changes nothing."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if moved != history[-1]:
            break
        history.append(moved)
    return history
