"""You give the best total once for every start. Give one pair for each different k."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in sorted(map(len, starts)):
        _, total = best_of_starts(points, [start for start in starts if len(start) == k], step)
        curve.append((k, total))
    return curve
