"""You return the lowest total with the centroids of the last run. Store the two together."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    best = min(ends, key=lambda centroids: total_squared_distance(points, centroids))
    return ends[-1], total_squared_distance(points, best)
