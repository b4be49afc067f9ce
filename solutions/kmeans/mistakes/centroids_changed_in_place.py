"""You write the new centroids into the caller's list, which loses the start. Keep each list that
`step` returns as it is."""

CARDS = ["kmeans-update"]


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = [centroids]
    for _ in range(max_rounds):
        moved = step(points, history[-1])
        if moved == history[-1]:
            break
        history.append(moved)
    centroids[:] = history[-1]
    return history
