"""You run only one round from each start. Run until it settles, or for 100 rounds."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [step(points, start) for start in starts]
    best = min(ends, key=lambda centroids: total_squared_distance(points, centroids))
    return best, total_squared_distance(points, best)
