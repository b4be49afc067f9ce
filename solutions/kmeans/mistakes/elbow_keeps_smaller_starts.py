"""The starts of one k still count for the next. Use only those that have exactly k centroids."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        _, total = best_of_starts(points, [start for start in starts if len(start) <= k], step)
        curve.append((k, total))
    return curve
