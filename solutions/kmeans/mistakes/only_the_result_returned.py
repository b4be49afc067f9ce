"""You return only the last centroids. Return the whole history, from the start to the result."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if moved == history[-1]:
            break
        history.append(moved)
    return history[-1]
