"""You stop as soon as any one centroid stays still. The run has settled only when all of them
do."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if any(new == old for new, old in zip(moved, history[-1], strict=True)):
            break
        history.append(moved)
    return history
