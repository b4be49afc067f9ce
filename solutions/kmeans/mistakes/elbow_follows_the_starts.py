"""You give a pair for every start, in their order. Group the starts by k, and give each group's
lowest total in increasing order of k."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    return [(len(start), best_of_starts(points, [start], step)[1]) for start in starts]
