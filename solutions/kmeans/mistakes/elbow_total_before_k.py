"""Your pairs hold the total first. Each is (k, total)."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        _, total = best_of_starts(points, [start for start in starts if len(start) == k], step)
        curve.append((total, k))
    return curve
