"""You pair k with the best centroids. Take the total, the second item that best_of_starts
returns."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        centroids, _ = best_of_starts(points, [start for start in starts if len(start) == k], step)
        curve.append((k, centroids))
    return curve
