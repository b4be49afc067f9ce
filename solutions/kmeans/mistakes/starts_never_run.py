"""You score the starts as they are. Run k-means from each, and score the last centroids of its
history."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = starts
    best = min(ends, key=lambda centroids: total_squared_distance(points, centroids))
    return best, total_squared_distance(points, best)
