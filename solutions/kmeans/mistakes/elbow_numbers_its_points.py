"""You number the pairs 1, 2, 3 and so on. The k of a start is its number of centroids, and some may
be missing."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        _, total = best_of_starts(points, [start for start in starts if len(start) == k], step)
        curve.append((len(curve) + 1, total))
    return curve
