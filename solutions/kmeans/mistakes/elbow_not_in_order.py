"""Your curve follows the order of the starts. Sort it by k."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in dict.fromkeys(map(len, starts)):
        _, total = best_of_starts(points, [start for start in starts if len(start) == k], step)
        curve.append((k, total))
    return curve
