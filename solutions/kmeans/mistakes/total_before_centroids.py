"""You return the total first. The order is (centroids, total)."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    best = min(ends, key=lambda centroids: total_squared_distance(points, centroids))
    return total_squared_distance(points, best), best
