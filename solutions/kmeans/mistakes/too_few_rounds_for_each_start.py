"""You stop each run well before 100 rounds. A run that has not settled must go on to that limit."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step, 10)[-1] for start in starts]
    best = min(ends, key=lambda centroids: total_squared_distance(points, centroids))
    return best, total_squared_distance(points, best)
