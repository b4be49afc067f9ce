"""Your history is one flat list of centroids. Each item must be a whole list of centroids, so
append it."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if moved == history[-1]:
            break
        history.append(moved)
    return [centroid for state in history for centroid in state]
