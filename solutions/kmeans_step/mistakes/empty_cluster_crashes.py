"""You take the mean of a centroid's points even when it has none. Such a centroid needs a case of
its own."""

CARDS = ["kmeans-empty-cluster"]


def _moved(centroid, members):
    return tuple(sum(p[axis] for p in members) / len(members) for axis in range(len(centroid)))
