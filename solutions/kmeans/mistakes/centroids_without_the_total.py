"""You return the centroids alone. Return (centroids, total)."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    return min(ends, key=lambda centroids: total_squared_distance(points, centroids))
