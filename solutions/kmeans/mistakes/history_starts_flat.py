"""Your history begins with the single centroids. Its first item is the whole starting list."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if moved == history[-1]:
            break
        history.append(moved)
    return [*centroids, *history[1:]]
