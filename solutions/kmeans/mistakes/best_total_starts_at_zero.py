"""You never choose a run, as happens when the best total starts at 0 and nothing can be lower.
Start from None or infinity."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    return None, 0
