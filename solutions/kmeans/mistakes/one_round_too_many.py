"""You do one round more than max_rounds. With a limit of 0, the history is just the start."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds + 1):
        moved = step(points, history[-1])
        if moved == history[-1]:
            break
        history.append(moved)
    return history
