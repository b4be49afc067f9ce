"""You give `step` the centroids first. Call it as step(points, centroids)."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(history[-1], points)
        if moved == history[-1]:
            break
        history.append(moved)
    return history
