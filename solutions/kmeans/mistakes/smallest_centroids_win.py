"""You compare the runs by their centroids, as min does with (centroids, total) pairs. Compare their
totals."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    best = min(ends)
    return best, total_squared_distance(points, best)
