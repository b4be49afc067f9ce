"""For each k you use only the first start. Keep the lowest total of all the starts with that k."""

CARDS = ["elbow-method", "kmeans-restarts"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        _, total = best_of_starts(points, [start for start in starts if len(start) == k][:1], step)
        curve.append((k, total))
    return curve
