"""You end with the last run, whatever its total. When a run beats the best so far, store its total
as well as its centroids."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    best = ends[-1]
    return best, total_squared_distance(points, best)
