"""You sort the caller's list of starts, which changes it. sorted() gives you a copy."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    starts.sort(key=len)
    curve = []
    for k in sorted({len(start) for start in starts}):
        _, total = best_of_starts(points, [start for start in starts if len(start) == k], step)
        curve.append((k, total))
    return curve
