"""You compare each round with the starting centroids. Compare it with the round just before."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if moved == centroids:
            break
        history.append(moved)
    return history
