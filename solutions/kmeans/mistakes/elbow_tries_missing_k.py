"""You try every k up to the largest, even those that have no start. Give a pair only for each k
that has one."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in range(1, max(map(len, starts)) + 1):
        _, total = best_of_starts(points, [start for start in starts if len(start) == k], step)
        curve.append((k, total))
    return curve
