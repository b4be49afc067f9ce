"""You return the run from the first start. Run them all, and keep the one with the lowest total."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    best = ends[0]
    return best, total_squared_distance(points, best)
