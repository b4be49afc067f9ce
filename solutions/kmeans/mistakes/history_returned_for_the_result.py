"""You return the whole history of the best run. Return only its last centroids."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    best = min(ends, key=lambda centroids: total_squared_distance(points, centroids))
    return kmeans_rounds(points, starts[ends.index(best)], step), total_squared_distance(
        points, best
    )
