"""You choose the start that looks best before any round. A poor start can end best, so run them all
and compare the results."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    start = min(starts, key=lambda start: total_squared_distance(points, start))
    best = kmeans_rounds(points, start, step)[-1]
    return best, total_squared_distance(points, best)
