"""You stop when the first centroid stays still. The run has settled only when they all do."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if moved[0] == history[-1][0]:
            break
        history.append(moved)
    return history
