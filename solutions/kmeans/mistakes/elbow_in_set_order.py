"""Your values of k come in the order of a set, which has none to rely on. Sort them."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    curve = []
    for k in {len(start) for start in starts}:
        _, total = best_of_starts(points, [start for start in starts if len(start) == k], step)
        curve.append((k, total))
    return curve
