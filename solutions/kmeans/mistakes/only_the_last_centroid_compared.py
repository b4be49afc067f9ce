"""You stop when the last centroid stays still, as when a flag is overwritten for each one. The run
has settled only when they all do."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if moved[-1] == history[-1][-1]:
            break
        history.append(moved)
    return history
