"""At the limit, your history lacks the result of the last round. Add each round's centroids as soon
as you have them."""

CARDS = ["kmeans-convergence"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = []
    for _ in range(max_rounds):
        history.append(centroids)
        moved = step(points, centroids)
        if moved == centroids:
            break
        centroids = moved
    return history
