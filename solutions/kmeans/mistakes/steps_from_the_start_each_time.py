"""You give step the starting centroids every time. Each round must go on from the result of the one
before."""

CARDS = ["kmeans-convergence", "kmeans-update"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, centroids)
        if moved == history[-1]:
            break
        history.append(moved)
    return history
