"""Your means are rounded down to whole numbers. Look at the difference between / and //."""

CARDS = ["kmeans-update", "centroid"]


def _mean(members):
    return tuple(sum(values) // len(values) for values in zip(*members, strict=True))
