"""You return the start of the best run. Return the centroids that it ends with."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    best = min(ends, key=lambda centroids: total_squared_distance(points, centroids))
    return starts[ends.index(best)], total_squared_distance(points, best)
