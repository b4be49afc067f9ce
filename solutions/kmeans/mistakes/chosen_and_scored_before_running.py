"""You score each start itself, though you return where its run ends. Score the last centroids of
the history."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    best = min(starts, key=lambda start: total_squared_distance(points, start))
    return kmeans_rounds(points, best, step)[-1], total_squared_distance(points, best)
