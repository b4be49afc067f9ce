"""For each k you keep the highest total. Keep the lowest."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        total = max(best_of_starts(points, [start], step)[1] for start in starts if len(start) == k)
        curve.append((k, total))
    return curve
