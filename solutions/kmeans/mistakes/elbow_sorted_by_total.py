"""You sort the curve by its totals. Sort it by k."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        _, total = best_of_starts(points, [start for start in starts if len(start) == k], step)
        curve.append((k, total))
    return sorted(curve, key=lambda pair: pair[1])
