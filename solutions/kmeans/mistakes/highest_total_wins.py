"""You keep the run with the highest total. Tight clusters have a low one."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    best = max(ends, key=lambda centroids: total_squared_distance(points, centroids))
    return best, total_squared_distance(points, best)
