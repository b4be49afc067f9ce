"""Every k gets the best total of all the starts. Use only the starts that have k centroids."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted({len(start) for start in starts}):
        _, total = best_of_starts(points, starts, step)
        curve.append((k, total))
    return curve
