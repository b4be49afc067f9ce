"""You give a pair for every start. Group the starts by k, and give only the lowest total of each
group."""

CARDS = ["elbow-method"]


def elbow_curve(points, starts, step):
    return sorted((len(start), best_of_starts(points, [start], step)[1]) for start in starts)
