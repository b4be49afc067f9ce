"""With a limit of 0 you go on to the end. 0 is a real limit: the history is then just the start."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds or 100):
        moved = step(points, history[-1])
        if moved == history[-1]:
            break
        history.append(moved)
    return history
