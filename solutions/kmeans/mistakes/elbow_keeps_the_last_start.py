"""For each k you keep the total of the last start. Keep the lowest, or an unlucky start will put a
bump in the curve."""

CARDS = ["elbow-method", "kmeans-restarts"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        _, total = best_of_starts(points, [start for start in starts if len(start) == k][-1:], step)
        curve.append((k, total))
    return curve
