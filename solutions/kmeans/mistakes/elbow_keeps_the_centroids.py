"""You pair k with all that best_of_starts returns. Take only the total, its second item."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        total = best_of_starts(points, [start for start in starts if len(start) == k], step)
        curve.append((k, total))
    return curve
