"""You ignore max_rounds. Stop once that many rounds have been done, even if the centroids still
move."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(100):
        moved = step(points, history[-1])
        if moved == history[-1]:
            break
        history.append(moved)
    return history
