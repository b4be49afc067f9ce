"""A total of 0 is replaced by a later, higher one. 0 counts as false in an `if`, so test for no
best total with `is None`."""

CARDS = ["kmeans-restarts"]


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    best, lowest = None, None
    for end in ends:
        if not lowest or total_squared_distance(points, end) < lowest:
            best, lowest = end, total_squared_distance(points, end)
    return best, total_squared_distance(points, best)
