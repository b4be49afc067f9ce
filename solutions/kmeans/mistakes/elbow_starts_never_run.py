"""You score the starts as they are. Use best_of_starts, which runs k-means from each first."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        total = min(total_squared_distance(points, start) for start in starts if len(start) == k)
        curve.append((k, total))
    return curve
